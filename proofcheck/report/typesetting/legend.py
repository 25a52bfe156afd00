"""How to read a report: the key to the statuses, the conventions, and the symbols' ranges."""

import re
from collections.abc import Mapping

from proofcheck.kernel.terms import INT, REAL, Arrow, Sort
from proofcheck.language.printing.forms import SET
from proofcheck.status import Status

from .formulas import Writer, has_norm_brackets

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
# Each convention, after the pattern of the LaTeX that needs it.
_CONVENTIONS = [
    ("", r"A symbol that is introduced by a bound alone, as in $\varepsilon > 0$, is real."),
    (
        r"\\forall|\\exists",
        "A quantifier governs the rest of its sentence or bracket, and all items of a list hold.",
    ),
    (r"\\begin\{cases", "Of several cases, the first that fits applies."),
    (r"\\mathbf\{1\}\[", r"$\mathbf{1}[F]$ is $1$ if $F$ holds, and $0$ if not."),
    (
        r"sequences|sequence of|\\mathbb\{Z\}",
        "A sequence has an entry at every integer. A size is said only where no other entry "
        r"matters, and a set or function on $\mathbb{R}^{m}$ ignores any others; "
        "a definition's formula serves beyond its sizes too.",
    ),
    (
        "",
        "Integer arguments are subscripts. Among matrices a vector is a column; "
        r"$X_{r}$ is a row of $X$, and $X_{\cdot,c}$ a column.",
    ),
    (r"= \(.*,", "A vector that is written as a short tuple goes on with its last entry."),
    (
        r"\\begin\{array|\\mathbf\{1\}(?!\[)|\bI\b",
        r"$I$ is an identity matrix, $0$ a matrix of zeros and $\mathbf{1}$ one of ones.",
    ),
    (
        r"\\lVert",
        r"$\lVert x \rVert$ is the Euclidean norm, and $\lVert X \rVert_{\infty}$ the largest "
        "absolute value of an entry, or $0$ if there is none.",
    ),
    (r"\\langle", r"$\langle x, z \rangle$ is the inner product."),
    (
        ":=",
        "A definition depends on the symbols in its formula, such as weights, which take their "
        "values from where it is used.",
    ),
    (
        r"\\leftarrow",
        r"Braces give them others: $F\{x \leftarrow 2\}$ is $F$ with $2$ for $x$ in its "
        "definition, and with its arguments as written.",
    ),
]


def conventions(writer: Writer, text: str | None = None) -> str:
    """All of them, or those that this LaTeX needs."""
    first = writer.indexing.first
    indices = r"\{1, \dots, N\}" if first else r"\{0, \dots, N - 1\}"
    raised = ", with every index raised by one (the words beside it still count from 0)"
    apt = [
        words
        for pattern, words in _CONVENTIONS
        if (text is None or re.search(pattern, text))
        and (writer.has_norms or not has_norm_brackets(words))
    ]
    return (
        f"Each formula is printed from the term that was checked{raised if first else ''}. "
        f"Indices start at {first}, and $[N] = {indices}$. {' '.join(apt)} "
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
