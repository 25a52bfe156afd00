"""Terms with Python's operators, so that a statement is written as it is read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import mul

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import SUM
from proofcheck.kernel.domains import conditions
from proofcheck.kernel.primitives import conjunction, conjuncts, in_range, number, op, operation
from proofcheck.kernel.terms import (
    BOOL,
    INT,
    REAL,
    Arrow,
    KernelError,
    Number,
    Sort,
    Term,
    Var,
    abstract,
    apply,
    arrow,
    substitute,
)
from proofcheck.numbers import is_float, rational

from .names import fresh, plain_name, plain_names
from .printing import text
from .standard import ABS, INTEGER_POWER, NATURAL_POWER, REAL_POWER

__all__ = [
    "And",
    "Bool",
    "Choose",
    "Exists",
    "Expr",
    "ForAll",
    "Function",
    "If",
    "Iff",
    "Implies",
    "Int",
    "Lambda",
    "Not",
    "Or",
    "Real",
    "Sum",
    "Vector",
    "big_operator",
    "exact",
    "exp",
    "floor",
    "log",
    "pi",
    "sqrt",
    "symbol",
    "symbols",
]

Bool, Int, Real = BOOL, INT, REAL
Vector = Arrow(INT, REAL)

LARGEST_WRITTEN_OUT_POWER = 8


def Function(*sorts: Sort) -> Sort:
    """The sort of functions; the last sort is that of the value."""
    return arrow(sorts[:-1], sorts[-1])


def _infix(name: str, *, reflected: bool = False) -> Callable[[Expr, Value], Expr]:
    def method(self: Expr, other: Value) -> Expr:
        if name == "*" and hasattr(other, "scaled"):  # a matrix, which scales itself
            return NotImplemented  # type: ignore[no-any-return]
        return _binary(name, other, self) if reflected else _binary(name, self, other)

    return method


@dataclass(frozen=True, eq=False)
class Expr:
    """A number, function or formula. Comparisons build formulas; `/` always divides as reals."""

    term: Term

    __array_priority__ = -1  # numpy's scalars leave `np.int64(2) < x` to us; its arrays do not

    __add__, __radd__ = _infix("+"), _infix("+", reflected=True)
    __sub__, __rsub__ = _infix("-"), _infix("-", reflected=True)
    __mul__, __rmul__ = _infix("*"), _infix("*", reflected=True)
    __truediv__, __rtruediv__ = _infix("/"), _infix("/", reflected=True)
    __floordiv__, __mod__ = _infix("div"), _infix("mod")
    __lt__, __le__, __gt__, __ge__ = _infix("<"), _infix("<="), _infix(">"), _infix(">=")
    __eq__, __ne__ = _infix("="), _infix("!=")  # type: ignore[assignment]

    def __call__(self, *args: Value) -> Expr:
        """A function's value, or the instance of a `ForAll` formula."""
        term = self.term
        match operation(term):
            case "forall", (predicate,) if args:
                return Expr(predicate)(args[0])(*args[1:])
            case "implies", (guard, rest) if args:
                return Expr(op("implies", guard, Expr(rest)(*args).term))
        for arg in args:
            if not isinstance(term.sort, Arrow):
                raise KernelError(f"{self} does not take {len(args)} arguments")
            term = apply(term, as_term(arg, term.sort.argument))
        return Expr(term)

    def below(self, size: Value) -> Expr:
        """`0 <= self < size`."""
        return Expr(in_range(as_term(self, INT), as_term(size, INT)))

    def between(self, low: Value, high: Value) -> Expr:
        """`low <= self <= high`."""
        return And(_binary("<=", low, self), self <= high)

    def at(self, **values: Datum) -> Expr:
        """The same with other values for the named symbols, also inside its definitions."""
        return Expr(substitute(self.term, named_values(self.term.free, values)))

    def unfolded(self) -> Expr:
        """What this defined term stands for."""
        return Expr(operation(rules.unfold(self.term).conclusion)[1][1])

    def __neg__(self) -> Expr:
        if isinstance(self.term.sort, Arrow) and self.term.sort.argument == INT:
            index = Expr(fresh(Var("j", INT), self.term.free))
            return Lambda(index, -self(index))
        return Expr(op("neg", self.term))

    def __pow__(self, exponent: Value) -> Expr:
        """A product for a small whole exponent, and otherwise the power that suits the sorts."""
        if isinstance(fixed := as_term(exponent), Number) and fixed.value.denominator == 1:
            if (exponent := int(fixed.value)) < 0:
                return 1 / self**-exponent
            if 0 < exponent <= LARGEST_WRITTEN_OUT_POWER:
                return reduce(mul, [self] * exponent)
            if exponent == 0 and not conditions(self.term):  # else the base must still be defined
                return exact(1)
        if as_term(exponent).sort != INT:
            return Expr(REAL_POWER)(self, exponent)
        return Expr(INTEGER_POWER if self.term.sort == INT else NATURAL_POWER)(self, exponent)

    def __rpow__(self, base: Value) -> Expr:
        return exact(base) ** self

    def __abs__(self) -> Expr:
        return Expr(ABS)(self)

    def __bool__(self) -> bool:
        raise KernelError(
            f"`{self}` has no truth value in Python: write And(a, b) for `a and b`, "
            "Or and Not likewise, And(a < b, b < c) for `a < b < c`, "
            "and a number of sympy's to the right of `!=`"
        )

    def __repr__(self) -> str:
        return text(self.term)


Value = Expr | int | Fraction
Datum = Value | Sequence["Datum"]  # a list stands for a vector, a list of lists for a matrix


def as_term(value: Datum, sort: Sort | None = None) -> Term:
    """The value as a term. An integer becomes a real where `sort` asks for one."""
    if isinstance(value, Expr):
        term = value.term
    elif (found := rational(value)) is not None:
        is_whole = isinstance(found, int) or (sort == INT and found.denominator == 1)
        term = number(found, INT if is_whole else REAL)
    elif isinstance(value, list | tuple) and isinstance(sort, Arrow) and sort.argument == INT:
        term = _listed(value, sort.result)
    else:
        hint = "; write Fraction(1, 10) or x / 10" if is_float(value) else ""
        raise KernelError(f"{value!r} is not an expression or an exact number{hint}")
    if sort is None or term.sort == sort:
        return term
    if (term.sort, sort) == (INT, REAL):
        return number(term.value, REAL) if isinstance(term, Number) else op("real", term)
    if isinstance(sort, Arrow) and isinstance(term.sort, Arrow):
        index = fresh(Var("j", sort.argument), term.free)
        return abstract(index, as_term(Expr(apply(term, index)), sort.result))
    raise KernelError(f"{Expr(term)} has sort {term.sort}, where {sort} is needed")


def _listed(entries: Sequence[Datum], sort: Sort) -> Term:
    """The function with these values at 0, 1, .., and the last of them at any other index."""
    if not entries:
        raise KernelError("a list of values cannot be empty")
    terms = [as_term(entry, sort) for entry in entries]
    taken = frozenset().union(*[term.free for term in terms])
    indices = [fresh(Var("j", INT), taken)]
    while isinstance(sort, Arrow):
        indices.append(fresh(Var("j", sort.argument), taken.union(indices)))
        terms, sort = [apply(term, indices[-1]) for term in terms], sort.result
    body = terms[-1]
    for position in reversed(range(len(terms) - 1)):
        body = op("if", op("=", indices[0], number(position, INT)), terms[position], body)
    return reduce(lambda inner, index: abstract(index, inner), reversed(indices), body)


def named_values(symbols: frozenset[Var], values: dict[str, Datum]) -> dict[Var, Term]:
    if len(values) != len(values := plain_names(values)):
        raise KernelError("one symbol has two values, under its Greek letter and under its name")
    if unknown := sorted(values.keys() - {symbol.name for symbol in symbols}):
        known = ", ".join(sorted(symbol.name for symbol in symbols)) or "none"
        raise KernelError(f"there is no symbol {unknown[0]} here; the symbols are: {known}")
    ordered = sorted(symbols, key=lambda each: each.name)  # a set's order changes from run to run
    return {each: as_term(values[each.name], each.sort) for each in ordered if each.name in values}


def as_symbol(value: Expr) -> Var:
    if not isinstance(value, Expr) or not isinstance(value.term, Var):
        raise KernelError(f"{value} is not a symbol")
    return value.term


def _alike(left: Value, right: Value) -> tuple[Term, Term]:
    first, second = as_term(left), as_term(right)
    if first.sort == second.sort:
        return first, second
    return as_term(left, REAL), as_term(right, REAL)


def _entrywise(name: str, left: Term, right: Term) -> Expr:
    """A sum, a difference or a multiple of vectors, or of arrays with more indices."""
    sides = [left, right]
    are_arrays = [isinstance(e.sort, Arrow) and e.sort.argument == INT for e in sides]
    fits = {"*": sum(are_arrays) == 1, "/": are_arrays == [True, False]}.get(name, all(are_arrays))
    if not fits:
        raise KernelError(
            f"cannot form `{Expr(left)} {name} {Expr(right)}`: vectors are added to vectors, and "
            "scaled by numbers; for anything else write the entries, with Lambda"
        )
    index = fresh(Var("j", INT), left.free | right.free)
    entries = [
        apply(e, index) if is_array else e for e, is_array in zip(sides, are_arrays, strict=True)
    ]
    return Lambda(Expr(index), _binary(name, *map(Expr, entries)))


def _binary(name: str, left: Value, right: Value) -> Expr:
    if name in ("+", "-", "*", "/") and any(
        isinstance(each, Expr) and isinstance(each.term.sort, Arrow) for each in (left, right)
    ):
        return _entrywise(name, as_term(left), as_term(right))
    return _of_reals(name, left, right) if name == "/" else Expr(op(name, *_alike(left, right)))


def _of_reals(name: str, *args: Value) -> Expr:
    return Expr(op(name, *[as_term(arg, REAL) for arg in args]))


def symbols(names: str, sort: Sort) -> list[Expr]:
    """One symbol for each of the names, which spaces separate."""
    return [symbol(name, sort) for name in names.split()]


def symbol(name: str, sort: Sort) -> Expr:
    """A Greek letter and its name, such as `λ` and `lambda`, are one symbol."""
    if not ((plain := plain_name(name)).isascii() and plain.rstrip("'").isidentifier()):
        raise KernelError(
            f"{name!r} is not a name: use Latin letters, digits and underscores, and set a Greek "
            "letter off by an underscore, as in λ_max"
        )
    return Expr(Var(plain, sort))


def exact(value: Value) -> Expr:
    """A Python number as an expression."""
    return Expr(as_term(value))


def exp(x: Value) -> Expr:
    return _of_reals("exp", x)


def log(x: Value) -> Expr:
    return _of_reals("log", x)


def sqrt(x: Value) -> Expr:
    return _of_reals("sqrt", x)


def floor(x: Value) -> Expr:
    return _of_reals("floor", x)


pi = Expr(op("pi"))


def And(*formulas: Expr) -> Expr:
    return Expr(conjunction([as_term(formula, BOOL) for formula in formulas]))


def Or(first: Expr, *others: Expr) -> Expr:
    return _binary("or", first, Or(*others)) if others else Expr(as_term(first, BOOL))


def Not(formula: Expr) -> Expr:
    return Expr(op("not", as_term(formula, BOOL)))


def Implies(hypothesis: Expr, conclusion: Expr) -> Expr:
    return _binary("implies", hypothesis, conclusion)


def Iff(left: Expr, right: Expr) -> Expr:
    return Expr(op("=", as_term(left, BOOL), as_term(right, BOOL)))


def If(test: Expr, yes: Value, no: Value) -> Expr:
    return Expr(op("if", as_term(test, BOOL), *_alike(yes, no)))


def Lambda(arguments: Expr | Sequence[Expr], body: Value) -> Expr:
    """The function that sends the symbols to the body."""
    term = as_term(body)
    for argument in reversed(several(arguments)):
        term = abstract(as_symbol(argument), term)
    return Expr(term)


def ForAll(over: Expr | Sequence[Expr], body: Expr) -> Expr:
    """Each of `over` is a symbol, a range `j.below(N)`, or a comparison such as `eps > 0`."""
    return _quantified("forall", "implies", over, body)


def Exists(over: Expr | Sequence[Expr], body: Expr) -> Expr:
    """As `ForAll`."""
    return _quantified("exists", "and", over, body)


def Choose(subject: Expr, formula: Expr) -> Expr:
    """Some value of the symbol that satisfies the formula, if there is one: for a `witness`."""
    return Expr(op("choose", abstract(as_symbol(subject), as_term(formula, BOOL))))


def Sum(over: Expr | Sequence[Expr], summand: Value) -> Expr:
    """The sum over ranges such as `j.below(N)`."""
    for each in reversed(several(over)):
        summand = big_operator(Expr(SUM), each, summand)
    return exact(summand)


def big_operator(operator: Expr, over: Expr, body: Value) -> Expr:
    """`operator(N, j -> body)`, where `over` is `j.below(N)`."""
    index, size = index_range(over.term) or (None, None)
    if not isinstance(index, Var) or size is None or index in size.free:
        raise KernelError(f"`{over}` is not a range: write j.below(N), with N free of j")
    return operator(Expr(size), Lambda(Expr(index), body))


def index_range(formula: Term) -> tuple[Term, Term] | None:
    """`(j, N)`, if the formula is `0 <= j < N`."""
    name, args = operation(formula)
    relation, sides = operation(args[1]) if name == "and" else ("", ())
    if relation == "<" and sides[0].sort == INT and formula == in_range(*sides):
        return sides[0], sides[1]
    return None


def several(items: Expr | Sequence[Expr]) -> Sequence[Expr]:
    return [items] if isinstance(items, Expr) else items


def _quantified(quantifier: str, link: str, over: Expr | Sequence[Expr], body: Expr) -> Expr:
    term = as_term(body, BOOL)
    for each in reversed(several(over)):
        if isinstance(each.term, Var):
            bound = each.term
        else:
            bound, term = _subject(each), op(link, each.term, term)
        term = op(quantifier, abstract(bound, term))
    return Expr(term)


def _subject(guard: Expr) -> Var:
    """The symbol that a guard restricts: `j` in `j.below(N)`, `x.between(a, b)` or `eps > 0`."""
    match operation(conjuncts(guard.term)[-1]):
        case (("<" | "<=" | ">" | ">="), (Var() as subject, limit)) if subject not in limit.free:
            return subject
    raise KernelError(f"cannot quantify over `{guard}`: name the symbol, and use Implies or And")
