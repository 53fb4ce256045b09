"""Remove the candidates that the constraints rule out, until none can go.

A state is a mask of candidates for each cell. When a cell's mask narrows, its constraints join a
queue, to be revised in their turn. The queue is a ring, and `end` is where the next one joins.
"""

from sudoku_harness.generating.kernels.compiled_rules import CAGE, GROUP, PAIR, CompiledRules
from sudoku_harness.generating.kernels.tables import Masks
from sudoku_solvers.simd.compiled import inline
from sudoku_solvers.simd.vector import lowest

EVERY_CELL = -1


@inline
def is_single(mask: int) -> bool:
    return mask & mask - 1 == 0


@inline
def propagate(rules: CompiledRules, state: Masks, changed: int) -> bool:
    """Follow up a change to one cell, or to EVERY_CELL. False on a contradiction."""
    end = 0
    for cell in range(len(state)) if changed == EVERY_CELL else range(changed, changed + 1):
        end = _enqueue(rules, cell, end)
    start, holds = 0, True
    while start < end:
        constraint = rules.queue[start & len(rules.queue) - 1]
        start += 1
        rules.is_queued[constraint] = False
        if not holds:
            continue
        _support(rules, state, constraint)
        for index in range(rules.length[constraint]):
            cell = rules.cells[constraint, index]
            if state[cell] & ~rules.scratch[index]:
                state[cell] &= rules.scratch[index]
                holds = holds and state[cell] != 0
                end = _enqueue(rules, cell, end)
        if not holds:
            for index in range(rules.length[constraint]):
                rules.failures[rules.cells[constraint, index]] += 1
    return holds


@inline
def _enqueue(rules: CompiledRules, cell: int, end: int) -> int:
    for index in range(rules.degree[cell]):
        constraint = rules.constraints_of[cell, index]
        rules.queue[end & len(rules.queue) - 1] = constraint
        end += 1 - rules.is_queued[constraint]  # A branch here would be mispredicted.
        rules.is_queued[constraint] = True
    return end


@inline
def _support(rules: CompiledRules, state: Masks, constraint: int) -> None:
    """Leave in `rules.scratch` the digits that each cell of the constraint may keep."""
    if rules.kind[constraint] == GROUP:
        _group_support(rules, state, constraint)
    elif rules.kind[constraint] == CAGE:
        _cage_support(rules, state, constraint)
    elif rules.kind[constraint] == PAIR:
        _pair_support(rules, state, constraint)
    else:
        _sum_support(rules, state, constraint)


@inline
def _pair_support(rules: CompiledRules, state: Masks, pair: int) -> None:
    untried, second = state[rules.cells[pair, 0]], state[rules.cells[pair, 1]]
    for_first = for_second = 0
    while untried:
        partners = rules.partners[pair, lowest(untried)]
        for_first |= untried & -untried if partners & second else 0
        for_second |= partners
        untried &= untried - 1
    rules.scratch[0], rules.scratch[1] = for_first, for_second


@inline
def _sum_support(rules: CompiledRules, state: Masks, sum_: int) -> None:
    """Keep the digits with which the least and the greatest of the other terms allow the total."""
    least = most = 0
    for index in range(rules.length[sum_]):
        low, high = _bounds(state[rules.cells[sum_, index]], rules.signs[sum_, index])
        least, most = least + low, most + high
    for index in range(rules.length[sum_]):
        low, high = _bounds(state[rules.cells[sum_, index]], rules.signs[sum_, index])
        rules.scratch[index] = 0
        for digit in range(1, rules.size + 1):
            rest = rules.total[sum_] - rules.signs[sum_, index] * digit
            if least - low <= rest <= most - high:
                rules.scratch[index] |= 1 << digit - 1


@inline
def _bounds(mask: int, sign: int) -> tuple[int, int]:
    """The least and the greatest value of a cell's digit times its sign."""
    least = greatest = lowest(mask) + 1
    while mask >> greatest:
        greatest += 1
    return (least, greatest) if sign > 0 else (-greatest, -least)


@inline
def _group_support(rules: CompiledRules, state: Masks, group: int) -> None:
    """Naked singles; and hidden ones, if the group has a cell for every digit."""
    once = twice = placed = clashing = 0
    for index in range(rules.length[group]):
        mask = state[rules.cells[group, index]]
        single = mask if is_single(mask) else 0
        twice |= once & mask
        once |= mask
        clashing |= placed & single
        placed |= single
    is_full = rules.length[group] == rules.size
    hidden = once & ~twice if is_full else 0
    lacks_digit = is_full and once != (1 << rules.size) - 1
    possible = 0 if clashing or lacks_digit else -1
    for index in range(rules.length[group]):
        mask = state[rules.cells[group, index]]
        unplaced = mask if is_single(mask) else ~placed
        own = mask & hidden
        rules.scratch[index] = (own & -own if own else unplaced) & possible


@inline
def _cage_support(rules: CompiledRules, state: Masks, cage: int) -> None:
    """Keep the digits of the combinations that the cells can still hold."""
    length, total = rules.length[cage], rules.total[cage]
    available = placed = 0
    for index in range(length):
        mask = state[rules.cells[cage, index]]
        available |= mask
        placed |= mask if is_single(mask) else 0
        rules.scratch[index] = 0
    starts = rules.first_combination[length]
    for digits in rules.combinations[starts[total] : starts[total + 1]]:
        if digits & ~available or placed & ~digits:
            continue
        taken, fits = 0, True
        for index in range(length):
            mask = state[rules.cells[cage, index]] & digits
            if is_single(mask):
                fits &= mask & ~taken != 0
                taken |= mask
        if not fits:
            continue
        for index in range(length):
            mask = state[rules.cells[cage, index]] & digits
            rules.scratch[index] |= mask if is_single(mask) else mask & ~taken
