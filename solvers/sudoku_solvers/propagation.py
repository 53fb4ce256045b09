"""Backtracking on candidate sets, with the textbook's three decisions as options: which blank to
fill next, which digit to try first, and what to infer from each placement.

Cost: with the defaults, a scan of every group that a guess has touched, repaid by a tree so small
that most newspaper puzzles need no guess at all.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from sudoku_solvers.board import BLANK, SYMBOLS, Board, board_values
from sudoku_solvers.candidates import (
    State,
    arc_consistency,
    forward_checking,
    hidden_singles,
    network_of,
    no_inference,
)
from sudoku_solvers.geometry import Box
from sudoku_solvers.narrowing import digits_in
from sudoku_solvers.protocol import SearchObserver, Traits
from sudoku_solvers.rules import Rules, RulesLike
from sudoku_solvers.strict_solver import StrictSolver


@dataclass(frozen=True)
class Propagation(StrictSolver):
    """Backtracking that infers forced digits between guesses."""

    variable: Literal["static", "mrv", "mrv-degree"] = "mrv-degree"
    value: Literal["ascending", "least-constraining"] = "ascending"
    inference: Literal["none", "forward-checking", "arc-consistency", "hidden-singles"] = (
        "hidden-singles"
    )

    traits = Traits(takes_rules=True, searches_on_board=True)

    def watch(
        self,
        board: Board,
        observer: SearchObserver,
        box: Box | None = None,
        rules: RulesLike = None,
    ) -> bool:
        rules, _ = self._checked_puzzle(board, box, rules)
        return any(True for _ in self.search(board, rules, observer.guess))

    def search(
        self, board: Board, rules: Rules, on_guess: Callable[[], None] = lambda: None
    ) -> Iterator[None]:
        choose, order = VARIABLE_ORDERS[self.variable], VALUE_ORDERS[self.value]
        infer, size = INFERENCES[self.inference], rules.size

        def explore(state: State) -> Iterator[None]:
            consistent = infer(state)
            for cell, digit in state.placed:
                board[cell // size][cell % size] = SYMBOLS[digit.bit_length()]
            if consistent and state.blanks:
                cell = choose(state)
                for digit in order(state, cell):
                    if digit != state.candidates[cell]:
                        on_guess()
                    yield from explore(state.guess(cell, digit))
            elif consistent:
                yield
            for cell, _ in reversed(state.placed):
                board[cell // size][cell % size] = BLANK

        values = board_values(board)
        if not rules.is_classic and any(one.is_broken(values) for one in rules.constraints):
            return iter(())
        return explore(State.of(values, network_of(rules, self.inference == "hidden-singles")))


def first_blank(state: State) -> int:
    return state.blanks[0]


def fewest_candidates(state: State) -> int:
    return _tightest(state)[0]


def fewest_candidates_then_degree(state: State) -> int:
    """Break ties in favour of the blank that constrains the most other blanks."""
    blanks, peers = set(state.blanks), state.network.peers
    return max(_tightest(state), key=lambda cell: len(blanks.intersection(peers[cell])))


def _tightest(state: State) -> list[int]:
    candidates = state.candidates
    counts = [candidates[cell].bit_count() for cell in state.blanks]
    fewest = min(counts)
    return [cell for cell, count in zip(state.blanks, counts) if count == fewest]


def ascending(state: State, cell: int) -> Iterable[int]:
    return digits_in(state.candidates[cell])


def least_constraining(state: State, cell: int) -> Iterable[int]:
    """First the digit that the fewest peers would lose."""
    rivals = [state.candidates[peer] for peer in state.network.peers[cell]]
    return sorted(ascending(state, cell), key=lambda digit: sum(bool(r & digit) for r in rivals))


VARIABLE_ORDERS = {
    "static": first_blank,
    "mrv": fewest_candidates,
    "mrv-degree": fewest_candidates_then_degree,
}
VALUE_ORDERS = {"ascending": ascending, "least-constraining": least_constraining}
INFERENCES = {
    "none": no_inference,
    "forward-checking": forward_checking,
    "arc-consistency": arc_consistency,
    "hidden-singles": hidden_singles,
}
