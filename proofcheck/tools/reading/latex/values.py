"""From the syntax of an expression to its typed node."""

from abc import abstractmethod
from functools import reduce

from proofcheck.errors import InputError
from proofcheck.numbers import parse_number

from .atoms import LENGTH
from .names import Name
from .nodes import OPEN, Node, number
from .operations import described, fitted, shaped, transposed
from .printing import LATEX, text
from .products import MAX_DEPTH, Products
from .reach import require_reach, unclear_reach
from .symbols import EULER, REAL
from .syntax import Syntax
from .table import is_word, label_of
from .tokens import Why
from .unknowns import HOLE, UNMARKED, Sort

MAX_WEIGHT = 20_000  # operations, with small powers written out

_NORMS = {"inf": "∞", "F": "F", "Fro": "F", "fro": "F"}
_OF_MATRIX = r"of a matrix's norms only \|A\|_F is supported, and not the operator norm."
_SIZE_LETTERS = (*"nmdpkNMDKT",)


class Values(Products):
    @abstractmethod
    def big(self, syntax: Syntax) -> Node: ...

    def value(self, syntax: Syntax) -> Node:
        method = getattr(self, f"_{syntax.kind}", None)
        if method is None:
            raise syntax.refusal(Why.UNSUPPORTED, f"{syntax.token.text} is not supported here.")
        found: Node = method(syntax)
        if found.depth > MAX_DEPTH or found.weight > MAX_WEIGHT:
            limits = f"{MAX_DEPTH} inside one another, and {MAX_WEIGHT:,} in all"
            raise syntax.refusal(
                Why.LIMIT, f"there are too many operations: the limits are {limits}."
            )
        return found if found.token.text else found.but(token=syntax.token)

    def _number(self, syntax: Syntax) -> Node:
        try:
            return number(parse_number(syntax.text))
        except InputError as error:
            raise syntax.refusal(Why.LIMIT, str(error)) from None

    def _name(self, syntax: Syntax) -> Node:
        return self.named(syntax)

    def _big(self, syntax: Syntax) -> Node:
        return self.big(syntax)

    def _ones(self, syntax: Syntax) -> Node:
        return Node("ones", rows=self.hole(syntax.token))

    def _brackets(self, syntax: Syntax) -> Node:
        if syntax.parts[1:]:
            cause = (
                r"a list is not supported here. For an inner product, write \langle x, y \rangle."
            )
            raise syntax.refusal(Why.UNSUPPORTED, cause)
        return self.value(syntax.parts[0])

    def _blocks(self, syntax: Syntax) -> Node:
        rows = [list(map(self.value, row.parts)) for row in syntax.parts]
        if len({len(row) for row in rows}) == 1:  # a bare 0 fills its row and its column
            heights = [next((e.rows for e in row if e.axes), None) for row in rows]
            widths = [next((e.columns for e in c if e.axes), None) for c in zip(*rows, strict=True)]
            rows = [
                list(map(fitted, row, [h] * len(row), widths))
                for row, h in zip(rows, heights, strict=True)
            ]
        return self.blocks(rows, syntax.token)

    def _sum(self, syntax: Syntax) -> Node:
        terms = [self.value(each.parts[0]) for each in syntax.parts[: MAX_DEPTH + 1]]
        for at, each in enumerate(syntax.parts[: len(terms) - 1]):
            later = syntax.parts[at + 1 :]
            require_reach(each.parts[0], terms[at], later, terms[at + 1 :], self.table.is_paper)
        total = terms[0]
        if syntax.parts[0].text == "-":
            is_numeral = total.op == "number"
            negative = shaped("neg", total, total).but(is_whole=total.is_whole)
            total = number(-total.value) if is_numeral else negative
        for each, term in zip(syntax.parts[1:], terms[1:], strict=False):
            total = self.added(each.text, total, term, each.token)
        return total

    def _fraction(self, syntax: Syntax) -> Node:
        top, bottom = syntax.parts
        is_slope = bottom.kind == "product" and bottom.parts[0].parts[0].name == Name("d")
        if is_slope and top.kind != "sum" and top.names()[:1] == [Name("d")]:
            raise syntax.refusal(Why.UNSUPPORTED, "a derivative is not supported.")
        return shaped("/", left := self.value(top), left, self._unspread(bottom, "a quotient"))

    def _root(self, syntax: Syntax) -> Node:
        if not syntax.parts[1:]:
            return Node("function", (self._unspread(syntax.parts[0], "a root"),), "sqrt")
        base, degree = map(self.scalar, syntax.parts)
        return Node("^", (base, Node("/", (number(1), degree))))

    def _floor(self, syntax: Syntax) -> Node:
        with self.among_reals():
            return Node("function", (self.scalar(syntax.parts[0]),), syntax.kind, is_whole=True)

    _ceil = _floor

    def _abs(self, syntax: Syntax) -> Node:
        found = self.value(syntax.parts[0])
        if syntax.text == LENGTH and len(found.axes) == 1:
            return Node("norm", (found,), "2")
        if found.axes:
            cause = (
                rf"{described(found)} is no number. For a norm write \|...\|, or else give entries."
            )
            raise syntax.question(cause)
        return Node("function", (found,), "abs")

    def _positive(self, syntax: Syntax) -> Node:
        if syntax.parts[0].kind == "name":
            raise syntax.question(r"is this a positive part? Write \max(x, 0), or another name.")
        if (found := self.value(syntax.parts[0])).columns and syntax.text:
            raise syntax.question("is ^+ a pseudo-inverse? For a positive part, write _+.")
        return shaped("function", found, found, text="relu")

    def _inner(self, syntax: Syntax) -> Node:
        left, right = map(self._array, syntax.parts)
        both = left.axes or right.axes
        return self.inner(left, right, syntax.token) if both else Node("*", (left, right))

    def _norm(self, syntax: Syntax, order: Syntax | None = None) -> Node:
        array = self._array(syntax.parts[0])
        if order and order.kind in ("sub", "sup") and order.parts[0].name.letter in ("ell", "l"):
            order = order.parts[1]
        kind = "" if order is None else _NORMS.get(order.name.letter, order.text)
        is_known = order is None or kind in ("1", "2", "∞", "F")
        is_spectral = order is None or kind == "2" or label_of([order]) == "op"
        if order is None and array.axes and self.table.has_other_norm:
            refusal = syntax.refusal(Why.UNSUPPORTED, "this norm is not supported.")
            return self._kept(Sort.OTHER_NORM, UNMARKED, array, refusal)
        is_of_matrix = len(array.axes) == 2 and kind != "F"
        if is_of_matrix and is_spectral:
            refusal = syntax.refusal(Why.UNSUPPORTED, _OF_MATRIX)
            return self._kept(Sort.NORM, rf"\| {HOLE} \|" + "_2" * bool(order), array, refusal)
        if order and (is_of_matrix or (not is_known and (kind == "0" or not _is_exponent(order)))):
            return self._other_norm(array, order, syntax if is_of_matrix else None)
        if not array.axes:
            return Node("function", (array,), "abs")
        if order is None or is_known:
            return Node("norm", (array,), "2" if kind in ("", "F") and not array.axes[1:] else kind)
        return Node("norm", (array, self.scalar(order)), "p")

    def _other_norm(self, array: Node, mark: Syntax, of_matrix: Syntax | None) -> Node:
        cause = _OF_MATRIX if of_matrix else "this norm is not supported."
        refusal = (of_matrix or mark).refusal(Why.UNSUPPORTED, cause)
        if not array.axes or not (mark.kind in ("name", "mark") or mark.text == "1"):
            raise refusal
        shown = mark.name.latex() if mark.kind == "name" else mark.text
        return self._kept(Sort.OTHER_NORM, rf"\| {HOLE} \|_{{{shown}}}", array, refusal)

    def _sub(self, syntax: Syntax) -> Node:
        base, *subscripts = syntax.parts
        for each in (e for e in subscripts if e.kind == "brackets" and not e.parts[1:]):
            raise each.question("do the brackets mean a rank? If it is a plain index, drop them.")
        if base.kind == "norm" and not subscripts[1:]:
            return self._norm(base, subscripts[0])
        if base.kind == "inner" and subscripts[0].name == Name("F"):
            return self._inner(base)
        name = subscripts[0].name
        is_size = name in self.table.sizes or name.letter in _SIZE_LETTERS
        if base.kind == "ones" and name.letter and not (is_size or subscripts[1:]):
            refusal = syntax.question(r"is it an indicator? For ones, write \mathbf{1}_n.")
            found = self._kept(Sort.MEMBERS, rf"\mathbf{{1}}_{{{name.latex()}}}", OPEN, refusal)
            return found.but(rows=self.hole(syntax.token))
        return self._product(syntax) if self._is_product(base) else self.subscripted(syntax)

    def _transposed(self, syntax: Syntax) -> Node:
        if self._is_product(syntax):
            return self._product(syntax)
        found = self._array(syntax.parts[0])
        if syntax.parts[0].kind == "sub" and found.op == "entry" and len(found.args) == 3:
            raise _entry_or_matrix(syntax)
        if self.table.is_paper and not any(each.axes for each in found.walk()):
            raise syntax.question("is this an array? A number has no transpose, so give it a type.")
        return transposed(found) if found.axes else found

    def _sup(self, syntax: Syntax) -> Node:
        if self._is_product(syntax):
            return self._product(syntax)
        if found := self.family(syntax):
            if syntax.parts[1].name == Name("T") and not self.type_of(Name("T")):
                raise syntax.question(r"is ^T an index or a transpose? Write ^{(T)}, or ^\top.")
            if (self.type_of(found[0]) or REAL).takes is not None:
                raise syntax.question(f"{found[0].text()} is a function: give it its argument.")
            return self.member(syntax, *found)
        base, raised = self.value(syntax.parts[0]), syntax.parts[1]
        if raised.name == Name("T"):
            is_known = bool(self.type_of(raised.name)) or raised.name in self.table.alone
            if syntax.parts[0].kind == "sub" and base.op == "entry" and len(base.args) == 3:
                raise _entry_or_matrix(syntax)
            if len(base.axes) == 2 and is_known and self.agree((base.rows, base.columns)):
                raise raised.question(r"is ^T a power or a transpose? For that, write ^\top.")
            if base.axes:
                return transposed(base)
            if not is_known and base != EULER:
                raise raised.question(
                    rf"is ^T a power or a transpose? Say T \in \mathbb{{N}}, or that {text(base)} "
                    "is a vector."
                )
        is_letter = syntax.parts[0].kind in ("name", "sub") and base != EULER
        if raised.kind == "brackets" and raised.text in ("(", "[") and is_letter:
            raise raised.question(
                "is this an index or a power? Drop the brackets for a power, or give the sequence "
                r"a type, as in x^{(k)} \in \mathbb{R}^n."
            )
        exponent = self._unspread(raised, "a power")
        if raised.name == Name("e") and exponent == EULER and base.op == "symbol":
            raise raised.question(r"is ^e a label or a power? For a power, write ^{\exp(1)}.")
        if exponent != number(2) and self._is_square_entry(syntax.parts[0], base):
            raise _entry_or_matrix(syntax)
        return self._power(base, exponent, syntax)

    def _is_square_entry(self, syntax: Syntax, value: Node) -> bool:
        """As in A_{ij}, over which a script may belong to the matrix."""
        is_entry = syntax.kind == "sub" and value.op == "entry" and len(value.args) == 3
        return is_entry and value.args[0].rows == value.args[0].columns

    def _exponential(self, exponent: Node, syntax: Syntax) -> Node:
        if Name("i") in exponent.free and not self.type_of(Name("i")):
            raise syntax.question(r"is i the imaginary unit? Otherwise say i \in \mathbb{R}.")
        return shaped("function", exponent, exponent, text="exp")

    def _power(self, base: Node, exponent: Node, syntax: Syntax) -> Node:
        if base == EULER:
            return self._exponential(exponent, syntax)
        if len(base.axes) == 1:
            cause = rf"a power of {described(base)} is not defined. Write \|x\|^2, or x_i^2."
            raise syntax.question(cause)
        if not base.axes:
            is_whole = base.is_whole and exponent.is_whole and exponent.value > 0
            return Node("^", (base, exponent), is_whole=is_whole)
        self.square(base, "a power", syntax.token)
        if exponent not in map(number, (1, 2, 3, 4)):
            refusal = syntax.refusal(Why.UNSUPPORTED, f"{Sort.POWER} is not supported.")
            return self._kept(Sort.POWER, f"( {HOLE} )^{{{LATEX.term(exponent)}}}", base, refusal)
        return reduce(lambda a, b: self.times(a, b, syntax.token), [base] * int(exponent.value))

    def _function(self, syntax: Syntax) -> Node:
        name, parts = syntax.text, [e.parts[0] if e.kind == "bare" else e for e in syntax.parts]
        if syntax.parts[0].kind == "bare" and self._is_product(parts[0]):
            raise unclear_reach(syntax)
        if name == "logarithm" and len(parts) == 2:
            top, base = (Node("function", (self.scalar(each),), "log") for each in parts)
            return top if base.args[0] == EULER else Node("/", (top, base))
        if name in ("max", "min") and parts[1:]:
            args = tuple(map(self.scalar, parts))
            return Node("function", args, name, is_whole=all(each.is_whole for each in args))
        if parts[1:] or name in ("max", "min"):
            wanted = r"an index, as in \max_i x_i, or a list" if not parts[1:] else "one argument"
            raise syntax.question(f"{name} needs {wanted}.")
        if name not in ("softmax", "logsumexp", "tr", "diag"):
            found = self.value(parts[0])
            if name in ("exp", "log") and found.rows and found.rows == found.columns:
                raise syntax.question(f"is {name} of each entry meant? Give the entry's indices.")
            if name == "exp":
                return self._exponential(found, syntax)
            return shaped("function", found, found, text=name)
        found = self._array(parts[0])
        if name == "tr" and self.table.is_paper and found.op == "product" and not found.axes:
            return found
        if name == "tr":
            return Node("function", (self.square(found, "a trace", syntax.token),), name)
        if len(found.axes) != 1:
            raise syntax.question(
                f"{name} is read only of a vector, and not of {described(found)}."
            )
        sizes = {"softmax": (found.rows, found.columns), "diag": found.axes * 2}.get(
            name, (None,) * 2
        )
        return Node("function", (found,), name, rows=sizes[0], columns=sizes[1])


def _is_exponent(order: Syntax) -> bool:
    """As opposed to the name of another norm, or of a space."""
    letters = {each.letter for each in order.names()}
    return (
        not is_word(order) and order.kind not in ("brackets", "mark") and letters <= {"p", "q", "r"}
    )


def _entry_or_matrix(syntax: Syntax) -> InputError:
    mend = r"Use brackets, as in (A^\top)_{ij} or (A_{ij})^k."
    return syntax.question(f"is the script on the matrix, or on its entry? {mend}")
