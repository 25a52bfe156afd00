"""What a goal or a hypothesis mentions. Laws are taken only at these terms."""

from proofcheck.kernel.definitions import SUM, Defined
from proofcheck.kernel.primitives import operation
from proofcheck.kernel.terms import Arrow, Term, Var, abstract, apply, spine
from proofcheck.language.expressions import Expr
from proofcheck.language.standard import ABS
from proofcheck.library import extremes, matrices, products
from proofcheck.tactics.theorems import lemma_at

from . import laws
from .context import ANY, Context
from .laurent import Atom, Monomial, Poly, atoms_of, key, merged, of_atom, plus, scaled, written
from .matching import applications, value_of
from .nesting import orders
from .summing import opened

_WRAPPERS = ("sqrt", ABS, laws.named.term)
_EXTREMES = {extremes.maximum.term: extremes.attained, extremes.minimum.term: extremes.least}


def notice_formula(context: Context, formula: Term) -> None:
    """A comparison, as a polynomial and as it is written."""
    notice(context, context.compared(formula)[0])
    _notice_factors(context, formula)


def _notice_factors(context: Context, term: Term) -> None:
    """Multiplying out forgets which vectors there were."""
    head, args = spine(term)
    if term in (context := context.owner(term)).notes["terms"] or isinstance(term.sort, Arrow):
        return
    context.note("terms", term)
    if context.keeps(head):
        return
    if head is SUM:
        if context.poly(args[0]).get((), 0) > 0:  # its last term is written out
            _notice_factors(context, apply(args[1], (Expr(args[0]) - 1).term))
        inner, core = opened(context, term)
        _notice_factors(inner, core)
        while spine(core)[0] is SUM:
            inner, core = opened(inner, core)
        name, factors = operation(core)
        if name == "*" and all(inner.index in each.free for each in factors):
            context.note("squares" if factors[0] == factors[1] else "products", term)
            if inner.parent is context and (
                factors[0] == factors[1] or isinstance(spine(factors[0])[0], Var)
            ):
                context.note("vectors", abstract(inner.index, factors[0]))
    elif isinstance(head, Defined) and head.itself is None and head not in (ABS, *_EXTREMES):
        _notice_matrices(context, head, args)
        _notice_factors(context, head.at(head.body, args))
    elif isinstance(head, Var) and (value := value_of(context, term)):
        _notice_factors(context, value[0])
    else:
        for each in args:
            _notice_factors(context, each)


def _notice_matrices(context: Context, head: Term, args: tuple[Term, ...]) -> None:
    """The Frobenius norm bounds a product, whose entries are summed here."""
    indices = tuple(each.index for each in context.chain[len(args) - 4 :: -1]) if args[3:] else ()
    if not args[3:] or args[3:] != indices or len(context.chain) <= len(indices):
        return
    outer, rows = context.chain[len(indices)], context.chain[len(indices) - 1].size
    if any({*indices} & each.free for each in args[:3]):
        return
    if head is matrices.times.term:
        outer.note(
            "bounds", lemma_at(matrices.frobenius_bound, m=rows, n=args[0], A=args[1], x=args[2])
        )
    elif head is matrices.product.term:
        values = dict(m=rows, n=args[0], k=context.size, A=args[1], B=args[2])
        outer.note("bounds", lemma_at(matrices.frobenius_product, **values))


def notice(context: Context, poly: Poly) -> None:
    for atom in atoms_of(poly):
        if atom not in (owner := context.owner(atom.term)).notes["atoms"]:
            owner.note("atoms", atom)
            _notice_atom(owner, atom)
    for exponent, atoms in _exponents(context, poly):
        context.owner(written(exponent)).note("exponents", key(exponent), (exponent, atoms))
    for inner, summand in summands(context, poly).items():
        notice(inner, summand)


def summands(context: Context, poly: Poly, outermost: Term | None = None) -> dict[Context, Poly]:
    """For each range, the polynomial whose sum makes the terms with a sum over that range.

    A multiple sum is opened at the size `outermost`, if it has that one.
    """
    found: dict[Context, Poly] = {}
    for monomial, scale in poly.items():
        for atom in [atom for atom, power in monomial if atom.kind is SUM and power >= 1][:1]:
            turned = orders(context, atom.term) if outermost not in (None, atom.args[0]) else ()
            whole = next((each for each in turned if spine(each)[1][0] == outermost), atom.term)
            inner, summand = opened(context, whole)
            term = scaled(inner.poly(summand), scale, merged(monomial, ((atom, 1),), -1))
            found[inner] = plus(found.get(inner, {}), term)
    return found


def _notice_atom(context: Context, atom: Atom) -> None:
    for use in applications(atom.term):
        for point in [
            each for each in use.args if not each.loose and getattr(each, "name", "") != ANY
        ]:
            context.owner(point).note("points", point)
    if atom.kind is products.product.term:
        context.note("sizes", atom.args[0])
    elif atom.kind is SUM:
        inner, summand = opened(context, atom.term)
        context.owner(inner.size).note("sizes", inner.size)
        notice(inner, inner.poly(summand))
    elif atom.kind in ("exp", "log", *_WRAPPERS):
        notice(context, inside := context.poly(atom.args[0]))
        for part in atoms_of(inside) if atom.kind in _WRAPPERS else ():
            context.notes["wrapped"].setdefault(part, []).append(atom)
    elif atom.kind in _EXTREMES:
        theorem = lemma_at(_EXTREMES[atom.kind], n=atom.args[0], F=atom.args[1])  # type: ignore[index]
        context.assume(theorem.conclusion, theorem)


def exponent_of(context: Context, monomial: Monomial) -> Poly:
    """Of its exponentials together."""
    exponent: Poly = {}
    for atom, power in monomial:
        if atom.kind == "exp":
            exponent = plus(exponent, context.poly(atom.args[0]), power)
    return exponent


def logarithms(poly: Poly) -> dict[Monomial, Poly]:
    """The combination of logarithms that each monomial is multiplied by."""
    groups: dict[Monomial, Poly] = {}
    for monomial, scale in poly.items():
        for atom in [atom for atom, power in monomial if atom.kind == "log" and power == 1]:
            groups.setdefault(merged(monomial, ((atom, 1),), -1), {})[((atom, 1),)] = scale
    return groups


def _exponents(context: Context, poly: Poly) -> list[tuple[Poly, list[Atom]]]:
    """Each with the atoms that it is the exponent of. A logarithm is that of its argument."""
    found = [(of_atom(atom), [atom]) for atom in atoms_of(poly) if atom.kind == "log"]
    for group in logarithms(poly).values():
        found.append((scaled(group, 1 / min(map(abs, group.values()))), atoms_of(group)))
    for monomial in poly:
        if exponent := exponent_of(context, monomial):
            found.append((exponent, [atom for atom, _ in monomial if atom.kind == "exp"]))
    return found
