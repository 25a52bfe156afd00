"""The numbers below P^m are the tuples of m digits in base P."""

from proofcheck.authoring import *
from proofcheck.library import sums
from proofcheck.library.functions import integer_power

from ..notation import P, j, k, m, n, q

kappa = symbol("kappa", Function(Int, Int))  # a tuple of digits

digit = define(
    "digit",
    [m, j, q],
    lambda digit: If(m <= 0, 0, If(q == m - 1, j % P, digit(m - 1, j // P, q))),
    sort=Int,
    domain=P >= 1,
    meaning="Digit $q$ of $j$, written with $m$ digits in base $P$; the highest comes first.",
)

number = define(
    "number",
    [m, kappa],
    lambda number: If(m <= 0, 0, number(m - 1, kappa) * P + kappa(m - 1)),
    sort=Int,
    meaning="The number whose $m$ digits in base $P$ are $kappa$.",
)


@lemma("partition.digit_range", given=[P >= 1], then=digit(m, j, q).below(P))
def digit_range(p: Proof) -> None:
    natural = p.induct("by induction", ForAll([n >= 0, k], digit(n, k, q).below(P)), digit)
    p.qed(natural(m, j), digit)


_are_digits = ForAll(q.below(m), kappa(q).below(P))
_spelt = And(
    number(m, kappa).below(P**m), ForAll(q.below(m), digit(m, number(m, kappa), q) == kappa(q))
)


@lemma("partition.digits_onto", given=[P >= 1, m >= 0, _are_digits], then=_spelt)
def digits_onto(p: Proof) -> None:
    shorter, longer = number(n, kappa), number(n + 1, kappa)
    with p.prove(
        "append a digit",
        ForAll(n.below(m), Implies(_spelt.at(m=n), _spelt.at(m=n + 1))),
    ) as appended:
        p.have("it is a digit", kappa(n).below(P))
        value = p.have("the number grows by one place", longer == shorter * P + kappa(n), number)
        size = p.have("so does the bound", P ** (n + 1) == P**n * P, integer_power)
        p.have("it stays in range", longer.below(P ** (n + 1)), value, size)
        split = p.have(
            "division undoes this",
            And(longer // P == shorter, longer % P == kappa(n)),
            value,
            sums.digits(P, shorter, kappa(n)),
        )
        p.qed(split, digit)
    empty = p.have("with no digits", _spelt.at(m=0), number, integer_power)
    law = ForAll(n >= 0, Implies(n <= m, _spelt.at(m=n)))
    p.qed(p.induct("by induction", law, empty, appended(n))(m))


_one_to_one = ForAll(
    [j.below(P**m), k.below(P**m)],
    Implies(ForAll(q.below(m), digit(m, j, q) == digit(m, k, q)), j == k),
)


@lemma("partition.digits_differ", given=[P >= 1, m >= 0], then=_one_to_one)
def digits_differ(p: Proof) -> None:
    with p.prove(
        "append a digit", ForAll(n >= 0, Implies(_one_to_one.at(m=n), _one_to_one.at(m=n + 1)))
    ) as appended:
        size = p.have("the bound grows by one place", P ** (n + 1) == P**n * P, integer_power)
        ranged = p.have(
            "the quotients are in range",
            And((j // P).below(P**n), (k // P).below(P**n)),
            size,
        )
        last = p.have(
            "the last digits agree",
            j % P == k % P,
            digit(n + 1, j, n) == digit(n + 1, k, n),
            digit,
        )
        rest = p.have(
            "so do the others",
            ForAll(q.below(n), digit(n, j // P, q) == digit(n, k // P, q)),
            digit(n + 1, j, q) == digit(n + 1, k, q),
            digit,
        )
        shorter = p.have("shorter numbers differ in a digit", _one_to_one.at(m=n))
        p.qed(
            last,
            p.have(
                "so the quotients agree",
                j // P == k // P,
                rest,
                shorter(j // P, k // P),
                ranged,
                only=True,
            ),
        )
    empty = p.have("with no digits", _one_to_one.at(m=0), integer_power)
    natural = p.induct(
        "by induction", ForAll(n >= 0, _one_to_one.at(m=n)), empty(j, k), appended(n, j, k)
    )
    p.qed(natural(m, j, k))
