"""Tell a file's separate solvers from their helpers, so that none hides behind another."""

from collections.abc import Callable, Iterable

from sudoku_harness.worker.loading.discovery import Progress, Trial
from sudoku_harness.worker.loading.entry import Entry
from sudoku_harness.worker.loading.naming import Naming
from sudoku_harness.worker.loading.signatures import BOARD_NAME


def entry_points(
    entries: list[Entry], best: Trial | None, trial_of: Callable[[Entry], Trial]
) -> list[Trial]:
    """A trial for each attempt at a solver that no other one calls or builds on.

    A conventional name settles the matter, unless something else has just as good a one.
    """
    main = best.entry if best else None
    worst = main.naming if main and main.naming <= Naming.CLEAR else Naming.NONE
    if best and best.convention == "candidates":  # Each step of propagation takes the same board.
        worst = min(worst, Naming.VAGUE)
    candidates = [entry for entry in entries if entry.naming <= worst]
    attempts = {best.entry.name: best} if best else {}
    for entry in candidates:
        if entry.name in attempts or _is_called(entry, candidates) or _only_drives(entry, main):
            continue
        if _is_attempt(trial := trial_of(entry), main):
            attempts[entry.name] = trial
    trials = [*attempts.values()]
    tried = [trial.entry for trial in trials]
    return [t for t in trials if not (_is_called(t.entry, tried) or _is_base(t))] or trials


def _is_called(entry: Entry, callers: Iterable[Entry]) -> bool:
    return any(caller.calls(entry) and not entry.calls(caller) for caller in callers)


def _only_drives(entry: Entry, main: Entry | None) -> bool:
    """It calls the solver, to time it or to show its answer, and claims to be no more."""
    if main is None or not entry.calls(main):
        return False
    return main.naming <= Naming.CLEAR or entry.naming > Naming.VAGUE


def _is_base(trial: Trial) -> bool:
    """A base class may leave part of the work to its subclasses."""
    owner = trial.entry.owner
    return isinstance(owner, type) and bool(type.__subclasses__(owner)) and not trial.solved


def _is_attempt(trial: Trial, main: Entry | None) -> bool:
    entry = trial.entry
    if trial.progress >= Progress.SEARCHED:
        return True
    is_as_main = main is not None and entry.board_parameter == main.board_parameter
    if not entry.plain or not (is_as_main or BOARD_NAME.search(entry.board_parameter)):
        return False
    if entry.naming <= Naming.CLEAR:  # Beside a solver of this name, it may be a window's button.
        return entry.is_stub or is_as_main
    is_recursive = entry.method in entry.reach
    return entry.naming <= Naming.VAGUE or entry.is_stub or is_recursive or trial.always_raises
