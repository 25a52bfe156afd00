"""No layer of hardmax attention is a contextual mapping (Theorem 1).

On tokens along one line, a head sees only the least, the greatest or the mean of them.
"""

from fractions import Fraction

from proofcheck.authoring import *

from ..common.hardmax import column_hardmax, hardmax, selects, uniform
from .head import SA, sequence
from .notation import Z, c, d, i, j, n, q, t, x

h, s = symbols("h s", Int)  # the number of heads, and their size
Wk, Wq, Wv, Wo = symbols("Wk Wq Wv Wo", Function(Int, Int, Int, Real))  # one for each head
a, y = symbols("a y", Vector)
mu = symbol("mu", Real)


def _of_head(weights: Expr, rows: Expr, columns: Expr) -> Matrix:
    label = Notation(f"{weights}[i]", rf"\mathrm{{{weights}}}_{{i}}")
    return matrix(label, rows, columns, weights(i))


keys = _of_head(Wk, s, d) @ sequence
queries = _of_head(Wq, s, d) @ sequence
values = _of_head(Wv, s, d) @ sequence
scores = (keys.T @ queries).named("HardSco", index=[Z, i], meaning="The scores of head $i$.")
head = (values @ column_hardmax(scores)).named(
    "HardAtt", index=[Z, i], meaning="The output of hardmax head $i$.", domain=n >= 1
)
layer = (sequence + matrix_sum(i.below(h), _of_head(Wo, d, s) @ head)).named(
    "HardSA",
    index=[Z],
    meaning="A layer of $h$ hardmax heads of size $s$, with its skip connection.",
    domain=n >= 1,
)

along = define(
    "along",
    [x, a, q, c],
    x(q) * a(c),
    meaning="Row $q$ and column $c$ of the sequence whose tokens are these multiples of $x$.",
    transparent=True,
)

one = define("one", [c], a(c).at(a=[1, 2, 5, 6]), meaning="The multiples in one sequence.")
other = define("other", [c], a(c).at(a=[1, 3, 4, 6]), meaning="Those in the other.")

# What the two have in common.
_alike = And(a(0) == 1, a(3) == 6, a(1) + a(2) == 7, a(1).between(2, 5))


def _seen(slope: Expr) -> Expr:
    return If(slope > 0, 6, If(slope < 0, 1, Fraction(7, 2)))


@lemma(
    "contextual.hardmax_mean",
    given=[_alike, ForAll(j.below(4), y(j) == mu * a(j))],
    then=Sum(j.below(4), a(j) * hardmax(4, y, j)) == _seen(mu),
)
def hardmax_mean(p: Proof) -> None:
    mean = Sum(j.below(4), a(j) * hardmax(4, y, j))
    rising = p.have(
        "rising scores pick the last", Implies(mu > 0, mean == 6), selects(n=4, F=a, k=3)
    )
    falling = p.have("falling ones the first", Implies(mu < 0, mean == 1), selects(n=4, F=a, k=0))
    level = p.have(
        "equal ones give the mean",
        Implies(mu == 0, mean == Fraction(7, 2)),
        *[uniform(n=4, t=each) for each in range(4)],
    )
    p.qed(rising, falling, level)


def _image(weights: Expr) -> Expr:
    """Entry `t` of a head's matrix times `x`."""
    return Sum(q.below(d), weights(i, t, q) * x(q))


_slope = Sum(t.below(s), _image(Wk) * _image(Wq))


@lemma(
    "contextual.hardmax_head",
    given=[_alike],
    then=head(t, 0).at(Z=along(x, a), n=4) == _image(Wv) * _seen(_slope),
)
def hardmax_head(p: Proof) -> None:
    key, query, value = (
        p.have(
            f"the {name} are multiples of one vector",
            ForAll([t, j], stage(t, j).at(Z=along(x, a)) == a(j) * _image(weights)),
            termwise,
        )
        for name, stage, weights in [
            ("keys", keys, Wk),
            ("queries", queries, Wq),
            ("values", values, Wv),
        ]
    )
    column = scores.T.entries(0).at(Z=along(x, a))
    linear = p.have(
        "so are the scores of the first token",
        ForAll(j.below(4), column(j) == _slope * a(j)),
        scores.entries,
        termwise,
        key,
        query,
    )
    p.qed(head.entries, value, linear, hardmax_mean(y=column, mu=_slope))


def _output(multiples: Expr) -> Expr:
    return layer(q, 0).at(Z=along(x, multiples), n=4)


@lemma(
    "contextual.hardmax_fails",
    "No layer of hardmax heads is a contextual mapping",
    kind="theorem",
    source=Source("Theorem 1", read=True),
    remark="The two sequences are separated and have no repeats, if $x$ is not zero. Their token "
    "sets differ, so a contextual mapping must send their first tokens apart. Here the weights, "
    "the number $h$ of heads and their size $s$ are arbitrary. The sequences are our own",
    matrices=[layer],
    given=[q.below(d)],
    then=_output(one) == _output(other),
)
def hardmax_fails(p: Proof) -> None:
    heads = [
        p.have(
            f"on the {name} sequence a head sees 1, 6 or their mean",
            ForAll([i, t], head(t, 0).at(Z=along(x, each), n=4) == _image(Wv) * _seen(_slope)),
            hardmax_head(a=each),
            each,
        )
        for name, each in [("first", one), ("second", other)]
    ]
    first, second = (
        Sum(t.below(s), Wo(i, q, t) * head(t, 0).at(Z=along(x, each), n=4)) for each in (one, other)
    )
    each = p.have(
        "so each head adds the same to both", ForAll(i.below(h), first == second), termwise, *heads
    )
    p.qed(summed(each), layer.entries, one, other)


_ONES = Lambda([i, t, q], 1)
_ONE_HEAD: Point = dict(d=1, h=1, s=1, q=0, x=[1], Wk=_ONES, Wq=_ONES, Wv=_ONES, Wo=_ONES)

hardmax_fails.sample(
    edges=[_ONE_HEAD, dict(_ONE_HEAD, Wq=Lambda([i, t, q], 0)), dict(d=2, h=3, s=2)]
)
hardmax_fails.near_miss(
    "softmax in place of hardmax",
    then=SA(along(x, one), 0, 0).at(d=1, n=4, v=x, kappa=1, omega=1)
    == SA(along(x, other), 0, 0).at(d=1, n=4, v=x, kappa=1, omega=1),
    at=dict(d=1, q=0, x=[1]),
)
hardmax_fails.near_miss(
    "a second sequence of another mean",
    then=_output(one) == _output(a).at(a=[1, 3, 5, 6]),
    at=dict(_ONE_HEAD, Wq=Lambda([i, t, q], 0)),
)
