"""The larger and the smaller of two numbers, and the powers as definitions to cite."""

from proofcheck.language.definitions import define
from proofcheck.language.expressions import Expr, If, Real, symbols
from proofcheck.language.notation import Notation
from proofcheck.language.standard import ABS, INTEGER_POWER, NATURAL_POWER, REAL_POWER

x, y = symbols("x y", Real)


def _extreme(name: str, is_first: Expr) -> Expr:
    notation = Notation(f"{name}($x, $y)", rf"\{name}($x, $y)")
    return define(
        name, [x, y], If(is_first, x, y), notation=notation, transparent=True, standard=True
    )


Max, Min = _extreme("max", x >= y), _extreme("min", x <= y)
absolute, natural_power, integer_power, real_power = map(
    Expr, (ABS, NATURAL_POWER, INTEGER_POWER, REAL_POWER)
)
