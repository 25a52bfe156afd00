"""Guessing the values of a lemma's symbols from a step's goal, for the fact `matched`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import count

from proofcheck.kernel.primitives import BINDERS, conjuncts, op, operation
from proofcheck.kernel.terms import (
    BOOL,
    App,
    Arrow,
    Sort,
    Term,
    Var,
    abstract,
    apply,
    spine,
    substitute,
    subterms,
)
from proofcheck.language.claims import Applied
from proofcheck.language.names import fresh
from proofcheck.language.polynomials import polynomial

from .matching import is_trigger

Values = dict[Var, Term]

_UNKNOWN = "?"  # no author's symbol begins with it
_SERIAL = count()
_MIRRORED = {"=": "=", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


def matches(
    applied: Applied, goal: Term, wanted: Sequence[Term], known: Sequence[Term]
) -> Iterator[Applied]:
    """The lemma at each choice of values that fits the step.

    Its conclusion is sought in the goal and its terms, `wanted`. What that leaves open is taken
    from its hypotheses, and then from its conclusion again, among the terms of the other facts.
    """
    claim = applied.claim
    unknown = {e: Var(_UNKNOWN + e.name, e.sort) for e in claim.symbols if e not in applied.values}
    conclusion, *hypotheses = (
        substitute(each, {**unknown, **applied.values})
        for each in (claim.conclusion, *claim.hypotheses)
    )
    choices = _sought(conclusion, [{}], wanted, goal)
    known = [each for each in known if each != goal]
    for hypothesis in [part for each in hypotheses for part in conjuncts(each)]:
        choices = [new for old in choices for new in _fits(hypothesis, old, known) or [old]]
    for found in _sought(conclusion, _sought(conclusion, choices, wanted), known):
        values = {symbol: found[own] for symbol, own in unknown.items() if own in found}
        yield Applied(claim, {**applied.values, **values}, applied.instances)


def _sought(
    pattern: Term, choices: list[Values], terms: Sequence[Term], goal: Term | None = None
) -> list[Values]:
    """Extend each choice, so that the pattern is one of the terms, or else its parts are."""
    extended = []
    for values in choices:
        found = _fits(pattern, values, terms, goal)
        if not found:
            found = [values]
            for part in _parts(substitute(pattern, values)):
                found = _sought(part, found, terms, goal)
        extended += found
    return extended


def _parts(pattern: Term) -> list[Term]:
    """The larger first, since they fit fewer terms by chance; unknown functions last."""
    name, args = operation(pattern)
    if name in BINDERS and isinstance(sort := args[0].sort, Arrow):
        return [apply(args[0], _anything(sort.argument))]
    if name == "implies":
        return [args[1]]
    parts = conjuncts(pattern) if name == "and" else spine(pattern)[1]
    return sorted(parts, key=lambda e: (_is_unknown(spine(e)[0]), -len([*subterms(e)])))


def _fits(
    pattern: Term, values: Values, terms: Iterable[Term], goal: Term | None = None
) -> list[Values]:
    """Arithmetic and logic would fit too many terms, so they are compared with the goal alone."""
    pattern = substitute(pattern, values)
    if not any(map(_is_unknown, pattern.free)):
        return [values]
    if not isinstance(pattern, App) or _is_unknown(pattern.head):
        return []
    forms = [pattern]
    if not is_trigger(pattern) and operation(pattern)[0] not in BINDERS:
        terms = [] if goal is None else [goal, *_mirrored(goal)]
    elif pattern.sort == BOOL:
        # A measure `c * w` may be written in any way, so the hypotheses say best what `c` is.
        forms = [_blurred(pattern)] if goal is not None else [pattern, _blurred(pattern)]
    alike = [term for term in terms if spine(term)[0] == pattern.head]
    for form in forms:
        attempts = [(term, dict(values)) for term in alike]
        if fitting := [found for term, found in attempts if _match(form, term, found, ())]:
            return fitting
    return []


def _blurred(formula: App) -> App:
    """It leaves to the solver whether the numbers among its arguments are the right ones."""
    args = [
        arg if _is_unknown(arg) or isinstance(arg.sort, Arrow) else _anything(arg.sort)
        for arg in formula.args
    ]
    return App(formula.head, tuple(args))


def _mirrored(formula: Term) -> list[Term]:
    relation, sides = operation(formula)
    return [op(_MIRRORED[relation], *reversed(sides))] if relation in _MIRRORED else []


def _match(pattern: Term, term: Term, found: Values, local: tuple[Var, ...]) -> bool:
    """`local` are the variables of the binders that have been entered."""
    pattern = substitute(pattern, found)
    if pattern.sort != term.sort:
        return False
    if not any(map(_is_unknown, pattern.free)):
        return polynomial(pattern) == polynomial(term)
    if isinstance(pattern.sort, Arrow) and not _is_unknown(pattern):
        inner = fresh(Var("t", pattern.sort.argument), pattern.free.union(term.free, local))
        return _match(apply(pattern, inner), apply(term, inner), found, (*local, inner))
    head, args = spine(pattern)
    if isinstance(head, Var) and _is_unknown(head):
        bound = [arg for arg in args if isinstance(arg, Var) and arg in local]
        found[head] = reduce(lambda body, each: abstract(each, body), reversed(bound), term)
        return len({*bound}) == len(args) and found[head].free.isdisjoint(local)
    other, others = spine(term)
    if head != other or len(args) != len(others):
        return False
    return all(_match(*pair, found, local) for pair in zip(args, others, strict=True))


def _anything(sort: Sort) -> Var:
    return Var(f"{_UNKNOWN}{next(_SERIAL)}", sort)


def _is_unknown(term: Term) -> bool:
    return isinstance(term, Var) and term.name.startswith(_UNKNOWN)
