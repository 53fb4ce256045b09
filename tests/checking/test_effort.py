"""A limit on placements tells a good choice of cell from row-major order."""

from pathlib import Path

from sudoku_harness import check
from tests.checking.submissions import source
from tests.support import EXAMPLE, SOLUTION


def checked(solver, limit, board=None):
    return check(
        solver, EXAMPLE, suite=False, max_placements=limit, timeout=60, board=board
    ).solvers[0]


def test_the_limit_is_the_most_that_passes():
    assert checked("mrv", 51).passed  # The example has 51 blanks, and needs no guess.
    [failure] = checked("mrv", 50).failures
    assert failure.verdict == "too-many-placements"
    assert "made 51 placements. The limit is 50." in failure.seen
    assert "--max-placements 50" in failure.command


def test_a_search_on_a_copy_does_not_escape_the_limit():
    Path("mine.py").write_text(source("tutorial copy"))
    assert checked("mine.py", 1000).verdict == "too-many-placements"


def test_a_search_that_cannot_be_seen_is_no_pass():
    Path("mine.py").write_text(
        "def solve(board):\n"
        f"    for cell, digit in enumerate({SOLUTION!r}):\n"
        "        board[cell // 9][cell % 9] = digit\n"
    )
    result = checked("mine.py", 1000, "chars")
    assert (result.outcome, result.verdict) == ("Not checked", "unconfirmed")
    assert "could not be counted" in result.failures[0].seen
