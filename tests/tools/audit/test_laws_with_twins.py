"""Laws of general norms, of events and of conditioning. Each claim has a false twin."""

import pytest

E, P, ONE = r"\mathbb{E}", r"\mathbb{P}", r"\mathbb{1}"
MATRICES = r"Let $A, B, G \in \mathbb{R}^{n \times n}$, $u, v \in \mathbb{R}^n$ and $\eta > 0$."
UNBIASED = rf"Let $x_{{t+1}} = x_t - \eta g_t$ and ${E}[g_t \mid x_t] = \nabla f(x_t)$."

TWINS = [
    (MATRICES, r"\|I - \eta (G + B)\| \le \|I - \eta A\| + \eta \|G - A\| + @\|B\|", r"\eta", ""),
    (MATRICES, r"\|c A - c B\| \le @ \|A - G\| + @ \|G - B\|", "|c|", "c"),
    (MATRICES, r"u^\top A v \ge c u^\top v - \|u\| \|v\| \|A @ c I\|", "-", "+"),
    (MATRICES, r"u^\top A u \le \|A\| \|u\|^@", "2", "1"),
    (MATRICES, r"\|A B\|_F \le \|A\|_2 \|B\|_@", "F", "2"),
    (MATRICES + r" Let $\|A - G\| \le a$ and $\|G - B\| \le b$.", r"\|A - B\| \le a @ b", "+", "-"),
    (MATRICES, r"(I + u v^\top)^{-1} = I @ \frac{u v^\top}{1 + v^\top u}", "-", "+"),
    (MATRICES, r"\mathrm{tr}(A^{-1/2} B A^{-1/2} @) = \mathrm{tr}(A^{-1} B @)", "", "G"),
    (MATRICES, r"\mathrm{tr}(A B @^{-1}) = \mathrm{tr}(B)", "A", "G"),
    (
        "",
        r"\int_0^1 a(t) b(t) dt \le \int_0^1 a(t) c(t) dt + |\int_0^1 a(t) (b(t) @ c(t)) dt|",
        "-",
        "+",
    ),
    (
        r"Define $D(h_S) = R(h_S) - Q(S)$ and $G(h_T) = R(h_S) - Q(S)$.",
        rf"{E}_S[D(h_S) - @] = {E}_S[0 Q(S)]",
        "R(h_S) + Q(S)",
        "G(h_T)",
    ),
    ("", r"\|x - z\|_H \le \|x - y\|_H + \|y - z\|_@", "H", "G"),
    ("", r"|\langle x, y - z \rangle| \le \|x\|_{V_t^{-1}} \|z - y\|_{V_@}", "t", "s"),
    ("", r"x^\top y \le \|x\|_{A@} \|y\|_A", "^{-1}", ""),
    ("", r"\|x\|_{A@}^2 = x^\top A^{-1} x", "^{-1}", ""),
    ("", rf"{P}(|X| > a) \le {P}(|U| \ge c) + {P}(|X| > a, |U| @ c)", "<", ">"),
    ("", rf"{P}(X > 0, |Y| > b) = {P}(X > 0) - {P}(X > 0, |Y| @ b)", r"\le", "<"),
    (
        "",
        rf"\sum_{{t=1}}^T {ONE}\{{A_t = i\}} \le \sum_{{t=1}}^T {ONE}\{{A_t = i, N_t \le u\}}"
        rf" + \sum_{{t=1}}^@ {ONE}\{{A_t = i, N_t > u\}}",
        "T",
        "S",
    ),
    (UNBIASED, rf"{E}\langle \nabla f(x_t), g_t \rangle = {E}\|\nabla f(x_@)\|^2", "t", "{t+1}"),
    (
        UNBIASED,
        rf"{E}\langle g_t, x_@ - x^* \rangle = {E}\langle \nabla f(x_t), x_@ - x^* \rangle",
        "t",
        "{t+1}",
    ),
    (
        UNBIASED.replace(r"\mid x_t", r"\mid \mathcal{F}_t"),
        rf"{E}\langle g_t, @_t \rangle = {E}\langle \nabla f(x_t), @_t \rangle",
        "x",
        "g",
    ),
    (
        rf"Let ${E}[\|g_t\|^2 \mid x_t] \le G^2$ and ${E}[\|h_t\|^2 \mid A] \le G^2$.",
        rf"{E}\|@_t\|^2 \le G^2",
        "g",
        "h",
    ),
    ("", rf"{E}[X] = {E}[{E}[X \mid @]]", r"\hat{p}_t", "E_t"),
    (
        r"Let $\sum_{j=0}^n q_j = 1$.",
        rf"{E}_{{j \sim @}}[a_j] = \sum_{{j=1}}^n @_j a_j",
        "p",
        "q",
    ),
    ("", rf"\sum_{{i=@}}^n {ONE}\{{i X^2 < 0\}} \le \sum_{{i=@}}^n {ONE}\{{X < X\}}", "0", "-n"),
]


@pytest.mark.parametrize(("words", "formula", "true"), [each[:3] for each in TWINS])
def test_it_is_proved(last, words, formula, true):
    assert last(words, formula.replace("@", true)).status == "proved"


@pytest.mark.slow
@pytest.mark.parametrize(("words", "formula", "false"), [(w, f, twin) for w, f, _, twin in TWINS])
def test_its_twin_is_not(last, words, formula, false):
    assert last(words, formula.replace("@", false), 20).status in ("unsupported", "undecided")
