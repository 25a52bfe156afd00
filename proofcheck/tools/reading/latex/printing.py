"""A typed formula as it was read, for a terminal or in LaTeX. Brackets leave no reach in doubt."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from proofcheck.language.printing.spelling import width

from .. import printing as scalars
from ..tree import Number
from .names import BOTH, GREEK, SLOT, Name
from .nodes import BINDERS, OPEN, START, TRUE, Node
from .unknowns import HOLE, Sort

FORMULA, SUM, BIG, PRODUCT, POWER, ATOM = range(6)  # how tightly each binds
WIDEST_FRACTION = 24  # letters; TeX cannot break one

_SIGNS = {  # for a terminal, and in LaTeX
    "pi": ("π", r"\pi"),
    "ones": ("ones({})", r"\mathbf{{1}}_{{{}}}"),
    "identity": ("I_{}", "I_{{{}}}"),
    "inner": ("⟨{}, {}⟩", r"\langle {}, {} \rangle"),
    "entrywise": ("({} ⊙ {})", r"({} \odot {})"),
    "transposed": ("{}ᵀ", r"{}^{{\top}}"),
    "norm": ("‖{}‖", r"\lVert {} \rVert"),
    "gradient": ("∇", r"\nabla "),
    "abs": ("|{}|", r"\lvert {} \rvert"),
    "sqrt": ("sqrt({})", r"\sqrt{{{}}}"),
    "floor": ("⌊{}⌋", r"\lfloor {} \rfloor"),
    "ceil": ("⌈{}⌉", r"\lceil {} \rceil"),
    "sum": ("Σ", r"\sum"),
    "prod": ("Π", r"\prod"),
    "max": ("max", r"\max"),
    "min": ("min", r"\min"),
    "exp": ("exp", r"\exp"),
    "log": ("log", r"\log"),
    "times": (" · ", r" \cdot "),
    "∞": ("∞", r"\infty"),
    "<=": ("≤", r"\le"),
    ">=": ("≥", r"\ge"),
    "!=": ("≠", r"\ne"),
    "in": ("∈", r"\in"),
    "reals": ("ℝ", r"\mathbb{R}"),
    "integers": ("ℤ", r"\mathbb{Z}"),
    "by": ("×", r" \times "),
    "to": ("→", r"\to"),
}
_PROPERTIES = {"lipschitz": "Lipschitz", "semidefinite": "positive semidefinite"}
_PROPERTIES |= {"definite": "positive definite"}
_FORMULAS = ("relation", "property", "forall", "and", "or", "implies")
_GLYPHS = {r"\|": "‖", r"\int": "∫", r"\sim": "~", r"\mid": "|", r"\{": "{", r"\}": "}"}
_GLYPHS |= {r"\nabla": "∇", r"\sup": "sup", r"\inf": "inf", r"\lim": "lim", r"\Pr": "Pr"}
_GLYPHS |= {r"\dots": "…", r"\cdot": "·", r"\cup": "∪", r"\cap": "∩", r"\setminus": "∖"}

Piece = tuple[bool, str]  # whether it is mathematics, and not words


@dataclass(frozen=True)
class Printer:
    is_latex: bool

    def sign(self, key: str) -> str:
        return _SIGNS[key][self.is_latex] if key in _SIGNS else key

    def name(self, name: Name) -> str:
        return name.latex() if self.is_latex else name.text()

    def script(self, mark: str, inside: str) -> str:
        is_short = inside.isalnum() and (len(inside) == 1 or inside.isdigit())
        if self.is_latex or mark == "_":
            return mark + (inside if is_short and not self.is_latex else f"{{{inside}}}")
        return mark + (inside if is_short else f"({inside})")

    def indices(self, indices: tuple[Node, ...]) -> str:
        listed = ",".join(map(self.term, indices))
        return listed if self.is_latex else listed.replace(" + ", "+").replace(" - ", "-")

    def member(self, name: Name, indices: str) -> str:
        if name.family == BOTH:
            lower, _, upper = indices.rpartition(",")
            raised = f"^{{({upper})}}" if self.is_latex else f"^[{upper}]"
            return self.name(name) + self.script("_", lower) + raised
        if name.family == "^":
            return f"{self.name(name)}^" + (f"{{({indices})}}" if self.is_latex else f"[{indices}]")
        return self.name(name) + (self.script("_", indices) if indices else "")

    def space(self, *sizes: Node | None) -> str:
        rows, columns = sizes
        shown = [self.term(e, PRODUCT if columns else SUM) if e else "1" for e in (rows, columns)]
        listed = self.sign("by").join(shown if columns else shown[:1])
        return self.sign("reals") + (self.script("^", listed) if rows or columns else "")

    def term(self, node: Node, needed: int = FORMULA) -> str:
        shown, level = self._term(node)
        return shown if level >= needed else f"({shown})"

    def _term(self, node: Node) -> tuple[str, int]:
        args, term = node.args, self.term
        match node.op:
            case "number":
                shown = (scalars.latex if self.is_latex else scalars.text)(Number(node.value))
                return shown, ATOM if shown.replace(".", "").isdigit() else SUM
            case "symbol":
                level = POWER if "^" in node.name.family or node.name.marks else ATOM
                return self.member(node.name, self.indices(args)), level
            case "+" | "-":
                right = term(args[1], BIG)
                return f"{term(args[0], SUM)} {node.op} {right}", SUM
            case "neg":
                return f"-{term(args[0], BIG)}", SUM
            case "*" | "product" | "/":
                return self._product(node)
            case "^":
                is_doubtful = args[0].op == "entry" and args[0].args[2:] and args[1].value != 2
                base = f"({term(args[0])})" if is_doubtful else self._base(args[0])
                return base + self.script("^", term(args[1])), POWER
            case "transposed":
                return self.sign(node.op).format(self._base(args[0])), POWER
            case "entry":
                is_plain = args[0].op == "symbol" and not (args[0].args or args[0].name.label)
                is_plain |= args[0].op in ("function", "apply", "gradient")
                array = term(args[0]) if is_plain else f"({term(args[0])})"
                return array + self.script("_", self.indices(args[1:])), ATOM
            case "norm":
                order = term(args[1]) if args[1:] else self.sign(node.text)
                return self.sign("norm").format(term(args[0])) + self.script("_", order), ATOM
            case "apply" | "gradient":
                return self.sign("gradient") * (node.op == "gradient") + self._call(*args), ATOM
            case "unknown":
                return self._unknown(node)
            case "function":
                return self._function(node)
            case "sum" | "prod" | "max" | "min":
                return f"{self.sign(node.op)}{self._limits(node)} ({term(args[3])})", BIG
            case "blocks" | "row":
                rows = [
                    list(map(term, row.args)) for row in (args if node.op == "blocks" else [node])
                ]
                if not self.is_latex:
                    return f"[{'; '.join(map(', '.join, rows))}]", ATOM
                cells, columns = r" \\ ".join(map(" & ".join, rows)), "c" * max(map(len, rows))
                return rf"\left[\begin{{array}}{{{columns}}} {cells} \end{{array}}\right]", ATOM
            case "ones" | "identity":
                return self.sign(node.op).format(
                    term(node.axes[0], ATOM * (not self.is_latex))
                ), ATOM
            case "inner" | "entrywise":
                return self.sign(node.op).format(
                    *[term(e, POWER * (node.op != "inner")) for e in args]
                ), ATOM
        return {"zeros": "0", "hole": "?"}.get(node.op, self.sign(node.op)), ATOM

    def _unknown(self, node: Node) -> tuple[str, int]:
        """As it was written, but for its operand."""
        operand, frame = node.args[0], node.text if self.is_latex else _plain(node.text)
        inside = self.formula(operand) if operand.op in _FORMULAS else self.term(operand)
        is_open = node.text.endswith(HOLE) or node.name == Sort.INTEGRAL.label
        shown = frame.replace(HOLE, f" ({inside}) " if is_open else inside).strip()
        return shown, BIG if is_open else POWER

    def _call(self, function: Node, *arguments: Node) -> str:
        shown, form = list(map(self.term, arguments)), function.name.form
        head = self.term(function.but(name=function.name._replace(form="")))
        if not form:
            return f"{head}({', '.join(shown)})"
        *pieces, last = (form if self.is_latex or "\\" not in form else _plain(form)).split(SLOT)
        filled = "".join(map("".join, zip(pieces, shown, strict=False))) + last
        return (f"{{{head}}}" if self.is_latex else head) + filled

    def _base(self, node: Node) -> str:
        return f"({self.term(node)})" if node.op == "/" else self.term(node, ATOM)

    def _function(self, node: Node) -> tuple[str, int]:
        listed, form = ", ".join(map(self.term, node.args)), self.sign(node.text)
        if "{}" in form:
            return form.format(listed), ATOM
        if self.is_latex and node.text not in _SIGNS:
            form = rf"\operatorname{{{node.text}}}"
        return f"{form}({listed})", POWER

    def _product(self, node: Node) -> tuple[str, int]:
        left, right = node.args
        if node.op == "/":
            top, bottom = self.term(left), self.term(right)
            if self.is_latex and max(width(top), width(bottom)) <= WIDEST_FRACTION:
                return rf"\frac{{{top}}}{{{bottom}}}", POWER
            return f"{self.term(left, PRODUCT)}/{self.term(right, POWER)}", PRODUCT
        is_open = right.op in BINDERS
        first, second = self.term(left, PRODUCT), self.term(right, BIG if is_open else POWER)
        if left.op == "/" and not first.startswith(r"\frac"):
            first = f"({first})"
        is_doubtful = second[0].isdigit() or (left.op == "number" and second.startswith(r"\frac"))
        is_doubtful |= second[0] == "(" and self.is_latex and not first[-1].isdigit()
        return first + (
            self.sign("times") if is_doubtful else " "
        ) + second, BIG if is_open else PRODUCT

    def _limits(self, node: Node) -> str:
        low, high, where = node.args[:3]
        index, first, last = self.name(node.name), self.indices((low,)), self.indices((high,))
        filters = [self.formula(each) for each in (where.args if where.op == "and" else [where])]
        below = ", ".join([f"{index}={first}" + ("" if self.is_latex else f"..{last}"), *filters])
        return f"_{{{below}}}" + (f"^{{{last}}}" if self.is_latex else "")

    def formula(self, node: Node) -> str:
        said: Callable[[str], str] = r"\text{{{}}}".format if self.is_latex else str
        return "".join(each if is_math else said(each) for is_math, each in self.pieces(node))

    def pieces(self, node: Node, is_inner: bool = False) -> list[Piece]:
        if node.op == "relation":
            left, right = map(self.term, node.args)
            is_entrywise = node.text not in ("=", "!=") and any(each.axes for each in node.args)
            found = [(True, f"{left} {self.sign(node.text)} {right}")]
            return found + [(False, " in each entry")] * is_entrywise
        if node.op == "property":
            constants = [
                e for each in node.args[1:] for e in ((True, self.term(each, POWER)), (False, "-"))
            ]
            which = _PROPERTIES.get(node.text, node.text)
            return [(True, self.term(node.args[0])), (False, " is "), *constants, (False, which)]
        found = self._for_all(node) if node.op == "forall" else self._junction(node)
        is_chain = len(found) == 1
        return [(False, "("), *found, (False, ")")] if is_inner and not is_chain else found

    def _junction(self, node: Node) -> list[Piece]:
        found: list[Piece] = []
        for before, each in zip((TRUE, *node.args), node.args, strict=False):
            is_link = node.op == "and" and before.op == each.op == "relation"
            if is_link and before.args[1] == each.args[0] and found[-1][0]:
                found[-1] = True, f"{found[-1][1]} {self.sign(each.text)} {self.term(each.args[1])}"
            else:
                found += [(False, f" {node.op} ")] * bool(found) + self.pieces(each, True)
        return found or [(False, "true")]

    def _for_all(self, node: Node) -> list[Piece]:
        ranges: list[Piece] = []
        while node.op == "forall":
            low, high, where, body = node.args[:4]
            subject, at_most = self.name(node.name), self.sign("<=")
            if not node.variable.is_whole:
                subject += (
                    f" {self.sign('in')} {self.space(node.variable.rows, node.variable.columns)}"
                )
            if high != OPEN:
                subject += f" {at_most} {self.term(high)}"
            if low not in (OPEN, START):
                lower = self.term(low)
                subject = (
                    f"{lower} {at_most} {subject}"
                    if high != OPEN
                    else f"{subject} {self.sign('>=')} {lower}"
                )
            is_bare = node.variable.is_whole and low == OPEN
            ranges += [
                (False, (" and " if ranges else " for all ") + "integers " * is_bare),
                (True, subject),
            ]
            ranges += [(False, " with "), *self.pieces(where, True)] if where != TRUE else []
            node = body
        return [*self.pieces(node, True), *ranges]


TEXT, LATEX = Printer(False), Printer(True)


def text(node: Node) -> str:
    return TEXT.formula(node) if node.op in _FORMULAS else TEXT.term(node)


def _plain(latex: str) -> str:
    """For a terminal."""
    glyphs = {each: glyph for glyph, each in _SIGNS.values() if "{" not in each}
    glyphs |= {f"\\{each}": glyph for each, glyph in GREEK.items()} | _GLYPHS
    bare = re.sub(r"\\math(?:bb|rm|bf(?=\{1))\{(\w*)\}", r"\1", latex)
    signs = (glyphs.get(each, each) for each in re.findall(r"\\[A-Za-z]+|\\.|\S", bare))
    return "".join(f"{e} " if re.fullmatch(r"\\[a-z]+", e, re.I) else e for e in signs)


def shape_text(rows: Node | None, columns: Node | None) -> str:
    if not (rows or columns):
        return "a number"
    return " x ".join(TEXT.term(size, PRODUCT) if size else "1" for size in (rows, columns))
