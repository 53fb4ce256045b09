"""Shrinking keeps just what a failure needs."""

from hypothesis import given
from hypothesis import strategies as st

from sudoku_harness.checking.cases import Case
from sudoku_harness.checking.shrinking import grow, shrink
from sudoku_solvers import Marking, Rules
from tests.support import EXAMPLE, SOLUTION

CASE = Case(EXAMPLE, SOLUTION, Rules.of(9))
MARKINGS = [Marking("thermo", (1, 2, 0, 3)), Marking("sum", (9, 10, 11, 12), 16)]
MIXED = Case(EXAMPLE, SOLUTION, Rules.of(9, "diagonal,anti-king", markings=MARKINGS))


def failing_if(condition):
    return lambda case: case if condition(case) else None


@given(st.sets(st.sampled_from(CASE.blanks), max_size=6))
def test_shrinking_keeps_just_the_blanks_that_the_failure_needs(needed):
    small = shrink(CASE, failing_if(lambda case: needed <= set(case.blanks)))
    assert set(small.blanks) == needed
    assert all(symbol in (".", right) for symbol, right in zip(small.puzzle, SOLUTION))


def test_rules_are_dropped_and_a_sum_is_shortened_with_its_total():
    def needs_two_cells(case):
        return any({10, 12} <= set(one.cells) for one in case.rules.sums)

    small = shrink(MIXED, failing_if(needs_two_cells))
    assert small.rules == Rules.of(9, markings=[Marking("sum", (10, 12), 7 + 1)])


def test_the_rules_that_the_user_stated_stay():
    assert shrink(MIXED, lambda case: case, ("diagonal",)).rules == Rules.of(9, "diagonal")


@given(st.integers(0, len(CASE.blanks)))
def test_growing_pays_for_one_failure_at_most(least):
    failures = []

    def fails(case):
        failures.append(len(case.blanks) >= least)
        return failures[-1]

    assert least <= len(grow(CASE, failing_if(fails)).blanks) <= 1.5 * least + 1
    assert sum(failures) <= 1
