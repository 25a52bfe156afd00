"""Attention alone commutes with reordering its tokens."""

from random import Random

from proofcheck.authoring import *
from proofcheck.library import sums

from .attention import head, softmax

d, d_out, n = symbols("d d_out n", Int)
i, j, k, r, c, t = symbols("i j k r c t", Int)
psi = symbol("psi", Function(Int, Int))  # the new order of the tokens
F, y = symbols("F y", Vector)
d_key = symbol("d_key", Int)
X, Theta_K, Theta_Q, Theta_V = symbols("X Theta_K Theta_Q Theta_V", Function(Int, Int, Real))

into = ForAll(t.below(n), psi(t).below(n))
one_to_one = ForAll([i.below(n), j.below(n)], Implies(psi(i) == psi(j), i == j))
onto = ForAll(t.below(n), Exists(k.below(n), psi(k) == t))

permutation = define(
    "permutation",
    [psi],
    And(into, one_to_one, onto),
    meaning="The map $psi$ is a permutation of the $n$ tokens.",
)


@lemma(
    "equivariance.reordered_sum",
    given=[permutation(psi)],
    then=Sum(j.below(n), F(psi(j))) == Sum(t.below(n), F(t)),
)
def reordered_sum(p: Proof) -> None:
    spike = If(t == psi(j), F(t), 0)
    given = p.have("the map is a permutation", permutation(psi))
    ranged = p.have("the new places are in range", into, permutation)
    rows = p.have(
        "each index has one place",
        ForAll(j.below(n), Sum(t.below(n), spike) == F(psi(j))),
        sums.single(k=psi(j)),
        ranged(j),
    )
    with p.prove(
        "each place has one index", ForAll(t.below(n), Sum(j.below(n), spike) == F(t))
    ) as columns:
        p.obtain("the map is onto", [k], And(k.below(n), psi(k) == t), given(t), permutation)
        single = p.have("the map is one to one", one_to_one, permutation)
        p.qed(termwise(j, If(j == k, F(t), 0)), single(j, k))
    p.qed(summed(rows), summed(columns), sums.swap(m=n, H=Lambda([j, t], spike)))


@lemma(
    "equivariance.reordered_softmax",
    given=[permutation(psi), n >= 1, ForAll(j.below(n), F(j) == y(psi(j)))],
    then=ForAll(t.below(n), softmax(n, F, t) == softmax(n, y, psi(t))),
)
def reordered_softmax(p: Proof) -> None:
    moved = p.have(
        "the denominator is reordered",
        Sum(j.below(n), exp(F(j))) == Sum(j.below(n), exp(y(psi(j)))),
        termwise,
    )
    p.qed(moved, reordered_sum(F=Lambda(j, exp(y(j)))), softmax)


tokens = matrix("X", d, n, X)
alone = head(
    matrix("Theta_K", d_key, d, Theta_K),
    matrix("Theta_Q", d_key, d, Theta_Q),
    matrix("Theta_V", d_out, d, Theta_V),
    identity(n),
    tokens,
    tokens,
    domain=n >= 1,
)


def reordered(term: Expr) -> Expr:
    return term.at(X=Lambda([r, c], X(r, psi(c))))


@lemma(
    "equivariance.head_alone",
    given=[c.below(n)],
    then=alone.output(r, c)
    == Sum(t.below(n), alone.values(r, t) * softmax(n, Lambda(j, alone.scores(j, c)), t)),
)
def head_alone(p: Proof) -> None:
    weight = softmax(n, Lambda(j, alone.scores(j, c)), t)
    weights = p.have(
        "the output matrix changes nothing",
        ForAll(t.below(n), alone.weights(t, c) == weight),
        termwise(i, If(i == c, weight, 0)),
        alone.weights.entries,
    )
    p.qed(termwise, alone.output.entries, weights)


@lemma(
    "limits.attention_equivariant",
    "Attention alone commutes with reordering the tokens",
    kind="remark",
    given=[permutation(psi), r.below(d_out), c.below(n)],
    then=reordered(alone.output(r, c)) == alone.output(r, psi(c)),
    remark="The head acts on the input $X$ itself. Its key, query and value matrices $Theta_K$, "
    "$Theta_Q$ and $Theta_V$ are arbitrary, and its output matrix is the identity.",
)
def attention_equivariant(p: Proof) -> None:
    ranged = p.have("the new places are in range", into, permutation)
    p.have("so is that of the query", psi(c).below(n), ranged(c))
    values = p.have(
        "each value moves with its token",
        ForAll(t, reordered(alone.values(r, t)) == alone.values(r, psi(t))),
        alone.values.entries,
    )
    scores = p.have(
        "so does each score",
        ForAll(t, reordered(alone.scores(t, c)) == alone.scores(psi(t), psi(c))),
        termwise,
        alone.scores.entries,
        alone.keys.entries,
        alone.queries.entries,
    )
    before, after = Lambda(j, alone.scores(j, psi(c))), reordered(Lambda(j, alone.scores(j, c)))
    term = Lambda(t, alone.values(r, t) * softmax(n, before, t))
    terms = p.have(
        "and each weight, since the denominator is a sum over all tokens",
        Sum(t.below(n), reordered(alone.values(r, t)) * softmax(n, after, t))
        == Sum(t.below(n), term(psi(t))),
        termwise,
        values,
        scores,
        reordered_softmax(F=after, y=before),
    )
    p.qed(terms, reordered_sum(F=term), head_alone(c=psi(c)), head_alone(X=reordered(X)))


def _shuffled(random: Random) -> Point:
    size = random.randint(1, 3)
    sizes = {name: random.randint(1, 2) for name in ("d", "d_key", "d_out")}
    return dict(sizes, n=size, psi=random.sample(range(size), size), r=0, c=random.randrange(size))


SWAP: Point = dict(n=2, d=1, d_out=1, psi=[1, 0], r=0, c=0)
_HEAD: Point = dict(SWAP, d_key=1, X=[[0, 1]], Theta_K=[[1]], Theta_Q=[[1]], Theta_V=[[1]])

attention_equivariant.sample(
    _shuffled, edges=[_HEAD, dict(_HEAD, n=1, psi=[0]), dict(_HEAD, n=3, psi=[1, 2, 0])]
)
attention_equivariant.near_miss(
    "the output keeps its order",
    then=reordered(alone.output(r, c)) == alone.output(r, c),
    at=_HEAD,
)
attention_equivariant.near_miss(
    "a token is repeated", without=permutation(psi), adding=into, at=dict(_HEAD, psi=[1, 1])
)
