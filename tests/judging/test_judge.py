"""The judge, on outcomes written by hand."""

import numpy as np
import pytest

from sudoku_harness.judging.judge import Outcomes, References, judge, references
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.verdict import VERDICTS, Verdict
from sudoku_solvers import STOPPED, Geometry
from sudoku_solvers.board import text_of
from tests.support import EXAMPLE, SOLUTION, UNSOLVABLE, grids

EMPTY = "." * 81
CLASHING = "55" + EXAMPLE[2:]
RELABELLED = SOLUTION.translate(str.maketrans("12", "21"))
SWAPPED = SOLUTION[:2] + SOLUTION[3] + SOLUTION[2] + SOLUTION[4:]
LATIN_SQUARE = "".join(str((row + col) % 9 + 1) for row in range(9) for col in range(9))
COUNTS = {EXAMPLE: 1, SOLUTION: 1, EMPTY: 2, UNSOLVABLE: 0, CLASHING: 0}


def nine(*puzzles, solutions=None):
    return PuzzleSet("file", grids(*puzzles), Geometry.of(9), solutions and grids(*solutions))


def verdict(puzzle, left, did="", *, count=None, strict=False, any_output=False):
    """`did` is one of declined, raised, elsewhere and timeout."""
    known = References(grids(SOLUTION), np.array([count or COUNTS[puzzle]]))
    accident = {"raised": Verdict.CRASH, "timeout": Verdict.TIMEOUT}.get(did, Verdict.OK)
    flags = (np.array([did == name]) for name in ("declined", "raised", "elsewhere"))
    seen = Outcomes(grids(left), np.array([accident.code], np.uint8), *flags)
    return VERDICTS[judge(nine(puzzle), known, seen, strict=strict, any_output=any_output)[0]]


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    ("puzzle", "left", "did", "expected"),
    [
        (EXAMPLE, SOLUTION, "", "ok"),
        (SOLUTION, SOLUTION, "", "ok"),
        (EXAMPLE, SWAPPED, "", "wrong"),
        (EXAMPLE, SOLUTION, "declined", "wrong"),
        (EXAMPLE, EXAMPLE, "", "incomplete"),
        (EXAMPLE, EXAMPLE, "declined", "incomplete"),
        (EXAMPLE, RELABELLED, "", "clue-changed"),
        (EXAMPLE, "." + SOLUTION[1:], "", "clue-changed"),
        (EXAMPLE, SOLUTION, "elsewhere", "not-in-place"),
        (EXAMPLE, SWAPPED, "elsewhere", "wrong"),
        (EXAMPLE, SOLUTION, "raised", "crash"),
        (EXAMPLE, SWAPPED, "timeout", "timeout"),
    ],
)
def test_the_core_contract(puzzle, left, did, expected, strict):
    assert verdict(puzzle, left, did, strict=strict) == expected


@pytest.mark.parametrize(
    ("puzzle", "left", "did", "expected"),
    [
        (EMPTY, RELABELLED, "", "ok"),
        (EMPTY, LATIN_SQUARE, "", "wrong"),
        (EMPTY, EMPTY, "declined", "incomplete"),
        (UNSOLVABLE, UNSOLVABLE, "declined", "ok"),
        (UNSOLVABLE, UNSOLVABLE, "", "wrong"),
        (UNSOLVABLE, "1" + UNSOLVABLE[1:], "declined", "wrong"),
        (UNSOLVABLE, UNSOLVABLE, "raised", "crash"),
        (UNSOLVABLE, UNSOLVABLE, "timeout", "timeout"),
        (CLASHING, CLASHING, "raised", "ok"),
        (CLASHING, CLASHING, "declined", "ok"),
    ],
)
def test_a_board_outside_the_core_fails_a_solver_only_when_strict(puzzle, left, did, expected):
    assert verdict(puzzle, left, did, strict=True) == expected
    assert verdict(puzzle, left, did) == ("ok" if expected == "ok" else "unsupported")


def test_any_output_accepts_only_right_answers():
    assert verdict(EXAMPLE, SOLUTION, "elsewhere", any_output=True) == "ok"
    assert verdict(EXAMPLE, SWAPPED, "elsewhere", any_output=True) == "wrong"


def test_a_refusal_is_not_judged_where_the_truth_is_unknown():
    assert verdict(EMPTY, EMPTY, "declined", count=STOPPED, strict=True) == "unsupported"
    assert verdict(EMPTY, LATIN_SQUARE, count=STOPPED, strict=True) == "wrong"


def test_an_answer_must_also_equal_a_unique_reference():
    assert verdict(EMPTY, RELABELLED, count=1) == "wrong"


@pytest.mark.parametrize("copies", [1, 50], ids=["a few", "many"])
def test_references_count_up_to_two(copies):
    known = references(nine(*[EXAMPLE, EMPTY, UNSOLVABLE, CLASHING] * copies))
    assert known.counts.tolist() == [1, 2, 0, 0] * copies
    assert text_of(known.solutions[0]) == SOLUTION
    assert not known.solutions[2:4].any()


def test_a_reference_that_breaks_the_rules_is_the_files_fault():
    given = [SOLUTION, EMPTY, SWAPPED, RELABELLED, EXAMPLE]
    known = references(nine(*[EXAMPLE] * 5, solutions=given))
    assert {text_of(solution) for solution in known.solutions} == {SOLUTION}
    clash, changed, blank = known.faults
    assert "puzzle 3: the file's solution has 6 at r1c3" in clash
    assert "puzzle 4: the file's solution changes the clue at r2c4" in changed
    assert "puzzle 5: the file's solution leaves r1c3 blank" in blank
