"""Sets and functions of `d x n` matrices, or of pairs of them, seen in the space of their entries.

A matrix is a function of all rows and columns, so each notion also says that nothing reads past the
`d x n` entries.
"""

from proofcheck.authoring import *

from .norms import NormAtMost, p
from .topology import Compact, ContinuousOn

Entries = Function(Int, Int, Real)

d, n, d_out, r, c, q = symbols("d n d_out r c q", Int)
kappa = symbol("kappa", Real)
z = symbol("z", Vector)
Z, Z_K, Z_Q = symbols("Z Z_K Z_Q", Entries)

entry = [r.below(d_out), c.below(n)]  # of an output

mat = define(
    "mat",
    [z, r, c],
    z(r * n + c),
    meaning="The matrix of $n$ columns that the coordinates of $z$ fill, row by row.",
    transparent=True,
    sizes=dict(r=d, c=n),
)


def equal(first: Expr, second: Expr) -> Expr:
    return ForAll([r.below(d), c.below(n)], first(r, c) == second(r, c))


class Space:
    """The values of some matrices `inputs`. A vector `z` of `m` numbers lists those `listed`."""

    def __init__(self, name: str, words: str, inputs: list[Expr], listed: list[Expr], m: Expr):
        self.inputs, self.listed, self.m = inputs, listed, m
        self.lists = And(*map(equal, inputs, listed))
        sorts = [Entries for _ in inputs]
        U, f = symbol("U", Function(*sorts, Bool)), symbol("f", Function(*sorts, Entries))
        g = symbol("g", Function(*sorts, Real))
        self.U, self.f = U, f
        shapes = [(d, n) for _ in inputs]
        self.flat_U, self.flat_f = self.flat(U), self.flat(f)

        self.same_members = ForAll([*inputs, z], Implies(self.lists, Iff(U(*inputs), U(*listed))))
        self.Compact = define(
            f"Compact{name}",
            [U],
            And(self.same_members, Compact(m, self.flat_U)),
            meaning=f"The set $U$ of {words} is compact in the Euclidean space of their entries. "
            "Membership of $U$ depends only on those entries.",
            notation=Notation("Compact($U)", r"\mathrm{Compact}($U)"),
            phrase="$U is compact",
            sizes=dict(U=shapes),
        )
        same = ForAll(entry, f(*inputs, r, c) == f(*listed, r, c))
        self.same_values = ForAll([*inputs, z], Implies(And(self.lists, U(*inputs)), same))
        each = ContinuousOn(m, self.flat_U, Lambda(z, f(*listed, r, c)))
        self.Continuous = define(
            f"Continuous{name}",
            [U, f],
            And(self.same_values, ForAll(entry, each)),
            meaning=f"On the set $U$ of {words}, each entry of $f$ is a continuous function of "
            "their entries, and of nothing else.",
            notation=Notation("Continuous($f on $U)", r"\mathrm{Continuous}($f \mid $U)"),
            phrase="$f is continuous on $U",
            sizes=dict(U=shapes, f=[*shapes, d_out, n]),
        )
        self.NormAtMost = define(
            f"NormAtMost{name}",
            [U, p, g, kappa],
            NormAtMost(m, self.flat_U, p, self.flat(g), kappa),
            meaning=f"On the set $U$ of {words}, with the Lebesgue measure of their entries, $g$ "
            "is measurable, and its norm with exponent $p$ is at most $kappa$.",
            notation=Notation(
                "(‖$g‖_[$p, $U] ≤ $kappa)", r"(\lVert $g \rVert_{L_{$p}($U)} \le $kappa)"
            ),
            sizes=dict(U=shapes, g=shapes),
        )

    def flat(self, function: Expr) -> Expr:
        """The same set or function, of the vector that lists the inputs."""
        return Lambda(z, function(*self.listed))


singles = Space("Matrices", "matrices", [Z], [mat(z)], d * n)
pairs = Space(
    "Pairs", "pairs of matrices", [Z_K, Z_Q], [mat(z), mat(Lambda(q, z(d * n + q)))], 2 * d * n
)


def _by_rows(entries: Expr) -> Expr:
    return Lambda(q, entries(q // n, q % n))


@lemma(
    "matrices.position", given=[c.below(n)], then=And((r * n + c) // n == r, (r * n + c) % n == c)
)
def position(proof: Proof) -> None:
    proof.qed()


@lemma("matrices.listed", given=[n >= 1], then=Exists(z, singles.lists))
def single_listed(proof: Proof) -> None:
    rows = _by_rows(Z)
    proof.qed(proof.have("list it by rows", singles.lists.at(z=rows), position), witness=[rows])


@lemma("matrices.pair_listed", given=[n >= 1], then=Exists(z, pairs.lists))
def pair_listed(proof: Proof) -> None:
    both = Lambda(q, If(q < d * n, _by_rows(Z_K)(q), _by_rows(Z_Q)(q - d * n)))
    listed = proof.have("list one after the other", pairs.lists.at(z=both), position)
    proof.qed(listed, witness=[both])
