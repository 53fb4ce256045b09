"""What a solver is: one required method, four that it may add, and traits that it may declare."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from sudoku_solvers.board import Board
from sudoku_solvers.geometry import Box
from sudoku_solvers.rules import RulesLike

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

STOPPED = -1
"""The count of a puzzle whose search ran out of time. It says nothing of its solutions."""


class UnsupportedError(Exception):
    """The board is well-formed, but beyond what this solver takes on. It is no failure."""


@runtime_checkable
class Solver(Protocol):
    def solve(self, board: Board) -> bool:
        """Leave a solution in `board` and return True, or leave it as it was and return False."""


@runtime_checkable
class CountingSolver(Protocol):
    def count(
        self, board: Board, limit: int, box: Box | None = None, rules: RulesLike = None
    ) -> int:
        """The number of solutions, up to `limit`. The board stays as it is."""


@runtime_checkable
class BatchSolver(Protocol):
    def solve_many(
        self, puzzles: ArrayLike, limit: int = 1, box: Box | None = None, rules: RulesLike = None
    ) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
        """A solution (zeros if none) and a count up to `limit`, for each row of `puzzles`."""


@dataclass(frozen=True)
class Insight:
    """What is known of a search that does not happen on the board."""

    variables: str
    domains: str
    constraints: str
    counters: dict[str, int]
    """The engine's own statistics, under its own names."""
    build_seconds: float | None = field(default=None, compare=False)
    """The time taken to state the model to the library."""
    search_seconds: float | None = field(default=None, compare=False)
    """The time that the library then took to find a solution."""


@runtime_checkable
class InspectableSolver(Protocol):
    def inspect(self, board: Board, box: Box | None = None, rules: RulesLike = None) -> Insight:
        """Solve a copy of the board, and describe the model and the effort."""


class SearchObserver(Protocol):
    """What a solver tells of a search that does not happen on the board."""

    def model(self, insight: Insight) -> None:
        """Before the search, in case that never ends; and after it, with the counters."""

    def note(self, sentence: str) -> None:
        """Something to know of the run as a whole, such as what a counter means."""

    def presolved(self, values: Sequence[int]) -> None:
        """The board as it stood before any search, with 0 for a blank."""

    def state(
        self,
        values: Sequence[int],
        domains: Sequence[int] | None = None,
        reason: str = "",
        is_implied: bool = False,
    ) -> None:
        """The search now stands here. A domain has a bit for each digit, `1 << digit`. `reason`
        says why it came here, and `is_implied` that it had no choice."""

    def remark(self, text: str) -> None:
        """An event that changes no digit."""


@runtime_checkable
class WatchableSolver(Protocol):
    def watch(
        self,
        board: Board,
        observer: SearchObserver,
        box: Box | None = None,
        rules: RulesLike = None,
    ) -> bool:
        """Do as `solve` does, and tell the observer of the search."""


@dataclass(frozen=True)
class Traits:
    """What a solver says of itself, by class attributes of these names."""

    keeps_strict_contract: bool = False
    """It refuses malformed boards, and restores the board unless it has solved it."""
    searches_on_board: bool = False
    """Every step of its search is a write to the board, so a recording shows the whole of it."""
    incomplete_search: bool = False
    """It may give up on a board that has a solution, and never proves that there is none."""

    @staticmethod
    def of(solver: object) -> Traits:
        """The traits of a solver, or of its class."""
        return Traits(*(getattr(solver, trait.name, False) is True for trait in fields(Traits)))
