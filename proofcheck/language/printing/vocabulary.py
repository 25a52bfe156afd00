"""The LaTeX that a formula may hold. The appendix and the web page both know all of it."""

import re

from .spelling import GREEK, TOKEN
from .templates import PLACEHOLDER


def _commands(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return {f"\\{name}": glyph for name, glyph in zip(words[::2], words[1::2], strict=True)}


LETTERS = {f"\\{name}": letter for name, letter in GREEK.items() if name != "eps"} | _commands(
    "varepsilon ε phi ϕ varphi φ vartheta ϑ varrho ϱ varsigma ς varpi ϖ pi π upsilon υ Pi Π "
    "Sigma Σ Upsilon Υ imath ı jmath ȷ hbar ℏ partial ∂"
)
SIGNS = _commands(
    "infty ∞ nabla ∇ top ⊤ bot ⊥ emptyset ∅ varnothing ∅ forall ∀ exists ∃ nexists ∄ neg ¬ lnot ¬ "
    "dots … ldots … cdots ⋯ vdots ⋮ ddots ⋱ prime ′ backslash \\ | ‖ Vert ‖ vert | aleph ℵ "
    "angle ∠ triangle △ square □ sharp ♯ flat ♭ Re ℜ Im ℑ % % & & # # _ _ $ $"
)
BINARY = {"+": "+", "-": "−", "*": "∗"} | _commands(
    "cdot ⋅ times × div ÷ pm ± mp ∓ wedge ∧ vee ∨ land ∧ lor ∨ cup ∪ cap ∩ sqcup ⊔ setminus ∖ "
    "circ ∘ bullet ∙ oplus ⊕ ominus ⊖ otimes ⊗ odot ⊙ oslash ⊘ star ⋆ ast ∗ dagger † diamond ⋄ "
    "bmod mod"
)
RELATIONS = {sign: sign for sign in ("=", "<", ">", ":", ":=")} | _commands(
    "le ≤ leq ≤ ge ≥ geq ≥ leqslant ⩽ geqslant ⩾ ne ≠ neq ≠ in ∈ notin ∉ ni ∋ subset ⊂ "
    "subseteq ⊆ subsetneq ⊊ supset ⊃ supseteq ⊇ to → rightarrow → leftarrow ← gets ← mapsto ↦ "
    "leftrightarrow ↔ Rightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔ implies ⟹ iff ⟺ uparrow ↑ "
    "downarrow ↓ mid ∣ nmid ∤ parallel ∥ perp ⟂ sim ∼ simeq ≃ approx ≈ equiv ≡ cong ≅ asymp ≍ "
    "propto ∝ ll ≪ gg ≫ lesssim ≲ gtrsim ≳ prec ≺ succ ≻ preceq ⪯ succeq ⪰ triangleq ≜ "
    "vdash ⊢ models ⊨"
)
PUNCTUATION = {",": ",", ";": ";", r"\colon": ":"}
OPENING = {"(": "(", "[": "["} | _commands("{ { lvert | lVert ‖ langle ⟨ lfloor ⌊ lceil ⌈")
CLOSING = {")": ")", "]": "]"} | _commands("} } rvert | rVert ‖ rangle ⟩ rfloor ⌋ rceil ⌉")
OPERATORS = _commands("sum ∑ prod ∏ int ∫ oint ∮ bigcup ⋃ bigcap ⋂ bigoplus ⨁ bigotimes ⨂") | {
    f"\\{name}": name
    for name in "exp log ln max min sup inf lim limsup liminf arg det dim ker deg gcd Pr "
    "sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan".split()
}
SPACES = {r"\,": 3, r"\:": 4, r"\;": 5, "\\ ": 6, "~": 6, r"\quad": 18, r"\qquad": 36}  # 1/18 em
ACCENTS = _commands(
    "hat ^ widehat ^ tilde ~ widetilde ~ bar ¯ overline ‾ dot ˙ ddot ¨ vec → check ˇ"
)
FONTS = {
    **dict.fromkeys([r"\mathrm", r"\operatorname", r"\text", r"\textrm", r"\mathit"], ""),
    **{r"\mathbf": "BOLD", r"\boldsymbol": "BOLD ITALIC", r"\mathbb": "DOUBLE-STRUCK"},
    **{r"\mathcal": "SCRIPT", r"\mathfrak": "FRAKTUR", r"\mathsf": "SANS-SERIF"},
    r"\mathtt": "MONOSPACE",
}
CLASSES = (r"\mathrel", r"\mathbin", r"\mathop", r"\mathord")
FRACTIONS = (r"\frac", r"\dfrac", r"\tfrac", r"\binom")
UNSEEN = (
    *(r"\!", r"\limits", r"\nolimits", r"\displaystyle", r"\textstyle"),
    *[rf"\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")],
)

_KNOWN = {
    *(*LETTERS, *SIGNS, *BINARY, *RELATIONS, *PUNCTUATION, *OPENING, *CLOSING, *OPERATORS),
    *(*SPACES, *ACCENTS, *FONTS, *CLASSES, *FRACTIONS, *UNSEEN),
    *(r"\sqrt", r"\left", r"\right", r"\underset", r"\overset"),
}
_SPELLED = {"\\": r"\backslash{}", "^": r"\hat{}", "~": r"{\sim}", " ": "\\ "}
_SPELLED |= {character: "\\" + character for character in "#$%&_{}"}


def harmless(template: str) -> str:
    """An author's LaTeX, if it is only mathematics. If not, LaTeX that shows it as it stands."""
    if _is_mathematics(PLACEHOLDER.sub(" x", template)):
        return template
    pieces, start = [], 0
    for found in PLACEHOLDER.finditer(template):
        pieces += [_verbatim(template[start : found.start()]), found[0]]
        start = found.end()
    return "".join([*pieces, _verbatim(template[start:])])


def _is_mathematics(latex: str) -> bool:
    depth = 0
    for token in TOKEN.findall(latex):
        depth += (token == "{") - (token == "}")
        is_special = token[0] in "\\#$%&" or not token.isprintable()
        if depth < 0 or (is_special and token not in _KNOWN):
            return False
    return depth == 0 and "^^" not in latex  # TeX reads ^^5c as a backslash


def _verbatim(text: str) -> str:
    shown = "".join(_SPELLED.get(each, each) for each in re.sub(r"[\s\x00-\x1f\x7f]+", " ", text))
    return rf"\mathrm{{{shown}}}" if shown else ""
