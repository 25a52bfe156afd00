"""Formulas in words. Words only ever govern all that follows them, so they need no brackets."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from proofcheck.kernel.definitions import Defined, Opaque
from proofcheck.kernel.primitives import operation
from proofcheck.kernel.terms import BOOL, INT, REAL, Arrow, Sort, Term, Var, abstract, apply, spine
from proofcheck.language.expressions import index_range
from proofcheck.language.names import fresh
from proofcheck.language.notation import PHRASE_SYMBOL, about, arguments_of
from proofcheck.language.printing.forms import bounds
from proofcheck.language.printing.paper import members
from proofcheck.language.printing.spelling import width
from proofcheck.language.printing.templates import Level

from .algebra import Scope
from .formulas import NARROW, Line, ended, headed, listed, math, parts
from .prose import listing
from .ranges import has_functions
from .sizes import agree, declared, shape_of, symbols_in, unsized
from .spaces import array, is_array, is_set, mapping, sized_axes, space, value_sort

SHORT = 60  # letters that run on in a line, before formulas are set as a list
DEEPEST = 4  # lists within lists; a formula that needs more is set in symbols

_ELEMENTS: Mapping[Sort, str] = {INT: "integers", REAL: "reals", BOOL: "truth values"}


@dataclass(frozen=True)
class Subject:
    """Symbols where they are introduced. `after` follows their names in the formula."""

    names: tuple[str, ...]
    after: str = ""
    noun: tuple[str, str] = ("", "")  # for one, and for several
    aside: str = ""  # the range of a family
    quality: str = ""  # from a phrase, such as "compact"

    @property
    def formula(self) -> str:
        return math(", ".join(self.names) + self.after) + self.aside

    @property
    def kind(self) -> str:
        return self.noun[len(self.names) > 1]

    def as_real(self) -> "Subject":
        """Said to be real, if only a bound introduces it: another's noun could seem to be its."""
        is_bare = not self.kind and not re.match(r" \\(in|subseteq) |\\colon", self.after)
        return replace(self, noun=("a real", "reals")) if is_bare else self


def introduced(
    symbols: Sequence[Var], conditions: Sequence[Term], scope: Scope, *, phrases: bool = False
) -> tuple[list[Subject], list[Term]]:
    """Each symbol after those that its introduction mentions, and the conditions that are left."""
    left, subjects, started, done = list(conditions), list[Subject](), set[Var](), set[Var]()

    def introduce(symbol: Var) -> None:
        if symbol in started or symbol not in symbols:
            return
        started.add(symbol)
        usable = [each for each in left if each.free & (started - done) == {symbol}]
        guard = next((each for each in usable if _introduces(each, symbol, scope)), None)
        opening = f"{math(scope.latex(symbol))} is " if phrases and guard is None else None
        told = [e for e in usable if opening and (phrased(e, scope) or "").startswith(opening)]
        told = told if isinstance(symbol.sort, Arrow) else []
        needs = symbols_in(scope.shape(symbol))
        for each in told if guard is None else [guard]:
            left.remove(each)
            needs |= each.free
        for other in symbols:
            if other in needs:
                introduce(other)
        subject = _subject(symbol, guard, scope)
        qualities = [(phrased(each, scope) or "").removeprefix(opening or "") for each in told]
        subjects.append(replace(subject, quality=listing(qualities)))
        done.add(symbol)

    indices = {found[0] for each in conditions if (found := index_range(each))}
    kinds: dict[Sort, int] = {INT: 0, REAL: 2, BOOL: 2}
    for symbol in sorted(symbols, key=lambda e: 3 if e in indices else kinds.get(e.sort, 1)):
        introduce(symbol)
    return _merged(subjects), left


def _introduces(guard: Term, symbol: Var, scope: Scope) -> bool:
    if isinstance(symbol.sort, Arrow):
        return members(guard) == (symbol,) and scope.is_told(guard)
    name, sides = operation(guard)
    is_value = name == "=" and sides[0] == symbol and symbol not in sides[1].free
    stays_in_sort = symbol.sort == REAL or all(each.sort == INT for each in guard.free)
    is_fit = symbol.sort != BOOL and stays_in_sort and not has_functions(guard)
    return is_fit and (is_value or bounds(guard, symbol))


def _subject(symbol: Var, guard: Term | None, scope: Scope) -> Subject:
    printer, sort = scope.writer.printer.flat, symbol.sort
    name = printer.print(symbol)
    noun = ("an integer", "integers") if sort == INT else ("", "")
    if guard is not None:
        printed = printer.print(scope.translated(guard))
        if sort == REAL and (printer.sorts or {}).get(symbol.name.rstrip("'"), REAL) != REAL:
            noun = "a real", "reals"  # the legend says otherwise
        if not printed.startswith(f"{name} "):
            return Subject((printed,), noun=noun)
        after = printed.removeprefix(name)
        return Subject((name,), after, noun=("", "") if after.startswith(r" \in") else noun)
    if not isinstance(sort, Arrow):
        return Subject(
            (name,), "" if sort == INT else rf" \in {printer.dialect.sort(sort)}", noun=noun
        )
    shape = scope.shape(symbol)
    if is_array(sort) and (len(shape) == 1 or shape != unsized(sort)):
        return _array(symbol, scope)
    domain, values = mapping(sort, shape, scope.writer)
    if is_set(sort) and shape == unsized(sort) and arguments_of(sort) == [Arrow(INT, REAL)]:
        return Subject((name,), noun=("a set of sequences", "sets of sequences"))
    return Subject(
        (name,), rf" \subseteq {domain}" if is_set(sort) else rf"\colon {domain} \to {values}"
    )


def _array(symbol: Var, scope: Scope) -> Subject:
    """A vector, a matrix or a sequence; or else a family of vectors, matrices or numbers."""
    writer, shape, base = scope.writer, scope.shape(symbol), value_sort(symbol.sort)
    name = writer.printer.print(symbol)
    if shape == (None,):
        return Subject(
            (name,), noun=(f"a sequence of {_ELEMENTS[base]}", f"sequences of {_ELEMENTS[base]}")
        )
    count = len(shape) - min(sized_axes(shape), 2)
    letters, taken = list[str](), scope.context.symbols
    for _ in range(count):
        free = [fresh(Var(each, INT), taken) for each in ("hijkl" if len(shape) > 2 else "ijklh")]
        letter = min(free, key=lambda each: len(each.name))
        letters, taken = [*letters, writer.printer.print(letter)], taken | {letter}
    ranges = [
        rf"{e} \in {space(INT, size, writer)}" for e, size in zip(letters, shape, strict=False)
    ]
    return Subject(
        (writer.printer.dialect.subscripted(name, letters) if letters else name,),
        rf" \in {array(base, shape[count:], writer)}",
        aside=f" ({math(', '.join(ranges))})" if letters else "",
    )


def _merged(subjects: Sequence[Subject]) -> list[Subject]:
    """Neighbours of which the same is said: `d, n >= 1`."""
    merged = []
    for alike, run in groupby(subjects, lambda each: replace(each, names=())):
        names = tuple(name for each in run for name in each.names)
        # `k, n = 3` could seem to leave k free.
        are_apart = alike.after.startswith(" = ") or any(" " in name for name in names)
        merged += [
            replace(alike, names=e) for e in ([(n,) for n in names] if are_apart else [names])
        ]
    return merged


def let(subjects: Sequence[Subject]) -> str:
    """To follow "Let"."""
    said = list[str]()
    for (noun, quality), group in groupby(subjects, lambda each: (each.noun, each.quality)):
        run = list(group)
        kind = noun[len(run) > 1 or len(run[0].names) > 1]
        what = (" that are " if kind == noun[1] else " that is ").join(
            filter(None, [kind, quality])
        )
        formulas = [each.formula for each in run]
        again = "let " if said and " be " not in said[-1] else ""  # or "be" would reach back
        said += [f"{again}{listing(formulas)} be {what}"] if what else formulas
    has_clauses = len(said) > 1 and " be " in said[-2]
    return f"{', '.join(said[:-1])}, and {said[-1]}" if has_clauses else listing(said)


def named(subjects: Sequence[Subject], *, every: bool = False) -> str:
    """To follow "for" or "there is"."""
    said, has_noun = [], False
    for each in subjects:
        each = each.as_real() if has_noun else each
        has_noun |= bool(each.kind)
        said.append(f"{each.noun[1] if every else each.kind} {each.formula}".lstrip())
    return listing(said)


def phrased(formula: Term, scope: Scope) -> str | None:
    """A definition's phrase, if what that leaves out can be told from the sizes."""
    shown: dict[Term, Term] = {}
    if operation(formula)[0] == "exists":
        symbol, body, inside = scope.opened(spine(formula)[1][0], True)
        is_inhabited = members(body) == (symbol,) and inside.is_told(body)
        return f"{math(scope.latex(spine(body)[0]))} is not empty" if is_inhabited else None
    if operation(formula)[0] == "forall":
        indices, sizes, formula, scope = scope.ranges(formula, 2)
        varying = [each for each in spine(formula)[1] if each.free & {*indices}]
        whole = _entry_of(varying[0], indices, scope) if len(varying) == 1 else None
        if whole is None or not agree(scope.shape(whole)[1:], tuple(sizes), scope.context):
            return None
        shown[varying[0]] = whole
    head, args = spine(formula)
    if not isinstance(head, Defined | Opaque) or not (phrase := scope.writer.phrase_of(head)):
        return None
    values = dict(zip(head.parameters, args, strict=True))
    said = {each for each in values if each.name in PHRASE_SYMBOL.findall(phrase)}
    unwritten, in_use = head.parameters[: about(head).implicit], scope.context.symbols
    told = {each for each in unwritten if values[each] == each}
    # An unwritten symbol would be read as the statement's own, whatever the sizes say.
    mistaken = {each for each in unwritten if fresh(each, in_use) != each}
    for parameter, size in about(head).sizes:
        own, stated = shape_of(values[parameter], scope.shapes), declared(head, args)[parameter]
        if parameter in said and isinstance(size, tuple) and agree(own, stated, scope.context):
            told |= _lone_sizes(size) - mistaken
    if values.keys() - said - told or any(values[e] in shown for e in values.keys() - said):
        return None
    replaced = {each.name: shown[arg] for each, arg in values.items() if arg in shown}
    return filled(formula, scope, replaced) + " in each entry" * bool(shown)


def filled(use: Term, scope: Scope, replaced: Mapping[str, Term]) -> str:
    """The phrase of a definition, at its arguments."""
    head, args = spine(scope.translated(use))
    assert isinstance(head, Defined | Opaque)
    values = {each.name: arg for each, arg in zip(head.parameters, args, strict=True)} | {
        **replaced
    }
    printer = scope.writer.printer.flat
    return PHRASE_SYMBOL.sub(
        lambda found: math(printer.print(values[found[1]], Level.MODULO)), about(head).phrase
    )


def _lone_sizes(size: object) -> set[Var]:
    if isinstance(size, tuple):
        return set[Var]().union(*map(_lone_sizes, size))
    return {size} if isinstance(size, Var) else set()


def _entry_of(function: Term, indices: Sequence[Var], scope: Scope) -> Var | None:
    """`f`, if the function is `x -> f(x, r, c)`."""
    if not isinstance(function.sort, Arrow):
        return None
    symbol, body, _ = scope.opened(function)
    head, args = spine(body)
    is_entry = args == (symbol, *indices) and abstract(symbol, apply(head, *args)) == function
    return head if is_entry and isinstance(head, Var) and body.sort == REAL else None


def is_plain(formula: Term, scope: Scope) -> bool:
    """Whether it prints without any logic that could reach over what follows."""
    name, args = operation(formula)
    if name in ("forall", "exists"):
        return scope.entrywise(formula) is not None or phrased(formula, scope) is not None
    if name == "not":
        return operation(args[0])[0] != "exists"
    is_logic = name in ("implies", "or") or (name == "=" and args[0].sort == BOOL)
    return not is_logic and len(parts(formula)) == 1


def inline(formula: Term, scope: Scope) -> str:
    """In brackets, unless it is plain."""
    return phrased(formula, scope) or math(scope.latex(formula, Level.RELATION))


def sentence(formula: Term, scope: Scope, *, displayed: bool = False) -> list[Line]:
    """With `displayed`, the formula that it ends in has a line of its own."""
    lines = _in_words(formula, scope, displayed)
    is_too_deep = max(line.depth for line in lines) > DEEPEST
    return [_formulas([formula], scope, displayed)] if is_too_deep else lines


def clause(formula: Term, scope: Scope) -> list[Line]:
    """A whole hypothesis or item, which may say "for all" after a single formula."""
    if operation(formula)[0] == "forall" and not is_plain(formula, scope):
        words, body, inside = _for_all(formula, scope)
        if words and len(body) == 1 and is_plain(body[0], inside):
            return [Line(f"{inline(body[0], inside)} {words}")]
    return sentence(formula, scope)


def items(formulas: Sequence[Term], scope: Scope) -> list[list[Line]]:
    """One for each formula, but short relations in a row share theirs."""
    found = []
    for are_short, run in groupby(formulas, lambda each: _is_short([each], scope, NARROW)):
        if are_short:
            found.append([Line(listing([inline(each, scope) for each in run]))])
        else:
            found += [clause(each, scope) for each in run]
    return found


def _is_short(formulas: Sequence[Term], scope: Scope, room: int) -> bool:
    are_plain = all(is_plain(each, scope) for each in formulas)
    flat = scope.writer.printer.flat
    return are_plain and sum(width(flat.print(scope.translated(e))) for e in formulas) <= room


def _formulas(formulas: Sequence[Term], scope: Scope, displayed: bool) -> Line:
    said = [phrased(each, scope) for each in formulas]
    texts = [words or math(scope.latex(each)) for words, each in zip(said, formulas, strict=True)]
    return Line(listing(texts), kind="display" if displayed and not any(said) else "line")


def _together(formulas: Sequence[Term], scope: Scope, displayed: bool) -> list[Line]:
    if len(formulas) == 1:
        return sentence(formulas[0], scope, displayed=displayed)
    for each in formulas:
        scope = scope.assuming(each)
    if _is_short(formulas, scope, SHORT):
        return [_formulas(formulas, scope, displayed)]
    found = items(formulas, scope)
    return found[0] if len(found) == 1 else listed(found, "1" if displayed else "")


def _in_words(formula: Term, scope: Scope, displayed: bool) -> list[Line]:
    name, args = operation(formula)
    if is_plain(formula, scope):
        return [_formulas([formula], scope, displayed)]
    if name == "forall":
        words, body, inside = _for_all(formula, scope)
        return headed(f"{words},", _together(body, inside, displayed))
    if name in ("exists", "not"):
        return _there_is(args[0] if name == "not" else formula, scope, displayed, name == "not")
    if name == "implies":
        rest = sentence(args[1], inside := scope.assuming(args[0]), displayed=displayed)
        if guard := _guard(parts(args[0]), inside):
            return headed(f"if {guard}, then", rest)
        guards = listed(items(parts(args[0]), inside))
        return [Line("if:"), *ended(guards, ","), *headed("then", rest)]
    if name == "=" and is_plain(args[0], scope):
        rest = sentence(args[1], scope, displayed=displayed)
        return headed(f"{inline(args[0], scope)} if and only if", rest)
    if name == "or" and all(is_plain(each, scope) for each in args):
        return [Line(" or ".join(inline(each, scope) for each in args))]
    if name == "and":
        return _together(parts(formula), scope, displayed)
    return [_formulas([formula], scope, displayed)]


def _guard(formulas: Sequence[Term], scope: Scope) -> str:
    """Conditions to stand inside a sentence, if they are short enough."""
    is_single = len(formulas) == 1 and is_plain(formulas[0], scope)
    fits = is_single or sum(width(scope.latex(each)) for each in formulas) <= SHORT
    return listing([inline(each, scope) for each in formulas]) if fits else ""


def _for_all(formula: Term, scope: Scope) -> tuple[str, list[Term], Scope]:
    """The words for a run of "for all" with its short guards, and what they govern."""
    symbols, guards = list[Var](), list[Term]()
    while operation(formula)[0] == "forall" and not (symbols and is_plain(formula, scope)):
        symbol, formula, scope = scope.opened(spine(formula)[1][0], True)
        symbols.append(symbol)
        while operation(formula)[0] == "implies":
            guard, rest = spine(formula)[1]
            inside = scope.assuming(guard)
            others = introduced(symbols, [*guards, *parts(guard)], inside)[1]
            if others and not _guard(others, inside):
                break
            guards, formula, scope = [*guards, *parts(guard)], rest, inside
    subjects, others = introduced(symbols, guards, scope)
    condition = f" with {listing([inline(each, scope) for each in others])}" if others else ""
    return f"for all {named(subjects, every=True)}{condition}", parts(formula), scope


def _there_is(formula: Term, scope: Scope, displayed: bool, is_denied: bool) -> list[Line]:
    symbols, body = list[Var](), [formula]
    while operation(body[-1])[0] == "exists" and not (symbols and is_plain(body[-1], scope)):
        symbol, inner, scope = scope.opened(spine(body.pop())[1][0], True)
        symbols, body = [*symbols, symbol], [*body, *parts(inner)]
    for each in body:
        scope = scope.assuming(each)
    last = body.pop()  # the point of the sentence, so it introduces nothing
    subjects, others = introduced(symbols, body, scope)
    is_plural = len(symbols) > 1 or (is_denied and subjects[0].kind)
    verb = ("are" if is_plural else "is") + " no" * is_denied
    words = f"there {verb} {named(subjects, every=is_denied)}"
    lines = _together([*others, last], scope, displayed)
    return headed(f"{words} such that{',' * lines[0].text.startswith('for all')}", lines)
