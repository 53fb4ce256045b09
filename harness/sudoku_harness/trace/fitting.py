"""The digits that one sum or one pair leaves to a cell, given what its other cells hold.

A set of digits is an integer, in which bit 1 stands for the digit 1.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from sudoku_solvers import AllowedPairs, Rules, Sum


def fitting_digits(rules: Rules, number: int, cell: int, values: Sequence[int]) -> int:
    """Those with which the constraint of this number could still be completed."""
    constraint = rules.constraints[number]
    others = tuple(0 if other == cell else values[other] for other in constraint.cells)
    return _fitting(rules, number, constraint.cells.index(cell), others)


@lru_cache(1 << 14)
def _fitting(rules: Rules, number: int, index: int, held: tuple[int, ...]) -> int:
    constraint, digits = rules.constraints[number], range(1, rules.size + 1)
    if isinstance(constraint, AllowedPairs):
        fits = {pair[index] for pair in constraint.pairs if held[1 - index] in (0, pair[1 - index])}
        return sum(1 << digit for digit in fits)
    assert isinstance(constraint, Sum)
    owed = constraint.total - sum(sign * value for sign, value in zip(constraint.signs, held))
    blanks = [sign for i, sign in enumerate(constraint.signs) if i != index and not held[i]]
    if _is_like_a_cage(constraint, rules):
        unused = set(digits).difference(held)
        fits = {d for d in unused if _can_make(owed - d, len(blanks), unused - {d})}
    else:
        least = sum(min(sign, sign * rules.size) for sign in blanks)
        most = sum(max(sign, sign * rules.size) for sign in blanks)
        fits = {d for d in digits if least <= owed - constraint.signs[index] * d <= most}
    return sum(1 << digit for digit in fits)


def _is_like_a_cage(constraint: Sum, rules: Rules) -> bool:
    """Whether its digits are all added, and must all differ."""
    pairs = combinations(constraint.cells, 2)
    return min(constraint.signs) > 0 and all(b in rules.peers[a] for a, b in pairs)


def _can_make(total: int, count: int, digits: set[int]) -> bool:
    """Whether `count` of these digits, each used once, add up to the total."""
    totals = [1] + [0] * count  # For each number of digits, a bit for each total that they make.
    for digit in digits:
        for used in range(count, 0, -1):
            totals[used] |= totals[used - 1] << digit
    return total >= 0 and bool(totals[count] >> total & 1)
