"""A claim with its hypotheses, as the user typed them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from ..errors import InputError
from ..typed import parse_condition, parse_expression
from ..typed.grammar import MAX_LENGTH
from ..typed.numbers import as_typed
from ..typed.printing import condition_text, text
from ..typed.tree import Condition, Name, Node, variables
from .goals import Goal
from .trees import parts, replaced

MAX_HYPOTHESES = 50
MAX_ABBREVIATIONS = 50
MAX_VARIABLES = 24

T = TypeVar("T")
Texts = str | Iterable[str]
Lets = Texts | Mapping[str, str]


@dataclass(frozen=True)
class Statement:
    """`goal` has the abbreviations written out. Nothing is known yet of where it is defined."""

    claim: Condition
    given: tuple[Condition, ...]
    ints: tuple[str, ...]
    lets: Mapping[str, Node]
    goal: Goal


def read(claim: str, given: Texts = (), ints: Texts = (), lets: Lets = ()) -> Statement:
    typed = _parsed(parse_condition, claim, "the claim")
    texts = _listed(given, "hypotheses", MAX_HYPOTHESES)
    hypotheses = [
        _parsed(parse_condition, each, f"the hypothesis {_short(each)}") for each in texts
    ]
    abbreviations = _abbreviations(lets)
    values: dict[Node, Node] = {}
    for name, value in abbreviations.items():
        if early := sorted(variables(value) & abbreviations.keys() - set(map(text, values))):
            raise InputError(
                f"the abbreviation {name} uses {early[0]}, which is not defined before it. "
                "Put the definitions in order, and none inside itself."
            )
        _require_short(value, values, name)
        values[Name(name)] = _parsed(parse_expression, text(replaced(value, values)), name)

    def written_out(condition: Condition) -> Condition:
        _require_short(condition, values, _short(condition_text(condition)))
        long = condition_text(replaced(condition, values))
        place = f"{_short(condition_text(condition))}, with its abbreviations written out"
        is_same = not variables(condition) & abbreviations.keys()
        return condition if is_same else _parsed(parse_condition, long, place)

    words = _listed(ints, "integers", MAX_VARIABLES)
    whole = tuple(dict.fromkeys(name for each in words for name in re.findall(r"[^\s,]+", each)))
    goal = Goal((), written_out(typed), frozenset(whole)).assuming(*map(written_out, hypotheses))
    if len(goal.names) > MAX_VARIABLES:
        raise InputError(f"there are {len(goal.names)} variables, and the limit is {MAX_VARIABLES}")
    if unknown := [name for name in whole if name not in goal.names]:
        raise InputError(
            f"{_short(unknown[0])} is named as an integer, but is no variable here. "
            f"The variables are: {', '.join(goal.names) or 'none'}."
        )
    return Statement(typed, tuple(hypotheses), whole, abbreviations, goal)


def _short(typed: str) -> str:
    return repr(typed if len(typed) <= 60 else typed[:57] + "...")


def _parsed(parse: Callable[[str], T], typed: object, place: str) -> T:
    if not isinstance(typed, str):
        raise InputError(f'{place} must be text, such as "x > 0", and is {type(typed).__name__}')
    try:
        return parse(typed)
    except InputError as error:
        raise InputError(f"in {place}: {error}") from None


def _listed(texts: Texts, what: str, most: int) -> list[str]:
    found = list(texts) if isinstance(texts, Iterable) and not isinstance(texts, str) else [texts]
    if isinstance(texts, Mapping) or not all(isinstance(each, str) for each in found):
        raise InputError(f"the {what} must be a text in quotes, or a list of such texts")
    if len(found) > most:
        raise InputError(f"there are {len(found):,} {what}, and the limit is {most}")
    return list(map(str, found))


def _abbreviations(lets: Lets) -> dict[str, Node]:
    if isinstance(lets, Mapping):
        lets = [f"{name}={as_typed(value, f'let {name}')}" for name, value in lets.items()]
    found: dict[str, Node] = {}
    for each in _listed(lets, "abbreviations", MAX_ABBREVIATIONS):
        place = f"the abbreviation {_short(each)}"
        left, equals, right = each.partition("=")
        try:
            name = parse_expression(left.rstrip().removesuffix(":"))
        except InputError:
            name = None
        if not equals or not isinstance(name, Name):
            raise InputError(f"{place} must be NAME=EXPRESSION with a plain name, as in s=x+y")
        if name.name in found:
            raise InputError(f"{name.name} is defined twice: keep one definition")
        found[name.name] = _parsed(parse_expression, right, f"{place}, after the =")
    return found


def _require_short(tree: Node | Condition, values: Mapping[Node, Node], place: str) -> None:
    lengths = {name: len(text(value)) for name, value in values.items()}
    length = sum(lengths.get(each, 0) for each in parts(tree) if isinstance(each, Name))
    if length > MAX_LENGTH:
        raise InputError(
            f"with its abbreviations written out, {place} has over {length:,} characters, "
            f"and the limit is {MAX_LENGTH:,}"
        )
