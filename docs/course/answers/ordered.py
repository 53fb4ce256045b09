CELLS = [(r, c) for r in range(9) for c in range(9)]
PEERS = {
    (r, c): {(i, j) for i, j in CELLS if i == r or j == c or (i // 3, j // 3) == (r // 3, c // 3)}
    - {(r, c)}
    for r, c in CELLS
}


def solve(board):
    left = {
        (r, c): set("123456789") - {board[i][j] for i, j in PEERS[r, c]}
        for r, c in CELLS
        if board[r][c] == "."
    }
    if not left:
        return True

    def degree(cell):
        return sum(peer in left for peer in PEERS[cell])

    def losses(digit):
        return sum(digit in left.get(peer, ()) for peer in PEERS[r, c])

    r, c = min(left, key=lambda cell: (len(left[cell]), -degree(cell)))
    for digit in sorted(sorted(left[r, c]), key=losses):
        board[r][c] = digit
        if solve(board):
            return True
        board[r][c] = "."
    return False
