"""What is asked of a puzzle, and what comes back."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cached_property
from itertools import accumulate
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.judging.rules import is_full
from sudoku_harness.puzzles import Batch, Fault, Grids, as_lines
from sudoku_harness.render.text import printable
from sudoku_harness.result import Result
from sudoku_solvers import STOPPED


class Question(StrEnum):
    SOLVE = "solve"
    COUNT = "count"
    VALIDATE = "validate"


class Status(StrEnum):
    UNIQUE = "unique"
    COMPLETE = "complete"
    MULTIPLE = "multiple"
    SOLVED = "solved"
    """It has a solution, and the search stopped before it could tell whether there are more."""
    UNSOLVABLE = "unsolvable"
    TIMEOUT = "timeout"
    INVALID = "invalid"
    GAVE_UP = "gave-up"
    """The named solver is incomplete, as a local search is, and stopped without a solution."""
    UNCONFIRMED = "unconfirmed"
    """The named solver gave an answer that could not be checked in time."""

    @property
    def code(self) -> int:
        """The status's number in an array."""
        return STATUSES.index(self)


STATUSES = tuple(Status)
_MOST_ROWS_ON_PAGE = 1000
_UNANSWERED = {Status.TIMEOUT, Status.INVALID, Status.GAVE_UP, Status.UNCONFIRMED}
_FAILURES = {
    Question.COUNT: _UNANSWERED,
    Question.SOLVE: _UNANSWERED | {Status.UNSOLVABLE},
    Question.VALIDATE: _UNANSWERED | {Status.UNSOLVABLE, Status.MULTIPLE},
}


@dataclass(frozen=True)
class Answer:
    """The outcome for one puzzle. As a string, it is the line that the command prints."""

    line: str
    status: Status
    ok: bool
    place: str
    puzzle: str | None = None
    solution: str | None = None
    count: int | None = None
    """The solutions found before the search stopped at its limit."""

    def __str__(self) -> str:
        return self.line

    @staticmethod
    def of(fault: Fault) -> "Answer":
        line = _line_of(Status.INVALID, str(fault))
        return Answer(line, Status.INVALID, ok=False, place=fault.place)


@dataclass(eq=False)
class BatchAnswers:
    """The answers for one batch of puzzles, as columns."""

    question: Question
    batch: Batch
    solutions: Grids
    """Zeros where there is none."""
    counts: NDArray[np.int64]
    """Up to the search's limit, or STOPPED."""
    exhausted: NDArray[np.bool_]
    """Whether the search ran to its end, so that there are no more solutions than were counted."""

    def __post_init__(self) -> None:
        by_count = [Status.TIMEOUT, Status.UNSOLVABLE, Status.UNIQUE, Status.MULTIPLE]
        codes = np.array([status.code for status in by_count], np.uint8)
        # A complete grid is `unique` here, which is all that writing out solutions needs.
        self.statuses: NDArray[np.uint8] = codes[np.minimum(self.counts, 2) - STOPPED]
        self.statuses[(self.counts == 1) & ~self.exhausted] = Status.SOLVED.code
        self.reasons: dict[int, str] = {}

    def reject(self, row: int, status: Status, reason: str = "") -> None:
        """Take back what the search found."""
        self.statuses[row], self.reasons[row] = status.code, reason

    @cached_property
    def _exact_statuses(self) -> NDArray[np.uint8]:
        has_one = (self.statuses == Status.UNIQUE.code) | (self.statuses == Status.SOLVED.code)
        is_complete = has_one & is_full(self.batch.puzzles.puzzles)
        return np.where(is_complete, np.uint8(Status.COMPLETE.code), self.statuses)

    @cached_property
    def failed(self) -> NDArray[np.bool_]:
        return np.array([status in _FAILURES[self.question] for status in Status])[self.statuses]

    def __len__(self) -> int:
        return len(self.batch.puzzles)

    def __getitem__(self, row: int) -> Answer:
        status, ok = STATUSES[self._exact_statuses[row]], not self.failed[row]
        puzzle, solution = (
            as_lines(grids[row, None], self.batch.symbols).decode().rstrip()
            for grids in (self.batch.puzzles.puzzles, self.solutions)
        )
        searched = status not in _UNANSWERED
        return Answer(
            line=solution if ok and self.question is Question.SOLVE else self._word(row),
            status=status,
            ok=ok,
            place=self.batch.place(row),
            puzzle=puzzle,
            solution=solution if searched and self.solutions[row].all() else None,
            count=int(self.counts[row]) if searched else None,
        )

    def lines(self) -> bytes:
        """Every answer's line, made without a step of Python for each."""
        if self.question is not Question.SOLVE:
            return self._words()
        text = as_lines(self.solutions, self.batch.symbols)
        width, pieces, done = len(text) // len(self), [], 0
        for row in np.flatnonzero(self.failed).tolist():
            pieces += [text[done * width : row * width], self._line(row)]
            done = row + 1
        return b"".join([*pieces, text[done * width :]])

    def _words(self) -> bytes:
        # Rows with the same count and status have the same word, which is made once.
        keys = self.counts * len(STATUSES) + self._exact_statuses
        _, rows, inverse = np.unique(keys, return_index=True, return_inverse=True)
        words = np.array([*map(self._line, rows.tolist())], object)[inverse]
        for row in self.reasons:
            words[row] = self._line(row)
        return b"".join(words.tolist())

    def _line(self, row: int) -> bytes:
        return f"{self._word(row)}\n".encode()

    def _word(self, row: int) -> str:
        status = STATUSES[self._exact_statuses[row]]
        if self.question is Question.COUNT and status not in _UNANSWERED:
            return f"{self.counts[row]}" if self.exhausted[row] else f"{self.counts[row]}+"
        return _line_of(status, self.reasons.get(row, ""))


class Answers(Sequence[Answer], Result):
    """One answer for each puzzle, in the input's order."""

    def __init__(self, parts: Iterable[BatchAnswers | Fault]) -> None:
        self._parts: list[BatchAnswers | list[Answer]] = []
        self.messages: list[str] = []
        """Records that could not be read, a wrong count, and what loading a solver assumed."""
        self.ok = True
        """Whether the command would exit with status 0."""
        for part in parts:
            if isinstance(part, BatchAnswers):
                self._parts.append(part)
                self.ok &= not part.failed.any()
            else:
                self.messages.append(str(part))
                self.ok &= part.is_note
                if part.is_puzzle:
                    self._parts.append([Answer.of(part)])
        self._starts = [0, *accumulate(map(len, self._parts))]

    @property
    def passed(self) -> bool:
        return self.ok

    def to_json(self) -> dict[str, Any]:
        answers = [asdict(answer) for answer in self]
        return {"passed": self.passed, "messages": self.messages, "answers": answers}

    def to_html(self) -> str:
        from sudoku_harness.render.page import table_page  # Templates and Rich load slowly.
        from sudoku_harness.render.table import Cell, Column, Table

        shown = self[:_MOST_ROWS_ON_PAGE]
        places = [Cell(one.place) for one in shown]
        lines = [Cell(one.line, tone="" if one.ok else "bad") for one in shown]
        columns = [Column("puzzle", places, is_text=True), Column("answer", lines, is_text=True)]
        about = f"The first {len(shown):,} of {len(self):,}." if len(shown) < len(self) else ""
        return table_page(Table(columns, "Answers", about))

    def __len__(self) -> int:
        return self._starts[-1]

    @overload
    def __getitem__(self, index: int) -> Answer: ...
    @overload
    def __getitem__(self, index: slice) -> list[Answer]: ...
    def __getitem__(self, index: int | slice) -> Answer | list[Answer]:
        if isinstance(index, slice):
            return [self[row] for row in range(len(self))[index]]
        index = range(len(self))[index]
        part = bisect_right(self._starts, index) - 1
        return self._parts[part][index - self._starts[part]]

    def __str__(self) -> str:
        return "\n".join(map(str, self))

    def __repr__(self) -> str:
        shown = [repr(answer.line) for answer in self[:3]]
        more = [f"... {len(self) - 3:,} more"] if len(self) > 3 else []
        return f"Answers([{', '.join(shown + more)}])"


def _line_of(status: Status, reason: str) -> str:
    reason = printable(reason).replace("\n", " ")
    return f"{status}: {reason}" if reason else status.value
