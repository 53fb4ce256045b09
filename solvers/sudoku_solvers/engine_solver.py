"""What the solvers share that state a puzzle to an engine, and leave the search to it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import islice
from time import perf_counter

from sudoku_solvers.board import Board, board_values, text_of, values_of, write_board
from sudoku_solvers.geometry import Box
from sudoku_solvers.protocol import Insight, SearchObserver
from sudoku_solvers.rules import Rules, RulesLike
from sudoku_solvers.strict_solver import StrictSolver


class EngineModel(ABC):
    """One puzzle, stated to a fresh engine: a reused one would remember earlier puzzles."""

    rules: Rules
    search_seconds: float | None = None
    """The engine's own measure, if it goes on building the model once it is asked to search."""

    @abstractmethod
    def solutions(self) -> Iterator[bytes]:
        """Each solution once; or only the first, if the model has a `count` of its own."""

    def describe(self) -> tuple[str, str, str]:
        """The variables, the domains and the constraints, in words. By default, those of the
        textbook: an integer for each cell, and the rules' constraints as they stand."""
        rules = self.rules
        constraints = f"{len(rules.groups)} AllDifferent"
        if rules.is_classic:
            constraints += ", one for each row, column and box"
        if rules.sums:
            constraints += f"; {len(rules.sums)} linear equations"
        if rules.allowed_pairs:
            constraints += f"; {len(rules.allowed_pairs)} tables of allowed pairs"
        variables = f"{rules.geometry.cells} integers, one for each cell"
        return variables, f"1 to {rules.size} for a blank; one value for a clue", constraints

    def count(self, limit: int) -> int:
        return sum(1 for _ in islice(self.solutions(), limit))

    def counters(self) -> dict[str, int]:
        return {}

    def watch(self, observer: SearchObserver) -> bytes | None:
        """Find a solution, and tell the observer what the engine lets be seen."""
        return next(self.solutions(), None)


ModelBuilder = Callable[[bytes, Rules], EngineModel]


class EngineSolver(StrictSolver):
    """A solver that leaves the search to a library or a program, and can describe that."""

    @abstractmethod
    def load_engine(self) -> ModelBuilder:
        """Import the library, which is no part of building, and return what builds a model."""

    def search(self, board: Board, rules: Rules) -> Iterator[None]:
        for solution in self.load_engine()(board_values(board), rules).solutions():
            write_board(board, text_of(solution))
            yield

    def count_solutions(self, clues: str, rules: Rules, limit: int) -> int:
        return self.load_engine()(values_of(clues), rules).count(limit)

    def inspect(self, board: Board, box: Box | None = None, rules: RulesLike = None) -> Insight:
        """Solve a copy of the board, and describe the model and the effort."""
        rules, clues = self._checked_puzzle(board, box, rules)
        build = self.load_engine()
        start = perf_counter()
        model = build(values_of(clues), rules)
        built = perf_counter()
        next(model.solutions(), None)
        end = perf_counter()
        searching = end - built if model.search_seconds is None else model.search_seconds
        return Insight(*model.describe(), model.counters(), end - start - searching, searching)

    def watch(
        self,
        board: Board,
        observer: SearchObserver,
        box: Box | None = None,
        rules: RulesLike = None,
    ) -> bool:
        """Do as `solve` does, and tell the observer of the search."""
        rules, clues = self._checked_puzzle(board, box, rules)
        model = self.load_engine()(values_of(clues), rules)
        observer.model(Insight(*model.describe(), {}))
        if solution := model.watch(observer):
            write_board(board, text_of(solution))
        observer.model(Insight(*model.describe(), model.counters()))
        return solution is not None
