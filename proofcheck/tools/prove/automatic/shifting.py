"""Sums over x(t + 1) are written as sums over x(t), where that lets them cancel."""

from collections.abc import Iterator

from proofcheck.kernel.definitions import SUM
from proofcheck.kernel.primitives import op
from proofcheck.kernel.terms import INT, Term

from .context import Context
from .laurent import ONE, Atom, Key, Poly, atoms_of, inverse, key, plus, scaled, written
from .matching import applications
from .multiplying import multiple
from .reasons import ZERO, Linear, Reason
from .reductions import Reduction
from .series import shifted_back
from .setting import Setting
from .summing import opened


def by_shifting(setting: Setting, goal: Term) -> Iterator[Reduction]:
    poly, relation, _ = setting.compared(goal)
    totals = _totals(poly)
    members = {_members(setting, each, 0) for each in totals}
    rest, reasons = poly, list[Reason]()
    for atom in totals:
        if (earlier := _members(setting, atom, 1))[1] and earlier in members:
            rest = _without(setting, rest, atom, reasons)
    gone = {each.args[0] for each in totals if each not in atoms_of(rest)}
    before, after = ([e for e in _totals(p) if e.args[0] in gone] for p in (poly, rest))
    if len(after) < len(before):
        part = op(relation, written(rest), ZERO)
        why = Linear(op("implies", part, goal), setting.sides_as_written(goal), reasons)
        yield Reduction("shifting sums", [part], why)


def _totals(poly: Poly) -> list[Atom]:
    return [each for each in atoms_of(poly) if each.kind is SUM]


def _members(context: Context, total: Atom, back: int) -> tuple[Term, frozenset[tuple[Term, Key]]]:
    """Its size, and the members of sequences that it sums, some places earlier."""
    inner, summand = opened(context, total.term)
    uses = [(use.head, use.args[0]) for use in applications(summand)]
    moving = [(head, at) for head, at in uses if at.sort == INT and inner.index in at.free]
    places = [(head, key(plus(inner.poly(at), ONE, -back))) for head, at in moving if not at.loose]
    return inner.size, frozenset(places)


def _without(context: Context, poly: Poly, total: Atom, reasons: list[Reason]) -> Poly:
    once = ((total, 1),)
    if not (shift := shifted_back(context, total)) or abs(sign := shift.poly.get(once, 0)) != 1:
        return poly
    while terms := {m: sign * c for m, c in poly.items() if dict(m).get(total, 0) > 0}:
        reasons.append((fact := multiple(context, shift, scaled(terms, 1, inverse(once)))).why)
        poly = plus(poly, fact.poly, -1)
    return poly
