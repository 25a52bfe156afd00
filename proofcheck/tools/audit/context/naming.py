"""Which name a letter with its scripts is, and what its form alone tells of its kind."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from ...reading.latex.names import BOTH, PAIR, Name
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import Table, is_word, labelled, split
from . import mentions
from .appearance import (
    counterparts,
    has_i,
    has_lone,
    is_applied,
    is_count,
    is_counter,
    is_e_a_vector,
    is_evaluation,
    is_linear,
    is_pick,
    is_recurrence,
    rows,
    values_in,
)
from .iterates import is_round, is_time
from .letters import FUNCTION_LETTERS, ITERATES, PLACES, ROOT, SCALAR_LETTERS, SECOND, SIZES
from .sequences import euclidean, is_index, never_plain, running, vectors


class Kind(Enum):
    NUMBER = auto()
    COLUMN = auto()
    ROW = auto()
    MATRIX = auto()


NUMBER, COLUMN, ROW, MATRIX = Kind
CONSTANTS = (Name("e"), Name("pi"), Name("I"), Name("I", "bf"), Name("Id"))


class Naming:
    """The first formula is the step."""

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
        self._running = running(formulas)
        raised = [e.parts for each in formulas for e in each.walk() if e.kind == "sup"]
        self._stepped = {
            base.name for base, index in raised if index.text == "(" or is_round(index)
        }
        members = [e for each in formulas for e in each.walk() if e.kind == "sub"]
        self._doubled: set[Name] = set()  # whose superscripts count, without brackets too
        self._note_sequences(formulas, members)
        own = {(e.parts[0], len(split(e.parts[1:]))) for e in formulas[0].walk() if e.kind == "sub"}
        self.time_last = _with_time_last(members) - _of_vectors(formulas)
        for each in sorted(members, key=lambda each: len(split(each.parts[1:]))):
            if self.key(each) is None and (each.parts[0], len(split(each.parts[1:]))) in own:
                self._note_entry(each)
        self.alone = {mentions.head(e) for each in formulas for e in values_in(each)}
        self._raised |= {key for each in formulas if (key := self._iterate(each))}
        starts = [base.name for base, at in raised if [e.text for e in at.parts] in (["0"], ["1"])]
        self._raised |= {each._replace(family="^") for each in starts if each.letter in ITERATES}
        self.kinds |= {e: COLUMN for e in map(self.key, self._vectors) if e and e.family == BOTH}
        self._own = {key for each in values_in(formulas[0]) if (key := self.key(each))}
        for each in (e for e in formulas[0].walk() if e.kind == "sup"):
            self.is_entry_of_iterate(each)
        sets = [e.parts for e in map(mentions.bare, formulas) if e.kind == "member"]
        declared = {self.key(each) for each, within in sets if of_set(within) == COLUMN}
        self.entries = set(self._entries(formulas[0], declared))
        self._own |= {key for each in self.entries if (key := self.key(each.parts[0]))}
        calls = [e for each in formulas for e in each.walk() if is_evaluation(e)]
        self.functions |= {key for e in calls if (key := self.key(e.parts[0]))} - self._own
        calls = [e for each in formulas for e in each.walk() if e.kind == "call"]
        applied = {key for e in calls if is_applied(e) and (key := self.key(e.parts[0]))}
        self.functions |= applied - self._own
        self._of_several = {self.key(e.parts[0]) for e in calls if e.parts[1].parts[1:]}
        self.functions |= set(filter(None, self._of_several)) - self._own
        scripts = [e for each in members for e in each.parts[1:]]
        self.points = {e.name for e in (*scripts, *[e for c in calls for e in c.parts[1].parts])}
        self._euclidean = euclidean(formulas[0])
        self._counterparts = {name for each in formulas for name in counterparts(each)}
        self._rows = {row for each in formulas for row in rows(each)}
        seconds = [e for each in formulas for e in values_in(each)]
        self.kinds |= {
            key: MATRIX for e in seconds if (key := self.key(e)) and SECOND in key.letter
        }
        if is_e_a_vector(formulas[0]):
            self.kinds[Name("e")] = COLUMN
        self._evaluated = {mentions.head(e) for e in calls if has_lone(e.parts[1])}
        powers = [e.parts for e in formulas[0].walk() if e.kind == "sup"]
        self._bases = {base for base, index in powers if index.name != Name("T")}

    def _entries(self, claim: Syntax, declared: set[Name | None]) -> Iterator[Syntax]:
        """As x(u) is beside a plain x, and p(i) of a vector p. But x(t) may be at a time."""
        for call in (each for each in claim.walk() if each.kind == "call"):
            key, (index, *others) = self.key(call.parts[0]), call.parts[1].parts
            is_place = is_linear(index) and all(e.letter in PLACES for e in index.names())
            is_place &= index.kind == "name" or call.parts[1].text == "[" or has_i(index)
            is_place |= is_pick(index)
            is_vector = key and key.letter not in SCALAR_LETTERS - {"ell", "l"}
            if key and key.letter in FUNCTION_LETTERS - {"ell"} and not key.font:
                is_place &= has_i(index)
            is_weight = key and key.letter in ("ell", "l", "p", "q")  # a loss, or a probability
            is_vector = is_vector and (key in self._own or (key in declared and is_weight))
            if key and is_vector and usual(key) == COLUMN and is_place and not others:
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

    def _note_sequences(self, formulas: Sequence[Syntax], members: Sequence[Syntax]) -> None:
        """Such as x_i^k, which is neither a power nor an entry of x^k if it stands in a norm."""
        found, arrays = never_plain(formulas), vectors(formulas)
        raised = [e for each in formulas for e in each.walk() if e.kind == "sup"]
        for each in (e for e in raised if is_index(e.parts[1])):
            base, name = each.parts[0], mentions.head(each.parts[0])
            is_lower = base.kind == "sub" and name in self.indexed and not is_word(base.parts[1])
            if name and is_lower and (each in arrays or name in found - self._stepped):
                self._doubled.add(name)
            elif (each in arrays or name in found) and (label := labelled(base)) and not is_lower:
                self._raised.add(label._replace(family="^"))
        self._vectors = [each for each in arrays if mentions.head(each.parts[0]) in self._doubled]
        counts = {(each.parts[0].name, len(split(each.parts[1:]))) for each in members}
        pairs = (e for e in arrays if e.kind == "sub" and len(split(e.parts[1:])) == 2)
        self._wider = {e.parts[0].name for e in pairs if (e.parts[0].name, 1) in counts}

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
            is_counted = is_counter(first.name) or (base.name, first.name) in self._running
            is_label = is_word(first) or (first.kind == "name" and not is_counted)
            if label and (is_label or base.name not in self.indexed):
                return label
            if is_word(first):
                return None
            count = len(split(syntax.parts[1:]))
            key = base.name._replace(
                family=PAIR if count == 2 and base.name in self._wider else "_"
            )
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
        if base.kind != "sub" or is_word(base.parts[1]) or not is_index(index):
            return False
        name = base.parts[0].name
        return name in self._doubled or (index.text == "(" and name in self.indexed - self._stepped)

    def _raised_key(self, syntax: Syntax) -> Name | None:
        base, index = syntax.parts
        is_entry = base.kind == "sub" and base.parts[0].name in self.indexed
        name = base.parts[0].name if is_entry else labelled(base)
        is_counted = index.name != Name("T") and is_count(index)
        is_counted &= (
            name != Name("e") or index.text == "(" or Name("e", family="^") in self._raised
        )
        return name._replace(family="^") if name and is_counted and not is_entry else None

    def is_entry(self, key: Name) -> bool:
        if key.family != "_" or self.kinds.get(key, NUMBER) != NUMBER or key in self.functions:
            return False
        bold = key._replace(font="bf")
        if self.kinds.get(bold) == COLUMN and self.counts.get(bold) == self.counts[key] - 1:
            return True
        letters = {key.letter, key.letter.upper()} if self.counts[key] == 2 else {key.letter}
        arrays = [
            Name(e, font, key.accent, key.marks) for e in letters for font in (key.font, "bf")
        ]
        arrays = [each for each in arrays if each not in self.functions]
        is_bold = self.counts[key] == 2 and Name(key.letter.upper(), "bf") in self._own
        return is_bold or any(self.kinds.get(each, NUMBER) != NUMBER for each in arrays)

    def is_derivative(self, key: Name) -> bool:
        """Unless it is another function, as in d(f, f') and Q'(s, a), or no gradient fits."""
        plain = key._replace(marks="")
        is_primed = key.marks == "'" and key not in {*self.alone, *self._of_several}
        is_primed &= mentions.stem(key) not in self._counterparts
        is_of_array = any(self._takes.get((each, 0), NUMBER) != NUMBER for each in (key, plain))
        fits = not is_of_array or self.kinds.get(key) == COLUMN
        return is_primed and fits and {key, plain} <= self.functions

    def is_entry_of_iterate(self, raised: Syntax) -> bool:
        """As x_i^k is, beside x^k."""
        base = raised.parts[0]
        key = base.parts[0].name._replace(family="^") if base.kind == "sub" else None
        if (
            key
            and mentions.stem(key) not in self._doubled
            and key in {*self.counts, *self._raised}
            and is_count(raised.parts[1])
            and raised.parts[1].names()
        ):
            self.counts[key] = 1
            return self.kinds.setdefault(key, COLUMN) == COLUMN
        return False

    def _is_member(self, power: Syntax) -> bool:
        """x^k may be, and is once it must be a vector."""
        return bool(
            self._raised_key(power) and mentions.indices(power) - mentions.indices(power.parts[0])
        )


def _with_time_last(members: Sequence[Syntax]) -> set[Name]:
    """The sequences p_t whose entries are written p_{i,t}, and never p_{t,i}."""
    scripts = [(e.parts[0].name._replace(font=""), split(e.parts[1:])) for e in members]
    timed = {
        (name, at, len(own)) for name, own in scripts for at, e in enumerate(own) if is_time(e)
    }
    return {e for e, *_ in timed if {(e, 0, 1), (e, 1, 2)} <= timed and (e, 0, 2) not in timed}


def _of_vectors(formulas: Sequence[Syntax]) -> set[Name]:
    """As x_{i,t} is in a norm, where it is agent i's point and no entry."""
    members = [each for each in vectors(formulas) if each.kind == "sub"]
    return {e.parts[0].name._replace(font="") for e in members if len(split(e.parts[1:])) == 2}


def of_set(within: Syntax) -> Kind:
    if within.kind == "power":
        sizes = [each for each in within.parts[1:] if each.text != "1"]
        is_row = len(within.parts) == 3 and within.parts[1].text == "1"
        return MATRIX if sizes[1:] else ROW if is_row else COLUMN
    return COLUMN if within.kind == "simplex" else NUMBER


def is_constant(name: Name) -> bool:
    """Also the identity with its size, as I_d."""
    is_sized = name.letter[:1] == "I" and name.label in SIZES
    return (mentions.stem(name) if is_sized else name) in CONSTANTS


def usual(name: Name) -> Kind:
    is_capital = name.letter.lstrip("Δ")[:1].isupper() and name.letter != "Delta"
    return MATRIX if is_capital or name.letter == ROOT else COLUMN
