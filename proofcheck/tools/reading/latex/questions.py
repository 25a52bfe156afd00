"""Texts that parse, but whose plain reading is probably not what their author means."""

from collections.abc import Sequence
from itertools import pairwise

from .names import Name
from .syntax import Syntax
from .table import Table, is_subscript, split

_TWINS = [{each, f"var{each}"} for each in ("epsilon", "phi", "theta", "rho")]
_DELTA = Name("Delta")


def require_clear_names(statements: Sequence[Syntax], is_paper: bool) -> None:
    parts = [each for statement in statements for each in statement.walk()]
    _require_distinct(() if is_paper else parts)  # what holds of two names holds of one
    _require_no_increment(parts)
    for subject in _between_0_and_1(parts):
        if any(is_subscript(subject.name, each) for each in statements):
            raise subject.question(
                f"is {subject.name.text()} a real number? Then it cannot be a subscript. For an "
                r"integer, write \in \{0, \dots, 1\}."
            )


def _require_distinct(parts: Sequence[Syntax]) -> None:
    names = {each.name: each for each in parts if each.kind == "name"}
    for name, place in names.items():
        for twins in _TWINS:
            if name.letter in twins and all(name._replace(letter=e) in names for e in twins):
                first, second = sorted(twins)
                raise place.question(
                    rf"are \{first} and \{second} one variable? Use only one of the two."
                )


def _require_no_increment(parts: Sequence[Syntax]) -> None:
    """As in Δx, where Δ stands nowhere else."""
    pairs = (pair for each in parts if each.kind == "product" for pair in pairwise(each.parts))
    prefixes = [one for one, other in pairs if one.parts[0].name == _DELTA and not other.text]
    if prefixes and len(prefixes) == sum(each.name == _DELTA for each in parts):
        raise prefixes[0].question(
            r"is \Delta a factor? Then say \Delta \in \mathbb{R}. Give an increment one letter."
        )


def _between_0_and_1(parts: Sequence[Syntax]) -> list[Syntax]:
    """The names that are in an interval from 0 to 1, or between them in a chain."""
    spans = [(*e.parts[1].parts, e.parts[0]) for e in parts if _is_in_interval(e)]
    for chain in (each for each in parts if each.kind in ("and", "forall")):
        links = [e.parts for e in chain.parts if e.kind == "relation" and e.text[0] == "<"]
        spans += [(low, high, one) for (low, one), (other, high) in pairwise(links) if one == other]
    return [e for low, high, e in spans if (low.text, high.text, e.kind) == ("0", "1", "name")]


def _is_in_interval(syntax: Syntax) -> bool:
    return syntax.kind == "member" and syntax.parts[1].kind == "interval"


def require_no_condition(claim: Syntax) -> None:
    """A definition or a range would otherwise be one more thing to prove, and so be refuted."""
    while claim.kind in ("forall", "implies"):
        claim = claim.parts[claim.kind == "implies"]
    *others, last = claim.parts if claim.kind == "and" else (claim,)
    has_name = any(each.kind == "name" for each in last.parts)
    if claim.text == "where" or (claim.text == "list" and has_name):
        raise last.question(
            r"is this a condition? Then give it as a hypothesis. Otherwise write \text{ and }."
        )
    for each in (*others, last):
        if each.text in (":=", "=:"):
            raise each.question("is this a definition? Then give it as a hypothesis.")


def require_known_optimum(claim: Syntax, given: Sequence[Syntax], table: Table) -> None:
    """As f^* is not, beside a function f, unless a hypothesis mentions it."""
    said = {name for each in given for name in each.names()}
    for each in claim.walk():
        kind = table.types.get(each.name._replace(marks=""))
        if each.name.marks == "*" and each.name not in said and kind and kind.takes is not None:
            raise each.question(f"what is {each.name.text()}? Give a hypothesis that says so.")


def require_no_iterate(given: Sequence[Syntax], table: Table) -> None:
    """A number x^k is a power. One that is declared, or follows a recurrence, is hardly one."""

    def is_power(syntax: Syntax) -> bool:
        base = syntax.parts[0] if syntax.kind == "sup" else syntax
        is_family = base.name._replace(family="^") in table.types
        return base is not syntax and base.kind == "name" and not is_family

    for each in (e for statement in given for e in statement.walk()):
        if each.kind not in ("member", "relation") or not is_power(each.parts[0]):
            continue
        (base, exponent), other = each.parts[0].parts, each.parts[1]
        earlier = [e.parts[1] for e in other.walk() if is_power(e) and e.parts[0] == base]
        is_recurrence = each.text in ("=", ":=") and any(
            {*e.names()} & {*exponent.names()} for e in earlier
        )
        if is_recurrence or (exponent.names() and (other.kind, other.text) == ("space", "R")):
            name = base.name.latex()
            raise base.question(
                f"is this a power of {base.name.text()}, or a member of a sequence? "
                f"For a sequence of numbers, write {name}_k."
            )


def require_no_kronecker(claim: Syntax, given: Sequence[Syntax], table: Table) -> None:
    """With two indices and no hypothesis, δ is hardly meant to be an arbitrary array."""
    delta = Name("delta")
    said = {name for each in given for name in each.names()}
    for each in claim.walk():
        is_entry = each.kind == "sub" and each.parts[0].name == delta and split(each.parts[1:])[1:]
        if is_entry and delta not in said and delta not in table.types:
            raise each.question(
                r"is this Kronecker's delta? Then give \delta \in \mathbb{R}^{n \times n} and "
                r"\delta = I."
            )


def require_general_definitions(claim: Syntax, given: Sequence[Syntax], table: Table) -> None:
    """Beside a > 1, the equation f(a) = ... may be about that a alone."""
    parts = [each for statement in (claim, *given) for each in statement.walk()]
    for equation in (each for each in given if any(each is e for e in table.defined.values())):
        call, others = equation.parts[0], [e for e in given if e is not equation]
        head, points = call.parts
        conditions = [e for each in others for e in each.walk() if _is_condition(e, table)]
        bounded = [e for e in points.parts if any(e.name in each.names() for each in conditions)]
        if bounded and parts.count(head) > parts.count(call):
            name = bounded[0].name
            raise call.question(
                rf"does this hold for every {name.text()}? Then add \forall {name.latex()} to it."
            )


def _is_condition(syntax: Syntax, table: Table) -> bool:
    is_relation = syntax.kind == "relation" and syntax not in table.defined.values()
    return is_relation or _is_in_interval(syntax)
