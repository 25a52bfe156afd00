"""How far a bar, a function without brackets or a big operator reaches, where that is in doubt."""

from collections.abc import Sequence

from proofcheck.errors import InputError

from .nodes import Node
from .syntax import Syntax


def require_clear(before: Syntax, factor: Syntax) -> None:
    """Of two neighbours in a product."""
    if before.text == "/" and not factor.text:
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
            is_lone &= not (is_paper and is_offset and last.text == "sum")
            if is_lone or any(indices.intersection(each.free) for each in values):
                raise last.question(
                    f"does {last.token.text} reach past the {later[0].text}? Put brackets "
                    "around its terms, or around all of it."
                )
        last = last.parts[0 if last.kind == "big" else -1]
