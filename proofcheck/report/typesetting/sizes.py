"""The sizes of a statement's vectors, matrices, sets and functions, from where it reads them.

An index has a size only if every read lies inside it, so that no other entry can matter. An array
that goes into definitions has the size that it has in one of them, or none.

A set or a function could read all of the vector that it is given. It has a sized domain if a
definition's `sizes` say so; or if the statement holds for all such functions, and so for those that
read no more. Either way, each vector that it is given must have just that size.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count

from proofcheck.kernel.definitions import Defined, Opaque
from proofcheck.kernel.primitives import TRUE, in_range, number, operation
from proofcheck.kernel.terms import (
    BOOL,
    INT,
    App,
    Arrow,
    Lambda,
    Sort,
    Term,
    Var,
    apply,
    spine,
    substitute,
)
from proofcheck.language.claims import Point
from proofcheck.language.expressions import Datum, as_term
from proofcheck.language.names import fresh
from proofcheck.language.notation import Shape, Size, about, arguments_of
from proofcheck.language.printing.paper import members

from .ranges import ONE, ZERO, Context, has_functions, simplified

Slot = tuple[Var, int]  # an argument of a symbol
MOST_UNFOLDINGS = 400  # after which a definition counts as reading all that it is given


def apart(term: Term, serial: Iterator[int]) -> Term:
    """The same term, in which each bound symbol has a name of its own, such as `x#3`."""
    if isinstance(term, Lambda):
        return Lambda(f"{term.name}#{next(serial)}", term.argument, apart(term.body, serial))
    if isinstance(term, App):
        return App(term.head, tuple(apart(each, serial) for each in term.args))
    return term


def bound_by(function: Term) -> Var:
    sort = arguments_of(function.sort)[0]
    name = function.name if isinstance(function, Lambda) else "j#" if sort == INT else "x#"
    return Var(name, sort)


def unsized(sort: Sort) -> Shape:
    return (None,) * len(arguments_of(sort))


def moved(size: Size, values: Mapping[Var, Term]) -> Size:
    """With these values for its symbols. One that mentions any other is unknown."""
    if isinstance(size, tuple):
        return tuple(moved(each, values) for each in size)
    return substitute(size, values) if size is not None and size.free <= values.keys() else None


def declared(constant: Defined | Opaque, args: Sequence[Term]) -> dict[Var, Size]:
    """What a definition says of the sizes of its parameters, at these arguments."""
    values = dict(zip(constant.parameters, args, strict=False))
    return {parameter: moved(size, values) for parameter, size in about(constant).sizes}


@lru_cache(maxsize=2**10)
def _own_shapes(constant: Defined) -> dict[Var, Shape]:
    """Those that its printed definition gives to its parameters."""
    sizes = about(constant).sizes
    given = [in_range(each, simplified(size)) for each, size in sizes if isinstance(size, Term)]
    given.append(constant.domain if about(constant).stated_domain else TRUE)
    context = Context(symbols_in(tuple(size for _, size in sizes)).union(constant.parameters))
    serial = count()
    terms = [apart(each, serial) for each in (*given, constant.body)]
    for each in terms[:-1]:
        context = context.assuming(each)
    stated = [pair for pair in sizes if isinstance(pair[1], tuple)]
    return inferred(terms, context, constant.parameters, stated)


def _meanings(constant: Defined, args: Sequence[Term], context: Context) -> dict[Var, Term]:
    """Its arguments. A symbol that only its sizes have is the statement's, if its arrays are."""
    values = dict(zip(constant.parameters, args, strict=True))
    is_own = all(arg == each for each, arg in values.items() if isinstance(each.sort, Arrow))
    return {each: each for each in context.symbols if is_own} | values


def read_outside(terms: Sequence[Term], context: Context) -> list[Defined]:
    """The named matrices, and the like, whose entries here are not seen to lie in their shapes."""
    reads = _OwnReads(context)
    for term in terms:
        reads.walk(term, context)
    return list(reads.outside)


def is_complete(size: Size) -> bool:
    return all(map(is_complete, size)) if isinstance(size, tuple) else size is not None


def agree(first: Size, second: Size, context: Context) -> bool:
    """Whether both are known, and equal."""
    if isinstance(first, tuple) and isinstance(second, tuple):
        return all(agree(*pair, context) for pair in zip(first, second, strict=True))
    return isinstance(first, Term) and isinstance(second, Term) and context.equal(first, second)


def symbols_in(size: Size) -> frozenset[Var]:
    if isinstance(size, tuple):
        return frozenset[Var]().union(*map(symbols_in, size))
    return frozenset() if size is None else size.free


def shape_of(term: Term, shapes: Mapping[Var, Shape]) -> Shape | None:
    """That of a symbol with some of its arguments, such as a row of a matrix."""
    head, args = spine(term)
    return shapes.get(head, unsized(head.sort))[len(args) :] if isinstance(head, Var) else None


def inferred(
    terms: Sequence[Term],
    context: Context,
    general: Collection[Var] = (),
    stated: Sequence[tuple[Var, Size]] = (),
    witness: Point | None = None,
) -> dict[Var, Shape]:
    """The shapes of the symbols, free or bound, of terms whose bound symbols are `apart`.

    What is said holds for all values of the `general` symbols. `stated` are sizes to try first.
    A false claim has only sizes that its `witness` respects.
    """

    def read(domains: Mapping[Slot, Size] | None) -> _Reads:
        reads = _Reads(context, domains, witness)
        for symbol, size in stated:
            reads.whole(symbol, size, context)
        for term in terms:
            reads.walk(term, context)
        return reads

    reads = read(None)
    shapes, domains = reads.shapes(), dict[Slot, Size]()
    if not reads.handed:
        return shapes
    # The symbols with a declared domain come first, and pass it on through what they are given.
    for known in (reads.given, shapes):
        for slot, uses in reads.handed.items():
            if slot in domains or not (
                slot[0] in general or (known is reads.given and reads.stays_inside(slot))
            ):
                continue
            offers = [shape_of(arg, known) for arg, _ in uses]
            scope = reads.scope(slot[0])
            for shape in [e for e in offers if e and is_complete(e) and symbols_in(e) <= scope][:1]:
                domains[slot] = shape
                shapes |= {arg: shape for arg, _ in uses if isinstance(arg, Var)}
    while True:
        reads = read(domains)
        shapes = reads.shapes()
        kept = {slot: size for slot, size in domains.items() if reads.fits(slot, shapes)}
        if len(kept) == len(domains):
            return shapes
        domains = kept


class _Reads:
    """Without `domains`, a first look, which leaves out what functions read of their arguments."""

    def __init__(
        self, outermost: Context, domains: Mapping[Slot, Size] | None, witness: Point | None = None
    ) -> None:
        self.handed: dict[Slot, list[tuple[Term, Context]]] = defaultdict(list)
        self.given: dict[Var, Shape] = {}  # stand-ins for the arguments of a sized function
        self._outermost, self._domains, self._witness = outermost, domains, witness
        self._indices: dict[Slot, list[tuple[Term, Context]]] = defaultdict(list)
        # Each index that runs through a whole vector, and its size.
        self._exact: dict[Term, Term] = {}
        self._suggested: dict[Term, Term] = {}  # the same, as a definition is printed
        self._in_definitions: set[Var] = set()
        self._left_out: set[Var] = set()
        self._scopes: dict[Var, frozenset[Var]] = {}
        self._serial, self._unfoldings, self._depth = count(-1, -1), 0, 0

    def scope(self, symbol: Var) -> frozenset[Var]:
        return self._scopes.get(symbol, self._outermost.symbols)

    def walk(self, term: Term, context: Context) -> None:
        name, (head, args) = operation(term)[0], spine(term)
        if isinstance(term.sort, Arrow):
            self.whole(term, None, context)
        elif name in ("forall", "exists"):
            symbol = fresh(bound_by(args[0]), context.symbols)
            self._scopes[symbol] = self._scopes.get(symbol, context.symbols) & context.symbols
            self.walk(apply(args[0], symbol), context.binding(symbol))
        elif name:
            for operand, there in context.operands(term):
                self.walk(operand, there)
        elif isinstance(head, Var):
            for position, arg in enumerate(args):
                self._argument((head, position), arg, context)
        elif isinstance(head, Defined | Opaque):
            self._constant(head, args, context)
        else:
            for arg in args:
                self.walk(arg, context)

    def whole(self, term: Term, shape: Size, context: Context, is_left_out: bool = False) -> None:
        """Read it within the shape. If `is_left_out`, that only suggests the sizes that it has."""
        sizes = shape if isinstance(shape, tuple) else unsized(term.sort)
        for sort, size in zip(arguments_of(term.sort), sizes, strict=True):
            symbol = Var(f"#{next(self._serial)}", sort)
            term, context = apply(term, symbol), context.binding(symbol)
            if isinstance(size, tuple):
                self.given[symbol] = size
            elif size is not None:
                (self._suggested if is_left_out else self._exact)[symbol] = size
                context = context.assuming(in_range(symbol, size))
            elif is_left_out:
                self._left_out.add(symbol)
        self.walk(term, context)

    def _argument(self, slot: Slot, arg: Term, context: Context) -> None:
        if isinstance(arg.sort, Arrow):
            self.handed[slot].append((arg, context))
            self.whole(arg, (self._domains or {}).get(slot), context, self._domains is None)
            return
        if arg.sort == INT and arg.free.isdisjoint(self._left_out):
            self._indices[slot].append((arg, context))
        self.walk(arg, context)

    def _constant(self, head: Defined | Opaque, args: tuple[Term, ...], context: Context) -> None:
        notation, sizes = about(head).notation, declared(head, args)
        if notation and notation.operator:
            index = fresh(bound_by(args[-1]), context.symbols)
            inside = context.binding(index).assuming(in_range(index, args[-2]))
            self.walk(apply(args[-1], index), inside)
            for arg in args[:-1]:
                self.walk(arg, context)
            return
        on_domains = any(isinstance(e, Arrow) for p in sizes for e in arguments_of(p.sort))
        unfolds = isinstance(head, Defined) and head.itself is None and not on_domains
        unfolds &= any(map(has_functions, args)) and self._unfoldings < MOST_UNFOLDINGS
        for parameter, arg in zip(head.parameters, args, strict=True):
            if not unfolds or (isinstance(arg.sort, Arrow) and is_complete(sizes.get(parameter))):
                self.whole(arg, sizes.get(parameter), context)
        if unfolds and isinstance(head, Defined):
            self._unfold(head, args, context)

    def _unfold(self, head: Defined, args: tuple[Term, ...], context: Context) -> None:
        meanings = _meanings(head, args, context)
        for parameter in () if self._depth else head.parameters:
            if shape := _own_shapes(head).get(parameter):
                self.whole(meanings[parameter], moved(shape, meanings), context, is_left_out=True)
        self._in_definitions.update(*[arg.free for arg in args if isinstance(arg.sort, Arrow)])
        self._unfoldings, self._depth = self._unfoldings + 1, self._depth + 1
        self.walk(head.at(apart(head.body, self._serial), args), context)
        self._depth -= 1

    def shapes(self) -> dict[Var, Shape]:
        sizes: dict[Slot, Size] = {slot: self._size(slot) for slot in self._indices}
        sizes |= self._domains or {}
        return {
            symbol: tuple(sizes.get((symbol, n)) for n in range(len(arguments_of(symbol.sort))))
            for symbol in dict.fromkeys(symbol for symbol, _ in sizes)
        }

    def _size(self, slot: Slot) -> Term | None:
        reads = self._indices[slot]
        exact = [(self._exact[index], there) for index, there in reads if index in self._exact]
        suggested = [self._suggested[index] for index, _ in reads if index in self._suggested]
        suggested = [size for size in suggested if size.free <= self.scope(slot[0])]
        guesses = [simplified(size) for size in [size for size, _ in exact] or suggested]
        # Entries at numerals do not tell the size that a definition has in mind.
        if not guesses and (slot[0] not in self._in_definitions or any(e.free for e, _ in reads)):
            guesses = sorted((at.ceiling(e) for e, at in reads), key=lambda each: not each.free)
        for size in dict.fromkeys(guesses):
            if (
                size.free <= self.scope(slot[0])
                and not has_functions(size)
                and all(there.equal(size, other) for other, there in exact)
                and all(there.below(index, size) for index, there in reads)
                and not all(there.at_most(size, ZERO) for _, there in reads)
                and self._is_respected(size, slot)
            ):
                return size
        return None

    def _is_respected(self, size: Size, slot: Slot) -> bool:
        """Whether the size is positive at the witness, and is the length of what that lists."""
        if isinstance(size, tuple):
            return all(self._is_respected(each, slot) for each in size)
        if self._witness is None or size is None:
            return True
        context, point = self._outermost, self._witness
        known = [each for each in size.free if each.name in point]
        size = substitute(size, {each: as_term(point[each.name], each.sort) for each in known})
        lengths = _lengths(point.get(slot[0].name, 0), slot[1])
        return context.at_most(ONE, size) and all(context.equal(size, e) for e in lengths)

    def stays_inside(self, slot: Slot) -> bool:
        """A function that is continuous on a set, say, may read any coordinate outside it."""
        result = apply(slot[0], *[Var("", each) for each in arguments_of(slot[0].sort)]).sort
        return result == BOOL or all(
            arg in self.given or any(arg in members(fact) for fact in there.facts)
            for arg, there in self.handed[slot]
        )

    def fits(self, slot: Slot, shapes: Mapping[Var, Shape]) -> bool:
        """Whether each symbol that the function is given has the size of its domain."""
        known, domain = {**shapes, **self.given}, (self._domains or {})[slot]
        found = [(shape_of(arg, known), there) for arg, there in self.handed[slot]]
        return self._is_respected(domain, slot) and all(
            shape is None or agree(shape, domain, there) for shape, there in found
        )


class _OwnReads(_Reads):
    """Those of the terms themselves, and not of the definitions in them."""

    def __init__(self, outermost: Context) -> None:
        super().__init__(outermost, None)
        self.outside: dict[Defined, None] = {}

    def _constant(self, head: Defined | Opaque, args: tuple[Term, ...], context: Context) -> None:
        if isinstance(head, Defined) and head.body.sort != BOOL:
            named = sorted(context.symbols, key=lambda each: each.name, reverse=True)
            values: dict[Var, Term] = {Var(e.name.partition("#")[0], e.sort): e for e in named}
            values |= zip(head.parameters, args, strict=True)
            for index, size in about(head).sizes:
                if isinstance(size, Term) and not self._is_handed_on(values[index]):
                    limit = moved(size, values)
                    if not (isinstance(limit, Term) and context.below(values[index], limit)):
                        self.outside[head] = None
        super()._constant(head, args, context)

    def _is_handed_on(self, index: Term) -> bool:
        """Whether it only stands for a whole array, which is an argument of no stated size."""
        return any(each.name[0] == "#" and each not in self._exact for each in index.free)

    def _unfold(self, head: Defined, args: tuple[Term, ...], context: Context) -> None:
        for arg in args:
            self.walk(arg, context)


def _lengths(value: Datum, axis: int) -> list[Term]:
    if not isinstance(value, list | tuple):
        return []
    if axis:
        return [length for each in value for length in _lengths(each, axis - 1)]
    return [number(len(value), INT)]
