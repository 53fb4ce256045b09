"""A program in any language: a puzzle a line in, a solution a line out.

Or else the puzzle is its last argument, and it prints the solution or writes it to a file.
"""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Literal, NamedTuple

from sudoku_harness.ending import WINDOWS_FAULTS
from sudoku_harness.worker.answers import grid_of, printed_solution, solves
from sudoku_harness.worker.facts import ProgramChoice
from sudoku_harness.worker.loading.load_limits import LoadLimits, Overrun
from sudoku_harness.worker.output import OUTPUT, Output
from sudoku_harness.worker.spec import SolverSpec, UnloadableError
from sudoku_harness.worker.trial_boards import STANDARD, TrialBoards, trial_boards
from sudoku_solvers import BLANK, Geometry
from sudoku_solvers.board import text_of, values_of

_REFUSAL = re.compile(r"no solution|unsolvable|(im|not )possible|invalid|^(none|false)$", re.I)
_LONGEST_LINE = 1 << 16
_SHORTEST_WAIT = 5.0
"""Seconds for a trial, in which the program must also start."""


class ProgramError(Exception):
    """The program ended badly, without an answer."""


class _Probed(NamedTuple):
    """How a program did on an easy board, given to it in one way."""

    solved: bool
    filled: bool
    blank: str
    seconds: float


class Command:
    def __init__(
        self,
        words: tuple[str, ...],
        blank: str = ".",
        streams: bool = False,
        takes_argument: bool = False,
    ) -> None:
        # Left to itself, Windows would look beside Python before the PATH, and only for an .exe.
        self.words = (shutil.which(words[0]) or words[0], *words[1:])
        self.blank, self.takes_argument = blank, takes_argument
        self.streams = streams
        """Whether it answers each line at once, so that one process can serve every puzzle."""
        self._process: subprocess.Popen[bytes] | None = None

    def prepare(self) -> None:
        """Start a streaming program and let it answer once, so that its start-up is not timed."""
        if self.streams and self._process is None:
            with suppress(ProgramError):
                self.solve(text_of(trial_boards(STANDARD)[0]))

    def solve(self, puzzle: str, geometry: Geometry = STANDARD) -> str | Literal[False]:
        if self.takes_argument:
            return self._solve_argument(puzzle, geometry)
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
        return _answer(puzzle, text, status, geometry)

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

    def _solve_argument(self, puzzle: str, geometry: Geometry) -> str | Literal[False]:
        before, output = _files_here(), Output()
        process = self._process = self._start(subprocess.DEVNULL, puzzle.replace(".", self.blank))
        for line in _lines(process):
            output.write(f"{line}\n".encode())
        status, printed = process.wait(), output.take()
        self.stop()
        OUTPUT.write(printed.encode())
        written = ""
        for path, _ in sorted(_files_here() - before):
            with path.open(errors="replace") as file:
                text = file.read(_LONGEST_LINE)
            if _grids(text, geometry) or printed_solution(values_of(puzzle), text, geometry):
                written += f"{text}\n"
                path.unlink()  # Or a script that appends would mix up its answers.
        return _answer(puzzle, written or printed, status, geometry)

    def _start(self, stdin: int | IO[bytes], *arguments: str) -> "subprocess.Popen[bytes]":
        try:
            return subprocess.Popen([*self.words, *arguments], stdin=stdin, stdout=subprocess.PIPE)
        except OSError as error:
            raise UnloadableError(f"{self.words[0]}: {error.strerror}; check the command") from None

    def _input(self, puzzles: list[str]) -> bytes:
        return "".join(f"{puzzle}\n" for puzzle in puzzles).replace(".", self.blank).encode()


def probe(
    spec: SolverSpec, boards: TrialBoards, load_limits: LoadLimits, seconds: float
) -> ProgramChoice:
    """How the program wants its puzzle, whether it streams, and whether it solved an easy board."""
    trials, geometry = [boards.easy, boards.harder], boards.rules.geometry
    seconds = max(seconds, _SHORTEST_WAIT)
    blanks = {"string": ".", "string0": "0"}.get(spec.board or "", ".0")

    def replies(command: Command, count: int, wait: float) -> list[bytes | None]:
        step = f"trial of {command.blank} {command.streams=} {command.takes_argument=}"
        try:
            if step not in load_limits.skip:
                with suppress(Overrun, ProgramError), load_limits.step(step, wait, is_trial=True):
                    answers = [command.solve(text_of(trial), geometry) for trial in trials[:count]]
                    if command.streams == bool(command._process):
                        return [grid_of(answer, geometry) for answer in answers]
            return [None]
        finally:
            command.stop()

    def try_blanks(takes_argument: bool) -> _Probed:
        filling = []
        for blank in blanks:
            start = load_limits.clock.read()
            (grid,) = replies(Command(spec.target, blank, False, takes_argument), 1, seconds)
            took = load_limits.clock.read().since(start)
            if grid and solves(trials[0], grid, geometry):
                return _Probed(True, True, blank, took)
            if grid and grid.count(0) < trials[0].count(0):
                filling.append(blank)
            if took > seconds:
                break
        return _Probed(False, bool(filling), [*filling, *blanks][0], took)

    piped = try_blanks(takes_argument=False)
    # One that hangs would hang again, unless it does something else when it has an argument.
    reads_arguments = any(b"argv" in code for _, code in spec.files)
    if not piped.solved and (piped.seconds < seconds or reads_arguments):
        given = try_blanks(takes_argument=True)
        if (given.solved, given.filled) > (piped.solved, piped.filled):
            return ProgramChoice(given.blank, False, given.solved, False, takes_argument=True)
    streaming = Command(spec.target, piped.blank, streams=True)
    streams = piped.seconds < seconds and all(replies(streaming, 2, 0.5 + 3 * piped.seconds))
    is_guess = len(blanks) > 1 and not piped.filled
    return ProgramChoice(piped.blank, streams, piped.solved, board_is_guess=is_guess)


def _files_here() -> set[tuple[Path, int]]:
    """Those of the scratch folder, each with the time when it was last written."""
    return {(path, path.stat().st_mtime_ns) for path in Path().rglob("*") if path.is_file()}


def _answer(puzzle: str, text: str, status: int, geometry: Geometry) -> str | Literal[False]:
    """What a program that has ended says of the puzzle."""
    if solution := printed_solution(values_of(puzzle), text, geometry):
        return text_of(solution)
    if status and not _REFUSAL.search(text):
        raise ProgramError(f"the program {_how_it_ended(status)}")
    return _reply(puzzle, [text.strip(), *_grids(text, geometry)][-1])


def _grids(text: str, geometry: Geometry) -> list[str]:
    """The whole text, its lines and its words, as far as they are boards."""
    return [part for part in (text, *text.splitlines(), *text.split()) if grid_of(part, geometry)]


def _how_it_ended(status: int) -> str:
    if status in WINDOWS_FAULTS:
        return f"was killed for {WINDOWS_FAULTS[status]}"
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"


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
