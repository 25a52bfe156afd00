"""Shapes as `proofcheck shapes` prints them, whether they come from lemmas or from a file."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shape:
    """`blocks` has the rows of a block matrix. `inside` has the block matrices in a formula."""

    name: str
    rows: str
    columns: str
    formula: str | None = None
    blocks: tuple[tuple["Shape", ...], ...] = ()
    inside: tuple["Shape", ...] = ()

    def dimensions(self) -> str:
        sizes = (self.rows, self.columns)
        return " x ".join(f"({size})" if " " in size else size for size in sizes)


@dataclass(frozen=True)
class Shapes:
    """`conditions` are the hypotheses on sizes that the given ones leave open."""

    group: str
    claims: list[str]
    sizes: dict[str, str]
    conditions: list[str]
    matrices: list[Shape]
