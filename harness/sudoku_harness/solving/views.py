"""Show answers as they come: as lines for a pipe or a file, or as grids on a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import BinaryIO

import numpy as np

from sudoku_harness.errors import InputError
from sudoku_harness.judging.faults import breaches
from sudoku_harness.puzzles import Fault
from sudoku_harness.solving.answers import STATUSES, Answer, BatchAnswers, Question, Status

_MOST_MESSAGES = 100
_SAID_BY_THEIR_LINE = {Status.UNSOLVABLE, Status.INVALID, Status.UNCONFIRMED}
_REMARKS = {
    Status.MULTIPLE: "more than one solution",
    Status.SOLVED: "solved, with no time left to rule out a second solution",
    Status.UNSOLVABLE: "no solution",
    Status.TIMEOUT: "out of time; a longer --timeout may help",
    Status.INVALID: "invalid",
    Status.GAVE_UP: "the solver gave up, which does not mean that there is no solution",
    Status.UNCONFIRMED: "unconfirmed",
}


def show(items: Iterable[BatchAnswers | Fault], file: BinaryIO | None) -> bool:
    """Write lines to `file`, or draw on the terminal if there is none. Return whether all is
    well. Raises `InputError` if no puzzle could be read."""
    tally = _Tally()
    for item in items:
        tally.add(item)
        if isinstance(item, Fault):
            if file and item.is_puzzle:
                _write(file, f"{Answer.of(item)}\n".encode())
                if tally.unreadable > _MOST_MESSAGES:
                    continue
            _say(str(item))
        elif file:
            _write(file, item.lines())
        else:
            _draw(item)
    if tally.unreadable == tally.puzzles:
        raise InputError("no puzzle could be read")
    for remark in tally.remarks():
        _say(remark)
    return tally.ok


@dataclass
class _Tally:
    """What a long output could hide."""

    ok: bool = True
    puzzles: int = 0
    unreadable: int = 0
    counts: Counter[Status] = field(default_factory=Counter)
    first: dict[Status, tuple[int, str]] = field(default_factory=dict)
    """The number and the place of the first puzzle of each status."""

    def add(self, item: BatchAnswers | Fault) -> None:
        if isinstance(item, Fault):
            self.ok &= item.is_note
            if item.is_puzzle:
                self.puzzles += 1
                self.unreadable += 1
            return
        self.ok &= not item.failed.any()
        for status, count in zip(STATUSES, np.bincount(item.statuses).tolist()):
            if count and status in _REMARKS:
                row = int(np.argmax(item.statuses == status.code))
                if item.failed[row] or item.question is Question.SOLVE:
                    self.counts[status] += count
                    self.first.setdefault(status, (self.puzzles + row + 1, item.batch.place(row)))
        self.puzzles += len(item)

    def remarks(self) -> Iterator[str]:
        if self.unreadable > 1:
            yield f"unreadable: {self.unreadable:,} of {self.puzzles:,} puzzles"
        for status, (number, place) in self.first.items():
            if self.puzzles > 1:
                share = f"{self.counts[status]:,} of {self.puzzles:,} puzzles"
                yield f"{_REMARKS[status]}: {share}; the first is number {number:,} ({place})"
            elif status not in _SAID_BY_THEIR_LINE:
                yield f"{place}: {_REMARKS[status]}"


def _write(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.flush()


def _say(message: str) -> None:
    from sudoku_harness.render.terminal import say  # A quiet run need not import Rich.

    say(message, "yellow")


def _draw(item: BatchAnswers) -> None:
    from sudoku_harness.render.grid import draw_grid, grid_notes
    from sudoku_harness.render.terminal import out, plain

    for row, puzzle in enumerate(item.batch.puzzles):
        answer, rules = item[row], item.batch.puzzles.rules_of(row)
        solution = answer.solution if item.question is Question.SOLVE else None
        styles = {cell: "bold" for cell, clue in enumerate(puzzle) if clue}
        if solution:
            styles |= {cell: "cyan" for cell, clue in enumerate(puzzle) if not clue}
        for breach in breaches(puzzle, rules):
            styles |= dict.fromkeys(breach.cells, "bold red reverse")
        caption = plain(_caption(answer, item.question), "green" if answer.ok else "red")
        out.print(plain(f"{answer.place}:", "dim"), caption, soft_wrap=True)
        out.print(draw_grid(solution or answer.puzzle or "", rules, styles), crop=False)
        for note in grid_notes(rules):
            out.print(plain(note, "dim"))


def _caption(answer: Answer, question: Question) -> str:
    if not answer.ok:
        return answer.line
    if question is Question.COUNT:
        return "1 solution" if answer.line == "1" else f"{answer.line} solutions"
    return answer.status.value
