"""The measures of simple sets, and subadditivity, derived from the textbook's theorems."""

from proofcheck.authoring import *
from proofcheck.library import functions, sums

from . import set_algebra
from .measurability import coordinate, every, show_set
from .measure import (
    E,
    F,
    H,
    HasMeasure,
    Measurable,
    Product,
    c,
    g,
    k,
    m,
    measure_at_most,
    product,
    q,
    subset,
    w,
    x,
)
from .textbook.measurability import difference
from .textbook.measure import (
    additive,
    box_volume,
    fubini,
    line_through_x,
    monotone,
    nonnegative,
    other_coordinates,
    product_set,
)

j, n, t = symbols("j n t", Int)
D, delta, alpha, gamma = symbols("D delta alpha gamma", Real)
bounds = symbol("c", Vector)


@lemma("measure.bounded_set", given=[measure_at_most(m, E, c)], then=And(Measurable(m, E), c >= 0))
def bounded_set(p: Proof) -> None:
    exactly = p.obtain("it has a measure", [w], And(HasMeasure(m, E, w), w <= c), measure_at_most)
    p.qed(exactly, nonnegative(c=w))


@lemma(
    "measure.bound",
    given=[HasMeasure(m, E, c)],
    then=Iff(measure_at_most(m, E, w), c <= w),
)
def bound(p: Proof) -> None:
    with p.prove(
        "the measure is unique", ForAll(gamma, Implies(HasMeasure(m, E, gamma), c <= gamma))
    ) as unique:
        p.qed(nonnegative, monotone(F=E, w=gamma))
    p.qed(measure_at_most, unique)


@lemma(
    "measure.subset",
    given=[Measurable(m, E), measure_at_most(m, F, c), subset(E, F), c <= w],
    then=measure_at_most(m, E, w),
)
def of_subset(p: Proof) -> None:
    larger = And(HasMeasure(m, F, gamma), gamma <= c)
    p.obtain("the larger set has a measure", [gamma], larger, measure_at_most)
    p.qed(monotone(w=gamma), measure_at_most)


@lemma(
    "measure.same_set",
    given=[HasMeasure(m, E, c), ForAll(x, Iff(H(x), E(x)))],
    then=HasMeasure(m, H, c),
)
def same_set(p: Proof) -> None:
    p.obtain(
        "it is part of the other",
        [w],
        And(HasMeasure(m, H, w), w <= c),
        nonnegative,
        set_algebra.same_set,
        monotone(E=H, F=E, w=c),
    )
    p.qed(nonnegative, monotone(F=H))


@lemma(
    "measure.product",
    given=[
        m >= 0,
        k >= 0,
        measure_at_most(m, E, c),
        measure_at_most(k, F, w),
        ForAll(x, Iff(H(x), And(E(x), F(Lambda(q, x(m + q)))))),
    ],
    then=measure_at_most(m + k, H, c * w),
)
def product_bound(p: Proof) -> None:
    first, second = HasMeasure(m, E, alpha), HasMeasure(k, F, gamma)
    p.obtain("the first set has a measure", [alpha], And(first, alpha <= c), measure_at_most)
    p.obtain("so has the second", [gamma], And(second, gamma <= w), measure_at_most)
    smaller = p.have(
        "their product is within the bound",
        alpha * gamma <= c * w,
        nonnegative(c=alpha),
        nonnegative(m=k, E=F, c=gamma),
    )
    p.qed(smaller, product_set(c=alpha, w=gamma), bound(m=m + k, E=H, c=alpha * gamma, w=c * w))


cube = Lambda(x, ForAll(q.below(m), x(q).between(-D, D)))


@lemma("measure.cube", given=[m >= 0, D >= 0], then=HasMeasure(m, cube, (2 * D) ** m))
def cube_volume(p: Proof) -> None:
    inside = every(q, m, abs(coordinate(q)) <= D)
    measurable = show_set(p, "the cube is measurable", m, cube, inside)
    sides = p.induct(
        "its sides are equal",
        ForAll(t >= 0, Product(q.below(t), D - -D) == (2 * D) ** t),
        product,
        functions.natural_power,
    )
    interior = ForAll(q.below(m), And(-D < x(q), x(q) < D))
    closed = p.have("it contains its interior", ForAll(x, Implies(interior, cube(x))))
    p.qed(measurable, closed, sides(m), box_volume(E=cube, lo=Lambda(q, -D), hi=Lambda(q, D)))


interval = Lambda(x, And(c < x(0), x(0) < w))


@lemma("measure.interval", given=[c <= w], then=HasMeasure(1, interval, w - c))
def interval_length(p: Proof) -> None:
    between = (coordinate(0) > c) & (coordinate(0) < w)
    measurable = show_set(p, "the interval is measurable", 1, interval, between)
    p.qed(measurable, product, box_volume(m=1, E=interval, lo=Lambda(q, c), hi=Lambda(q, w)))


@lemma("measure.empty", given=[m >= 0, ForAll(x, Not(E(x)))], then=HasMeasure(m, E, 0))
def empty(p: Proof) -> None:
    measurable = p.have(
        "it is measurable",
        Measurable(m, E),
        set_algebra.trivial_sets,
        set_algebra.same_set(E=set_algebra.nothing, H=E),
    )
    p.obtain(
        "it lies in a cube",
        [c],
        HasMeasure(m, E, c),
        measurable,
        cube_volume(D=1),
        monotone(F=cube.at(D=1), w=((2 * D) ** m).at(D=1)),
    )
    doubled = p.have("it is two copies of itself", HasMeasure(m, E, c + c), additive(F=E, H=E, w=c))
    p.qed(doubled, nonnegative, monotone(F=E, w=c))


@lemma(
    "measure.subadditive",
    given=[
        measure_at_most(m, E, c),
        measure_at_most(m, F, w),
        ForAll(x, Iff(H(x), Or(E(x), F(x)))),
    ],
    then=measure_at_most(m, H, c + w),
)
def subadditive(p: Proof) -> None:
    rest = Lambda(x, And(F(x), Not(E(x))))
    first = And(HasMeasure(m, E, alpha), alpha <= c)
    p.obtain("the first set has a measure", [alpha], first, measure_at_most)
    small = p.have(
        "the rest is part of the second",
        measure_at_most(m, rest, w),
        bounded_set,
        bounded_set(E=F, c=w),
        difference(E=F, F=E, H=rest),
        of_subset(E=rest, c=w),
    )
    second = And(HasMeasure(m, rest, gamma), gamma <= w)
    p.obtain("so it has a measure", [gamma], second, small, measure_at_most)
    p.qed(additive(F=rest, c=alpha, w=gamma), bound(E=H, c=alpha + gamma, w=c + w))


def _union(count: Expr) -> Expr:
    return Lambda(x, Exists(j.below(count), set_algebra.sets(j, x)))


def _union_is_small(count: Expr) -> Expr:
    return measure_at_most(m, _union(count), Sum(j.below(count), bounds(j)))


@lemma(
    "measure.finite_union",
    given=[m >= 0, n >= 0, ForAll(j.below(n), measure_at_most(m, set_algebra.sets(j), bounds(j)))],
    then=_union_is_small(n),
)
def finite_union(p: Proof) -> None:
    zero = t.at(t=0)
    none = p.have(
        "no sets", _union_is_small(zero), empty(E=_union(zero)), bound(E=_union(zero), c=0, w=0)
    )
    split = p.have(
        "split off the last set",
        ForAll([t >= 0, x], Iff(_union(t + 1)(x), Or(_union(t)(x), set_algebra.sets(t, x)))),
    )
    so_far = Sum(j.below(t), bounds(j))
    each = p.induct(
        "by induction",
        ForAll(t >= 0, Implies(t <= n, _union_is_small(t))),
        none,
        split(t),
        subadditive(E=_union(t), F=set_algebra.sets(t), H=_union(t + 1), c=so_far, w=bounds(t)),
        sums.last_term,
    )
    p.qed(each(n))


@lemma(
    "measure.slab",
    given=[
        k.below(m),
        D >= 0,
        delta > 0,
        w != 0,
        Measurable(m, E),
        ForAll(x, Implies(E(x), And(cube(x), abs(g(line_through_x) + w * x(k)) < delta))),
    ],
    then=measure_at_most(m, E, (2 * D) ** (m - 1) * (2 * delta / abs(w))),
)
def slab_volume(p: Proof) -> None:
    z = symbol("z", Vector)
    centre, radius, length = -g(z) / w, delta / abs(w), 2 * delta / abs(w)
    section = Lambda(z, interval.at(c=centre - radius, w=centre + radius))
    shadow = cube.at(m=m - 1)
    short = p.have(
        "each line has an interval",
        ForAll(z, HasMeasure(1, section(z), length)),
        interval_length(c=centre - radius, w=centre + radius),
    )
    on_its_line = section(line_through_x, Lambda(q, x(k)))
    inside = p.have(
        "the set meets the line inside it",
        ForAll(x, Implies(E(x), And(shadow(other_coordinates), on_its_line))),
    )
    p.qed(
        short,
        inside,
        cube_volume(m=m - 1),
        fubini(F=shadow, c=(2 * D) ** (m - 1), Y=section, w=length),
    )
