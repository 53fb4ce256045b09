"""Load a spec, inside the worker, or say why that cannot be done."""

import pickle
import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from sudoku_harness.worker.error_location import is_library, origin, summary
from sudoku_harness.worker.facts import Choice, ProgramChoice, PythonChoice
from sudoku_harness.worker.loading.discovery import Discovery, Trial
from sudoku_harness.worker.loading.entries import Entry, Naming, find_entries
from sudoku_harness.worker.loading.load_limits import LoadLimits
from sudoku_harness.worker.loading.loaded_solver import CommandSolver, LoadedSolver, PythonSolver
from sudoku_harness.worker.loading.source import TO_PYTHON_3, GuiError, Importer, ImportFailure
from sudoku_harness.worker.spec import SolverSpec, UnloadableError
from sudoku_solvers import Traits, get_solver

_PROGRAM_START = 5.0
_SHORTEST_TRIAL, _LONGEST_TRIAL = 1.0, 3.0
_PYTHON_2_NAMES = {"xrange", "raw_input", "unicode", "has_key", "iteritems", "itervalues"}
_WHAT_TO_WRITE = "write a function solve(board), or name yours as FILE.py:NAME"


def load(
    spec: SolverSpec, load_limits: LoadLimits, choice: Choice | None, seconds: float
) -> LoadedSolver:
    """`choice` is what an earlier worker found; `seconds` is the time limit of a puzzle."""
    if spec.kind == "command":
        from sudoku_harness.worker.loading.command import probe

        began = time.perf_counter()
        choice = choice or probe(spec.target, spec.board, load_limits, max(seconds, _PROGRAM_START))
        assert isinstance(choice, ProgramChoice)
        loaded = CommandSolver(spec.target, choice)
        loaded.trial_seconds = time.perf_counter() - began
        return loaded
    if spec.kind == "installed":
        return _protocol_solver(get_solver(spec.target[0]))
    seconds = min(max(seconds, _SHORTEST_TRIAL), _LONGEST_TRIAL)
    if spec.kind == "object":
        sys.path += spec.target
        if Traits.of(solver := pickle.loads(spec.pickled)).keeps_strict_contract:
            return _protocol_solver(solver() if isinstance(solver, type) else solver)
        return _adapt(spec, lambda: _object_entries(spec), list, load_limits, choice, seconds)
    importer = Importer(Path(spec.target[0]), load_limits)

    def reload() -> list[Entry]:
        return _file_entries(importer.fresh(), importer.path.parent, spec.entry)

    return _adapt(spec, reload, lambda: importer.import_failures, load_limits, choice, seconds)


def _protocol_solver(solver: Any) -> LoadedSolver:
    """One that is known to have `solve(board)` for lists of characters needs no trials."""
    entry = Entry(f"{type(solver).__name__}.solve", solver.solve, solver)
    return PythonSolver(entry, PythonChoice(entry.label, "chars", solved_trial=True))


def _adapt(
    spec: SolverSpec,
    reload: Callable[[], list[Entry]],
    import_failures: Callable[[], list[ImportFailure]],
    load_limits: LoadLimits,
    choice: Choice | None,
    seconds: float,
) -> LoadedSolver:
    entries = reload()
    began = time.perf_counter()
    if choice is None:
        trial = Discovery(reload, load_limits, seconds).best(entries, spec.board)
        if trial is None and entries and (spec.entry or spec.kind == "object"):
            trial = Trial(entries[0], spec.board or "chars")
        if obstacle := _obstacle(trial, import_failures()):
            raise UnloadableError(obstacle)
        if trial is None:
            raise UnloadableError(_no_entry(spec, entries, import_failures()))
        if trial.foreign and trial.error and not (spec.board or trial.entry.naming is Naming.EXACT):
            raise UnloadableError(
                f"{trial.entry.label} takes a board of some other type ({summary(trial.error)}); "
                "write a function solve(board) that converts it"
            )
        choice = PythonChoice(trial.entry.label, trial.convention, trial.solved)
        entries = reload()
    assert isinstance(choice, PythonChoice)
    entry = next(entry for entry in entries if entry.label == choice.entry)
    trial_seconds = time.perf_counter() - began
    loaded = PythonSolver(entry, choice)
    loaded.trial_seconds = trial_seconds
    return loaded


def _object_entries(spec: SolverSpec) -> list[Entry]:
    return find_entries({spec.name.partition("#")[0].replace(".", "_"): pickle.loads(spec.pickled)})


def _file_entries(module: ModuleType, folder: Path, chosen: str) -> list[Entry]:
    def home(thing: object) -> str:
        return getattr(sys.modules.get(getattr(thing, "__module__", "")), "__file__", None) or ""

    code = {
        name: thing
        for name, thing in vars(module).items()
        if callable(thing) and hasattr(thing, "__name__")
    }
    defined = {name: thing for name, thing in code.items() if home(thing) == module.__file__}
    nearby = {
        name: thing
        for name, thing in code.items()
        if Path(home(thing)).is_relative_to(folder) and not is_library(home(thing))
    }
    if not chosen:
        imported = {name: thing for name, thing in nearby.items() if name not in defined}
        return find_entries(defined, nearby.values()) + find_entries(imported)
    head = chosen.partition(".")[0]
    things = {head: vars(module)[head]} if head in vars(module) else nearby
    entries = find_entries(things, nearby.values())
    return [entry for entry in entries if chosen in (entry.name, *entry.name.split("."))]


def _obstacle(trial: Trial | None, import_failures: list[ImportFailure]) -> str | None:
    """What kept the code from running at all, so that it must not be judged."""
    if trial and trial.solved:
        return None
    if trial and trial.error:
        import_failures = [
            *import_failures,
            ImportFailure(origin(trial.error).partition(": ")[0], trial.error),
        ]
    # A solver that ran, and failed for no want of a name, is not excused by its file's demo.
    ran = trial and trial.evidence and not isinstance(trial.error, NameError | ImportError)
    for failure in (
        import_failures[-1:] if ran and trial and trial.error else [] if ran else import_failures
    ):
        error, where = failure.error, failure.where
        if isinstance(error, UnloadableError):
            return str(error)
        if isinstance(error, GuiError):
            return f"{where} needs a GUI ({error}); move the solver to a function solve(board)"
        if isinstance(error, ImportError):
            return f"{where}: {summary(error)}; install it, or put it beside the file"
        if isinstance(error, NameError | AttributeError) and error.name in _PYTHON_2_NAMES:
            return f"{where} is Python 2 ({error.name}); {TO_PYTHON_3}"
    if trial and isinstance(trial.error, NameError):
        for failure in import_failures[:-1]:
            if trial.error.name in failure.binds:
                return f"{_failed(failure)}, so {trial.error.name} is missing; mend that line"
    return None


def _no_entry(spec: SolverSpec, entries: list[Entry], import_failures: list[ImportFailure]) -> str:
    if spec.entry:
        cause = f"it has no {spec.entry} that takes a board"
    elif entries:
        cause = f"no entry point: {', '.join(e.label for e in entries[:3])} solved no easy board"
    else:
        cause = "no entry point: nothing in it takes just a board"
    if any(isinstance(failure.error, EOFError) for failure in import_failures):
        return f"{cause}; it reads its input, so run it as 'cmd:python FILE', or {_WHAT_TO_WRITE}"
    return "; ".join([cause, *map(_failed, import_failures[:1]), _WHAT_TO_WRITE])


def _failed(failure: ImportFailure) -> str:
    return f"{failure.where} failed at import ({summary(failure.error)})"
