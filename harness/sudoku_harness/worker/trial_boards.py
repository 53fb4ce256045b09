"""Quick boards of any shape, to try a solver's conventions on and to warm it up."""

from dataclasses import dataclass
from functools import cache
from random import Random

from sudoku_solvers import Geometry, Marking, Rules
from sudoku_solvers.board import values_of

STANDARD = Geometry.of(9)

NEEDS_A_GUESS = values_of(
    "83651....79132...825489....4176528..589731...362948...975.8346.128469375643.75.8."
)
"""Singles fill none of its blanks, and the first guess of most searches is wrong."""


@dataclass(frozen=True)
class TrialBoards:
    rules: Rules
    easy: bytes
    harder: bytes

    def rules_for(self, puzzle: bytes, kind: str) -> Rules:
        """The run's rules; or the same with cages or regions, for code that relies on having some.
        They change no solution: a cage is a third of a row, and a region is a box."""
        names, geometry = self.rules.names, self.rules.geometry
        if kind == "jigsaw" and geometry.has_boxes:
            return Rules.of(9, names, regions=[box for _, _, box in geometry.positions])
        if kind == "killer":
            from sudoku_solvers.sat import solve_and_count  # Few solvers need it.

            grid = solve_and_count(puzzle, self.rules, 1)[0] or puzzle
            thirds = (range(start, start + 3) for start in range(0, 81, 3))
            cages = [Marking("cage", (*cells,), sum(grid[c] for c in cells)) for cells in thirds]
            return Rules.of(9, names, markings=cages)
        return self.rules


@cache
def trial_boards(geometry: Geometry) -> tuple[bytes, ...]:
    """Shuffled, so that a solver which assumes other boxes is unlikely to get them all right."""
    return tuple(_trial(geometry, Random(seed)) for seed in range(3))


def _trial(geometry: Geometry, random: Random) -> bytes:
    (height, width), size = geometry.box, geometry.size

    def shuffled(count: int) -> list[int]:
        return random.sample(range(count), count)

    rows = [band * height + row for band in shuffled(width) for row in shuffled(height)]
    cols = [stack * width + col for stack in shuffled(height) for col in shuffled(width)]
    grid = [(r % height * width + r // height + c) % size + 1 for r in rows for c in cols]
    return with_blanks(bytes(grid), geometry, random)


def with_blanks(solution: bytes, geometry: Geometry, random: Random) -> bytes:
    """A blank in every row and column, and a few more."""
    grid, size = bytearray(solution), geometry.size
    for row, col in enumerate(random.sample(range(size), size)):
        grid[row * size + col] = 0
    for cell in random.sample(range(geometry.cells), size // 2):
        grid[cell] = 0
    return bytes(grid)
