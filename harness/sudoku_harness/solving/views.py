"""Show answers as they come: as lines for a pipe or a file, or as grids on a terminal."""

from collections import Counter
from collections.abc import Iterable
from typing import BinaryIO

import numpy as np

from sudoku_harness.errors import InputError
from sudoku_harness.puzzles import Fault, Harm
from sudoku_harness.render.text import plural
from sudoku_harness.solving.answers import STATUSES, Answer, Part, Question, Status
from sudoku_solvers.board import find_clashes

_MOST_MESSAGES = 100
_SUMMARIES = {
    Status.MULTIPLE: "more than one solution",
    Status.SOLVED: "solved, but out of time to rule out a second solution",
    Status.UNSOLVABLE: "no solution",
    Status.TIMEOUT: "out of time; a longer --timeout may help",
    Status.INVALID: "invalid",
}


def show(parts: Iterable[Part | Fault], file: BinaryIO | None) -> bool:
    """Write lines to `file`, or draw on the terminal if there is none. Return whether all is
    well. Raises `InputError` if no puzzle could be read."""
    ok, read, faults = True, 0, 0
    tally: Counter[Status] = Counter()
    first: dict[Status, str] = {}
    for part in parts:
        if isinstance(part, Fault):
            ok &= part.harm is Harm.NONE
            if file and part.harm is Harm.PUZZLE:
                _write(file, f"{Answer.of(part)}\n".encode())
            if (faults := faults + 1) <= _MOST_MESSAGES or not file or part.harm is not Harm.PUZZLE:
                _say(str(part))
            continue
        if file:
            _write(file, part.lines())
        else:
            _draw(part)
        read += len(part)
        ok &= not part.failed.any()
        for row, status, count in _remarkable(part):
            tally[status] += count
            first.setdefault(status, part.batch.place(row))
    if file and faults > _MOST_MESSAGES:
        _say(f"{faults:,} faults in all; the output has a line for each unreadable puzzle")
    if not read:
        raise InputError("no puzzle could be read")
    for status, count in tally.items():
        if read > 1:
            _say(f"{_SUMMARIES[status]}: {count:,} of {read:,} puzzles (first: {first[status]})")
        elif status in (Status.MULTIPLE, Status.SOLVED, Status.TIMEOUT):
            _say(f"{first[status]}: {_SUMMARIES[status]}")
    return ok


def _remarkable(part: Part) -> Iterable[tuple[int, Status, int]]:
    """The first row and the number of each status that a long output could hide."""
    failed = part.failed
    for code, count in enumerate(np.bincount(part.statuses).tolist()):
        if count and STATUSES[code] in _SUMMARIES:
            row = int(np.argmax(part.statuses == code))
            if failed[row] or part.question is Question.SOLVE:
                yield row, STATUSES[code], count


def _write(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.flush()


def _say(message: str) -> None:
    from sudoku_harness.render.terminal import say  # A quiet run need not import Rich.

    say(message, "yellow")


def _draw(part: Part) -> None:
    from sudoku_harness.render.terminal import draw_grid, out, plain

    geometry = part.batch.puzzles.geometry
    for row, puzzle in enumerate(map(bytes, part.batch.puzzles)):
        answer = part[row]
        styles = {cell: "bold" for cell, value in enumerate(puzzle) if value}
        solved = part.question is Question.SOLVE and answer.solution
        if solved:
            styles |= {cell: "cyan" for cell, value in enumerate(puzzle) if not value}
        for clash in find_clashes(puzzle, geometry):
            styles[clash.first] = styles[clash.second] = "bold red reverse"
        caption = answer.status.value if solved else answer.line
        if part.question is Question.COUNT and answer.count is not None:
            caption += plural(2 if "+" in caption else answer.count, "solution").lstrip(
                "0123456789,"
            )
        heading = plain(f"{answer.place}: ", "dim") + plain(
            caption, "not dim " + ("green" if answer.ok else "red")
        )
        out.print(heading, soft_wrap=True)
        out.print(draw_grid(solved or answer.puzzle or "", geometry, styles), crop=False)
