"""Every quantised input, by number."""

from proofcheck.authoring import *

from .notation import P, Z, c, code, d, delta, g, k, n, r, sizes, t
from .quantize import sentinel

pos = symbol("p", Int)  # 1 with a positional encoding, and 0 without

digit = define(
    "digit",
    [k, g],
    lambda digit: If(k <= 0, g % (P + 1), digit(k - 1, g // (P + 1))),
    sort=Int,
    meaning="Digit $k$ of $g$ in base $P$ + 1.",
    domain=P >= 1,
)
_own = digit(c * d + r, g)

L = define(
    "L",
    [g, r, c],
    If(_own < P, delta * _own, sentinel),
    meaning="Quantised input number $g$: each digit names a grid point, or the sentinel.",
    domain=sizes,
)
count = (P + 1) ** (d * n)
entries = [r.below(d), c.below(n)]


Enc = define(
    "Enc",
    [Z, r, c],
    Z(r, c) + pos * c,
    meaning="The positional encoding is added if $p$ is 1, and left out if $p$ is 0.",
)

on_grid = ForAll(entries, L(g, r, c) >= 0)
_codes = code(Enc(L(g)))

valid = define(
    "valid",
    [g],
    And(on_grid, ForAll([c.below(n), t.below(c)], _codes(t) != _codes(c))),
    meaning="Input $g$ has no sentinel, and its columns are distinct once encoded.",
)
rising = define(
    "rising",
    [g],
    And(on_grid, ForAll(c.below(n - 1), _codes(c) < _codes(c + 1))),
    meaning="Just one reordering of each valid input is such.",
)
