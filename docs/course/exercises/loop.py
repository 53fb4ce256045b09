def solve(board):
    """Backtrack in row-major order, lowest digit first, in one loop and with no recursion."""
    raise NotImplementedError
