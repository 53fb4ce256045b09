"""The base class of every built-in solver, and of plug-ins: the strict contract, written once."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import islice
from operator import index
from typing import ClassVar, Literal, get_args, get_origin, get_type_hints

from sudoku_solvers.board import Board, board_of, read_board, refuse_clashes, write_board
from sudoku_solvers.geometry import MAX_SIZE, Box
from sudoku_solvers.protocol import Traits, UnsupportedError
from sudoku_solvers.rules import Rules, RulesLike


class StrictSolver(ABC):
    """Write `search`, and get a solver that counts solutions, refuses malformed boards, and
    restores the board after a failure or an interruption.

    A subclass with options is a frozen dataclass, with a field for each.
    """

    traits: ClassVar[Traits] = Traits()
    keeps_strict_contract = True  # Whatever else a subclass's traits say.

    def __post_init__(self) -> None:
        for name, kind in get_type_hints(type(self)).items():
            if get_origin(kind) is Literal and getattr(self, name) not in get_args(kind):
                raise ValueError(f"{name} is one of {get_args(kind)}, not {getattr(self, name)!r}")

    @abstractmethod
    def search(self, board: Board, rules: Rules, /) -> Iterator[None]:
        """Search on the board, and pause each time that it holds a new solution."""

    def count_solutions(self, clues: str, rules: Rules, limit: int, /) -> int:
        """Override this if the search cannot go on from one solution to the next."""
        return sum(1 for _ in islice(self.search(board_of(clues), rules), limit))

    def solve(self, board: Board, box: Box | None = None, rules: RulesLike = None) -> bool:
        rules, clues = self._checked_puzzle(board, box, rules)
        try:
            for _ in self.search(board, rules):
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
        if self.traits.incomplete_search:
            raise UnsupportedError("its search may miss solutions, so it cannot count them")
        limit = checked_limit(limit)
        rules, clues = self._checked_puzzle(board, box, rules)
        count = self.count_solutions(clues, rules, limit)
        if not count:
            refuse_clashes(clues, rules)
        return count

    def _checked_puzzle(self, board: Board, box: Box | None, rules: RulesLike) -> tuple[Rules, str]:
        """Refuse a board that is not safe to search; else return its rules and its text."""
        rules, clues = read_board(board, box, rules)
        if not (self.traits.takes_rules or rules.is_classic):
            raise UnsupportedError(f"it solves classic Sudoku only, not {rules.description}")
        if rules.size > MAX_SIZE:
            # A search may go a call deeper for each cell, and these boards have up to 1,225.
            sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + len(clues)))
        if not self.traits.survives_clashes:
            refuse_clashes(clues, rules)
        return rules, clues


def checked_limit(limit: int) -> int:
    """The limit as a Python integer: arithmetic on one of NumPy's small types would overflow."""
    limit = index(limit)
    if not 1 <= limit < 2**63:
        raise ValueError(f"the limit must be from 1 to 2**63 - 1, not {limit}")
    return limit
