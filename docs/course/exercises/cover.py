from collections import Counter
from itertools import chain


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
    """State the board as items and options, and write the first of their `covers` on it."""
    raise NotImplementedError
