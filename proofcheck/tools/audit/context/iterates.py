"""Superscripts that count the rounds of a method, and are neither powers nor transposes."""

from ...reading.latex.names import Name
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import split
from .letters import COUNTERS, ITERATES, RATES


def with_iterates(syntax: Syntax) -> Syntax:
    """Each gets brackets, as x^{(t)} has, and a power loses its own."""
    parts = tuple(map(with_iterates, syntax.parts))
    if syntax.kind == "sup" and _is_iterate(*syntax.parts):
        return _bracketed(syntax)
    if syntax.kind == "sup" and _is_exponent(parts[1]):
        return syntax.with_parts(parts[0], *parts[1].parts)
    if syntax.kind == "norm":
        parts = tuple(map(_last, parts))
    elif syntax.kind == "call" and syntax.parts[1].text == "(":
        lone = [each if each.kind == "sum" else _last(each) for each in parts[1].parts]
        parts = parts[0], parts[1].with_parts(*lone)
    return syntax.with_parts(*parts)


def is_time(script: Syntax) -> bool:
    """As t and t + 1 are."""
    return script.kind in ("name", "sum") and script.names() == [Name("t")]


def is_round(script: Syntax) -> bool:
    """As t and k + 1 are."""
    return script.kind in ("name", "sum") and script.names() in ([Name("t")], [Name("k")])


def _is_iterate(base: Syntax, script: Syntax) -> bool:
    """As in x^0, x^1 and w_i^t, but not in λ_i^t."""
    is_first = script.text in ("0", "1")
    if base.kind != "sub":
        return base.name.letter in ITERATES and is_first
    is_entry = all(each.name.letter in COUNTERS for each in split(base.parts[1:]))
    return base.parts[0].name.letter in ITERATES and is_entry and (is_first or is_time(script))


def _is_exponent(script: Syntax) -> bool:
    """As (1 - a) and (1/p) are, whose brackets mark no round."""
    if script.kind != "brackets" or script.text != "(" or script.parts[1:]:
        return False
    inside = script.parts[0]
    is_counted = any(each.letter in ("k", "t", "i", "j", "s") for each in inside.names())
    is_compound = inside.kind in ("fraction", "product") or (
        inside.kind == "sum" and inside.names()
    )
    is_real = any(each.letter in RATES - {*COUNTERS, "L"} for each in inside.names())  # L: layers
    return bool(is_compound) and not is_counted and (is_real or inside.kind == "fraction")


def _last(point: Syntax) -> Syntax:
    """In f(x^T) and in the norm of x^T - y, no row is meant."""
    if point.kind == "sum":
        first, *others = point.parts
        raised = [e.parts[1].name for each in others for e in each.walk() if e.kind == "sup"]
        is_row = Name("T") in raised or any(e.kind == "transposed" for e in point.walk())
        return point if is_row else point.with_parts(first.with_parts(_last(*first.parts)), *others)
    letter = point.parts[0].name.letter if point.kind == "sup" else ""
    is_last = letter in ITERATES and letter.islower() and point.parts[1].name == Name("T")
    return _bracketed(point) if is_last else point


def _bracketed(raised: Syntax) -> Syntax:
    base, script = raised.parts
    return raised.with_parts(base, Syntax("brackets", script.token, "(", (script,)))
