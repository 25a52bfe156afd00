"""Names whose scripts all count the members of a sequence, as far as a step's formulas show.

A power is a case of a sequence, and a number of a vector, so what is proved of these holds anyway.
"""

from collections.abc import Iterator, Sequence

from ...reading.latex.names import Name
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import indices_of, is_word, split
from ...reading.latex.unknowns import SHAPED
from . import mentions
from .appearance import is_count, rows, seems_scalar
from .iterates import is_round
from .letters import ITERATES

ROUNDS = 3  # in which one equation may pass a shape on to the next

_RATES = ("rho", "kappa", "q", "e")
_MEANS = {each.label for each in SHAPED}


def is_index(script: Syntax) -> bool:
    """Of a superscript that may be one."""
    is_named = script.names() and script.name != Name("T")
    return is_count(script) and bool(is_named or script.text in ("0", "1", "("))


def never_plain(formulas: Sequence[Syntax]) -> set[Name]:
    """θ^k is an iterate if no formula has θ without such a script. So is λ^k, beside an iterate."""
    parts = [part for each in formulas for part in each.walk()]
    members = [e for e in parts if e.kind == "sup" and is_count(e.parts[1]) and not _is_power(e)]
    stems = {id(_stem(each)) for each in members}
    plain = {each.name for each in parts if each.kind == "name" and id(each) not in stems}
    counters = [each.parts[1].names() for each in members if _is_counting(*each.parts)]
    rounds = [e for e in members if e.parts[1].names() in counters and e.parts[1].text != "("]
    rounds = [each for each in rounds if _stem(each).kind == "name"]
    found = {name for each in rounds if (name := _stem(each).name).letter not in _RATES} - plain
    is_usual = (e.letter in (*ITERATES, "l") or e.accent or e.letter[0].isupper() for e in found)
    has_vector = any(each in rounds for each in vectors(formulas))
    return found if any(is_usual) or has_vector else set()


def _is_counting(base: Syntax, script: Syntax) -> bool:
    """As in θ^k, and in x^{n+1}, where another letter counts the rounds."""
    is_next = script.kind == "sum" and len(script.names()) == 1 and script.parts[-1].text == "+"
    return is_round(script) or (is_next and base.name.letter in ITERATES)


def _is_power(raised: Syntax) -> bool:
    return raised.parts[1].kind == "number" and not is_index(raised.parts[1])


def _stem(member: Syntax) -> Syntax:
    return _stem(member.parts[0]) if member.kind in ("sub", "sup") else member


def vectors(formulas: Sequence[Syntax]) -> list[Syntax]:
    """The small letters with scripts that stand where a power or an entry cannot.

    That is as a term in a norm, an inner product, a row or an objective, or an equation with one.
    """
    parts = [part for each in formulas for part in each.walk()]
    sides = [side for each in parts if each.kind in ("norm", "inner") for side in each.parts]
    turned = [e for each in formulas for e in rows(each)] + [
        e for e in parts if e.kind == "transposed"
    ]
    sides += [each.parts[0] for each in turned if each.parts[0].kind == "brackets"]
    found = [term for each in sides for term in terms(each) if _is_member(term)]
    points = [each.parts[1].parts[0] for each in parts if _is_objective(each)]
    found += [
        e for each in points for e in terms(each) if _is_member(e) and _shape(e)[1:] > (True, 0)
    ]
    equations = [
        [term for side in each.parts for term in terms(side) if _is_member(term)]
        for each in parts
        if each.kind == "relation" and each.text in mentions.EQUALS
    ]
    for _ in range(ROUNDS):
        known = set(map(_shape, found))
        found += [e for each in equations if known & set(map(_shape, each)) for e in each]
    return list(dict.fromkeys(found))


def running(formulas: Sequence[Syntax]) -> set[tuple[Name, Name]]:
    """Each name with a letter that runs below it, as h does in Σ_h V_h and in V_{h+1}."""
    found = set[tuple[Name, Name]]()
    usual = set[tuple[Name, Name]]()  # an arm or a stage that runs anywhere does so everywhere
    for formula in formulas:
        bound = {*indices_of(formula)}
        for base, *scripts in (each.parts for each in formula.walk() if each.kind == "sub"):
            shifted = {name for each in scripts if each.kind == "sum" for name in each.names()}
            names = {name for each in scripts if not is_word(each) for name in each.names()}
            found |= {(base.name, name) for name in shifted | (names & bound)}
            usual |= {(base.name, name) for name in names if name.letter in ("a", "h")}
    letters = {name for _, name in found}
    return found | {pair for pair in usual if pair[1] in letters}


def euclidean(claim: Syntax) -> set[Name]:
    """What is both in an inner product and in an unmarked norm, which is then no operator norm."""
    marked = {id(each.parts[0]) for each in claim.walk() if each.kind == "sub"}

    def inside(kind: str) -> set[Name]:
        sides = (
            e
            for each in claim.walk()
            if each.kind == kind and id(each) not in marked
            for e in each.parts
        )
        return {name for each in sides for term in terms(each) if (name := mentions.head(term))}

    is_flat = not any(each.kind == "transposed" or each.text == "tr" for each in claim.walk())
    return inside("norm") & {*(inside("inner") if is_flat else ()), *_in_forms(claim)}


def _in_forms(syntax: Syntax) -> Iterator[Name]:
    """The X and Y of a term X^T Y, which is a number if a norm is another term."""
    if syntax.kind in ("relation", "sum", "term", "brackets"):
        yield from (name for each in syntax.parts for name in _in_forms(each))
    elif syntax.kind == "product":
        row, column = (each.parts[0] for each in syntax.parts[-2:])
        is_scaled = all(seems_scalar(each) for each in syntax.parts[:-2])
        if is_scaled and (row.kind == "transposed" or row in rows(syntax)):
            yield from filter(None, map(mentions.head, (row.parts[0], column)))


def terms(syntax: Syntax) -> Iterator[Syntax]:
    """What has the shape of the whole, such as the last factor of each term."""
    parts = syntax.parts
    is_scaled = syntax.kind == "call" and seems_scalar(parts[0]) and parts[1].parts[0].kind == "sum"
    if syntax.kind == "product":
        last = [each.parts[0] for each in parts if each.text != "/"][-1]
        parts = () if seems_scalar(last) else (last,)
    elif syntax.kind in ("term", "fraction", "big"):
        parts = parts[:1]
    elif is_scaled or syntax.name in _MEANS:
        parts = parts[1:]
    elif syntax.kind not in ("sum", "brackets"):
        yield syntax
        return
    for each in parts:
        yield from terms(each)


def _is_objective(call: Syntax) -> bool:
    return call.kind == "call" and (mentions.head(call) or Name("")).letter in ("f", "F")


def _is_member(term: Syntax) -> bool:
    lower = term.parts[0] if term.kind == "sup" and is_index(term.parts[1]) else term
    base = lower.parts[0] if lower.kind == "sub" and not is_word(lower.parts[1]) else lower
    return term is not base and base.kind == "name" and base.name.letter.islower()


def _shape(member: Syntax) -> tuple[Name, bool, int]:
    """Its name, whether it has a superscript, and how many subscripts."""
    lower = member.parts[0] if member.kind == "sup" else member
    return _stem(member).name, member.kind == "sup", len(split(lower.parts[1:]))
