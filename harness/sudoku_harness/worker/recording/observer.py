"""Record what a solver tells of its own search: the harness's side of `SearchObserver`."""

from collections.abc import Sequence
from dataclasses import replace

from sudoku_harness.trace.log import Hidden, Seen, SolverReport, Trace
from sudoku_harness.worker.recording.state_log import StateLog
from sudoku_solvers import Insight, Rules

_MOST_REMARKS = 100_000


class Observer:
    def __init__(self, cap: int, rules: Rules, clues: bytes) -> None:
        self._log, self._report = StateLog(cap, rules, clues), SolverReport()
        self._has_states = False

    def model(self, insight: Insight) -> None:
        self._report.insight = insight

    def note(self, sentence: str) -> None:
        self._report.notes.append(sentence)

    def presolved(self, values: Sequence[int]) -> None:
        self._report.presolved = list(values)

    def state(
        self,
        values: Sequence[int],
        domains: Sequence[int] | None = None,
        reason: str = "",
        is_implied: bool = False,
    ) -> None:
        first, self._has_states = self._log.steps_kept, True
        self._log.move_to(values, domains and tuple(domains))
        if reason:
            steps = range(first, self._log.steps_kept)
            self._report.reasons += [(step, reason, is_implied) for step in steps]

    def remark(self, text: str) -> None:
        if not self._log.is_cut and len(self._report.remarks) < _MOST_REMARKS:
            self._report.remarks.append((self._log.steps_kept, text))

    def finish(self) -> Trace:
        hidden = None if self._has_states else Hidden.MISSED
        return replace(self._log.finish(Seen.BY_SOLVER, hidden), report=self._report)
