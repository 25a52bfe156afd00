"""The symbols and definitions that the sections share. Indices start at 0."""

from proofcheck.authoring import *
from proofcheck.library.functions import integer_power

Tokens = Function(Int, Int, Real)  # a d x n matrix, with a column for each token

d, n = symbols("d n", Int)
P = symbol("P", Int)  # cells on each axis of the grid
Q = symbol("Q", Int)  # codes that are swept: q, or more with a positional encoding
r, c, t = symbols("r c t", Int)  # a row, and two columns
i, j, k = symbols("i j k", Int)
g, h = symbols("g h", Int)  # numbers of quantised inputs
s = symbol("s", Real)  # the argument of an activation
x, y = symbols("x y", Real)
Z = symbol("Z", Tokens)

THEOREMS = Source("Theorems 2, 3")

sizes = And(d >= 1, n >= 1, P >= 1)

delta = define("delta", [], 1 / P, meaning="The step of the grid.", domain=P >= 1)
q = define("q", [], P**d, meaning="The number of grid columns.", domain=d >= 1)

tokens = matrix("Z", d, n, Z)
u = matrix("u", d, 1, lambda r, c: P**r).named("u", meaning="The weights of a code.")

code = define(
    "code",
    [Z, c],
    (u.T @ tokens)(0, c),
    meaning="The code of column $c$. Those of the grid columns are the first $q$ multiples of "
    "$delta$, from 0.",
    domain=d >= 1,
)

pair = define(
    "pair", [x, y, r, c], If(c == 0, x, y), meaning="The input whose two tokens are $x$ and $y$."
)


def codes(columns: Matrix) -> Matrix:
    """The row `u^T Z`."""
    return (u.T @ columns).mapped(Notation("$X", "$X"), lambda r, c: code(columns.entries, c))


@lemma("deep.power_positive", given=[Q >= 1, n >= 0], then=Q**n >= 1)
def power_positive(p: Proof) -> None:
    p.qed(p.induct("by induction", ForAll(t >= 0, Q**t >= 1), integer_power)(n))
