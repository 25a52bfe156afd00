"""What users type: each reading, each refusal, and that the echo reads back the same."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest

from proofcheck import InputError
from proofcheck.numbers import exact_number, exact_text
from proofcheck.tools.intervals.box import exact_box, parse_box
from proofcheck.tools.reading import parse_condition, parse_expression
from proofcheck.tools.reading.grammar import MAX_DEPTH
from proofcheck.tools.reading.printing import condition_text, latex, text
from proofcheck.tools.reading.tree import (
    OF_ONE,
    OF_SEVERAL,
    Call,
    Chain,
    Junction,
    Name,
    Number,
    variables,
)

x, y = Name("x"), Name("y")


def number(value):
    return Number(Fraction(value))


def test_the_tree_is_what_was_typed():
    assert parse_expression("0.1") == number("1/10")
    assert parse_expression("1e-400") == number(Fraction(1, 10**400))
    assert parse_expression("x/x") == Call("/", (x, x))
    assert parse_expression("-x^2") == Call("neg", (Call("^", (x, number(2))),))
    assert parse_expression("e^pi") == Call("^", (Call("e"), Call("pi")))


@pytest.mark.parametrize(
    "typed, meant",
    [
        ("x**2", "x^2"),
        ("x²y", "(x^2)*y"),
        ("x^2 y^2 z", "((x^2)*(y^2))*z"),
        ("x^(1/2) (1-x)", "(x^(1/2))*(1-x)"),
        ("e^x sin(x)", "(e^x)*sin(x)"),
        ("x*-x + x * -x + 2* -x", "x*(-x) + x*(-x) + 2*(-x)"),
        ("x^2/2 + x^3/6 + x^3/24", "x^2/2 + x^3/6 + x^3/24"),
        ("a^p/p + (x^1)/n + (x^1)/(n + 1) + x^11/n", "a^p/p + (x^1)/n + (x^1)/(n + 1) + x^11/n"),
        ("x^3 / 2 + x^3/2^n + x^11/3 + x^1.5/2", "(x^3)/2 + x^3/2^n + x^11/3 + x^1.5/2"),
        ("3x10 + 3*x10^2 + 3x1^2", "3*x10 + 3*(x10^2) + 3*(x1^2)"),
        ("2^3^2", "2^(3^2)"),
        ("10^-3", "10^(-3)"),
        ("x-y-1", "(x-y)-1"),
        ("x/y/2", "(x/y)/2"),
        ("1/2*x", "(1/2)*x"),
        ("2x^2", "2*(x^2)"),
        ("2e^x", "2*(e^x)"),
        ("2e-3", "0.002"),
        ("2e-x", "(2*e)-x"),
        ("2πx", "(2*pi)*x"),
        ("(1−x)(1+x)", "(1-x)*(1+x)"),
        ("2|x|", "2*abs(x)"),
        ("||x| - |y||", "abs(abs(x) - abs(y))"),
        ("ln(x)·y", "log(x)*y"),
        (" sin (x)\n", "sin(x)"),
    ],
)
def test_readings(typed, meant):
    assert parse_expression(typed) == parse_expression(meant)


def test_every_other_name_is_one_variable():
    names = {"N", "S", "E", "I", "beta", "lambda", "x1", "x2", "x_in", "θ_0", "α1", "ϵ", "order"}
    assert variables(parse_expression("*".join(names))) == names


@pytest.mark.parametrize(
    "typed, column, cause",
    [
        ("1/2x", 4, "a/(b*c) or (a/b)*c"),
        ("e^2x", 4, "a^(b*c) or (a^b)*c"),
        ("x^2y^2", 4, "a^(b*c) or (a^b)*c"),
        ("e^-a t", 6, "a^(-b*c) or (a^-b)*c"),
        ("1/x^2 y", 7, "a/(b*c) or (a/b)*c"),
        ("x* - x", 1, "call it x_star"),
        ("2 + θ*+ y", 5, "call it θ_star"),
        ("x** -x", 1, "is x** one variable?"),
        ("x^1/2", 2, "a^(1/2), or (a^1)/2"),
        ("2(x+1)**3/2", 7, "a^(3/2), or (a^3)/2"),
        ("x^1/n", 2, "a^(1/n), or (a^1)/n"),
        ("x^-1/p_1", 2, "a^(-1/p_1)"),
        ("x^1/(n + 1)", 2, "a^(1/(n + 1))"),
        ("x^1/(((n)))", 2, "a^(1/(((n))))"),
        ("x^1/log(n)", 2, "a^(1/log(n))"),
        ("n^-1/2", 2, "a^(-1/2)"),
        ("x ^ 1 / 30", 3, "a^(1/30)"),
        ("3x10^2", 2, "sign of multiplication?"),
        ("1.5 X10⁻³", 4, "If X10 is a variable"),
        ("x(1-x)", 1, "write x*(...)"),
        ("|x|y|z|", 4, "could open or close"),
        ("1 + Sin(x)", 5, "Did you mean sin?"),
        ("sin x", 1, "write sin(...)"),
        ("log(x, 2)", 1, "one argument"),
        ("max(x)", 1, "two arguments or more"),
        ("sin(pi*x", 4, "never closed"),
        ("x +", 4, "ends too soon"),
        ("0,5*x", 2, "with a point"),
        ("1 000", 3, "operator is missing"),
        ("1_000", 2, "not part of an expression"),
        ("x < 1", 3, "a number is needed"),
        ("x and y", 3, "a number is needed"),
        ("np.sin(x)", 3, "without its module"),
        (r"\sin x", 1, "not LaTeX"),
        ("9^9^9", 2, "387,420,489, and the limit is 1,000"),
        ("1e999999999", 1, "limit of 1,000"),
        ("(1e999)^999", 8, "the limit is 10,000"),
        ("-" * 200 + "x", 200 - MAX_DEPTH, "the limit is 150"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_refusal_points_at_the_column(typed, column, cause):
    with pytest.raises(InputError) as refusal:
        parse_expression(typed)
    first, shown, pointer = str(refusal.value).splitlines()
    assert first.startswith(f"column {column}: ") and cause in first
    assert shown.ljust(len(pointer))[len(pointer) - 1] == f"{typed} "[column - 1]


def test_length_is_limited_and_brackets_are_free():
    assert parse_expression("(" * 2000 + "x" + ")" * 2000) == x
    with pytest.raises(InputError, match="5,001 characters, and the limit is 5,000"):
        parse_expression("x" * 5001)


def test_conditions():
    first, second = Chain((number(0), x, number(1)), ("<", "<=")), Chain((x, y), ("!=",))
    assert parse_condition("0 < x ≤ 1") == first
    both = Junction("and", (first, second))
    assert parse_condition("x≠y or 0<x<=1 and x != y") == Junction("or", (second, both))
    assert variables(both) == {"x", "y"}


@pytest.mark.parametrize(
    "typed, echoed",
    [
        ("-log(x) ≥ 1 - x", "-log(x) >= 1 - x"),
        ("x^2/3 < (2x^3)/2", "x^2/3 < (2*x^3)/2"),
        ("2e-1 > 4", "0.2 > 4"),
        ("sqrt(x^2) == x", "sqrt(x^2) = x"),
        ("|x|<|y|", "abs(x) < abs(y)"),
        ("((x+1)*2 < y)", "(x + 1)*2 < y"),
        ("((x) < 0 or x > 1) and (y = 2)", "(x < 0 or x > 1) and y = 2"),
        ("x < 0 or x > 1 and y = 2", "x < 0 or (x > 1 and y = 2)"),
    ],
)
def test_a_condition_is_echoed_as_it_was_read(typed, echoed):
    assert condition_text(parse_condition(typed)) == echoed
    assert parse_condition(echoed) == parse_condition(typed)


@pytest.mark.parametrize(
    "typed, message",
    [
        ("x + 1", "column 6: a relation such as <= is missing"),
        ("x and y > 0", "column 3: a relation such as <= is missing"),
        ("x <", "column 4: the expression ends too soon"),
        ("a != b != c", "column 3: in a chain"),
        ("(x < 1) + 1 > 0", "column 9: '\\+' is out of place"),
        ("x > 0 => y > 0", "column 8: '>' is out of place"),
        ("x > 0 && y > 0", "Write the word and"),
        ("x>0 or (" * 200 + "x>0" + ")" * 200, "the limit is 150"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_condition_is_refused(typed, message):
    with pytest.raises(InputError, match=message):
        parse_condition(typed)


def random_tree(random, depth):
    if depth == 0:
        return random.choice([x, Name("θ_0"), Call("e"), number(2), number("1.5"), Name("N")])
    function = random.choice([*"+-*/^" * 5, *["neg"] * 5, *OF_ONE, *OF_SEVERAL])
    count = 1 if function in ("neg", *OF_ONE) else 2
    return Call(function, tuple(random_tree(random, random.randrange(depth)) for _ in range(count)))


def test_the_echo_reads_back_the_same():
    random = Random(1)
    for tree in [random_tree(random, 4) for _ in range(500)]:
        assert parse_expression(text(tree)) == tree
        assert latex(tree).isascii()


def random_condition(random, depth):
    if depth == 0:
        relations = random.choice([("!=",), ("=",), ("<", "<="), (">",), (">=", ">")])
        return Chain(tuple(random_tree(random, 1) for _ in range(len(relations) + 1)), relations)
    parts = [random_condition(random, random.randrange(depth)) for _ in range(random.randint(2, 3))]
    return Junction(random.choice(["and", "or"]), tuple(parts))


def test_different_trees_never_print_alike():
    random = Random(3)
    trees = {random_tree(random, random.randint(1, 4)) for _ in range(6000)}
    assert len(trees) == len(set(map(text, trees))) == len(set(map(latex, trees))) > 3000
    for condition in [random_condition(random, 3) for _ in range(100)]:
        assert parse_condition(condition_text(condition)) == condition


def test_any_text_is_read_or_refused():
    random, read = Random(2), 0
    pieces = [*"x21e.+-*/^()||,<= ²π_", "sin(", "max(", " and ", " or "]
    for _ in range(3000):
        typed = "".join(random.choices(pieces, k=random.randint(1, 6)))
        for parse, echo in ((parse_expression, text), (parse_condition, condition_text)):
            try:
                tree = parse(typed)
            except InputError:
                continue
            read += 1
            assert parse(echo(tree)) == tree
    assert read > 100


def test_latex():
    tree = parse_expression("-|x1|/(θ_k + beta)^(1e-9) + relu(a_b_c)")
    assert latex(tree) == (
        r"-\lvert x_{1} \rvert / (\theta_{k} + \beta)^{1 \cdot 10^{-9}}"
        r" + \operatorname{relu}(\mathit{a\_b\_c})"
    )


@pytest.mark.parametrize(
    "box", ["-0.1,1", "[−1/10, 1]", (-0.1, 1), ["-1e-1", "1"], np.array([-0.1, 1], np.float32)]
)
def test_a_box_is_exact(box):
    assert exact_box(box) == (Fraction(-1, 10), 1)


@pytest.mark.parametrize(
    "box, message",
    [("1,-1", "--box=-1,1"), ("1,1", "single point"), ("0,5,1", "one comma"), ("0,inf", "'inf'")],
)
def test_a_bad_box_is_refused(box, message):
    with pytest.raises(InputError, match=message):
        parse_box(box)


@pytest.mark.parametrize(
    "box, meant",
    [
        ("0,pi", "0,3.141592653589794"),
        ("-pi/2,2*pi", "-1.570796326794897,6.283185307179587"),
        ("[sqrt(2), 2π]", "1.414213562373095,6.283185307179587"),
        ("10^-3,1", "0.001,1"),
    ],
)
def test_a_formula_in_a_box_gets_the_decimals_that_contain_it(box, meant):
    with pytest.raises(InputError, match=f"--box={meant}, which contains it"):
        parse_box(box)
    assert parse_box(meant)


def test_a_formula_in_a_pair_gets_its_decimal():
    with pytest.raises(InputError, match=r"0,3\.141592653589794"):
        exact_box((0, "pi"))


def test_numbers_read_back():
    for value in map(Fraction, ("1/3", "-5/8", "1e30", "1e-30", "0", "4096")):
        assert exact_number(exact_text(value), "it") == value
    with pytest.raises(InputError, match="it: 'nan' is not a finite number"):
        exact_number(float("nan"), "it")


@pytest.mark.parametrize(
    ("function", "left", "right", "shown"),
    [
        ("^", "-2", "2", "(-2)^2"),
        ("^", "2", "1/3", "2^(1/3)"),
        ("/", "1", "1/3", "1/(1/3)"),
        ("-", "1", "-2", "1 - (-2)"),
        ("+", "-1/3", "1/3", "-1/3 + 1/3"),
    ],
)
def test_a_computed_number_is_bracketed_where_it_would_be_misread(function, left, right, shown):
    node = Call(function, (Number(Fraction(left)), Number(Fraction(right))))
    assert text(node) == shown
    assert ("(" in latex(node)) == ("(" in shown and shown != "2^(1/3)")
