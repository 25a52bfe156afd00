"""How each piece of notation is spelled, on a terminal and in LaTeX."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from proofcheck.kernel.terms import BOOL, INT, REAL, Arrow, Sort

from ..notation import Notation
from .forms import SET
from .spelling import GREEK, scripts, spelled, width
from .vocabulary import harmless

LONGEST_UNBROKEN = 26  # letters in a part that TeX cannot break: a script, a root, a numerator

_SORT_WORDS: Mapping[Sort, str] = {
    INT: "integer",
    REAL: "real",
    BOOL: "truth value",
    Arrow(INT, REAL): "vector",
}


class Text:
    has_sets: ClassVar[bool] = False  # whether a property of vectors is written as a set
    words: ClassVar[Mapping[str, str]] = {
        **{"true": "true", "pi": "π", "not": "not ", "and": " and ", "or": " or "},
        **{"implies": " ⇒ ", "iff": " ⇔ ", "forall": "∀", "exists": "∃", "choose": "some "},
        **{"=": " = ", "!=": " ≠ ", "<": " < ", "<=": " ≤ ", ">": " > ", ">=": " ≥ "},
        **{"+": " + ", "-": " - ", "*": " ", "dot": "·", "/": "/", "neg": "-", "mod": " mod "},
        **{"exp": "exp({})", "log": "log({})", "sqrt": "√({})", "floor": "⌊{}⌋"},
        **{",": ", ", "such that": ": ", "maps to": " ↦ ", "is": " := ", "range": "{} ∈ [{}]"},
        **{"if": "(if {} then {} else {})", "in": " ∈ "},
    }

    def name(self, name: str) -> str:
        stem = name.rstrip("'")
        return "_".join(GREEK.get(part, part) for part in stem.split("_")) + name[len(stem) :]

    def sort(self, sort: Sort) -> str:
        if not isinstance(sort, Arrow) or sort in _SORT_WORDS:
            return _SORT_WORDS[sort]
        return f"({self.sort(sort.argument)} → {self.sort(sort.result)})"

    def declared(self, names: str, sort: Sort) -> str:
        """One or more symbols, with their sort."""
        if sort in _SORT_WORDS:
            return f"{self.sort(sort)} {names}"
        return names + self.words["in"] + self.sort(sort)

    def guarded(self, declared: str, name: str, guard: str) -> str | None:
        """A declared symbol and its guard as one phrase, where the dialect has one."""
        if guard.startswith(f"{name} ") and declared.endswith(name) and guard.count(" ") == 2:
            return declared + guard.removeprefix(name)
        return f"{declared} with {guard}"

    def template(self, notation: Notation) -> str:
        return notation.text

    def function(self, name: str, args: Sequence[str]) -> tuple[str, bool]:
        """A built-in function, and whether it is written as a power."""
        return self.words[name].format(*args), False

    def fraction(self, numerator: str, denominator: str) -> str | None:
        """One above the other, where the dialect can."""
        return None

    def placed(self, printed: str, before: str, after: str) -> str:
        """An argument, made fit to stand between two parts of a template."""
        return printed

    def subscripted(self, base: str, indices: Sequence[str]) -> str:
        return f"{base}[{', '.join(indices)}]"

    def superscripted(self, base: str, exponent: int) -> str:
        return base + str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))

    def big_operator(self, operator: str, index: str, size: str) -> str:
        return f"{operator}_{{{index}<{size}}} "

    def replaced(self, base: str, replacements: Sequence[str]) -> str:
        return f"{base}{{{', '.join(replacements)}}}"


_NAME = re.compile(
    r"(\\(?:mathrm|text|operatorname|mathbb|mathbf|mathcal)\{[^{}]*\}|\$\(\w+\)"
    r"|\$[A-Za-z]+(?:_[A-Za-z]+)?|\\[a-zA-Z]+|[A-Za-z])(_\{(?:\\mathrm\{\w+\}|\\?\w+)\})?"
)


@dataclass(frozen=True)
class Latex(Text):
    """For inline mathematics, which TeX can break across lines. `symbols` respells names."""

    symbols: Mapping[str, str] = field(default_factory=dict)

    has_sets: ClassVar[bool] = True
    words: ClassVar[Mapping[str, str]] = {
        **{"true": r"\mathrm{true}", "pi": r"\pi", "not": r"\neg "},
        **{"and": r" \wedge ", "or": r" \vee ", "implies": r" \Rightarrow "},
        **{"iff": r" \Leftrightarrow ", "forall": r"\forall ", "exists": r"\exists "},
        **{"choose": r"\mathrm{some}\ ", "=": " = ", "!=": r" \neq ", "<": " < ", "<=": r" \leq "},
        **{">": " > ", ">=": r" \geq ", "+": " + ", "-": " - ", "*": r"\,", "dot": r" \cdot "},
        **{"/": "/", "neg": "-", "mod": r" \bmod ", "exp": r"\exp({})", "log": r"\log({})"},
        **{"sqrt": r"\sqrt{{{}}}", "floor": r"\lfloor {} \rfloor", ",": ", ", "in": r" \in "},
        **{"such that": r"\colon ", "maps to": r" \mapsto ", "is": r" \leftarrow "},
        "range": r"{} \in [{}]",
        "if": r"(\mathrm{{if}}\ {}\ \mathrm{{then}}\ {}\ \mathrm{{else}}\ {})",
    }

    def name(self, name: str) -> str:
        stem = name.rstrip("'")
        if (own := self.symbols.get(stem)) is None:
            return spelled(name)
        return (f"{{{own}}}" if stem != name and "^" in own else own) + name[len(stem) :]

    def sort(self, sort: Sort) -> str:
        if not isinstance(sort, Arrow):
            return {INT: r"\mathbb{Z}", REAL: r"\mathbb{R}", BOOL: r"\mathbb{B}"}[sort]
        if sort == Arrow(INT, REAL):
            return r"\{\text{sequences}\}"
        if sort == SET:
            return r"\{\text{sets of sequences}\}"
        arguments = []
        while isinstance(sort, Arrow) and sort != SET:
            arguments.append(self.sort(sort.argument))
            sort = sort.result
        return "(" + r" \times ".join(arguments) + rf" \to {self.sort(sort)})"

    def declared(self, names: str, sort: Sort) -> str:
        if sort == SET:
            return rf"{names} \subseteq {self.sort(SET.argument)}"
        return names + self.words["in"] + self.sort(sort)

    def guarded(self, declared: str, name: str, guard: str) -> str | None:
        return None

    def template(self, notation: Notation) -> str:
        return self.respelled(harmless(notation.latex))

    def respelled(self, latex: str) -> str:
        """Ready LaTeX, with the author's own symbols in it."""
        own = {spelled(name): f"{{{latex}}}" for name, latex in self.symbols.items()}

        def replace(found: re.Match[str]) -> str:
            subscript = _NAME.sub(replace, found[2] or "")
            return own.get(found[0]) or own.get(found[1], found[1]) + subscript

        return _NAME.sub(replace, latex) if own else latex

    def function(self, name: str, args: Sequence[str]) -> tuple[str, bool]:
        if name == "exp" and width(args[0]) <= 13 and "^" not in args[0]:
            return rf"\mathrm{{e}}^{{{args[0]}}}", True
        if name == "if" and list(args[1:]) == ["1", "0"]:
            return rf"\mathbf{{1}}[{args[0]}]", False
        if name == "sqrt" and width(args[0]) > LONGEST_UNBROKEN:
            return f"({args[0]})^{{1/2}}", True
        return super().function(name, args)

    def fraction(self, numerator: str, denominator: str) -> str | None:
        widths = width(numerator), width(denominator)
        if max(widths) > LONGEST_UNBROKEN or sum(widths) <= 3:
            return None
        return rf"\dfrac{{{numerator}}}{{{denominator}}}"

    def placed(self, printed: str, before: str, after: str) -> str:
        if before.endswith(("_", "^")):
            return f"{{{printed}}}"
        if after.startswith("_") and "_" in scripts(printed):
            return f"({printed})"
        if after.startswith(("^", "'")) and {"^", "'"} & set(scripts(printed)):
            printed += "{}"
        gap = " " if re.search(r"\\[a-zA-Z]+$", before) else ""
        return gap + printed + (" " if after[:1].isalpha() else "")

    def subscripted(self, base: str, indices: Sequence[str]) -> str:
        if width(joined := ",".join(indices)) > LONGEST_UNBROKEN:
            return super().subscripted(base, indices)
        return f"{self.placed(base, '', '_')}_{{{joined}}}"

    def superscripted(self, base: str, exponent: int) -> str:
        return f"{self.placed(base, '', '^')}^{{{exponent}}}"

    def big_operator(self, operator: str, index: str, size: str) -> str:
        return rf"{operator}_{{{index} \in [{size}]}} "

    def replaced(self, base: str, replacements: Sequence[str]) -> str:
        return rf"{base}\{{{', '.join(replacements)}\}}"
