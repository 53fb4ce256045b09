"""Why a user's Python code is not run, and what to do: it is unloadable, or else unconfirmed."""

import sys
from pathlib import Path
from types import ModuleType

from sudoku_harness.worker.conventions import CONVENTIONS
from sudoku_harness.worker.error_location import summary
from sudoku_harness.worker.loading.entry import Entry
from sudoku_harness.worker.loading.load_limits import Overrun
from sudoku_harness.worker.loading.signatures import FILE_NAME
from sudoku_harness.worker.loading.source import TO_PYTHON_3, GuiError, Imported, ImportFailure
from sudoku_harness.worker.loading.trials import Trial
from sudoku_harness.worker.spec import NoSolverError, SolverSpec, UnloadableError

_PYTHON_2_NAMES = {"xrange", "raw_input", "unicode", "has_key", "iteritems", "itervalues"}
_WHAT_TO_WRITE = "write a function solve(board), or name yours as FILE.py:NAME"


def raise_any(spec: SolverSpec, imported: Imported, trial: Trial | None = None) -> None:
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


def solved_nothing(spec: SolverSpec, entry: Entry, trials: list[Trial]) -> str:
    """Most such code has a plain bug. So show its likeliest form in which it returned, and its
    likeliest in which it did not, and no more."""
    shown: dict[bool, Trial] = {}
    for trial in sorted(trials, key=lambda trial: not trial.wrote):
        shown.setdefault(trial.error is None, trial)
    lines = [f"Could not confirm how to call `{entry.signature}`: it solved no easy board."]
    for trial in shown.values():
        about = CONVENTIONS[trial.form].about
        lines.append(f"  Given {about} (--board {trial.form}), {_outcome(trial)}.")
    to_state = [] if spec.board else ["add the --board that it takes"]
    if not (entry.plain or spec.entry or spec.adapter):
        to_state.append(f"name it as FILE:{entry.name}")
    other_rules = "" if spec.rules else "other rules, as in --rules diagonal, or "
    lines.append(f"If it has a bug, {', and '.join(to_state)}, and it will be judged.")
    lines.append(f"If it is right, it may need {other_rules}an --adapter.")
    return "\n".join(lines)


def may_be_a_step(entry: Entry, whole: Entry) -> str:
    return (
        f"Could not confirm which function is the solver. `{entry.name}` solved no board that "
        f"needs a search, and may be only a step of `{whole.signature}`. If it is the "
        f"solver, name it as FILE:{entry.name}.\n{_adapter_advice(whole)}"
    )


def takes_no_board(solver: Entry) -> str:
    return (
        f"Could not confirm how to call `{solver.signature}`: it takes something other than just "
        f"a board.\n{_adapter_advice(solver)}"
    )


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


def _outcome(trial: Trial) -> str:
    if isinstance(trial.error, Overrun):
        return "it did not finish in time, or ended the process"
    if trial.error:
        return f"it raised {summary(trial.error)} at {trial.where}".removesuffix(" at ")
    return "it changed the board, but not to a solution" if trial.wrote else "it gave no solution"


def _adapter_advice(entry: Entry) -> str:
    call = entry.name.replace(".", "(...).")
    if FILE_NAME.search(entry.signature.partition("(")[2]):
        return (
            "If it reads nine lines of digits, pass --board lines and --adapter FILE, with:\n"
            "  def solve(student, board):\n"
            '      with open("puzzle.txt", "w") as file:\n'
            "          file.write(board)\n"
            f'      return student.{call}("puzzle.txt")'
        )
    return (
        "To call it in a way of your own, pass --adapter FILE, with a function such as:\n"
        "  def solve(student, board):\n"
        f"      return student.{call}(...)"
    )
