"""Claims and definitions as a paper sets them, from their terms alone. Both renderers use this.

    statement(claim, writer)                      Let ..., and suppose that ... . Then <display>.
    statement(claim, writer, abbreviations(claim))   the same, with its short definitions in place
    definitions.definition_lines(constant, words, writer)   For ..., <formula>. <words>
    fragment(formulas, writer)                    formulas whose symbols were introduced elsewhere

Each gives `Line`s: our own ASCII words with `$formulas$`, and never an author's free text. A line's
`kind` is "prose", "display", or "line" for one that may have a `depth` and a `mark` in a list.
`latex.document.typeset` and `html.text.paragraphs` set them. A display breaks to fit its column.

A statement introduces every symbol of its term. It explains no definition but those that it is
asked to write out: print the others first, which `definitions.needed` lists. A definition leaves
the sort of an unwritten number to the legend, unless the writer was made with no usual sorts.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.primitives import TRUE
from proofcheck.kernel.terms import BOOL, Term, apply, spine, subterms
from proofcheck.language.claims import Claim
from proofcheck.language.notation import about
from proofcheck.language.printing.dialects import Latex
from proofcheck.language.printing.printer import Printer
from proofcheck.language.printing.spelling import width
from proofcheck.status import Status

from .algebra import Scope
from .definitions import needed
from .formulas import Line, Writer, capitalised, ended, headed, listed, math, parts
from .prose import listing
from .sentences import clause, inline, introduced, is_plain, items, let, sentence
from .sizes import read_outside

LONGEST_ABBREVIATION = 36


def statement(claim: Claim, writer: Writer, written_out: Collection[Defined] = ()) -> list[Line]:
    given = [part for each in claim.hypotheses for part in parts(each) if part != TRUE]
    given = [part for each in given for part in parts(_written_out(each, written_out))]
    # What holds of all functions holds of those on R^m. What fails might not fail there.
    witness = (claim.counterexample or {}) if claim.expected == Status.REFUTED else None
    general = claim.symbols if witness is None else ()
    scope, terms = Scope.of(
        given, [claim.conclusion], writer, general=general, symbols=claim.symbols, witness=witness
    )
    subjects, left = introduced(claim.symbols, terms[:-1], scope, phrases=True)
    lines = _supposed(f"Let {let(subjects)}" if subjects else "", left, scope)

    conclusion = sentence(terms[-1], scope, displayed=True)
    values = [e for e in needed(terms) if isinstance(e, Defined) and e in written_out]
    equations = [_equation(each, scope) for each in values if _is_value(each)]
    if equations:
        conclusion = headed(
            f"{'Then, with' if lines else 'With'} {listing(equations)},", conclusion
        )
    elif lines or conclusion[0].mark:
        comma = "," * conclusion[0].text.startswith("for all")
        conclusion = headed(f"Then{comma}" if lines else "All of these hold", conclusion)
    else:
        conclusion[0] = replace(conclusion[0], text=capitalised(conclusion[0].text))
    if lines and not lines[-1].depth:
        conclusion = headed(lines.pop().text, conclusion)
    return [
        replace(each, kind="prose") if each.kind == "line" and not each.depth else each
        for each in [*lines, *ended(conclusion), *_outside(terms, scope)]
    ]


def abbreviations(claim: Claim) -> list[Defined]:
    """The short definitions that `statement` can write out: named values, and whole hypotheses."""
    whole = [part for each in claim.hypotheses for part in parts(each)]
    rest = [claim.conclusion, *[arg for each in whole for arg in spine(each)[1]]]
    found = []
    for each in needed([claim.statement]):
        if isinstance(each, Defined) and each.itself is None and not about(each).phrase:
            is_hypothesis = each.body.sort == BOOL and each not in needed(rest)
            is_hypothesis &= any(spine(hypothesis)[0] is each for hypothesis in whole)
            is_value = _is_value(each) and _keeps_its_symbols(each, claim)
            is_short = width(Printer(Latex()).print(each.body)) <= LONGEST_ABBREVIATION
            found += [each] if is_short and (is_hypothesis or is_value) else []
    return found


def fragment(formulas: Sequence[Term], writer: Writer) -> list[Line]:
    """Their conjunction, with entries and sums as they are, since no size is said."""
    conjuncts = [part for each in formulas for part in parts(each)]
    scope, terms = Scope.of([], conjuncts, writer, shapes={})
    found = items(terms, scope)
    return ended(found[0] if len(found) == 1 else listed(found))


def _supposed(opening: str, hypotheses: Sequence[Term], scope: Scope) -> list[Line]:
    """A hypothesis with logic in it ends a sentence of its own, or else is an item of a list."""
    plain = [each for each in hypotheses if is_plain(each, scope)]
    others = [clause(each, scope) for each in hypotheses if each not in plain]
    verb = f"{opening}, and suppose" if opening else "Suppose"
    if len(others) > 1 or any(len(each) > 1 for each in others):
        return ended(headed(f"{verb} that", listed([*items(plain, scope), *others], "a")))
    clauses = [listing([inline(each, scope) for each in plain])] if plain else []
    clauses += [each[0].text for each in others]
    said = [f"{v} that {e}." for v, e in zip([verb, "Suppose also"], clauses, strict=False)]
    return [Line(" ".join(said) or f"{opening}.")] if said or opening else []


def _outside(terms: Sequence[Term], scope: Scope) -> list[Line]:
    writer = scope.writer
    names = [
        math(writer.printer.dialect.name(writer.name_of(each)))
        for each in read_outside(terms, scope.context)
    ]
    words = "outside the stated shape, if any, follow the same formula."
    return [Line(f"Entries of {listing(names)} {words}")] if names else []


def _written_out(hypothesis: Term, constants: Collection[Defined]) -> Term:
    head, args = spine(hypothesis)
    return (
        head.at(head.body, args) if isinstance(head, Defined) and head in constants else hypothesis
    )


def _is_value(constant: Defined) -> bool:
    return constant.body.sort != BOOL and about(constant).implicit == len(constant.parameters)


def _keeps_its_symbols(constant: Defined, claim: Claim) -> bool:
    """Whether it stands for one value throughout the claim."""
    others = [each for each in needed([claim.statement]) if isinstance(each, Defined)]
    terms = [claim.statement, *[each.body for each in others if _is_value(each)]]
    uses = [
        e for term in terms for e in subterms(term) if e != constant and spine(e)[0] is constant
    ]
    is_own = all(spine(each)[1] == constant.parameters for each in uses)
    is_shown = any(constant in subterms(term) for term in terms)
    return is_own and is_shown and set(constant.parameters) <= set(claim.symbols)


def _equation(constant: Defined, scope: Scope) -> str:
    indexing, printer = scope.writer.indexing, scope.writer.printer.flat
    sides = apply(constant, *constant.parameters), constant.body
    return math(" = ".join(printer.print(indexing.value_of(constant, each)) for each in sides))
