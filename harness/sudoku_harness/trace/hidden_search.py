"""Tell a search from an answer that was found elsewhere and then copied to the board."""

from collections.abc import Iterable

from sudoku_harness.trace.log import Step
from sudoku_harness.trace.position import Position
from sudoku_solvers import Geometry


def knew_too_much(clues: bytes, geometry: Geometry, steps: Iterable[Step]) -> bool:
    """Whether a whole log shows knowledge that the board did not give.

    A log without undos does if it has any guess. So does one that backs out of a board that
    looks fine, and ends in a run of guesses that all stand: the mark of a solver that tries
    its first choices on the board, and follows each one up on a copy.
    """
    position, guesses = Position(clues, geometry), 0
    has_undone = had_foresight = is_advancing = False
    for cell, value in _without_lifts(clues, steps):
        if value:
            guesses += not position.is_forced(cell, value)
            position.place(cell, value)
        else:
            had_foresight = had_foresight or (is_advancing and not position.is_stuck())
            position.erase(cell)
            has_undone, guesses = True, 0
        is_advancing = bool(value)
    # The first guess after an undo is only the next candidate.
    return had_foresight and guesses > 1 if has_undone else guesses > 0


def _without_lifts(clues: bytes, steps: Iterable[Step]) -> list[Step]:
    """Many validity tests lift a digit and put it straight back, which is no backtracking."""
    latest, kept = list(clues), list[Step]()
    for cell, value in steps:
        if value == latest[cell] and kept[-1:] == [(cell, 0)]:
            kept.pop()
        else:
            kept.append((cell, value))
            latest[cell] = value or latest[cell]
    return kept
