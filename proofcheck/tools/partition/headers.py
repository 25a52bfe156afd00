"""What the names of the columns say: which is the offset, and the order of the slopes."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from itertools import permutations
from string import ascii_lowercase

from proofcheck.errors import InputError

Columns = Mapping[int, str]  # the name of each, by its place in the file from 0

LABELS = re.compile(
    r"|#|i|id|idx|index|n[or]\.?|row|piece|name|label|notes?|comments?"
    r"|unnamed: 0(\.[0-9])?|\.\.\.1|level_0|rownames?|(piece|row|cell)[ _.]?(id|index|name)"
)
OFFSETS = re.compile(
    r"b(_?i)?|bias(es)?|offsets?|(y[-_ ]?|x\.)?intercepts?[_.]?|const(ant|\.)?|_cons"
    r"|(bias|offset|intercept|constant)[-_ ](term|b)"
)
SLOPES = re.compile(r"(?:a|w|x|slope|weight)[ _]?([0-9]{0,4})")
_LONE_SLOPE = re.compile(r"[akmwx]|(slope|weight|gradient|coef).*|[awx]_?[1i]")
_BESIDE_SLOPES = re.compile(r"[cd](_?i)?|[bc]_?1|[^\W\d]+0")  # an offset, if the rest are slopes
_REGRESSION = re.compile(r"(?:b|beta|β|theta|θ)[ _]?([0-9]+)")  # whose term 0 is the offset
_AUTOMATIC = re.compile(r"(v|var|col|column|field|spalte)?[ _]?[0-9]*")
_INDEXED = re.compile(r"([^\W\d_]*?)[ _.]?([0-9]{1,4}|[xyz])")
_CALLED_SLOPE = re.compile(r"(slope|weight|coef)[_ ]\w+")
_UNIT = re.compile(r"(?<=\S)( +[(\[].*[)\]]|[(\[](?!([0-9]+|[xyz])[)\]]).*[)\]]| +(/|in) .*)$")
_ROLE = re.compile(
    r"\b(?:(bias|offset|intercept|const(?:ant)?)s?(?![a-z])"
    r"|(?:slope|weight|gradient|coef+(?:icient)?)s?(?![a-z])[ _]?([0-9]+|[xyz]\b)?)"
)
_ORNAMENT = re.compile(r"""[${}()\[\]\\'"`*‘’“”]|[,;]$""")


def name_of(heading: str) -> str:
    """Without its case, its unit, and the marks of LaTeX or Markdown. `a (offset)` is `offset`."""
    plain = unicodedata.normalize("NFKC", heading[:200]).lower().strip()
    name = _ORNAMENT.sub("", _UNIT.sub("", plain))
    if not _ROLE.search(name) and (role := _ROLE.search(plain)):
        indexed = _INDEXED.fullmatch(name)
        return role[1] or f"slope_{role[2] or (indexed[2] if indexed else name)}"
    return name


def are_names(names: Sequence[str]) -> bool:
    """And not a title, a sentence or a row of units."""
    names = [name for name in names if not LABELS.fullmatch(name)]
    others = [name for name in names if not OFFSETS.fullmatch(name)]
    if len(others) < len(names) and others and all(map(_is_symbol, others)):
        return True
    return len(names) > 1 and (_is_family(names) or bool(_odd_ones(dict(enumerate(names)))))


def arrange(columns: Columns, offset: str | None) -> tuple[list[int], list[str]]:
    """The columns of `a_1, .., a_m, b`, and a note that says which they are."""
    if len(columns) < 2 or (offset is None and not any(columns.values())):
        return list(columns), []
    last = _named_offset(columns) if offset is None else _chosen_offset(columns, offset)
    slopes = _in_order(_without(columns, last))
    note = f"The offset b is {_place(columns, last)}."
    if slopes != sorted(slopes) or (offset is not None and any(columns.values())):
        note += f" The slopes are {_listed([columns[j] for j in slopes])}."
    return [*slopes, last], [note]


def _chosen_offset(columns: Columns, offset: str) -> int:
    """By its name, or else by its place."""
    named = [j for j, name in columns.items() if name and name == name_of(offset)]
    places = {"first": min(columns), "last": max(columns)} | {str(j + 1): j for j in columns}
    if len(named) == 1:
        return named[0]
    if offset.lower() in places:
        return places[offset.lower()]
    names = f" The columns are {_listed(columns.values())}." if any(columns.values()) else ""
    raise InputError(
        f"--offset {offset!r} does not name one column of numbers. Give a heading, first, last, "
        f"or a number from {min(columns) + 1} to {max(columns) + 1}.{names}"
    )


def _named_offset(columns: Columns) -> int:
    names, last = list(columns.values()), max(columns)
    named = [j for j, name in columns.items() if OFFSETS.fullmatch(name)]
    named = [j for j in named if columns[j] != "b"] or named  # beside a bias, b is a slope
    if _is_run(names) and not _is_family(names):  # a, b, c are those of ax + by + c
        return last
    if len(named) == 1 and not (columns[named[0]] == "b" and "c" in names):
        _require_only_slopes(columns, named[0])
        return named[0]
    if not named:
        if all(map(_AUTOMATIC.fullmatch, names)) and _in_order(columns) == list(columns):
            return last
        if len(found := _unnamed_offsets(columns)) == 1:
            return found[0]
    raise InputError(
        f"which column is the offset b? The header ({_listed(names)}) does not settle it. Say it "
        f"with --offset COLUMN, as in --offset {_argument(columns, min(columns))} or --offset "
        f"{_argument(columns, last)}; the others are then the slopes. If there is no offset, add "
        "a column b of zeros."
    )


def _unnamed_offsets(columns: Columns) -> list[int]:
    """Where no name is a word for the offset, those that the other names point to."""
    if _is_family(columns.values()):  # w0, w1, w2 may also count three columns from 0
        zeros = [j for j, name in columns.items() if _index(name) == 0]
        return [j for j in zeros if j == max(columns) or _REGRESSION.fullmatch(columns[j])]
    found = []
    for j in _odd_ones(columns):
        name, slopes = columns[j], _without(columns, j).values()
        terms = {_index(each) for each in slopes if _REGRESSION.fullmatch(each)}
        is_usual = _BESIDE_SLOPES.fullmatch(name) or (terms and name in ("a", "alpha", "α"))
        is_last = j == max(columns) and not _LONE_SLOPE.fullmatch(name)
        if 0 not in terms and (is_usual or is_last):
            found.append(j)
    return found


def _odd_ones(columns: Columns) -> list[int]:
    """The columns without which the rest are plainly slopes."""
    if len(columns) == 2:
        pairs = permutations(columns.items())
        return [j for (j, name), (_, rest) in pairs if _LONE_SLOPE.fullmatch(rest) and name != rest]
    stems = [_stem(name) for name in columns.values()]
    common = stems[0] if stems[0] in stems[1:3] else stems[1]
    odd = [j for j, stem in zip(columns, stems, strict=True) if stem != common]
    return odd if len(odd) == 1 and _is_family(_without(columns, odd[0]).values()) else []


def _require_only_slopes(columns: Columns, offset: int) -> None:
    """A score or a residual may stand beside the pieces."""
    others = _without(columns, offset)
    odd = [j for j, name in others.items() if not SLOPES.fullmatch(name)]
    if not odd or _is_family(others.values()) or _is_run(sorted(others.values())):
        return
    plain = {name for j, name in others.items() if j not in odd}
    if plain - {"x"} or (offset < max(columns) and (plain or offset > min(columns))):
        raise InputError(
            f"{_place(columns, odd[-1])}, may or may not be a slope. Is it one? If so, give "
            f"--offset {_argument(columns, offset)}, which makes all the others slopes. "
            "If not, delete it."
        )


def _in_order(slopes: Columns) -> list[int]:
    names = slopes.values()
    if _is_family(names) or all(map(SLOPES.fullmatch, names)):
        return sorted(slopes, key=lambda j: _index(slopes[j]) or 0)
    return list(slopes)


def _is_family(names: Collection[str]) -> bool:
    """Such as a1, a2; or x, y; or slope_x, slope_y."""
    stems = set(map(_stem, names))
    return len(stems) == 1 and None not in stems and len(set(names)) == len(names)


def _is_run(names: Sequence[str]) -> bool:
    return all(len(name) == 1 for name in names) and "".join(names) in ascii_lowercase


def _is_symbol(name: str) -> bool:
    return len(name) == 1 or bool(_LONE_SLOPE.fullmatch(name) or _INDEXED.fullmatch(name))


def _stem(name: str) -> tuple[str, str] | None:
    """What is left without the index, and the kind of that index."""
    if match := _INDEXED.fullmatch(name):
        return match[1], "number" if match[2].isdigit() else "axis"
    return (match[1], "word") if (match := _CALLED_SLOPE.fullmatch(name)) else None


def _index(name: str) -> int | None:
    if not (match := _INDEXED.fullmatch(name)):
        return None
    return int(match[2]) if match[2].isdigit() else 1 + "xyz".index(match[2])


def _without(columns: Columns, column: int) -> Columns:
    return {j: name for j, name in columns.items() if j != column}


def _place(columns: Columns, column: int) -> str:
    return f"column {column + 1}" + (f", {columns[column]!r}" if columns[column] else "")


def _argument(columns: Columns, column: int) -> str:
    name = columns[column]
    return name if name.isidentifier() and [*columns.values()].count(name) == 1 else str(column + 1)


def _listed(names: Collection[str]) -> str:
    shown = list(names)
    return ", ".join(shown if len(shown) <= 8 else [*shown[:6], "..", shown[-1]])
