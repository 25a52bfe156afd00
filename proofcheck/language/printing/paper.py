"""LaTeX for terms in which whole vectors and matrices are marked.

A mark is a symbol whose name starts with `@`, as no author's can. Inside marks a whole vector or
matrix stands where a real would, so its sums and products get their brackets by the usual rules.
"""

from dataclasses import dataclass

from proofcheck.kernel.primitives import operation
from proofcheck.kernel.terms import BOOL, INT, REAL, Arrow, Sort, Term, Var, apply, arrow, spine

from .printer import Printed, Printer
from .templates import Level

_BRACKETS = {
    "inner": r"\langle {} \rangle",
    "norm": r"\lVert {} \rVert",
    "max_norm": r"\lVert {} \rVert_{{\infty}}",
}


def mark(name: str, *args: Term, sort: Sort = REAL) -> Term:
    return apply(Var(f"@{name}", arrow([each.sort for each in args], sort)), *args)


def within(symbol: Var, space: str) -> Term:
    """The formula that the symbol lies in a space, which is given in LaTeX."""
    return mark(f"in {space}", symbol, sort=BOOL)


def members(formula: Term) -> tuple[Term, ...]:
    """The vectors or matrices that the formula puts in a set, if that is a symbol."""
    head, args = spine(formula)
    is_set = isinstance(head, Var) and formula.sort == BOOL
    return args if is_set and all(isinstance(each.sort, Arrow) for each in args) else ()


@dataclass(frozen=True)
class PaperPrinter(Printer):
    says_sorts: bool = False  # each quantifier does, and leaves none to a legend

    def is_usual(self, symbol: Var) -> bool:
        return not self.says_sorts and super().is_usual(symbol)

    def _argument(self, symbol: Var) -> str:
        """In a statement, the place where a function stands tells what it takes."""
        return self.print(symbol) if self.says_sorts else super()._argument(symbol)

    def _is_membership(self, term: Term) -> bool:
        return len(inside) == 1 if (inside := members(term)) else super()._is_membership(term)

    def _printed(self, term: Term) -> Printed:
        head, args = spine(term)
        if isinstance(head, Var) and head.name.startswith("@"):
            return self._marked(head.name[1:], args)
        if len(members(term)) > 1:
            listed = ", ".join(map(self.flat.print, args))
            return rf"({listed}) \in {self.print(head)}", Level.RELATION
        if operation(term)[0] == "not" and self._is_membership(args[0]):
            head, args = spine(args[0])
            sides = self.flat.print(args[-1], Level.MODULO), self.print(apply(head, *args[:-1]))
            return r" \notin ".join(sides), Level.RELATION
        return super()._printed(term)

    def _marked(self, name: str, args: tuple[Term, ...]) -> Printed:
        flat, dialect = self.flat, self.dialect
        if name in _BRACKETS:
            return _BRACKETS[name].format(", ".join(map(flat.print, args))), Level.ATOM
        if name.startswith("in "):
            return rf"{flat.print(args[0])} \in {name.removeprefix('in ')}", Level.RELATION
        if name == "ones":
            return r"\mathbf{1}", Level.ATOM
        if name in ("whole", "array") and len(args) == 1:
            return flat._printed(args[0])
        base, indices = flat.print(args[0], Level.ATOM), [flat.print(each) for each in args[1:]]
        if name == "transpose":
            return dialect.placed(base, "", "^") + r"^{\top}", Level.POWER
        return dialect.subscripted(base, [r"\cdot"] * (name == "column") + indices), Level.ATOM

    def _applied(self, name: str, args: tuple[Term, ...]) -> Printed:
        """An entry of a matrix that a function gives: `f(Z)_{r,c}`."""
        if [each.sort == INT for each in args[-3:]] != [False, True, True]:
            return super()._applied(name, args)
        indices = [self.flat.print(each) for each in args[-2:]]
        return self.dialect.subscripted(super()._applied(name, args[:-2])[0], indices), Level.ATOM
