"""Why a user's code cannot be run at all, and what to do about it."""

import sys
from pathlib import Path
from types import ModuleType

from sudoku_harness.worker.error_location import summary
from sudoku_harness.worker.loading.discovery import Trial
from sudoku_harness.worker.loading.entries import borrowed_solvers
from sudoku_harness.worker.loading.entry import Entry
from sudoku_harness.worker.loading.naming import Naming
from sudoku_harness.worker.loading.source import TO_PYTHON_3, GuiError, Imported, ImportFailure
from sudoku_harness.worker.spec import NoSolverError, SolverSpec, UnloadableError

_PYTHON_2_NAMES = {"xrange", "raw_input", "unicode", "has_key", "iteritems", "itervalues"}
_WHAT_TO_WRITE = "write a function solve(board), or name yours as FILE.py:NAME"


def obstacle(spec: SolverSpec, trial: Trial, imported: Imported) -> str | None:
    """What kept the solver from running, so that it must not be judged."""
    error = trial.error
    if trial.solved:
        return None
    own = [ImportFailure(trial.where, error)] if error else []
    # A solver that ran, and failed for no want of a name, is not excused by its file's demo.
    has_run = trial.progress and not isinstance(error, NameError | ImportError)
    if cause := _first_cause(spec, own if has_run else imported.failures + own):
        return cause
    for failure in imported.failures:
        if isinstance(error, NameError) and error.name in failure.binds:
            return f"{_failed(failure)}, so {error.name} is missing; mend that line"
    if error and trial.wants_other_type and not (spec.board or trial.entry.naming is Naming.EXACT):
        return (
            f"{trial.entry.label} takes a board of some other type ({summary(error)}); "
            f"{_as_a_script(spec)}write a function solve(board) that converts it"
        )
    return None


def no_entry_point(spec: SolverSpec, entries: list[Entry], imported: Imported) -> UnloadableError:
    if cause := _first_cause(spec, imported.failures):
        return UnloadableError(cause)
    return NoSolverError(_why_no_solver(spec, entries, imported))


def _why_no_solver(spec: SolverSpec, entries: list[Entry], imported: Imported) -> str:
    if spec.entry:
        cause = f"it has no {spec.entry} that takes a board"
    elif borrowed := borrowed_solvers(imported):
        name = borrowed[0].name
        return f"no entry point of its own: {name} comes from another file; {_WHAT_TO_WRITE}"
    elif entries:
        cause = f"no entry point: {', '.join(e.label for e in entries[:3])} solved no easy board"
    else:
        cause = "no entry point: nothing in it takes just a board"
    if any(isinstance(failure.error, EOFError) for failure in imported.failures):
        return f"{cause}; it reads its input, so run it as 'cmd:python FILE', or {_WHAT_TO_WRITE}"
    if advice := _as_a_script(spec):
        return f"{cause}; {advice}{_WHAT_TO_WRITE}"
    return "; ".join([cause, *map(_failed, imported.failures[:1]), _WHAT_TO_WRITE])


def _as_a_script(spec: SolverSpec) -> str:
    reads_arguments = spec.files and b"argv[" in spec.files[0][1]
    return "if its argument is the puzzle, run it as 'cmd:python FILE'; or " * bool(reads_arguments)


def _first_cause(spec: SolverSpec, failures: list[ImportFailure]) -> str | None:
    for failure in failures:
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
    is_standard = spec.kind == "file" and name in sys.stdlib_module_names
    return name if is_standard and Path(spec.target[0]).with_name(f"{name}.py").exists() else None


def _failed(failure: ImportFailure) -> str:
    return f"{failure.where} failed at import ({failure.reason})"
