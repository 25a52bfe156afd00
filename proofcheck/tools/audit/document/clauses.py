"""A row as clauses, and what each is: a statement, a range, a connective or a remark."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise

from proofcheck.tools.reading.latex.tokens import Token, Unread, Why

from .parts import Sentence, Tokens
from .prose import sentence_of
from .rows import RELATIONS, Kind, Piece, bare
from .stream import spelled
from .vocabulary import REFERENCES, TEXTS, commands

MAX_CLAUSES = 50  # in one row

Pieces = list[Piece]

_CONNECTIVES = {
    "case": r"\(?(or|otherwise|else|for some|unless|if and only if|mod|there (is|exists?))\b",
    "arrow": r"(implies|iff)\W*$",
    "range": r"(\(?(if|when|whenever|provided|assuming|as long as)|for|\(for (all|any|every))\b",
    "and": r"(and|so|hence|thus|then|therefore|i\.e|that is|and so|and hence)\W*$",
    "where": r"(where|with|let|letting|define)\W*$",
    "constraint": r"(s\.? ?t|subject to|such that)\W*$",
    "reason": r"[(\[]?(by|since|because|using|from|as|see|due|with \w+|w\.(h\.)?p|a\.s|"
    r"almost surely|which (gives|proves|yields|implies|completes|shows)|according to|thanks to|"
    r"via|applying|substituting|plugging|rearranging)\b",
}
_RESULT = re.compile(  # a reason in brackets or apart, and elsewhere perhaps a quantity's name
    r"[(\[]?(lemma|theorem|thm|eqn?(?=\.)|equation|assumption|proposition|corollary|jensen|cauchy|"
    r"young|markov|chebyshev|hoeffding|triangle|convexity|smoothness|linearity|independence)\b"
)
_PROPERTY = re.compile(r"convex|concav|smooth|lipschitz|inequality|definition|optimality")
_CONNECTIVE = re.compile("|".join(f"(?P<{name}>{each})" for name, each in _CONNECTIVES.items()))
_SIGNS = {r"\exists": "case", r"\lor": "case", r"\land": "and", r"\because": "reason"}
_POINTERS = commands("leftarrow triangleright rhd blacktriangleright triangleleft")  # to a remark
_DOTS = (r"\vdots", r"\dots", r"\ldots", r"\cdots", "...")
_BOUNDS = {"<", ">", *commands("le leq ge geq ne neq leqslant geqslant")}


@dataclass
class Clause:
    parting: Pieces = field(default_factory=list)  # the marks and gaps before it
    pieces: Pieces = field(default_factory=list)

    @property
    def marks(self) -> Pieces:
        return [each for each in self.parting if each.kind == Kind.MARK]

    @property
    def is_apart(self) -> bool:
        return len(self.marks) < len(self.parting)


def clauses_of(pieces: Pieces) -> list[Clause]:
    """The last may be empty."""
    found, tabs = [Clause()], 0
    for piece in pieces:
        tabs += piece.kind == Kind.TAB
        if piece.kind == Kind.TEXT and (words := words_of(piece)) in ("", ".", ",", ";"):
            piece = Piece(
                Kind.MARK if words else Kind.GAP, (replace(piece.tokens[0], text=words or " "),)
            )
        if piece.kind == Kind.TAB and tabs == 1:
            continue
        if piece.kind in (Kind.MARK, Kind.GAP, Kind.TAB):
            found += [Clause()] * bool(found[-1].pieces)
            found[-1].parting += [piece] * (len(found) > 1 or piece.kind == Kind.MARK)
        elif found[-1].pieces and connective(piece):
            found.append(Clause([], [piece]))
        elif found[-1].pieces or piece.text:
            found[-1].pieces.append(piece)
        if len(found) > MAX_CLAUSES:
            cause = f"a row is past the limit of {MAX_CLAUSES} parts."
            raise Unread(Why.LIMIT, piece.tokens[0], cause)
    return found


def connective(piece: Piece, is_apart: bool = False) -> str:
    """Its key in the table, or nothing for a term, such as `\\text{Regret}`."""
    if piece.kind in (Kind.ARROW, Kind.FORALL):
        return "arrow" if piece.kind == Kind.ARROW else "range"
    if found := _CONNECTIVE.match(words := words_of(piece)):
        return found.lastgroup or ""
    if piece.kind == Kind.TEXT and re.fullmatch(r"[(\[](.+ .+|\w{6,})[)\]]\W*", words):
        return "reason"
    if _RESULT.match(words) and (is_apart or words[0] in "(["):
        return "reason"
    if is_apart and (" " in words or piece.tokens[0].text in REFERENCES | _POINTERS):
        return "reason"
    sided = {r"\vee": "case", r"\wedge": "and"} if is_apart else {}  # else a maximum or a minimum
    return (_SIGNS | sided).get(piece.tokens[0].text, "")


def tokens_of(pieces: Iterable[Piece]) -> Tokens:
    found = [token for each in pieces if each.kind != Kind.TAB for token in each.tokens]
    visible = [at for at, each in enumerate(found) if each.text != " "]
    return tuple(found[visible[0] : visible[-1] + 1]) if visible else ()


def solid(pieces: Iterable[Piece]) -> Pieces:
    return [each for each in pieces if each.text and each.kind != Kind.TAB]


def has_relation(pieces: Pieces) -> bool:
    return any(each.kind == Kind.RELATION for each in pieces)


def is_dots(pieces: Pieces) -> bool:
    return spelled(tokens_of(pieces)) in _DOTS


def angled(pieces: Pieces) -> Pieces:
    """In `<x, y>` the signs are brackets, if one of them lacks a side."""
    found: Pieces = []
    opening, has_comma, lacks_left = -1, False, False
    places = [at for at, each in enumerate(pieces) if each.text and each.kind != Kind.TAB]
    after = {at: pieces[then].kind for at, then in pairwise(places)}
    last = Kind.RELATION if pieces and pieces[0].kind != Kind.TAB else Kind.TERM
    for at, piece in enumerate(pieces):
        found.append(piece)
        has_comma |= piece.text == ","
        if piece.kind == Kind.RELATION:
            lacks_right = after.get(at, Kind.MARK) in (Kind.RELATION, Kind.MARK, Kind.OPERATOR)
            if piece.text == ">" and opening >= 0 and has_comma and (lacks_left or lacks_right):
                first, *inside, end = tokens_of(found[opening:])
                tokens = (replace(first, text=r"\langle"), *inside, replace(end, text=r"\rangle"))
                found[opening:] = [Piece(Kind.TERM, tokens)]
            opening, has_comma = len(found) - 1 if piece.text == "<" else -1, False
            lacks_left = last in (Kind.RELATION, Kind.OPERATOR)
        last = found[-1].kind if piece.text and piece.kind != Kind.TAB else last
    return found


def annotated(pieces: Pieces) -> Pieces:
    """A reason that starts a row, before its relation, is a note on that."""
    first, second, *_ = [e for e in solid(pieces) if e.kind != Kind.GAP] + [Piece(Kind.GAP, ())] * 2
    is_reason = second.kind == Kind.RELATION and words_of(first)[:1] in ("(", "[")
    if not (is_reason and re.search("[a-z]{4}|by", words_of(first))):
        return pieces
    rest = pieces[next(at for at, each in enumerate(pieces) if each is second) + 1 :]
    return [replace(second, note=as_reason([first])), *rest]


def words_of(piece: Piece) -> str:
    """Of text, also in brackets; empty for any other piece."""
    texts = [each.text for each in bare(piece.tokens[:5])]
    is_bracketed = texts[:1] in (["("], ["["]) and texts[1:2] and texts[1] in TEXTS
    if piece.kind != Kind.TEXT and not is_bracketed:
        return ""
    found = sentence_of(piece.tokens)
    return found.text.lower() if found else ""


def is_aside(piece: Piece) -> bool:
    """Words, a mark such as (ii), or a bracket with words or a relation, which is no factor."""
    texts = [each.text for each in bare(piece.tokens)]
    is_bracket = texts[:1] in (["("], ["["]) and any(
        each in RELATIONS or each in TEXTS or each in REFERENCES for each in texts
    )
    is_mark = re.fullmatch(r"\(([ivx]{2,4}|\d+|\*+|\\(star|ast|dagger))\)", "".join(texts))
    return bool(words_of(piece) or is_bracket or is_mark) or texts in ([r"\square"], [r"\Box"])


def is_remark(clause: Clause) -> bool:
    r"""An aside, or what stands apart and ends in a property, as `f \text{ convex}` does."""
    first, *others = solid(clause.pieces) or clause.pieces
    if not others:
        return is_aside(first)
    is_property = clause.is_apart and _PROPERTY.search(words_of(others[-1]))
    return bool(is_property) and first.kind != Kind.OPERATOR


def unbracketed(tokens: Tokens) -> Tokens:
    plain = bare(tokens)
    depths = accumulate((each.text in "([") - (each.text in ")]") for each in plain[:-1])
    return tuple(plain[1:-1]) if spelled(plain[:1]) == "(" and all(depths) else tokens


def is_label(pieces: Pieces) -> bool:
    """Such as `(a)` or `\\text{Step 1:}`, before a formula."""
    first, *others = solid(pieces) or [Piece(Kind.TERM, ())]
    return not others and bool(re.fullmatch(r"\(\\?\w{1,5}\)|.*:", words_of(first) or first.text))


def has_statement(pieces: Pieces) -> bool:
    """A row that starts with a range has one if a relation follows a gap or a colon."""
    kinds = [Kind.GAP if each.text == ":" else each.kind for each in pieces]
    start = kinds.index(Kind.RELATION) if Kind.RELATION in kinds else len(kinds)
    gap = next((at for at in range(start, len(kinds)) if kinds[at] in (Kind.GAP, Kind.TAB)), None)
    return gap is not None and Kind.RELATION in kinds[gap:]


def is_range(clause: Clause, rest: Sequence[Clause], left: Pieces, right: Pieces) -> bool:
    """As `i = 1, ..., n`, `x \\in X` or `(t > 0)`, after a statement about that letter."""
    texts = [each.text for each in bare(unbracketed(tokens_of(clause.pieces)))]
    following = rest[0].pieces if rest else []
    if len(texts) == 1:  # as in: i, j \in [n]
        texts = [each.text for each in bare(tokens_of(following))]
    if texts[1:2] == ["="]:
        is_listed = bool(following and rest[0].marks and not has_relation(following))
        return is_listed or (len(texts) < 12 and "," in texts and any(e in _DOTS for e in texts))
    letter = texts[2:3] if texts and texts[0].isdigit() else texts[:1]
    is_short = len(texts) <= 7 and len(solid(left)) > 1  # else it is the second of a pair
    is_bound = texts[1:2] == [r"\in"] or (is_short and len(texts) > 2 and texts[1] in _BOUNDS)
    is_used = any(each.text in letter for each in tokens_of([*left, *right]))
    return texts[:1] == [r"\forall"] or (is_bound and is_used)


def as_reason(pieces: Pieces) -> Sentence | None:
    """What is not words among them is a formula."""
    tokens: list[Token] = []
    for piece in pieces:
        dollar = replace(piece.tokens[0], text="$")
        is_open = bool(tokens) and tokens[-1].text == "$"
        if words_of(piece) or piece.kind in (Kind.GAP, Kind.TAB, Kind.MARK):
            tokens += piece.tokens
        elif is_open:
            tokens[-1:] = [*piece.tokens, dollar]
        else:
            tokens += [dollar, *piece.tokens, dollar] if piece.text else piece.tokens
    return sentence_of(tokens)
