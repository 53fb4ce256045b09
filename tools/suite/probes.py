"""Boards that expose a unit check which overlooks one position.

A probe is a pattern of two digits, in clues and in blanks. Swapping the digits in the blanks
gives a wrong answer, and only the probe's clues forbid it. A solver that overlooks those clues
takes whichever of the two answers it meets first, so each board has a twin with the two digits
exchanged: in any order of cells and of digits, the wrong answer comes first on one of them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from random import Random

Place = tuple[int, int]


@dataclass(frozen=True)
class Probe:
    """Which of the two digits, 0 or 1, the solution has at each place."""

    clues: dict[Place, int]
    blanks: dict[Place, int]


Pattern = Callable[[Random], Probe]
"""Draws one of the many probes for the same oversight."""


def patterns() -> Iterator[Pattern]:
    for transposed in (False, True):
        for at, unseen in product(range(9), repeat=2):
            if at != unseen:
                yield partial(_line, at, unseen, transposed)
        for slope, band in product((1, -1), [0, 1, 2] * 2):
            yield partial(_diagonal, slope, band, transposed)
    within_box = list(product(range(3), range(3)))
    for inner, other in product(within_box, repeat=2):
        # The rest of a box is covered twice: by its own check, and by a row's or a column's.
        if inner[0] != other[0] and inner[1] != other[1]:
            yield partial(_box, inner, other)
    for place in product(range(9), range(9)):
        yield partial(_cell, place)


def _line(at: int, unseen: int, transposed: bool, random: Random) -> Probe:
    """From column `at`, the check of a row does not see column `unseen`."""
    top = random.randrange(9)
    bottom = _partner(top, at // 3 != unseen // 3, random)
    return _two_blanks({top: unseen, bottom: unseen}, at, transposed)


def _diagonal(slope: int, band: int, transposed: bool, random: Random) -> Probe:
    """The check of a row does not see the diagonal, as when `i != row` stands for `i != col`."""
    unseen = {row: range(9)[::slope][row] for row in random.sample(range(9)[3 * band :][:3], 2)}
    return _two_blanks(unseen, _partner(min(unseen.values()), False, random), transposed)


def _box(at: Place, unseen: Place, random: Random) -> Probe:
    """From one position in a box, its check does not see another. It takes four boxes for the
    swap to keep every row and column whole."""
    bands, stacks = random.sample(range(3), 2), random.sample(range(3), 2)

    def corners(within: Place, first: int) -> dict[Place, int]:
        return {
            (3 * bands[i] + within[0], 3 * stacks[j] + within[1]): first ^ i ^ j
            for i, j in product((0, 1), repeat=2)
        }

    return Probe(clues=corners(unseen, 1), blanks=corners(at, 0))


def _cell(unseen: Place, random: Random) -> Probe:
    """No check sees this one cell, as when a loop over the clues stops short."""
    row, col = unseen
    across = random.random() < 0.5
    far_row, far_col = _partner(row, across, random), _partner(col, not across, random)
    return Probe({unseen: 0}, {(row, far_col): 1, (far_row, col): 1, (far_row, far_col): 0})


def _two_blanks(unseen: dict[int, int], at: int, transposed: bool) -> Probe:
    """Two blanks in column `at`, and in each one's row, at `unseen`, the other's digit."""

    def place(row: int, col: int) -> Place:
        return (col, row) if transposed else (row, col)

    return Probe(
        clues={place(row, col): 1 - digit for digit, (row, col) in enumerate(unseen.items())},
        blanks={place(row, at): digit for digit, row in enumerate(unseen)},
    )


def _partner(line: int, same_band: bool, random: Random) -> int:
    others = [i for i in range(9) if i != line and (i // 3 == line // 3) == same_band]
    return random.choice(others)
