"""Which hypotheses can bear on a goal."""

from collections import Counter
from collections.abc import Sequence

from proofcheck.kernel.primitives import operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import INT, Base, Term, Var, spine

from .matching import Rule


def relevant(assumed: Sequence[Theorem], goal: Term) -> list[Theorem]:
    """Those that a chain of shared symbols ties to the goal. Sizes tie only facts about sizes."""
    reached, found = set(goal.free), list[Theorem]()
    while new := [
        each for each in assumed if each not in found and _ties(each.conclusion) & reached
    ]:
        found += new
        reached.update(*[each.conclusion.free for each in new])
    return [each for each in assumed if each in found]


def _ties(formula: Term) -> frozenset[Var]:
    numbers = frozenset(each for each in formula.free if each.sort != INT)
    return formula.free if all(isinstance(each.sort, Base) for each in numbers) else numbers


def without_idle(assumed: Sequence[Theorem], goal: Term) -> list[Theorem]:
    """A definition is idle if nothing else that is left speaks of its symbol."""
    heads = {each: _defined(each.conclusion) for each in assumed}
    counts = Counter(heads.values())
    idle = {each: head for each, head in heads.items() if head is not None and counts[head] == 1}
    while True:
        spoken = goal.free.union(*[e.conclusion.free for e in assumed if e not in idle])
        if not (needed := [each for each, head in idle.items() if head in spoken]):
            return [each for each in assumed if each not in idle]
        for each in needed:
            del idle[each]


def has_definition(assumed: Sequence[Theorem]) -> bool:
    return any(_defined(each.conclusion) is not None for each in assumed)


def _defined(formula: Term) -> Var | None:
    """The symbol on the left of an equation that gives its values, or its next ones."""
    rule = Rule(formula, ())
    name, sides = operation(rule.core)
    if name != "=" or not isinstance(head := spine(sides[0])[0], Var) or head.sort == INT:
        return None
    return head if head not in rule.unknowns and sides[0].free.issuperset(rule.unknowns) else None
