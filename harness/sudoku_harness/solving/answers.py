"""What is asked of a puzzle, and what comes back."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate
from typing import overload

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.puzzles import Batch, Fault, Grids, Harm, as_lines
from sudoku_harness.render.text import printable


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

    @property
    def code(self) -> int:
        """The status's number in an array."""
        return STATUSES.index(self)


STATUSES = tuple(Status)

_FAILURES = {
    Question.SOLVE: (Status.TIMEOUT, Status.INVALID, Status.UNSOLVABLE),
    Question.COUNT: (Status.TIMEOUT, Status.INVALID),
    Question.VALIDATE: (Status.TIMEOUT, Status.INVALID, Status.UNSOLVABLE, Status.MULTIPLE),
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
    limit: int
    batch: Batch
    solutions: Grids
    counts: NDArray[np.int64]
    statuses: NDArray[np.uint8]
    reasons: dict[int, str]
    """Why each invalid row is so."""

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, row: int) -> Answer:
        status, rows = STATUSES[self.statuses[row]], slice(row, row + 1)
        puzzle, solution = (
            as_lines(grids[rows], self.batch.symbols).decode().rstrip()
            for grids in (self.batch.puzzles.puzzles, self.solutions)
        )
        ok, searched = status not in _FAILURES[self.question], status not in _FAILURES[Question.COUNT]
        return Answer(
            solution if ok and self.question is Question.SOLVE else self._word(row),
            status,
            ok,
            self.batch.place(row),
            puzzle,
            solution if searched and self.solutions[row, 0] else None,
            int(self.counts[row]) if searched else None,
        )

    @property
    def failed(self) -> NDArray[np.bool_]:
        return np.isin(self.statuses, [status.code for status in _FAILURES[self.question]])

    def lines(self) -> bytes:
        """Every answer's line, made without a step of Python for each."""
        if self.question is Question.SOLVE:
            text = as_lines(self.solutions, self.batch.symbols)
            width, pieces, done = len(text) // len(self), [], 0
            for row in np.flatnonzero(self.failed).tolist():
                pieces += [text[done * width : row * width], f"{self._word(row)}\n".encode()]
                done = row + 1
            return b"".join([*pieces, text[done * width :]])
        # Rows with the same key have the same word, which is then made once.
        keys = self.counts * len(STATUSES) + self.statuses
        keys[list(self.reasons)] = -len(STATUSES) - 1 - np.arange(len(self.reasons))
        _, rows, inverse = np.unique(keys, return_index=True, return_inverse=True)
        words = np.array([f"{self._word(row)}\n".encode() for row in rows.tolist()], object)
        return b"".join(words[inverse].tolist())

    def _word(self, row: int) -> str:
        status, count = STATUSES[self.statuses[row]], self.counts[row]
        if status is Status.INVALID:
            return _invalid(self.reasons[row])
        if self.question is Question.COUNT and status is not Status.TIMEOUT:
            return f"{count}+" if count >= self.limit else f"{count}"
        return status.value


class Answers(Sequence[Answer]):
    """One answer for each puzzle, in the input's order."""

    def __init__(self, parts: Iterable[Part | Fault]) -> None:
        self._parts: list[Part | list[Answer]] = []
        self.messages: list[str] = []
        """What the reader has to say: records that it could not read, and a wrong count."""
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
