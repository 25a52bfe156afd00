"""A reading with ever more of its hypotheses: signs, definitions, bounds, and the rest."""

from collections.abc import Collection, Iterator

from ..prove.latex.parts import part
from ..reading.latex.claims import Reading
from ..reading.latex.closing import Hypothesis
from ..reading.latex.names import Name
from ..reading.latex.nodes import Node


def narrowings(reading: Reading, claimed: Collection[Hypothesis]) -> Iterator[Reading]:
    """No two are alike. The first have only the likeliest `claimed` ones, and the rest all."""
    own = _symbols(reading.conclusion)
    plain = [each for each in reading.given if is_plain(each.formula) or each in claimed]
    named = [each for each in reading.given if _defined(each.formula) in own]
    inner = [each for each in named if _symbols(each.formula) <= own]
    reached = own.union(*[_symbols(each.formula) for each in named])
    about = [each for each in reading.given if _symbols(each.formula) <= own]
    wider = [each for each in reading.given if _symbols(each.formula) <= reached]
    bounds = [each for each in about if _body(each.formula).text in ("<", "<=", ">", ">=")]
    signs = [each for each in plain if each not in claimed]
    numbers = [
        each for each in named if each not in claimed and not _body(each.formula).args[0].axes
    ]
    nearest = sorted(claimed, key=lambda each: each.source or 0)
    terms = _terms(reading.conclusion)
    alike = [each for each in nearest if _terms(each.formula) <= terms]
    first = [nearest[:1], alike, nearest[:1] + numbers] if nearest[1:] else []
    choices = [signs + each for each in first if each]
    choices += [plain + each for each in ([], inner, bounds, named, about, wider)]
    for given in dict.fromkeys(tuple(e for e in reading.given if e in each) for each in choices):
        yield part(reading, given, reading.conclusion)


def _terms(formula: Node) -> set[Node]:
    """Its symbols, each with its index, and the values of its functions."""
    found = (each for each in formula.walk() if each.op in ("symbol", "apply", "gradient"))
    return {each for each in found if not each.is_whole}


def _symbols(formula: Node) -> set[Name]:
    """Integers aside."""
    found = (each for each in formula.walk() if each.op == "symbol" and not each.is_whole)
    return {each.name for each in found if each.name in formula.free}


def _body(formula: Node) -> Node:
    return _body(formula.args[3]) if formula.op == "forall" else formula


def is_plain(formula: Node) -> bool:
    """A sign, a range, or that something is defined."""
    body = _body(formula)
    if body.text in ("differentiable", "!="):
        return True
    is_scalar = not any(each.axes or each.op == "apply" for each in body.walk())
    return body.op == "relation" and body.text != "=" and is_scalar


def _defined(formula: Node) -> Name | None:
    body = _body(formula)
    is_equation = body.op == "relation" and body.text == "=" and body.args[0].op == "symbol"
    return body.args[0].name if is_equation else None
