"""Users' files become the text that they wrote, or are refused with the cause."""

import random
from pathlib import Path

import pytest

from proofcheck import InputError
from proofcheck.files import MAX_BYTES, as_text, read_text, read_toml

TEXTS = ["", "1,0", "1;−0,25;1\u202f250\n", 'x="≤≥∀∃"\n', "b0,β1\n", "# coding: koi8-r\nx='λ'"]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_read_with_or_without_its_mark(encoding, mark):
    assert [as_text((mark + text).encode(encoding)) for text in TEXTS] == TEXTS


def test_short_utf8_is_never_taken_for_anything_else():
    draw = random.Random(0)
    for _ in range(2_000):
        text = "".join(draw.choices("1,x =\né×÷±≤≥λβ−表Я𝑥", k=draw.randint(1, 8)))
        assert as_text(text.encode(), code_pages=True) == text


@pytest.mark.parametrize("text", ["é", "Stücke\n1,2\n", "1\u00a0250;2\n", "1’250;2\n"])
def test_a_code_page_is_read_only_on_request(text):
    assert as_text(text.encode("cp1252"), code_pages=True) == text
    with pytest.raises(InputError, match="save it as UTF-8"):
        as_text(text.encode("cp1252"))


def test_line_ends_become_plain():
    assert as_text(b"a\r\nb\rc\n\x1a") == "a\nb\nc\n"


def test_the_cause_is_named(tmp_path):
    (tmp_path / "binary").write_bytes(bytes(range(256)))
    (tmp_path / "cut").write_bytes("a = 1".encode("utf-16")[:-1])
    causes = {"missing": "No such file", "": "a folder", "binary": "not text", "cut": "not text"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=f"cannot read .*{name}: .*{cause}"):
            read_text(tmp_path / name, 1_000)


def test_a_long_file_is_refused_unread(tmp_path, monkeypatch):
    (file := tmp_path / "claims.toml").write_text("#" * MAX_BYTES)
    assert read_toml(file) == {}
    file.write_text("#" * (MAX_BYTES + 1))
    monkeypatch.setattr(Path, "open", lambda *_: open(file, "ab"))  # noqa: SIM115  unreadable
    with pytest.raises(InputError, match="limit of 1,000,000 bytes"):
        read_toml(file)


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "  [[ {} ]]"])
def test_a_key_of_very_many_parts_is_refused(tmp_path, line):
    (file := tmp_path / "claims.toml").write_text(line.format(".".join("a" * 5_000)))
    with pytest.raises(InputError, match="limit of 100 parts"):
        read_toml(file)
