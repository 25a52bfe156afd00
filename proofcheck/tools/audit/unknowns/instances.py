"""A fact for all x that has an unknown, at the points where a goal needs it.

The prover cannot put a point into an unknown, which it sees as a mere symbol.
"""

from collections.abc import Iterator, Mapping
from itertools import islice

from ...reading.latex.names import Name
from ...reading.latex.nodes import OPEN, TRUE, Node, both, relation
from ...reading.latex.unknowns import Sort, unknowns_in
from . import operators, renaming
from .chance import COUNTS
from .constants import Constants
from .operators import Binders, as_mean, closed, letters_of, placed, sort_of

MOST_INSTANCES = 6  # of one fact

Values = Mapping[Name, Node]


def instances(
    general: Node, targets: list[tuple[Node, Binders]], constants: Constants, is_definition: bool
) -> Iterator[Node]:
    """Where one of its calls or unknowns becomes one of the targets."""
    variables, body = _opened(general)
    patterns = [
        each
        for each, binders in placed(body)
        if each.op in ("apply", "gradient", "unknown", "symbol") and not binders
        if variables.keys() <= {*each.free} and each.name not in variables
    ]
    found = (
        closed(instance, binders)
        for pattern in dict.fromkeys(patterns if variables and unknowns_in(body) else ())
        for target, binders in targets
        if (values := _matched(pattern, target, variables, {})) is not None
        if pattern != target or not operators.is_steady(general)
        if not {each.name for each in binders} & {*general.free}
        if (instance := put_in(body, variables, values, constants, is_definition))
    )
    return islice(dict.fromkeys(found), MOST_INSTANCES)


def _opened(formula: Node) -> tuple[dict[Name, Node], Node]:
    """Its variables, and what it says of them, under their conditions."""
    variables, conditions = {}, []
    while formula.op == "forall":
        (low, high, where, body), variable = formula.args[:4], formula.variable
        conditions += [relation(low, "<=", variable)] * (low != OPEN)
        conditions += [relation(variable, "<=", high)] * (high != OPEN) + [where]
        variables[formula.name], formula = variable, body
    condition = both(*conditions)
    return variables, formula if condition == TRUE else Node("implies", (condition, formula))


def _matched(pattern: Node, target: Node, variables: Values, found: Values) -> Values | None:
    if pattern.op == "symbol" and (variable := variables.get(pattern.name)):
        is_alike = (variable.rows, variable.columns) == (target.rows, target.columns)
        is_alike &= target.is_whole or not variable.is_whole
        fits = is_alike and found.get(pattern.name, target) == target
        return {**found, pattern.name: target} if fits else None
    if pattern.but(args=()) != target.but(args=()) or len(pattern.args) != len(target.args):
        return None
    values: Values | None = found
    for one, other in zip(pattern.args, target.args, strict=True):
        if values is not None:
            values = _matched(one, other, variables, values)
    return values


def put_in(
    body: Node, variables: Values, values: Values, constants: Constants, is_definition: bool
) -> Node | None:
    """Nothing, if an unknown would bind a value, or a name varies with a variable unseen."""
    moved = {name: each for name, each in values.items() if each != variables[name]}
    body = renaming.apart(body, letters_of(e for v in moved.values() for e in v.free), constants)
    for name, value in moved.items():
        symbols = (each for each in body.walk() if each.op == "symbol")
        if any(constants.hides(each, variables[name]) for each in symbols):
            return None
        for each in (e for e in body.walk() if e.op == "unknown"):
            if name.letter in operators.frame_letters(each):
                return None
            if name in each.free and not _may_enter(
                value, variables[name], each, constants, is_definition
            ):
                return None
    return body.substituted(moved) if values.keys() == variables.keys() else None


def _may_enter(
    point: Node, variable: Node, unknown: Node, constants: Constants, is_definition: bool
) -> bool:
    """What holds in the mean at each fixed point may fail at a random one."""
    is_mean = sort_of(mean := as_mean(unknown)) == Sort.EXPECTATION
    if is_mean and not is_definition:
        return constants.chance.is_held(point, mean)
    taken = operators.own_letters(unknown)
    if operators.is_total(unknown):  # it averages over whatever else its operand has
        calls = [each for each in unknown.args[0].walk() if each.op == "apply"]
        others = {*unknown.args[0].free} - {variable.name, *[each.args[0].name for each in calls]}
        taken = letters_of(others) - {*COUNTS}
    sources = constants.chance.letters_behind(point)
    return not taken & (operators.all_letters(point) | sources)
