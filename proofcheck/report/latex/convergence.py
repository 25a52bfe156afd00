"""A convergence study: its table, and its plot in LaTeX's own picture environment."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from proofcheck.tools.certify.studies import DIGITS, Studied
from proofcheck.tools.reading import parse_expression
from proofcheck.tools.reading.printing import latex

from ..outline import Outline
from ..typesetting.exhibits import HEIGHT, WIDTH, norm, plotted
from ..typesetting.formulas import Writer
from ..typesetting.numbers import bound, exact
from ..typesetting.prose import code, full_stop
from .document import Frame, references

LEFT, BELOW, ABOVE, RIGHT = 24, 22, 14, 8  # points around the axes


def study_lines(
    studied: Studied, outline: Outline, writer: Writer, frame: Frame, may_refer: bool
) -> list[str]:
    """The table and the plot stand side by side, if the line is wide enough."""
    lines = [r"\vskip4pt{\centering\interlinepenalty=500 \lineskip=6pt \parskip=0pt"]
    lines += [r"\pfcfit{" + "\n".join(_table(studied)) + "}%"]
    if picture := _picture(studied):
        lines += [r"\hskip12pt\pfcfit{$\vcenter{\hbox{" + "%\n".join(picture) + "}}$}"]
    return frame.around(_caption(studied, outline, writer, may_refer), [*lines, r"\par}"])


def _caption(studied: Studied, outline: Outline, writer: Writer, may_refer: bool) -> list[str]:
    study = studied.study
    low, high = (exact(Fraction(end)) for end in study.box)
    sentences = [
        full_stop(writer.prose(study.caption)),
        f"The target is ${latex(parse_expression(study.target))}$ on $[{low}, {high}]$.",
    ]
    if any(row.error for row in studied.rows):
        sentences.append("The error is certified to lie between the two numbers shown.")
    if any(row.predicted for row in studied.rows):
        source = references(outline, [study.claim]) if may_refer else code(study.claim.id)
        if study.lipschitz is not None:
            source += f" for the Lipschitz constant ${exact(study.lipschitz)}$"
        sentences.append(f"The bound, rounded up, is that of {source}.")
    return sentences


def _table(studied: Studied) -> list[str]:
    has_bound = studied.study.predicted is not None
    columns, last = ("rrlll", " & bound") if has_bound else ("rrll", "")
    lines = [
        rf"\setlength{{\tabcolsep}}{{4pt}}\begin{{tabular}}{{@{{}}{columns}@{{}}}}",
        rf"\toprule cells & sharpness & \multicolumn{{2}}{{c}}{{{norm(studied)}}}"
        rf"{last} \\\midrule",
    ]
    for row in studied.rows:
        cells = [f"${exact(Fraction(value))}$" for value in (row.cells, row.sharpness)]
        if row.error is None:
            cells.append(rf"\multicolumn{{{2 + has_bound}}}{{c}}{{not confirmed: {row.status}}}")
        else:
            cells += [f"${bound(row.error, way, DIGITS)}$" for way in ("down", "up")]
            cells += [f"${bound(row.predicted, 'up', DIGITS)}$"] if row.predicted else []
        lines.append(" & ".join(cells) + r" \\")
    return [*lines, r"\bottomrule\end{tabular}"]


def _picture(studied: Studied) -> list[str]:
    if (plot := plotted(studied)) is None:
        return []
    marks = [
        rf"\put(0,0){{\line(1,0){{{WIDTH}}}}}\put(0,0){{\line(0,1){{{HEIGHT}}}}}",
        _text(WIDTH // 2, -17, "", plot.across),
    ]
    for value, place in plot.ticks.items():
        marks.append(rf"\put({place},0){{\line(0,-1){{2}}}}")
        marks.append(_text(place, -7, "", f"${exact(value)}$"))
    for power, level in plot.levels.items():
        marks.append(rf"{{\linethickness{{.05pt}}\put(-2,{level}){{\line(1,0){{{WIDTH + 2}}}}}}}")
        marks.append(_text(-4, level, "r", f"$10^{{{power}}}$"))
    marks += _curve(plot.errors, r"\circle*", "") + _curve(plot.bounds, r"\circle", "[12]")
    key = rf"$\bullet$ {norm(studied)}" + (r"\quad$\circ$ bound" if plot.bounds else "")
    marks.append(_text(WIDTH // 2, HEIGHT + 8, "", key))
    size = f"({LEFT + WIDTH + RIGHT},{BELOW + HEIGHT + ABOVE})(-{LEFT},-{BELOW})"
    return [
        r"\fontsize{7}{8}\selectfont\setlength{\unitlength}{1pt}\thinlines",
        rf"\begin{{picture}}{size}",
        *marks,
        r"\end{picture}",
    ]


def _text(x: int | str, y: int | str, side: str, text: str) -> str:
    return rf"\put({x},{y}){{\makebox(0,0)[{side or 'c'}]{{{text}}}}}"


def _curve(points: Sequence[tuple[str, str]], mark: str, dots: str) -> list[str]:
    r"""`\line` has few slopes, so each segment is a `\qbezier`, controlled by its middle."""
    segments = [
        rf"\qbezier{dots}({a},{b})({(float(a) + float(c)) / 2:.2f},{(float(b) + float(d)) / 2:.2f})"
        f"({c},{d})"
        for (a, b), (c, d) in pairwise(points)
    ]
    return segments + [rf"\put({a},{b}){{{mark}{{3}}}}" for a, b in points]
