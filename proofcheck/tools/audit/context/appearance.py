"""What a name or a script seems to be from the way it is written, with no regard to its context."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ...reading.latex.names import Name
from ...reading.latex.syntax import Syntax
from ...reading.latex.unknowns import Sort
from . import mentions
from .letters import COUNTERS, EXTREMES, ORDERS, RATES, SCALAR_LETTERS

_MATRICES = (*"ABDHPQSUVWXYZ", "Lambda", "Sigma")
_POINTS = (*"bdgsuvwxyz",)


def is_evaluation(syntax: Syntax) -> bool:
    """As b(t) and b(0) are: nobody brackets a lone factor. But w(i) may be an entry."""
    if syntax.kind != "call" or syntax.parts[1].text != "(" or syntax.parts[1].parts[1:]:
        return False
    head, (inside,) = syntax.parts[0], syntax.parts[1].parts
    is_entry = inside.name.letter in ("i", "j") and head.name.letter not in SCALAR_LETTERS
    is_lone = inside.kind == "name" and not (inside.name.marks or is_entry)
    is_named = mentions.head(head) and head.name.letter not in ORDERS
    return bool(is_named) and inside != head and (is_lone or inside.text == "0")


def has_lone(brackets: Syntax) -> bool:
    first = brackets.parts[0]
    return bool(brackets.parts[1:] or mentions.head(first) or first.kind == "number")


def is_applied(call: Syntax) -> bool:
    """It is written as only a function is, such as λ_max(A + B) or λ_i(A B)."""
    head, names = call.parts[0], call.parts[1].names()
    name = mentions.head(head)
    if head.kind != "sub" or not name or name.letter not in ("lambda", "sigma"):
        return bool(name and name.form)
    is_of_matrices = all(each.letter.isupper() or each.letter == "T" for each in names)
    return bool(names) and (is_of_matrices or head.parts[1].name.letter in EXTREMES)


def is_count(script: Syntax) -> bool:
    """As k + 1 is. Any other superscript, such as (1 - a), is no index of a sequence."""
    return is_linear(script) and all(map(is_counter, script.names()))


def is_recurrence(formula: Syntax) -> bool:
    """It may bound r^{k+1} by r^k."""
    left = formula.parts[0] if formula.kind == "relation" else formula
    if left.kind != "sup" or left.parts[0].kind != "name" or left.parts[0].name.letter in RATES:
        return False
    return left.parts[1].kind == "sum" and left.parts[1].names() in ([Name("k")], [Name("t")])


def dotted(formula: Syntax) -> Iterator[list[Syntax]]:
    """The pairs of factors with a dot between them."""
    for each in formula.walk():
        for before, factor in pairwise(each.parts) if each.kind == "product" else ():
            if factor.text == "·":
                yield [*before.parts, *factor.parts]


def seems_vector(factor: Syntax, letters: Sequence[str]) -> bool:
    """It is a gradient, or is made of such letters or bold ones, and is no entry."""
    names = mentions.names(factor)
    has_letter = any(each.letter in letters or each.font == "bf" for each in names)
    is_plain = factor.kind in ("name", "sub", "brackets")
    is_plain |= factor.kind == "sup" and is_count(factor.parts[1]) and bool(factor.parts[1].names())
    is_entry = names & {Name("i"), Name("j")}
    return factor.kind == "gradient" or (is_plain and has_letter and not is_entry)


def has_image(syntax: Syntax) -> bool:
    """A term ends as X β does, where a number would come first."""
    if syntax.kind in ("sum", "term", "brackets"):
        return any(map(has_image, syntax.parts))
    factors = [each.parts[0] for each in syntax.parts] if syntax.kind == "product" else syntax.parts
    if syntax.kind not in ("product", "call") or syntax.parts[-1].text == "/":
        return False
    is_matrix = factors[-2].name.letter in (*"AKX", "Phi")
    return is_matrix and {e.letter for e in factors[-1].names()} in ({"alpha"}, {"beta"})


def inverted(formula: Syntax) -> Iterator[Syntax]:
    """The capitals with the power -1, as K and (A + B) have in K⁻¹ b and (A + B)⁻¹."""
    for base, power in (each.parts for each in formula.walk() if each.kind == "sup"):
        is_inverse = [(e.text, e.parts[0].text) for e in power.parts if e.parts] == [("-", "1")]
        capitals = [e for e in mentions.names(base) - scripts_in(base) if e.letter[0].isupper()]
        is_constant = all(each.letter in (*"LNT",) for each in capitals)
        if is_inverse and not (is_constant or _may_be_rate(base)):
            yield base


def composed(formula: Syntax) -> Iterator[Syntax]:
    """The capitals of A B x, whose order may matter."""
    for product in (each for each in formula.walk() if each.kind == "product"):
        *factors, last = (each.parts[0] for each in product.parts)
        bases = [each.parts[0] if each.kind == "sup" else each for each in factors[-2:]]
        letters = [(mentions.head(each) or Name("")).letter for each in (*bases, last)]
        is_plain = not any(each.text for each in product.parts[-2:]) and not has_i(product)
        if is_plain and bases[1:] and {*letters[:2]} <= {*_MATRICES} and letters[2] in _POINTS:
            yield from (each for each in bases if each.kind != "call")


def scripts_in(syntax: Syntax) -> set[Name]:
    """The names that stand only in subscripts, as B does in c_B."""
    below = [e for each in syntax.walk() if each.kind == "sub" for e in each.parts[1:]]
    lowered = {id(e) for each in below for e in each.walk()}
    return {*syntax.names()} - {each.name for each in syntax.walk() if id(each) not in lowered}


def counterparts(formula: Syntax) -> Iterator[Name]:
    """The f' of f(x) - f'(x), which stands where f does, and so is hardly its derivative.

    But f(0) + f'(0) starts a Taylor series.
    """

    def unprimed(syntax: Syntax) -> Syntax:
        name = syntax.name._replace(marks=syntax.name.marks.rstrip("'"))
        return replace(syntax, name=name, parts=tuple(map(unprimed, syntax.parts)))

    for each in formula.walk():
        sides = [e.parts[0] for e in each.parts] if each.kind == "sum" else list(each.parts)
        for pair in pairwise(sides) if each.kind == "sum" or each.text == "!=" else ():
            one, other = (
                {mentions.head(e) for e in side.walk() if e.kind == "call" and e.parts[1].names()}
                for side in pair
            )
            if one != other and unprimed(pair[0]) == unprimed(pair[1]):
                yield from filter(None, one ^ other)


def rows(formula: Syntax) -> Iterator[Syntax]:
    """As p^T is in p^T l, even if T is a count too."""
    for each in formula.walk():
        if each.kind == "call":
            pairs = [each.parts]
        else:
            factors = pairwise(each.parts) if each.kind == "product" else ()
            pairs = [(*one.parts, *other.parts) for one, other in factors if not other.text]
        for first, _ in pairs:
            is_turned = first.kind == "sup" and first.parts[1].name == Name("T")
            if is_turned and not _may_be_rate(first.parts[0]):
                yield first


def is_e_a_vector(formula: Syntax) -> bool:
    """It has no powers, and stands where a vector does: e^T x, ‖s - μ e‖ or X S e = μ e."""
    e, parts = Name("e"), list(formula.walk())
    turned = [each for each in rows(formula) if each.parts[0].name == e]
    if any(each.kind == "sup" and each.parts[0].name == e and each not in turned for each in parts):
        return False
    pairs = (pair for each in parts if each.kind == "product" for pair in pairwise(each.parts))
    before = [one.parts[0] for one, other in pairs if other.parts[0].name == e and not other.text]
    is_image = any(name.letter in _MATRICES for each in before for name in each.names())
    turned += [each for each in before if each.kind == "transposed" or each in rows(formula)]
    normed = (term for each in parts if each.kind == "norm" for term in each.parts[0].parts)
    is_term = any(each.kind == "term" and [*each.walk()][-1].name == e for each in normed)
    return bool(turned) or is_term or (is_image and formula.text == "=")


def _may_be_rate(base: Syntax) -> bool:
    """As η and (1 - p) may."""
    has_numeral = any(e.kind == "term" and e.parts[0].kind == "number" for e in base.walk())
    is_sum = base.kind == "brackets" and has_numeral and not mentions.indices(base)
    is_dual = base.name.letter in (*"cl", "alpha", "beta", "lambda", "ell", "epsilon", "varepsilon")
    return is_sum or (seems_scalar(base) and not is_dual) or base.name.letter == "delta"


def is_linear(script: Syntax) -> bool:
    return all(e.kind in ("brackets", "sum", "term", "name", "number") for e in script.walk())


def is_pick(index: Syntax) -> bool:
    """As i_t and I_t are: the place that is chosen in a round."""
    is_timed = index.kind == "sub" and [each.name for each in index.parts[1:]] == [Name("t")]
    return is_timed and index.parts[0].name in map(Name, "ijaI")


def has_i(index: Syntax) -> bool:
    return any(each.letter in ("i", "j") for each in index.names())


def is_unclear(key: Name, brackets: Syntax) -> bool:
    return key.letter not in SCALAR_LETTERS and bool(mentions.head(brackets.parts[0]))


def is_counter(name: Name) -> bool:
    return name.letter in COUNTERS and not name.font


def seems_scalar(syntax: Syntax) -> bool:
    used = mentions.names(syntax)
    is_estimate = any(each.letter == "beta" and (each.accent or each.marks == "*") for each in used)
    return all(each.letter in SCALAR_LETTERS and not each.font for each in used) and not is_estimate


def _is_scaled_power(raised: Syntax) -> bool:
    """As c (a^k)^2 is."""
    if raised.kind != "call" or raised.parts[1].parts[0].kind not in ("sup", "fraction"):
        return False
    return raised.parts[0].name.letter in SCALAR_LETTERS - {"L", "ell", "l"}


def values_in(syntax: Syntax) -> Iterator[Syntax]:
    """The names, with any subscripts, that have no bracket after them."""
    parts = syntax.parts
    is_member = syntax.kind == "sub" or (syntax.kind == "sup" and parts[1].text == "(")
    if syntax.kind == "name" or (is_member and parts[0].kind == "name"):
        yield syntax
        parts = tuple(e for e in parts[1:] if e.kind != "name" or is_counter(e.name))
    elif syntax.name == Sort.HESSIAN.label:  # its function is none
        parts = parts[1:]
    elif syntax.kind == "written":  # as in dom f
        parts = tuple(each for each in parts if each.name not in (Name("f"), Name("g")))
    elif syntax.kind == "over":  # what a supremum runs over may be functions
        parts = ()
    elif syntax.kind in ("call", "kind", "signature", "property"):
        is_power = parts[0].kind == "sup" and parts[0].parts[1].kind == "number"
        is_turned = parts[0].kind == "sup" and parts[0].parts[1].name == Name("T")
        parts = () if syntax.text == "minimiser" else parts[not (is_power or is_turned) :]
    elif syntax.kind == "sup" and _is_scaled_power(parts[0]):
        parts = (*parts[0].parts, parts[1])
    elif syntax.kind == "sup" and parts[1].name == Name("T"):
        parts = parts[:1]
    for each in parts:
        yield from values_in(each)
