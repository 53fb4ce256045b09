def solve(board):
    """Backtrack in row-major order. Try the digits in the order in which the clues show them."""
    raise NotImplementedError
