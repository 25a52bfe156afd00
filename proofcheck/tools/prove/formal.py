"""A goal as a formula of the kernel, and the check that a theorem about it is complete."""

from collections.abc import Hashable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from functools import lru_cache, reduce
from itertools import chain, takewhile

from proofcheck.checking.derivation import derive, lenders
from proofcheck.checking.search.finding import SOLVER_SECONDS
from proofcheck.kernel.ledger import Account, Debts, Token, debts_of, settle
from proofcheck.kernel.pool import Answer, SolverPool
from proofcheck.kernel.primitives import conjunction, implication, number, op
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import INT, REAL, Term, Var, apply, arrow
from proofcheck.language.claims import Claim
from proofcheck.limits import Deadline, uninterrupted

from ..reading.tree import Chain, Condition, Name, Node, Number
from .goals import Goal
from .trees import PIECEWISE, call, constant, lowered, pieces, relation

LARGEST_PRODUCT = 16  # factors that a whole power is written out in
PATIENCE = 20.0  # seconds for a step that is known to be easy

_NOTHING = "(check-sat)\n"


def formula(condition: Condition, ints: frozenset[str]) -> Term:
    if isinstance(condition, Chain):
        sides = [term_of(lowered(side), ints) for side in condition.sides]
        return conjunction(list(map(op, condition.relations, sides, sides[1:])))
    inner = [formula(part, ints) for part in condition.parts]
    return reduce(lambda left, right: op(condition.word, left, right), inner)


def statement(goal: Goal) -> Term:
    hypotheses = [formula(each, goal.ints) for each in goal.given]
    return implication(hypotheses, formula(goal.claim, goal.ints))


@lru_cache(maxsize=2**12)
def term_of(node: Node, ints: frozenset[str]) -> Term:
    def term(part: Node) -> Term:
        return term_of(part, ints)

    def cases(*branches: tuple[Chain, Node], otherwise: Term) -> Term:
        for test, value in reversed(branches):
            otherwise = op("if", formula(test, ints), term(value), otherwise)
        return otherwise

    if isinstance(node, Name):
        return op("real", Var(node.name, INT)) if node.name in ints else Var(node.name, REAL)
    if isinstance(node, Number):
        return number(node.value, REAL)
    if (value := constant(node)) is not None:
        return number(value, REAL)
    if node.function in PIECEWISE:
        *branches, (_, last) = pieces(node)
        return cases(*branches, otherwise=term(last))
    args = list(map(term, node.args))
    if node.function in ("+", "-", "*", "neg", "exp", "log", "sqrt", "pi"):
        return op(node.function, *args)
    if node.function == "/":
        divisor = constant(node.args[1])
        inverse = number(1 / divisor, REAL) if divisor else op("/", number(1, REAL), args[1])
        return op("*", args[0], inverse)
    unknown = apply(Var(f"{node.function}?", arrow([REAL] * len(args), REAL)), *args)
    if node.function != "^":
        return unknown  # what is proved of any function holds of sin
    x, y = node.args
    if (n := constant(y)) is not None and n.denominator == 1 and abs(n) <= LARGEST_PRODUCT:
        product = reduce(lambda a, b: op("*", a, b), [args[0]] * abs(int(n)), number(1, REAL))
        return product if n >= 0 else op("/", number(1, REAL), product)
    positive = relation(x, ">"), call("exp", call("*", y, call("log", x)))
    at_zero = relation(x, "="), call("-", 1, call("abs", call("sign", y)))  # 0^0 is 1
    return cases(positive, at_zero, otherwise=unknown)


class _SearchPool(SolverPool):
    """For witnesses. It outlives a search, as starting z3 takes longer than most of them."""

    def __init__(self) -> None:
        super().__init__(step_seconds=SOLVER_SECONDS, slow_is_unknown=True)
        self._first: Future[Answer] | None = None
        self._last: Future[Answer] | None = None

    @property
    def is_busy(self) -> bool:
        """With a step. Until its first answer it may only be starting, which is worth the wait."""
        return bool(self._first and self._first.done() and self._last and not self._last.done())

    def submit(self, script: str) -> Future[Answer]:
        self._last = super().submit(script)
        self._first = self._first or self._last
        return self._last


class Solver:
    """z3, in a child that is replaced when a step takes too long. Use it in a `with` block."""

    def __init__(self) -> None:
        self.deadline = Deadline(None)
        self.fault = ""  # why z3 does not run
        self.fruitless: dict[Hashable, float] = {}  # searches, with the seconds that they had
        self._stack = ExitStack()
        self._pool: SolverPool | None = None
        self._searches = ExitStack()
        self._search_pool: _SearchPool | None = None
        self._lemmas: dict[Claim, Token] = {}

    def __enter__(self) -> "Solver":
        self._submit(_NOTHING)  # so that the child starts meanwhile
        return self

    def __exit__(self, *exception: object) -> None:
        with self._searches:
            self.close()

    @contextmanager
    def searching(self) -> Iterator[SolverPool]:
        """A pool that confirms witnesses. A step that it has not finished is stopped afterwards."""
        with uninterrupted():
            pool = self._search_pool or self._searches.enter_context(_SearchPool())
            self._search_pool = pool
        try:
            yield pool
        finally:
            if pool.is_busy:
                with uninterrupted():
                    self._search_pool = None
                    self._searches.close()

    def close(self) -> None:
        self._pool = None
        self._stack.close()

    def tick(self) -> None:
        self.deadline.check()

    def is_ready(self) -> bool:
        """It waits for the child's start, which does not count against a step."""
        answer = self._answer(_NOTHING, PATIENCE)
        self.fault = answer.detail
        return answer.verdict == "sat"

    def ask(self, text: str, seconds: float = PATIENCE) -> Answer:
        return self._answer(text, seconds) if self.is_ready() else Answer("unknown")

    def _submit(self, text: str) -> Future[Answer]:
        self._pool = self._pool or self._stack.enter_context(SolverPool())
        return self._pool.submit(text)

    @uninterrupted()  # its own wait ends at the deadline
    def _answer(self, text: str, seconds: float) -> Answer:
        self.tick()
        try:
            return self._submit(text).result(min(seconds, self.deadline.seconds_left() or seconds))
        except TimeoutError:
            self.close()
            self.tick()
            return Answer("unknown")

    def confirms(self, theorem: Theorem, goal: Goal) -> bool:
        """It states the goal, and z3 closes each step of it and of the lemmas that it borrows."""
        if theorem.hypotheses or theorem.conclusion != statement(goal):
            return False
        debts = debts_of(theorem)
        return debts.paid(self._answers(debts), self._tokens(lenders(debts))) == frozenset()

    def token(self, account: Account, trusted: Iterable[Token | None] = ()) -> Token | None:
        """It settles the account and its lemmas. `trusted` are the tokens of its other loans."""
        given = {each.formula: each for each in trusted if each}
        loans = tuple(loan for loan in account.debts.loans if loan[1] not in given)
        tokens = chain(given.values(), self._tokens(lenders(Debts(loans=loans))))
        return settle(account, self._answers(account.debts), tokens)

    def proves(self, lemma: Claim, deadline: Deadline) -> bool:
        earlier, self.deadline = self.deadline, deadline
        try:
            return bool([*self._tokens([lemma])])
        finally:
            self.deadline = earlier

    def _answers(self, debts: Debts) -> Iterator[Answer]:
        answers = (self.ask(script.text) for _, script in debts.steps)
        return takewhile(lambda answer: answer.verdict == "unsat", answers)

    def _tokens(self, lemmas: Iterable[Claim]) -> Iterator[Token]:
        for lemma in lemmas:
            if lemma not in self._lemmas and (account := (found := derive(lemma)).account):
                answers, tokens = self._answers(account.debts), self._tokens(found.uses)
                if token := settle(account, answers, tokens):
                    self._lemmas[lemma] = token
            if lemma in self._lemmas:
                yield self._lemmas[lemma]
