"""Why a user's code cannot be run at all, and what to do about it."""

import sys
from pathlib import Path
from types import ModuleType

from sudoku_harness.worker.error_location import summary
from sudoku_harness.worker.loading.source import TO_PYTHON_3, GuiError, Imported, ImportFailure
from sudoku_harness.worker.loading.trials import Trial
from sudoku_harness.worker.spec import NoSolverError, SolverSpec, UnloadableError

_PYTHON_2_NAMES = {"xrange", "raw_input", "unicode", "has_key", "iteritems", "itervalues"}
_WHAT_TO_WRITE = "write a function solve(board), or name yours as FILE.py:NAME"


def raise_any_obstacle(spec: SolverSpec, imported: Imported, trial: Trial | None = None) -> None:
    """Raise UnloadableError for what kept the solver from running, so that it is not judged."""
    error = trial.error if trial else None
    own = [ImportFailure(trial.where, error)] if trial and error else []
    # A solver that ran, and failed for no want of a name, is not excused by its file's demo.
    has_run = trial and (trial.solved or trial.wrote)
    lacks_nothing = has_run and not isinstance(error, NameError | ImportError)
    for failure in own if lacks_nothing else imported.failures + own:
        if cause := _cause(spec, failure):
            raise UnloadableError(cause)
    for failure in imported.failures:
        if isinstance(error, NameError) and error.name in failure.binds:
            raise UnloadableError(f"{_failed(failure)}, so {error.name} is missing; mend that line")


def no_entry_point(spec: SolverSpec, imported: Imported) -> NoSolverError:
    cause = "no entry point: none of its own functions is named solve, or solved a board"
    if spec.entry:
        cause = f"it has no {spec.entry} that takes a board"
    reads_input = any(isinstance(failure.error, EOFError) for failure in imported.failures)
    if reads_input or any(b"argv[" in code for _, code in spec.files[:1]):
        advice = ["if it reads the puzzle as its input or argument, run it as 'cmd:python FILE'"]
    else:
        advice = [*map(_failed, imported.failures[:1])]
    return NoSolverError("; ".join([cause, *advice, _WHAT_TO_WRITE]))


def _cause(spec: SolverSpec, failure: ImportFailure) -> str | None:
    error, where = failure.error, failure.where
    if isinstance(error, UnloadableError):
        return str(error)
    if isinstance(error, SyntaxError) and failure.binds:
        return f"{where}: {summary(error)}; mend that line"
    if isinstance(error, GuiError):
        return f"{where} needs a GUI ({error}); move the solver to a function solve(board)"
    if name := _hidden_sibling(spec, error):
        return f"{where}: Python's own module {name} hides your {name}.py; rename your file"
    if isinstance(error, ImportError):
        return f"{where}: {summary(error)}; install it, or put it beside the file"
    if isinstance(error, NameError | AttributeError) and error.name in _PYTHON_2_NAMES:
        return f"{where} is Python 2 ({error.name}); {TO_PYTHON_3}"
    return None


def _hidden_sibling(spec: SolverSpec, error: BaseException) -> str | None:
    """The standard module that lacked something, if a file beside the solver has its name."""
    name = error.name if isinstance(error, ImportError) else None
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        name = error.obj.__name__
    is_standard = spec.files and name in sys.stdlib_module_names
    return name if is_standard and Path(spec.target[0]).with_name(f"{name}.py").exists() else None


def _failed(failure: ImportFailure) -> str:
    return f"{failure.where} failed at import ({failure.reason})"
