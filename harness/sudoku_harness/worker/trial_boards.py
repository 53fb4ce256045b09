"""Quick boards of any shape, to try a solver's conventions on and to warm it up."""

from dataclasses import dataclass
from random import Random

from sudoku_solvers import Geometry, Rules
from sudoku_solvers.board import values_of

STANDARD = Geometry.of(9)

NEEDS_A_GUESS = values_of(
    "83651....79132...825489....4176528..589731...362948...975.8346.128469375643.75.8."
)
"""Singles fill none of its blanks, and the first guess of most searches is wrong."""
ITS_SOLUTION = values_of(
    "836517924791324658254896731417652893589731246362948517975183462128469375643275189"
)


@dataclass(frozen=True)
class TrialBoards:
    """Boards of 9x9 under the run's named rules."""

    rules: Rules
    easy: bytes
    harder: bytes
    solution: bytes
    """That of both boards."""

    @property
    def with_one_blank(self) -> list[bytes]:
        """No missing digit is the number of its row, which a printout might show in its place."""
        rows_and_digits = (2, 1), (0, 5), (8, 7)
        cells = (self.solution.index(digit, 9 * row) for row, digit in rows_and_digits)
        return [self.solution[:cell] + b"\0" + self.solution[cell + 1 :] for cell in cells]


def trial_grid(geometry: Geometry, random: Random) -> bytes:
    """Shuffled, so that a solver which assumes other boxes is unlikely to get several right."""
    (height, width), size = geometry.box, geometry.size

    def shuffled(count: int) -> list[int]:
        return random.sample(range(count), count)

    rows = [band * height + row for band in shuffled(width) for row in shuffled(height)]
    cols = [stack * width + col for stack in shuffled(height) for col in shuffled(width)]
    return bytes((r % height * width + r // height + c) % size + 1 for r in rows for c in cols)


def with_blanks(solution: bytes, geometry: Geometry, random: Random) -> bytes:
    """A blank in every row and column, and a few more."""
    grid, size = bytearray(solution), geometry.size
    for row, col in enumerate(random.sample(range(size), size)):
        grid[row * size + col] = 0
    for cell in random.sample(range(geometry.cells), size // 2):
        grid[cell] = 0
    return bytes(grid)
