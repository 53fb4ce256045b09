"""A user's Python code, from a file or live, which can be loaded afresh again and again."""

import pickle
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from sudoku_harness.worker.error_location import origin, summary
from sudoku_harness.worker.loading.entries import file_entries, find_entries
from sudoku_harness.worker.loading.entry import Entry
from sudoku_harness.worker.loading.load_limits import LoadLimits
from sudoku_harness.worker.loading.source import Imported, Importer
from sudoku_harness.worker.solver_info import SolverInfo
from sudoku_harness.worker.spec import SolverSpec, UnloadableError


class UserCode:
    def __init__(self, spec: SolverSpec, load_limits: LoadLimits) -> None:
        self.spec = spec
        self.imported = Imported(ModuleType(""))
        """What the latest import did."""
        self._importer = None if spec.pickled else Importer(Path(spec.target[0]), load_limits)
        if self._importer is None:
            sys.path += spec.target

    def entries(self) -> list[Entry]:
        """Those of a fresh copy."""
        if self._importer:
            self.imported = self._importer.fresh()
            if self.spec.adapter:
                return _adapter_entries(Path(self.spec.adapter), self.imported.module)
            return file_entries(self.imported, self.spec.entry, self.spec.options)
        return find_entries({self.spec.entry: self.unpickled()})

    def with_notes(self, info: SolverInfo) -> SolverInfo:
        """With what the latest import left out, and what it supplied."""
        dropped, supplied = map(str, self.imported.failures), sorted(self.imported.supplied)
        return replace(info, dropped=tuple(dropped), supplied=tuple(supplied))

    def unpickled(self) -> Any:
        return pickle.loads(self.spec.pickled)


def _adapter_entries(path: Path, student: ModuleType) -> list[Entry]:
    sys.path.append(str(path.parent))
    adapter = sys.modules["__adapter__"] = ModuleType("__adapter__")
    adapter.__file__ = str(path)
    try:
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(adapter))
        entries = find_entries({f"{path.stem}.solve": partial(adapter.solve, student)})
    except Exception as error:
        raise UnloadableError(f"the adapter raised {summary(error)} {origin(error)}") from None
    if not entries:
        raise UnloadableError(f"the adapter {path.name} needs a function solve(student, board)")
    return entries
