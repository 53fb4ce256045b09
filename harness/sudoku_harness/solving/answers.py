"""What is asked of a puzzle, and what comes back."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import accumulate
from typing import overload

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.judging.rules import is_full
from sudoku_harness.puzzles import Batch, Fault, Harm, as_lines
from sudoku_harness.render.text import printable
from sudoku_harness.solving.findings import Findings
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

    @property
    def code(self) -> int:
        """The status's number in an array."""
        return STATUSES.index(self)


STATUSES = tuple(Status)

_UNANSWERED = {Status.TIMEOUT, Status.INVALID, Status.GAVE_UP}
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
        return Answer(_invalid(str(fault)), Status.INVALID, ok=False, place=fault.place)


@dataclass(frozen=True, eq=False)
class Part:
    """The answers for one batch of puzzles, as columns."""

    question: Question
    batch: Batch
    found: Findings

    @cached_property
    def statuses(self) -> NDArray[np.uint8]:
        """A complete grid is `unique` here, which is all that writing out solutions needs."""
        counts, single = self.found.counts, self.found.counts == 1
        by_count = [Status.TIMEOUT, Status.UNSOLVABLE, Status.UNIQUE, Status.MULTIPLE]
        codes = np.array([status.code for status in by_count], np.uint8)
        statuses: NDArray[np.uint8] = codes[np.minimum(counts, 2) - STOPPED]
        statuses[single & ~self.found.exhausted] = Status.SOLVED.code
        statuses[self.found.given_up] = Status.GAVE_UP.code
        statuses[list(self.found.reasons)] = Status.INVALID.code
        return statuses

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
            for grids in (self.batch.puzzles.puzzles, self.found.solutions)
        )
        searched = status not in _UNANSWERED
        return Answer(
            line=solution if ok and self.question is Question.SOLVE else self._word(row),
            status=status,
            ok=ok,
            place=self.batch.place(row),
            puzzle=puzzle,
            solution=solution if searched and self.found.solutions[row].all() else None,
            count=int(self.found.counts[row]) if searched else None,
        )

    def lines(self) -> bytes:
        """Every answer's line, made without a step of Python for each."""
        if self.question is not Question.SOLVE:
            return self._words()
        text = as_lines(self.found.solutions, self.batch.symbols)
        width, pieces, done = len(text) // len(self), [], 0
        for row in np.flatnonzero(self.failed).tolist():
            pieces += [text[done * width : row * width], f"{self._word(row)}\n".encode()]
            done = row + 1
        return b"".join([*pieces, text[done * width :]])

    def _words(self) -> bytes:
        # Rows with the same count and status have the same word, unless they are invalid.
        keys, invalid = self.found.counts.copy(), list(self.found.reasons)
        keys[invalid] = STOPPED - 1 - np.arange(len(invalid))
        keys = keys * len(STATUSES) + self._exact_statuses
        _, rows, inverse = np.unique(keys, return_index=True, return_inverse=True)
        words = np.array([f"{self._word(row)}\n".encode() for row in rows.tolist()], object)
        return b"".join(words[inverse].tolist())

    def _word(self, row: int) -> str:
        status = STATUSES[self._exact_statuses[row]]
        if status is Status.INVALID:
            return _invalid(self.found.reasons[row])
        if self.question is Question.COUNT and status is not Status.TIMEOUT:
            return f"{self.found.counts[row]}{'' if self.found.exhausted[row] else '+'}"
        return str(status)


class Answers(Sequence[Answer]):
    """One answer for each puzzle, in the input's order."""

    def __init__(self, parts: Iterable[Part | Fault]) -> None:
        self._parts: list[Part | list[Answer]] = []
        self.messages: list[str] = []
        """Records that could not be read, a wrong count, and what loading a solver assumed."""
        self.ok = True
        """Whether the command would exit with status 0."""
        for part in parts:
            if isinstance(part, Part):
                self._parts.append(part)
                self.ok &= not part.failed.any()
            else:
                self._parts += [[Answer.of(part)]] if part.harm is Harm.PUZZLE else []
                self.messages.append(str(part))
                self.ok &= part.harm is Harm.NONE
        self._starts = [0, *accumulate(map(len, self._parts))]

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


def _invalid(reason: str) -> str:
    return "invalid: " + printable(reason).replace("\n", " ")
