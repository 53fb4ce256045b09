"""What reading yields: puzzles, and what must be said about the input, in the input's order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.puzzles.puzzle_set import Grids, PuzzleSet
from sudoku_solvers import Geometry, Rules


@dataclass(frozen=True, slots=True)
class Puzzle:
    line: int
    values: bytes
    rules: Rules
    symbols: str
    """The character of each value in the input's alphabet, with "." for 0."""
    solution: bytes | None = None

    @property
    def geometry(self) -> Geometry:
        return self.rules.geometry

    @property
    def is_full(self) -> bool:
        return 0 not in self.values

    def solved_by(self, solution: bytes) -> "Puzzle":
        return Puzzle(self.line, self.values, self.rules, self.symbols, solution)

    def alike(self, puzzles: PuzzleSet) -> Iterator["Puzzle"]:
        """The puzzles of a set, each on this one's line and in its alphabet."""
        for row, values in enumerate(map(bytes, puzzles)):
            solution = None if puzzles.solutions is None else bytes(puzzles.solutions[row])
            yield Puzzle(self.line, values, self.rules, self.symbols, solution)

    def leads_to(self, other: "Puzzle") -> bool:
        """Whether `other` is this puzzle with more cells filled."""
        cells = zip(self.values, other.values)
        return self.geometry == other.geometry and all(a in (0, b) for a, b in cells)


@dataclass(frozen=True, eq=False)
class Batch:
    """Consecutive puzzles of one shape and alphabet."""

    puzzles: PuzzleSet
    symbols: str
    lines: NDArray[np.int64]
    """The line that each puzzle starts on, or its number in a source that has no lines."""
    counted_in: str = "line"

    def place(self, row: int) -> str:
        name, line = self.puzzles.name, self.lines[row]
        return f"{name}, {self.counted_in} {line}" if line else name

    def select(self, rows: slice) -> "Batch":
        return replace(self, puzzles=self.puzzles.select(rows), lines=self.lines[rows])


class FaultKind(Enum):
    PUZZLE = auto()
    """A puzzle could not be read. It keeps its line in the output."""
    FILE = auto()
    """Something is wrong with the file, but it is no one puzzle."""
    NOTE = auto()
    """Text was passed over where a puzzle might have stood."""


@dataclass(frozen=True, slots=True)
class Fault:
    line: int
    cause: str
    kind: FaultKind = FaultKind.PUZZLE
    source: str = ""

    @property
    def is_note(self) -> bool:
        return self.kind is FaultKind.NOTE

    @property
    def is_puzzle(self) -> bool:
        return self.kind is FaultKind.PUZZLE

    @property
    def place(self) -> str:
        return f"{self.source}, line {self.line}" if self.line else self.source

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


Item = Puzzle | Fault


def unreadable_solution(geometry: Geometry) -> bytes:
    """Stands for a damaged solution: it spares the puzzle, and fails wherever it is checked."""
    return b"\1" * geometry.cells


def gather(source: str, items: Iterable[Item | Batch]) -> Iterator[Batch | Fault]:
    """Join neighbours of one shape and alphabet into a batch, and name their source."""
    for kind, group in groupby(items, _shape_and_alphabet):
        if kind is None:
            yield from (replace(item, source=source) for item in group if isinstance(item, Fault))
            continue
        batches: list[Batch] = []
        for item_type, run in groupby(group, type):
            alike: list[Any] = list(run)
            batches += [_stack(alike)] if item_type is Puzzle else alike
        joined = join(source, [batch.puzzles for batch in batches])
        yield Batch(joined, batches[0].symbols, np.concatenate([one.lines for one in batches]))


def join(name: str, parts: list[PuzzleSet]) -> PuzzleSet:
    """One set from several of the same size."""
    if len(parts) == 1:
        return replace(parts[0], name=name)
    solutions = None
    if any(part.solutions is not None for part in parts):
        solutions = np.concatenate(
            [np.zeros_like(p.puzzles) if p.solutions is None else p.solutions for p in parts]
        )
    puzzles = np.concatenate([part.puzzles for part in parts])
    rules: Rules | tuple[Rules, ...] | None = parts[0].shared_rules
    if rules is None or any(part.shared_rules != rules for part in parts):
        rules = tuple(part.rules_of(row) for part in parts for row in range(len(part)))
    return PuzzleSet(name, puzzles, parts[0].geometry, solutions, rules=rules)


def _shape_and_alphabet(item: Item | Batch) -> tuple[Geometry, str] | None:
    if isinstance(item, Fault):
        return None
    return item.geometry if isinstance(item, Puzzle) else item.puzzles.geometry, item.symbols


def _stack(puzzles: list[Puzzle]) -> Batch:
    geometry = puzzles[0].geometry

    def grids(rows: Iterable[bytes]) -> Grids:
        return np.frombuffer(bytearray().join(rows), np.uint8).reshape(-1, geometry.cells)

    solutions = None
    if any(puzzle.solution for puzzle in puzzles):
        solutions = grids(puzzle.solution or bytes(geometry.cells) for puzzle in puzzles)
    values, rules = grids(one.values for one in puzzles), tuple(one.rules for one in puzzles)
    return Batch(
        PuzzleSet("", values, geometry, solutions, rules=rules),
        puzzles[0].symbols,
        np.array([puzzle.line for puzzle in puzzles], np.int64),
    )
