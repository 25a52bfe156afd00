"""The appendix and the page of results that a test has checked itself."""

from proofcheck.report.html import page
from proofcheck.report.latex import appendix
from proofcheck.report.outline import Outline
from proofcheck.report.tables import certified_tables


def outline(paper, results, config, studies=(), comparisons=()):
    tables = certified_tables(paper, results, config)
    return Outline(paper, results, config, tables, studies, comparisons)


def render(*arguments, **options):
    return appendix.render(outline(*arguments, **options))


def render_page(*arguments, **options):
    return page.render_page(outline(*arguments, **options))
