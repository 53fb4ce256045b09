"""Record what a solver tells of its own search: the harness's side of `SearchObserver`."""

from collections.abc import Sequence
from dataclasses import asdict, replace

import msgspec

from sudoku_harness.trace.log import Hidden, SolverReport, Trace, TraceSource
from sudoku_harness.worker.recording.state_log import StateLog
from sudoku_solvers import Insight, Rules

_MOST_REMARKS = 100_000


class Observer:
    """A user's solver may pass anything, so what cannot be sent is refused within its own call."""

    def __init__(self, cap: int, rules: Rules, clues: bytes) -> None:
        self._log, self._report = StateLog(cap, rules, clues), SolverReport()
        self._geometry, self._has_states = rules.geometry, False

    def model(self, insight: Insight) -> None:
        self._report.insight = msgspec.convert(asdict(insight), Insight)

    def note(self, sentence: str) -> None:
        self._report.notes.append(str(sentence))

    def presolved(self, values: Sequence[int]) -> None:
        self._report.presolved = self._board(values)

    def state(
        self,
        values: Sequence[int],
        domains: Sequence[int] | None = None,
        reason: str = "",
        is_implied: bool = False,
    ) -> None:
        first, self._has_states = self._log.steps_kept, True
        self._log.move_to(
            self._board(values), None if domains is None else tuple(map(int, domains))
        )
        if reason:
            steps = range(first, self._log.steps_kept)
            self._report.reasons += [(step, str(reason), bool(is_implied)) for step in steps]

    def remark(self, text: str) -> None:
        if not self._log.is_cut and len(self._report.remarks) < _MOST_REMARKS:
            self._report.remarks.append((self._log.steps_kept, str(text)))

    def finish(self) -> Trace:
        hidden = None if self._has_states else Hidden.MISSED
        return replace(self._log.finish(TraceSource.SOLVER, hidden), report=self._report)

    def _board(self, values: Sequence[int]) -> list[int]:
        board, cells, size = list(map(int, values)), self._geometry.cells, self._geometry.size
        if len(board) != cells or not 0 <= min(board) <= max(board) <= size:
            raise ValueError(f"a state is {cells} numbers from 0 to {size}")
        return board
