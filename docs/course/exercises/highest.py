def solve(board):
    """Backtrack in row-major order with a mask for each unit, highest digit first."""
    raise NotImplementedError
