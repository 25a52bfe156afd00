"""What hypotheses leave unsaid: which indices are free, and the ranges of sizes and counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .formulas import Formulas, entry_ranges, uses
from .integers import ONE, implies, shifted
from .names import Name
from .nodes import BINDERS, OPEN, TRUE, Node, conjuncts, for_all, integer, number, relation
from .printing import text
from .ranges import ZERO, from_zero, started
from .sentences import clauses
from .symbols import EULER, REAL
from .syntax import Syntax
from .table import Table, subjects
from .tokens import Unread, Why

FAR_BELOW = number(-(10**9))


@dataclass(frozen=True)
class Hypothesis:
    formula: Node
    source: int | None = None  # its place among those that were given, if it was
    doubt: str = ""  # the question, if it has another reading


class Closing:
    """A free index is for all its values. One that has a hypothesis of its own may be either."""

    def __init__(self, claim: Syntax, given: Sequence[Syntax], table: Table, is_wide: bool) -> None:
        self._table, self._is_wide = table, is_wide
        self._fixed = {e for each in given if each.kind == "fix" for e in subjects(each.parts)}
        self._ranges = [e for each in given if each.kind == "every" for e in each.parts]
        self._clauses = [
            (source, clause)
            for source, each in enumerate(given)
            for clause in (each.parts if each.kind == "fix" else clauses(each))
            if each.kind != "every" and not _is_definition(clause, table)
        ]
        self._typed = [Formulas(table).statement(clause) for _, clause in self._clauses]
        pairs = zip(self._clauses, self._typed, strict=True)
        self._on_integers = [each for (_, each), node in pairs if _is_about_integers(node)]
        reader = Formulas(table, not is_wide)
        if self._ranges and (names := self._free(reader.statement(claim), self._ranges)):
            claim = Syntax("forall", claim.token, "", (claim, *self._about(names, self._ranges)))
        self.conclusion = reader.statement(claim)
        self.doubt = next(iter(reader.doubts), "")

    def _free(self, formula: Node, ranges: Sequence[Syntax]) -> list[Name]:
        return [name for name in dict.fromkeys(subjects(ranges)) if name in formula.free]

    def _about(self, names: Sequence[Name], conditions: Sequence[Syntax]) -> list[Syntax]:
        return [each for each in conditions if {*each.names()} & {*names}]

    def hypotheses(self) -> list[Hypothesis]:
        found = []
        for (source, clause), typed in zip(self._clauses, self._typed, strict=True):
            _require_no_constant(typed)
            names, doubtful = self._free(typed, self._ranges), self._points(typed)
            for name in _indices(typed):
                if not (name in names or name in self._fixed or self._is_horizon(name)):
                    is_doubtful = self._is_mentioned(name) or self._is_singled_out(name, typed)
                    (doubtful if is_doubtful else names).append(name)
            doubtful += [
                e for e in _limits(typed) if self._is_idle(e) and e not in (*names, *doubtful)
            ]
            reader = Formulas(self._table, self._is_wide)
            formulas = [self._for_all(names + doubtful * (not self._is_wide), clause, reader)]
            pairs = [each for each in self._on_integers if len({*each.names()}) > 1]
            if not self._is_wide and self._about(doubtful, pairs):
                # Such a range may be empty, and "for all" would then say less than "for one".
                formulas.append(self._for_all(names, clause, reader))
            doubt = _which(doubtful[0], typed) if doubtful else next(iter(reader.doubts), "")
            if typed != TRUE:
                found += [Hypothesis(e, source, doubt) for f in formulas for e in conjuncts(f)]
        return found

    def _for_all(self, names: Sequence[Name], clause: Syntax, reader: Formulas) -> Node:
        formula = reader.statement(clause)
        if not names:
            return formula
        conditions = self._about(names, [*self._ranges, *self._on_integers])
        return reader.settled(reader.universal(names, conditions, clause))

    def _is_horizon(self, name: Name) -> bool:
        return (
            name in self._table.sizes
            or name.letter[0].isupper()
            or bool(name.marks.strip("'") or name.label)
        )

    def _is_mentioned(self, name: Name) -> bool:
        """Otherwise than as an index."""
        elsewhere = any(name in each.free and name not in _indices(each) for each in self._typed)
        is_stated = self._table.types.get(name, REAL).is_stated
        return is_stated or elsewhere or name in _limits(self.conclusion)

    def _is_singled_out(self, name: Name, typed: Node) -> bool:
        """As k is in x_k = max_i x_i, or in x_k <= x_i, where the claim speaks of k too."""
        is_ranked = any(each.op in ("max", "min", "forall") for each in typed.walk())
        is_ranked |= not {*_indices(typed)} <= {*self.conclusion.free}
        return is_ranked and name in self.conclusion.free and bool(entry_ranges(name, typed))

    def _is_idle(self, name: Name) -> bool:
        """As t is, if only a hypothesis has a sum up to t."""
        return not (name in self.conclusion.free or name in self._fixed or self._is_horizon(name))

    def _points(self, typed: Node) -> list[Name]:
        """As x in |f(x)| <= 1, where the claim has f at another point."""

        def calls(formula: Node) -> list[Node]:
            return [each for each in formula.walk() if each.op in ("apply", "gradient")]

        points = [e for each in calls(typed) for e in each.args[1:]]
        names = list(dict.fromkeys(e.name for e in points if e.op == "symbol" and not e.args))
        others = [each for each in self._typed if each is not typed]
        names = [
            name
            for name in names
            if name in typed.free and name not in self._fixed and not (name.marks or name.label)
            if not any(name in each.free for each in others)
        ]
        functions = {each.args[0].name for each in calls(typed)}
        elsewhere = [
            e
            for e in calls(self.conclusion)
            if e.args[0].name in functions and e.args[1] not in points
        ]
        return names if elsewhere and typed.text != "=" and typed.op != "forall" else []


def _is_definition(clause: Syntax, table: Table) -> bool:
    equation = clause.parts[0] if clause.kind == "forall" else clause
    return any(equation is each for each in table.defined.values())


def _which(name: Name, typed: Node) -> str:
    shown = name.latex()
    return (
        f"does {text(typed)} hold for every {name.text()}, or for one? Add \\forall {shown} "
        f"to it, or else give the hypothesis \\text{{fix }} {shown}."
    )


def _indices(formula: Node) -> list[Name]:
    def is_index(name: Name, node: Node) -> bool:
        indices = node.args if node.op == "symbol" else node.args[1:] if node.op == "entry" else ()
        return any(name in each.free for each in indices)

    names = [name for name in formula.free if not name.family]
    return [name for name in names if any(is_index(name, e) for e in uses(name, formula))]


def _limits(formula: Node) -> list[Name]:
    ends = [e for each in formula.walk() if each.op in BINDERS for e in each.args[:2]]
    return [name for name in formula.free if any(name in each.free for each in ends)]


def _is_about_integers(formula: Node) -> bool:
    parts = [each for each in formula.walk() if each.op == "symbol"]
    return all(e.is_whole and not e.args for e in parts) and formula.op != "forall"


def _require_no_constant(formula: Node) -> None:
    """As in e > 0."""
    for each in conjuncts(formula):
        constants = [e for e in each.walk() if e == EULER or e.op == "pi"]
        if constants and (not each.free or (each.text == "=" and each.args[0] in constants)):
            name = "e" if constants[0] == EULER else r"\pi"
            cause = rf"is {name} a variable here? Then say {name} \in \mathbb{{R}}."
            raise Unread(Why.AMBIGUOUS, constants[0].token, cause)


def with_defaults(
    given: list[Hypothesis], conclusion: Node, table: Table, is_wide: bool
) -> list[Hypothesis]:
    """Each size is at least 1, and so is a count that has no other lower limit."""
    found = list(given)
    formulas = [conclusion, *[each.formula for each in given]]

    def facts() -> tuple[Node, ...]:
        return tuple(each.formula for each in found)

    def require(low: Node, high: Node, doubt: str = "") -> None:
        if not implies(facts(), low, high):
            is_lower = low.op == "number"
            formula = relation(high, ">=", low) if is_lower else relation(low, "<=", high)
            found.append(Hypothesis(formula, doubt=doubt))

    free = list(dict.fromkeys(name for each in formulas for name in each.free))
    parts = [each for formula in formulas for each in formula.walk()]
    for size in [*map(integer, sorted(table.sizes & {*free})), *_sizes(parts)]:
        require(ONE, size)
    wholes = {e.name for e in parts if e.op == "symbol" and e.is_whole and not e.args}
    unstated = [e for e in free if e in wholes and not table.types.get(e, REAL).is_stated]
    for name in unstated:
        for low, high in [e for each in formulas for e in entry_ranges(name, each)]:
            if name not in table.sizes:
                require(low, integer(name))
                require(integer(name), high)
    for each in (e for e in parts if e.op == "symbol"):
        for index in (e for e in each.args if e.op == "symbol" and e.args and {*e.free} <= {*free}):
            if not table.types.get(index.name, REAL).is_stated:  # as i_t is, in f_{i_t}
                require(ONE, index)
    for name in unstated:
        if not implies(facts(), FAR_BELOW, integer(name)) and _is_count(name, formulas):
            usual = (*facts(), *[relation(integer(each), ">=", 1) for each in unstated])
            has_zero = _may_be_zero(name, conclusion, from_zero(started(formulas, usual), usual))
            doubt = f"may {name.text()} be 0? Give {name.text()} ≥ 1, or {name.text()} ≥ 0."
            require(ZERO if has_zero and is_wide else ONE, integer(name), doubt * has_zero)
    for low, high in _presumed(conclusion, table, facts()) if table.is_paper else ():
        require(low, high)
    found += map(Hypothesis, _picked(formulas, table)) if table.is_paper else ()
    for each in parts * (not is_wide):
        if each.op in ("sum", "prod") and {*each.args[0].free, *each.args[1].free} <= {*free}:
            need = text(relation(each.args[0], "<=", each.args[1]))
            require(shifted(each.args[0], -1), each.args[1], f"is {need} meant? Then give that.")
    return _without_repeats([*found, *_differentiable(conclusion, facts())])


def _presumed(step: Node, table: Table, facts: Sequence[Node]) -> Iterator[tuple[Node, Node]]:
    """That its x_{t-2} and x_{i_t} exist, where no range of t or i_t was found."""

    def is_open(index: Node) -> bool:
        is_stated = any(table.types.get(each, REAL).is_stated for each in index.free)
        is_free = bool(index.free) and {*index.free} <= {*step.free}
        return is_free and not (is_stated and implies(facts, FAR_BELOW, index))

    for each in step.walk():
        if each.op == "symbol":
            yield from ((ZERO, index) for index in each.args if is_open(index))
        elif each.op == "sum" and is_open(each.args[0]) and each.name in _indices(each.args[3]):
            yield ZERO, each.args[0]
        elif each.op == "entry":
            for index, size in zip(each.args[1:], each.args[0].axes, strict=True):
                if index.op == "symbol" and index.args and is_open(index):
                    yield from ((ONE, index), (index, size))


def _picked(formulas: Sequence[Node], table: Table) -> Iterator[Node]:
    """That each i_t is an index, where t is bound and nothing gives i_t a range."""
    time = integer(Name("t"))
    for formula in formulas:
        for each in (e for e in formula.walk() if e.op in ("symbol", "entry")):
            sizes = each.args[0].axes if each.op == "entry" else [None] * len(each.args)
            for pick, size in zip(each.args[each.op == "entry" :], sizes, strict=True):
                is_bound = pick.op == "symbol" and len(pick.args) == 1
                is_bound &= not {*pick.free} <= {*formula.free}
                if is_bound and not table.types.get(pick.name, REAL).is_stated:
                    member = pick.but(args=(time,))
                    limits = [relation(member, ">=", 1)]
                    limits += (
                        [relation(member, "<=", size)]
                        if size and time.name not in size.free
                        else []
                    )
                    yield from (for_all(time.name, ZERO, OPEN, e) for e in limits)


def _sizes(parts: Sequence[Node]) -> list[Node]:
    return list(dict.fromkeys(size for each in parts if each.op == "symbol" for size in each.axes))


def _is_count(name: Name, formulas: Sequence[Node]) -> bool:
    return any(name in (*_indices(each), *_limits(each)) for each in formulas)


def _may_be_zero(name: Name, conclusion: Node, sequences: set[Name]) -> bool:
    index = integer(name)
    parts = list(uses(name, conclusion))
    members = [each for each in parts if each.op == "symbol" and each.args]
    if not all(implies([relation(index, ">=", 0)], ZERO, e) for each in members for e in each.args):
        return False
    is_end = any(each.op in BINDERS and each.args[:2] == (ZERO, index) for each in parts)
    return is_end or any(each.name in sequences and index in each.args for each in members)


def _differentiable(conclusion: Node, facts: Sequence[Node]) -> Iterator[Hypothesis]:
    """What has a gradient is so, though nothing may say it."""
    said = [
        e.args[0] for e in facts if e.op == "property" and e.text in ("smooth", "differentiable")
    ]
    parts = [each for formula in (conclusion, *facts) for each in formula.walk()]
    needing = {e.args[0].name: e.args[0] for e in parts if e.op == "gradient" or e.text == "smooth"}
    for function in needing.values():
        if function not in said:
            indices = [Name(letter) for letter in "tsr"[: len(function.args)]]
            member = function.but(args=tuple(map(integer, indices)))
            formula = Node("property", (member,), "differentiable")
            for name in indices:
                formula = Node("forall", (ZERO, OPEN, TRUE, formula), name=name)
            yield Hypothesis(formula)


def _without_repeats(given: list[Hypothesis]) -> list[Hypothesis]:
    """Such as n >= 0 beside n >= 1. Of two that are alike, one without a doubt is kept."""
    for each in sorted(given, key=lambda each: not each.doubt):
        others = [other for other in given if other is not each]
        formula, facts = each.formula, [other.formula for other in others]
        is_lower = formula.op == "relation" and formula.text == ">=" and each.doubt
        if formula in facts or (
            is_lower
            and all(e.is_whole for e in formula.args)
            and implies(facts, *formula.args[::-1])
        ):
            given = others
    return given
