"""Short proofs. The sentences are the author's, and each formula is that of a checked step."""

import re
from collections.abc import Sequence

from proofcheck.checking.results import Leg, Result
from proofcheck.errors import InputError, suggestion
from proofcheck.kernel.primitives import operation
from proofcheck.kernel.terms import Lambda, Term, Var, apply
from proofcheck.language.papers import Paper
from proofcheck.language.printing.dialects import Latex
from proofcheck.language.printing.printer import Printer
from proofcheck.language.printing.spelling import width
from proofcheck.tactics.proof import Step
from proofcheck.tactics.uncited import states_signs

from ..records import DOMAIN_STEP
from .definitions import needed
from .formulas import Writer, capitalised
from .passages import Piece, Quoted, Reference, quoted, with_references

LONGEST_STEP = 55
MOST_STEPS = 6  # an outline with more leaves out those that only state a sign
_QUOTATION = re.compile(r"(\$\$?)\[(.+?)\]\1")


def short_proof(result: Result, paper: Paper) -> list[Piece]:
    """Nothing, unless the result and every result that it quotes came out as expected."""
    if not result.ok or not result.claim.short_proof:
        return []
    under = {each.id: each for each in result.underlying()}
    pieces: list[Piece] = []
    split = _QUOTATION.split(" ".join(result.claim.short_proof.split()))
    for text, marks, name in zip(split[::3], split[1::3], split[2::3], strict=False):
        id, _, rest = name.partition(": ")
        source, name = (under[id], rest) if id in under else (result, name)
        steps = _steps(source)
        if not source.ok or not (steps or source.outcomes):  # the latter in a rehearsal
            return []
        named = [step for step in steps if step.name == name]
        if name == "conclusion":
            named = [step for step in named if step.depth == 0]
        if len(named) != 1:
            fault = "several steps" if named else "no step"
            hint = "" if named else suggestion(name, [step.name for step in steps])
            raise _fault(result, f"quotes {name!r}, but {source.id} has {fault} so named.{hint}")
        formula = _as_used(named[0], steps)
        pieces += [*with_references(text), Quoted(source.claim, named[0], formula, marks == "$$")]
    pieces += with_references(split[-1])
    known = [*under, *[each.id for each in paper.claims]]
    for name in (name for each in pieces if isinstance(each, Reference) for name in each.names):
        if name not in known and result.outcomes:
            raise _fault(result, f"refers to {name}, which is no result.{suggestion(name, known)}")
    return pieces


def _fault(result: Result, what: str) -> InputError:
    return InputError(f"the short proof of {result.id} {what}")


def _steps(result: Result) -> list[Step]:
    return [each.step for each in result.outcomes if each.leg == Leg.STEP and each.step]


def _as_used(step: Step, steps: Sequence[Step]) -> Term:
    """Of a step that obtains symbols, what the later steps suppose of them."""
    supposed, body = {each for later in steps for each in later.hypotheses}, step.goal
    while operation(body)[0] == "exists" and isinstance(inner := operation(body)[1][0], Lambda):
        body = apply(inner, Var(inner.name, inner.argument))
        if body in supposed and body not in step.hypotheses:
            return body
    return step.goal


def main_steps(result: Result) -> list[Step]:
    unnamed = ("conclusion", DOMAIN_STEP)
    return [step for step in _steps(result) if step.depth == 0 and step.name not in unnamed]


def is_short(step: Step) -> bool:
    return width(Printer(Latex()).print(step.goal)) <= LONGEST_STEP


def outlined(result: Result, writer: Writer) -> list[str]:
    """A sentence for each main step, with its formula if that is short and brings nothing new."""
    claim, steps, sentences = result.claim, main_steps(result), []
    if len(steps) > MOST_STEPS:
        steps = [step for step in steps if not states_signs(step.goal)]
    known = set(needed([claim.statement]))
    for step in steps:
        is_known = step.goal.free <= claim.statement.free and known.issuperset(needed([step.goal]))
        is_shown = is_known and is_short(step)
        piece = Quoted(claim, step, step.goal)
        formula = f": {quoted(piece, writer, with_sizes=False)}" if is_shown else ""
        sentences.append(f"{capitalised(writer.prose(step.name))}{formula}.")
    return sentences
