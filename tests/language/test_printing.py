"""What is printed must read as the term. A separate reader, with school rules, reads it back."""

import re
from fractions import Fraction
from random import Random

import pytest

from proofcheck import (
    And,
    Bool,
    Exists,
    Expr,
    ForAll,
    Function,
    If,
    Iff,
    Implies,
    Int,
    Lambda,
    Not,
    Notation,
    Or,
    Real,
    Sum,
    Vector,
    define,
    exact,
    exp,
    floor,
    sqrt,
    symbol,
    symbols,
)
from proofcheck.checking.numeric.arithmetic import Unknown
from proofcheck.checking.numeric.deciding import enclose
from proofcheck.kernel import terms
from proofcheck.kernel.primitives import in_range, op
from proofcheck.language.expressions import as_term, named_values
from proofcheck.language.printing import factor_notation, text
from proofcheck.language.printing.dialects import Latex, Text
from proofcheck.language.printing.printer import Printer
from proofcheck.report.typesetting.indices import Indexing

j, k, N = symbols("j k N", Int)
x, w = symbols("x w", Real)
y = symbol("y", Vector)
g = define("g", [j], y(j) * w + k)  # k, w and y go unwritten
t = define("t", [N], lambda t: If(N <= 0, 0, If(y(N - 1) > y(t(N - 1)), N - 1, t(N - 1))), sort=Int)


class Terms:
    """Random terms, whose bound symbols are often named as other symbols are."""

    def __init__(self, seed):
        self.random = Random(seed)

    def pick(self, depth, leaves, nodes):
        if depth <= 0 or self.random.random() < 0.1:
            return self.random.choice(leaves)
        return self.random.choice(nodes)()

    def whole(self, depth):
        def part():
            return self.whole(depth - 1)

        nodes = [lambda: part() + part(), lambda: part() - part(), lambda: part() * part()]
        nodes += [lambda: -part(), lambda: part() // 2, lambda: part() % 3, lambda: t(part() % 3)]
        nodes += [lambda: If(self.formula(depth - 2), part(), part())]
        return self.pick(depth, [j, k, j, k, N, exact(0), exact(2), exact(-1)], nodes)

    def real(self, depth):
        def part():
            return self.real(depth - 1)

        def summed():
            index, size = self.range()
            return self.renamed(Sum(index.below(size), part()))

        nodes = [lambda: part() + part(), lambda: part() - part(), lambda: -part(), summed]
        nodes += [lambda: part() * part(), lambda: part() / part()] * 2
        nodes += [lambda: part() ** 2, lambda: abs(part()), lambda: part() * self.whole(depth - 1)]
        nodes += [lambda: y(self.whole(depth - 1)), lambda: g(self.whole(depth - 1))]
        nodes += [lambda: g(j).at(k=self.whole(depth - 1), w=part()), summed]
        nodes += [lambda: If(self.formula(depth - 2), part(), part())]
        return self.pick(
            depth, [x, w, y(j), y(k), exact(Fraction(2, 3)), exact(Fraction(-3))], nodes
        )

    def formula(self, depth):
        def part():
            return self.formula(depth - 1)

        def quantified():
            index, size = self.range()
            return self.renamed(self.random.choice([ForAll, Exists])(index.below(size), part()))

        def compared():
            side = self.random.choice([self.whole, self.real])
            relation = self.random.choice(["<", "<=", ">", ">=", "=", "!="])
            return Expr(op(relation, side(depth - 1).term, side(depth - 1).term))

        nodes = [lambda link=link: link(part(), part()) for link in (And, Or, Implies, Iff)]
        nodes += [lambda: Not(part()), quantified, quantified, compared, compared]
        return self.pick(depth, [j < k, j >= 0, x > w, j.below(N), k <= j, j > 0, x < 1], nodes)

    def range(self):
        index, other = self.random.sample([j, k], 2)
        return index, self.random.choice([N, exact(2), other, N - 1])

    def renamed(self, binder):
        """The same term, whose bound symbol asks for a name that may be in use."""
        *first, last = binder.term.args
        if isinstance(last, terms.Lambda):
            last = terms.Lambda(self.random.choice("jkNxg"), Int, last.body)
        return Expr(terms.apply(binder.term.head, *first, last))


SPELLINGS = {
    **{"Σ_{": r"\sum_{", "∀": r"\forall ", "∃": r"\exists ", "∈": r"\in ", "≤": r"\leq "},
    **{"≥": r"\geq ", "≠": r"\neq ", "⇒": r"\Rightarrow ", "⇔": r"\Leftrightarrow ", "·": ""},
    **{
        " and ": r"\wedge ",
        " or ": r"\vee ",
        "not ": r"\neg ",
        " mod ": r"\bmod ",
        "↦": r"\mapsto ",
    },
    **{"⌊": r"\lfloor ", "⌋": r"\rfloor ", ":=": r"\leftarrow ", ":": r"\colon "},
    **{"²": "^{2}", "³": "^{3}", "⁴": "^{4}", r"\,": " ", r"\cdot": " ", "\\ ": " ", "{}": ""},
    **{rf"\mathrm{{{word}}}": word for word in ("if", "then", "else")},
}
RELATIONS = {"<": "__lt__", ">": "__gt__", "=": "__eq__"}
RELATIONS |= {r"\leq": "__le__", r"\geq": "__ge__", r"\neq": "__ne__"}


class Reader:
    """Both dialects. It refuses what school rules leave in doubt, such as `a/b c`."""

    def __init__(self, source):
        for old, new in SPELLINGS.items():
            source = source.replace(old, new or " ")
        self.tokens = [*re.findall(r"\\[a-zA-Z]+|\\.|if|then|else|[A-Za-z]'*|\d+|\S", source), ""]
        self.scope = {str(each): each for each in (j, k, N, x, w, y)}

    def take(self, *options):
        return self.tokens.pop(0) if self.tokens[0] in options else None

    def until(self, closing):
        inside = self.formula()
        assert self.take(closing) is not None, self.tokens
        return inside

    def bound(self, closing, rest):
        name, outer = self.tokens.pop(0), self.scope
        index = symbol(f"bound{len(self.tokens)}", Int)
        if self.take("<"):
            size = self.modulo()
        else:
            assert self.take(r"\in") and self.take("[")
            size = self.until("]")
        assert not closing or self.take(closing)
        self.scope = {**outer, name: index}
        body, self.scope = rest(), outer
        return index.below(size), body

    def quantified(self, quantifier):
        def rest():
            if self.take(","):
                return self.quantified(quantifier)
            assert self.take(r"\colon")
            return self.formula()

        return quantifier(*self.bound("", rest))

    def formula(self):
        if word := self.take(r"\forall", r"\exists"):
            return self.quantified(ForAll if word == r"\forall" else Exists)
        left = self.connected()
        if link := self.take(r"\Rightarrow", r"\Leftrightarrow"):
            return (Implies if link == r"\Rightarrow" else Iff)(left, self.connected())
        return left

    def connected(self):
        parts, link = [self.relation()], self.tokens[0]
        while link in (r"\wedge", r"\vee") and self.take(link):
            parts.append(self.relation())
        return parts[0] if len(parts) == 1 else (And if link == r"\wedge" else Or)(*parts)

    def relation(self):
        if self.take(r"\neg"):
            return Not(self.atom())
        left, links = self.modulo(), []
        if self.take(r"\in"):
            assert self.take("[")
            return left.below(self.until("]"))
        while word := self.take(*RELATIONS):
            right = self.modulo()
            links, left = [*links, getattr(left, RELATIONS[word])(right)], right
        return And(*links) if links else left

    def modulo(self):
        left = self.sum()
        return left % self.power() if self.take(r"\bmod") else left

    def sum(self):
        total = -self.term() if self.take("-") else self.term()
        while sign := self.take("+", "-"):
            total = total + self.term() if sign == "+" else total - self.term()
        return total

    def term(self):
        if self.take(r"\sum"):
            assert self.take("_") and self.take("{")
            return Sum(*self.bound("}", self.term))
        product = self.power()
        if re.fullmatch(r"[A-Za-z]'*|\d+|\(|\\(lvert|lfloor|dfrac|sum)", self.tokens[0]):
            return product * self.term()
        return product / self.power() if self.take("/") else product

    def power(self):
        if self.take(r"\dfrac"):
            assert self.take("{")
            return self.until("}") / (self.take("{") and self.until("}"))
        base = self.atom()
        if self.take("^"):
            assert self.take("{")
            return base ** int(self.until("}").term.value)
        return base

    def atom(self):
        token = self.tokens.pop(0)
        if token == "(" and self.take("if"):
            return If(self.until("then"), self.until("else"), self.until(")"))
        if token in ("(", r"\lvert", r"\lfloor"):
            inside = self.until({"(": ")", r"\lvert": r"\rvert", r"\lfloor": r"\rfloor"}[token])
            return inside if token == "(" else (abs if token == r"\lvert" else floor)(inside)
        if token.isdigit():
            return exact(int(token))
        if token in self.scope and self.scope[token].term.sort != Vector:
            return self.scope[token]
        argument = (
            self.until("]")
            if self.take("[")
            else self.take("_") and self.take("{") and self.until("}")
        )
        if token in self.scope:
            return self.scope[token](argument)
        constant, values = {"g": g, "t": t}[token], dict(self.scope)
        if closing := {"{": "}", r"\{": r"\}", None: None}[self.take("{", r"\{")]:
            while not self.take(closing):
                name, _ = self.tokens.pop(0), self.tokens.pop(0)
                values[name] = self.formula()
                self.take(",")
        return constant.at(**{each.name: values[each.name] for each in constant.term.free})(
            argument
        )


class Bars(Text):
    """As a terminal has it, but with bars that tell left from right."""

    def template(self, notation):
        return notation.text.replace("|$x|", r"\lvert $x \rvert")


def value(term, point):
    if term.sort == Bool:
        term = as_term(If(Expr(term), 1, 0))
    try:
        names = {each.name for each in term.free}
        found = enclose(term, named_values(term.free, {n: point[n] for n in names}))
    except Unknown:
        return None
    return found.lower, found.upper


def points(seed):
    random = Random(seed)
    for _ in range(3):
        x, w, *y = [Fraction(random.randint(-30, 30), 7) for _ in range(4)]
        indices = {name: random.randint(-1, 3) for name in "jk"}
        yield dict(
            indices, N=random.randint(2, 3), x=x, w=w, y=Lambda(j, y[0] * j * j + y[1] * j + 1)
        )


def random_term(seed):
    maker = Terms(seed)
    return (maker.real if seed % 2 else maker.formula)(4).term


@pytest.mark.parametrize(
    "printer",
    [Printer(Bars()), Printer(Latex()), Printer(Latex(), stacked=True)],
    ids=["text", "inline", "stacked"],
)
def test_a_printed_term_reads_back_with_the_same_value(printer):
    compared = 0
    for seed in range(200):
        term = random_term(seed)
        printed = printer.print(term)
        read = Reader(printed).until("").term
        for point in points(seed):
            expected = value(term, point)
            assert expected is None or value(read, point) == expected, printed
            compared += expected is not None
    assert compared > 450


def windowed(term):
    """Each quantifier within 0 .. 5, which holds every range here, so that it can be evaluated."""
    if isinstance(term, terms.Lambda):
        return terms.Lambda(term.name, term.argument, windowed(term.body))
    head, args = terms.spine(term)
    name, args = getattr(head, "name", ""), [windowed(arg) for arg in args]
    if name in ("forall", "exists"):
        window = in_range(terms.Bound(0, Int), as_term(6))
        body = op("implies" if name == "forall" else "and", window, args[0].body)
        args = [terms.Lambda("j", Int, body)]
    return terms.apply(head, *args)


def test_counting_from_one_keeps_every_value():
    compared = 0
    for seed in range(200):
        term = random_term(seed)
        # Any choice of which symbols are indices must be exact, so the choice is random too.
        chosen = Random(seed).sample([j, k, N, t(N)], seed % 5)
        indexing = Indexing([y(each).term for each in chosen], first=1)
        translated = windowed(indexing.translated(term))
        for point in points(seed):
            values = named_values(term.free, {each.name: point[each.name] for each in term.free})
            shifted = {s.name: Expr(indexing.value_of(s, v)) for s, v in values.items()}
            expected = value(term, point)
            assert expected is None or value(translated, shifted) == expected, text(term)
            compared += expected is not None
    assert compared > 450


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (ForAll(j.below(N), y(j) <= y(0)), r"\forall j \in [N]\colon y_{j} \leq y_{1}"),
        (Sum(j.below(N), y(j) * j), r"\sum_{j \in [N]} y_{j}\,(j - 1)"),
        (Sum(j.below(k), y(N - 1)), r"\sum_{j \in [k - 1]} y_{N}"),
        (y(k // 2), r"y_{\lfloor (k - 1)/2 \rfloor + 1}"),
        (And(0 <= N, N < 3), r"0 \leq N < 3"),
        (k < N, r"k \leq N"),
    ],
)
def test_counting_from_one_shifts_subscripts_and_ranges(formula, expected):
    indexing = Indexing([y(j).term, y(k).term], first=1)
    assert Printer(Latex(), first_index=1).print(indexing.translated(formula.term)) == expected


def notated(latex, *arguments):
    return define("f", arguments, sum(arguments[1:], x), notation=Notation("f", latex))


U = symbol("U", Function(Vector, Bool))
a = symbol("a", Function(Int, Int, Real))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (exp(x) ** 2, r"(\mathrm{e}^{x})^{2}"),
        (exp(exp(x)), r"\exp(\mathrm{e}^{x})"),
        (symbol("x'", Vector)(j) ** 2, r"x'_{j}{}^{2}"),
        (symbol("W_K", Vector)(j), r"(W_{K})_{j}"),
        (symbol("a_b_c", Real) - symbol("a_bc", Real), r"\mathrm{a\_b\_c} - a_{\mathrm{bc}}"),
        (notated("$x + $w", x, w)(1, 2) * x, r"(1 + 2)\,x"),
        (notated("$x^{2}", x)(w + 1), "(w + 1)^{2}"),
        (notated("$x_{0}", x)(y(j)), "(y_{j})_{0}"),
        (notated("f($x)", x, w)(1, 2), r"f(1)\{w \leftarrow 2\}"),
        (ForAll(y, Implies(U(y), Not(U(a(j))))), r"\forall y \in U\colon \neg (a_{j} \in U)"),
        (Lambda(y, y(0) > x), r"\{y : y_{0} > x\}"),
    ],
)
def test_latex(formula, expected):
    assert Printer(Latex()).print(formula.term) == expected


def test_a_long_root_can_break():
    long = sum((y(index) for index in range(12)), x)
    assert Printer(Latex()).print(sqrt(long).term).endswith("y_{11})^{1/2}")


def test_a_bound_symbol_of_an_unusual_sort_says_so():
    formula = ForAll([j > 0, x > 0], x > j).term
    printer = Printer(Latex(), sorts={"j": Int, "x": Vector})
    assert printer.print(formula).startswith(r"\forall j > 0, x \in \mathbb{R}\colon x > 0 \Right")


def test_a_factor_has_brackets_in_both_dialects():
    assert factor_notation((symbol("eps", Real) + 1).term) == Notation(
        "(ε + 1)", r"(\varepsilon + 1)"
    )
