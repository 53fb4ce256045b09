"""The stored suite is what it claims to be, by solvers and rules that did not make it."""

import pytest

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


def test_row_major_search_from_1_upward_is_quick_on_all_deep_boards_but_one():
    """The first is there to be long for it, counting up or down."""
    first, *others = deep_boards()
    for case in first.with_its_mirror():
        assert 100_000 < effort("bitmask", case.puzzle).placements < 120_000
    assert max(effort("bitmask", case.puzzle).placements for case in others) <= 25_000


def test_some_puzzles_have_55_blanks():
    assert sum(len(case.blanks) >= 55 for case in groups()["backtracking"]) == 4


@pytest.mark.parametrize("solver", ["naive", "mrv", "propagation"])
def test_one_of_each_mirrored_pair_forces_real_backtracking(solver):
    for name in ("guessing", "backtracking"):
        undos = [effort(solver, case.puzzle).undos for case in groups()[name]]
        assert all(map(max, undos[::2], undos[1::2]))
