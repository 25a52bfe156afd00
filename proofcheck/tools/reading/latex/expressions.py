"""The parser of sums, products, functions and big operators.

Kinds: sum of terms, and product of factors, each with its sign as text; function (arguments);
bare (a function's unbracketed argument); big (body, then the conditions on its indices).
"""

from abc import abstractmethod
from dataclasses import replace

from .atoms import CLOSING, Atoms, is_digit
from .dots import spread, summed
from .names import Name
from .spellings import FUNCTIONS
from .syntax import Syntax
from .table import indices_of, is_word, subjects
from .tokens import Token, Unread, Why

_BIG = (r"\sum", r"\prod", r"\max", r"\min")
_PRODUCTS = {r"\cdot": "·", r"\times": "×", "*": "×", "/": "/", r"\odot": "⊙", r"\otimes": "⊗"}
_PRODUCTS |= {r"\circ": "∘", r"\sharp": "♯"}


def linked(kind: str, token: Token, text: str, *parts: Syntax) -> Syntax:
    return Syntax(kind, token, text, parts)


def product_of(*factors: Syntax) -> Syntax:
    return linked(
        "product", factors[0].token, "", *[linked("factor", e.token, "", e) for e in factors]
    )


class Expressions(Atoms):
    @abstractmethod
    def conditions(self) -> Syntax:
        """What stands below a big operator."""

    def expression(self) -> Syntax:
        token, terms = self.sign.token, list[Syntax]()
        while not terms or self.peek() in ("+", "-"):
            place, sign = self.sign.token, self.take().text if self.peek() in ("+", "-") else "+"
            is_dots = self.peek() == r"\dots" and self.peek(1) == sign == "+" and terms
            term = Syntax("dots", self.take().token) if is_dots else self.product()
            terms.append(linked("term", place, sign, term))
        if any(each.parts[0].kind == "dots" for each in terms):
            return _dotted(terms, token)
        is_alone = len(terms) == 1 and terms[0].text == "+"
        return terms[0].parts[0] if is_alone else linked("sum", token, "", *terms)

    def _is_operator(self) -> bool:
        return self.peek() in _BIG or (self.peek()[:1] == "\\" and self.peek()[1:] in FUNCTIONS)

    def product(self) -> Syntax:
        factors = [linked("factor", self.sign.token, "", self._factor())]
        while self.peek() in _PRODUCTS or self.starts_atom() or self._is_operator():
            token = self.sign.token
            sign = _PRODUCTS[self.take().text] if self.peek() in _PRODUCTS else ""
            if sign and self.accept("-"):
                factor = linked("sum", token, "", linked("term", token, "-", self._factor()))
            else:
                factor = self._factor()
            if sign == "/":
                _require_closed(factor)
            if not sign:
                _require_no_numeral(factors[-1].parts[0], factor)
            factors.append(linked("factor", token, sign, factor))
        is_alone = len(factors) == 1
        return (
            factors[0].parts[0] if is_alone else linked("product", factors[0].token, "", *factors)
        )

    def _factor(self) -> Syntax:
        if not self._is_operator():
            return self.scripted()
        if self.peek() == r"\argmin":
            raise self.unexpected()
        with self.nested():
            is_big = self.peek() in _BIG[:2] or (self.peek() in _BIG and self.peek(1) in ("_", "^"))
            return self._big() if is_big else self._function()

    def _big(self) -> Syntax:
        sign = self.take()
        below = above = None
        while self.peek() in ("_", "^"):
            if self.accept("_") and below is None:
                below = self.argument(self.conditions)
            elif self.accept("^") and above is None:
                above = self.argument()
            else:
                raise Unread(Why.MALFORMED, sign.token, "it has two limits on one side.")
            self._require_no_digit("limit")
        if below is None:
            cause = rf"what does it run over? Write {sign.text}_{{i=1}}^n."
            raise Unread(Why.AMBIGUOUS, sign.token, cause)
        ranges = list(below.parts) if below.kind == "and" else [below]
        if above is not None:
            starts = [at for at, e in enumerate(ranges) if (e.kind, e.text) == ("relation", "=")]
            if not starts:
                raise below.question("where does it start? Write it as in _{i=1}^n.")
            for at in starts:
                index, start = ranges[at].parts
                if index.name in (*_unlabelled(start), *_unlabelled(above)):
                    raise index.question("the index is also in its own limit. Rename one of them.")
                limits = linked("range", above.token, "", start, above)
                ranges[at] = linked("member", index.token, "", index, limits)
        if self.accept("-"):
            body = linked("sum", sign.token, "", linked("term", sign.token, "-", self.product()))
        else:
            body = self.product()
        return linked("big", sign.token, sign.text[1:], body, *ranges)

    def _function(self) -> Syntax:
        sign = self.take()
        name, token = sign.text[1:], sign.token
        scripts = self.scripts(head := Syntax("head", token))
        if self.peek() == "{" and self.peek(1) in CLOSING:  # as in \log{(1 + x)}
            inside = self.argument()
            brackets = (
                inside if inside.kind == "brackets" else linked("brackets", token, "", inside)
            )
        elif self.peek() in CLOSING:
            brackets = self.atom()
        else:
            argument = linked("bare", token, name, self._factor())
            _require_closed(argument.parts[0])
            return _with_scripts(scripts, linked("function", token, name, argument))
        if any(each.kind == "dots" for each in brackets.parts) and sign.text in _BIG:
            return linked(
                "brackets", token, "(", linked("big", token, name, *spread(brackets.parts))
            )
        call = linked("function", token, name, *brackets.parts)
        is_plain = len(brackets.parts) > 1 or name in ("exp", "softmax", "tr", "diag")
        if not is_plain and self.peek() == "^":
            mend = f"({token.text}(x))^2, or {token.text}(x^2)"
            raise Unread(Why.AMBIGUOUS, self.sign.token, f"what is raised? Write {mend}.")
        if name == "log" and self.peek() == "(":
            cause = r"is this bracket inside the logarithm? Add brackets, or write \cdot before it."
            raise Unread(Why.AMBIGUOUS, self.sign.token, cause)
        return self.scripts(call if scripts is head else _with_scripts(scripts, call))


def _dotted(terms: list[Syntax], token: Token) -> Syntax:
    """It ends at a minus sign, if that follows a term with an index, as in x_1 + ... + x_n - m."""
    end = next((at for at, each in enumerate(terms) if each.text == "-"), len(terms))
    items, rest = [each.parts[0] for each in terms[:end]], terms[end:]
    is_ended = items and any(each.kind == "sub" for each in items[-1].walk())
    if any(each.parts[0].kind == "dots" for each in rest) or (rest and not is_ended):
        raise Unread(Why.AMBIGUOUS, token, r"put the sum with dots in brackets.")
    total = linked("big", token, "sum", *summed(items))
    first = linked("term", token, "+", linked("brackets", token, "(", total))
    return linked("sum", token, "", first, *rest) if rest else total


def _unlabelled(limit: Syntax) -> list[Name]:
    """Its names, but not the t of t_0."""
    if limit.kind == "sub" and (limit.parts[1].kind == "number" or is_word(limit.parts[1])):
        return []
    return [limit.name, *[name for each in limit.parts for name in _unlabelled(each)]]


def _with_scripts(scripts: Syntax, call: Syntax) -> Syntax:
    """Those on a function's name: the square in `\\log^2 x`, and the base in `\\log_2 x`."""
    if scripts.kind == "head":
        return call
    call, last = _with_scripts(scripts.parts[0], call), scripts.parts[-1]
    if (
        scripts.kind == "sup"
        and not last.names()
        and last.kind in ("number", "product", "fraction")
    ):
        return scripts.with_parts(call, last)
    if scripts.kind == "sub" and call.text == "log" and len(scripts.parts) == 2:
        return replace(call, text="logarithm", parts=(*call.parts, last))
    if scripts.kind == "sub" and call.text == "softmax":
        return scripts.with_parts(call, *scripts.parts[1:])
    raise scripts.refusal(Why.UNSUPPORTED, "this script on a function is not supported.")


def _require_closed(operand: Syntax) -> None:
    """Under a function or a bar, it matters whether a last factor belongs to a big operator."""
    if operand.kind == "big" and (body := operand.parts[0]).kind == "product":
        last = body.parts[-1].parts[0]
        free = {*last.names()} - {*indices_of(last)}
        if free.isdisjoint(subjects(operand.parts[1:])):
            name = operand.token.text
            raise operand.question(f"how far does {name} reach? Put brackets around all of it.")


def _require_no_numeral(before: Syntax, factor: Syntax) -> None:
    if before.kind != "number":
        return
    if factor.kind == "fraction" and all(each.kind == "number" for each in factor.parts):
        raise factor.question(r"is this a mixed number? Write + or \cdot before the fraction.")
    if is_digit(factor.token.text):
        raise factor.question(r"is this one number? Close it up, or write \cdot.")
