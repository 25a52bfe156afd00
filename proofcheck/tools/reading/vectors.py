"""The notation of vectors, which is recognised so that it is never read as that of scalars."""

import re

_NOTATION = "is the notation of vectors, and every variable here is one real number."
_COORDINATES = "Write it out in coordinates, such as"

NORM = f"{_NOTATION} {_COORDINATES} sqrt(x1^2 + x2^2). For absolute values, write |x| or abs(...)."
INNER = f"{_NOTATION} {_COORDINATES} x1*y1 + x2*y2."
TRANSPOSE = f"{INNER} For a power, write * before the next factor."

_OF_VECTORS = "dot|vdot|inner|outer|cross|matmul|transpose|trace|tr|det|diag|inv"
_SIDE = r"[^<>=,]+"
_FORMS = {
    r"[‖∥]|\\\||\\[lr]?Vert|\|+_|\b[Nn]orm[0-9]?(?=\s*\()": NORM,
    rf"[⟨〈⊤ᵀ†@∇]|\\(top|intercal|langle|nabla)|\.T\b|\b(?i:{_OF_VECTORS})(?=\s*\()": INNER,
    r"\^\s*\{\s*T\s*\}|\^\s*T(?=\s*\()": TRANSPOSE,
    r"(?<=[\w)])['′’](?!\s*$)": f"{INNER} If it is a prime, use a name such as x1.",
    # Not the two relations in 0 < x, y > 0.
    rf"(^|(?<=[-+*/(|=]))\s*<{_SIDE},{_SIDE}>|<{_SIDE},{_SIDE}>(?=\s*($|[+*/^)<>]|=\s))": INNER,
}


def find(text: str) -> tuple[int, str] | None:
    """A position and a cause. Double bars and ^T can be told only once the text is parsed."""
    for form, cause in _FORMS.items():
        if found := re.search(form, text):
            return found.start(), f"{found[0].strip()} {cause}"
    lengths = set(re.findall(r"\|\s*(\w+)\s*\|", text))
    for found in re.finditer(r"([^\W\d]\w*)\s*[·⋅×]\s*(?=(\w+))", text):
        if {found[1], found[2]} <= lengths:
            shown = f"{found[0]}{found[2]}, beside |{found[1]}|,"
            return found.start(), f"{shown} {INNER} For a product of numbers, write *."
    return None
