"""What counts as keeping a promise of the release: more is fine, and so is a stronger status."""

from .observing import answers, keys, report_names

STRONGER = {
    "tested": {"certified", "proved"},
    "certified": {"proved"},
    "cited": {"proved"},
}


def assert_none_lost(released, found):
    lost = sorted(set(released) - set(found))
    assert not lost, f"the release had {lost}"


def assert_status_kept(released, found, name):
    assert found in {released, *STRONGER.get(released, ())}, f"{name}: {released} became {found}"


def assert_json_kept(released, record):
    assert_none_lost(released["keys"], keys(record))
    found = answers(record)
    assert_none_lost(released["answers"], found)
    for name, answer in released["answers"].items():
        if name.endswith(("status", "expected")):
            assert_status_kept(answer, found[name], name)
        else:
            assert found[name] == answer, f"{name}: {answer} became {found[name]}"


def assert_report_names_kept(released, folder):
    found = report_names(folder)
    for kind, names in released.items():
        assert_none_lost(names, found[kind])
