"""What every rule means, in terms of the three kinds of constraint.

A named rule, such as `diagonal`, applies to the whole board. A marking, such as a cage, is drawn on
some cells of one puzzle. To add either, write a function and list it in `NAMED_RULES` or `KINDS`.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product

from sudoku_solvers.geometry import BoardError, Geometry
from sudoku_solvers.rules.constraints import AllDifferent, AllowedPairs, Constraint, Sum


class RulesError(BoardError):
    """Rules are malformed, or do not fit the board."""


@dataclass(frozen=True, slots=True)
class Marking:
    """A constraint of one puzzle's own, as its record states it and as a picture shows it."""

    kind: str
    cells: tuple[int, ...]
    total: int | None = None
    gap: int | None = None


def units(geometry: Geometry, regions: tuple[int, ...] | None) -> Iterator[Constraint]:
    """The rows, the columns, and then the boxes or regions if there are any."""
    for unit, cells in enumerate(geometry.units):
        yield AllDifferent(geometry.unit_name(unit), cells)
    if regions:
        for region in range(geometry.size):
            cells = tuple(cell for cell, own in enumerate(regions) if own == region)
            yield AllDifferent(f"the region at {geometry.cell_name(cells[0])}", cells)


def latin(geometry: Geometry) -> Iterable[Constraint]:
    """It adds nothing: its geometry has no boxes."""
    return ()


def diagonal(geometry: Geometry) -> Iterator[Constraint]:
    size = geometry.size
    for cells in range(0, size * size, size + 1), range(size - 1, size * size - 1, size - 1):
        yield AllDifferent(f"the diagonal from {geometry.cell_name(cells[0])}", tuple(cells))


def windoku(geometry: Geometry) -> Iterator[Constraint]:
    if geometry.size != 9:
        raise RulesError(f"windoku needs a 9x9 board, not {geometry.size}x{geometry.size}")
    for top, left in product((1, 5), repeat=2):
        cells = tuple(9 * (top + row) + left + col for row, col in product(range(3), repeat=2))
        yield AllDifferent(f"the window at {geometry.cell_name(cells[0])}", cells)


def anti_knight(geometry: Geometry) -> Iterator[Constraint]:
    for cells in _cells_apart(geometry, (1, -2), (1, 2), (2, -1), (2, 1)):
        yield AllDifferent(f"the knight's move from {geometry.cell_name(cells[0])}", cells)


def anti_king(geometry: Geometry) -> Iterator[Constraint]:
    """A king's other moves stay in a row or a column."""
    for cells in _cells_apart(geometry, (1, -1), (1, 1)):
        yield AllDifferent(f"the king's move from {geometry.cell_name(cells[0])}", cells)


def non_consecutive(geometry: Geometry) -> Iterator[Constraint]:
    pairs = _pairs(geometry.size, lambda a, b: abs(a - b) != 1)
    for cells in _cells_apart(geometry, (0, 1), (1, 0)):
        yield AllowedPairs("the non-consecutive rule", cells, pairs, "not differ by 1")


NAMED_RULES: dict[str, Callable[[Geometry], Iterable[Constraint]]] = {
    "latin": latin,
    "diagonal": diagonal,
    "windoku": windoku,
    "anti-knight": anti_knight,
    "anti-king": anti_king,
    "non-consecutive": non_consecutive,
}


def different(name: str, marking: Marking, size: int) -> Iterator[Constraint]:
    yield AllDifferent(name, marking.cells)


def sum_(name: str, marking: Marking, size: int) -> Iterator[Constraint]:
    if marking.total is not None:
        yield Sum(name, marking.cells, (1,) * len(marking.cells), marking.total)


def cage(name: str, marking: Marking, size: int) -> Iterator[Constraint]:
    yield from different(name, marking, size)
    yield from sum_(name, marking, size)


def arrow(name: str, marking: Marking, size: int) -> Iterator[Constraint]:
    yield Sum(name, marking.cells, (-1,) + (1,) * (len(marking.cells) - 1), 0)


def thermo(name: str, marking: Marking, size: int) -> Iterator[Constraint]:
    return _along(name, marking, _pairs(size, lambda a, b: a < b), "increase")


def consecutive(name: str, marking: Marking, size: int) -> Iterator[Constraint]:
    return _along(name, marking, _pairs(size, lambda a, b: abs(a - b) == 1), "differ by 1")


def double(name: str, marking: Marking, size: int) -> Iterator[Constraint]:
    pairs = _pairs(size, lambda a, b: a == 2 * b or b == 2 * a)
    return _along(name, marking, pairs, "be a digit and its double")


def whisper(name: str, marking: Marking, size: int) -> Iterator[Constraint]:
    pairs = _pairs(size, lambda a, b: abs(a - b) >= (marking.gap or 0))
    return _along(name, marking, pairs, f"differ by at least {marking.gap}")


@dataclass(frozen=True)
class Kind:
    """A kind of marking: its meaning, and what a well-formed one looks like."""

    noun: str
    constraints: Callable[[str, Marking, int], Iterator[Constraint]]
    fewest_cells: int = 2
    number: str | None = None
    """The field of `Marking` that it takes, if any."""
    number_is_optional: bool = False
    digits_differ: bool = False
    """If so, it cannot have more cells than there are digits."""
    may_revisit: bool = False
    """Whether it is a line that may come back to a cell, as a closed loop does."""


KINDS = {
    "different": Kind("group", different, 1, digits_differ=True),
    "sum": Kind("sum", sum_, 1, "total"),
    "cage": Kind("cage", cage, 1, "total", number_is_optional=True, digits_differ=True),
    "arrow": Kind("arrow", arrow),
    "thermo": Kind("thermometer", thermo, digits_differ=True),
    "consecutive": Kind("consecutive dot", consecutive, may_revisit=True),
    "double": Kind("double dot", double, may_revisit=True),
    "whisper": Kind("whisper line", whisper, number="gap", may_revisit=True),
}


def marking_name(marking: Marking, geometry: Geometry) -> str:
    return f"the {KINDS[marking.kind].noun} at {geometry.cell_names[marking.cells[0]]}"


def _cells_apart(geometry: Geometry, *moves: tuple[int, int]) -> Iterator[tuple[int, int]]:
    """Each two cells that a move of so many rows down and columns to the right joins."""
    size = geometry.size
    for row, col, (down, right) in product(range(size), range(size), moves):
        if row + down < size and 0 <= col + right < size:
            yield row * size + col, (row + down) * size + col + right


def _along(
    name: str, line: Marking, pairs: frozenset[tuple[int, int]], requirement: str
) -> Iterator[Constraint]:
    return (AllowedPairs(name, cells, pairs, requirement) for cells in pairwise(line.cells))


def _pairs(size: int, allows: Callable[[int, int], bool]) -> frozenset[tuple[int, int]]:
    digits = range(1, size + 1)
    return _shared(frozenset(pair for pair in product(digits, digits) if allows(*pair)))


@lru_cache(256)
def _shared(pairs: frozenset[tuple[int, int]]) -> frozenset[tuple[int, int]]:
    """One object for equal tables, so that a thousand dots do not hold a thousand copies."""
    return pairs
