"""Plots as the bytes of a file. matplotlib is an extra, and is imported only here, late."""

import io
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from proofcheck.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Figure

# By suffix: the metadata to leave out, so that one plot always gives the same bytes.
_FORMATS: dict[str, dict[str, None]] = {
    ".png": {"Software": None},
    ".pdf": {"CreationDate": None, "Creator": None, "Producer": None},
    ".svg": {"Date": None, "Creator": None},
}


def require_plottable(file: Path) -> None:
    """Fail now, and not after all the work."""
    if file.suffix.lower() not in _FORMATS:
        raise InputError(f"cannot draw {file}: its name must end in .png, .pdf or .svg")
    if find_spec("matplotlib") is None:
        raise InputError(
            f"cannot draw {file} without matplotlib: install proofcheck with its `plot` extra, "
            "or run `pip install matplotlib`"
        )


def new_figure(width: float, height: float) -> "Figure":
    """In inches. It belongs to no window, and leaves pyplot's state alone."""
    from matplotlib.figure import Figure

    return Figure((width, height), layout="constrained")


def figure_bytes(figure: "Figure", file: Path) -> bytes:
    """In the format that the file's suffix names."""
    from matplotlib import rc_context

    suffix, content = file.suffix.lower(), io.BytesIO()
    with rc_context({"svg.hashsalt": "proofcheck", "pdf.fonttype": 42}):  # venues refuse Type 3
        figure.savefig(content, format=suffix[1:], dpi=150, metadata=_FORMATS[suffix])
    return content.getvalue()
