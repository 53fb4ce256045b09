from sudoku_solvers import Geometry

PEERS = [[divmod(peer, 9) for peer in peers] for peers in Geometry.of(9).peers]


def solve(board):
    """Fill every blank, then give cells in conflict the digit with the fewest conflicts."""
    raise NotImplementedError
