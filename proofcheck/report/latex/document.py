"""What the LaTeX files share: first lines, wrapper, paragraphs, captions and references."""

from collections.abc import Mapping, Sequence

from proofcheck.checking.results import Result
from proofcheck.language.claims import Claim

from ..outline import Outline
from ..typesetting.formulas import Line
from ..typesetting.prose import code, in_ascii, listing, plural

GENERATED = "% Written by `proofcheck report`, which will not renew this file once it is edited."
NEEDS = "% Needs the packages amsmath, amssymb, booktabs and graphicx."
STANDALONE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,amsmath,amssymb,booktabs,graphicx}
\usepackage[textwidth=397pt,textheight=9in]{geometry}
\ifdefined\pdftrailerid\pdftrailerid{}\pdfinfoomitdate=1 \pdfsuppressptexinfo=-1 \fi
\begin{document}
\appendix
\input{appendix}
\end{document}"""


def as_files(lines: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """The text of each file, by its name."""
    return {name: in_ascii("\n".join([GENERATED, *each, ""])) for name, each in lines.items()}


def typeset(lines: Sequence[Line]) -> list[str]:
    """A heading, or a line that ends in a colon, stays on the page with the next."""
    return [
        rf"\pfcline{{{_indent(line.depth):g}}}{{{line.mark}}}{{{line.text}}}"
        + (r"\nobreak" if line.text.endswith((":", ".}")) else "")
        for line in lines
    ]


def _indent(depth: int) -> float:
    return 1.5 * min(depth, 2) + max(depth - 2, 0)


def captioned(*sentences: str) -> list[str]:
    """The start of a table, in a group that the table must close."""
    caption = " ".join(filter(None, sentences))
    return [r"\pfcgap{\small", rf"\pfctext{{\interlinepenalty=10000 {caption}}}\nobreak"]


def is_stated(outline: Outline, claim: Claim) -> bool:
    """Whether the part that holds the claim is printed."""
    return ("cited" if claim.reference else "statements") in outline.config.parts


def anchor(label: str, number: str) -> str:
    return rf"\pfclabel{{{label}}}{{{number}}}"


def number(outline: Outline, claim: Claim) -> str:
    is_linked = is_stated(outline, claim)
    return rf"\ref{{{outline.labels[claim]}}}" if is_linked else outline.numbers[claim]


def references(outline: Outline, claims: Sequence[Claim]) -> str:
    """Such as "Results 1 and 4, and T2". A claim outside the appendix goes by its id."""
    inside = [claim for claim in outline.numbers if claim in claims]
    results = [number(outline, claim) for claim in inside if not claim.reference]
    others = [number(outline, claim) for claim in inside if claim.reference]
    others += [code(claim.id) for claim in claims if claim not in outline.numbers]
    if results:
        results[0] = f"{plural('Result', results)}~{results[0]}"
    return listing(results + others)


def assumed(outline: Outline, result: Result) -> str:
    """The textbook theorems under a result, with runs as ranges."""
    ends = [[number(outline, claim) for claim in run] for run in outline.assumed_runs(result)]
    return ", ".join(f"{e[0]}--{e[-1]}" if len(e) > 2 else ", ".join(e) for e in ends)
