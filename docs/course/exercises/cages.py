def fillings(cage):
    """Each way to put different digits in `cage.cells` that add up to `cage.total`."""
    raise NotImplementedError


def solve(board, rules):
    """Search with MRV, and before each guess narrow the domains and each cage's fillings."""
    raise NotImplementedError
