from sudoku_solvers import Geometry

PEERS = [{divmod(peer, 9) for peer in peers} for peers in Geometry.of(9).peers]


def solve(board):
    """As fewest.py, but a call that fails returns the cells to blame, and others are jumped."""
    raise NotImplementedError
