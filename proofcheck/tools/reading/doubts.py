"""Text that could be read, though something else is as likely to be meant, such as vectors."""

import re

_NOTATION = "is the notation of vectors, and every variable here is one real number."
_COORDINATES = "Write it out in coordinates, such as"

NORM = f"{_NOTATION} {_COORDINATES} sqrt(x1^2 + x2^2). For absolute values, write |x| or abs(...)."
INNER = f"{_NOTATION} {_COORDINATES} x1*y1 + x2*y2."
TRANSPOSE = f"{INNER} For a power, write * before the next factor."

_OF_VECTORS = "dot|vdot|inner|outer|cross|matmul|transpose|trace|tr|det|diag|inv"
_SIDE = r"[^<>=,]+"
_VECTORS = {
    r"[‖∥]|\\\||\\[lr]?Vert|\|+_|\b[Nn]orm[0-9]?(?=\s*\()": NORM,
    rf"[⟨〈⊤ᵀ†@∇]|\\(top|intercal|langle|nabla)|\.T\b|\b(?i:{_OF_VECTORS})(?=\s*\()": INNER,
    r"\^\s*\{\s*T\s*\}|\^\s*T(?=\s*\()": TRANSPOSE,
    r"(?<=[\w)])['′’](?!\s*$)": f"{INNER} If it is a prime, use a name such as x1.",
    # Not the two relations in 0 < x, y > 0.
    rf"(^|(?<=[-+*/(|=]))\s*<{_SIDE},{_SIDE}>|<{_SIDE},{_SIDE}>(?=\s*($|[+*/^)<>]|=\s))": INNER,
}

NAME = "[A-Za-z][A-Za-z0-9_]*|π|[Α-ΡΣ-Ωα-ορ-ωϵϕ](?:_[A-Za-z0-9]+|[0-9]*)"
_RAISED = r"\s*(?:\^|\*\*|[⁻⁰¹²³⁴-⁹])"
# An exponent of 1 over a numeral, a name or a bracket, or an odd one over 2.
ROOT = (
    r"(?:\^|\*\*)\s*([-−]?(?:1(?=\s*/)|[0-9]*[13579](?=/\s*2\b)))\s*/\s*"
    rf"([0-9]+(?![0-9.]|{_RAISED})|(?:{NAME})?\((?:[^()]|\([^()]*\))*\)|\(.*\)|{NAME})"
)
_QUESTIONS = {
    r"([^\W\d]\w*)(\*\*?)(?:\s+[-−+]|[-−+]\s)": r"is \1\2 one variable? Then call it \1_star. "
    r"If \2 is an operator, put brackets around what follows it.",
    ROOT: r"is the exponent \1/\2? Write a^(\1/\2), or (a^\1)/\2.",
    rf"(?<=[0-9.])\s*([xX])10(?={_RAISED})": r"is \1 a sign of multiplication? "
    r"Then write * for it. If \g<1>10 is a variable, write * before it.",
    f"Δ({NAME})": r"is Δ\1 one variable? Write Δ_\1, or Δ*\1.",
}


def find(text: str) -> tuple[int, str] | None:
    """A position and a cause. Double bars and ^T can be told only once the text is parsed."""
    for form, cause in _VECTORS.items():
        if found := re.search(form, text):
            return found.start(), f"{found[0].strip()} {cause}"
    lengths = set(re.findall(r"\|\s*(\w+)\s*\|", text))
    for found in re.finditer(r"([^\W\d]\w*)\s*[·⋅×]\s*(?=(\w+))", text):
        if {found[1], found[2]} <= lengths:
            shown = f"{found[0]}{found[2]}, beside |{found[1]}|,"
            return found.start(), f"{shown} {INNER} For a product of numbers, write *."
    for form, question in _QUESTIONS.items():
        if found := re.search(form, text):
            return found.start(), found.expand(question)
    return None
