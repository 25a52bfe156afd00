"""A tactic that shows a function or a set to be measurable, from the way it is built.

Write the function of `x` with Python's operators, from parts such as `assumed(f)`:

    show_function(p, "the error is measurable", m, U, abs(assumed(f) - 2 * coordinate(0)))
    show_set(p, "the box is measurable", m, box, every(q, m, abs(coordinate(q)) <= D), box)

Numbers and expressions that do not mention `x` are constants; put a part on the left of an
operator, or wrap the expression in `constant`. Conditions combine with `&`, `|` and `~`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from proofcheck.authoring import *

from . import closure, set_algebra
from .measure import E, Measurable, MeasurableOn, w, x
from .textbook.measurability import sum_and_product


@dataclass(frozen=True)
class _Setting:
    proof: Proof
    dimension: Expr | int
    domain: Expr
    facts: tuple[Fact, ...]


@dataclass(frozen=True, eq=False)
class Part:
    """A number or a condition that depends on `x`, and the reasons why it is measurable."""

    value: Expr
    reasons: Callable[[_Setting], list[Fact]]

    def __add__(self, other: Operand) -> Part:
        return _binary(Expr.__add__, sum_and_product, self, other)

    def __radd__(self, other: Operand) -> Part:
        return _part(other) + self

    def __sub__(self, other: Operand) -> Part:
        return _binary(Expr.__sub__, closure.subtraction, self, other)

    def __rsub__(self, other: Operand) -> Part:
        return _part(other) - self

    def __mul__(self, other: Operand) -> Part:
        return _binary(Expr.__mul__, sum_and_product, self, other)

    def __rmul__(self, other: Operand) -> Part:
        return _part(other) * self

    def __truediv__(self, other: Operand) -> Part:
        divisor = _part(other)
        value = self.value / divisor.value
        return _by(value, closure.quotient, f=self, g=divisor, h=Lambda(x, value))

    def __rtruediv__(self, other: Operand) -> Part:
        return _part(other) / self

    def __neg__(self) -> Part:
        return _by(-self.value, closure.negative, f=self)

    def __abs__(self) -> Part:
        return _by(abs(self.value), closure.absolute, f=self)

    def __gt__(self, other: Operand) -> Part:
        return _binary(Expr.__gt__, closure.comparisons, self, other)

    def __le__(self, other: Operand) -> Part:
        return _binary(Expr.__le__, closure.comparisons, self, other)

    def __lt__(self, other: Operand) -> Part:
        return _binary(lambda right, left: left < right, closure.comparisons, other, self)

    def __ge__(self, other: Operand) -> Part:
        return _binary(lambda right, left: left >= right, closure.comparisons, other, self)

    def __and__(self, other: Part) -> Part:
        return _by(And(self.value, other.value), set_algebra.connectives, E=self, F=other)

    def __or__(self, other: Part) -> Part:
        return _by(Or(self.value, other.value), set_algebra.connectives, E=self, F=other)

    def __invert__(self) -> Part:
        return _by(Not(self.value), set_algebra.negation, E=self)


Operand = Part | Expr | int | Fraction


def constant(value: Expr | int | Fraction) -> Part:
    real = w.at(w=value)  # an integer becomes a real
    return _by(real, closure.constant, w=real)


def coordinate(index: Expr | int) -> Part:
    return _by(x(index), closure.coordinate, q=exact(index))


def assumed(function: Expr) -> Part:
    """A function that a hypothesis or a cited fact says is measurable on the same domain."""
    return Part(function(x), lambda setting: [])


def member(points: Expr) -> Part:
    """`x` lies in a set that a hypothesis or a cited fact says is measurable."""
    return _by(points(x), set_algebra.membership, E=points)


def holds(formula: Expr) -> Part:
    """A condition that does not mention `x`."""
    return _by(formula, set_algebra.proposition, truth=formula)


def exponential(power: Part) -> Part:
    return _by(exp(power.value), closure.exponential, f=power)


def logarithm(part: Part) -> Part:
    return _by(log(part.value), closure.logarithm, f=part, h=Lambda(x, log(part.value)))


def maximum(left: Operand, right: Operand) -> Part:
    return _binary(Max, closure.extremes, left, right)


def minimum(left: Operand, right: Operand) -> Part:
    return _binary(Min, closure.extremes, left, right)


def cases(test: Part, yes: Operand, no: Operand) -> Part:
    yes, no = _part(yes), _part(no)
    return _by(If(test.value, yes.value, no.value), closure.cases, E=test, f=yes, g=no)


def total(index: Expr, size: Expr | int, term: Part) -> Part:
    """The sum over `index` below `size`. The proof must not have fixed `index` already."""

    def reasons(setting: _Setting) -> list[Fact]:
        each = MeasurableOn(setting.dimension, setting.domain, Lambda(x, term.value))
        rule = _rule(setting, closure.finite_sum, n=exact(size), f=Lambda([index, x], term.value))
        return [_for_each(setting, ForAll(index.below(size), each), term), rule]

    return Part(Sum(index.below(size), term.value), reasons)


def every(index: Expr, size: Expr | int, condition: Part) -> Part:
    return _quantified(ForAll, set_algebra.finite_intersection, index, size, condition)


def some(index: Expr, size: Expr | int, condition: Part) -> Part:
    return _quantified(Exists, set_algebra.finite_union, index, size, condition)


def show_function(
    p: Proof,
    name: str,
    dimension: Expr | int,
    domain: Expr,
    built: Part,
    *facts: Fact,
    target: Expr | None = None,
) -> Known:
    """`MeasurableOn(dimension, domain, x -> built)`, or the same of a `target` equal to it there.

    The facts show that the domain and the assumed parts are measurable, that for all `x` no divisor
    is zero, and that the target is what was built.
    """
    setting, function = _Setting(p, dimension, domain, facts), Lambda(x, built.value)
    target = function if target is None else target
    same = _rule(setting, closure.restriction, E=domain, f=function, h=target)
    with p.prove(name, MeasurableOn(dimension, domain, target), *facts) as shown:
        agree = ForAll(x, Implies(domain(x), target(x) == function(x)))
        _conclude(setting, built, same, p.have("write it out", agree, *facts))
    return shown


def show_set(
    p: Proof,
    name: str,
    dimension: Expr | int,
    target: Expr,
    condition: Part,
    *facts: Fact,
    within: Expr = set_algebra.everything,
) -> Known:
    """`Measurable(dimension, target)`, for the points `within` a set that meet the condition."""
    setting = _Setting(p, dimension, within, facts)
    same = set_algebra.same_set(m=dimension, E=_where(setting, condition), H=target)
    with p.prove(name, Measurable(dimension, target), *facts) as shown:
        agree = ForAll(x, Iff(target(x), _where(setting, condition)(x)))
        _conclude(setting, condition, same, p.have("write it out", agree, *facts))
    return shown


def _conclude(setting: _Setting, part: Part, *more: Fact) -> None:
    whole_space = set_algebra.trivial_sets(m=setting.dimension)
    setting.proof.qed(*part.reasons(setting), whole_space, *setting.facts, *more)


def _for_each(setting: _Setting, claim: Expr, part: Part) -> Known:
    with setting.proof.prove("each part is measurable", claim, *setting.facts) as each:
        _conclude(setting, part)
    return each


def _quantified(
    quantifier: Callable[[Expr, Expr], Expr], rule: Claim, index: Expr, size: Expr | int, part: Part
) -> Part:
    def reasons(setting: _Setting) -> list[Fact]:
        each = ForAll(index.below(size), Measurable(setting.dimension, _where(setting, part)))
        applied = _rule(setting, rule, n=exact(size), E=Lambda([index, x], part.value))
        return [_for_each(setting, each, part), applied]

    return Part(quantifier(index.below(size), part.value), reasons)


def _where(setting: _Setting, condition: Part) -> Expr:
    return set_algebra.where(E(x)).at(U=setting.domain, E=Lambda(x, condition.value))


def _rule(setting: _Setting, rule: Claim, **values: Expr) -> Fact:
    return rule(m=setting.dimension, U=setting.domain, **values)


def _by(value: Expr, rule: Claim, **arguments: Part | Expr) -> Part:
    """A part that is measurable by one rule, once the parts among its arguments are."""
    parts = [each for each in arguments.values() if isinstance(each, Part)]
    values = {
        name: Lambda(x, each.value) if isinstance(each, Part) else each
        for name, each in arguments.items()
    }

    def reasons(setting: _Setting) -> list[Fact]:
        inner = [fact for part in parts for fact in part.reasons(setting)]
        return [*inner, _rule(setting, rule, **values)]

    return Part(value, reasons)


def _binary(
    operation: Callable[[Expr, Expr], Expr], rule: Claim, left: Operand, right: Operand
) -> Part:
    left, right = _part(left), _part(right)
    return _by(operation(left.value, right.value), rule, f=left, g=right)


def _part(operand: Operand) -> Part:
    return operand if isinstance(operand, Part) else constant(operand)
