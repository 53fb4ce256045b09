"""A loaded solver, Python or program, behind the one face that the worker calls."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable
from functools import partial
from typing import Any

from sudoku_harness.worker.answers import grid_of
from sudoku_harness.worker.conventions import CONVENTIONS, Convention, Converter
from sudoku_harness.worker.loading.entries import Entry
from sudoku_harness.worker.loading.signatures import takes
from sudoku_solvers import Geometry, UnsupportedError
from sudoku_solvers.board import text_of

Batch = tuple[Callable[[], Any], Callable[[Any], tuple[bytes, memoryview]]]
"""The call to time, and what turns its result into answers and counts."""

# Each optional method of the protocols, and a parameter that tells it from a mere namesake.
_ABILITIES = {"count": "limit", "solve_many": "limit", "inspect": "box"}


class LoadedSolver(ABC):
    convention: Convention
    abilities: dict[str, Any]
    in_place = True
    """Whether the answer belongs on the board. A program can only print it."""
    trial_seconds = 0.0
    """What it took to find out how to call it, which is no part of its start-up."""

    @abstractmethod
    def facts(self) -> dict[str, Any]:
        """What the parent should know; its `choice` spares the next worker the trials."""

    @abstractmethod
    def solver(self, geometry: Geometry) -> Callable[[Any], Any]: ...

    @abstractmethod
    def batch(self, puzzles: bytes, geometry: Geometry) -> Batch: ...

    def maker(self, converter: Converter) -> Callable[[bytes], Any]:
        """What is done before each call, off the clock."""
        return converter.make

    def counter(self, geometry: Geometry, limit: int) -> Callable[[Any], Any]:
        return _with_box(partial(self.abilities["count"], limit=limit), geometry)


class PythonSolver(LoadedSolver):
    def __init__(self, entry: Entry, convention: str, proven: bool = True) -> None:
        self._entry, self._choice = entry, [entry.label, convention, proven]
        self._instance, self.convention = entry.instance(), CONVENTIONS[convention]
        self._solvers: dict[Geometry, Callable[[Any], Any]] = {}
        methods = {name: getattr(self._instance, name, None) for name in _ABILITIES}
        self.abilities = {
            name: method for name, method in methods.items() if takes(method, _ABILITIES[name])
        }

    def facts(self) -> dict[str, Any]:
        found = f"{self._entry.label}, {self.convention.about}"
        characters = ["characters"] if self.convention == CONVENTIONS["chars"] else []
        return {"found": found, "choice": self._choice, "abilities": [*self.abilities, *characters]}

    def solver(self, geometry: Geometry) -> Callable[[Any], Any]:
        if geometry not in self._solvers:
            self._solvers[geometry] = _with_box(
                self._entry.bind(self._instance, geometry), geometry
            )
        return self._solvers[geometry]

    def batch(self, puzzles: bytes, geometry: Geometry) -> Batch:
        import numpy as np

        grids = np.frombuffer(puzzles, np.uint8).reshape(-1, geometry.cells).copy()
        solve_many = self.abilities["solve_many"]
        options = {"threads": 1} if takes(solve_many, "threads") else {}

        def finish(result: Any) -> tuple[bytes, memoryview]:
            solutions, counts = result
            counts = np.asarray(counts, np.int64).tobytes()
            return np.asarray(solutions, np.uint8).tobytes(), memoryview(counts).cast("q")

        return partial(_with_box(solve_many, geometry), grids, limit=1, **options), finish


class CommandSolver(LoadedSolver):
    in_place = False

    def __init__(self, words: tuple[str, ...], choice: list[Any]) -> None:
        from sudoku_harness.worker.loading.command import Command

        self._command, self._choice = Command(words, *choice[:2]), choice
        self.convention, self.abilities = CONVENTIONS["string"], {}

    def facts(self) -> dict[str, Any]:
        blank, streams, _ = self._choice
        return {
            "found": f"a program, one puzzle a line with {blank} for a blank",
            "choice": self._choice,
            "abilities": [] if streams else ["groups"],
            "timing": "from writing a line to reading the answer, in a process that stays up"
            if streams
            else "it answers only at the end of its input, so each group of puzzles gets a new "
            "process, whose whole run, start-up included, is shared equally among them",
        }

    def solver(self, geometry: Geometry) -> Callable[[Any], Any]:
        return self._command.solve

    def maker(self, converter: Converter) -> Callable[[bytes], Any]:
        def make(values: bytes) -> Any:
            self._command.prepare()
            return converter.make(values)

        return make

    def batch(self, puzzles: bytes, geometry: Geometry) -> Batch:
        text, cells = text_of(puzzles), geometry.cells
        lines = [text[start : start + cells] for start in range(0, len(text), cells)]

        def finish(boards: list[str] | None) -> tuple[bytes, memoryview]:
            if boards is None:
                raise UnsupportedError("it did not print one board for each puzzle")
            answers = b"".join(grid_of(board, geometry) or bytes(cells) for board in boards)
            return answers, memoryview(array("q", [1] * len(boards)))

        return partial(self._command.solve_all, lines), finish


def _with_box(function: Callable[..., Any], geometry: Geometry) -> Callable[..., Any]:
    unusual = geometry != Geometry.of(geometry.size)
    return partial(function, box=geometry.box) if unusual and takes(function, "box") else function
