"""From the expanded tokens of a paper to its blocks, sentences and displays, in reading order."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from proofcheck.errors import InputError
from proofcheck.tools.reading.latex.tokens import Token, Unread

from .parts import ITEM, Block, Genre, Sentence
from .prose import Words, sentence_of
from .sources import COMMENT, END_OF_COMMENT, PARAGRAPH
from .stream import FAULT, Stream, environment, fault, spelled
from .vocabulary import DISPLAYS, GENRES, HEADINGS, PICTURES, commands

MAX_NESTING = 30  # theorems and proofs inside one another
MAX_REREADING = 10  # times that braces which are not closed may have the paper read again

_CLOSING = {r"\[": r"\]", "$$": "$$"}
_QED = commands("qed qedsymbol square Box blacksquare")
_TYPED_PROOF = "<proof>"  # without an environment: it ends at its box, or at what comes next
_ANNOUNCING = re.compile(r"\b(now|ready|turn|finally)\b.*\b(prove|proof of)\b", re.IGNORECASE)
_DECLARATIONS = commands("newtheorem spnewtheorem declaretheorem newtcbtheorem newmdtheoremenv")


@dataclass(eq=False)
class Shown:
    """A display before it is split, or the place of a comment, whose tokens these then are."""

    token: Token
    tokens: list[Token]
    block: Block | None
    section: int


@dataclass
class Outline:
    passages: list[Sentence | Shown] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    comments: list[tuple[Shown, Shown | None]] = field(default_factory=list)  # with its display
    title: str = ""
    headings: dict[int, str] = field(default_factory=dict)


def outline(tokens: Sequence[Token]) -> Outline:
    return _Walk(tokens).finished()


class _Walk:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._stream, self._size = Stream(tokens), len(tokens)
        self._found, self._words = Outline(), Words()
        self._is_preamble, self._section = False, 0
        self._names: dict[str, str] = {}  # of environments, as they are printed
        self._open: list[tuple[str, Block]] = []
        self._unproved: Block | None = None  # the theorem that a proof here would be of
        self._announced: Sequence[str] = ()  # labels, from a heading "Proof of ..."
        self._targets: dict[Block, Sequence[str]] = {}
        self._restated: dict[str, Block] = {}
        self._anywhere: dict[str, Callable[[Token], object]] = {
            **dict.fromkeys(_DECLARATIONS, self._declare),
            **dict.fromkeys(commands("title icmltitle"), self._title),
            **dict.fromkeys([r"\documentclass", r"\begin{document}"], self._start),
            COMMENT: self._comment,
        }

    @property
    def _block(self) -> Block | None:
        return self._open[-1][1] if self._open else None

    def finished(self) -> Outline:
        while self._stream:
            token = self._stream.pop()
            with suppress(Unread):  # a command of the prose that lacks its argument says nothing
                if handler := self._anywhere.get(token.text):
                    handler(token)
                elif not self._is_preamble:
                    self._read(token)
            if self._stream.work > MAX_REREADING * self._size:
                raise InputError(f"{token.file}:{token.line}: too many braces are not closed.")
        self._end_sentence()
        theorems = [each for each in self._found.blocks if each.genre == Genre.THEOREM]
        labelled = {label: each for each in theorems for label in each.labels}
        for proof, labels in self._targets.items():
            proof.proves = next((labelled[e] for e in labels if e in labelled), proof.proves)
        return self._found

    def _read(self, token: Token) -> None:
        text, stream = token.text, self._stream
        if text == "$" and stream.peek() == "$":
            stream.pop()
            self._display(token, "$$")
        elif text in _QED or (text == "$" and stream.peek() in _QED and stream.peek(1) == "$"):
            self._end(_TYPED_PROOF)
            self._words.read(token, stream)
        elif text[0] != "\\":
            if text == " " and not self._open and self._words.starts_proof:
                self._typed_proof()
            elif text == " " and self._words.is_complete:
                self._end_sentence()
            self._words.read(token, stream)
        elif text == r"\[" or environment(token) in DISPLAYS:
            self._display(token, text)
        elif name := environment(token) or "proof" * (text == r"\proof"):
            self._begin(token, name)
        elif name := environment(token, "end") or "proof" * (text == r"\endproof"):
            self._end(name)
        elif text in HEADINGS:
            self._heading(token)
        elif text == PARAGRAPH:
            self._end_sentence()
        elif text == r"\item":
            self._end_sentence()
            self._note_aside(mark := stream.optional(token) or [])
            item, opening, closing = (replace(token, text=each) for each in (ITEM, "[", "]"))
            stream.push([item, opening, *mark, closing] if mark else [item])
        elif text == r"\paragraph" and "".join(map(stream.peek, range(6))) == "{Proof":
            self._end_sentence()
            title = [each for each in stream.argument(token) if each.text not in ".:"]
            stream.push([*title, replace(token, text="."), replace(token, text=" ")])
        elif text == r"\paragraph":  # like an item, it ends a case
            self._end_sentence()
            stream.accept("*")
            self._note_aside(stream.argument(token))
            stream.push([replace(token, text=ITEM)])
        elif text == r"\footnote":
            stream.optional(token)
            self._note_aside(stream.argument(token))
        elif text == r"\label":
            label = spelled(stream.argument(token))
            if self._block:
                self._block.labels.append(label)
        elif text == r"\input" and stream.peek().startswith(FAULT):
            self._show(token, [stream.pop()])
        elif text in self._restated:
            self._unproved = self._restated[text]
        else:
            self._words.read(token, stream)

    def _note_aside(self, tokens: list[Token]) -> None:
        if self._block and (words := sentence_of(tokens)):
            self._block.asides.append(words.text)

    def _end_sentence(self) -> None:
        if sentence := self._words.sentence(self._block, self._section):
            self._found.passages.append(sentence)
            self._words = Words()

    def _start(self, token: Token) -> None:
        self._is_preamble = token.text == r"\documentclass"
        self._words = Words()

    def _title(self, token: Token) -> None:
        self._stream.optional(token)
        title = sentence_of(self._stream.argument(token))
        self._found.title = title.text if title else self._found.title

    def _comment(self, token: Token, display: Shown | None = None) -> None:
        tokens = self._stream.before([END_OF_COMMENT])
        self._stream.accept(END_OF_COMMENT)
        self._found.comments.append((Shown(token, tokens, self._block, self._section), display))

    def _declare(self, token: Token) -> None:
        self._stream.accept("*")
        options = spelled(self._stream.optional(token))
        name = spelled(self._stream.argument(token)).rstrip("*")
        options += spelled(self._stream.optional(token))
        if token.text == r"\declaretheorem":
            printed = re.search(r"\b(?:name|title) ?= ?\{?(\w+)", options)
            self._names[name] = printed[1] if printed else name.title()
        else:
            words = sentence_of(self._stream.argument(token))
            self._names[name] = words.text if words else name.title()

    def _typed_proof(self) -> None:
        heading, self._words = self._words.sentence(), Words()
        if heading:
            self._enter(_TYPED_PROOF, Block(Genre.PROOF, "Proof", heading.token), heading)

    def _heading(self, token: Token) -> None:
        self._end(_TYPED_PROOF)
        self._end_sentence()
        self._stream.accept("*")
        self._stream.optional(token)
        heading = sentence_of(self._stream.argument(token))
        self._section, self._unproved = self._section + 1, None
        self._found.headings[self._section] = heading.text if heading else ""
        self._announced = heading.references if heading and "roof" in heading.text else ()
        if heading and self._announced and heading.text.lower().startswith("proof of"):
            self._enter(_TYPED_PROOF, Block(Genre.PROOF, "Proof", heading.token), heading)

    def _begin(self, token: Token, name: str) -> None:
        stream = self._stream
        if name in PICTURES:
            stream.before([token.text.replace("begin", "end", 1)])
            return
        title, kind, command = stream.optional(token), name, ""
        if name == "restatable":
            kind, command = spelled(stream.argument(token)), spelled(stream.argument(token))
        printed = self._names.get(kind, kind.title())
        words = [*printed.lower().split(), kind.lower(), "proof" * ("proof" in kind.lower())]
        genre = next((GENRES[each] for each in words if each in GENRES), None)
        if (genre is None and kind not in self._names) or len(self._open) >= MAX_NESTING:
            return
        self._end(_TYPED_PROOF)
        self._end_sentence()
        if genre == Genre.PROOF and title is None and kind != "proof":
            title = stream.optional(token, "{}")
        heading = sentence_of(title or ())
        block = Block(genre or Genre.REMARK, printed, token, self._block)
        block.title = heading.text if heading else ""
        if command:
            self._restated[f"\\{command}"] = block
        self._enter(name, block, heading)

    def _enter(self, name: str, block: Block, heading: Sentence | None) -> None:
        if block.genre == Genre.PROOF:
            self._link(block, heading)
        self._found.blocks.append(block)
        self._open.append((name, block))

    def _link(self, proof: Block, heading: Sentence | None) -> None:
        """Its title tells best, then the sentence before, the last theorem, and the heading."""
        theorem, self._unproved = self._unproved, None
        named = re.search("theorem|lemma|proposition|corollary|claim", proof.title.lower())
        before = self._found.passages[-1] if self._found.passages else None
        if heading and heading.references:
            self._targets[proof] = heading.references
            return
        if theorem and (not named or named[0] in theorem.name.lower()):
            proof.proves = theorem
        is_said = isinstance(before, Sentence) and before.block is proof.within
        if isinstance(before, Sentence) and is_said and _ANNOUNCING.search(before.text[-200:]):
            self._targets[proof] = before.references
        elif not (proof.proves or proof.within):
            self._targets[proof] = self._announced

    def _end(self, name: str) -> None:
        if any(name == each for each, _ in self._open):
            self._end_sentence()
            while (closed := self._open.pop())[0] != name:
                pass
            if closed[1].genre in (Genre.THEOREM, Genre.PROOF):
                self._unproved = closed[1] if closed[1].genre == Genre.THEOREM else None

    def _show(self, token: Token, tokens: list[Token]) -> Shown:
        self._end_sentence()
        self._found.passages.append(shown := Shown(token, tokens, self._block, self._section))
        return shown

    def _display(self, token: Token, opening: str) -> None:
        """One that is not closed ends where it can go on no further."""
        stream, shown = self._stream, self._show(token, [])
        closing = _CLOSING.get(opening) or opening.replace("begin", "end", 1)
        if environment(token) in ("alignat", "IEEEeqnarray"):
            stream.argument(token)
        depth = 0
        while stream and not self._interrupts(stream.peek(), closing):
            each = stream.pop()
            is_doubled = each.text + stream.peek() == closing and depth <= 0
            if each.text == closing or is_doubled:
                if is_doubled:
                    stream.pop()
                return
            if each.text == COMMENT:
                self._comment(each, shown)
            else:
                depth += (each.text == "{") - (each.text == "}")
                shown.tokens.append(each)
        shown.tokens = [fault(token, f"the display is not closed: {closing} is missing.")]

    def _interrupts(self, text: str, closing: str) -> bool:
        if text[0] != "\\" or text == closing:
            return False
        name = environment(Token(text)) or environment(Token(text), "end")
        is_block = name in GENRES or name in self._names or name == "document"
        is_blank = text == PARAGRAPH and closing == "$$"
        return is_block or is_blank or name in DISPLAYS or text in HEADINGS or text == r"\["
