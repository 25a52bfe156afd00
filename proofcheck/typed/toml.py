"""A TOML file as editors save it. Its decimals stay exact."""

import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..reading import read_text

MAX_BYTES = 10**6
MAX_KEY_PARTS = 100  # tomllib's time and memory grow as the square of their count
_LONG_KEY = re.compile(
    rf"""(?m)^(?:[ \t]*\[+)?(?:[ \t]*(?:[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*\.){{{MAX_KEY_PARTS}}}"""
)


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, MAX_BYTES)
    if _LONG_KEY.search(text):
        raise InputError(f"{path} has a dotted key past the limit of {MAX_KEY_PARTS} parts.")
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        hint = 'text, fractions and expressions go in straight quotes, as in "1/3"'
        hint = "put LaTeX in single quotes" if "'\\'" in str(error) else hint
        if "\N{NO-BREAK SPACE}" in text:
            hint += "; the file has a no-break space, which must be a plain one outside quotes"
        raise InputError(f"{path} is not valid TOML: {error}; {hint}") from None
