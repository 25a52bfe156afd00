"""What a paper means by a formula that has been parsed, where that is not what it says."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from ...reading.latex.atoms import with_form
from ...reading.latex.expressions import product_of
from ...reading.latex.names import SLOT, Name
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import label_of, subjects
from . import mentions
from .appearance import has_lone, values_in
from .derivatives import with_gradients
from .iterates import with_iterates
from .lengths import with_bars, with_metric
from .letters import FUNCTION_LETTERS, MATRIX_OF, PLACES
from .parameters import with_parameters

_TAG = re.compile(r"\d+|I{1,3}|IV|i{1,3}|iv")
_SIGNS = ("∘", "⊗", "♯")
_CONSTANTS = (*map(Name, "CKLNRd"),)  # that also name a function
_WEIGHTS = (*"pqw", "alpha", "beta", "gamma", "eta", "lambda")
_SAMPLES = (*"adrsuvxyz",)
_PASSED = (*"fgh", "pi")  # functions that are often the argument of another


def meant(written: Syntax) -> Syntax:
    of_scripts = (_ones, _weighted, with_gradients, with_iterates, _signed, with_bars, with_metric)
    of_calls = (_pointwise, with_parameters, _overloaded, _passed, _homonyms)
    for rewrite in (*of_scripts, *of_calls, _tagged, _operated, _traced):
        written = rewrite(written)
    found = _reaching(written, _has_only_gaps(written))
    strays = {name for each in written.walk() for name in _summed(each)} & mentions.names(found)
    return written if strays else found


def _ones(syntax: Syntax) -> Syntax:
    """Only the vector of ones is transposed, as in 1^T x."""
    found = syntax.with_parts(*map(_ones, syntax.parts))
    is_turned = found.kind == "transposed" or (
        found.kind == "sup" and found.parts[1].name == Name("T")
    )
    if is_turned and (found.parts[0].kind, found.parts[0].text) == ("number", "1"):
        return Syntax("transposed", found.token, "", (Syntax("ones", found.token),))
    return found


def _signed(syntax: Syntax) -> Syntax:
    """x_+ may be the next point or a positive part, so it is a name of its own."""
    if syntax.kind == "positive" and syntax.parts[0].kind == "name":
        label = Syntax("name", syntax.token, name=Name("plus"))
        return Syntax("sub", syntax.token, "", (*syntax.parts, label))
    return syntax.with_parts(*map(_signed, syntax.parts))


def _operated(syntax: Syntax) -> Syntax:
    """A ⊗ B and A ♯ B are unknown functions of two matrices, and x ∘ s multiplies entries."""
    found = syntax.with_parts(*map(_operated, syntax.parts))
    if found.kind != "product" or found.parts[2:] or (sign := found.parts[1].text) not in _SIGNS:
        return found
    operands = [each.parts[0] for each in found.parts]
    letters = {each.letter.lstrip("Δ") for each in found.names()}
    if sign == "∘" and letters <= {*"swxyzkt"}:
        return found.with_parts(found.parts[0], replace(found.parts[1], text="⊙"))
    if sign == "∘" or not all(e.names() and e.names()[0].letter[0].isupper() for e in operands):
        return found
    is_identity = [(mentions.head(each) or Name("")).letter == "I" for each in operands]
    form = f" {sign} ".join("I" if each else SLOT for each in is_identity)
    function = Syntax("name", found.parts[1].token, name=Name(MATRIX_OF, form=f"({form})"))
    others = tuple(e for e, is_fixed in zip(operands, is_identity, strict=True) if not is_fixed)
    listed = Syntax("brackets", found.token, "(", others)
    return Syntax("call", found.token, "", (function, listed)) if others else found


def _traced(syntax: Syntax) -> Syntax:
    """In tr A B the trace is of the product."""
    found = syntax.with_parts(*map(_traced, syntax.parts))
    factors = [each.parts[0] for each in found.parts] if found.kind == "product" else []
    for at, trace in enumerate(factors[:-1]):
        if (trace.kind, trace.text) == ("function", "tr") and trace.parts[0].kind == "bare":
            rest = found.parts[at + 1 :]
            if not any(each.text or each.parts[0].kind == "function" for each in rest):
                whole = trace.with_parts(product_of(*trace.parts[0].parts, *factors[at + 1 :]))
                last = found.parts[at].with_parts(whole)
                return found.with_parts(*found.parts[:at], last) if at else whole
    return found


def _weighted(syntax: Syntax) -> Syntax:
    """In p_i^t (l_i^t)^2 the brackets only keep two superscripts apart."""
    found = syntax.with_parts(*map(_weighted, syntax.parts))
    if found.kind not in ("sup", "transposed") or found.parts[0].kind != "call":
        return found
    weight, brackets = found.parts[0].parts
    is_weight = weight.kind in ("sub", "sup") and weight.names()[0].letter in _WEIGHTS
    is_turned = found.kind == "transposed" or found.parts[1].name == Name("T")
    is_weight |= is_turned and weight.kind == "sup" and weight.names()[0].letter in _SAMPLES
    if not (is_weight and [each.kind for each in brackets.parts] == ["sup"]):
        return found
    factors = weight, found.with_parts(brackets, *found.parts[1:])
    return Syntax("brackets", found.token, "(", (product_of(*factors),))


def _pointwise(syntax: Syntax) -> Syntax:
    """(f + g)(x) and (f ∘ g)(x) are values, and (A x)(i) is an entry."""
    found = syntax.with_parts(*map(_pointwise, syntax.parts))
    factors = list(found.parts) if found.kind == "product" else []
    for at in reversed(range(1, len(factors))):
        (first,), (second,) = factors[at - 1].parts, factors[at].parts
        is_pair = first.text == second.text == "(" and not (factors[at].text or first.parts[1:])
        if is_pair and (value := _at(first, second)):
            factors[at - 1 : at + 1] = [factors[at - 1].with_parts(value)]
    return found.with_parts(*factors) if factors[1:] else factors[0].parts[0] if factors else found


def _at(function: Syntax, point: Syntax) -> Syntax | None:
    def called(head: Syntax, argument: Syntax) -> Syntax:
        return Syntax("call", head.token, "", (head, argument))

    (inside,), (first, *others) = function.parts, point.parts
    members = [each.parts[0] for each in inside.parts if each.kind in ("term", "factor")]
    heads = [mentions.head(each) if each.kind != "call" else None for each in members]
    if members and all(each and each.letter in FUNCTION_LETTERS for each in heads):
        if inside.kind == "sum" and first.kind != "sum":
            terms = [each.with_parts(called(each.parts[0], point)) for each in inside.parts]
            return function.with_parts(inside.with_parts(*terms))
        if all(each.text == "∘" for each in inside.parts[1:]):
            for each in reversed(members):
                point = point.with_parts(called(each, point))
            return point
    is_entry = inside.kind == "product" and not others and first.name.letter in (*"ijuv",)
    is_entry &= any(each and each.letter.isupper() for each in heads[:1])
    return Syntax("sub", function.token, "", (function, first)) if is_entry else None


def _overloaded(formula: Syntax) -> Syntax:
    """Beside H(X), H(X, Y) is another function."""
    counts = defaultdict[Syntax, set[int]](set)
    for call in (each for each in formula.walk() if each.kind == "call"):
        counts[call.parts[0]].add(len(call.parts[1].parts))

    def visit(syntax: Syntax) -> Syntax:
        found = syntax.with_parts(*map(visit, syntax.parts))
        if syntax.kind != "call" or (count := len(syntax.parts[1].parts)) == min(
            counts[syntax.parts[0]]
        ):
            return found
        head, brackets = found.parts
        return found.with_parts(with_form(head, f"({', '.join(SLOT * count)})"), brackets)

    return visit(formula)


def _passed(formula: Syntax) -> Syntax:
    """In R(f) = E[f(x)] the first f is the function as a whole, and gets a name of its own."""
    parts = list(formula.walk())
    calls = [each.parts for each in parts if each.kind == "call" and has_lone(each.parts[1])]
    bound = {name for each in parts if each.kind == "forall" for name in each.names()}
    heads = {head for head, _ in calls if (e := mentions.head(head)) and e.letter in _PASSED}
    heads = {each for each in heads if mentions.head(each) not in bound}

    def visit(syntax: Syntax) -> Syntax:
        if syntax.kind in ("brackets", "unknown"):
            return syntax.with_parts(
                *[with_form(e, "(·)") if e in heads else visit(e) for e in syntax.parts]
            )
        return syntax.with_parts(*map(visit, syntax.parts))

    return visit(formula) if heads else formula


def _homonyms(formula: Syntax) -> Syntax:
    """In |L(w) - L(v)| ≤ L ‖w - v‖, the function is not the constant."""
    values = {each for each in values_in(formula) if each.name in _CONSTANTS}

    def visit(syntax: Syntax) -> Syntax:
        found = syntax.with_parts(*map(visit, syntax.parts))
        if found.kind != "call" or found.parts[0] not in values or not has_lone(found.parts[1]):
            return found
        head, brackets = found.parts
        is_entry = all(
            each.name.letter in PLACES or each.kind == "number" for each in brackets.parts
        )
        form = f"({', '.join(SLOT * len(brackets.parts))})"
        return found if is_entry else found.with_parts(with_form(head, form), brackets)

    return visit(formula) if values else formula


def _tagged(syntax: Syntax) -> Syntax:
    """In (1) + (2) ≤ c the terms are names, of what is marked so elsewhere."""

    def named(term: Syntax) -> Syntax:
        tag = label_of(term.parts) if term.kind == "brackets" and len(term.parts) == 1 else ""
        if not (_TAG.fullmatch(tag) and syntax.kind in ("term", "relation")):
            return _tagged(term)
        return Syntax("name", term.token, name=Name(f"({tag})"))

    return syntax if syntax.kind == "sub" else syntax.with_parts(*map(named, syntax.parts))


def _summed(syntax: Syntax) -> set[Name]:
    return {*subjects(syntax.parts[1:])} if (syntax.kind, syntax.text) == ("big", "sum") else set()


def _is_gap(big: Syntax, term: Syntax) -> bool:
    """As in Σ f(x_t) - f(x*), where a sum is hardly compared with one optimal value."""
    if not _summed(big) or term.text != "-" or big.parts[0].kind != "call":
        return False
    function, least = big.parts[0].parts[0], term.parts[0]
    is_at_optimum = least.kind == "call" and least.parts[0] == function
    is_at_optimum = is_at_optimum and least.parts[1].parts[0].name.marks == "*"
    return is_at_optimum or least.name == function.name._replace(marks="*")


def _has_only_gaps(formula: Syntax) -> bool:
    """The optimal value stands nowhere else, so nothing turns on how often it counts."""
    sums = (each.parts for each in formula.walk() if each.kind == "sum")
    gaps = [b.parts[0] for terms in sums for a, b in pairwise(terms) if _is_gap(a.parts[0], b)]
    return len(gaps) == sum(each in gaps for each in formula.walk())


def _reaching(syntax: Syntax, takes_gaps: bool) -> Syntax:
    """A sum takes in the terms after it that have its index, which means nothing outside it."""
    parts = [_reaching(each, takes_gaps) for each in syntax.parts]
    for at in reversed(range(len(parts) - 1)) if syntax.kind == "sum" else ():
        term, inside = parts[at].parts[0], list[Syntax]()
        last = term.parts[-1] if term.kind == "product" and term.parts[-1].text != "/" else None
        big = last.parts[0] if last else term
        for each in parts[at + 1 :]:
            if not (
                _summed(big) & mentions.names(each)
                or (takes_gaps and not last and _is_gap(big, each))
            ):
                break
            inside.append(each)
        if inside and parts[at].text == "+":
            body = syntax.with_parts(parts[at].with_parts(big.parts[0]), *inside)
            whole = big.with_parts(Syntax("brackets", big.token, "(", (body,)), *big.parts[1:])
            whole = term.with_parts(*term.parts[:-1], last.with_parts(whole)) if last else whole
            parts[at : at + 1 + len(inside)] = [parts[at].with_parts(whole)]
    return syntax.with_parts(*parts)
