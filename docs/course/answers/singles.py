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


def find_single(left):
    for cell, digits in left.items():
        if len(digits) == 1:
            return cell, min(digits)
    for unit in UNITS:
        for digit in sorted(DIGITS):
            places = [cell for cell in unit if digit in left.get(cell, ())]
            if len(places) == 1:
                return places[0], digit
    return None


def solve(board):
    trail, left = [], candidates(board)
    while all(left.values()) and (single := find_single(left)):
        (r, c), digit = single
        board[r][c] = digit
        trail.append((r, c))
        left = candidates(board)
    if not left:
        return True
    r, c = min(left, key=lambda cell: len(left[cell]))
    for digit in sorted(left[r, c]):
        board[r][c] = digit
        if solve(board):
            return True
        board[r][c] = "."
    for r, c in reversed(trail):
        board[r][c] = "."
    return False
