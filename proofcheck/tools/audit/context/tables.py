"""The types of a step's names: as they are declared, or else as they are used."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ...reading.latex.declaring import declare
from ...reading.latex.formulas import Formulas
from ...reading.latex.names import BOTH, Name
from ...reading.latex.nodes import BINDERS, Node, integer, number
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import Table, Type, is_subscript, is_word, split, subjects
from ...reading.latex.tokens import Unread, Why
from ...reading.latex.unknowns import Sort
from . import mentions
from .appearance import is_evaluation, is_linear
from .choosing import Choice
from .facts import Fact, formulas_of
from .fitting import Fitting
from .kinds import Usage
from .letters import ARMS, COUNTERS, ORDERS, PLACES
from .naming import COLUMN, MATRIX, NUMBER, ROW, Kind, is_constant, of_set
from .scopes import Scope
from .unusual import NO_ENTRY

COUNT = Type(is_whole=True, is_stated=False)
_RUNNING = {*map(Name, "ijkst")}
_MEANS = (Sort.EXPECTATION.label, Sort.VARIANCE.label)


class Types:
    """With `is_near`, only the step and what its own theorem assumes settle them."""

    def __init__(self, claim: Syntax, scope: Scope, choice: Choice, is_near: bool) -> None:
        self._claim, self._scope, self._choice = claim, scope, choice
        self._formulas = [claim, *formulas_of([*choice.given, *choice.claimed])]
        own = [each for each in choice.declarations if each in scope.own]
        others = [each for each in choice.declarations if each not in own and not is_near]
        self._usage = self._learnt(own, others, is_near)
        self.counts = self._counts()
        self.table = Table(indexed={*self._usage.indexed}, is_paper=True)
        self.table.time_last = self._usage.time_last
        self.declared: dict[Name, Fact] = {}
        for each in (*own, *others):
            self._declare(each)
        stated, self._usual = {*self.table.types}, self._size()
        self._guess()
        self._guessed = [each for each in self.table.types if each not in stated]
        self._note_size()
        self._end_sums()
        self._start_sums()
        self._shape_defined()
        self._fit(is_near)
        self._share_ends()
        self._require_clear()

    def _learnt(self, own: list[Fact], others: list[Fact], is_near: bool) -> Usage:
        claim, (near, far) = self._claim, self._scope.uses
        usage = Usage([claim, *near, *self._formulas])
        assumed = formulas_of([each for each in self._choice.given if each in self._scope.own])
        wider = [[claim, *near], formulas_of(others), self._formulas, [*far, *self._formulas]]
        for ring in (formulas_of(own), [claim], *([[claim, *assumed]] if is_near else wider)):
            usage.learn(ring)
        if not is_near:
            usage.learn_dots(claim)
        usage.learn_matrices(claim)
        names = mentions.names(claim)
        terms = [e.parts[0] for each in claim.parts for e in each.parts if e.kind == "term"]
        is_bare = not any(e.kind == "number" and e.text != "0" for e in (*terms, *claim.parts))
        means = [each for each in claim.walk() if each.name in _MEANS]
        is_random = any(e.letter in "XYZ" for each in means for e in each.names())
        is_of_capitals = all(e.letter.isupper() and not e.letter[1:] for e in names)
        if claim.text == "=" and is_bare and len(names) > 1 and is_of_capitals and not is_random:
            scripts = [each.parts[1:] for each in claim.walk() if each.kind in ("sub", "big")]
            names -= {name for each in scripts for script in each for name in script.names()}
            names -= usage.indexed
            usage.kinds |= {e: MATRIX for e in names if e not in {*usage.kinds, *usage.functions}}
        return usage

    def _counts(self) -> set[Name]:
        """The names that stand as an index, a limit or a size, and are not said to be real."""
        found: set[Name] = set()
        declarations = formulas_of(self._choice.declarations)
        for formula in (*self._formulas, *self._scope.uses[0], *declarations):
            found |= mentions.indices(formula)
            for each in formula.walk():
                if each.kind in ("range", "power"):
                    found.update(*map(mentions.names, each.parts[each.kind == "power" :]))
                elif each.kind == "sup" and (
                    self._usage.key(each) or self._usage.is_entry_of_iterate(each)
                ):
                    found |= mentions.names(each.parts[1])
                elif each.kind == "big":
                    found.update(*[mentions.names(e) for e in each.parts[1:] if _is_limit(e, each)])
        found.update(*[mentions.names(each.parts[1]) for each in self._usage.entries])
        found.update(*map(self._places, self._claim.walk()))
        found.update(*map(self._subscripts, self._claim.walk()))
        said = (*self._scope.own, *self._scope.outer, *self._choice.declarations)
        described = {each.declares or each.signs for each in said}
        described |= {Name(e) for each in self._scope.own if each.is_assumed for e in each.letters}
        found |= {e for each in self._claim.walk() for e in _repeats(each)} - described
        reals = {mentions.real(each) for each in formulas_of(self._scope.own)}
        found -= {*reals, *self._usage.functions}
        return {each for each in found if self._usage.kinds.get(each, NUMBER) == NUMBER}

    def _places(self, syntax: Syntax) -> set[Name]:
        """The a of p(a), if p is a vector."""
        key = self._usage.key(syntax.parts[0]) if syntax.kind == "call" else None
        if not key or key in self._usage.functions or self._usage.kinds.get(key) != COLUMN:
            return set()
        return {each.name for each in syntax.parts[1].parts if each.name.letter in PLACES}

    def _subscripts(self, syntax: Syntax) -> set[Name]:
        """The letters in the subscript of a family or of an entry, which is no label."""
        if syntax.kind != "sub" or syntax.parts[0].kind not in ("name", "brackets"):
            return set()
        key, indices = self._usage.key(syntax), split(syntax.parts[1:])
        is_label = is_word(syntax.parts[1]) or (key and not key.family)
        return set() if is_label else {each.name for each in indices if each.kind == "name"}

    def _declare(self, fact: Fact) -> None:
        """Only if that is how the name is used here. An index has its range only nearby."""
        syntax, usage = mentions.bare(formulas_of([fact])[0]), self._usage
        key = None if syntax.kind == "kind" else usage.key(syntax.parts[0])
        if not key or key in self.declared or (key in self.counts and fact not in self._scope.own):
            return
        is_same = (syntax.kind == "signature") == (key in usage.functions)
        if is_same and usage.kinds.get(key) == of_set(syntax.parts[-1]):
            with suppress(Unread):
                declare(trial := self.table.copy(), [syntax])
                self.table, self.declared[key] = trial, fact

    def _guess(self) -> None:
        table, usage, size = self.table, self._usage, self._usual
        scripts = [e for each in self._claim.walk() if each.kind == "sub" for e in each.parts[1:]]
        scripts += [e for each in self._claim.walk() if each.kind == "range" for e in each.parts]
        scripts += [e.parts[0] for each in scripts if each.kind == "sum" for e in each.parts]
        scripts += [each.parts[1].parts[0] for each in usage.entries]
        picked = {usage.key(e) for e in scripts if e.kind == "sub" and _is_picked(e)}  # as i_t is
        for key in dict.fromkeys(e for each in self._formulas for e in self._keys(each)):
            kind = usage.kinds.get(key) or self._inherited(key)
            if key in self.counts:
                table.types.setdefault(key, COUNT)
            elif key not in table.types and not self._is_left_to_the_reader(key, kind):
                rows = size if kind in (COLUMN, MATRIX) else None
                columns = size if kind in (ROW, MATRIX) else None
                takes = () if key in usage.functions else None
                count, is_whole = usage.counts.get(key, 0), key in picked and kind == NUMBER
                table.types[key] = Type(rows, columns, is_whole, count, takes, not is_whole)
        if any(_is_power_of_number(e) for e in self._claim.walk() if e.kind == "sup"):
            table.types.setdefault(Name("T"), COUNT)

    def _end_sums(self) -> None:
        """One without limits runs to where its index does elsewhere, or to an end of its own."""
        parts = [part for each in self._formulas for part in each.walk()]
        bigs = [each for each in parts if each.kind == "big"]
        fixed = mentions.names(self._claim)
        labels = [(name, _is_label(name, e)) for e in bigs for name in _unranged(e)]
        for name in sorted({e for e, _ in labels}):
            ranges = _ranges({name}, parts) or _ranges(_peers(name, bigs), parts)
            ranges = ranges and ranges | self._listed(name, bigs)
            ends = [e.parts[1].name for e in ranges if e.kind == "range" and e.parts[0].text == "1"]
            is_known = len(ranges) == len(ends) == 1 and ends[0] in self.counts
            is_known = is_known and not _is_partial(ends[0], parts)
            if (name, False) in labels and not (is_known and _is_unshifted(name, parts)):
                continue
            first = min({name, *_peers(name, bigs) & {e for e, _ in labels} - fixed})
            end = ends[0] if is_known else Name("end", label=first.letter)
            self.table.ends[name] = integer(end)
            self.table.types.setdefault(end, COUNT)

    def _listed(self, index: Name, bigs: Sequence[Syntax]) -> set[Syntax]:
        """The ranges that the text gives to the families that are summed over this index."""
        own = [each for each in bigs if index in subjects(each.parts[1:])]
        families = {mentions.head(e) for each in own for e in mentions.members(each.parts[0])}
        said = formulas_of([*self._scope.own, *self._choice.declarations])
        return {
            limit.parts[1]
            for each in said
            if each.kind == "forall" and mentions.names(each) & families
            for limit in each.parts[1:]
            if limit.kind == "member" and limit.parts[1].kind == "range"
        }

    def _start_sums(self) -> None:
        """One up to T starts where its index does elsewhere, or at a start of its own."""
        parts = [part for each in self._formulas for part in each.walk()]
        sums = [(e, each) for each in parts if each.kind == "big" for e in _unstarted(each)]
        for name in sorted({e for e, _ in sums}):
            ranges = (each for each in _ranges({name}, parts) if each.kind == "range")
            listed = self._listed(name, [big for _, big in sums])
            firsts = {each.parts[0].text for each in (*ranges, *listed)}
            is_label = all(_is_label(name, big) for each, big in sums if each == name)
            if not firsts and is_label and name.letter in ("i", "j"):  # of a sample, or an entry
                firsts = {"1"}
            if firsts in ({"0"}, {"1"}) and _is_unshifted(name, parts):
                self.table.starts[name] = number(int(firsts.pop()))
            else:
                self.table.starts[name] = integer(start := Name("start", label=name.letter))
                self.table.types.setdefault(start, COUNT)

    def _is_left_to_the_reader(self, key: Name, kind: Kind) -> bool:
        """A constant, an entry, an order of growth, or a part of a derivative."""
        usage, whole = self._usage, mentions.stem(key)
        is_numbered = key.label.isdigit() and key.label != "0"
        variables = usage.points & {Name("pi"), Name("e")}  # a policy, an edge
        is_array = usage.kinds.get(whole, NUMBER) != NUMBER and whole not in usage.functions
        return (
            (is_constant(key) and kind != COLUMN and key not in {*usage.functions, *variables})
            or usage.is_entry(key)
            or (kind == NUMBER and is_array and is_numbered and key not in usage.functions)
            or (key.letter in ORDERS and key not in usage.alone and not (key.label or key.family))
            or (usage.is_derivative(key) and not key.family)
            or (key == Name("d") and any(map(_is_derivative, self._claim.walk())))
        )

    def _shape_defined(self) -> None:
        """A name that is defined has the shape of its value, and not the size that was guessed."""
        types, definitions = self.table.types, [e for e in self._choice.given if e.defines]
        for left, right in (mentions.bare(e).parts for e in 2 * formulas_of(definitions)[::-1]):
            key = self._usage.key(left)
            if key and key in types and key not in self.declared and key not in self.counts:
                with suppress(Unread):
                    reader = Formulas(self.table.copy())
                    if (value := reader.settled(reader.value(right))).axes:
                        types[key] = replace(types[key], rows=value.rows, columns=value.columns)

    def _fit(self, is_near: bool) -> None:
        """A kind is changed only when the wider context has been given up."""
        fitting = Fitting(self.table, self._formulas, self._guessed, self._usual)
        self.table.types |= fitting.changes(may_change_kind=is_near)
        self._note_size()

    def _note_size(self) -> None:
        if any(self._usual in each.axes for each in self.table.types.values()):
            self.table.types.setdefault(self._usual.name, COUNT)
            self.table.sizes.update(self._usual.free)

    def _share_ends(self) -> None:
        """An index that runs over a vector's entries in one sum does so in the others too."""
        ends = self.table.ends
        with suppress(Unread):
            parts = Formulas(self.table.copy()).statement(self._claim).walk() if ends else ()
            ranges = {(e.name, e.args[1]) for e in parts if e.op in BINDERS and e.name in ends}
            for name in (each for each in ends if ends[each].name.letter == "end"):
                others = {end for each, end in ranges if each == name} - {ends[name]}
                if len(others) == 1 and (end := others.pop()).name in self.table.sizes:
                    ends[name] = end

    def is_doubtful(self, fact: Fact) -> bool:
        """It has λ(k), which would be a product only because the step has λ alone."""
        calls = (e for each in formulas_of([fact]) for e in each.walk() if is_evaluation(e))
        unclear = (each.parts[0] for each in calls if each in self._usage.unclear)
        return any(self._usage.key(each) not in self.declared for each in unclear)

    def _is_no_entry(self, syntax: Syntax) -> bool:
        """It would be read as one, and the text says that it is something else."""
        name, key = mentions.head(syntax), self._usage.key(syntax)
        if not (name and NO_ENTRY + name.letter in self._scope.unusual):
            return False
        is_pair = syntax.kind == "sub" and len(split(syntax.parts[1:])) == 2
        return syntax in self._usage.entries or (is_pair and (not key or self._usage.is_entry(key)))

    def _require_clear(self) -> None:
        for each in filter(self._is_no_entry, self._claim.walk()):
            raise each.question("is this an entry? The text gives it a meaning of its own.")
        for call in (each for each in self._claim.walk() if each.kind == "call"):
            if call.parts[0].name.letter == "O":
                raise call.refusal(Why.UNSUPPORTED, "an order of growth is not supported.")
            key = self._usage.key(call.parts[0])
            is_unclear = call in self._usage.unclear or _is_raised_call(call, key)
            if is_unclear and key not in self.declared:
                raise call.question("is this a function's value or a product? Give it a type.")

    def _keys(self, formula: Syntax) -> Iterator[Name]:
        usage, bigs = self._usage, [each for each in formula.walk() if each.kind == "big"]
        bound = {name for each in bigs for name in subjects(each.parts[1:])}
        bound -= mentions.names(formula)

        def visit(each: Syntax) -> Iterator[Name]:
            key = usage.key(each)
            if each.kind == "sub" and not key and each.parts[0].kind == "name":
                key = each.parts[0].name._replace(family="_")
            if key is None:
                is_norm = each.kind == "sub" and each.parts[0].kind == "norm"
                is_turned = each.kind == "sup" and each.parts[1].name == Name("T")
                for part in each.parts[:1] if is_norm or is_turned else each.parts:
                    yield from visit(part)
            elif key not in bound and (not key.family or key in usage.counts):
                yield from (key, *sorted(mentions.names(each) & self.counts))
                if usage.is_derivative(key):
                    yield key._replace(marks="")
                if key.family == "_" and usage.kinds.get(mentions.stem(key), NUMBER) != NUMBER:
                    yield mentions.stem(key)

        return visit(formula)

    def _inherited(self, key: Name) -> Kind:
        """x^* is what x is."""
        usage = self._usage
        if key.font == "bf" and key not in usage.functions and (bold := usage.known(key)):
            return bold
        relatives = [Name(key.letter, key.font, family=each) for each in ("", "_", "^")]
        is_entry = key.family == "_" or (key.label.isdigit() and relatives[0] in usage.kinds)
        found = (usage.kinds.get(each) for each in relatives if each not in usage.functions)
        return NUMBER if is_entry or key in usage.functions else next(filter(None, found), NUMBER)

    def _size(self) -> Node:
        """Of the vectors that have none: that of the others, or the range of their entries."""
        types, mentioned = self.table.types, mentions.names(self._claim)
        kinds = [types[e] for e in sorted(types, key=lambda e: mentions.stem(e) not in mentioned)]
        taken = {name for each in self._formulas for name in each.names()} | types.keys()
        fresh = (Name("d", marks="'" * primes) for primes in range(len(taken) + 1))
        sizes = (
            *[each.rows for each in kinds if not each.columns],
            *[each.takes[0].rows for each in kinds if each.takes],
            *self._entry_counts(self._formulas),
            *[each.columns for each in kinds],
        )
        return next(filter(None, sizes), integer(next(e for e in fresh if e not in taken)))

    def _entry_counts(self, formulas: Sequence[Syntax]) -> list[Node]:
        def is_entry(subscripted: Syntax) -> bool:
            key = self._usage.key(subscripted)
            return self._usage.is_entry(key) if key else subscripted.parts[0].kind != "norm"

        parts = [part for each in formulas for part in each.walk()]
        entries = [each.parts for each in parts if each.kind == "sub" and is_entry(each)]
        indices = {self.table.ordered(base.name, split(own))[-1] for base, *own in entries}
        ranges = [e.parts[1] for e in parts if e.kind == "member" and e.parts[0] in indices]
        ends = [each.parts[1] for each in ranges if each.kind == "range"]
        limits = [e for each in parts if each.kind == "big" for e in each.parts[1:]]
        ends += [e.parts[1] for e in limits if e.text == "<=" and e.parts[0] in indices]
        return [integer(each.name) for each in ends if each.kind == "name"]


def _is_limit(condition: Syntax, big: Syntax) -> bool:
    """As t < T is, below a sum. A maximum may be over real numbers."""
    is_plain = condition.kind == "relation" and all(map(is_linear, condition.parts))
    is_index = any(is_subscript(each, big.parts[0]) for each in subjects(big.parts[1:]))
    return is_plain and (is_index or big.text in ("sum", "prod"))


def _is_power_of_number(raised: Syntax) -> bool:
    """As (1 - η)^T is, or a rate to the power T."""
    base, script = raised.parts
    terms = base.parts[0].parts if base.kind == "brackets" else ()
    has_numeral = any(e.kind == "term" and e.parts[0].kind == "number" for e in terms)
    is_rate = base.name.letter in ("gamma", "rho") and not base.name.font
    return script.name == Name("T") and (has_numeral or is_rate)


def _repeats(syntax: Syntax) -> set[Name]:
    """The k of (1 - a)^k."""
    first = [*syntax.walk()][2:5] if syntax.kind == "sup" else []
    is_rate = [(e.kind, e.text) for e in first] == [("sum", ""), ("term", "+"), ("number", "1")]
    return {syntax.parts[1].name} & {*map(Name, "kmnKNT")} if is_rate else set()


def _is_picked(index: Syntax) -> bool:
    return index.parts[0].name.letter in (*COUNTERS, *ARMS)


def _unranged(big: Syntax) -> set[Name]:
    return {*subjects(big.parts[1:])} - {*subjects(e for e in big.parts[1:] if e.kind == "member")}


def _is_partial(end: Name, parts: Sequence[Syntax]) -> bool:
    """A sum up to k, or up to an m with m < n, is only a part of the whole."""
    lesser = {e.parts[0].name for e in parts if e.text in ("<", "<=") and e.parts[1].name.letter}
    return end.letter in (*"ijkrst", "tau") or end in lesser


def _unstarted(big: Syntax) -> set[Name]:
    """As t is in t ≤ T, unlike s in s ≤ t, which goes back as far as its sequence does."""
    bounds = [each.parts for each in big.parts[1:] if each.text == "<="]
    return {e.name for e, end in bounds if end.names() and _RUNNING.isdisjoint(end.names())}


def _ranges(indices: set[Name], parts: Sequence[Syntax]) -> set[Syntax]:
    return {e.parts[1] for e in parts if e.kind == "member" and e.parts[0].name in indices}


def _peers(index: Name, bigs: Sequence[Syntax]) -> set[Name]:
    """j ≠ i, below a sum, runs as far as i does. So do both in i < j, if that sum binds both."""
    limits = [(each, {*subjects(big.parts[1:])}) for big in bigs for each in big.parts[1:]]
    pairs = [
        names
        for each, own in limits
        if (names := {e.name for e in each.parts}) <= own or each.text == "!="
    ]
    return {name for each in pairs if index in each for name in each if name.letter}


def _is_label(index: Name, big: Syntax) -> bool:
    """It stands only alone in scripts and arguments, so it does not matter where it starts."""
    parts = list(big.parts[0].walk())
    scripts = [e for each in parts if each.kind == "sub" for e in split(each.parts[1:])]
    scripts += [e.parts[1].parts[0] for e in parts if e.kind == "sup" and e.parts[1].text == "("]
    scripts += [e for each in parts if each.kind == "call" for e in each.parts[1].parts]
    return 0 < sum(e.name == index for e in parts) == sum(e.name == index for e in scripts)


def _is_unshifted(index: Name, parts: Sequence[Syntax]) -> bool:
    """With a_{i+1}, it may stop earlier."""
    scripts = [e for each in parts if each.kind == "sub" for e in each.parts[1:]]
    return not any(each.kind == "sum" and index in each.names() for each in scripts)


def _is_raised_call(call: Syntax, key: Name | None) -> bool:
    """As in m^k(x), which is hardly a power times x, and in p_t^{(k)} (x)^2."""
    head, (first, *others) = call.parts[0], call.parts[1].parts
    if head.kind != "sup" or others or not mentions.head(first):
        return False
    base, raised = head.parts
    is_power = base.name == Name("e") or raised.name == Name("T") or not raised.names()
    return key.family == BOTH and key.letter not in "fgh" if key else not is_power


def _is_derivative(syntax: Syntax) -> bool:
    return syntax.kind == "fraction" and all(each.token.text == "d" for each in syntax.parts)
