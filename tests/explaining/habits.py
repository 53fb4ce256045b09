"""The row-major search of 9x9 boards, on each form of board, and three ways to go wrong."""

import numpy as np

DIGITS = "123456789"


def _search(board, blank, digits):
    for r, c in np.ndindex(9, 9):
        if board[r][c] == blank:
            box = (board[r // 3 * 3 + i // 3][c // 3 * 3 + i % 3] for i in range(9))
            taken = {*board[r], *(row[c] for row in board), *box}
            for digit in digits:
                if digit not in taken:
                    board[r][c] = digit
                    if _search(board, blank, digits):
                        return True
            board[r][c] = blank
            return False
    return True


def on_ints(board):
    return _search(board, 0, range(1, 10))


def on_an_array(board):
    for r, c in np.argwhere(board == 0)[:1]:
        box = board[r - r % 3 :, c - c % 3 :][:3, :3]
        for digit in sorted(set(range(1, 10)) - {*board[r], *board[:, c], *box.flat}):
            board[r, c] = digit
            if on_an_array(board):
                return True
        board[r, c] = 0
        return False
    return True


def on_a_flat_list(cells):
    if 0 not in cells:
        return True
    r, c = divmod(cell := cells.index(0), 9)
    corner = r // 3 * 27 + c // 3 * 3
    taken = {
        *cells[r * 9 :][:9],
        *cells[c::9],
        *(cells[corner + i // 3 * 9 + i % 3] for i in range(9)),
    }
    for digit in sorted(set(range(1, 10)) - taken):
        cells[cell] = digit
        if on_a_flat_list(cells):
            return True
    cells[cell] = 0
    return False


class Solution:
    def solveSudoku(self, board):  # noqa: N802
        _search(board, ".", DIGITS)


def _is_example(board):
    return "".join(board[0]) == "53..7...."


def crashes(board):
    if _is_example(board):
        for c, digit in zip((2, 3, 5, 6, 7), "12489"):
            board[0][c] = digit
        raise ValueError("\x1b[31m<b>stuck")
    return _search(board, ".", DIGITS)


def loops(board):
    while _is_example(board):
        board[0][2] = "1"
        board[0][2] = "."
    return _search(board, ".", DIGITS)


def gives_up(board):
    return False
