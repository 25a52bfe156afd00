"""What words say of a name, as "$f$ is convex" and "by the smoothness of $f$" do."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ...reading.latex.dots import spread
from ...reading.latex.expressions import linked
from ...reading.latex.names import Name
from ...reading.latex.sentences import parse_expression
from ...reading.latex.syntax import Syntax
from ...reading.latex.tokens import Unread
from ..document.parts import source
from . import hedging, mentions
from .meanings import enclosed, filled, lower_bound, tangent
from .slots import LIST, SLOT, Slots, of_sort

_CONSTANT = r"(?:§\d+[- ]+)?"
_ADJECTIVES = {
    rf"{_CONSTANT}strongly[- ]convex": "strongly convex",
    rf"{_CONSTANT}smooth": "smooth",
    rf"(?:with (?:an? )?)?{_CONSTANT}lipschitz gradients?": "smooth",
    rf"{_CONSTANT}lipschitz": "lipschitz",
    r"(?:strictly )?convex": "convex",
    r"(?:strictly )?concave": "concave",
    r"(?:twice[- ])?(?:continuously[- ])?differentiable": "differentiable",
    r"positive[- ]semi-?definite|psd": "semidefinite",
    r"positive[- ]definite": "definite",
    r"symmetric": "symmetric",
    r"projection matri(?:x|ces)|idempotent": "idempotent",
    r"orthogonal matri(?:x|ces)": "orthogonal",
    r"(?:zero[- ]mean|mean[- ]zero|cent(?:e?red))|with (?:zero mean|mean zero)": "centred",
    r"rademacher(?= (?:random )?variable)": "sign",
    r"non-?increasing(?= sequence| step| and positive)": "falling",
    r"non-?decreasing(?= sequence| step| and positive)": "rising",
    r"positive entries": "positive entries",
    r"non-?negative entries": "nonnegative entries",
    r"(?:that |which )?(?:sums?|summing|adds?|adding) (?:up )?to one": "total",
    r"non-?negative": "nonnegative",
    r"(?:strictly )?positive": "positive",
    r"step[- ]?(?:sizes?|lengths?)|learning rates?": "rate",
    r"integers?|natural numbers?": "Z",
    r"(?:square )?matri(?:x|ces)|(?:linear )?operators?": "matrix",
    r"unit(?:[- ](?:norm|length))? vectors?": "unit",
    r"probability vectors?": "weights",
    r"vectors?": "vector",
    r"(?:loss |objective |cost )?functions?": "function",
    r"(?:random )?variables?|real(?:-valued)?|reals|"
    r"numbers?|constants?|scalars?|sequences?(?: of)?|fixed|arbitrary|"
    r"(?:lower[- ]semi-?)?continuous|proper|closed(?=,? (?:and )?(?:proper|convex))|"
    r"(?<=convex )(?:loss(?:es)?|objectives?|regulari[sz]er)": "",
}
_OF_VECTORS = {
    "unit": [r"\|p\| = 1"],
    "total": [r"\sum_i p_i = 1"],
    "positive entries": [r"p_i > 0 \forall i"],
    "nonnegative entries": [r"p_i \ge 0 \forall i"],
    "weights": [r"\sum_i p_i = 1", r"p_i \ge 0 \forall i"],
}
_IN_SYMBOLS = {
    "idempotent": ["p p = p"],
    "orthogonal": [r"p^\top p = I"],
    "centred": [r"\mathbb{E}[p] = 0"],
    "sign": [r"\mathbb{E}[p] = 0", "p^2 = 1"],
}
_MONOTONE = {"falling": r"p_{k+1} \le p_k \forall k", "rising": r"p_k \le p_{k+1} \forall k"}
_WITH_CONSTANT = r"strongly[- ]convex|smooth|lipschitz(?: gradients?)?"
_REWORDINGS = [  # other ways to say the same, in the order in which they are undone
    (r"lipschitz[- ]continuous\b", "lipschitz"),
    (r"(?:gradient[- ]lipschitz|(?:lipschitz|strongly)[- ]smooth)\b", "smooth"),
    (
        rf"\b({_WITH_CONSTANT})(?<!-smooth)( function)?,? with (?:an? |the )?(?:lipschitz |"
        r"smoothness |strong convexity )?(?:constant|parameter|modulus) (§\d+)",
        r"\3-\1\2",
    ),
    (r"(?:the )?gradients? (?:of )?(§\d+) (is|are|be) (§\d+[- ]+)lipschitz\b", r"\1 \2 \3smooth"),
    (
        r",? (?:whose|and its) gradient is (§\d+[- ]+)lipschitz\b",
        r" with \1lipschitz gradient",
    ),
    (r" and has (?=(?:an? )?§\d+[- ]+lipschitz gradient)", " with "),
    (
        r"(?<= function),? (?:that|which) is (?=§\d+-|convex|smooth|strongly|differentiable)",
        " and ",
    ),
    (r"\borthogonal projection matri", "symmetric projection matri"),
    (r"\b(is|are) assumed to be\b", r"\1"),
    (r"\bdenote by (§\d+) (?=an? |the |its )", r"let \1 denote "),
]
ADJECTIVE = re.compile("|".join(rf"(?<![\w-])({each})(?![\w-])" for each in _ADJECTIVES))
_ONE = "(?:" + "|".join(_ADJECTIVES) + r")(?![\w-])"
RUN = rf"{_ONE}(?:(?:, and |, | and | ){_ONE})*"
_VERB = r"(?:that |which |to )?(?:is|are|be)(?: also| both)?"
_HAVING = r"(?:has|have|with) (?:an? )?(?=[^,]{,30}(?:gradient|entries))"
_END = r"(?= ?[,.;:)]|$| \((?:i\.e|by|see|this|since)\b| (?:and|with|such|that|satisf\w+|"
_END += r"which|where|whose|for|on|over|in|from|then|if|we|it|so|by|implies)\b)"
_DESCRIBED = [
    re.compile(rf"(?P<who>{LIST}),? {_VERB} (?:an? |two |the )?(?P<what>{RUN}){_END}"),
    re.compile(rf"(?P<who>{LIST}) {_HAVING}(?P<what>{RUN}){_END}"),
    re.compile(rf"(?<![\w-])(?P<what>{RUN}) (?P<who>§\d+)(?![-\d])"),
]
_OBJECT = re.compile(  # as f is in "the derivative of f is convex"
    r"\b(?:(?<!each )(?<!both )(?<!all )of|in|on|at|over|to|around|between) $"
)
_STOP = r"(?= ?[,.;]|$| (?:and|then)\b)"
_RANDOM = rf"(?:is|be) an? (?:{RUN} )?random variable"
_LEAST = (
    r"(?:unique |global )*(?:minimi[sz]er|optimi[sz]er|minimum point|optimal (?:point|solution))"
)
_MINIMISER = re.compile(
    rf"{SLOT} (?:(?:is|be|denotes?) (?:an?|the|any) {_LEAST} of|minimi[sz]es) {SLOT}"
    rf"{_STOP}"
)
_RELATED = {  # each says something of the formulas in its slots, in the order of its letters
    rf"{SLOT} (?:is|be) an eigenvector of {SLOT} with eigenvalue {SLOT}{_STOP}": (
        "pAq",
        "A p = q p",
    ),
    rf"{SLOT} {_RANDOM} with (?:mean|expectation) {SLOT}{_STOP}": ("pq", r"\mathbb{E}[p] = q"),
    rf"{SLOT} {_RANDOM} with (?:mean §\d+ and )?variance {SLOT}{_STOP}": (
        "pq",
        r"\operatorname{Var}[p] = q",
    ),
}
_NAME, _VALUE = r"§(?P<name>\d+)", r"(?:the \w+ )?§(?P<value>\d+)"
_STANDING_FOR = [  # not "be", after which a size or a law may stand
    re.compile(rf"{each}(?= ?[.;]|$|,? (?:and|so|then|for (?:short|brevity|simplicity))\b)")
    for each in (
        rf"{_NAME} (?:denotes?|stands? for|is shorthand for) {_VALUE}",
        rf"(?:(?<=write )|(?<=writing )){_NAME} for {_VALUE}",
        rf"(?:(?<=denote )|(?<=denoting )){_VALUE} (?:by|as) {_NAME}",
    )
]
_LIPSCHITZ_LOSS = re.compile(
    rf"§(?P<who>\d+) (?:is|be) (?:an? )?(?:{RUN},? (?:and )?)?§(?P<constant>\d+)-lipschitz"
    rf"(?: (?:loss|function))*(?:(?:,| and|, and) {RUN})?"
    r"(?: (?:in|with respect to) (?:(?P<first>(?:its|the) first argument)|§(?P<variable>\d+)))?"
    r"(?= ?[,.;]|$| (?:and|then|for (?:all|every|each|any))\b)"
)
_LOSS = re.compile(r"(\\ell|[lf])(?:\((\\cdot|\\theta|[wx])[,;|](?:\\cdot|\\xi|z)\))?")
_LIPSCHITZ_IN_FIRST = r"|F(u'', z'') - F(v'', z'')| \le c \|u'' - v''\| \forall u'', v'', z''"
_SUBGRADIENT = re.compile(
    rf"{SLOT} (?:is|be|denotes?) (?:an?|any) subgradient of {SLOT} at {SLOT}{_STOP}"
)
_MINIMUM = re.compile(
    rf"{SLOT} (?:is|be|denotes?) (?:an?|the) (?:unique |global )*(?:min|opt)imum of {SLOT}"
    rf"{_STOP}"
)
_ATTAINED = re.compile(
    rf"{SLOT}[^§]*(?:(?:§\d+-|with §\d+)[^§]*)*"
    rf"(?:(?:attains|achieves) its (?:global )?minimum at(?: a point)?|with (?:an? )?{_LEAST}|"
    rf"with (?:a |its )?(?:global )?minimum at) {SLOT}"
)
_ITS_MINIMISER = re.compile(  # of the first function in its sentence
    rf"^[^§]*{SLOT} (?:is|be) (?:both |an? )?{RUN},? (?:and )?(?:let )?{SLOT} (?:is|be|denotes?) "
    rf"(?:its|an?|the) {_LEAST}(?= ?[,.;]|$| and\b)"
)
_BOUNDED_BELOW = re.compile(
    rf"{SLOT} (?:is|be) (?:{RUN},? and )?(?:bounded (?:from )?below|lower[- ]bounded) by {SLOT}"
    r"(?= ?[,.;]|$| and\b)"
)
_POSITIVE = re.compile(
    rf"{SLOT}[- ]+(?:strong(?:ly)?[- ]convex|smooth|lipschitz)|"
    r"(?:step[- ]?size|learning rate|(?:lipschitz|smoothness|strong convexity|regulari[sz]ation) "
    rf"(?:constant|parameter))s? {SLOT}"
)
_DOMAIN = re.compile(
    rf" (?:on|over) (?:(?:the|an?|its) (?:(?:closed|convex|compact|open|whole),? )*"
    rf"(?:domain\b|set(?= §)) ?)?(?:{SLOT}|(?<=domain))"
)
_IN_NORM = re.compile(
    rf" (?:in|with respect to|w\.r\.t\.?) (?:the )?(?:norm )?(?:euclidean norm|{SLOT})"
)
_EUCLIDEAN = re.compile(r"(?:\\ell|\\\||\\r?Vert|\|\|)_\{?2\}?$")
_LIMITED = re.compile(r" (?:on|over|in|with respect|w\.r\.t|relative|near|around|at)\b")
_ARTICLE = re.compile(  # any other word before an adjective may weaken it, as "weakly" does
    r"(?:^|[^\w§ ] ?|\b(?:an?|the|any|every|all|each|some|two|given|with|for|of|and|fix|let) )$"
)
_QUALITIES = {
    r"strong[- ]convexity|strongly[- ]convex": "strongly convex",
    r"smooth(?:ness)?|descent lemma": "smooth",
    r"lipschitz(?:ness|ity)?": "lipschitz",
    r"convex(?:ity)?": "convex",
    r"concav(?:ity|e)": "concave",
}
_APPEAL = re.compile(
    r"(?:^\W*|, |\b(?:by|from|using|use[sd]?|to|and|applying) )(?:the |its )?"
    rf"(?:(?:definition|assumption|property) of )?(?:{SLOT}[- ]+)?"
    rf"(?:{'|'.join(f'({each})' for each in _QUALITIES)})"
    r"(?: (?:condition|assumption|property|continuity))?"
    rf"(?: of (?:the function )?{SLOT})?(?= ?[,.;:()\[]|$| (?:and|we|it|implies|gives|yields|to)\b)"
)


class Phrases:
    def __init__(self, slots: Slots) -> None:
        self._slots, self._text = slots, _reworded(slots.text)

    def described(self) -> Iterator[tuple[int, Syntax]]:
        """Each with the slot of its subject."""
        for pattern in _DESCRIBED:
            for found in pattern.finditer(self._text):
                yield from self._of_phrase(found)
        yield from self._related()
        yield from self._abbreviations()
        yield from self._lipschitz_losses()
        everywhere = self._without_whole_domains(self._text)
        pairs = [each.groups() for each in _MINIMISER.finditer(everywhere)]
        pairs += [
            e.groups()[::-1] for it in (_ATTAINED, _ITS_MINIMISER) for e in it.finditer(self._text)
        ]
        for found in _BOUNDED_BELOW.finditer(self._text):
            functions, bounds = (self._slots.subjects(int(each)) for each in found.groups())
            if len(functions) == len(bounds) == 1 and not _OBJECT.search(
                self._text[: found.start()]
            ):
                function = functions[0].parts[0] if functions[0].kind == "call" else functions[0]
                if bounds[0].name.letter == function.name.letter != "":  # as f* is of f
                    yield int(found[1]), lower_bound(bounds[0], function)
        pairs += [e.groups() for e in _MINIMUM.finditer(self._text) if self._is_point(int(e[1]))]
        for pair in pairs:
            points, functions = (self._slots.subjects(int(each)) for each in pair)
            if len(points) == len(functions) == 1:
                function = functions[0].parts[0] if functions[0].kind == "call" else functions[0]
                token = points[0].token
                yield int(pair[0]), linked("property", token, "minimiser", points[0], function)

    def _related(self) -> Iterator[tuple[int, Syntax]]:
        for words, (letters, formula) in _RELATED.items():
            for found in re.finditer(words, self._text):
                if values := self._values(found):
                    yield int(found[1]), filled(formula, **dict(zip(letters, values, strict=True)))
        for found in _SUBGRADIENT.finditer(self._text):
            if values := self._values(found):
                yield int(found[1]), tangent(*values)

    def _abbreviations(self) -> Iterator[tuple[int, Syntax]]:
        """As in "let g denote ∇f(x)"."""
        for found in (e for each in _STANDING_FOR for e in each.finditer(self._text)):
            slots = int(found["name"]), int(found["value"])
            listed = [() if self._slots.statements[e] else self._slots.listed(e) for e in slots]
            if [*map(len, listed)] != [1, 1] or _OBJECT.search(self._text[: found.start()]):
                continue
            (name,), (value,) = listed
            head, used = mentions.head(name), mentions.names(value)
            is_compound = value.kind == "call" or not mentions.head(value)
            if head and used and head not in used and is_compound:
                yield slots[0], linked("relation", name.token, "=", name, value)

    def _lipschitz_losses(self) -> Iterator[tuple[int, Syntax]]:
        """In the first of two arguments, whatever the second is."""
        for found in _LIPSCHITZ_LOSS.finditer(self._text):
            written = source(self._slots.formulas[int(found["who"])]).replace(" ", "")
            loss, constants = _LOSS.fullmatch(written), self._constant(int(found["constant"]))
            if not (loss and constants) or _OBJECT.search(self._text[: found.start()]):
                continue
            variable = found["variable"] and source(self._slots.formulas[int(found["variable"])])
            is_first = (
                found["first"]
                or (variable and variable == loss[2])
                or (loss[2] == r"\cdot" and not variable)
            )
            if is_first:
                function = Syntax("name", constants[0].token, name=Name(loss[1].lstrip("\\")))
                yield (
                    int(found["who"]),
                    filled(_LIPSCHITZ_IN_FIRST, F=function, c=enclosed(constants[0])),
                )

    def _values(self, found: re.Match[str]) -> list[Syntax]:
        """One for each of its slots, or none."""
        slots, before = map(int, found.groups()), self._text[: found.start()]
        listed = [
            self._slots.listed(e) if not self._slots.statements[e] else self._slots.subjects(e)
            for e in slots
        ]
        is_plain = all(len(each) == 1 for each in listed) and not _OBJECT.search(before)
        return [enclosed(each[0]) for each in listed] if is_plain else []

    def _is_point(self, slot: int) -> bool:
        """As x* is. A minimum such as f* or m is a value."""
        names = [each.name for each in self._slots.subjects(slot)]
        return all(each.letter in ("x", "w", "theta") and each.marks == "*" for each in names)

    def signs(self) -> Iterator[Syntax]:
        """Of the names that are positive by their part, as a step size is."""
        for slot in sorted({int(each[1] or each[2]) for each in _POSITIVE.finditer(self._text)}):
            yield from (_compared(each, ">") for each in self._slots.subjects(slot)[:1])

    def chances(self) -> Iterator[Syntax]:
        """The δ of "with probability at least 1 - δ" is above 0, and at most 1."""
        for slot in re.findall(
            rf"\bwith prob(?:ability|\.) (?:of )?(?:at least )?{SLOT}", self._text
        ):
            terms = [
                e
                for each in self._slots.listed(int(slot))
                if each.kind == "sum"
                for e in each.parts
            ]
            if [e.text for e in terms] == ["+", "-"] and terms[0].parts[0].text == "1":
                one, chance = (each.parts[0] for each in terms)
                if chance.name == Name("delta"):
                    yield _compared(chance, ">")
                    yield linked("relation", chance.token, "<=", chance, one)

    def appeals(self) -> Iterator[tuple[str, list[Syntax], list[Syntax]]]:
        """Each property that it gives as a reason, with any subject and constant that it names."""
        for found in _APPEAL.finditer(self._text):
            constant, *words, subject = found.groups()
            what = next(e for e, said in zip(_QUALITIES.values(), words, strict=True) if said)
            subjects = self._slots.subjects(int(subject)) if subject else []
            if (subjects or not subject) and not hedging.is_denied(self._text[: found.start()]):
                yield what, subjects, self._constant(int(constant)) if constant else []

    def rest(self, words: str) -> str:
        """Without the phrases that are read."""
        return ADJECTIVE.sub("", _MINIMISER.sub("", self._without_whole_domains(_reworded(words))))

    def _without_whole_domains(self, words: str) -> str:
        def unless_whole(domain: re.Match[str]) -> str:
            written = source(self._slots.formulas[int(domain[1])]) if domain[1] else ""
            return "" if re.fullmatch(r"\\mathbb ?\{?R\}?(\^\{?\w\}?)?", written) else domain[0]

        return _DOMAIN.sub(unless_whole, words)

    def _of_phrase(self, found: re.Match[str]) -> Iterator[tuple[int, Syntax]]:
        before, is_before = self._text[: found.start()], found.start("what") < found.start("who")
        is_weakened = is_before and not _ARTICLE.search(before)
        is_limited = self._is_limited(found.end())
        is_object = not is_before and _OBJECT.search(before) and found.re is _DESCRIBED[0]
        for slot in () if is_object else map(int, re.findall(SLOT, found["who"])):
            for subject, ranges in self._subjects(slot):
                for phrase in ADJECTIVE.finditer(found["what"]):
                    for each in self._meant(subject, phrase, is_limited):
                        if each.kind == "kind":
                            yield slot, each
                        elif not is_weakened:
                            yield slot, _for_all(each, ranges)

    def _subjects(self, slot: int) -> list[tuple[Syntax, list[Syntax]]]:
        """With the range of its index, as f_1, ..., f_n has."""
        listed = () if self._slots.statements[slot] else self._slots.listed(slot)
        if any(each.kind == "dots" for each in listed):
            with suppress(Unread):
                term, limits = spread(listed)
                return [(term, [limits])]
        gradients = [each for each in listed if each.kind == "gradient"]
        return [(each, []) for each in (*self._slots.subjects(slot), *gradients)]

    def _is_limited(self, end: int) -> bool:
        """To an interval, a variable or another norm. Its whole domain is no limit."""
        if on := _DOMAIN.match(self._text, end):
            return bool(on[1]) and any(e.text == "," for e in self._slots.formulas[int(on[1])])
        if norm := _IN_NORM.match(self._text, end):
            return bool(norm[1]) and not _EUCLIDEAN.search(
                source(self._slots.formulas[int(norm[1])])
            )
        return bool(_LIMITED.match(self._text, end))

    def _meant(self, subject: Syntax, phrase: re.Match[str], is_limited: bool) -> Iterator[Syntax]:
        what, token = list(_ADJECTIVES.values())[(phrase.lastindex or 1) - 1], subject.token
        if subject.kind == "gradient":
            subject, what = subject.parts[0], "smooth" * (what == "lipschitz")
        if what == "Z":
            yield linked("member", token, "", subject, Syntax("space", token, "Z"))
        elif what in ("positive", "nonnegative", "rate"):
            yield _compared(subject, ">=" if what == "nonnegative" else ">")
        elif what in _OF_VECTORS:
            yield of_sort("vector", subject)
            yield from (filled(e, p=subject) for e in _OF_VECTORS[what])
        elif what in _IN_SYMBOLS and not is_limited:
            yield from [of_sort("matrix", subject)] * (what in ("idempotent", "orthogonal"))
            yield from (filled(e, p=subject) for e in _IN_SYMBOLS[what])
        elif what in _MONOTONE:
            if subject.kind == "sub" and [e.kind for e in subject.parts] == ["name", "name"]:
                yield filled(_MONOTONE[what], p=subject.parts[0], k=subject.parts[1])
        elif what in ("matrix", "vector", "function"):
            yield of_sort(what, subject)
        elif what and not is_limited:
            constants = [e for at in re.findall(SLOT, phrase[0]) for e in self._constant(int(at))]
            what = "convex" if what == "strongly convex" and not constants else what
            yield linked("property", token, what, subject, *constants)

    def _constant(self, slot: int) -> list[Syntax]:
        """It may come with its sign, as in "with constant L > 0"."""
        if syntax := self._slots.statements[slot]:
            return self._slots.subjects(slot) if mentions.signed(syntax) else []
        with suppress(Unread):
            return [parse_expression(self._slots.formulas[slot])]
        return []


def _reworded(text: str) -> str:
    for pattern, plain in _REWORDINGS:
        text = re.sub(pattern, plain, text)
    return text


def _for_all(syntax: Syntax, ranges: list[Syntax]) -> Syntax:
    return linked("forall", syntax.token, "", syntax, *ranges) if ranges else syntax


def _compared(subject: Syntax, sign: str) -> Syntax:
    return linked("relation", subject.token, sign, subject, Syntax("number", subject.token, "0"))
