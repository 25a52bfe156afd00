"""The page, from the results alone. It holds no script, and loads nothing."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from jinja2 import Environment, PackageLoader, StrictUndefined

from proofcheck.checking.bundled import is_bundled
from proofcheck.checking.comparisons import Filled
from proofcheck.checking.failures import failed_checks
from proofcheck.checking.results import Result
from proofcheck.language.claims import Claim
from proofcheck.language.papers import Paper
from proofcheck.language.printing.dialects import Latex
from proofcheck.language.printing.printer import Printer
from proofcheck.tools.certify.studies import DIGITS, Studied
from proofcheck.tools.reading import parse_expression
from proofcheck.tools.reading.printing import latex

from ..config import Config
from ..latex import comparison, convergence
from ..latex.definitions import contents, needed, usual_sorts
from ..latex.indices import FromOne, Indexing
from ..latex.matrices import named_matrices
from ..latex.numbers import bound, exact
from ..latex.overview import STATUS_KEY, notation
from ..latex.prose import full_stop, key
from ..outline import Outline
from .entries import Entry, printed_terms
from .graph import graph
from .text import PageWriter, formula, printable, sentence


def render_page(
    paper: Paper,
    results: Sequence[Result],
    config: Config,
    studies: Sequence[Studied] = (),
    comparisons: Sequence[Filled] = (),
) -> str:
    """`results` may be a selection of the paper's. The page has every part, whatever `parts` is."""
    outline = Outline(paper, results, config)
    # What failed under a listed result is shown too, though it be a helper or not selected.
    under = [each for top in outline.results for each in top.underlying()]
    unlisted = [
        each
        for each in dict.fromkeys([*outline.failed_helpers, *under])
        if not each.ok and each.claim not in outline.numbers
    ]
    listed = [*outline.results, *unlisted, *outline.cited]
    tables = {each: [t for t in outline.tables if t.claim is each.claim] for each in listed}

    terms = [term for each in listed for term in printed_terms(each, tables[each])]
    constants = needed(terms)
    terms += [term for constant in constants for term in contents(constant)]
    sorts = usual_sorts(terms, constants)
    indexing = FromOne(terms) if config.first_index else Indexing()
    writer = PageWriter(Printer(Latex(config.symbols), indexing.first, True, sorts), indexing)
    claims = [*paper.claims, *outline.found]
    matrices = named_matrices(each for claim in claims for each in claim.matrices)
    conventions, *ranges = notation(sorts, writer)
    shown = [each for each in studies if each.study.claim in outline.numbers]

    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "words": writer.words,
        "stop": full_stop,
        "formula": formula,
        "sentence": sentence,
        "exact": lambda value: formula(exact(Fraction(value))),
        "bound": lambda value, way, digits=DIGITS: formula(bound(value, way, digits)),
        "target": lambda typed: formula(latex(parse_expression(typed))),
    }
    environment.globals |= {
        "paper": paper,
        "outline": outline,
        "anchors": _anchors([each.claim for each in listed]),
        "is_bundled": is_bundled,
        "failed_checks": failed_checks,
        "convergence": convergence,
        "graph": graph([*outline.results, *unlisted]),
        "whole_graph": graph(listed),
        "studies": shown,
        "comparison": comparison,
    }
    page = environment.get_template("page.html").render(
        title=config.title,
        entries={each.claim: Entry(each, tables[each], matrices, writer) for each in listed},
        unlisted=unlisted,
        comparisons=comparisons,
        failed=[each for each in listed if not each.ok],
        failed_studies=[e for e in shown if any(row.error is None for row in e.rows)],
        counts=Counter(each.status for each in outline.results if each.ok),
        status_key=STATUS_KEY,
        conventions=conventions,
        ranges=[line.split("{}", 1)[1] for line in ranges],
    )
    return printable(page)


def _anchors(claims: Sequence[Claim]) -> dict[Claim, str]:
    """From the id, so that a link to a result outlives its number."""
    anchors, seen = {}, Counter[str]()
    for claim in claims:
        seen[name := key(claim.id)] += 1
        anchors[claim] = f"result-{name}" + f"~{seen[name]}" * (seen[name] > 1)
    return anchors
