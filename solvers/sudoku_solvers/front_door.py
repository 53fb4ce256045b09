"""The strict contract, written once for every built-in solver."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from inspect import signature
from itertools import islice
from operator import index
from typing import Any, ClassVar, Literal, get_args, get_origin, get_type_hints

from sudoku_solvers.board import Board, board_of, read_board, refuse_clashes, write_board
from sudoku_solvers.geometry import MAX_SIZE, Box
from sudoku_solvers.protocol import UnsupportedError
from sudoku_solvers.rules import Rules, RulesLike

RulesOrGeometry = Any
"""A `Rules` for a method that calls the parameter `rules`. A `Geometry` for any other."""


class FrontDoor(ABC):
    """Refuses malformed boards, and restores the board after a failure or an interruption.

    A subclass with options is a frozen dataclass, with a `Literal` or `int` field for each. The
    first line of its docstring is its summary in `sudoku-harness list`.

    Only a subclass whose methods have a parameter `rules` is given a puzzle that is not classic, so
    none can ignore a rule by accident.
    """

    library: ClassVar[str] = "sudoku-harness"
    """The distribution whose version stands for this solver's."""

    other_libraries: ClassVar[tuple[str, ...]] = ()
    """Distributions that some of its options need."""

    extra: ClassVar[str | None] = None
    """The extra of this project that installs its libraries, if a plain install does not."""

    variants: ClassVar[tuple[str, ...]] = ()
    """Option strings that a default comparison runs beside the solver's defaults."""

    survives_clashes: ClassVar[bool] = False
    """Whether the solver gives up at once on clashing clues, so that only a failed search needs
    to be checked for them."""

    keeps_strict_contract: ClassVar[bool] = True
    searches_on_board: ClassVar[bool] = False
    incomplete_search: ClassVar[bool] = False

    takes_rules: ClassVar[bool]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        methods = [getattr(cls, name) for name in ("fill", "tally", "search") if hasattr(cls, name)]
        cls.takes_rules = all("rules" in signature(method).parameters for method in methods)

    def __post_init__(self) -> None:
        for name, kind in get_type_hints(type(self)).items():
            if get_origin(kind) is Literal and getattr(self, name) not in get_args(kind):
                raise ValueError(f"{name} is one of {get_args(kind)}, not {getattr(self, name)!r}")

    @abstractmethod
    def fill(self, board: Board, rules: RulesOrGeometry, clues: str, /) -> bool:
        """Leave a solution in the board, if there is one. `clues` is the board as text."""

    @abstractmethod
    def tally(self, rules: RulesOrGeometry, clues: str, limit: int, /) -> int:
        """Count solutions, up to the limit."""

    def solve(self, board: Board, box: Box | None = None, rules: RulesLike = None) -> bool:
        rules, clues = self.admit(board, box, rules)
        try:
            if self.fill(board, rules if self.takes_rules else rules.geometry, clues):
                return True
        except BaseException:
            write_board(board, clues)
            raise
        if board != board_of(clues):
            write_board(board, clues)
        refuse_clashes(clues, rules)
        return False

    def count(
        self, board: Board, limit: int, box: Box | None = None, rules: RulesLike = None
    ) -> int:
        limit = checked_limit(limit)
        rules, clues = self.admit(board, box, rules)
        count = self.tally(rules if self.takes_rules else rules.geometry, clues, limit)
        if not count:
            refuse_clashes(clues, rules)
        return count

    def admit(self, board: Board, box: Box | None, rules: RulesLike = None) -> tuple[Rules, str]:
        """Refuse a board that is not safe to search; else return its rules and its text."""
        rules, clues = read_board(board, box, rules)
        if not (self.takes_rules or rules.is_classic):
            raise UnsupportedError(f"it solves classic Sudoku only, not {rules.description}")
        if rules.size > MAX_SIZE:
            # A search may go a call deeper for each cell, and these boards have up to 1,225.
            sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + len(clues)))
        if not self.survives_clashes:
            refuse_clashes(clues, rules)
        return rules, clues


class StrictSolver(FrontDoor):
    """Write `search`, and get a solver that keeps the strict contract and counts solutions."""

    @abstractmethod
    def search(self, board: Board, rules: RulesOrGeometry, /) -> Iterator[None]:
        """Search on the board, and pause each time that it holds a new solution."""

    def fill(self, board: Board, rules: RulesOrGeometry, clues: str) -> bool:
        for _ in self.search(board, rules):
            return True
        return False

    def tally(self, rules: RulesOrGeometry, clues: str, limit: int) -> int:
        return sum(1 for _ in islice(self.search(board_of(clues), rules), limit))


def checked_limit(limit: int) -> int:
    """The limit as a Python integer: arithmetic on one of NumPy's small types would overflow."""
    if not 1 <= (limit := index(limit)) < 2**63:
        raise ValueError(f"the limit must be from 1 to 2**63 - 1, not {limit}")
    return limit
