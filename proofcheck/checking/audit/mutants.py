"""Small changes to a statement. Where the direction can be told, they make it claim more."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from proofcheck.kernel.primitives import RELATIONS, conjunction, conjuncts, op, operation
from proofcheck.kernel.terms import BOOL, App, Bound, Lambda, Number, Term, apply, bind
from proofcheck.language.claims import Checks, Claim
from proofcheck.language.expressions import index_range


class Kind(StrEnum):
    DROP = "drop"
    FLIP = "flip"
    SHIFT = "shift"


@dataclass(frozen=True, eq=False)
class Mutant:
    """`claim` has the proof of `original`. In its statement, `after` stands for `before`."""

    original: Claim
    claim: Claim
    kind: Kind
    before: Term
    after: Term | None
    in_hypothesis: bool


# A part's sign is 1 if the statement is easier where the part is greater, and true counts as
# greater than false. It is -1 in the opposite case, and 0 if that cannot be told.
_SIGNS = {
    **dict.fromkeys(("and", "or", "+"), (1, 1)),
    **dict.fromkeys(("forall", "exists", "real", "exp", "log", "sqrt"), (1,)),
    **dict.fromkeys(("not", "neg"), (-1,)),
    **dict.fromkeys(("implies", "<", "<="), (-1, 1)),
    **dict.fromkeys(("-", ">", ">="), (1, -1)),
    "if": (0, 1, 1),
}
_CLAIMED = {
    "<=": ("<", ">="),
    ">=": (">", "<="),
    "<": (">",),
    ">": ("<",),
    "=": ("!=",),
    "!=": ("=",),
}
_ASSUMED = {"<": ("<=",), ">": (">=",), "=": ("<=", ">=")}


def mutants(claim: Claim) -> list[Mutant]:
    found: dict[Term, Mutant] = {}

    def add(kind: Kind, position: int, before: Term, after: Term | None, *new: Term) -> None:
        parts = [*claim.hypotheses, claim.conclusion]
        parts[position : position + 1] = new
        changed = replace(
            claim, hypotheses=tuple(parts[:-1]), conclusion=parts[-1], checks=Checks(), matrices=()
        )
        in_hypothesis = position < len(claim.hypotheses)
        mutant = Mutant(claim, changed, kind, before, after, in_hypothesis)
        found.setdefault(changed.statement, mutant)

    for position, hypothesis in enumerate(claim.hypotheses):
        add(Kind.DROP, position, hypothesis, None)
        if len(parts := conjuncts(hypothesis)) > 1:
            for at, part in enumerate(parts):
                add(Kind.DROP, position, part, None, conjunction(parts[:at] + parts[at + 1 :]))
    for position, formula in enumerate([*claim.hypotheses, claim.conclusion]):
        for kind, changed in _changes(formula, -1 if position < len(claim.hypotheses) else 1):
            add(kind, position, formula, changed, changed)
    return list(found.values())


def _changes(term: Term, sign: int) -> Iterator[tuple[Kind, Term]]:
    if isinstance(term, Number):
        yield Kind.SHIFT, Number(term.value + (-sign or 1), term.sort)
    elif isinstance(term, Lambda):
        for kind, body in _changes(term.body, sign):
            yield kind, bind(term.name, term.argument, body)
    elif isinstance(term, App) and not _is_range_of_binder(term):
        name, args = operation(term)
        if name in RELATIONS and args[0].sort != BOOL:
            for flipped in (_ASSUMED if sign < 0 else _CLAIMED).get(name, ()):
                yield Kind.FLIP, op(flipped, *args)
        for at, direction in enumerate(_SIGNS.get(name, (0,) * len(term.args))):
            for kind, arg in _changes(term.args[at], sign * direction):
                yield kind, apply(term.head, *term.args[:at], arg, *term.args[at + 1 :])


def _is_range_of_binder(formula: Term) -> bool:
    """With any other guard, a quantifier could not be evaluated."""
    found = index_range(formula)
    return found is not None and isinstance(found[0], Bound)
