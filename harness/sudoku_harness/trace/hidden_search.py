"""Tell a search from an answer that was found elsewhere and then copied to the board."""

from collections.abc import Sequence

from sudoku_harness.trace.log import Step
from sudoku_harness.trace.position import Position
from sudoku_harness.trace.search_tree import SearchTree, StepKind
from sudoku_solvers import Rules


def knew_too_much(clues: bytes, rules: Rules, steps: Sequence[Step]) -> bool:
    """Whether a whole log shows knowledge that the board did not give.

    Only one that ends in a solution can: anyone can guess wrong. A log without undos then does if
    it has any guess. So does one that backs out of a board that looks fine, and ends in a run of
    guesses that all stand: the mark of a solver that tries its first choices on the board, and
    follows each one up on a copy.
    """
    position, guesses = Position(clues, rules), 0
    has_undone = had_foresight = is_advancing = False
    for event in SearchTree.of(clues, steps).replay(position):
        if event.kind is StepKind.PLACE:
            guesses += not position.is_forced(event.cell, event.value)
            is_advancing = True
        elif event.kind not in (StepKind.LIFT, StepKind.PUT_BACK):
            had_foresight = had_foresight or (is_advancing and not position.is_stuck())
            has_undone, is_advancing, guesses = True, False, 0
    if not position.is_full or position.clashing():
        return False
    if not has_undone:
        return guesses > 0
    return had_foresight and guesses > 1  # The first after an undo is only the next candidate.
