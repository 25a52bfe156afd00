"""The expressions and conditions that a user types. They are parsed, and never run as Python."""

from collections.abc import Collection

from .tree import Condition, Node


def parse_expression(text: str, declared: Collection[str] = ()) -> Node:
    """The tree of `text`, or an `InputError` at a column. The `declared` names are variables."""
    from .grammar import parse  # late: a command that reads only numbers needs no lark

    node: Node = parse(text, "sum", declared)
    return node


def parse_condition(text: str, declared: Collection[str] = ()) -> Condition:
    """The same for relations such as `0 < x <= 1`, joined by `and`, which binds first, and `or`."""
    from .grammar import parse

    condition: Condition = parse(text, "either", declared)
    return condition
