"""Names in LaTeX, and what can be told of a formula from its source."""

import re

from ..names import GREEK as GREEK

TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
OPENING = {"(", "[", "{", r"\{", r"\lvert", r"\lVert", r"\langle", r"\lfloor", r"\lceil", "⟨", "⌊"}
CLOSING = {")", "]", "}", r"\}", r"\rvert", r"\rVert", r"\rangle", r"\rfloor", r"\rceil", "⟩", "⌋"}
RELATIONS = set(r": = < > \le \ge \leq \geq \neq \in \mapsto \leftarrow".split())
CONNECTIVES = {r"\Rightarrow", r"\Leftrightarrow", r"\wedge", r"\vee", r"\colon"}

_WIDTHS = {
    **dict.fromkeys([*RELATIONS, *CONNECTIVES, "+", "-", r"\times", r"\sum", r"\sqrt"], 2.3),
    **dict.fromkeys([r"\exp", r"\log", r"\max", r"\min", r"\bmod"], 3.5),
    **dict.fromkeys([*OPENING, *CLOSING, ",", "'", r"\,", "\\ "], 0.7),
    **dict.fromkeys(["{", "}", "_", "^", " ", r"\mathrm", r"\mathrel", r"\mathbb", r"\dfrac"], 0),
}


def width(latex: str) -> float:
    """About how many letters wide the formula is. A narrow column holds 40."""
    total, scales, before = 0.0, [1.0], ""
    for token in TOKEN.findall(latex):
        if token == "{":
            scales.append(0.7 if before in ("_", "^") else scales[-1])
        elif token == "}" and len(scales) > 1:
            scales.pop()
        total += scales[-1] * _WIDTHS.get(token, 1)
        before = token
    return total


def outermost(source: str) -> str:
    """The source with each bracketed part reduced to `()`, and each group to `{}`."""
    kept, depth, bar = [], 0, ""
    for token in TOKEN.findall(source):
        is_bar = token in ("|", "‖", r"\|") and (depth == 0 or (depth == 1 and token == bar))
        if token in OPENING or (is_bar and depth == 0):
            if depth == 0:
                kept.append("{}" if token == "{" else "()")
                bar = token
            depth += 1
        elif token in CLOSING or is_bar:
            depth = max(depth - 1, 0)
        elif depth == 0:
            kept.append(token)
    return "".join(kept)


def scripts(latex: str) -> str:
    """The marks, among `_`, `^` and the prime, that the last letter or bracket already has."""
    found = re.search(r"(?:[_^](?:\{\}|\\[a-zA-Z]+|\w)|')*$", outermost(latex))
    return found[0] if found else ""


def spelled(name: str) -> str:
    """`W_out'` as a letter, a prime and an upright subscript."""
    stem = name.rstrip("'")
    primes = name[len(stem) :]
    base, _, suffix = stem.partition("_")
    if not base or "_" in suffix or stem.endswith("_") or min(len(base), len(suffix)) > 3:
        return _word(stem) + primes
    return _word(base) + primes + (f"_{{{_word(suffix)}}}" if suffix else "")


def _word(word: str) -> str:
    if word in GREEK:
        return r"\varepsilon" if word == "eps" else f"\\{word}"
    letters = re.sub(r"[^A-Za-z0-9_]", "", word).replace("_", r"\_")
    return letters if len(letters) == 1 else rf"\mathrm{{{letters}}}"
