"""Call a solver on each shared puzzle, and write down what it did."""

import reprlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from time import perf_counter_ns
from typing import Any

from sudoku_harness.ending import Details, Ending, Returned
from sudoku_harness.worker.answers import grids_in, printed_solution, solves
from sudoku_harness.worker.conventions import Convention, Converter, UnreadableError
from sudoku_harness.worker.error_location import ForeignError, origin, summary
from sudoku_harness.worker.grids import grid_of, is_all_minus_one
from sudoku_harness.worker.messages import RowDetails
from sudoku_harness.worker.output import OUTPUT, shortened
from sudoku_harness.worker.shared_results import SharedResults
from sudoku_harness.worker.solver_info import SolverInfo
from sudoku_solvers import Rules, UnsupportedError

_MINUS_ONES = "a board of -1"
"""Many courses ask for it in place of False."""


BoardFunction = Callable[[Any], Any]
BatchCall = tuple[Callable[[], Any], Callable[[Any], tuple[bytes, memoryview]]]
"""The call to time, and what turns its result into answers and counts."""


class LoadedSolver(ABC):
    """A solver, Python or not, behind the one interface that the worker calls."""

    info: SolverInfo
    convention: Convention
    in_place = True
    """Whether the answer belongs on the board. A program prints it; an adapter may return it."""
    clock: Callable[[], int] = perf_counter_ns

    @abstractmethod
    def solver(self, rules: Rules) -> BoardFunction: ...

    def start(self) -> None:  # noqa: B027
        """A program makes sure that its process is ready, before each call and off the clock."""

    def batch(self, puzzles: bytes, rules: Sequence[Rules], limit: int, threads: int) -> BatchCall:
        """`rules` has one item for all the puzzles, or one for each."""
        raise UnsupportedError("it has no solve_many")

    def method(self, name: str, rules: Rules) -> Callable[..., Any]:
        """Its `count`, `inspect` or `watch`, under these rules. Its abilities say which it has."""
        raise UnsupportedError(f"it has no {name}")


@dataclass
class Calls:
    solve: Callable[[Any], Any]
    make: Callable[[bytes], Any]
    converter: Converter
    loaded: LoadedSolver
    results: SharedResults
    send: Callable[[RowDetails], None]
    counting: bool

    def run(self) -> None:
        """The hot loop. A call that went the usual way sends nothing."""
        solve, make, read, clock = self.solve, self.make, self.converter.read, self.loaded.clock
        results, cells, printed = self.results, self.converter.geometry.cells, OUTPUT.kept
        puzzles = bytes(results.puzzles)
        nanoseconds, answers, returned = results.nanoseconds, results.answers, results.returned
        true, false, the_board = int(Returned.TRUE), int(Returned.FALSE), int(Returned.THE_BOARD)
        for row in range(results.rows):
            place = slice(row * cells, (row + 1) * cells)
            board = make(puzzles[place])
            result = error = unreadable = None
            start = clock()
            try:
                result = solve(board)
                nanoseconds[row] = clock() - start
            except BaseException as raised:
                nanoseconds[row], error = clock() - start, raised
            try:
                answers[place] = read(board)
            except UnreadableError as raised:
                unreadable = raised
            if result is True:
                returned[row] = true
            elif result is False:
                returned[row] = false
            elif result is board and not isinstance(board, str):
                returned[row] = the_board
            returned_other = result is not None and not returned[row]
            if error is not None or unreadable or printed or returned_other:
                details = self._look_closer(row, place, board, result, error, unreadable)
                self.send(RowDetails(row, details))
            results.done[0] = row + 1

    def _look_closer(
        self,
        row: int,
        place: slice,
        board: Any,
        result: Any,
        error: BaseException | None,
        unreadable: UnreadableError | None,
    ) -> Details:
        results, geometry, output = self.results, self.converter.geometry, OUTPUT.take()
        if getattr(result, "shape", None) == ():  # NumPy's own True and False.
            result = result.item()
            results.returned[row] = Returned.FALSE if result is False else Returned.TRUE
        if not (result is None or isinstance(result, bool)):
            results.returned[row] = Returned.OTHER
        if unreadable:
            results.answers[place] = grid_of(board, geometry) or bytes(geometry.cells)
        puzzle, left = bytes(results.puzzles[place]), bytes(results.answers[place])
        shown = "the board" if result is board else reprlib.repr(result)[:80]
        details = Details(returned=shown, output=shortened(output))

        if self.counting and isinstance(result, int):
            results.counts[row] = result
        elif error is None and is_all_minus_one(board, geometry):
            results.answers[place], results.returned[row] = puzzle, Returned.FALSE
            return replace(details, returned=_MINUS_ONES)
        elif is_all_minus_one(result, geometry):
            results.returned[row] = Returned.FALSE
            return replace(details, returned=_MINUS_ONES)
        elif found := self._answer_not_on_board(puzzle, left, board, result, error, output):
            results.answers[place], how = found
            results.returned[row] = Returned.OTHER
            if self.loaded.in_place:
                results.elsewhere[row] = True
                return replace(details, message=how)
        elif error is not None:
            results.endings[row], results.returned[row] = ending_of(error), Returned.OTHER
            return details_of(error, output)
        elif unreadable:
            results.endings[row] = Ending.UNREADABLE
            return replace(details, message=str(unreadable), bad_cell=unreadable.bad_cell)
        elif isinstance(board, str) and isinstance(result, str) and left == puzzle:
            results.endings[row] = Ending.UNREADABLE
            return replace(details, message=f"its answer is not a board of {geometry.cells} digits")
        return details

    def _answer_not_on_board(
        self,
        puzzle: bytes,
        left: bytes,
        board: Any,
        result: Any,
        error: BaseException | None,
        output: str,
    ) -> tuple[bytes, str] | None:
        """The answer, and how it came back."""
        geometry = self.converter.geometry
        if error and not isinstance(error, SystemExit | EOFError):  # These end many a printout.
            return None
        # A board that was solved from the start is no answer of a solver that says False.
        declined = result is False and left == puzzle
        is_on_board = not (error or isinstance(board, str) or declined)
        if is_on_board and solves(puzzle, left, geometry):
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


def ending_of(error: BaseException) -> Ending:
    if isinstance(error, ForeignError):
        return error.ending
    if isinstance(error, UnsupportedError):
        return Ending.UNSUPPORTED
    return Ending.OUT_OF_MEMORY if isinstance(error, MemoryError) else Ending.RAISED


def details_of(error: BaseException, output: str) -> Details:
    return Details(
        message=summary(error),
        where=origin(error),
        output=shortened(output),
        error_name=error.name if isinstance(error, ForeignError) else type(error).__name__,
    )


def _how(result: object) -> str:
    names = {"str": "a string", "dict": "a dict", "Holder": "part of its object"}
    return f"returned its answer as {names.get(type(result).__name__, 'a new board')}"
