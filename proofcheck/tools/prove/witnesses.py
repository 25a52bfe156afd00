"""The search for a simple point at which a claim fails. `Goal.fails_at` confirms each."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

import numpy as np

from ..reading.tree import Chain, Name, Node, Number
from . import sampling
from .algebra import normal
from .goals import Goal, Point
from .trees import FALSE, conjuncts, constant, replaced, slack

MOST_TRIED = 24  # points of each kind that are given to Arb

Guess = Mapping[str, Fraction]


def find(goal: Goal, rounds: int = 0) -> Point | None:
    """`rounds` of descent follow the first samples."""
    if not goal.names:
        return first(goal, [{}])
    points = sampling.lowest(goal, rounds)
    value, error = sampling.margins(goal.claim, points)
    clear, close = np.flatnonzero(value < -error), np.flatnonzero(~(abs(value) > error))
    spread = close[:: len(close) // MOST_TRIED + 1]
    places = [*_simplest(points, clear), *clear[np.argsort(value[clear] / error[clear])[:4]]]
    places += [*_simplest(points, close), *spread[: MOST_TRIED * bool(rounds)]]
    return first(goal, (_guess(points, place) for place in places))


def on_the_edge(goal: Goal) -> Point | None:
    """A strict claim also fails where its sides are equal, perhaps at no rational point."""
    for link in conjuncts(goal.claim):
        if isinstance(link, Chain) and slack(link)[1] in (">", "!="):
            point = find(goal.assuming(Chain(link.sides, ("=",))).claiming(FALSE))
            if point and goal.fails_at(point):
                return point
    return None


def first(goal: Goal, guesses: Iterable[Guess]) -> Point | None:
    for guess in guesses:
        if set(goal.names) <= set(guess) and goal.fails_at(completed(goal, guess)):
            return completed(goal, _simplified(goal, guess))
    return None


def tightest(goal: Goal, rounds: int) -> Point | None:
    """The point of the smallest margin that was found."""
    if not goal.names:
        return {}
    points = sampling.lowest(goal, rounds)
    value, error = sampling.margins(goal.claim, points)
    least = np.nanmin(value + error, initial=np.inf)
    places = [*_simplest(points, np.flatnonzero(value <= least)), *np.argsort(value)[:MOST_TRIED]]
    for place in places:
        guess = _guess(points, place)
        short = {name: Fraction(f"{float(value):.6g}") for name, value in guess.items()}
        for point in (completed(goal, short), completed(goal, guess)):
            if goal.admits(point):
                return point
    return None


def completed(goal: Goal, guess: Guess) -> Point:
    """An equation among the hypotheses gives a variable its exact value, such as log(2)."""
    point: dict[Node, Node] = {Name(name): Number(guess[name]) for name in goal.names}
    for name, formulas in sampling.dependents(goal).items():
        closed = [replaced(each, point) for each in formulas]
        near = sampling.values(Number(guess[name]), {})[0]
        value = normal(closed[sampling.nearest(closed, name, {name: near})[0][0]])
        point[Name(name)] = value if (exact := constant(value)) is None else Number(exact)
    return point


def _guess(points: sampling.Points, place: int) -> Guess:
    def exact(value: float) -> Fraction:
        near = Fraction(value).limit_denominator(1000)
        return near if abs(near - value) <= 1e-15 * abs(value) else Fraction(f"{value:.15g}")

    return {name: exact(float(np.nan_to_num(column[place]))) for name, column in points.items()}


def _simplest(points: sampling.Points, places: sampling.Floats) -> list[int]:
    rows = np.array([column[places] for column in points.values()])
    _, distinct = np.unique(rows, axis=1, return_index=True)
    rows = rows[:, distinct]
    with np.errstate(all="ignore"):
        cost = np.where(rows == 0, 0, 1 + abs(np.log10(abs(rows)))) + (rows < 0) / 4
        cost += (rows != np.round(rows)) / 2 + 4 * (rows != np.round(rows, 2))
    return list(places[distinct[np.argsort(cost.sum(axis=0), kind="stable")[:MOST_TRIED]]])


def _simplified(goal: Goal, guess: Guess) -> Guess:
    guess = dict(guess)
    for name in 2 * [each for each in goal.names if each not in sampling.dependents(goal)]:
        for value in _simpler(guess[name]):
            if goal.fails_at(completed(goal, {**guess, name: value})):
                guess[name] = value
                break
    return guess


def _simpler(value: Fraction) -> Iterator[Fraction]:
    plain = [Fraction(str(each)) for each in sampling.SIMPLE]
    near = [Fraction(round(value))] if abs(value) < 100 else []
    if 1e-300 < abs(value) < 1e300:
        near += [Fraction(f"{float(value):.{digits}g}") for digits in range(1, 15)]
    for each in dict.fromkeys([*plain[:5], *near[:1], *plain[5:], *near]):
        if each == value or (each in near[2:] and value.denominator < 100):
            return
        yield each
