"""What a worker gives back: columns of numbers, with words only for the unusual rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.judging.judge import Codes, Mask, Outcomes
from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_harness.verdict import VERDICTS, Verdict
from sudoku_harness.worker.shared_results import RETURNED, SharedResults
from sudoku_solvers.board import text_of

Note = dict[str, str]
NOTE_KEYS = ("returned", "message", "where", "output")

_FALSE, _OTHER = RETURNED.index("False"), RETURNED.index("")
_OUTPUTS_KEPT = 1000


@dataclass(frozen=True)
class Attempt:
    verdict: Verdict
    seconds: float = 0.0
    answer: str | None = None
    """What the solver left, as text; None if it left nothing that can be read."""
    returned: str = ""
    message: str = ""
    """The exception or signal, what is malformed, or how the answer came back."""
    where: str = ""
    """`file:line: source` of the user's own code, for a crash or a timeout."""
    output: str = ""


@dataclass(eq=False)
class Attempts:
    verdicts: Codes
    nanoseconds: NDArray[np.int64]
    answers: Grids
    elsewhere: Mask
    """The answer was returned or printed."""
    counts: NDArray[np.int64]
    """The number of solutions that the solver claims."""
    returned: Codes
    raised: Mask
    notes: dict[int, Note] = field(default_factory=dict)

    @classmethod
    def skipped(cls, puzzles: PuzzleSet) -> "Attempts":
        rows = len(puzzles)
        return cls(
            verdicts=np.full(rows, Verdict.SKIPPED.code, np.uint8),
            nanoseconds=np.zeros(rows, np.int64),
            answers=np.zeros((rows, puzzles.geometry.cells), np.uint8),
            elsewhere=np.zeros(rows, np.bool_),
            counts=np.zeros(rows, np.int64),
            returned=np.full(rows, _OTHER, np.uint8),
            raised=np.zeros(rows, np.bool_),
        )

    def __len__(self) -> int:
        return len(self.verdicts)

    def __iter__(self) -> Iterator[Attempt]:
        return (self[row] for row in range(len(self)))

    def __getitem__(self, row: int) -> Attempt:
        row = range(len(self))[row]
        verdict, answer = VERDICTS[self.verdicts[row]], self.answers[row]
        note = {"returned": RETURNED[self.returned[row]], **self.notes.get(row, {})}
        if verdict is Verdict.WRONG and note["returned"] == "False":
            note.setdefault("message", "it filled the board, but returned False")
        unread = not answer.any() and note["returned"] == ""
        seconds = int(self.nanoseconds[row]) / 1e9
        return Attempt(verdict, seconds, None if unread else text_of(answer), **note)

    def outcomes(self) -> Outcomes:
        """The columns as the judge wants them, while `verdicts` holds only accidents."""
        declined = self.returned == _FALSE
        return Outcomes(self.answers, self.verdicts, declined, self.raised, self.elsewhere)

    def copy_from(self, ledger: SharedResults, start: int, count: int) -> None:
        """Take the ledger's first `count` rows as the rows from `start`."""
        for mine, shared in (
            (self.verdicts, ledger.accidents),
            (self.nanoseconds, ledger.nanoseconds),
            (self.answers, ledger.answers),
            (self.elsewhere, ledger.elsewhere),
            (self.counts, ledger.counts),
            (self.returned, ledger.returned),
            (self.raised, ledger.raised),
        ):
            column = np.frombuffer(shared, mine.dtype).reshape(-1, *mine.shape[1:])
            mine[start : start + count] = column[:count]

    def annotate(self, row: int, note: dict[str, object]) -> None:
        """A solver that prints on every puzzle must not fill the memory."""
        keys = NOTE_KEYS if len(self.notes) < _OUTPUTS_KEPT else NOTE_KEYS[:-1]
        self.notes[row] = {key: str(note[key]) for key in keys if note.get(key)}

    def mark(self, rows: slice, verdict: Verdict, note: Note, seconds: float = 0.0) -> None:
        """Give rows a verdict that needs no judge."""
        self.verdicts[rows], self.nanoseconds[rows] = verdict.code, round(seconds * 1e9)
        self.notes.update(dict.fromkeys(range(len(self))[rows], note))

    def decline(self, rows: NDArray[np.intp], puzzles: PuzzleSet) -> None:
        """Record that the solver left these boards as they were, and said no."""
        self.answers[rows], self.returned[rows] = puzzles.puzzles[rows], _FALSE
