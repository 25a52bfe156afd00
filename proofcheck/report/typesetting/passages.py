"""Running text: an author's words, with references and with formulas that come from terms."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.primitives import op, operation
from proofcheck.kernel.terms import BOOL, INT, Arrow, Term, Var, apply
from proofcheck.language.claims import Claim
from proofcheck.language.notation import about
from proofcheck.language.papers import REFERENCE
from proofcheck.tactics.proof import Step

from .algebra import Scope
from .definitions import Named, defining
from .formulas import Line, Writer, ended, has_norm_brackets, math, parts
from .prose import listing, lowered
from .ranges import simplified
from .sentences import clause, inline

BESIDE = r"\pfcbeside "  # between formulas of one display; a line may end there


@dataclass(frozen=True)
class Reference:
    names: tuple[str, ...]  # ids, or the key of a topic


@dataclass(frozen=True)
class Quoted:
    """The formula of a step, in the proof of `claim`."""

    claim: Claim
    step: Step
    formula: Term
    is_displayed: bool = False


Piece = str | Reference | Quoted


def with_references(text: str) -> list[Piece]:
    return [
        Reference(tuple(name.strip() for name in each.split(","))) if position % 2 else each
        for position, each in enumerate(REFERENCE.split(text))
    ]


def passage(
    pieces: Sequence[Piece], writer: Writer, refer: Callable[[Sequence[str]], str]
) -> list[Line]:
    """A mark of punctuation after a display belongs to that display."""
    lines, text = list[Line](), ""
    for piece in pieces:
        if isinstance(piece, str):
            if lines and not text and re.match(r"[.,;:]", piece):
                lines, piece = ended(lines, piece[0]), piece[1:]
            text += " " * piece[:1].isspace() + writer.prose(piece) + " " * piece[-1:].isspace()
        elif isinstance(piece, Reference):
            text += refer(piece.names)
        elif piece.is_displayed:
            lines += [Line(text.strip(), kind="prose"), display(quoted(piece, writer))]
            text = ""
        else:
            text += quoted(piece, writer)
    return [line for line in [*lines, Line(text.strip(), kind="prose")] if line.text]


def quoted(piece: Quoted, writer: Writer, with_sizes: bool = True) -> str:
    """The sizes are those that its claim and its place in the proof give to its symbols."""
    given, others = piece.step.hypotheses, [piece.claim.conclusion, piece.formula]
    symbols = piece.formula.free.union(*[each.free for each in (*others, *given)])
    general = sorted(symbols, key=lambda each: (each.name, str(each.sort)))
    with_sizes &= any(isinstance(each.sort, Arrow) for each in piece.formula.free)
    scope, terms = Scope.of(
        given, others, writer, general=general, shapes=None if with_sizes else {}
    )
    return run_in([_with_simple_size(each) for each in parts(terms[-1])], scope)


def _with_simple_size(formula: Term) -> Term:
    relation, sides = operation(formula)
    is_size = relation == "=" and isinstance(sides[0], Var) and sides[0].sort == INT
    return op("=", sides[0], simplified(sides[1])) if is_size else formula


def run_in(formulas: Sequence[Term], scope: Scope) -> str:
    """Their conjunction, inside a sentence. Only the last may say its logic in words."""
    *first, last = [part for each in formulas for part in parts(each)]
    said = clause(last, scope)
    is_clear = len(said) == 1 and not first
    ending = said[0].text if is_clear else inline(last, scope)
    return listing([*[inline(each, scope) for each in first], ending])


def display(text: str) -> Line:
    return Line(text.replace("$ for all ", r"$\quad for all "), kind="display")


def side_by_side(formulas: Sequence[str], stop: str) -> list[Line]:
    return [display(f",{BESIDE}".join(formulas) + stop)] if formulas else []


def displayed(constants: Sequence[Named], writer: Writer, stop: str) -> list[Line]:
    """Definitions as bare formulas. Those that are one formula each stand side by side."""
    lines, run = list[Line](), list[str]()
    for each in constants:
        own = defining(each, writer, bare=True)
        if len(own) == 1 and not is_formula(each):
            run.append(own[0].text)
        else:
            lines, run = [*lines, *side_by_side(run, ","), *ended(_on_one_line(own), ",")], []
    lines += side_by_side(run, ",")
    return [*lines[:-1], replace(lines[-1], text=lines[-1].text[:-1] + stop)]


def _on_one_line(lines: list[Line]) -> list[Line]:
    """A short list as a sentence, if no item but the last has words that could reach further."""
    head, *rest = lines
    are_plain = all(re.fullmatch(r"\$[^$]*\$;", each.text) for each in rest[:-1])
    is_flat = head.text.endswith("that:") and all(e.mark and e.depth == 1 for e in rest)
    if rest and not (is_flat and are_plain):
        return lines
    items = ", and ".join(each.text.removesuffix(";") for each in rest)
    return [Line(f"{head.text.removesuffix(':')} {items}".rstrip(), kind="display")]


def is_formula(constant: Named) -> bool:
    return not isinstance(constant, Defined) or constant.body.sort == BOOL


def glosses(constants: Sequence[Named], text: str, said: set[str], writer: Writer) -> str:
    """The usual notions that this LaTeX shows in symbols, unless they were `said`, as they now are.

    A phrase, such as "is compact", speaks for itself.
    """
    meanings = []
    for each in constants:
        details, written = about(each), math(writer.latex(apply(each, *each.parameters)))
        name = writer.printer.dialect.name(each.name)
        template = details.notation.latex if details.notation else name
        is_in_legend = writer.has_norms and has_norm_brackets(template) and not is_formula(each)
        if _shows(text, template) and not is_in_legend and written not in said:
            verb = "means that" if is_formula(each) else "is"
            meanings.append(f"{written} {verb} {in_brief(details.meaning, writer)}")
            said.add(written)
    return f"Here {'; '.join(meanings)}." if meanings else ""


def in_brief(meaning: str, writer: Writer) -> str:
    """Its first sentence, to go on inside another."""
    return lowered(writer.prose(meaning.split(". ")[0])).removesuffix(".")


def _shows(text: str, template: str) -> bool:
    """Whether it has all the fixed parts of a notation."""
    text = re.sub(r"\\penalty\d+|\s", "", text)
    fixed = re.split(r"\$\(?\w+'*\)?", template.removeprefix("(").removesuffix(")"))
    return all(re.sub(r"\s", "", each) in text for each in fixed)
