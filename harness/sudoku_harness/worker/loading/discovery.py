"""Find a solver's entry point and form of board, by trying the likeliest on an easy board.

A right solver shows its form of board by solving one. A faulty one shows it by writing digits,
since in the wrong form it sees no blank to fill, or at least by recognising a blank. Failing all
that, the form is a guess from its source.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial
from typing import Any

from sudoku_harness.worker.answers import grid_of, grids_in, printed_solution, solves
from sudoku_harness.worker.conventions import CONVENTIONS, Converter
from sudoku_harness.worker.error_location import origin
from sudoku_harness.worker.loading.entry import BATCH, Entry
from sudoku_harness.worker.loading.load_limits import LoadLimits, Overrun
from sudoku_harness.worker.loading.naming import Naming
from sudoku_harness.worker.loading.signatures import Role
from sudoku_harness.worker.loading.watched_boards import (
    BlankRecognised,
    noting_writes,
    with_telling_blanks,
)
from sudoku_harness.worker.output import OUTPUT
from sudoku_harness.worker.trial_boards import TrialBoards
from sudoku_solvers import BoardError, Rules

_MOST_ENTRIES = 8
_MOST_OVERRUNS = 3
_SECONDS_TO_FIND_A_BLANK = 0.5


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
    progress: Progress = Progress.NONE
    error: BaseException | None = None
    where: str = ""
    """The file and line of the error."""
    solved_harder: bool = False
    """It also solved a board that takes a search."""
    wants_other_type: bool = False
    """It asked the board for something that this form does not have."""
    always_raises: bool = False
    """In every form that was tried."""

    @property
    def solved(self) -> bool:
        return self.progress >= Progress.SOLVED_ELSEWHERE

    @property
    def merit(self) -> tuple[bool, Progress]:
        return self.solved_harder, self.progress


class Discovery:
    """`reload` gives the entries of a fresh copy of the code, so that no trial spoils the next.

    `board` is the form of board, if that is known.
    """

    def __init__(
        self,
        reload: Callable[[], list[Entry]],
        board: str | None,
        boards: TrialBoards,
        load_limits: LoadLimits,
        seconds: float,
    ) -> None:
        self._reload, self._board, self._boards = reload, board, boards
        self._load_limits, self._seconds = load_limits, seconds
        self.overruns = 0 if load_limits.may_try else _MOST_OVERRUNS
        self.entries = self._unused = reload()
        self._imports_numpy = "numpy" in sys.modules
        self._trials: dict[str, list[Trial]] = {}

    def best(self) -> Trial | None:
        """The trial that went right, or else the one that is most surely the solver."""
        suspect: Trial | None = None
        for entry in self.entries[:_MOST_ENTRIES]:
            if suspect and not _may_stand_in(entry, suspect):
                continue
            if (trial := self.trial_of(entry)).solved_harder:
                return trial
            if _is_credible(trial) and (not suspect or _stage(trial) > _stage(suspect)):
                suspect = trial
        return suspect

    def trial_of(self, entry: Entry) -> Trial:
        """In the form of board in which it got furthest."""
        if entry.label not in self._trials:
            self._trials[entry.label] = list(self._try_each_form(entry))
        trials = self._trials[entry.label]
        # Of forms that differ only in their cells, one that alone raises got further than the rest.
        raising = [t for t in trials if t.error and CONVENTIONS[t.convention].layout == "rows"]
        trial = max(trials, key=lambda each: (each.merit, raising == [each]))
        raises = all(each.error for each in trials)
        other_type = trial.wants_other_type and raises
        return replace(trial, wants_other_type=other_type, always_raises=raises)

    def confirmed(self, trial: Trial) -> Trial | None:
        """The trial in the form that the code has shown to be its own, if it has."""
        entry = trial.entry
        is_moot = self._board or entry.is_stub or entry.method == BATCH
        if is_moot or trial.progress > Progress.SCRIBBLED:
            return trial
        others = [trial] if trial.progress else self._trials[entry.label]
        fitting = (
            each for each in others if not isinstance(each.error, TypeError | AttributeError)
        )
        return next(filter(self._recognises_a_blank, fitting), None)

    def _try_each_form(self, entry: Entry) -> Iterator[Trial]:
        board = "flat" if entry.method == BATCH else self._board
        waiting = [board] if board else _likely_conventions(entry, self._imports_numpy)
        while waiting:
            yield (trial := self._try(entry, waiting.pop(0)))
            if trial.merit == (True, Progress.SOLVED):
                return
            if trial.progress >= Progress.SEARCHED:
                # Code that was written for arrays often half works on lists.
                waiting = ["numpy"] if self._imports_numpy and "numpy" in waiting else []

    def _try(self, entry: Entry, convention: str) -> Trial:
        if self.overruns >= _MOST_OVERRUNS:
            return Trial(entry, convention)
        plain = self._try_kind(entry, convention, "plain")
        fails_at_once = plain.error and not plain.progress and not isinstance(plain.error, Overrun)
        if fails_at_once and Role.RULES in entry.arguments.roles:
            others = (self._try_kind(entry, convention, kind) for kind in ("killer", "jigsaw"))
            return next((trial for trial in others if trial.progress), plain)
        return plain

    def _try_kind(self, entry: Entry, convention: str, kind: str) -> Trial:
        solve = partial(self._solve, self._fresh(entry), convention, kind)
        easy = solve("easy", self._boards.easy)
        harder = easy.solved and solve("harder", self._boards.harder).solved
        return replace(easy, entry=entry, solved_harder=harder)

    def _solve(self, entry: Entry, convention: str, kind: str, level: str, puzzle: bytes) -> Trial:
        converter = Converter(CONVENTIONS[convention], self._boards.rules.geometry)
        board, written = noting_writes(converter.make(puzzle))
        rules, about = self._boards.rules_for(puzzle, kind), f"{convention}, {level}, {kind}"
        OUTPUT.take()
        result, error = self._call(entry, board, rules, about, self._seconds)
        progress = _progress(puzzle, converter, board, result, OUTPUT.take(), bool(written))
        if error is None:
            return Trial(entry, convention, progress)
        where = origin(error).partition(": ")[0]
        other_type = not progress and isinstance(error, AttributeError) and error.obj is board
        error = error.with_traceback(None)  # Or it would keep this copy of the code alive.
        return Trial(entry, convention, progress, error, where, wants_other_type=other_type)

    def _recognises_a_blank(self, trial: Trial) -> bool:
        form = CONVENTIONS[trial.convention]
        if form.layout not in ("rows", "flat", "dict") or form.blank is None:
            return False
        if self.overruns >= _MOST_OVERRUNS and not isinstance(trial.error, Overrun):
            return False
        board = Converter(form, self._boards.rules.geometry).make(self._boards.easy)
        board, entry = with_telling_blanks(board, form.blank), self._fresh(trial.entry)
        about = f"{trial.convention}, blanks"
        _, error = self._call(entry, board, self._boards.rules, about, _SECONDS_TO_FIND_A_BLANK)
        return isinstance(error, BlankRecognised)

    def _fresh(self, entry: Entry) -> Entry:
        entries, self._unused = self._unused or self._reload(), []
        return next((each for each in entries if each.label == entry.label), entry)

    def _call(
        self, entry: Entry, board: Any, rules: Rules, about: str, seconds: float
    ) -> tuple[object, BaseException | None]:
        if (step := f"trial of {entry.label} on {about}") in self._load_limits.skip:
            return None, None
        try:
            with self._load_limits.step(step, seconds, is_trial=True):
                return entry.bind(entry.instance(), rules)(board), None
        except BaseException as error:
            self.overruns += isinstance(error, Overrun)
            return None, error


def _progress(
    puzzle: bytes, converter: Converter, board: Any, result: object, output: str, wrote: bool
) -> Progress:
    geometry, left = converter.geometry, None
    with suppress(BoardError):
        left = converter.read(board)
    if left and solves(puzzle, left, geometry):
        return Progress.SOLVED
    returned = list(grids_in(result, geometry))
    if printed_solution(puzzle, output, geometry) or any(
        solves(puzzle, grid, geometry) for grid in returned if result is not board
    ):
        return Progress.SOLVED_ELSEWHERE
    if left and wrote and not _extends(puzzle, left):
        return Progress.CHANGED_CLUES
    if left is None or not _extends(puzzle, left):
        filled = (grid_of(board, geometry) or puzzle).count(0) < puzzle.count(0)
        return Progress.SCRIBBLED if filled or wrote else Progress.NONE
    is_fuller = any(grid != puzzle and _extends(puzzle, grid) for grid in [left, *returned])
    return Progress.SEARCHED if wrote or is_fuller else Progress.NONE


def _extends(puzzle: bytes, grid: bytes) -> bool:
    return all(clue in (0, value) for clue, value in zip(puzzle, grid))


def _is_credible(trial: Trial) -> bool:
    """Whether an entry that failed its trial is a faulty solver, rather than no solver."""
    entry = trial.entry
    if trial.solved:
        return True
    if entry.plain:
        wrote = trial.progress >= Progress.SCRIBBLED and entry.naming < Naming.HELPER
        return entry.naming <= Naming.LIKELY or wrote
    return entry.naming <= Naming.LIKELY and trial.progress >= Progress.SEARCHED


def _stage(trial: Trial) -> tuple[bool, bool]:
    return trial.solved, trial.progress > Progress.NONE


def _may_stand_in(entry: Entry, suspect: Trial) -> bool:
    """Once the solver has been seen to fail, neither its helpers nor a second solver in the file
    may hide that: only the same code called another way, or code that calls it."""
    known = suspect.entry
    if entry.name == known.name:
        return True
    if entry.calls(known):  # One that only tests the solver may well get its answer elsewhere.
        return not (known.is_stub or (suspect.progress and entry.naming is Naming.HELPER))
    return known.naming > Naming.CLEAR or not (known.plain or suspect.progress)


def _likely_conventions(entry: Entry, imports_numpy: bool) -> list[str]:
    noted, reach = entry.annotation, entry.reach
    listed = "list" in noted
    hints = {
        "numpy": "ndarray" in noted or (imports_numpy and "shape" in reach),
        "dict": "dict" in noted,
        "string": "str" in noted and not listed,
        "chars": ("str" in noted and listed) or ("int" not in noted and "." in reach),
        "ints": "int" in noted or (0 in reach and not entry.name.endswith(".solveSudoku")),
    }
    hinted = [name for name, holds in hints.items() if holds]
    others = [name for name in CONVENTIONS if name not in hinted]
    if entry.naming > Naming.VAGUE:  # Every step of propagation would pass for a faulty solver.
        others.remove("candidates")
    return hinted + others
