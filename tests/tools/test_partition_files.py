"""Pieces as people, spreadsheets, pandas and numpy save them."""

import io
import zipfile
from fractions import Fraction as F

import numpy as np
import pytest

from proofcheck import InputError
from proofcheck.tools.partition.api import read_pieces

ARRAY = np.array([[1.5, -0.25, 1250.5], [-1, 0.125, 0]])
ROWS = [tuple(map(F, row)) for row in ARRAY]
PLAIN = "1.5,-0.25,1250.5\n-1,0.125,0\n"


@pytest.fixture
def read(tmp_path):
    def from_content(content, decimal=None):
        file = tmp_path / "pieces"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_pieces(file, decimal)

    return from_content


def saved(save, *arrays, **options):
    save(stream := io.BytesIO(), *arrays, **options)
    return stream.getvalue()


def archive(name, content):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as file:
        for each in name.split():
            file.writestr(each, content)
    return stream.getvalue()


SAME = {
    "plain": PLAIN,
    "tabs": PLAIN.replace(",", "\t"),
    "spaces after commas": PLAIN.replace(",", ", "),
    "aligned": "  1.5  -0.25  1250.5\n -1     0.125    0",
    "Windows": ("a1,a2,b\n" + PLAIN).replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": PLAIN.replace("\n", "\r"),
    "UTF-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "cp1252": ("Stücke\n" + PLAIN).encode("cp1252"),
    "German": "Titel;;\na1;a2;b\n1,5;-0,25;1.250,5\n-1;0,125;0\n;;\n",
    "French": "1,5;−0,25;1\u202f250,5\n−1;0,125;0\n",
    "quoted commas": '"1,5","-0,25","1250,5"\n-1,"0,125",0\n',
    "quoted thousands": '1.5,-0.25,"1,250.5"\n-1,0.125,0\n',
    "sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "fractions": "3/2,-1/4,2501/2\n-1,1/8,0/5\n",
    "margins": ",,,\n,1.5,-0.25,1250.5,\n\n,-1,0.125,0,\nSource: my notes\n",
    "fenced": f"```csv\n{PLAIN}```\n",
    "offset first": "b,a2,a1\n1250.5,-0.25,1.5\n0,0.125,-1\n",
    "remarks": "a1,a2,b,remarks\n1.5,-0.25,1250.5,steep\n-1,0.125,0,\n",
    "counter": "k,x,y,b\n1,1.5,-0.25,1250.5\n2,-1,0.125,0\n",
    "intercept first": "const,a,b\n1250.5,1.5,-0.25\n0,-1,0.125\n",
    "intercept last": "a,b,bias\n" + PLAIN,
    "axes": "b,x,y\n1250.5,1.5,-0.25\n0,-1,0.125\n",
    "ornaments": "(Intercept),$a_{1}$,a2 [m/s]\n1250.5,1.5,-0.25\n0,-1,0.125\n",
    "row of units": "b,a1,a2\nm,m/s,m/s\n1250.5,1.5,-0.25\n0,-1,0.125\n",
    "Markdown": "| b | a1 | a2 |\n|--|--|--|\n| 1250.5 | 1.5 | -0.25 |\n| 0 | -1 | 0.125 |\n",
    "header among comments": "# b a1 a2\n# by me\n\n1250.5 1.5 -0.25\n0 -1 0.125\n",
    "title with a number": "Table 1: pieces\n" + PLAIN.replace(",", " "),
    "spaced thousands": "1,5\t-0,25\t1 250,5\n-1\t0,125\t0\n",
    "slope called n": "m,n,b\n" + PLAIN,
    "pandas": ",0,1,2\n0,1.5,-0.25,1250.5\n1,-1.0,0.125,0.0\n",
    "R": '"a1" "a2" "b"\n"1" 1.5 -0.25 1250.5\n"2" -1 0.125 0\n',
    "savetxt": saved(np.savetxt, ARRAY),
    "savetxt, prose": saved(np.savetxt, ARRAY, delimiter=",", header="2 pieces\na b", footer="1 2"),
    "savetxt, offset first": saved(np.savetxt, ARRAY[:, [2, 0, 1]], header="b a1 a2"),
    "JSON": '{"a": [[1.5, -0.25], [-1, "1/8"]], "b": [1.2505e3, 0]}',
    "JSON, comment": '// mine\n{"A": [[1.5, -0.25], [-1, 0.125]], "b": [[1250.5], [0]]}',
    "JSON records": '[{"a": [1.5, -0.25], "b": 1250.5}, {"a": [-1, 0.125], "b": 0}]',
    "JSON rows": str(ARRAY.tolist()).encode("utf-16"),
    "npz": saved(np.savez, a=ARRAY[:, :2], b=ARRAY[:, 2]),
    "npz, other types": saved(
        np.savez_compressed, a=np.asfortranarray(ARRAY[:, :2], ">f4"), b=["2501/2", "0"], c=1
    ),
    "npy": saved(np.save, ARRAY),
}


@pytest.mark.parametrize("form", SAME)
def test_every_form_gives_the_same_pieces(read, form):
    assert read(SAME[form]).rows == ROWS


def test_decimal_commas_between_spaces_are_no_thousands(read):
    assert read("1,5 100,5\n2,5 200,5\n").rows == [(1.5, 100.5), (2.5, 200.5)]


def test_the_only_slope_is_no_counter(read):
    assert read("k,b\n0,0\n1,-1\n").rows == [(0, 0), (1, -1)]


def test_text_is_read_exactly(read):
    for content in ("0.1,1e-400", '{"a": [0.1], "b": [1e-400]}'):
        assert read(content).rows == [(F(1, 10), F(1, 10**400))]


def test_a_doubtful_mark_can_be_named(read):
    assert read("1,250\t2\n", "comma").rows == [(1.25, 2)]
    assert read("1,250\t2\n", "point").rows == [(1250, 2)]


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("My pieces\n" + PLAIN, "Left out as text: line 1"),
        ("c,a1,a2\n" + PLAIN, "The offset b is column 1, 'c'."),
        ("a2,a1,b\n" + PLAIN, "The slopes are a1, a2."),
        ('{"a": [1], "b": [0], "by": "me"}', "Keys left out: 'by'."),
        ("0,5,7\n1,6,3\n2,4,4\n", "Column 1 counts the rows"),
        ("0,1,2\n5,6,3\n7,4,4\n", "Line 1 counts the columns"),
        ("0,1\n1,0\n-1,0\n", "Line 1 counts the columns"),
        ("1\t2 000\n", "2 000 was read as one number"),
        ("1,250;2\n", "1,250 was read with a decimal comma"),
    ],
)
def test_what_was_left_out_or_guessed_is_noted(read, content, note):
    assert note in " ".join(read(content).notes)


def huge_header():
    header = {"descr": "<f8", "fortran_order": False, "shape": (10**9, 10**3)}
    return saved(np.lib.format.write_array_header_1_0, header)


BAD = [
    ("", "no pieces"),
    ("a,b\n", "no pieces"),
    ("1\n2\n", "at least two numbers"),
    ("nan,nan\n1,0\n", "line 1, column 1: 'nan'"),
    ("a,b\n1,0\n2,inf\n", "line 3, column 2: 'inf'"),
    ("1,0\n#DIV/0!,2\n", "line 2, column 1"),
    ("1,0\nleft,right\n2,0\n", "line 2, column 1"),
    ("1,2,3\n4,,6\n", "line 2, column 2 is empty"),
    ("1,2,3\n\n4,5\n", "line 3 has 2 columns, but line 1 has 3"),
    ("1,2\n3,4\n5", "line 3 has 1 column"),
    ("a,b\n1,5,2,5\n", "the header in line 1 has 2 columns"),
    ("# b a\n5 2 3\n", "the header in line 1 has 2 columns"),
    ("a1,a2,b,score\n1,2,3,4\n", "'score', may or may not be a slope"),
    ("name,a,b\nleft,1,0\nTotal,1,0\n", "line 3 is a 'Total' row"),
    ("0,1\n1.0,0.0\n", "as pandas writes them"),
    ("1,250\t2\n", "--decimal"),
    ("1 1/2,3\n2 1/4,5\n", "Write a fraction as 3/2"),
    ("sqrt(2),1\n1,0\n", "line 1, column 1: 'sqrt"),
    ("one,1\n1,0\n", "line 1, column 1: 'one'"),
    ("1,5;2.5\n", "one decimal mark"),
    ("1,1e999999999\n", "line 1, column 2: The exponent"),
    ("1,0\n" * 20_500, "20,500 pieces, and the limit is 20,000"),
    ('{"a": [[NaN]], "b": [0]}', r"a\[0\]\[0\]: 'NaN'"),
    ('{"a": [[1], [2, 3]], "b": [0, 0]}', r"a\[1\] has length 2"),
    ('{"a": [1], "b": [true]}', r"b\[0\] is True"),
    ('{"a": [1], "a": [2], "b": [0]}', "given twice"),
    ('{"a": [1]}', "has no 'b'"),
    ('{"a": [1],\n"b": }', "line 2, column 6"),
    ("[" * 100_000, "nested too deeply"),
    (saved(np.savez, ARRAY), "has no 'a'; it has 'arr_0'"),
    (saved(np.savez, a=[1, np.nan], b=[0, 0]), r"a\[1\]\[0\]: 'nan'"),
    (saved(np.savez, a=[F(1)], b=[0]), "never loaded"),
    (SAME["npz"][:100], "damaged"),
    (archive("a.npy b.npy", huge_header()), "1,000,000,000,000 numbers"),
    (archive("xl/workbook.xml", ""), "workbook"),
    (bytes(range(256)), "not text"),
]


@pytest.mark.parametrize(("content", "message"), BAD, ids=[message for _, message in BAD])
def test_a_bad_file_is_refused_with_the_place(read, content, message):
    with pytest.raises(InputError, match=f"pieces: .*{message}"):
        read(content)
