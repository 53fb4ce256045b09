def candidates(board, r, c):
    box = [board[r - r % 3 + i // 3][c - c % 3 + i % 3] for i in range(9)]
    return set("123456789").difference(board[r], [row[c] for row in board], box)


def solve(board):
    blanks = [(r, c) for r in range(9) for c in range(9) if board[r][c] == "."]
    if not blanks:
        return True
    r, c = min(blanks, key=lambda cell: len(candidates(board, *cell)))
    for digit in sorted(candidates(board, r, c)):
        board[r][c] = digit
        if solve(board):
            return True
        board[r][c] = "."
    return False
