"""The only code that makes a token, without which nothing is proved.

A theorem is provisional: it owes an answer to each solver step under it, and a token for each
formula that it borrowed. A token comes only after those that it rests on, so no proof is circular.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

from .definitions import Defined, definitions_in
from .domains import conditions, definition_conditions
from .pool import Answer
from .primitives import closure, conjunction, op
from .rules import Sealed, Theorem, _sealed, ancestry
from .smtlib import Script, script
from .terms import KernelError, Term


@dataclass(frozen=True, eq=False, init=False)
class Token(Sealed):
    """The closed formula is defined, and follows from the axioms and the formulas in `assumes`."""

    formula: Term
    assumes: frozenset[Term]


@dataclass(frozen=True)
class Debts:
    """Each comes with its origin: the step that asked, or the lemma or definition that lent."""

    steps: tuple[tuple[object, Script], ...] = ()
    loans: tuple[tuple[object, Term], ...] = ()

    def paid(self, answers: Iterable[Answer], tokens: Iterable[Token]) -> frozenset[Term] | None:
        """What the lenders assume; nothing at all if an answer or a token is missing."""
        shown = {each.script for each in answers if each.verdict == "unsat"}
        if any(owed.text not in shown for _, owed in self.steps):
            return None
        lent = {each.formula: each.assumes for each in tokens if type(each) is Token}
        if any(formula not in lent for _, formula in self.loans):
            return None
        return frozenset[Term]().union(*[lent[formula] for _, formula in self.loans])


@dataclass(frozen=True, eq=False, init=False)
class Account(Sealed):
    """All that stands between a formula and its token."""

    formula: Term
    is_derived: bool  # or else only shown to be defined
    debts: Debts = field(repr=False)


def debts_of(*theorems: Theorem) -> Debts:
    under = list(ancestry(*theorems))
    return Debts(
        tuple((each.origin, script(each)) for each in under if each.rule == "solve"),
        tuple((each.origin, each.conclusion) for each in under if each.rule == "borrow"),
    )


def open_account(statement: Term, theorems: Sequence[Theorem], *mentioned: Term) -> Account:
    """The theorems must show that the statement is defined, and may show that it holds.

    Each definition under it, or under the `mentioned` terms, must keep to its stated domain.
    """
    if any(type(each) is not Theorem for each in theorems):
        raise KernelError("only a theorem shows anything")
    shown = {each.conclusion for each in theorems if not each.hypotheses}
    if (needed := conditions(statement)) and conjunction(needed) not in shown:
        raise KernelError("the statement is not shown to be defined")
    formula, debts = closure(statement), debts_of(*theorems)
    domains = [(each, _domain_formula(each)) for each in definitions_in(statement, *mentioned)]
    loans = [(each, owed) for each, owed in domains if owed is not None and owed != formula]
    debts = Debts(debts.steps, (*debts.loans, *loans))
    return _sealed(Account, formula=formula, is_derived=statement in shown, debts=debts)


def on_trust(statement: Term) -> Account:
    """For what was computed outside the kernel."""
    return _sealed(Account, formula=closure(statement), is_derived=False, debts=Debts())


@cache
def _domain_formula(constant: Defined) -> Term | None:
    """That the body is defined on the stated domain, where this needs showing."""
    needed = definition_conditions(constant)
    return closure(op("implies", constant.domain, conjunction(needed))) if needed else None


def settle(account: Account, answers: Iterable[Answer], tokens: Iterable[Token]) -> Token | None:
    """A formula that was not derived is taken on trust, and its token says so."""
    if type(account) is not Account or (assumes := account.debts.paid(answers, tokens)) is None:
        return None
    trusted = frozenset([account.formula])
    return _sealed(
        Token, formula=account.formula, assumes=assumes if account.is_derived else trusted
    )
