"""The parser of papers, which also finds where an expectation, an integral or the like ends.

Kinds: unknown (written, and its operand if that parses), with the LaTeX around the operand as
text; written (the names in it, and perhaps an `over`), with all the LaTeX as text; over (the
conditions below a sum or a supremum, or a name and its set), with the letters it binds as text;
mark (of a norm), with its LaTeX as text.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from .atoms import CLOSING, DECORATIONS, is_letter
from .expressions import linked
from .heads import BIG, MEANS, OF_EVENTS, SORTS, STATING, Heads
from .names import Name
from .sentences import clauses
from .spans import OPENING, OPTIMA
from .spellings import RELATIONS
from .syntax import Syntax
from .table import INDEX_LETTERS, is_subscript, subjects
from .tokens import Token, Unread, Why
from .unknowns import DETERMINANT, HOLE, INDICATOR, MEAN, Sort, membership

_LAWS = (r"\pi", r"\mu", r"\nu", r"\theta")  # which may stand above a mean
_SCALES = (r"\eta", r"\gamma", r"\alpha", r"\beta", r"\lambda", r"\frac", *"123456789")
# Where it matters whether a last term or factor, which lacks the variable, is inside.
_MATTERS = {Sort.SUM: ("sum",), Sort.EXTREME: ("product",), Sort.LIMIT: ("product",)}
_ROOT = re.compile(r"\^ \{ (1 /|\\frac)")
_BARS = ("|", r"\lvert", r"\rvert")
_GIVEN = (r"\mid", r"\middle")
_SET = re.compile(r"(?:\\math(?:cal|bf) )?(?:[A-Z]|\\Omega|\\Theta|\\Pi)(?: _ \S+)?")
_VAGUE = re.compile(
    r"(?<![A-Za-z\\])[Oo][} ]*\(|(?<!\\in )(?<!_ )\\(?:Omega|Theta)[} ]*\(|(?<!\\\{ )\\pm|<fault>"
)


def parse_with_unknowns(tokens: Sequence[Token]) -> Syntax:
    parser = _Operators(tokens)
    return parser.whole(parser.statement())


def parse_memberships(tokens: Sequence[Token]) -> list[Syntax]:
    with suppress(Unread):
        return list(_Operators(tokens).memberships())
    return []


class _Operators(Heads):
    def __init__(self, tokens: Sequence[Token]) -> None:
        super().__init__(tokens)
        self._found: dict[int, tuple[Syntax, int] | Unread] = {}  # so that no place is read twice
        self._operands: set[int] = set()  # where one starts
        self._leading: set[int] = {0}  # the start, and that of a leading supremum's operand

    def _is_operator(self) -> bool:
        return super()._is_operator() or bool(self._head())

    def _factor(self) -> Syntax:
        start, head = self.at, self._head()
        if not (head or self.peek() + self.peek(1) == r"\nabla^"):
            return super()._factor()
        if start not in self._found:
            try:
                with self.nested():
                    self._found[start] = self._unknown(*head) if head else self._hessian(), self.at
            except Unread as error:
                self._found[start] = error
        if isinstance(found := self._found[start], Unread):
            raise found
        syntax, self.at = found
        return syntax

    def _unknown(self, sort: Sort, end: int) -> Syntax:
        start = self.at
        raised = [
            self._text(at + 1 + (self._text(at + 1) == "{"))
            for at in self._level(start, end)
            if self._text(at) == "^"
        ]
        if sort in MEANS and not all(each in _LAWS or each.isupper() for each in raised):
            raise self._unclear(sort, start)  # it is a power
        if start and self._text(start - 1).lower().endswith("arg"):
            raise Unread(Why.UNSUPPORTED, self.sign.token, "this operator is not supported.")
        if sort == Sort.OPTIMUM:
            return self._optimum(start, end)
        self._operands.add(end)
        self._leading |= {end} if sort == Sort.EXTREME and self._is_leading(start) else set()
        if sort in BIG.values() and self._is_over_integers(end):
            return super()._factor()
        self.at = end
        if sort in (*BIG.values(), Sort.LIMIT):
            return self._ranging(sort, start)
        if sort == Sort.INTEGRAL:
            return self._integral(start)
        below = next((at + 1 for at in self._level(start, end) if self._text(at) == "_"), end)
        if sort == Sort.INDICATOR and below < end and self._is_in_script(below, end):
            if self.peek() == "(":  # its argument, or a factor
                raise self._unclear(sort, start)
            event, self.at = self._event(below, end), end
            return self._made(sort, start, event, below, end)
        if sort == Sort.BINOMIAL:
            self.at = self._past(self._past(end))
            return self.scripts(self._made(sort, start))
        return self._bracketed(sort, start) if self.peek() in CLOSING else self._bare(sort, start)

    def _optimum(self, start: int, first: int) -> Syntax:
        """It is a whole side, and its objective all that follows."""
        self.at, self._leading = first, self._leading | {first}
        is_side = not start or self._text(start - 1) in (*RELATIONS, r"\in")
        if not (is_side and (body := self._tried(self.expression))):
            raise self._unclear(Sort.OPTIMUM, start)
        bound, last = self._bound(start, first), body.parts[-1] if body.kind == "sum" else body
        is_point = body.kind == "sum" and body.parts[0].parts[0].kind == "brackets"
        if is_point and not {each.token.text for each in last.walk()} & bound:
            raise self._unclear(Sort.OPTIMUM, start)  # the last term may be added to the point
        return self._made(Sort.OPTIMUM, start, body, first, self.at)

    def _members(self, items: list[Syntax], token: Token) -> list[Syntax]:
        """One of the minimisers is read as "the" minimiser is."""
        if self.peek() not in OPTIMA:
            return super()._members(items, token)
        start = self.at
        with suppress(Unread):
            found, is_point = super()._members(items, token), items[0].kind != "unknown"
            if is_point and self.peek() not in ("+", "-") and not self.starts_atom():
                return found
        self.at = start
        optimum = self._factor()
        return [linked("relation", token, "=", each, optimum) for each in items]

    def memberships(self) -> Iterator[Syntax]:
        """Of `a, b \\in S`, for a set that has only a name."""
        items, first = self.listed().parts, self.at + 1
        self.expect(r"\in")
        end = len(self.signs) - 1
        end -= self._text(end - 1) in (".", ",")
        if _SET.fullmatch(within := self._latex(first, end)):
            token, frame = self.signs[first].token, membership(within)
            written = Syntax("written", token, frame, tuple(self._mentioned(first, end)))
            for each in items:
                unknown = Syntax("unknown", token, frame, (written, each), Sort.MEMBERSHIP.label)
                yield linked("relation", token, "=", unknown, Syntax("number", token, "1"))

    def _is_over_integers(self, end: int) -> bool:
        """The ordinary reader has words for it."""
        start, texts = self.at, [each.text for each in self.signs[self.at : end]]
        if r"\infty" in texts:
            return False
        if "^" in map(self._text, self._level(start, end)):
            return True
        self.at += 2
        below = self._tried(lambda: self.argument(self.conditions))
        body = below and self._tried(self.product)
        self.at = start
        sets = [e.parts[1] for e in clauses(below) if e.kind == "member"] if below else []
        sides = [e for each in clauses(below) for e in each.parts] if below else []
        if ":" in texts and any(each.kind in ("sub", "call") for each in sides):
            return False  # those i for which a_i > 0
        if not below or sets:
            return bool(below) and all(each.kind == "range" for each in sets)
        names, letters = (
            list(subjects(clauses(below))),
            INDEX_LETTERS if texts[0] == r"\sum" else "ijk",
        )
        return bool(names) and all(
            e.letter in tuple(letters) or (body and is_subscript(e, body)) for e in names[:1]
        )

    def _unclear(self, sort: Sort, start: int) -> Unread:
        cause = f"{sort} is not supported, and it is not clear where this one ends."
        return Unread(Why.UNSUPPORTED, self.signs[start].token, cause)

    def _bracketed(self, sort: Sort, start: int) -> Syntax:
        first, end = self.at + 1, self._past(self.at)
        is_scripted = any(self._text(at) in ("_", "^") for at in range(start, first))
        if end == first or (
            sort == Sort.PROBABILITY and is_scripted and not self._is_event(first - 1)
        ):
            raise self._unclear(sort, start)  # P_n(f) may be a mean
        is_round, stop, self.at = self.peek() == "(", self._stop(first, end - 1), first
        is_event = sort in OF_EVENTS.values()
        body = self._event(first, stop) if is_event else self._before(stop, self.expression)
        self.at = end
        if sort in (Sort.EXPECTATION, Sort.VARIANCE):
            if self.peek() == "^" and body and sort == Sort.EXPECTATION and self._groups(body, end):
                self.at = first - 1
                return self._bare(sort, start)
            is_turned = self._latex(end, self._past_scripts(end)) in ("^ T", r"^ \top")
            is_root = body and body.kind == "sup" and _ROOT.match(self._latex(end, end + 6))
            is_outside = body and (
                is_root or sort == Sort.VARIANCE or is_turned or _needs_no_brackets(body, is_round)
            )
            if self.peek() == "_" or (self.peek() == "^" and not is_outside):
                self.at, body = self._past_scripts(end), None
            is_own = body and body.kind in ("name", "sub", "sup", "call", "norm", "abs")
            if is_round and not is_own and self._is_multiplied():
                raise self._unclear(sort, start)
        return self.scripts(self._made(sort, start, body, first, stop))

    def _groups(self, body: Syntax, end: int) -> bool:
        """As the brackets of E(X - Y)^2 do, unless another mean's operand is in round ones."""
        means = (at for at, each in enumerate(self.signs) if each.text in SORTS)
        operands = (self._past_scripts(at + 1) for at in means)
        is_habit = any(self._text(e) == "(" and self._text(self._past(e)) != "^" for e in operands)
        return body.kind == "sum" and self._text(end - 1) == ")" and not is_habit

    def _is_multiplied(self) -> bool:
        """By something that may belong inside the mean before it. Another mean does not."""
        start = self.at
        is_product = self.accept(r"\cdot") or self.starts_atom() or self._is_operator()
        head, self.at = self._head(), start
        return is_product and not (head and head[0] in MEANS)

    def _stop(self, first: int, last: int) -> int:
        """An operand ends at a bar that says "given", or else with its bracket."""
        marked = [at for at in self._level(first) if self._text(at) in _GIVEN]
        bars = [at for at in self._level(first) if self._text(at) in _BARS]
        after = self._text(bars[-1] + 1) if bars else ""
        is_given = len(bars) % 2 and (
            not bars[1:] or is_letter(after) or after.startswith(r"\math")
        )
        return marked[0] if marked else bars[-1] if is_given else last

    def _bare(self, sort: Sort, start: int) -> Syntax:
        first = self.at
        is_clear = sort in (Sort.EXPECTATION, Sort.DETERMINANT)
        head = self._latex(start, first)  # E X ends at the same mean, as in E X E Y
        same = (e for e in self._level(first) if self._latex(e, self._past_scripts(e + 1)) == head)
        stop = next(same, first) if is_clear else first
        stop -= self._text(stop - 1) == r"\cdot"
        body = self._before(stop, self.product) if stop > first else None
        body = body or (self._tried(self.product) if is_clear else None)
        factors = [e.parts[0] for e in body.parts] if body and body.kind == "product" else []
        is_scaled = all(map(_needs_more, factors[:-1]))
        is_joined = body and not any(each.text in ("·", "×") for each in body.parts)
        if not body or (factors and not (sort == Sort.EXPECTATION and (is_scaled or is_joined))):
            raise self._unclear(sort, start)
        self._require_ended(sort, start, self._bound(start, first) - {"t", "k"})  # those are times
        return self._made(sort, start, body, first, self.at)

    def _require_ended(self, sort: Sort, start: int, bound: set[str]) -> None:
        if self._recurs(bound, self.at):
            raise self._unclear(sort, start)

    def _may_be_free(self, body: Syntax, start: int, bound: set[str]) -> bool:
        """In its later terms: one repeats the first, or the variable is on another side too."""
        terms = [each.parts[0] for each in body.parts] if body.kind == "sum" else [body]
        sides = [0, *[at + 1 for at in self._level(0) if self._text(at) in RELATIONS]]
        is_elsewhere = start in sides and any(self._recurs(bound, e) for e in sides if e != start)
        return terms[0] in terms[1:] or is_elsewhere

    def _is_leading(self, start: int) -> bool:
        return start in self._leading or self._text(start - 1) in (*RELATIONS, *OPENING)

    def _ranging(self, sort: Sort, start: int) -> Syntax:
        """It takes a product. At the start of a side, it takes all if later terms need it."""
        first, bound = self.at, self._bound(start, self.at)
        if self.peek() in CLOSING and not self._tried(self.product):
            self.at = self._past_scripts(self._past(first))
            if self.starts_atom() or self._is_operator() or self.peek() in (r"\cdot", "/"):
                raise self._unclear(sort, start)
            self._require_ended(sort, start, bound)
            return self._made(sort, start)
        self.at = first
        body = self._tried(self.product)
        if self._is_leading(start) and (not body or self._recurs(bound, self.at)):
            self.at = first
            body = self._tried(self.expression)
            if body and self._may_be_free(body, start, bound):
                raise self._unclear(sort, start)
        if not (body and bound):
            raise self._unclear(sort, start)
        self._require_ended(sort, start, bound)
        is_open = body.kind in _MATTERS.get(sort, ("sum", "product"))
        is_open &= not (sort == Sort.EXTREME and _is_form(body))
        if is_open and not {each.token.text for each in body.parts[-1].walk()} & bound:
            raise self._unclear(sort, start)
        return self._made(sort, start, body, first, self.at)

    def _integral(self, start: int) -> Syntax:
        """It ends with its differential."""
        first, waiting = self.at, 1
        for at in self._level(first):
            if self._text(at) in STATING:
                break
            is_differential = self._text(at) == "d" and is_letter(self._text(at + 1))
            waiting += (self._text(at) == r"\int") - is_differential
            if not waiting:
                body = self._before(at, self.expression)
                self.at = self._past_scripts(at + 2)
                self.at = self._past(self.at) if self.peek() == "(" else self.at
                if at > first and not self.starts_atom() and self.peek() != "'":
                    return self._made(Sort.INTEGRAL, start, body, first, at)
                break
        raise self._unclear(Sort.INTEGRAL, start)

    def _subscript(self, base: Syntax) -> Syntax:
        """That of a norm may be anything, as in V_t^{-1} and t, *. But a 0 makes it no norm."""
        start, end = self.at, self._past(self.at)
        outer = [self._text(at) for at in self._level(start + 1, end)]
        is_compound = {",", "^", "_", "(", "[", r"\to"} & {*outer} and outer[0] not in (
            r"\ell",
            "l",
        )
        if base.kind != "norm" or not is_compound or _is_order(outer):
            return super()._subscript(base)
        self.at, token = end, self.sign.token
        return Syntax("sub", token, "", (Syntax("mark", token, self._latex(start + 1, end - 1)),))

    def takes_group(self, at: int) -> bool:
        return at in self._operands or self._text(at - 1) in (r"\exp", r"\log")

    def _hessian(self) -> Syntax:
        start = self.at
        self.at += 2
        if not (self._alone("2") and (is_letter(self.peek()) or self.peek() in DECORATIONS)):
            self.at = start
            return super()._factor()
        self.scripts(self.atom())
        first = self.at + 1
        self.expect("(")
        point = self.inside(self.expression, ")")
        return self.scripts(self._made(Sort.HESSIAN, start, point, first, self.at - 1))

    def _made(
        self, sort: Sort, start: int, body: Syntax | None = None, first: int = 0, stop: int = 0
    ) -> Syntax:
        """It reaches from the start to here, and its operand from the first place to the stop."""
        self.at = end = min(self.at, len(self.signs) - 1)
        token, whole = self.signs[start].token, self._latex(start, end)
        if _VAGUE.search(whole):
            raise Unread(Why.UNSUPPORTED, token, f"{sort} of no one value is not supported.")
        around = [(start + 1, first), (stop, end)] if body else [(start + 1, end)]
        names = [each for span in around for each in self._mentioned(*span)]
        taken = self._bound(start, first)
        names = [each for each in names if each.token.text not in taken]
        names += self._over(start, first) if body and sort in BIG.values() else ()
        written, self.at = Syntax("written", token, whole, tuple(names)), end
        if body is None:
            return Syntax("unknown", token, whole, (written,), sort.label)
        frame = f"{self._latex(start, first)} {HOLE} {self._latex(stop, end)}".strip()
        if sort == Sort.INDICATOR and end - stop <= 1:
            frame = INDICATOR
        elif sort == Sort.DETERMINANT and end - stop <= 1 and first - start <= 2:
            frame = DETERMINANT
        elif sort in MEANS:
            frame = self._of_mean(sort, start, first, stop, end)
        return Syntax("unknown", token, frame, (written, body), sort.label)

    def _of_mean(self, sort: Sort, start: int, first: int, stop: int, end: int) -> str:
        """Its frame, which is the same whatever its brackets and its bar are."""
        head = self._latex(start, first - (stop < end)).removesuffix(" _ { }")
        if sort == Sort.EXPECTATION:
            head = MEAN + re.sub(r"^[^_^]*", " ", head).rstrip()
        while self._text(stop) in (*_GIVEN, *_BARS) and self._text(stop + 1) == "|":
            stop += 1  # as in \middle|
        given = f" | {self._latex(stop + 1, end - 1)}" * (stop < end - 1)
        return f"{head} [ {HOLE}{given} ]"

    def _over(self, start: int, first: int) -> Iterator[Syntax]:
        """Of a set that is only named, no more is read than that the variable is in it."""
        token, bound = self.signs[start].token, " ".join(sorted(self._bound(start, first)))
        if self._text(start + 1) != "_" or self._past(start + 2) != first:
            return
        self.at = start + 2
        if found := self._tried(lambda: self.argument(self.conditions), first):
            yield Syntax("over", token, bound, (found,))
        elif self.accept("{") and (name := self._tried(self.scripted)) and self.peek() == r"\in":
            yield Syntax("over", token, bound, (name, Syntax("set", token)))


def _is_order(signs: list[str]) -> bool:
    """As p_i, p/(p - 1) and 2, 0 are, with which it need not be a norm."""
    return signs[0] in "pq0" or "/" in signs or signs[-2:] == [",", "0"]


def _needs_no_brackets(operand: Syntax, is_round: bool) -> bool:
    """Then they are the mean's own, and a power after them is of the mean, as in E[X]^2."""
    factors = [each.parts[0] for each in operand.parts] if operand.kind == "product" else [operand]
    is_closed = all(each.kind in ("name", "sub", "call", "norm", "abs") for each in factors)
    return operand.kind in ("name", "sub") or (is_closed and not is_round)


def _is_form(product: Syntax) -> bool:
    """As p^T M q is, which a row starts and only its last factor closes."""
    factors = [each.parts[0] for each in product.parts if each.kind == "factor" and not each.text]
    if not factors or len(factors) != len(product.parts):
        return False
    first, *middle, _ = factors
    is_row = first.kind == "transposed" or (
        first.kind == "sup" and first.parts[1].name == Name("T")
    )
    return is_row and all(each.name.letter.isupper() for each in middle)


def _needs_more(factor: Syntax) -> bool:
    """Nobody means the expectation of this factor alone, as of a step size or of a row."""
    is_row = factor.kind == "transposed"
    return is_row or (
        factor.token.text in _SCALES and factor.kind in ("name", "number", "fraction", "sup")
    )
