from itertools import product

UNITS = (
    [[(r, c) for c in range(9)] for r in range(9)]
    + [[(r, c) for r in range(9)] for c in range(9)]
    + [[(r + i // 3, c + i % 3) for i in range(9)] for r in (0, 3, 6) for c in (0, 3, 6)]
)


def solve(board):
    def domain(cell):
        taken = {board[r][c] for unit in UNITS if cell in unit for r, c in unit}
        return [digit for digit in "123456789" if digit not in taken]

    blanks = [(r, c) for r in range(9) for c in range(9) if board[r][c] == "."]
    for digits in product(*map(domain, blanks)):
        for (r, c), digit in zip(blanks, digits):
            board[r][c] = digit
        if all(len({board[r][c] for r, c in unit}) == 9 for unit in UNITS):
            return True
    return False
