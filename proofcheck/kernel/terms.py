"""Immutable, simply typed terms.

A bound variable is the distance to its binder, so substitution cannot capture, and terms that
differ only in bound names are equal. Applying a lambda substitutes; nothing else is simplified.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Never, cast


class KernelError(Exception):
    """A term is ill formed, or a rule does not apply."""


class Base(StrEnum):
    BOOL = "Bool"
    INT = "Int"
    REAL = "Real"


BOOL, INT, REAL = Base.BOOL, Base.INT, Base.REAL


@dataclass(frozen=True)
class Arrow:
    """The sort of functions from `argument` to `result`."""

    argument: Sort
    result: Sort

    def __post_init__(self) -> None:
        require_sort(self.argument)
        require_sort(self.result)

    def __str__(self) -> str:
        return f"({self.argument} -> {self.result})"


Sort = Base | Arrow


def require_sort(sort: object) -> None:
    if not isinstance(sort, Sort):
        raise KernelError(f"{sort!r} is not a sort")


def arrow(arguments: Sequence[Sort], result: Sort) -> Sort:
    return Arrow(arguments[0], arrow(arguments[1:], result)) if arguments else result


_NOTHING: frozenset[Never] = frozenset()
_set = object.__setattr__  # `vars` would give each term a dictionary, of thrice its size


class Term:
    """`free` holds the symbols, and `loose` the bound variables whose binder lies outside."""

    sort: Sort
    free: frozenset[Var]
    loose: frozenset[tuple[int, Sort]]
    reach: int  # how many binders lie between it and the farthest of those
    _key: Hashable
    _hash: int

    def _seal(self, key: Hashable, sort: Sort, parts: Sequence[Term] = ()) -> None:
        reach = 0
        free: frozenset[Var] = _NOTHING
        loose: frozenset[tuple[int, Sort]] = _NOTHING
        for part in parts:  # a part's set is shared where it will do, which saves much time
            if part.free and not part.free <= free:
                free = free | part.free if free else part.free
            if part.reach and not part.loose <= loose:
                loose = loose | part.loose if loose else part.loose
                reach = max(reach, part.reach)
        _set(self, "_key", key)
        _set(self, "_hash", hash(key))
        _set(self, "sort", sort)
        _set(self, "free", free)
        _set(self, "loose", loose)
        _set(self, "reach", reach)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            type(other) is type(self) and self._hash == other._hash and self._key == other._key
        )

    def __bool__(self) -> bool:
        raise KernelError("a term has no truth value in Python")


@dataclass(frozen=True, eq=False)
class Var(Term):
    name: str
    sort: Sort

    def __post_init__(self) -> None:
        require_sort(self.sort)
        self._seal((self.name, self.sort), self.sort)
        _set(self, "free", frozenset([self]))


@dataclass(frozen=True, eq=False)
class Bound(Term):
    index: int
    sort: Sort

    def __post_init__(self) -> None:
        if type(self.index) is not int or self.index < 0:
            raise KernelError("a bound variable's index is a natural number")
        require_sort(self.sort)
        self._seal((self.index, self.sort), self.sort)
        _set(self, "loose", frozenset([(self.index, self.sort)]))
        _set(self, "reach", self.index + 1)


@dataclass(frozen=True, eq=False)
class Number(Term):
    value: Fraction
    sort: Sort

    def __post_init__(self) -> None:
        parts = self.value.as_integer_ratio() if type(self.value) is Fraction else (None, None)
        if type(parts[0]) is not int or type(parts[1]) is not int:  # numpy's would wrap around
            raise KernelError(f"{self.value!r} is not an exact fraction")
        require_sort(self.sort)
        if self.sort != REAL and (self.sort != INT or self.value.denominator != 1):
            raise KernelError(f"{self.value} is not of sort {self.sort}")
        self._seal((parts, self.sort), self.sort)


class Constant(Term):
    """A primitive, a defined constant or an opaque predicate."""

    name: str


@dataclass(frozen=True, eq=False)
class App(Term):
    head: Term
    args: tuple[Term, ...]

    def __post_init__(self) -> None:
        if isinstance(self.head, (App, Lambda)) or type(self.args) is not tuple or not self.args:
            raise KernelError("build an application with apply()")
        sort = self.head.sort
        for arg in self.args:
            if not isinstance(sort, Arrow) or sort.argument != arg.sort:
                raise KernelError(f"a term of sort {sort} takes no argument of sort {arg.sort}")
            sort = sort.result
        self._seal((self.head, self.args), sort, (self.head, *self.args))


@dataclass(frozen=True, eq=False)
class Lambda(Term):
    """`name` is only a hint for printing."""

    name: str
    argument: Sort
    body: Term

    def __post_init__(self) -> None:
        if any(index == 0 and sort != self.argument for index, sort in self.body.loose):
            raise KernelError(f"the bound variable {self.name} is used at two sorts")
        self._seal((self.argument, self.body), Arrow(self.argument, self.body.sort), (self.body,))
        loose = frozenset((i - 1, sort) for i, sort in self.body.loose if i > 0)
        _set(self, "loose", loose or _NOTHING)
        _set(self, "reach", max(self.body.reach - 1, 0))


def spine(term: Term) -> tuple[Term, tuple[Term, ...]]:
    return (term.head, term.args) if isinstance(term, App) else (term, ())


def apply(function: Term, *args: Term) -> Term:
    if args and not isinstance(function, (App, Lambda)):
        return App(function, args)
    while args and isinstance(function, Lambda):
        if function.argument != args[0].sort:
            raise KernelError(f"{function.name} has sort {function.argument}, not {args[0].sort}")
        function, args = _plug(function.body, args[0]), args[1:]
    head, earlier = spine(function)
    return App(head, earlier + args) if args else function


def bind(name: str, argument: Sort, body: Term) -> Term:
    """The lambda with this body; `j -> y(j)` is `y` itself."""
    if isinstance(body, App) and isinstance(last := body.args[-1], Bound) and last.index == 0:
        rest = apply(body.head, *body.args[:-1])
        if last.sort == argument and all(index > 0 for index, _ in rest.loose):
            return shift(rest, -1)
    return Lambda(name, argument, body)


def abstract(symbol: Var, body: Term) -> Term:
    return bind(symbol.name, symbol.sort, substitute(body, {symbol: Bound(0, symbol.sort)}))


def substitute(term: Term, values: Mapping[Var, Term]) -> Term:
    """Replace all the symbols at once."""
    for symbol, value in values.items():
        if symbol.sort != value.sort:
            raise KernelError(f"{symbol.name} has sort {symbol.sort}, not {value.sort}")

    return _replace(term, values, frozenset(values), 0)


def shift(term: Term, by: int) -> Term:
    """The same term, moved under `by` more binders."""
    return _map_loose(term, lambda bound, _: Bound(bound.index + by, bound.sort)) if by else term


def subterms(term: Term) -> Iterator[Term]:
    """Each distinct part of the term, from left to right."""
    seen, stack = set(), [term]
    while stack:
        if (part := stack.pop()) not in seen:
            seen.add(part)
            yield part
            if isinstance(part, App):
                stack += reversed((part.head, *part.args))
            elif isinstance(part, Lambda):
                stack.append(part.body)


def _replace(term: Term, values: Mapping[Var, Term], symbols: frozenset[Var], depth: int) -> Term:
    if term.free.isdisjoint(symbols):
        return term
    if isinstance(term, App):
        return apply(*[_replace(part, values, symbols, depth) for part in (term.head, *term.args)])
    if isinstance(term, Lambda):
        return bind(term.name, term.argument, _replace(term.body, values, symbols, depth + 1))
    return shift(values[cast(Var, term)], depth)


def _plug(body: Term, value: Term) -> Term:
    def replace(bound: Bound, depth: int) -> Term:
        return shift(value, depth) if bound.index == depth else Bound(bound.index - 1, bound.sort)

    return _map_loose(body, replace)


def _map_loose(term: Term, change: Callable[[Bound, int], Term], depth: int = 0) -> Term:
    if term.reach <= depth:
        return term
    if isinstance(term, App):
        return apply(*[_map_loose(part, change, depth) for part in (term.head, *term.args)])
    if isinstance(term, Lambda):
        return bind(term.name, term.argument, _map_loose(term.body, change, depth + 1))
    return change(cast(Bound, term), depth)
