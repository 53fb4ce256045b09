"""What follows under any rules without guessing, in every lane at once.

A sweep reads the table that `entries` describes. Each `narrow_` function reads one entry, narrows
its cells, and returns its faults: a vector that is not zero in the lanes where the entry cannot be
satisfied. On a full board, every broken rule gives a fault or an empty cell.
"""

from sudoku_solvers.simd.compiled import inline
from sudoku_solvers.simd.cursor import Cursor, copy, read, skip, start_of
from sudoku_solvers.simd.entries import CAGE, GROUP, NEIGHBOURS, PAIR, PEERS, SEGMENTS
from sudoku_solvers.simd.lanes import Lanes, is_filled
from sudoku_solvers.simd.vector import (
    Vector,
    load,
    minimum,
    popcount,
    reverse_bits,
    splat,
    store,
    trailing_zeros,
    where,
)


@inline
def sweep(lanes: Lanes) -> Vector:
    table, faults = start_of(lanes.table), splat(lanes.cells, 0)
    skip(table, read(table))  # The list of units.
    for kind in table:
        if kind == SEGMENTS:
            faults |= narrow_segments(lanes, table)
        elif kind == GROUP:
            faults |= narrow_group(lanes, table)
        elif kind == PAIR:
            narrow_pair(lanes, table)
        elif kind == PEERS:
            narrow_peers(lanes, table)
        elif kind == NEIGHBOURS:
            narrow_neighbours(lanes, table)
        elif kind == CAGE:
            faults |= narrow_cage(lanes, table)
        else:
            faults |= narrow_sum(lanes, table)
    return faults


@inline
def survey(lanes: Lanes, cells: Cursor) -> tuple[Vector, Vector, Vector, Vector]:
    """Of some cells that must differ: the digits that they can hold, those that two of them can,
    those that are placed, and those that are placed twice."""
    once = twice = placed = clashes = splat(lanes.cells, 0)
    for cell in cells:
        candidates = load(lanes.cells, cell)
        digit = where(is_filled(candidates), candidates, 0)
        placed, clashes = placed | digit, clashes | placed & digit
        once, twice = once | candidates, twice | once & candidates
    return once, twice, placed, clashes


@inline
def restrict(lanes: Lanes, cells: Cursor, allowed: Vector, placed: Vector, hidden: Vector) -> None:
    """Apply naked and hidden singles to those cells, and keep only the allowed digits."""
    for cell in cells:
        candidates = load(lanes.cells, cell)
        # If two digits have only this cell left, the next sweep finds that one has none.
        alone = candidates & hidden
        candidates = where(is_filled(candidates), candidates, candidates & ~placed)
        store(lanes.cells, cell, where(alone == 0, candidates, alone & (0 - alone)) & allowed)


@inline
def union(lanes: Lanes, cells: Cursor) -> Vector:
    digits = splat(lanes.cells, 0)
    for cell in cells:
        digits |= load(lanes.cells, cell)
    return digits


@inline
def narrow_group(lanes: Lanes, entry: Cursor) -> Vector:
    required = read(entry)
    once, twice, placed, clashes = survey(lanes, copy(entry))
    restrict(lanes, entry, once, placed, required & ~twice)
    return clashes | required & ~once


@inline
def narrow_segments(lanes: Lanes, entry: Cursor) -> Vector:
    """Singles and locked candidates, in all the rows (or columns) and boxes (or regions) at once.

    A segment is the cells that a line shares with a box. It must hold a digit that is placed in it,
    or that its line or its box has nowhere else. The other segments of both then lose that digit.
    A segment with only as many digits as cells must hold them all, and one that must hold as many
    can hold no others.
    """
    units, segments = lanes.units, lanes.segments
    faults = nothing = splat(lanes.cells, 0)
    # A unit has three rows: the digits that one segment can hold, that two can, and that one must.
    for row in range(3 * 2 * lanes.size):
        store(units, row, nothing)

    items, row = copy(entry), 0
    for line in items:
        box, _ = read(items), read(items)
        once, twice, placed, clashes = survey(lanes, items)
        faults |= clashes
        store(segments, row, once)
        store(segments, row + 1, twice)
        store(segments, row + 2, placed)
        for unit in (3 * line, 3 * box):
            before = load(units, unit)
            store(units, unit, before | once)
            store(units, unit + 1, load(units, unit + 1) | before & once)
        row += 3

    items, row, every = copy(entry), 0, (1 << lanes.size) - 1
    for line in items:
        box, length = read(items), read(items)
        skip(items, length + 1)
        elsewhere = load(units, 3 * line + 1) & load(units, 3 * box + 1)
        once = load(segments, row)
        required = load(segments, row + 2) | once & ~elsewhere
        required = where(popcount(once) == length, once, required)
        store(segments, row, required)
        for unit in (3 * line, 3 * box):
            before = load(units, unit + 2)
            faults |= before & required | load(units, unit) ^ every
            store(units, unit + 2, before | required)
        row += 3

    row = 0
    for line in entry:
        box, length = read(entry), read(entry)
        required, twice = load(segments, row), load(segments, row + 1)
        allowed = required | ~(load(units, 3 * line + 2) | load(units, 3 * box + 2))
        allowed = where(popcount(required) == length, required, allowed)
        restrict(lanes, entry, allowed, load(segments, row + 2), required & ~twice)
        row += 3
    return faults


@inline
def narrow_pair(lanes: Lanes, entry: Cursor) -> None:
    """Each of two cells keeps the digits that have a partner in the other."""
    first, second = read(entry), read(entry)
    in_first, in_second = load(lanes.cells, first), load(lanes.cells, second)
    for_first = for_second = splat(lanes.cells, 0)
    digit = splat(lanes.cells, 1)
    for partners in entry:
        for_first |= where(in_second & partners == 0, 0, digit)
        for_second |= where(in_first & digit == 0, 0, partners)
        digit += digit
    store(lanes.cells, first, in_first & for_first)
    store(lanes.cells, second, in_second & for_second)


@inline
def narrow_peers(lanes: Lanes, entry: Cursor) -> None:
    """A cell loses the digits that another box can put only in that cell's peers."""
    for cell in entry:
        store(lanes.cells, cell, load(lanes.cells, cell) & union(lanes, entry))


@inline
def narrow_neighbours(lanes: Lanes, entry: Cursor) -> None:
    """A digit that its box has nowhere else goes in this cell, or in a neighbour as its partner.
    The neighbours keep the partners of the cell's digits."""
    cell = read(entry)
    nowhere_else = union(lanes, entry) ^ (1 << lanes.size) - 1
    candidates = load(lanes.cells, cell)
    for_neighbours, digit = splat(lanes.cells, 0), splat(lanes.cells, 1)
    for partners in entry:
        leaves_room = nowhere_else & ~(digit | partners) == 0
        candidates = where(leaves_room, candidates, candidates & ~digit)
        for_neighbours |= where(candidates & digit == 0, 0, partners)
        digit += digit
    store(lanes.cells, cell, candidates)
    for neighbour in entry:
        store(lanes.cells, neighbour, load(lanes.cells, neighbour) & for_neighbours)


@inline
def narrow_cage(lanes: Lanes, entry: Cursor) -> Vector:
    """Keep the digits of the sets that the cage can still hold.

    The cage must take a digit that an overlapping unit has nowhere else. In return, the rest of
    that unit loses a digit that every set has, if the cage has no place for it outside the unit.
    """
    cells = copy(entry)
    once, twice, placed, clashes = survey(lanes, entry)
    overlaps, needed = copy(entry), placed
    for outside in entry:
        skip(entry, outside + 1)
        needed |= union(lanes, entry) ^ (1 << lanes.size) - 1

    allowed = splat(lanes.cells, 0)
    required = ~allowed
    for digits in entry:
        fits = digits & ~once | needed & ~digits == 0
        allowed = where(fits, allowed | digits, allowed)
        required = where(fits, required & digits, required)
    restrict(lanes, cells, allowed, placed, required & ~twice)

    for _ in overlaps:
        unlocked = union(lanes, overlaps) | ~required
        for cell in overlaps:
            store(lanes.cells, cell, load(lanes.cells, cell) & unlocked)
    return clashes


@inline
def mirror(lanes: Lanes, cells: Cursor) -> int:
    """Reverse the bits of some cells, and count them."""
    count = 0
    for cell in cells:
        store(lanes.cells, cell, reverse_bits(load(lanes.cells, cell)))
        count += 1
    return count


@inline
def margins(candidates: Vector) -> tuple[Vector, Vector]:
    """How many bits lie below the least candidate, and how many above the greatest."""
    return trailing_zeros(candidates), trailing_zeros(reverse_bits(candidates))


@inline
def narrow_sum(lanes: Lanes, entry: Cursor) -> Vector:
    """No cell may exceed its least digit by more than the total exceeds the least sum, and likewise
    from above.

    Subtracting a digit d is adding (bits + 1 - d), less a constant. So the cells that are
    subtracted have their masks reversed meanwhile, and are added like the others.
    """
    bits = 8 * lanes.cells.itemsize
    total, subtracted = read(entry), copy(entry)
    total += mirror(lanes, entry) * (bits + 1)
    rise, fall = splat(lanes.cells, total), splat(lanes.cells, -total)
    for cell in copy(entry):
        below, above = margins(load(lanes.cells, cell))
        rise, fall = rise - (below + 1), fall + (bits - above)
    for cell in entry:
        candidates = load(lanes.cells, cell)
        below, above = margins(candidates)
        low_enough = (2 << minimum(below + rise, bits - 1)) - 1
        too_low = (1 << bits - 1) - 1 >> minimum(above + fall, bits - 1)
        store(lanes.cells, cell, candidates & low_enough & ~too_low)
    mirror(lanes, subtracted)
    return (rise | fall) >> bits - 1  # Either is negative.
