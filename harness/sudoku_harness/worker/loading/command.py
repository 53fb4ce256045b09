"""A program in any language: a puzzle a line in, a solution a line out."""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import IO, Literal

from sudoku_harness.worker.answers import grid_of, printed_solution, solves
from sudoku_harness.worker.facts import ProgramChoice
from sudoku_harness.worker.loading.load_limits import LoadLimits, Overrun
from sudoku_harness.worker.output import OUTPUT, Output
from sudoku_harness.worker.spec import UnloadableError
from sudoku_harness.worker.trial_boards import STANDARD, TrialBoards, trial_boards
from sudoku_solvers import BLANK, Geometry
from sudoku_solvers.board import text_of, values_of

_REFUSAL = re.compile(r"no solution|unsolvable|(im|not )possible|invalid|^(none|false)$", re.I)
_LONGEST_LINE = 1 << 16
_SHORTEST_WAIT = 5.0
"""Seconds for a trial, in which the program must also start."""


class ProgramError(Exception):
    """The program ended badly, without an answer."""


class Command:
    def __init__(self, words: tuple[str, ...], blank: str = ".", streams: bool = False) -> None:
        self.words, self.blank = words, blank
        self.streams = streams
        """Whether it answers each line at once, so that one process can serve every puzzle."""
        self._process: subprocess.Popen[bytes] | None = None

    def prepare(self) -> None:
        """Start a streaming program and let it answer once, so that its start-up is not timed."""
        if self.streams and self._process is None:
            with suppress(ProgramError):
                self.solve(text_of(trial_boards(STANDARD)[0]))

    def solve(self, puzzle: str, geometry: Geometry = STANDARD) -> str | Literal[False]:
        clues, output = values_of(puzzle), Output()
        process = self._process = self._process or self._start(subprocess.PIPE)
        assert process.stdin is not None
        with suppress(OSError):  # It has ended already; its status will tell why.
            process.stdin.write(self._input([puzzle]))
            process.stdin.flush()
            if not self.streams:
                process.stdin.close()
        for line in _lines(process):
            if not process.stdin.closed:
                if len(line) == len(puzzle) or _REFUSAL.search(line):
                    return _reply(puzzle, line)
                # Its lines may no longer match the puzzles, so hear it out.
                with suppress(OSError):
                    process.stdin.close()
            output.write(f"{line}\n".encode())
            if len(line) == len(puzzle) and solves(clues, values_of(line), geometry):
                self.stop()
                return line
        status, text = process.wait(), output.take()
        self.stop()
        OUTPUT.write(text.encode())
        if solution := printed_solution(clues, text, geometry):
            return text_of(solution)
        if status and not _REFUSAL.search(text):
            how = (
                f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
            )
            raise ProgramError(f"the program {how}")
        grids = [part for part in (text, *text.splitlines()) if grid_of(part, geometry)]
        return _reply(puzzle, grids[-1] if grids else text.strip())

    def solve_all(self, puzzles: list[str]) -> list[str] | None:
        """One run for all the puzzles; None unless it printed one board for each."""
        with tempfile.TemporaryFile() as file:
            file.write(self._input(puzzles))
            file.seek(0)
            with self._start(file) as process:
                boards = [line for line in _lines(process) if len(line) == len(puzzles[0])]
        return boards if len(boards) == len(puzzles) else None

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _start(self, stdin: int | IO[bytes]) -> "subprocess.Popen[bytes]":
        try:
            return subprocess.Popen(self.words, stdin=stdin, stdout=subprocess.PIPE)
        except OSError as error:
            raise UnloadableError(f"{self.words[0]}: {error.strerror}; check the command") from None

    def _input(self, puzzles: list[str]) -> bytes:
        return "".join(f"{puzzle}\n" for puzzle in puzzles).replace(".", self.blank).encode()


def probe(
    words: tuple[str, ...],
    board: str | None,
    boards: TrialBoards,
    load_limits: LoadLimits,
    seconds: float,
) -> ProgramChoice:
    """How the program wants its blanks, whether it streams, and whether it solved an easy board."""
    trials, geometry = [boards.easy, boards.harder], boards.rules.geometry
    seconds = max(seconds, _SHORTEST_WAIT)
    blanks = {"string": ".", "string0": "0"}.get(board or "", ".0")

    def replies(command: Command, count: int, wait: float) -> list[bytes | None]:
        step = f"trial of {command.blank} streaming={command.streams}"
        try:
            if step not in load_limits.skip:
                with suppress(Overrun, ProgramError), load_limits.step(step, wait, is_trial=True):
                    answers = [command.solve(text_of(trial), geometry) for trial in trials[:count]]
                    if command.streams == bool(command._process):
                        return [grid_of(answer, geometry) for answer in answers]
            return [None]
        finally:
            command.stop()

    filling = []
    for blank in blanks:
        start = load_limits.clock.read()
        (grid,) = replies(Command(words, blank), 1, seconds)
        took = load_limits.clock.read().since(start)
        if grid and grid.count(0) < trials[0].count(0):
            filling.append(blank)
        if (proven := bool(grid and solves(trials[0], grid, geometry))) or took > seconds:
            break
    blank = blank if proven else [*filling, *blanks][0]
    streams = took < seconds and all(replies(Command(words, blank, True), 2, 0.5 + 3 * took))
    return ProgramChoice(blank, streams, proven, board_is_guess=len(blanks) > 1 and not filling)


def _lines(process: "subprocess.Popen[bytes]") -> Iterator[str]:
    assert process.stdout is not None
    for line in iter(partial(process.stdout.readline, _LONGEST_LINE), b""):
        if text := line.decode(errors="replace").strip():
            yield text


def _reply(puzzle: str, text: str) -> str | Literal[False]:
    """Words, or the puzzle with its blanks as they were, mean that there is no solution."""
    is_board = sum(char.isdigit() for char in text) > len(puzzle) // 4
    echoed = BLANK in puzzle and text.replace("0", BLANK) == puzzle
    return text if is_board and not echoed else False
