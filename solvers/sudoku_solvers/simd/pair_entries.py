"""The entries of named rules that tie each cell to a few others, as a knight's move does.

Taken a pair at a time, such rules say little until a cell is filled. So the entries take together
all the cells of a box that one cell is tied to.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from sudoku_solvers.geometry import Geometry
from sudoku_solvers.rules import AllDifferent, AllowedPairs
from sudoku_solvers.rules.constraints import Pairs, partners_of, reversed_pairs
from sudoku_solvers.simd.entries import END, NEIGHBOURS, PEERS


def peer_entries(groups: Iterable[AllDifferent], geometry: Geometry) -> list[int]:
    """For groups that are smaller than a unit, on a board with boxes."""
    peers: dict[int, set[int]] = defaultdict(set)
    for group in groups:
        for cell in group.cells:
            peers[cell].update(group.cells)
    items: list[int] = []
    for cell, added in peers.items():
        usual = {cell, *geometry.peers[cell]}
        for box in sorted({geometry.units_of[peer][-1] for peer in added - usual}):
            items += cell, *sorted(set(geometry.units[box]) - usual - added), END
    return [PEERS, *items, END] if items else []


def neighbour_entries(constraints: Iterable[AllowedPairs], geometry: Geometry) -> list[int]:
    """An entry for each cell, and each table of partners that its neighbours have."""
    neighbours: dict[tuple[int, tuple[int, ...]], list[int]] = defaultdict(list)
    for constraint in constraints:
        first, second = constraint.cells
        pairs = constraint.pairs
        if second in geometry.peers[first]:
            pairs = _of_different_digits(pairs)
        neighbours[first, partners_of(pairs, geometry.size)].append(second)
        neighbours[second, partners_of(reversed_pairs(pairs), geometry.size)].append(first)
    entries: list[int] = []
    for (cell, partners), cells in neighbours.items():
        box = geometry.units[geometry.units_of[cell][-1]]  # Its column, if there are no boxes.
        rest = sorted(set(box) - {cell, *cells})
        entries += NEIGHBOURS, cell, *rest, END, *partners, END, *cells, END
    return entries


@lru_cache(256)
def _of_different_digits(pairs: Pairs) -> Pairs:
    return frozenset((a, b) for a, b in pairs if a != b)
