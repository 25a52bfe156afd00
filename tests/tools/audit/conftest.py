import pytest

from proofcheck.limits import Deadline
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
