"""From the syntax of an expression to its typed node. Only types tell f(x) from a product."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from proofcheck.errors import InputError
from proofcheck.numbers import parse_number

from .names import Name
from .nodes import OPEN, Node, integer, number
from .operations import described, fitted, mismatch, shaped, transposed
from .printing import LATEX, text
from .reach import require_clear, require_reach, unclear_reach
from .symbols import DECLARE, EULER, REAL, Symbols
from .syntax import NOBODY, Syntax
from .table import Type, as_label, indices_of, is_word, label_of, labelled
from .tokens import Unread, Why
from .unknowns import HOLE, SHAPED, UNMARKED, Sort, letters, unknowns_in

MAX_DEPTH = 100  # operations inside one another; each term of a sum counts as one
MAX_WEIGHT = 20_000  # operations, with small powers written out
MAX_CALLS = 100  # of functions that are defined by an equation

_SCRIPTS = ("sub", "sup", "transposed", "positive")
_FUNCTION_LETTERS = (*"fghF", "ell", "phi", "varphi", "psi", "Phi", "Psi", "Gamma", "H")
_ORDERS = {Name("O"), Name("o"), Name("O", "cal"), Name("Omega"), Name("Theta")}
_NORMS = {"inf": "∞", "F": "F", "Fro": "F", "fro": "F"}
_SIZE_LETTERS = (*"nmdpkNMDKT",)
_OF_ARRAYS = re.compile(r"\\top|\^[{ ]*T|\\nabla|\\mathbf")


class Values(Symbols):
    _calls = 0

    @abstractmethod
    def big(self, syntax: Syntax) -> Node: ...

    @abstractmethod
    def formula(self, syntax: Syntax) -> Node: ...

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

    def scalar(self, syntax: Syntax) -> Node:
        if (found := self.value(syntax)).axes:
            cause = f"the shapes do not fit: a number is needed, and not {described(found)}."
            raise syntax.refusal(Why.SHAPES, cause)
        return found

    def _unspread(self, syntax: Syntax, what: str) -> Node:
        """A number. Some papers mean each entry of an array there, so that is no fault of shape."""
        if (found := self.value(syntax)).axes:
            raise syntax.question(f"is {what} of each entry of {text(found)} meant? Give an index.")
        return found

    def _array(self, syntax: Syntax) -> Node:
        """A name that nothing declares is not taken for a number here."""
        found = self.value(syntax)
        names = [e.name for e in found.walk() if e.op == "symbol" and not e.is_whole]
        if not found.axes and (
            unknown := [e for e in names if not (self.type_of(e) or REAL).is_stated]
        ):
            name = unknown[-1].latex() + "_t" * bool(unknown[-1].family)
            raise syntax.question(f"is {unknown[-1].text()} a vector? {DECLARE.format(name)}")
        return found

    def _number(self, syntax: Syntax) -> Node:
        try:
            return number(parse_number(syntax.text))
        except InputError as error:
            raise syntax.refusal(Why.LIMIT, str(error)) from None

    def _name(self, syntax: Syntax) -> Node:
        return self.named(syntax)

    def _big(self, syntax: Syntax) -> Node:
        return self.big(syntax)

    def _unknown(self, syntax: Syntax) -> Node:
        sort, (written, *operand) = Sort(syntax.name.letter), syntax.parts
        refusal = syntax.refusal(Why.UNSUPPORTED, f"{sort} is not supported.")
        if not self.table.has_unknowns:
            raise refusal
        with suppress(Unread), self.among_reals():
            for each in operand:
                is_event = sort in (Sort.PROBABILITY, Sort.INDICATOR)
                found = self.formula(each) if is_event else self.value(each)
                constants = {"pi" if e.op == "pi" else "e" * (e == EULER) for e in found.walk()}
                if not constants & letters(syntax.text):  # else it is the variable here
                    return self._kept(sort, syntax.text, found, refusal, self._over(written, found))
        may_be_array = sort in (*SHAPED, UNMARKED, Sort.VARIANCE) and _OF_ARRAYS.search(
            written.text
        )
        if may_be_array or sort == Sort.HESSIAN:
            raise refusal
        return self._kept(sort, written.text, OPEN, refusal)

    def _over(self, written: Syntax, operand: Node) -> Node:
        """The range of an unknown, if it has one variable."""
        for below in (each for each in written.parts if each.kind == "over"):
            symbols = {e for e in operand.walk() if e.op == "symbol" and e.name in below.names()}
            own = [e for e in symbols if not (e.is_whole or e.args)]
            if len(own) == 1 and letters(below.text) == {own[0].name.letter}:
                with suppress(Unread):
                    return Node("range", (self.formula(below.parts[-1]), *own))
                return Node("range", (OPEN, *own))
        return OPEN

    def _kept(
        self, sort: Sort, latex: str, operand: Node, refusal: Unread, over: Node = OPEN
    ) -> Node:
        """An unknown. Its last arguments are the integers that it mentions."""
        used = letters(latex)
        if not self.table.has_unknowns or (operand.axes and sort == Sort.VARIANCE):
            raise refusal
        kinds = {**self.table.types, **self.bound}
        whole = [
            e for e in sorted(kinds) if e.letter in used and kinds[e].is_whole and not e.family
        ]
        found = Node("unknown", (operand, over, *map(integer, whole)), latex, sort.label)
        if sort == Sort.HESSIAN:
            return found.but(rows=operand.rows, columns=operand.rows)
        is_shaped = sort in (*SHAPED, UNMARKED, Sort.GRADIENT)
        return found.but(rows=operand.rows, columns=operand.columns) if is_shaped else found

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
        if (found := self.value(syntax.parts[0])).axes:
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
        if order and order.kind in ("sub", "sup") and order.parts[0].name == Name("ell"):
            order = order.parts[1]
        kind = "" if order is None else _NORMS.get(order.name.letter, order.text)
        is_known = order is None or kind in ("1", "2", "∞", "F")
        is_spectral = order is None or kind == "2" or label_of([order]) == "op"
        if order is None and array.axes and self.table.has_other_norm:
            refusal = syntax.refusal(Why.UNSUPPORTED, "this norm is not supported.")
            return self._kept(Sort.OTHER_NORM, UNMARKED, array, refusal)
        if len(array.axes) == 2 and kind != "F":
            cause = r"of a matrix's norms only \|A\|_F is supported, and not the operator norm."
            refusal = syntax.refusal(Why.UNSUPPORTED, cause)
            if not is_spectral:
                raise refusal
            return self._kept(Sort.NORM, rf"\| {HOLE} \|" + "_2" * bool(order), array, refusal)
        if order and not is_known and (kind == "0" or not _is_exponent(order)):
            refusal = order.refusal(Why.UNSUPPORTED, "this norm is not supported.")
            if order.kind != "name" or not array.axes:
                raise refusal
            frame = rf"\| {HOLE} \|_{{{order.name.latex()}}}"
            return self._kept(Sort.OTHER_NORM, frame, array, refusal)
        if not array.axes:
            return Node("function", (array,), "abs")
        if order is None or is_known:
            return Node("norm", (array,), "2" if kind in ("", "F") and not array.axes[1:] else kind)
        return Node("norm", (array, self.scalar(order)), "p")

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

    def function(self, head: Syntax) -> Node | None:
        """The function that it names, as a symbol with the shape of its values."""
        name, indices, rest = self.family(head) or (labelled(head), [], head.with_parts())
        if name is None or (self.type_of(name) or REAL).takes is None:
            return None
        return self.member(head, name, indices, rest)

    def _is_product(self, syntax: Syntax) -> bool:
        """It is a name before a bracket, perhaps with scripts, and that name is a factor."""
        while syntax.kind in _SCRIPTS:
            syntax = syntax.parts[0]
        if syntax.kind != "call":
            return False
        head, brackets = syntax.parts
        if self.function(head) or self._derived(head) or self._is_entry(syntax):
            return False
        named = next(each for each in head.walk() if each.kind == "name")
        name = (self.family(head) or [labelled(head) or named.name])[0]
        kind = self.type_of(name) or self.type_of(named.name)
        if named.name._replace(accent="") in _ORDERS and not kind and name not in self.table.alone:
            raise head.refusal(Why.UNSUPPORTED, "an order of growth is not supported.")
        if named.name in (Name("E"), Name("E", "bf")) and brackets.text == "[" and not kind:
            raise head.refusal(Why.UNSUPPORTED, "an expectation is not supported.")
        is_lone = brackets.parts[0].kind in ("name", "sub", "number") or brackets.parts[1:]
        is_clear = named.name in self.table.alone and name.letter not in _FUNCTION_LETTERS
        is_clear |= (head.kind == "sup" and head.parts[1].kind != "brackets") or name in (
            Name("pi"),
            Name("e"),
        )
        if (kind and (kind.is_stated or kind.is_whole or kind.axes)) or (is_clear and not is_lone):
            return True
        shown = (labelled(head) or named.name).latex()
        raise head.question(
            rf"is {shown}(...) a function's value or a product? Say {shown} : \mathbb{{R}}^n \to "
            rf"\mathbb{{R}}, or {shown} \in \mathbb{{R}}, or write \cdot before the bracket."
        )

    def _is_entry(self, call: Syntax) -> bool:
        """As in w_t(i)."""
        head, brackets = call.parts
        name = (self.family(head) or [head.name])[0]
        index = self.type_of(brackets.parts[0].name)
        inside, kind = brackets.parts[0], self.type_of(labelled(head) or name) or self.type_of(name)
        is_index = inside.kind == "name" and (
            index.is_whole if index else inside.name.letter in ("i", "j")
        )
        if self.table.is_paper and inside.kind in ("sum", "number"):  # a factor would come first
            is_index = all((self.type_of(each) or REAL).is_whole for each in inside.names())
            is_index &= brackets.text == "[" or any(e.letter in ("i", "j") for e in inside.names())
        return is_index and not brackets.parts[1:] and len((kind or REAL).axes) == 1

    def _derived(self, head: Syntax) -> Node | None:
        """The function of which it is the derivative, as in f'."""
        if head.name.marks != "'" or self.type_of(head.name):
            return None
        return self.function(replace(head, name=head.name._replace(marks="")))

    def _call(self, syntax: Syntax) -> Node:
        head, brackets = syntax.parts
        if self._is_product(syntax):
            return self._product(syntax)
        if definition := self.table.defined.get(labelled(head) or NOBODY):
            return self._written_out(definition, brackets)
        if function := self.function(head):
            return shaped("apply", function, function, *self._arguments(function, brackets))
        if function := self._derived(head):
            if brackets.parts[1:]:
                raise head.question("is this a derivative, or another function? Give it a type.")
            return self._slope(function, brackets)
        return self.entry(self.value(head), brackets.parts, syntax)

    def _written_out(self, definition: Syntax, brackets: Syntax) -> Node:
        (head, formal), body = definition.parts[0].parts, definition.parts[1]
        names, found = formal.names(), list(map(self.value, brackets.parts))
        if len(names) != len(found):
            raise brackets.refusal(Why.SHAPES, f"{head.token.text} takes {len(names)} arguments.")
        if self.bound.keys() & {*body.names()} - {*names, *indices_of(body)}:
            raise brackets.question("its definition has a name that is an index here. Rename one.")
        self._calls += 1
        if self._calls > MAX_CALLS:
            raise brackets.refusal(
                Why.LIMIT, f"definitions are used over {MAX_CALLS} times, the limit."
            )
        kinds = [Type(each.rows, each.columns, each.is_whole) for each in found]
        with self.binding(dict(zip(names, kinds, strict=True))):
            value = self.value(body)
        if unknowns_in(value):  # what is put in might be bound there, or random
            raise body.refusal(Why.UNSUPPORTED, "this definition cannot be written out.")
        moved = {name for name, each in zip(names, found, strict=True) if each.name != name}
        if moved and _is_implicit(moved, body, value):
            raise body.refusal(Why.UNSUPPORTED, "this definition cannot be written out.")
        return value.substituted(dict(zip(names, found, strict=True)))

    def _arguments(self, function: Node, brackets: Syntax) -> Iterator[Node]:
        kind, found = self.table.types[function.name], list(map(self.value, brackets.parts))
        takes = kind.takes or tuple(
            Type(e.rows, e.columns) for e in map(self._point, brackets.parts)
        )
        self.table.types[function.name] = replace(kind, takes=takes)
        if len(takes) != len(found):
            raise brackets.refusal(Why.SHAPES, f"{text(function)} takes {len(takes)} arguments.")
        for each, wanted in zip(found, takes, strict=True):
            place = Node(
                "symbol", name=Name("its argument"), rows=wanted.rows, columns=wanted.columns
            )
            each = fitted(each, wanted.rows, wanted.columns)
            if not self.agree((each.rows, wanted.rows), (each.columns, wanted.columns)):
                raise mismatch(
                    f"apply {text(function)}: cannot match", each, place, brackets.token, []
                )
            yield each

    def _point(self, syntax: Syntax) -> Node:
        """An argument that gives a function its type, which outlasts this formula."""
        found = self._array(syntax)
        return self.settled(found) if found.op in ("ones", "identity") else found

    def _slope(self, function: Node, brackets: Syntax) -> Node:
        if function.name in self.table.defined:
            raise brackets.refusal(
                Why.UNSUPPORTED, "write out the gradient of a function that is defined."
            )
        point, *others = self._arguments(function, brackets)
        if others or function.axes or point.columns:
            cause = "a gradient is read only of a real function of a vector."
            refusal = brackets.refusal(Why.UNSUPPORTED, cause)
            if function.axes or not others:
                raise refusal
            listed = ", ".join(map(LATEX.term, others))
            frame = rf"\nabla {LATEX.term(function)} ( {HOLE}, {listed} )"
            return self._kept(Sort.GRADIENT, frame, point, refusal)
        return shaped("gradient", point, function, point)

    def _gradient(self, syntax: Syntax) -> Node:
        inner = syntax.parts[0]
        if inner.kind in _SCRIPTS and any(each.kind == "call" for each in inner.parts[0].walk()):
            return self.value(inner.with_parts(syntax.with_parts(inner.parts[0]), *inner.parts[1:]))
        if inner.kind != "call" or not (function := self.function(inner.parts[0])):
            raise syntax.question(
                r"of which function, and where? Write \nabla f(x), and give f a type."
            )
        return self._slope(function, inner.parts[1])

    def factors(self, syntax: Syntax) -> Iterator[Syntax]:
        """A name before a bracket is taken apart, unless it is a function."""
        alone = Syntax("factor", syntax.token, "", (syntax,))
        for factor in syntax.parts if syntax.kind == "product" else (alone,):
            if self._is_product(factor.parts[0]):
                head, rest = parted(factor.parts[0])
                yield from (factor.with_parts(head), Syntax("factor", rest.token, "", (rest,)))
            else:
                yield factor

    def _product(self, syntax: Syntax) -> Node:
        factors = list(self.factors(syntax))[: MAX_DEPTH + 1]
        return self.multiplied(factors, [self.value(each.parts[0]) for each in factors])

    def multiplied(self, factors: Sequence[Syntax], values: Sequence[Node]) -> Node:
        if any(each.text == "⊙" for each in factors) and factors[2:]:
            return self._entrywise(factors, values)
        total = values[0]
        for before, factor, value in zip(factors, factors[1:], values[1:], strict=False):
            require_clear(before, factor)
            if factor.text == "/":
                total = shaped("/", total, total, self._unspread(factor.parts[0], "a quotient"))
            elif factor.text == "⊙" and len(factors) == 2:
                total = shaped(
                    "entrywise", value, *self.alike("multiply", total, value, factor.token)
                )
            elif factor.text in ("∘", "⊗"):
                raise factor.refusal(Why.UNSUPPORTED, f"{factor.token.text} is not supported.")
            elif factor.text == "×" and total.axes == value.axes and len(value.axes) == 1:
                raise factor.question(
                    r"which product of vectors is it? Write x^\top y, or x \odot y."
                )
            elif (
                factor.text == "·"
                and len(total.axes) == len(value.axes) == 1
                and total.rows
                and value.rows
            ):
                total = self.inner(total, value, factor.token)
            else:
                total = self.times(total, value, factor.token)
        return total

    def _entrywise(self, factors: Sequence[Syntax], values: Sequence[Node]) -> Node:
        """Beside numbers the order does not matter, as it does in A x ⊙ y."""
        starts = [at for at, each in enumerate(factors) if each.text == "⊙" or not at]
        operands = []
        for start, end in pairwise([*starts, len(factors)]):
            if sum(bool(each.axes) for each in values[start:end]) != 1:
                cause = r"\odot is read only between arrays. Put a product beside it in brackets."
                raise factors[starts[1]].refusal(Why.UNSUPPORTED, cause)
            first = replace(factors[start], text="")
            operands.append(self.multiplied([first, *factors[start + 1 : end]], values[start:end]))
        token = factors[starts[1]].token
        return reduce(
            lambda a, b: shaped("entrywise", b, *self.alike("multiply", a, b, token)), operands
        )


def _is_implicit(formal: set[Name], body: Syntax, value: Node) -> bool:
    """It depends on x through a name that would stay as it is: x_i, g_x, x^† or ∂f/∂x."""
    scripts = {e.name for each in body.walk() if each.kind == "sub" for e in each.parts[1:]}
    labels = {as_label(each) for each in formal & scripts}
    applied = {each.args[0].name for each in value.walk() if each.op == "apply"}

    def is_made(name: Name) -> bool:
        stem = name._replace(label="", family="", marks=name.marks.rstrip("†⊥+-"))
        is_slope = name.letter[0] in "∂∇" and name not in applied
        return is_slope or name.label in labels or (stem != name and stem in formal)

    return any(map(is_made, value.free))


def _is_exponent(order: Syntax) -> bool:
    """As opposed to the name of another norm, or of a space."""
    letters = {each.letter for each in order.names()}
    return not is_word(order) and order.kind != "brackets" and letters <= {"p", "q", "r"}


def parted(syntax: Syntax) -> tuple[Syntax, Syntax]:
    """A call as its name, and its bracket with any scripts."""
    if syntax.kind == "call":
        return syntax.parts[0], syntax.parts[1]
    head, rest = parted(syntax.parts[0])
    return head, replace(syntax, token=rest.token, parts=(rest, *syntax.parts[1:]))


def _entry_or_matrix(syntax: Syntax) -> InputError:
    mend = r"Use brackets, as in (A^\top)_{ij} or (A_{ij})^k."
    return syntax.question(f"is the script on the matrix, or on its entry? {mend}")
