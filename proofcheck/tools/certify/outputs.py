"""The files that `certify` writes: the weights, a plot and a table."""

import os
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from proofcheck.errors import InputError
from proofcheck.files import require_writable, write_files

from ..plotting import figure_bytes, require_plottable
from . import plots, weights
from .request import Request
from .result import Approximation
from .views import latex_table


@dataclass(frozen=True)
class Outputs:
    export: Path | None
    plot: Path | None
    tex: Path | None

    def require_possible(self, request: Request, source: str) -> None:
        """Fail now, and not after all the work."""
        files = [file for file in (self.export, self.plot, self.tex) if file]
        for file in files:
            require_writable(file)
        if len({os.path.realpath(each) for each in [Path(source), *files]}) <= len(files):
            raise InputError(
                "the target and each of --export, --plot and --tex need their own file"
            )
        if self.export:
            if self.export.suffix.lower() != ".npz":
                raise InputError(f"cannot export to {self.export}: its name must end in .npz")
            weights.require_exportable(request.target, request.cells or 1)
        if self.plot:
            require_plottable(self.plot)
            plots.require_drawable(request.target)

    def write(self, result: Approximation) -> tuple[list[Path], Fraction | None]:
        """The files that were written, and the drift of the exported weights."""
        files, drift = {}, None
        if self.export and result.scale is not None:
            arrays = result.weights()
            drift = Fraction(weights.drift(arrays, result._network))
            files[self.export] = weights.npz_bytes(arrays, result._request.target)
        if self.plot and result.scale is not None:
            files[self.plot] = figure_bytes(plots.draw(result), self.plot)
        if self.tex:
            files[self.tex] = latex_table(result).encode("ascii")
        write_files(files)
        return list(files), drift
