"""A name before a bracket, and gradients. Only types tell f(x) from a product."""

from collections.abc import Iterator
from dataclasses import replace

from .keeping import Keeping
from .names import Name
from .nodes import Node
from .operations import fitted, mismatch, shaped
from .printing import LATEX, text
from .symbols import REAL
from .syntax import NOBODY, Syntax
from .table import Type, as_label, indices_of, labelled
from .tokens import Why
from .unknowns import HOLE, Sort, unknowns_in

MAX_CALLS = 100  # of functions that are defined by an equation

_SCRIPTS = ("sub", "sup", "transposed", "positive")
_FUNCTION_LETTERS = (*"fghF", "ell", "phi", "varphi", "psi", "Phi", "Psi", "Gamma", "H")
_ORDERS = {Name("O"), Name("o"), Name("O", "cal"), Name("Omega"), Name("Theta")}


class Calls(Keeping):
    _calls = 0

    def function(self, head: Syntax) -> Node | None:
        """The function that it names, as a symbol with the shape of its values."""
        name, indices, rest = self.family(head) or (labelled(head), [], head.with_parts())
        if name is None or (self.type_of(name) or REAL).takes is None:
            return None
        if rest.parts:
            raise head.question("is this an entry of a function's value? Put its index last.")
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
        if self.table.is_paper and inside.kind == "sub" and (pick := self.family(inside)):
            is_index = (self.type_of(pick[0]) or REAL).is_whole
        return is_index and not brackets.parts[1:] and len((kind or REAL).axes) == 1

    def _derived(self, head: Syntax) -> Node | None:
        """The function of which it is the derivative, as in f'."""
        if head.name.marks != "'" or self.type_of(head.name):
            return None
        return self.function(replace(head, name=head.name._replace(marks="")))

    def called(self, syntax: Syntax) -> Node:
        """A function's value, a derivative's, or an entry."""
        head, brackets = syntax.parts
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
