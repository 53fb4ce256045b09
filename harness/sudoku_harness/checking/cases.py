"""Puzzles together with what is known of their answers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.judging.references import References, Solutions
from sudoku_harness.puzzles import PuzzleSet
from sudoku_solvers import BLANK, Geometry, Marking, Rules
from sudoku_solvers.board import text_of, values_of


@dataclass(frozen=True)
class Case:
    puzzle: str
    solution: str
    rules: Rules
    count: int = 1
    """Its solutions: 0, 1, or 2 for several."""

    @property
    def geometry(self) -> Geometry:
        return self.rules.geometry

    @property
    def blanks(self) -> list[int]:
        return [cell for cell, symbol in enumerate(self.puzzle) if symbol == BLANK]

    def leaving(self, blanks: Iterable[int]) -> "Case":
        """The solution with only these cells blank."""
        cells = list(self.solution)
        for cell in blanks:
            cells[cell] = BLANK
        return replace(self, puzzle="".join(cells))

    def with_markings(self, markings: Iterable[Marking]) -> "Case":
        return replace(self, rules=replace(self.rules, markings=tuple(markings)))

    def with_its_mirror(self) -> list["Case"]:
        """It is alone where reversing the digits breaks a rule, as it does a thermometer."""
        top = self.geometry.size + 1
        markings = (
            one if one.total is None else replace(one, total=top * len(one.cells) - one.total)
            for one in self.rules.markings
        )
        puzzle, solution = (mirror(text, self.geometry) for text in (self.puzzle, self.solution))
        twin = replace(self.with_markings(markings), puzzle=puzzle, solution=solution)
        tables = {constraint.pairs for constraint in self.rules.allowed_pairs}
        keeps_pairs = all((top - a, top - b) in table for table in tables for a, b in table)
        keeps_sums = not any(one.is_broken(values_of(solution)) for one in twin.rules.sums)
        return [self, twin] if keeps_pairs and keeps_sums else [self]


def mirror(text: str, geometry: Geometry) -> str:
    """The board with its digits in reverse: a first guess that was right is now wrong."""
    return text.translate(str.maketrans(geometry.digits, geometry.digits[::-1]))


@dataclass(frozen=True)
class Group:
    """Cases of one shape, in the arrays that a worker takes."""

    puzzles: PuzzleSet
    references: References
    labels: NDArray[Any]
    """What each case is called within the group: a name or a number."""

    @staticmethod
    def of(cases: Sequence[Case], name: str = "", labels: Sequence[str] = ()) -> "Group":
        rules = tuple(case.rules for case in cases)
        puzzles = replace(puzzle_set([values_of(case.puzzle) for case in cases], rules), name=name)
        solutions = puzzle_set([values_of(case.solution) for case in cases], rules).puzzles
        known = References(solutions, np.array([case.count for case in cases], np.int64))
        return Group(puzzles, known, np.array(labels)) if labels else Group.numbered(puzzles, known)

    @staticmethod
    def numbered(puzzles: PuzzleSet, known: References) -> "Group":
        return Group(puzzles, known, np.arange(len(puzzles)) + 1)

    def __len__(self) -> int:
        return len(self.puzzles)

    def __getitem__(self, row: int) -> Case:
        solution, count = text_of(self.references.solutions[row]), self.references.counts[row]
        return Case(self.puzzles.text(row), solution, self.puzzles.rules_of(row), int(count))

    def __iter__(self) -> Iterator[Case]:
        return (self[row] for row in range(len(self)))

    def name(self, row: int) -> str:
        return f"{self.puzzles.name}/{self.labels[row]}"

    def select(self, rows: slice | NDArray[Any]) -> "Group":
        return Group(self.puzzles.select(rows), self.references.select(rows), self.labels[rows])

    def counted(self) -> "Group":
        """The cases that are known to have no solution, one or several."""
        counts = self.references.counts
        return self.select((counts != Solutions.UNKNOWN) & (counts != Solutions.AT_LEAST_ONE))

    def with_one_solution(self) -> "Group":
        """The cases that the core contract covers."""
        return self.select(self.references.counts == 1)


def puzzle_set(boards: Sequence[bytes], rules: Rules | tuple[Rules, ...]) -> PuzzleSet:
    grids = np.frombuffer(bytearray().join(boards), np.uint8).reshape(len(boards), -1)
    first = rules if isinstance(rules, Rules) else rules[0]
    return PuzzleSet("", grids, first.geometry, rules=rules)


def group_of_case(name: str) -> str:
    return name.partition("/")[0]
