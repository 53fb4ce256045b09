"""Report what a user's own files import, whenever and however they do it."""

import builtins
import importlib
import sys
from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path
from traceback import walk_stack
from types import FrameType, ModuleType
from typing import Any

from sudoku_harness.worker.error_location import is_library
from sudoku_harness.worker.loading.user_files import import_root
from sudoku_harness.worker.spec import SolverSpec

_JOBS_THAT_TEST = tuple(f"sudoku_harness.{job}" for job in ("checking", "comparing", "explaining"))


def _is_no_test_of_a_solver(scope: dict[str, Any]) -> bool:
    """A file may call `check` on its own solver, and the solvers that judge it are not its own."""
    return not str(scope.get("__name__")).startswith(_JOBS_THAT_TEST)


def report_imports(spec: SolverSpec, report: Callable[[str], None]) -> None:
    """Report each dotted name once: `from a import b` gives "a.b". Modules of `sudoku_solvers`
    count also when it is a library that imports them for the user's code, as `get_solver` does."""
    roots = import_root(Path(spec.target[0])), Path(spec.own_folder).resolve()
    reported = set[str]()
    # An audit hook would miss every module that is imported already.
    bootstrap: Any = importlib._bootstrap
    by_statement, by_function = builtins.__import__, bootstrap._gcd_import

    def is_own(namespace: dict[str, Any]) -> bool:
        file = str(namespace.get("__file__") or next(iter(namespace.get("__path__", [""]))))
        name = str(namespace.get("__name__"))
        if name == "__mp_main__":
            return True
        is_ours = name.partition(".")[0] in ("sudoku_harness", "sudoku_solvers")
        if is_ours or not file or file == spec.adapter or is_library(file):
            return False
        return any(map(Path(file).resolve().is_relative_to, roots))

    def note(module: str, members: Sequence[str], caller: FrameType) -> None:
        names = {f"{module}.{member}" for member in members} or {module}
        if names <= reported or module not in sys.modules:
            return
        scopes = [frame.f_globals for frame, _ in walk_stack(caller)]
        scopes = [each for each in scopes if each.get("__package__") != "importlib"]
        is_ours = module.startswith("sudoku_solvers.")
        importers = takewhile(_is_no_test_of_a_solver, scopes) if is_ours else scopes[:1]
        if any(map(is_own, importers)) and not is_own(vars(sys.modules[module])):
            reported.update(names)
            for name in sorted(names):
                report(name)

    def import_statement(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        module = by_statement(name, globals, locals, fromlist, level)
        if not level:
            note(name, fromlist or (), sys._getframe(1))
        return module

    def import_function(name: str, package: str | None = None, level: int = 0) -> Any:
        module = by_function(name, package, level)
        if not level and sys._getframe(1).f_code.co_name in ("import_module", "__import__"):
            note(name, (), sys._getframe(1))
        return module

    builtins.__import__, bootstrap._gcd_import = import_statement, import_function
