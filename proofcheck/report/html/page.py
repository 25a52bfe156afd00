"""The page. It loads nothing, and its one script only keeps the reader's place."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from hashlib import sha256
from importlib.resources import files
from itertools import takewhile

from markupsafe import Markup

from proofcheck.checking.bundled import is_bundled
from proofcheck.checking.failures import failed_checks
from proofcheck.checking.results import Leg, Outcome, Result
from proofcheck.kernel.terms import Lambda, Term, Var, apply, subterms
from proofcheck.language.claims import Claim, Point
from proofcheck.language.matrices import Matrix
from proofcheck.language.notation import about
from proofcheck.language.printing.templates import Level
from proofcheck.tools.certify.studies import DIGITS

from ..graph import Graph
from ..outline import Certified, Exhibit, Outline, key
from ..records import shown_goal
from ..typesetting import exhibits, legend
from ..typesetting.blocks import Composer, Heading, Proved, Stated
from ..typesetting.definitions import (
    Glossary,
    Named,
    definition_lines,
    dependence,
    explanation,
    needed,
)
from ..typesetting.formulas import Line, Writer, math, parts
from ..typesetting.matrices import matrix_lines, matrix_terms, named_matrices
from ..typesetting.numbers import bound, exact
from ..typesetting.prose import full_stop, listing
from ..typesetting.statements import fragment, statement
from .lookup import Introductions, linked, unwritten
from .text import PageWriter, formula, paragraphs, printable, sentence, templates


def render_page(outline: Outline, compose: Composer) -> str:
    """It has every part, whatever the configuration's `parts` is."""
    # What failed under a listed result is shown too, though it be a helper or not selected.
    under = [each for top in outline.results for each in top.underlying()]
    unlisted = [
        each
        for each in dict.fromkeys([*outline.failed_helpers, *under])
        if not each.ok and each.claim not in outline.numbers
    ]
    listed = [*outline.results, *unlisted, *outline.cited]
    below = {each for top in listed for each in top.underlying()}.difference(listed)
    helpers = [each for each in outline.found.values() if each in below]
    helpers.sort(key=lambda each: each.id)
    anchors = _anchors([each.claim for each in [*listed, *helpers]])
    printed = [term for each in listed for term in _printed_terms(each, outline.tables_of(each))]
    printed += [each.claim.statement for each in helpers]
    blocks, general = compose(outline, printed)
    writer = PageWriter(**vars(general))
    stated = {each.claim: each for each in blocks if isinstance(each, Stated)}
    opening = list(takewhile(lambda each: not isinstance(each, Heading), blocks))
    topics = {outline.label_of(each): n for n, each in enumerate(outline.main, start=1)}
    link = Markup('<a href="#{}">{}</a>').format
    links = {outline.labels[c]: link(anchors[c], n) for c, n in outline.numbers.items()}
    links |= {label: link(f"section-{n}", n) for label, n in topics.items()}
    matrices = named_matrices(outline.matrices)
    entries = {
        each.claim: Entry(
            each,
            anchors[each.claim],
            outline.tables_of(each),
            matrices,
            writer,
            stated.get(each.claim),
        )
        for each in listed
    }
    names = _names(list(entries.values()))
    defined = {c: at for each in reversed(entries.values()) for c, at in each.places.items()}
    for each in helpers:
        entries[each.claim] = Entry(each, anchors[each.claim], (), matrices, writer, None, defined)
    whole_graph = Graph(listed)
    script = "\n" + files(__package__).joinpath("templates/page.js").read_text("utf-8")

    environment = templates()
    environment.filters |= {
        "words": writer.words,
        "stop": full_stop,
        "formula": formula,
        "sentence": partial(sentence, links=links),
        "paragraphs": partial(paragraphs, links=links),
        "kind": lambda block: type(block).__name__,
        "run_in": _run_in,
        "exact": lambda value: formula(exact(Fraction(value))),
        "bound": lambda value, way, digits=DIGITS: formula(bound(value, way, digits)),
    }
    environment.globals |= {
        "paper": outline.paper,
        "outline": outline,
        "anchors": anchors,
        "about": about,
        "proved_apart": {each.claim for each in blocks if isinstance(each, Proved)},
        "introductions": Introductions(outline.paper),
        "dependents": _dependents(whole_graph, helpers),
        "is_bundled": is_bundled,
        "failed_checks": failed_checks,
        "exhibits": exhibits,
        "graph": Graph([*outline.results, *unlisted]),
        "whole_graph": whole_graph,
    }
    page = environment.get_template(
        "page.html"
    ).render(
        title=outline.config.title,
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        contents=[],  # each heading enters itself
        headline=[outline.found[c] for c in outline.paper.headline if c in outline.numbers],
        first_blocks=opening,
        blocks=blocks[len(opening) :],
        topics=topics,
        entries=entries,
        helpers=_grouped(helpers),
        names=names,
        unlisted=unlisted,
        failed=[each for each in listed if not each.ok],
        failed_studies=[e for e in outline.studies if any(r.error is None for r in e.content.rows)],
        counts=Counter(each.status for each in outline.results if each.ok),
        status_key=legend.STATUS_KEY,
    )
    return printable(page)


def _run_in(line: Line) -> tuple[str, str]:
    """The bold words that start a paragraph, if any do, and the rest."""
    found = re.fullmatch(r"(?:\\small)?\\textbf\{([^{}]*)\.\} (.*)", line.text, re.DOTALL)
    return (found[1], found[2]) if found else ("", line.text)


def _anchors(claims: Sequence[Claim]) -> dict[Claim, str]:
    """From the id, so that a link to a result outlives its number."""
    anchors, seen = {}, Counter[str]()
    for claim in claims:
        seen[name := key(claim.id)] += 1
        anchors[claim] = f"result-{name}~{seen[name]}" if seen[name] > 1 else f"result-{name}"
    return anchors


def _grouped(results: Sequence[Result]) -> dict[str, list[Result]]:
    """By the first part of their ids."""
    groups: dict[str, list[Result]] = {}
    for each in results:
        groups.setdefault(each.id.partition(".")[0], []).append(each)
    return groups


def _dependents(
    graph: Graph, helpers: Sequence[Result]
) -> dict[Result, tuple[list[Result], list[Result]]]:
    """What uses each result, and the other results of the graph that rest on it."""
    shown = [node.result for node in graph.nodes]
    under = {each: set(each.underlying()) for each in shown}
    users = {each: graph.users(each) for each in shown}
    users |= {each: [e for e in [*shown, *helpers] if each in e.uses] for each in helpers}
    return {
        result: (direct, [each for each in shown if result in under[each] and each not in direct])
        for result, direct in users.items()
    }


def _names(entries: Sequence["Entry"]) -> dict[str, dict[Result, str]]:
    """The index: for each name, a place in each entry that has it."""
    found: dict[str, dict[Result, str]] = {}
    for entry in entries:
        constants = [*entry.definitions, *entry.matrices]
        taken: list[Var] = [symbol for _, symbol in unwritten(constants)]
        named: list[Named | Var] = [*constants, *entry.claim.symbols, *taken]
        for each in named:
            place = entry.places.get(each, entry.anchor)
            found.setdefault(each.name, {}).setdefault(entry.result, place)
    return {name: found[name] for name in sorted(found, key=lambda name: (name.lower(), name))}


def _supposed(claim: Claim, outcome: Outcome) -> list[Term]:
    """What a step takes as given, beyond the claim's hypotheses: its case, say."""
    given = {part for each in claim.hypotheses for part in parts(each)}
    in_force = outcome.step.hypotheses if outcome.step and shown_goal(outcome) is not None else ()
    return [part for each in in_force for part in parts(each) if part not in given]


def _steps(result: Result) -> Iterator[tuple[Outcome, int, list[Term]]]:
    """Each step, the number of an earlier one whose suppositions it shares (or 0), and its own."""
    first: dict[tuple[Term, ...], int] = {(): 0}
    for number, outcome in enumerate((e for e in result.outcomes if e.leg == Leg.STEP), start=1):
        terms = _supposed(result.claim, outcome)
        shared = next(n for n in range(len(terms), -1, -1) if tuple(terms[:n]) in first)
        yield outcome, first[tuple(terms[:shared])], terms[shared:]
        first.setdefault(tuple(terms), number)


def _variants(result: Result, leg: Leg) -> list[tuple[Claim, Outcome]]:
    return [(each.variant, each) for each in result.outcomes if each.variant and each.leg == leg]


def _witness(result: Result) -> list[Term]:
    """One that failed may not even fit the statement, and is not shown."""
    point = result.claim.counterexample if result.ok else None
    return list(result.claim.values(point or {}).values())


def _printed_terms(result: Result, tables: Sequence[Exhibit[Certified]]) -> list[Term]:
    claim = result.claim
    terms = [each.statement for each in (claim, *claim.checks.near_misses, *result.assumes)]
    terms += _witness(result)
    for miss, outcome in _variants(result, Leg.NEAR_MISS):
        terms += miss.values(miss.counterexample or {}).values() if outcome.passed else ()
    for each in claim.checks.instances:
        terms += claim.values(each.point).values()
    terms += [term for each in result.outcomes if (term := shown_goal(each)) is not None]
    terms += dict.fromkeys(term for each in result.outcomes for term in _supposed(claim, each))
    terms += [term for table in tables for term in table.content.terms]
    if result.ok:
        terms += matrix_terms(claim.matrices)
    return terms


def _as_in(
    section: Writer, own: Mapping[Named, str], constants: Sequence[Named]
) -> dict[Named, str]:
    """A prime that the section gave stays, and a name that it then takes gets another."""
    given = {each: name for each in constants if (name := section.name_of(each)) != each.name}
    names = {**own, **given}
    for each in own:
        while each not in given and any(e is not each and names[e] == names[each] for e in names):
            names[each] += "'"
    return names


class Entry:
    """It defines every name that it prints, so that it can be read alone.

    One that is given the names `defined` elsewhere is brief. It has only its statement, and
    links to the definitions, unless one is missing or would go by another name.
    """

    def __init__(
        self,
        result: Result,
        anchor: str,
        tables: Sequence[Exhibit[Certified]],
        matrices: Mapping[Term, Matrix],
        writer: PageWriter,
        text: Stated | None,
        defined: Mapping[Named | Var, str] | None = None,
    ) -> None:
        self.anchor, self.is_brief = anchor, defined is not None
        self.result, self.claim, self.text = result, result.claim, text
        self._matrices = matrices if result.ok else {}  # their shapes may be what failed
        terms = [self.claim.statement] if self.is_brief else _printed_terms(result, tables)
        constants, primed = Glossary().enter(terms)
        primed = _as_in(text.writer, primed, constants) if text else primed
        self._writer = writer.renaming(primed)
        self.stated = needed([self.claim.statement, *_witness(result)])
        self.places: dict[Named | Var, str] = {}
        if defined and not primed and all(each in defined for each in constants):
            self.places, constants = {each: defined[each] for each in constants}, []
        self.symbols_explained = [] if self.is_brief else list(self.claim.symbols)
        explained: list[Named | Var] = [*self.symbols_explained, *constants]
        self.places |= {each: f"at-{anchor}:{n}" for n, each in enumerate(explained, start=1)}
        written = set(subterms(self.claim.statement))
        self.to_look_up = [each for each in self.places if each in written]

        shown = self.claim.matrices if result.ok and not self.is_brief else ()
        own = named_matrices(shown)
        self.matrices = [each for each in constants if each in own]
        self.definitions = [each for each in self.stated if each in constants and each not in own]
        self.further = [each for each in constants if each not in own and each not in self.stated]
        self.products = [each for each in shown if not each.definition]
        checked = replace(result, outcomes=()) if self.is_brief else result
        self.steps = list(_steps(checked))
        self.misses = _variants(checked, Leg.NEAR_MISS)
        self.instances = _variants(checked, Leg.INSTANCE)
        told = (Leg.STEP, Leg.NEAR_MISS, Leg.INSTANCE)
        self.others = [each for each in checked.outcomes if each.leg not in told]

    def label(self, named: Named | Var) -> Markup:
        if isinstance(named, Var) or not about(named).notation:
            return formula(self._spelled(named))
        return formula(self._writer.latex(apply(named, *named.parameters)))

    def _spelled(self, named: Named | Var) -> str:
        writer = self.text.writer if self.text else self._writer
        name = named.name if isinstance(named, Var) else writer.name_of(named)
        return self._writer.printer.dialect.name(name)

    def linked(self, statement: Markup) -> Markup:
        """A name that the statement also binds may be another thing there, and has no link."""
        names = [
            (self._spelled(each), self.places[each])
            for each in self.to_look_up
            if not about(each).notation
        ]
        bound = [each for each in subterms(self.claim.statement) if isinstance(each, Lambda)]
        for each in bound:
            plain = each.name.lstrip("#")
            # The printer primes a bound name that would hide another.
            names += [(self._writer.printer.dialect.name(plain + "'" * n), "") for n in range(3)]
        return linked(statement, {re.sub("</?math>", "", formula(n)): at for n, at in names})

    def declaration(self, symbol: Var) -> Markup:
        return formula(self._writer.printer.declarations([symbol])[0])

    def taking(self, symbol: Var) -> list[Named]:
        """The definitions that depend on the symbol, and whose meanings speak of it."""
        takers = [each for each, taken in unwritten(self.stated) if taken == symbol]
        return [each for each in takers if f"${symbol.name}$" in about(each).meaning]

    def statement(self, claim: Claim) -> Markup:
        return paragraphs(statement(claim, self._writer))

    def formulas(self, formulas: Sequence[Term]) -> Markup:
        return paragraphs(fragment(formulas, self._writer))

    def goal(self, outcome: Outcome) -> Markup:
        term = shown_goal(outcome)
        return Markup() if term is None else formula(self._writer.latex(term))

    def inline(self, formulas: Sequence[Term]) -> Markup:
        printer, indexing = self._writer.printer.flat, self._writer.indexing
        printed = [printer.print(indexing.translated(each), Level.RELATION) for each in formulas]
        return sentence(listing(list(map(math, printed))))

    def point(self, point: Point, claim: Claim) -> Markup:
        return sentence(self._writer.point(point, claim.statement.free))

    def definition(self, constant: Named) -> Markup:
        writer = self._writer
        if constant in self._matrices:
            lines = matrix_lines(self._matrices[constant], "", writer)
        else:
            lines = definition_lines(constant, "", writer)
        notes = [explanation(constant, (), writer), dependence(constant, writer)]
        note = sentence(" ".join(filter(None, notes)))
        return paragraphs(lines) + (Markup('<p class="note">{}</p>').format(note) if note else "")

    def product(self, matrix: Matrix) -> Markup:
        return paragraphs(matrix_lines(matrix, "", self._writer))
