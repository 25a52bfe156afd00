"""What a paper means by a formula that has been parsed, where that is not what it says."""

from dataclasses import replace

from ...reading.latex.names import Name
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import subjects
from . import mentions
from .appearance import has_lone
from .derivatives import with_gradients
from .iterates import with_iterates
from .parameters import with_parameters


def meant(written: Syntax) -> Syntax:
    for rewrite in (with_gradients, with_iterates, _signed, with_parameters, _passed, _tagged):
        written = rewrite(written)
    found = _reaching(written)
    strays = {name for each in written.walk() for name in _summed(each)} & mentions.names(found)
    return written if strays else found


def _signed(syntax: Syntax) -> Syntax:
    """x_+ may be the next point or a positive part, so it is a name of its own."""
    if syntax.kind == "positive" and syntax.parts[0].kind == "name":
        label = Syntax("name", syntax.token, name=Name("plus"))
        return Syntax("sub", syntax.token, "", (*syntax.parts, label))
    return syntax.with_parts(*map(_signed, syntax.parts))


def _passed(formula: Syntax) -> Syntax:
    """In R(f) = E[f(x)] the first f is the function as a whole, and gets a name of its own."""
    parts = list(formula.walk())
    calls = [each.parts for each in parts if each.kind == "call" and has_lone(each.parts[1])]
    bound = {name for each in parts if each.kind in ("over", "forall") for name in each.names()}
    heads = {head for head, _ in calls if (e := mentions.head(head)) and e.letter in "fgh"}
    heads = {each for each in heads if mentions.head(each) not in bound}

    def whole(function: Syntax) -> Syntax:
        if function.kind == "name":
            return replace(function, name=function.name._replace(form="(·)"))
        return function.with_parts(whole(function.parts[0]), *function.parts[1:])

    def visit(syntax: Syntax) -> Syntax:
        if syntax.kind == "brackets":
            return syntax.with_parts(*[whole(e) if e in heads else visit(e) for e in syntax.parts])
        return syntax.with_parts(*map(visit, syntax.parts))

    return visit(formula) if heads else formula


def _tagged(syntax: Syntax) -> Syntax:
    """In (1) + (2) ≤ c the terms are names, of what is marked so elsewhere."""

    def named(term: Syntax) -> Syntax:
        is_tag = term.kind == "brackets" and not term.parts[1:] and term.parts[0].text.isdigit()
        if not (is_tag and syntax.kind in ("term", "relation")):
            return _tagged(term)
        return Syntax("name", term.token, name=Name(f"({term.parts[0].text})"))

    return syntax if syntax.kind == "sub" else syntax.with_parts(*map(named, syntax.parts))


def _summed(syntax: Syntax) -> set[Name]:
    return {*subjects(syntax.parts[1:])} if (syntax.kind, syntax.text) == ("big", "sum") else set()


def _reaching(syntax: Syntax) -> Syntax:
    """A sum takes in the terms after it that have its index, which means nothing outside it."""
    parts = list(map(_reaching, syntax.parts))
    for at in reversed(range(len(parts) - 1)) if syntax.kind == "sum" else ():
        term, inside = parts[at].parts[0], list[Syntax]()
        last = term.parts[-1] if term.kind == "product" and term.parts[-1].text != "/" else None
        big = last.parts[0] if last else term
        for each in parts[at + 1 :]:
            if not _summed(big) & mentions.names(each):
                break
            inside.append(each)
        if inside and parts[at].text == "+":
            body = syntax.with_parts(parts[at].with_parts(big.parts[0]), *inside)
            whole = big.with_parts(Syntax("brackets", big.token, "(", (body,)), *big.parts[1:])
            whole = term.with_parts(*term.parts[:-1], last.with_parts(whole)) if last else whole
            parts[at : at + 1 + len(inside)] = [parts[at].with_parts(whole)]
    return syntax.with_parts(*parts)
