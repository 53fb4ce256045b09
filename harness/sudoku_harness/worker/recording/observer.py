"""Record what a solver tells of its own search: the harness's side of `SearchObserver`."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from operator import index

import msgspec

from sudoku_harness.trace.log import Hidden, LevelChange, SolverReport, Trace, TraceSource
from sudoku_harness.worker.recording.state_log import StateLog
from sudoku_solvers import Insight, Rules

_MOST_EVENTS = 100_000
"""Of remarks, and of changes of decision level."""


class Observer(StateLog):
    """A user's solver may pass anything, so what cannot be sent is refused within its own call."""

    def __init__(
        self, cap: int, rules: Rules, clues: bytes, on_guess: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__(cap, rules, clues)
        self.guess = on_guess
        self._report, self._has_states = SolverReport(), False
        self._level = self._remarks_made = 0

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
        first, self._has_states = len(self._steps), True
        self.move_to(self._board(values), None if domains is None else tuple(map(int, domains)))
        kept = range(first, min(len(self._steps), self._cap))
        placed = [step for step in kept if self._steps[step][1]]
        # Of several digits that come with one choice, it is unknown which was chosen.
        if reason and (is_implied or len(placed) == 1):
            self._report.reasons |= dict.fromkeys(placed, (str(reason), bool(is_implied)))

    def remark(self, text: str) -> None:
        self._remarks_made += 1
        if not self.is_cut and self._remarks_made <= _MOST_EVENTS:
            self._report.remarks.setdefault(self._moves_made, []).append(str(text))

    def decision(self, text: str) -> None:
        self._change_level(LevelChange(len(self._steps), self._level + 1, decision=str(text)))

    def backtrack(self, level: int, is_conflict: bool) -> None:
        if not 0 <= level <= self._level:
            raise ValueError(f"it cannot go back from level {self._level} to level {level}")
        self._change_level(LevelChange(len(self._steps), index(level), bool(is_conflict)))

    def learnt(self, conflict: int, clause: str) -> None:
        self._report.learnt[index(conflict)] = str(clause)

    def finish(self) -> Trace:
        hidden = None if self._has_states else Hidden.MISSED
        return replace(self._trace_of_states(TraceSource.SOLVER, hidden), report=self._report)

    @property
    def _moves_made(self) -> int:
        return len(self._steps) + len(self._report.levels)

    def _change_level(self, change: LevelChange) -> None:
        self._level = change.level
        if len(self._report.levels) >= _MOST_EVENTS:
            self._cap = min(self._cap, len(self._steps))
        elif not self.is_cut:
            self._log_domains()
            self._report.levels.append(change)

    def _board(self, values: Sequence[int]) -> list[int]:
        board, cells, size = list(map(int, values)), len(self._clues), self._rules.size
        if len(board) != cells or not 0 <= min(board) <= max(board) <= size:
            raise ValueError(f"a state is {cells} numbers from 0 to {size}")
        return board
