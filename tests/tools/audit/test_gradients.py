"""The gradient of a function that the paper defines."""

import pytest

VECTORS = r"Let $x, y, b, a_i \in \mathbb{R}^d$ and $A \in \mathbb{R}^{d \times d}$."

# A function, its gradient at y, and a near miss.
GRADIENTS = [
    (r"\frac12 \|x - b\|^2", "y - b", "2 y - 2 b"),
    (r"\|A x - b\|^2", r"2 A^\top (A y - b)", r"2 A (A y - b)"),
    (r"x^\top A x - b^\top x / 3", r"A y + A^\top y - b / 3", "2 A y - b / 3"),
    (r"\frac1n \sum_{i=1}^n g_i(x)", r"\frac1n \sum_{i=1}^n \nabla g_i(y)", r"\nabla g_1(y)"),
    (r"g(A x) + \frac{c}{2} \|x\|^2", r"A^\top \nabla g(A y) + c y", r"\nabla g(A y) + c y"),
    (r"(c - b^\top x)^2", r"-2 (c - b^\top y) b", r"2 (c - b^\top y) b"),
    (r"\log(1 + e^{b^\top x})", r"\frac{e^{b^\top y}}{1 + e^{b^\top y}} b", r"e^{b^\top y} b"),
    (r"\langle b, (b^\top x) x \rangle", r"2 (b^\top y) b", r"(b^\top y) b"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("function", "gradient", "miss"), GRADIENTS)
def test_a_gradient_follows_from_the_definition_and_a_near_miss_does_not(
    last, function, gradient, miss
):
    words = f"{VECTORS} Let $f(x) = {function}$."
    assert last(words, rf"\nabla f(y) = {gradient}").status == "proved"
    assert last(words, rf"\nabla f(y) = {miss}", seconds=5).status != "proved"


@pytest.mark.parametrize(
    "words",
    [
        r"Let $r = A x - b$ and $f(x) = \|r\|^2 + \|x\|^2$.",
        r"Let $f(x) = \sqrt{\|x\|^2}$.",
        r"Let $f(x) = \|x - r\|^2$, where the residual depends on the point.",
        r"Let $f(x) = g_x + \|x\|^2$.",
        r"Let $f(x) = x_1 + \|x\|^2$, where $x_1 \in \mathbb{R}$.",
        r"Let $f(x) = \|x\|_1 + \|x\|^2$.",
        r"Let $f(x) = \|x\|^2$ for all $x \ge 0$.",
        r"Suppose that $f(y) = \|y\|^2$.",
    ],
)
def test_no_gradient_is_drawn_from_a_hidden_dependence_or_from_some_points(last, words):
    found = last(f"{VECTORS} {words}", r"\nabla f(y) = 2 y", seconds=2)
    assert found.status != "proved"
    assert not [each for each in found.context if each.text.startswith("∇f")]


def test_a_proof_by_the_chain_rule_says_that_the_kernel_does_not_check_that_rule(last):
    found = last(rf"{VECTORS} Let $f(x) = \|x\|^2$.", r"\nabla f(y) = 2 y")
    assert found.status == "proved"
    assert found.reason == "Proved in the kernel. It rests on a law that the kernel does not check."
    origins = [each.origin for each in found.context if each.text.startswith("∇f")]
    assert origins == ["law, not checked by the kernel"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "true", "false"),
    [
        ("Let $f(x) = x^2 + 1$.", "f'(x) = 2 x", "f'(x) = 2 x + 1"),
        (r"Let $f(x) = \sqrt{x^2 + 1}$.", r"f'(y) = y / \sqrt{y^2 + 1}", r"f'(y) = 2 y / f(y)"),
        (
            r"Let $\phi(t) = f(x + t v)$.",
            r"\phi'(0) = \nabla f(x)^T v",
            r"\phi'(1) = \nabla f(x)^T v",
        ),
        (
            "Let $g(t) = f(x + t (y - x))$.",
            r"g'(t) = \langle \nabla f(x + t (y - x)), y - x \rangle",
            r"g'(t) = \langle \nabla f(x + t (y - x)), x - y \rangle",
        ),
    ],
)
def test_a_derivative_with_a_prime_follows_from_the_definition(last, words, true, false):
    assert last(words, true).status == "proved"
    assert last(words, false, seconds=5).status != "proved"
