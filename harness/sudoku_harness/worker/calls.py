"""Call a solver on each puzzle of a ledger, and write down what it did."""

import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from operator import is_
from time import perf_counter_ns
from typing import Any

from sudoku_harness.verdict import Verdict
from sudoku_harness.worker.answers import grid_of, grids_in, printed_solution, solves
from sudoku_harness.worker.conventions import Converter
from sudoku_harness.worker.error_location import origin, summary
from sudoku_harness.worker.output import OUTPUT, shortened
from sudoku_harness.worker.shared_results import RETURNED, SharedResults
from sudoku_solvers import BoardError, UnsupportedError

_TRUE, _FALSE, _BOARD, _OTHER = map(RETURNED.index, ("True", "False", "the board", ""))


@dataclass
class Calls:
    solve: Callable[[Any], Any]
    make: Callable[[bytes], Any]
    converter: Converter
    ledger: SharedResults
    send: Callable[[dict[str, Any]], None]
    keep_rows: bool = False
    counting: bool = False
    in_place: bool = True

    def run(self) -> None:
        """The hot loop. An attempt that went the usual way sends nothing."""
        solve, make, read, clock = self.solve, self.make, self.converter.read, perf_counter_ns
        ledger, cells, printed = self.ledger, self.converter.geometry.cells, OUTPUT.kept
        puzzles, keep_rows = bytes(ledger.puzzles), self.keep_rows
        nanoseconds, answers, returned = ledger.nanoseconds, ledger.answers, ledger.returned
        for row in range(ledger.rows):
            place = slice(row * cells, (row + 1) * cells)
            board = make(puzzles[place])
            rows = board[:] if keep_rows else None
            result = error = None
            start = clock()
            try:
                result = solve(board)
                nanoseconds[row] = clock() - start
            except BaseException as raised:
                nanoseconds[row], error = clock() - start, raised
            fault = ""
            try:
                answers[place] = read(board)
                if rows and not all(map(is_, rows, board)):
                    fault = "a row object was replaced"
            except BoardError as malformed:
                fault = str(malformed)
            if result is True:
                returned[row] = _TRUE
            elif result is False:
                returned[row] = _FALSE
            elif result is board and not isinstance(board, str):
                returned[row] = _BOARD
            if error or fault or printed or not (result is None or returned[row]):
                self._look_closer(row, place, board, result, error, fault)
            ledger.done[0] = row + 1

    def _look_closer(
        self,
        row: int,
        place: slice,
        board: Any,
        result: Any,
        error: BaseException | None,
        fault: str,
    ) -> None:
        ledger, geometry, output = self.ledger, self.converter.geometry, OUTPUT.take()
        puzzle, note = bytes(ledger.puzzles[place]), {"output": shortened(output)}
        if getattr(result, "shape", None) == ():  # NumPy's own True and False.
            result = result.item()
            ledger.returned[row] = _FALSE if result is False else _TRUE
        note["returned"] = "the board" if result is board else reprlib.repr(result)[:80]
        if not (result is None or isinstance(result, bool)):
            ledger.returned[row] = _OTHER
        if fault:
            ledger.answers[place] = grid_of(board, geometry) or bytes(geometry.cells)
        left = bytes(ledger.answers[place])

        if self.counting and isinstance(result, int):
            ledger.counts[row] = result
        elif found := self._elsewhere(puzzle, left, board, result, error, output):
            ledger.answers[place], ledger.returned[row] = found[0], _OTHER
            if self.in_place:
                ledger.elsewhere[row], note["message"] = True, found[1]
        elif error:
            ledger.accidents[row], ledger.raised[row] = verdict_for(error).code, True
            ledger.returned[row] = _OTHER
            note |= {"returned": "", "message": summary(error), "where": origin(error)}
        elif fault or (isinstance(board, str) and isinstance(result, str) and left == puzzle):
            ledger.accidents[row] = Verdict.MALFORMED.code
            note["message"] = fault or f"its answer is not a board of {geometry.cells} digits"
        self.send({"row": row, **note})

    def _elsewhere(
        self,
        puzzle: bytes,
        left: bytes,
        board: Any,
        result: Any,
        error: BaseException | None,
        output: str,
    ) -> tuple[bytes, str] | None:
        """An answer that is not on the board, and how it came back."""
        geometry = self.converter.geometry
        if error and not isinstance(error, SystemExit | EOFError):  # These end many a printout.
            return None
        if not error and not isinstance(board, str) and solves(puzzle, left, geometry):
            return None
        returned = [*grids_in(result, geometry)] if result is not board or left == puzzle else []
        for grid in returned:
            if solves(puzzle, grid, geometry):
                return grid, _how(result)
        if printed := printed_solution(puzzle, output, geometry):
            return printed, "printed the solution"
        # A wrong answer must be judged as the answer, if the board shows none.
        changed = [grid for grid in returned if grid != puzzle and left == puzzle]
        wrong = changed or (returned if isinstance(board, str) else [])
        return (wrong[0], _how(result)) if wrong else None


def verdict_for(error: BaseException) -> Verdict:
    if isinstance(error, UnsupportedError):
        return Verdict.UNSUPPORTED
    return Verdict.MEMORY if isinstance(error, MemoryError) else Verdict.CRASH


def _how(result: object) -> str:
    names = {"str": "a string", "dict": "a dict", "Holder": "part of its object"}
    return f"returned its answer as {names.get(type(result).__name__, 'a new board')}"
