"""Which result uses which. Each has a row, and a lane that runs down to the rows of its users."""

from collections.abc import Sequence
from dataclasses import dataclass

from proofcheck.checking.results import Result


@dataclass(frozen=True)
class Node:
    """`uses` and `users` are rows. Lanes count from the names; only a node with users has one."""

    result: Result
    row: int
    uses: list[int]
    users: list[int]
    lane: int


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    lanes: int

    def users(self, result: Result) -> list[Result]:
        rows = next(node.users for node in self.nodes if node.result is result)
        return [self.nodes[row].result for row in rows]


def graph(listed: Sequence[Result]) -> Graph:
    """A result comes after all that it uses."""
    shown = set(listed)
    ordered = dict.fromkeys(each for top in listed for each in [*top.underlying(), top])
    rows = {each: row for row, each in enumerate(each for each in ordered if each in shown)}
    uses = [sorted(rows[each] for each in _nearest(result, shown)) for result in rows]
    users = [[user for user, inner in enumerate(uses) if row in inner] for row in rows.values()]
    lanes = _lanes(users)
    nodes = [
        Node(each, row, uses[row], users[row], lanes.get(row, 0)) for each, row in rows.items()
    ]
    return Graph(nodes, max(lanes.values(), default=0) + 1)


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
