"""Typed relations, memberships and quantifiers, and the ranges of big operators."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from .integers import ONE, gap, linear, shifted
from .names import Name
from .nodes import (
    BINDERS,
    OPEN,
    START,
    TRUE,
    Node,
    both,
    conjuncts,
    entry,
    for_all,
    integer,
    number,
    relation,
)
from .operations import described, mismatch, shaped
from .printing import text
from .symbols import INTEGER, REAL
from .syntax import Syntax
from .table import Table, Type, is_subscript, subjects
from .tokens import Why
from .values import Values

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_ORDERED = {r"\succeq": "semidefinite", r"\succ": "definite"}
_ORDERED |= {r"\preceq": "semidefinite", r"\prec": "definite"}
_NEEDS_CONSTANT = ("smooth", "lipschitz", "strongly convex")
ENTRIES = Name("i", marks="'"), Name("j", marks="'")


class Formulas(Values):
    """Where a text leaves something open, `is_wide` takes the reading that claims more."""

    def __init__(self, table: Table, is_wide: bool = True) -> None:
        super().__init__(table)
        self.is_wide = is_wide
        self.doubts: dict[str, None] = {}  # each is a question
        self.outside: set[Name] = set()  # the names that occur outside any big operator

    @contextmanager
    def concluding(self) -> Iterator[None]:
        """What makes a hypothesis weaker makes a conclusion weaker too, and so claims less."""
        self.is_wide = not self.is_wide
        try:
            yield
        finally:
            self.is_wide = not self.is_wide

    def statement(self, syntax: Syntax) -> Node:
        self.outside = set(_outside(syntax))
        return self.settled(self.formula(syntax))

    def formula(self, syntax: Syntax) -> Node:
        match syntax.kind:
            case "and" | "fix" | "every":
                found = both(*map(self.formula, syntax.parts))
            case "or":
                found = Node("or", tuple(map(self.formula, syntax.parts)))
            case "implies":
                with self.concluding():
                    premise = self.formula(syntax.parts[0])
                found = Node("implies", (premise, self.formula(syntax.parts[1])))
            case "relation":
                return self._relation(syntax)
            case "member":
                found = self._within(syntax.parts[0], syntax.parts[1])
            case "property":
                found = self._property(syntax)
            case "forall":
                found = self._for_all(syntax)
            case "signature" | "name":
                found = TRUE
            case _:
                raise syntax.refusal(Why.MALFORMED, "a relation is needed here.")
        return found.but(token=syntax.token)

    def _relation(self, syntax: Syntax) -> Node:
        sign = "=" if ":" in syntax.text else syntax.text
        left, right = map(self.value, syntax.parts)
        is_whole = left.is_whole and right.is_whole
        if syntax.token.text == r"\equiv" and (is_whole or not self.table.is_paper):
            raise syntax.question("is this a congruence? For an equation, write =.")
        parts = (each for side in (left, right) for each in side.walk())
        if self.table.is_paper and 2 == len(left.axes) and any(e.op == "identity" for e in parts):
            sign = {"<=": r"\preceq", ">=": r"\succeq"}.get(sign, sign)
        if sign in _ORDERED and 2 in (len(left.axes), len(right.axes)):
            left, right = (left, right) if "succ" in sign else (right, left)
            gap = left if right == number(0) else self.added("-", left, right, syntax.token)
            self.square(gap, syntax.token.text, syntax.token)
            return Node("property", (gap,), _ORDERED[sign], token=syntax.token)
        if sign in _MIRRORED and 2 in (len(left.axes), len(right.axes)):
            raise syntax.question(r"is each entry meant? Write A_{ij}, or else \succeq.")
        if sign in _ORDERED:
            sign = (">" if "succ" in sign else "<") + "=" * sign.endswith("eq")
        if sign not in _MIRRORED or "number" not in (left.op, right.op):
            left, right = self.alike("compare", left, right, syntax.token)
        return relation(left, sign, right).but(token=syntax.token)

    def _within(self, element: Syntax, within: Syntax) -> Node:
        if self.function(element):
            raise element.question("it is a function, and no member of this set.")
        value = self.value(element)
        sizes = self.sizes(within)
        if len(value.axes) != len(sizes) or not self.agree(*zip(value.axes, sizes, strict=True)):
            rows, columns = (*sizes, None, None)[:2]
            other = Node("symbol", name=Name("the set's members"), rows=rows, columns=columns)
            raise mismatch("match", value, other, element.token, [])
        if not sizes:
            return self._scalar_within(value, within)
        indices = [_fresh(name, value) for name in ENTRIES[: len(sizes)]]
        each = entry(value, *map(integer, indices))
        if within.kind == "simplex":
            total = Node("sum", (ONE, sizes[0], TRUE, each), name=indices[0])
            return both(
                for_all(indices[0], ONE, sizes[0], relation(each, ">=", 0)), relation(total, "=", 1)
            )
        if (found := self._scalar_within(each, within.parts[0])) != TRUE:
            for index, size in reversed(list(zip(indices, sizes, strict=True))):
                found = for_all(index, ONE, size, found)
        return found

    def sizes(self, within: Syntax) -> list[Node]:
        """Those of the set's members. One of 1, beside another, is no axis."""
        written = within.parts[1:] if within.kind == "power" else within.parts
        if within.kind not in ("power", "simplex"):
            return []
        if written[2:]:
            raise within.refusal(Why.UNSUPPORTED, "an array of three indices is not supported.")
        sizes = [self.whole(each, "a size") for each in written]
        if any(each.op == "symbol" and each.args for size in sizes for each in size.walk()):
            raise within.refusal(Why.UNSUPPORTED, "a size that has an index is not supported.")
        self.table.sizes.update(name for size in sizes for name in size.free)
        if within.kind == "simplex" and linear(sizes[0]).get(ONE) == -1:  # named by its dimension
            return [shifted(sizes[0], 1)]
        return [size for size in sizes if size != ONE] or [ONE] if sizes[1:] else sizes

    def _scalar_within(self, value: Node, within: Syntax) -> Node:
        if within.kind == "listed":
            return Node("or", tuple(relation(value, "=", self.scalar(e)) for e in within.parts))
        is_whole = within.kind == "range" or within.text[:1] in ("N", "Z")
        if is_whole and not value.is_whole:
            raise within.refusal(Why.UNSUPPORTED, f"{text(value)} cannot be made an integer here.")
        if within.kind in ("range", "interval"):
            read = partial(self.whole, what="a limit") if is_whole else self.scalar
            low, high = (None if e.kind == "infinity" else read(e) for e in within.parts)
            signs = ["<" if each in "()" else "<=" for each in within.text or "[]"]
            lower = relation(low, signs[0], value) if low else TRUE
            return both(lower, relation(value, signs[1], high) if high else TRUE)
        subset = within.text[1:] or "+" * (within.text == "N")
        if subset == "+" and within.text != "N+":
            space = rf"\mathbb{{{within.text[0]}}}" + "_+" * (within.text != "N")
            mend = f"{text(value)} {'≥ 1' if is_whole else '> 0'}, or {text(value)} ≥ 0"
            self.doubts[f"does {space} hold 0? Give {mend}, in its place."] = None
            subset = "0" if self.is_wide else "++"
        if subset == "0" or (subset and not is_whole and subset != "1"):
            return relation(value, ">=" if subset == "0" else ">", 0)
        return relation(value, ">=", 1) if subset else TRUE

    def _property(self, syntax: Syntax) -> Node:
        which, (subject, *constant) = syntax.text, syntax.parts
        if which == "minimiser":
            brackets = Syntax("brackets", subject.token, "(", (subject,))
            least = self.scalar(Syntax("call", subject.token, "", (constant[0], brackets)))
            if least.op != "apply":
                raise constant[0].question("which function is minimised? Give it a type.")
            point = least.args[1]
            other = Node(
                "symbol", name=_fresh(Name("z"), least), rows=point.rows, columns=point.columns
            )
            below = relation(least, "<=", least.but(args=(least.args[0], other)))
            return Node("forall", (OPEN, OPEN, TRUE, below, other), name=other.name)
        if len(constant) != (which in _NEEDS_CONSTANT):
            mend = (
                f"give one constant, as in L-{which}" if which in _NEEDS_CONSTANT else "it has none"
            )
            raise syntax.question(f"with which constant is it {which}? Here, {mend}.")
        if which in ("positive", "nonnegative"):
            return relation(self.scalar(subject), ">" if which == "positive" else ">=", 0)
        if which in ("symmetric", "semidefinite", "definite"):
            return Node("property", (self.square(self.value(subject), which, syntax.token),), which)
        if subject.kind == "gradient" and which == "lipschitz":
            subject, which = subject.parts[0], "smooth"
        if subject.kind == "call" and any(e.kind != "name" for e in subject.parts[1].parts):
            raise subject.refusal(Why.UNSUPPORTED, f"{which} is read only of a function's name.")
        function = self.function(subject.parts[0] if subject.kind == "call" else subject)
        if function and function.name in self.table.defined:
            raise subject.refusal(
                Why.UNSUPPORTED, "a property of a function that is defined is not supported."
            )
        takes = function and self.table.types[function.name].takes
        if not function or not takes:
            raise subject.question(
                r"of what is it a function? Say f : \mathbb{R}^n \to \mathbb{R}."
            )
        if function.axes or takes[1:] or takes[0].columns:
            raise subject.refusal(
                Why.UNSUPPORTED, f"{which} is read only of a real function of a vector."
            )
        return Node("property", (function, *map(self.scalar, constant)), which)

    def declared(self, within: Syntax, indices: int = 0) -> Type:
        sizes = self.sizes(within)
        is_whole = within.kind == "range" or (within.kind == "space" and within.text[0] != "R")
        rows, columns = (*sizes, None, None)[:2]
        if len(within.parts) == 3 and len(sizes) == 1 and self.whole(within.parts[2]) != ONE:
            rows, columns = None, rows
        return Type(rows, columns, is_whole, indices)

    def _for_all(self, syntax: Syntax) -> Node:
        body, *conditions = syntax.parts
        if not (names := [name for name in subjects(conditions) if name not in self.table.sizes]):
            raise conditions[0].question("for all what? Name an index or a variable.")
        if (
            len(conditions) == 1 and conditions[0].kind == "relation"
        ):  # j != k, for a k that is given
            names[1:] = [e for e in names[1:] if not self._is_outer(e)]
        return self.universal(names, conditions, body)

    def _is_outer(self, name: Name) -> bool:
        return name in self.bound or bool((kind := self.type_of(name)) and kind.is_stated)

    def universal(self, names: Sequence[Name], conditions: Sequence[Syntax], body: Syntax) -> Node:
        types = {name: self._variable(name, body) for name in names}
        for each in conditions:
            if each.kind == "member" and (name := each.parts[0].name) in types:
                stated = self.declared(each.parts[1])
                types[name] = stated if stated.axes or not types[name].is_whole else types[name]
        with self.binding(types):
            if (found := self.formula(body)) == TRUE:
                return found
            with self.concluding():
                limits = [self.formula(e) for e in conditions if not _is_natural(e, found)]
            return self.bound_by("forall", list(types), limits, found, body)

    def _variable(self, name: Name, body: Syntax) -> Type:
        """Its type, where a quantifier gives none."""
        if is_subscript(name, body):
            return INTEGER
        if known := self.type_of(name):
            return known
        for each in body.walk():
            if each.kind == "call" and (function := self.function(each.parts[0])):
                for argument, kind in zip(
                    each.parts[1].parts, self.table.types[function.name].takes or (), strict=False
                ):
                    if argument.name == name:
                        return kind
        return REAL

    def big(self, syntax: Syntax) -> Node:
        body, *conditions = syntax.parts
        names = list(dict.fromkeys(subjects(conditions)))
        if len(conditions) == 1 and conditions[0].kind == "relation" and names[1:]:
            is_outer = [
                e in self.bound or e in self.outside or (self.type_of(e) or REAL).is_stated
                for e in names
            ]
            names = [e for e, outer in zip(names, is_outer, strict=True) if not outer] or names[:1]
        elif all(each.kind == "relation" for each in conditions):  # i < k <= n, inside a sum over i
            names = [each for each in names if each not in self.bound] or names
        for each in conditions:
            is_range = each.kind == "member" and each.parts[1].kind == "range"
            if not names or not (is_range or each.kind in ("name", "relation")):
                cause = rf"{syntax.token.text} is supported only over integers, as in _{{i=1}}^n."
                raise each.refusal(Why.UNSUPPORTED, cause)
        if syntax.text in ("max", "min") and all(e.kind == "relation" for e in conditions):
            for name in (e for e in names if e.letter not in "ijk" and not is_subscript(e, body)):
                raise syntax.question(
                    rf"is {name.text()} an integer? Then write _{{{name.latex()}=1}}^n. Over real "
                    f"numbers, {syntax.token.text} is not supported."
                )
        with self.binding(dict.fromkeys(names, INTEGER)), self.among_reals():
            for each in conditions:
                for side in each.parts if each.kind == "relation" else ():
                    self.whole(side, "a limit")
            limits = list(map(self.formula, conditions))
            factors = list(self.factors(body))
            values = [self.value(each.parts[0]) for each in factors]
            end = _end(syntax, factors, values, set(names), self.table.is_paper)
            term = self.multiplied(factors[:end], values[:end])
            if term.axes and syntax.text != "sum":
                raise syntax.refusal(
                    Why.SHAPES, f"{syntax.text} needs numbers, and has {described(term)}."
                )
            found = self.bound_by(syntax.text, names, limits, term, syntax)
        return self.multiplied(
            [factors[0].with_parts(syntax), *factors[end:]], [found, *values[end:]]
        )

    def bound_by(
        self, op: str, names: list[Name], conditions: Sequence[Node], body: Node, syntax: Syntax
    ) -> Node:
        """Each index gets its limits. What else the conditions say is a filter."""
        left = list(dict.fromkeys(e for each in conditions for e in conjuncts(each)))
        indices = [name for name in names if self.bound[name].is_whole]
        limits = {
            (name, sign): _limit(name, sign, left, names) for name in indices for sign in "><"
        }
        for each in left * 2:  # as in 1 <= i < j <= n
            if (
                each.op == "relation"
                and each.text in ("<", "<=")
                and all(e in map(integer, indices) for e in each.args)
            ):
                small, large = (side.name for side in each.args)
                limits[large, ">"] = limits[large, ">"] or limits[small, ">"]
                limits[small, "<"] = limits[small, "<"] or limits[large, "<"]
        for name in reversed(names):
            where, left = both(*left), []
            if name not in indices:
                variable = self.symbol(name, syntax)
                body = Node("forall", (OPEN, OPEN, where, body, variable), name=name)
                continue
            low, high = limits[name, ">"], limits[name, "<"]
            if op == "forall":
                body = quantified(name, self.settled(body), low, high, where)
                continue
            if not (low and high):
                natural = entry_ranges(name, self.settled(body))
                if not natural and high and name in self.table.starts:
                    low = self.table.starts[name]
                    natural = [(ONE, high)]
                elif not natural and name in self.table.ends:
                    natural = [(ONE, self.table.ends[name])]
                if len(natural) != 1 or natural[0][0] != ONE:
                    raise syntax.question(
                        rf"over which {name.text()}? Write both limits, as in _{{i=1}}^n."
                    )
                low, high = low or ONE, high or natural[0][1]
            body = shaped(op, body, low, high, where, body).but(name=name, token=syntax.token)
        return body


def quantified(
    name: Name, body: Node, low: Node | None = None, high: Node | None = None, where: Node = TRUE
) -> Node:
    """A limit that is not given keeps each entry inside its array."""
    if natural := entry_ranges(name, body):
        lows, highs = zip(*natural, strict=True)
        low = low or max(lows, key=lambda each: gap(each, lows[0]) or 0)
        if not high:
            high = min(highs, key=lambda each: gap(each, highs[0]) or 0)
            others = [each for each in highs if gap(each, high) is None]
            where = both(where, *[relation(integer(name), "<=", each) for each in others])
    return for_all(name, low or START, high or OPEN, body, where)


def uses(name: Name, formula: Node) -> Iterator[Node]:
    """The parts in which the name is free."""
    if name in formula.free:
        yield formula
        is_hidden = formula.op in BINDERS and formula.name == name
        for each in formula.args[:2] if is_hidden else formula.args:
            yield from uses(name, each)


def entry_ranges(name: Name, formula: Node) -> list[tuple[Node, Node]]:
    """For each entry such as x_{i+1}, the values of the name that keep it inside."""
    found = []
    for each in uses(name, formula):
        for index, size in (
            zip(each.args[1:], each.args[0].axes, strict=True) if each.op == "entry" else ()
        ):
            if (offset := gap(index, integer(name))) is not None:
                found.append((number(1 - offset), shifted(size, -offset)))
    return list(dict.fromkeys(found))


def _limit(name: Name, side: str, conditions: list[Node], names: list[Name]) -> Node | None:
    """It is taken out of the conditions."""
    for each in conditions:
        if each.op == "relation" and each.text in _MIRRORED:
            for (this, other), sign in (
                (each.args, each.text),
                (each.args[::-1], _MIRRORED[each.text]),
            ):
                if (
                    this == integer(name)
                    and sign[0] == side
                    and other.is_whole
                    and not {*names} & {*other.free}
                ):
                    conditions.remove(each)
                    return shifted(other, {">": 1, "<": -1}.get(sign, 0))
    return None


def _is_natural(condition: Syntax, body: Node) -> bool:
    """As in `for all t in N`, of a sequence: that starts where the sequence does."""
    if condition.kind != "member" or condition.parts[1].text != "N":
        return False
    return any(e.op == "symbol" and e.args for e in uses(condition.parts[0].name, body))


def _end(
    big: Syntax, factors: list[Syntax], values: list[Node], indices: set[Name], is_paper: bool
) -> int:
    """How many of the factors after a big operator belong to it."""
    last = max(
        (at for at, each in enumerate(values) if indices & {*each.free}), default=len(values)
    )
    rest = range(last + 1, len(values))
    for at in rest:
        if factors[at].parts[0].kind == "big" and (big.text == "sum" or at == rest[0]):
            return at
    if rest and is_paper and big.text == "prod" and not _is_rate(factors[rest[0]].parts[0]):
        is_apart = factors[rest[0]].text in ("·", "×") or values[rest[0]].axes
        if not last and (is_apart or factors[0].parts[0].kind == "brackets"):
            return rest[0]
    is_size = all(e.op == "norm" or e.text == "abs" or e.value > 0 for e in values[last + 1 :])
    if rest and big.text != "sum" and not (is_size and big.text != "prod"):
        raise big.question(f"how far does {big.token.text} reach? Put brackets around its terms.")
    return len(values)


def _is_rate(factor: Syntax) -> bool:
    """As 2, 1/s and (1 - p) are, which each term of a product may have."""
    if factor.kind in ("brackets", "sum", "term", "sup", "product", "factor"):
        return _is_rate(factor.parts[0])
    return factor.kind in ("number", "fraction", "root")


def _outside(syntax: Syntax) -> Iterator[Name]:
    if syntax.kind == "name":
        yield syntax.name
    for each in syntax.parts if syntax.kind != "big" else ():
        yield from _outside(each)


def _fresh(name: Name, beside: Node) -> Name:
    plain = name._replace(marks="")
    return (
        plain
        if plain not in beside.free
        else name
        if name not in beside.free
        else _fresh(name._replace(marks=name.marks + "'"), beside)
    )
