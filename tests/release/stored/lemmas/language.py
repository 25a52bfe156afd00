"""Much of the language."""

from fractions import Fraction

from proofcheck import *

i, j, k, n = symbols("i j k n", Int)
c, w, x = symbols("c w x", Real)
y, z = symbols("y z", Vector)
f = symbol("f", Function(Real, Real))

gap = define(
    "gap", [x], exp(x) - 1 - x, meaning="Above the tangent.", notation=Notation("g($x)", "g($x)")
)
doubled = define("doubled", [n], lambda itself: If(n <= 0, 1, 2 * itself(n - 1)))
root = define("root", [x], sqrt(x), domain=x >= 0, transparent=True)
Tame = opaque_predicate("Tame", [f], meaning="$f$ is tame.")


@lemma(
    "language.tangent",
    "The gap is not negative",
    given=[c > 0],
    then=c * gap(x) >= 0,
    source=Source("Lemma 3", read=True),
    remark="It closes at $x$ = 0.",
)
def tangent(p):
    from proofcheck.library.reals import exp_tangent

    p.qed(gap, exp_tangent(x))


tangent.sample(lambda random: dict(x=random.randint(-3, 3)), edges=[dict(x=0, c=1)])
tangent.near_miss("any factor", without=c > 0, adding=c != 0, at=dict(c=-1, x=1))
tangent.table(
    "tangent",
    "The gap.",
    fixed=dict(c=1),
    rows=[dict(x=1)],
    columns=[Column(c * gap(x), "above"), Column(c * gap(x), "below", rounding="down")],
)

false_claim("language.false", "The gap is positive", then=gap(x) > 0, at=dict(x=0), instead=[tangent])


@lemma("language.growth", "Doubling grows", given=[k >= 0], then=doubled(k) >= k + 1)
def growth(p):
    p.qed(p.induct("by induction", ForAll(n >= 0, doubled(n) >= n + 1), doubled)(k))


@lemma("language.between", "A point between", given=[x > 0], then=Exists(c, And(0 < c, c < x)))
def between(p):
    half = p.obtain("a half", [w], 2 * w == x, witness=[x / 2])
    with p.prove("it is smaller", w < x) as smaller:
        p.qed(half)
    p.qed(half, smaller, witness=[w])


between.instance("at one", at=dict(x=1))(lambda p: p.qed())


@lemma(
    "language.sums",
    "Sums are linear",
    given=[n >= 1],
    then=Sum(j.below(n), c * y(j) + z(j)) == c * Sum(j.below(n), y(j)) + Sum(j.below(n), z(j)),
)
def linear(p):
    p.qed(linearity)


@lemma(
    "language.entry",
    "A sum of one term",
    given=[i.below(n)],
    then=Sum(j.below(n), If(j == i, y(j), 0)) == y(i),
)
def entry(p):
    p.qed(nonzero_at(i))


@lemma("language.logic", "Cases", then=Iff(Min(x, w) < Max(x, w), Not(Or(x == w, w == x))))
def logic(p):
    p.qed(Min, Max, only=True)


tame = cited(
    "book.tame", "Tame functions", given=[Tame(f)], then=f(0) <= 1, reference="A book, Theorem 1"
)

computed(
    "language.numbers",
    "Some numbers",
    then=And(
        floor(pi) == 3,
        root(2).between(Fraction(7, 5), Fraction(3, 2)),
        exact(7) // 2 + exact(7) % 2 == 4,
        Implies(exact(1) > 0, abs(-exact(3)) ** 2 == 9),
        (x / 2).at(x=1) == Fraction(1, 2),
        Lambda(j, j * j)(3) == 9,
    ),
)

A = matrix("A", n, n, lambda row, column: y(row) * z(column)).named("A", meaning="Of rank one.")
B = blocks([[A + identity(n).scaled(c), zeros(n, 1)], [ones(1, n + 1)]]).named("B")
total = matrix_sum(k.below(n), B.T @ B).mapped(Notation("h($X)", "h($X)"), lambda row, column: x)


@lemma("language.blocks", "The blocks fit", given=[n >= 1], then=total.conformable(), matrices=[total])
def fit(p):
    p.qed()
