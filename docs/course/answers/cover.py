from collections import Counter
from itertools import chain, product

OPTIONS = {
    (r, c, d): {("cell", r, c), ("row", r, d), ("column", c, d), ("box", r // 3, c // 3, d)}
    for r, c, d in product(range(9), range(9), "123456789")
}
ITEMS = set().union(*OPTIONS.values())


def covers(items, options):
    """Yield each exact cover of a set of items. `options` maps a name to a set of items."""
    if not items:
        yield []
        return
    counts = Counter(chain(*options.values()))
    item = min(items, key=counts.__getitem__)
    for name, covered in options.items():
        if item in covered:
            rest = {other: its for other, its in options.items() if its.isdisjoint(covered)}
            for cover in covers(items - covered, rest):
                yield [name, *cover]


def solve(board):
    # A clue is an option that has been chosen already.
    done = set().union(*(items for (r, c, d), items in OPTIONS.items() if board[r][c] == d))
    options = {name: items for name, items in OPTIONS.items() if items.isdisjoint(done)}
    for cover in covers(ITEMS - done, options):
        for r, c, digit in cover:
            board[r][c] = digit
        return True
    return False
