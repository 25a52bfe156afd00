"""The parser of claims and hypotheses: relations, memberships, quantifiers and a few phrases.

Kinds: relation, and (its text says how it is written: a chain, a list, or with "where"), or,
implies; member (element, set); signature (function, domain, range);
property (subject, constant); forall (body, conditions); every and fix (conditions alone).
Sets: space, power (set, sizes), range, interval, listed, simplex.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from .atoms import COMMA
from .dots import spread
from .expressions import Expressions, linked
from .names import Name
from .spellings import RELATIONS, WORD, Sign
from .syntax import Syntax
from .tokens import Token, Unread, Why

_SEPARATORS = (",", ";", r"\quad", '"and', '"where', '"with')
_QUANTIFIERS = [(r"\forall",), *[('"for', f'"{e}') for e in ("all", "every", "each", "any")]]
_QUANTIFIERS += [('"for', r"\forall"), ('"for',)]
_FIXING = [('"fix',), ('"for', '"some'), ('"for', "a", '"fixed'), ('"for', '"fixed')]
_FILLERS = ("a", '"an', '"function', '"functions', '"continuously', '"number', '"numbers')
# A space's scripts, sorted: "++" is above 0, "0" and "1" start there, and "+" may be either.
_SUBSETS = {
    "": "",
    "+": "+",
    "++": "++",
    ">0": "++",
    "* +": "++",
    ">=0": "0",
    "+ 0": "0",
    ">=1": "1",
}
_OF_NATURALS = {"0": "0", "*": "++"}
_PHRASES = {
    "strongly convex": "strongly convex",
    "lipschitz continuous gradient": "smooth",
    "lipschitz gradient": "smooth",
    "lipschitz continuous": "lipschitz",
    **dict.fromkeys(["positive semidefinite", "positive semi definite", "psd"], "semidefinite"),
    "positive definite": "definite",
    **dict.fromkeys(["nonnegative", "non negative"], "nonnegative"),
    **dict.fromkeys(["integer", "integers"], "Z"),
    **dict.fromkeys(["real", "reals"], "R"),
    **{e: e for e in "convex concave smooth lipschitz differentiable symmetric positive".split()},
}


def parse_statement(tokens: Sequence[Token]) -> Syntax:
    parser = Sentences(tokens)
    return parser.whole(parser.statement())


def parse_expression(tokens: Sequence[Token]) -> Syntax:
    parser = Sentences(tokens)
    return parser.whole(parser.expression())


def parse_either(tokens: Sequence[Token]) -> Syntax:
    """An expression, or else a statement."""
    parser = Sentences(tokens)
    is_statement = any(e.text in (*RELATIONS, r"\in", ":") for e in parser.outermost())
    return parser.whole(parser.statement() if is_statement else parser.expression())


def joined(word: str, parts: Sequence[Syntax]) -> Syntax:
    flat = [each for part in parts for each in (part.parts if part.kind == word else [part])]
    return flat[0] if len(flat) == 1 else linked(word, flat[0].token, "", *flat)


def clauses(statement: Syntax) -> tuple[Syntax, ...]:
    return statement.parts if statement.kind == "and" else (statement,)


class Sentences(Expressions):
    _is_range = False  # below a big operator, or after a quantifier

    def whole(self, found: Syntax) -> Syntax:
        if self.peek():
            raise self.unexpected()
        return found

    def outermost(self) -> Iterator[Sign]:
        """The signs that are outside all braces."""
        depths = accumulate((e.text == "{") - (e.text == "}") for e in self.signs)
        return (each for each, depth in zip(self.signs, depths, strict=True) if not depth)

    def _accept_any(self, phrases: Sequence[tuple[str, ...]]) -> bool:
        return any(self.accept(*each) for each in phrases)

    def _at_quantifier(self) -> bool:
        start = self.at
        self.accept("(")
        found, self.at = self.peek() in (r"\forall", '"for', '"when', '"whenever', '"if'), start
        return found

    def _separated(self, *others: str) -> bool:
        start = self.at
        while self.peek() in (*_SEPARATORS, *others):
            self.at += 1
        return self.at > start

    def statement(self) -> Syntax:
        token = self.sign.token
        self.accept('"let')
        if self._accept_any(_FIXING):
            return linked("fix", token, "", *clauses(self.conditions()))
        if self._accept_any(_QUANTIFIERS):
            ranges = clauses(self._leading_conditions())
            if not self.peek():
                return linked("every", token, "", *ranges)
            self._separated(":", ".")
            return linked("forall", token, "", self.inside(self.statement), *ranges)
        self.accept('"if')
        found = self._either()
        if self.accept(r"\implies") or self.accept('"then'):
            found = linked("implies", token, "", found, self._either())
        return self._quantified(found)

    def _quantified(self, found: Syntax) -> Syntax:
        ranges: list[Syntax] = []
        while self._at_quantifier():
            is_bracketed = self.accept("(")
            if self.peek() in ('"if', '"when', '"whenever'):
                found = linked("implies", self.take().token, "", self._either(), found)
            elif self.peek(1) == '"some' or not self._accept_any(_QUANTIFIERS):
                self.take()
                raise self.unexpected()
            else:
                ranges += clauses(self.conditions())
            if is_bracketed:
                self.expect(")")
            self._separated()
        if not ranges and found.kind == "and":  # as in: a_t >= 0, t = 1, ..., T
            parts = list(found.parts)
            while len(parts) > 1 and _is_range_for(parts[-1], parts[:-1]):
                ranges.insert(0, parts.pop())
            found = joined("and", parts) if ranges else found
        return linked("forall", found.token, "", found, *ranges) if ranges else found

    def _leading_conditions(self) -> Syntax:
        """They end at a colon. Without one, a comma ends them too, after the first."""
        if any(each.text == ":" for each in self.signs[self.at :]):
            return self.conditions()
        start = self.at
        try:
            if (found := self.conditions()) and not self.peek() and len(clauses(found)) == 1:
                return found
        except Unread:
            pass
        self.at = start
        names = [self.atom()]
        while self.peek() == "," and self.peek(2) in (",", r"\in", r"\quad", ""):
            self.take()
            names.append(self.atom())
        return joined("and", self._predicate(names, is_optional=True, is_short=True))

    def conditions(self) -> Syntax:
        outer, self._is_range = self._is_range, True
        try:
            if self.accept(r"\substack", "{"):
                return self.inside(self.conditions, "}")
            return self._both()
        finally:
            self._is_range = outer

    def _either(self) -> Syntax:
        parts = [self._both()]
        while self.accept('"or'):
            parts.append(self._both())
        if len(parts) > 1 and any(each.kind == "and" and each.text != "chain" for each in parts):
            raise parts[1].question("does 'and' or 'or' bind first? Give separate hypotheses.")
        return joined("or", parts)

    def _both(self) -> Syntax:
        groups, link = [self._clause()], "chain"
        while True:
            start = self.at
            is_comma = self.peek() == "," and self.peek(1) not in _SEPARATORS
            is_such = self.accept('"such', '"that')
            is_such |= (
                self._is_range and self.peek() == ":" and self._is_below() and self.accept(":")
            )
            if not (self._separated(*["\\\\"] * self._is_range) or is_such):
                break
            if self._at_quantifier() or self.peek() in ('"then', '"or', ":"):
                break
            words = {each.text for each in self.signs[start : self.at]}
            is_aside = link == "where" or words & {'"where', '"with', '"such'}
            link = "where" if is_aside else "" if '"and' in words else "list"
            groups.append(self._clause())
            if is_comma and _may_share(groups[-2], groups[-1]):
                if not self._is_range:
                    raise self._shared(start)
                groups[-1] += _shared(groups[-2][-1], groups[-1])
        found = joined("and", [each for group in groups for each in group])
        return replace(found, text=link) if found.kind == "and" else found

    def _is_below(self) -> bool:
        texts = [each.text for each in self.signs[: self.at]]
        return texts.count("{") > texts.count("}")

    def _shared(self, comma: int) -> Unread:
        cause = r"do both limits hold of both names? Write x, y \in [a, b], or two hypotheses."
        return Unread(Why.AMBIGUOUS, self.signs[comma].token, cause)

    def _clause(self) -> list[Syntax]:
        whole = self._is_range and (self.accept('"integer') or self.accept('"integers'))
        items = self.listed().parts
        if items[1:] and items[0].kind == "number" and items[1].token.text.isdigit():
            raise items[0].question(COMMA)
        if any(each.kind == "dots" for each in items):
            term, limits = spread(items)
            return [
                linked("forall", term.token, "", joined("and", self._predicate([term])), limits)
            ]
        found = self._predicate(list(items), self._is_range)
        space = Syntax("space", items[0].token, "Z")
        return [*[linked("member", e.token, "", e, space) for e in items if whole], *found]

    def _predicate(
        self, items: list[Syntax], is_optional: bool = False, is_short: bool = False
    ) -> list[Syntax]:
        token = self.sign.token
        if self.accept(r"\in") or self.accept('"in'):
            return self._members(items, token)
        if self.peek(1).startswith(r"\mathbb") and self.accept(":"):
            domain, _, image = self._set(), self.expect(r"\to"), self._set()
            found = [linked("signature", token, "", each, domain, image) for each in items]
            return found + (self._properties(items) if self.peek() in _VERBS else [])
        if self.peek() in _VERBS or self.peek()[1:] in _PHRASES:
            return self._properties(items)
        if self.accept('"minimizes') or self.accept('"minimises'):
            return [linked("property", token, "minimiser", each, self.scripted()) for each in items]
        if self.peek() == "=" and self.peek(1) == r"\argmin" and self.take():
            return self._members(items, token)
        if self.peek() not in RELATIONS:
            if is_optional:
                return items
            raise self.unexpected("a relation" if self.peek() in ("", ",") else "")
        return self._chain(items)

    def _chain(self, items: list[Syntax]) -> list[Syntax]:
        signs, sides = [], []
        while self.peek() in RELATIONS:
            signs.append(self.take())
            if signs[-1].text == "=" and self._at_dots():
                return self._ranged(items, _range(self.listed()))
            sides.append(self.expression())
        found = [linked("relation", signs[0].token, signs[0].text, e, sides[0]) for e in items]
        for sign, pair in zip(signs[1:], pairwise(sides), strict=True):
            found.append(linked("relation", sign.token, sign.text, *pair))
        if len(signs) > 1 and (unequal := [each for each in found if each.text == "!="]):
            if not self._is_range:
                raise unequal[0].question(r"which of them differ? Give each \ne on its own.")
            if [each.text for each in found] == ["<=", "!=", "<="]:  # 1 <= i != j <= n
                return [*found, *_shared(found[0], found[2:])]
        if self.peek() == r"\in" and self._is_range:  # i != j \in [n]
            found = [*self._members([*items, *sides], self.take().token), *found]
        return found

    def _at_dots(self) -> bool:
        """A list such as `1, 2, ..., n` starts here."""
        texts = [self.peek(ahead) for ahead in range(7)]
        return any(texts[at - 1 : at + 1] == [",", r"\dots"] for at in (2, 4, 6)) and not (
            set(texts[: texts.index(r"\dots")]) & {*RELATIONS, "(", "_"}
        )

    def _ranged(self, items: list[Syntax], within: Syntax) -> list[Syntax]:
        return [linked("member", each.token, "", each, within) for each in items]

    def _members(self, items: list[Syntax], token: Token) -> list[Syntax]:
        if not self.accept(r"\argmin"):
            found = self._ranged(items, self._set())
            if self.accept(r"\setminus", r"\{"):
                for other in self.inside(self.listed, r"\}").parts:
                    found += [linked("relation", token, "!=", each, other) for each in items]
            return found + (self._properties(items) if self.peek() in _VERBS else [])
        below = self.argument(self.conditions) if self.accept("_") else None
        function = self.scripted()
        if below is not None or function.kind == "call":
            is_whole = below and below.kind == "member" and _is_all_reals(below.parts[1])
            variable = below.parts[0] if below and is_whole else below
            if function.kind != "call" or function.parts[1].parts != (variable,):
                raise Unread(Why.UNSUPPORTED, token, r"only \arg\min_x f(x), over all x, is read.")
            function = function.parts[0]
        return [linked("property", token, "minimiser", each, function) for each in items]

    def _properties(self, subjects: list[Syntax]) -> list[Syntax]:
        found: list[Syntax] = []
        self.at += self.peek() in _VERBS
        while True:
            while self.peek() in _FILLERS and self.peek(1) != "-":
                self.at += 1
            token, constant = self.sign.token, []
            if not self.peek().startswith(WORD):
                constant = [self.product()]
                self.accept("-")
            phrase = self._phrase()
            if self.accept('"with', '"constant'):
                constant.append(self.product())
            for each in subjects:
                if phrase in ("Z", "R"):
                    found.append(linked("member", token, "", each, Syntax("space", token, phrase)))
                else:
                    found.append(linked("property", token, phrase, each, *constant))
            while self.peek() in _FILLERS:
                self.at += 1
            if not self._at_property():
                return found

    def _at_property(self) -> bool:
        """After any `and`, another adjective follows, perhaps with its constant."""
        start = self.at
        self._separated()
        for each in self.signs[self.at :]:
            if each.text.startswith(WORD) or each.text in (*RELATIONS, r"\in", ":", ",", ""):
                if any(each.text[1:] == phrase.split()[0] for phrase in _PHRASES):
                    return True
                break
        self.at = start
        return False

    def _phrase(self) -> str:
        for phrase, meaning in _PHRASES.items():
            start = self.at
            if all(self.accept(WORD + e) or self.accept("-", WORD + e) for e in phrase.split()):
                return meaning
            self.at = start
        raise self.unexpected("a property such as convex")

    def _set(self) -> Syntax:
        text, token = self.peek(), self.sign.token
        if text in (r"\mathbb R", r"\mathbb N", r"\mathbb Z", r"\Delta"):
            found = Syntax("simplex" if text == r"\Delta" else "space", token, self.take().text[-1])
        elif self.accept(r"\{"):
            found = self.inside(self._listed_set, r"\}")
        elif text in ("[", "("):
            found = self.inside(self._interval)
        else:
            cause = r"this set is not known. Use \mathbb{R}^n, \Delta_n, [n], or an interval."
            raise Unread(Why.UNSUPPORTED, token, cause)
        sizes: list[Syntax] = []
        scripts = []
        if found.kind == "simplex" and self.accept("("):
            sizes = [self.inside(self.expression, ")")]
        while self.peek() in ("_", "^"):
            mark = self.take().text
            if found.kind == "space" and (subset := self._subset()):
                scripts.append(subset)
            elif sizes or (mark == "_" and found.kind != "simplex"):
                raise self.unexpected()
            else:
                sizes = sizes_in(self.argument())
                self._require_no_digit("size")
        known = _SUBSETS | _OF_NATURALS if found.text == "N" else _SUBSETS
        if (written := " ".join(sorted(scripts))) not in known:
            raise found.question(r"which numbers are these? Give x > 0, x \ge 0 or x \ne 0.")
        found = replace(found, text=found.text + known[written])
        if found.kind == "simplex":
            if len(sizes) != 1:
                raise found.question(r"of what size is the simplex? Write \Delta_n.")
            return found.with_parts(*sizes)
        return linked("power", token, "", found, *sizes) if sizes else found

    def _subset(self) -> str:
        for length in (1, 3, 4):
            texts = [self.peek(ahead) for ahead in range(length)]
            inside = "".join(texts[1:-1] if (texts[0], texts[-1]) == ("{", "}") else texts)
            if inside and inside in _SUBSETS | _OF_NATURALS:
                self.at += length
                return inside
        return ""

    def _listed_set(self) -> Syntax:
        token = self.sign.token
        if self.accept(r"\pm"):
            value = self.product()
            negative = linked("sum", token, "", linked("term", token, "-", value))
            return linked("listed", token, "", negative, value)
        items = self.listed()
        has_dots = any(each.kind == "dots" for each in items.parts)
        return _range(items) if has_dots else replace(items, kind="listed")

    def _interval(self) -> Syntax:
        def end(*signs: str) -> Syntax:
            token = self.sign.token
            is_infinite = any(self.accept(*each.split(), r"\infty") for each in signs)
            return Syntax("infinity", token) if is_infinite else self.expression()

        opening = self.take()
        low = end("-")
        if opening.text == "[" and self.accept("]"):
            return linked("range", opening.token, "", Syntax("number", opening.token, "1"), low)
        self.expect(",")
        high = end("+", "")
        return linked(
            "interval", opening.token, opening.text + self.expect("]", ")").text, low, high
        )


_VERBS = ('"is', '"are', '"be', '"has')


def sizes_in(size: Syntax) -> list[Syntax]:
    """The sizes between the signs of `m \\times n`."""
    terms = [each.parts[0] for each in size.parts] if size.kind == "sum" else []
    if any(factor.text == "×" for term in terms for factor in term.parts):
        raise size.question(r"which are the sizes? Put each in brackets, as in (n + 1) \times d.")
    if size.kind == "product" and any(e.parts[0].name == Name("x") for e in size.parts[1:-1]):
        raise size.question(r"does x stand between two sizes? Write \times.")
    groups: list[list[Syntax]] = [[]]
    for factor in size.parts if size.kind == "product" else ():
        groups += [[]] * (factor.text == "×")
        groups[-1].append(replace(factor, text="") if factor.text == "×" else factor)
    if len(groups) == 1:
        return [size]
    return [size.with_parts(*each) if each[1:] else each[0].parts[0] for each in groups]


def _is_all_reals(within: Syntax) -> bool:
    base = within.parts[0] if within.kind == "power" else within
    return (base.kind, base.text) == ("space", "R")


def _range(items: Syntax) -> Syntax:
    """`1, ..., n`, or `0, 1, ...` without an end."""
    is_open = items.parts[-1].kind == "dots"
    _, member = spread([*items.parts, *[Syntax("infinity", items.token)] * is_open], is_set=True)
    if items.parts[0].kind != "number":
        raise items.question(r"what do the dots stand for? Write a \le i \le b.")
    return member.parts[1]


def _is_range_for(clause: Syntax, earlier: list[Syntax]) -> bool:
    is_range = clause.kind == "member" and clause.parts[1].kind == "range"
    is_start = (
        clause.kind == "relation" and clause.text == ">=" and clause.parts[1].kind == "number"
    )
    if not (is_range or is_start) or clause.parts[0].kind != "name":
        return False
    scripts = [e for each in earlier for e in each.walk() if e.kind == "sub"]
    return any(clause.parts[0].name in index.names() for e in scripts for index in e.parts[1:])


def _may_share(first: list[Syntax], second: list[Syntax]) -> bool:
    """As in `0 <= x, y <= 1`."""
    lower, upper = first[-1], second[0]
    if not lower.kind == upper.kind == "relation":
        return False
    is_rising = lower.text[0] == upper.text[0] in "<>"
    kinds = {lower.parts[1].kind, upper.parts[0].kind}
    is_between = lower.parts[0].kind == upper.parts[1].kind == "number" and "number" not in kinds
    return is_rising and (is_between or kinds <= {"name", "sub"})


def _shared(lower: Syntax, uppers: list[Syntax]) -> list[Syntax]:
    """What else `1 <= i, j <= n` says of indices."""
    (low, first), high = lower.parts, uppers[0].parts[1]
    others = [each.parts[0] for each in uppers if each.parts[1] == high]
    found = [uppers[0].with_parts(first, high), *[lower.with_parts(low, e) for e in others]]
    return found if low.kind == "number" else []
