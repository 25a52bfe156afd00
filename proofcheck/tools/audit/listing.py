"""A step's context as its finding lists it."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from ..prove.latex.asking import typed
from ..reading.latex.closing import Hypothesis
from ..reading.latex.names import Name
from ..reading.latex.printing import LATEX, TEXT, text
from ..reading.latex.table import Type
from ..reading.latex.tokens import Token
from .context import mentions
from .context.facts import Law, Origin
from .context.problems import Posed, Problem
from .findings import Used


def context(problem: Problem, posed: Posed, used: Collection[Hypothesis]) -> tuple[Used, ...]:
    formulas = (posed.reading.conclusion, *[each.formula for each in used])
    names = {name for each in formulas for name in each.free}
    kinds = {name: kind for name, kind in posed.reading.types.items() if name in names}
    return (*types(problem, kinds), *facts(posed, used), *_written_out(problem, posed))


def types(problem: Problem, kinds: Mapping[Name, Type]) -> Iterator[Used]:
    """A number is listed if it is taken for an integer, or might have been a matrix."""
    for name, kind in kinds.items():
        fact = problem.declared.get(name)
        is_notable = (name.letter.isupper() or kind.is_whole) and name not in problem.table.sizes
        if kind.axes or kind.takes or (is_notable and not fact):
            plain, latex = (typed({name: kind}, each)[0] for each in (TEXT, LATEX))
            origin, token = ("declaration", fact.token) if fact else ("taken from its use", None)
            yield Used(plain, latex, origin, token)


def facts(posed: Posed, used: Iterable[Hypothesis]) -> Iterator[Used]:
    for each in used:
        fact = posed.source(each)
        origin, token = (fact.origin, fact.token) if fact else (Origin.CONVENTION, None)
        origin = Origin.LAW if isinstance(each, Law) else origin
        yield Used(text(each.formula), LATEX.formula(each.formula), origin.value, token)


def _written_out(problem: Problem, posed: Posed) -> Iterator[Used]:
    words = " is written out by its definition"
    for name, equation in posed.reading.table.defined.items():
        others = [each.names for each in posed.facts if each.defines != mentions.stem(name)]
        if mentions.stem(name) in mentions.names(problem.claim).union(*others):
            latex = rf"{name.latex()} \text{{{words}}}"
            yield Used(name.text() + words, latex, Origin.DEFINITION.value, equation.token)


def unchecked(context: Iterable[Used]) -> str:
    """That a proof believes the text, if it does."""
    places = [place(e.token) for e in context if e.origin == Origin.TEXT and e.token]
    listed = ", ".join(dict.fromkeys(places))
    return f"It rests on a claim in the text that was not checked ({listed})." if places else ""


def place(token: Token) -> str:
    return f"{token.file}:{token.line}"


def sentence(words: str) -> str:
    """A formula at its start keeps its case."""
    first = words.split(" ")[0]
    is_word = first.isalpha() and first.isascii() and (len(first) > 1 or first == "a")
    words = words[0].upper() + words[1:] if is_word else words
    return words if words.endswith((".", "?")) else f"{words}."
