"""The names that a formula mentions, before any has a type."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...reading.latex.names import GREEK, Name
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import INDEX_LETTERS, is_word, subjects
from ...reading.latex.tokens import Token

EQUALS = ("=", ":=")
VARIABLES = (*"uvwxyz",)  # letters that soon stand for another point


def free(syntax: Syntax) -> Iterator[Syntax]:
    """Each name that nothing in it binds. Labels, and the T of a transpose, are none."""
    if syntax.kind == "name":
        yield syntax
    bound = {*subjects(syntax.parts[1:])} if syntax.kind in ("big", "forall") else set()
    for at, part in enumerate(syntax.parts):
        is_label = syntax.kind == "sub" and (is_word(part) or syntax.parts[0].kind == "norm")
        if not (at and (is_label or (syntax.kind == "sup" and part.name == Name("T")))):
            yield from (each for each in free(part) if each.name not in bound)


@lru_cache(maxsize=2**14)
def names(syntax: Syntax) -> frozenset[Name]:
    return frozenset(each.name for each in free(syntax))


@lru_cache(maxsize=2**14)
def indices(syntax: Syntax) -> frozenset[Name]:
    """The free names that stand in a subscript, or in the brackets of x^{(k)}."""
    scripts = [script for each in syntax.walk() for script in _index_scripts(each)]
    found = {name for script in scripts for name in script.names()} & names(syntax)
    return frozenset(each for each in found if each.letter in INDEX_LETTERS)


def forms(syntax: Syntax) -> frozenset[Name]:
    """As `names`, but x_t and x^{(k)} are not x."""
    members = [each for each in syntax.walk() if each.kind in ("sub", "sup") and head(each)]
    scripted = {id(each.parts[0]) for each in members}
    found = (e.name._replace(family="_" * (id(e) in scripted)) for e in free(syntax))
    return frozenset(found)


def primed(syntax: Syntax) -> set[Name]:
    """The f of each f'(x)."""
    heads = (each.parts[0].name for each in syntax.walk() if each.kind == "call")
    return {each._replace(marks="") for each in heads if each.marks == "'"}


def bound_around(part: Syntax, whole: Syntax) -> set[Name]:
    """The names that the sums and quantifiers outside the part run over."""
    binders = (e for e in whole.walk() if e.kind in ("big", "forall") and e is not part)
    outer = (each for each in binders if any(e is part for e in each.walk()))
    return {name for each in outer for name in subjects(each.parts[1:])}


def members(syntax: Syntax) -> set[Syntax]:
    """Of sequences, as x_t and x^{(0)} are."""
    return {each for each in syntax.walk() if _index_scripts(each) and head(each)}


def _index_scripts(syntax: Syntax) -> Iterable[Syntax]:
    if syntax.kind == "sub" and syntax.parts[0].kind != "norm":
        return [each for each in syntax.parts[1:] if not is_word(each)]
    is_member = syntax.kind == "sup" and syntax.parts[0].kind in ("name", "sub")
    is_count = is_member and {each.letter for each in syntax.parts[1].names()} in ({"k"}, {"t"})
    return syntax.parts[1:] if is_member and (is_count or syntax.parts[1].text == "(") else ()


def pattern(left: Syntax) -> Syntax:
    """The same for x_t, x_k and x_{t+1}, and another for x_0."""
    general = [
        each for each in _index_scripts(left) if names(each) and names(each) <= indices(left)
    ]
    if not general or len(indices(left)) > 1:
        return left
    return left.with_parts(*[each for each in left.parts if each not in general])


def has_shift(syntax: Syntax) -> bool:
    """An index such as t + 1."""
    scripts = (script for each in syntax.walk() for script in _index_scripts(each))
    return any(each.kind == "sum" for script in scripts for each in script.walk())


def letters(tokens: Iterable[Token]) -> frozenset[str]:
    """Of a formula that could not be parsed."""
    texts = (each.text.lstrip("\\") for each in tokens)
    return frozenset(each for each in texts if each in GREEK or (each.isalpha() and not each[1:]))


def stem(name: Name) -> Name:
    """Without its label or index, as a formula's syntax has it."""
    return name._replace(label="", family="")


def head(syntax: Syntax) -> Name | None:
    """The x of x, x_t, x^{(k)} or x(y)."""
    if syntax.kind in ("sub", "call") or (syntax.kind == "sup" and _index_scripts(syntax)):
        return head(syntax.parts[0])
    return syntax.name if syntax.kind == "name" else None


def bare(syntax: Syntax) -> Syntax:
    """Without its quantifiers."""
    return bare(syntax.parts[0]) if syntax.kind == "forall" else syntax


def defined(syntax: Syntax) -> Name | None:
    """The name that an equation gives a value."""
    syntax = bare(syntax)
    return head(syntax.parts[0]) if syntax.kind == "relation" and syntax.text in EQUALS else None


def is_total(syntax: Syntax) -> bool:
    """It has a value whatever its names are."""
    for each in syntax.walk():
        is_quotient = each.kind == "fraction" or each.text == "/"
        is_power = each.kind == "sup" and each.parts[0].name != Name("e")
        is_fixed = each.parts and (
            each.parts[-1].text.isdigit() or each.parts[-1].name == Name("T")
        )
        if (
            each.kind in ("root", "unknown")
            or each.text in ("log", "logarithm", "tan")
            or ((is_quotient or is_power) and not is_fixed)
        ):
            return False
    return True


@lru_cache(maxsize=2**14)
def has_unknown(syntax: Syntax) -> bool:
    return any(each.kind == "unknown" for each in syntax.walk())


def is_setting(syntax: Syntax) -> bool:
    """It gives a name a numeral, as an example or a special case does."""
    return bool(defined(syntax)) and bare(syntax).parts[0].kind == "name" and len(names(syntax)) < 2


def declared(syntax: Syntax) -> Name | None:
    syntax = bare(syntax)
    return head(syntax.parts[0]) if syntax.kind in ("member", "signature") else None


def real(syntax: Syntax) -> Name | None:
    """The name that it lets vary over an interval, or keeps below 1."""
    if syntax.kind == "member":
        is_real = syntax.parts[1].kind == "interval" or syntax.parts[1].text[:1] == "R"
    else:
        is_real = (
            syntax.kind == "relation" and syntax.text[0] == "<" and syntax.parts[1].text == "1"
        )
    return syntax.parts[0].name if is_real and syntax.parts[0].kind == "name" else None


def signed(syntax: Syntax) -> Name | None:
    """The name that it compares with a number."""
    syntax = bare(syntax)
    if syntax.kind == "relation" and syntax.text[0] in "<>":
        for this, other in (syntax.parts, syntax.parts[::-1]):
            if other.kind == "number" and this.kind != "call":
                return head(this)
    return None


def is_type(syntax: Syntax) -> bool:
    syntax = bare(syntax)
    if syntax.kind != "member":
        return syntax.kind in ("kind", "signature", "name")
    within = syntax.parts[1]
    return (within.parts[0] if within.kind == "power" else within).text in ("R", "Z")
