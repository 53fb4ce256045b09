"""Random puzzles under random rules, and those rules restated without the model."""

from itertools import pairwise
from random import Random

LINES = {
    "thermo": lambda a, b, _: a < b,
    "consecutive": lambda a, b, _: abs(a - b) == 1,
    "double": lambda a, b, _: max(a, b) == 2 * min(a, b),
    "whisper": lambda a, b, gap: abs(a - b) >= gap,
}


def marking_holds(marking, grid, size):
    cells = [name[1:].split("c") for name in marking["cells"]]
    digits = [grid[(int(row) - 1) * size + int(col) - 1] for row, col in cells]
    if marking["kind"] in LINES:
        return all(LINES[marking["kind"]](a, b, marking.get("gap")) for a, b in pairwise(digits))
    if marking["kind"] == "arrow":
        return digits[0] == sum(digits[1:])
    distinct = marking["kind"] == "sum" or len(set(digits)) == len(digits)
    return distinct and marking.get("total") in (None, sum(digits))


def cells_agree(record, size, first, second, a, b):
    """Whether two cells may hold these digits, under the regions and the named rules."""
    names, (r, c), (s, d) = record.get("rules", ()), divmod(first, size), divmod(second, size)
    move = sorted([abs(r - s), abs(c - d)])
    if a != b:
        return not ("non-consecutive" in names and move == [0, 1] and abs(a - b) == 1)
    if "regions" in record:
        together = record["regions"][first] == record["regions"][second]
    else:
        together = "latin" not in names and (r // 2, 2 * c // size) == (s // 2, 2 * d // size)
    return not (
        together
        or move[0] == 0
        or ("diagonal" in names and ((r, s) == (c, d) or r + c == s + d == size - 1))
        or ("anti-knight" in names and move == [1, 2])
        or ("anti-king" in names and move == [1, 1])
    )


def solutions(clues, record, size):
    def extend(grid):
        if (cell := len(grid)) == size * size:
            if all(marking_holds(one, grid, size) for one in record.get("constraints", ())):
                yield bytes(grid)
            return
        known = [*enumerate(grid), *((i, v) for i, v in enumerate(clues) if v and i > cell)]
        for digit in [clues[cell]] if clues[cell] else range(1, size + 1):
            if all(cells_agree(record, size, i, cell, v, digit) for i, v in known):
                yield from extend([*grid, digit])

    return extend([])


def random_puzzle(seed):
    """Rules that some grid keeps, for every third seed with one more that it need not."""
    random = Random(seed)
    while True:
        size, record = random.choice([4, 4, 5, 6]), {}
        names = ["diagonal", "anti-knight", "anti-king", "non-consecutive"]
        record["rules"] = random.sample(names, random.choice([0, 0, 1]) if size < 6 else 0)
        if size < 6 and random.random() < 0.3:
            regions = [str(cell // size) for cell in range(size * size)]
            for _ in range(2):
                i, j = random.sample(range(size * size), 2)
                regions[i], regions[j] = regions[j], regions[i]
            record["regions"] = "".join(regions)
        elif size == 5 or random.random() < 0.2:
            record["rules"].append("latin")
        first_row = bytes(random.sample(range(1, size + 1), size)).ljust(size * size, b"\0")
        if grid := next(solutions(first_row, record, size), None):
            break
    record["constraints"] = []
    for _ in range(random.randrange(8)):
        start = random.randrange(size * size - size - 2)
        near = [start, start + 1, start + 2, start + size, start + size + 1]
        cells = random.sample(near, random.choice([2, 2, 3, 4]))
        marking = {
            "kind": random.choice([*LINES, "different", "sum", "cage", "cage", "cage", "arrow"]),
            "cells": [f"r{cell // size + 1}c{cell % size + 1}" for cell in cells],
        }
        if marking["kind"] in ("sum", "cage"):
            marking["total"] = sum(grid[cell] for cell in cells)
        if marking["kind"] == "whisper":
            marking["gap"] = random.choice([2, 3])
        if marking_holds(marking, grid, size):
            record["constraints"].append(marking)
    if seed % 3 == 0:
        kind = random.choice(["thermo", "consecutive", "double", "arrow"])
        record["constraints"].append({"kind": kind, "cells": ["r1c1", "r2c3", "r3c2"]})
    blanks = random.sample(range(size * size), random.choice([0, 3, 10, 13, 16]) + size - 4)
    return bytes(0 if cell in blanks else v for cell, v in enumerate(grid)), record, size
