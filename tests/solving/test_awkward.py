"""A test for each row of data/awkward.tsv."""

import csv

import pytest

from sudoku_harness import count, read_puzzles, solve, validate
from sudoku_solvers import BoardError, get_solver
from tests.puzzles.forms import rows_of
from tests.support import DATA

with (DATA / "awkward.tsv").open() as file:
    ROWS = {row["kind"]: row for row in csv.DictReader(file, delimiter="\t")}


def given(kind):
    return ROWS[kind]["input"].replace("\\n", "\n")


def assert_stated(kind, grid):
    assert len(grid) >= 16
    assert grid in ROWS[kind]["right result"]


@pytest.mark.parametrize("job", [solve, count, validate])
@pytest.mark.parametrize(
    ("kind", "clash"),
    [
        ("clashing clues on a sparse board", "4 at r7c4 and r7c9"),
        ("clash at both ends of a row", "1 at r1c1 and r1c9"),
    ],
)
def test_clashing_clues_are_named(job, kind, clash):
    assert str(job(given(kind))).startswith(f"invalid: clues clash: {clash}")


def test_a_board_with_no_visible_clash_can_be_unsolvable():
    puzzle = given("unsolvable, with no visible clash")
    assert [str(job(puzzle)) for job in (solve, count)] == ["unsolvable", "0"]


def test_a_nearly_empty_board_has_many_solutions_in_any_rotation():
    puzzle = given("nearly empty board")
    for _ in range(4):
        puzzle = "".join(map("".join, zip(*reversed(rows_of(puzzle)))))
        assert [str(job(puzzle)) for job in (count, validate)] == ["1000+", "multiple"]


def test_either_of_two_right_answers_will_do():
    assert str(count(given("two right answers"))) == "2"
    assert_stated("two right answers", str(solve(given("two right answers"))))


def test_transposing_a_6x6_is_no_symmetry():
    kind = "6x6: transposing is no symmetry"
    assert [str(count(given(kind), box=box)) for box in (None, (2, 3), (3, 2))] == ["0", "0", "1"]
    assert_stated(kind, str(solve(given(kind), box=(3, 2))))


def test_counting_does_not_repeat_solutions():
    assert str(count(given("counting must not repeat solutions"))) == "24"


def test_a_framed_grid_is_read_and_solved():
    assert_stated("framed grid", read_puzzles(given("framed grid")).text(0))
    assert_stated("framed grid", str(solve(given("framed grid"))))


def test_a_16x16_written_from_0_is_answered_from_0():
    puzzle = given("16x16 written 0-F")
    assert_stated("16x16 written 0-F", str(solve(puzzle)))
    assert [str(count(puzzle, alphabet=alphabet)) for alphabet in (None, "1-G")] == ["1", "8"]


def test_rows_that_are_one_shared_list_are_refused():
    assert "3 at r1c3 and r2c3" in str(validate([[0, 0, 3, 0]] * 4))
    assert str(count("..3.............")) == "72"
    for row in ("..3.", "...."):
        board = [list(row)] * 4
        with pytest.raises(BoardError, match="one shared list"):
            get_solver("mrv").solve(board)
        assert board == [list(row)] * 4
