"""The grammar of matrix formulas. Their sizes are left as text, for the grammar of expressions."""

import re
from functools import cache
from itertools import accumulate

from lark import Lark, ParseTree, UnexpectedInput

from proofcheck.errors import InputError

from ..reading.grammar import MAX_LENGTH

MAX_NESTING = 20  # brackets
NAME = r"[^\W\dᵀ_²³][^\Wᵀ²³]*'*"

_GRAMMAR = rf"""
?sum: MINUS? product ((PLUS | MINUS) product)*
?product: power ((TIMES | OVER | ENTRYWISE | KRONECKER)? power)*
?power: atom (TRANSPOSE | RAISED)*
?atom: NUMBER -> number
     | NAME -> name
     | SIZED -> sized
     | "(" sum ")" -> bracketed
     | "[" row (";" row)* "]" -> blocks
row: sum ("," sum)*

NUMBER: /([0-9]+(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]+)?/
NAME: /{NAME}/
SIZED.3: /(I|eye|zeros|ones|0|1)(\((?:[^()]|\([^()]*\))*\)|_\{{[^{{}}]*\}})/
TRANSPOSE.2: /\^\s*(T\b|⊤|\\top\b|\{{\s*(T|⊤|\\top)\s*\}})|\.T\b|ᵀ/
RAISED: /\^\s*(-?[0-9]+(\.[0-9]+)?|\{{-?[0-9]+\}}|\(-?[0-9]+(\/[0-9]+)?\))|[²³]/
PLUS: "+"
MINUS: "-" | "−"
TIMES: "*" | "@" | "·" | "×" | "⋅"
OVER: "/"
ENTRYWISE: "⊙" | "∘" | ".*"
KRONECKER: "⊗"
%ignore /\s+/
"""


def parse_formula(text: str) -> ParseTree:
    if not text.strip():
        raise InputError("it is empty: give a formula, and write a block of zeros as 0")
    if len(text) > MAX_LENGTH:
        raise InputError(f"it has {len(text):,} characters, and the limit is {MAX_LENGTH:,}")
    depth = max(accumulate((each in "([") - (each in ")]") for each in text), default=0)
    if depth > MAX_NESTING:
        raise InputError(f"brackets are nested {depth} deep, and the limit is {MAX_NESTING}")
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            raise InputError(f"{text!r} ends too soon, or lacks a closing bracket") from None
        rest = text[error.pos_in_stream or 0 :]
        hint = "Write plain text, such as softmax(K^T Q) [A, B; C, D], and not LaTeX."
        raise InputError(f"cannot read {text!r} from {rest[:20]!r} on. {hint}") from None


def split_shape(text: str) -> list[str]:
    """The sizes in `d x n`, `3x4` or `(d, n)`."""
    inside = re.fullmatch(r"\s*[(\[](.*,.*)[)\]]\s*", text, re.DOTALL)
    return re.split(r"\sx\s|×|\\times|,|(?<=[0-9)])x(?=[0-9(])", inside[1] if inside else text)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr", lexer="basic", propagate_positions=True)
