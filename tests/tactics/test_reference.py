"""docs/language.md names the whole language, and all that it shows is true."""

import inspect
import re
from pathlib import Path

import pytest

import proofcheck
from proofcheck import Claim, Expr, Known, Matrix, Proof, authoring
from proofcheck.kernel.primitives import implication
from proofcheck.library import extremes, powers, reals, sums, vectors

PAGE = (Path(__file__).parents[2] / "docs/language.md").read_text(encoding="utf-8")
EXAMPLES = "\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
CODE = " ".join([EXAMPLES, *re.findall(r"`([^`\n]+)`", PAGE)])

LIBRARY = {
    each.__name__.rpartition(".")[2]: each for each in (extremes, powers, reals, sums, vectors)
}
STATEMENTS = re.findall(r"^\| `(\w+)\.(\w+)` \|(?: `(.*)`)? \| `(.*)` \|$", PAGE, re.MULTILINE)

# Public for the engine's sake, and of no use to an author.
INTERNAL = {"run", "show_defined", "values", "failure_at", "walk"}


def test_each_example_comes_out_as_it_expects(tmp_path):
    (tmp_path / "reference.py").write_text(EXAMPLES, encoding="utf-8")
    results = proofcheck.check(tmp_path / "reference.py")
    assert {each.id for each in results} == set(re.findall(r'"(ref\.\w+)"', EXAMPLES))
    assert [each.id for each in results if not each.ok] == []
    assuming = {each.id: [cited.id for cited in each.assumes] for each in results if each.assumes}
    assert assuming == {"ref.even": ["ref.midpoint"]}


def test_no_public_name_is_missing():
    names = [rf"\b{name}\b" for name in vars(authoring) if name[0].isalpha()]
    names += [rf"\b{key}\.{name}\b" for key, each in LIBRARY.items() for name in each.__all__]
    for kind in (Claim, Expr, Matrix, Proof):
        methods = {name for name, _ in inspect.getmembers(kind, inspect.isfunction)} - INTERNAL
        names += [rf"\.{name}\(" for name in methods if not name.startswith("_")]
    assert [name for name in names if not re.search(name, CODE)] == []


def test_each_lemma_of_the_library_is_stated():
    public = [(key, name) for key, module in LIBRARY.items() for name in module.__all__]
    lemmas = {(k, n) for k, n in public if isinstance(getattr(LIBRARY[k], n), Claim | Known)}
    assert {row[:2] for row in STATEMENTS} == lemmas


@pytest.mark.parametrize(("key", "name", "given", "then"), STATEMENTS)
def test_a_statement_is_that_of_its_lemma(key, name, given, then):
    scope, lemma = vars(LIBRARY[key]) | vars(authoring), getattr(LIBRARY[key], name)
    hypotheses = [each.term for each in eval(f"[{given}]", scope)]
    stated = lemma.statement if isinstance(lemma, Claim) else lemma.established.conclusion
    assert implication(hypotheses, eval(then, scope).term) == stated
