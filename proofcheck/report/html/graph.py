"""Which result uses which. Each has a row, and a lane that runs down to the rows of its users."""

from collections.abc import Sequence
from dataclasses import dataclass

from proofcheck.checking.results import Result

ROW, LANE = 32, 14  # the drawing is stretched to the height of the names


@dataclass(frozen=True)
class Node:
    """`path` draws its lane; `joins` are its dots there, one in the row of each user."""

    result: Result
    uses: list[int]
    users: list[int]
    x: int
    y: int
    path: str
    joins: list[int]
    reach: int  # how far left its own row's line runs


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    width: int
    height: int

    def users(self, result: Result) -> list[Result]:
        rows = next(node.users for node in self.nodes if node.result is result)
        return [self.nodes[row].result for row in rows]


def graph(listed: Sequence[Result]) -> Graph:
    """A result comes after all that it uses."""
    shown = set(listed)
    ordered = dict.fromkeys(each for top in listed for each in [*top.underlying(), top])
    rows = {each: row for row, each in enumerate(each for each in ordered if each in shown)}
    uses = [sorted(rows[each] for each in _nearest(result, shown)) for result in rows]
    users: list[list[int]] = [[] for _ in rows]
    for row, inner in enumerate(uses):
        for used in inner:
            users[used].append(row)

    lanes = _lanes(users)
    width = LANE * (max(lanes.values(), default=0) + 2)
    across = {row: width - LANE * (lane + 1) - LANE // 2 for row, lane in lanes.items()}
    nodes = []
    for result, row in rows.items():
        x, y = across.get(row, width), _middle(row)
        joins = list(map(_middle, users[row]))
        path = f"M{width} {y}H{x + 6}q-6 0 -6 10V{joins[-1]}" if joins else ""
        reach = min((across[used] for used in uses[row]), default=width)
        nodes.append(Node(result, uses[row], users[row], x, y, path, joins, reach))
    return Graph(nodes, width, ROW * len(rows))


def _middle(row: int) -> int:
    return ROW * row + ROW // 2


def _lanes(users: Sequence[Sequence[int]]) -> dict[int, int]:
    """The shorter a lane, the nearer it is to the names."""
    spans = {row: (row, max(each)) for row, each in enumerate(users) if each}
    lanes: dict[int, int] = {}
    for row, (start, end) in sorted(spans.items(), key=lambda each: each[1][1] - each[0]):
        busy = {lane for r, lane in lanes.items() if spans[r][0] <= end and start <= spans[r][1]}
        lanes[row] = min(set(range(len(busy) + 1)) - busy)
    return lanes


def _nearest(result: Result, shown: set[Result]) -> set[Result]:
    """The shown results that it rests on, with no other shown result between."""
    stack, seen = list(result.uses), set()
    while stack:
        if (used := stack.pop()) not in seen:
            seen.add(used)
            stack += () if used in shown else used.uses
    return seen & shown
