from functools import partial

import pytest

from proofcheck.limits import Deadline
from proofcheck.tools.audit.context.choosing import choose
from proofcheck.tools.audit.context.facts import relation_of
from proofcheck.tools.audit.context.problems import Problem
from proofcheck.tools.audit.context.scopes import Scopes
from proofcheck.tools.audit.document import read_document
from proofcheck.tools.audit.judging import judge


@pytest.fixture(scope="module")
def last(tmp_path_factory, solver):
    """The finding for a formula that ends a proof."""

    def last(words, formula, seconds=120):
        file = tmp_path_factory.mktemp("paper") / "main.tex"
        proof = rf"\begin{{proof}}{words} Then \[ {formula} \]\end{{proof}}"
        file.write_text(rf"\begin{{document}}{proof}\end{{document}}")
        document = read_document(file)
        return judge(Scopes(document), document.steps[-1], (), solver, Deadline(seconds)).finding

    return last


@pytest.fixture
def problem_of():
    """A step of a document, with the facts that are chosen for it."""

    def problem_of(document, step, **options):
        scopes = Scopes(document)
        claim, scope = relation_of(step), scopes.of(step)
        return Problem(
            claim, scope, choose(claim, scope, partial(scopes.far, step=step)), **options
        )

    return problem_of


@pytest.fixture
def document_of(tmp_path):
    def document_of(body):
        (file := tmp_path / "main.tex").write_text(rf"\begin{{document}}{body}\end{{document}}")
        return read_document(file)

    return document_of


@pytest.fixture
def status(document_of, solver):
    def status(body, at):
        document = document_of(body)
        return judge(Scopes(document), document.steps[at], (), solver, Deadline(60)).finding.status

    return status
