"""Turn the writes on a board into a trace, and judge whether they are the solver's search."""

from collections.abc import Iterable
from dataclasses import replace
from operator import is_, ne
from typing import Any

from sudoku_harness.trace.hidden_search import knew_too_much
from sudoku_harness.trace.log import Hidden, Trace
from sudoku_harness.worker.recording.lists import WatchedDict, WatchedList
from sudoku_harness.worker.recording.write_log import WriteLog
from sudoku_solvers import Rules
from sudoku_solvers.board import values_of


class Recorder(WriteLog):
    """Watches one board through one call of a solver, and keeps its first `cap` steps."""

    def __init__(self, cap: int, rules: Rules) -> None:
        super().__init__(cap, rules)
        self._guesses: list[int] = []
        self._board: list[Any] = []
        self._rows: list[Any] = []

    def wrap(self, board: Any) -> Any:
        """A board to use in place of this one: a list of rows, a flat list, a dict or a 2-D array,
        of characters or numbers."""
        if isinstance(board, dict):
            cells = WatchedDict.of(board, self)
            self._watch([cells.values()])
            return cells
        if not isinstance(board, list):
            # Imported here, or NumPy would count towards every solver's memory.
            from sudoku_harness.worker.recording.arrays import WatchedArray

            self._watch(list(board))
            return WatchedArray.of(board, self)
        if not isinstance(board[0], list):
            flat = WatchedList.of(board, 0, self)
            self._watch([flat])
            return flat
        board[:] = (WatchedList.of(row, r * len(row), self) for r, row in enumerate(board))
        self._watch(board)
        return board

    def finish(self, puzzle: str, final: str | None) -> Trace:
        """The trace so far. `final` is the board that the solver left, or None if it was stopped
        or left none that can be read."""
        trace = self._trace(self._why_hidden(values_of(puzzle), final))
        return replace(trace, guesses=self._guesses[:] or None)

    def guess(self) -> None:
        """The solver says that the next digit which it writes is a guess."""
        if len(self._steps) < self._cap:
            self._guesses.append(len(self._steps))

    def _watch(self, rows: list[Any]) -> None:
        self._board, self._rows = rows, rows[:]
        self._values = self._read(rows)

    def _read(self, rows: Iterable[Iterable[object]]) -> list[int]:
        return [self._value(content) for row in rows for content in row]

    def _why_hidden(self, clues: bytes, final: str | None) -> Hidden | None:
        if self._missed or not self._saw_every_write(final):
            return Hidden.MISSED
        if not self._steps:
            return None if all(clues) else Hidden.NO_WRITES
        if len(self._steps) < self._judged and knew_too_much(clues, self._rules, self._steps):
            return Hidden.ONLY_ANSWER
        return None

    def _saw_every_write(self, final: str | None) -> bool:
        has_its_rows = all(map(is_, self._board, self._rows))
        if all(content == -1 for row in self._rows for content in row):
            return has_its_rows
        if final is None:
            # A solver that was stopped may have one write under way.
            return has_its_rows and sum(map(ne, self._values, self._read(self._rows))) <= 1
        # Rows that were replaced before any write may have been searched on, and left as found.
        return self._values == self._read([final]) and (has_its_rows or bool(self._steps))
