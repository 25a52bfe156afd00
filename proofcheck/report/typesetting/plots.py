"""Where the points of a convergence study lie, on logarithmic axes."""

from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from math import ceil, floor

from proofcheck.tools.certify.studies import Row, Studied

from .numbers import exact

WIDTH, HEIGHT = 132, 84  # points inside the axes


def norm(studied: Studied) -> str:
    order = studied.study.order
    return "sup error" if order is None else f"$L_{{{exact(Fraction(order))}}}$ error"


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
