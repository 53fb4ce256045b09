"""A loaded solver, Python or not, behind the one interface that the worker calls."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from time import perf_counter_ns
from typing import Any

from sudoku_harness.worker.conventions import Convention, Converter
from sudoku_harness.worker.solver_info import SolverInfo
from sudoku_solvers import Rules, UnsupportedError

BoardFunction = Callable[[Any], Any]
BatchCall = tuple[Callable[[], Any], Callable[[Any], tuple[bytes, memoryview]]]
"""The call to time, and what turns its result into answers and counts."""


class LoadedSolver(ABC):
    info: SolverInfo
    convention: Convention
    in_place = True
    """Whether the answer belongs on the board. A program prints it; an adapter may return it."""
    clock: Callable[[], int] = perf_counter_ns

    @abstractmethod
    def solver(self, rules: Rules) -> BoardFunction: ...

    def maker(self, converter: Converter) -> Callable[[bytes], Any]:
        """What is done before each call, off the clock."""
        return converter.make

    def batch(self, puzzles: bytes, rules: Sequence[Rules], limit: int, threads: int) -> BatchCall:
        """`rules` has one item for all the puzzles, or one for each."""
        raise UnsupportedError("it has no solve_many")

    def method(self, name: str, rules: Rules) -> Callable[..., Any]:
        """Its `count`, `inspect` or `watch`, under these rules. Its abilities say which it has."""
        raise UnsupportedError(f"it has no {name}")
