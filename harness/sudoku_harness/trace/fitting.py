"""The digits that one sum or one pair leaves to a cell, given what its other cells hold.

A set of digits is an integer, in which bit 1 stands for the digit 1.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_

from sudoku_solvers import AllowedPairs, Rules, Sum
from sudoku_solvers.sums import digit_sets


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
    if (sets := digit_sets(constraint, rules)) is not None:
        taken = sum({1 << value >> 1 for value in held})
        if taken.bit_count() == len(held) - held.count(0):  # It holds no digit twice.
            return reduce(or_, (one ^ taken for one in sets if one & taken == taken), 0) << 1
    owed = constraint.total - sum(sign * value for sign, value in zip(constraint.signs, held))
    blanks = [sign for i, sign in enumerate(constraint.signs) if i != index and not held[i]]
    least = sum(min(sign, sign * rules.size) for sign in blanks)
    most = sum(max(sign, sign * rules.size) for sign in blanks)
    return sum(1 << d for d in digits if least <= owed - constraint.signs[index] * d <= most)
