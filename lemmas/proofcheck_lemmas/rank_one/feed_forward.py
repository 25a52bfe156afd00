"""A residual ReLU layer whose output is a staircase in one direction. A reconstruction.

Along `v`, step `k` rises from column `k` of `T` to column `k + 1`, between `lo(k)` and `hi(k)`.
Between the steps it is flat, so an input need only be enclosed for the output to be known exactly.
"""

from proofcheck.authoring import *
from proofcheck.library import sums

from .head import direction, sequence, v
from .notation import Z, c, d, k, n, q, t

S, m = symbols("S m", Int)  # the number of steps, and one of the S + 1 levels
lo, hi = symbols("lo hi", Vector)
T = symbol("T", Function(Int, Int, Real))  # the levels, d x (S + 1)
s = symbol("s", Real)

slope = define(
    "slope",
    [q, k],
    If(lo(k) < hi(k), (T(q, k + 1) - T(q, k)) / (hi(k) - lo(k)), 0),
    meaning="The slope of step $k$ in coordinate $q$.",
    domain=And(),
)
_slopes = matrix("slope", d, S, slope)
_project = ones(S, 1) @ direction.T
_starts, _ends = (matrix(str(each), S, 1, Lambda([k, c], each(k))) for each in (lo, hi))

# The last 2 d hidden units cancel the skip connection.
W_1 = blocks([[_project], [_project], [identity(d)], [identity(d).scaled(-1)]]).named("W_1")
b_1 = blocks([[_starts.scaled(-1)], [_ends.scaled(-1)], [zeros(d, 1)], [zeros(d, 1)]]).named("b_1")
W_2 = blocks([[_slopes, _slopes.scaled(-1), identity(d).scaled(-1), identity(d)]]).named("W_2")
b_2 = matrix("b_2", d, 1, lambda r, c: T(r, 0)).named("b_2")
WEIGHTS = [W_1, b_1, W_2, b_2]

_before = W_1 @ sequence + b_1 @ ones(1, n)
hidden = _before.mapped(
    Notation("relu($X)", r"\mathrm{relu}($X)"), lambda r, c: Max(_before(r, c), 0)
).named("Hid", index=[Z], meaning="The hidden units.")
layer = (sequence + W_2 @ hidden + b_2 @ ones(1, n)).named(
    "FF", index=[Z], meaning="The feed-forward layer, with its skip connection."
)

# FF(Z) is the output for a sequence, and FF(Z, r, c) an entry of it.
FF = Lambda(Z, layer.entries)

code = define(
    "code", [Z, c], Sum(q.below(d), v(q) * Z(q, c)), meaning="Token $c$, projected on $v$."
)
rising = define(
    "rising",
    [lo, hi],
    ForAll(k.below(S), And(lo(k) < hi(k), Implies(k > 0, hi(k - 1) <= lo(k)))),
    meaning="The $S$ steps have positive widths, and follow each other.",
)
on_level = define(
    "on_level",
    [s, m],
    ForAll(k.below(S), If(k < m, hi(k) <= s, s <= lo(k))),
    meaning="The number $s$ lies after the first $m$ steps, and before the others.",
)


def _climbed(at: Expr, step: Expr) -> Expr:
    return slope(q, step) * (Max(at - lo(step), 0) - Max(at - hi(step), 0))


def _staircase(at: Expr, steps: Expr) -> Expr:
    return T(q, 0) + Sum(k.below(steps), _climbed(at, k))


_entry = [S >= 0, q.below(d)]


@lemma("staircase.closed_form", given=_entry, then=FF(Z, q, c) == _staircase(code(Z, c), S))
def closed_form(p: Proof) -> None:
    def unit(row: Expr) -> Expr:
        return W_2(q, row) * hidden(row, c)

    projected = v(t) * Z(t, c)
    groups = [  # row, size, terms of W_1 Z, their sum, entry of b_1, entry of W_2
        (k, S, projected, code(Z, c), -lo(k), slope(q, k)),
        (S + k, S, projected, code(Z, c), -hi(k), -slope(q, k)),
        (S + S + k, d, If(t == k, Z(t, c), 0), Z(k, c), exact(0), If(q == k, -1, 0)),
        (S + S + d + k, d, If(t == k, -Z(t, c), 0), -Z(k, c), exact(0), If(q == k, 1, 0)),
    ]
    parts = []
    for number, (row, size, term, linear, bias, outgoing) in enumerate(groups, start=1):
        read = p.have(
            f"what group {number} of the units reads",
            ForAll(k.below(size), (W_1 @ sequence)(row, c) == linear),
            termwise(t, term),
            W_1.entries,
            code,
        )
        parts.append(
            p.have(
                f"what group {number} writes",
                ForAll(k.below(size), unit(row) == outgoing * Max(linear + bias, 0)),
                read(k),
                hidden.entries,
                b_1.entries,
                W_2.entries,
            )
        )
    every = Lambda(t, unit(t))
    steps = p.have(
        "the first two groups climb the steps",
        Sum(k.below(S + S), unit(k)) == Sum(k.below(S), _climbed(code(Z, c), k)),
        sums.split(m=S, n=S, F=every),
        summed(ForAll(k.below(S), unit(k) + unit(S + k) == _climbed(code(Z, c), k))),
        *parts[:2],
    )
    skip = p.have(
        "the last two cancel the skip connection",
        Sum(k.below(d), unit(S + S + k)) + Sum(k.below(d), unit(S + S + d + k)) == -Z(q, c),
        termwise(k, If(k == q, -Z(k, c), 0)),
        *parts[2:],
    )
    p.qed(
        layer.entries,
        b_2.entries,
        steps,
        skip,
        sums.split(m=S + S, n=d, F=every),
        sums.split(m=S + S + d, n=d, F=every),
    )


@lemma(
    "staircase.step",
    given=[lo(k) < hi(k)],
    then=And(
        Implies(s <= lo(k), _climbed(s, k) == 0),
        Implies(s >= hi(k), _climbed(s, k) == T(q, k + 1) - T(q, k)),
        Implies(
            And(T(q, k).between(0, 1), T(q, k + 1).between(0, 1)),
            (T(q, k) + _climbed(s, k)).between(0, 1),
        ),
    ),
)
def step(p: Proof) -> None:
    whole = p.have("the whole rise", slope(q, k) * (hi(k) - lo(k)) == T(q, k + 1) - T(q, k), slope)
    p.qed(whole)


@lemma(
    "staircase.flat",
    given=[*_entry, rising(lo, hi), m.below(S + 1), on_level(code(Z, c), m)],
    then=FF(Z, q, c) == T(q, m),
)
def flat(p: Proof) -> None:
    at = code(Z, c)
    each = p.have(
        "a step is climbed whole or not at all",
        ForAll(k.below(S), _climbed(at, k) == If(k < m, T(q, k + 1) - T(q, k), 0)),
        step(s=at),
        rising,
        on_level,
    )
    so_far = ForAll(t >= 0, Implies(t <= S, _staircase(at, t) == T(q, If(t < m, t, m))))
    total = p.induct("the rises telescope", so_far, each(t), sums.last_term)
    p.qed(total(S), closed_form)


@lemma(
    "staircase.bounded",
    given=[*_entry, rising(lo, hi), ForAll(m.below(S + 1), T(q, m).between(0, 1))],
    then=FF(Z, q, c).between(0, 1),
)
def bounded(p: Proof) -> None:
    at = code(Z, c)
    height = _staircase(at, t)
    holds = And(height.between(0, 1), Implies(Or(t == 0, at >= hi(t - 1)), height == T(q, t)))
    total = p.induct(
        "a step starts from the level before it",
        ForAll(t >= 0, Implies(t <= S, holds)),
        step(s=at, k=t),
        rising,
        sums.last_term,
    )
    p.qed(total(S), closed_form)
