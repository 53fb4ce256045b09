"""Find a solver's entry point and board convention, by trying the likeliest on an easy board.

A right solver shows its convention by solving the board. A buggy one shows it by writing digits,
since under the wrong convention it sees no blank to fill. Failing both, its source decides.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from sudoku_harness.loading.answers import grid_of, grids_in, printed_solution, solves
from sudoku_harness.loading.conventions import CONVENTIONS, Converter
from sudoku_harness.loading.entries import Entry, Naming, annotation
from sudoku_harness.loading.output import OUTPUT
from sudoku_harness.loading.patience import Overrun, Patience
from sudoku_harness.loading.trials import STANDARD, trial_boards
from sudoku_solvers import BoardError

TRIAL_SECONDS = 1.0
NO_MORE_TRIALS = "trials"
"""Among the steps to skip, it means that waiting on trials has cost enough."""

_MOST_ENTRIES = 8
_MOST_OVERRUNS = 2


class Evidence(IntEnum):
    NONE = 0
    SCRIBBLED = 1
    """It wrote on the board, but spoiled its form or its clues."""
    SEARCHED = 2
    SOLVED_ELSEWHERE = 3
    SOLVED = 4


@dataclass(frozen=True)
class Trial:
    entry: Entry
    convention: str
    evidence: Evidence = Evidence.NONE
    error: BaseException | None = None

    @property
    def solved(self) -> bool:
        return self.evidence >= Evidence.SOLVED_ELSEWHERE


class Discovery:
    """`reload` gives the entries of a fresh copy of the code, so that no trial spoils the next."""

    def __init__(self, reload: Callable[[], list[Entry]], patience: Patience) -> None:
        self._reload, self._patience = reload, patience
        self._overruns = _MOST_OVERRUNS if NO_MORE_TRIALS in patience.skip else 0
        self._unused: list[Entry] = []

    def best(self, entries: list[Entry], board: str | None) -> Trial | None:
        """The trial that solved the board, or else the one that is most surely the solver."""
        self._unused = entries
        suspect: Trial | None = None
        for entry in entries[:_MOST_ENTRIES]:
            # Once the solver has been seen to fail, neither its helpers nor a second solver in
            # the file may stand in for it: only code that calls it, and may set it up.
            if suspect and _is_sure(suspect) and not entry.calls(suspect.entry):
                continue
            trial = max(self._trials(entry, board), key=lambda trial: trial.evidence)
            if trial.solved:
                return trial
            if _is_credible(trial) and (not suspect or (trial.evidence and not suspect.evidence)):
                suspect = trial
        return suspect

    def _trials(self, entry: Entry, board: str | None) -> Iterator[Trial]:
        waiting = [board] if board else _likely_conventions(entry)
        while waiting:
            yield (trial := self._try(entry, waiting.pop(0)))
            if trial.solved:
                # Code that copies lists into an array may work in place when given one.
                again = trial.evidence < Evidence.SOLVED and "numpy" in sys.modules
                waiting = ["numpy"] if again and "numpy" in waiting else []

    def _try(self, entry: Entry, convention: str) -> Trial:
        step = f"trial of {entry.name} on {convention}"
        if step in self._patience.skip or self._overruns >= _MOST_OVERRUNS:
            return Trial(entry, convention)
        entry = next((e for e in self._unused or self._reload() if e.name == entry.name), entry)
        self._unused = []
        puzzle, converter = trial_boards(STANDARD)[0], Converter(CONVENTIONS[convention], STANDARD)
        board, written = _watched(converter.make(puzzle))
        result, error = None, None
        OUTPUT.take()
        try:
            with self._patience.step(step, TRIAL_SECONDS):
                result = entry.bind(entry.instance(), STANDARD)(board)
        except BaseException as raised:
            error = raised
            self._overruns += isinstance(raised, Overrun)
        evidence = _weigh(puzzle, converter, board, result, OUTPUT.take(), bool(written))
        return Trial(entry, convention, evidence, error)


def _weigh(
    puzzle: bytes, converter: Converter, board: Any, result: object, output: str, wrote: bool
) -> Evidence:
    left = None
    with suppress(BoardError):
        left = converter.read(board)
    if left and solves(puzzle, left, STANDARD):
        return Evidence.SOLVED
    returned = list(grids_in(result, STANDARD))
    if printed_solution(puzzle, output, STANDARD) or any(
        solves(puzzle, grid, STANDARD) for grid in returned if result is not board
    ):
        return Evidence.SOLVED_ELSEWHERE
    if left is None or not _extends(puzzle, left):
        filled = (grid_of(board, STANDARD) or puzzle).count(0) < puzzle.count(0)
        return Evidence.SCRIBBLED if filled or wrote else Evidence.NONE
    progress = any(grid != puzzle and _extends(puzzle, grid) for grid in [left, *returned])
    return Evidence.SEARCHED if wrote or progress else Evidence.NONE


def _extends(puzzle: bytes, grid: bytes) -> bool:
    return all(clue in (0, value) for clue, value in zip(puzzle, grid))


def _watched(board: Any) -> tuple[Any, set[int]]:
    """The board with rows that tell of a changed cell, even one that is later restored."""
    written: set[int] = set()

    class Row(list[Any]):
        def __setitem__(self, index: Any, value: Any) -> None:
            if isinstance(index, int) and str(value) in set("123456789") - {str(self[index])}:
                written.add(index)
            super().__setitem__(index, value)

        def __reduce_ex__(self, _: object) -> tuple[Any, ...]:
            return list, (list(self),)

    if not isinstance(board, list):
        return board, written
    return [*map(Row, board)] if isinstance(board[0], list) else Row(board), written


def _is_credible(trial: Trial) -> bool:
    """Whether an entry that failed its trial is a faulty solver, rather than no solver."""
    entry = trial.entry
    if entry.plain:
        return entry.naming <= Naming.LIKELY or trial.evidence >= Evidence.SCRIBBLED
    return entry.naming <= Naming.LIKELY and trial.evidence >= Evidence.SEARCHED


def _is_sure(trial: Trial) -> bool:
    entry = trial.entry
    return entry.naming <= Naming.CLEAR and (entry.plain or trial.evidence > Evidence.NONE)


def _likely_conventions(entry: Entry) -> list[str]:
    noted, reach = annotation(entry), entry.reach
    listed = "list" in noted
    hints = {
        "numpy": "ndarray" in noted or ("numpy" in sys.modules and "shape" in reach),
        "string": "str" in noted and not listed,
        "chars": ("str" in noted and listed) or ("int" not in noted and "." in reach),
        "ints": "int" in noted or (0 in reach and not entry.name.endswith(".solveSudoku")),
    }
    hinted = [name for name, holds in hints.items() if holds]
    return hinted + [name for name in CONVENTIONS if name not in hinted]
