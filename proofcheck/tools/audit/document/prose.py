"""Words and inline formulas, gathered into sentences."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from proofcheck.tools.reading.latex.tokens import Token, Unread

from .parts import Block, Sentence, Tokens
from .sources import COMMENT, END_OF_COMMENT, PARAGRAPH
from .stream import FAULT, Stream, spelled
from .vocabulary import ASIDES, CITATIONS, DISPLAYS, GENRES, REFERENCES, commands

_INLINE = {"$": "$", r"\(": r"\)", r"\begin{math}": r"\end{math}"}
_BEYOND_INLINE = re.compile(rf"\\(par$|\[|(begin|end)\{{({'|'.join([*DISPLAYS, *GENRES])})\*?\}})")
_PROOF = re.compile(r"Proof( of \w+ ?\[ref\])?[.:]")
_SPACES = {"~", "\\ ", "\\\\", "&", r"\,", r"\;", PARAGRAPH, *commands("quad qquad newline")}
_TYPED = str.maketrans("\u2019\u2010\u2011", "'--")  # an editor's apostrophe and hyphens
_CONDITIONS = {  # of an algorithm: the words for each command, whose argument is no fact
    **dict.fromkeys(commands("If IF uIf eIf lIf"), "; if "),
    **dict.fromkeys(commands("ElsIf ELSIF ElseIf uElseIf While WHILE Until UNTIL"), "; "),
}
_LINES = {
    **dict.fromkeys(commands("State STATE Statex"), "; let "),
    **dict.fromkeys(commands("EndIf ENDIF"), "; end if; "),
}
MAX_FORMULAS = 300  # in one sentence

_ABBREVIATION = re.compile(
    r"(?:\b(?:[a-z]\.[a-z]|eqs?|eqn|cf|resp|fig|sec|thm|lem|prop|def|al|vs|ineq|pp?|ch|app)|\.)\.$",
    re.IGNORECASE,
)


@dataclass
class Words:
    """A sentence in the making."""

    parts: list[list[str] | Tokens] = field(default_factory=list)
    token: Token | None = None
    references: list[str] = field(default_factory=list)
    cites: bool = False

    def read(self, token: Token, stream: Stream) -> None:
        text = token.text
        if text in _INLINE:
            self._formula(token, _inline(token, stream))
        elif text == r"\ensuremath":
            self._formula(token, stream.argument(token))
        elif text in REFERENCES or text in CITATIONS or text in ASIDES:
            stream.accept("*")
            while stream.optional(token) is not None:
                pass
            names = spelled(stream.argument(token))
            if text in REFERENCES:
                self.references += [each.strip() for each in names.split(",")]
            self.cites |= text in CITATIONS
            self._add(token, "[ref]" if text in REFERENCES else "[cite]" * (text in CITATIONS))
        elif text in _CONDITIONS:
            stream.argument(token)
            self._add(token, _CONDITIONS[text])
        elif text in _LINES:
            self._add(token, _LINES[text])
        elif text in _SPACES:
            self._add(token, " ")
        elif len(text) == 1 and text not in "{}":
            self._add(token, text.translate(_TYPED))
        elif text in (r"\%", r"\&", r"\#", r"\_"):
            self._add(token, text[1])

    def _add(self, token: Token, text: str) -> None:
        if not text or (text == " " and not self.parts):
            return
        self.token = self.token or token
        if not self.parts or not isinstance(last := self.parts[-1], list):
            self.parts.append([text])
        elif text != " " or last[-1] != " ":
            last.append(text)

    def _formula(self, token: Token, inside: list[Token]) -> None:
        mark = ""
        while inside and inside[-1].text in (" ", ".", ",", ";"):
            if [each.text for each in inside[-2:]] == [r"\right", "."]:
                break
            mark = mark or inside[-1].text.strip()
            inside.pop()
        if inside:
            self.token = self.token or token
            self.parts.append(tuple(inside))
        self._add(token, mark)

    @property
    def is_complete(self) -> bool:
        """Asked at a space."""
        if not self.parts or not isinstance(last := self.parts[-1], list):
            return False
        return last[-1] in ".?!" and not _ABBREVIATION.search("".join(last[-6:]))

    @property
    def starts_proof(self) -> bool:
        """It is `Proof.`, `Proof:` or `Proof of Lemma [ref].`, typed by hand."""
        first = self.parts[0] if len(self.parts) == 1 else ()
        return (
            isinstance(first, list)
            and first[-1] in ".:"
            and bool(_PROOF.fullmatch("".join(first[:50])))
        )

    def sentence(self, block: Block | None = None, section: int = 0) -> Sentence | None:
        if self.token is None:
            return None
        parts = tuple("".join(e) if isinstance(e, list) else e for e in self.parts)
        if sum(not isinstance(each, str) for each in parts) > MAX_FORMULAS:
            parts = ("Assume what is too long to read.",)  # so it counts as a gap in any context
        return Sentence(parts, self.token, block, section, tuple(self.references), self.cites)


def _inline(opening: Token, stream: Stream) -> list[Token]:
    """One that is not closed ends with its paragraph or before a display, and says nothing."""
    found: list[Token] = []
    depth = 0
    while stream and not _BEYOND_INLINE.match(stream.peek()):
        token = stream.pop()
        if token.text == _INLINE[opening.text] and depth <= 0:
            return found
        if token.text == COMMENT:
            stream.before([END_OF_COMMENT])
        elif token.text != END_OF_COMMENT:
            depth += (token.text == "{") - (token.text == "}")
            found.append(token)
    return [Token(f"{FAULT}the formula is not closed.", opening.file, opening.line)]


def sentence_of(tokens: Sequence[Token]) -> Sentence | None:
    """Text as one sentence, such as a title or the reason beside a step."""
    words, stream = Words(), Stream(tokens)
    while stream:
        try:
            words.read(stream.pop(), stream)
        except Unread:
            break
    return words.sentence()
