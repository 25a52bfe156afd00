"""An expression as it was read, in text that reads back the same, or in LaTeX."""

import re
import unicodedata

from proofcheck.numbers import exact_text

from .doubts import ROOT
from .tree import Call, Chain, Condition, Name, Node, Number

SUM, PRODUCT, SIGNED, POWER, ATOM = range(5)

_LEVELS = {"+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "neg": SIGNED, "^": POWER}
_OPERATORS = {name: f"\\{name}" for name in "exp log sin cos tan sinh cosh tanh min max".split()}
_OPERATORS |= {"log2": r"\log_2", "atan": r"\arctan"}
GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
).split()


def text(node: Node, level: int = SUM) -> str:
    """In brackets, if it binds less tightly than `level`."""
    if isinstance(node, Name):
        return node.name
    if isinstance(node, Number):
        return exact_text(node.value) if _level(node) >= level else f"({exact_text(node.value)})"
    own, args = _LEVELS.get(node.function, ATOM), node.args
    if own == ATOM:
        return f"{node.function}({', '.join(map(text, args))})" if args else node.function
    if own == SIGNED:
        shown = f"-{text(args[0], POWER)}"
    elif own == POWER:
        shown = f"{text(args[0], ATOM)}^{text(args[1], ATOM)}"
    else:
        sign = f" {node.function} " if own == SUM else node.function
        left, right = text(args[0], own), text(args[1], _right_level(args[1], own))
        is_doubted = sign == "/" and re.search(ROOT, f"{left}/{right}")  # as x^3/2 would be
        shown = f"({left})/{right}" if is_doubted else f"{left}{sign}{right}"
    return shown if own >= level else f"({shown})"


def shortened(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[: most - 3]}..."


def condition_text(condition: Condition) -> str:
    """With brackets around every inner `and` or `or`, so that no reader need know which binds."""
    if isinstance(condition, Chain):
        rest = zip(condition.relations, map(text, condition.sides[1:]), strict=True)
        return " ".join([text(condition.sides[0]), *map(" ".join, rest)])
    return f" {condition.word} ".join(
        condition_text(part) if isinstance(part, Chain) else f"({condition_text(part)})"
        for part in condition.parts
    )


def latex(node: Node, level: int = SUM) -> str:
    """ASCII for math mode, with plain brackets so that a long formula can break."""
    if isinstance(node, Name):
        return _latex_name(node.name)
    if isinstance(node, Number):
        shown, count = re.subn(r"e\+?(-?\d+)", r" \\cdot 10^{\1}", exact_text(node.value))
        return f"({shown})" if level > min(_level(node), PRODUCT if count else ATOM) else shown
    own, args = _LEVELS.get(node.function, ATOM), node.args
    if own == ATOM:
        return _latex_call(node)
    if own == SIGNED:
        shown = f"-{latex(args[0], POWER)}"
    elif own == POWER:
        shown = f"{latex(args[0], ATOM)}^{{{latex(args[1])}}}"
    else:
        sign = r"\cdot" if node.function == "*" else node.function
        shown = f"{latex(args[0], own)} {sign} {latex(args[1], _right_level(args[1], own))}"
    return shown if own >= level else f"({shown})"


def _level(number: Number) -> int:
    """A number that was computed, unlike one that was typed, may have a sign or a fraction bar."""
    return PRODUCT if "/" in exact_text(number.value) else SIGNED if number.value < 0 else ATOM


def _right_level(right: Node, own: int) -> int:
    is_negated = isinstance(right, Call) and right.function == "neg"
    return POWER if is_negated or (isinstance(right, Number) and right.value < 0) else own + 1


def _latex_call(node: Call) -> str:
    inside = ", ".join(map(latex, node.args))
    special = {
        "pi": r"\pi",
        "e": r"\mathrm{e}",
        "abs": rf"\lvert {inside} \rvert",
        "sqrt": rf"\sqrt{{{inside}}}",
    }
    operator = _OPERATORS.get(node.function, rf"\operatorname{{{node.function}}}")
    return special.get(node.function, f"{operator}({inside})")


def _latex_name(name: str) -> str:
    if not name.isascii():
        letter = (
            unicodedata.name(name[0]).removesuffix(" SYMBOL").split()[-1].replace("LAMDA", "LAMBDA")
        )
        name = (letter.title() if name[0].isupper() else letter.lower()) + name[1:]
    parts = re.fullmatch(r"([A-Za-z]+)(_[A-Za-z0-9]+|[0-9]*)", name)
    stem, index = (parts[1], parts[2].lstrip("_")) if parts else (name.replace("_", r"\_"), "")
    if stem in GREEK:
        stem = f"\\{stem}"
    elif len(stem) > 1:
        stem = rf"\mathit{{{stem}}}"
    return f"{stem}_{{{index}}}" if index else stem
