"""What a report lists, in which order, and under which numbers and labels.

The appendix and the web page are each made from an outline alone.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Generic, TypeVar

from proofcheck.checking.comparisons import Filled
from proofcheck.checking.results import Result
from proofcheck.errors import InputError
from proofcheck.language.claims import Claim
from proofcheck.language.papers import Paper, Section
from proofcheck.tools.certify.studies import Studied

from .config import LABELLED, Config
from .keys import exact_key, file_key, key
from .tables import Certified, table_names

T = TypeVar("T")


@dataclass(frozen=True)
class Exhibit(Generic[T]):
    """A table, a study or a comparison. Each also has a file of its own."""

    content: T
    number: str
    label: str
    file: str


class Outline:
    """`results` may be a selection of the paper's.

    They count 1, 2, ..; the textbook theorems under them T1, T2, ..; tables and then studies C1,
    C2, ..; and comparisons, which come first, S1, S2, ..
    """

    def __init__(
        self,
        paper: Paper,
        results: Sequence[Result],
        config: Config,
        tables: Sequence[Certified] = (),
        studies: Sequence[Studied] = (),
        comparisons: Sequence[Filled] = (),
    ) -> None:
        self.paper, self.config = paper, config
        self.found = {each.claim: each for top in results for each in [*top.underlying(), top]}
        own = [each.claim for each in results if each.claim not in paper.claims]
        sections = [*paper.sections, Section("further", "Further results", own)]
        config.require_known("section", config.sections or (), [s.key for s in paper.sections])
        self.sections = self._chosen(sections, {result.claim for result in results})
        self.results = [self.found[claim] for each in self.sections for claim in each.claims]
        self.failed_helpers = [each for each in results if not each.ok and not each.claim.title]
        self.failed = [each for each in self.results if not each.ok] + self.failed_helpers

        assumed = [claim for result in self.results for claim in result.assumes]
        assumed += [each.claim for each in results if each.claim.reference and not config.sections]
        # Theorems with the same users stand together, so that lists of them are short ranges.
        users = {c: [c not in each.assumes for each in self.results] for c in assumed}
        self.cited = [self.found[c] for c in sorted(users, key=lambda c: (users[c], c.id))]
        self.numbers = {result.claim: str(n) for n, result in enumerate(self.results, start=1)}
        self.numbers |= {result.claim: f"T{n}" for n, result in enumerate(self.cited, start=1)}

        ids = [claim.id for claim in [*paper.claims, *self.found] if claim.title]
        config.require_known(LABELLED, config.labels, {*ids, *table_names(paper, results).values()})
        tables = [table for each in self.results for table in tables if table.claim is each.claim]
        studies = [each for each in studies if each.study.claim in self.numbers]
        self.tables = [
            self._exhibit(each, "table", each.name, f"C{n}", config.labels.get(each.name))
            for n, each in enumerate(tables, start=1)
        ]
        self.studies = [
            self._exhibit(each, "study", each.study.name, f"C{n}")
            for n, each in enumerate(studies, start=len(tables) + 1)
        ]
        self.comparisons = [
            self._exhibit(each, "table", each.comparison.name, f"S{n}")
            for n, each in enumerate(comparisons, start=1)
        ]
        names = [file_key(each.comparison.name) for each in comparisons]
        for name in names:
            if [*names, *[each.name for each in tables]].count(name) > 1:
                raise InputError(f"two tables are named {name}; rename the comparison")
        self.labels = self._distinct_labels()

    def tables_of(self, result: Result) -> list[Exhibit[Certified]]:
        return [table for table in self.tables if table.content.claim is result.claim]

    def assumed_runs(self, result: Result) -> list[list[Claim]]:
        """The textbook theorems under a result, in runs of neighbouring numbers."""
        runs = groupby([each.claim for each in self.cited], lambda claim: claim in result.assumes)
        return [list(run) for is_assumed, run in runs if is_assumed]

    def _exhibit(
        self, content: T, kind: str, name: str, number: str, label: str | None = None
    ) -> Exhibit[T]:
        name = file_key(name)
        label = label or f"{self.config.prefix}:{kind}:{name}"
        return Exhibit(content, number, label, f"{kind}-{name}.tex")

    def _distinct_labels(self) -> dict[Claim, str]:
        """Where two ids would give one label, one that had to be respelled says how."""
        paper, config, prefix = self.paper, self.config, self.config.prefix
        others = [f"{prefix}:appendix", *[each.label for each in self.tables]]
        others += [f"{prefix}:study:{file_key(each.name)}" for each in paper.studies]
        others += [f"{prefix}:table:{file_key(each.name)}" for each in paper.comparisons]
        plain = {c: config.labels.get(c.id, f"{prefix}:{key(c.id)}") for c in self.numbers}
        uses = Counter([*others, *plain.values()])
        for label in config.labels.values():
            if uses[label] > 1 or [*config.labels.values()].count(label) > 1:
                raise InputError(f"{config.origin}: two things have the label {label}; change one")
        labels, taken = {}, set(others)
        for claim in sorted(plain, key=lambda each: (key(each.id) != each.id, uses[plain[each]])):
            label = plain[claim] if uses[plain[claim]] == 1 else f"{prefix}:{exact_key(claim.id)}"
            while label in taken:
                label += ":result"
            labels[claim] = label
            taken.add(label)
        return labels

    def _chosen(self, sections: list[Section], left: set[Claim]) -> list[Section]:
        if self.config.sections is not None:
            sections = [s for name in self.config.sections for s in sections if s.key == name]
        chosen = []
        for section in sections:
            claims = [c for c in section.claims if c in left and c.title and not c.reference]
            left -= set(claims)
            chosen += [replace(section, claims=list(dict.fromkeys(claims)))] if claims else []
        return chosen
