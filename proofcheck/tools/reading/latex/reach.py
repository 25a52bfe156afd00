"""How far a bar, a function without brackets or a big operator reaches, where that is in doubt."""

from collections.abc import Sequence

from proofcheck.errors import InputError

from .nodes import Node
from .syntax import Syntax
from .table import is_subscript, subjects


def require_clear(before: Syntax, factor: Syntax, is_paper: bool = False) -> None:
    """Of two neighbours in a product. In a paper, a divisor ends with its brackets or at a sum."""
    is_ended = before.parts[0].text == "(" and factor.parts[0].text != "("
    is_ended |= factor.parts[0].text == "sum" and before.parts[0].name.letter in (*"nmTKN",)
    if before.text == "/" and not factor.text and not (is_paper and is_ended):
        raise factor.question(r"is this factor above or below the bar? Write \frac{...}{...}.")
    inner = before.parts[0].parts[0] if before.parts[0].kind == "sup" else before.parts[0]
    is_bare = inner.kind == "function" and inner.parts[0].kind == "bare"
    is_beside = not factor.text and factor.parts[0].kind not in ("function", "big")
    is_beside |= not factor.text and (factor.parts[0].kind, factor.parts[0].text) == ("big", "prod")
    if is_bare and (is_beside or factor.text == "/"):
        raise unclear_reach(inner)


def unclear_reach(function: Syntax) -> InputError:
    name = function.token.text
    return function.question(f"how far does {name} reach? Put its argument in brackets.")


def require_reach(
    term: Syntax, value: Node, later: Sequence[Syntax], values: Sequence[Node], is_paper: bool
) -> None:
    """A big operator ends at the next + or -, unless that leaves a doubt."""
    last, is_scaled = term, False
    while last.kind in ("product", "factor", "function", "bare", "big"):
        if last.kind == "function" and last.parts[0].kind != "bare":
            break
        is_scaled |= last.kind == "product" and last.parts[0].parts[0].kind == "fraction"
        if last.kind == "big":
            indices = {e.name for e in value.walk() if e.op == last.text and e.token == last.token}
            is_lone = later[0].parts[0].kind in ("name", "number") and last.text in ("sum", "prod")
            is_lone &= last.parts[0].kind != "brackets" and not is_scaled
            is_offset = later[0].text == "+" and later[0].parts[0].kind == "name"
            is_closed = later[0].parts[0].kind == "number" or last.parts[0].kind == "product"
            is_offset |= is_closed and _is_indexed(last)
            is_lone &= not (is_paper and is_offset and last.text == "sum")
            if is_lone or any(indices.intersection(each.free) for each in values):
                raise last.question(
                    f"does {last.token.text} reach past the {later[0].text}? Put brackets "
                    "around its terms, or around all of it."
                )
        last = last.parts[0 if last.kind == "big" else -1]


def _is_indexed(big: Syntax) -> bool:
    """Its terms are members of a sequence, and not a formula in the index such as 2 i."""
    return any(is_subscript(each, big.parts[0]) for each in subjects(big.parts[1:]))
