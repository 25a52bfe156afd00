"""A file past a limit is refused before it is parsed whole, and one within the limits is read."""

import json
import zipfile

import numpy as np
import pytest

from proofcheck import InputError
from proofcheck.tools.partition import lines
from proofcheck.tools.partition.api import read_pieces

MANY = 1_200_000


@pytest.fixture
def file(tmp_path):
    return tmp_path / "pieces.npz"


def never(*_, **__):
    raise AssertionError("the file was parsed")


@pytest.mark.parametrize(
    ("line", "count", "message", "most_cut"),
    [
        ("1,0\n", MANY, "at least .* pieces, and the limit is 20,000", 22_000),
        ("1," * 499 + "0\n", 10_000, "numbers, and the limit is 1,000,000", 4_000),
        ("1," * 5_000 + "0\n", 1_000, "5,000 dimensions, and the limit is 1,000", 500),
        ("some words\n", MANY, "no pieces|limit", 22_000),
        ("1,", MANY, "line 1 has 2,400,000 characters, and the limit is 2,000,000", 0),
        ("\n", MANY, "no pieces", 0),
        ("# note\n,,,\n", MANY, "no pieces", 0),
    ],
    ids=["pieces", "numbers", "dimensions", "text", "one row", "blank", "comments"],
)
def test_a_table_is_cut_only_up_to_the_limit(file, monkeypatch, line, count, message, most_cut):
    cut, make = [], lines.Line
    monkeypatch.setattr(lines, "Line", lambda *fields: cut.append(1) or make(*fields))
    file.write_text(line * count)
    with pytest.raises(InputError, match=message):
        read_pieces(file)
    assert len(cut) <= most_cut


@pytest.mark.parametrize(
    ("opening", "item", "closing", "message"),
    [
        ("[", "[1,0],", "[1,0]]", "pieces, and the limit is 20,000"),
        ("[", '{"a":[1],"b":0,"by":1},', "{}]", "pieces, and the limit is 20,000"),
        ('{"by": "me", "a": [', "[1],", "[1]]}", "pieces, and the limit is 20,000"),
        ('// mine\n{"b": [', "0,", "0]}", "pieces, and the limit is 20,000"),
        ("[[", "1,", "0]]", "numbers, and the limit is 1,000,000"),
        ("[[", "1,", "", "numbers, and the limit is 1,000,000"),
        ("", "[[", "", "nested too deeply"),
    ],
)
def test_large_json_is_refused_unparsed(file, monkeypatch, opening, item, closing, message):
    file.write_text(opening + item * MANY + closing)
    monkeypatch.setattr(json, "loads", never)
    with pytest.raises(InputError, match=message):
        read_pieces(file)


@pytest.mark.parametrize(
    ("shape", "message"), [((500_000, 1), "500,000 pieces"), ((2_000, 1_000), "2,000,000 numbers")]
)
def test_a_large_array_is_refused_unread(file, monkeypatch, shape, message):
    np.savez_compressed(file, a=np.zeros(shape), b=np.zeros(shape[0]))
    monkeypatch.setattr(np.lib.format, "read_array", never)
    with pytest.raises(InputError, match=message):
        read_pieces(file)


def test_a_long_header_of_an_array_is_not_unpacked(file, monkeypatch):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("a.npy", "b.npy"):
            archive.writestr(name, b"\x93NUMPY\x02\x00" + MANY.to_bytes(4, "little") + b" " * MANY)
    sizes, read = [], zipfile.ZipExtFile.read
    monkeypatch.setattr(zipfile.ZipExtFile, "read", lambda x, n: sizes.append(n) or read(x, n))
    with pytest.raises(InputError, match="damaged"):
        read_pieces(file)
    assert max(sizes) < MANY


@pytest.mark.parametrize(
    "content",
    [
        "# b a\n" + "# note\n\n" * MANY + "0 1\n2 -1\n",
        "1,0\n" + ",,,\n" * MANY + "-1,2\n",
        json.dumps({"log": [0] * MANY, "a": [1, -1], "b": [0, 2], "by": "[," * MANY}),
        json.dumps([{"a": 1, "log": [0] * MANY, "b": 0}, {"a": [-1], "b": 2}]),
    ],
    ids=["comments", "empty rows", "other keys", "other keys of a record"],
)
def test_what_is_left_out_counts_against_no_limit(file, content):
    file.write_text(content)
    assert read_pieces(file).rows == [(1, 0), (-1, 2)]


@pytest.mark.parametrize("form", ["table", "JSON"])
def test_the_most_pieces_are_read(file, form):
    rows = [[1, 0]] * 20_000
    file.write_text("a,b\n" + "1,0\n" * 20_000 if form == "table" else json.dumps(rows, indent=40))
    assert len(read_pieces(file).rows) == 20_000
