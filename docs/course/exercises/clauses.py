from itertools import product

MEANINGS = dict(enumerate(product(range(9), range(9), "123456789"), 1))
"""The row, column and digit of each variable."""


def solve(board):
    """State the board as clauses, and let `pysat.solvers.Minisat22` search."""
    raise NotImplementedError
