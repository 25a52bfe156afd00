"""Finds a grid that reaches an accuracy. The error is not monotone, so a smaller one may exist."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import ceil, inf, log2

from proofcheck.errors import InputError
from proofcheck.numbers import exact_text, rounded, rounded_text
from proofcheck.status import Status

from .fixed import ONE, exact
from .grid import Grid
from .result import Approximation, certificate
from .survey import MAX_CENTRES, TIME_RAN_OUT, Survey
from .weights import counted

SMALL = 5000  # centres; the error of so small a grid is measured, to forecast that of larger ones
NOISE = ONE >> 110  # rounding alone leaves a smaller upper bound than this
BEST_RATE = 2.0  # smoothing errs by h^2 at best
ROUGHLY = Fraction(1, 10)


def reaching(survey: Survey, eps: Fraction) -> Approximation:
    _ = survey.lipschitz  # found now, while there is time
    grid = _search(survey, eps)
    reason, found = grid.reason, certificate(grid)
    if found.error.upper is not None and found.error.upper <= eps:
        return found
    reason = f"No grid was shown to reach {exact_text(eps)}. {reason or TIME_RAN_OUT}"
    return replace(found, status=Status.UNDECIDED, reason=reason)


def _search(survey: Survey, eps: Fraction) -> Grid:
    """A grid that reaches `eps`, or the one at which the search had to stop."""
    goal, most, tolerance = int(eps * ONE), survey.most_cells(), survey.request.tolerance

    def is_decided(lower: int, upper: int) -> bool:
        return upper <= max(goal, NOISE) or lower > goal or upper - lower <= lower * tolerance

    def tried(cells: int) -> Grid:
        grid = Grid(survey, cells)
        grid.refine(is_decided)
        return grid

    failed, grid, errors = 0, tried(1), []
    while grid.upper > goal:
        if survey.centres(max(grid.cells, 4)) <= SMALL and not grid.reason:
            grid.tighten(ROUGHLY)
        if not (grid.reason or grid.lower):
            grid.reason = "That is below the precision of the arithmetic."
        if grid.reason:
            return grid
        errors.append(grid.lower)
        if grid.cells == most or survey.centres(2 * grid.cells) > SMALL:
            fewest, likely = _forecast(survey, eps, grid.cells, errors)
            if grid.cells == most or fewest > log2(most / grid.cells) + 0.25:
                raise _refusal(survey, eps, grid.cells, exact(errors[-1]), likely)
        failed, grid = grid.cells, tried(min(most, 2 * grid.cells))
    # Finishing first leaves a whole certificate if the time runs out during the bisection.
    grid.tighten(tolerance)
    best = grid
    while grid.cells - failed > max(1, grid.cells // 100):
        middle = tried((failed + grid.cells) // 2)
        if middle.reason == TIME_RAN_OUT:
            return best
        failed, grid = (failed, middle) if middle.upper <= goal else (middle.cells, grid)
    grid.tighten(tolerance)
    return best if grid.reason else grid


def _forecast(survey: Survey, eps: Fraction, cells: int, errors: list[int]) -> tuple[float, float]:
    """The doublings still needed, at best and most likely. Nothing is certified by them."""
    rates = [log2(a) - log2(b) for a, b in pairwise(errors[-3:])]
    best, likely = BEST_RATE, 1.0
    if len(rates) == 2 and min(rates) > 0.2 and abs(rates[0] - rates[1]) < 0.25:
        best = likely = max(rates)
    elif survey.lipschitz is None and len(errors) >= 6:  # at a root the errors scatter
        trend = (log2(max(errors[-6:-3])) - log2(max(errors[-3:]))) / 3
        if trend > 0.2:
            best, likely = 1.25 * trend, trend
        elif not all(entry.program.is_continuous for entry in survey.entries):
            return inf, inf
    halvings, enough = max(0, _log2(exact(errors[-1]) / eps)), inf
    if survey.lipschitz:
        side = survey.target.high - survey.target.low
        enough = max(0, _log2(survey.lipschitz * side / eps / cells))
    return min(enough, halvings / min(best, BEST_RATE)), min(enough, halvings / likely)


def _refusal(
    survey: Survey, eps: Fraction, cells: int, error: Fraction, doublings: float
) -> InputError:
    asked = f"the accuracy {exact_text(eps)}"
    so_far = f"the error is at least {rounded_text(error, 'down', 3)} with {cells:,} cells"
    if doublings == inf:
        return InputError(
            f"{asked} seems out of reach of every grid: {so_far}, and has nearly stopped falling. "
            "No network follows a jump; give the cells, and an order p for the L_p error."
        )
    forecast = cells * Fraction(2 ** (doublings % 1)) * 2 ** int(doublings)
    needed = max(survey.most_cells() + 1, ceil(rounded(forecast, "up", 2)))
    return InputError(
        f"{asked} needs about {counted(needed)} cells on each axis, which is "
        f"{counted(survey.centres(needed))} centres, and the limit is {MAX_CENTRES:,}: {so_far}. "
        "Ask for less accuracy, or choose a smaller box."
    )


def _log2(value: Fraction) -> float:
    return log2(value.numerator) - log2(value.denominator)
