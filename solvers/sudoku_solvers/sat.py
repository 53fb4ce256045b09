"""Sudoku as Boolean satisfiability, solved by clause learning in PySAT's MiniCard.

There is one variable for each candidate that the clues leave. Exactly one is true for every
cell, and for every digit in every unit.

Cost: building the formula dominates on most puzzles; in return, no board is much slower than
another, because each dead end teaches the solver a clause that prevents its like.
"""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from threading import Event
from time import monotonic

from sudoku_solvers.board import Board, board_values, find_clashes, text_of, values_of, write_board
from sudoku_solvers.exact_cover import exact_cover
from sudoku_solvers.front_door import StrictSolver
from sudoku_solvers.geometry import Box, Geometry
from sudoku_solvers.protocol import STOPPED, Insight, UnsupportedError
from sudoku_solvers.rules import Rules, RulesLike

# The library heeds neither Ctrl-C nor a clock, so it runs for this many conflicts at a time.
_SLICE = 2000


class Sat(StrictSolver):
    """Clause learning with PySAT's MiniCard."""

    library = "python-sat"

    def search(self, board: Board, geometry: Geometry) -> Iterator[None]:
        for solution in Formula(board_values(board), geometry).solutions():
            write_board(board, text_of(solution))
            yield

    def inspect(self, board: Board, box: Box | None = None, rules: RulesLike = None) -> Insight:
        rules, clues = self.admit(board, box, rules)
        formula = Formula(values_of(clues), rules.geometry)
        next(formula.solutions(), None)
        return Insight(
            variables=f"{len(formula.meanings)}, one for each candidate that the clues leave",
            domains="true or false",
            constraints=f"{len(formula.groups)} exactly-one: each blank, and each digit that a "
            "unit lacks",
            counters=formula.engine.accum_stats(),
        )


def solve_and_count(
    values: bytes,
    rules: Rules | Geometry,
    limit: int,
    timeout: float | None = None,
    conflicts: int | None = None,
    cancelled: Event | None = None,
) -> tuple[bytes | None, int]:
    """The first solution of a board, and its count up to `limit`.

    The count is STOPPED if `timeout` seconds or the budget of `conflicts` run out first, or
    another thread sets `cancelled`.
    """
    if isinstance(rules, Geometry):
        rules = Rules.classic(rules)
    if not rules.is_classic:
        raise UnsupportedError(f"it solves classic Sudoku only, not {rules.description}")
    geometry = rules.geometry
    if find_clashes(values, rules):
        return None, 0
    deadline = math.inf if timeout is None else monotonic() + timeout
    solutions = Formula(values, geometry).solutions(
        conflicts, lambda: monotonic() > deadline or bool(cancelled and cancelled.is_set())
    )
    try:
        first = next(solutions, None)
        return first, (first is not None) + sum(1 for _ in islice(solutions, limit - 1))
    except TimeoutError:
        return None, STOPPED


class Formula:
    """One puzzle's formula in a fresh engine: a reused one would remember earlier puzzles."""

    def __init__(self, values: bytes, geometry: Geometry) -> None:
        from pysat.solvers import Minicard

        self.values = values
        # The engine numbers variables from 1. Each means a cell and a digit.
        self.meanings, self.groups = exact_cover(values, geometry, first=1)
        self.engine = Minicard()
        for group in self.groups:
            self.engine.add_clause(group)
            self.engine.add_atmost(group, 1)

    def solutions(
        self, conflicts: int | None = None, should_stop: Callable[[], bool] = lambda: False
    ) -> Iterator[bytes]:
        """Each solution once. Raises TimeoutError after so many conflicts, or when told to stop."""
        while True:
            left = _SLICE
            if conflicts is not None:
                left = min(left, conflicts - self.engine.accum_stats()["conflicts"])
            if left <= 0 or should_stop():
                raise TimeoutError
            self.engine.conf_budget(left)
            # Expecting an interrupt keeps the library from replacing Python's SIGINT handler.
            satisfiable = self.engine.solve_limited(expect_interrupt=True)
            if satisfiable is False:
                return
            if satisfiable:
                chosen = [literal for literal in self.engine.get_model() if literal > 0]
                solution = bytearray(self.values)
                for variable in chosen:
                    cell, digit = self.meanings[variable - 1]
                    solution[cell] = digit
                yield bytes(solution)
                self.engine.add_clause([-variable for variable in chosen])
