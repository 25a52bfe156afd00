"""The page. It holds no script, and loads nothing."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from jinja2 import Environment, PackageLoader, StrictUndefined

from proofcheck.checking.bundled import is_bundled
from proofcheck.checking.failures import failed_checks
from proofcheck.language.claims import Claim
from proofcheck.tools.certify.studies import DIGITS
from proofcheck.tools.reading import parse_expression
from proofcheck.tools.reading.printing import latex

from ..graph import graph
from ..keys import key
from ..outline import Outline
from ..typesetting import legend, plots, tables
from ..typesetting.definitions import usual_sorts, with_definitions
from ..typesetting.matrices import named_matrices
from ..typesetting.numbers import bound, exact
from ..typesetting.prose import full_stop
from .entries import Entry, printed_terms
from .text import PageWriter, formula, printable, sentence


def render_page(outline: Outline) -> str:
    """It has every part, whatever the configuration's `parts` is."""
    # What failed under a listed result is shown too, though it be a helper or not selected.
    under = [each for top in outline.results for each in top.underlying()]
    unlisted = [
        each
        for each in dict.fromkeys([*outline.failed_helpers, *under])
        if not each.ok and each.claim not in outline.numbers
    ]
    listed = [*outline.results, *unlisted, *outline.cited]
    printed = [term for each in listed for term in printed_terms(each, outline.tables_of(each))]
    terms, constants = with_definitions(printed)
    sorts = usual_sorts(terms, constants)
    writer = PageWriter.of(terms, outline.config, sorts)
    claims = [*outline.paper.claims, *outline.found]
    matrices = named_matrices(each for claim in claims for each in claim.matrices)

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
        "paper": outline.paper,
        "outline": outline,
        "anchors": _anchors([each.claim for each in listed]),
        "is_bundled": is_bundled,
        "failed_checks": failed_checks,
        "plots": plots,
        "tables": tables,
        "graph": graph([*outline.results, *unlisted]),
        "whole_graph": graph(listed),
    }
    page = environment.get_template("page.html").render(
        title=outline.config.title,
        entries={e.claim: Entry(e, outline.tables_of(e), matrices, writer) for e in listed},
        unlisted=unlisted,
        failed=[each for each in listed if not each.ok],
        failed_studies=[e for e in outline.studies if any(r.error is None for r in e.content.rows)],
        counts=Counter(each.status for each in outline.results if each.ok),
        status_key=legend.STATUS_KEY,
        conventions=legend.conventions(writer),
        ranges=legend.ranges(sorts, writer),
    )
    return printable(page)


def _anchors(claims: Sequence[Claim]) -> dict[Claim, str]:
    """From the id, so that a link to a result outlives its number."""
    anchors, seen = {}, Counter[str]()
    for claim in claims:
        seen[name := key(claim.id)] += 1
        anchors[claim] = f"result-{name}~{seen[name]}" if seen[name] > 1 else f"result-{name}"
    return anchors
