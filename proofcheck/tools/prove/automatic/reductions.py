"""Ways to reduce a comparison to easier ones."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import SUM, Defined
from proofcheck.kernel.primitives import (
    op,
    operation,
)
from proofcheck.kernel.terms import (
    INT,
    Term,
    Var,
    abstract,
    apply,
    spine,
    subterms,
)
from proofcheck.language.expressions import Expr, Vector, exp
from proofcheck.language.standard import ABS, REAL_POWER
from proofcheck.library import entropy, reals
from proofcheck.tactics.theorems import lemma_at, right_side

from . import laws
from .combining import Effort
from .context import MULTIPLES, negation
from .laurent import (
    UNIT,
    Atom,
    Poly,
    atoms_of,
    expression,
    plus,
    scaled,
    times,
    written,
)
from .matching import replaced
from .multiplying import nonzero, sign_of, unfolded
from .noticing import logarithms, summands
from .properties import means
from .reasons import ZERO, Linear, Reason, Step, law, real
from .setting import Setting

CASES, JENSEN = "cases", "Jensen's inequality"
FINISH = Effort(MULTIPLES, 3, 40)  # for a goal that is a sum of the facts at hand
MOST_VECTORS = 3  # at which a lemma of the library is tried


class Reduction(NamedTuple):
    """The goal follows from the parts and the reason."""

    method: str
    parts: list[Term]
    reason: Reason = ()


def by_logic(goal: Term) -> Iterator[Reduction]:
    head = spine(goal)[0]
    match operation(goal):
        case "and", parts:
            yield Reduction("", list(parts))
        case "or", (a, b):
            yield Reduction("", [op("implies", negation(a), b)])
            yield Reduction("", [op("implies", negation(b), a)])
        case "=", (a, b):
            yield Reduction("", [op("implies", a, b), op("implies", b, a)])
        case "!=", (a, b):
            if b == ZERO and operation(a)[0] in ("*", "/"):
                yield Reduction("", [op("!=", each, ZERO) for each in operation(a)[1]])
            yield from (Reduction("", [op(relation, a, b)]) for relation in "><")
        case "not", (a,) if negation(a) != goal:
            yield Reduction("", [negation(a)])
        case _ if isinstance(head, Defined) and head.itself is None:
            yield Reduction("", [right_side(unfolded := rules.unfold(goal))], unfolded)


def sides(goal: Term) -> tuple[Expr, str, Expr]:
    """The smaller side first."""
    relation, args = operation(goal)
    low, high = (Expr(real(each)) for each in (args[::-1] if ">" in relation else args))
    return low, relation.replace(">", "<"), high


def _closed_atoms(setting: Setting, poly: Poly) -> Iterator[Atom]:
    for atom in atoms_of(poly):
        yield atom
        if atom.kind in ("exp", "log", "sqrt", ABS, laws.named.term):
            yield from _closed_atoms(setting, setting.poly(atom.args[0]))


def by_cases(setting: Setting, goal: Term) -> Iterator[Reduction]:
    poly = setting.compared(goal)[0]
    above = atoms_of({term: scale for term, scale in poly.items() if scale < 0})
    for atom in sorted(_closed_atoms(setting, poly), key=lambda each: each not in above):
        if atom.kind in (ABS, REAL_POWER, "if"):
            sign = ">=" if atom.kind is ABS else ">"
            test = atom.args[0] if atom.kind == "if" else op(sign, atom.args[0], ZERO)
            if not any(each.conclusion in (test, negation(test)) for each in setting.hypotheses):
                yield Reduction(CASES, [op("implies", e, goal) for e in (test, negation(test))])


def by_alternatives(setting: Setting, goal: Term) -> Iterator[Reduction]:
    given = [each.conclusion for each in setting.hypotheses]
    for formula, why in setting.notes["alternatives"].items():
        if not any(each in given for each in operation(formula)[1]):
            yield Reduction(CASES, [op("implies", e, goal) for e in operation(formula)[1]], why)


def by_squares(setting: Setting, goal: Term) -> Iterator[Reduction]:
    low, relation, high = sides(goal)
    if not any(each.kind == "sqrt" for each in atoms_of(setting.compared(goal)[0])):
        return
    pairs = [(low, high), (high, low)] if relation == "=" else [(low, high)]
    parts = [(b >= 0).term for _, b in pairs] + [op(relation, (low * low).term, (high * high).term)]
    yield Reduction("squaring", parts, [law(laws.by_squares, *pair) for pair in pairs])


def by_distance(setting: Setting, goal: Term) -> Iterator[Reduction]:
    """Entries are equal where a bound leaves no room for a norm."""
    a, relation, b = sides(goal)
    is_entry = all(each.kind is not SUM for each in atoms_of(setting.compared(goal)[0]))
    if relation == "=" and is_entry and setting.noted("squares"):
        yield Reduction("no distance", [((a - b) * (a - b) <= 0).term], law(laws.no_square, a, b))


def by_exponentials(setting: Setting, goal: Term) -> Iterator[Reduction]:
    poly, relation, why = setting.compared(goal)
    if len(groups := logarithms(poly)) == 1:
        ((monomial, group),) = groups.items()
        if (sign := sign_of(setting, monomial)) and sign.relation == ">":
            unit = expression(scaled(sign.poly, min(map(abs, group.values()))))
            quotient = setting.poly((expression(poly) / unit).term)
            b = expression({term: -scale for term, scale in quotient.items() if scale < 0})
            a = expression({term: scale for term, scale in quotient.items() if scale > 0})
            same = setting.same(expression(poly), (a - b) * unit), sign.why, why
            order = law(laws.positive_factor, a - b, unit), law(reals.exp_order, b, a)
            yield Reduction("exponentials", [op(relation, exp(a).term, exp(b).term)], (same, order))


def by_denominators(setting: Setting, goal: Term) -> Iterator[Reduction]:
    """Those that have several terms are cleared, and then multiplied out."""
    poly, relation, _ = setting.compared(goal)
    names = [each for each in atoms_of(poly) if each.kind is laws.named.term]
    long = sorted(names + [each for each in atoms_of(poly) if each.kind is SUM])
    lowest = [(each, min(dict(term).get(each, 0) for term in poly)) for each in long]
    common = tuple((each, -power) for each, power in lowest if power < 0)
    gap, sign = expression(poly), common and sign_of(setting, common)
    factor: Reason
    if sign and sign.relation == ">":
        by, unit = sign.poly, expression(sign.poly)
        rule = laws.nonzero_factors if relation == "=" else laws.positive_factor
        factor = law(rule, gap, unit), sign.why
    elif common and relation == "=" and all(whys := [nonzero(setting, e) for e, _ in common]):
        unit = expression(by := {common: UNIT})
        factor = law(laws.nonzero_factors, gap, unit), Step((unit != 0).term, [*filter(None, whys)])
    else:
        return
    cleared = plain = written(times(poly, by))
    for each in names:
        plain = replaced(plain, each.term, each.args[0])
    same = Step(op("=", cleared, plain), [unfolded(each.term) for each in names])
    reason = setting.sides_as_written(goal), same, setting.same(gap * unit, cleared), factor
    part = op(relation, plain, ZERO)
    yield Reduction("clearing denominators", [part], Linear(op("implies", part, goal), reason))


def by_vanishing(setting: Setting, goal: Term) -> Iterator[Reduction]:
    """A norm is zero, or else one may divide by it."""
    poly = setting.compared(goal)[0]
    for atom in atoms_of({term: scale for term, scale in poly.items() if scale < 0}):
        if atom.kind == "sqrt" and not setting.is_positive(atom):
            cases = [op("implies", op(sign, atom.term, ZERO), goal) for sign in ("<=", ">")]
            yield Reduction("cases on a norm", cases)


def by_jensen(setting: Setting, goal: Term) -> Iterator[Reduction]:
    """A convex function at a mean gives way to the mean of its values."""
    poly, relation, why = setting.compared(goal)
    for atom in atoms_of(poly) if relation != "=" else ():
        for fact in means(setting, atom):
            ratio = poly.get(((atom, 1),), 0) / fact.poly.get(((atom, 1),), UNIT)
            if ratio > 0:
                left = op(relation, written(plus(poly, fact.poly, -ratio)), ZERO)
                yield Reduction(JENSEN, [left], (why, fact.why))


def by_entropy(setting: Setting, goal: Term) -> Iterator[Reduction]:
    """The library's bounds on a relative entropy, whose proofs no search would find."""
    poly, relation, why = setting.compared(goal)
    if not any(logarithms(each) for each in summands(setting, poly).values()):
        return
    vectors: list[Term] = [
        each for each in subterms(goal) if isinstance(each, Var) and each.sort == Vector
    ]
    vectors = vectors[:MOST_VECTORS]
    if any(
        each.kind == "exp" for inner in setting.insides.values() for each in inner.notes["atoms"]
    ):
        j = Var("j", INT)
        vectors += [abstract(j, exp(Expr(apply(each, j))).term) for each in vectors]
    hints = [
        fact
        for inner in summands(setting, poly)
        for x, y in permutations(vectors, 2)
        for lemma in (entropy.pinsker, entropy.log_sum)
        if isinstance(x, Var) and (lemma is entropy.log_sum or isinstance(y, Var))
        for fact in setting.facts(lemma_at(lemma, n=inner.size, x=x, y=y))
    ]
    if hints and (found := setting.search(poly, relation, FINISH, hints)):
        yield Reduction("", [], (why, found.why))
