"""The absolute value and the powers: the definitions that Python's operators stand for."""

from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.primitives import number, op
from proofcheck.kernel.terms import INT, REAL, Sort, Var, apply, arrow

from .notation import About, Notation

_x, _p, _n, _zero = Var("x", REAL), Var("p", REAL), Var("n", INT), number(0, REAL)

ABS = Defined(
    "abs",
    (_x,),
    op("if", op(">=", _x, _zero), _x, op("neg", _x)),
    about=About(notation=Notation("|$x|", r"\lvert $x \rvert"), transparent=True, standard=True),
)


def _about_power(exponent: str) -> About:
    notation = Notation(f"$(x)^$({exponent})", f"$(x)^{{${exponent}}}")
    return About(notation=notation, standard=True, stated_domain=True)


def _repeated_product(sort: Sort) -> Defined:
    x, itself = Var("x", sort), Var("itself", arrow([sort, INT], sort))
    earlier = apply(itself, x, op("-", _n, number(1, INT)))
    body = op("if", op("<=", _n, number(0, INT)), number(1, sort), op("*", earlier, x))
    return Defined("power", (x, _n), body, op(">=", _n, number(0, INT)), itself, _about_power("n"))


NATURAL_POWER, INTEGER_POWER = _repeated_product(REAL), _repeated_product(INT)
REAL_POWER = Defined(
    "real_power",
    (_x, _p),
    op("if", op(">", _x, _zero), op("exp", op("*", _p, op("log", _x))), _zero),
    op("or", op(">", _x, _zero), op("and", op("=", _x, _zero), op(">", _p, _zero))),
    about=_about_power("p"),
)
