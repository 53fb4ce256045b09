"""Solvers as users write them: one search, with different habits of writing to the board."""

import copy
from math import isqrt


def blanks(board):
    return [(r, c) for r, row in enumerate(board) for c, held in enumerate(row) if held == "."]


def digits(board):
    return "123456789"[: len(board)]


def fits(board, r, c, digit):
    side = isqrt(len(board))
    top, left = r - r % side, c - c % side
    return not any(
        (i, j) != (r, c) and board[i][j] == digit
        for k in range(len(board))
        for i, j in ((r, k), (k, c), (top + k // side, left + k % side))
    )


def textbook(board):
    for r, c in blanks(board)[:1]:
        for digit in digits(board):
            if fits(board, r, c, digit):
                board[r][c] = digit
                if textbook(board):
                    return True
                board[r][c] = "."
        return False
    return True


def erases_after_the_loop(board):
    for r, c in blanks(board)[:1]:
        for digit in digits(board):
            if fits(board, r, c, digit):
                board[r][c] = digit
                if erases_after_the_loop(board):
                    return True
        board[r][c] = "."
        return False
    return True


def writes_before_testing(board):
    for r, c in blanks(board)[:1]:
        for digit in digits(board):
            board[r][c] = digit
            if fits(board, r, c, digit) and writes_before_testing(board):
                return True
        board[r][c] = "."
        return False
    return True


def restores_by_slices(board):
    saved = copy.deepcopy(board)
    for r, c in blanks(board)[:1]:
        for digit in digits(board):
            if fits(board, r, c, digit):
                board[r][c] = digit
                if restores_by_slices(board):
                    return True
                board[r][:] = saved[r]
        return False
    return True


def _solved_copy(board):
    solved = copy.deepcopy(board)
    textbook(solved)
    return solved


def writes_only_on_success(board):
    solved = _solved_copy(board)
    for r, c in reversed(blanks(board)):
        board[r][c] = solved[r][c]


def rebinds_rows(board):
    for r, row in enumerate(_solved_copy(board)):
        board[r] = row


def writes_slices(board):
    for r, row in enumerate(_solved_copy(board)):
        board[r][:] = row


def returns_a_copy(board):
    return _solved_copy(board)


def ignores_boxes(board):
    for r, c in blanks(board):
        taken = {*board[r], *(row[c] for row in board)}
        board[r][c] = next((digit for digit in digits(board) if digit not in taken), ".")


def restores_cell_by_cell(board):
    """Fills every single after a guess, and takes them back in row order."""
    before = blanks(board)
    for r, c in before:
        if len(fitting := [d for d in digits(board) if fits(board, r, c, d)]) == 1:
            board[r][c] = fitting[0]
    if not blanks(board):
        return True
    r, c = blanks(board)[0]
    for digit in [d for d in digits(board) if fits(board, r, c, d)]:
        board[r][c] = digit
        if restores_cell_by_cell(board):
            return True
    for r, c in before:
        board[r][c] = "."
    return False


def _test_by_lifting(board):
    for r, row in enumerate(board):
        for c, held in enumerate(row):
            if held != ".":
                board[r][c] = "."
                assert fits(board, r, c, held)
                board[r][c] = held


def validates_by_lifting(board):
    _test_by_lifting(board)
    textbook(board)
    _test_by_lifting(board)


def validates_a_copied_answer(board):
    writes_only_on_success(board)
    _test_by_lifting(board)


def follows_up_on_a_copy(board):
    r, c = blanks(board)[0]
    for digit in [d for d in digits(board) if fits(board, r, c, d)]:
        board[r][c] = digit
        if textbook(trial := [row[:] for row in board]):
            for r, c in blanks(board):
                board[r][c] = trial[r][c]
            return True
    return False


def restores_by_rebinding(board):
    for r, c in blanks(board)[:1]:
        for digit in [d for d in digits(board) if fits(board, r, c, d)]:
            saved = board[r][:]
            board[r][c] = digit
            if restores_by_rebinding(board):
                return True
            board[r] = saved
        return False
    return True


def pops_and_inserts(board):
    solved = _solved_copy(board)
    for r, c in blanks(board):
        board[r].pop(c)
        board[r].insert(c, solved[r][c])


def never_erases(board):
    for r, c in blanks(board)[:1]:
        for digit in digits(board):
            if fits(board, r, c, digit):
                board[r][c] = digit
                if never_erases(board):
                    return True
        return False
    return True


def never_stops(board):
    """Takes a solution back like any dead end."""
    for r, c in blanks(board)[:1]:
        for digit in [d for d in digits(board) if fits(board, r, c, d)]:
            board[r][c] = digit
            never_stops(board)
            board[r][c] = "."


def overwrites_clues(board):
    for r, row in enumerate(("1234", "3412", "2143", "4321")):
        for c, digit in enumerate(row):
            board[r][c] = digit


def confuses_boxes(board):
    """Takes the boxes with the same `r // 3 + c // 3` for one."""
    for r, c in blanks(board)[:1]:
        cells = ((i, j) for i in range(9) for j in range(9))
        taken = {board[i][j] for i, j in cells if i // 3 + j // 3 == r // 3 + c // 3}
        for digit in [d for d in digits(board) if d not in taken and fits(board, r, c, d)]:
            board[r][c] = digit
            if confuses_boxes(board):
                return True
            board[r][c] = "."
        return False
    return True


def obeys_rules(board, rules):
    def is_legal():
        values = [digits(board).find(held) + 1 for row in board for held in row]
        return not any(constraint.is_broken(values) for constraint in rules.constraints)

    for r, c in blanks(board)[:1]:
        for digit in digits(board):
            board[r][c] = digit
            if is_legal() and obeys_rules(board, rules):
                return True
        board[r][c] = "."
        return False
    return True
