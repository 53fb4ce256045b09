"""How a solver was seen to choose where to go on. Only what held every time is said."""

from collections.abc import Callable

from sudoku_harness.replay.problem import Problem
from sudoku_harness.trace import Position, SearchTree, StepKind

_CHOICES_JUDGED = 300
_FEWEST_CHOICES = 10


def _takes_first_blank(position: Position, cell: int, value: int) -> bool:
    return position.values.index(0) == cell


def _takes_fewest_candidates(position: Position, cell: int, value: int) -> bool:
    count = len(position.candidates(cell))
    counts = (len(position.candidates(other)) for other in _blanks(position))
    return count <= 1 or count == min(counts)


def _places_forced_first(position: Position, cell: int, value: int) -> bool:
    return position.is_forced(cell, value) or not any(
        position.is_forced(blank, digit)
        for blank in _blanks(position)
        for digit in position.candidates(blank)
    )


_HABITS: dict[Callable[[Position, int, int], bool], str] = {
    _takes_first_blank: "takes the first blank in reading order",
    _takes_fewest_candidates: "takes a blank with the fewest candidates",
    _places_forced_first: "places a forced digit whenever there is one",
}


def how_it_chooses(problem: Problem, tree: SearchTree) -> str:
    """Such as "takes the first blank in reading order"; empty if no such habit was seen. A choice
    is the first placement in a cell of some board: those that follow are only its alternatives."""
    position, habits = Position(problem.clues, problem.rules), list(_HABITS)
    choices = set[tuple[int, int]]()
    for event in tree.replay(position):
        if event.kind is StepKind.PLACE and (event.tip, event.cell) not in choices:
            choices.add((event.tip, event.cell))
            habits = [holds for holds in habits if holds(position, event.cell, event.value)]
        if len(choices) == _CHOICES_JUDGED or not habits:
            break
    if len(choices) < _FEWEST_CHOICES:
        return ""
    return ", and ".join(_HABITS[holds] for holds in habits)


def _blanks(position: Position) -> list[int]:
    return [cell for cell, value in enumerate(position.values) if not value]
