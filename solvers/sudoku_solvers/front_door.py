"""The strict contract, written once for every built-in solver."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import islice
from operator import index
from typing import ClassVar, Literal, get_args, get_origin, get_type_hints

from sudoku_solvers.board import Board, board_of, read_board, refuse_clashes, write_board
from sudoku_solvers.geometry import Box, Geometry


class FrontDoor(ABC):
    """Refuses malformed boards, and restores the board after a failure or an interruption.

    A subclass with options is a frozen dataclass, with a `Literal` or `int` field for each. The
    first line of its docstring is its summary in `sudoku-harness list`.
    """

    library: ClassVar[str] = "sudoku-harness"
    """The distribution whose version stands for this solver's."""

    variants: ClassVar[tuple[str, ...]] = ()
    """Option strings that a default comparison runs beside the solver's defaults."""

    survives_clashes: ClassVar[bool] = False
    """Whether the solver gives up at once on clashing clues, so that only a failed search needs
    to be checked for them."""

    def __post_init__(self) -> None:
        for name, kind in get_type_hints(type(self)).items():
            if get_origin(kind) is Literal and getattr(self, name) not in get_args(kind):
                raise ValueError(f"{name} is one of {get_args(kind)}, not {getattr(self, name)!r}")

    @abstractmethod
    def fill(self, board: Board, geometry: Geometry, clues: str) -> bool:
        """Leave a solution in the board, if there is one. `clues` is the board as text."""

    @abstractmethod
    def tally(self, geometry: Geometry, clues: str, limit: int) -> int:
        """Count solutions, up to the limit."""

    def solve(self, board: Board, box: Box | None = None) -> bool:
        geometry, clues = self.admit(board, box)
        try:
            if self.fill(board, geometry, clues):
                return True
        except BaseException:
            write_board(board, clues)
            raise
        if board != board_of(clues):
            write_board(board, clues)
        refuse_clashes(clues, geometry)
        return False

    def count(self, board: Board, limit: int, box: Box | None = None) -> int:
        check_limit(limit)
        geometry, clues = self.admit(board, box)
        count = self.tally(geometry, clues, limit)
        if not count:
            refuse_clashes(clues, geometry)
        return count

    def admit(self, board: Board, box: Box | None) -> tuple[Geometry, str]:
        """Refuse a board that is not safe to search; else return its geometry and text."""
        geometry, clues = read_board(board, box)
        if not self.survives_clashes:
            refuse_clashes(clues, geometry)
        return geometry, clues


class StrictSolver(FrontDoor):
    """Write `search`, and get a solver that keeps the strict contract and counts solutions."""

    @abstractmethod
    def search(self, board: Board, geometry: Geometry) -> Iterator[None]:
        """Search on the board, and pause each time that it holds a new solution."""

    def fill(self, board: Board, geometry: Geometry, clues: str) -> bool:
        for _ in self.search(board, geometry):
            return True
        return False

    def tally(self, geometry: Geometry, clues: str, limit: int) -> int:
        return sum(1 for _ in islice(self.search(board_of(clues), geometry), limit))


def check_limit(limit: int) -> None:
    if not 1 <= index(limit) < 2**63:
        raise ValueError(f"the limit must be from 1 to 2**63 - 1, not {limit}")
