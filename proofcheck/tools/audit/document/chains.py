"""The rows of a display, split into chains of relations with their ranges and reasons.

Where a split could go two ways, the step gets a fault: a misread step is worse than an unread one.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile, zip_longest

from . import clauses
from .clauses import Clause, Pieces, connective, has_relation, solid, tokens_of, words_of
from .parts import Role, Sentence, Tokens
from .rows import EQUALS, Kind, Piece, Row
from .stream import spelled

_OPEN = re.compile(r"\\(sup|inf|max|min|sum|prod|int)(\\limits)?([_^](\{\}|\\?\w))+$")
_UNCLEAR = "it is not clear whether a row goes on with the one before."
_APART = "what stands apart at the end of the row may be a remark."
_CASES = "a statement with cases, or that something exists, is not supported."
_LIMIT = "it is not clear whether the arrow is a limit or an implication."


@dataclass
class Link:
    sign: Tokens
    right: Pieces = field(default_factory=list)
    reasons: list[Sentence] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    fault: str = ""  # of its right side, and so of the next link too


@dataclass
class Chain:
    left: Pieces = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    ranges: list[Tokens] = field(default_factory=list)
    conditions: list[Tokens] = field(default_factory=list)  # what stands before its arrow
    role: Role | None = None  # if the display itself tells
    fault: str = ""

    @property
    def side(self) -> Pieces:
        """The one that is being read."""
        return self.links[-1].right if self.links else self.left

    @property
    def last(self) -> Piece | None:
        return next((each for each in reversed(self.side) if each.text), None)

    @property
    def is_whole(self) -> bool:
        """Its last side could end here."""
        if self.last is None or self.last.kind in (Kind.OPERATOR, Kind.MARK):
            return False
        return not _OPEN.search("".join(_outline(each) for each in solid(self.side)[-6:]))

    @property
    def tokens(self) -> Tokens:
        rest = [(*each.sign, *tokens_of(each.right)) for each in self.links]
        return (*tokens_of(self.left), *[token for each in rest for token in each])

    def extend(self, pieces: Pieces) -> None:
        for piece in pieces:
            if piece.kind != Kind.RELATION:
                self.side.append(piece)
                continue
            if self.links[1:] and spelled(self.links[-1].sign) in (r"\to", r"\rightarrow"):
                self.links[-1].fault = _LIMIT
            self.links.append(Link(piece.tokens, reasons=[piece.note] if piece.note else []))

    def explain(self, pieces: Pieces) -> None:
        if self.links and (reason := clauses.as_reason(pieces)):
            self.links[-1].reasons.append(reason)


def _outline(piece: Piece) -> str:
    """Without what stands in braces."""
    return re.sub(r"^(\\[a-z]+_|_|\^)?\{.*", r"\1{}", piece.text)


def chains_of(rows: Sequence[Row], is_one_line: bool) -> list[Chain]:
    """`is_one_line` if the rows only break one long formula."""
    splitter = _Splitter(is_one_line)
    kept = [
        replace(e, pieces=clauses.angled(e.pieces)) for e in rows if not clauses.is_dots(e.pieces)
    ]
    kept[1:] = [replace(each, pieces=clauses.annotated(each.pieces)) for each in kept[1:]]
    for row, following in pairwise([*kept, Row()]):
        splitter.read(row, following)
    return [replace(each, links=_bridged(each.links)) for each in splitter.chains if each.links]


def _bridged(links: list[Link]) -> list[Link]:
    """`a <= ... <= z` is one step, and so is a sign that is repeated after a break."""
    return [
        link
        for link, following in zip_longest(links, links[1:])
        if not following
        or spelled(following.sign) != spelled(link.sign)
        or (solid(link.right) and not clauses.is_dots(link.right))
    ]


def _at_first_tab(pieces: Pieces) -> Piece | None:
    """The relation that stands right after it."""
    shown = [each for each in pieces if each.text]
    after = next((then for each, then in pairwise(shown) if each.kind == Kind.TAB), None)
    return after if after and after.kind == Kind.RELATION else None


class _Splitter:
    def __init__(self, is_one_line: bool) -> None:
        self.chains = [Chain()]
        self._is_one_line = is_one_line
        self._is_ended = False  # by punctuation, or by a range
        self._leading: list[Tokens] = []  # ranges that stand before the chains to come
        self._role: Role | None = None  # of the chains to come
        self._aligned: Chain | None = None  # whose relation last stood at the first tab
        self._has_columns = False  # a chain has stood beside the aligned one
        self._first = 0  # the first chain that the row has a part in

    @property
    def _chain(self) -> Chain:
        return self.chains[-1]

    def _start(self) -> None:
        self.chains.append(Chain(role=self._role, ranges=list(self._leading)))
        self._is_ended = False

    def read(self, row: Row, following: Row) -> None:
        if any(each.kind != Kind.MARK for each in solid(row.pieces)):
            self._break(row.pieces, solid(following.pieces))
        self._first, known = len(self.chains) - 1, len(self._chain.links)
        rest = clauses.clauses_of(row.pieces)
        if (
            rest[1:]
            and rest[1].is_apart
            and not self._chain.left
            and clauses.is_label(rest[0].pieces)
        ):
            del rest[0]
        is_first = True
        while rest:
            self._clause(rest.pop(0), rest, is_first)
            is_first = False
        links = [link for each in self.chains[self._first :] for link in each.links]
        for link in links[known:] or links[-1:]:
            link.reasons += row.reasons
            link.labels += row.labels
        if sign := _at_first_tab(row.pieces):
            owners = (e for e in self.chains for link in e.links if link.sign is sign.tokens)
            self._aligned = next(owners, None)

    def _resume(self) -> None:
        """A row that starts at the tab goes on with the chain there, and not with one beside it."""
        is_beside = self._chain.links and not self._chain.conditions  # and not after an arrow
        if self._aligned and self._aligned is not self._chain and is_beside:
            self.chains = [*[e for e in self.chains if e is not self._aligned], self._aligned]
            self._role, self._has_columns = self._aligned.role, True

    def _break(self, pieces: Pieces, following: Pieces) -> None:
        """Start a chain, unless the row goes on with the last."""
        kinds = [each.kind for each in pieces if each.text or each.kind == Kind.GAP]
        first, is_in_column = solid(pieces)[0], kinds[0] == Kind.TAB and self._aligned is not None
        if is_in_column and first is _at_first_tab(pieces):
            self._resume()
        chain, is_indented = self._chain, Kind.GAP in kinds[:2] or self._is_one_line
        is_negation = first.text in "-−" and Kind.RELATION in kinds
        is_negation &= not (is_in_column and chain is self._aligned and not self._is_ended)
        if (
            chain.last
            and chain.last.text == first.text
            and first.text in ("+", r"\cdot", r"\times")
        ):
            del chain.side[next(n for n, e in enumerate(chain.side) if e is chain.last) :]
        if first.kind == Kind.RELATION or (first.kind == Kind.OPERATOR and not is_negation):
            self._is_ended = False
        elif connective(first) == "range" and clauses.has_statement(pieces):
            self._leading = []
            self._start()
        elif connective(first, is_apart=True) or not (self._is_ended or chain.is_whole):
            return
        elif self._is_ended:
            self._start()
        elif not chain.links:
            chain.fault = chain.fault if is_indented or is_negation else _UNCLEAR
        elif is_negation:
            if not is_indented:
                self._start()
                if (Kind.TAB, Kind.RELATION) not in pairwise(kinds):
                    self._chain.fault = chain.links[-1].fault = _UNCLEAR
        elif Kind.RELATION in kinds:
            self._start()
            if self._is_one_line:
                self._chain.fault = chain.links[-1].fault = _UNCLEAR
        elif not is_indented and following and following[0].kind == Kind.RELATION:
            self._start()
        elif not is_indented:
            chain.links[-1].fault = _UNCLEAR

    def _clause(self, clause: Clause, rest: list[Clause], is_first: bool) -> None:
        if not clause.pieces:
            self._is_ended |= bool(clause.marks)
            return
        chain, (first, *others) = self._chain, clause.pieces
        kind = connective(
            first, is_apart=chain.is_whole or (bool(clause.parting) and not chain.links)
        )
        signs = [each.text for each in others if each.kind == Kind.RELATION]
        if kind == "range":
            self._range(clause.pieces, rest)
        elif kind == "where" and signs and signs[0] not in EQUALS and chain.links:
            self._range(others, rest)
        elif kind == "reason" and (chain.links or chain.left):
            chain.explain(
                [*clause.pieces, *[e for each in rest for e in each.parting + each.pieces]]
            )
            rest.clear()
        elif kind:
            self._connect(kind, first, is_first)
            self._chain.extend(others)
        else:
            self._formula(clause, rest)

    def _connect(self, kind: str, piece: Piece, is_first: bool) -> None:
        before = self._chain
        if kind == "arrow":
            self._follow(words_of(piece) or piece.text, is_first)
            return
        if kind == "case":
            before.fault = _CASES
        roles = {"where": Role.DEFINITION, "constraint": Role.GOAL, "case": Role.GOAL}
        self._role = roles.get(kind, self._role)
        self._start()
        if kind == "and":
            self._chain.conditions = before.conditions

    def _follow(self, arrow: str, starts_row: bool) -> None:
        """What follows an arrow is claimed only under what stands before it."""
        last = self._chain
        row = [each for each in self.chains[self._first :] if solid(each.left)]
        premises = [each for each in row if each.conditions == last.conditions]
        self._start()
        self._chain.ranges = list(last.ranges)
        if not starts_row or last.conditions or "eftright" in arrow or "iff" in arrow:
            self._chain.conditions = [each.tokens for each in premises]
            self._chain.fault = next((each.fault for each in premises if each.fault), "")
        for each in premises:
            each.role = each.role if starts_row or each.conditions else Role.GOAL
        if "eftarrow" in arrow or arrow == r"\impliedby":
            self._chain.role = Role.GOAL

    def _formula(self, clause: Clause, rest: list[Clause]) -> None:
        chain, pieces = self._chain, clause.pieces
        goes_on = pieces[0].kind in (Kind.RELATION, Kind.OPERATOR) and not clause.marks
        is_tabbed = any(each.kind == Kind.TAB for each in clause.parting)
        if pieces[0].kind == Kind.RELATION and is_tabbed and chain.is_whole and self._has_columns:
            self._start()
            self._chain.fault = _UNCLEAR
            self._chain.extend(pieces)
        elif not clause.parting or not chain.is_whole or goes_on:
            chain.extend(pieces)
        elif not chain.links:
            chain.extend([*clause.marks, *pieces])
        elif clauses.is_range(clause, rest, chain.left, chain.side):
            self._range(pieces, rest)
        elif has_relation(pieces) or (rest and has_relation(rest[0].pieces)):
            self._start()
            self._chain.conditions = chain.conditions
            self._chain.extend(pieces)
        elif clauses.is_remark(clause):
            chain.explain(pieces)
        else:
            chain.extend([*clause.marks, *pieces])
            if not clause.marks or (clause.is_apart and clause.marks[-1].text == "."):
                chain.links[-1].fault = _APART

    def _range(self, pieces: Pieces, rest: list[Clause]) -> None:
        row = self.chains[self._first :]
        is_leading, found = not any(each.links for each in row), list(pieces)
        while rest and rest[0].pieces and not _ends_range(found, rest[0], is_leading):
            more = rest.pop(0)
            is_listed = more.parting and has_relation(found) and has_relation(more.pieces)
            comma = Piece(Kind.MARK, (replace(more.pieces[0].tokens[0], text=","),))
            found += [*([comma] if is_listed else more.parting), *more.pieces]
        if is_leading:
            colon = next((at for at, each in enumerate(found) if each.text == ":"), len(found))
            self._leading = [*self._leading, tokens_of(found[:colon])]
            self._start()
            self._chain.extend(found[colon + 1 :])
            return
        has_cases = sum(words_of(each).startswith(("if", "when")) for each in found) > 1
        for chain in row:
            chain.ranges.append(clauses.unbracketed(tokens_of(found)))
            chain.fault = _CASES if has_cases else chain.fault
        self._is_ended = True


def _ends_range(found: Pieces, following: Clause, is_leading: bool) -> bool:
    kind = connective(following.pieces[0], is_apart=True)
    if not is_leading:
        return kind not in ("", "range", "and")
    if kind == "range" or len(solid(found)) == 1:
        return False
    subject = solid(takewhile(lambda each: each.kind != Kind.RELATION, following.pieces))
    is_formula = any(each.kind == Kind.OPERATOR or each.text[0] in "(|" for each in subject)
    if is_formula and ":" not in [each.text for each in subject]:
        return has_relation(following.pieces)  # and not the y of "for all x, y in S"
    return following.is_apart or has_relation(found) or any(each.text == ":" for each in found)
