"""A convergence study: its table, and its plot in LaTeX's own picture environment."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor

from proofcheck.tools.certify.studies import DIGITS, Row, Studied
from proofcheck.tools.reading import parse_expression
from proofcheck.tools.reading.printing import latex

from ..outline import Outline
from .formulas import Writer
from .numbers import bound, exact
from .prose import code, full_stop

WIDTH, HEIGHT = 132, 84  # points inside the axes
LEFT, BELOW, ABOVE, RIGHT = 24, 22, 14, 8  # points around them


def study_lines(studied: Studied, heading: str, outline: Outline, writer: Writer) -> list[str]:
    """The table and the plot stand side by side, if the line is wide enough."""
    caption = " ".join(filter(None, [heading, *_caption(studied, outline, writer, bool(heading))]))
    lines = [r"\pfcgap{\small", rf"\pfctext{{\interlinepenalty=10000 {caption}}}\nobreak\vskip4pt"]
    lines += [r"{\centering\interlinepenalty=500 \lineskip=6pt \parskip=0pt"]
    lines += [r"\pfcfit{" + "\n".join(_table(studied)) + "}%"]
    if picture := _picture(studied):
        lines += [r"\hskip12pt\pfcfit{$\vcenter{\hbox{" + "%\n".join(picture) + "}}$}"]
    return [*lines, r"\par}}"]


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
        source = outline.references([study.claim]) if may_refer else code(study.claim.id)
        constant = f" for the Lipschitz constant ${exact(study.lipschitz or Fraction())}$"
        constant *= study.lipschitz is not None
        sentences.append(f"The bound, rounded up, is that of {source}{constant}.")
    return sentences


def norm(studied: Studied) -> str:
    order = studied.study.order
    return "sup error" if order is None else f"$L_{{{exact(Fraction(order))}}}$ error"


def _table(studied: Studied) -> list[str]:
    has_bound = studied.study.predicted is not None
    lines = [
        rf"\setlength{{\tabcolsep}}{{4pt}}\begin{{tabular}}{{@{{}}rrll{'l' * has_bound}@{{}}}}",
        rf"\toprule cells & sharpness & \multicolumn{{2}}{{c}}{{{norm(studied)}}}"
        rf"{' & bound' * has_bound} \\\midrule",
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


def _log(value: Fraction) -> Fraction:
    """In decimal arithmetic, which is the same on every machine."""
    context = Context(prec=12)
    return Fraction(context.log10(context.divide(value.numerator, value.denominator)))


@dataclass(frozen=True)
class _Axis:
    """Logarithmic, from 10^low to 10^high."""

    low: Fraction | int
    high: Fraction | int
    length: int

    def at(self, value: Fraction) -> str:
        return f"{float(self.length * (_log(value) - self.low) / (self.high - self.low)):.1f}"


@dataclass(frozen=True)
class Plot:
    """Places are in points from the corner of the axes. `levels` has the powers of ten."""

    across: str
    ticks: dict[Fraction, str]
    levels: dict[int, str]
    errors: list[tuple[str, str]]
    bounds: list[tuple[str, str]]


def plotted(studied: Studied) -> Plot | None:
    """Of the certified rows alone; nothing, if fewer than two can be drawn."""
    against_cells = len({row.cells for row in studied.rows}) > 1

    def across(row: Row) -> Fraction:
        return Fraction(row.cells) if against_cells else row.sharpness

    errors = {across(row): row.error.upper for row in studied.rows if row.error and row.error.upper}
    bounds = {across(row): row.predicted.upper for row in studied.rows if row.predicted}
    bounds = {place: bounds[place] for place in errors if bounds.get(place)}
    if len(errors) < 2:
        return None
    first, last = _log(min(errors)), _log(max(errors))
    heights = [_log(value) for value in (*errors.values(), *bounds.values())]
    bottom, top = ceil(min(heights)) - 1, floor(max(heights)) + 1
    x = _Axis(first - (last - first) / 16, last + (last - first) / 16, WIDTH)
    y = _Axis(bottom, top, HEIGHT)
    return Plot(
        f"{'cells' if against_cells else 'sharpness'} (log scale)",
        {place: x.at(place) for place in sorted(errors)[:: ceil(len(errors) / 7)]},
        {n: y.at(Fraction(10) ** n) for n in range(bottom, top + 1, ceil((top - bottom) / 6))},
        [(x.at(a), y.at(b)) for a, b in sorted(errors.items())],
        [(x.at(a), y.at(b)) for a, b in sorted(bounds.items())],
    )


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
    key = rf"$\bullet$ {norm(studied)}" + r"\quad$\circ$ bound" * bool(plot.bounds)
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
