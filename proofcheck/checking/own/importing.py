"""Imports a folder as a package with a private name, and leaves `sys.path` alone.

So neither the folder's name nor a file's can hide another module, and a file is one module whether
its neighbours write `from .sums`, `from sums` or `from folder.sums`.
"""

import builtins
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from .files import LemmaFinder

_SERIAL = count()
_DOT = "\N{ONE DOT LEADER}"  # stands for a dot in a file's name, as in lemma_3.1.py
_NEVER_HIDDEN = {*sys.stdlib_module_names, "proofcheck", "proofcheck_lemmas"}


class Importer(MetaPathFinder, Loader):
    def __init__(self, root: Path) -> None:
        self.root, self.package = root, f"_own_lemmas_{next(_SERIAL)}"
        self.modules: dict[Path, ModuleType] = {}
        self.errors: dict[Path, BaseException] = {}
        sys.meta_path.insert(0, self)

    def load(self, file: Path) -> None:
        parts = file.relative_to(self.root).with_suffix("").parts
        import_module(".".join([self.package, *[part.replace(".", _DOT) for part in parts]]))

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, *parts = fullname.split(".")
        if package != self.package:
            return None
        place = self.root.joinpath(*[part.replace(_DOT, ".") for part in parts])
        is_file = bool(parts) and Path(f"{place}.py").is_file()
        if not is_file and not place.is_dir():
            return None
        file = f"{place}.py" if is_file else place / "__init__.py"
        inside = [str(place)] if place.is_dir() else None
        return spec_from_file_location(
            fullname, file, loader=self, submodule_search_locations=inside
        )

    def exec_module(self, module: ModuleType) -> None:
        """An `__init__.py` that is no lemma file runs only if a name is taken from it."""
        file = Path(module.__file__ or "")
        if file.name != "__init__.py" or LemmaFinder(self.root).is_lemma_file(file):
            return self._run(module)

        def on_demand(name: str) -> object:
            is_dunder = name.startswith("__") and name != "__all__"
            if is_dunder or self.find_spec(f"{module.__name__}.{name}", None):
                raise AttributeError(name)
            del module.__getattr__
            self._run(module)
            return getattr(module, name)

        vars(module)["__getattr__"] = on_demand

    def _run(self, module: ModuleType) -> None:
        """From the source each time: cached bytecode can miss a quick edit of one digit."""
        file = Path(module.__file__ or "")
        if file in self.errors:  # a second run would declare its first lemmas again
            raise self.errors[file]
        if file.is_file():
            self.modules[file] = module
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
            try:
                exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
            except (Exception, SystemExit) as error:
                self.errors[file] = error
                raise

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        first = name.partition(".")[0]
        own = None if level else self._own_name(first, (globals or {}).get("__package__") or "")
        if own is None:
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = builtins.__import__(own + name.removeprefix(first), fromlist=fromlist)
        return module if fromlist else sys.modules[own]

    def _own_name(self, name: str, importing_package: str) -> str | None:
        if name in _NEVER_HIDDEN:
            return None
        for candidate in (f"{importing_package}.{name}", f"{self.package}.{name}"):
            if self.find_spec(candidate, None):
                return candidate
        return self.package if name == self.root.name else None
