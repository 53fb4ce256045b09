"""Named rules that the product does not have, each also stated as a test of a whole grid."""

from collections.abc import Callable
from contextlib import contextmanager
from itertools import product
from typing import NamedTuple

import pytest

from sudoku_solvers import AllDifferent, AllowedPairs, Sum
from sudoku_solvers.rules import records
from sudoku_solvers.rules.definitions import NAMED_RULES


class InventedRule(NamedTuple):
    definition: Callable
    """What goes in `NAMED_RULES`."""
    holds: Callable
    """Takes a full grid as numbers, and its size."""


def three_differ(geometry):
    yield AllDifferent("three cells", (0, geometry.size + 2, geometry.cells - 2))


def four_add_up(geometry):
    """On a 4x4 board the sum has as many cells as a full group, but they need not differ."""
    size = geometry.size
    yield Sum("four cells", (0, size - 1, size + 1, size * size - 1), (1, 1, 1, 1), 2 * size + 1)


def corners_rise(geometry):
    digits = range(1, geometry.size + 1)
    pairs = frozenset((a, b) for a, b in product(digits, digits) if a < b)
    yield AllowedPairs("the corners", (0, geometry.cells - 1), pairs, "increase")


INVENTED = {
    "three-differ": InventedRule(
        three_differ, lambda grid, size: len({grid[0], grid[size + 2], grid[-2]}) == 3
    ),
    "four-add-up": InventedRule(
        four_add_up,
        lambda grid, size: grid[0] + grid[size - 1] + grid[size + 1] + grid[-1] == 2 * size + 1,
    ),
    "corners-rise": InventedRule(corners_rise, lambda grid, size: grid[0] < grid[-1]),
}


@contextmanager
def invented(name):
    """List the rule, in this process, as if it had been added to `definitions.py`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(NAMED_RULES, name, INVENTED[name].definition)
        patch.setattr(records, "RULE_NAMES", (*records.RULE_NAMES, name))
        yield INVENTED[name]
