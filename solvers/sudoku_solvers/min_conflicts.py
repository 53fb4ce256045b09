"""Local search: fill every blank at random, then keep giving some cell that is in conflict the
digit with the fewest conflicts. Now and then it takes any digit, to get out of a local minimum.

Cost: a pass over the blanks at every step, and no promise. It gives up after so many steps, and
then nobody knows whether the board has a solution.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from sudoku_solvers.board import SYMBOLS, Board, board_values
from sudoku_solvers.protocol import Traits
from sudoku_solvers.rules import Constraint, Rules
from sudoku_solvers.strict_solver import StrictSolver


@dataclass(frozen=True)
class MinConflicts(StrictSolver):
    """Local search that repairs a full grid; it may give up."""

    steps: int = 20_000
    noise: float = 0.05
    seed: int = 0

    traits = Traits(
        takes_rules=True, searches_on_board=True, incomplete_search=True, default_options=()
    )

    def search(self, board: Board, rules: Rules) -> Iterator[None]:
        random, grid = Random(self.seed), Grid(board, rules, board_values(board))
        # What a clue rules out is never worth trying.
        domains = {
            cell: [digit for digit in range(1, rules.size + 1) if not grid.held[cell][digit]]
            for cell, clue in enumerate(grid.values)
            if not clue
        }
        if not all(domains.values()) or any(c.is_broken(grid.values) for c in rules.constraints):
            return
        for cell, digits in domains.items():
            grid.put(cell, random.choice(digits))

        def conflicted() -> list[int]:
            return [cell for cell in domains if grid.conflicts(cell, grid.values[cell])]

        for _ in range(self.steps):
            if not (cells := conflicted()):
                break
            cell = random.choice(cells)
            digits = domains[cell]
            if random.random() >= self.noise:
                fewest = min(grid.conflicts(cell, digit) for digit in digits)
                digits = [digit for digit in digits if grid.conflicts(cell, digit) == fewest]
            grid.put(cell, random.choice(digits))
        if not conflicted():
            yield


class Grid:
    """A board's digits, and the conflicts that any digit would have in any cell."""

    def __init__(self, board: Board, rules: Rules, clues: bytes) -> None:
        self.board, self.rules, self.values = board, rules, list(clues)
        self.held = [[0] * (rules.size + 1) for _ in clues]
        """For each cell and digit, the number of peers that hold it."""
        for cell, peers in enumerate(rules.peers):
            for peer in peers:
                self.held[cell][clues[peer]] += 1
        self.sums_and_pairs: list[list[Constraint]] = [[] for _ in clues]
        for constraint in rules.sums + rules.allowed_pairs:
            for cell in constraint.cells:
                self.sums_and_pairs[cell].append(constraint)

    def conflicts(self, cell: int, digit: int) -> int:
        found = self.held[cell][digit]
        if constraints := self.sums_and_pairs[cell]:
            present, self.values[cell] = self.values[cell], digit
            found += sum(constraint.is_broken(self.values) for constraint in constraints)
            self.values[cell] = present
        return found

    def put(self, cell: int, digit: int) -> None:
        if (before := self.values[cell]) != digit:
            for peer in self.rules.peers[cell]:
                self.held[peer][before] -= 1
                self.held[peer][digit] += 1
            self.values[cell] = digit
            self.board[cell // self.rules.size][cell % self.rules.size] = SYMBOLS[digit]
