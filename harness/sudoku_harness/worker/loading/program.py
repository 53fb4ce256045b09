"""A program in any language, run as its plan says. It prints its answer, or writes it to a file."""

import re
import subprocess
import tempfile
from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Literal

from sudoku_harness.ending import how_it_ended
from sudoku_harness.worker.answers import STANDARD, printed_solution, solves
from sudoku_harness.worker.calls import BatchCall, BoardFunction, LoadedSolver
from sudoku_harness.worker.conventions import CONVENTIONS, Converter
from sudoku_harness.worker.error_location import ForeignError
from sudoku_harness.worker.grids import grid_of
from sudoku_harness.worker.loading.child_process import LONGEST_LINE, ChildProcess
from sudoku_harness.worker.messages import Load
from sudoku_harness.worker.output import OUTPUT, Output
from sudoku_harness.worker.solver_info import Abilities, CallPlan
from sudoku_solvers import BLANK, Geometry, Rules, UnsupportedError
from sudoku_solvers.board import text_of, values_of

Answer = str | Literal[False]

_REFUSAL = re.compile(r"no solution|unsolvable|(im|not )possible|invalid|^(none|false)$", re.I)
_WHOLE_RUN = "the whole run of a new process for each puzzle, start-up included"
_TIMING = {
    "stream": "from writing a line to reading the answer, in a process that stays up",
    "batch": "it answers only at the end of its input, so each group of puzzles gets a new "
    "process, whose whole run, start-up included, is shared equally among them",
    "input": _WHOLE_RUN,
    "argument": _WHOLE_RUN,
}


def in_words(plan: CallPlan) -> str:
    form = CONVENTIONS[plan.board]
    if plan.via == "argument":
        return f"the puzzle as its argument with {form.blank} for a blank"
    return form.about if plan.via == "input" else f"one puzzle a line with {form.blank} for a blank"


class Program(LoadedSolver):
    convention, in_place = CONVENTIONS["string"], False

    def __init__(self, request: Load, plan: CallPlan) -> None:
        self._words, self._via = request.spec.target, plan.via
        self._first_puzzle = text_of(request.trial_boards.with_one_blank[0])
        self._converter = cache(partial(Converter, CONVENTIONS[plan.board]))
        self.process: ChildProcess | None = None
        self.info = replace(
            request.known,
            found=f"a program, {in_words(plan)}",
            timing=_TIMING[self._via],
            abilities=Abilities(is_program=True, answers_at_end=self._via == "batch"),
        )

    def solver(self, rules: Rules) -> BoardFunction:
        return partial(self.solve, geometry=rules.geometry)

    def start(self) -> None:
        if self._via == "stream" and self.process is None:
            with suppress(ForeignError):  # It answers once, so that its start-up is not timed.
                self.solve(self._first_puzzle)

    def solve(self, puzzle: str, geometry: Geometry = STANDARD) -> Answer:
        clues, output = values_of(puzzle), Output()
        given = self._converter(geometry).make(clues)
        if self._via == "argument":
            return self._solve_argument(given, clues, geometry)
        process = self.process = self.process or ChildProcess(self._words)
        process.write(f"{given}\n")
        is_streaming = self._via == "stream"
        if not is_streaming:
            process.end_input()
        for line in _lines(process):
            if is_streaming and (len(line) == len(puzzle) or _REFUSAL.search(line)):
                return _as_answer(clues, line)
            # Its lines may no longer match the puzzles, so hear it out.
            is_streaming = False
            process.end_input()
            output.write(f"{line}\n".encode())
            if len(line) == len(puzzle) and solves(clues, values_of(line), geometry):
                self.stop()
                return line
        return self._final_answer(clues, geometry, output.take(), process.wait())

    def batch(self, puzzles: bytes, rules: Sequence[Rules], limit: int, threads: int) -> BatchCall:
        geometry = rules[0].geometry
        cells, make = geometry.cells, self._converter(geometry).make
        given = [make(puzzles[start : start + cells]) for start in range(0, len(puzzles), cells)]

        def run() -> list[str]:
            with tempfile.TemporaryFile() as file:
                file.write("\n".join([*given, ""]).encode())
                file.seek(0)
                with ChildProcess(self._words, file) as process:
                    return [line for line in _lines(process) if len(line) == cells]

        def finish(boards: list[str]) -> tuple[bytes, memoryview]:
            if len(boards) != len(given):
                raise UnsupportedError("it did not print one board for each puzzle")
            answers = b"".join(grid_of(board, geometry) or bytes(cells) for board in boards)
            return answers, memoryview(array("q", [1] * len(boards)))

        return run, finish

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _solve_argument(self, given: str, clues: bytes, geometry: Geometry) -> Answer:
        before, output = _files_here(), Output()
        self.process = ChildProcess([*self._words, given], subprocess.DEVNULL)
        for line in _lines(self.process):
            output.write(f"{line}\n".encode())
        status, written = self.process.wait(), ""
        for path, _ in sorted(_files_here() - before):
            with path.open(errors="replace") as file:
                text = file.read(LONGEST_LINE)
            if _grids(text, geometry) or printed_solution(clues, text, geometry):
                written += f"{text}\n"
                path.unlink()  # Or a script that appends would mix up its answers.
        return self._final_answer(clues, geometry, output.take(), status, written)

    def _final_answer(
        self, clues: bytes, geometry: Geometry, printed: str, status: int, written: str = ""
    ) -> Answer:
        """What a program that has ended says of the puzzle."""
        self.stop()
        OUTPUT.write(printed.encode())
        text = written or printed
        if solution := printed_solution(clues, text, geometry):
            return text_of(solution)
        if status and not _REFUSAL.search(text):
            raise ForeignError(f"the program {how_it_ended(status)}")
        grids = _grids(text, geometry)
        return _as_answer(clues, text_of(grids[-1]) if grids else text.strip())


def _lines(process: ChildProcess) -> Iterator[str]:
    return filter(None, (line.decode(errors="replace").strip() for line in process.lines()))


def _files_here() -> set[tuple[Path, int]]:
    """Those of the scratch folder, each with the time when it was last written."""
    return {(path, path.stat().st_mtime_ns) for path in Path().rglob("*") if path.is_file()}


def _grids(text: str, geometry: Geometry) -> list[bytes]:
    """The whole text, its lines and its words, as far as they are boards."""
    parts = text, *text.splitlines(), *text.split()
    return [grid for part in parts if (grid := grid_of(part, geometry))]


def _as_answer(clues: bytes, text: str) -> Answer:
    """Words, or the puzzle with its blanks as they were, mean that there is no solution."""
    is_board = sum(char.isdigit() for char in text) > len(clues) // 4
    is_echo = 0 in clues and text.replace("0", BLANK) == text_of(clues)
    return text if is_board and not is_echo else False
