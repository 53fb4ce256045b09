"""Every solver obeys a rule or declines it. The rules are restated here, without the model."""

import json
from itertools import pairwise, product
from random import Random

import numpy as np
import pytest

from sudoku_harness import read_puzzles
from sudoku_solvers import BoardError, Rules, UnsupportedError, get_solver, solve_many
from sudoku_solvers.board import board_of, board_text, text_of, values_of
from sudoku_solvers.front_door import FrontDoor, StrictSolver
from sudoku_solvers.sat import solve_and_count
from sudoku_solvers.sums import implied_sums
from tests.solvers.subjects import HEADLINE, SPECS, each_spec
from tests.support import grids, public_data

CLASSIC_ONLY = ("generate-and-test", "naive", "bitmask", "mrv")
LIMIT = 6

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
    """Rules that some grid keeps, at times with one marking that it need not; and some clues."""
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
            marking["total"] = sum(grid[cell] for cell in cells) + (random.random() < 0.05)
        if marking["kind"] == "whisper":
            marking["gap"] = random.choice([2, 3])
        wrong_but_no_clash = marking["kind"] not in ("different", "cage") and random.random() < 0.1
        if wrong_but_no_clash or marking_holds(marking, grid, size):
            record["constraints"].append(marking)
    blanks = random.sample(range(size * size), random.choice([0, 3, 10, 13, 16]) + size - 4)
    return bytes(0 if cell in blanks else v for cell, v in enumerate(grid)), record, size


def declines(spec, rules):
    if spec in CLASSIC_ONLY:
        return not rules.is_classic
    return spec == "dlx" and bool(rules.sums or rules.allowed_pairs)


@pytest.mark.parametrize("seed", range(30))
def test_every_solver_agrees_with_the_plain_rules_or_declines(seed):
    clues, record, size = random_puzzle(seed)
    rules, found = Rules.from_record(record, size), set(solutions(clues, record, size))
    for spec in set(SPECS) - {"generate-and-test"}:
        solver, board = get_solver(spec), board_of(text_of(clues))
        if declines(spec, rules):
            with pytest.raises(UnsupportedError):
                solver.solve(board, rules=rules)
            continue
        assert solver.count(board, LIMIT, rules=rules) == min(LIMIT, len(found)), spec
        assert solver.solve(board, rules=rules) is bool(found), spec
        assert values_of(board_text(board)) in (found or {clues}), spec


@each_spec(HEADLINE)
@pytest.mark.parametrize(("rule", "count"), [("diagonal", 48), ("latin", 576), ("anti-knight", 24)])
def test_counts_the_grids_of_the_empty_4x4(spec, rule, count):
    if spec in CLASSIC_ONLY:
        with pytest.raises(UnsupportedError, match=f"classic Sudoku only, not {rule}"):
            get_solver(spec).count(board_of("." * 16), 1000, rules=rule)
    else:
        assert get_solver(spec).count(board_of("." * 16), 1000, rules=rule) == count


@each_spec([spec for spec in HEADLINE if spec not in (*CLASSIC_ONLY, "dlx")])
@pytest.mark.parametrize(
    "marking",
    [
        *({"kind": "cage", "cells": ["r1c1"], "total": total} for total in (0, 5)),
        *({"kind": "cage", "cells": ["r1c1", "r1c2"], "total": t} for t in (-3, 2, 8, 10**30)),
        {"kind": "whisper", "cells": ["r1c1", "r1c2"], "gap": 4},
    ],
    ids=json.dumps,
)
def test_a_marking_that_cannot_hold_makes_a_puzzle_unsolvable(spec, marking):
    rules = Rules.of(4, markings=[marking, {"kind": "sum", "cells": ["r1c1", "r4c4"], "total": 5}])
    assert get_solver(spec).solve(board_of("." * 16), rules=rules) is False


def test_clues_that_repeat_in_any_group_are_refused_by_its_name():
    with pytest.raises(BoardError, match=r"1 at r1c1 and r4c4 \(the diagonal from r1c1\)"):
        get_solver("simd").solve(board_of("1" + "." * 14 + "1"), rules="diagonal")


@each_spec(["propagation:variable=static,inference=none", "sat"])
def test_solves_the_largest_latin_square_however_deep_the_search(spec):
    digits = Rules.of(35, "latin").geometry.digits
    grid = "".join(digits[row:] + digits[:row] for row in range(35))
    # Each row is free to start with its own lowest digits, so the search never goes back.
    blanks = 35 if spec == "sat" else 34
    puzzle = grid[: 35 * 35 - blanks] + "." * blanks
    assert get_solver(spec).solve(board := board_of(puzzle), rules="latin")
    assert board_text(board) == grid


class KnowsOnlyBoxes(StrictSolver):
    def search(self, board, geometry):
        return get_solver("mrv").search(board, geometry)


class Overrides(type(get_solver("dlx"))):
    search = KnowsOnlyBoxes.search


class CountsWithoutRules(FrontDoor):
    def fill(self, board, rules, clues):
        return False

    def tally(self, geometry, clues, limit):
        return 0


@pytest.mark.parametrize("solver", [KnowsOnlyBoxes(), Overrides(), CountsWithoutRules()])
def test_a_subclass_that_does_not_ask_for_the_rules_is_never_given_any(solver):
    with pytest.raises(UnsupportedError, match="classic Sudoku only, not diagonal"):
        solver.count(board_of("." * 16), 1000, rules="diagonal")


def test_implied_sums_find_the_cell_that_sticks_out_of_a_row():
    cages = [
        {"kind": "cage", "cells": ["r1c1", "r1c2"], "total": 3},
        {"kind": "cage", "cells": ["r1c3", "r1c4", "r2c4"], "total": 9},
    ]
    found = implied_sums(Rules.of(4, markings=cages), 1)
    assert ((7,), (1,), 2) in [(one.cells, one.signs, one.total) for one in found]


def test_solve_many_takes_names_or_rules_for_all_rows_or_for_each():
    empty, each = grids(*["." * 16] * 2), [Rules.of(4, "latin"), Rules.of(4, "anti-knight")]
    assert solve_many(empty, 999, rules="diagonal")[1].tolist() == [48, 48]
    assert solve_many(empty, 999, rules=each[0])[1].tolist() == [576, 576]
    assert solve_many(empty, 999, rules=each)[1].tolist() == [576, 24]
    with pytest.raises(BoardError, match="2 puzzles, but rules for 1"):
        solve_many(empty, rules=each[:1])


def test_solve_many_obeys_a_set_s_own_rules_and_adds_names_to_them():
    cage = {"kind": "cage", "cells": ["r1c1"], "total": 1}
    puzzles = read_puzzles([{"puzzle": "." * 16, "constraints": [cage]}, {"puzzle": "." * 16}])
    assert solve_many(puzzles, 999)[1].tolist() == [288 // 4, 288]
    assert solve_many(puzzles, 999, rules="diagonal")[1].tolist() == [48 // 4, 48]
    assert solve_many(puzzles.select(np.array([1, 0])), 999)[1].tolist() == [288, 288 // 4]
    with pytest.raises(BoardError, match="have rules already"):
        solve_many(puzzles, rules=Rules.of(4))


def test_a_9x9_with_rules_does_not_go_to_the_classic_lanes():
    (solution,), _ = solve_many(grids("." * 81), rules="windoku,diagonal")
    square = solution.reshape(9, 9)
    windows = [square[r : r + 3, c : c + 3] for r, c in product((1, 5), repeat=2)]
    for group in square.diagonal(), square[::-1].diagonal(), *windows:
        assert sorted(group.flat) == list(range(1, 10))


@pytest.mark.parametrize(
    ("name", "step"), [("killer_9x9.jsonl", 60), ("jigsaw_4_to_9.jsonl", 10), ("variants.jsonl", 9)]
)
def test_gives_the_stated_answers_of_public_puzzles(name, step):
    for record in map(json.loads, public_data(f"rules/{name}").read_text().splitlines()[::step]):
        rules = Rules.from_record(record, round(len(record["puzzle"]) ** 0.5))
        solution, count = solve_and_count(values_of(record["puzzle"]), rules, 2)
        assert (text_of(solution), count) == (record["solution"], 1)
