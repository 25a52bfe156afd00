"""The definitions that the printed formulas need, and the names that they go by."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile, zip_longest

from proofcheck.kernel.definitions import Defined, Opaque
from proofcheck.kernel.primitives import TRUE, in_range, number, op, operation
from proofcheck.kernel.terms import (
    BOOL,
    INT,
    REAL,
    Arrow,
    Lambda,
    Sort,
    Term,
    Var,
    abstract,
    apply,
    spine,
    subterms,
)
from proofcheck.language.names import fresh
from proofcheck.language.notation import about
from proofcheck.language.printing.spelling import width
from proofcheck.language.printing.templates import Level

from .algebra import Scope
from .formulas import (
    NARROW,
    Line,
    Writer,
    capitalised,
    ended,
    has_norm_brackets,
    headed,
    listed,
    math,
    parts,
)
from .prose import full_stop, listing
from .ranges import simplified
from .sentences import filled, introduced, named, sentence
from .sizes import agree, symbols_in
from .spaces import array

Named = Defined | Opaque
WIDEST_CASES = 42


def needed(terms: Iterable[Term], closed: Collection[Named] = ()) -> list[Named]:
    """The constants to explain, each after those that it uses. None looks inside those `closed`."""
    found: dict[Named, None] = {}

    def visit(term: Term) -> None:
        for part in subterms(term):
            if isinstance(part, Named) and part not in found and not about(part).standard:
                for inner in () if part in closed else contents(part):
                    visit(inner)
                found[part] = None

    for term in terms:
        visit(term)
    return list(found)


def contents(constant: Named) -> list[Term]:
    """The terms that its definition shows."""
    if isinstance(constant, Opaque):
        return list(constant.parameters)
    domain = [constant.domain] if about(constant).stated_domain else []
    return [*constant.parameters, constant.body, *domain]


def with_definitions(
    terms: Sequence[Term], closed: Collection[Named] = ()
) -> tuple[list[Term], list[Named]]:
    """The terms and those in the definitions that they need; and what those define."""
    constants = needed(terms, closed)
    shown = [term for each in constants if each not in closed for term in contents(each)]
    return [*terms, *shown], constants


def usual_sorts(terms: Iterable[Term], constants: Iterable[Named]) -> dict[str, Sort]:
    """The sort that each name has most often. The name of a constant has none."""
    uses = Counter(
        (part.name.lstrip("#").rstrip("'"), part.sort if isinstance(part, Var) else part.argument)
        for term in terms
        for part in subterms(term)
        if isinstance(part, Var | Lambda)
    )
    taken = {"itself", *[each.name for each in constants if not about(each).notation]}
    return {name: sort for (name, sort), _ in reversed(uses.most_common()) if name not in taken}


class Glossary:
    """A definition holds until a later section defines its name again."""

    def __init__(self) -> None:
        self._current: dict[str, Named] = {}

    def enter(
        self, terms: Sequence[Term], closed: Collection[Named] = ()
    ) -> tuple[list[Named], Mapping[Named, str]]:
        """What a section must define, and primed names for constants that it could confuse."""
        printed, constants = with_definitions(terms, closed)
        constants = [each for each in constants if each not in closed]
        taken = {symbol.name for term in printed for symbol in term.free}
        known = {constant: name for name, constant in self._current.items()}
        names: dict[Named, str] = {}
        for constant in sorted(constants, key=lambda each: each not in known):
            name = _appearance(constant)
            while name in taken:
                name = constant.name if name.startswith("$") else name + "'"
            taken.add(name)
            names[constant] = name
        new = [each for each in constants if self._current.get(names[each]) is not each]
        self._current |= {name: constant for constant, name in names.items()}
        return new, {each: name for each, name in names.items() if name != _appearance(each)}

    def forget(self, constants: Collection[Named]) -> None:
        """Those that a section was to define, and wrote out instead."""
        self._current = {name: e for name, e in self._current.items() if e not in constants}


def _appearance(constant: Named) -> str:
    notation = about(constant).notation
    return "$" + notation.latex if notation else constant.name


def definition_lines(original: Named, words: str, writer: Writer) -> list[Line]:
    """One sentence, which introduces its arguments, and then the words."""
    lines = defining(original, writer)
    # The words run on after a plain formula, and start a line after a display or a list.
    if r"\begin{cases}" in lines[-1].text:
        return [*lines, Line(words, 1)] if words else lines
    if words and len(lines) > 1:
        return [*ended(lines), Line(words, 1)]
    return ended(lines, f". {words}".rstrip())


def defining(original: Named, writer: Writer, *, bare: bool = False) -> list[Line]:
    """If `bare`, it leaves its symbols to be introduced by the prose around it."""
    details, translated = about(original), writer.indexing.constant(original)
    if isinstance(translated, Defined) and (listed_values := _as_tuple(translated, writer)):
        return [Line(math(listed_values))]
    if details.notation and has_norm_brackets(details.notation.latex):
        writer = replace(writer, has_norms=False)  # or it would be defined by itself
    use, sizes = apply(original, *original.parameters), dict(details.sizes)
    ranges = {
        each: in_range(each, simplified(size))
        for each, size in details.sizes
        if isinstance(size, Term)
    }
    body = (
        original.at(original.body, original.parameters) if isinstance(original, Defined) else TRUE
    )
    body = without_braces(body) if bare else body
    scope, terms = Scope.of(
        [*ranges.values(), stated_domain(original)],
        [body],
        writer,
        general=original.parameters,
        stated=[pair for pair in details.sizes if isinstance(pair[1], tuple)],
        symbols=symbols_in(tuple(sizes.values())).union(original.parameters),
        shapes=None if bare else writer.shapes.get(original),
    )
    if not bare:
        writer.shapes[original] = scope.inferred
    indices = list(takewhile(ranges.__contains__, original.parameters[details.implicit :][::-1]))[
        ::-1
    ]
    whole = scope.whole(terms[-1], indices) if len(indices) in (1, 2) else None
    shape = tuple(sizes[each] for each in indices)
    if whole and not details.notation and agree(whole.axes, shape, scope.context):
        use = apply(original, *original.parameters[: -len(indices)])
        value = scope.writer.printer.print(writer.indexing.translated(whole.term))
        formula = rf"{writer.latex(use)} := {value} \in {array(REAL, shape, writer)}"
        lines, hidden = [Line(math(formula), kind="display")], indices
    else:
        lines, hidden = _by_entries(original, terms[-1], scope, bare), []
    if bare:
        return lines
    shown = [each for each in _to_introduce(original, scope, writer) if each not in hidden]
    subjects, _ = introduced(shown, [ranges[each] for each in shown if each in ranges], scope)
    if use.sort == BOOL:
        opening = f"For {named(subjects)}, " if subjects else ""
        return [replace(lines[0], text=capitalised(opening + lines[0].text)), *lines[1:]]
    verb = "" if lines[0].text.endswith(" is:") else " let"
    return headed(f"For {named(subjects)},{verb}", lines) if subjects else lines


def without_braces(term: Term) -> Term:
    """Each definition whose unwritten symbols have other values here, written out."""
    if isinstance(term, Lambda):
        inner = fresh(Var(term.name, term.argument), term.free)
        return abstract(inner, without_braces(apply(term, inner)))
    head, args = spine(term)
    if isinstance(head, Defined) and head.itself is None and len(args) == len(head.parameters):
        unwritten = about(head).implicit
        if not about(head).standard and args[:unwritten] != head.parameters[:unwritten]:
            return without_braces(head.at(head.body, args))
    return apply(head, *map(without_braces, args))


def _by_entries(constant: Named, body: Term, scope: Scope, bare: bool) -> list[Line]:
    writer, use = scope.writer, apply(constant, *constant.parameters)
    if isinstance(constant, Defined) and body.sort != BOOL:
        left, value = (writer.indexing.value_of(constant, e) for e in (use, scope.read_back(body)))
        return equation(writer.printer.flat.print(left), value, writer)
    name = math(writer.latex(use))
    if bare and isinstance(constant, Defined):
        return headed(f"{name} means that", sentence(body, scope))
    verb = "say that" if writer.phrase_of(constant) else "write"
    if writer.phrase_of(constant):
        name = f"{filled(use, scope, {})} (in symbols, {name})"
    if isinstance(constant, Opaque):
        return [Line(f"we {verb} {name} as a primitive notion")]
    return headed(f"we {verb} {name} to mean that", sentence(body, scope))


def _to_introduce(constant: Named, scope: Scope, writer: Writer) -> list[Var]:
    """Its arguments, the arrays and functions that it shows, and all else of an unusual sort."""
    explicit = constant.parameters[about(constant).implicit :]
    shown = _shown(constant.body) if isinstance(constant, Defined) else set()
    first = [
        each
        for each in constant.parameters
        if each in explicit or (isinstance(each.sort, Arrow) and each in shown)
    ]
    sizes = symbols_in((*map(scope.shape, first), *dict(about(constant).sizes).values()))
    others = sorted({*constant.parameters, *sizes} - {*first}, key=lambda e: (e.name, str(e.sort)))
    unusual = [e for e in others if e in shown | sizes and not writer.printer.is_usual(e)]
    return [*unusual, *first]


def _shown(term: Term) -> set[Term]:
    """Its symbols, but for those that only the definitions in it mention."""
    if isinstance(term, Lambda):
        return _shown(term.body)
    head, args = spine(term)
    unwritten = head.parameters[: about(head).implicit] if isinstance(head, Defined) else ()
    written = [arg for own, arg in zip_longest(unwritten, args) if arg is not None and arg != own]
    return {head}.union(*map(_shown, written))


def _as_tuple(constant: Defined, writer: Writer) -> str:
    """`name := (a, b, c)`, for a definition that only lists its values."""
    details, printer = about(constant), writer.printer.flat

    def entries(value: Term, indices: Sequence[Var]) -> str:
        if not indices:
            return printer.print(value, Level.MODULO)
        found, index = list[Term](), indices[0]
        while operation(value)[0] == "if":
            test, yes, no = operation(value)[1]
            if test != op("=", index, number(len(found) + writer.indexing.first, INT)):
                break
            found, value = [*found, yes], no
        if any(index in each.free for each in [*found, value]):
            raise ValueError(index)
        size = dict(details.sizes).get(index)
        if isinstance(size, Term) and simplified(size) != number(len(found) + 1, INT):
            raise ValueError(index)  # the list would show another shape
        return f"({', '.join(entries(each, indices[1:]) for each in [*found, value])})"

    implicit = constant.parameters[: details.implicit]
    explicit = constant.parameters[details.implicit :]
    is_plain = explicit and not details.notation and constant.itself is None
    if not is_plain or any(each.sort != INT for each in explicit):
        return ""
    try:
        return f"{printer.print(apply(constant, *implicit))} := {entries(constant.body, explicit)}"
    except ValueError:
        return ""


def explanation(original: Named, earlier: Sequence[Named], writer: Writer) -> str:
    """Its meaning, and its domain unless a definition that it uses has said the same."""
    constant, printer = writer.indexing.constant(original), writer.printer.flat
    words = [full_stop(writer.prose(about(original).meaning))]
    domain = stated_domain(original)
    is_inherited = any(stated_domain(each) == domain for each in needed(contents(original)))
    if domain != TRUE and not is_inherited and isinstance(constant, Defined):
        limits = [printer.print(part, Level.RELATION) for part in parts(constant.domain)]
        where = listing([math(limit) for limit in limits])
        alike = [e for e in earlier if stated_domain(e) == domain and not about(e).notation]
        if alike and sum(map(width, limits)) > NARROW:
            where = f"${printer.dialect.name(writer.name_of(alike[0]))}$ is"
        words.append(f"Defined where {where}.")
    return " ".join(filter(None, words))


def stated_domain(constant: Named) -> Term:
    is_stated = about(constant).stated_domain
    return constant.domain if is_stated and isinstance(constant, Defined) else TRUE


def dependence(constant: Named, writer: Writer) -> str:
    """Its unwritten symbols, where many are out of sight, and some formula changes them."""
    unwritten = constant.parameters[: about(constant).implicit]
    inherited = {
        each
        for inner in needed(contents(constant))
        for each in inner.parameters[: about(inner).implicit]
    }
    if len(inherited.intersection(unwritten)) < 3 or constant not in writer.varied:
        return ""
    return f"It depends on {listing([math(writer.printer.print(each)) for each in unwritten])}."


def _is_indicator(conditional: Term) -> bool:
    return operation(conditional)[1][1:] == tuple(number(each, conditional.sort) for each in (1, 0))


def equation(left: str, value: Term, writer: Writer) -> list[Line]:
    """`left := value`, by cases if the value is a conditional. The first case that fits holds."""
    cases, flat = list[tuple[str, str, str]](), writer.printer.flat
    while operation(value)[0] == "if" and not _is_indicator(value):
        test, yes, value = operation(value)[1]
        cases.append((flat.print(yes), "if", flat.print(test)))
    if not cases:
        return [Line(math(f"{left} := {writer.printer.print(value)}"))]
    cases.append((flat.print(value), "otherwise", ""))
    columns = max(width(case[0]) for case in cases) + max(width(case[2]) for case in cases)
    if width(left) + columns > WIDEST_CASES:
        items = [
            [Line(f"{math(v)} {word} {math(t) if t else ''}".rstrip())] for v, word, t in cases
        ]
        return [Line(f"{math(left)} is:"), *listed(items)]
    rows = r"\\".join(rf"\relax {each} & \text{{{word} }}{test}" for each, word, test in cases)
    return [Line(rf"\pfcfit{{${left} := \begin{{cases}}{rows}\end{{cases}}$}}")]
