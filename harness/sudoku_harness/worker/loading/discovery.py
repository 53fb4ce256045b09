"""Find a solver's entry point and board convention, by trying the likeliest on an easy board.

A right solver shows its convention by solving the board. A buggy one shows it by writing digits,
since under the wrong convention it sees no blank to fill. Failing both, its source decides.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from sudoku_harness.worker.answers import grid_of, grids_in, printed_solution, solves
from sudoku_harness.worker.conventions import CONVENTIONS, Converter
from sudoku_harness.worker.loading.entries import Entry, Naming, annotation
from sudoku_harness.worker.loading.load_limits import LoadLimits, Overrun
from sudoku_harness.worker.output import OUTPUT
from sudoku_harness.worker.trial_boards import NEEDS_A_GUESS, STANDARD, trial_boards
from sudoku_solvers import BoardError

_MOST_ENTRIES = 8
_MOST_OVERRUNS = 3


class Progress(IntEnum):
    NONE = 0
    SCRIBBLED = 1
    """It wrote on the board, but spoiled its form."""
    CHANGED_CLUES = 2
    SEARCHED = 3
    SOLVED_ELSEWHERE = 4
    SOLVED = 5


@dataclass(frozen=True)
class Trial:
    entry: Entry
    convention: str
    evidence: Progress = Progress.NONE
    error: BaseException | None = None
    guesses: bool = False
    """It also solved a board that takes a search."""
    foreign: bool = False
    """It asked the board for something that this form does not have."""

    @property
    def solved(self) -> bool:
        return self.evidence >= Progress.SOLVED_ELSEWHERE


class Discovery:
    """`reload` gives the entries of a fresh copy of the code, so that no trial spoils the next."""

    def __init__(
        self, reload: Callable[[], list[Entry]], load_limits: LoadLimits, seconds: float
    ) -> None:
        self._reload, self._load_limits, self._seconds = reload, load_limits, seconds
        self._overruns = 0 if load_limits.may_try else _MOST_OVERRUNS
        self._unused: list[Entry] = []
        self._imports_numpy = "numpy" in sys.modules

    def best(self, entries: list[Entry], board: str | None) -> Trial | None:
        """The trial that went right, or else the one that is most surely the solver."""
        self._unused = entries
        suspect: Trial | None = None
        for entry in entries[:_MOST_ENTRIES]:
            if suspect and not _may_stand_in(entry, suspect):
                continue
            trials = list(self._trials(entry, board))
            trial = max(trials, key=lambda trial: (trial.guesses, trial.evidence))
            if trial.guesses:
                return trial
            if trial.foreign and not all(each.error for each in trials):
                trial = replace(trial, foreign=False)
            if _is_credible(trial) and (not suspect or _stage(trial) > _stage(suspect)):
                suspect = trial
        return suspect

    def _trials(self, entry: Entry, board: str | None) -> Iterator[Trial]:
        waiting = [board] if board else _likely_conventions(entry, self._imports_numpy)
        while waiting:
            yield (trial := self._try(entry, waiting.pop(0)))
            if trial.guesses and trial.evidence is Progress.SOLVED:
                return
            if trial.evidence >= Progress.SEARCHED:
                # Code that was written for arrays often half works on lists.
                waiting = ["numpy"] if self._imports_numpy and "numpy" in waiting else []

    def _try(self, entry: Entry, convention: str) -> Trial:
        if self._overruns >= _MOST_OVERRUNS:
            return Trial(entry, convention)
        entry = next((e for e in self._unused or self._reload() if e.label == entry.label), entry)
        self._unused = []
        easy = self._call(entry, convention, "easy", trial_boards(STANDARD)[0])
        guesses = easy.solved and self._call(entry, convention, "harder", NEEDS_A_GUESS).solved
        return replace(easy, guesses=guesses)

    def _call(self, entry: Entry, convention: str, level: str, puzzle: bytes) -> Trial:
        step = f"trial of {entry.label} on {convention}, {level}"
        if step in self._load_limits.skip:
            return Trial(entry, convention)
        converter = Converter(CONVENTIONS[convention], STANDARD)
        board, written = _watched(converter.make(puzzle))
        result, error = None, None
        OUTPUT.take()
        try:
            with self._load_limits.step(step, self._seconds, is_trial=True):
                result = entry.bind(entry.instance(), STANDARD)(board)
        except BaseException as raised:
            error = raised
            self._overruns += isinstance(raised, Overrun)
        evidence = _weigh(puzzle, converter, board, result, OUTPUT.take(), bool(written))
        foreign = not evidence and isinstance(error, AttributeError) and error.obj is board
        return Trial(entry, convention, evidence, error, foreign=foreign)


def _weigh(
    puzzle: bytes, converter: Converter, board: Any, result: object, output: str, wrote: bool
) -> Progress:
    left = None
    with suppress(BoardError):
        left = converter.read(board)
    if left and solves(puzzle, left, STANDARD):
        return Progress.SOLVED
    returned = list(grids_in(result, STANDARD))
    if printed_solution(puzzle, output, STANDARD) or any(
        solves(puzzle, grid, STANDARD) for grid in returned if result is not board
    ):
        return Progress.SOLVED_ELSEWHERE
    if left and wrote and not _extends(puzzle, left):
        return Progress.CHANGED_CLUES
    if left is None or not _extends(puzzle, left):
        filled = (grid_of(board, STANDARD) or puzzle).count(0) < puzzle.count(0)
        return Progress.SCRIBBLED if filled or wrote else Progress.NONE
    progress = any(grid != puzzle and _extends(puzzle, grid) for grid in [left, *returned])
    return Progress.SEARCHED if wrote or progress else Progress.NONE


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
    if trial.solved:
        return True
    if entry.plain:
        return entry.naming <= Naming.LIKELY or trial.evidence >= Progress.SCRIBBLED
    return entry.naming <= Naming.LIKELY and trial.evidence >= Progress.SEARCHED


def _stage(trial: Trial) -> tuple[bool, bool]:
    return trial.solved, trial.evidence > Progress.NONE


def _may_stand_in(entry: Entry, suspect: Trial) -> bool:
    """Once the solver has been seen to fail, neither its helpers nor a second solver in the file
    may hide that: only the same code called another way, or code that calls it."""
    known = suspect.entry
    if entry.name == known.name or entry.calls(known):
        return True
    return known.naming > Naming.CLEAR or not (known.plain or suspect.evidence)


def _likely_conventions(entry: Entry, imports_numpy: bool) -> list[str]:
    noted, reach = annotation(entry), entry.reach
    listed = "list" in noted
    hints = {
        "numpy": "ndarray" in noted or (imports_numpy and "shape" in reach),
        "string": "str" in noted and not listed,
        "chars": ("str" in noted and listed) or ("int" not in noted and "." in reach),
        "ints": "int" in noted or (0 in reach and not entry.name.endswith(".solveSudoku")),
    }
    hinted = [name for name, holds in hints.items() if holds]
    return hinted + [name for name in CONVENTIONS if name not in hinted]
