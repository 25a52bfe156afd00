"""Pieces from .npy and .npz. Headers are read first: a small file can ask for any memory."""

import io
import zipfile
import zlib
from math import prod
from typing import IO, Any

import numpy as np

from proofcheck.errors import InputError

from .arrays import chosen_keys, from_keys, from_rows, rivals
from .pieces import MOST_BYTES, MOST_NUMBERS, MOST_PIECES, Pieces, past_limit

NUMPY_STARTS = (b"PK\x03\x04", b"PK\x05\x06", b"\x93NUMPY")
FORMATS = "Save the pieces as CSV, TSV, JSON or .npz."
MOST_ARRAYS = 50_000
LONGEST_HEADER = 2**16  # bytes; numpy reads a header whole before it applies its own limit


def from_numpy(content: bytes, offset: str | None) -> Pieces:
    try:
        if not content.startswith(b"PK"):
            return from_rows(_array(io.BytesIO(content), "the array"), offset)
        if (count := content.count(b"PK\x01\x02")) > MOST_ARRAYS:  # which starts each entry
            raise past_limit(count, MOST_ARRAYS, "arrays")
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _from_archive(archive, offset)
    except (ValueError, EOFError, OSError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"it is damaged ({error}). Save it again with numpy.savez.") from None


def _from_archive(archive: zipfile.ZipFile, offset: str | None) -> Pieces:
    if not all(name.endswith(".npy") for name in archive.namelist()):
        raise InputError(f"it is a workbook or another archive, and no .npz. {FORMATS}")
    names = [name.removesuffix(".npy") for name in archive.namelist()]

    def shape(key: str) -> tuple[int, ...]:
        return _header(archive.open(f"{key}.npy"))[0]

    sizes = [prod(shape(key)) for key in "bB" if key in names]
    doubtful = [key for key in rivals(names) if shape(key) and prod(shape(key)) in sizes]
    keys = chosen_keys(names, "it", offset, doubtful)
    return from_keys({key: _array(archive.open(f"{key}.npy"), key) for key in keys}, names)


def _header(stream: IO[bytes]) -> tuple[tuple[int, ...], np.dtype[Any]]:
    formats, start = np.lib.format, io.BytesIO(stream.read(LONGEST_HEADER))
    is_old = formats.read_magic(start) == (1, 0)
    read = formats.read_array_header_1_0 if is_old else formats.read_array_header_2_0
    shape, _, kind = read(start)
    return shape, kind


def _array(stream: IO[bytes], name: str) -> np.ndarray:
    shape, kind = _header(stream)
    if kind.hasobject:
        raise InputError(
            f"{name} holds pickled objects, which are never loaded. Save it as floats or strings."
        )
    if (size := prod(max(1, each) for each in shape)) > MOST_NUMBERS:
        raise InputError(f"{name} has {size:,} numbers, and the limit is {MOST_NUMBERS:,}.")
    if shape and shape[0] > MOST_PIECES:
        raise past_limit(shape[0], MOST_PIECES, "pieces")
    if (size := size * kind.itemsize) > MOST_BYTES:
        raise InputError(f"{name} has {size:,} bytes, and the limit is {MOST_BYTES:,}.")
    stream.seek(0)
    return np.lib.format.read_array(stream, allow_pickle=False)
