"""Which results the appendix lists, in which order, and how it refers to them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from proofcheck.checking.results import Result
from proofcheck.errors import InputError
from proofcheck.language.claims import Claim
from proofcheck.language.papers import Paper, Section

from .config import LABELLED, Config
from .latex.prose import code, exact_key, file_key, key, listing
from .latex.tables import Certified, certified, table_names


class Outline:
    """Results count 1, 2, ..; the textbook theorems under them T1, T2, ..; tables 1, 2, .."""

    def __init__(self, paper: Paper, results: Sequence[Result], config: Config) -> None:
        self.config = config
        self.found = {each.claim: each for top in results for each in [*top.underlying(), top]}
        own = [each.claim for each in results if each.claim not in paper.claims]
        sections = [*paper.sections, Section("further", "Further results", own)]
        config.require_known("section", config.sections or (), [s.key for s in paper.sections])
        self.sections = self._chosen(sections, {result.claim for result in results})
        self.results = [self.found[claim] for each in self.sections for claim in each.claims]
        self.failed_helpers = [each for each in results if not each.ok and not each.claim.title]

        assumed = [claim for result in self.results for claim in result.assumes]
        assumed += [each.claim for each in results if each.claim.reference and not config.sections]
        # Theorems with the same users stand together, so that lists of them are short ranges.
        users = {c: [c not in each.assumes for each in self.results] for c in assumed}
        self.cited = [self.found[c] for c in sorted(users, key=lambda c: (users[c], c.id))]
        self.numbers = {result.claim: str(n) for n, result in enumerate(self.results, start=1)}
        self.numbers |= {result.claim: f"T{n}" for n, result in enumerate(self.cited, start=1)}

        claims = [claim for section in sections for claim in section.claims]
        names = table_names(list(dict.fromkeys(claims)))
        config.require_known("table", config.tables, list(names.values()))
        self.tables = [table for each in self.results for table in certified(each, names, config)]

        ids = [claim.id for claim in [*claims, *self.found] if claim.title]
        config.require_known(LABELLED, config.labels, {*ids, *names.values()})
        self._labels = self._distinct_labels(paper)

    def _distinct_labels(self, paper: Paper) -> dict[Claim, str]:
        """Where two ids would give one label, one that had to be respelled says how."""
        config, prefix = self.config, self.config.prefix
        others = [f"{prefix}:appendix", *map(self.label, self.tables)]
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

    def label(self, subject: Claim | Certified) -> str:
        if isinstance(subject, Certified):
            return self.config.labels.get(
                subject.name, f"{self.config.prefix}:table:{subject.name}"
            )
        return self._labels[subject]

    def anchor(self, claim: Claim) -> str:
        return rf"\pfclabel{{{self.label(claim)}}}{{{self.numbers[claim]}}}"

    def number(self, claim: Claim) -> str:
        """A link, if the part that holds the claim is printed."""
        is_printed = ("cited" if claim.reference else "statements") in self.config.parts
        return rf"\ref{{{self.label(claim)}}}" if is_printed else self.numbers[claim]

    def references(self, claims: Sequence[Claim]) -> str:
        """Such as "Results 1 and 4, and T2". A claim outside the appendix goes by its id."""
        inside = [claim for claim in self.numbers if claim in claims]
        results = [self.number(claim) for claim in inside if not claim.reference]
        others = [self.number(claim) for claim in inside if claim.reference]
        others += [code(claim.id) for claim in claims if claim not in self.numbers]
        if results:
            results[0] = f"Result{'s' * (len(results) > 1)}~{results[0]}"
        return listing(results + others)

    def assumed(self, result: Result) -> str:
        """The textbook theorems under a result, with runs as ranges."""
        ends = [[self.number(claim) for claim in run] for run in self.assumed_runs(result)]
        return ", ".join(f"{e[0]}--{e[-1]}" if len(e) > 2 else ", ".join(e) for e in ends)

    def assumed_runs(self, result: Result) -> list[list[Claim]]:
        runs: list[list[Claim]] = [[]]
        for theorem in self.cited:
            if theorem.claim in result.assumes:
                runs[-1].append(theorem.claim)
            else:
                runs.append([])
        return [run for run in runs if run]
