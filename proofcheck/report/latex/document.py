"""What all the LaTeX files share: their first lines, their wrapper, paragraphs and captions."""

from collections.abc import Mapping, Sequence

from ..typesetting.formulas import Line
from ..typesetting.prose import in_ascii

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
