"""A program that was written against the release's Python names keeps working."""

import inspect
from fractions import Fraction
from importlib.metadata import distribution
from pkgutil import resolve_name

import numpy as np
import pytest

import proofcheck
from proofcheck_lemmas import by_id

from .comparing import assert_none_lost
from .observing import members, parameters, pinned, symbol_names

API = pinned("api")
NAMES = [name for name in API if "." not in name.partition(":")[2]]


def assert_takes_the_same_calls(released, function):
    old = parameters(eval(f"lambda {released[1:-1]}: None"))
    new = {each.name: each for each in parameters(function)}
    for position, was in enumerate(old):
        if was.kind == was.VAR_KEYWORD:
            assert was.kind in [each.kind for each in new.values()]
        elif was.kind == was.VAR_POSITIONAL:
            assert list(new.values())[position].kind == was.kind
        else:
            assert was.name in new
            found = new[was.name]
            assert found.kind in (was.kind, was.POSITIONAL_OR_KEYWORD), was.name
            assert was.kind == was.KEYWORD_ONLY or list(new).index(was.name) == position, was.name
            assert was.default is was.empty or found.default is not was.empty, was.name
            assert was.default in (was.empty, ..., found.default), was.name
    for added in new.keys() - {each.name for each in old}:
        is_variadic = new[added].kind in (new[added].VAR_POSITIONAL, new[added].VAR_KEYWORD)
        assert is_variadic or new[added].default is not inspect.Parameter.empty, added


def test_all_lists_the_released_names():
    released = [name.partition(":")[2] for name in NAMES if name.startswith("proofcheck:")]
    assert len(released) == 68
    assert_none_lost(released, proofcheck.__all__)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_keeps_its_arguments_and_members(name):
    thing = resolve_name(name)
    if API[name]:
        assert_takes_the_same_calls(API[name], thing)
    for path in (each for each in API if each.startswith(f"{name}.")):
        member = path.rpartition(".")[2]
        assert member in members(thing)
        if API[path]:
            assert_takes_the_same_calls(API[path], getattr(thing, member))


@pytest.mark.parametrize(("name", "released"), pinned("lemmas").items())
def test_an_importable_lemma_keeps_its_id_and_symbols(name, released):
    claim = resolve_name(name)
    assert [claim.id, " ".join(symbol_names(claim))] == released


def test_each_result_and_cited_theorem_keeps_its_id_and_symbols():
    for id, symbols in pinned("ids").items():
        claim = by_id(id)
        assert (claim.id, symbol_names(claim)) == (id, symbols.split())


def test_the_statuses_are_their_words():
    for word in "proved certified tested cited refuted undecided".split():
        assert proofcheck.Status[word.upper()] == word == proofcheck.Status(word)


def test_the_entry_points_stay():
    """An editable install of the release still names these after a `git pull`."""
    assert callable(resolve_name("proofcheck.cli:main"))
    assert any(name.startswith("pytest_") for name in dir(resolve_name("proofcheck.own.plugin")))
    declared = {(each.group, each.name) for each in distribution("proofcheck").entry_points}
    assert {("console_scripts", "proofcheck"), ("pytest11", "proofcheck")} <= declared


def test_certify_returns_what_it_did():
    result = proofcheck.certify("sin(pi*x)", (-1, 1), cells=16, p=2)
    assert isinstance(result, proofcheck.Approximation)
    assert (result.status, result.cells, result.sharpness) == ("certified", 16, 256)
    assert Fraction(19, 100) < result.error.lower <= result.error.upper < Fraction(21, 100)
    assert 0 < result.lp_error.lower <= result.lp_error.upper
    x = np.linspace(-1, 1, 101)
    assert abs(result.evaluate(x=x) - np.sin(np.pi * x)).max() <= result.error.upper
    assert result.weights()["W_K"].shape == result.shapes["W_K"]
    assert abs(result.worst_point["x"]) == 1


def test_partition_returns_what_it_did():
    result = proofcheck.partition(np.array([[1.0], [-1.0]]), np.zeros(2), box=(-1, 1), gap=0.1)
    assert isinstance(result, proofcheck.Partition)
    assert (result.status, result.valid, result.live) == ("certified", True, (0, 1))
    measure = result.exceptional_measure
    assert (measure.lower, measure.upper, measure.exact) == (Fraction(1, 10), Fraction(1, 10), True)
    tie = proofcheck.partition([[1, 0], [1, 0]], box=(-1, 1)).tie
    assert (tie.pieces, len(tie.point)) == ((0, 1), 1)


def test_prove_returns_what_it_did():
    proved = proofcheck.prove("t >= n", ["n >= 0"], integers=["n"], let={"t": "n^2"}, timeout=200)
    assert isinstance(proved, proofcheck.Decision)
    assert (proved.status, proved.method, proved.witness) == ("proved", "kernel", None)
    refuted = proofcheck.prove("x^2 > 0", timeout=200)
    assert (refuted.status, refuted.witness) == ("refuted", {"x": "0"})
    with pytest.raises(proofcheck.InputError):
        proofcheck.prove("x >")
