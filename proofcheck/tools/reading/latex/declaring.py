"""Fills a table of types from hypotheses, which may come in any order."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from .formulas import Formulas
from .names import Name
from .syntax import Syntax
from .table import Table, Type, is_word, labelled, split
from .tokens import Unread, Why

MOST_ROUNDS = 6  # of types that follow from others

_OF_FUNCTIONS = ("convex", "concave", "strongly convex", "smooth", "lipschitz", "differentiable")


def declare(table: Table, hypotheses: Sequence[Syntax], others: Sequence[Syntax] = ()) -> None:
    """What the hypotheses declare replaces what the table held. The `others` only use names."""
    said = [each for hypothesis in hypotheses for each in _asserted(hypothesis)]
    stated = [each for each in said if each.kind in ("member", "signature")]
    stated.sort(key=lambda each: each.parts[1].kind in ("power", "simplex", "interval", "listed"))
    reader, done = Formulas(table), set[Name]()
    for each in stated:
        if each.parts[0].kind == "name":
            _state(reader, each, each.parts[0].name, 0, done)
    for each in stated:
        reader.sizes(each.parts[1])
    everything = [*others, *hypotheses]
    table.survey(everything)
    for each in sorted(stated, key=lambda each: len(each.parts[0].names()) == 1):
        is_scalar = each.kind == "member" and not reader.sizes(each.parts[1])
        if each.parts[0].kind != "name" and (found := _subject(table, each.parts[0], is_scalar)):
            _state(reader, each, *found, done)
    for head in _functions(said, everything):
        if (found := _subject(table, head, False)) and found[0] not in table.types:
            table.types[found[0]] = Type(indices=found[1], takes=())
    equations = [each for each in said if each.kind == "relation" and each.text in ("=", ":=")]
    for each in hypotheses:
        _define(table, each)
    for _ in range(MOST_ROUNDS):
        before = dict(table.types)
        _infer_from(equations, table)
        for each in everything:
            for part in each.parts if each.kind == "and" else (each,):
                with suppress(Unread):  # it is raised again once all types are known
                    Formulas(table).statement(part)
        if table.types == before:
            break


def _asserted(statement: Syntax) -> Iterator[Syntax]:
    if statement.kind in ("and", "fix", "every", "forall"):
        for each in statement.parts[:1] if statement.kind == "forall" else statement.parts:
            yield from _asserted(each)
    else:
        yield statement


def _subject(table: Table, syntax: Syntax, is_scalar: bool) -> tuple[Name, int] | None:
    """The name that it would declare, with the number of its indices. An entry declares none."""
    if syntax.kind == "sup":
        base, index = syntax.parts
        is_entry = base.kind == "sub" and base.parts[0].name in table.indexed and is_scalar
        is_index = index.text == "(" or (not is_scalar and index.name != Name("T"))
        name = labelled(base) if is_index and not is_entry else None
        return (name._replace(family="^"), 1) if name else None
    if syntax.kind == "sub" and (base := syntax.parts[0]).kind == "name":
        indices, family = split(syntax.parts[1:]), base.name._replace(family="_")
        array = table.array(base.name, len(indices))
        is_named = not (indices[1:] or table.is_index(indices[0]) or base.name in table.indexed)
        if array and is_scalar and not (is_named and indices[0].kind == "name"):
            return None
        is_label = array and not table.is_index(syntax.parts[1]) and family not in table.types
        is_label = is_label or labelled(syntax) in table.sizes or is_word(syntax.parts[1])
        if base.name in table.indexed and not is_label:
            return family, len(indices)
    return (name, 0) if (name := labelled(syntax)) else None


def _state(reader: Formulas, statement: Syntax, name: Name, indices: int, done: set[Name]) -> None:
    scripts = {name for each in statement.parts[0].parts[1:] for name in each.names()}
    for space in (each for each in statement.parts[1:] if each.kind in ("power", "simplex")):
        if indices and scripts.intersection(space.names()):
            raise space.refusal(Why.UNSUPPORTED, "members of different sizes are not supported.")
    kind = reader.declared(statement.parts[-1], indices)
    if statement.kind == "signature":
        for within in statement.parts[1:]:
            base = within.parts[0] if within.kind == "power" else within
            if (base.kind, base.text) != ("space", "R"):
                cause = r"a function is read only from \mathbb{R}^n or \mathbb{R}, and into such."
                raise within.refusal(Why.UNSUPPORTED, cause)
        kind = replace(kind, takes=(reader.declared(statement.parts[1]),))
    known = reader.table.types.get(name)
    if name in done and known and (known.takes or kind.takes) and known != kind:
        raise statement.question(f"{name.text()} is given two types. Keep one.")
    stands = known and (known.is_whole or known.axes) and (name in done or not known.is_stated)
    if not stands or (kind.is_whole and known and known.is_whole):
        reader.table.types[name] = kind
    done.add(name)


def _functions(said: Sequence[Syntax], everything: Sequence[Syntax]) -> Iterator[Syntax]:
    """What is convex, or has a gradient, is a function."""
    heads = [e.parts[0] for e in said if e.kind == "property" and e.text in _OF_FUNCTIONS]
    heads += [e.parts[1] for e in said if e.kind == "property" and e.text == "minimiser"]
    heads += [e for each in everything for e in each.walk() if e.kind == "gradient"]
    for head in heads:
        calls = [each for each in head.walk() if each.kind == "call"]
        yield calls[0].parts[0] if calls else head.parts[0] if head.kind == "gradient" else head


def _define(table: Table, equation: Syntax) -> None:
    """`f(x) = ...` defines f, if each argument is a name that the right side has."""
    if equation.kind == "forall" and all(e.kind == "name" for e in equation.parts[1:]):
        equation = equation.parts[0]
    if equation.text not in ("=", ":=") or (call := equation.parts[0]).kind != "call":
        return
    (head, brackets), used = call.parts, equation.parts[1].names()
    name, formal = labelled(head), [each.name for each in brackets.parts if each.kind == "name"]
    if name is None or head.names()[0] in (*used, *table.indexed) or name in table.defined:
        return
    is_function = (
        kind.takes is not None if (kind := table.types.get(name)) else name not in table.alone
    )
    is_general = len({*formal}) == len(brackets.parts) and {*formal} <= {*used}
    if is_function and is_general and not any(each.marks for each in formal):
        table.types[name], table.defined[name] = Type(takes=()), equation


def _infer_from(equations: Sequence[Syntax], table: Table) -> None:
    """`y = x - g` gives y the shape of x, and `x^* = 1` says that x^* is a number."""
    for left, right in (each.parts for each in equations):
        with suppress(Unread):
            reader = Formulas(table.copy())
            value = reader.settled(reader.value(right))
            name, indices = _subject(table, left, not value.axes or left.kind == "sup") or (None, 0)
            known = name and table.types.get(name)
            is_open = not known or not (known.is_stated or known.is_whole or known.axes)
            if name and is_open and name not in (Name("e"), Name("pi")):
                table.types[name] = Type(value.rows, value.columns, False, indices, None, False)
