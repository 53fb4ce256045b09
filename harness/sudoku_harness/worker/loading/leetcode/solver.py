"""A solution in another language, called as if it were a Python function of the board."""

import json
import subprocess
from dataclasses import replace
from pathlib import Path
from typing import Any

from sudoku_harness.ending import Ending, how_it_ended
from sudoku_harness.worker.calls import BoardFunction, LoadedSolver
from sudoku_harness.worker.conventions import CONVENTIONS
from sudoku_harness.worker.error_location import ForeignError, own_line
from sudoku_harness.worker.loading.child_process import ChildProcess
from sudoku_harness.worker.loading.leetcode.languages import LANGUAGES, build
from sudoku_harness.worker.loading.load_limits import LoadLimits, Overrun
from sudoku_harness.worker.messages import Load
from sudoku_harness.worker.output import OUTPUT
from sudoku_harness.worker.solver_info import Abilities, CallPlan
from sudoku_harness.worker.spec import UnloadableError
from sudoku_solvers import Rules

_REPLY = b"\x1e"
_SECONDS_TO_START = 20.0
_OUT_OF_MEMORY = "OutOfMemoryError", "std::bad_alloc"


class LeetCodeSolver(LoadedSolver):
    """Its signature states how to call it, so it needs no trials."""

    convention = CONVENTIONS["chars"]

    def __init__(self, request: Load, limits: LoadLimits) -> None:
        self._path = Path(request.spec.target[0])
        self._command, tool_version = build(self._path, Path(request.builds))
        self._process: ChildProcess | None = None
        self._nanoseconds = 0
        self.clock = lambda: self._nanoseconds  # The driver times the calls.
        try:
            with limits.step("starting", _SECONDS_TO_START):
                self.start()
        except Overrun:
            raise UnloadableError(f"it did not start within {_SECONDS_TO_START:g} s") from None
        except ForeignError as error:
            cause = [str(error), error.where, *OUTPUT.take().strip().splitlines()[-1:]]
            raise UnloadableError("; ".join(filter(None, cause))) from None
        language = LANGUAGES[self._path.suffix.lower()].name
        self.info = replace(
            request.known,
            version=request.known.version_with(tool_version),
            plan=CallPlan(entry=self._entry),
            found=f"{self._entry}, in {language}",
            timing=f"around the call, by the clock of its own {language} process",
            abilities=Abilities(is_program=True),
        )

    def solver(self, rules: Rules) -> BoardFunction:
        return self._solve

    def _solve(self, board: list[Any]) -> Any:
        assert self._process is not None
        self._process.write("".join(map("".join, board)) + "\n")
        reply = self._reply(self._process)
        self._nanoseconds += reply["nanoseconds"]
        board[:] = reply["board"]
        self._raise_any_error(reply)
        return board if reply.get("returned") == board else reply.get("returned")

    def start(self) -> None:
        if self._process is None:
            self._process = ChildProcess(self._command, stderr=subprocess.STDOUT)
            reply = self._reply(self._process)
            OUTPUT.take()
            self._raise_any_error(reply)
            self._entry: str = reply["entry"]

    def _reply(self, process: ChildProcess) -> dict[str, Any]:
        for line in process.lines():
            printed, mark, reply = line.rpartition(_REPLY)
            if mark and reply.startswith(b"{"):
                OUTPUT.write(printed)
                rest = b"" if reply.endswith(b"\n") else process.stdout.readline()
                return dict(json.loads((reply + rest).decode(errors="replace")))
            OUTPUT.write(line)
        self._process = None
        process.communicate()
        raise ForeignError(f"it {how_it_ended(process.returncode)}", Ending.DIED)

    def _raise_any_error(self, reply: dict[str, Any]) -> None:
        if "error" in reply:
            name, line = reply["error"], reply.get("line")
            message = " ".join(f"{name}: {reply['message']:.300}".split()).removesuffix(":")
            ending = Ending.OUT_OF_MEMORY if name in _OUT_OF_MEMORY else Ending.RAISED
            where = own_line([(str(self._path), line)]) if line else ""
            raise ForeignError(message, ending, name, where)
