"""A full grid, and random rules that it obeys.

The grid comes first. Regions and markings are then read off it, so any mix of them has a solution.
Nothing here knows what a named rule or a kind of marking means, so a new one is picked up as it is.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from random import Random

from sudoku_harness.puzzles import PuzzleSet, isomorphs
from sudoku_solvers import STOPPED, Geometry, Marking, Rules, RulesError
from sudoku_solvers.board import text_of
from sudoku_solvers.rules.definitions import KINDS, NAMED_RULES
from sudoku_solvers.sat import Formula, solve_and_count

_GRIDS_KEPT = 8
"""For each shape and set of named rules. Their isomorphs are the rest."""
_CONFLICTS, _PATIENT_CONFLICTS = 1_000, 20_000
_TRIES_A_MARKING = 20


def planted(
    geometry: Geometry, wanted: Sequence[str], random: Random, is_patient: bool = False
) -> tuple[bytes, Rules] | None:
    """A grid, and its rules. `wanted` holds named rules, kinds of marking, "jigsaw" and "killer".
    None if the rules do not fit the shape, or no grid is found soon."""
    names = [name for name in wanted if name in NAMED_RULES]
    if not (geometry.has_boxes or "latin" in wanted or "jigsaw" in wanted):
        return None
    try:
        if geometry.has_boxes and "latin" not in names:
            named = Rules.of(geometry.size, names, geometry.box)
        else:
            named = Rules.of(geometry.size, ["latin", *names])
    except RulesError:
        return None
    conflicts = _PATIENT_CONFLICTS if is_patient else _CONFLICTS
    if not (kept := _grid(named, random.randrange(_GRIDS_KEPT), conflicts)):
        return None
    shuffled = isomorphs(PuzzleSet.of_one(text_of(kept), named), random.getrandbits(32))
    grid = shuffled.puzzles.tobytes()

    markings = [*_cages(grid, named.size, random)] if "killer" in wanted else []
    for kind in (kind for kind in wanted if kind in KINDS):
        drawn = (
            _marking(kind, grid, named, random)
            for _ in range(random.randint(1, min(named.size + 2, 11)))
        )
        markings += filter(None, drawn)
    if "jigsaw" in wanted:
        others = tuple(name for name in named.names if name != "latin")
        regions = _regions(grid, named.geometry, random)
        return grid, Rules.of(named.size, others, regions=regions, markings=markings)
    return grid, Rules(named.geometry, named.names, None, tuple(markings)) if markings else named


@lru_cache(1024)
def _grid(rules: Rules, number: int, conflicts: int) -> bytes | None:
    """The first is the empty board's solution. Each other grows from some random clues."""
    size, clues = rules.size, bytearray(rules.geometry.cells)
    if number == 0:
        return _first_grid(rules, conflicts)
    if not (first := _grid(rules, 0, conflicts)):
        return None
    random = Random(number)
    for cell in random.sample(range(len(clues)), size // 2):
        clues[cell] = random.randint(1, size)
    return solve_and_count(bytes(clues), rules, 1, conflicts=_CONFLICTS)[0] or first


def _first_grid(rules: Rules, conflicts: int) -> bytes | None:
    """Where the rules leave few grids, the symmetric ones are far quicker to find: those in which
    opposite cells add up to the same total."""
    cells, total = rules.geometry.cells, rules.size + 1
    grid, count = solve_and_count(bytes(cells), rules, 1, conflicts=conflicts)
    if count != STOPPED:
        return grid
    pairs = (Marking("sum", (cell, cells - 1 - cell), total) for cell in range(cells // 2))
    symmetric = Rules(rules.geometry, rules.names, markings=tuple(pairs))
    # Glucose, the usual engine for sums, searches otherwise on ARM than on x86-64.
    try:
        return next(Formula(bytes(cells), symmetric, "minicard").solutions(conflicts), None)
    except TimeoutError:
        return None


def _regions(grid: bytes, geometry: Geometry, random: Random) -> list[int]:
    """The boxes, or else the rows, after some exchanges of two cells with the same digit."""
    regions = [box for _, _, box in geometry.positions]
    for _ in range(geometry.size):
        first = random.randrange(len(grid))
        second = random.choice([cell for cell, digit in enumerate(grid) if digit == grid[first]])
        regions[first], regions[second] = regions[second], regions[first]
    return regions


def _cages(grid: bytes, size: int, random: Random) -> Iterator[Marking]:
    """They cover the board, as a killer's do."""
    free = set(range(len(grid)))
    while free:
        cage = [min(free)]
        for _ in range(random.randint(1, 4)):
            digits = [grid[cell] for cell in cage]
            beside = [cell for cell in _around(cage[-1], size, corners=False) if cell in free]
            if fitting := [cell for cell in beside if grid[cell] not in digits]:
                cage.append(random.choice(fitting))
        free.difference_update(cage)
        yield Marking("cage", tuple(cage), sum(grid[cell] for cell in cage))


def _marking(name: str, grid: bytes, rules: Rules, random: Random) -> Marking | None:
    """One that the grid obeys with nothing to spare: its gap is the least that there is."""
    kind = KINDS[name]
    longest = random.choice([kind.fewest_cells, 2, 2, 3, 3, 3, 4, min(rules.size, 9)])
    has_number = not kind.number_is_optional or random.random() < 0.7
    for attempt in range(_TRIES_A_MARKING * (longest - kind.fewest_cells + 1)):
        line = _line(longest - attempt // _TRIES_A_MARKING, rules, random)
        if kind.number == "total" and random.random() < 0.2:  # Its total is at a bound.
            line = _extreme_cells(grid, len(line), kind.digits_differ, random)
        rising = sorted(line, key=grid.__getitem__)
        if kind.may_revisit and len(line) > 2 and random.random() < 0.3:
            line.append(line[0])
        for cells in line, rising, rising[::-1]:
            marking = read_off(grid, name, cells) if has_number else Marking(name, tuple(cells))
            constraints = kind.constraints("", marking, rules.size)
            if marking.gap != 0 and not any(one.is_broken(grid) for one in constraints):
                return marking
    return None


def _extreme_cells(grid: bytes, count: int, must_differ: bool, random: Random) -> list[int]:
    """Cells with the lowest digits that there can be, or with the highest."""
    cells = random.sample(range(len(grid)), len(grid))
    if must_differ:
        cells = list({grid[cell]: cell for cell in cells}.values())
    return sorted(cells, key=grid.__getitem__, reverse=random.random() < 0.5)[:count]


def read_off(grid: bytes, kind: str, cells: Sequence[int]) -> Marking:
    """The marking on these cells whose total or gap, if it has one, is the grid's."""
    digits = [grid[cell] for cell in cells]
    if KINDS[kind].number == "total":
        return Marking(kind, tuple(cells), total=sum(digits))
    if KINDS[kind].number == "gap":
        return Marking(kind, tuple(cells), gap=min(abs(a - b) for a, b in pairwise(digits)))
    return Marking(kind, tuple(cells))


def _line(length: int, rules: Rules, random: Random) -> list[int]:
    """Half of all lines keep clear of the peers of their cells, since only there can a digit
    repeat, and does a marking have to forbid that itself."""
    cells, avoids_peers = range(rules.geometry.cells), random.random() < 0.5
    line = [random.choice(cells)]
    while len(line) < length:
        near = [cell for cell in _around(line[-1], rules.size) if cell not in line]
        if avoids_peers or not near:
            peers = set(line).union(*(rules.geometry.peers[cell] for cell in line))
            apart = [cell for cell in cells if cell not in peers]
            near = [cell for cell in near if cell in apart] or apart or near
        line.append(random.choice(near or [cell for cell in cells if cell not in line]))
    return line


@lru_cache(4096)
def _around(cell: int, size: int, corners: bool = True) -> list[int]:
    row, col = divmod(cell, size)
    distances = [(abs(other // size - row), abs(other % size - col)) for other in range(size**2)]
    steps = [(0, 1), (1, 0), (1, 1)] if corners else [(0, 1), (1, 0)]
    return [other for other, distance in enumerate(distances) if distance in steps]
