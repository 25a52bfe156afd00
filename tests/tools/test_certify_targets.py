"""Targets and arguments: files as people save them, and a message for each fault."""

from fractions import Fraction

import numpy as np
import pytest

from proofcheck import InputError, certify
from proofcheck.tools.certify.target import read_target

CROSS = """inputs = [["a", "b"]]
queries = [["p", "q"]]  # π
outputs = [["a*b", "a + q"], [0.1, "-b"]]
box = [-0.1, 1]
"""


def test_an_expression_is_one_token_of_its_sorted_variables():
    target = read_target("y*sin(x) + a")
    assert target.variables == ("a", "x", "y") and target.sizes == dict(d=3, n=1, d_out=1)
    assert read_target("1/3").variables == ("x",)


@pytest.mark.parametrize(
    "content",
    [
        CROSS.encode(),
        CROSS.encode("utf-8-sig"),
        CROSS.encode("utf-16"),
        CROSS.replace("\n", "\r\n").encode(),
        CROSS.replace("\n", "\r").encode(),
        CROSS.replace("[-0.1, 1]", '["-1/10", 1.0]').encode(),
        CROSS.replace("[-0.1, 1]", '"-1e-1,1"').encode(),
    ],
    ids=["plain", "marked", "utf-16", "crlf", "cr", "fraction", "text"],
)
def test_a_file_is_read_however_it_was_saved(content, tmp_path):
    (tmp_path / "f.toml").write_bytes(content)
    target = read_target(str(tmp_path / "f.toml"))
    assert target.variables == ("a", "b", "p", "q") and target.kind == "cross-attention"
    assert target.sizes == dict(d=1, n=2, d_out=2) and target.box == (Fraction(-1, 10), 1)
    assert target.entries[2].value == Fraction(1, 10)


def test_a_dict_may_hold_arrays():
    table = dict(inputs=[["a", "b"]], outputs=[["b", "a"]], box=[0, 1])
    assert read_target({key: np.array(value) for key, value in table.items()}) == read_target(table)


@pytest.mark.parametrize(
    "old, new, message",
    [
        (CROSS, "", "inputs is missing"),
        ("queries", "querys", "Did you mean queries"),
        ('[["a", "b"]]', '["a", "b"]', "must be a list of rows"),
        ('[["a", "b"]]', '[["a", "e"]]', "entry 2 of row 1 of inputs must be a name"),
        ('"q"]]', '"a"]]', "a names 2 entries"),
        ('"p", "q"', '"p"], ["q"', "queries is 2 x 1, and inputs is 1 x 2"),
        ('0.1, "-b"', "0.1", "row 2 of outputs has length 1"),
        ("a*b", "ab", "entry 1 of row 1 of outputs uses ab, which is not an input"),
        ("-b", "1/2b", "entry 2 of row 2 of outputs, column 4"),
        ("[0.1", "[nan", "entry 1 of row 2 of outputs: 'NaN' is not a finite"),
        ("[0.1", "[true", "entry 1 of row 2 of outputs is True"),
        ("[-0.1, 1]", "[1, -1]", "is reversed"),
        ("[-0.1, 1]", "[-0,1, 1]", "needs two numbers"),
        ("[-0.1, 1]", "[0, 1e999999999]", "limit of 1,000"),
        ('"a*b"', "“a*b”", "straight quotes"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_names_the_place(old, new, message, tmp_path):
    (tmp_path / "f.toml").write_text(CROSS.replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=rf"f\.toml.*{message}"):
        read_target(tmp_path / "f.toml")


def test_a_name_of_both_a_file_and_an_expression_is_not_guessed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "x").write_text(CROSS, encoding="utf-8")
    with pytest.raises(InputError, match="both an expression and a file"):
        read_target("x")
    assert read_target("./x").queries and not read_target("(x)").queries


@pytest.mark.parametrize(
    "arguments, message",
    [
        (dict(), "give either cells"),
        (dict(cells=4, eps=1), "give either cells"),
        (dict(eps=1, sharpness=2), "leave sharpness out"),
        (dict(cells=0), "cells is 0"),
        (dict(cells=2.5), "cells is 2.5"),
        (dict(cells=True), "cells is True"),
        (dict(cells=4, sharpness=-1), "sharpness is -1"),
        (dict(eps=float("nan")), "eps: 'nan'"),
        (dict(cells=4, tolerance=0), "tolerance is 0"),
        (dict(cells=4, p=0.5), "p is 0.5"),
        (dict(cells=4, timeout=0), "timeout is 0"),
        (dict(cells=4, box=None), "the box is missing"),
        (dict(cells=4, box=np.eye(2)), "needs two numbers"),
        (dict(cells=4, target=np.sin), "give an expression as text"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        certify(**dict(target="x", box=(0, 1)) | arguments)
