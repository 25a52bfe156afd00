"""Of the facts in a step's scope, the few that bear on it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from ...reading.latex.names import Name
from ...reading.latex.syntax import Syntax
from . import mentions
from .facts import Fact, Origin, formulas_of
from .instances import at_points, with_other_parameter
from .mentions import is_type
from .moods import Mood
from .prose import ANY, FRESH, PARTICULAR
from .scopes import Scope

ROUNDS = 3  # of definitions inside definitions
MOST_FACTS = 24
MOST_CLAIMS = 8  # earlier steps, results, and what the text says

CLAIMED = (Origin.STEP, Origin.RESULT, Origin.TEXT)


@dataclass(frozen=True)
class Choice:
    declarations: list[Fact]
    given: list[Fact]
    claimed: list[Fact]  # which the paper derives, so each may be wrong
    unread: list[Fact]  # which are about the step's names


def choose(claim: Syntax, scope: Scope, far: Callable[[Name], list[Fact]]) -> Choice:
    stated = list(filter(_is_formula, scope.own))
    own = {name for each in stated if (name := each.declares or each.defines)}
    updated = {
        e.declares or e.defines for e in stated if (e.declares or e.defines) and _is_of_sequence(e)
    }
    updated |= {e.subject for e in scope.outer if e.origin in CLAIMED}
    fresh = {each.declares for each in scope.own if each.says(FRESH)}

    properties = [mentions.bare(each) for each in formulas_of(e for e in stated if e.is_assumed)]
    described = {
        mentions.head(each.parts[0])
        for each in properties
        if each.kind == "property" and each.text not in ("differentiable", "minimiser")
    }

    def lasts(fact: Fact) -> bool:
        is_sort = fact.mood == Mood.ALWAYS or (fact.syntax and is_type(fact.syntax))
        points = fact.forms if fact.is_update else fact.points
        if fact.origin == Origin.DEFINITION:  # it is one for any function, and any parameter
            points = frozenset(
                e for e in points if e == fact.defines or e.letter in mentions.VARIABLES
            ) - _arguments(fact, scope)
        return bool(is_sort) or not points & fresh

    def is_hidden(fact: Fact) -> bool:
        """A new point x, or a start x_0, leaves the rule for x_{t+1} as it is."""
        if fact.defines and fact.is_update:
            return fact.defines in updated
        if fact.defines in described and fact.is_example:  # a theorem on f means any f
            return True
        return bool(_subjects(fact) & own) and not fact.is_update

    outer = [each for each in scope.outer if not is_hidden(each) and lasts(each)]
    facts = _latest([*scope.own, *outer])
    names = {*mentions.names(claim), *mentions.primed(claim)}

    def widened(names: set[Name], facts: list[Fact]) -> list[Fact]:
        distant = [each for name in sorted(names) for each in far(name) if not is_hidden(each)]
        return _latest([*facts, *filter(lasts, distant)])

    facts += _for_other_parameters(widened({e._replace(form="") for e in names}, facts), claim)
    claimed = _claimed(facts, _reached(names, widened(names, facts), ROUNDS), scope.cited)
    names = _reached(names.union(*[each.names for each in claimed]), facts, ROUNDS)
    for _ in range(2):
        names = _reached(names, facts := widened(names, facts), 1)
    beside = [each.forms for each in (*claimed, *scope.own) if each.names & names]
    tied = _tied(facts, scope, names, mentions.forms(claim).union(*beside))
    direct = _values(_reached({*mentions.names(claim)}, facts, ROUNDS))
    tied.sort(key=lambda each: not (each.origin == Origin.USER or each.names & direct))
    names = names.union(*[each.names for each in tied])
    given = [e for e in tied if not e.declares or e in scope.own or _is_standing(e)]
    unread = [*_unread(scope, outer, direct), *given[MOST_FACTS:]]
    given, claimed = (_with_points(each, claim) for each in (given[:MOST_FACTS], claimed))
    return Choice([e for e in facts if e.declares in names], given, claimed, unread)


def _arguments(definition: Fact, scope: Scope) -> set[Name]:
    """The w of F(w) = ... in the step's section, unless its sentence singles out one w."""
    left = definition.left if definition in scope.outer else None
    formal = left.parts[1].parts if definition.defines and left and left.kind == "call" else ()
    plain = {each.name for each in formal if each.name == Name(each.name.letter)}
    return plain - singled_out(scope.outer, definition.place)


def singled_out(facts: Iterable[Fact], place: int) -> set[Name | None]:
    """The names to which that passage gives one value, as "let x be such that" does."""
    return {each.declares for each in facts if each.place == place and each.says(PARTICULAR)}


def _with_points(facts: list[Fact], claim: Syntax) -> list[Fact]:
    return [*facts, *[e for each in facts for e in at_points(each, claim)]]


def _for_other_parameters(facts: list[Fact], claim: Syntax) -> list[Fact]:
    """But none for a function that has a definition of its own."""
    taken = {each.left.parts[0] for each in facts if each.defines and each.left and each.left.parts}
    moved = [e for each in facts for e in with_other_parameter(each, claim, facts)]
    return [each for each in moved if each.left and each.left.parts[0] not in taken]


def without_unknowns(facts: list[Fact]) -> list[Fact]:
    """A fact with an expectation, or the like, counts as unread: no witness can be held to it."""
    return [
        replace(each, syntax=None, letters=frozenset(e.letter for e in each.names))
        if each.syntax and mentions.has_unknown(each.syntax)
        else each
        for each in facts
    ]


def _is_formula(fact: Fact) -> bool:
    """Numerals alone, as the labels in "3 = 1 + 2" are, say nothing."""
    return bool(fact.syntax and fact.syntax.kind != "kind" and fact.names)


def _is_of_sequence(fact: Fact) -> bool:
    """It declares or defines x_t, and not only x or x_0."""
    subject = mentions.bare(formulas_of([fact])[0]).parts[0]
    return subject.kind != "name" and bool(mentions.names(subject) - {mentions.head(subject)})


def _tied(facts: list[Fact], scope: Scope, names: set[Name], forms: frozenset[Name]) -> list[Fact]:
    """Of its own facts, all that shared names lead to. Of the others, those on these names."""
    usable = [each for each in facts if _is_formula(each) and each.origin not in CLAIMED]
    for _ in range(ROUNDS):
        forms = forms.union(*[e.forms for e in usable if e.defines in names and _gives(e, forms)])
    own = [each for each in usable if each in scope.own]
    others = [e for e in usable if e not in own and (not e.defines or _gives(e, forms))]
    tied = [e for e in others if (e.defines in names if e.defines else _values(e.names) & names)]
    while new := [each for each in own if each not in tied and _values(each.names) & names]:
        tied += new
        names = names.union(*[each.names for each in new])
    names = names.union(*[each.names for each in tied])
    return [e for e in usable if e in tied or (e.names <= names and (e in own or e in others))]


def _unread(scope: Scope, outer: list[Fact], names: set[Name]) -> Iterator[Fact]:
    """The text outside a theorem does not matter for a name of which the theorem speaks."""
    letters = {each.letter for each in names} | ANY
    assumed = [each for each in scope.own if _is_formula(each) and each.is_assumed]
    open_letters = letters - ANY - {name.letter for each in assumed for name in each.names}
    yield from (each for each in scope.own if not each.syntax and each.letters & letters)
    yield from (each for each in scope.doubts if each.letters & letters or each.names & names)
    yield from (each for each in outer if not each.syntax and each.letters & open_letters)
    yield from scope.blanket


def _is_standing(declaration: Fact) -> bool:
    """Another says what sort of thing a name is, but its range is not taken over."""
    is_hypothesis = declaration.origin == Origin.HYPOTHESIS
    is_passing = declaration.declares in {*map(Name, "ijkst")}  # as in "let t ∈ {1, 2}"
    return is_hypothesis and declaration.mood in (Mood.LET, Mood.SUPPOSE) and not is_passing


def _gives(fact: Fact, forms: frozenset[Name]) -> bool:
    """A definition of x_t is none of x."""
    if not (fact.defines and fact.syntax):
        return False
    left = mentions.forms(mentions.bare(fact.syntax).parts[0])
    return any(each._replace(family="") == fact.defines for each in left & forms)


def _values(names: Iterable[Name]) -> set[Name]:
    """An index ties nothing together."""
    return {each for each in names if each.letter not in ("i", "j", "t")} or {*names}


def _subjects(fact: Fact) -> set[Name]:
    if fact.declares or not fact.syntax:
        return set()
    return {name} if (name := fact.defines or fact.signs) else {*fact.names}


def _latest(facts: list[Fact]) -> list[Fact]:
    """A definition hides the earlier ones of the same thing, and what was made of those."""
    found: dict[object, Fact] = {}
    defined: dict[Name, int] = {}
    for each in facts:
        if each.defines and each.syntax:
            left = mentions.pattern(mentions.bare(each.syntax).parts[0])
            is_beside = left in found and found[left].place == each.place
            if is_beside or each.mood == Mood.SUPPOSE:
                found.setdefault(each.syntax, each)
            elif found.setdefault(left, each) is each and left.kind == "name":
                defined[each.defines] = each.place
        else:
            found.setdefault(each.syntax or each, each)
    stale = {e.defines for e in facts if e.defines in defined and e.place < defined[e.defines]}
    return [
        each
        for each in found.values()
        if not (each.origin in CLAIMED or (each.left and each.left.kind == "name"))
        or all(each.place >= defined[e] for e in each.names & stale if e)
    ]


def _reached(names: set[Name], facts: list[Fact], rounds: int) -> set[Name]:
    for _ in range(rounds):
        names = names.union(*[each.names for each in facts if each.defines in names])
    return names


def _claimed(facts: list[Fact], names: set[Name], cited: set[int]) -> list[Fact]:
    """What the step refers to comes first, and then the nearest."""

    def fit() -> Iterator[Fact]:
        whole = [each for each in facts if each.steps[1:] and each.syntax]
        inner = {step for each in whole for step in each.steps[1:]}
        for each in facts:
            is_inner = len(each.steps) == 1 and each.steps[0] in inner and not each.steps[0].labels
            if each.syntax and each.origin in CLAIMED and not (each.declares or is_inner):
                values = _values(each.names - each.variables or each.names)
                is_general = each.origin == Origin.RESULT and each.variables >= each.names
                if is_general or 3 * len(values & names) >= len(values) > 0:
                    yield each

    found = sorted(fit(), key=lambda each: each.origin != Origin.RESULT and each.place not in cited)
    labelled = [each for each in found if each.steps and each.steps[-1].labels]
    kept = [*dict.fromkeys([*found[: MOST_CLAIMS // 2], *labelled, *found])][:MOST_CLAIMS]
    return [each for each in found if each in kept]
