"""Multiplying out a product of matrices keeps its value."""

import random

import numpy as np
import pytest

from proofcheck.tools.audit.unknowns.powers import multiplied_out, power_of
from proofcheck.tools.reading.latex.claims import reading
from proofcheck.tools.reading.latex.operators import parse_with_unknowns
from proofcheck.tools.reading.latex.table import Table
from proofcheck.tools.reading.latex.tokens import tokenize

TYPES = [r"A, B, S \in \mathbb{R}^{n \times n}", r"x, y \in \mathbb{R}^n", r"c \in \mathbb{R}"]
FACTORS = [
    *["A", "B", "S", r"A^\top", "A^{-1}", "(A^{-1})^\\top", "S^{1/2}", "S^{-1/2}", "S^{-1}"],
    *["(A B)^{-1}", r"(A^\top A)^{-1}", "(A + c I)", "(A + c I)^{-1}", "(c A)^{-1}", "(c A)"],
    *[r"(A - 2 B)^\top", "A^{-2}", r"(x y^\top)", r"(I - S^{-1} B)", r"(A^\top B)^\top", "(-B)"],
]
FORMS = ["{}", "{} x", r"x^\top {} y", r"\|{} x\|_2^2", r"\langle x, {} y \rangle", r"({} x)^\top"]


def parsed(latex):
    return parse_with_unknowns(tokenize(latex, ""))


def value(node, point):
    args = [] if node.op == "unknown" else [value(each, point) for each in node.args]
    if power := power_of(node):
        base = value(power.base, point)
        if power.exponent.denominator == 1:
            return np.linalg.matrix_power(base, int(power.exponent))
        values, vectors = np.linalg.eigh(base)
        return vectors * values ** float(power.exponent) @ vectors.T
    operations = {
        **{"+": np.add, "-": np.subtract, "*": np.multiply, "neg": np.negative, "^": np.power},
        **{"product": np.dot, "transposed": np.transpose, "inner": np.vdot, "norm": np.linalg.norm},
        "number": lambda: float(node.value),
        "identity": lambda: np.eye(3),
        "symbol": lambda: point[node.name.letter],
    }
    return operations[node.op](*args)


@pytest.mark.parametrize("seed", range(5))
def test_a_random_product_keeps_its_value(seed):
    chance, numbers, changed = random.Random(seed), np.random.default_rng(seed), 0
    point = {each: numbers.normal(size=(3, 3)) + 2 * np.eye(3) for each in "ABS"}
    point |= {each: numbers.normal(size=(3, 1)) for each in "xy"}
    point |= {"S": point["S"] @ point["S"].T, "c": 0.7}
    for _ in range(30):
        few = chance.sample(FACTORS, 4) + FACTORS[:2]
        side = chance.choice(FORMS).format(" ".join(chance.choices(few, k=4)))
        given = list(map(parsed, TYPES))
        claim = reading(parsed(f"{side} = {side}"), given, Table(has_unknowns=True)).conclusion
        plain = multiplied_out(claim, [])
        changed += plain != claim
        assert value(plain.args[0], point) == pytest.approx(value(claim.args[0], point)), side
    assert changed >= 10
