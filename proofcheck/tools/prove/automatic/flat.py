"""A constant function has most properties that papers assume."""

from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.terms import spine
from proofcheck.language.claims import Claim
from proofcheck.language.declaring import lemma
from proofcheck.language.expressions import Expr, Lambda
from proofcheck.language.facts import linearity
from proofcheck.library import convexity, objectives, vectors
from proofcheck.tactics.proof import Proof

from .laws import PREFIX, L, a, b, c, j, n, x

_f, _g, _h = Lambda(x, a), Lambda([x, j], b), Lambda(c, a)


def _law(predicate: Expr, *given: Expr) -> Claim:
    head = spine(predicate.term)[0]
    assert isinstance(head, Defined)

    def argument(p: Proof) -> None:
        unfolded = p.have("by its definition", predicate.unfolded(), vectors.inner, linearity)
        p.qed(unfolded, Expr(head))

    return lemma(f"{PREFIX}flat_{head.name}", given=given, then=predicate)(argument)


_smooth = _law(objectives.smooth(n, _f, _g, L), b == 0, L >= 0)


@lemma(PREFIX + "flat_gradient", given=[b == 0], then=objectives.gradient(n, _f, _g))
def _gradient(p: Proof) -> None:
    p.qed(_smooth(L=0), objectives.smooth_gradient(f=_f, g=_g, L=0))


FLAT = {
    spine(each.conclusion)[0]: each
    for each in (
        _smooth,
        _gradient,
        _law(objectives.reads(n, _f)),
        _law(objectives.convex(n, _f)),
        _law(objectives.lipschitz(n, _f, L), L >= 0),
        _law(convexity.convex(_h)),
        _law(convexity.concave(_h)),
        _law(convexity.lipschitz(_h, L), L >= 0),
    )
}
