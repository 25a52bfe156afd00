"""Whether a name that nothing declares is a number, a vector, a matrix or a function, by its use.

A number is a case of each of the others, so what is proved of a wrong guess at those still holds.
"""

from collections.abc import Iterable, Iterator, Sequence

from ...reading.latex.names import Name
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import split
from ...reading.latex.unknowns import SHAPED, Sort
from . import mentions
from .appearance import (
    composed,
    dotted,
    has_i,
    has_image,
    has_lone,
    inverted,
    is_evaluation,
    is_unclear,
    scripts_in,
    seems_scalar,
    seems_vector,
)
from .iterates import is_time
from .letters import (
    EXTREMES,
    FACTOR_LETTERS,
    FUNCTION_LETTERS,
    ITERATES,
    MATRIX_OF,
    ORDERS,
    SCALAR_LETTERS,
    SECOND,
    VECTORS,
)
from .naming import COLUMN, CONSTANTS, MATRIX, NUMBER, ROW, Kind, Naming, is_constant, of_set, usual
from .sequences import terms
from .slots import CONFINED

ROUNDS = 3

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


class Usage(Naming):
    """The first evidence about a name stands, so the nearest formulas come first."""

    def learn(self, formulas: Sequence[Syntax]) -> None:
        for _ in range(ROUNDS):
            before = len(self.kinds) + len(self.functions) + len(self._takes)
            for each in formulas:
                self._statement(each)
            if before == len(self.kinds) + len(self.functions) + len(self._takes):
                break

    def learn_dots(self, claim: Syntax) -> None:
        """In w · x both are vectors, unless one is known to be none."""
        has_length = any(each.kind == "abs" for each in claim.walk())
        for pair in dotted(claim):
            kinds = list(map(self._value, pair))
            is_sure = has_length or kinds[0] == COLUMN  # a number would come first
            letters = (*VECTORS, *"dqyz" * is_sure)
            unknown = [each for each, kind in zip(pair, kinds, strict=True) if kind != COLUMN]
            if {*kinds} <= {None, COLUMN} and all(seems_vector(e, letters) for e in unknown):
                self._alike(pair, COLUMN)
        self.learn([claim])

    def learn_matrices(self, claim: Syntax) -> None:
        """Those of K⁻¹ and A B x in an equation, if nothing else has been learnt of them."""
        for each in (*inverted(claim), *composed(claim)) if claim.text == "=" else ():
            if self._value(each) is None:
                self._alike([each], MATRIX)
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
            is_lone |= name in self._evaluated and is_time(brackets.parts[0])  # β(t), β_r(t + 1)
            is_estimate = key.accent or key.letter in ("s", "y")  # hardly a rate
            is_lone |= bool(is_estimate) and is_time(brackets.parts[0])
            is_likely = key not in self._own and (is_lone or key.letter in FUNCTION_LETTERS)
            is_likely = is_likely and head not in brackets.parts
            is_factor = name in self.alone or (key.letter in SCALAR_LETTERS - {"L"} and not is_lone)
            if not is_likely and name not in self._evaluated:
                first = brackets.parts[0]
                is_scaled = call in self._bases and first.kind == "sum" and first.token.text == "1"
                is_scaled |= first.kind == "sum" and first.token.text == "1" and key.family == "_"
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
                self._divisor(parts[1])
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
            case "product" if self._may_be_inner(syntax):
                return None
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

    def _may_be_inner(self, product: Syntax) -> bool:
        """It ends as g · d does, where only d is known to be a vector."""
        before, last = product.parts[-2:]
        is_dotted = last.text == "·" and seems_vector(before.parts[0], ("g", "w"))
        keys = (self.key(each.parts[0]) for each in (before, last))
        return is_dotted and [key and self.known(key) for key in keys] == [None, COLUMN]

    def _divisor(self, syntax: Syntax) -> None:
        self._value(syntax)
        self._expect(syntax, NUMBER)

    def _unknown(self, syntax: Syntax) -> Kind | None:
        sort = Sort(syntax.name.letter)
        for each in syntax.parts[1:]:
            self._statement(each)
            if sort in (Sort.HESSIAN, Sort.DETERMINANT):
                self._expect(each, COLUMN if sort == Sort.HESSIAN else MATRIX)
            elif sort in SHAPED:
                return self._value(each)
            elif sort in (Sort.EXTREME, Sort.OPTIMUM):
                self._alike([each], NUMBER)
        if sort == Sort.OPTIMUM:
            return None
        return MATRIX if sort == Sort.HESSIAN else NUMBER

    def known(self, key: Name) -> Kind | None:
        if is_constant(key) and key not in self.kinds:
            return MATRIX if key.letter[0] == "I" else NUMBER
        is_entry = key.family == "_" and key.letter.isupper() and self.counts[key] > 1
        if key not in self.kinds and (key.font == "bf" or key.accent == "vec") and not is_entry:
            return None if key.family == "_" else usual(key)
        return self.kinds.get(key) or (COLUMN if key.letter.startswith("∇") else None)

    def _arrays(self, parts: Sequence[Syntax], wanted: Kind | None) -> None:
        if self._alike(parts, wanted) is None:
            names = {name for each in parts for name in mentions.names(each)}
            names -= {e for each in parts for e in scripts_in(each) if usual(e) == MATRIX}
            kinds = [usual(e) for e in names if e.letter not in SCALAR_LETTERS or e.font]
            kinds += [COLUMN] * bool(names & self._euclidean or any(map(has_image, parts)))
            self._alike(parts, COLUMN if COLUMN in kinds or not kinds else MATRIX)

    def _applied(self, call: Syntax) -> Kind | None:
        key = self.key(call.parts[0]) or Name("")
        for at, each in enumerate(call.parts[1].parts):
            if each.kind == "sup" and self._is_member(each) and not seems_scalar(each.parts[0]):
                self._raised |= {self._raised_key(each) or key}  # an iterate, as in f(x^k)
            if found := self._value(each):
                self._takes.setdefault((key, at), found)
            self._expect(each, self._takes.get((key, at)))
        if key.letter == MATRIX_OF:
            self._alike(call.parts[1].parts, MATRIX)
        if key.letter.startswith((SECOND, MATRIX_OF)):
            return self.kinds.setdefault(key, MATRIX)
        if key.letter.startswith("∇") and ("log" in key.letter or key.form[:1] in ("_", "^")):
            return self.kinds.setdefault(key, COLUMN)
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
                    self._divisor(each.parts[0])
                elif each.text == "⊙":
                    pair = [e.parts[0] for e in syntax.parts] if not syntax.parts[2:] else ()
                    self._arrays(pair or each.parts, None)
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
            if syntax.kind == "transposed" or self._is_transpose(syntax, last):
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

    def _is_sequence(self, base: Syntax) -> bool:
        """A vector has no powers."""
        relatives = (base.name, base.name._replace(marks="*"))
        return base.kind == "name" and COLUMN in map(self.kinds.get, relatives)

    def _is_transpose(self, raised: Syntax, base: Syntax) -> bool:
        if raised.parts[1].name != Name("T"):
            return False
        found = self._value(base)
        has_count, letter = Name("T") in self.alone, base.name.letter
        is_count = raised not in self._rows and (has_count or letter in SCALAR_LETTERS)
        is_count |= has_count and letter in ("alpha", "beta", "c")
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
        is_small = usual(last) == COLUMN if last else _is_of_points(factors[-1][0])
        is_image = kinds[-2:] == [MATRIX, None] and is_small  # as X beta is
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
        if kinds[-2:] == [None, ROW] and _is_outer(factors[-2][0]):
            self._expect(factors[-2][0], COLUMN)
            kinds[-2] = COLUMN
        total = None if None in kinds and not arrays else NUMBER
        for kind in kinds:
            if kind and kind != NUMBER:
                total = (
                    kind if total in (None, NUMBER) else _TIMES.get((total or kind, kind), MATRIX)
                )
        may_be_inner = total == COLUMN and kinds[-1] is None and len(kinds) - 1 in likely
        return None if may_be_inner or (likely and is_open and total == MATRIX) else total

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
            if key not in self.functions and (not is_constant(key) or kind == COLUMN):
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


def _is_outer(factor: Syntax) -> bool:
    """As u is in u v^T, unlike a label y_i."""
    name = mentions.head(factor)
    return bool(name and name.letter in (*"absuvwxyz",)) and not has_i(factor)


def _is_of_points(factor: Syntax) -> bool:
    """As (x_t - x*) is."""
    heads = [mentions.head(each) for each in terms(factor)]
    return bool(heads[1:]) and all(
        each and each.letter in ITERATES and usual(each) == COLUMN for each in heads
    )


def _is_capital(factor: Syntax) -> bool:
    name = mentions.head(factor)
    return bool(name and usual(name) == MATRIX)
