CELLS = [(r, c) for r in range(9) for c in range(9)]
PEERS = {
    (r, c): {(i, j) for i, j in CELLS if i == r or j == c or (i // 3, j // 3) == (r // 3, c // 3)}
    - {(r, c)}
    for r, c in CELLS
}


def solve(board):
    """Fewest candidates first, then most blank peers. Try the least-constraining digit first."""
    raise NotImplementedError
