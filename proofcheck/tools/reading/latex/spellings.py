"""One spelling for each sign. Spacing and sizing go; words of a sentence become tokens."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from .names import GREEK
from .tokens import Token, Unread, Why

MAX_TOKENS = 5000
WORD, NAME = '"', "`"  # they start the text of a word of a sentence, and of an upright name

WORDS = set(
    "is are be an and or for all every each any some fix fixed let if then where with such that "
    "in convex concave smooth strongly lipschitz continuous differentiable continuously function "
    "functions integer integers real reals number numbers positive nonnegative non negative "
    "symmetric semidefinite semi definite psd minimizes minimises minimizer minimiser of constant "
    "gradient has when whenever".split()
)
FUNCTIONS = set(
    "exp log sin cos tan sinh cosh tanh arctan erf sigmoid relu sign softmax logsumexp tr diag "
    "abs max min argmin".split()
)
RELATIONS = tuple(r"< <= = != >= > := =: \succeq \preceq \succ \prec".split())
_ALSO = dict(ln="log", trace="tr", sgn="sign", lse="logsumexp", sup="max", inf="min")


def _aliases(table: str) -> dict[str, str]:
    return {each: line.split()[0] for line in table.split(";;") for each in line.split()[1:]}


_ALIASES = _aliases(
    r"""<= \le \leq \leqslant \leqq ≤ ⩽ ;; >= \ge \geq \geqslant \geqq ≥ ⩾ ;; != \ne \neq ≠ ;;
    = \equiv ;; < \lt ;; > \gt ;; := \coloneqq \triangleq \defeq ≔ ≜ ;; =: \eqqcolon ;;
    : \colon \vcentcolon ;; - − ;;
    \| \Vert ‖ ∥ ;; | \vert ;; \langle ⟨ 〈 ;; \rangle ⟩ 〉 ;; \{ \lbrace ;; \} \rbrace ;;
    [ \lbrack ;; ] \rbrack ;; \cdot · ⋅ \cdotp ;; \times × ;; * \ast \star ∗ ⋆ ;; ' \prime ′ ;;
    \top \intercal ⊤ ;; \frac \tfrac \dfrac \cfrac \nicefrac \sfrac ;; \in ∈ ;; \sum ∑ ;;
    \prod ∏ ;; \sqrt √ ;; \infty ∞ ;; \nabla \grad ∇ ;; \forall ∀ ;; \to \rightarrow \mapsto → ;;
    \implies \Rightarrow \Longrightarrow ⇒ ⟹ ;; \dots \ldots \cdots \dotsc \dotsb \hdots … ⋯ ;;
    \odot ⊙ ;; \otimes ⊗ ;; \succeq \succcurlyeq ⪰ ≽ ;; \preceq \preccurlyeq ⪯ ≼ ;; \pm ± ;;
    \mathbf \boldsymbol \bm \pmb \mathbold ;; \mathbb \mathds \mathbbm \Bbb ;; \mathcal \mathscr ;;
    \hat \widehat \Hat ;; \tilde \widetilde \Tilde ;; \bar \overline \Bar ;;
    \lfloor ⌊ ;; \rfloor ⌋ ;; \lceil ⌈ ;;
    \rceil ⌉ ;; "and \land \wedge ∧ ;; "or \lor \vee ∨ ;; \Delta \triangle ;; \mu µ ;;
    \operatorname \operatornamewithlimits \textsc \texttt ;; \vec \Vec \overrightarrow ;;
    † \dagger \dag ;; ⊥ \perp \bot ;;
    \quad \qquad ;; \int \iint \oint ∫ ;; \partial ∂ ;; \setminus \backslash"""
) | {glyph: f"\\{name}" for name, glyph in GREEK.items()}
_SIDED = {r"\left": {"|": r"\lvert", r"\|": r"\lVert", "<": r"\langle"}}
_SIDED[r"\right"] = {"|": r"\rvert", r"\|": r"\rVert", ">": r"\rangle"}
_SIZING = re.compile(r"\\(m?left|m?right|[bB]igg?[lr]?)")
_UNSEEN = {" ", "\\ ", "~", "$", r"\(", r"\)", r"\[", r"\]", r"\,", r"\;", r"\:", r"\!", r"\>"}
_UNSEEN |= set(
    r"\limits \nolimits \displaystyle \textstyle \scriptstyle \nonumber \notag \thinspace "
    r"\enspace \allowbreak \qedhere \mathop \mathrel \mathbin \ensuremath "
    r"\allowdisplaybreaks \displaybreak \hfill \scriptscriptstyle \medspace \thickspace "
    r"\enskip \negthinspace \nobreak".split()
)
_WITH_NOTE = (r"\label", r"\tag", r"\hspace", r"\phantom", r"\vphantom")
_TEXTS = (r"\text", r"\textrm", r"\mbox", r"\textnormal", r"\textup", r"\textit", r"\textsf")
_UPRIGHT = (r"\mathrm", r"\operatorname", r"\mathsf", r"\mathit", r"\mathtt", *_TEXTS)
_SWITCHES = {r"\bf": r"\mathbf", r"\rm": r"\mathrm", r"\sf": r"\mathsf", r"\cal": r"\mathcal"}
_PAIRS = {"<=": "<=", ">=": ">=", ":=": ":=", "==": "=", "=:": "=:", "->": r"\to"}
_SIGNS = {"<=", ">=", "<", ">", "=", "!=", ":=", "+", "-", r"\in", r"\cdot", r"\times"}
_SIGNS |= {f"\\{each}" for each in (*FUNCTIONS, "sum", "prod")}
_SIGNS |= {r"\mathbb E", r"\mathbb P", *[NAME + each for each in ("E", "Pr", "Prob", "Var")]}
_SPACES = {"ℝ": "R", "ℕ": "N", "ℤ": "Z", r"\R": "R", r"\N": "N", r"\Z": "Z", r"\reals": "R"}


@dataclass(frozen=True)
class Sign:
    text: str
    token: Token
    is_joined: bool = False  # no space lies before it


def signs(tokens: Sequence[Token]) -> list[Sign]:
    """The last is the end, whose text is empty."""
    if len(tokens) > MAX_TOKENS:
        cause = f"the formula has {len(tokens):,} tokens, and the limit is {MAX_TOKENS:,}"
        raise Unread(Why.LIMIT, tokens[MAX_TOKENS], cause)
    found: list[Sign] = []
    is_joined = False
    for text, token in _Speller(tokens).spelled():
        if text != " ":
            found.append(Sign(text, token, is_joined))
            _tidy(found)
        is_joined = text != " "
    found = _unaligned(found)
    while found and found[-1].text in (".", ",", ";", r"\quad"):
        found.pop()
    last = tokens[-1] if tokens else Token("")
    return [*found, Sign("", Token("", last.file, last.line, last.column + len(last.text)))]


def _unaligned(found: list[Sign]) -> list[Sign]:
    """Without the breaks and tabs with which `align` sets a chain of relations."""
    kept: list[Sign] = []
    for each in found:
        while each.text in RELATIONS and kept and kept[-1].text in ("&", "\\\\"):
            kept.pop()
        kept.append(each)
    return kept


def _tidy(found: list[Sign]) -> None:
    """Join what the last sign completes."""
    texts = ["", "", "", ""] + [each.text for each in found[-4:]]
    pair = texts[-2] + texts[-1]
    if found[-1].is_joined and pair in _PAIRS:
        found[-2:] = [Sign(_PAIRS[pair], found[-2].token)]
    elif pair == r"\not=" or (pair == "!=" and found[-1].is_joined and not found[-2].is_joined):
        found[-2:] = [Sign("!=", found[-2].token)]
    elif pair in (r"\arg\min", r"\arg\max"):
        found[-2:] = [Sign(r"\arg" + texts[-1][1:], found[-2].token)]
    elif texts[-3:] == [".", ".", "."]:
        found[-3:] = [Sign(r"\dots", found[-3].token)]
    elif texts[-3::2] == ["{", "}"] and texts[-4] not in ("^", "_") and texts[-2] in _SIGNS:
        found[-3:] = [found[-2]]


class _Speller:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._left = list(reversed(tokens))

    def spelled(self) -> Iterator[tuple[str, Token]]:
        before = " "
        while self._left:
            if before in (" ", "-", "$", "\\ ", r"\quad") and (word := self._bare_word()):
                yield word
                before = ""
                continue
            token = self._left.pop()
            before = token.text
            yield from (
                (text, token) if isinstance(text, str) else text for text in self._of(token)
            )

    def _of(self, token: Token) -> Iterator[str | tuple[str, Token]]:
        text = _ALIASES.get(token.text, token.text)
        if text in _UNSEEN:
            yield " "
        elif _SIZING.fullmatch(text):
            yield self._sized(token)
        elif text in _WITH_NOTE:
            self._argument(token)
        elif text in (r"\overset", r"\stackrel"):
            yield self._annotated(token)
        elif text == r"\mathbf" and self._next() == "{":
            yield from self._bold(token)
        elif text == r"\underset":
            below, operator = self._argument(token), self._argument(token)
            self._unread(token, *operator, "_", "{", *below, "}")
        elif text == "{" and self._next() in _SWITCHES:
            switch = self._left.pop()
            self._left.append(token)
            inside = self._argument(token)
            self._unread(switch, "{", _SWITCHES[switch.text], "{", *inside, "}", "}")
        elif text in _UPRIGHT:
            yield from self._upright(token)
        elif text in (r"\begin", r"\end"):
            yield f"{text}{{{''.join(each.text for each in self._argument(token))}}}"
        elif text == r"\mathbb":
            yield r"\mathbb " + "".join(each.text for each in self._argument(token)).strip()
        elif text in _SPACES:
            yield rf"\mathbb {_SPACES[text]}"
        elif script := _script(text):
            raised = [script[1]]
            while (more := _script(self._next(skip=False))) and more[0] == script[0]:
                raised.append(more[1])
                self._left.pop()
            self._unread(token, script[0], "{", *raised, "}")
        else:
            yield (text[0] == "\\" and _function(text[1:])) or text

    def _next(self, skip: bool = True) -> str:
        while skip and self._left and self._left[-1].text == " ":
            self._left.pop()
        return self._left[-1].text if self._left else ""

    def _unread(self, place: Token, *items: str | Token) -> None:
        self._left += [replace(place, text=e) if isinstance(e, str) else e for e in items[::-1]]

    def _argument(self, command: Token) -> list[Token]:
        if self._next() == "*":
            self._left.pop()
        if self._next() not in ("{", "", "}"):
            return [self._left.pop()]
        inside, depth = [], 0
        while self._left:
            inside.append(self._left.pop())
            if (depth := depth + (inside[-1].text == "{") - (inside[-1].text == "}")) == 0:
                return inside[1:-1]
            if depth < 0:
                break
        raise Unread(Why.MALFORMED, command, f"{command.text} lacks its argument in braces.")

    def _bold(self, command: Token) -> Iterator[str]:
        r"""It groups nothing: the script of \mathbf{AB}^\top is on B alone."""
        inside = [each for each in self._argument(command) if each.text != " "]
        word = "".join(each.text for each in inside)
        is_word = word in ("Pr", "Prob", "Var", "Cov") or re.fullmatch("[a-z]+[aeiou][a-z]+", word)
        is_sign = word.strip("{}") in (r"\nabla", r"\top")
        if known := _function(word) or (is_word and NAME + word) or (is_sign and word.strip("{}")):
            yield known
            return
        speller, found, count = _Speller(inside), list[str | Token](), 0
        has_numeral = re.search(r"\d\d", word)
        while speller._left:
            found.append(each := speller._left.pop())
            text = _ALIASES.get(each.text, each.text)
            if text in ("_", "^") and speller._next():
                script = (
                    [speller._left.pop()] if speller._next() == "*" else speller._argument(each)
                )
                found += ["{", *script, "}"]
            elif _is_letter(text) or text[1:] in GREEK or (text == "1" and not has_numeral):
                found[-1:], count = [r"\mathbf", each], count + 1
        if count > 1 and not any(each.text in _UPRIGHT for each in inside):
            self._unread(command, *found)
        else:
            self._unread(command, "{", *inside, "}")
            yield r"\mathbf"

    def _annotated(self, command: Token) -> tuple[str, Token]:
        """A note over a relation is dropped. Over anything else it would change the meaning."""
        note = "".join(each.text for each in self._argument(command) if each.text != " ")
        below = [each for each in self._argument(command) if each.text not in _UNSEEN]
        sign = "".join(_ALIASES.get(each.text, each.text) for each in below).strip("{}")
        is_in_law = re.fullmatch(r"(\\[a-z]+\{)?[dDpP]\}?", note)
        if is_in_law or sign not in (*RELATIONS, r"\implies", r"\sim"):
            cause = f"{command.text} is read only as a note over a relation between numbers."
            raise Unread(Why.UNSUPPORTED, command, cause)
        return sign, below[0]

    def _sized(self, command: Token) -> str:
        """`\\left|` is known to open, and `\\right|` to close."""
        if not self._next():
            raise Unread(Why.MALFORMED, command, f"{command.text} lacks its bracket.")
        bracket = self._left.pop().text
        bracket = _ALIASES.get(bracket, bracket)
        side = {"l": r"\left", "ft": r"\left", "r": r"\right", "ht": r"\right"}
        sided = next((_SIDED[side[end]] for end in side if command.text.endswith(end)), {})
        return " " if bracket == "." else sided.get(bracket, bracket)

    def _letters(self) -> str:
        run = ""
        while len(run) < len(self._left) and _is_letter(self._left[-len(run) - 1].text):
            run += self._left[-len(run) - 1].text
        return run

    def _bare_word(self) -> tuple[str, Token] | None:
        run = self._letters()
        after = self._left[-len(run) - 1].text if len(run) < len(self._left) else " "
        if run.lower() not in WORDS or after not in (" ", "-", ",", ".", "\\ "):
            return None
        if len(run) == 2 and not run.islower():  # such as the product An
            return None
        first = self._left[-1]
        del self._left[-len(run) :]
        return WORD + run.lower(), first

    def _upright(self, command: Token) -> Iterator[str | tuple[str, Token]]:
        inside = self._argument(command)
        if inside[2:] and inside[0].text in _UPRIGHT and _is_group(inside[1:]):
            inside = inside[2:-1]
        word = "".join(each.text for each in inside if each.text not in (r"\,", "-")).strip()
        if word.lower() not in WORDS and re.fullmatch("[A-Za-z][A-Za-z0-9]+", word):
            yield _function(word.lower()) or NAME + word
        elif word == "E" and command.text != r"\mathit":
            yield NAME + word
        elif word in ("arg min", "arg max"):
            yield "\\" + word.replace(" ", "")
        elif command.text in _TEXTS and len(word) > 1:
            self._unread(command, " ", *inside, " ")
            self._require_known_words(inside)
        elif word.lower() in WORDS:
            yield NAME + word
        else:
            self._unread(command, *(inside if len(inside) == 1 else ["{", *inside, "}"]))

    def _require_known_words(self, inside: list[Token]) -> None:
        """Any other would be read as a product of its letters."""
        speller, is_math = _Speller(inside), False
        while speller._left:
            run = speller._letters()
            if not is_math and len(run) > 1 and run.lower() not in WORDS:
                cause = f"the word {run!r} is not known. Say it in a formula."
                raise Unread(Why.UNSUPPORTED, speller._left[-1], cause)
            is_math ^= speller._left[-1].text in ("$", r"\(", r"\)")
            del speller._left[-max(len(run), 1) :]


def _is_group(tokens: Sequence[Token]) -> bool:
    braces = [each.text for each in tokens if each.text in ("{", "}")]
    return braces == ["{", "}"] == [tokens[0].text, tokens[-1].text]


def _is_letter(text: str) -> bool:
    return len(text) == 1 and text.isascii() and text.isalpha()


def _function(word: str) -> str:
    word = word.lower() if word in ("Tr", "ReLU", "Softmax") else word
    return f"\\{_ALSO.get(word, word)}" if _ALSO.get(word, word) in FUNCTIONS else ""


def _script(text: str) -> tuple[str, str] | None:
    """A raised or lowered character of Unicode, as TeX's mark and the plain character."""
    kind, _, code = unicodedata.decomposition(text).partition(" ") if len(text) == 1 else ("",) * 3
    if kind not in ("<super>", "<sub>") or " " in code:
        return None
    return "^" if kind == "<super>" else "_", r"\top" if text == "ᵀ" else chr(int(code, 16))
