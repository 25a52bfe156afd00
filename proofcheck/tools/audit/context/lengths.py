"""Other ways to write a Euclidean length: single bars, and the inner product of a named space."""

from dataclasses import replace

from ...reading.latex.atoms import LENGTH
from ...reading.latex.expressions import linked, product_of
from ...reading.latex.names import Name
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import as_label
from .appearance import rows
from .letters import ROOT
from .sequences import terms

_SPACES = (*"ABGHKLMPQSVWn", "Sigma", "mu", "pi")  # but no point, as which a metric may vary
_HILBERT = Name("H", "cal")


def with_bars(formula: Syntax) -> Syntax:
    """Around a vector they are its norm, if no ‖ is there. But |x| ≤ 1 may be of each entry."""
    parts = list(formula.walk())

    def inside(*kinds: str) -> set[str]:
        operands = (e for each in parts if each.kind in kinds for e in each.parts)
        return {term.kind for each in operands for term in terms(each)}

    def marked(syntax: Syntax) -> Syntax:
        found = syntax.with_parts(*map(marked, syntax.parts))
        return replace(found, text=LENGTH) if found.kind == "abs" else found

    turned = [each.parts[0] for each in rows(formula)]
    bars = [each.parts[0] for each in parts if each.kind == "abs"]
    is_metric = inside("inner", "transposed") or turned or "gradient" in inside("abs")
    is_metric = is_metric or "abs" in inside("sup") or any(each.kind == "sum" for each in bars)
    is_entrywise = "abs" in {*inside("inner", "transposed", "sub"), *[e.kind for e in turned]}
    return marked(formula) if is_metric and not (inside("norm") or is_entrywise) else formula


def with_metric(formula: Syntax) -> Syntax:
    """⟨x, y⟩_H is ⟨√G_H x, √G_H y⟩, if a norm with that mark shows it to be definite."""
    scripted = [each.parts for each in formula.walk() if each.kind == "sub" and not each.parts[2:]]
    inner, norms = ({m.name for e, m in scripted if e.kind == kind} for kind in ("inner", "norm"))
    marks = {each for each in inner & {*norms, _HILBERT} if each.letter in _SPACES}

    def visit(syntax: Syntax) -> Syntax:
        found = syntax.with_parts(*map(visit, syntax.parts))
        is_marked = found.kind == "sub" and not found.parts[2:] and found.parts[1].name in marks
        if not (is_marked and found.parts[0].kind in ("inner", "norm")):
            return found
        base, mark = found.parts
        root = replace(mark, name=Name(ROOT, label=as_label(mark.name)))
        image = base.with_parts(
            *[product_of(root, linked("brackets", each.token, "(", each)) for each in base.parts]
        )
        two = Syntax("number", mark.token, "2")
        return found.with_parts(image, two) if base.kind == "norm" else image

    return visit(formula) if marks else formula
