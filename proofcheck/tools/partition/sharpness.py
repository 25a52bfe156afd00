"""The sharpness that `softmax.limit` asks for."""

from fractions import Fraction

from flint import arb, ctx

from proofcheck.numbers import rounded

from ..intervals.arithmetic import fraction, rational

DIGITS = 12


def needed_sharpness(count: int, gap: Fraction, eps: Fraction) -> Fraction:
    """`log((N - 1)(1 - eps)/eps)/gap`, rounded up; 0 if every positive `R` will do."""
    odds = (count - 1) * (1 - eps) / eps
    if odds <= 1:
        return Fraction(0)
    with ctx.workprec(128):
        ball = arb(rational(odds - 1)).log1p() / arb(rational(gap))
        return Fraction(rounded(fraction(ball.upper()), "up", DIGITS))
