"""Observations together with their verdicts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sudoku_harness.ending import Details, Ending, Returned
from sudoku_harness.judging.faults import fault_of
from sudoku_harness.judging.observations import Codes, Observations
from sudoku_harness.judging.references import Counts, References, Solutions
from sudoku_harness.verdict import VERDICTS, Verdict
from sudoku_solvers import STOPPED
from sudoku_solvers.board import text_of


@dataclass(frozen=True)
class Attempt(Details):
    """One call of a solver, judged."""

    verdict: Verdict
    seconds: float = 0.0
    answer: str | None = None
    """What the solver left, as text; None if it left nothing that can be read."""
    is_elsewhere: bool = False
    """Whether the answer was returned or printed, and is not on the board."""


@dataclass(frozen=True, eq=False)
class Attempts:
    seen: Observations
    known: References
    verdicts: Codes

    def __len__(self) -> int:
        return len(self.verdicts)

    def __iter__(self) -> Iterator[Attempt]:
        return (self[row] for row in range(len(self)))

    def __getitem__(self, row: int) -> Attempt:
        row, seen = range(len(self))[row], self.seen
        details, returned = seen.details.get(row, Details()), Returned(seen.returned[row])
        details = replace(
            details,
            returned=details.returned or returned.text,
            message=self._what_is_wrong(row) or details.message,
        )
        is_unread = returned is Returned.OTHER and not seen.answers[row].any()
        answer = None if is_unread else text_of(seen.answers[row])
        seconds = int(seen.nanoseconds[row]) / 1e9
        verdict = VERDICTS[self.verdicts[row]]
        return Attempt(verdict, seconds, answer, bool(seen.elsewhere[row]), **vars(details))

    def _what_is_wrong(self, row: int) -> str:
        """Empty unless the solver returned, and its answer is not the right one."""
        seen, answer = self.seen, self.seen.answers[row]
        if seen.endings[row] != Ending.RETURNED or not self._is_doubted(row):
            return ""
        declined = seen.returned[row] == Returned.FALSE
        untouched = (answer == seen.puzzles[row]).all()
        if self.known.counts[row] == Solutions.NONE and (declined or not answer.all()):
            if declined and untouched:
                return "it gave up, which does not show that there is no solution"
            fault = "did not return False" if untouched else "changed the board"
            return f"the puzzle has no solution, but it {fault}"
        if untouched and not answer.all():
            if not declined:
                return "it left the board as it was"
            is_solvable = self.known.counts[row] != Solutions.UNKNOWN
            return (
                "it found no solution, but there is one" if is_solvable else "it found no solution"
            )
        if fault := fault_of(seen.puzzles[row], answer, seen.puzzles.rules_of(row)):
            return f"its answer {fault}"
        if declined and untouched:
            return "it said that there is no solution, but the board was solved already"
        if declined:
            return "it filled the board, but returned False"
        return "its answer differs from the puzzle's only solution"

    def _is_doubted(self, row: int) -> bool:
        return VERDICTS[self.verdicts[row]] not in (Verdict.OK, Verdict.NOT_IN_PLACE)


@dataclass(frozen=True, eq=False)
class CountAttempts:
    """Calls that were asked to count, with their verdicts."""

    seen: Observations
    truth: Counts
    verdicts: Codes

    def __len__(self) -> int:
        return len(self.verdicts)

    def __getitem__(self, row: int) -> Attempt:
        row = range(len(self))[row]
        verdict, details = VERDICTS[self.verdicts[row]], self.seen.details.get(row, Details())
        if self.seen.endings[row] == Ending.RETURNED and verdict is not Verdict.OK:
            details = replace(details, message=self._what_is_wrong(row))
        return Attempt(verdict, int(self.seen.nanoseconds[row]) / 1e9, **vars(details))

    def _what_is_wrong(self, row: int) -> str:
        claimed, truth, limit = self.seen.counts[row], self.truth.counts[row], self.truth.limit
        if claimed > limit:
            return f"it counted {claimed:,}, but the limit was {limit:,}"
        if claimed < 0:
            return f"it counted {claimed:,}, which is below 0"
        if truth == STOPPED:
            return f"it counted {claimed:,}, which the reference solver had no time to confirm"
        if truth == limit:
            return f"it counted {claimed:,}, but the puzzle has at least {limit:,}, the limit"
        return f"it counted {claimed:,}, but the puzzle has {truth:,}"
