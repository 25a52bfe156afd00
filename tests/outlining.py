"""The appendix and the page of results that a test has checked itself."""

from proofcheck.report.html import page
from proofcheck.report.latex import appendix, blocks
from proofcheck.report.outline import Outline


def render(*arguments, **options):
    return appendix.render(Outline(*arguments, **options))


def render_page(*arguments, **options):
    return page.render_page(Outline(*arguments, **options), blocks.compose)
