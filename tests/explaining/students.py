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
