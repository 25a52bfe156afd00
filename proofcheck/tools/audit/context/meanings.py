"""Formulas that say in symbols what the prover knows by another form, such as "f is smooth"."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, pairwise

from ...reading.latex.expressions import linked
from ...reading.latex.names import Name
from ...reading.latex.operators import parse_with_unknowns
from ...reading.latex.sentences import parse_expression
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import subjects
from ...reading.latex.tokens import Unread, tokenize
from ..document.parts import Tokens, source
from . import mentions
from .habits import respelled
from .letters import FUNCTION_LETTERS

_SUBGRADIENT = r"F(z'') \ge F(p) + \langle q, z'' - p \rangle \forall z''"
_NO_FURTHER = r"\|a - b\| \le \|p - q\|"
_FUNCTIONS = {Name(each) for each in FUNCTION_LETTERS}
_PROJECTIONS = ("Pi", "Proj", "proj")
_LOWER_BOUND = r"p \le F(z'') \forall z''"


def filled(pattern: str, **values: Syntax) -> Syntax:
    """The statement, with these in place of its letters. It stands where the first of them does."""
    token, names = next(iter(values.values())).token, {Name(e): values[e] for e in values}

    def fill(syntax: Syntax) -> Syntax:
        parts, text = tuple(map(fill, syntax.parts)), syntax.text
        if syntax.kind == "written":  # it stands for an unknown whose operand cannot be read
            text = text.replace(" p ", f" {_latex(values['p'])} ")
        return names.get(syntax.name) or Syntax(syntax.kind, token, text, parts, syntax.name)

    return fill(parse_with_unknowns(tokenize(pattern)))


def _latex(member: Syntax) -> str:
    """Of a name, perhaps with an index."""
    return "_".join(
        e.name.latex() if e.kind == "name" else e.text for e in member.walk() if not e.parts
    )


def subgradient(tokens: Tokens) -> Syntax | None:
    """Of g ∈ ∂f(x). It bounds only a convex function, as another has other subdifferentials."""
    signs = [each.text for each in tokens if each.text != " "]
    if (r"\in", r"\partial") not in pairwise(signs):
        return None
    texts = [each.text for each in tokens]
    with suppress(Unread):
        slope = parse_expression(respelled(tokens[: texts.index(r"\in")]))
        value = parse_expression(respelled(tokens[texts.index(r"\partial") + 1 :]))
        if (call := _call(value)) and mentions.names(slope):
            return tangent(slope, *call)
    return None


def tangent(slope: Syntax, function: Syntax, point: Syntax) -> Syntax:
    convex = linked("property", slope.token, "convex", function)
    below = filled(_SUBGRADIENT, q=slope, p=enclosed(point), F=function)
    return linked("implies", slope.token, "", convex, below)


def lower_bound(bound: Syntax, function: Syntax) -> Syntax:
    return filled(_LOWER_BOUND, p=bound, F=function)


def of_projections(claim: Syntax, definitions: list[Syntax]) -> Iterator[Syntax]:
    """That they bring no two points further apart. The claim's one optimum is in their set."""
    sides = [(each, each) for each in claim.walk()]
    sides += [(e.parts[0], e.parts[1]) for e in map(mentions.bare, definitions)]
    calls = [(image, *call) for image, value in sides if (call := _call(value))]
    moves = [e for e in calls if (name := mentions.head(e[1])) and name.letter in _PROJECTIONS]
    optima = {
        e
        for e in mentions.free(claim)
        if e.name.marks == "*" and e.name.letter in mentions.VARIABLES
    }
    ends = {(image, point): None for image, _, point in moves}
    ends |= dict.fromkeys((each, each) for each in optima if len(optima) == 1)
    for (a, p), (b, q) in combinations(ends, 2) if len({e[1] for e in moves}) == 1 else ():
        yield filled(_NO_FURTHER, a=a, b=enclosed(b), p=p, q=enclosed(q))


def enclosed(syntax: Syntax) -> Syntax:
    return Syntax("brackets", syntax.token, "(", (syntax,)) if syntax.kind == "sum" else syntax


def consequences(syntax: Syntax) -> Iterator[Syntax]:
    yield from _of_infimum(syntax)
    yield from _of_lipschitz_bound(syntax)
    yield from _pointwise(syntax)


def _pointwise(syntax: Syntax) -> Iterator[Syntax]:
    """Of F = f + h."""
    if syntax.kind != "relation" or not mentions.defined(syntax) or syntax.parts[1].kind != "sum":
        return
    left, right = syntax.parts
    functions = [left, *[each.parts[0] for each in right.parts]]
    if all(e.kind == "name" and e.name in _FUNCTIONS for e in functions):
        value, *terms = (filled("f(z) = 0", f=each).parts[0] for each in functions)
        terms = [old.with_parts(new) for old, new in zip(right.parts, terms, strict=True)]
        yield syntax.with_parts(value, right.with_parts(*terms))


def _of_infimum(syntax: Syntax) -> Iterator[Syntax]:
    """Over all points, and not over a set."""
    if syntax.kind != "relation" or not mentions.defined(syntax):
        return
    bound, least = syntax.parts
    if least.kind == "unknown" and (call := _call(least.parts[-1])) and call[1].kind == "name":
        written = least.text.replace(" ", "").replace("{", "").replace("}", "")
        operator, _, below = written.removesuffix("□").partition("_")
        variable, _, within = below.partition(r"\in")
        is_whole = not within or within.startswith(r"\mathbbR^")
        is_own = source((call[1].token,)) == variable
        if operator in (r"\inf", r"\min") and is_whole and is_own and "+" not in within:
            yield lower_bound(bound, call[0])


def _of_lipschitz_bound(syntax: Syntax) -> Iterator[Syntax]:
    """‖∇f(x) - ∇f(y)‖ ≤ L ‖x - y‖ for all x and y, or the same of f."""
    body, limits = mentions.bare(syntax), syntax.parts[1:]
    if syntax.kind != "forall" or body.text != "<=" or body.parts[1].kind != "product":
        return
    *constant, distance = (each.parts[0] for each in body.parts[1].parts)
    values, points = _apart(body.parts[0]), _apart(distance)
    is_plain = not any(each.text == "/" for each in body.parts[1].parts)
    if not (len(constant) == 1 and values and points and is_plain):
        return
    names = {each.name for each in points if each.kind == "name"}
    is_free = all(mentions.is_type(each) for each in limits if mentions.names(each) & names)
    is_general = len(names & {*subjects(limits)}) == 2 and is_free
    is_smooth = all(each.kind == "gradient" for each in values)
    calls = [_call(each.parts[0] if is_smooth else each) for each in values]
    functions, at = {e[0] for e in calls if e}, {e[1] for e in calls if e}
    if is_general and len(functions) == 1 and at == {*points}:
        said = linked(
            "property", body.token, "smooth" if is_smooth else "lipschitz", *functions, *constant
        )
        others = [each for each in limits if not mentions.names(each) & names]
        if not mentions.names(said) & names:
            yield linked("forall", body.token, "", said, *others) if others else said


def _apart(distance: Syntax) -> list[Syntax]:
    """The a and b of ‖a - b‖ or |a - b|."""
    if distance.kind == "sub" and distance.parts[1].text == "2":
        distance = distance.parts[0]
    terms = distance.parts[0].parts if distance.kind in ("norm", "abs") else ()
    is_difference = [(e.kind, e.text) for e in terms] == [("term", "+"), ("term", "-")]
    return [each.parts[0] for each in terms] if is_difference else []


def _call(syntax: Syntax) -> tuple[Syntax, Syntax] | None:
    """The function and its one argument."""
    is_call = syntax.kind == "call" and mentions.head(syntax) and len(syntax.parts[1].parts) == 1
    return (syntax.parts[0], syntax.parts[1].parts[0]) if is_call else None
