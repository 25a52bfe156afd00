"""A step and the facts that bear on it, as one reading."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from ...reading.latex.claims import Reading, reading
from ...reading.latex.closing import Hypothesis
from ...reading.latex.expressions import linked
from ...reading.latex.names import Name
from ...reading.latex.sentences import clauses
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import subjects
from ...reading.latex.tokens import Unread, Why
from . import mentions
from .choosing import CLAIMED, Choice, singled_out
from .facts import Fact, Origin, formulas_of
from .gradients import with_slopes
from .mentions import is_type
from .moods import Mood
from .prose import FOREIGN, PARTICULAR
from .scopes import Scope
from .sequences import running
from .slots import CONFINED
from .tables import Types
from .unusual import LOGARITHM, NORM, misreadings


@dataclass(frozen=True)
class Posed:
    """`facts` are in the order of the reading's sources."""

    reading: Reading
    facts: Sequence[Fact]
    dropped: Sequence[Fact]  # which could not be read beside the step

    def source(self, hypothesis: Hypothesis) -> Fact | None:
        at = hypothesis.source
        return None if at is None or at >= len(self.facts) else self.facts[at]


class Problem:
    def __init__(
        self,
        claim: Syntax,
        scope: Scope,
        choice: Choice,
        is_near: bool = False,
        has_unknowns: bool = False,
    ) -> None:
        self.claim, self.scope, self.choice = claim, scope, choice
        types = Types(claim, scope, choice, is_near)
        self.table, self.declared, self._counts = types.table, types.declared, types.counts
        self._is_doubtful = types.is_doubtful
        self.table.has_unknowns = has_unknowns
        self.table.has_other_norm = has_unknowns and (NORM in scope.unusual or _has_dual(claim))

    def posed(self, with_claimed: bool) -> Posed:
        """`Unread` if the step itself cannot be read."""
        self._require_real()
        self._require_clear_pairs((found := self._fitted(with_claimed)).reading)
        return found

    def _fitted(self, with_claimed: bool) -> Posed:
        """Without the facts that cannot be read beside the step."""
        facts = [*self.choice.given, *self.choice.claimed * with_claimed]
        facts = [each for each in facts if self._is_usable(each)]
        is_confined = any(each.says(CONFINED) for each in self.scope.own)
        dropped = [each for each in facts if is_confined and each.says("minimiser")]
        dropped += filter(self._is_doubtful, facts)
        dropped += [e for e in facts if any(misreadings(formulas_of([e])[0], self.scope.unusual))]
        is_claim_read = False
        while True:
            facts = [each for each in facts if each not in dropped]
            try:
                return Posed(self._reading(facts), facts, dropped)
            except Unread as error:
                if not facts:
                    raise
                if not (at_fault := [each for each in facts if error.token in each.tokens]):
                    is_claim_read = is_claim_read or bool(self._alone(facts))
                at_fault = [e for e in at_fault if not _defines_function(e)] or at_fault
                dropped += at_fault or list(filter(_defines_function, facts)) or facts[-1:]

    def _require_real(self) -> None:
        """And that its norms, logarithms and other signs are ours."""
        for fact in self.scope.own:
            if fact.says(FOREIGN) and fact.declares in mentions.names(self.claim):
                raise self.claim.refusal(Why.UNSUPPORTED, "only real numbers are supported.")
        for cause in misreadings(self.claim, self.scope.unusual):
            raise self.claim.refusal(Why.UNSUPPORTED, cause)
        parts = list(self.claim.walk())
        marked = {id(each.parts[0]) for each in parts if each.kind == "sub"}
        for each in parts:
            is_unmarked = each.kind == "norm" and id(each) not in marked
            is_unmarked = (is_unmarked and not self.table.has_other_norm) or each.text == "log"
            what = LOGARITHM if each.text else NORM
            if is_unmarked and what in self.scope.unusual and each.token.text != r"\ln":
                raise each.question(f"the text speaks of another {what}. Mark which this one is.")

    def _require_clear_pairs(self, found: Reading) -> None:
        """A sum over j ≠ i, or over i ≠ j once j has been introduced, may leave that one fixed."""
        own = {each.declares or each.defines for each in self.scope.own}
        for big in (e for e in self.claim.walk() if e.kind == "big" and len(e.parts) == 2):
            pair = [*subjects(big.parts[1:])]
            taken = {*found.conclusion.free, *mentions.bound_around(big, self.claim)}
            for second in {*pair[1:]} - taken:
                if second in own or (big.parts[1].text == "!=" and pair[0] > second):
                    raise big.question(f"does it run over {second.text()} too? Give its range.")

    def _is_usable(self, fact: Fact) -> bool:
        if fact.declares:
            subject, *_, within = mentions.bare(formulas_of([fact])[0]).parts
            bounds_a_value = (subject.kind, within.kind) == ("call", "interval") and not any(
                fact.declares in each.names for each in self.scope.own if each.is_assumed
            )
            return bounds_a_value or fact in self.declared.values() or fact in self.scope.own
        is_repeated = fact.syntax and mentions.bare(fact.syntax) == self.claim
        is_derived = fact.origin == Origin.RESULT or any(each.previous for each in fact.steps)
        return not (is_repeated and fact.origin in CLAIMED) or is_derived  # else it is said twice

    def _reading(self, facts: list[Fact]) -> Reading:
        described = {name for each in facts if self._needs_its_name(each) for name in each.names}
        described |= self._differentiated([self.claim, *formulas_of(facts)])
        given = [self._closed(each, each.defines in described) for each in facts]
        unusual = {name for _, name in running([self.claim, *given])}  # as h is in V_h
        fixed = {
            name for e in given for name in mentions.indices(e) | (mentions.names(e) & unusual)
        }
        if fixed:
            given.append(linked("fix", self.claim.token, "", *self._named(fixed)))
        return with_slopes(
            reading(self.claim, given, self.table), [*self.scope.own, *self.scope.outer, *facts]
        )

    def _differentiated(self, formulas: list[Syntax]) -> set[Name]:
        """The functions of which a gradient is taken, or whose f' is no function of its own."""
        operands = [e.parts[0] for each in formulas for e in each.walk() if e.kind == "gradient"]
        primed = {e for each in formulas for e in mentions.primed(each)}
        own = {*self.table.types, *[each.declares for each in self.scope.own]}
        derived = {each for each in primed if each._replace(marks="'") not in own}
        return {name for each in operands if (name := mentions.head(each))} | derived

    def _needs_its_name(self, fact: Fact) -> bool:
        """A property that is the step's reason is lost if its function is written out."""
        is_property = mentions.bare(formulas_of([fact])[0]).kind == "property"
        return is_property and fact.origin == Origin.TEXT

    def _named(self, names: set[Name] | frozenset[Name]) -> list[Syntax]:
        return [Syntax("name", self.claim.token, name=each) for each in sorted(names)]

    def _alone(self, facts: list[Fact]) -> Reading:
        """The step with only the ranges of its indices."""
        with suppress(Unread):
            ranges = [each for each in facts if each.names <= self._counts]
            return reading(self.claim, formulas_of(ranges), self.table)
        return reading(self.claim, [], self.table)

    def _closed(self, fact: Fact, keeps_name: bool) -> Syntax:
        """With its quantifiers. Inside an `and`, an equation defines no function for the reader."""
        syntax = self._without_sizes(formulas_of([fact])[0])
        formal = _formal(mentions.bare(syntax), self._counts) if fact.defines else frozenset()
        single = singled_out((*self.scope.own, *self.scope.outer), fact.place)
        is_defining = fact.origin in (Origin.DEFINITION, Origin.USER) and not formal & single
        formal &= formal if is_defining else mentions.indices(syntax)
        free = self._general(fact, syntax, formal - single - self.table.sizes)
        if not fact.variables <= {e for e in mentions.forms(self.claim) if not e.family}:
            free |= fact.variables
        syntax, ranges = self._without_ranges(syntax, free)
        if free := free & mentions.names(syntax):
            limits = [
                each
                for each in formulas_of(self.choice.given)
                if fact.origin in CLAIMED and each.kind in ("member", "relation")
                if {*subjects([each])} & free and mentions.names(each) <= self._counts
            ]
            syntax = linked(
                "forall",
                syntax.token,
                "",
                syntax,
                *self._named(free),
                *dict.fromkeys([*ranges, *limits]),
            )
        keeps_name |= mentions.has_unknown(syntax)  # not every point may be put into an unknown
        return syntax if is_defining and not keeps_name else linked("and", syntax.token, "", syntax)

    def _without_ranges(
        self, syntax: Syntax, free: frozenset[Name]
    ) -> tuple[Syntax, tuple[Syntax, ...]]:
        """Of an implication whose premises only limit its free indices, or are given anyway."""
        if syntax.kind != "implies" or not mentions.names(syntax.parts[0]) <= self._counts:
            return syntax, ()
        premises, body = clauses(syntax.parts[0]), syntax.parts[1]
        ranges = tuple(e for e in premises if {*subjects([e])} & free & mentions.names(body))
        given = [e for e in formulas_of(self.choice.given) if not mentions.names(e) & free]
        return (body, ranges) if {*premises} <= {*ranges, *given} else (syntax, ())

    def _without_sizes(self, syntax: Syntax) -> Syntax:
        """A variable over all vectors has the size of the step's, whatever that is called."""

        def plain(limit: Syntax) -> Syntax:
            is_vector = limit.kind == "member" and limit.parts[0].kind == "name" and is_type(limit)
            kind = self.table.types.get(limit.parts[0].name) if is_vector else None
            is_column = kind and kind.rows and not kind.columns and limit.parts[1].kind == "power"
            return limit.parts[0] if is_column and len(limit.parts[1].parts) == 2 else limit

        if syntax.kind != "forall":
            return syntax
        return syntax.with_parts(syntax.parts[0], *map(plain, syntax.parts[1:]))

    def _general(self, fact: Fact, syntax: Syntax, formal: frozenset[Name]) -> frozenset[Name]:
        """A free index is for all its values in a definition or a sign, or if the step lacks it."""
        indices = mentions.indices(syntax)
        if fact.declares and (is_type(syntax) or not fact.is_particular):
            return indices
        if fact.origin == Origin.CASE or fact.is_particular:
            return frozenset()
        is_sign = fact.origin == Origin.HYPOTHESIS and any(e.text == "0" for e in syntax.parts)
        is_sign = is_sign and fact.signs not in (None, *map(mentions.head, self.claim.parts))
        taken = () if is_sign or self._is_unrolled(fact, syntax) else mentions.forms(self.claim)
        return formal or indices - self._pinned - {*taken}

    def _is_unrolled(self, fact: Fact, syntax: Syntax) -> bool:
        """A derived recurrence, of whose round nothing is assumed, and the step has others."""
        if fact.origin not in (Origin.STEP, Origin.RESULT) or not mentions.has_shift(syntax):
            return False
        rounds, own = mentions.indices(syntax), mentions.members(syntax)
        others = mentions.members(self.claim) - own
        if len(rounds) != 1 or not {*map(mentions.head, others)} & {*map(mentions.head, own)}:
            return False
        if any(
            e == Name(e.letter, e.font) and e.letter in (*mentions.VARIABLES, "g")
            for e in fact.forms
        ):
            return False  # as "the current gradient g" is another in each round
        (letter,) = (each.letter for each in rounds)
        assumed = [e for e in (*self.scope.own, *self.scope.doubts) if e.is_assumed]
        return not any(
            letter in each.letters or (each.names & rounds and not _is_for_any_round(each))
            for each in assumed
        )

    @cached_property
    def _pinned(self) -> set[Name | None]:
        """Indices that have one value, or on which something that is named depends."""
        found: set[Name | None] = {*self.table.sizes}
        for each in self.scope.own:
            is_case = each.origin == Origin.CASE and each.mood != Mood.EVERY
            if each.says(PARTICULAR):
                found.add(each.declares)
            elif is_case or _defines_constant(each):
                found |= each.names
        return found


def _has_dual(claim: Syntax) -> bool:
    """Then its unmarked norm is any."""
    marked = (each.parts for each in claim.walk() if each.kind == "sub")
    return any(base.kind == "norm" and mark.name == Name("star") for base, mark, *_ in marked)


def _is_for_any_round(fact: Fact) -> bool:
    is_rule = fact.origin == Origin.DEFINITION and fact.left and mentions.indices(fact.left)
    is_sort = fact.mood == Mood.ALWAYS or (fact.syntax and is_type(fact.syntax))
    is_range = fact.mood == Mood.EVERY and (fact.signs or fact.declares) and len(fact.names) == 1
    return bool(is_rule or is_sort or is_range) and not fact.is_particular


def _formal(definition: Syntax, counts: set[Name]) -> frozenset[Name]:
    """The indices and arguments of its left side that its right side has too."""
    left, right = definition.parts
    arguments = left.parts[1].parts if left.kind == "call" else ()
    is_general = all(each.kind == "name" and not each.name.marks for each in arguments)
    found = mentions.indices(left) | {each.name for each in arguments if is_general}
    scripts = (e for each in left.walk() if each.kind == "sub" for e in each.parts[1:])
    found |= {each.name for each in scripts if each.name.letter in ("a", "h")} & counts
    return found & mentions.names(right)


def _left(fact: Fact) -> str:
    """The kind of syntax that it defines."""
    return mentions.bare(fact.syntax).parts[0].kind if fact.defines and fact.syntax else ""


def _defines_constant(fact: Fact) -> bool:
    """As c = ... and T_1 = ... do."""
    is_symbol = _left(fact) in ("name", "sub")
    return is_symbol and not mentions.indices(mentions.bare(formulas_of([fact])[0]).parts[0])


def _defines_function(fact: Fact) -> bool:
    return _left(fact) == "call"
