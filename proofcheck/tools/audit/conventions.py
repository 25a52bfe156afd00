"""What papers leave unsaid. Each is listed with a step whose proof needs it."""

from collections.abc import Iterator
from dataclasses import replace

from ..reading.latex.claims import Reading
from ..reading.latex.closing import Hypothesis
from ..reading.latex.integers import implies
from ..reading.latex.names import Name
from ..reading.latex.nodes import BINDERS, OPEN, TRUE, Node, number, relation
from ..reading.latex.ranges import ZERO

_COUNTS = (Name("n"), Name("N"), Name("T"))  # of samples and of rounds
_WITH_CONSTANT = ("smooth", "lipschitz", "strongly convex")


def assuming(reading: Reading, formulas: list[Node]) -> Reading:
    new = [Hypothesis(each) for each in dict.fromkeys(formulas) if each not in reading.hypotheses]
    narrow = reading.narrow and assuming(reading.narrow, formulas)
    found = replace(reading, given=(*reading.given, *new), narrow=narrow)
    members = [each for each in _of_members(found) if each.formula not in found.hypotheses]
    return replace(found, given=(*found.given, *dict.fromkeys(members)))


def _of_members(reading: Reading) -> Iterator[Hypothesis]:
    """What f_1, ..., f_T are, the step's f_t is. The prover does not see that by itself."""
    step, facts = reading.conclusion, reading.hypotheses
    free = {*step.free} - {each.name for each in step.walk() if each.op in BINDERS}
    members = [
        e for e in step.walk() if e.op == "symbol" and len(e.args) == 1 and {*e.free} <= free
    ]
    for each in (e for e in reading.given if e.formula.op == "forall"):
        low, high, where, body = each.formula.args[:4]
        if body.op == "property" and where == TRUE and low.op == "number":
            for index in dict.fromkeys(e.args[0] for e in members if e.name == body.args[0].name):
                is_below = index.is_whole and (high == OPEN or implies(facts, index, high))
                if is_below and implies(facts, low, index):
                    yield Hypothesis(body.substituted({each.formula.name: index}), each.source)


def usual(reading: Reading) -> list[Node]:
    """The constant of a smooth function is positive, and so is a count that divides a value."""
    parts = [each for formula in reading.hypotheses for each in formula.walk()]
    constants = [e.args[1] for e in parts if e.op == "property" and e.text in _WITH_CONSTANT]
    found = [relation(each, ">", 0) for each in constants if each.op == "symbol" and not each.args]
    needs = list(domains(reading.conclusion))
    for each in _scalars(reading):
        is_count = each.is_whole and not reading.table.types[each.name].is_stated
        if is_count and not implies(reading.hypotheses, ZERO, each):
            found.append(relation(each, ">=", int(relation(each, "!=", 0) in needs)))
    values = [e.args[1] for e in reading.hypotheses if e.text == "=" and e.args[0].op == "symbol"]
    divisors = {need for each in values for need in domains(each, only_divisors=True)}
    counts = (e for e in _scalars(reading) if e.name in _COUNTS and not e.args)
    found += [need for each in counts if (need := relation(each, ">", 0)) in divisors]
    return [*found, *_in_range(reading), *_with_gradients(reading.conclusion)]


def _with_gradients(step: Node) -> Iterator[Node]:
    """A member of a family is differentiable if the step takes its gradient."""
    bound = {each.name for each in step.walk() if each.op in BINDERS}
    for function in (each.args[0] for each in step.walk() if each.op == "gradient"):
        if function.args and {*function.free} <= {*step.free} - bound:
            yield Node("property", (function,), "differentiable")


def _in_range(reading: Reading) -> Iterator[Node]:
    """A step on f_t means one of the f_1, ..., f_T that are described, if nothing bounds t."""
    bounded = {
        e
        for each in reading.hypotheses
        if each.op == "relation"
        for e in each.free
        if _bounds(each, e)
    }
    members = [e for e in reading.conclusion.walk() if e.op == "symbol" and len(e.args) == 1]
    for each in (e for e in reading.hypotheses if e.op == "forall" and _describes(e, reading)):
        (low, high), own = each.args[:2], (each.variable,)
        families = {e.name for e in each.args[3].walk() if e.op == "symbol" and e.args == own}
        for index in dict.fromkeys(e.args[0] for e in members if e.name in families):
            is_plain = index.op == "symbol" and not index.args and index.name.letter in "tki"
            is_free = index.name in reading.conclusion.free and index.name not in bounded
            is_compared = {*high.free} & {*reading.conclusion.free} and _is_a_number(
                reading.conclusion, index
            )
            if is_plain and is_free and index.name not in high.free and not is_compared:
                bounded.add(index.name)
                yield relation(index, "<=", high)
                yield from [relation(index, ">=", low)] * _starts_late(reading, index, low)


def _describes(family: Node, reading: Reading) -> bool:
    """It is an update rule, or ends at a letter of which the step does not speak."""
    end, body = family.args[1], family.args[3]
    is_rule = body.text == "=" and any(each.op == "+" for each in body.args[0].args)
    is_rule = is_rule and body.args[0].op == "symbol" and len(end.free) == 1
    is_size = end.op == "symbol" and end.name.letter not in ("k", "r", "s")  # as opposed to a rank
    return is_rule or (is_size and end.name not in reading.conclusion.free)


def _bounds(formula: Node, name: Name) -> bool:
    """From above, or by giving it a value."""
    if formula.text == "=":
        return any(each.op == "symbol" and each.name == name for each in formula.args)
    is_from_above = (formula.args[0].op == "number") == formula.text.startswith(">")
    return bool(formula.free[1:]) or is_from_above


def _starts_late(reading: Reading, index: Node, low: Node) -> bool:
    """At 1, and the step has its index only in subscripts, and with no range of the paper's."""
    stated = [
        e.formula for e in reading.given if e.source is not None and e.formula.op == "relation"
    ]
    is_ranged = any(index in each.args for each in stated)
    return low == number(1) and not is_ranged and not _is_a_number(reading.conclusion, index)


def _is_a_number(node: Node, index: Node) -> bool:
    return node == index or (node.op != "symbol" and any(_is_a_number(e, index) for e in node.args))


def domains(node: Node, only_divisors: bool = False) -> Iterator[Node]:
    """That it has a value, as its author takes for granted."""
    for at, each in enumerate(node.args if node.op != "unknown" else ()):
        for need in domains(each, only_divisors):
            if node.op in BINDERS and at >= 2 and node.name in need.free:
                need = Node("forall", (*node.args[:3], need), name=node.name)
            if not (node.op in BINDERS and OPEN in node.args[:2]):
                yield need
    last = node.args[-1] if node.args else node
    if node.op == "/":
        yield from (_not_zero(each) for each in _factors(last) if each.free and each.text != "exp")
    elif only_divisors:
        return
    elif node.op == "function" and node.text in ("log", "sqrt") and last.free:
        is_reciprocal = last.op == "/" and last.args[0].value > 0  # as in log(1/δ)
        sign = ">" if node.text == "log" or is_reciprocal else ">="
        yield relation(last.args[1] if is_reciprocal else last, sign, 0)
    elif node.op == "^" and node.args[0].free and not last.is_whole:
        yield relation(node.args[0], ">", 0)
    elif node.op == "^" and node.args[0].free and last.value < 0:
        yield relation(node.args[0], "!=", 0)


def _not_zero(node: Node) -> Node:
    if node.text == "sqrt":
        return relation(node.args[0], ">", 0)
    is_size = node.op == "norm" or node.text == "abs" or (node.name in _COUNTS and not node.args)
    return relation(node, ">" if is_size else "!=", 0)


def _factors(node: Node) -> Iterator[Node]:
    if node.op in ("*", "/") or (node.op == "^" and node.args[1].op == "number"):
        for each in node.args:
            yield from _factors(each)
    else:
        yield node


def _scalars(reading: Reading) -> list[Node]:
    found = {
        each.name: each
        for formula in (reading.conclusion, *reading.hypotheses)
        for each in formula.walk()
        if each.op == "symbol" and each.name in formula.free and not each.axes
        if (kind := reading.table.types.get(each.name)) and kind.takes is None
        if {*each.free} <= {*formula.free}
    }
    return list(found.values())


def unsigned(reading: Reading) -> dict[Name, Node]:
    """The step's real numbers whose sign nothing states."""
    compared = [each for formula in reading.hypotheses for each in formula.walk()]
    signed = {
        side.name
        for each in compared
        if each.op == "relation" and each.text != "!="
        for side, other in (each.args, each.args[::-1])
        if side.op == "symbol" and (other.op == "number" or each.text == "=")
    }
    own = [e for e in _scalars(reading) if e.name in reading.conclusion.free and not e.args]
    return {each.name: each for each in own if not (each.is_whole or each.name in signed)}
