"""The appendix of a small paper: what it says, what it must not say, and that it fits."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from outlining import render

from proofcheck import (
    And,
    Column,
    Exists,
    ForAll,
    If,
    Int,
    Notation,
    Paper,
    Real,
    Section,
    Source,
    Sum,
    Vector,
    blocks,
    cited,
    define,
    exp,
    false_claim,
    identity,
    lemma,
    matrix,
    matrix_sum,
    ones,
    opaque_predicate,
    sqrt,
    statement,
    symbol,
    symbols,
    zeros,
)
from proofcheck.checking.runner import check
from proofcheck.errors import InputError
from proofcheck.numbers import Bounds
from proofcheck.report.config import Config, load_config
from proofcheck.report.latex import pdf
from proofcheck.report.latex.pdf import compile_pdf
from proofcheck.report.typesetting import numbers
from proofcheck.report.typesetting.prose import escaped, prose

n, j, k = symbols("n j k", Int)
x = symbol("x", Real)
y = symbol("y", Vector)

HOSTILE = r"100% \input{/no/file} & #1 $\R$ a_b ^^5c ~ {é ≤ 中 " + "long" * 30

third = define("third", [x], x / 3, meaning="A third of $x$.")
step = define("step", [x], If(x > 0, 2, 0), meaning="A step.")
tame = opaque_predicate("tame", [x], meaning="The number $x$ is tame.")

inner = blocks([[identity(n).scaled(y(0)), matrix("B", n, 2, lambda r, c: y(r) * c)]])
nested = blocks([[inner, zeros(n, 1)], [ones(1, n + 3)]]).named("W", meaning="A nested matrix.")
family = identity(n).scaled(y(j)).named("F", index=[j])
summed = matrix_sum(j.below(n), family).named("S")
wide = blocks([[zeros(n + 1, n + 2)] * 14]).named("Wide")


def small_paper(divisor=3):
    """With another divisor, the first lemma is false, and the second rests on it."""

    @lemma("toy.helper", given=[x > 0], then=x + 1 > 0)
    def helper(p):
        p.qed()

    @lemma(
        "toy.third",
        "A third",
        source=Source("Lemma 1", read=True),
        given=[x > 0],
        then=third(x) <= x / divisor,
    )
    def first(p):
        p.have("unfold the third", third(x) == x / 3, third)
        p.qed(third, helper)

    textbook = cited("book.tame", "All is tame", then=tame(x), reference="A Book & Its Author")

    @lemma("toy.less", "Less than $x$", source=Source("Lemma 2"), given=[x > 0], then=third(x) < x)
    def second(p):
        p.qed(first)

    @lemma("toy.tame", HOSTILE, then=tame(step(x)), remark=HOSTILE)
    def assuming(p):
        p.qed(textbook(x=step(x)))

    assuming.instance("any number", at=dict(x=1))(lambda p: p.qed())

    @lemma(
        "toy.entry",
        "Entries",
        given=[n >= 1, k.below(n)],
        then=y(k) - y(0) <= y(k) - y(0),
        matrices=[nested, summed, wide],
    )
    def entry(p):
        p.qed()

    entry.table(
        "entry", "Entries.", fixed=dict(n=3, y=[5, 6, 7]), rows=[dict(k=2)], columns=[Column(y(k))]
    )
    columns = [Column(third(x), "upper"), Column(third(x), "lower", "down")]
    first.table("thirds", "Thirds of $x$.", rows=[dict(x=1), dict(x=2)], columns=columns)
    many = [Column(exp(x * each), HOSTILE[:30]) for each in range(8)]
    second.table("many", HOSTILE, rows=[dict(x=each) for each in range(1, 70)], columns=many)

    total = sum((y(j + each) * x for each in range(20)), x)
    long = ForAll(
        j.below(n), And(sqrt(total**2) / (1 + exp(total)) >= 0, Exists(k.below(n), k == j))
    )
    deep = x <= x
    for depth in range(9):
        deep = (
            ForAll(j.below(2), And(deep, x <= x + depth))
            if depth < 2
            else ForAll(j.below(1), And(deep, j >= 0))
        )
    power = define("tall", [x], x, notation=Notation("tall($x)", r"\mathrm{tall}^{$x}"))
    tested = statement(
        "toy.long", "A long one", then=And(long, deep, power(Sum(j.below(n), total)) ** 2 >= 0)
    )
    false = false_claim(
        "toy.false", "A third is more", then=third(x) > x, at=dict(x=3), instead=[second]
    )
    sections = [
        Section("thirds", "Thirds", [helper, first, second, false], "About $x$."),
        Section("others", "Others", [assuming, entry, tested]),
    ]
    return Paper("A paper", "It was made up.", sections, ["The rest."])


@pytest.fixture(scope="module")
def checked():
    paper = small_paper()
    results = check(paper.claims)
    assert [each.id for each in results if not each.ok] == []
    return paper, results


@pytest.fixture(scope="module")
def broken():
    paper = small_paper(divisor=4)
    return paper, check(paper.claims)


@pytest.fixture(scope="module")
def files(checked):
    return render(*checked, Config())


@pytest.fixture
def configured(checked, tmp_path):
    def rendered(text):
        path = tmp_path / "own.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return render(*checked, load_config(path))

    return rendered


def test_the_appendix_has_each_part(files):
    appendix = files["appendix.tex"]
    for expected in [
        "It was made up.",
        r"\pfcrow{\ref{pfc:toy.third}}{A third. \texttt{toy.\allowbreak{}third}}",
        r"{Lemma 1$^{\dagger}$}{proved}{D E}{--}",
        "Lemma 2 of the paper, reconstructed",
        r"{D I}{\ref{pfc:book.tame}}",
        r"\emph{Proved}. Let $x > 0$. Then",
        r"Unfold the third: $\mathrm{third}(x) = x/3$.",
        r"\begin{cases}\relax 2 & \text{if }x > 0",
        "The number $x$ is tame.",
        r"Cited} by the author from A Book \& Its Author.",
        "It fails at $x = 3$",
        r"\emph{What holds instead.} Lemma~\ref{pfc:toy.less}",
        r"\begin{picture}",
        "The rest.",
    ]:
        assert expected in appendix
    assert appendix.count("A third of $x$.") == 1
    assert "helper}" not in appendix


def test_every_block_has_its_shape(files):
    appendix = files["appendix.tex"]
    shapes = re.findall(r"\\underset\{\\strut (.*?)\}", appendix[appendix.index("W := ") :])[:5]
    expected = ["n x (n + 2)", "n x n", "n x 2", "n x 1", "1 x (n + 3)"]
    assert [shape.replace(r"\times", "x") for shape in shapes] == expected
    assert r"B_{r,c} := y_{r}\,c" in appendix


def test_bounds_are_rounded_to_their_safe_side(files):
    assert "$1$ & $0.3334$ & $0.3333$" in files["table-thirds.tex"]
    assert r"pfc/thirds/2/2\endcsname{0.6666}" in files["numbers.tex"]


def test_printed_numbers_are_exact_or_enclose_the_value():
    def read(latex):
        latex = latex.replace(r"\,", "").replace(r" \times 10^{", "e").replace("10^{", "1e")
        return Fraction(latex.rstrip("}"))

    random = Random(0)
    for _ in range(2000):
        top = random.choice([random.randint(-999, 999), random.randint(-(10**40), 10**40)])
        value = Fraction(top, random.choice([1, 3, 8, 1000])) * Fraction(10) ** random.randint(
            -40, 40
        )
        digits, known = random.randint(1, 25), Bounds(value, value)
        low, high = (read(numbers.bound(known, way, digits)) for way in ("down", "up"))
        assert low <= value <= high <= low + abs(value) * Fraction(10) ** (1 - digits)
        assert read(numbers.exact(value)) == value
    huge = Bounds(Fraction(10**5000 + 1), Fraction(10**5000 + 1))
    assert numbers.bound(huge, "up", 2) == r"1.1 \times 10^{5000}"


def test_a_broken_lemma_and_its_users_are_not_confirmed(broken):
    files = render(*broken, Config())
    appendix = files["appendix.tex"]
    assert [name for name in files if name.startswith("table")] == ["table-entry.tex"]
    assert "pfc/thirds" not in files["numbers.tex"] and "pfc/many" not in files["numbers.tex"]
    assert "0.3334" not in appendix and "What holds instead" not in appendix
    assert "Unfold the third" not in appendix
    assert r"It is no stronger than Result~\ref{pfc:toy.third}" in appendix
    for id in ("toy.third", "toy.less"):
        places = rf"pfcrow\{{\\ref\{{pfc:{id}|texttt\{{{id}|\]\}}\{{pfc:{id}"
        heading, row, drawn = (line for line in appendix.splitlines() if re.search(places, line))
        for line in (heading.partition("Not confirmed")[0], row, drawn):
            assert "check failed" in line and "proved" not in line.lower()


def test_the_tables_alone_still_own_up_to_a_failure(broken):
    assert "Not confirmed" in render(*broken, Config(parts=("tables",)))["appendix.tex"]


def test_a_selection_refers_only_to_what_it_holds(checked):
    paper, results = checked
    appendix = render(paper, [r for r in results if r.id == "toy.less"], Config())["appendix.tex"]
    assert set(re.findall(r"\\ref\{(pfc.*?)\}", appendix)) == {"pfc:toy.less"}
    assert r"It uses \texttt{toy.\allowbreak{}third}" in appendix and "A third of $x$." in appendix


def test_two_definitions_of_one_name_are_told_apart():
    other = define("third", [x], x * x, meaning="Another.")
    claim = statement("toy.two", "Two", then=third(x) - other(x) <= 1)
    paper = Paper("", "", [Section("s", "S", [claim])])
    appendix = render(paper, check([claim]), Config())["appendix.tex"]
    assert r"\mathrm{third}(x) - \mathrm{third}'(x)" in appendix
    assert r"\mathrm{third}'(x) := x^{2}" in appendix


def test_a_name_that_returns_to_an_earlier_meaning_says_so():
    other = define("third", [x], x * x)
    formulas = [third(x) <= abs(x), other(x) >= 0, third(x) >= -abs(x)]
    claims = [
        statement(f"toy.{key}", key, then=each) for key, each in zip("abc", formulas, strict=True)
    ]
    paper = Paper("", "", [Section(claim.title, claim.title, [claim]) for claim in claims])
    appendix = render(paper, check(claims), Config())["appendix.tex"]
    again = appendix.index(r"Again as defined for Remark~\ref{pfc:toy.a}: $\mathrm{third}$")
    assert appendix.index(":= x/3") < appendix.index(":= x^{2}") < again


def test_the_files_are_ascii_and_prefixed(files):
    for text in files.values():
        assert text.isascii()
        assert all(name.startswith("pfc") for name in re.findall(r"command\{\\(\w+)", text))
        assert all(
            name.startswith("pfc:") for name in re.findall(r"(?:label|\]\})\{([^#]*?)\}", text)
        )
    assert not re.search(r"\\input|longtable|\{table\}|\{figure\}", files["appendix.tex"])


@pytest.mark.slow
def test_the_files_do_not_depend_on_the_hash_seed(files):
    code = (
        "from test_report import *; paper = small_paper(); results = check(paper.claims)\n"
        "print([render(paper, results, Config(first_index=first)) for first in (0, 1)])"
    )
    runs = [
        subprocess.Popen(
            [sys.executable, "-c", code],
            cwd=Path(__file__).parent,
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": str(Path(__file__).parents[1])},
            stdout=subprocess.PIPE,
            text=True,
        )
        for seed in "12"
    ]
    first, second = (run.communicate()[0] for run in runs)
    assert first == second and repr(files) in first


def test_words_stay_words():
    expected = r"$[x]$ costs \$5 \& \$a + b\$ \ensuremath{\backslash}def \'{e}"
    assert prose(r"$x$ costs $5 & $a + b$ \def é", lambda name: f"[{name}]") == expected


def test_own_symbols_labels_digits_and_captions(configured):
    files = configured(
        b"\xef\xbb\xbfdigits = 2\r\nsections = ['thirds']\r\n[symbols]\r\nx = '\\hat{u}'\r\n"
        b"[labels]\r\ntoy.third = 'lem:mine'\r\n[tables.thirds]\r\ncaption = '5% of $x$'\r\n"
    )
    appendix = files["appendix.tex"]
    assert r"$\hat{u} > 0$" in appendix and r"5\% of $\hat{u}$." in appendix
    assert "{lem:mine}{1}" in appendix and "pfc:toy.third" not in appendix
    assert "$0.34$" in appendix and "Entries" not in appendix


def test_own_rows_are_read_exactly_and_certified(configured):
    table = configured("[tables.thirds]\nrows = [{x = 0.3}, {x = 3e-400}, {x = '1/3'}]")[
        "table-thirds.tex"
    ]
    assert "$0.3$ & $0.1000$ & $0.1000$" in table
    assert r"$3 \times 10^{-400}$ & $1.000 \times 10^{-400}$" in table
    assert "$1/3$ & $0.1112$ & $0.1111$" in table


def test_the_tables_preset(configured):
    appendix = configured("preset = 'tables'")["appendix.tex"]
    assert "0.3334" in appendix and "Let $" not in appendix and r"\ref{" not in appendix


def test_indices_from_one(configured):
    appendix = configured("first_index = 1")["appendix.tex"]
    for expected in [
        r"\{1, \dots, N\}",
        "y_{k} - y_{1}",
        r"\strut y_{1}\,I",
        r"B_{r,c} := y_{r}\,(c - 1)",
        r"S := \sum_{j \in [n]} F_{j}",
        "$3$ & $7$",
    ]:
        assert expected in appendix
    assert "y_{0}" not in appendix


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("digit = 3", "unknown key 'digit'. Did you mean digits"),
        ("digits = 0", "digits must be a whole number from 1 to 25"),
        ("digits = true", "digits must be a whole number"),
        ("digits = ", "is not valid TOML"),
        (b"title = '\xe9'", "is not UTF-8"),
        ("sections = ['third']", "Did you mean thirds"),
        ("parts = ['table']", "Did you mean tables"),
        ("preset = 'tables'\nparts = ['steps']", "either preset or parts"),
        ("symbols.X = 'u'", "unknown symbol 'X'. Did you mean x"),
        ("symbols.x = 'y'", "would look the same as y"),
        (r"symbols.x = '\input{secret}'", "must be a name"),
        ("labels.'toy.thrid' = 'a'", "Did you mean toy.third"),
        ("labels.'toy.third' = 'a}b'", "may hold only"),
        ("tables.third.digits = 2", "Did you mean thirds"),
        ("tables.thirds.row = []", "Did you mean rows"),
        ("tables.thirds.rows = [{x = -1}]", "row 1: it is not shown that `x > 0` holds"),
        ("tables.thirds.rows = [{x = 1}, {}]", "row 2 gives no value for x"),
        ("tables.thirds.rows = [{x = 1, z = 1}]", "no symbol z"),
        ("tables.thirds.rows = [{x = 1e999999999}]", "past the limit"),
        ("tables.thirds.rows = [{x = nan}]", "is not a finite number"),
        ("tables.thirds.rows = [{x = '1/0'}]", "divides by zero"),
        ("tables.thirds.rows = [{x = true}]", "should be one real number"),
        ("tables.thirds.fixed.x = 1", "x is fixed, but the rows give it too"),
        ("tables.entry.fixed.n = 2.5", "has sort Real, where Int is needed"),
    ],
)
def test_a_bad_configuration_gets_one_message(configured, text, message):
    with pytest.raises(InputError, match=re.escape(message)) as error:
        configured(text)
    assert "own.toml" in str(error.value)


def test_without_tex_it_says_what_to_install(files, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="texlive-latex-recommended"):
        compile_pdf(files)


def test_a_pdf_is_reproducible(checked, needs_tex):
    files = render(*checked, Config(sections=("others",), parts=("tables",)))
    first = compile_pdf(files)
    assert first.startswith(b"%PDF") and first == compile_pdf(files)


def test_an_endless_run_of_tex_is_stopped(needs_tex, monkeypatch):
    monkeypatch.setattr(pdf, "SECONDS", 0.3)
    with pytest.raises(InputError, match="did not finish"):
        compile_pdf({"standalone.tex": r"\def\again{\again}\again"})


HOST = r"""\documentclass[%s]{article}
\usepackage{times,amsmath,amssymb,booktabs,graphicx}
\newcommand{\R}{R}\newcommand{\softmax}{s}\newcommand{\eps}{e}\newtheorem{lemma}{Lemma}
\setlength{\textwidth}{%s}\setlength{\columnsep}{20pt}\setlength{\parindent}{1em}
\input{small/numbers}
\begin{document}
A number: \pfcnumber{thirds}{1}{1}, $x \le \pfcnumber{thirds}{2}{1}$.
\input{small/table-thirds}
\input{%s/appendix}
\end{document}
"""


@pytest.mark.parametrize(
    "columns", [("onecolumn", "397pt"), ("twocolumn", "490pt")], ids=["397pt", "235pt"]
)
def test_it_fits_in_another_document(files, broken, columns, needs_tex):
    """The small paper is the hard case. The bundled ones are in test_proofs.py."""
    folder = {f"small/{name}": text for name, text in files.items()}
    failing = render(*broken, replace(Config(), first_index=1))["appendix.tex"]
    texts = [files["appendix.tex"], failing.replace("pfc:", "pfc:again:")]
    folder |= {"all/appendix.tex": "".join(texts), "host.tex": HOST % (*columns, "all")}
    log = pdf.compiled(folder, "host")[1]
    assert (
        re.findall(r"Overfull.*|Missing character.*|.*(?:undefined|multiply defined).*", log) == []
    )


def test_a_long_word_breaks_at_a_hyphen_if_it_can():
    assert escaped("sequence-to-sequence") == r"sequence-to-\allowbreak{}sequence"
    assert escaped("a" * 20) == "a" * 18 + r"\allowbreak{}aa"
