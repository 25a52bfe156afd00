"""Files that the release read or wrote mean what they meant."""

import json
from fractions import Fraction

import numpy as np
import pytest

import proofcheck

from .comparing import assert_json_kept, assert_none_lost
from .observing import STORED, pinned, run

# The pieces x, -x and -1/2, of which the last is dead.
ROWS = [[1, 0], [-1, 0], [0, -0.5]]
PIECES = {
    "commas": "# größe\r\na1,b\r\n1,0\r\n-1,0\r\n0,-0.5\r\n",
    "semicolons": "Größe in €\nname;bias;a\nup;0;1\ndown;0;-1\n\nflat;-0,5;0\n",
    "tabs": "1\t0\n-1\t0\n0\t-1/2\n",
    "bars": "1|0\n-1|0\n0|-0.5\n",
    "spaces": "1 0\n-1 0\n0 -5e-1\n",
    "arrays": '{"a": [[1], [-1], [0]], "b": [0, 0, -0.5]}',
    "objects": '[{"a": [1], "b": 0}, {"a": [-1], "b": 0}, {"a": [0], "b": "-1/2"}]',
    "rows": json.dumps(ROWS),
}
UNMARKED = [("", name) for name in ("utf-8", "cp1252", "utf-16-le", "utf-16-be")]
MARKED = [("\ufeff", name) for name in ("utf-8", "utf-16-le", "utf-16-be")]
MARKED_WIDE = [("\ufeff", name) for name in ("utf-32-le", "utf-32-be")]


def assert_holds_the_pieces(file):
    result = proofcheck.partition(file, box=(-1, 1), gap=0.75)
    assert (result.status, result.live, result.dead) == ("certified", (0, 1), (2,))
    assert result.exceptional_measure.upper == Fraction(3, 4)


@pytest.mark.parametrize(("mark", "encoding"), UNMARKED + MARKED + MARKED_WIDE)
@pytest.mark.parametrize("layout", PIECES)
def test_pieces_are_read_in_each_layout_and_encoding(layout, mark, encoding, tmp_path):
    file = tmp_path / ("pieces.json" if PIECES[layout][0] in "[{" else "pieces.csv")
    file.write_bytes((mark + PIECES[layout]).encode(encoding))
    assert_holds_the_pieces(file)


def test_pieces_are_read_from_numpy_files(tmp_path):
    rows = np.array(ROWS)
    np.save(tmp_path / "pieces.npy", rows)
    np.savez(tmp_path / "pieces.npz", a=rows[:, :1], b=rows[:, 1])
    assert_holds_the_pieces(tmp_path / "pieces.npy")
    assert_holds_the_pieces(tmp_path / "pieces.npz")


def save_again(file, mark, encoding):
    file.write_bytes((mark + file.read_text("utf-8").replace("\n", "\r\n")).encode(encoding))


@pytest.mark.parametrize(("mark", "encoding"), MARKED)
def test_a_target_is_read_in_each_encoding(mark, encoding, folder):
    save_again(folder / "target.toml", mark, encoding)
    found, clean = (proofcheck.certify(each / "target.toml", cells=2) for each in (folder, STORED))
    assert (found.status, found.error) == ("certified", clean.error)


@pytest.mark.parametrize(
    "command",
    [
        "prove claims.toml",
        "shapes shapes.toml --sizes d=2,G=3",
        "report lemmas/tiny.py --out new --config tables-only.toml",
    ],
)
def test_other_toml_is_read_as_windows_saves_it(command, folder):
    for file in folder.glob("*.toml"):
        save_again(file, "\ufeff", "utf-16-le")
    save_again(folder / "lemmas/lemmas.toml", "\ufeff", "utf-8")
    done = run([*command.split(), "--json"], folder)
    assert done.returncode == 0, done.stderr
    assert_json_kept(pinned("runs")[command]["json"], json.loads(done.stdout))


def network_output(w):
    """As the release's guide computes it."""
    Z = np.full(w["inputs"].shape, 0.3)
    X = Y = (w["P"] @ Z @ w["Q"]).sum(0) + w["C"]
    if "P_query" in w:
        Y = (w["P_query"] @ (Z - 0.5) @ w["Q_query"]).sum(0) + w["C_query"]
    scores = (w["W_K"] @ X).T @ w["W_Q"] @ Y
    shares = np.exp(scores - scores.max(0))
    return w["W_V"] @ X @ (shares / shares.sum(0)) @ w["W_O"]


@pytest.mark.parametrize(
    ("name", "target"), [("self.npz", ["sin(pi*x)", "--box=-1,1"]), ("cross.npz", ["target.toml"])]
)
def test_exported_weights_keep_their_keys_and_meaning(name, target, folder):
    done = run(["certify", *target, "--cells", "2", "--export", "new.npz"], folder)
    assert done.returncode == 0, done.stderr
    with np.load(STORED / name) as released, np.load(folder / "new.npz") as found:
        assert_none_lost(released, found)
        assert found["schema"] == released["schema"]
        assert found["inputs"].tolist() == released["inputs"].tolist()
        np.testing.assert_allclose(network_output(found), network_output(released), atol=1e-9)
