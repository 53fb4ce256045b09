"""What a sum or a table of pairs leaves of its cells' candidates: its arc consistency.

A set of digits is a mask, as in `bitmask`. `narrow` takes a mask for each cell of the
constraint (for a filled cell, its digit), and keeps the digits that could still satisfy it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_

from sudoku_solvers.rules import AllowedPairs, Rules, Sum
from sudoku_solvers.rules.constraints import partners_of
from sudoku_solvers.sums import digit_sets


def digits_in(mask: int) -> Iterator[int]:
    """The mask's bits, lowest first."""
    while mask:
        digit = mask & -mask
        yield digit
        mask ^= digit


@dataclass(frozen=True, slots=True)
class PairFilter:
    """A digit stays while the other cell has a partner for it."""

    cells: tuple[int, ...]
    partners: tuple[int, ...]
    """For each digit of the first cell, the digits that the second may then hold."""

    def narrow(self, masks: Sequence[int]) -> Sequence[int]:
        first = second = 0
        for digit in digits_in(masks[0]):
            if partners := self.partners[digit.bit_length() - 1] & masks[1]:
                first, second = first | digit, second | partners
        return first, second


@dataclass(frozen=True, slots=True)
class SumFilter:
    """A digit stays while the other cells can make up the rest of the total.

    A set of running totals is a mask too, so adding a number to each of them is a shift.
    """

    cells: tuple[int, ...]
    amounts: tuple[dict[int, int], ...]
    """For each cell, what each digit adds. Under a minus sign that is size - digit."""
    total: int

    def narrow(self, masks: Sequence[int]) -> Sequence[int]:
        reachable = [1]
        for mask, amounts in zip(masks, self.amounts):
            totals = (reachable[-1] << amounts[digit] for digit in digits_in(mask))
            reachable.append(reduce(or_, totals, 0))
        total = 1 << self.total if self.total >= 0 else 0
        wanted = reachable.pop() & total
        kept = [0] * len(masks)
        for place in reversed(range(len(masks))):
            earlier = 0
            for digit in digits_in(masks[place]):
                if before := wanted >> self.amounts[place][digit] & reachable[place]:
                    kept[place] |= digit
                    earlier |= before
            wanted = earlier
        return kept


@dataclass(frozen=True, slots=True)
class CageFilter:
    """A digit stays while it is in a set that makes the total and that the cells could hold.

    It may keep more than full arc consistency would, but never a wrong digit in a last blank.
    """

    cells: tuple[int, ...]
    sets: tuple[int, ...]

    def narrow(self, masks: Sequence[int]) -> Sequence[int]:
        once = twice = fixed = 0
        for mask in masks:
            twice, once = twice | once & mask, once | mask
            if not mask & (mask - 1):
                fixed |= mask
        possible, needed = 0, once
        for digits in self.sets:
            if digits & once == digits and digits & fixed == fixed:
                for mask in masks:
                    if not mask & digits:
                        break
                else:
                    possible, needed = possible | digits, needed & digits
        one_place = needed & ~twice if possible else 0
        return [mask & one_place or mask & possible for mask in masks]


Filter = PairFilter | SumFilter | CageFilter


def filter_of(constraint: Sum | AllowedPairs, rules: Rules) -> Filter:
    if isinstance(constraint, AllowedPairs):
        return PairFilter(constraint.cells, partners_of(constraint.pairs, rules.size))
    sets, size = digit_sets(constraint, rules), rules.size
    # The sets alone would not see that two cells which add up to 9 lose 2 and 7 together.
    if sets is not None and len(constraint.cells) > 2:
        return CageFilter(constraint.cells, sets)
    amounts = tuple(_amounts(size, sign) for sign in constraint.signs)
    total = constraint.small_total(size) + size * constraint.signs.count(-1)
    return SumFilter(constraint.cells, amounts, total)


@lru_cache(64)
def _amounts(size: int, sign: int) -> dict[int, int]:
    return {1 << digit - 1: digit if sign > 0 else size - digit for digit in range(1, size + 1)}
