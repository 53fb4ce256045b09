"""Load a spec, inside the worker, or say why that cannot be done."""

import pickle
import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from sudoku_harness.loading.blame import is_library, origin, summary
from sudoku_harness.loading.discovery import Discovery, Trial
from sudoku_harness.loading.entries import Entry, Naming, find_entries
from sudoku_harness.loading.patience import Patience
from sudoku_harness.loading.source import TO_PYTHON_3, GuiError, Importer, Stumble
from sudoku_harness.loading.spec import SolverSpec, UnloadableError
from sudoku_harness.loading.subject import CommandSubject, PythonSubject, Subject
from sudoku_solvers import get_solver

_PROGRAM_START = 5.0
_SHORTEST_TRIAL, _LONGEST_TRIAL = 1.0, 3.0
_PYTHON_2_NAMES = {"xrange", "raw_input", "unicode", "has_key", "iteritems", "itervalues"}
_WHAT_TO_WRITE = "write a function solve(board), or name yours as FILE.py:NAME"


def load(spec: SolverSpec, patience: Patience, choice: list[Any] | None, seconds: float) -> Subject:
    """`choice` is what an earlier worker found; `seconds` is the time limit of a puzzle."""
    if spec.kind == "command":
        from sudoku_harness.loading.command import probe

        began = time.perf_counter()
        choice = choice or probe(spec.target, spec.board, patience, max(seconds, _PROGRAM_START))
        subject = CommandSubject(spec.target, choice)
        subject.trial_seconds = time.perf_counter() - began
        return subject
    if spec.kind == "installed" or spec.built_in:
        solver: Any = pickle.loads(spec.pickled) if spec.pickled else get_solver(spec.target[0])
        solver = solver() if isinstance(solver, type) else solver
        return PythonSubject(Entry(f"{type(solver).__name__}.solve", solver.solve, solver), "chars")
    seconds = min(max(seconds, _SHORTEST_TRIAL), _LONGEST_TRIAL)
    if spec.kind == "object":
        sys.path += spec.target
        return _adapt(spec, lambda: _object_entries(spec), list, patience, choice, seconds)
    importer = Importer(Path(spec.target[0]), patience)

    def reload() -> list[Entry]:
        return _file_entries(importer.fresh(), importer.path.parent, spec.entry)

    return _adapt(spec, reload, lambda: importer.stumbles, patience, choice, seconds)


def _adapt(
    spec: SolverSpec,
    reload: Callable[[], list[Entry]],
    stumbles: Callable[[], list[Stumble]],
    patience: Patience,
    choice: list[Any] | None,
    seconds: float,
) -> Subject:
    entries = reload()
    began = time.perf_counter()
    if choice is None:
        trial = Discovery(reload, patience, seconds).best(entries, spec.board)
        if trial is None and entries and (spec.entry or spec.kind == "object"):
            trial = Trial(entries[0], spec.board or "chars")
        if obstacle := _obstacle(trial, stumbles()):
            raise UnloadableError(obstacle)
        if trial is None:
            raise UnloadableError(_no_entry(spec, entries, stumbles()))
        if trial.foreign and trial.error and not (spec.board or trial.entry.naming is Naming.EXACT):
            raise UnloadableError(
                f"{trial.entry.label} takes a board of some other type ({summary(trial.error)}); "
                "write a function solve(board) that converts it"
            )
        choice = [trial.entry.label, trial.convention, trial.solved]
        entries = reload()
    label, convention, proven = choice
    entry = next(entry for entry in entries if entry.label == label)
    trial_seconds = time.perf_counter() - began
    subject = PythonSubject(entry, convention, proven)
    subject.trial_seconds = trial_seconds
    return subject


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


def _obstacle(trial: Trial | None, stumbles: list[Stumble]) -> str | None:
    """What kept the code from running at all, so that it must not be judged."""
    if trial and trial.solved:
        return None
    if trial and trial.error:
        stumbles = [*stumbles, Stumble(origin(trial.error).partition(": ")[0], trial.error)]
    # A solver that ran, and failed for no want of a name, is not excused by its file's demo.
    ran = trial and trial.evidence and not isinstance(trial.error, NameError | ImportError)
    for stumble in stumbles[-1:] if ran and trial and trial.error else [] if ran else stumbles:
        error, where = stumble.error, stumble.where
        if isinstance(error, UnloadableError):
            return str(error)
        if isinstance(error, GuiError):
            return f"{where} needs a GUI ({error}); move the solver to a function solve(board)"
        if isinstance(error, ImportError):
            return f"{where}: {summary(error)}; install it, or put it beside the file"
        if isinstance(error, NameError | AttributeError) and error.name in _PYTHON_2_NAMES:
            return f"{where} is Python 2 ({error.name}); {TO_PYTHON_3}"
    if trial and isinstance(trial.error, NameError):
        for stumble in stumbles[:-1]:
            if trial.error.name in stumble.binds:
                return f"{_failed(stumble)}, so {trial.error.name} is missing; mend that line"
    return None


def _no_entry(spec: SolverSpec, entries: list[Entry], stumbles: list[Stumble]) -> str:
    if spec.entry:
        cause = f"it has no {spec.entry} that takes a board"
    elif entries:
        cause = f"no entry point: {', '.join(e.label for e in entries[:3])} solved no easy board"
    else:
        cause = "no entry point: nothing in it takes just a board"
    if any(isinstance(stumble.error, EOFError) for stumble in stumbles):
        return f"{cause}; it reads its input, so run it as 'cmd:python FILE', or {_WHAT_TO_WRITE}"
    return "; ".join([cause, *map(_failed, stumbles[:1]), _WHAT_TO_WRITE])


def _failed(stumble: Stumble) -> str:
    return f"{stumble.where} failed at import ({summary(stumble.error)})"
