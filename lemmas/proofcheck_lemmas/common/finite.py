"""What holds of each of finitely many entries, for small enough values, holds of all at once."""

from proofcheck.authoring import *

i, k, m, n, r, c = symbols("i k m n r c", Int)
sigma, tau, old, new = symbols("sigma tau tau_old tau_new", Real)
Q = symbol("Q", Function(Int, Real, Bool))
P = symbol("P", Function(Int, Int, Real, Bool))


def up_to(limit: Expr, holds: Expr) -> Expr:
    """The formula, which mentions `sigma`, holds for every positive `sigma` up to the limit."""
    return ForAll(sigma > 0, Implies(sigma <= limit, holds))


def eventually(holds: Expr) -> Expr:
    return Exists(tau > 0, up_to(tau, holds))


_each = ForAll(i.below(n), eventually(Q(i, sigma)))


def _first(count: Expr) -> Expr:
    return ForAll(i.below(count), Q(i, sigma))


@lemma("finite.small_enough_for_a_row", given=[_each], then=eventually(_first(n)))
def for_a_row(p: Proof) -> None:
    each = p.have("each has a limit", _each)
    so_far = eventually(_first(k))
    with p.prove("one more", ForAll(k.below(n), Implies(so_far, so_far.at(k=k + 1)))) as further:
        earlier = p.obtain("the earlier limit", [old], And(old > 0, up_to(old, _first(k))))
        latest = p.obtain("the next limit", [new], And(new > 0, up_to(new, Q(k, sigma))), each(k))
        both = p.have(
            "the smaller serves", up_to(Min(old, new), _first(k + 1)), earlier(sigma), latest(sigma)
        )
        p.qed(both, witness=[Min(old, new)])
    none = p.have("no entries", ForAll(k <= 0, so_far), witness=[1])
    every = p.induct("by induction", ForAll(k >= 0, Implies(k <= n, so_far)), none(0), further(k))
    p.qed(every(n), none(n), only=True)


_entries = [r.below(m), c.below(n)]
_every = ForAll(_entries, eventually(P(r, c, sigma)))


@lemma(
    "finite.small_enough",
    given=[_every],
    then=Exists(tau > 0, ForAll(_entries, P(r, c, tau))),
)
def small_enough(p: Proof) -> None:
    row = ForAll(c.below(n), P(r, c, sigma))
    each = p.have("each entry has a limit", _every)
    rows = p.have(
        "each row has one", ForAll(r.below(m), eventually(row)), each(r), for_a_row(Q=P(r))
    )
    whole = p.obtain(
        "so have all rows",
        [old],
        And(old > 0, up_to(old, ForAll(r.below(m), row))),
        rows,
        for_a_row(n=m, Q=Lambda([r, sigma], row)),
    )
    p.qed(whole(old), witness=[old])
