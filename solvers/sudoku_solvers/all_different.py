"""The textbook statement of Sudoku, which `python-constraint` and `cpsat` both default to."""

from sudoku_solvers.board import Board, board_values
from sudoku_solvers.geometry import Geometry


def cell_domains(board: Board, geometry: Geometry) -> list[range]:
    """For each cell, the digits that it may take before any constraint is looked at."""
    clues = board_values(board)
    return [range(clue or 1, (clue or geometry.size) + 1) for clue in clues]


def describe_all_different(geometry: Geometry) -> tuple[str, str, str]:
    return (
        f"{geometry.cells} integers, one for each cell",
        f"1 to {geometry.size} for a blank; one value for a clue",
        f"{len(geometry.units)} AllDifferent, one for each row, column and box",
    )
