"""One result: its statement, and what the run found of it."""

from proofcheck.checking.bundled import is_bundled
from proofcheck.checking.failures import assignments
from proofcheck.checking.results import Leg, Result
from proofcheck.language.claims import Claim
from proofcheck.language.printing.dialects import Latex
from proofcheck.language.printing.printer import Printer
from proofcheck.language.printing.spelling import width
from proofcheck.status import Status
from proofcheck.tactics.proof import Step

from ..outline import Outline
from ..records import DOMAIN_STEP
from ..typesetting.formulas import Line, Writer, capitalised, headed, math
from ..typesetting.prose import code, escaped, full_stop, listing, plural
from ..typesetting.statements import statement
from .document import anchor, assumed, references, typeset

LONGEST_STEP = 55
_UNNAMED = ("conclusion", DOMAIN_STEP)


def status(result: Result) -> str:
    """With a warning, if it is not what the author expected."""
    return str(result.status) if result.ok else rf"{result.status}, \textbf{{check failed}}"


def title_of(result: Result, writer: Writer) -> str:
    is_false = result.ok and result.status == Status.REFUTED
    return ("False claim: " if is_false else "") + writer.prose(result.claim.title)


def outline_steps(result: Result) -> list[tuple[Step, bool]]:
    """The top-level steps of a confirmed proof, and whether each is short enough to print."""
    steps = [each.step for each in result.outcomes if each.leg == Leg.STEP and result.ok]
    named = [step for step in steps if step and step.depth == 0 and step.name not in _UNNAMED]
    return [(step, width(Printer(Latex()).print(step.goal)) <= LONGEST_STEP) for step in named]


def claim_lines(result: Result, outline: Outline, writer: Writer) -> list[str]:
    claim = result.claim
    kind = outline.kind(claim)
    name = f"{kind.capitalize()}~{anchor(kind, outline.labels[claim], outline.numbers[claim])}"
    lines = [
        rf"\pfcgap\pfcline{{0}}{{}}{{\hangindent=0pt\interlinepenalty=10000 "
        rf"\textbf{{{name}. {full_stop(title_of(result, writer))}}}}}\nobreak",
        rf"\pfctext{{\footnotesize\interlinepenalty=10000 {_standing(result, outline)}}}\nobreak",
    ]
    if not result.ok:
        lines.append(rf"\pfctext{{{_failure(result, outline)}}}\nobreak")
    lines += typeset(_statement(result, writer))
    if not result.ok:
        return lines
    for note in result.notes:
        lines.append(rf"\pfctext{{\emph{{Note.}} {escaped(full_stop(capitalised(note)))}}}")
    if claim.counterexample is not None:
        lines += typeset(_refutation(claim, outline, writer))
    if claim.remark:
        lines.append(rf"\pfctext{{\emph{{Remark.}} {full_stop(writer.prose(claim.remark))}}}")
    if "steps" in outline.config.parts and not claim.reference:
        lines += _evidence(result, outline, writer)
    return lines


def _standing(result: Result, outline: Outline) -> str:
    claim = result.claim
    if claim.reference:
        whose = "" if is_bundled(claim) else " by the author"
        return (
            f"{code(claim.id)}; {status(result)}{whose} from {full_stop(escaped(claim.reference))}"
        )
    facts = [code(claim.id)]
    if claim.source:
        facts.append(", ".join(filter(None, [escaped(claim.source.number), outline.origin(claim)])))
    under = f", assuming {assumed(outline, result)}" if result.assumes and result.ok else ""
    return "; ".join([*facts, status(result) + under]) + "."


def _failure(result: Result, outline: Outline) -> str:
    words = [rf"\textbf{{Not confirmed.}} This was expected to be {result.claim.expected}."]
    failed = [f"{e.leg} ``{escaped(e.name)}''" for e in result.outcomes if not e.passed]
    if failed:
        more = [f"{len(failed) - 3} more"] if len(failed) > 3 else []
        words.append(f"These checks did not pass: {listing(failed[:3] + more)}.")
    for outcome in result.outcomes:
        if outcome.leg == Leg.SAMPLES and outcome.counterexample:
            words.append(f"It is false at {escaped(assignments(outcome.counterexample))}.")
    if result.lowered_by:
        words.append(f"It is no stronger than {references(outline, result.lowered_by)}.")
    return " ".join(words)


def _statement(result: Result, writer: Writer) -> list[Line]:
    lines = statement(result.claim, writer)
    is_shown = result.ok and result.status not in (Status.REFUTED, Status.TESTED)
    return lines if is_shown else headed(r"\emph{Claimed.}", lines)


def _refutation(claim: Claim, outline: Outline, writer: Writer) -> list[Line]:
    point = writer.point(claim.counterexample or {}, claim.statement.free)
    where = f"at {point}, " if point else ""
    way = "evaluation" if claim.argument is None else "a derivation"
    lines = [Line(rf"\emph{{Witness.}} It fails {where}as {way} shows.")]
    holding = [c for c in claim.instead if c in outline.found and outline.found[c].ok]
    if holding:
        titles = "; ".join(
            f"{references(outline, [each])} ({writer.prose(each.title) or 'a helper lemma'})"
            for each in holding
        )
        lines.append(Line(rf"\emph{{What holds instead.}} {titles}."))
    if others := [each for each in claim.instead if each not in holding]:
        lines.append(Line(f"See also {references(outline, others)}, not confirmed here."))
    return lines


def _evidence(result: Result, outline: Outline, writer: Writer) -> list[str]:
    steps, named = [], outline_steps(result)
    for number, (step, is_short) in enumerate(named, start=1):
        name = writer.prose(step.name)
        formula = f": {math(writer.latex(step.goal))}" if is_short else ""
        mark = f"({number})~" if len(named) > 1 else ""
        steps.append(f"{mark}{capitalised(name)}{formula}.")
    if uses := [used.claim for used in result.listed_uses() if not used.claim.reference]:
        steps.append(f"Uses {references(outline, uses)}.")
    lines = [r"\pfctext{\small\emph{Outline.} " + "\n".join(steps) + "}"] if steps else []
    if legs := _legs(result, writer):
        lines.append(rf"\pfctext{{\small\emph{{Other checks.}} {legs}}}")
    return lines


def _legs(result: Result, writer: Writer) -> str:
    def names(leg: Leg) -> list[str]:
        return [writer.prose(each.name) for each in result.outcomes if each.leg == leg]

    evaluated = [each for each in result.outcomes if each.leg in (Leg.COMPUTATION, Leg.SAMPLES)]
    words = [f"It {escaped(each.detail)}." for each in evaluated if not each.is_empty]
    if instances := names(Leg.INSTANCE):
        words.append(f"Its hypotheses are met by: {'; '.join(instances)}.")
    if names(Leg.SHAPES):
        words.append("Its matrices fit, for symbolic sizes.")
    if misses := names(Leg.NEAR_MISS):
        words.append(f"{plural('Near miss', misses, 'es')} refuted: {'; '.join(misses)}.")
    return " ".join(words)
