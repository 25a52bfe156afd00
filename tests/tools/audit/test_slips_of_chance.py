"""False steps that take for fixed what is random, bound, constrained or not square."""

import pytest

SLIPS = [
    (
        r"Let $w_t = w_{t-1} - \eta g_t$.",
        r"\E_{t-1}[\langle g_t, w_t - w^* \rangle] = \langle \E_{t-1}[g_t], w_t - w^* \rangle",
    ),
    (r"Let $x_t = x_{t-1} - \eta g_t$.", r"\E[\|x_t\|^2 | \mathcal{F}_{t-1}] = \|x_t\|^2"),
    (
        "",
        r"\E[x_t g_t | \mathcal{F}_{t-\tau}] = x_t \E[g_t | \mathcal{F}_{t-\tau}]",
    ),
    (
        r"Let $x_{t} = x_{t-1} - \eta g_t$.",
        r"\E_{\xi_t}[\langle g_t, x_t \rangle] = \langle \E_{\xi_t}[g_t], x_t \rangle",
    ),
    ("", r"\E[f(\theta_t) | s_t] = f(\theta_t)"),
    (
        r"Suppose $\E_{\xi_{t-1}}[f(x,\xi_{t-1})] = F(x)$ for all $x \in \mathbb{R}^d$.",
        r"\E_{\xi_{t-1}}[f(x_t,\xi_{t-1})] = F(x_t)",
    ),
    (
        r"Assume that $\eta_t$ is conditionally $R$-sub-Gaussian.",
        r"\E[\eta_t X_t] = \eta_t \E[X_t]",
    ),
    (r"Suppose $\E[\eta_t] = 0$.", r"\E[\eta_t^2] = 0"),
    (r"Let $\eta_t \le 1/\|g_t\|$.", r"\E[\eta_t X] = \eta_t \E[X]"),
    ("", r"\E[L^2] = (\E[L])^2"),
    (r"Let $f$ be a Gaussian process.", r"\E[f(x^*)] = f(x^*)"),
    (r"Let $\theta^*$ be drawn from the prior.", r"\E[\theta^* y] = \theta^* \E[y]"),
    (
        r"Suppose $\Pr(|X_n| > c) \le \delta$ for all $n \ge 1$. Let $N \ge 1$.",
        r"\Pr(|X_N| > c) \le \delta",
    ),
    (r"Suppose $\E[X_t] \le 1$ for all $t \ge 1$. Let $\tau \ge 1$.", r"\E[X_\tau] \le 1"),
    (
        r"Let $\E[X_i] \le 1$ for all $i$. Let $j \in [n]$ satisfy $X_j = \max_{i \in [n]} X_i$.",
        r"\E[X_j] \le 1",
    ),
    (r"Let $T = \min\{t : X_t \le 0\}$.", r"\E[\sum_{t=1}^T X_t] = \sum_{t=1}^T \E[X_t]"),
    (
        r"Let $N$ be the number of times that $a$ is pulled.",
        r"\E[\sum_{t=1}^N X_t] = \sum_{t=1}^N \E[X_t]",
    ),
    ("", r"\E_{z_i'}[\ell(A(S^{(i)}), z_i)] = \ell(A(S^{(i)}), z_i)"),
    (r"Let $v$ be the output on $S'$.", r"\E_{S'}[\|w - v\|] = \|w - v\|"),
    ("", r"\E_{S'}[f(z_{n+1})] = f(z_{n+1})"),
    (
        r"Take Rademacher signs, and $Z(f) = \sum_{i=1}^n \sigma_i f(x_i)$.",
        r"\E_\sigma[Z(f)^2] = (\E_\sigma[Z(f)])^2",
    ),
    (
        r"Take Rademacher signs.",
        r"\E_\sigma[\langle w, \sigma \rangle] = \langle w, \E_\sigma[\sigma] \rangle",
    ),
    (r"Let $p^* = \min_x f(x)$ subject to $Ax = b$.", r"p^* \le f(y)"),
    (r"Let $p^* = \min_x (f(x) + g(x))$ subject to $Ax = b$.", r"p^* \le f(y) + g(y)"),
    (r"Let $x^* = \arg\min_x f(x)$, where the minimum is over $\mathcal{X}$.", r"f(x^*) \le f(y)"),
    (r"Let $x^* = \arg\min_x f(x)$, $x \in \mathcal{X}$.", r"f(x^*) \le f(y)"),
    (
        r"Let $u = \arg\min_x (f(x) + g(x))$, where $x$ ranges over the simplex.",
        r"f(u) + g(u) \le f(y) + g(y)",
    ),
    (
        r"Let $\lambda \ge 0$ be the dual variable.",
        r"\max_\lambda (\lambda g - \frac{\lambda^2}{2}) = \frac{g^2}{2}",
    ),
    (r"Let $\eta \in (0, 1/L]$.", r"\min_{\eta} (L \eta^2 - 4\eta) \le -4/L"),
    (r"Let $A$ be an $n \times d$ matrix.", r"\det(A^\top A) = \det(A A^\top)"),
    (r"Let $A \in \mathbb{R}^{d \times d}$.", r"\det(U^\top A U) = \det(U^\top U) \det(A)"),
    ("", r"X (X^\top X)^{-1} X^\top y = y"),
    (r"Let $u \in C_t$ for some $t$.", r"\sum_{t=1}^T f(u) \le \sum_{t=1}^T \sup_{w \in C_t} f(w)"),
    (r"Fix $i$ and let $x \in B_i$.", r"\sum_{i=1}^n f(x) \le \sum_{i=1}^n \sup_{w \in B_i} f(w)"),
    (r"Assume $\|u\| \le 1$ for all $u \in W$. Let $u \notin W$.", r"f(u) \le \sup_{w \in W} f(w)"),
    (r"Assume $\|u\| \le 1$ for all $u \in W$. Let $u = v - \eta g$.", r"\|u\| \le 1"),
    ("", r"\Pr(\max_{i \in S_t} X_i > c) \le \sum_{i \in S_t} \Pr(X_i > c)"),
    (
        r"Let $S = \{i : X_i > c\}$.",
        r"\Pr(\exists i \in S: X_i > c) \le \sum_{i \in S} \Pr(X_i > c)",
    ),
    ("", r"\Pr(\max_{1 \le t \le \tau} X_t > c) \le \sum_{t=1}^\tau \Pr(X_t > c)"),
    ("", r"\Pr(\sup_{t \in [0,1]} X(t) > c) \le \sum_{t \in [0,1]} \Pr(X(t) > c)"),
    (
        r"Let $F(w) = \E_S[L(w,S)]$. Let $\hat w = \arg\min_w L(w,S)$.",
        r"F(\hat w) = \E_S[L(\hat w,S)]",
    ),
    (
        r"Let $F(w) = \E_{\xi}[f(w,\xi)]$ and $w_{t+1} = w_t - g(w_t,\xi)$.",
        r"F(w_{t+1}) = \E_{\xi}[f(w_{t+1},\xi)]",
    ),
    (r"Let $F(w) = \E[\ell(w,z)]$ and $u = w - \eta g(z)$.", r"F(u) = \E[\ell(u,z)]"),
    (
        r"Let $p \in \mathbb{R}^K$ and $k < K$.",
        r"\E_{i \sim p}[\ell_i] = \sum_{i=1}^{k} p_i \ell_i",
    ),
    ("", r"\E_{i \sim P_{j}}[a_i] = \sum_{i=1}^{n} P_{i,j} a_i"),
    (r"Let $z = (x,y)$.", r"\sum_{z \in S} \ell(h(x),y) = |S| \ell(h(x),y)"),
    (r"For an edge $e = (i,j)$,", r"\sum_{e \in E} (x_i - x_j)^2 = |E| (x_i - x_j)^2"),
    (r"Let $\mathcal{G}$ be the good event.", r"\E[X] = \E[\E[X | \mathcal{G}]]"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("words", "formula"), SLIPS)
def test_it_is_not_proved(last, words, formula):
    assert last(words, formula, 10).status in ("unread", "undecided", "unsupported")
