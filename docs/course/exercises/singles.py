DIGITS = set("123456789")
UNITS = (
    [[(r, c) for c in range(9)] for r in range(9)]
    + [[(r, c) for r in range(9)] for c in range(9)]
    + [[(r + i // 3, c + i % 3) for i in range(9)] for r in (0, 3, 6) for c in (0, 3, 6)]
)


def candidates(board):
    left = {(r, c): set(DIGITS) for r in range(9) for c in range(9) if board[r][c] == "."}
    for unit in UNITS:
        held = {board[r][c] for r, c in unit}
        for cell in left.keys() & unit:
            left[cell] -= held
    return left


def solve(board):
    """Place naked and hidden singles before each guess, and take them back if it fails."""
    raise NotImplementedError
