"""Different things that would print alike, so that a true statement could read as a false one."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import product

from proofcheck.kernel.definitions import SUM, Defined, Opaque, definitions_in
from proofcheck.kernel.primitives import RELATIONS, Primitive, operation
from proofcheck.kernel.terms import (
    BOOL,
    INT,
    REAL,
    Arrow,
    Lambda,
    Term,
    Var,
    apply,
    spine,
    subterms,
)
from proofcheck.language.expressions import Expr
from proofcheck.language.notation import about
from proofcheck.language.printing.dialects import Latex, Text
from proofcheck.language.printing.printer import Printer
from proofcheck.language.printing.templates import PLACEHOLDER
from proofcheck.library import extremes, functions

from .bundled import is_shipped

Named = Var | Defined | Opaque

_HOLE = "ARGUMENT"
_UNSEEN = re.compile(r"\\(mathrm|operatorname\*?|text|[,;! ])|[\\{}\s]")


def confusion(*terms: Term) -> str:
    """What a reader of the terms could take for something else, if anything.

    Two definitions under them may share a name: where both are listed, they are `kept_apart`.
    """
    named = _named(terms)
    free = frozenset[Var]().union(*[term.free for term in terms])
    taken = dict(_built_in())
    for each in named:
        is_bound = isinstance(each, Var) and each not in free  # the printer renames it if need be
        if found := _clash(each, _built_in() if is_bound else taken):
            return found
        taken |= {} if is_bound else dict.fromkeys(_looks(each), _described(each))
    inside = (_confusion_inside(each) for each in named if isinstance(each, Defined))
    return _like_an_entry(named) or next(filter(None, inside), "")


def false_notation(statement: Term) -> str:
    """A use of a definition whose notation makes it print like another term of the statement.

    The terms that a reader expects are tried too: its arguments' squares, cubes and reciprocals.
    """
    parts = _opened_parts(statement) if any(map(_has_own_notation, subterms(statement))) else []
    uses = [each for each in parts if _has_own_notation(each)]
    numbers = [arg for use in uses for arg in spine(use)[1] if arg.sort in (INT, REAL)]
    expected = [e.term for x in map(Expr, numbers) for e in (x * x, x * x * x, 1 / x)]
    for printer in (Printer(Text()), Printer(Latex())) if uses else ():
        looks = {each: _UNSEEN.sub("", printer.print(each)) for each in [*parts, *expected]}
        for use, (other, look) in product(uses, looks.items()):
            head, args = spine(use)
            if look != looks[use] or spine(other)[0] is head or operation(other)[0] == "real":
                continue  # a cast prints like its argument
            if not (isinstance(head, Defined) and head.at(head.body, args) == other):
                name = getattr(head, "name", "")
                return f"the notation of {name} prints like another term, as {look}: change it"
    return ""


def _has_own_notation(term: Term) -> bool:
    """A bundled notation may print like a term that it equals, as a squared norm does."""
    details = about(spine(term)[0])
    notation = None if details.standard else details.notation
    return bool(notation and not is_shipped(notation._location))


def _opened_parts(term: Term) -> list[Term]:
    """Its parts, with a symbol for each bound variable."""
    parts = [each for each in subterms(term) if not each.loose]
    inner = [Printer(Text()).opened(each)[1] for each in parts if isinstance(each, Lambda)]
    closed = [each for each in parts if not isinstance(each.sort, Arrow)]
    return list(dict.fromkeys([*closed, *[each for body in inner for each in _opened_parts(body)]]))


def kept_apart(statement: Term, *others: Term) -> dict[Term, str]:
    """Another name for each constant that would look like an earlier one, or like a symbol."""
    definitions = definitions_in(statement, *others)
    inside = [term for each in definitions for term in (each.body, each.domain)]
    taken = {*_built_in(), *[look for each in statement.free for look in _looks(each)]}
    renamed: dict[Term, str] = {}
    for each in _named([statement, *others, *inside]):
        if not isinstance(each, Var):
            if not taken.isdisjoint(_looks(each)):
                twins = sum(name.partition("#")[0] == each.name for name in renamed.values())
                renamed[each] = f"{each.name}#{twins + 2}"
            taken.update(_looks(each))
    return renamed


@cache
def _confusion_inside(constant: Defined) -> str:
    names = [each.name for each in constant.parameters]
    if repeated := [name for name in names if names.count(name) > 1]:
        return f"the definition {constant.name} has two symbols named {repeated[0]}: rename one"
    named = _named([*constant.parameters, constant.body, constant.domain])
    own = {look: _described(each) for each in constant.parameters for look in _looks(each)}
    taken = _built_in() | own
    found = [_clash(e, _built_in() if isinstance(e, Var) else taken) for e in named]
    found += [_confusion_inside(each) for each in named if isinstance(each, Defined)]
    return next(filter(None, found), _like_an_entry(named))


def _named(terms: Iterable[Term]) -> list[Named]:
    """An author's symbols and constants, with a symbol for each bound variable."""
    parts = (part for term in terms for part in subterms(term))
    found = dict.fromkeys(Var(e.name, e.argument) if isinstance(e, Lambda) else e for e in parts)
    return [each for each in found if isinstance(each, Named) and not about(each).standard]


def _like_an_entry(named: list[Named]) -> str:
    """In LaTeX, a symbol `x_1` and the entry `x(1)` are the same."""
    plain = [each for each in named if not about(each).notation]
    indexed = {
        e.name for e in plain if any(arg.sort == INT for arg in _holes(e)[about(e).implicit :])
    }
    indices = {each.name for each in plain if each.sort == INT}
    for each in plain:
        base, _, suffix = each.name.partition("_")
        if base in indexed and (suffix.isdigit() or suffix in indices):
            return f"{_described(each)} would print like an entry of {base}: rename it"
    return ""


def _clash(thing: Named, taken: Mapping[str, str]) -> str:
    other = next((taken[look] for look in _looks(thing) if look in taken), "")
    other = other.replace("the ", "another ", 1) if other == _described(thing) else other
    return other and f"{_described(thing)} would print like {other}: rename it"


def _described(thing: Named) -> str:
    return f"the {'symbol' if isinstance(thing, Var) else 'definition'} {thing.name}"


def _holes(thing: Term) -> list[Var]:
    holes, sort = [], thing.sort
    while isinstance(sort, Arrow):
        holes.append(Var(_HOLE, sort.argument))
        sort = sort.result
    return holes


@lru_cache(maxsize=2**12)
def _looks(thing: Term) -> tuple[str, ...]:
    """How it prints in each dialect, whatever its arguments are."""
    arguments, notation = _holes(thing), about(thing).notation
    if isinstance(thing, Defined | Opaque):
        unwritten = thing.parameters[: about(thing).implicit]
        if notation and not notation.operator:
            written = {tight or loose for tight, loose in PLACEHOLDER.findall(notation.text)}
            unwritten = tuple(each for each in thing.parameters if each.name not in written)
        pairs = zip(thing.parameters, arguments, strict=True)
        arguments = [own if own in unwritten else hole for own, hole in pairs]
    applied = apply(thing, *arguments)
    return tuple(_UNSEEN.sub("", Printer(each).print(applied)) for each in (Text(), Latex()))


@cache
def _built_in() -> dict[str, str]:
    library = [functions.absolute, functions.Max, functions.Min, functions.real_power]
    things: list[Primitive | Var | Term] = [
        *[Primitive(name, ()) for name in ("pi", "true")],
        *[Primitive(name, (REAL,)) for name in ("exp", "log", "sqrt", "floor", "neg")],
        *[Primitive(name, (REAL, REAL)) for name in ("+", "-", "/", *RELATIONS)],
        *[Primitive(name, (INT, INT)) for name in ("div", "mod")],
        *[Primitive(name, (BOOL, BOOL)) for name in ("and", "or", "implies")],
        *[Var(name, Arrow(REAL, REAL)) for name in ("sqrt", "floor", "abs")],
        *[Var(name, REAL) for name in ("and", "or", "not", "mod")],
        *[each.term for each in (*library, extremes.argmax, extremes.maximum)],
        SUM,
    ]
    found = {look: f"the usual {getattr(e, 'name', '')}" for e in things for look in _looks(e)}
    return found | {_HOLE: "its own argument"}
