"""The definitions of the levels and the symmetries, written plainly and without the generator."""

from itertools import combinations, permutations

import pandas as pd

from sudoku_solvers import Rules
from sudoku_solvers.sat import solve_and_count

IMAGES = {
    "none": lambda row, col, last: (row, col),
    "rotate180": lambda row, col, last: (last - row, last - col),
    "rotate90": lambda row, col, last: (col, last - row),
    "mirror": lambda row, col, last: (row, last - col),
    "flip": lambda row, col, last: (last - row, col),
    "diagonal": lambda row, col, last: (col, row),
}


def orbit(cell, symmetry, size):
    cells = set()
    while cell not in cells:
        cells.add(cell)
        row, col = IMAGES[symmetry](*divmod(cell, size), size - 1)
        cell = row * size + col
    return sorted(cells)


def count_by_sat(puzzle, geometry):
    return solve_and_count(puzzle.tobytes(), Rules.classic(geometry), 2)[1]


def level(puzzle, geometry):
    digits = range(1, geometry.size + 1)
    options = [{int(value)} if value else set(digits) for value in puzzle]
    rules = []
    for name, more in LADDER.items():
        rules += more
        if all(len(left) == 1 for left in exhaust(rules, options, geometry)):
            return name
    return "expert"


def exhaust(rules, options, geometry):
    """A rule yields the candidates that it rules out, as (cell, digits)."""
    while True:
        for rule in rules:
            if found := [(cell, no) for cell, no in rule(options, geometry) if options[cell] & no]:
                break
        else:
            return options
        options = list(options)
        for cell, digits in found:
            options[cell] = options[cell] - digits


def naked_singles(options, geometry):
    for cell, left in enumerate(options):
        if len(left) == 1:
            yield from ((peer, left) for peer in geometry.peers[cell])


def places(options, unit, digits):
    return {cell for cell in unit if options[cell] & digits}


def hidden_singles(options, geometry, size=1):
    for unit in geometry.units:
        for digits in map(set, combinations(range(1, geometry.size + 1), size)):
            if len(cells := places(options, unit, digits)) == size:
                yield from ((cell, options[cell] - digits) for cell in cells)


def hidden_pairs(options, geometry):
    return hidden_singles(options, geometry, 2)


def naked_pairs(options, geometry):
    for unit in geometry.units:
        for one, other in combinations(unit, 2):
            if len(digits := options[one] | options[other]) == 2:
                yield from ((cell, digits) for cell in unit if cell not in (one, other))


def locked_candidates(options, geometry):
    for one, other in permutations(map(set, geometry.units), 2):
        if len(one & other) > 1:
            for digit in range(1, geometry.size + 1):
                if places(options, one, {digit}) <= other:
                    yield from ((cell, {digit}) for cell in other - one)


def trials(options, geometry):
    for cell, left in enumerate(options):
        for digit in left if len(left) == 2 else ():
            trial = [*options[:cell], {digit}, *options[cell + 1 :]]
            if not all(exhaust([naked_singles], trial, geometry)):
                yield cell, {digit}


LADDER = {
    "easy": [naked_singles, hidden_singles],
    "medium": [locked_candidates, naked_pairs, hidden_pairs],
    "hard": [trials],
}


def rank_correlation(one, other):
    """Spearman's, with tied values sharing their mean rank."""
    return pd.Series(one).rank().corr(pd.Series(other).rank())
