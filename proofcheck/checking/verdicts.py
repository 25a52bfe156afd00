"""From the outcomes of the checks to each claim's status.

The checks can only lower a status. What raises one to `proved` is a token from the kernel's ledger.
"""

from collections.abc import Sequence
from dataclasses import replace

from proofcheck.kernel.ledger import Account, Token, settle
from proofcheck.kernel.pool import Answer
from proofcheck.language.claims import Claim
from proofcheck.status import Status

from .results import Leg, Outcome, Result

_LADDER = (Status.UNDECIDED, Status.TESTED, Status.CERTIFIED, Status.PROVED)

# The most that a proof can reach, if it uses a result of this status.
_SUPPORTS = {each: each for each in _LADDER} | {
    Status.CITED: Status.PROVED,
    Status.REFUTED: Status.UNDECIDED,
}


def judge(
    claim: Claim,
    account: Account | None,
    answers: Sequence[Answer],
    outcomes: Sequence[Outcome],
    uses: Sequence[Result],
    variants: Sequence[Result] = (),
) -> Result:
    """`variants` are the results of the claim's instances and near misses."""
    outcomes = (*outcomes, *map(_variant_outcome, variants))
    own = _own_status(claim, outcomes)
    needed = _LADDER.index(own if own in _LADDER else Status.CERTIFIED)
    weaker = [used for used in uses if _LADDER.index(_SUPPORTS[used.status]) < needed]
    cited = {used.claim for used in uses if is_cited(used.claim)}
    assumes = sorted(cited.union(*[each.assumes for each in uses]) - {claim}, key=lambda e: e.id)
    token = settle(account, answers, [e.token for e in uses if e.token]) if account else None
    if any(each.counterexample is not None and each.leg != Leg.STEP for each in outcomes):
        status, weaker = Status.REFUTED, []  # by evaluation, which rests on nothing
    elif weaker and own not in _LADDER:
        status = Status.UNDECIDED
    else:
        status = min([_SUPPORTS[used.status] for used in weaker], key=_LADDER.index, default=own)
        status = status if _is_backed(claim, status, token, assumes) else Status.UNDECIDED
    tables = tuple(each.table for each in outcomes if each.table)
    lowered_by = tuple(used.claim for used in weaker)
    return Result(claim, status, outcomes, tuple(uses), tuple(assumes), tables, lowered_by, token)


def _is_backed(claim: Claim, status: Status, token: Token | None, cited: Sequence[Claim]) -> bool:
    if token is None or status != Status.PROVED:
        return token is not None
    return token.formula == claim.formula and token.assumes <= {each.formula for each in cited}


def is_cited(claim: Claim) -> bool:
    return bool(claim.reference) and claim.argument is None and claim.counterexample is None


def _own_status(claim: Claim, outcomes: Sequence[Outcome]) -> Status:
    """The status, if all that the proof uses is proved."""
    if not all(each.passed for each in outcomes):
        return Status.UNDECIDED
    if claim.counterexample is not None:
        return Status.REFUTED
    if claim.is_computed:
        was_run = any(each.leg == Leg.COMPUTATION for each in outcomes)
        return Status.CERTIFIED if was_run else Status.UNDECIDED
    if claim.argument is None:
        return Status.CITED if is_cited(claim) else Status.TESTED
    return Status.CERTIFIED if claim.fixed_data else Status.PROVED


def _variant_outcome(variant: Result) -> Outcome:
    claim = variant.claim
    leg, name = Leg.INSTANCE if claim.counterexample is None else Leg.NEAR_MISS, claim.remark
    for outcome in variant.outcomes:
        if not outcome.passed:
            return replace(outcome, leg=leg, name=name, counterexample=None, variant=claim)
    if variant.ok:
        # What a leg assumes is said here: the claim itself does not rest on it.
        cited = ", ".join(each.id for each in variant.assumes)
        detail = variant.verdict + (f" ({cited})" if cited else "")
        return Outcome(leg, name, True, detail, variant=claim)
    lowered = ", ".join(each.id for each in variant.lowered_by)
    return Outcome(leg, name, False, f"it rests on {lowered}", undecided=True, variant=claim)
