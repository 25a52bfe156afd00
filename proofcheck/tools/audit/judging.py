"""From one step to its finding: from what is assumed, and then with what the paper derives."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from proofcheck.errors import InputError
from proofcheck.limits import Deadline
from proofcheck.status import Status

from ..prove.formal import Solver
from ..prove.latex.deciding import Contradiction, Undefined, decide, quick_proof, require_consistent
from ..prove.latex.verdicts import Verdict as Decided
from ..reading.latex.claims import Reading
from ..reading.latex.nodes import Node, relation
from ..reading.latex.printing import LATEX, text
from ..reading.latex.syntax import Syntax
from ..reading.latex.tokens import Unread, Why
from . import caution, conventions, listing, mends
from .context import mentions
from .context.choosing import CLAIMED, choose, without_unknowns
from .context.facts import Law, Origin, relation_of
from .context.operands import has_guessed_operand
from .context.problems import Posed, Problem
from .context.scopes import Scope, Scopes
from .document.parts import Step
from .findings import Finding, Verdict
from .judgements import NOT_ALL, Judge, Judgement, claimed_steps, summary, unread
from .listing import place, sentence
from .narrowing import is_plain, narrowings
from .unknowns.judging import around_unknowns, from_unknowns

BY_LAW = "It rests on a law that the kernel does not check."


def judge(
    scopes: Scopes, step: Step, proved: Collection[Step], solver: Solver, deadline: Deadline
) -> Judgement:
    try:
        claim, scope = relation_of(step), scopes.of(step, proved)
    except Unread as error:
        return unread(step, error.cause)
    try:
        plain = _as_read(scopes, step, claim, scope, solver, deadline.share(0.85))
    except Unread as error:
        found = around_unknowns(scopes, step, claim, scope, solver, deadline.share(0.75))
        return found or unread(step, error.cause)
    if plain.finding.status in (Verdict.PROVED, Verdict.REFUTED):
        return plain
    found = from_unknowns(scopes, step, claim, scope, solver, deadline.share(0.5))
    otherwise = plain.finding if plain.finding.witness else None
    return replace(found, otherwise=otherwise) if found else plain


def _as_read(
    scopes: Scopes, step: Step, claim: Syntax, scope: Scope, solver: Solver, deadline: Deadline
) -> Judgement:
    for each in claim.walk():
        if each.kind == "unknown":
            raise each.refusal(Why.UNSUPPORTED, f"{each.name.letter} is not supported.")
    scope = replace(scope, own=without_unknowns(scope.own), outer=without_unknowns(scope.outer))
    choice = choose(claim, scope, lambda name: without_unknowns(scopes.far(name, step)))
    problem = Problem(claim, scope, choice)
    try:
        base = problem.posed(False)
    except Unread as error:
        if caution.is_misshapen(scopes, step, problem, error):
            return Judgement(_misshapen(step, problem, error))
        base = (problem := Problem(claim, scope, choice, is_near=True)).posed(False)
    return _Judge(scopes, step, problem, base, solver, deadline).judgement()


def _misshapen(step: Step, problem: Problem, error: Unread) -> Finding:
    names, kinds = mentions.names(problem.claim), problem.table.types.items()
    context = listing.types(problem, {e: kind for e, kind in kinds if mentions.stem(e) in names})
    cause, start, rest = error.cause.partition("It would fit")
    found = Finding(step, Verdict.REFUTED, context=tuple(context))
    return replace(found, reason=sentence(cause.strip()), mend=start + rest)


@dataclass
class _Judge(Judge):
    def __post_init__(self) -> None:
        self._is_closed = not any(caution.gaps(self.problem, self.base))
        needs = conventions.domains(
            self.base.reading.conclusion, self.scopes.is_statement(self.step)
        )
        self._domains = [] if self._is_closed else list(needs)
        self._contradictions: dict[str, None] = {}
        self._is_by_contradiction = False
        said = {
            name for each in (*self.base.facts, *self.problem.choice.claimed) for name in each.names
        }
        lacking = {*caution.undeclared(self.problem, self.base.reading)}
        if {*map(mentions.stem, lacking & {*caution.one_sided(self.base.reading)})} - said:
            self.deadline = self.deadline.share(0.25)  # more time would not bring what it lacks

    def judgement(self) -> Judgement:
        posed, has_claimed = self._completed(self.base), bool(self.problem.choice.claimed)
        if self._is_absurd(posed):
            why = "nothing follows from such hypotheses"
            return Judgement(
                self._finding(Verdict.UNDECIDED, posed, Decided(Status.UNDECIDED, why))
            )
        posed, decided = self._decided(posed, 0.3 if has_claimed else 0.75)
        if decided.status == Status.PROVED and _is_convention(posed, decided):
            decided = Decided(Status.UNDECIDED, "only a convention gives it")
        if decided.status == Status.PROVED:
            return self._proved(posed, decided)
        found = self._failing(posed, decided, meets_all=not has_claimed)
        if has_claimed:
            wider, again = self._decided(self._completed(self.problem.posed(True)), 0.6)
            if again.status == Status.PROVED and not _is_convention(wider, again):
                said = [e for e in map(wider.source, again.used) if e and e.origin == Origin.TEXT]
                if said and found.witness and caution.is_self_contained(self.problem, self.base):
                    why = "It needs a claim in the text that the hypotheses do not give."
                    return Judgement(self._finding(Verdict.UNSUPPORTED, posed, decided, why))
                return replace(
                    self._proved(wider, again), otherwise=found if found.witness else None
                )
            if again.status == Status.REFUTED or (again.witness and not found.witness):
                found = self._failing(posed := wider, again, meets_all=True)
        if found.witness:
            return Judgement(replace(found, mend=self._mend()))
        return Judgement(self._with_signs(found, posed.reading))

    def _completed(self, posed: Posed) -> Posed:
        usual = [*conventions.usual(posed.reading), *self._domains]
        return replace(posed, reading=conventions.assuming(posed.reading, usual))

    def _is_absurd(self, posed: Posed) -> bool:
        """The signs and ranges that its own theorem or the user gives cannot all hold."""
        own = [e for e in self.problem.scope.own if e.origin in (Origin.HYPOTHESIS, Origin.USER)]
        given = [e for e in posed.reading.given if posed.source(e) in own and is_plain(e.formula)]
        try:
            require_consistent(posed.reading, given, self.solver, self.deadline.share(0.1))
        except Contradiction as error:
            self._report(posed, error)
        return bool(self._contradictions)

    def _report(self, posed: Posed, error: Contradiction) -> None:
        used = list(listing.facts(posed, error.hypotheses))
        self._is_by_contradiction |= any(each.origin == Origin.CASE for each in used)
        said = (f"{e.text} ({place(e.token)})" if e.token else e.text for e in used)
        self._contradictions[f"This context is contradictory, and unused: {'; '.join(said)}."] = (
            None
        )

    def _decided(self, posed: Posed, share: float) -> tuple[Posed, Decided]:
        """Most steps need few facts, and the others only distract the prover, so those go first."""
        reading, quick = posed.reading, self.deadline.share(0.4)
        claimed = [e for e in reading.given if (fact := posed.source(e)) and fact.origin in CLAIMED]
        for few in narrowings(reading, claimed):
            if decided := quick_proof(
                few, self.solver, self.deadline, quick.share(0.6 if claimed else 0.3)
            ):
                return posed, decided
        deadline = self.deadline.share(share)
        while True:
            try:
                return posed, decide(reading, self.solver, deadline, conventions.unsigned(reading))
            except Undefined as error:
                return posed, Decided(Status.UNDECIDED, str(error))
            except Contradiction as error:
                self._report(posed, error)
                kept = tuple(each for each in reading.given if each not in error.hypotheses)
                if len(kept) == len(reading.given):
                    return posed, Decided(Status.UNDECIDED, "nothing follows from it")
                posed = replace(
                    posed, reading=(reading := replace(reading, given=kept, narrow=None))
                )

    def _finding(self, status: Verdict, posed: Posed, decided: Decided, doubt: str = "") -> Finding:
        shown = posed.reading.given if status == Verdict.UNDECIDED else decided.used
        found = self.finding(status, posed, shown, summary(decided), doubt, *self._contradictions)
        return replace(found, witness=None if decided.witness is None else dict(decided.witness))

    def _proved(self, posed: Posed, decided: Decided) -> Judgement:
        facts = [fact for each in decided.used if (fact := posed.source(each))]
        written = [each for each in posed.facts if each.defines in posed.reading.table.defined]
        is_local = any(map(self.scopes.is_local, [*facts, *written]))
        is_local |= any(each.formula in self._domains for each in decided.used)
        has_law = any(isinstance(each, Law) for each in decided.used)
        found = self._finding(Verdict.PROVED, posed, decided, BY_LAW if has_law else "")
        return Judgement(found, claimed_steps(facts), is_local)

    def _failing(self, posed: Posed, decided: Decided, meets_all: bool) -> Finding:
        if self._is_by_contradiction:
            decided = Decided(Status.UNDECIDED, "it stands in a case that cannot occur")
        if decided.witness is None:
            return self._finding(Verdict.UNDECIDED, posed, decided)
        doubt = next(caution.doubts(self.problem, posed, decided), "")
        doubt = doubt or next(
            map(caution.resting_on, self.scopes.doubts(self.step, posed.facts)), ""
        )
        if has_guessed_operand(self.step.tokens):
            doubt = doubt or "A logarithm or a divisor may reach otherwise than it was read."
        if self._contradictions or not meets_all:
            doubt = doubt or NOT_ALL
        return self._finding(
            Verdict.UNSUPPORTED if doubt else Verdict.REFUTED, posed, decided, doubt
        )

    def _holds(self, reading: Reading) -> bool:
        least, *others = narrowings(reading, [])
        tries = (least, *others[-1:])
        left = self.deadline
        return any(quick_proof(e, self.solver, left.share(0.5), left.share(0.2)) for e in tries)

    def _is_proved(self, reading: Reading) -> bool:
        return decide(reading, self.solver, self.deadline.share(0.5)).status == Status.PROVED

    def _with_signs(self, found: Finding, reading: Reading) -> Finding:
        """If it follows once some numbers are positive, that is the line to add."""

        def suffice(signs: list[Node]) -> bool:
            return bool(signs) and self._holds(conventions.assuming(reading, signs))

        needed = [relation(each, ">", 0) for each in conventions.unsigned(reading).values()]
        if not suffice(needed):
            return found
        for each in needed[::-1]:
            if suffice(fewer := [other for other in needed if other != each]):
                needed = fewer
        why = f"It follows if {' and '.join(map(text, needed))}, which was not found."
        found = replace(found, reason=why, missing=", ".join(map(LATEX.formula, needed)))
        with suppress(InputError):
            if witness := (failed := decide(reading, self.solver, self.deadline)).witness:
                why = f"{sentence(summary(failed))} {why}"
                return replace(found, status=Verdict.UNSUPPORTED, witness=dict(witness), reason=why)
        return found

    def _mend(self) -> str:
        reading = self._completed(self.base).reading
        if not self._is_closed and caution.one_sided(reading) and reading.conclusion.text != "=":
            return ""  # it more likely lacks a fact
        tests = (self._holds, self._is_proved) if self._is_closed else (self._holds,)
        ways = [(reading, each) for each in tests]
        if self.problem.choice.claimed and reading.conclusion.text == "=":  # it may be miscopied
            ways.append((self._completed(self.problem.posed(True)).reading, self._holds))

        def holds(given: Reading, test: Callable[[Reading], bool], changed: Node) -> bool:
            return test(replace(given, conclusion=changed, narrow=None))

        found = (mends.first(e, partial(holds, e, test), self.deadline) for e, test in ways)
        return next(filter(None, found), "")


def _is_convention(posed: Posed, decided: Decided) -> bool:
    """As k ≥ 0 is, of a count whose range was not found."""
    is_sign = sorted(each.op for each in posed.reading.conclusion.args) == ["number", "symbol"]
    return is_sign and not any(map(posed.source, decided.used))
