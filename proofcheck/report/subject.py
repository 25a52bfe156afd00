"""What a report is about, so that it does not take the place of another paper's."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proofcheck.checking.own.files import marked_root
from proofcheck.language.papers import Paper
from proofcheck.language.printing import text
from proofcheck.owned import Record, digest

BUNDLED, LEMMAS, CLAIMS = "the bundled paper", "the lemmas in", "the claims in"
_BUNDLED_FILES = ("proofcheck/", "proofcheck_lemmas/")
_OUTSIDE = ".../"


@dataclass(frozen=True)
class Subject:
    """`sources` are a paper's key, or paths. `has` tells its own among an earlier run's results."""

    kind: str
    sources: list[str]
    has: Callable[[Record], bool]

    def other_in(self, earlier: Record) -> str | None:
        """In words, what an earlier results.json is about, unless it is about this."""
        results = [each for each in earlier["results"] if isinstance(each, dict)]
        if named := earlier.get("record", {}).get("subject"):
            kind, sources = named["kind"], named["sources"]
            if kind == self.kind and not set(sources).isdisjoint(self.sources):
                return None
            # A file or a folder that was renamed, or was given a marker, is told by its results.
            may_be_this = kind != BUNDLED and not any(map(_is_still_a_source, sources))
            words = " ".join([kind, ", ".join(sources)]).rstrip()
        else:
            kind, may_be_this = _kind(earlier, results), True
            first = next((str(e.get("id") or e.get("claim")) for e in results), "no result")
            words = f"another paper, beginning with {first}"
        if kind == BUNDLED:
            results = results[:1]  # a comparison goes on with the results of other papers
        is_alike = 2 * sum(map(self.has, results)) >= max(1, len(results))
        return None if kind == self.kind and may_be_this and is_alike else words


def of_bundled(paper: Paper, papers: Sequence[Paper]) -> Subject:
    """A helper lemma that no paper lists is reported with the first."""

    def has(result: Record) -> bool:
        holding = [each for each in papers if result.get("id") in [c.id for c in each.claims]]
        return paper in (holding or papers[:1])

    return Subject(BUNDLED, [paper.key], has)


def of_lemmas(paper: Paper) -> Subject:
    def has(result: Record) -> bool:
        beside = [each for each in paper.claims if each.location.file.name == result.get("file")]
        return any(each.id == result.get("id") for each in paper.claims) or any(
            (each.title and each.title == result.get("title"))
            or text(each.conclusion) == result.get("conclusion")
            for each in beside
        )

    files = {claim.location.file for claim in paper.claims}
    return Subject(LEMMAS, sorted({_named(marked_root(f.parent) or f) for f in files}), has)


def of_claims(file: Path, cases: Sequence[Mapping[str, Any]]) -> Subject:
    def has(result: Record) -> bool:
        def same(key: str, case: Mapping[str, Any]) -> bool:
            return key in case and case[key].split() == str(result.get(key)).split()

        return any(same("claim", case) or same("title", case) for case in cases)

    return Subject(CLAIMS, [_named(file.resolve())], has)


def _named(path: Path) -> str:
    """From the current folder. Of a path outside it, no folder of this machine is given away."""
    if path.is_relative_to(here := Path.cwd().resolve()):
        return path.relative_to(here).as_posix()
    route = os.path.relpath(path, here) if path.drive == here.drive else path
    return f"{_OUTSIDE}{digest(os.fsencode(route))[:8]}/{path.name}"


def _is_still_a_source(source: str) -> bool:
    if source.startswith(_OUTSIDE):
        return True
    is_marked = source.endswith(".py") and marked_root(Path(source).resolve().parent)
    return os.path.exists(source) and not is_marked


def _kind(earlier: Record, results: list[Record]) -> str:
    """Of a record of version 1, which names no subject."""
    if "studies" not in earlier:
        return CLAIMS
    is_bundled = all(str(each.get("file")).startswith(_BUNDLED_FILES) for each in results)
    return BUNDLED if is_bundled else LEMMAS
