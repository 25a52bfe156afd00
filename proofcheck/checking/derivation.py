"""Running a claim's proof through the kernel, to open its account in the ledger."""

import traceback
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from proofcheck.kernel import ledger, rules
from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.domains import conditions, definition_conditions
from proofcheck.kernel.pool import Answer, SolverPool
from proofcheck.kernel.primitives import TRUE, conjunction, op
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.smtlib import Script, script
from proofcheck.kernel.terms import KernelError, Term
from proofcheck.language.claims import Claim
from proofcheck.language.notation import about
from proofcheck.limits import OUT_OF_TIME, Deadline, uninterrupted
from proofcheck.status import Status
from proofcheck.tactics.closing import Closer
from proofcheck.tactics.proof import Proof, Step

_ENGINE = Path(__file__).parents[1]


@dataclass
class Derivation:
    """An account, with the steps and the lemmas that can settle it; or else an error."""

    steps: list[Step] = field(default_factory=list)
    scripts: list[tuple[Step, Script]] = field(default_factory=list)
    uses: list[Claim] = field(default_factory=list)
    error: str = ""
    account: ledger.Account | None = None


def derive_afresh(
    claim: Claim, owed: list[Theorem] | None = None, proof: Proof | None = None
) -> Derivation:
    """Nothing is kept. `owed` gets the theorem of each script, since those take much memory."""
    proof = proof or Proof()
    try:
        return _derivation(claim, proof, [] if owed is None else owed)
    except (Exception, SystemExit) as error:  # a proof is the author's Python
        return Derivation(list(proof.steps), error=_describe(error))


derive = lru_cache(maxsize=4096)(derive_afresh)


def reachable(claims: Iterable[Claim]) -> Iterator[Claim]:
    """The claims, and then all that their proofs, instances and near misses use."""
    queue = list(dict.fromkeys(claims))
    seen = set(queue)
    for claim in queue:
        yield claim
        for proved in (claim, *claim.checks.instances, *claim.checks.near_misses):
            new = [used for used in derive(proved).uses if used not in seen]
            seen.update(new)
            queue += new


def contradiction(claim: Claim) -> Script | None:
    """A script that is unsatisfiable only if the hypotheses contradict each other."""
    assumed = tuple(map(rules.assume, claim.hypotheses))
    try:
        closer = Closer(None, claim.statement.free, assumed, with_signs=True)
        return script(closer.close(op("not", TRUE), ()))
    except KernelError:  # too many instances
        return None


@uninterrupted()  # its own wait ends at the deadline
def ask(pool: SolverPool, script: Script, deadline: Deadline) -> Answer:
    try:
        return pool.submit(script.text).result(deadline.seconds_left())
    except TimeoutError:
        return Answer("unknown", OUT_OF_TIME)


def theorems_of(claim: Claim, proof: Proof) -> tuple[Term, Theorem | None, Theorem | None]:
    """The goal, and the theorems that it holds and that it is defined, where there are such."""
    hypotheses, conclusion, goal = claim.hypotheses, claim.conclusion, claim.statement
    if claim.counterexample is not None:
        hypotheses, conclusion = (), claim.failure_at(claim.counterexample)
        goal = conclusion
    holds = defined = None
    if claim.argument is not None:
        holds = _require(proof.run(claim.argument, hypotheses, conclusion), goal)
    if needed := conditions(goal):
        shown = proof.show_defined(needed, claim.defined_because, claim.location)
        defined = _require(shown, conjunction(needed))
    return goal, holds, defined


def _derivation(claim: Claim, proof: Proof, owed: list[Theorem]) -> Derivation:
    if claim.is_computed:  # evaluating it shows that it is defined
        return Derivation(account=ledger.on_trust(claim.statement))
    if claim.counterexample is not None and claim.argument is None:
        return Derivation()
    goal, *shown_of_it = theorems_of(claim, proof)
    theorems = [*filter(None, shown_of_it), *proof.side_theorems]
    derived = list(rules.ancestry(*theorems))
    shown = {theorem.conclusion for theorem in derived}
    if abandoned := [step.name for step in proof.steps if step.goal not in shown]:
        raise KernelError(f'the step "{abandoned[0]}" was begun, but not shown')
    owed += [theorem for theorem in derived if theorem.rule == "solve"]
    account = ledger.open_account(goal, theorems, *[step.goal for step in proof.steps])
    scripts = [(_own_step(origin, proof), each) for origin, each in account.debts.steps]
    return Derivation(list(proof.steps), scripts, lenders(account.debts), account=account)


def lenders(debts: ledger.Debts) -> list[Claim]:
    return list(dict.fromkeys(_lender(*loan) for loan in debts.loans))


def _own_step(origin: object, proof: Proof) -> Step:
    if not isinstance(origin, Step) or origin not in proof.steps:
        raise KernelError("a solver step belongs to no step of this proof")
    return origin


def _require(theorem: Theorem, goal: Term) -> Theorem:
    if type(theorem) is not Theorem or theorem.hypotheses or theorem.conclusion != goal:
        raise KernelError("the proof does not end in the statement, free of other hypotheses")
    return theorem


def _lender(origin: object, formula: Term) -> Claim:
    lender = _domain_claim(origin) if isinstance(origin, Defined) else origin
    if type(lender) is not Claim or lender.formula != formula:
        raise KernelError("a borrowed formula is not the statement of its lemma")
    if lender.counterexample is not None:
        raise KernelError(f"{lender.id} is a false claim, and cannot be used")
    return lender


@cache
def _domain_claim(constant: Defined) -> Claim:
    """That a definition's body is defined on its stated domain."""
    needed = definition_conditions(constant)

    def argument(p: Proof) -> None:
        p.qed(*about(constant).because)

    name = f"definition.{constant.name}"
    return Claim(name, (constant.domain,), conjunction(needed), Status.PROVED, argument)


def _describe(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_ENGINE)]
    place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    kind = "" if isinstance(error, KernelError) else f"{type(error).__name__}: "
    return f"{kind}{error}{place}"
