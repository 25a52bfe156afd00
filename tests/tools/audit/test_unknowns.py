"""Steps with expectations and the like are proved around them, and never refuted."""

import re

import pytest

from proofcheck.tools.prove.latex import deciding

E, P = r"\mathbb{E}", r"\mathbb{P}"
MATRICES = r"Let $A, B \in \mathbb{R}^{n \times n}$ and $x \in \mathbb{R}^n$."

OTHER = r"Let $\|\cdot\|$ be an arbitrary norm."
STEP = r"Let $x_t, g_t, x^* \in \mathbb{R}^n$ and $x_{t+1} = x_t - \eta_t g_t$."
MOVE = rf"\eta_t^2 {E}[\|g_t\|^2 \mid x_t] - 2 \eta_t \langle {E}[g_t \mid x_t], x_t - x^* \rangle"


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        ("", rf"2({E}[X] + a) - a = a + 2{E}[X]"),
        ("", rf"{E}[X + 2Y - 1] = {E}[X] + 2{E}[Y] - 1"),
        ("", rf"{E}\|x + y\|^2 = {E}\|x\|^2 + 2{E}\langle x, y \rangle + {E}\|y\|^2"),
        ("", rf"{E}[2XY \mid Z] \le {E}[X^2 + Y^2 \mid Z]"),
        ("", rf"a^2 {P}(X \in S) \le a^2"),
        ("", rf"{P}(X - a \ge t) = {P}(X \ge a + t)"),
        (r"Let $s > 0$.", rf"{P}(X \ge t) \le {P}(sX \ge st)"),
        ("", r"\sup_{h \in H} (L(h) - 1) \le \sup_{h \in H} L(h)"),
        ("", r"\min_x (x - 1)^2 + x = \min_x x^2 - x + 1"),
        ("", r"\int_0^1 2 t a \, dt \le \int_0^1 (t^2 + a^2) \, dt"),
        ("", rf"\sum_{{t=1}}^T {E}[(a_t + 1)^2] \ge \sum_{{t=1}}^T {E}[4 a_t]"),
        ("", r"\sum_{i \in S} (a_i + b_i) = \sum_{i \in S} a_i + \sum_{i \in S} b_i"),
        ("", rf"{E}[\frac1n \sum_{{i=1}}^n X_i] = \frac1n \sum_{{i=1}}^n {E}[X_i]"),
        ("", r"\int_0^1 c f(t) \, dt = c \int_0^1 f(t) \, dt"),
        ("", r"\mathbb{1}_{\{x > 0\}} {n \choose k}^2 \le \binom{n}{k}^2"),
        ("", rf"{E}\|x\| \le \sqrt{{{E}\|x\|^2}}"),
        ("", rf"\|{E}[g]\|^2 \le {E}[\|g\|^2]"),
        ("", rf"{E}[\log X] \le \log {E}[X]"),
        ("", r"\sup_{h \in H} (f(h) + g(h)) \le \sup_{h \in H} f(h) + \sup_{h \in H} g(h)"),
        ("", r"\inf_{h \in H} (2 f(h) - c) = 2 \inf_{h \in H} f(h) - c"),
        ("", r"\sum_{e \in S} (a_e + b_e)^2 \le 2 \sum_{e \in S} (a_e^2 + b_e^2)"),
        ("", r"\mathbf{1}_S^\top (x + \mathbf{1}_S) \ge x^\top \mathbf{1}_S"),
        ("", rf"\sum_{{t=1}}^T {E}[a_t - a_{{t+1}}] = {E}[a_1] - {E}[a_{{T+1}}]"),
        ("", rf"{P}(X \ge t) = {P}(e^X \ge e^t)"),
        (
            "",
            rf"{E}[\sup_{{w \in W}} \frac1n \sum_{{i=1}}^n w a_i] = "
            rf"\frac1n {E}[\sup_{{w \in W}} (\sum_{{i=1}}^n a_i) w]",
        ),
        (
            "",
            rf"\mathop{{{{}}{E}}}_{{}} \frac1n \sum_{{i=1}}^n X_i = \frac1n \sum_{{i=1}}^n {E} X_i",
        ),
        (r"Let $y = x + z$.", rf"{E}\|y - z\|^2 = {E}\|x\|^2"),
        (rf"We have \[ {E}[X] \le a - {E}[Y]. \]", rf"{E}[Y] \le a - {E}[X]"),
        (MATRICES, r"\|A + B\| \le \|A\| + \|B\|"),
        (MATRICES, r"\|ABx\| \le \|A\| \|B\| \|x\|"),
        ("", r"\|2 \nabla f(w; z)\|^2 = 4 \|\nabla f(w; z)\|^2"),
        (MATRICES, r"A^{-1}(x + 2x) = 3 A^{-1} x"),
        ("", r"x^\top \nabla^2 f(y) (2x) = 2 x^\top \nabla^2 f(y) x"),
        ("", rf"E[X + 1] = {E}(X) + 1"),
        ("", rf"{E}[\eta X] = \eta {E}[X]"),
        ("", rf"{E}[X - {E}[X]] = 0"),
        ("", rf"{E}[{E}[X \mid \mathcal{{F}}_t]] = {E}[X]"),
        ("", rf"{E}[|X| + Y \Big| Z] \ge {E}[Y \mid Z]"),
        ("", rf"\mathrm{{Var}}(X) = {E}[X^2] - ({E}[X])^2"),
        (STEP, rf"{E}[\|x_{{t+1}} - x^*\|^2 \mid x_t] = \|x_t - x^*\|^2 + {MOVE}"),
        (STEP, rf"{E}[\langle g_t, x_t \rangle \mid x_t] = \langle {E}[g_t \mid x_t], x_t \rangle"),
        (MATRICES, rf"{E}[\mathrm{{tr}}(A B)] = \mathrm{{tr}}({E}[A B])"),
        (r"Let $t > 0$.", rf"{P}(|X| \ge t) \le {E}[|X|] / t"),
        (r"Let $t > 0$.", rf"{P}(|Z - {E}[Z]| \ge t) \le \frac{{\mathrm{{Var}}(Z)}}{{t^2}}"),
        (r"Let $\lambda > 0$.", rf"{P}(X \ge t) \le e^{{-\lambda t}} {E}[e^{{\lambda X}}]"),
        (
            "",
            rf"{P}(e^{{\lambda X}} \ge e^{{\lambda t}}) \le e^{{-\lambda t}} {E}[e^{{\lambda X}}]",
        ),
        ("", rf"{P}(|X| \ge t) \le {P}(X \ge t) + {P}(X \le -t)"),
        ("", rf"{P}(X < t) = 1 - {P}(X \ge t)"),
        ("", rf"{P}(A \cup B_t) \le {P}(A) + {P}(B_t)"),
        ("", rf"{P}(\mathcal{{E}}^c) = 1 - {P}(\mathcal{{E}})"),
        ("", r"\mathbf{1}_{x > 0} x \le \mathbb{I}\{x \ge 0\} |x|"),
        ("", rf"{E} \eta \langle g, x \rangle = \eta {E} \langle g, x \rangle"),
        ("", rf"{E}_t[\langle x_t, g_t \rangle] = \langle x_t, {E}_t[g_t] \rangle"),
        ("", rf"{E}_t \|g_t\|^2 + \|x_t\|^2 \ge {E}_t \|g_t\|^2"),
        (
            rf"We have \[ {E}_t[a_{{t+1}}] \le a_t + \sigma. \]",
            rf"{E}[a_{{t+1}}] \le {E}[a_t] + \sigma",
        ),
        ("", rf"{E}\|g - {E}[g]\|^2 \le {E}\|g\|^2"),
        (r"Let $f$ be convex.", rf"{E} f(x) \ge f({E} x)"),
        (r"Let $0 \le \gamma < 1$.", r"\sum_{t=0}^\infty \gamma^t = \frac{1}{1 - \gamma}"),
        ("", r"|\sup_{a \in A} f(a) - \sup_{a \in A} g(a)| \le \sup_{a \in A} |f(a) - g(a)|"),
        ("", r"\min_{x \in X} f(x) = -\max_{x \in X} (-f(x))"),
        ("", rf"{P}(\{{X > a\}} \cap \{{Y > b\}}) \le {P}(X > a)"),
        ("", rf"{E}[\mathbb{{1}}_{{\{{X \ge 1\}}}}] = {P}(X \ge 1)"),
        ("", r"\mathbb{1}[z < 0] \le e^{-z}"),
        ("", r"\min_x \varphi(x, z) \le \varphi(u, z)"),
        ("", r"\max_{z \in Z} \min_{x \in X} f(x, z) \le \min_{x \in X} \max_{z \in Z} f(x, z)"),
        ("", rf"\sup_{{u \in U}} {E}[g(u, v)] \le {E}[\sup_{{u \in U}} g(u, v)]"),
        ("", r"\sup_{\|w\|_2 \le B} \langle w, v \rangle = B \|v\|_2"),
        ("", r"\sup_{\|w\|_2 = 1} f(w) \le \sup_{\|w\|_2 \le 1} f(w)"),
        ("", r"\max_{\|w\|_2 \le 1} \|w\|_2^2 \le 1"),
        (r"Let $c > 0$.", r"\sup_{h \in H} (c f(h)) = c \sup_{h \in H} f(h)"),
        ("", r"\int_0^1 \beta s \|y - x\|^2 \, ds = \frac{\beta}{2} \|y - x\|^2"),
        ("", r"\int_0^1 s^2 a^2 \, ds \le \int_0^1 s a^2 \, ds"),
        ("", r"f(y) = f(x) + \int_0^1 \nabla f(x + s (y - x))^\top (y - x) \, ds"),
        ("", r"\left| \int_0^1 s f(s) \, ds \right| \le \int_0^1 |f(s)| \, ds"),
        (MATRICES, r"A^{1/2} A^{-1/2} B A^{-1/2} A^{-1/2} = B A^{-1}"),
        (MATRICES, r"(I - A^{1/2} B A^{-1/2}) A^{1/2} x = A^{1/2} x - A^{1/2} B x"),
        (MATRICES, r"\|A^{1/2} x\|_2^2 = x^\top A x"),
        (MATRICES, r"(A^\top A)^{-1} A^\top (A x + y) = x + (A^\top A)^{-1} A^\top y"),
        (MATRICES, r"(A + \lambda I)^{-1} (A + \lambda I) x = x"),
        (MATRICES + r"Let $y = A^{-1} x$.", r"A y + A^{-1} x = x + A^{-1} x"),
        ("", r"\langle g, x - y \rangle \le \frac12 \|g\|_*^2 + \frac12 \|x - y\|^2"),
        (OTHER, r"\|x - y\| \le \|x\| + \|y\|"),
        (MATRICES, r"\|x\|_A^2 + 1 \ge x^\top A x"),
        ("", r"\sup_{\theta \in \Theta} (L(\theta) - 1) \le \sup_{\theta \in \Theta} L(\theta)"),
        ("", r"\min_x \max_z f(x) + g(z) - x z = \min_x \max_z g(z) + f(x) - z x"),
        ("", r"\|2 x + y\|_* \le 2 \|x\|_* + \|y\|_*"),
    ],
)
def test_what_holds_of_any_value_is_proved(last, words, formula):
    found = last(words, formula)
    assert found.status == "proved", found.reason
    assert any(re.search("is finite|exists", each.text) for each in found.context)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "formula"),
    [
        ("", rf"{E}[XY] = {E}[X] {E}[Y]"),
        ("", rf"{E}[\epsilon X] = \epsilon {E}[X]"),
        (r"We use AdaGrad.", rf"{E}[\eta_t X] = \eta_t {E}[X]"),
        (r"Let $\eta = 1 / \|g\|$.", rf"{E}[\eta X] = \eta {E}[X]"),
        (r"Let $L$ be a random variable.", rf"{E}[L X] = L {E}[X]"),
        ("", rf"{E}_\lambda[\lambda X] = \lambda {E}_\lambda[X]"),
        (STEP, rf"{E}[\langle g_t, x_t \rangle] = \langle {E}[g_t], x_t \rangle"),
        (STEP, rf"{E}[\|g_t\|^2 \mid x_t] = \|g_t\|^2"),
        (STEP, rf"{E}[\|x_{{t+1}} - x^*\|^2 \mid x_t] = \|x_t - x^*\|^2 - ({MOVE})"),
        ("", rf"{E}[{E}[X \mid A]] = {E}[X]"),
        ("", rf"{E}[{E}[X \mid Y \ge 0]] = {E}[X]"),
        ("", rf"{E}[{E}[X \mid Y] \mid Z] = {E}[X \mid Z]"),
        ("", rf"{E}[X - {E}[X \mid Y] \mid Z] = 0"),
        ("", rf"\mathrm{{Var}}(X) = {E}[X^2]"),
        (r"Let $t > 0$.", rf"{P}(X \ge t) \le {E}[X] / t"),
        ("", rf"{P}(|X| \ge t) \le {E}[|X|] / t"),
        ("", rf"{P}(X \ge t) \le e^{{-\lambda t}} {E}[e^{{\lambda X}}]"),
        (r"Let $Y > 0$.", rf"{P}(|X| \ge Y) \le {E}[|X|] / Y"),
        ("", rf"{P}(|X| \ge t) = {P}(X \ge t) + {P}(X \le -t)"),
        ("", rf"{P}(X \le t) = 1 - {P}(X \ge t)"),
        ("", rf"\sum_{{i=1}}^n {P}(X_i > 0) = n {P}(X_i > 0)"),
        (rf"We have \[ {E}_t[a_{{t+1}}] \le a_t. \]", rf"{E}[a_{{t+1}}] \le a_t"),
        (rf"On this event, \[ {E}_t[a_{{t+1}}] \le a_t. \]", rf"{E}[a_{{t+1}}] \le {E}[a_t]"),
        ("", rf"{E}[\sigma X] = \sigma {E}[X]"),
        ("", rf"{E} u v = u {E} v"),
        ("", rf"{E}_t[\langle x_t, g_t \rangle] = \langle {E}_t[x_t], g_t \rangle"),
        ("", rf"{E}_t[\langle x_{{t+1}}, g_t \rangle] = \langle x_{{t+1}}, {E}_t[g_t] \rangle"),
        ("", rf"{E}_{{x_t}}[\langle x_t, g \rangle] = \langle x_t, {E}_{{x_t}}[g] \rangle"),
        ("", rf"{E}\|g - {E}[h]\|^2 \le {E}\|g\|^2"),
        ("", rf"{E} f(x) \ge f({E} x)"),
        (r"Let $f$ be convex.", rf"{E} f(x) \le f({E} x)"),
        (r"Let $0 \le \gamma < 1$.", r"\sum_{t=1}^\infty \gamma^t = \frac{1}{1 - \gamma}"),
        ("", r"|\sup_{a \in A} f(a) - \sup_{a \in A} g(a)| \le \sup_{a \in A} (f(a) - g(a))"),
        ("", rf"{P}(A \cup B) = {P}(A) + {P}(B)"),
        ("", rf"{P}(A_t) \le {P}(A_{{t+1}})"),
        ("", rf"{P}(A \cap B) = {P}(A) {P}(B)"),
        ("", rf"{P}(X \in A \cap B) \le {P}(B)"),
        ("", rf"\sum_{{i=1}}^n {P}(A_i) = n {P}(A_i)"),
        ("", rf"{P}(A \cup B \cap C) \le {P}(C)"),
        ("", r"\mathbb{1}[z > 0] (1 + 0 \cdot \log z) = 1"),
        ("", r"\min_{x \in S} f(x) \le f(u)"),
        ("", r"\min_{x \ge 0} f(x) \le f(u)"),
        ("", r"\min_{a < x < b} f(a, x) \le f(u, x)"),
        ("", r"\min_x (f(x) + w_x) \le f(u) + w_x"),
        (r"Let $y = 2x$.", r"\min_x (f(x) + y) \le f(u) + y"),
        ("", r"\max_{z \in Z} \min_{x \in X} f(x, z) \ge \min_{x \in X} \max_{z \in Z} f(x, z)"),
        ("", rf"\sup_{{u \in U}} {E}[g(u, v)] \ge {E}[\sup_{{u \in U}} g(u, v)]"),
        ("", r"\sup_{u \in U} g(u) \le \sup_{u \in V} g(u)"),
        ("", r"\sup_{\|w\|_1 \le B} \langle w, v \rangle = B \|v\|_2"),
        ("", r"\sup_{\|w\|_2 \le 1} f(w) \le \sup_{\|w\|_2 = 1} f(w)"),
        ("", r"\int_0^2 \beta s \, ds = \frac{\beta}{2}"),
        ("", r"\int_0^2 s^2 a^2 \, ds \le \int_0^2 s a^2 \, ds"),
        ("", r"f(y) = f(x) + \int_0^1 \nabla f(x + s y)^\top y \, ds"),
        ("", r"\left( \sum_{e \in S} a_e \right)^2 \le \sum_{e \in S} a_e^2"),
        (MATRICES, r"A^{1/2} B A^{-1/2} = B"),
        (MATRICES, r"(A^{-1} x)^\top A x = x^\top x"),
        (MATRICES, r"(A B)^{-1} B A x = x"),
        (MATRICES, r"(A + B)^{-1} = A^{-1} + B^{-1}"),
        ("", r"\langle g, x \rangle \le \|g\|_* \|x\|_*"),
        ("", r"\|g\|_* \|x\|^2 = \|g\|_* \langle x, x \rangle"),
        (OTHER, r"\|x + y\|^2 = \|x\|^2 + 2 \langle x, y \rangle + \|y\|^2"),
        (MATRICES, r"\|x\|_A^2 = x^\top B x"),
        ("", r"\|x + y\|_* = \|x\|_* + \|y\|_*"),
        ("", rf"{E}[X^2] = {E}[X]^2"),
        ("", r"\|A_t + B\|^2 + \|A_t - B\|^2 = 2 \|A_t\|^2 + 2 \|B\|^2"),
        ("", r"\|\Phi^t + \Phi\|^2 + \|\Phi^t - \Phi\|^2 = 2 \|\Phi^t\|^2 + 2 \|\Phi\|^2"),
        ("", r"-\sup_{h \in H} f(h) = \sup_{h \in H} (-f(h))"),
        ("", rf"\sum_{{t=1}}^T {E}_t[a_t - a_{{t+1}}] = {E}_t[a_1 - a_{{T+1}}]"),
        ("", rf"2{P}(X > 0) = {P}(2X > 0)"),
        ("", r"\sum_{u \in S} w_u f(u) = w_u \sum_{u \in S} f(u)"),
        ("", r"\sup_{\pi \in S} \pi \ge \sup_{\pi \in S} 0"),
        (r"Let $w_u > 0$.", r"\sup_{u \in S} |w_u| = \sup_{u \in S} w_u"),
        ("", rf"{E}[\log X] \ge \log {E}[X]"),
        ("", rf"{E}[e^X] \le e^{{{E}[X]}}"),
        ("", r"\inf_{h \in H} (f(h) + g(h)) \le \inf_{h \in H} f(h) + \inf_{h \in H} g(h)"),
        ("", r"\sup_{h \in H} (c f(h)) = c \sup_{h \in H} f(h)"),
        ("", r"\sup_{h \in H} (-2 f(h)) = -2 \sup_{h \in H} f(h)"),
        ("", r"\mathbf{1}_s^\top x = \mathbf{1}_t^\top x"),
        ("", rf"{E}[\sum_{{i=1}}^\tau X_i] = \sum_{{i=1}}^\tau {E}[X_i]"),
        ("", rf"{E}_n[n X_n] = n {E}_n[X_n]"),
        ("", r"\int_0^1 t f(t) \, dt = t \int_0^1 f(t) \, dt"),
        ("", r"\int_0^1 f g \, dt = f \int_0^1 g \, dt"),
        ("", rf"{E}[X \mid Y] = {E}[X]"),
        ("", rf"{E}_x[f(x, y)] = {E}_y[f(x, y)]"),
        ("", rf"{E}[X^2] < {E}[X^2 + Y^2]"),
        ("", rf"{E}[O(1)] - {E}[O(1)] = 0"),
        (r"Suppose that $X \ge 0$.", rf"{E}[|X|] = {E}[X]"),
        (r"Suppose that $X = Y$.", rf"{E}[X] = {E}[Y]"),
        (r"Given $X = x$, we go on.", rf"{E}[X] = {E}[x]"),
        (r"On this event, \[ X \le 1. \]", rf"{E}[X] \le {E}[1]"),
        (r"Let $x > 0$.", r"\sup_{x \in S} |x| = \sup_{x \in S} x"),
        (r"Let $y = x$.", r"\sup_{x \in S} f(x) = \sup_{x \in S} f(y)"),
        ("", r"\sup_{x \in S} (f(x) + g(x)) = \sup_{x \in S} f(x) + \sup_{x \in S} g(x)"),
        ("", r"\sup_{x \in S} f(x) = \inf_{x \in S} f(x)"),
        ("", r"\sup_{x \in S} f(x) - g(x) + g(x) - 1 \le \sup_{x \in T} f(x)"),
        (r"Take $a_t$.", r"\sup_{t \in [0, 1]} t \le \sup_{t \in [0, 1]} t^2"),
        ("", r"\int_a^b 0 \, dt \le \int_a^b t^2 \, dt"),
        ("", r"\sum_{t=0}^\infty a_t^2 \le \sum_{t=0}^\infty t a_t^2"),
        ("", r"\sum_{i \in S} (a_i + 1) = \sum_{i \in S} a_i + 1"),
        ("", rf"\sum_{{i=1}}^n {P}(A_i \cap B) = n {P}(A_i \cap B)"),
        ("", rf"{P}(X \ge t) \le {P}(X \ge t + 1)"),
        ("", rf"{P}_n(f) \le 1"),
        (rf"Let $g(x) = {E}[x Y]$.", r"g(a) + \det(B) = g(b) + \det(B)"),
        (rf"Assume ${P}(X > x) \le e^{{-x}}$ for all $x$.", rf"{P}(X > x) \le e^{{-x-1}}"),
        (MATRICES, r"\|AB\| = \|A\| \|B\|"),
        (MATRICES, r"A^{-1} B = B A^{-1}"),
        (MATRICES, rf"{E}[A] {E}[B] = {E}[B] {E}[A]"),
    ],
)
def test_what_may_fail_is_neither_proved_nor_refuted(last, words, formula):
    found = last(words, formula, 20)
    assert found.status in ("unread", "undecided", "unsupported")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "formula", "change"),
    [
        ("", rf"{E}[(u + v)^2] = {E}[u^2] - 2 {E}[u v] + {E}[v^2]", "a sign"),
        ("", rf"{P}(X \ge t) \le {P}(X \ge t + 1)", "a sign"),
        ("", r"\sup_{h \in H} (2 f(h)) = \sup_{h \in H} f(h)", "a factor 2"),
        (MATRICES, r"A^{-1} (A x + x) = x - A^{-1} x", "a sign"),
    ],
)
def test_a_slip_has_a_witness_in_the_simplest_case(last, words, formula, change):
    found = last(words, formula)
    assert (found.status, bool(found.witness)) == ("unsupported", True)
    assert found.mend.startswith(f"With {change} changed")


def test_a_step_is_read_only_if_each_operand_is(last):
    assert last("", rf"{E}[X Y] = {E}[X] {E}[Y]").status == "undecided"
    assert last("", rf"{E}[X \oplus Y] = {E}[X] {E}[Y]").status == "unread"


def test_a_proof_says_what_it_takes_on_trust(last):
    found = last("", rf"{E}[\eta X] = \eta {E}[X]")
    assert "the kernel does not check" in found.reason
    assert "η is not random" in [each.text for each in found.context]


def test_a_fact_with_an_unknown_keeps_a_step_from_being_refuted(last):
    words = rf"Let $a, b \in \mathbb{{R}}$. Suppose that $a \le {E}[X]$ and ${E}[X] \le b$."
    assert last(words, r"a - b \le b - a").status in ("proved", "unsupported")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "formula"),
    [
        ("", r"\E\left[ 2 |X| \,\middle|\, Z \right] = 2"),
        ("", r"\E[2|X| | Y] = 2"),
        ("", r"\E[2 | X |Y| > 1] \le \E[2 | X| Y | > 1] - 1"),
        ("", r"\inf_w \E[f(w, z)] \le \E[f(\hat w, z)]"),
        ("", r"\min_c \Pr(X \ne c) \le \Pr(X \ne Y)"),
        ("", r"\max_{a \in A} Q(s, a) - Q(s, a) \le 0"),
        ("", r"\E^{1/2}[4 X^2] = 4 \E^{1/2}[X^2]"),
        ("", r"\int_0^1 X_t^2 \, dW_t \ge 0"),
        ("", r"\int_0^1 (f(s) + c) \, d\mu = \int_0^1 f(s) \, d\mu + c"),
        (r"On $\mathcal{E}$, we have \[ X \le 1. \]", r"\E[X] \le 1"),
        (r"Hence whp \[ X \le 1. \]", r"\E[X] \le 1"),
        (r"Let $N \in \mathbb{N}$ be random. On this event, \[ N \le 5. \]", r"\E[N] \le 5"),
        ("", r"\sum_{x \in X, j \in S} a_j f(x) = a_j \sum_{x \in X, j \in S} f(x)"),
        ("", r"b_j \sum_{(i, j) \in E} a_i = \sum_{(i, j) \in E} a_i b_j"),
        ("", r"\E_{x \sim D}[\Pr(Y > x)] = \Pr(Y > x)"),
        (r"Let $u = 2x$ and $v = u + 1$.", r"\min_x (f(x) + v) = v + \min_x f(x)"),
        (r"Write $2x - 1 = r$.", r"\min_x (f(x) + r) = r + \min_x f(x)"),
        ("", r"\E[X \mid X, Y > 0] = X"),
        ("", r"\E[Y \mid \max(X, Y, Z)] = Y"),
        ("", r"\E[\E[X \mid \mathcal{F}_t, \mathcal{E}_t]] = \E[X]"),
        ("", r"\text{arg}\min_x (2 f(x)) = 2 \, \text{arg}\min_x f(x)"),
        ("", r"\E (X + Y) \mathbb{1}[X > 0] \le |\E (X + Y)|"),
        ("", r"\E (u - 1) \cdot v = v \E u - v"),
        (
            r"Let $c > 0$.",
            r"\sup_{|c| \le 1} \inf_{x \in S} (c f(x)) = \sup_{|c| \le 1} (c \inf_{x \in S} f(x))",
        ),
        (r"Let $m \in \mathbb{Z}$.", r"\sup_{h \in H} (m f(h)) = m \sup_{h \in H} f(h)"),
        (r"Let $F$ be the empirical risk.", r"\E[F(w^*)] = F(w^*)"),
        (r"Let $\lambda$ be a random variable.", r"\E[\lambda^2] = \lambda^2"),
        (r"Let $\eta_t \sim N(0, 1)$.", r"\E[\eta_t^2] = \eta_t^2"),
        ("", r"\sum_{k=-\infty}^{\infty} |k| p_k = \sum_{k=-\infty}^{\infty} k p_k"),
    ],
)
def test_a_slip_in_what_is_bound_or_random_is_not_proved(last, words, formula):
    assert last(words, formula, 20).status in ("unread", "undecided", "unsupported")


def test_a_set_that_two_variables_run_over_has_no_simplest_case(last):
    both = r"\sum_{i \in S} \sum_{j \in S}"
    assert last("", f"{both} a_i b_j = {both} a_j b_i", 20).witness is None


def test_a_bound_on_an_index_is_not_put_in_its_place(last, monkeypatch):
    monkeypatch.setattr(deciding._Inquiry, "tried", lambda self, attempt, own: attempt(own))
    terms = r"\frac{1}{(m+1)^2} \binom{n-1}{m} (1-p)^m p^{n-1-m}"
    formula = rf"{E}[W_{{1,1}}^2 \mid A] = \sum_{{m=0}}^{{n-1}} {terms}"
    assert last(r"Let $i \in [n]$ and $i \ne 1$.", formula, 20).status == "unread"
