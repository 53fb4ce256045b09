from random import Random

from sudoku_solvers import Geometry

PEERS = [[divmod(peer, 9) for peer in peers] for peers in Geometry.of(9).peers]


def solve(board):
    random = Random(0)

    def conflicts(r, c, digit):
        return sum(board[i][j] == digit for i, j in PEERS[9 * r + c])

    blanks = [(r, c) for r in range(9) for c in range(9) if board[r][c] == "."]
    domains = {cell: [d for d in "123456789" if not conflicts(*cell, d)] for cell in blanks}
    for r, c in blanks:
        board[r][c] = random.choice(domains[r, c])
    while in_conflict := [(r, c) for r, c in blanks if conflicts(r, c, board[r][c])]:
        r, c = random.choice(in_conflict)
        digits = domains[r, c]
        if random.random() >= 0.05:
            fewest = min(conflicts(r, c, digit) for digit in digits)
            digits = [digit for digit in digits if conflicts(r, c, digit) == fewest]
        board[r][c] = random.choice(digits)
    return True
