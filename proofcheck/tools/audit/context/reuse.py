"""Claims of the paper in another form: with two points exchanged, or as the start of a chain."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ...reading.latex.expressions import linked
from ...reading.latex.names import Name
from ...reading.latex.syntax import Syntax
from ..document.parts import Sentence, Step
from . import mentions
from .facts import Fact, Origin, formulas_of, implied
from .hedging import is_denied
from .instances import substituted
from .moods import Mood
from .prose import FRESH, PARTICULAR
from .slots import slotted
from .wording import EXCHANGING, FOR_ALL_POINTS, SOMEWHERE, WRITING_OUT


def generalised(known: list[Fact], text: Callable[[int], str]) -> list[Fact]:
    """An earlier step "for all x and y" holds at other points, under what was said of those."""

    def general(fact: Fact) -> Fact:
        if fact.origin != Origin.STEP or not fact.syntax or fact.is_particular or fact.variables:
            return fact
        fresh = [e for e in known if e.says(FRESH) and e.mood == Mood.EVERY and e.declares]
        names = {e.declares for e in fresh if e.declares and 0 <= fact.place - e.place <= 1}
        since, is_closed = fact.place - 1, bool(FOR_ALL_POINTS.fullmatch(text(fact.place + 1)))
        names |= {
            e.declares for e in fresh if e.declares and is_closed and e.place == fact.place + 1
        }
        if not (names := names & fact.forms) and WRITING_OUT.search(text(since)):
            names, since = _arguments(fact), 0
        beside = [e for e in known if since <= e.place <= fact.place + 1]
        letters = {each.letter for each in names}
        assumed = [e for e in beside if e.is_assumed and e.forms & names and e.place <= fact.place]
        is_doubtful = any(
            (e.says(PARTICULAR) and e.declares in names)
            or (e.letters & letters and e.mood in (Mood.LET, Mood.SUPPOSE, Mood.IF))
            for e in beside
        )
        is_doubtful |= bool(SOMEWHERE.search(text(fact.place - 1)))
        is_doubtful |= text(fact.place + 1)[:1].islower() and not is_closed
        varied = {e.letter for e in fact.names if e.accent or e.marks not in ("", "*")}
        tied = {e.defines for e in known if e.forms & names and e.left and e.left.kind != "call"}
        if (
            not names
            or is_doubtful
            or letters & varied
            or tied & fact.names
            or _has_family(fact, names)
        ):
            return fact
        premises = formulas_of(e for e in assumed if not (e.defines and _arguments(e)))
        return replace(fact, syntax=implied(premises, fact.syntax), variables=frozenset(names))

    return list(map(general, known))


def _arguments(fact: Fact) -> set[Name]:
    """Of an equation that gives a function at a plain point by a formula in that point."""
    if not (
        fact.syntax and fact.left and fact.left.kind == "call" and fact.syntax.kind == "relation"
    ):
        return set()
    arguments, used = fact.left.parts[1].parts, mentions.forms(fact.syntax.parts[1])
    names = {each.name for each in arguments}
    is_plain = all(
        e.kind == "name" and e.name == Name(e.name.letter, e.name.font) for e in arguments
    )
    others = {e for e in used if e.letter in mentions.VARIABLES} - names
    return (
        names if is_plain and names <= used and not others and fact.subject not in used else set()
    )


def _has_family(fact: Fact, names: set[Name]) -> bool:
    """As x_i may be an entry of x."""
    return any(each.family and each._replace(family="") in names for each in fact.forms)


def exchanged(known: list[Fact], reasons: list[Sentence]) -> Iterator[Fact]:
    """A result for any two points, or the last step if the words say so, the other way round."""
    for each in known:
        if len(each.variables) == 2 and not each.left:
            yield _swapped(each, *each.variables)
    if any(EXCHANGING.search(e) and not is_denied(e) for e in map(slotted, reasons)):
        steps = [each for each in known if each.origin == Origin.STEP and each.syntax]
        defined = {each.defines for each in known}
        for each in [e for e in steps if e.place == steps[0].place][:1]:
            pair = {e for e in each.names if e.letter in mentions.VARIABLES}
            is_ordered = any(
                e.is_assumed
                and not e.declares
                and (e.forms & pair or e.letters & {p.letter for p in pair})
                for e in known
            )
            if (
                len(pair) == 2
                and not is_ordered
                and pair <= each.forms
                and not each.names & defined
            ):
                yield replace(_swapped(each, *pair), origin=Origin.TEXT)


def _swapped(fact: Fact, this: Name, other: Name) -> Fact:
    (syntax,) = formulas_of([fact])
    values = {a: Syntax("name", syntax.token, name=b) for a, b in ((this, other), (other, this))}
    is_opaque = any(each.kind == "unknown" for each in syntax.walk())  # its text would stay
    return fact if is_opaque else replace(fact, syntax=substituted(syntax, values))


def recurrence_before(step: Step, facts: list[Fact]) -> Iterator[Fact]:
    """What its chain has shown so far, if that ties a member of a sequence to the one before."""
    steps: list[Step] = []
    own = formulas_of(each for each in facts if each.steps == (step,))
    while step.previous:
        steps.insert(0, step := step.previous)
    links = [e for e in facts if len(e.steps) == 1 and e.steps[0] in steps and not e.defines]
    formulas = [each for each in formulas_of(links) if each.kind == "relation"]
    signs = {each.text[0] for each in formulas} - {"="}
    if (
        not steps
        or not len(links) == len(formulas) == len(steps)
        or (signs - {"<"} and signs - {">"})
    ):
        return
    left, right = formulas[0].parts[0], formulas[-1].parts[1]
    sequences = [{*map(mentions.head, mentions.members(each))} for each in (left, right)]
    ends = linked("relation", formulas[-1].token, "".join(signs) + "=", left, right)
    others = {e for each in own for e in mentions.members(each)} - mentions.members(ends)
    if mentions.has_shift(ends) and sequences[0] & sequences[1] & {*map(mentions.head, others)}:
        yield replace(links[-1], syntax=ends, steps=tuple(steps))
