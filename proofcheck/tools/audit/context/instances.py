"""A general fact as a step needs it: at the step's own points, or with its own parameter."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice, product

from ...reading.latex.names import SLOT, Name
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import INDEX_LETTERS, subjects
from . import mentions
from .dependence import varying_with
from .facts import Fact, Origin
from .meanings import enclosed
from .parameters import with_parameters

MOST_INSTANCES = 6  # of one fact


def at_points(fact: Fact, claim: Syntax) -> Iterator[Fact]:
    """Of one for all arguments of a function of several, into which the prover puts no vector."""
    if not fact.syntax or fact.syntax.kind != "forall" or not _is_open(fact.syntax):
        return
    body, *limits = fact.syntax.parts
    variables, patterns = {*subjects(limits)}, _calls(body)
    if not (0 < len(patterns) < 3 and all(map(mentions.is_type, limits))):
        return
    targets = [[e for e in _calls(claim) if e.parts[0] == each.parts[0]] for each in patterns]
    found = (
        replace(fact, syntax=substituted(body, values))
        for chosen in product(*targets)
        if len({*chosen}) == len(chosen)
        if (values := _matched(patterns, chosen, variables)).keys() == variables
    )
    yield from islice(found, MOST_INSTANCES)


def _calls(syntax: Syntax) -> list[Syntax]:
    return list(
        dict.fromkeys(e for e in syntax.walk() if e.kind == "call" and e.parts[1].parts[1:])
    )


def _matched(
    patterns: list[Syntax], targets: tuple[Syntax, ...], variables: set[Name]
) -> dict[Name, Syntax]:
    """None, unless all of them fit."""
    values: dict[Name, Syntax] = {}
    for pattern, target in zip(patterns, targets, strict=True):
        formal, actual = pattern.parts[1].parts, target.parts[1].parts
        if len(formal) != len(actual):
            return {}
        for one, other in zip(formal, actual, strict=True):
            is_variable = one.kind == "name" and one.name in variables
            if other != (values.setdefault(one.name, other) if is_variable else one):
                return {}
    return values


def with_other_parameter(fact: Fact, claim: Syntax, facts: list[Fact]) -> Iterator[Fact]:
    """What defines f_S(w) by S alone also defines it for another S."""
    if not (fact.left and fact.syntax and fact.left.kind == "call" and _is_open(fact.syntax)):
        return
    scripted = [e for e in fact.syntax.walk() if e.kind == "sub" and e.parts[0].kind != "norm"]
    scripts = {script for each in scripted for script in each.parts[1:]}
    if (
        len(scripts) != 1
        or (parameter := scripts.pop()).kind != "name"
        or fact.syntax.kind != "relation"
    ):
        return
    owners = {each.parts[0].name for each in scripted if each in fact.left.walk()}
    is_used = parameter in fact.syntax.parts[1].walk()
    if not is_used or parameter.name.letter in INDEX_LETTERS:
        return
    formal = {e.name for e in fact.left.parts[1].parts if e.kind == "name" and not e.name.marks}
    formal &= fact.variables if fact.origin != Origin.DEFINITION else formal
    taken = fact.names - {parameter.name} - owners - formal
    if {each.letter for each in taken} & varying_with(parameter.name.letter, facts):
        return
    for value in dict.fromkeys(_parameters(claim, owners)):
        if value != parameter and not mentions.names(value) & (taken | formal):
            moved = with_parameters(substituted(fact.syntax, {parameter.name: value}))
            for each in _at_calls(moved, formal, claim):
                yield replace(fact, syntax=each, variables=frozenset())


def _at_calls(equation: Syntax, formal: set[Name], claim: Syntax) -> Iterator[Syntax]:
    left = equation.parts[0]
    for each in dict.fromkeys(claim.walk()):
        is_alike = each.kind == left.kind == "call" and each.parts[0] == left.parts[0]
        if is_alike and (values := _matched([left], (each,), formal)):
            yield substituted(equation, values)


def _parameters(claim: Syntax, owners: set[Name]) -> Iterator[Syntax]:
    """The subscripts that these names have in it."""
    for each in claim.walk():
        name = each.parts[0].name if each.parts else Name("")
        if each.kind == "sub" and name in owners and [e.kind for e in each.parts[1:]] == ["name"]:
            yield from [each.parts[1]] * (each.parts[1].name.letter not in INDEX_LETTERS)
        elif each.kind == "call" and name._replace(form="") in owners:
            yield from each.parts[1].parts[: name.form in (f"_{{{SLOT}}}", f"_{{{SLOT}}}({SLOT})")]


def substituted(syntax: Syntax, values: Mapping[Name, Syntax]) -> Syntax:
    if syntax.kind == "name":
        return values.get(syntax.name, syntax)
    parts = [substituted(each, values) for each in syntax.parts]
    is_listed = syntax.kind == "brackets"
    return syntax.with_parts(
        *[
            new if is_listed or old.kind != "name" else _as_operand(new)
            for old, new in zip(syntax.parts, parts, strict=True)
        ]
    )


def _as_operand(value: Syntax) -> Syntax:
    return (
        Syntax("brackets", value.token, "(", (value,))
        if value.kind == "product"
        else enclosed(value)
    )


def _is_open(syntax: Syntax) -> bool:
    """A value may be put in: it binds no name inside, and keeps none as mere text."""
    inside = mentions.bare(syntax).walk()
    return not any(each.kind in ("unknown", "big", "forall") for each in inside)
