"""A solution in another language, called as if it were a Python function of the board."""

import json
import signal
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from sudoku_harness.ending import Ending
from sudoku_harness.worker import messages
from sudoku_harness.worker.answers import grid_of, solves
from sudoku_harness.worker.conventions import CONVENTIONS, Converter
from sudoku_harness.worker.error_location import ForeignError, own_line
from sudoku_harness.worker.facts import Abilities, LeetCodeChoice
from sudoku_harness.worker.loading.leetcode.languages import LANGUAGES, build
from sudoku_harness.worker.loading.load_limits import LoadLimits, Overrun
from sudoku_harness.worker.loading.loaded_solver import BoardFunction, LoadedSolver
from sudoku_harness.worker.output import OUTPUT
from sudoku_harness.worker.spec import UnloadableError
from sudoku_solvers import Rules

_REPLY = b"\x1e"
_LONGEST_LINE = 1 << 16
_SECONDS_TO_START, _TRIAL_SECONDS = 20.0, 1.0
_OUT_OF_MEMORY = "OutOfMemoryError", "std::bad_alloc"


class LeetCodeSolver(LoadedSolver):
    convention = CONVENTIONS["chars"]
    abilities = Abilities(is_program=True)

    def __init__(self, path: Path, choice: LeetCodeChoice) -> None:
        self._path, self._command, self.choice = path, choice.command, choice
        self._process: subprocess.Popen[bytes] | None = None
        self._nanoseconds, self.clock = 0, self._clock
        language = LANGUAGES[path.suffix.lower()].name
        self.entry = self._start()["entry"]
        self.found = f"{self.entry}, in {language}"
        self.timing = f"around the call, by the clock of its own {language} process"

    def _clock(self) -> int:
        """It runs only during the solution's calls, as the driver has timed them."""
        return self._nanoseconds

    def solver(self, rules: Rules) -> BoardFunction:
        return self.solve

    def maker(self, converter: Converter) -> Callable[[bytes], Any]:
        def make(values: bytes) -> Any:
            if self._process is None:
                self._start()
            return converter.make(values)

        return make

    def solve(self, board: list[Any]) -> Any:
        assert self._process is not None
        assert self._process.stdin is not None
        with suppress(OSError):  # It has ended already; its status will tell why.
            self._process.stdin.write(f"{''.join(map(''.join, board))}\n".encode())
            self._process.stdin.flush()
        reply = self._reply()
        self._nanoseconds += reply["nanoseconds"]
        board[:] = reply["board"]
        if "error" in reply:
            raise self._error(reply)
        return board if reply.get("returned") == board else reply.get("returned")

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _start(self) -> dict[str, Any]:
        self._process = subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        reply = self._reply()
        OUTPUT.take()
        if "error" in reply:
            raise self._error(reply)
        return reply

    def _reply(self) -> dict[str, Any]:
        assert self._process is not None
        assert self._process.stdout is not None
        while line := self._process.stdout.readline(_LONGEST_LINE):
            printed, mark, reply = line.rpartition(_REPLY)
            if mark and reply.startswith(b"{"):
                OUTPUT.write(printed)
                rest = b"" if reply.endswith(b"\n") else self._process.stdout.readline()
                return dict(json.loads((reply + rest).decode(errors="replace")))
            OUTPUT.write(line)
        status = self._process.wait()
        self.stop()
        raise ForeignError(_how_it_ended(status), Ending.DIED)

    def _error(self, reply: dict[str, Any]) -> ForeignError:
        name, line = reply["error"], reply.get("line")
        message = " ".join(f"{name}: {reply['message']:.300}".split()).removesuffix(":")
        ending = Ending.OUT_OF_MEMORY if name in _OUT_OF_MEMORY else Ending.RAISED
        where = own_line([(str(self._path), line)]) if line else ""
        return ForeignError(message, ending, name, where)


def try_out(path: Path, request: messages.Load, limits: LoadLimits) -> LeetCodeChoice:
    """Build it and call it once. Raise UnloadableError if it does not get as far as that call."""
    command, tool_version = build(path, Path(request.builds))
    try:
        with limits.step("starting", _SECONDS_TO_START):
            solver = LeetCodeSolver(path, LeetCodeChoice(command, tool_version, "", False))
    except Overrun:
        raise UnloadableError(f"it did not start within {_SECONDS_TO_START:g} s") from None
    except ForeignError as error:
        last_words = OUTPUT.take().strip().splitlines()[-1:]
        raise UnloadableError(
            "; ".join(filter(None, [str(error), error.where, *last_words]))
        ) from None
    puzzle, geometry = request.trial_boards.easy, request.trial_boards.rules.geometry
    board = Converter(solver.convention, geometry).make(puzzle)
    if limits.may_try:
        with suppress(Overrun, ForeignError), limits.step("trial", _TRIAL_SECONDS, is_trial=True):
            solver.solve(board)
    solved = solves(puzzle, grid_of(board, geometry) or puzzle, geometry)
    return LeetCodeChoice(command, tool_version, solver.entry, solved)


def _how_it_ended(status: int) -> str:
    if status >= 0:
        return f"it ended the process, with status {status}"
    return f"it was killed by {signal.Signals(-status).name} ({signal.strsignal(-status)})"
