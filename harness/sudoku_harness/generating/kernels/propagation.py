"""Remove the candidates that a `Model`'s constraints rule out, until none can go.

A state is a mask of candidates for each cell. When a cell's mask narrows, its constraints join a
queue, to be revised in their turn. The queue is a ring, and `end` is where the next one joins.
"""

from sudoku_harness.generating.kernels.model import Model
from sudoku_harness.generating.kernels.tables import Masks
from sudoku_solvers.simd.compiled import inline
from sudoku_solvers.simd.vector import lowest

EVERY_CELL = -1


@inline
def is_single(mask: int) -> bool:
    return mask & mask - 1 == 0


@inline
def propagate(model: Model, state: Masks, changed: int) -> bool:
    """Follow up a change to one cell, or to EVERY_CELL. False on a contradiction."""
    end = 0
    for cell in range(max(changed, 0), len(state) if changed == EVERY_CELL else changed + 1):
        end = _enqueue(model, cell, end)
    start, holds = 0, True
    while start < end:
        constraint = model.queue[start & len(model.queue) - 1]
        start += 1
        model.is_queued[constraint] = False
        if not holds:
            continue
        if model.pair[constraint]:
            _pair_support(model, state, constraint)
        elif model.total[constraint]:
            _cage_support(model, state, constraint)
        else:
            _group_support(model, state, constraint)
        for index in range(model.length[constraint]):
            cell = model.cells[constraint, index]
            if state[cell] & ~model.scratch[index]:
                state[cell] &= model.scratch[index]
                holds = holds and state[cell] != 0
                end = _enqueue(model, cell, end)
        for index in range(0 if holds else model.length[constraint]):
            model.failures[model.cells[constraint, index]] += 1
    return holds


@inline
def _enqueue(model: Model, cell: int, end: int) -> int:
    for index in range(model.degree[cell]):
        constraint = model.constraints_of[cell, index]
        model.queue[end & len(model.queue) - 1] = constraint
        end += 1 - model.is_queued[constraint]
        model.is_queued[constraint] = True
    return end


# Each of these leaves in `model.scratch` the digits that each cell of the constraint may keep.


@inline
def _pair_support(model: Model, state: Masks, pair: int) -> None:
    for side in range(2):
        digits, allowed = state[model.cells[pair, side]], 0
        while digits:
            allowed |= model.allows[model.pair[pair], side, lowest(digits)]
            digits &= digits - 1
        model.scratch[1 - side] = allowed


@inline
def _group_support(model: Model, state: Masks, group: int) -> None:
    """Naked singles; and hidden ones, if the group has a cell for every digit."""
    once = twice = placed = clashing = 0
    for index in range(model.length[group]):
        mask = state[model.cells[group, index]]
        single = mask if is_single(mask) else 0
        twice |= once & mask
        once |= mask
        clashing |= placed & single
        placed |= single
    is_full = model.length[group] == model.size
    hidden = once & ~twice if is_full else 0
    possible = 0 if clashing or (is_full and once != (1 << model.size) - 1) else -1
    for index in range(model.length[group]):
        mask = state[model.cells[group, index]]
        own = mask & hidden
        keep = own & -own if own else mask if is_single(mask) else ~placed
        model.scratch[index] = keep & possible


@inline
def _cage_support(model: Model, state: Masks, cage: int) -> None:
    """Keep the digits of the combinations that the cells can still hold."""
    length, total = model.length[cage], model.total[cage]
    available = placed = 0
    for index in range(length):
        mask = state[model.cells[cage, index]]
        available |= mask
        placed |= mask if is_single(mask) else 0
        model.scratch[index] = 0
    for at in range(
        model.first_combination[length, total], model.first_combination[length, total + 1]
    ):
        digits = model.combinations[at]
        if digits & ~available or placed & ~digits:
            continue
        taken, fits = 0, True
        for index in range(length):
            mask = state[model.cells[cage, index]] & digits
            if is_single(mask):
                fits &= mask & ~taken != 0
                taken |= mask
        for index in range(length if fits else 0):
            mask = state[model.cells[cage, index]] & digits
            model.scratch[index] |= mask if is_single(mask) else mask & ~taken
