"""What a killer solver knows about sums: the digit sets of a cage, and "innies and outies".

A full group of a 9x9 board adds up to 45, and three rows to 135. Take away the cages that lie in
such an area, and the few cells left over have a known sum. A search would need many dead ends to
learn what that one implied sum tells it at once.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice

from sudoku_solvers.rules import Rules, Sum

MOST_DIGIT_SETS = 600
"""Enough for every cage on a board of up to 16x16."""

Terms = dict[int, int]
"""The sign of each cell."""


def digit_sets(constraint: Sum, rules: Rules) -> tuple[int, ...] | None:
    """The sets of digits that make the total, each as a mask with bit 0 for the digit 1.

    None unless the sum is a cage, whose digits must differ, with few enough sets to list.
    """
    if not _is_cage(constraint, rules):
        return None
    return _listed_sets(rules.size, len(constraint.cells), constraint.total)


def implied_sums(rules: Rules, most_cells: int) -> list[Sum]:
    """Sums that every solution keeps, and that the rules do not state.

    A long sum rules out too little to repay its cost, so only a cage may exceed `most_cells`.
    """
    if not (cages := _separate_cages(rules)):
        return []
    seen = {frozenset(zip(one.cells, one.signs)) for one in rules.sums}
    found = []
    for area in areas(rules):
        for terms, total in _left_over(area, cages, rules.size):
            key = frozenset(terms.items())
            if key in seen or not (terms or total):
                continue
            seen.add(key)
            implied = Sum("an implied sum", tuple(terms), tuple(terms.values()), total)
            if len(terms) <= most_cells or digit_sets(implied, rules) is not None:
                found.append(implied)
    return found


@lru_cache(4096)
def _listed_sets(size: int, count: int, total: int) -> tuple[int, ...] | None:
    sets = tuple(islice(_sets(size, count, total), MOST_DIGIT_SETS + 1))
    return sets if len(sets) <= MOST_DIGIT_SETS else None


def _sets(largest: int, count: int, total: int) -> Iterator[int]:
    least = count * (count + 1) // 2
    if count > largest or not least <= total <= least + count * (largest - count):
        return
    if count == 0:
        yield 0
        return
    yield from _sets(largest - 1, count, total)
    for rest in _sets(largest - 1, count - 1, total - largest):
        yield rest | 1 << (largest - 1)


def _is_cage(constraint: Sum, rules: Rules) -> bool:
    cells = constraint.cells
    return (
        1 < len(cells) <= rules.size
        and -1 not in constraint.signs
        and all(second in rules.peers[first] for first, second in combinations(cells, 2))
    )


def _separate_cages(rules: Rules) -> list[Sum]:
    """Sums of plus signs only, no two of which share a cell."""
    cages: list[Sum] = []
    covered: set[int] = set()
    for one in rules.sums:
        if -1 not in one.signs and covered.isdisjoint(one.cells):
            cages.append(one)
            covered.update(one.cells)
    return cages


def areas(rules: Rules) -> Iterator[frozenset[int]]:
    """Unions of full groups that do not overlap: each group, each run of rows or of columns, and
    each two boxes or regions."""
    size = rules.size
    full = [frozenset(group.cells) for group in rules.groups if len(group.cells) == size]
    yield from full
    for lines in full[:size], full[size : 2 * size]:
        for first, last in combinations(range(size), 2):
            yield frozenset().union(*lines[first : last + 1])
    if rules.regions or rules.geometry.has_boxes:
        for boxes in combinations(full[2 * size : 3 * size], 2):
            yield frozenset().union(*boxes)


def _left_over(area: frozenset[int], cages: list[Sum], size: int) -> Iterator[tuple[Terms, int]]:
    """The area less its cages, in three ways: less those wholly inside (innies), less all that
    touch it (outies), and less those mostly inside. A cage's cells outside get a minus sign."""
    touching = [(cage, len(area.intersection(cage.cells))) for cage in cages]
    touching = [(cage, inside) for cage, inside in touching if inside]
    for share_inside in 1, 0, 0.5:
        terms, total = dict.fromkeys(sorted(area), 1), len(area) * (size + 1) // 2
        gone = [cage for cage, inside in touching if inside >= share_inside * len(cage.cells)]
        for cage in gone:
            total -= cage.total
            for cell in cage.cells:
                if not terms.pop(cell, None):
                    terms[cell] = -1
        if gone:
            sign = 1 if 1 in terms.values() else -1
            yield {cell: sign * own for cell, own in terms.items()}, sign * total
