"""Counting from 1, as a change of variables that keeps the value of every formula.

Each function `y` of an integer becomes `y'(i) = y(i - 1)`, and each symbol `j` that serves as an
index becomes `j' = j + 1`. Which symbols count as indices decides only how tidy the result is.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from proofcheck.kernel.definitions import Defined, Opaque
from proofcheck.kernel.primitives import BINDERS, RELATIONS, number, op, operation
from proofcheck.kernel.terms import (
    INT,
    Arrow,
    Bound,
    Lambda,
    Number,
    Term,
    Var,
    abstract,
    apply,
    spine,
    substitute,
    subterms,
)
from proofcheck.language.expressions import index_range
from proofcheck.language.names import fresh
from proofcheck.language.notation import about

from .sizes import declared, symbols_in

Offset = tuple[Term, int]  # a term, and a whole number that is yet to be added to it

_TIGHTER = {("<", -1): "<=", (">=", -1): ">", ("<=", 1): "<", (">", 1): ">="}


class Indexing:
    """For a document that prints these terms. From 0, as the kernel counts, nothing changes."""

    def __init__(self, terms: Iterable[Term], first: int) -> None:
        self.first = first
        self._votes: Counter[str] = Counter()
        self._constants: dict[Term, Defined | Opaque] = {}
        self._recursions: dict[Var, Defined] = {}
        for term in terms if first else ():
            self._count(term, ())

    def translated(self, term: Term) -> Term:
        return self._shifted(term, 0)

    def value_of(self, symbol: Var | Defined, value: Term) -> Term:
        """What the translated symbol is worth, where the symbol has this value."""
        return self._shifted(value, self._step(symbol))

    def subscript(self, index: Term) -> Term:
        return self._shifted(index, 1)

    def constant(self, constant: Defined | Opaque) -> Defined | Opaque:
        if isinstance(constant, Opaque) or not self.first:
            return constant
        if constant not in self._constants:
            self._constants[constant] = self._redefined(constant)
        return self._constants[constant]

    def _count(self, term: Term, bound: tuple[str, ...]) -> None:
        """A vote for each use of a name as an index, and one against for each use as a size."""
        if isinstance(term, Lambda):
            return self._count(term.body, (term.name, *bound))
        head, args = spine(term)
        notation, uses = about(head).notation, list[tuple[Term, int]]()
        if bounds := index_range(term):
            uses = [(bounds[0], 1), (bounds[1], -1)]
        elif notation and notation.operator and len(args) >= 2:
            uses = [(args[-2], -1), (_opened(args[-1])[0], 1)]
        elif isinstance(head, Var | Bound):
            uses = [(arg, 1) for arg in args]
        elif isinstance(head, Defined):
            uses = [
                (arg, 1)
                for parameter, arg in zip(head.parameters, args, strict=False)
                if isinstance(spine(arg)[0], Defined) and self._step(parameter)
            ]
        uses += [(index, 1) for index, size in about(head).sizes if isinstance(size, Term)]
        for part, vote in uses:
            subject = spine(part)[0]
            if isinstance(subject, Bound) and subject.index < len(bound):
                self._votes[_stem(bound[subject.index])] += vote
            elif isinstance(subject, Var | Defined):
                self._votes[_stem(subject.name)] += vote
        for arg in args:
            self._count(arg, bound)

    def _step(self, named: Var | Defined) -> int:
        """1 for a symbol, or the value of a definition, that counts as an index."""
        sort = named.body.sort if isinstance(named, Defined) else named.sort
        if notation := about(named).notation:
            # It keeps its meaning: `arg max` is one of the indices that it runs over.
            return int(sort == INT and about(named).standard and notation.operator)
        return int(sort == INT and not about(named).standard and self._votes[_stem(named.name)] > 0)

    def _steps(self, constant: Defined | Opaque) -> list[int]:
        """Standard notation, such as a power, keeps its meaning; so does a recursion's counter."""
        details = about(constant)
        fixed: set[Term] = set(constant.parameters) if details.standard else set()
        if details.notation or details.phrase:  # "k is even" must not get another k
            fixed |= set(constant.parameters[details.implicit :]) - _indices_of(constant)
        if isinstance(constant, Defined) and constant.itself is not None:
            fixed.add(operation(operation(constant.body)[1][0])[1][0])
        return [0 if each in fixed else self._step(each) for each in constant.parameters]

    def _redefined(self, constant: Defined) -> Defined:
        # A parameter that keeps its value hides under a name that is no index.
        pairs = zip(constant.parameters, self._steps(constant), strict=True)
        hidden = {each: Var(f"{each.name} kept", each.sort) for each, step in pairs if not step}
        if constant.itself is not None:
            hidden[constant.itself] = Var(f"itself {len(self._recursions)}", constant.itself.sort)
            self._recursions[hidden[constant.itself]] = constant
        restored = {alias: each for each, alias in hidden.items()}
        body, domain = (
            substitute(self._shifted(substitute(term, hidden), step), restored)
            for term, step in ((constant.body, self._step(constant)), (constant.domain, 0))
        )
        return replace(constant, body=body, domain=domain, about=about(constant))

    def _shifted(self, term: Term, by: int) -> Term:
        if not self.first:
            return term
        core, offset = self._offset(term)
        return _plus(core, offset + by)

    def _offset(self, term: Term) -> Offset:
        name, args = operation(term)
        if name in BINDERS:
            symbol, body = _opened(args[0])
            whole = op(name, abstract(symbol, self.translated(body)))
            return whole, -self._step(symbol) if name == "choose" else 0
        if name:
            return _combined(name, [self._offset(arg) for arg in args])
        if isinstance(term.sort, Arrow):
            symbol, body = _opened(term)
            body = self.translated(body)
            if symbol.sort == INT and not self._step(symbol):
                body = _tidied(substitute(body, {symbol: _plus(symbol, -1)}))
            return abstract(symbol, body), 0
        head, args = spine(term)
        steps, offset = [int(arg.sort == INT) for arg in args], 0
        constant = self._recursions.get(head, head) if isinstance(head, Var) else head
        if isinstance(constant, Defined | Opaque):
            steps = self._steps(constant)
            offset = -self._step(constant) if isinstance(constant, Defined) else 0
            head = self.constant(constant) if head is constant else head
        elif isinstance(head, Var):
            offset = -self._step(head)
        elif args:  # a chosen function
            head, args, steps = self._offset(apply(head, args[0]))[0], args[1:], steps[1:]
        return apply(head, *map(self._shifted, args, steps)), offset


def _indices_of(constant: Defined | Opaque) -> set[Var]:
    """The symbols that it gives a range, or has in a subscript and never as a size."""
    details = about(constant)
    latex = details.notation.latex if details.notation else ""
    low = re.findall(r"\$\(?(\w+'*)", " ".join(re.findall(r"_(?:\{[^{}]*|\$\w+)", latex)))
    found, sizes = {each for each in constant.parameters if each.name in low}, set[Var]()
    body = subterms(constant.body) if isinstance(constant, Defined) else ()
    for part in body:
        head, args = spine(part)
        if not operation(part)[0] and not about(head).standard:
            found.update(*[arg.free for arg in args if arg.sort == INT])
        if isinstance(head, Defined | Opaque):
            sizes |= symbols_in(tuple(declared(head, args).values()))
    sizes |= symbols_in(tuple(size for _, size in details.sizes))
    return (found - sizes) | {parameter for parameter, _ in details.sizes}


def _stem(name: str) -> str:
    return name.lstrip("#").rstrip("'")


def _opened(function: Term) -> tuple[Var, Term]:
    assert isinstance(function.sort, Arrow)
    sort = function.sort.argument
    name = function.name if isinstance(function, Lambda) else "j" if sort == INT else "x"
    symbol = fresh(Var(name, sort), function.free)
    return symbol, apply(function, symbol)


def _combined(name: str, operands: list[Offset]) -> Offset:
    """A primitive, with the offsets of its operands carried outwards as far as they go."""
    cores, offsets = [core for core, _ in operands], [offset for _, offset in operands]
    if not any(offsets):
        return op(name, *cores), 0
    if name in ("+", "-"):
        return op(name, *cores), offsets[0] + (offsets[1] if name == "+" else -offsets[1])
    if name == "if":
        common = offsets[1] or offsets[2]
        branches = [_plus(core, offset - common) for core, offset in operands[1:]]
        return op(name, cores[0], *branches), common
    if name not in RELATIONS:
        return op(name, *[_plus(*operand) for operand in operands]), 0
    (left, right), excess = cores, offsets[0] - offsets[1]
    if isinstance(left, Number):
        return op(name, _plus(left, excess), right), 0
    if (name, excess) in _TIGHTER and (name == "<" or not isinstance(right, Number)):
        return op(_TIGHTER[name, excess], left, right), 0
    return op(name, left, _plus(right, -excess)), 0


def _plus(term: Term, amount: int) -> Term:
    if not amount:
        return term
    if isinstance(term, Number):
        return number(term.value + amount, INT)
    name, args = operation(term)
    if name in ("+", "-") and isinstance(args[1], Number):
        return _plus(args[0], amount + int(args[1].value) * (1 if name == "+" else -1))
    if name == "if":
        return op(name, args[0], _plus(args[1], amount), _plus(args[2], amount))
    if name == "+" and isinstance(args[0], Number):
        first = args[0].value + amount
        return op("+", number(first, INT), args[1]) if first else args[1]
    return op("+" if amount > 0 else "-", term, number(abs(amount), INT))


def _tidied(term: Term) -> Term:
    """The term with each `(j - 1) + 1` folded."""
    if isinstance(term, Lambda):
        return Lambda(term.name, term.argument, _tidied(term.body))
    head, args = spine(term)
    term = apply(head, *map(_tidied, args))
    name, args = operation(term)
    if name in ("+", "-") and term.sort == INT and isinstance(args[1], Number) and args[1].value:
        return _plus(args[0], int(args[1].value) * (1 if name == "+" else -1))
    return term
