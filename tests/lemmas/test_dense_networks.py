"""The weight matrices, multiplied out by mpmath, against a closed form that is written anew."""

from fractions import Fraction
from random import Random

import pytest

from proofcheck.checking.numeric.arithmetic import Floats
from proofcheck.checking.numeric.evaluate import Evaluator
from proofcheck_lemmas.max_affine.cross_attention import network as cross
from proofcheck_lemmas.max_affine.self_attention import network as own

FLOATS = Floats(70)
mp = FLOATS.context
CENTRES, SHARPNESS, SCALE = 3, Fraction(3, 2), 4
SIZES = [(1, 1, 1), (2, 2, 2), (2, 3, 1), (3, 1, 2), (1, 2, 3)]  # d, n, d_out


class Network:
    def __init__(self, kind, d, n, d_out):
        random = Random(f"{d} {n} {d_out}")
        self.kind, self.d, self.n, self.d_out = kind, d, n, d_out
        self.m = d * n * (2 if kind is cross else 1)
        self.z, *self.centres = [
            [Fraction(random.randint(-99, 99), 100) for _ in range(self.m)]
            for _ in range(CENTRES + 1)
        ]

    def target(self, point, row, column):
        return point[(row + column) % self.m] * point[-1] + Fraction(row - column, 2)

    def dense(self, matrix, **index):
        values = dict(d=self.d, n=self.n, d_out=self.d_out, m=self.m, G=CENTRES, **index)
        values |= dict(R=SHARPNESS, S=SCALE, z=self.z.__getitem__)
        values["v"] = lambda j: self.centres[j].__getitem__
        values["f"] = lambda x: lambda r: lambda c: self.target([x(q) for q in range(self.m)], r, c)
        symbols = matrix.entries.term.free | matrix.rows.term.free | matrix.columns.term.free
        value = Evaluator(FLOATS, {each: values[each.name] for each in symbols})
        rows, columns = range(value(matrix.rows.term)), range(value(matrix.columns.term))
        return mp.matrix([[FLOATS.lift(value(matrix(r, c).term)) for c in columns] for r in rows])

    def linear(self, left, tokens, right, bias, index, count):
        terms = [
            self.dense(left, **{index: h}) * self.dense(tokens) * self.dense(right, **{index: h})
            for h in range(count)
        ]
        return sum(terms, self.dense(bias))

    def output(self, change=lambda weights: None):
        keys_in = queries_in = self.linear(own.P_in, own.Z, own.Q_in, own.C_in, "q", self.d)
        if self.kind is cross:
            layer = cross.P_query, cross.Z_Q, cross.Q_query, cross.C_query
            queries_in = self.linear(*layer, "k", self.n)
        W = {name: self.dense(getattr(self.kind, f"W_{name}")) for name in "KQVO"}
        change(W)
        weights = ((W["K"] * keys_in).T * W["Q"] * queries_in).apply(mp.exp)
        for column in range(weights.cols):
            weights[:, column] /= mp.fsum(weights[:, column])
        return W["V"] * keys_in * weights * W["O"]

    def closed_form(self):
        squares = [sum((a - b) ** 2 for a, b in zip(self.z, v, strict=True)) for v in self.centres]
        weights = [mp.exp(FLOATS.lift(-SHARPNESS * each / 2)) for each in squares]
        total = mp.zeros(self.d_out, self.n)
        for weight, v in zip(weights, self.centres, strict=True):
            rows = [[self.target(v, r, c) for c in range(self.n)] for r in range(self.d_out)]
            total += weight * mp.matrix([[FLOATS.lift(each) for each in row] for row in rows])
        return total / mp.fsum(weights)

    def error(self, *change):
        return mp.mnorm(self.output(*change) - self.closed_form(), "inf")


def swap_two_blocks(W):
    W["K"][1, :], W["K"][2, :] = W["K"][2, :], W["K"][1, :]


def drop_the_signs(W):
    W["V"] = W["V"].apply(abs)


def forget_d_out_in_the_scale(W):
    W["O"] /= 2


KINDS = pytest.mark.parametrize("kind", [own, cross], ids=["self", "cross"])


@KINDS
@pytest.mark.parametrize("sizes", SIZES, ids=str)
def test_the_dense_network_equals_the_closed_form_to_60_digits(kind, sizes):
    assert Network(kind, *sizes).error() < mp.mpf(10) ** -60


@KINDS
@pytest.mark.parametrize("mistake", [swap_two_blocks, drop_the_signs, forget_d_out_in_the_scale])
def test_a_mistake_in_the_weights_is_caught(kind, mistake):
    assert Network(kind, 2, 3, 2).error(mistake) > 1e-3
