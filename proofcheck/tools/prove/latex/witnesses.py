"""Confirmed points of a reading, in the paper's own names and with its own indices."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from proofcheck.checking.numeric.deciding import certainly, enclose
from proofcheck.checking.search.finding import counterexample, example
from proofcheck.checking.search.witnesses import Witness
from proofcheck.kernel.primitives import op
from proofcheck.kernel.terms import INT, Term, Var, abstract, apply
from proofcheck.language import printing
from proofcheck.language.claims import Claim
from proofcheck.language.expressions import Expr
from proofcheck.limits import Deadline, OutOfTime
from proofcheck.status import Status

from ...reading.latex.claims import Reading
from ...reading.latex.closing import Hypothesis
from ...reading.latex.names import Name
from ...reading.latex.nodes import Node, conjuncts, integer, number, relation
from ...reading.latex.printing import TEXT, Printer, text
from ...reading.latex.ranges import from_zero
from ...reading.latex.tokens import Unread
from ..formal import Solver
from .constants import hold_at_constants
from .parts import groups, part
from .solvable import without_definitions
from .verdicts import Verdict

MOST_REMEMBERED = 2000

Integers = dict[Name, int]

_examples: dict[tuple[Term, ...], Witness] = {}  # the steps of one paper share their hypotheses


def symbol_of(reading: Reading, name: Name) -> Var:
    symbol = reading.translation.symbols[name].term
    assert isinstance(symbol, Var)
    return symbol


def example_of(claim: Claim, solver: Solver, deadline: Deadline) -> Witness | None:
    """A point where its hypotheses hold."""
    if (key := claim.hypotheses) not in _examples:
        with solver.searching() as pool:
            if not (found := example(claim, deadline, pool=pool)):
                return None
        if len(_examples) >= MOST_REMEMBERED:
            _examples.clear()
        _examples[key] = found
    return _examples[key]


def can_hold(reading: Reading, solver: Solver, deadline: Deadline) -> bool:
    """The search knows few functions and sequences, so they are also tried as constants."""
    with suppress(OutOfTime):
        if hold_at_constants(
            without_definitions(reading.claim.hypotheses), solver, deadline.share(0.3)
        ):
            return True
    parts = [each for formula in reading.hypotheses for each in formula.walk()]
    special = {each.args[0].name for each in parts if each.op in ("property", "gradient")}
    ordinary = reading.types.keys() - special

    def constant(node: Node, with_sequences: bool) -> Node:
        if node.op == "apply" and node.args[0].name not in special:
            name = node.args[0].name
            node = node.args[0].but(name=name._replace(label=f"{name.label}value"))
        if with_sequences and node.op == "symbol" and node.args and node.name in ordinary:
            label = f"{node.name.label}{node.name.family}each"
            return node.but(name=node.name._replace(label=label, family=""), args=())
        return node.but(args=tuple(constant(each, with_sequences) for each in node.args))

    def is_met(with_sequences: bool, own: Deadline) -> bool:
        given = [replace(e, formula=constant(e.formula, with_sequences)) for e in reading.given]
        plain = part(reading, given)
        with suppress(Unread):
            return plain.hypotheses != reading.hypotheses and _is_met(plain, solver, own)
        return False

    return (
        is_met(False, deadline.share(0.3))
        or _is_met(reading, solver, deadline.share(0.8))
        or is_met(True, deadline)
    )


def _is_met(reading: Reading, solver: Solver, deadline: Deadline) -> bool:
    left = without_definitions(reading.claim.hypotheses)
    return not left or bool(example_of(replace(reading.claim, hypotheses=left), solver, deadline))


def refutation(
    reading: Reading, deadline: Deadline, positive: Collection[Name], solver: Solver
) -> Verdict | None:
    signed = [symbol_of(reading, each) for each in positive if each in reading.types]
    with solver.searching() as pool:
        if not (found := counterexample(reading.claim, deadline, positive=signed, pool=pool)):
            return None
    links = conjuncts(reading.conclusion)
    failing = (
        each
        for each in links
        if certainly(op("not", reading.translation.term(each).term), dict(found.values))
    )
    broken, values = (
        next(failing, reading.conclusion) if links[1:] else links[0],
        shown(reading, found),
    )
    start = f"At {at(values)}" if values else "As it stands"
    start += ", where the hypotheses hold," if reading.given and values else ","
    sentence = f"{start} {text(broken)} is false"
    if found.sides:
        is_one = broken.op == "relation" and not any(each.axes for each in broken.args)
        left, right = found.shown_sides()
        sentence += f": {'' if is_one else 'in one place, '}the left side is {left}, "
        sentence += f"and the right side is {right}"
    return Verdict(
        Status.REFUTED, f"{sentence}.", "arb", reading.given, values, (), broken, found.sides
    )


def at(values: dict[str, str]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in values.items())


def label(reading: Reading, name: Name, printer: Printer = TEXT) -> str:
    """A sequence has an index only where a number has its letter."""
    is_shared = name._replace(family="") in reading.types
    return printer.member(name, "t") if name.family and is_shared else printer.name(name)


def shown(reading: Reading, witness: Witness) -> dict[str, str]:
    """The sizes come first. A sequence starts at 1, unless something reads it at 0."""
    formulas = (reading.conclusion, *reading.hypotheses)
    zero, found = from_zero(formulas, reading.hypotheses), {}
    for name, kind in sorted(reading.types.items(), key=lambda each: not each[1].is_whole):
        own = label(reading, name)
        symbols: dict[str, Term] = {own: symbol_of(reading, name)}
        if name in reading.translation.gradients:
            symbols[f"∇{own}"] = reading.translation.gradients[name].term
        for key, symbol in symbols.items():
            if isinstance(symbol, Var) and symbol in witness.values:
                count = kind.indices * (kind.takes is None)
                found[key] = _written(witness, symbol, count * (name not in zero))
                found[key] += f" from index {int(name not in zero)}" * bool(count)
    return found


def _written(witness: Witness, symbol: Var, skipped: int) -> str:
    """Each of its first `skipped` indices starts at 1."""
    indices = [Var(f"#{place}", INT) for place in range(skipped)]
    later = apply(witness.values[symbol], *[(Expr(each) + 1).term for each in indices])
    value = reduce(lambda body, each: abstract(each, body), reversed(indices), later)
    shapes = dict(witness.shapes)
    if symbol in shapes:
        shapes[symbol] = tuple(max(1, n - (k < skipped)) for k, n in enumerate(shapes[symbol]))
    return replace(witness, values={symbol: value}, shapes=shapes).shown(1)[printing.text(symbol)]


def unmet(
    whole: Reading, verdict: Verdict, solver: Solver, deadline: Deadline
) -> Iterator[Hypothesis]:
    """The other hypotheses share only integers with the witness, so each group needs a point."""
    values = verdict.witness or {}
    integers = {
        name: int(values[name.text()])
        for name in _integers(whole)
        if values.get(name.text(), "").lstrip("-").isdigit()
    }
    known = {
        name
        for each in (whole.conclusion, *[e.formula for e in verdict.used])
        for name in each.free
    }
    others = [each for each in whole.given if each not in verdict.used]
    for group in groups(others, whole.given):
        new = [each for each in group if each not in verdict.used]
        shared = {name for each in new for name in each.formula.free} & known
        if not (shared <= integers.keys() and _extend(whole, group, integers, solver, deadline)):
            yield from new
        known.update(name for each in new for name in each.formula.free)


def _extend(
    whole: Reading,
    group: Sequence[Hypothesis],
    integers: Integers,
    solver: Solver,
    deadline: Deadline,
) -> bool:
    free = part(whole, group).types
    fixed = [
        Hypothesis(relation(integer(e), "=", number(n))) for e, n in integers.items() if e in free
    ]
    with suppress(Unread):
        if found := example_of((reading := part(whole, [*fixed, *group])).claim, solver, deadline):
            for name in _integers(reading):
                if (value := found.values.get(symbol_of(reading, name))) is not None:
                    integers[name] = int(enclose(value, {}).lower)
            return True
    return False


def _integers(reading: Reading) -> list[Name]:
    return [
        name
        for name, kind in reading.types.items()
        if kind.is_whole and not (kind.axes or kind.indices) and kind.takes is None
    ]
