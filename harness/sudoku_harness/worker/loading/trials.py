"""Give an entry easy boards in each form, and note what it solves.

Only a solved board is evidence: in a wrong form, code sees no blank to fill. A board with a single
blank lets a faulty solver show its form too, and so does one that is mostly solved.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from sudoku_harness.worker.answers import STANDARD, grids_in, printed_solution, solves
from sudoku_harness.worker.conventions import CONVENTIONS, Converter
from sudoku_harness.worker.error_location import origin
from sudoku_harness.worker.grids import grid_of
from sudoku_harness.worker.loading.entry import BATCH, Entry
from sudoku_harness.worker.loading.load_limits import LoadLimits, Overrun
from sudoku_harness.worker.messages import Load
from sudoku_harness.worker.output import OUTPUT
from sudoku_solvers import BoardError, Rules
from sudoku_solvers.board import text_of

_STEPS_WATCHED = 100
_SHORTEST_TRIAL, _LONGEST_TRIAL = 1.0, 3.0
_MOST_HANGS = 3


class Solved(IntEnum):
    """The hardest board that was solved."""

    NOTHING = 0
    NEARLY = 1
    """Most blanks got their right digits. Or all did, but then came an error or an undo, or a digit
    had a wrong type."""
    ONE_BLANK = 2
    EASY = 3
    HARDER = 4
    """It takes a search, so no mere step of a solver gets this far."""


@dataclass(frozen=True)
class Trial:
    entry: Entry
    form: str
    solved: Solved = Solved.NOTHING
    in_place: bool = False
    wrote: bool = False
    error: BaseException | None = None
    where: str = ""
    """The file and line of the error."""

    @property
    def merit(self) -> tuple[Solved, bool, bool]:
        return self.solved, self.in_place, self.wrote


class Trials:
    """`reload` gives the entries of a fresh copy of the code, so that no trial spoils the next."""

    def __init__(
        self, reload: Callable[[], list[Entry]], request: Load, limits: LoadLimits
    ) -> None:
        self._reload, self._limits = reload, limits
        self._stated_form, self._boards = request.spec.board, request.trial_boards
        self._seconds = min(max(request.seconds, _SHORTEST_TRIAL), _LONGEST_TRIAL)
        self.entries = self._unused = reload()
        self._imports_numpy = "numpy" in sys.modules
        self._hung: set[tuple[str, str]] = set()
        """Each entry and form that has hung, or ended the process."""
        self.by_label: dict[str, list[Trial]] = {}
        """For each entry that has been tried, a trial for each form."""

    def best_of(self, entry: Entry) -> Trial:
        """The entry's trial in the form in which it got furthest."""
        forms = _likely_forms(entry, self._imports_numpy)
        if entry.method == BATCH:
            forms = ["flat"]
        elif self._stated_form:
            forms = [self._stated_form]
        if entry.label not in self.by_label:
            self.by_label[entry.label] = [] if entry.is_stub else self._try_forms(entry, [*forms])
        untried = Trial(entry, forms[0])
        return max(self.by_label[entry.label], key=lambda trial: trial.merit, default=untried)

    def _try_forms(self, entry: Entry, waiting: list[str]) -> list[Trial]:
        trials = []
        while waiting and len(self._hung) < _MOST_HANGS:
            trials.append(trial := self._try_form(entry, waiting.pop(0)))
            if trial.solved is Solved.HARDER and trial.in_place:
                break
            if trial.solved >= Solved.ONE_BLANK:
                # Code that was written for arrays often half works on lists.
                waiting = ["numpy"] if self._imports_numpy and "numpy" in waiting else []
        return trials

    def _try_form(self, entry: Entry, form: str) -> Trial:
        boards, entry = self._boards, self._fresh(entry)
        if CONVENTIONS[form].lists_candidates and not self._stated_form:
            # Such code may expect them to have been narrowed already, which only a search shows.
            return self._try_board(entry, form, boards.harder, Solved.HARDER)
        trial = self._try_board(entry, form, boards.easy, Solved.EASY)
        if trial.solved is Solved.EASY:
            harder = self._try_board(entry, form, boards.harder, Solved.HARDER)
            trial = harder if harder.solved is Solved.HARDER else trial
        last = trial
        for puzzle in boards.with_one_blank:
            if trial.solved >= Solved.ONE_BLANK:
                break
            entry = self._fresh(entry) if last.wrote else entry
            last = self._try_board(entry, form, puzzle, Solved.ONE_BLANK)
            trial = last if last.solved > trial.solved else trial
            if isinstance(last.error, Overrun):
                break
        return trial

    def _try_board(self, entry: Entry, form: str, puzzle: bytes, level: Solved) -> Trial:
        converter = Converter(CONVENTIONS[form], STANDARD)
        rules = self._boards.rules
        board, was_filled = _watched(converter, puzzle, rules)
        result, error = None, None
        OUTPUT.take()
        name = f"{entry.label} on {form} {text_of(puzzle)}"
        seconds = _SHORTEST_TRIAL if level is Solved.ONE_BLANK else self._seconds
        try:
            with self._limits.step(name, seconds):
                result = entry.bind(entry.instance(), rules)(board)
        except BaseException as raised:
            error = raised
        if isinstance(error, Overrun):
            self._hung.add((entry.label, form))

        in_place = False
        with suppress(BoardError):
            in_place = solves(puzzle, converter.read(board), STANDARD)
        left = grid_of(board, STANDARD) or puzzle
        answers = [*grids_in(result, STANDARD)] if result is not board else []
        answers.append(printed_solution(puzzle, OUTPUT.take(), STANDARD) or puzzle)
        if CONVENTIONS[form].blank == -1 and puzzle.replace(b"\0", b"\1") == self._boards.solution:
            answers = []  # As text, the puzzle itself would be read as its solution.
        is_answered = in_place or any(solves(puzzle, answer, STANDARD) for answer in answers)
        is_other_type = isinstance(error, AttributeError) and error.obj is board
        # An exit or a question ends many a printout.
        if is_answered and isinstance(error, SystemExit | EOFError | None):
            solved = level
        elif is_other_type or (error and not entry.plain):  # The way of calling may be to blame.
            solved = Solved.NOTHING
        elif is_answered or _is_mostly_right(puzzle, left, self._boards.solution) or was_filled():
            solved = Solved.NEARLY
        else:
            solved = Solved.NOTHING
        where = origin(error).partition(": ")[0] if error else ""
        error = error and error.with_traceback(None)  # Or it would keep this copy of the code.
        return Trial(entry, form, solved, in_place, left != puzzle, error, where)

    def _fresh(self, entry: Entry) -> Entry:
        entries, self._unused = self._unused or self._reload(), []
        return next((each for each in entries if each.label == entry.label), entry)


def _is_mostly_right(puzzle: bytes, grid: bytes, solution: bytes) -> bool:
    right = sum(digit == wanted for clue, digit, wanted in zip(puzzle, grid, solution) if not clue)
    return right > puzzle.count(0) / 2


def _watched(converter: Converter, puzzle: bytes, rules: Rules) -> tuple[Any, Callable[[], bool]]:
    """The board, and a test of whether its one blank has held the solution, if only for a time."""
    board = converter.make(puzzle)
    if puzzle.count(0) > 1 or isinstance(board, str) or converter.lists_candidates:
        return board, lambda: False
    from sudoku_harness.worker.recording.recorder import Recorder

    recorder = Recorder(_STEPS_WATCHED, rules)

    def was_filled() -> bool:
        grid = bytearray(puzzle)
        for cell, value in recorder.finish(text_of(puzzle), None).steps:
            grid[cell] = value
            if solves(puzzle, bytes(grid), STANDARD):
                return True
        return False

    return recorder.wrap(board), was_filled


def _likely_forms(entry: Entry, imports_numpy: bool) -> list[str]:
    """Every form, beginning with those that its annotations and constants suggest."""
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
    return hinted + [name for name in CONVENTIONS if name not in hinted]
