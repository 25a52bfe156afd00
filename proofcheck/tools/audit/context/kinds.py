"""Whether a name that nothing declares is a number, a vector, a matrix or a function, by its use.

A number is a case of each of the others, so what is proved of a wrong guess at those still holds.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

from ...reading.latex.names import BOTH, Name
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import Table, is_word, labelled, split
from ...reading.latex.unknowns import SHAPED, Sort
from . import mentions
from .appearance import (
    dotted,
    has_i,
    has_lone,
    is_applied,
    is_count,
    is_counter,
    is_evaluation,
    is_linear,
    is_recurrence,
    is_unclear,
    seems_scalar,
    values_in,
)
from .iterates import is_time
from .letters import (
    EXTREMES,
    FACTOR_LETTERS,
    FUNCTION_LETTERS,
    ITERATES,
    ORDERS,
    PLACES,
    SCALAR_LETTERS,
)
from .slots import CONFINED


class Kind(Enum):
    NUMBER = auto()
    COLUMN = auto()
    ROW = auto()
    MATRIX = auto()


NUMBER, COLUMN, ROW, MATRIX = Kind
ROUNDS = 3
CONSTANTS = (Name("e"), Name("pi"), Name("I"), Name("I", "bf"), Name("Id"))

_STEPS = (Name("eta"), Name("gamma"), Name("n"), Name("t"))  # no vectors, even for lack of one
_TURNED = {COLUMN: ROW, ROW: COLUMN}
_TIMES = {
    (ROW, COLUMN): NUMBER,
    (COLUMN, ROW): MATRIX,
    (ROW, MATRIX): ROW,
    (MATRIX, COLUMN): COLUMN,
}
_TIMES |= {(MATRIX, MATRIX): MATRIX, (COLUMN, COLUMN): NUMBER}
_OF_MATRICES = ("symmetric", "semidefinite", "definite", "matrix")


class Usage:
    """The first evidence about a name stands, so the nearest formulas come first."""

    def __init__(self, formulas: Sequence[Syntax]) -> None:
        self.kinds: dict[Name, Kind] = {}  # of a function, that of its values
        self.counts: dict[Name, int] = {}  # of a family's indices
        self.functions: set[Name] = set()
        self._takes: dict[tuple[Name, int], Kind] = {}
        self._raised: set[Name] = set()
        self.unclear: set[Syntax] = set()  # each may be a value of a function, or a product
        survey = Table()
        survey.survey([each for each in formulas if each.kind != "kind"])
        self.indexed = survey.indexed
        raised = [e.parts for each in formulas for e in each.walk() if e.kind == "sup"]
        self._stepped = {base.name for base, index in raised if index.text == "(" or is_time(index)}
        members = [e for each in formulas for e in each.walk() if e.kind == "sub"]
        own = {(e.parts[0], len(split(e.parts[1:]))) for e in formulas[0].walk() if e.kind == "sub"}
        for each in sorted(members, key=lambda each: len(split(each.parts[1:]))):
            if self.key(each) is None and (each.parts[0], len(split(each.parts[1:]))) in own:
                self._note_entry(each)
        self.alone = {mentions.head(e) for each in formulas for e in values_in(each)}
        self._raised = {key for each in formulas if (key := self._iterate(each))}
        self._raised |= {e._replace(family="^") for e in self._iterated(raised)}
        self._own = {key for each in values_in(formulas[0]) if (key := self.key(each))}
        for each in (e for e in formulas[0].walk() if e.kind == "sup"):
            self.is_entry_of_iterate(each)
        self.entries = set(self._entries(formulas[0]))
        calls = [e for each in formulas for e in each.walk() if is_evaluation(e)]
        self.functions |= {key for e in calls if (key := self.key(e.parts[0]))} - self._own
        calls = [e for each in formulas for e in each.walk() if e.kind == "call"]
        applied = {key for e in calls if is_applied(e) and (key := self.key(e.parts[0]))}
        self.functions |= applied - self._own
        self._evaluated = {mentions.head(e) for e in calls if has_lone(e.parts[1])}
        powers = [e.parts for e in formulas[0].walk() if e.kind == "sup"]
        self._bases = {base for base, index in powers if index.name != Name("T")}

    def _iterated(self, raised: Iterable[tuple[Syntax, ...]]) -> set[Name]:
        """Beside x^0, x^k is a member of a sequence."""
        bases = (base.name for base, index in raised if index.text == "(")
        return {each for each in bases if each.letter in ITERATES}

    def _entries(self, claim: Syntax) -> Iterator[Syntax]:
        """As x(u) and x[1] are, beside a plain x. But x(t) may be at a time."""
        for call in (each for each in claim.walk() if each.kind == "call"):
            key, (index, *others) = self.key(call.parts[0]), call.parts[1].parts
            is_index = is_linear(index) and all(e.letter in PLACES for e in index.names())
            is_index &= index.kind == "name" or call.parts[1].text == "[" or has_i(index)
            is_vector = key and key.letter not in SCALAR_LETTERS - {"ell", "l"}
            if key in self._own and is_vector and usual(key) == COLUMN and is_index and not others:
                self.kinds[key] = COLUMN
                yield call

    def _iterate(self, formula: Syntax) -> Name | None:
        """The sequence of x^k \\in R, or of an equation for x^{k+1} that has no plain x."""
        formula = mentions.bare(formula)
        if not (formula.kind == "member" or mentions.defined(formula) or is_recurrence(formula)):
            return None
        left = formula.parts[0]
        bases = {id(each.parts[0]) for each in formula.walk() if each.kind == "sup"}
        others = [e for e in formula.walk() if left.parts and e == left.parts[0]]
        is_stepped = formula.kind == "member" or len(others) > 1
        is_iterate = left.kind == "sup" and is_stepped and all(id(e) in bases for e in others)
        return self._raised_key(left) if is_iterate and self._is_member(left) else None

    def _note_entry(self, syntax: Syntax) -> None:
        """Beside g_t, g_{t,i} is an entry."""
        key, count = syntax.parts[0].name._replace(family="_"), len(split(syntax.parts[1:]))
        if not is_word(syntax.parts[1]) and self.counts.get(key) == count - 1:
            self.kinds[key] = COLUMN

    def key(self, syntax: Syntax) -> Name | None:
        """The name under which the reader's table would have it."""
        if syntax.kind == "name":
            return syntax.name
        if syntax.kind == "sub" and (base := syntax.parts[0]).kind == "name":
            label, first = labelled(syntax), syntax.parts[1]
            is_label = is_word(first) or (first.kind == "name" and not is_counter(first.name))
            if label and (is_label or base.name not in self.indexed):
                return label
            if is_word(first):
                return None
            key, count = base.name._replace(family="_"), len(split(syntax.parts[1:]))
            return key if self.counts.setdefault(key, count) == count else None
        if syntax.kind == "sup" and self._has_both(*syntax.parts):
            key = syntax.parts[0].parts[0].name._replace(family=BOTH)
            count = len(split(syntax.parts[0].parts[1:])) + 1
            return key if self.counts.setdefault(key, count) == count else None
        name = self._raised_key(syntax) if syntax.kind == "sup" else None
        if name and (syntax.parts[1].text == "(" or name in self._raised):
            self.counts[name] = 1
            return name
        return None

    def _has_both(self, base: Syntax, index: Syntax) -> bool:
        """It is x_t^{(k)}, and there is no x^{(k)} of which that would be an entry."""
        if base.kind != "sub" or index.text != "(" or is_word(base.parts[1]):
            return False
        return base.parts[0].name in self.indexed - self._stepped and is_count(index)

    def _raised_key(self, syntax: Syntax) -> Name | None:
        base, index = syntax.parts
        is_entry = base.kind == "sub" and base.parts[0].name in self.indexed
        name = base.parts[0].name if is_entry else labelled(base)
        is_index = index.name != Name("T") and is_count(index)
        is_index &= name != Name("e") or index.text == "("
        return name._replace(family="^") if name and is_index and not is_entry else None

    def is_entry(self, key: Name) -> bool:
        if key.family != "_" or self.kinds.get(key, NUMBER) != NUMBER or key in self.functions:
            return False
        letters = {key.letter, key.letter.upper()} if self.counts[key] == 2 else {key.letter}
        arrays = [
            Name(e, font, key.accent, key.marks) for e in letters for font in (key.font, "bf")
        ]
        return any(self.kinds.get(e, NUMBER) != NUMBER and e not in self.functions for e in arrays)

    def is_derivative(self, key: Name) -> bool:
        """Unless it is another function, as in d(f, f')."""
        is_primed = key.marks == "'" and key not in self.alone
        return is_primed and {key, key._replace(marks="")} <= self.functions

    def learn(self, formulas: Sequence[Syntax]) -> None:
        for _ in range(ROUNDS):
            before = len(self.kinds) + len(self.functions) + len(self._takes)
            for each in formulas:
                self._statement(each)
            if before == len(self.kinds) + len(self.functions) + len(self._takes):
                break

    def learn_dots(self, claim: Syntax) -> None:
        """In w · x both are vectors, if nothing else has been learnt of them."""
        for pair in dotted(claim):
            if not any(map(self._value, pair)):
                self._alike(pair, COLUMN)
        self.learn([claim])

    def _statement(self, syntax: Syntax) -> None:
        parts = syntax.parts
        match syntax.kind:
            case "and" | "or" | "implies" | "forall" | "every" | "fix":
                for each in parts:
                    self._statement(each)
            case "member":
                self._expect(parts[0], of_set(parts[1]))
            case "signature":
                self._function(parts[0], of_set(parts[2]), of_set(parts[1]))
            case "property" if syntax.text == "minimiser":
                self._function(parts[1], NUMBER, None)
                self._value(
                    Syntax("call", syntax.token, "", (parts[1], syntax.with_parts(parts[0])))
                )
            case "property" | "kind" if syntax.text in _OF_MATRICES:
                self._expect(parts[0], MATRIX)
            case "kind" if syntax.text not in ("function", CONFINED):
                self._expect(parts[0], COLUMN if syntax.text == "vector" else None)
            case "property" | "kind" if syntax.text not in ("positive", "nonnegative"):
                subject = parts[0].parts[0] if parts[0].kind in ("gradient", "call") else parts[0]
                self._function(subject, NUMBER if syntax.kind == "property" else None, None)
                for each in parts[1:]:
                    self._expect(each, NUMBER)
            case "relation":
                found = self._alike(parts)
                if syntax.text[0] in "<>" and found in (None, NUMBER):
                    self._alike(parts, NUMBER)
                elif syntax.text[0] == "\\" and found is None:
                    self._alike(parts, MATRIX)

    def _function(self, head: Syntax, kind: Kind | None, takes: Kind | None) -> None:
        key = self.key(head)
        if key and key not in self._own and (key in self.functions or key not in self.kinds):
            self.functions.add(key)
            if kind:
                self.kinds.setdefault(key, kind)
            if takes:
                self._takes.setdefault((key, 0), takes)

    def _is_function(self, call: Syntax) -> bool:
        head, brackets = call.parts
        if call in self.entries:
            return False
        if not (key := self.key(head)) or key in CONSTANTS[:1]:
            return key in self.functions
        if (
            key in self._own
            and head not in brackets.parts
            and self.kinds.get(key, NUMBER) == NUMBER
            and is_unclear(key, brackets)
        ) or (key in self._own and is_evaluation(call) and self.kinds.get(key) != MATRIX):
            self.unclear.add(call)
        if key not in self.functions and key not in self.kinds and key.letter not in ORDERS:
            name, is_lone = mentions.head(head), has_lone(brackets)
            is_likely = key not in self._own and (is_lone or key.letter in FUNCTION_LETTERS)
            is_likely = is_likely and head not in brackets.parts
            is_factor = name in self.alone or (key.letter in SCALAR_LETTERS - {"L"} and not is_lone)
            if not is_likely and name not in self._evaluated:
                first = brackets.parts[0]
                is_scaled = call in self._bases and first.kind == "sum" and first.token.text == "1"
                is_factor |= is_scaled or key.letter in FACTOR_LETTERS
            is_mean = key.letter == "E" and brackets.text == "["
            if (is_likely or not is_factor) and not is_mean and key not in self._own:
                self.functions.add(key)
        return key in self.functions

    def _alike(self, parts: Iterable[Syntax], wanted: Kind | None = None) -> Kind | None:
        parts = [each for each in parts if each.text != "0"]
        kinds = [kind for each in parts if (kind := self._value(each))]
        found = next((each for each in kinds if each != NUMBER), wanted or next(iter(kinds), None))
        for each in parts if found else ():
            self._expect(each, found)
        return found

    def _value(self, syntax: Syntax) -> Kind | None:
        parts = syntax.parts
        if key := self.key(syntax):
            return self.known(key)
        match syntax.kind:
            case "sum" | "brackets" if syntax.kind == "sum" or not parts[1:]:
                return self._alike(parts)
            case "term" | "factor" | "bare" | "big" | "positive":
                return self._value(parts[0])
            case "fraction":
                self._expect(parts[1], NUMBER)
                return self._value(parts[0])
            case "norm" | "inner":
                self._arrays(parts, None)
                return NUMBER
            case "sub" if parts[0].kind == "norm":
                is_matrix = parts[1].name.letter in ("F", "op", "Fro", "fro")
                self._arrays(parts[0].parts, MATRIX if is_matrix else None)
                return NUMBER
            case "sub":
                self._value(parts[0])
                if parts[0].kind == "brackets" and len(count := split(parts[1:])) < 3:
                    self._arrays(parts[0].parts, MATRIX if count[1:] else None)
                return COLUMN if parts[0].kind == "ones" else NUMBER
            case "gradient":
                return self._gradient(parts[0])
            case "call" if syntax in self.entries:
                return NUMBER
            case "call" if self._is_function(syntax):
                return self._applied(syntax)
            case "sup" if self.is_entry_of_iterate(syntax):
                return NUMBER
            case "product" | "call" | "transposed" | "sup":
                return self._product(list(self._factors(syntax)))
            case "function" if syntax.text in ("softmax", "logsumexp", "diag", "tr"):
                self._expect(parts[0], MATRIX if syntax.text == "tr" else COLUMN)
                return {"softmax": COLUMN, "diag": MATRIX}.get(syntax.text, NUMBER)
            case "unknown":
                return self._unknown(syntax)
            case "ones":
                return COLUMN
        found = [self._value(each) for each in parts]
        if syntax.kind == "function":
            return found[0] or NUMBER
        return None if syntax.kind == "blocks" else NUMBER

    def is_entry_of_iterate(self, raised: Syntax) -> bool:
        """As x_i^k is, beside x^k."""
        base = raised.parts[0]
        key = base.parts[0].name._replace(family="^") if base.kind == "sub" else None
        if (
            key
            and key in {*self.counts, *self._raised}
            and is_count(raised.parts[1])
            and raised.parts[1].names()
        ):
            self.counts[key] = 1
            return self.kinds.setdefault(key, COLUMN) == COLUMN
        return False

    def _unknown(self, syntax: Syntax) -> Kind | None:
        sort = Sort(syntax.name.letter)
        for each in syntax.parts[1:]:
            self._statement(each)
            if sort in (Sort.HESSIAN, Sort.DETERMINANT):
                self._expect(each, COLUMN if sort == Sort.HESSIAN else MATRIX)
            elif sort in SHAPED:
                return self._value(each)
            elif sort == Sort.EXTREME:
                self._alike([each], NUMBER)
        return MATRIX if sort == Sort.HESSIAN else NUMBER

    def known(self, key: Name) -> Kind | None:
        if key in CONSTANTS and key not in self.kinds:
            return MATRIX if key.letter[0] == "I" else NUMBER
        is_entry = key.family == "_" and key.letter.isupper() and self.counts[key] > 1
        if key not in self.kinds and (key.font == "bf" or key.accent == "vec") and not is_entry:
            return None if key.family == "_" else usual(key)
        return self.kinds.get(key) or (COLUMN if key.letter.startswith("∇") else None)

    def _arrays(self, parts: Sequence[Syntax], wanted: Kind | None) -> None:
        if self._alike(parts, wanted) is None:
            names = {name for each in parts for name in mentions.names(each)}
            kinds = [usual(e) for e in names if e.letter not in SCALAR_LETTERS or e.font]
            self._alike(parts, COLUMN if COLUMN in kinds or not kinds else MATRIX)

    def _applied(self, call: Syntax) -> Kind | None:
        key = self.key(call.parts[0]) or Name("")
        for at, each in enumerate(call.parts[1].parts):
            if each.kind == "sup" and self._is_member(each) and not seems_scalar(each.parts[0]):
                self._raised |= {self._raised_key(each) or key}  # an iterate, as in f(x^k)
            if found := self._value(each):
                self._takes.setdefault((key, at), found)
            self._expect(each, self._takes.get((key, at)))
        is_spectral = key.letter in ("lambda", "sigma") and key.label in EXTREMES
        return self.kinds.setdefault(key, NUMBER) if is_spectral else self.kinds.get(key)

    def _gradient(self, inner: Syntax) -> Kind | None:
        if inner.kind in ("transposed", "sup"):
            found = self._gradient(inner.parts[0])
            is_turned = inner.kind == "transposed" or inner.parts[1].name == Name("T")
            return ROW if found == COLUMN and is_turned else found
        if inner.kind != "call":
            return None
        self._function(inner.parts[0], NUMBER, COLUMN)
        self._applied(inner)
        return COLUMN

    def _factors(self, syntax: Syntax) -> Iterator[tuple[Syntax, bool]]:
        """Each with whether it is transposed. Divisors are left out."""
        if syntax.kind == "product":
            for each in syntax.parts:
                if each.text == "/":
                    self._expect(each.parts[0], NUMBER)
                elif each.text == "⊙":
                    self._arrays(each.parts, None)
                else:
                    yield from self._factors(each.parts[0])
        elif syntax.kind == "call" and not (syntax in self.entries or self._is_function(syntax)):
            for each in syntax.parts:
                yield from self._factors(each)
        elif syntax.kind == "sup" and not self.key(syntax) and self.is_entry_of_iterate(syntax):
            yield Syntax("number", syntax.token, "1"), False
        elif syntax.kind in ("transposed", "sup") and not self.key(syntax):
            *before, (last, _) = self._factors(syntax.parts[0])
            yield from before
            if syntax.kind == "transposed" or self._is_transpose(syntax.parts[1], last):
                yield last, True
            elif self._is_member(syntax):
                if self._is_sequence(last):
                    self._expect(syntax.with_parts(last, syntax.parts[1]), COLUMN)
                yield syntax.with_parts(last, syntax.parts[1]), False
            else:
                self._value(syntax.parts[1])
                is_matrix = self._value(last) == MATRIX or last.name.letter.isupper()
                yield (last if is_matrix else Syntax("number", last.token, "1")), False
        else:
            yield syntax, False

    def _is_member(self, power: Syntax) -> bool:
        """x^k may be, and is once it must be a vector."""
        return bool(
            self._raised_key(power) and mentions.indices(power) - mentions.indices(power.parts[0])
        )

    def _is_sequence(self, base: Syntax) -> bool:
        """A vector has no powers."""
        relatives = (base.name, base.name._replace(marks="*"))
        return base.kind == "name" and COLUMN in map(self.kinds.get, relatives)

    def _is_transpose(self, raised: Syntax, base: Syntax) -> bool:
        if raised.name != Name("T"):
            return False
        found = self._value(base)
        is_count = raised.name in self.alone or base.name.letter in SCALAR_LETTERS
        return found != NUMBER and bool(found or not is_count)

    def _product(
        self, factors: list[tuple[Syntax, bool]], wanted: Kind | None = None
    ) -> Kind | None:
        for each, is_turned in factors:
            if is_turned:
                self._arrays([each], None)
        kinds = [
            None if each.kind == "sup" and not self.key(each) else self._value(each)
            for each, _ in factors
        ]
        kinds = [
            _TURNED.get(k, k) if k and turned else k
            for k, (_, turned) in zip(kinds, factors, strict=True)
        ]
        arrays = [at for at, each in enumerate(kinds) if each not in (None, NUMBER)]
        unknown = [at for at, each in enumerate(kinds) if each is None]
        likely = [at for at in unknown if not seems_scalar(factors[at][0])]
        is_open = bool(arrays) and kinds[arrays[-1]] in (ROW, MATRIX)
        has_row = ROW in kinds and COLUMN not in kinds[kinds.index(ROW) :]
        others = [at for at in unknown if has_row or mentions.head(factors[at][0]) not in _STEPS]
        later = [at for at in likely or others if not arrays or at > arrays[-1]]
        later = [at for at in later if not (COLUMN in kinds[:at] and _is_capital(factors[at][0]))]
        last = mentions.head(factors[-1][0])
        is_image = kinds[-2:] == [MATRIX, None] and last and usual(last) == COLUMN  # as X beta is
        if is_image and wanted != MATRIX and not factors[-1][1]:
            later, wanted = [len(kinds) - 1], COLUMN
        if later and (has_row or (wanted == COLUMN and (is_open or not arrays))):
            self._expect(factors[later[-1]][0], COLUMN)
            kinds[later[-1]] = COLUMN
        for at in likely:
            name = mentions.head(factors[at][0])
            is_beside = wanted == MATRIX or any(
                e not in (None, NUMBER) for e in kinds[at + 1 : at + 2]
            )
            is_beside |= at > 0 and kinds[at - 1] in (ROW, MATRIX)
            if kinds[at] is None and name and usual(name) == MATRIX and is_beside:
                self._expect(factors[at][0], MATRIX)
                kinds[at] = MATRIX
        total = None if None in kinds and not arrays else NUMBER
        for kind in kinds:
            if kind and kind != NUMBER:
                total = (
                    kind if total in (None, NUMBER) else _TIMES.get((total or kind, kind), MATRIX)
                )
        return None if likely and is_open and total == MATRIX else total

    def _expect(self, syntax: Syntax, kind: Kind | None) -> None:
        if kind is None or syntax.kind == "number":
            return
        if syntax in self.entries:
            return
        if syntax.kind == "sup" and kind == COLUMN and not self.key(syntax):
            is_first = syntax.parts[1].text in ("0", "1")
            if (name := self._raised_key(syntax)) and (self._is_member(syntax) or is_first):
                self._raised.add(name)
        if syntax.kind == "call" and self._is_function(syntax):
            self.kinds.setdefault(self.key(syntax.parts[0]) or Name(""), kind)
        elif key := self.key(syntax):
            if key not in self.functions and (key not in CONSTANTS or kind == COLUMN):
                self.kinds.setdefault(key, self.known(key) or kind)
        elif syntax.kind in ("term", "factor", "bare", "big", "fraction"):
            self._expect(syntax.parts[0], kind)
        elif syntax.kind == "unknown" and Sort(syntax.name.letter) in SHAPED:
            self._expect(syntax.parts[-1], kind)
        elif syntax.kind == "sum" or (syntax.kind == "brackets" and not syntax.parts[1:]):
            for each in syntax.parts:
                self._expect(each, kind)
        elif syntax.kind in ("product", "call") and kind != NUMBER:
            self._product(list(self._factors(syntax)), kind)


def of_set(within: Syntax) -> Kind:
    if within.kind == "power":
        sizes = [each for each in within.parts[1:] if each.text != "1"]
        is_row = len(within.parts) == 3 and within.parts[1].text == "1"
        return MATRIX if sizes[1:] else ROW if is_row else COLUMN
    return COLUMN if within.kind == "simplex" else NUMBER


def usual(name: Name) -> Kind:
    is_capital = name.letter.lstrip("Δ")[:1].isupper() and name.letter != "Delta"
    return MATRIX if is_capital else COLUMN


def _is_capital(factor: Syntax) -> bool:
    name = mentions.head(factor)
    return bool(name and usual(name) == MATRIX)
