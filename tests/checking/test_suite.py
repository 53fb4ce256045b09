"""The stored suite is what it claims to be, by solvers and rules that did not make it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudoku_harness.checking.cases import Case
from sudoku_harness.checking.shrinking import grow, shrink
from sudoku_harness.checking.suite import deep_boards, groups
from sudoku_harness.judging.rules import is_solution
from sudoku_harness.worker.recording.recorder import Recorder
from sudoku_solvers import Geometry, Rules, get_solver
from sudoku_solvers.board import board_of
from tests.support import EXAMPLE, SOLUTION

NINE = Geometry.of(9)
CLASSIC = Rules.of(9)


def effort(solver, puzzle):
    recorder = Recorder(0, Rules.of(9))
    get_solver(solver).solve(recorder.wrap(board_of(puzzle)))
    return recorder.finish(puzzle, None)


@pytest.mark.parametrize("group", [*groups().values(), deep_boards()], ids=[*groups(), "deep"])
def test_the_stored_answers_are_right(group):
    counts = [get_solver("dlx").count(board_of(case.puzzle), limit=2) for case in group]
    assert counts == [case.count for case in group]
    right = is_solution(group.puzzles.puzzles, group.references.solutions, Rules.of(9))
    assert right.tolist() == [count > 0 for count in counts]


def test_it_opens_with_the_three_examples():
    puzzles = [case.puzzle for case in groups()["examples"]]
    assert puzzles == [EXAMPLE, SOLUTION, "." + SOLUTION[1:]]


def test_naive_needs_few_placements_on_any_case():
    cases = [case for group in groups().values() for case in group]
    assert max(effort("naive", case.puzzle).placements for case in cases) <= 6_000


def test_row_major_search_from_1_upward_is_quick_even_on_the_deep_boards():
    assert max(effort("bitmask", case.puzzle).placements for case in deep_boards()) <= 25_000


def test_some_puzzles_have_55_blanks():
    assert sum(len(case.blanks) >= 55 for case in groups()["backtracking"]) == 4


@pytest.mark.parametrize("solver", ["naive", "mrv", "propagation"])
def test_one_of_each_mirrored_pair_forces_real_backtracking(solver):
    for name in ("guessing", "backtracking"):
        undos = [effort(solver, case.puzzle).undos for case in groups()[name]]
        assert all(map(max, undos[::2], undos[1::2]))


BLANKS = Case(EXAMPLE, SOLUTION, CLASSIC).blanks


@given(st.sets(st.sampled_from(BLANKS), max_size=6))
def test_shrinking_keeps_just_the_blanks_that_the_failure_needs(needed):
    small = shrink(Case(EXAMPLE, SOLUTION, CLASSIC), lambda case: needed <= set(case.blanks))
    assert set(small.blanks) == needed
    assert all(symbol in (".", right) for symbol, right in zip(small.puzzle, SOLUTION))


@given(st.integers(0, len(BLANKS)))
def test_growing_pays_for_one_failure_at_most(least):
    failures = []

    def fails(case):
        failures.append(len(case.blanks) >= least)
        return failures[-1]

    assert least <= len(grow(Case(EXAMPLE, SOLUTION, CLASSIC), fails).blanks) <= 1.5 * least + 1
    assert sum(failures) <= 1
