"""The report as it would be if all came out as expected, to find faults before the checks run."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from proofcheck.checking.comparisons import Filled, comparisons_of
from proofcheck.checking.derivation import Derivation, derive, reachable
from proofcheck.checking.results import Leg, Outcome, Result, TableValues
from proofcheck.errors import InputError
from proofcheck.language.claims import Claim
from proofcheck.language.papers import Paper
from proofcheck.limits import Deadline, OutOfTime
from proofcheck.status import Status
from proofcheck.tools.certify.studies import Studied

from .config import LABELLED, SYMBOL, Config
from .latex.appendix import MAIN_FILES, file_names
from .outline import Outline
from .tables import certified_tables


class _BeforeProofs(Config):
    """A symbol or an id that no statement has may still turn up in a proof."""

    def require_known(self, kind: str, names: Collection[str], known: Collection[str]) -> None:
        if kind not in (SYMBOL, LABELLED):
            super().require_known(kind, names, known)


def rehearse(
    paper: Paper, claims: Sequence[Claim], config: Config, deadline: Deadline
) -> list[str]:
    """Refuse a configuration that does not fit the statements, and name the report's files."""
    results = [_as_expected(claim, Derivation(), []) for claim in claims]
    return _file_names(paper, results, _BeforeProofs(**vars(config)), deadline)


def rehearse_proofs(
    paper: Paper, claims: Sequence[Claim], config: Config, deadline: Deadline
) -> None:
    """The same for the names in proofs. No solver runs, and the checks reuse the derivations."""
    if not config.symbols and not config.labels:
        return
    with suppress(OutOfTime, CycleError):  # the checks will say so
        derived = deadline.run(lambda: {claim: derive(claim) for claim in reachable(claims)})
        results: dict[Claim, Result] = {}
        for claim in TopologicalSorter({c: d.uses for c, d in derived.items()}).static_order():
            uses = [results[each] for each in derived[claim].uses]
            results[claim] = _as_expected(claim, derived[claim], uses)
        _file_names(paper, [results[claim] for claim in claims], config, deadline)


def _as_expected(claim: Claim, derivation: Derivation, uses: list[Result]) -> Result:
    steps = [Outcome(Leg.STEP, step.name, True, step=step) for step in derivation.steps]
    cited = [each.claim for each in uses if each.status == Status.CITED]
    assumes = dict.fromkeys([*cited, *[theorem for each in uses for theorem in each.assumes]])
    tables = [TableValues(table, ()) for table in claim.checks.tables]
    status = Status.UNDECIDED if derivation.error else claim.expected
    return Result(claim, status, tuple(steps), tuple(uses), tuple(assumes), tuple(tables))


def _file_names(
    paper: Paper, results: Sequence[Result], config: Config, deadline: Deadline
) -> list[str]:
    def names() -> list[str]:
        tables = certified_tables(paper, results, config)
        studies = [Studied(each, []) for each in paper.studies]
        compared = [Filled(each, []) for each in comparisons_of(paper, [r.claim for r in results])]
        return file_names(Outline(paper, results, config, tables, studies, compared))

    try:
        return deadline.run(names)
    except (Exception, OutOfTime) as error:
        if isinstance(error, InputError) and str(error).startswith(config.origin):
            raise
        # A fault of the lemmas, such as a table's bad point, is for the checks to find and show.
        return list(MAIN_FILES)
