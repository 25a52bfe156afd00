"""A result as text, as JSON and as a LaTeX table. Bounds are rounded to the safe side."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from math import prod

from proofcheck.numbers import Bounds, exact_text, rounded, rounded_text
from proofcheck.status import Status

from ..reading import printing
from ..reading.tree import Name, Number
from .fixed import NEGLIGIBLE
from .result import Approximation
from .target import Target

JSON_DIGITS = 16  # beyond those of the text
LONGEST_COORDINATE = 14  # characters; the JSON has a longer one exactly


def upper_text(value: Fraction | None, digits: int) -> str | None:
    return None if value is None else rounded_text(value, "up", digits)


def record(result: Approximation) -> dict[str, object]:
    digits = JSON_DIGITS + _digits(result)

    def ends(bounds: Bounds[Fraction | None]) -> dict[str, str | None]:
        return dict(lower=bounds.written(digits)[0], upper=upper_text(bounds.upper, digits))

    target, lp = result._request.target, result.lp_error
    return {
        "status": result.status,
        "reason": result.reason,
        "kind": target.kind,
        "inputs": target.inputs,
        "queries": target.queries or None,
        "outputs": [list(map(printing.text, row)) for row in target.outputs],
        "box": list(map(exact_text, target.box)),
        "cells": result.cells,
        "sharpness": exact_text(result.sharpness),
        "scale": _exact(result.scale),
        "error": ends(result.error),
        "worst_point": {name: exact_text(value) for name, value in result.worst_point.items()},
        "worst_entry": result.worst_entry,
        "lipschitz": upper_text(result.lipschitz, digits),
        "a_priori": upper_text(result.a_priori, digits),
        "lp_error": lp and {"p": _exact(result._request.p), **ends(lp)},
        "lp_status": result.lp_status,
        "shapes": result.shapes,
        "parameters": result.parameters,
    }


def lines(result: Approximation) -> Iterator[tuple[str, str]]:
    """Each a heading and its text."""
    target, digits = result._request.target, _digits(result)
    for position, entry in enumerate(target.entries):
        formula = f"{entry_name(target, position)} = {printing.text(entry)}"
        yield "" if position else "Target", formula
    yield "Box", f"{', '.join(target.variables)} in [{', '.join(map(exact_text, target.box))}]"
    grid = f"{result.cells:,} cells on each axis, sharpness R = {exact_text(result.sharpness)}"
    yield "Network", f"{target.kind}, {grid}"
    shapes = [f"{name} {'x'.join(map(str, shape))}" for name, shape in result.shapes.items()]
    yield "Shapes", ", ".join(shapes)
    yield "Parameters", f"{result.parameters:,}, with {prod(result.shapes['C']):,} in C = [0; I]"
    yield "Sup error", _between(result.error, digits)
    point = ", ".join(f"{name} {_coordinate(x)}" for name, x in result.worst_point.items())
    if len(target.entries) > 1:
        point += f", in {entry_name(target, worst_position(result))}"
    yield "Worst point", point
    if result.a_priori is None:
        yield "A priori", "none: no Lipschitz constant was certified"
    else:
        bound, constant = upper_text(result.a_priori, digits), upper_text(result.lipschitz, digits)
        yield "A priori", f"at most {bound} by the theorem, with the Lipschitz constant {constant}"
    if lp := result.lp_error:
        note = "; undecided, since that is wider than the tolerance" * _is_lp_wide(result)
        yield f"L_{_exact(result._request.p)} error", _between(lp, digits) + note
    yield "Status", _status(result)


def drift_note(result: Approximation, drift: Fraction) -> str:
    note = (
        "the certificate is for the exact weights; at sampled points, rounding to float64 moved "
        f"the output by up to {upper_text(drift, 2)}"
    )
    is_large = drift > max(result._request.tolerance * result.error.lower, NEGLIGIBLE)
    warning = ", which is more than the tolerance. Centre the box at 0, or lower the sharpness"
    return note + warning * is_large


def latex_table(result: Approximation) -> str:
    target, digits = result._request.target, _digits(result)
    rows = [
        (f"${entry_name(target, position, 'f_{%d, %d}')}$", f"${printing.latex(entry)}$")
        for position, entry in enumerate(target.entries)
    ]
    names = r",\allowbreak ".join(printing.latex(Name(name)) for name in target.variables)
    low, high, sharpness = map(_latex, (target.low, target.high, result.sharpness))
    cells, parameters = (f"{n:,}".replace(",", r"\,") for n in (result.cells, result.parameters))
    rows += [
        ("Box", rf"${names} \in [{low}, {high}]$"),
        ("Network", target.kind),
        ("Cells on each axis", f"${cells}$"),
        ("Sharpness $R$", f"${sharpness}$"),
        ("Parameters", f"${parameters}$"),
    ]
    errors = [(r"$\lVert A - f \rVert_\infty$", _latex_between(result.error, digits))]
    if result.a_priori is not None:
        errors.append(("A-priori bound", f"${_latex(rounded(result.a_priori, 'up', digits))}$"))
    if result.lp_error and result._request.p:
        norm = rf"$\lVert A - f \rVert_{{{_latex(result._request.p)}}}$"
        note = ", undecided" * _is_lp_wide(result)
        errors.append((norm, _latex_between(result.lp_error, digits) + note))
    errors.append(("Status", result.status))
    longest = max(len(printing.text(entry)) for entry in target.entries)
    column = r"p{.55\linewidth}" if max(longest, len(names) // 4) > 28 else "l"
    start = r"\raggedright " * (column != "l")

    def body(rows: list[tuple[str, str]]) -> list[str]:
        return [rf"{heading} & {start}{value} \tabularnewline" for heading, value in rows]

    return "\n".join(
        [
            "% Written by `proofcheck certify`. Needs the packages amsmath and booktabs.",
            "% Bounds are rounded outward, and hold for the network in exact arithmetic.",
            rf"\begin{{tabular}}{{@{{}}l{column}@{{}}}}",
            *[r"\toprule", *body(rows), r"\midrule", *body(errors), r"\bottomrule"],
            "\\end{tabular}\n",
        ]
    )


def worst_position(result: Approximation) -> int:
    return result.worst_entry[0] * result._request.target.sizes["n"] + result.worst_entry[1]


def entry_name(target: Target, position: int, form: str = "f[%d, %d]") -> str:
    return form % divmod(position, target.sizes["n"]) if len(target.entries) > 1 else "f"


def _digits(result: Approximation) -> int:
    """Enough that rounding does not hide the tolerance."""
    return 3 + max(1, -rounded(result._request.tolerance, "down", 1).adjusted())


def _exact(value: Fraction | None) -> str | None:
    return None if value is None else exact_text(value)


def _between(bounds: Bounds[Fraction | None], digits: int) -> str:
    lower, upper = bounds.written(digits)[0], upper_text(bounds.upper, digits)
    return f"between {lower} and {upper}" if upper else f"at least {lower}; no upper bound is known"


def _coordinate(value: Fraction) -> str:
    if len(exact := exact_text(value)) <= LONGEST_COORDINATE:
        return f"= {exact}"
    return f"≈ {rounded_text(value, 'down', 10)}"


def _status(result: Approximation) -> str:
    if result.status != Status.CERTIFIED:
        still = " The bounds above still hold." * (result.error.upper is not None)
        return f"undecided. {result.reason}{still}"
    eps = result._request.eps
    reached = f": the error is at most {exact_text(eps)}" if eps else ""
    return f"certified{' for the sup error' * _is_lp_wide(result)}{reached}"


def _is_lp_wide(result: Approximation) -> bool:
    return result.lp_status == Status.UNDECIDED


def _latex(value: Fraction | Decimal) -> str:
    return printing.latex(Number(Fraction(value)))


def _latex_between(bounds: Bounds[Fraction | None], digits: int) -> str:
    lower = _latex(rounded(bounds.lower, "down", digits))
    if bounds.upper is None:
        return rf"$\geq {lower}$"
    return rf"$[{lower},\allowbreak {_latex(rounded(bounds.upper, 'up', digits))}]$"
