"""Say what is wrong with a puzzle, or with the solution that came with it."""

from sudoku_solvers import Geometry
from sudoku_solvers.board import find_clashes

_MOST_NAMED = 3


def why_clues_clash(values: bytes, geometry: Geometry, symbols: str) -> str | None:
    """The clashing cells, and any other box shape under which nothing clashes."""
    if not (clashes := _clashes(values, geometry, symbols)):
        return None
    size = geometry.size
    shapes = [Geometry(rows, size // rows) for rows in range(2, size) if size % rows == 0]
    options = [
        f"--box {shape.box_rows}x{shape.box_cols}"
        for shape in shapes
        if shape != geometry and not find_clashes(values, Geometry.of(size, shape.box))
    ]
    if not options:
        return f"clues clash: {clashes}"
    return (
        f"clues clash under boxes of {geometry.box_rows}x{geometry.box_cols}, "
        f"but not with {' or '.join(options)}: {clashes}"
    )


def why_no_solution(puzzle: bytes, grid: bytes, geometry: Geometry, symbols: str) -> str:
    """Why `grid`, which the source gave as the puzzle's solution, is none."""
    if len(set(grid)) == 1:
        return "the given solution cannot be read"
    for cell, (clue, value) in enumerate(zip(puzzle, grid)):
        if clue not in (0, value) or not value:
            harm = f"changes the clue {symbols[clue]}" if value else "has a blank"
            return f"the given solution {harm} at {geometry.cell_name(cell)}"
    return f"the given solution is wrong: {_clashes(grid, geometry, symbols)}"


def _clashes(values: bytes, geometry: Geometry, symbols: str) -> str:
    clashes = find_clashes(values, geometry)
    named = [clash.describe(geometry, symbols) for clash in clashes[:_MOST_NAMED]]
    rest = [f"and {len(clashes) - len(named)} more"] if len(clashes) > len(named) else []
    return "; ".join(named + rest)
