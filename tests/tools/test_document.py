"""A paper's source: its files and macros, its displays as steps, and the context that is added."""

import random
import sys

import pytest

from proofcheck.errors import InputError
from proofcheck.tools.audit.document import read_document
from proofcheck.tools.audit.document.parts import Sentence, source


@pytest.fixture
def read(tmp_path):
    folder = tmp_path / "paper"
    folder.mkdir()

    def written(body, preamble="", context=None, files=()):
        main = rf"\documentclass{{article}}{preamble}\begin{{document}}{body}\end{{document}}"
        for name, text in {"main.tex": main, "context.toml": context or "", **dict(files)}.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        return read_document(folder / "main.tex", context and folder / "context.toml")

    written.folder = folder
    return written


def squeezed(text):
    return text.replace(" ", "")


def shown(document):
    """Each step with its ranges after `@`, or `?` if it has a fault."""
    return [
        "?" if each.fault else squeezed("@".join(map(source, [each.tokens, *each.ranges])))
        for each in document.steps
    ]


@pytest.mark.parametrize(
    ("preamble", "formula", "expected"),
    [
        (r"\newcommand{\f}[2][2]{#2^#1}", r"\f{x} = \f[3]y", "x^2 = y^3"),
        (r"\newcommand*\f{x}\providecommand\f{y}\renewcommand\g{z}", r"\f = \g", "x = z"),
        (r"\def\f(#1,#2){#2 - #1}", r"\f(a,{b}) = 0", "{b} - a = 0"),
        (r"\def\a{x}\let\b\a\edef\c{\a}\def\a{y}", r"\a = \b + \c", "y = x + x"),
        (r"\let\t\phi\let\phi\varphi\let\varphi\t", r"\phi = \varphi", r"\varphi = \phi"),
        (r"\def\up#1#2{\raisebox{1pt}{$#1#2$}}", r"x^{\mathpalette\up\top} = y", r"x^{\top} = y"),
        (r"\DeclareMathOperator*{\tr}{tr}", r"\tr A = 0", r"\operatorname{tr} A = 0"),
        (r"\DeclarePairedDelimiter\a||", r"\a*{x} = \a[\big]{y}", r"\left|x\right|=\left|y\right|"),
        (r"\DeclarePairedDelimiterX\p[2](){#2,#1}", r"\p*ab = 0", r"\left(b,a\right) = 0"),
        (
            r"\NewDocumentCommand\f{s o m}{\IfBooleanT{#1}{-}#3\IfNoValueF{#2}{_#2}}",
            r"\f*[i]x = \f y",
            "-x_i = y",
        ),
        (r"\makeatletter\def\f{\@ifstar\f@a\f@b}\def\f@a{a}\def\f@b{b}", r"\f* = \f", "a = b"),
        (r"\def\({\left(}\def\){\right)}", r"\(a + b\)c = d", r"\left(a + b\right)c = d"),
        (r"\newif\iflong\longtrue\iflong\def\f{a}\else\def\f{b}\fi", r"\f = c", "a = c"),
        (r"\def\f#1{\ifthenelse{\equal{#1}{}}{x}{x_#1}}", r"\f{} = \f{i}", "x = x_i"),
        (
            r"\def\all#1{\ifx\all#1\else\one{#1}\expandafter\all\fi}"
            r"\def\one#1{\expandafter\def\csname c#1\endcsname{\mathcal{#1}}}\all AB\all",
            r"\cA = \cB",
            r"\mathcal{A} = \mathcal{B}",
        ),
        ("", r"{\global\long\def\f#1{#1}}\f x = 1", "x = 1"),
        (r"\usepackage{commath}", r"\del[1]{x} = 1", r"\left(x\right) = 1"),
        (r"\usepackage{breqn}", r"x \hiderel{=} 1", "x = 1"),
        (r"\usepackage{physics}", r"\abs{x} = 1", r"\left\lvert x\right\rvert = 1"),
        (r"\def\small{\@setfontsize\small}", r"\small x = 1", "x = 1"),
    ],
)
def test_macros_are_expanded(read, preamble, formula, expected):
    assert shown(read(rf"\[ {formula} \]", preamble)) == [squeezed(expected)]


def test_a_macro_may_hold_a_display_and_is_local_to_its_group(read):
    preamble = (
        r"\def\x{a}\newcommand\eq[1]{\begin{align}#1\end{align}}\def\be{\begin{equation}}"
        r"\def\ee{\end{equation}}\newenvironment{my}{\begin{gather}}{\end{gather}}"
    )
    body = r"\begin{proof}\def\x{b}\eq{\x &= 1}\end{proof}\be \x = 2 \ee\begin{my}\x = 3\end{my}"
    assert shown(read(body, preamble)) == ["b=1", "a=2", "a=3"]


def test_each_step_has_the_file_and_the_line_of_its_symbol(read):
    files = {
        "own.sty": "\n\n\n\\newcommand{\\atmost}{\\le}\\endinput\n\\def\\atmost{\\ge}",
        "parts/one.tex": "% a = b\n\\begin{align}\na\n&\\atmost b \\\\ % 50\\%\n&= c\n\\end{align}"
        "\\input two \n",
        "parts/two.tex": "\n$$x = y$$",
    }
    document = read("\\include{parts/one}\n\\[ p > q \\]", r"\usepackage{amsmath,own}", files=files)
    assert shown(document) == [r"a\leb", "b=c", "x=y", "p>q"]
    assert [(each.token.file, each.token.line) for each in document.steps] == [
        ("parts/one.tex", 4),
        ("parts/one.tex", 5),
        ("parts/two.tex", 2),
        ("main.tex", 2),
    ]


def test_what_does_not_print_has_no_steps(read):
    body = (
        "% \\[ a = 1 \\]\n\\iffalse \\ifx ab \\fi \\[ a = 2 \\] \\fi \\verb|$$| \\url{a%b}"
        "\\begin{comment}\n\\[ a = 3 \\]\n\\end{comment} 5\\% \\[ a = 4 \\]"
        r"\end{document} \[ a = 5 \]"
    )
    document = read(body)
    assert shown(document) == ["a=4"]
    assert document.steps[0].token.line == 4


@pytest.mark.parametrize(
    ("display", "expected"),
    [
        (r"a &= b \\ &\le c < d.", r"a=b | b\le c | c<d"),
        (r"a &= b \\ &\quad + c \\ &= d", "a=b+c | b+c=d"),
        (r"a &= b + \\ & c", "a=b+c"),
        (r"& a \\ ={}& b \\[2pt] {\le}& c", r"a=b | b\le c"),
        (r"a &= b \\ c &= d \\ -e &= f", "a=b | c=d | -e=f"),
        (r"a &= b & c &= d", "a=b | c=d"),
        (r"a = b, \quad c = d \text{ and } e = f \;\; g = h", "a=b | c=d | e=f | g=h"),
        (r"a &= \left( b \right. \\ &\left. + c \right)", r"a=\left(b\right.\left.+c\right)"),
        (r"\sum_{i=1}^n P(x \le i) = \{y : y > 0\}", r"\sum_{i=1}^n P(x\le i)=\{y:y>0\}"),
        (r"a = <x, y> \le b", r"a=\langle x,y\rangle | \langle x,y\rangle\le b"),
        (r"2<x, y> \le b", r"2\langle x,y\rangle\le b"),
        (r"\left< x, y \right> \le b", r"\left<x,y\right>\le b"),
        (r"a < b, c > d", "a<b | c>d"),
        (r"a_i \le b \quad \forall i \in [n].", r"a_i\le b @ \forall i\in[n]"),
        (r"a_i = b = c, \quad i = 1, \dots, n", r"a_i=b@i=1,\dots,n | b=c@i=1,\dots,n"),
        (r"f(x) \le 1 \qquad (x > 0)", r"f(x)\le 1 @ x>0"),
        (r"f(x) \le 1 \qquad \text{$x > 0$}", r"f(x)\le 1 @ x>0"),
        (r"f(x) \le 1 \text{ if } x > 0", r"f(x)\le 1 @ \text{if}x>0"),
        (r"x \le y, \quad y \le z", r"x\le y | y\le z"),
        (r"\forall x, y \in X, \quad x \le y", r"x\le y @ \forall x,y\in X"),
        (r"\forall x > 0: x \le y", r"x\le y @ \forall x>0"),
        (
            r"\forall i \in I, \quad a &= b \\ \forall j \in J, \quad c &= d",
            r"a=b @ \forall i\in I | c=d @ \forall j\in J",
        ),
        (r"a > 1 \implies b > 1 \implies c > 1", "a>1 | b>1@a>1 | c>1@b>1"),
        (r"a &\le b && \text{by convexity} \\ &\le c \quad (b \le c)", r"a\le b | b\le c"),
        (r"a \overset{(i)}{\le} b \stackrel{\text{def}}{=} c", r"a\le b | b:=c"),
        (r"a = \underbrace{b + c}_{\ge 0} + \textcolor{red}{d}", "a=b+c+d"),
        (r"\boxed{a = b}", "a=b"),
        (r"{\color{red} a = b}", "a=b"),
        (r"\begin{split} a &= b \\ &= c \end{split}", "a=b | b=c"),
        (r"a \le b \le \dots \le z", r"a\le b | b\le z"),
        (r"a &= b \\ &\vdots \\ y &= z", "a=b | y=z"),
        (r"a = 1,000 b \le 0.5", r"a=1,000b | 1,000b\le 0.5"),
        (r"\text{Regret}_T \le \text{tr}(A)", r"\text{Regret}_T\le\text{tr}(A)"),
        (r"a &= b, \\ &+ c", "a=b+c"),
        (r"a &= b = \\ &= c + \\ &+ d", "a=b | b=c+d"),
        (r"a &= b \\ & \mbox{} - c", "a=b-c"),
        (r"(i) \quad x_\text{or} = b", r"x_\text{or}=b"),
        (r"a \le b \text{ where } b > 1", r"a\le b @ b>1"),
        (r"a \le b \text{ with probability } 1 - c", r"a\le b"),
        (r"a > 0 \text{ and } b > 0 \text{ implies } c > 0", "a>0 | b>0 | c>0 @ a>0 @ b>0"),
        (r"a > 0 \implies b > 0, \quad c > 0", "a>0 | b>0 @ a>0 | c>0 @ a>0"),
        (r"a \perp b \implies c = 0", r"c=0 @ a\perp b"),
        (r"a = b \quad c, d", "?"),
        (r"a < b \to c < d", "a<b | ? | ?"),
        (r"a = b \text{ if } x > 0, \quad a = c \text{ if } x < 0", "?"),
        (r"a > 0 \lor b > 0", "? | b>0"),
        (r"a = b \quad c", "?"),
        (r"a &= b \\ & c", "?"),
        (r"a = b \text{ or } c = d", "? | c=d"),
        (r"a = b \quad \text{for some } b", "?"),
        (r"a = b \text{ if and only if } c = d", "? | c=d"),
        (r"&= b", "?"),
        (r"a = \ifnum 1 > 0 b \else c \fi", "? | ?"),
        (r"\left\{ \begin{aligned} a &= b \\ c &= d \end{aligned} \right.", "?"),
    ],
)
def test_a_display_is_split_into_steps(read, display, expected):
    document = read(rf"\begin{{align}} {display} \end{{align}}")
    assert shown(document) == squeezed(expected).split("|")


def test_reasons_and_labels_go_with_their_step(read):
    rows = (
        r"a &\overset{(i)}{=} b \label{one} \\ &= c \tag{Jensen} \\ &= d && \text{by \eqref{one}}"
    )
    document = read(rf"Thus \begin{{align}}{rows}\end{{align}} as $a > 0$. Done.")
    assert [each.reasons[0].text for each in document.steps] == ["(i)", "Jensen", "by [ref]"]
    assert [each.labels for each in document.steps] == [("one",), (), ()]
    assert document.steps[2].reasons[0].references == ("one",)
    display = document.labels["one"]
    assert (display.before.text, display.after.text) == ("Thus", "as $a > 0$.")


@pytest.mark.parametrize(
    ("block", "text", "roles"),
    [
        ("proof", r"Define \[ z_t = a + b = c \]", "definition step"),
        ("proof", r"Letting $a = b$, \[ z = a \]", "step"),
        ("proof", r"Let us see that \[ z = a \]", "step"),
        ("proof", r"Taking norms, \[ z = a \]", "step"),
        ("proof", r"Unrolling the recurrence: \[ z = a \]", "step"),
        ("proof", r"Recall the update rule \[ z = a \]", "definition"),
        ("proof", r"Let us compute: \[ z = a \]", "step"),
        ("proof", r"Taking logarithms: \[ z = a \]", "step"),
        ("proof", r"Solving for $z$: \[ z = a \]", "step"),
        ("proof", r"With $a$ defined as above \[ z = a \]", "step"),
        ("proof", r"It is so, where we used that \[ z = a \]", "step"),
        ("proof", r"It is so, where \[ z = a \]", "definition"),
        ("proof", r"Consider \[ a + b = c \]", "step"),
        ("proof", r"We have \[ a \le b, \quad \text{where } b = 2c \]", "step definition"),
        ("proof", r"We have \[ z := a \le b \]", "definition step"),
        ("proof", r"It suffices to show that \[ a \le b \]", "goal"),
        ("proof", r"\[ \min x \text{ s.t. } a \le x, \quad x \le b \]", "goal goal"),
        ("proof", r"\[ (P) \text{ max. } x \quad \text{s.t.: } a \le x \]", "goal"),
        ("proof", r"\[ \mathrm{minimize}\ x \quad \mathrm{subject\,to}\ a \le x \]", "goal"),
        ("proof", r"\[ \exists x > 0, \quad a \le x \]", "goal goal"),
        ("proof", r"\[ a > 0, b > 0 \implies c > 0 \]", "goal goal step"),
        ("proof", r"If $a > 0$, \[ a \le b \]", "step"),
        ("lemma", r"Suppose that $a > 0$ and \[ a \le b. \] Then \[ 0 < b \]", "assumption step"),
        ("lemma", r"Let $a$ satisfy \[ a \le b. \] Then all is well.", "assumption"),
        ("lemma", r"If $a > 0$ then $x$ with $b = 1$ satisfies \[ a \le b \] always.", "step"),
        ("lemma", r"If $a > 0$, the iterates satisfy \[ a \le b \] always.", "step"),
        ("lemma", r"Let $a$ be such that \[ a \le b \]", "step"),
        ("assumption", r"We have \[ a \le b \]", "assumption"),
        ("definition", r"$f$ is smooth if \[ f(x) \le b \]", "goal"),
    ],
)
def test_premises_are_told_from_steps(read, block, text, roles):
    document = read(rf"\begin{{{block}}}{text}\end{{{block}}}")
    assert [each.role for each in document.steps] == roles.split()


def test_a_proof_is_tied_to_its_theorem(read):
    body = r"""
        \begin{satz}\label{a} A. \end{satz} \begin{lemma}\label{b} B. \end{lemma}
        \begin{restatable}{lemma}{again}\label{c} C. \end{restatable}
        \begin{lemma}\label{d} D. \end{lemma} \begin{remark} R. \end{remark}
        \begin{proof} \end{proof} \begin{proof} \end{proof}
        \begin{proof}[Proof of Theorem~\ref{a}] \end{proof}
        \section{Proof of \Cref{b}} \begin{proof} \end{proof}
        \section{More} \again* \begin{proof} \end{proof}"""
    blocks = read(body, r"\newtheorem{satz}[x]{Main Theorem}").blocks
    proved = [each.proves and each.proves.labels for each in blocks if each.genre == "proof"]
    assert proved == [["d"], None, ["a"], ["b"], ["b"], ["c"]]  # a heading opens one too


@pytest.mark.parametrize(
    ("proof", "label"),
    [
        (r"We now prove Theorem~\ref{a}. \begin{proof} \[ p = q \] \end{proof}", "a"),
        (r"It helps to prove Theorem~\ref{a}. \begin{proof} \[ p = q \] \end{proof}", "b"),
        (r"\begin{proof}[Proof of the theorem] \[ p = q \] \end{proof}", None),
        (r"\begin{proofof}{Theorem \ref{a}} \[ p = q \] \end{proofof}", "a"),
        (r"\noindent{\bf Proof:} So \[ p = q \] \hfill$\square$", "b"),
        (r"\paragraph{Proof of Theorem \ref{a}} So \[ p = q \] \section{Next}", "a"),
    ],
)
def test_a_proof_is_found_as_people_write_it(read, proof, label):
    theorems = r"\begin{theorem}\label{a} A. \end{theorem}\begin{lemma}\label{b} B. \end{lemma}"
    preamble = r"\newenvironment{proofof}[1]{\begin{trivlist}\item #1}{\end{trivlist}}"
    document = read(rf"{theorems} {proof} \[ r = s \]", preamble)
    inside, outside = document.displays
    assert (inside.block.genre, outside.block) == ("proof", None)
    assert inside.block.proves is document.labels.get(label)


def test_prose_is_split_into_sentences(read):
    body = "Let $x > 0,$ i.e.\\ it is big\\footnote{No.}. By \\cite[p.~2]{a}, \\(y.\\) New\n\nEnd"
    texts = [each.text for each in read(body).passages if isinstance(each, Sentence)]
    assert texts == ["Let $x > 0$, i.e. it is big.", "By [cite], $y$.", "New", "End"]


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (r"\begin{align} a = b", r"\end{align} is missing"),
        (r"\[ a = {b \]", "not closed"),
        (r"\[ a = b} \]", "closes nothing"),
        ("$$ a = b\n\n", "$$ is missing"),
        (r"\input{lost}", "lost was not found"),
        (r"\input{main}", "inside itself"),
        (r"\def\a{\a}\[ a = \a \]", "limit of 200 levels"),
        (r"\def\a#1{#1#1}\[ a = \a\a \]", "limit of 200 levels"),
        (r"\def\a#1{\a{#1#1}}\[ a = \a x \]", "20,000 tokens"),
        (r"\def\a{x\a\a}\[ a = \a \]", "limit of 200 levels"),
        (r"\[ a = " + "x" * 20_001 + r"\]", "limit of 20,000 tokens"),
    ],
    ids=lambda each: each[:30],
)
def test_what_is_broken_is_unread_and_the_rest_goes_on(read, broken, cause):
    first, middle, last = read(rf"\[ p = q \] {broken} \[ r = s \]").steps
    assert (source(first.tokens), source(last.tokens)) == ("p=q", "r=s")
    assert cause in middle.fault
    assert not first.fault + last.fault


def test_a_lone_dollar_hides_no_display(read):
    assert shown(read(r"It costs $5, and \[ a = b \]")) == ["a=b"]


def test_many_macros_that_are_each_within_the_limit_meet_the_limit_of_the_paper(read, monkeypatch):
    monkeypatch.setattr("proofcheck.tools.audit.document.expansion.SPARE_WORK", 10_000)
    with pytest.raises(
        InputError, match=r"main.tex:1: the paper.s macros.* limit of 1.,... tokens"
    ):
        read(r"\b" * 100, r"\def\a{xxxxxxxxxx}\def\b{" + r"\a" * 100 + "}")


@pytest.mark.parametrize(
    "command",
    [r"\input{../other}", r"\input{PATH}", r"\include{link}", r"\input{up/other}"],
)
def test_nothing_outside_the_folder_is_opened(read, command, monkeypatch):
    outside = read.folder.parent / "other.tex"
    outside.write_text(r"\[ o = u \]")
    (read.folder / "link.tex").symlink_to(outside)
    (read.folder / "own.sty").symlink_to(outside)
    (read.folder / "up").symlink_to(outside.parent)
    opened, real = [], type(outside).open
    monkeypatch.setattr(type(outside), "open", lambda *a, **k: opened.append(a[0]) or real(*a, **k))
    document = read(command.replace("PATH", str(outside)) + r"\[ a = b \]", r"\usepackage{own}")
    assert shown(document) == ["?", "a=b"]
    assert ["outside the paper's folder" in words for _, words in document.warnings] == [True] * 2
    assert {each.name for each in opened} == {"main.tex", "context.toml"}


def test_a_paper_past_the_limit_of_size_is_refused(read, monkeypatch):
    monkeypatch.setattr("proofcheck.tools.audit.document.sources.MAX_BYTES", 1000)
    with pytest.raises(InputError, match="past the limit of 1,000 bytes"):
        read(r"\input{part}" * 20, files={"part.tex": "x" * 100})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_people_save_it(tmp_path, encoding):
    (tmp_path / "a.tex").write_bytes("Hölder % é\r\n\r\n\\[ a\r\n= b \\]".encode(encoding))
    document = read_document(tmp_path / "a.tex")
    assert (shown(document), document.steps[0].token.line) == (["a=b"], 4)


def test_random_sources_never_crash(read):
    words = (
        r"\[ \] $ $$ { } [ ] ( ) & \\ = < > , . + - a 1 ^ _ : # #1 % \quad \text \text{for} \le "
        r"\text{and} \text{or} \text{,} \text{} \forall \implies \left \right \def\a \a \let "
        r"\newcommand \begin \end \begin{align} \end{align} \begin{proof} \end{proof} \label \tag "
        r"\begin{aligned} \end{aligned} \overset \underbrace \ifx \else \fi \csname \input \dots "
        r"\NewDocumentCommand \expandafter \not \in \intertext \section \ref \mathrel %proofcheck:"
    ).split()
    words += [" ", "\n", "\n\n"]
    chance = random.Random(0)
    for _ in range(300):
        text = " ".join(chance.choices(words, k=chance.randint(1, 14)))
        document = read(chance.choice(["{}\n", "\\[ a = b {}\n\\]", "\\[{}\n\\]"]).format(text))
        assert all(each.fault or (each.left and each.right) for each in document.steps)


def test_ten_times_the_pages_take_ten_times_the_calls(read):
    page = (
        "\\section{S}\\begin{lemma}\\label{l} Let $\\n{x} > 0$. \\end{lemma}\\begin{proof}\n"
        "% proofcheck: given x > 0\n\\begin{align} a &= \\n{b} \\\\&\\le c \\end{align}\\end{proof}"
    )

    def calls(pages):
        events = []
        sys.setprofile(lambda *_: events.append(0))
        try:
            read(page * pages, r"\newcommand\n[1]{|#1|}")
        finally:
            sys.setprofile(None)
        return len(events)

    assert calls(50) < 10 * calls(5)


PAPER = r"""
\section{One} % proofcheck: given s > 0
\[ a = 1 \]
\begin{lemma}\label{lem} \[ a = 2 \] \end{lemma}
\begin{proof} % proofcheck: given \e > 0
\[ a = 3 % Proofcheck:  given d > 0
\label{eq} \] \[ a = 4 \]
\end{proof}
\section{Two} \[ a = 5 \] % proofcheck: gvien x
"""


def scopes(document):
    return {
        source(each.tokens): each.steps and "".join(sorted(source(e.right) for e in each.steps))
        for each in document.given
    }


def test_a_comment_adds_context_to_the_part_that_it_is_in(read):
    document = read(PAPER, "\\def\\e{\\eta}% proofcheck: given w > 0\n")
    assert scopes(document) == {"w > 0": None, "s > 0": "1234", r"\eta > 0": "234", "d > 0": "3"}
    assert shown(document) == [f"a={n}" for n in range(1, 6)]
    assert [(at.line, "not understood" in words) for at, words in document.warnings] == [(10, True)]


def test_a_file_adds_context_by_label_or_line(read):
    context = r"""version = 1
        context = [
            {given = ['\e < 1', 'b > 0']}, {given = 'c > 0', label = "lem"},
            {given = 'e > 0', label = "eq"}, {given = 'f > 0', line = 3, file = './main'},
        ]"""
    found = scopes(
        read(PAPER.replace("proofcheck", "").replace("Proofcheck", ""), r"\def\e{g}", context)
    )
    assert found == {"g < 1": None, "b > 0": None, "c > 0": "234", "e > 0": "3", "f > 0": "1"}


@pytest.mark.parametrize(
    ("context", "message"),
    [
        ("[[context]]\ngiven = 'x > 0'", "version = 1"),
        ("version = 2", "version = 1"),
        ("version = 1\n[context]\ngiven = 'x > 0'", r"\[\[context\]\]"),
        ("version = 1\n[[context]]\ngiven = 'x > 0'\nlable = 'eq'", "Did you mean label"),
        ("version = 1\n[[context]]\ngiven = 'x > 0'\nlabel = 'lemm'", "Did you mean lem"),
        ("version = 1\n[[context]]\ngiven = 'x > 0'\nline = 2", "main.tex:2.*nearest is 3"),
        ("version = 1\n[[context]]\ngiven = 'x > 0'\nline = '3'", "without quotes"),
        ("version = 1\n[[context]]\ngiven = 'x > 0'\nlabel = ''", "name one place"),
        ("version = 1\n[[context]]\ngiven = 'x > 0'\nline = 3\nfile = 'man.tex'", "mean main.tex"),
        ("version = 1\n[[context]]\nline = 3", "entry 1: give LaTeX"),
        ('version = 1\n[[context]]\ngiven = "\\theta > 0"', "single quotes"),
    ],
)
def test_a_bad_file_of_context_is_refused(read, context, message):
    with pytest.raises(InputError, match=message):
        read(PAPER, context=context)
