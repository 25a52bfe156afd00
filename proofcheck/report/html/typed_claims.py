"""The answers to a file of claims, as a page."""

from collections.abc import Sequence

from markupsafe import Markup

from proofcheck.language.printing.spelling import spelled
from proofcheck.tools.prove.cases import Reply

from ..config import Config
from ..typesetting.prose import SYMBOL
from ..typesetting.typed_claims import CAPTION, HEADINGS, LEGEND, TABLE, Formula, Typed, Words, row
from .text import formula, printable, templates

TITLE = "Machine-checked claims"


def render_page(answers: Sequence[Reply], config: Config) -> str:
    environment = templates()
    environment.filters |= {"words": _words, "prose": _prose}
    caption, headings = config.words_of(TABLE, CAPTION, HEADINGS)
    page = environment.get_template("typed_claims.html").render(
        title=config.title or TITLE,
        note=config.provenance,
        caption=caption,
        headings=headings,
        rows=[(each, row(each)) for each in answers],
        legend=LEGEND,
    )
    return printable(page)


def _words(words: Words) -> Markup:
    def piece(each: str | Formula | Typed) -> str:
        if isinstance(each, Formula):
            return formula(each.latex)
        return Markup("<code>{}</code>").format(each.text) if isinstance(each, Typed) else each

    return Markup().join(map(piece, words))


def _prose(text: str) -> Markup:
    pieces = enumerate(SYMBOL.split(text))
    return _words([Formula(spelled(each)) if n % 2 else each for n, each in pieces])
