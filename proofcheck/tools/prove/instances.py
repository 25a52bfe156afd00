"""Ranks the instances of the lemmas about exp, by how they behave at sampled points."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from operator import add, eq, ge, gt, le, lt, mul, neg, sub
from typing import Any, NamedTuple

import numpy as np

from proofcheck.kernel.primitives import RELATIONS, operation
from proofcheck.kernel.terms import Number, Term, Var, subterms

from . import sampling
from .goals import Goal

MOST_EXPONENTS = 12
MOST_SAMPLES = 300

ARITHMETIC: dict[str, Callable[..., Any]] = {
    "neg": neg,
    **{"+": add, "-": sub, "*": mul, ">": gt, ">=": ge, "<": lt, "<=": le, "=": eq},
}
_FLOATS: dict[str, Any] = {"/": np.divide, "if": np.where, "real": np.asarray, "pi": lambda: np.pi}
_FLOATS |= ARITHMETIC | {"exp": np.exp, "log": np.log, "sqrt": np.sqrt}

Group = tuple[Term, ...]


class Instance(NamedTuple):
    """A lemma about exp(a) and exp(b), where each of a and b is a sum of the goal's exponents."""

    cost: float
    kind: str  # "order", "tangent" or "square"
    a: Group
    b: Group


class Ranking:
    """`stated` compare what a relation of the goal compares: they take its exponential."""

    def __init__(self, goal: Goal, statement: Term, exponents: Sequence[Term]) -> None:
        exponents = exponents[:MOST_EXPONENTS]
        self.stated: list[Instance] = []
        self._pairs: list[tuple[float, Group, Group, float]] = []
        if not exponents:
            return
        points = sampling.samples(goal)
        is_moderate = np.all([abs(x) < 12 for x in points.values()], axis=0)
        if points and np.any(is_moderate):
            points = sampling.chosen(points, is_moderate)
        value, error = sampling.margins(goal.claim, points)
        distinct = np.unique([*points.values(), np.zeros(len(value))], axis=1, return_index=True)[1]
        ties = np.sort(distinct[(abs(value) <= error)[distinct]])[:MOST_SAMPLES]
        others = np.arange(0, len(value), len(value) // MOST_SAMPLES + 1)
        self._ties = len(ties)  # the first points, at which the claim holds with equality
        self._points = sampling.chosen(points, np.concatenate([ties, others]))
        with np.errstate(all="ignore"):
            self._rank(exponents, statement)

    def _rank(self, exponents: Sequence[Term], statement: Term) -> None:
        pairs = list(_pairs(exponents))
        weights = np.array([[a.count(u) - b.count(u) for u in exponents] for a, b in pairs])
        rows = np.array([self._floats(each) for each in exponents])
        distances = weights @ rows
        is_zero = abs(distances) <= 1e-9 * (abs(weights) @ abs(rows))
        is_signed = np.all(is_zero | ~(distances < 0), 1) | np.all(is_zero | ~(distances > 0), 1)
        is_identity = np.all(is_zero | np.isnan(distances), 1)
        is_tight = ~is_signed | np.any(is_zero | (abs(distances) < 0.02), 1)
        # A tangent can only help if it touches where the claim does.
        has_ties = self._ties and self._points
        touches = np.mean(is_zero[:, : self._ties], 1) if has_ties else 0 * is_tight
        tangent = 0.8 - 0.5 * is_tight - 2 * touches**3

        # A relation may be multiplied through by a number or a variable.
        sides = [args for name, args in map(operation, subterms(statement)) if name in RELATIONS]
        gaps = [abs(self._floats(left) - self._floats(right)) for left, right in sides]
        is_stated = np.zeros(len(pairs), dtype=bool)
        is_generic = np.all([x != np.round(x, 2) for x in self._points.values()], axis=0)
        if np.count_nonzero(is_generic) > 8:
            generic = abs(distances[:, is_generic][:, :40])
            for gap in gaps:
                for scale in (1, 2, *self._points.values()):
                    ratio = generic / abs(gap * scale)[is_generic][:40]
                    is_stated |= np.mean(abs(ratio - 1) < 1e-9, axis=1) > 0.1
        for place, (a, b) in enumerate(pairs):
            size = len(a) + len(b)
            if is_stated[place] and len(self.stated) < 8 and size > 1:
                self.stated.append(Instance(0, "order", a, b))
            if is_identity[place]:
                self._pairs.append((size / 10, a, b, 9))
            elif is_signed[place] and is_tight[place]:
                self._pairs.append((size / 2, a, b, tangent[place]))
            elif size <= 4:
                self._pairs.append((size + (len({*a, *b}) < size) / 2, a, b, tangent[place]))

    def _floats(self, term: Term) -> Any:
        count = sampling.size(self._points)
        if isinstance(term, Number):
            return np.full(count, float(term.value) if abs(term.value) < 1e300 else np.nan)
        if isinstance(term, Var):
            return self._points[term.name]
        name, args = operation(term)
        found = _FLOATS[name](*map(self._floats, args)) if name in _FLOATS else np.nan
        return np.broadcast_to(found, count)

    def failing(self, values: Mapping[Term, tuple[Fraction, Fraction]]) -> Iterator[Instance]:
        """Where each exponent, and its exponential, have these values."""
        sums: dict[Group, tuple[Fraction, Fraction]] = {}
        for cost, a, b, tangent in self._pairs:
            for group in (each for each in (a, b) if each not in sums):
                total = sum((values[u][0] for u in group), Fraction())
                sums[group] = total, Fraction(math.prod(values[u][1] for u in group))
            (u, x), (v, y), size = sums[a], sums[b], len(a) + len(b)
            if (u > v, u < v) != (x > y, x < y):
                yield Instance(cost, "order", a, b)
            elif size <= 3 and u != v:
                for d, above, below, groups in ((u - v, x, y, (a, b)), (v - u, y, x, (b, a))):
                    if below * (1 + d) >= above:
                        yield Instance(size + tangent, "tangent", *groups)
                    elif size <= 2 and d >= -2 and below * (1 + d / 2) ** 2 > above:
                        yield Instance(size + 1.3, "square", *groups)


def convexity(claim: Term, powers: Mapping[Term, Term]) -> list[Instance]:
    """If it bounds one exponential by a sum of others: the tangents at the one, as in AM-GM."""
    exponents = {power: exponent for exponent, power in powers.items()}

    def summands(term: Term, sign: int) -> list[tuple[int, Group]]:
        """Each with its sign, and the exponents of its factors; other factors are weights."""
        if term in exponents:
            return [(sign, (exponents[term],))]
        match operation(term):
            case "if", (_, power, _):  # of a positive base
                return summands(power, sign)
            case "+", (a, b):
                return summands(a, sign) + summands(b, sign)
            case (("-" | ">" | ">="), (a, b)) | (("<" | "<="), (b, a)):
                return summands(a, sign) + summands(b, -sign)
            case "*", (a, b):
                left, right = summands(a, sign), summands(b, sign)
                products = [(s * t * sign, u + v) for s, u in left for t, v in right]
                return (products or left or right)[:MOST_EXPONENTS]
        return []

    found = summands(claim, 1)
    smaller, larger = ([group for sign, group in found if sign == way] for way in (-1, 1))
    is_mean = len(smaller) == 1 and 1 < len(larger) <= MOST_EXPONENTS
    return [Instance(0, "tangent", each, smaller[0]) for each in larger if is_mean]


def _pairs(exponents: Sequence[Term]) -> Iterator[tuple[Group, Group]]:
    """Two sums without a common term, each pair in one order, and the short ones first."""
    longest = 5 if len(exponents) <= 6 else 4 if len(exponents) <= 8 else 3
    places = range(len(exponents))
    for size in range(1, longest + 1):
        for count in range((size + 1) // 2, min(size, 4) + 1):
            for a in combinations_with_replacement(places, count):
                others = [place for place in places if place not in a]
                for b in combinations_with_replacement(others, size - count):
                    is_multiple = math.gcd(*map((a + b).count, places)) > 1
                    if (count > len(b) or a > b) and not is_multiple:
                        yield tuple(exponents[i] for i in a), tuple(exponents[i] for i in b)
