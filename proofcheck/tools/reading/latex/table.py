"""The types of a text's names: those that it declares, and those that their use settles."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field

from .names import Name
from .nodes import Node
from .syntax import Syntax

INDEX_LETTERS = (*"ijklmnrst", "ell", "tau")


@dataclass(frozen=True)
class Type:
    """Of a value, or of each member of a family. A function's are those of its values."""

    rows: Node | None = None
    columns: Node | None = None
    is_whole: bool = False
    indices: int = 0
    takes: tuple[Type, ...] | None = None  # a function's arguments; () until they are known
    is_stated: bool = True

    @property
    def axes(self) -> tuple[Node, ...]:
        return tuple(size for size in (self.rows, self.columns) if size)


@dataclass
class Table:
    """A caller may fill it from a whole paper. A name that it lacks is a real number."""

    types: dict[Name, Type] = field(default_factory=dict)
    sizes: set[Name] = field(default_factory=set)
    indexed: set[Name] = field(default_factory=set)  # names whose subscripts are indices
    alone: set[Name] = field(default_factory=set)  # names that occur without a bracket after them
    defined: dict[Name, Syntax] = field(default_factory=dict)  # equations such as f(x) = x^2

    ends: dict[Name, Node] = field(default_factory=dict)  # of an index whose sum has no limits
    time_last: set[Name] = field(default_factory=set)  # p_{i,t} is an entry of p_t
    starts: dict[Name, Node] = field(default_factory=dict)  # of one whose sum has only an end
    has_unknowns: bool = False  # an expectation, or the like, is kept whole and not refused
    has_other_norm: bool = False  # an unmarked norm is such an unknown
    is_paper: bool = False  # where one reading is by far the commonest, no question is asked

    def copy(self) -> Table:
        return Table(*map(copy, vars(self).values()))

    def array(self, name: Name, indices: int) -> Name | None:
        """The array whose entries have this name: itself, its bold form, or a capital matrix."""
        capital = name._replace(letter=name.letter.upper())
        for each in (name, capital) if indices == 2 else (name,):
            for font in (each.font, "bf"):
                if found := self.types.get(array := each._replace(font=font)):
                    is_array = len(found.axes) > (each != name) and found.takes is None
                    return array if is_array else None
        return None

    def ordered(self, name: Name, indices: list[Syntax]) -> list[Syntax]:
        """A member's index before its entry's."""
        is_reversed = name._replace(font="", family="") in self.time_last and len(indices) == 2
        return indices[::-1] if is_reversed else indices

    def is_index(self, subscript: Syntax) -> bool:
        """As opposed to a label, as in W_Q or x_1."""
        names = subscript.names()
        if subscript.kind == "number" or is_word(subscript):
            return False
        if subscript.kind == "name" or _is_run(subscript):
            known = [self.types.get(name) for name in names]
            return all(
                kind.is_whole and name not in self.sizes if kind else name.letter in INDEX_LETTERS
                for name, kind in zip(names, known, strict=True)
            )
        return True

    def survey(self, statements: Sequence[Syntax]) -> None:
        """Note how names are used. The sizes must have been declared."""
        parts = [each for statement in statements for each in statement.walk()]
        bound = {name for each in statements for name in indices_of(each)}
        for each in parts:
            if each.kind == "sub" and each.parts[0].kind == "name":
                name, indices = each.parts[0].name, each.parts[1:]
                is_bound = any(bound.intersection(e.names()) for e in indices if not is_word(e))
                if is_bound or indices[1:] or self.is_index(indices[0]):
                    self.indexed |= set() if labelled(each) in self.sizes else {name}
        called = {id(_head(e.parts[0])) for e in parts if e.kind in ("call", "gradient")}
        raised = {id(each.parts[1]) for each in parts if each.kind == "sup"}
        names = [each for each in parts if each.kind == "name"]
        self.alone |= {each.name for each in names if id(each) not in called | raised}


def _head(syntax: Syntax) -> Syntax:
    return _head(syntax.parts[0]) if syntax.kind in ("sub", "sup", "call") else syntax


def _is_run(syntax: Syntax) -> bool:
    """Of letters, as in `ij`."""
    return syntax.kind == "product" and all(
        not each.text and each.parts[0].kind == "name" for each in syntax.parts
    )


def is_word(subscript: Syntax) -> bool:
    if _is_run(subscript):
        letters = label_of([subscript])
        are_indices = {*letters} <= {*"ijklt"} and len({*letters}) == len(letters) > 0
        return len(subscript.parts) > 2 and not are_indices
    return subscript.kind == "name" and subscript.name.text() == subscript.name.letter[:1] + (
        subscript.name.letter[1:] or "?"
    )


def is_subscript(name: Name, syntax: Syntax) -> bool:
    scripts = (e for each in syntax.walk() if each.kind == "sub" for e in each.parts[1:])
    return any(name in each.names() for each in scripts)


def split(subscripts: Iterable[Syntax]) -> list[Syntax]:
    """The indices of `ij`, or of `i, j`."""
    runs = ([e.parts[0] for e in each.parts] if _is_run(each) else [each] for each in subscripts)
    return [each for run in runs for each in run]


def as_label(name: Name) -> str:
    return name.text() if name.font == "cal" else name.ascii()


def label_of(subscripts: Iterable[Syntax]) -> str:
    """Nothing, unless they are letters and digits."""
    pieces = [
        as_label(e.name) if e.kind == "name" else e.text * e.text.isdigit()
        for e in split(subscripts)
    ]
    return "".join(pieces) if all(each.replace("·", "").isalnum() for each in pieces) else ""


def labelled(syntax: Syntax) -> Name | None:
    """The one name that a letter, with any subscript, would be."""
    if syntax.kind == "name":
        return syntax.name
    is_simple = syntax.kind == "sub" and syntax.parts[0].kind == "name" and not syntax.parts[2:]
    label = is_simple and label_of(syntax.parts[1:])
    return syntax.parts[0].name._replace(label=label) if label else None


def subjects(conditions: Iterable[Syntax]) -> Iterator[Name]:
    """The names that the conditions below a sum, or after a quantifier, may be about."""
    conditions = list(conditions)
    relations = [each for each in conditions if each.kind == "relation"]
    lower = [each.parts[0] for each in relations]
    for each in conditions:
        about = [each.parts[0] if each.parts else each]
        if each.kind == "relation":
            left, right = each.parts
            is_inside = right in lower or left.kind == "number"
            is_pair = each.text in ("!=", "<") and len(conditions) == 1
            is_pair &= right.name.letter in ("i", "j", "k", "l", "s", "t")
            about = [left, *[right] * (is_inside or is_pair)]
        yield from (e.name for e in about if e.kind == "name")


def indices_of(syntax: Syntax) -> Iterator[Name]:
    """The names that it binds."""
    for each in syntax.walk():
        if each.kind in ("big", "forall"):
            yield from subjects(each.parts[1:])
