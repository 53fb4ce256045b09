from sudoku_solvers import Geometry

PEERS = [{divmod(peer, 9) for peer in peers} for peers in Geometry.of(9).peers]


def solve(board):
    def candidates(r, c):
        return set("123456789") - {board[i][j] for i, j in PEERS[9 * r + c]}

    def explore():
        """Return None if the board is solved, or else the cells to blame."""
        blanks = [(r, c) for r in range(9) for c in range(9) if board[r][c] == "."]
        if not blanks:
            return None
        r, c = min(blanks, key=lambda cell: len(candidates(*cell)))
        blamed = {(i, j) for i, j in PEERS[9 * r + c] if board[i][j] != "."}
        for digit in sorted(candidates(r, c)):
            board[r][c] = digit
            below = explore()
            if below is None:
                return None
            board[r][c] = "."
            if (r, c) not in below:
                return below  # Jump: no other digit here could help.
            blamed |= below - {(r, c)}
        return blamed

    return explore() is None
