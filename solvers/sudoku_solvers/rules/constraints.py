"""The three kinds of constraint, to which every rule reduces.

Each has a `name` for messages, such as "row 3" or "the cage at r1c1", and the numbers of its
`cells`. `is_broken` takes a value for every cell of the board, with 0 for a blank, and says whether
the filled cells already break the constraint.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

Pairs = frozenset[tuple[int, int]]


@dataclass(frozen=True, slots=True)
class AllDifferent:
    """No two of the cells hold the same digit."""

    name: str
    cells: tuple[int, ...]

    def is_broken(self, values: Sequence[int]) -> bool:
        digits = [values[cell] for cell in self.cells if values[cell]]
        return len(set(digits)) < len(digits)


@dataclass(frozen=True, slots=True)
class Sum:
    """The digits, each times its sign of 1 or -1, add up to the total."""

    name: str
    cells: tuple[int, ...]
    signs: tuple[int, ...]
    total: int

    def is_broken(self, values: Sequence[int]) -> bool:
        total = 0
        for cell, sign in zip(self.cells, self.signs):
            if not values[cell]:
                return False
            total += sign * int(values[cell])
        return total != self.total

    def small_total(self, size: int) -> int:
        """The total; or, for one that is out of reach, another that fits a library's integers."""
        beyond = size * len(self.cells) + 1
        return max(-beyond, min(self.total, beyond))


@dataclass(frozen=True, slots=True)
class AllowedPairs:
    """The digits of the two cells, in order, are one of the pairs."""

    name: str
    cells: tuple[int, int]
    pairs: Pairs = field(repr=False)
    requirement: str
    """Ends the sentence "The two digits must ...", as in "differ by 1"."""

    def is_broken(self, values: Sequence[int]) -> bool:
        pair = values[self.cells[0]], values[self.cells[1]]
        return all(pair) and pair not in self.pairs


Constraint = AllDifferent | Sum | AllowedPairs


@lru_cache(256)
def partners_of(pairs: Pairs, size: int) -> tuple[int, ...]:
    """For each first digit, a mask of the second digits that go with it, with bit 0 for 1."""
    return tuple(sum(1 << b - 1 for a, b in pairs if a == digit) for digit in range(1, size + 1))


@lru_cache(256)
def reversed_pairs(pairs: Pairs) -> Pairs:
    return frozenset((b, a) for a, b in pairs)
