"""The audit of a paper, as a page. Its text is escaped, and its formulas are only typeset."""

import re
from collections.abc import Iterator
from itertools import groupby

from markupsafe import Markup

from proofcheck.tools.audit import views
from proofcheck.tools.audit.document.parts import Block, Display, Genre, Sentence, Tokens, source
from proofcheck.tools.audit.document.stream import FAULT
from proofcheck.tools.audit.document.vocabulary import SIZES, commands
from proofcheck.tools.audit.findings import Audit
from proofcheck.tools.reading.latex.tokens import Token

from .text import formula, printable, templates

_MATRICES = {"": "..", "small": "..", "b": "[]", "p": "()", "v": "||", "V": (r"\|", r"\|")}
_RESPELLED = {
    **dict.fromkeys([r"\bm", r"\pmb"], r"\boldsymbol"),
    **dict.fromkeys([r"\mathds", r"\mathbbm"], r"\mathbb"),
    **dict.fromkeys([r"\mbox", r"\textup", r"\textit", r"\textnormal", r"\textsf"], r"\text"),
    **dict.fromkeys(commands("texttt textbf textrm textsc"), r"\text"),
    **dict.fromkeys(commands("scriptstyle scriptscriptstyle"), " "),
    **{r"\longrightarrow": r"\to", r"\Tilde": r"\tilde", r"\grad": r"\nabla"},
    **dict.fromkeys([r"\coloneqq", r"\coloneq"], ":="),
    **dict.fromkeys(commands("ensuremath bf rm cal mathclap substack underbrace") | SIZES, " "),
    **{r"\intercal": r"\top", r"\mathscr": r"\mathcal", r"\stackrel": r"\overset"},
    **{r"\nicefrac": r"\frac", r"\lbrace": r"\{", r"\rbrace": r"\}", r"\dotsc": r"\dots"},
    **{r"\ell": "ℓ", r"\nearrow": "↗", r"\searrow": "↘", r"\succcurlyeq": "≽", r"\not": "/"},
    **{rf"\begin{{{k}matrix}}": rf"\left{v[0]}\begin{{array}}{{}}" for k, v in _MATRICES.items()},
    **{rf"\end{{{k}matrix}}": rf"\end{{array}}\right{v[1]}" for k, v in _MATRICES.items()},
}

_REWRITTEN = [
    (r"\\operatorname\*", r"\\operatorname"),
    (r"(\\text) ", r"\1"),
    (r"(?<!\\)\$([^$]*)\$", r"\\mathit{\1}"),  # a formula among words
    ("''", "^{″}"),
]


def render_page(audit: Audit, name: str) -> str:
    environment = templates()
    environment.filters |= {"typeset": _typeset, "prose": _prose, "formula": formula}
    environment.tests["display"] = lambda each: isinstance(each, Display)
    page = environment.get_template("audit.html").render(
        audit=audit,
        title=audit.document.title or name,
        parts=list(_parts(audit)),
        found={each.step: each for each in audit.findings},
        numbers={each.step: number for number, each in enumerate(audit.findings, 1)},
        views=views,
    )
    return printable(page)


def _parts(audit: Audit) -> Iterator[tuple[Block | None, list[Sentence | Display]]]:
    """Each theorem and proof in full; elsewhere the displays, with the words that lead to them."""
    document = audit.document
    leads = {each.before for each in document.displays}
    shown = {each.block for each in document.displays}
    shown |= {each.proves for each in shown if each}
    for block, passages in groupby(document.passages, key=lambda each: each.block):
        is_whole = block and block.genre in (Genre.THEOREM, Genre.PROOF) and block in shown
        if kept := [e for e in passages if is_whole or isinstance(e, Display) or e in leads]:
            yield block, kept


def _typeset(tokens: Tokens) -> Markup:
    texts = ("?" if e.text.startswith(FAULT) else _RESPELLED.get(e.text, e.text) for e in tokens)
    latex = source(tuple(map(Token, texts)))
    for pattern, replacement in _REWRITTEN:
        latex = re.sub(pattern, replacement, latex)
    try:
        return formula(latex)
    except RecursionError:
        return Markup("<code>{}</code>").format(latex)


def _prose(sentence: Sentence) -> Markup:
    """A reference shows its label, unless one lists several."""
    labels = iter(
        sentence.references if sentence.text.count("[ref]") == len(sentence.references) else ()
    )
    return Markup().join(
        re.sub(r"\[ref\]", lambda _: f"[{next(labels, 'ref')}]", e)
        if isinstance(e, str)
        else _typeset(e)
        for e in sentence.parts
    )
