def solve(board):
    """Solve a Latin square by MRV with random ties. Restart after 8 dead ends, then 16..."""
    raise NotImplementedError
