"""Every solver obeys a rule or declines it."""

import json
from itertools import product

import numpy as np
import pytest

from sudoku_harness import read_puzzles
from sudoku_solvers import (
    BoardError,
    Rules,
    StrictSolver,
    Traits,
    UnsupportedError,
    get_solver,
    solve_many,
)
from sudoku_solvers.board import board_of, board_text, text_of, values_of
from sudoku_solvers.sat import solve_and_count
from sudoku_solvers.sums import digit_sets, implied_sums
from tests.solvers.subjects import HEADLINE, SPECS, each_spec
from tests.solvers.variants import random_puzzle, solutions
from tests.support import grids, public_data

CLASSIC_ONLY = ("generate-and-test", "naive", "bitmask", "mrv")
LIMIT = 6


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


@each_spec(["propagation", "dlx"])
def test_fills_the_largest_latin_square_though_the_search_is_over_a_thousand_calls_deep(spec):
    assert get_solver(spec).solve(board := board_of("." * 35 * 35), rules="latin")
    digits = set("123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    assert all(set(line) == digits for line in [*board, *zip(*board)])


class KnowsOnlyBoxes(StrictSolver):
    def search(self, board, any_name):
        assert isinstance(any_name, Rules)
        return get_solver("dlx").search(board, any_name)


class KnowsEveryRule(KnowsOnlyBoxes):
    traits = Traits(takes_rules=True)


def test_a_subclass_is_given_other_rules_only_if_its_traits_say_that_it_takes_them():
    empty = board_of("." * 16)
    assert KnowsOnlyBoxes().count(empty, 1000) == 288
    assert KnowsEveryRule().count(empty, 1000, rules="diagonal") == 48
    with pytest.raises(UnsupportedError, match="classic Sudoku only, not diagonal"):
        KnowsOnlyBoxes().count(empty, 1000, rules="diagonal")


def test_a_class_that_imports_nothing_states_a_trait_as_an_attribute():
    class Plain:
        incomplete_search = extra = True
        traits = "its own"

    assert Traits.of(Plain) == Traits(incomplete_search=True)
    assert Traits.of(KnowsEveryRule) == Traits(takes_rules=True, keeps_strict_contract=True)


def test_implied_sums_find_the_cell_that_sticks_out_of_a_row():
    cages = [
        {"kind": "cage", "cells": ["r1c1", "r1c2"], "total": 3},
        {"kind": "cage", "cells": ["r1c3", "r1c4", "r2c4"], "total": 9},
    ]
    found = implied_sums(Rules.of(4, markings=cages), 1)
    assert ((7,), (1,), 2) in [(one.cells, one.signs, one.total) for one in found]


@each_spec(["sat", "propagation", "cpsat:model=tuned", "python-constraint:model=tuned"])
def test_implied_sums_lose_no_solution_of_a_whole_killer(spec):
    puzzles = read_puzzles("killer")
    for row in range(3):
        rules, board = puzzles.rules_of(row), puzzles.board(row)
        assert implied_sums(rules, 3) and get_solver(spec).solve(board, rules=rules)
        assert not any(one.is_broken(values_of(board_text(board))) for one in rules.constraints)


@each_spec(["sat", "propagation"])
def test_a_cage_with_too_many_sets_of_digits_to_list_is_still_obeyed(spec):
    digits = Rules.of(20, "latin").geometry.digits
    grid = "".join(digits[row:] + digits[:row] for row in range(20))
    cells = [f"r1c{col}" for col in range(6, 16)]
    for total, solvable in (sum(range(6, 16)), True), (sum(range(6, 16)) + 1, False):
        rules = Rules.of(20, "latin", markings=[{"kind": "cage", "cells": cells, "total": total}])
        assert digit_sets(rules.sums[0], rules) is None
        assert get_solver(spec).solve(board_of("." * 20 + grid[20:]), rules=rules) is solvable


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
