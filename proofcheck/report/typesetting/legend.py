"""How to read a report: the key to the statuses, the conventions, and the symbols' ranges."""

from collections.abc import Mapping

from proofcheck.kernel.terms import INT, REAL, Arrow, Sort
from proofcheck.language.printing.forms import SET
from proofcheck.status import Status

from .formulas import Writer

STATUS_KEY = {
    Status.PROVED: "derived for all values of its symbols, sizes included",
    Status.CERTIFIED: "rigorous for the fixed sizes or data that it states",
    Status.TESTED: "held at sampled points, which is evidence and no proof",
    Status.CITED: "a textbook theorem, taken on trust",
    Status.REFUTED: "false, at a witness that was checked",
    Status.UNDECIDED: "not settled, so neither true nor false here",
}
_SORTS: Mapping[Sort, str] = {
    INT: "Integers",
    REAL: "Reals",
    Arrow(INT, REAL): "Vectors or sequences",
    SET: "Sets of vectors",
}
_NORMS = (
    r"$\lVert x \rVert$ is the Euclidean norm, and $\lVert X \rVert_{\infty}$ the largest "
    "absolute value of an entry, or $0$ if there is none. "
)


def conventions(writer: Writer) -> str:
    first = writer.indexing.first
    indices = r"\{1, \dots, N\}" if first else r"\{0, \dots, N - 1\}"
    raised = ", with every index raised by one (the words beside it still count from 0)"
    return (
        f"Each formula is printed from the term that was checked{raised if first else ''}. "
        f"Indices start at {first}, and $[N] = {indices}$. "
        "A symbol that a statement introduces by a bound alone is real. "
        "A quantifier governs the rest of its sentence or bracket, and all items of a list hold. "
        r"Of several cases, the first that fits applies; $\mathbf{1}[F]$ is $1$ if $F$ holds, "
        "and $0$ if not. "
        "A sequence has an entry at every integer. A size is said only where no other entry "
        r"matters, and a set or function on $\mathbb{R}^{m}$ ignores any others; "
        "a definition's formula serves beyond its sizes too. "
        "Integer arguments are subscripts, and a tuple lists the first entries: its last fills all "
        r"other places. Among matrices a vector is a column; $X_{r}$ is a row of $X$, and "
        r"$X_{\cdot,c}$ a column. All entries of $\mathbf{1}$ are $1$; $I$ is an identity. "
        + (_NORMS if writer.has_norms else "")
        + "A definition may depend on symbols that it does not show. They have the values that "
        r"they have where it is used, unless braces say otherwise: $F\{x \leftarrow 2\}$ is $F$ "
        "with $2$ for $x$ in its definition, and with its arguments as written. "
        "Where nothing else is said, a symbol, primed or not, ranges as follows."
    )


def ranges(sorts: Mapping[str, Sort], writer: Writer) -> list[str]:
    dialect = writer.printer.dialect
    groups: dict[Sort, list[str]] = {sort: [] for sort in _SORTS}
    for name in sorted(sorts, key=lambda each: (each.lower(), each)):
        groups.setdefault(sorts[name], []).append(f"${dialect.name(name)}$")
    return [
        f"{_SORTS.get(sort) or _described(dialect.sort(sort))}: {', '.join(names)}."
        for sort, names in groups.items()
        if names
    ]


def _described(sort: str) -> str:
    return f"Functions ${sort[1:-1]}$" if sort.startswith("(") else "Truth values"
