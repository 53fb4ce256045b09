def candidates(board, r, c):
    box = [board[r - r % 3 + i // 3][c - c % 3 + i % 3] for i in range(9)]
    return set("123456789").difference(board[r], [row[c] for row in board], box)


def solve(board):
    """Backtrack, always on the first of the blanks with the fewest candidates."""
    raise NotImplementedError
