"""The judge, on observations written by hand."""

import numpy as np
import pytest

from sudoku_harness.ending import Details, Ending, MalformedCall, Returned
from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.judge import judge, judge_counts, judge_malformed
from sudoku_harness.judging.observations import Observations
from sudoku_harness.judging.references import Counts, References, ReferenceSolver, references
from sudoku_harness.puzzles import PuzzleSet
from sudoku_solvers import STOPPED, Geometry
from sudoku_solvers.board import text_of
from tests.support import EXAMPLE, SOLUTION, UNSOLVABLE, grids

EMPTY = "." * 81
CLASHING = "55" + EXAMPLE[2:]
RELABELLED = SOLUTION.translate(str.maketrans("12", "21"))
SWAPPED = SOLUTION[:2] + SOLUTION[3] + SOLUTION[2] + SOLUTION[4:]
LATIN_SQUARE = "".join(str((row + col) % 9 + 1) for row in range(9) for col in range(9))
COUNTS = {EXAMPLE: 1, SOLUTION: 1, EMPTY: 2, UNSOLVABLE: 0, CLASHING: 0, "5" + EMPTY[1:]: 2}


def nine(*puzzles, solutions=None):
    return PuzzleSet("file", grids(*puzzles), Geometry.of(9), solutions and grids(*solutions))


def verdict(puzzle, left, did="", *, count=None, strict=False, any_output=False):
    """`did` is one of declined, raised, elsewhere and timeout."""
    known = References(grids(SOLUTION), np.array([count or COUNTS[puzzle]]))
    seen = Observations.not_run(nine(puzzle))
    seen.answers[:], seen.elsewhere[:] = grids(left), did == "elsewhere"
    seen.endings[:] = {"raised": Ending.RAISED, "timeout": Ending.OUT_OF_TIME}.get(did, 0)
    seen.returned[:] = Returned.FALSE if did == "declined" else Returned.NONE
    return Contract(strict, any_output).apply(judge(seen, known))[0].verdict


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
    ("puzzle", "left", "did", "expected", "always_counts"),
    [
        (EMPTY, RELABELLED, "", "ok", True),
        (EMPTY, LATIN_SQUARE, "", "wrong", True),
        ("5" + EMPTY[1:], LATIN_SQUARE, "", "clue-changed", True),
        (EMPTY, RELABELLED, "elsewhere", "not-in-place", True),
        (EMPTY, EMPTY, "declined", "incomplete", False),
        (EMPTY, EMPTY, "raised", "crash", False),
        (UNSOLVABLE, UNSOLVABLE, "declined", "ok", True),
        (UNSOLVABLE, UNSOLVABLE.replace(".", "1"), "", "wrong", True),
        (UNSOLVABLE, UNSOLVABLE.replace(".", "1"), "declined", "wrong", False),
        (UNSOLVABLE, UNSOLVABLE, "", "wrong", False),
        (UNSOLVABLE, "1" + UNSOLVABLE[1:], "declined", "wrong", False),
        (UNSOLVABLE, UNSOLVABLE, "raised", "crash", False),
        (UNSOLVABLE, UNSOLVABLE, "timeout", "timeout", True),
        (CLASHING, CLASHING, "raised", "ok", True),
        (CLASHING, CLASHING, "declined", "ok", True),
    ],
)
def test_the_core_contract_excuses_giving_up_but_no_false_solution(
    puzzle, left, did, expected, always_counts
):
    assert verdict(puzzle, left, did, strict=True) == expected
    assert verdict(puzzle, left, did) == (expected if always_counts else "unsupported")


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
    assert "puzzle 3: the file's solution breaks a rule: 6 at r1c3" in clash
    assert "puzzle 4: the file's solution changes the clue 1 at r2c4" in changed
    assert "puzzle 5: the file's solution has 51 blanks, the first at r1c3" in blank


def counted(claimed, truth):
    seen = Observations.not_run(nine(EMPTY))
    seen.endings[:], seen.counts[:] = Ending.RETURNED, claimed
    return judge_counts(seen, truth)[0]


@pytest.mark.parametrize(
    ("claimed", "truth", "limit", "expected"),
    [
        (288, 288, 1000, "ok"),
        (0, 0, 2, "ok"),
        (5, 5, 5, "ok"),
        (7, 288, 1000, "wrong"),
        (289, 288, 1000, "wrong"),
        (4, 5, 5, "wrong"),
        (6, 5, 5, "wrong"),
        (3, STOPPED, 5, "unconfirmed"),
        (6, STOPPED, 5, "wrong"),
        (-1, STOPPED, 5, "wrong"),
    ],
)
def test_a_count_is_exact_or_it_is_not_ok(claimed, truth, limit, expected):
    assert counted(claimed, Counts(np.array([truth]), limit)).verdict == expected


def test_a_wrong_count_is_given_beside_the_true_one():
    empty = PuzzleSet("4x4", grids("." * 16), Geometry.of(4))
    truth = ReferenceSolver().exact_counts(empty, 1000)
    assert counted(7, truth).message == "it counted 7, but the puzzle has 288"


@pytest.mark.parametrize(
    ("ending", "returned_false", "changed_it", "expected"),
    [
        (Ending.RAISED, False, False, "ok"),
        (Ending.RETURNED, True, False, "ok"),
        (Ending.RETURNED, False, False, "wrong"),
        (Ending.RAISED, False, True, "wrong"),
        (Ending.RETURNED, True, True, "wrong"),
        (Ending.OUT_OF_TIME, False, False, "timeout"),
    ],
)
def test_a_malformed_board_must_be_refused_and_left_as_it_was(
    ending, returned_false, changed_it, expected
):
    call = MalformedCall(ending, Details(), returned_false, changed_it)
    assert judge_malformed(call).verdict == expected
