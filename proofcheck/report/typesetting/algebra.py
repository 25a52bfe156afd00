"""Entries and sums, read back as whole vectors and matrices wherever their sizes agree."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, permutations

from proofcheck.kernel.definitions import SUM, Defined, Opaque
from proofcheck.kernel.primitives import BINDERS, in_range, op, operation
from proofcheck.kernel.terms import (
    INT,
    REAL,
    Arrow,
    Lambda,
    Term,
    Var,
    abstract,
    apply,
    arrow,
    spine,
    subterms,
)
from proofcheck.language.claims import Point
from proofcheck.language.expressions import index_range
from proofcheck.language.names import fresh
from proofcheck.language.notation import Shape, Size, about
from proofcheck.language.printing.paper import mark, members, within
from proofcheck.language.printing.templates import Level
from proofcheck.language.standard import ABS
from proofcheck.library import vectors

from .formulas import Writer
from .ranges import ONE, Context, simplified
from .sizes import apart, bound_by, declared, inferred, moved, shape_of, unsized
from .spaces import is_array, space

_ENDLESS = Var("#endless", INT)  # the size of a sequence, which no range has
_BRACKETED = {
    vectors.inner.term: "inner",
    vectors.norm.term: "norm",
    vectors.max_norm.term: "max_norm",
}


@dataclass(frozen=True)
class Whole:
    """A vector or matrix, as marks. An axis of no size takes any, as a formula's entries do."""

    term: Term
    axes: tuple[Term | None, ...]


@dataclass(frozen=True)
class Scope:
    """A place in a statement: what is known there, and the shapes that the reader was told."""

    writer: Writer
    context: Context
    shapes: Mapping[Var, Shape]
    inferred: Mapping[Var, Shape]  # under the names that keep bound symbols apart
    names: Mapping[Var, Term] = field(default_factory=dict)  # what those print as

    @classmethod
    def of(
        cls,
        given: Sequence[Term],
        others: Sequence[Term],
        writer: Writer,
        *,
        general: Collection[Var] = (),
        stated: Sequence[tuple[Var, Size]] = (),
        symbols: Collection[Var] = (),
        shapes: Mapping[Var, Shape] | None = None,
        witness: Point | None = None,
    ) -> tuple[Scope, list[Term]]:
        """The scope under the formulas `given`, and all the terms, as it needs them."""
        serial = count()
        terms = [apart(each, serial) for each in (*given, *others)]
        free = frozenset(symbols).union(*[each.free for each in terms])
        context = Context(free)
        for each in terms[: len(given)]:
            context = context.assuming(each)
        shapes = inferred(terms, context, general, stated, witness) if shapes is None else shapes
        constants = [e for t in terms for e in subterms(t) if isinstance(e, Defined | Opaque)]
        taken = free | {Var(writer.name_of(e), INT) for e in constants if not about(e).notation}
        writer = replace(writer, printer=replace(writer.printer, says_sorts=True))
        known = {each: shapes[each] for each in free if each in shapes}
        context = replace(context, symbols=taken)
        return cls(writer, context, known, shapes, {each: each for each in free}), terms

    def assuming(self, formula: Term) -> Scope:
        return replace(self, context=self.context.assuming(formula))

    def opened(self, function: Term, is_quantified: bool = False) -> tuple[Var, Term, Scope]:
        """A symbol for the argument that hides no other, the value there, and the scope there."""
        own = bound_by(function)
        symbol = fresh(Var(own.name.lstrip("#").partition("#")[0], own.sort), self.context.symbols)
        shape = moved(self.inferred.get(own), self.names) if is_quantified else None
        inside = replace(
            self,
            context=self.context.binding(symbol),
            shapes={**self.shapes, symbol: shape} if isinstance(shape, tuple) else self.shapes,
            names={**self.names, own: symbol},
        )
        return symbol, apply(function, symbol), inside

    def shape(self, symbol: Var) -> Shape:
        return self.shapes.get(symbol, unsized(symbol.sort))

    def translated(self, term: Term) -> Term:
        return self.writer.indexing.translated(self.read_back(term))

    def latex(self, term: Term, least: Level = Level.BINDER) -> str:
        return self.writer.printer.print(self.translated(term), least)

    def read_back(self, term: Term) -> Term:
        """The term with marks, for the printer."""
        name, (head, args) = operation(term)[0], spine(term)
        if isinstance(term.sort, Arrow):
            return self._function(term)
        if (short := self.entrywise(term)) is not None:
            return short
        if name in BINDERS:
            return self._quantified(name, args[0])
        if name:
            operands = self.context.operands(term)
            parts = [replace(self, context=there).read_back(each) for each, there in operands]
            if name == "sqrt" and _is_squared_norm(parts[0]):
                return operation(parts[0])[1][0]
            return op(name, *parts)
        if (short := self._product_entry(term) if head is SUM else None) is not None:
            return short
        if (short := self._bracketed(term)) is not None:
            return short
        if (notation := about(head).notation) and notation.operator:
            index, body, inside = self.opened(args[-1])
            summand = inside.assuming(in_range(index, args[-2])).read_back(body)
            others = map(self.read_back, [*args[:-2], simplified(args[-2])])
            return apply(head, *others, _binding(index, summand))
        return apply(head, *map(self.read_back, args))

    def _quantified(self, name: str, predicate: Term) -> Term:
        symbol, body, inside = self.opened(predicate, name != "choose")
        link, printed = "implies" if name == "forall" else "and", inside.read_back(body)
        is_member = operation(body)[0] == link and members(spine(body)[1][0]) == (symbol,)
        if symbol in inside.shapes and not (is_member and inside.is_told(spine(body)[1][0])):
            guard = within(symbol, space(symbol.sort, inside.shape(symbol), self.writer))
            printed = op(link, guard, printed)
        return op(name, _binding(symbol, printed))

    def is_told(self, membership: Term) -> bool:
        """Whether `x in U` tells the shape of `x`."""
        head, (member,) = spine(membership)
        domain = (shape_of(head, self.shapes) or (None,))[0] or unsized(member.sort)
        return domain == shape_of(member, self.shapes)

    def _function(self, term: Term) -> Term:
        head, args = spine(term)
        if not isinstance(head, Lambda):
            return apply(head, *map(self.read_back, args))
        indices, body, inside = list[Var](), term, self
        while isinstance(body.sort, Arrow) and is_array(term.sort):
            index, body, inside = inside.opened(body)
            indices.append(index)
        if len(indices) in (1, 2) and (found := inside.whole(body, indices, len(indices) == 1)):
            return mark("array", found.term, sort=term.sort)
        symbol, body, inside = self.opened(term)
        return abstract(symbol, inside.read_back(body))

    def ranges(self, formula: Term, most: int) -> tuple[list[Var], list[Term], Term, Scope]:
        """The indices and sizes of a few like quantifiers over ranges, and what is under them."""
        quantifier, indices, sizes, scope = operation(formula)[0], list[Var](), list[Term](), self
        while len(indices) < most and operation(formula)[0] == quantifier:
            index, body, inside = scope.opened(spine(formula)[1][0])
            link, sides = operation(body)
            is_guarded = link == ("implies" if quantifier == "forall" else "and")
            limits = index_range(sides[0]) if is_guarded else None
            if not limits or limits[0] != index or limits[1].free & {index, *indices}:
                break
            indices, sizes = [*indices, index], [*sizes, limits[1]]
            formula, scope = sides[1], inside.assuming(sides[0])
        return indices, sizes, formula, scope

    def entrywise(self, formula: Term) -> Term | None:
        """`X = Y`, its denial, or a bound on the largest entry, if that is all the formula says."""
        if (quantifier := operation(formula)[0]) not in ("forall", "exists"):
            return None
        indices, sizes, body, inside = self.ranges(formula, 2)
        relation, sides = operation(body)
        if not indices:
            return None
        if relation == ("=" if quantifier == "forall" else "!="):
            left, right = (inside.whole(each, indices) for each in sides)
            if left and right and self._spans(self._shared(left, right), sizes):
                return op(relation, left.term, right.term)
        if quantifier == "forall" and relation in ("<", "<=") and spine(sides[0])[0] is ABS:
            found, limit = inside.whole(spine(sides[0])[1][0], indices), sides[1]
            # Of no entries the norm is 0, which a negative limit would not bound.
            is_safe = self.context.is_positive(limit, or_zero=relation == "<=") or all(
                self.context.at_most(ONE, size) for size in sizes
            )
            is_norm = self.writer.has_norms and is_safe and limit.free.isdisjoint(indices)
            if is_norm and found and self._spans(found.axes, sizes):
                return op(relation, mark("max_norm", found.term), self.read_back(limit))
        return None

    def whole(self, entry: Term, indices: Sequence[Var], pads: bool = False) -> Whole | None:
        """The vector or matrix with this entry. With `pads`, a number may be added to a vector."""
        name, (head, args) = operation(entry)[0], spine(entry)
        if entry.sort != REAL or not entry.free.issuperset(indices):
            return None
        if name in ("+", "-", "neg", "*", "/"):
            return self._arithmetic(name, args, indices, pads)
        if head is SUM and args[0].free.isdisjoint(indices):
            return self._any_product(args[0], args[1], indices) or self._sum(
                args[0], args[1], indices
            )
        if name or about(head).notation or not isinstance(head, Var | Defined):
            return None
        if found := self._named(entry, indices):
            return found
        if len(indices) == 2 and (found := self._named(entry, indices[::-1])):
            return Whole(mark("transpose", found.term), found.axes[::-1])
        if len(indices) == 1 and args[-1].sort == INT and indices[0] not in args[-1].free:
            found = self._named(entry, [*indices, args[-1]], indices)
            column = self.read_back(args[-1])
            return found and Whole(mark("column", found.term, column), found.axes[:1])
        return None

    def _named(self, entry: Term, last: Sequence[Term], hidden: Sequence[Var] = ()) -> Whole | None:
        """A symbol or a definition, whose last arguments are these."""
        head, args = spine(entry)
        first = args[: -len(last)]
        if args[len(first) :] != tuple(last) or len(first) < about(head).implicit:
            return None
        if (named := apply(head, *first)).free & {*(hidden or last)}:
            return None
        if isinstance(head, Defined):
            sizes = [declared(head, first).get(each) for each in head.parameters[len(first) :]]
        else:
            sizes = [_ENDLESS if e is None else e for e in shape_of(named, self.shapes) or ()]
        axes = tuple(each if isinstance(each, Term) else None for each in sizes)
        return Whole(mark("whole", self.read_back(named)), axes)

    def _arithmetic(
        self, name: str, args: Sequence[Term], indices: Sequence[Var], pads: bool
    ) -> Whole | None:
        varies = [not each.free.isdisjoint(indices) for each in args]
        is_scaled = name in ("*", "/")
        if (is_scaled and all(varies)) or (name == "/" and varies[1]):
            return None
        parts = []
        for each, is_whole in zip(args, varies, strict=True):
            if is_whole and (found := self.whole(each, indices, pads)):
                parts.append(found)
            elif not is_whole and (is_scaled or pads):
                factor = self.read_back(each)
                term = factor if is_scaled else op("*", factor, mark("ones"))
                parts.append(Whole(term, (None,) * len(indices)))
            else:
                return None
        axes = self._shared(parts[0], parts[-1])
        return None if axes is None else Whole(op(name, *[each.term for each in parts]), axes)

    def _any_product(self, size: Term, summand: Term, indices: Sequence[Var]) -> Whole | None:
        """With its factors in the order of the summand's, so `(AB)^T` and not `B^T A^T`."""
        if len(indices) == 2 and (found := self._product(size, summand, indices[::-1])):
            return Whole(mark("transpose", found.term), found.axes[::-1])
        return self._product(size, summand, indices)

    def _product(self, size: Term, summand: Term, indices: Sequence[Var]) -> Whole | None:
        inner, body, inside = self.opened(summand)
        if operation(body)[0] != "*":
            return None
        first, second = spine(body)[1]
        if indices[0] in second.free or not first.free.isdisjoint(indices[1:]):
            return None
        left = inside.whole(first, [indices[0], inner])
        right = left and inside.whole(second, [inner, *indices[1:]])
        if left and right and self._meet(left.axes[1], right.axes[0], size):
            return Whole(op("*", left.term, right.term), (left.axes[0], *right.axes[1:]))
        return None

    def _sum(self, size: Term, summand: Term, indices: Sequence[Var]) -> Whole | None:
        index, body, inside = self.opened(summand)
        found = inside.assuming(in_range(index, size)).whole(body, indices)
        if not found or any(each is not None and index in each.free for each in found.axes):
            return None
        return Whole(apply(SUM, self.read_back(size), abstract(index, found.term)), found.axes)

    def _product_entry(self, total: Term) -> Term | None:
        """`(AB)_{r,c}` or `(Ax)_r`."""
        size, summand = spine(total)[1]
        free = [e for e in subterms(summand) if isinstance(e, Var) and e.sort == INT]
        free = [each for each in free if each not in size.free][:3]
        for indices in (*permutations(free, 2), *permutations(free, 1)):
            found = self._product(size, summand, indices)
            if found and all(e is not None and e != _ENDLESS for e in found.axes):
                sort = arrow([INT] * len(indices), REAL)
                return apply(mark("array", found.term, sort=sort), *indices)
        return None

    def _bracketed(self, term: Term) -> Term | None:
        """An inner product or a norm, if its range is that of its vectors."""
        head, args = spine(term)
        if not self.writer.has_norms or not (head is SUM or head in _BRACKETED):
            return None
        index, body, inside = self.opened(args[-1])
        entries = [apply(each, index) for each in args[1:]]
        if head is SUM:  # but a sum of weights times values reads better as it is
            has_own = any(isinstance(e, Defined) and not about(e).standard for e in subterms(body))
            entries = [*spine(body)[1]] if operation(body)[0] == "*" and not has_own else []
        found = [e for each in entries if (e := inside.whole(each, [index]))]
        if not found or len(found) < len(entries):
            return None
        if not self._meet(found[0].axes[0], found[-1].axes[0], args[0]):
            return None
        if head is SUM and entries[0] == entries[1]:
            return op("*", *[mark("norm", found[0].term)] * 2)
        return mark(_BRACKETED.get(head, "inner"), *[each.term for each in found])

    def _shared(self, first: Whole, second: Whole) -> tuple[Term | None, ...] | None:
        pairs = list(zip(first.axes, second.axes, strict=True))
        if all(a is None or b is None or self.context.equal(a, b) for a, b in pairs):
            return tuple(b if a is None else a for a, b in pairs)
        return None

    def _meet(self, first: Term | None, second: Term | None, size: Term) -> bool:
        known = [each for each in (first, second) if each is not None]
        return bool(known) and all(self.context.equal(each, size) for each in known)

    def _spans(self, axes: Sequence[Term | None] | None, sizes: Sequence[Term]) -> bool:
        return axes is not None and all(map(self._meet, axes, axes, sizes))


def _binding(symbol: Var, body: Term) -> Term:
    """It keeps the symbol's name, which `j -> x_j` would lose by shortening to `x`."""
    function = abstract(symbol, body)
    if isinstance(function, Lambda) or body.sort == INT:
        return function
    return abstract(symbol, mark("whole", body, sort=body.sort))


def _is_squared_norm(term: Term) -> bool:
    name, args = operation(term)
    head = spine(args[0])[0] if name == "*" and args[0] == args[1] else None
    return isinstance(head, Var) and head.name == "@norm"
