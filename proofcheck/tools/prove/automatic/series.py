"""Facts about one sum: its range is shifted or cut, and it is at least each of its terms."""

from collections.abc import Iterator

from proofcheck.kernel.definitions import SUM
from proofcheck.kernel.primitives import op, operation
from proofcheck.kernel.terms import INT, Bound, Term, abstract, apply, spine, subterms
from proofcheck.language.expressions import Expr
from proofcheck.language.polynomials import whole_number
from proofcheck.language.standard import NATURAL_POWER
from proofcheck.library import sums
from proofcheck.tactics.theorems import lemma_at, right_side

from . import laws
from .context import LAWS, LINEAR, Context, remembered
from .laurent import ONE, Atom, atoms_of, plus, written
from .matching import MOST_POINTS, applications
from .reasons import ZERO, Fact
from .summing import cut_at, opened
from .totals import BOUNDS


def series(context: Context, atom: Atom, level: int) -> Iterator[Fact]:
    noticed = context.noted("atoms")
    if atom.kind is SUM and atom in noticed:
        indices = [each for each in context.noted("points") if each.sort == INT]
        for index in indices[:MOST_POINTS]:
            yield from _terms_at(context, atom.term, index)
    if atom.kind is SUM and not atom.args[1].free:
        yield from _bounded(context.owner(atom.term), atom)
    if atom.kind is SUM and _is_geometric(context.owner(atom.term), atom):
        yield from filter(None, [_shift(context.owner(atom.term), *atom.args)])
    if level < LAWS:
        return
    if atom.kind is SUM:
        yield from _shifted(context.owner(atom.term), atom)
        for size in [each for each in context.noted("sizes") if each != atom.args[0]]:
            yield from _cut(context, atom, size)
        return
    totals = [each.term for each in noticed if each.kind is SUM] + [*context.noted("squares")]
    for use in applications(atom.term):
        for total in [each for each in totals if use.head in each.free]:
            for index in [each for each in use.args if each.sort == INT and not each.loose]:
                if index != context.index:
                    yield from _terms_at(context, total, index)


@remembered
def _terms_at(context: Context, total: Term, place: Term) -> list[Fact]:
    """The terms that have a member of a sequence at this place."""
    inner, summand = opened(context.owner(total), total)
    places = [each for use in applications(summand) for each in use.args if not each.loose]
    offsets = {whole_number(op("-", e, inner.index)) for e in places if e.sort == INT} - {None}
    indices = [plus(context.poly(place), ONE, -e) for e in sorted(filter(None, offsets))]
    found = [written(each, INT) for each in indices] + [place] * (0 in offsets or not offsets)
    return [fact for index in found for fact in _term_below(context, total, index)]


@remembered
def _term_below(context: Context, total: Term, index: Term) -> list[Fact]:
    size, function = spine(total)[1]
    if not (within := context.holds(Expr(index).below(Expr(size)).term, LINEAR)):
        return []
    inner, summand = opened(context.owner(total), total)
    if inner.size != size or not (each := inner.holds(sign := op(">=", summand, ZERO))):
        return []
    bound = lemma_at(sums.term_at_most, n=size, F=function, k=index)
    at_most = op("<=", apply(function, index), total)
    return [context.stated(at_most, within, bound, lambda: inner.everywhere(sign, each))]


@remembered
def _is_geometric(context: Context, atom: Atom) -> bool:
    inner, summand = opened(context, atom.term)
    kinds = {each.kind for each in atoms_of(inner.poly(summand))}
    return kinds <= {"exp", NATURAL_POWER} and not applications(summand)


@remembered
def _bounded(context: Context, atom: Atom) -> list[Fact]:
    """A sum of numerals, such as the harmonic one."""
    found = (fact for each in BOUNDS for fact in context.facts(lemma_at(each, n=atom.args[0])))
    return [fact for fact in found if atom in atoms_of(fact.poly)]


@remembered
def _shifted(context: Context, atom: Atom) -> list[Fact]:
    """Sums telescope by these equations, and a geometric sum gets its value."""
    size, function = atom.args
    moved = [
        name
        for name, args in map(operation, subterms(function))
        if any(isinstance(each, Bound) for each in args)
    ]
    is_power = any(spine(each)[0] is NATURAL_POWER for each in subterms(function))
    forth = _shift(context, size, function) if moved or is_power else None
    return list(filter(None, [forth, shifted_back(context, atom) if "+" in moved else None]))


def shifted_back(context: Context, total: Atom) -> Fact | None:
    size, function = total.args
    index = context.inside(size).index
    return _shift(context, size, abstract(index, apply(function, (Expr(index) - 1).term)))


@remembered
def _shift(context: Context, size: Term, function: Term) -> Fact | None:
    natural = context.holds((Expr(size) >= 0).term, LINEAR)
    shift = lemma_at(laws.shift, n=size, A=function)
    return context.stated(right_side(shift), shift, natural) if natural else None


@remembered
def _cut(context: Context, atom: Atom, size: Term) -> list[Fact]:
    found = cut_at(context, atom.term, size)
    return [context.stated(op("=", atom.term, found[0]), found[1])] if found else []
