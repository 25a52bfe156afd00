"""Arguments that are no values: a set, a list with dots, or the dot in Q(s, ·).

They become part of the function's name, so it is the same only where it is written the same. The
names in them stay on as its last arguments, so that it varies with any of those that is bound.
"""

from collections.abc import Iterator

from .atoms import DECORATIONS, is_letter, with_form
from .names import SLOT, Name
from .spans import Spans
from .spellings import WORD
from .syntax import Syntax

_OF_SETS = (r"\cup", r"\cap", r"\setminus", r"\emptyset", r"\varnothing")
_COUNTS = ("number", "name", "sub", "brackets")
_BARS = ("|", r"\mid")
_VAGUE = (r"\pm", r"\mp", r"\approx", "O", "o")
_ORDERS = ("O", "o", "Omega", "Theta")


class Arguments(Spans):
    def applied(self, head: Syntax) -> Syntax:
        opening, closing = self.at, self._past(self.at) - 1
        if self._text(opening) + self._text(closing) != "()" or head.names()[0].letter in _ORDERS:
            return super().applied(head)
        marks = (",", *_BARS) if self._lone_bar() in _BARS else (",",)
        ends = [*[at for at in self._level(opening + 1) if self._text(at) in marks], closing]
        items = list(zip([at + 1 for at in (opening, *ends)], ends, strict=False))
        has_dots = any(self._latex(*each) == r"\dots" for each in items)
        kept = [each for each in items if has_dots or self._is_no_value(*each)]
        if not kept or not all(self._is_flat(*each) for each in kept):
            return super().applied(head)
        form, values = "(", list[Syntax]()
        for start, end in items:
            self.at = start
            if (start, end) not in kept:
                values.append(self._before(end, self.expression) or self._refuse())
            form += self._latex(start, end) if (start, end) in kept else SLOT
            form += {",": ", ", ")": ")"}.get(self._text(end), " | ")
        values += dict.fromkeys(name for each in kept for name in self._symbols(*each))
        self.at, function = closing + 1, with_form(head, form)
        brackets = Syntax("brackets", self.signs[opening].token, "(", tuple(values))
        return self._call(function, brackets) if values else function

    def scripted(self) -> Syntax:
        """A factorial is a function of which nothing is known."""
        found = super().scripted()
        if self.peek() != "!" or self.peek(1) == "!" or found.kind not in _COUNTS:
            return found
        function = Syntax("name", self.take().token, name=Name("factorial", form=f"({SLOT})"))
        count = found.parts if found.kind == "brackets" else (found,)
        return self.scripts(self._call(function, Syntax("brackets", found.token, "(", count)))

    def _refuse(self) -> Syntax:
        raise self.unexpected("an argument")

    def _is_no_value(self, start: int, end: int) -> bool:
        is_of_sets = any(self._text(at) in _OF_SETS for at in self._level(start, end))
        is_braced = self._text(start) == r"\{" and self._past(start) == end
        is_listed = is_braced and "," in map(self._text, self._level(start + 1))
        return is_of_sets or is_listed or self._latex(start, end) == r"\cdot"

    def _is_flat(self, start: int, end: int) -> bool:
        """It has one value, and applies no function, on which it would depend unseen."""
        texts = [each.text for each in self.signs[start:end]]
        return not any(
            text in _VAGUE or text[0] in (WORD, "<") or (text in "([" and before not in "{,")
            for before, text in zip(["{", *texts], texts, strict=False)
        )

    def _symbols(self, start: int, end: int) -> Iterator[Syntax]:
        self.at = start
        while self.at < end:
            if is_letter(self.peek()) or self.peek() in DECORATIONS:
                yield self.scripts(self.atom())
            else:
                self.at += 1
