"""The exported weights: their shapes, what they compute, and the documented ways to run them."""

import re
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from proofcheck import InputError, certify
from proofcheck.checking.numeric.deciding import enclose
from proofcheck.tools.certify import weights

DOCS = (Path(__file__).parents[2] / "docs/certify.md").read_text(encoding="utf-8")
IN_NUMPY, IN_TORCH, FROM_PYTHON = re.findall(r"```python\n(.*?)```", DOCS, re.DOTALL)
[QUERY_LAYER] = re.findall(r"For cross-attention, `(Y = .*?)`", DOCS)

# Each with its number of cells, and the same function in Python.
TARGETS = {
    "scalar": (dict(inputs=[["x"]], outputs=[["sin(pi*x)"]]), 16, lambda x: [np.sin(np.pi * x)]),
    "sequence": (
        dict(inputs=[["a", "b"], ["c", "d"]], outputs=[["a*d", "b"], ["c", "-a"], ["1", "d/2"]]),
        2,
        lambda a, b, c, d: [a * d, b, c, -a, 1, d / 2],
    ),
    "cross": (
        dict(inputs=[["a", "b"]], queries=[["p", "q"]], outputs=[["a*b - p", "a + 2q"]]),
        2,
        lambda a, b, p, q: [a * b - p, a + 2 * q],
    ),
    "cross-tall": (
        dict(inputs=[["a"], ["b"]], queries=[["p"], ["q"]], outputs=[["a - 2p"], ["b*q"]]),
        2,
        lambda a, b, p, q: [a - 2 * p, b * q],
    ),
    "lone-centre": (
        dict(inputs=[["a", "b", "c"]], outputs=[["b", "2c", "-a"]]),
        1,
        lambda a, b, c: [b, 2 * c, -a],
    ),
}


@pytest.mark.parametrize("name", TARGETS)
def test_the_documented_run_of_the_weights_is_the_closed_form(name, tmp_path, monkeypatch):
    table, cells, function = TARGETS[name]
    result = certify(table, (-1, 2), cells=cells, tolerance=10)
    arrays = result.weights()
    assert {name: array.shape for name, array in arrays.items()} == result.shapes
    assert sum(array.size for array in arrays.values()) == result.parameters
    assert 0 <= weights.drift(arrays, result._network) < 1e-11

    monkeypatch.chdir(tmp_path)
    Path("weights.npz").write_bytes(weights.npz_bytes(arrays, result._request.target))
    point = np.random.default_rng(0).uniform(-1, 2, len(result.worst_point))
    inputs = point.reshape(-1, *np.shape(table["inputs"]))
    code, scope = re.sub(r"\nZ = .*", "", IN_NUMPY), dict(Z=inputs[0], Z_Q=inputs[-1])
    if "queries" in table:
        code = code.replace("K, Q, V =", f"{QUERY_LAYER}\nK, Q, V =")
    exec(code, scope)
    assert scope["w"]["schema"] == 1 and scope["w"]["inputs"].tolist() == table["inputs"]

    centres = np.array([*product(-1 + 3 * (np.arange(cells) + 0.5) / cells, repeat=len(point))])
    shares = np.exp(-2 * (cells / 3) ** 2 * ((centres - point) ** 2).sum(axis=1))
    expected = shares @ [function(*centre) for centre in centres] / shares.sum()
    assert scope["output"].shape == np.shape(table["outputs"])
    assert scope["output"].ravel() == pytest.approx(expected, abs=1e-11)
    evaluated = result.evaluate(**dict(zip(result.worst_point, point, strict=True)))
    assert evaluated == pytest.approx(expected.reshape(evaluated.shape), abs=1e-13)


def test_the_python_example():
    exec(FROM_PYTHON, {})


def test_a_step_at_a_centre_is_exported_as_it_was_certified():
    """In float64, 3 * 0.1 - 0.3 is above 0."""
    result = certify("sign(3x - 0.3)", (0, 1), cells=5, sharpness=10**5, tolerance=10)
    assert result.evaluate(x=[0.1, 0.3]).tolist() == [0, 1]


def test_evaluate_broadcasts():
    result = certify("x - 2y", np.array([0, 1]), cells=np.int64(100), tolerance=10)
    x, y = np.linspace(0.2, 0.8, 7)[:, None], np.linspace(0.2, 0.8, 5)
    assert result.evaluate(x=x, y=y) == pytest.approx(x - 2 * y, abs=1e-3)
    assert result.evaluate(x=[], y=0).shape == (0,)
    with pytest.raises(InputError, match="each of x, y"):
        result.evaluate(x=x)


def test_drift_shows_when_scores_cancel_badly():
    result = certify("sin(x)", (10**7, 10**7 + 1), cells=8, tolerance=10)
    assert weights.drift(result.weights(), result._network) > 1e-3


def test_weights_beyond_float64_are_refused():
    with pytest.raises(InputError, match="float64"):
        certify("sign(x)", (1, "1e200"), cells=2, sharpness=1, tolerance=10).weights()


def test_the_a_priori_bound_is_the_lemmas():
    from proofcheck import sqrt
    from proofcheck_lemmas.max_affine.self_attention.bounds import L, reach

    result = certify("x*y", (-1, 1), cells=4, sharpness=7, tolerance=10)
    bound = (L * reach).at(L=result.lipschitz, rho=sqrt(2) / 4, G=16, R=7)
    assert 1 <= result.a_priori / enclose(bound.term, {}).lower < 1 + Fraction(1, 1000)
