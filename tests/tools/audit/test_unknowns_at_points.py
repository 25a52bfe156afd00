"""Definitions, sets and minimisers. Each step that is proved has a twin that must not be."""

import pytest

pytestmark = pytest.mark.slow

RISK = r"Define $R(h) = \E_{z \sim D}[\ell(h, z)]$."
CONJUGATE = r"Let $f^*(y) = \sup_x \langle x, y \rangle - f(x)$."
LEAST = r"Let $\hat h \in \arg\min_{h \in H} L(h)$ and $h^* \in H$."
SQUARE = r"Let $A, B \in \mathbb{R}^{n \times n}$, $x, b \in \mathbb{R}^n$ and $Ax = b$."
MODEL = r"\arg\min_x \langle g, x \rangle + \frac{1}{2\eta} \|x - y\|^2"
GAP = r"|R(h) - L(h)|"

# Words, a formula with @ in it, what makes that true, and what makes it false.
TWINS = [
    (RISK, r"R(g) - R(k) = \E_{u \sim @}[\ell(g, u) - \ell(k, u)]", "D", "Q"),
    (RISK, r"R(@) = \E_{z \sim D}[\ell(@, z)]", "g", "z"),
    (r"Let $F(w) = \E[f(w, z)]$.", r"F(u) = \E[@]", "f(u, z)", "F(u)"),
    (r"Let $g(c) = \inf_x L(x, c)$.", r"g(c^*) @ L(x^*, c^*)", r"\le", r"\ge"),
    (r"Let $g(c) = \inf_x L(x, c)$.", r"g(x) = \min_@ L(@, x)", "y", "x"),
    (CONJUGATE, r"f(x) + f^*(y) @ \langle x, y \rangle", r"\ge", "="),
    (CONJUGATE, r"\inf_x (f(x) + \langle y, x \rangle) = -f^*(@y)", "-", ""),
    (r"Assume $\E[L(h)] = R(h)$ for all $h$.", r"\E[L(@)] = R(@)", "h^*", r"\hat h"),
    (
        r"Assume $\E_\xi[g(x, \xi)] \le \sigma$ for all $x$.",
        r"\E_\xi[g(x_{@}, \xi)] \le \sigma",
        "t",
        "t+1",
    ),
    (r"Assume $\E[a_t^2] \le G$ for all $t$.", r"\E[a_{@}^2] \le G", "k+1", "i_k"),
    (r"We have \[ |Y - \E[Y]| \le c \] and \[ \E[Y] \le b. \]", r"Y \le b @ c", "+", "-"),
    (r"We have \[ \E\|a + b\|^2 \le c. \]", r"\E\|b @ a\|^2 \le c", "+", "-"),
    ("", r"\sum_{i \in S} a_i = \sum_{j \in @} a_j", "S", "T"),
    ("", r"\sum_{i \in S} a_i b_@ = \sum_{j \in S} a_j b_@", "k", "j"),
    ("", r"\sum_{h \in H} \exp(@) = |H| \exp(@)", "t", "h"),
    ("", r"\sup_{a \in A} @(a) \le \sum_{a \in A} @(a)", r"\exp", "f"),
    (
        "",
        r"\sum_{i \in S} \sum_{j \in @} a_i b_j = \sum_{j \in @} \sum_{i \in S} a_i b_j",
        "T",
        "T_i",
    ),
    ("", r"\Pr(\bigcup_{i=1}^n A_i) \le \sum_{i=@}^n \Pr(A_i)", "1", "2"),
    ("", r"\Pr(\exists h \in H : R(h) > t) \le \sum_{h \in @} \Pr(R(h) > t)", "H", "G"),
    ("", rf"\Pr(\sup_{{h \in H}} {GAP} @ t) \le \sum_{{h \in H}} \Pr({GAP} @ t)", ">", r"\ge"),
    ("", r"\Pr(@_{i=1}^n X_i \ge t) \le \sum_{i=1}^n \Pr(X_i \ge t)", r"\max", r"\sum"),
    ("", r"\E[y] = \Pr(y > 0) \E[y \mid y > 0] + \Pr(y \le 0) \E[y \mid y @ 0]", r"\le", ">"),
    ("", r"\E_S[\E_z[f(S, z)]] = \E_{S, @}[f(S, z)]", "z", "u"),
    ("", r"\E[x y] @ \sqrt{\E[x^2] \E[y^2]}", r"\le", r"\ge"),
    ("", r"\E[y] = \Pr(A) \E[y \mid A] + \Pr(A^c) \E[y \mid @]", "A^c", "A"),
    (r"Let $s > 0$@.", r"\E[s x] = s \E[x]", "", " be random"),
    (LEAST, r"L(\hat h) \le L(@)", "h^*", "g"),
    (LEAST, rf"R(\hat h) - R(h^*) \le @ \sup_{{h \in H}} {GAP}", "2", "1"),
    (r"Let $u \in @$.", r"\min_{x \in K} f(x) \le f(u)", "K", "C"),
    (r"@ $u \in K$.", r"\min_{x \in K} f(x) \le f(u)", "Suppose that", "We want to show that"),
    (
        r"Let $u \in \arg\min_{x \in K} f(x)$ and $v \in \arg\min_{x \in K} f(x)$.",
        "@",
        "f(u) = f(v)",
        "u = v",
    ),
    (r"Let $\eta > 0$.", rf"{MODEL} = y @ \eta g", "-", "+"),
    (r"Let $\eta @ 0$.", rf"{MODEL} = \arg\min_z \|z - y + \eta g\|^2", ">", "<"),
    (r"Let $\eta > 0$.", rf"{MODEL} = \arg\min_{{@}} \|z - y + \eta g\|^2", "z", r"z \in K"),
    ("", r"\arg\max_x f(x) = \arg\min_x (1 @ f(x))", "-", "+"),
    (SQUARE, r"\det(A @ B) = \det(A) @ \det(B)", "", "+"),
    (SQUARE, r"(AB)^{-1} = @", "B^{-1} A^{-1}", "A^{-1} B^{-1}"),
    (r"Let $c @ 0$.", r"\exp(c \sup_{a \in A} f(a)) = \sup_{a \in A} \exp(c f(a))", ">", "<"),
    (r"Let $y = @$.", r"\min_x \|x - y\|^2 + f(x) = \min_x \|x - @\|^2 + f(x)", "2 x_t", "2 x"),
    (
        r"Let $y = x - (\nabla^2 f(x))^{-1} \nabla f(x)$.",
        r"\nabla f(x) @ \nabla^2 f(x) (y - x) = 0",
        "+",
        "-",
    ),
    (r"Let $a > 0$ and $t @ 0$.", r"\inf_{s \ge 0} (a s^2 - s t) = -\frac{t^2}{4a}", ">", "<"),
    (
        r"Let $L > 0$.",
        r"\min_y \{\langle g, y - x \rangle + \frac{L}{2} \|y - x\|^2\} = -\frac{1}{@L} \|g\|^2",
        "2",
        "",
    ),
    ("", r"\E_{j \sim p}[a_j] = \sum_{j=@}^K p_j a_j", "1", "2"),
    ("", r"\E_{j \sim p}[a_j] = \sum_{j=1}^K @_j a_j", "p", "q"),
    ("", r"\E[\sum_{i=1}^@ a_i] = \sum_{i=1}^@ \E[a_i]", "N", r"\tau"),
    ("", r"\E_{z'}[f(@) - f(z')] = f(@) - \E_{z'}[f(z')]", "z", "z'"),
    (r"Take @ variables.", r"\E_\sigma[y] = y", "Rademacher", "other"),
    (
        "Take Rademacher variables.",
        r"\E_\sigma[\sigma_1 @(x)] = @(x) \E_\sigma[\sigma_1]",
        "h",
        r"\hat h",
    ),
    (SQUARE, r"x = @^{-1} b", "A", "B"),
    (SQUARE, r"\|A\| @ \|A\|_F", r"\le", r"\ge"),
]


@pytest.mark.parametrize(("words", "formula", "true", "false"), TWINS)
def test_a_step_is_proved_and_its_twin_is_not(last, words, formula, true, false):
    found = last(words.replace("@", true), formula.replace("@", true))
    assert found.status == "proved", found.reason
    twin = last(words.replace("@", false), formula.replace("@", false), 20)
    assert twin.status in ("unread", "undecided", "unsupported")


def test_a_law_is_listed_as_one(last):
    context = last(r"Let $u \in K$.", r"\min_{x \in K} f(x) \le f(u)").context
    assert [each.origin for each in context if "implies" in each.text] == [
        "law, not checked by the kernel"
    ]


def test_an_integrals_variable_is_real_though_it_counts_steps_elsewhere(last):
    found = last(r"Let $x_{t+1} = x_t$.", r"\int_0^1 t^2 \, dt \le \int_0^1 t \, dt")
    assert found.status == "proved"
    assert (
        last(r"Let $x_{t+1} = x_t$.", r"\int_0^1 t \, dt \le \int_0^1 t^2 \, dt").status != "proved"
    )
