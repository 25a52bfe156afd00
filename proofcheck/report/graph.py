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


class Graph:
    """A result comes after all that it uses, directly or through results that are not shown."""

    def __init__(self, listed: Sequence[Result]) -> None:
        rows: dict[Result, int] = {}
        uses: dict[Result, set[int]] = {}
        for each in dict.fromkeys(each for top in listed for each in [*top.underlying(), top]):
            uses[each] = {r for e in each.uses for r in ([rows[e]] if e in rows else uses[e])}
            if each in listed:
                rows[each] = len(rows)
        users = [[rows[user] for user in rows if row in uses[user]] for row in rows.values()]
        lanes = _lanes(users)
        self.lanes = max(lanes.values(), default=0) + 1
        self.nodes = [
            Node(each, row, sorted(uses[each]), users[row], lanes.get(row, 0))
            for each, row in rows.items()
        ]

    def users(self, result: Result) -> list[Result]:
        rows = next(node.users for node in self.nodes if node.result is result)
        return [self.nodes[row].result for row in rows]

    def above(self, node: Node) -> list[int]:
        """The rows that rest on it, at any depth."""
        rows = set(node.users)
        for later in self.nodes[node.row :]:
            if later.row in rows:
                rows.update(later.users)
        return sorted(rows)


def _lanes(users: Sequence[Sequence[int]]) -> dict[int, int]:
    """The shorter a lane, the nearer it is to the names."""
    spans = {row: (row, max(each)) for row, each in enumerate(users) if each}
    lanes: dict[int, int] = {}
    for row, (start, end) in sorted(spans.items(), key=lambda each: each[1][1] - each[0]):
        busy = {lane for r, lane in lanes.items() if spans[r][0] <= end and start <= spans[r][1]}
        lanes[row] = min(set(range(len(busy) + 1)) - busy)
    return lanes
