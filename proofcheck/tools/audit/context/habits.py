"""Notation that papers use and the formula reader lacks, respelled so that it has it."""

import re
from dataclasses import replace
from itertools import accumulate, pairwise

from ...reading.latex.atoms import is_letter
from ...reading.latex.names import GREEK
from ...reading.latex.operators import parse_with_unknowns
from ...reading.latex.spellings import MAX_TOKENS, NAME, WORDS
from ...reading.latex.syntax import Syntax
from ...reading.latex.tokens import Token
from ..document.parts import Tokens
from ..document.rows import FACTOR, RELATIONS, bare, outermost
from ..document.stream import Stream, spelled
from ..document.vocabulary import TEXTS, commands
from ..document.words import runs, upright
from . import derivatives
from .extents import with_extents, with_set_builders
from .intent import meant
from .letters import RATES
from .operands import with_operands

_CLOSING = (")", "]", "}", r"\}", r"\rangle")
_BARS = (r"\|", r"\Vert", r"\parallel")
_WORD = re.compile(r"(?=.{4})[A-Za-z][a-z]*[aeiou][a-z]+")
_NO_NOUN = re.compile(
    r"(?i)terms?|const\w*|order|other\w*|some\w*|small|large|not|the|arg\w*|\w+ly|holds?|true|false"
)
_SHORT_WORDS = "tr Tr det dim Var Cov Pr KL MSE deg vol Reg reg Err err Gap gap Rad".split()
_SHORT_WORDS += "Opt opt OPT ALG UCB LCB".split()
_FUNCTIONS = ("exp", "log", "ln", "max", "min", "sup", "inf", "sin", "cos")
_IDLE = ("_{}", "^{}", r"{}\mathbb", r"{}\mathop")  # empty groups, which only set the spacing
_SYNONYMS = {r"\doteq": r"\coloneqq", r"\coloneq": r"\coloneqq", r"\div": "/"}
_SYNONYMS |= {r"\grad": r"\nabla"}
_STACKED = {r"\over": r"\frac", r"\choose": r"\binom"}
_BLACKBOARD = dict(zip("ABCDFGHKLMOSTUW", "𝔸𝔹ℂ𝔻𝔽𝔾ℍ𝕂𝕃𝕄𝕆𝕊𝕋𝕌𝕎", strict=True))
_LATTICE = {r"\vee": r"\max", r"\wedge": r"\min"}
_ACCENTS = (r"\widehat", r"\widetilde", r"\overline", r"\hat")
_ACCENTED = re.compile(r"\{([A-Z][a-z]+|[a-z]{3,})\}")
_BEFORE_NAME = {*RELATIONS, *"+-({_^", r"\cdot"}
_ABBREVIATION = re.compile(r"(?<![A-Za-z])(a\.[se]|w\.[hpr]|i\.[eio]|e\.g|s\.t)(?![A-Za-z_^])")
_SIDED = re.compile(r"\\[bB]igg?[lr]")
_TAG = re.compile(r"\{\((\d|[IV]+|[iv]+)\)\}")
_MARKS = commands("natural sharp flat circ diamond downarrow uparrow")  # that label a name
_TURNED = re.compile(r"(-(?=\\)|\([a-z0-9+-]+\)|[kt]([+-]1)?(?=\\))(\\top|\\intercal|T)")
_BOLD = (r"\boldsymbol", r"\bm", r"\mathbf", r"\pmb")
_SCRIPTS = ("_{", "^{")
_ONE_WORD = re.compile(r"\{[A-Za-z][a-z]+\}")
_DECORATIONS = {*_BOLD, *_ACCENTS, *commands("bar tilde vec bf")}
_STARS = ("*", r"\ast", r"\star", r"\prime")
_SIZES = (r"\left", r"\right", r"\middle", r"\big", r"\Big")


def respelled(tokens: Tokens) -> Tokens:
    if len(tokens) > MAX_TOKENS:  # the parser refuses it
        return tokens
    tokens = _brakets(_lists(_dots(_sized_bars(tokens))))
    for respell in (_phrases, _commands, _signs, _changes, _words, _quotients, _unbraced):
        tokens = respell(tokens)
    tokens = derivatives.respelled(_lattice(with_set_builders(_arguments(tokens))))
    return with_operands(with_extents(_raised(tokens)))


def statement(tokens: Tokens) -> Syntax:
    return meant(parse_with_unknowns(respelled(tokens)))


def _dots(tokens: Tokens) -> Tokens:
    """A full stop between two factors is a product's, unlike those of i.e."""
    shown = [each for each in tokens if each.text != " "]
    if _ABBREVIATION.search(spelled(shown)):
        return tokens
    triples = zip(shown, shown[1:], shown[2:], strict=False)
    dots = {
        id(e) for one, e, other in triples if e.text == "." and _is_between(one.text, other.text)
    }
    return tuple(replace(each, text=r"\cdot") if id(each) in dots else each for each in tokens)


def _is_between(before: str, after: str) -> bool:
    is_ended = before.isalnum() or before in (*_CLOSING, "|") or is_letter(before)
    is_started = FACTOR.fullmatch(after) or is_letter(after) or after.isdigit()
    return bool(is_ended and is_started) and not (before.isdigit() and after.isdigit())


def _sized_bars(tokens: Tokens) -> Tokens:
    r"""In \biggr| x \biggr| the sizes do not tell which bar opens."""
    sized = [
        e for e, bar in pairwise(tokens) if bar.text in ("|", r"\|") and _SIDED.fullmatch(e.text)
    ]
    depths = list(accumulate(1 if each.text.endswith("l") else -1 for each in sized))
    is_paired = not depths or min(depths) == 0 == depths[-1]
    return tokens if is_paired else tuple(each for each in tokens if each not in sized)


def _phrases(tokens: Tokens) -> Tokens:
    r"""\text{test error} is one name, unlike \text{higher order terms}, which has no one value."""
    found, stream = list[Token](), Stream(tokens)
    while stream:
        found.append(token := stream.pop())
        if token.text in TEXTS and stream.peek() == "{":
            inside = stream.until(["}"], stream.pop())
            words = re.split("[ -]+", spelled(inside))
            is_script = spelled(found[-3:-1]).rstrip("{")[-1:] in ("_", "^")
            is_name = all(_is_noun(e) or (is_script and e.isalnum()) for e in words)
            before = next((e.text for e in found[-2:-9:-1] if e.text != " "), "(")
            if 1 < len(words) < 4 and is_name and before in _BEFORE_NAME:  # else it is a remark
                found[-1] = replace(token, text=NAME + "·".join(words))
            else:
                stream.push([replace(token, text="{"), *inside, replace(token, text="}")])
    return tuple(found)


def _is_noun(word: str) -> bool:
    is_plain = word.isascii() and word.isalpha() and len(word) > 2
    return word == "of" or (is_plain and word.lower() not in WORDS and not _NO_NOUN.fullmatch(word))


def _changes(tokens: Tokens) -> Tokens:
    r"""\Delta x is one name. Were it a product, what holds of any value would hold of that."""
    found, change = list[Token](), -1  # the place of a Δ that waits for its letter
    for each, after in pairwise([*tokens, Token("")]):
        if change >= 0 and is_letter(each.text):
            found.append(replace(found.pop(change), text=f"{NAME}Δ{_glyph(each.text)}"))
            change = -1
            continue
        is_waiting = each.text == " " or each.text in _DECORATIONS
        is_waiting |= each.text == "{" and (
            after.text == r"\bf" or spelled(found[-1:]) in _DECORATIONS
        )
        is_change = each.text in (r"\Delta", r"\triangle") and spelled(found[-1:]) not in ("_", "^")
        change = len(found) if is_change else change if is_waiting else -1
        found.append(each)
    return tuple(found)


def _commands(tokens: Tokens) -> Tokens:
    r"""\deg is a name, \textbf{x} is bold, and \mathbb{I} before no bracket is the identity."""
    found, stream = list[Token](), Stream(tokens)
    while stream:
        found.append(token := stream.pop())
        if token.text in (r"\deg", r"\dim", r"\gcd"):
            found[-1] = replace(token, text=NAME + token.text[1:])
        elif token.text + stream.peek() + stream.peek(1) in _IDLE:
            del found[-1]
            stream.accept("{")
            stream.accept("}")
        elif token.text == ")" and "".join(map(stream.peek, range(3))) == "{}^":
            stream.argument(token)
        elif token.text in _BOLD and "".join(map(stream.peek, range(3))) == r"{\nabla}":
            found[-1:] = stream.argument(token)
        elif token.text in (r"\cdot", r"\times") and stream.peek() + stream.peek(1) == "{}":
            stream.argument(token)
        elif token.text in _SYNONYMS:
            found[-1] = replace(token, text=_SYNONYMS[token.text])
        elif token.text in _ACCENTS and (
            word := _ACCENTED.match("".join(map(stream.peek, range(8))))
        ):
            stream.argument(token)
            found.append(replace(token, text=NAME + word[1]))
        elif token.text in (*TEXTS, r"\mathrm") and _TAG.match("".join(map(stream.peek, range(8)))):
            found[-1:] = stream.argument(token)
        elif token.text == r"\parallel" or token.text == stream.peek() == r"\mid":
            stream.accept(r"\mid")
            found[-1] = replace(token, text=r"\|")
        elif token.text == r"\Sigma" and "".join(map(stream.peek, (0, 1, 3))) == "_{=":
            found[-1] = replace(token, text=r"\sum")
        elif token.text == r"\mathbb" and _is_blackboard_name(stream):
            found[-1] = replace(token, text=NAME + _BLACKBOARD[spelled(stream.argument(token))])
        elif token.text == r"\textbf" and stream.peek() + stream.peek(2) == "{}":
            found[-1] = replace(token, text=r"\mathbf")
        elif token.text in (r"\textbf", r"\emph") and _is_upright(spelled(found[-3:-1]), stream):
            found[-1] = replace(token, text=r"\mathrm")
        elif token.text == r"\mathbb" and [stream.peek(at) for at in range(3)] == ["{", "I", "}"]:
            letter = stream.argument(token)
            is_indicator = stream.next_visible() in ("_", "{", "(", "[", r"\{", *_SIZES)
            is_indicator &= stream.peek() + stream.peek(1) not in ("_d", "_n", "_p")
            found[-1:] = [token, *letter] if is_indicator else letter
    return tuple(found)


def _signs(tokens: Tokens) -> Tokens:
    r"""a + -b is a - b, a stray \rm changes nothing, and the star of x_{*,i} is a label."""
    found, stream = list[Token](), Stream(tokens)
    while stream:
        token, (earlier, last) = stream.pop(), ["", "", *[e.text for e in found[-2:]]][-2:]
        is_idle = token.text == "+" and stream.next_visible() == "-" and last not in (*"^_{+-",)
        is_listed = last + stream.peek() == ",}" or earlier + last + stream.peek() == "_{,"
        if token.text in _STARS[:3] and is_listed:
            found.append(replace(token, text=NAME + "star"))
        elif not (is_idle or (token.text == r"\rm" and spelled(bare(found[-3:])[-1:]) != "{")):
            found.append(token)
    return tuple(found)


def _is_upright(before: str, stream: Stream) -> bool:
    """The text is a script, or one word such as a function's name."""
    return before in _SCRIPTS or bool(_ONE_WORD.match("".join(map(stream.peek, range(12)))))


def _is_blackboard_name(stream: Stream) -> bool:
    r"""As in \mathbb{D}(p, q)."""
    is_group = stream.peek() + stream.peek(2) == "{}"
    return is_group and stream.peek(1) in _BLACKBOARD and stream.peek(3) in ("(", "_", r"\left")


def _words(tokens: Tokens) -> Tokens:
    """Regret_n is one name. In a script, or after a command that takes text, it is so already."""
    found = list[Token]()
    for run, takers in runs(tokens):
        word, before = spelled(run), found[-1].text if found else ""
        if word in _FUNCTIONS and before not in takers and {*takers} <= {"_", "^"}:
            found.append(replace(run[0], text=f"\\{word}"))
        else:
            found += upright(run) if not takers and _is_word(word) else run
    return tuple(found)


def _is_word(letters: str) -> bool:
    """Unlike the products abcd and Axyz, or a word of a sentence."""
    is_product = sorted({*letters.lower()}) == [*letters.lower()]
    is_word = _WORD.fullmatch(letters) and not (is_product or letters.lower() in WORDS)
    return bool(is_word) or letters in _SHORT_WORDS


def _quotients(tokens: Tokens) -> Tokens:
    r"""TeX's own {a \over b} and {n \choose k}."""
    found, starts = list[Token](), list[int]()
    for each in tokens:
        found.append(each)
        if each.text == "{":
            starts.append(len(found))
        elif each.text == "}" and starts:
            inside = found[(start := starts.pop()) :]
            if bars := [at for at, token in enumerate(inside) if token.text in _STACKED]:
                command = _STACKED[inside[bars[0]].text]
                frac, left, right = (replace(each, text=e) for e in (command, "{", "}"))
                top, bottom = inside[: bars[0]], inside[bars[0] + 1 :]
                found[start:] = [frac, left, *top, right, left, *bottom, right]
    return tuple(found)


def _raised(tokens: Tokens) -> Tokens:
    r"""x^{*\top} and x^{(k)\top} are transposes, and x^{i,j} has two indices."""
    found, stream = list[Token](), Stream(tokens)
    while stream:
        found.append(token := stream.pop())
        if token.text != "^" or stream.next_visible() not in ("{", *_MARKS):
            continue
        inside = stream.argument(token)
        left, right, opening, closing = (replace(token, text=each) for each in "{}()")
        is_marked = spelled(inside) in _MARKS and not spelled(found[-2:-1]).isdigit()  # no degrees
        if is_marked or spelled(inside) in (r"\max", r"\min", r"\inf", r"\sup"):
            inside = [replace(token, text=NAME + spelled(inside)[1:])]
        elif spelled(inside[:1]) in _STARS and spelled(inside[1:]) not in ("", *_STARS):
            found += [inside.pop(0), token]
            if inside[0].text == "," and inside[1:]:
                inside = [opening, *inside[1:], closing]
        elif spelled(inside) == "++":
            inside = [replace(token, text=NAME + "plusplus")]
        elif turned := _transposed(spelled(found[-2:-1]), spelled(shown := bare(inside))):
            inside = [*shown[:-1], *[replace(token, text="1")] * (turned[1] == "-")]
            stream.push([token, replace(token, text=r"\top")])
        elif "," in [each.text for each in outermost(inside)]:
            inside = [opening, *inside, closing]
        stream.push([left, *inside, right])
    return tuple(found)


def _transposed(base: str, script: str) -> re.Match[str] | None:
    r"""The script ends with a transpose, unlike that of the power \gamma^{(k+1)T}."""
    is_power = script.endswith("T") and base.lstrip("\\") in {*RATES, "e"} - {"a", "theta"}
    return None if is_power else _TURNED.fullmatch(script)


def _lattice(tokens: Tokens) -> Tokens:
    r"""(a \vee b) is a maximum, and (a \wedge b) a minimum."""
    found, starts = list[Token](), list[int]()
    for each in tokens:
        found.append(each)
        if each.text == "(":
            starts.append(len(found))
        elif each.text == ")" and starts:
            inside = found[(start := starts.pop()) : -1]
            signs = [e.text for e in outermost(inside) if e.text in (*_LATTICE, *RELATIONS, *"+-,")]
            places = [at for at, e in enumerate(inside) if e.text in _LATTICE]
            if len(signs) == len(places) == 1 and signs[0] in _LATTICE:
                inside[places[0]] = replace(each, text=",")
                function = replace(each, text=_LATTICE[signs[0]])
                found[start:] = [function, replace(each, text="("), *inside, each, replace(each)]
    return tuple(found)


def _glyph(letter: str) -> str:
    return GREEK.get(letter[1:], letter)


def _unbraced(tokens: Tokens) -> Tokens:
    """Macros leave braces that fill a bracket or hold one, as in f({x, y}) and f{(x)}."""
    shown = [each for each in tokens if each.text not in (" ", *_SIZES)] + [Token("")]
    idle, starts = set[int](), list[int]()
    for at, each in enumerate(shown[:-1]):
        if each.text == "{":
            starts.append(at)
        elif each.text == "}" and starts and (start := starts.pop()):
            is_switch = shown[start + 1].text in (r"\bf", r"\rm", r"\sf", r"\cal")
            before, inside = shown[start - 1].text, spelled(shown[start + 1 : at])
            is_filling = before + shown[at + 1].text in ("()", "[]") and not is_switch
            is_argument = is_letter(before) and shown[start - 2].text != r"\frac"
            is_event = spelled(shown[max(start - 3, 0) : start]) == "{1}" and inside[:2] == r"\{"
            if is_filling or is_event or (is_argument and re.fullmatch(r"\([^()]*\)", inside)):
                idle |= {id(shown[start]), id(each)}
    return tuple(each for each in tokens if id(each) not in idle)


def _lists(tokens: Tokens) -> Tokens:
    r"""In \max\{a; b\} and \langle x; y \rangle the semicolon is a comma."""
    found, opened, last = list[Token](), list[bool](), ""
    for each in tokens:
        if each.text in ("(", "[", r"\{", r"\langle"):
            opened.append(last in (r"\max", r"\min") or each.text == r"\langle")
        elif each.text in (")", "]", r"\}", r"\rangle") and opened:
            opened.pop()
        found.append(
            replace(each, text=",") if each.text == ";" and opened[-1:] == [True] else each
        )
        last = last if each.text in (" ", *_SIZES) else each.text
    return tuple(found)


def _brakets(tokens: Tokens) -> Tokens:
    r"""In \langle x | y \rangle the lone bar is a comma."""
    found, starts = list[Token](), list[int]()
    for each in tokens:
        found.append(each)
        if each.text == r"\langle":
            starts.append(len(found))
        elif each.text == r"\rangle" and starts:
            inside = outermost(found[(start := starts.pop()) : -1])
            marks = [e for e in inside if e.text in (",", "|", r"\mid", r"\vert")]
            found[start:] = [
                replace(e, text=",") if len(marks) == 1 and e is marks[0] else e
                for e in found[start:]
            ]
    return tuple(found)


def _arguments(tokens: Tokens) -> Tokens:
    r"""In D(p \| q) and f(x; w), a lone double bar or semicolon parts two arguments."""
    found, marks = list(tokens), [list[int]()]
    for at, each in enumerate(tokens):
        if each.text == "(":
            marks.append([])
        elif each.text in (*_BARS, ";", ","):
            marks[-1].append(at)
        elif each.text == ")" and marks[1:]:
            inside = marks.pop()
            for kind in (_BARS, (";", ",")):  # I(X; Y, Z) is not I(X, Y; Z)
                if len(own := [e for e in inside if tokens[e].text in kind]) == 1:
                    found[own[0]] = replace(each, text=",")
                    if found[own[0] - 1].text in _SIZES:
                        found[own[0] - 1] = replace(each, text=" ")
    return tuple(found)
