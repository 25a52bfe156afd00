"""A long vector that both sides have gets a name, so that it is not multiplied out."""

from collections.abc import Callable, Iterator
from functools import reduce

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import SUM
from proofcheck.kernel.primitives import for_all, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import (
    INT,
    REAL,
    App,
    Lambda,
    Term,
    Var,
    abstract,
    apply,
    arrow,
    spine,
    substitute,
    subterms,
)
from proofcheck.tactics.theorems import specialise

from .context import MEASURES
from .reductions import Reduction

Rename = Callable[[Term, list[Var]], Term | None]  # of an entry, and its indices


def by_abbreviating(goal: Term) -> Iterator[Reduction]:
    """Only where some symbol then leaves the goal, as little is lost with it."""
    left, right = map(_arrays, operation(goal)[1])
    names: dict[Term, Var] = {}

    def named(entry: Term, indices: list[Var]) -> Term | None:
        if (array := _array(entry, indices)) not in left or array not in right:
            return None
        name = Var(f"?part{len(names)}", arrow([INT] * len(indices), REAL))
        return apply(names.setdefault(array, name), *indices)

    general = _renamed(goal, named, [])
    values = {name: array for array, name in names.items()}
    if goal.free - general.free and substitute(general, values) == goal:
        part = for_all([*values], general)

        def at_values() -> Theorem:
            return rules.discharge(specialise(rules.assume(part), *values.values()), part)

        yield Reduction("", [part], at_values)


def _arrays(side: Term) -> set[Term]:
    found = set[Term]()
    _renamed(side, lambda entry, indices: found.add(_array(entry, indices)), [])
    return found


def _array(entry: Term, indices: list[Var]) -> Term:
    return reduce(lambda body, index: abstract(index, body), reversed(indices), entry)


def _renamed(term: Term, rename: Rename, bound: list[Var]) -> Term:
    """From the outside in. The indices are in the order of their first use, and not of binding."""
    if isinstance(term, Lambda) and term.argument == INT:
        index = Var(f"?index{len(bound)}", INT)
        return abstract(index, _renamed(apply(term, index), rename, [*bound, index]))
    if not isinstance(term, App):
        return term
    indices = [each for each in subterms(term) if isinstance(each, Var) and each in bound]
    if indices and _is_long(term) and (name := rename(term, indices)) is not None:
        return name
    return apply(term.head, *[_renamed(each, rename, bound) for each in term.args])


def _is_long(entry: Term) -> bool:
    """A sum, but none of norms, which would lose its sign."""
    is_sum = operation(entry)[0] in ("+", "-") or spine(entry)[0] is SUM
    return is_sum and entry.sort == REAL and MEASURES.isdisjoint(subterms(entry))
