"""Where to guess under any rules: at the cell and the digit whose branches have failed soonest.

For each cell and each digit, a lane keeps a moving average of how often a branch on it survived
until the next guess. The lanes that share a puzzle learn from each other's branches.
"""

from sudoku_solvers.simd.compiled import inline
from sudoku_solvers.simd.cursor import copy, read, start_of
from sudoku_solvers.simd.entries import CERTAIN
from sudoku_solvers.simd.lanes import Lanes, team_of
from sudoku_solvers.simd.vector import (
    Vector,
    flags,
    load,
    lowest,
    minimum,
    popcount,
    splat,
    store,
    where,
)

# A failure moves an average down by 1/2**rate of itself. Survival moves it up a quarter as fast.
_CELL_RATE, _DIGIT_RATE = 5, 6
_BITS = CERTAIN.bit_length()


@inline
def learn(lanes: Lanes, failed: int, survived: int) -> None:
    ended = failed | survived
    while ended:
        lane = lowest(ended)
        ended &= ended - 1
        team = team_of(lanes, lane)
        losers = team if failed >> lane & 1 else 0
        update(lanes.cell_survival, lanes.tried_cell[0, lane], _CELL_RATE, team, losers)
        update(lanes.digit_survival, lanes.tried_digit[0, lane], _DIGIT_RATE, team, losers)


@inline
def update(survival: Lanes, row: int, rate: int, team: int, losers: int) -> None:
    old = load(survival, row)
    new = where(flags(survival, losers), old - (old >> rate), old + (CERTAIN - old >> rate + 2))
    store(survival, row, where(flags(survival, team), new, old))


@inline
def choose_cells(lanes: Lanes) -> None:
    """In each lane, choose a blank with few other ways to go, and a low rate of survival.

    A digit with two places in a unit is as good a guess as a cell with two candidates.
    """
    find_paired_digits(lanes)
    rank_digits(lanes)
    choice = digits = splat(lanes.cells, 0)
    best = ~choice
    for cell in range(lanes.size * lanes.size):
        candidates = load(lanes.cells, cell)
        others, paired = popcount(candidates) - 1, load(lanes.paired, cell) & candidates
        others = where(paired == 0, others, minimum(others, 1))
        options, survival = likeliest_to_fail(lanes, where(paired == 0, candidates, paired))
        score = where(others == 0, best, others * (survival + load(lanes.cell_survival, cell) >> 1))
        choice, digits = where(best > score, cell, choice), where(best > score, options, digits)
        best = minimum(best, score)
    store(lanes.choice, 0, choice)

    best, chosen = ~splat(lanes.cells, 0), digits
    for digit in range(lanes.size):
        score = where(digits & 1 << digit == 0, best, load(lanes.digit_survival, digit))
        chosen, best = where(best > score, 1 << digit, chosen), minimum(best, score)
    store(lanes.chosen_digit, 0, chosen)


@inline
def find_paired_digits(lanes: Lanes) -> None:
    """For each cell, note the digits that have exactly two places in one of its units."""
    units, nothing = start_of(lanes.table), splat(lanes.cells, 0)
    read(units)
    for unit in units:
        once = twice = thrice = nothing
        for cell in copy(units):
            candidates = load(lanes.cells, cell)
            thrice |= twice & candidates
            once, twice = once | candidates, twice | once & candidates
        for cell in units:
            so_far = nothing if unit < lanes.size else load(lanes.paired, cell)
            store(lanes.paired, cell, so_far | twice & ~thrice)


@inline
def rank_digits(lanes: Lanes) -> None:
    """For each of the highest bits of a rate of survival, note the digits whose rates lack it."""
    for place in range(len(lanes.likelier)):
        digits, bit = splat(lanes.cells, 0), 1 << _BITS - 1 - place
        for digit in range(lanes.size):
            digits |= where(load(lanes.digit_survival, digit) & bit == 0, 1 << digit, 0)
        store(lanes.likelier, place, digits)


@inline
def likeliest_to_fail(lanes: Lanes, digits: Vector) -> tuple[Vector, Vector]:
    """Those of some digits with the lowest rate of survival, and that rate, to a few bits."""
    survival = splat(lanes.cells, 0)
    for place in range(len(lanes.likelier)):
        fewer = digits & load(lanes.likelier, place)
        digits = where(fewer == 0, digits, fewer)
        survival = where(fewer == 0, survival + (1 << _BITS - 1 - place), survival)
    return digits, survival


@inline
def choose_branch(lanes: Lanes, lane: int, cell: int, untried: int, is_first: bool) -> int:
    """The chosen digit, and then all the others, among which the search need not choose next."""
    digit = lanes.chosen_digit[0, lane] if is_first else lanes.cells[cell, lane] ^ untried
    lanes.tried_cell[0, lane], lanes.tried_digit[0, lane] = cell, lowest(digit)
    return digit if is_first else untried
