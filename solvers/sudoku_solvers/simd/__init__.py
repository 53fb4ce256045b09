def solve_many(*a, **k):
    raise NotImplementedError("being written")
