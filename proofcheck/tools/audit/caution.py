"""When a step that fails is refuted: only if nothing suggests that context is missing."""

from collections.abc import Iterator

from proofcheck.status import Status

from ..prove.latex.verdicts import Verdict as Decided
from ..reading.latex.claims import Reading
from ..reading.latex.names import Name
from ..reading.latex.ranges import require_in_range
from ..reading.latex.table import subjects
from ..reading.latex.tokens import Token, Unread, Why
from .context import mentions
from .context.choosing import CLAIMED
from .context.problems import Posed, Problem
from .context.scopes import Scopes
from .document.parts import Step
from .listing import place


def resting_on(token: Token) -> str:
    return f"It may rest on what is said at {place(token)}."


def gaps(problem: Problem, posed: Posed) -> Iterator[str]:
    """What is known to be missing from a step's context."""
    for each in [*problem.choice.unread, *posed.dropped]:
        if each.token:
            yield resting_on(each.token)
    for name in undeclared(problem, posed.reading):
        yield f"The theorem and its proof do not say what {name.text()} is."


def is_self_contained(problem: Problem, posed: Posed) -> bool:
    """All that is assumed of its names was read."""
    missed = [each for each in (*problem.choice.unread, *posed.dropped) if each.is_assumed]
    return not (missed or undeclared(problem, posed.reading))


def doubts(problem: Problem, posed: Posed, decided: Decided) -> Iterator[str]:
    """Why the witness may be none."""
    if decided.is_tie:
        yield "It fails only by equality, so a weak inequality may be meant."
    yield from gaps(problem, posed)
    if decided.status != Status.REFUTED:
        yield "That point may be outside the context."
    if problem.scope.has_reason:
        yield "The text gives a reason for it, which may say more than was read."
    try:
        require_in_range(posed.reading.conclusion, posed.reading.hypotheses)
    except Unread:
        yield "It may read a sequence before its start, where a convention may hold."
    for name in one_sided(posed.reading):
        yield f"{name.text()} is on one side only, so a fact about it may be missing."


def undeclared(problem: Problem, reading: Reading) -> list[Name]:
    """A function needs more than its type: a property, or a definition that was written out."""
    functions = {mentions.stem(e) for e, kind in reading.types.items() if kind.takes is not None}
    said: set[Name | None] = {*reading.table.sizes}
    raised: set[Name | None] = set()
    for fact in problem.scope.own:
        if fact.syntax is None or fact.origin in CLAIMED or fact.syntax.kind == "kind":
            continue
        said |= {fact.declares or fact.defines or fact.signs} - functions
        raised |= {mentions.head(e.parts[0]) for e in fact.syntax.walk() if e.kind == "sup"}
        if fact.syntax.kind == "property":
            said |= fact.names
        elif fact.syntax.kind == "forall":
            said.update(subjects(fact.syntax.parts[1:]))
    free = reading.conclusion.free
    simple = {mentions.stem(each) for each in reading.types if not each.family[1:]}
    parts = [e for e in free if e.family[1:] and mentions.stem(e) in simple]  # x_{t,i}, of x_t
    powers = [e for e in free if "^" in e.family and mentions.stem(e) not in raised]  # x^k, of x
    return [each for each in free if mentions.stem(each) not in said or each in (*parts, *powers)]


def one_sided(reading: Reading) -> list[Name]:
    """The names that only one side has, after definitions are put in."""
    if reading.conclusion.op != "relation":
        return list(reading.conclusion.free)
    equations = [e.args for e in reading.hypotheses if e.op == "relation" and e.text == "="]
    values = {a.name: b for a, b in equations if a.op == "symbol" and not a.args}
    left, right = reading.conclusion.args
    for _ in values:
        left, right = left.substituted(values), right.substituted(values)
    return sorted(({*left.free} ^ {*right.free}) - reading.table.sizes)


def is_misshapen(scopes: Scopes, step: Step, problem: Problem, error: Unread) -> bool:
    """Two arrays do not fit, each size is certain, and the step before does not have the fault."""
    is_of_arrays = "cannot" in error.cause and "(a number)" not in error.cause
    if error.why != Why.SHAPES or not is_of_arrays or (step.previous and error.token in step.left):
        return False
    own, sizes = problem.scope.own, problem.table.sizes
    if any(scopes.doubts(step, [*own, *problem.declared.values()])):
        return False
    for each in (*own, *problem.scope.outer):
        if each.defines in sizes or (
            each.syntax and each.syntax.text == "=" and each.names <= sizes
        ):
            return False
    certain = {
        mentions.stem(name)
        for name, fact in problem.declared.items()
        if fact in own or scopes.is_declared_once(mentions.stem(name), fact)
    }
    is_known = mentions.names(problem.claim) <= {*certain, *sizes, *[each.signs for each in own]}
    return is_known and _sizes_differ(scopes, problem)


def _sizes_differ(scopes: Scopes, problem: Problem) -> bool:
    """One declaration has them all, or one theorem does. Else m may be |E|, or n be 2 here."""
    if any(each.kind == "blocks" for each in problem.claim.walk()):
        return False
    names = mentions.names(problem.claim)
    facts = [fact for name, fact in problem.declared.items() if mentions.stem(name) in names]
    sizes = [each.names & problem.table.sizes for each in facts]
    is_one_theorem = all(
        each in problem.scope.own and scopes.document.passages[each.place].block for each in facts
    )
    return is_one_theorem or frozenset().union(*sizes) in sizes
