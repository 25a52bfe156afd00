"""The summary that opens the appendix."""

from ..outline import Outline
from ..typesetting.formulas import Writer
from ..typesetting.legend import STATUS_KEY
from ..typesetting.prose import escaped
from .claims import provenance, status, title_of
from .references import assumed, number, references


def summary(outline: Outline, writer: Writer) -> list[str]:
    lines = []
    if failed := [each.claim for each in outline.failed]:
        lines.append(rf"\pfctext{{\textbf{{Not confirmed:}} {references(outline, failed)}.}}")
    heads = "".join(f"{{{each}}}" for each in ("Result", "In the paper", "Statement", "Status"))
    lines += [r"\pfcgap{\footnotesize\hrule height0pt\pfcrule{.8pt}"]
    lines += [rf"\pfcrow{{}}{heads}{{Assumes}}\pfcrule{{.4pt}}"]
    for section in outline.sections:
        title = writer.prose(section.title)
        lines.append(rf"\vskip3pt\pfcline{{0}}{{}}{{\emph{{{title}}}}}\nobreak")
        for claim in section.claims:
            result = outline.found[claim]
            cells = [number(outline, claim), title_of(result, writer)]
            cells += [escaped(claim.source.number) if claim.source else "--"]
            cells += [provenance(claim) or "--", status(result), assumed(outline, result) or "--"]
            lines.append(r"\pfcrow" + "".join(f"{{{cell}}}" for cell in cells))
    key = " ".join(rf"\emph{{{name.capitalize()}}}: {words}." for name, words in STATUS_KEY.items())
    sources = ""
    if any(result.claim.source for result in outline.results):
        sources = r" A statement was \emph{read} in the paper, or \emph{reconstructed}."
    return [
        *lines,
        r"\pfcrule{.8pt}",
        rf"\pfctext{{{key} A result is no stronger than the weakest that it uses. "
        rf"\emph{{Assumes}} lists the textbook theorems under it, at any depth.{sources}}}}}",
    ]
