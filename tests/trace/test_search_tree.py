"""The shape of a search, read from its writes alone."""

from sudoku_harness.trace import ROOT, SearchTree, StepKind

CLUES = bytes([4] + [0] * 15)


def writes(tree):
    return [event.kind for event in tree.events]


def test_a_placement_is_built_on_the_newest_open_one_and_a_failed_branch_has_its_size():
    tree = SearchTree.of(CLUES, [(1, 1), (2, 2), (2, 0), (2, 3), (2, 0), (1, 0), (1, 2)])
    assert [placed.parent for placed in tree.placements] == [ROOT, 0, 0, ROOT]
    assert [placed.ended for placed in tree.placements] == [5, 2, 4, None]
    assert [placed.size for placed in tree.placements[:3]] == [3, 1, 1]
    assert not tree.left_behind


def test_a_branch_may_be_erased_in_any_order():
    tree = SearchTree.of(CLUES, [(1, 1), (2, 2), (1, 0), (2, 0), (1, 2)])
    assert writes(tree)[2:4] == [StepKind.BACKTRACK, StepKind.CLEAN_UP]
    assert not tree.left_behind


def test_a_digit_that_outlives_its_branch_is_left_behind():
    tree = SearchTree.of(CLUES, [(1, 1), (2, 2), (1, 0), (1, 3)])
    assert (tree.placements[1].ended, tree.placements[1].erased) == (2, None)
    assert [placed.value for placed in tree.standing_after(3)] == [2, 3]
    assert tree.left_behind == [tree.placements[1]]


def test_a_validity_test_that_lifts_digits_is_no_backtracking():
    tree = SearchTree.of(CLUES, [(1, 1), (1, 0), (1, 1), (0, 0), (0, 4), (0, 0)])
    assert writes(tree) == [
        StepKind.PLACE,
        *[StepKind.LIFT, StepKind.PUT_BACK] * 2,
        StepKind.ERASE_CLUE,
    ]
    assert len(tree.placements) == 1


def test_to_lift_one_digit_again_and_again_is_to_try_it_again():
    tree = SearchTree.of(CLUES, [(1, 1), (1, 0)] * 4)
    assert writes(tree)[3:] == [StepKind.BACKTRACK, StepKind.PLACE] * 2 + [StepKind.BACKTRACK]
