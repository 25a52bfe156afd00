"""A header is obeyed, or asked about."""

import json

import numpy as np
import pytest

from proofcheck import InputError, partition
from proofcheck.tools.partition.api import read_pieces

ROWS = [(5, 7, 11), (-2, 3, 4), (6, -1, 9)]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "pieces"


def table(header, order, separator=","):
    """`order` has the role of each column: slope 1 or 2, the offset, an index or a name."""
    roles = [
        {"1": a1, "2": a2, "b": b, "i": i + 1, "n": f"left{i}"}
        for i, (a1, a2, b) in enumerate(ROWS)
    ]
    return "\n".join([header, *(separator.join(str(row[x]) for x in order) for row in roles)])


def words(text, *others):
    return [*text.split(), *others]


OBEYED = {
    "b12": words(
        """b,a1,a2 bias,w1,w2 intercept,x,y const,x1,x2 offset,a_1,a_2 c,a1,a2 C,A1,A2 b0,b1,b2
        beta0,beta1,beta2 beta_0,beta_1,beta_2 β₀,β₁,β₂ $\\theta_0$,$\\theta_1$,$\\theta_2$ c,x,y
        b0,w1,w2 a0,x1,x2 alpha,beta1,beta2 d,nx,ny const,age,income "c","a1","a2" 'b','a1','a2'
        b[m],a1[m/s],a2[m/s] Bias(V),w[1],w[2] X.Intercept.,x1,x2 intercept_,coef_0,coef_1
        **b**,**a1**,**a2** c,a0,a1 y-intercept,slope1,slope2 b,a2,a10 _cons,x1,x2""",
        "c (m), a1 (m/s), a2 (m/s)",
        "a (intercept),b (slope 1),c (slope 2)",
        "a [offset],b,c",
        "p (the y-intercept; m),q (slope),r (slope)",
        "Intercept (coef),x,y",
        "b,a1 (constraint 1),a2 (weighted)",
        "# c a1 a2",
        "# columns: b0, b1, b2",
        "c;a1;a2",
        "intercept b,a1,a2",
        "c,coef_age,coef_income",
        "c,a1,a2\nm,m/s,m/s",
        "Table of pieces\nc,a1,a2",
        "b,a1,a2\nm,m2,m3",
    ),
    "12b": words(
        """a1,a2,b a0,a1,b a,b,c A,B,C p,q,r x,y,b x,y,c a1,a2,c w1,w2,w0 b1,b2,b0 V1,V2,V3
        ax,ay,c a1,a2,t x1,x2,y a,b,bias col0,col1,col2 m,n,b age,income,bias a1,a2,b1""",
        "",
        "# my pieces",
        "slope_a,slope_b,c",
        "# a b",
        "My own pieces",
    ),
    "21b": [
        "a2,a1,b",
        "y,x,b",
        "w_2,w_1,c",
        "slope_y,slope_x,intercept",
        "a2 (slope),a1 (slope),b",
        "a (slope 2),b (slope 1),c",
    ],
    "1b2": ["a1,b,a2", "a1,c,a2", "x,const,y", "slope_x,intercept,slope_y", "b1,b0,b2"],
    "ib12": [",c,a1,a2", "Unnamed: 0,b0,b1,b2", '"","c","a1","a2"', "c,a1,a2", "X,b,a1,a2"],
    "nb12": ["name,c,a1,a2", "region,c,a1,a2", "c,a1,a2", "piece_id,bias,w1,w2"],
}


@pytest.mark.parametrize(("order", "header"), [(x, y) for x in OBEYED for y in OBEYED[x]])
def test_a_header_is_obeyed(file, order, header):
    file.write_text(table(header, order), encoding="utf-8")
    assert read_pieces(file).rows == ROWS


@pytest.mark.parametrize(
    "header",
    [
        "c,m",
        "b,a",
        "c,a",
        "intercept,slope",
        "b0,b1",
        "b1,a1",
        "d,k",
        "a (intercept),b (slope)",
    ],
)
def test_the_offset_may_stand_before_the_only_slope(file, header):
    file.write_text(f"{header}\n5,7\n")
    assert read_pieces(file).rows == [(7, 5)]


DOUBTFUL = """w0,w1,w2 a0,a1,a2 c0,c1,c2 x,y,z a1,a2,a3 c,a,b c,b,a bias,offset,a1 b,b,a y,x1,x2
    price,cost,tax b0,b1,sigma age,intercept,income""".split()


@pytest.mark.parametrize("header", [*DOUBTFUL, "# w0 w1 w2", "a,b,c (slope)"])
def test_a_doubtful_header_gets_a_question_that_the_option_settles(file, header):
    file.write_text(table(header, "b12"))
    with pytest.raises(InputError, match=r"\?.*--offset"):
        read_pieces(file)
    for offset in ("first", "1"):
        assert read_pieces(file, offset=offset).rows == ROWS


def test_a_header_of_another_width_is_not_passed_over(file):
    file.write_text("c,a1,a2\n4,0,1,0\n9,0,-1,0\n")
    with pytest.raises(InputError, match="has 3 columns, but line 2 has 4"):
        read_pieces(file)


@pytest.mark.parametrize("offset", ["w3", "0", "5", "id", ""])
def test_the_option_must_name_a_column_of_numbers(file, offset):
    file.write_text(table("id,w0,w1,w2", "ib12"))
    with pytest.raises(InputError, match=r"from 2 to 4\. The columns are w0, w1, w2"):
        read_pieces(file, offset=offset)


def test_the_frame_of_a_markdown_table_is_no_column(file):
    file.write_text("| a | b |\n|---|---|\n| 0 | 1 |\n| -1 | 5 |\n")
    assert "The offset b is column 2, 'b'." in read_pieces(file).notes
    assert read_pieces(file, offset="2").rows == [(0, 1), (-1, 5)]
    assert read_pieces(file, offset="1").rows == [(1, 0), (5, -1)]


def test_the_keyword_serves_files_and_rows(file):
    rows = [[0, 1, 0], [0, -1, 0], [-1, 0, 0]]
    file.write_text("W0,W1,W2\n0,1,0\n0,-1,0\n-1,0,0\n")
    assert partition(file, box=(-1, 1), offset="W0").dead == (2,)
    assert partition(rows, box=(-1, 1), offset=1).dead == (2,)
    assert partition(rows, box=(-1, 1)).dead == ()
    with pytest.raises(InputError, match="b is given"):
        partition([[1]], [0], box=(-1, 1), offset=1)


@pytest.mark.parametrize("rival", ["c", "bias"])
@pytest.mark.parametrize("form", ["arrays", "records", "npz"])
def test_a_second_key_for_the_offset_gets_a_question(file, form, rival):
    keys = ["a", "b", rival]
    arrays = dict(zip(keys, zip(*ROWS, strict=True), strict=True))
    if form == "npz":
        np.savez(file := file.with_suffix(".npz"), **arrays)
    else:
        records = [dict(zip(keys, row, strict=True)) for row in ROWS]
        file.write_text(json.dumps(arrays if form == "arrays" else records))
    with pytest.raises(InputError, match=f"which is the offset, 'b' or '{rival}'"):
        read_pieces(file)
    assert read_pieces(file, offset=rival).rows == ROWS
    assert read_pieces(file, offset="b").rows == [row[:2] for row in ROWS]
