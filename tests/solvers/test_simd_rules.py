"""The lanes at other sizes and under other rules, held to `sat` and to published answers."""

import json
import subprocess
import sys
from itertools import product
from random import Random

import numpy as np
import pytest

from sudoku_harness.judging.faults import are_solutions
from sudoku_harness.judging.rules import is_solution
from sudoku_harness.puzzles import read_puzzles, read_sets
from sudoku_solvers import STOPPED, AllDifferent, AllowedPairs, Geometry, Rules, solve_many
from sudoku_solvers.board import text_of
from sudoku_solvers.rules import Marking
from sudoku_solvers.rules.definitions import NAMED_RULES
from sudoku_solvers.sat import solve_and_count
from sudoku_solvers.simd import general_driver
from tests.solvers.variants import random_puzzle
from tests.support import EXAMPLE, INKALA, TRAPS, grids, public_data


def as_array(*boards):
    return np.array([list(board) for board in boards], np.uint8)


def full_grid(rules):
    return solve_many(np.zeros((1, rules.geometry.cells), np.uint8), rules=rules)[0][0]


def parts_of(grid, count, least, most):
    """Boards with between two shares of the grid's cells, every third with one clue spoiled."""
    random = np.random.default_rng(count)
    boards = grid * (random.random((count, len(grid))) < random.uniform(least, most, (count, 1)))
    for board in boards[::3]:
        board[random.integers(len(grid))] = random.integers(1, grid.max() + 1)
    return boards


def random_cages(grid, size, random):
    """Sums over runs of cells that cover the board. Those whose digits differ are cages."""
    order = list(range(size * size))
    if random.random() < 0.5:
        order.sort(key=lambda cell: (cell // size // 2, cell % size))
    while order:
        length = random.choice([1, 2, 2, 3, 3, 4, 5])
        cells, order = tuple(order[:length]), order[length:]
        digits = [int(grid[cell]) for cell in cells]
        kind = "cage" if len(set(digits)) == len(digits) and random.random() < 0.8 else "sum"
        yield Marking(kind, cells, sum(digits) + (random.random() < 0.01))


def assert_agrees_with_sat(boards, rules, limit):
    solutions, counts = solve_many(boards, limit, rules=rules)
    assert counts.tolist() == [solve_and_count(bytes(one), rules, limit)[1] for one in boards]
    assert (is_solution(boards, solutions, rules) == (counts > 0)).all()
    assert not solutions[counts == 0].any()
    return counts.tolist()


def test_agrees_with_sat_under_random_rules():
    counts = []
    for seed in range(150):
        clues, record, size = random_puzzle(seed)
        boards = as_array(clues, clues[:size].ljust(len(clues), b"\0"))
        counts += assert_agrees_with_sat(boards, Rules.from_record(record, size), 20)
    assert {0, 1, 2, 20} <= set(counts)


@pytest.mark.parametrize(
    ("size", "names", "count", "given"),
    [
        (5, "latin", 20, 0),
        (6, "", 20, 0),
        (9, "diagonal", 8, 0.1),
        (16, "", 2, 0.4),
        (18, "", 2, 0.5),
    ],
)
def test_agrees_with_sat_on_random_killers(size, names, count, given):
    random, grid = Random(size), full_grid(Rules.of(size, names))
    for _ in range(count):
        rules = Rules.of(size, names, markings=[*random_cages(grid, size, random)])
        board = [digit * (random.random() < given) for digit in grid]
        assert_agrees_with_sat(as_array(board), rules, 10)


@pytest.mark.parametrize(
    ("size", "names"),
    [(4, ""), (8, ""), (9, "windoku"), (12, "anti-king"), (16, ""), (20, ""), (31, "latin")],
)
def test_agrees_with_sat_at_each_size(size, names):
    rules = Rules.of(size, names)
    least = 0.3 if size < 16 else 0.5 if size < 31 else 0.75
    boards = parts_of(full_grid(rules), 400 // size, least, least + 0.15)
    assert {0, 5} <= set(assert_agrees_with_sat(boards, rules, 5))


@pytest.mark.parametrize("size", [16, 25])
def test_the_highest_digit_takes_part_in_sums_and_pairs(size):
    markings = [
        Marking("arrow", (0, 1, 2)),
        Marking("cage", (1, 2, 3), size + 1),
        Marking("thermo", (4, 0)),
        Marking("double", (size, 0)),
    ]
    board = np.zeros((1, size * size), np.uint8)
    board[0, 4] = size - 1
    solutions, counts = solve_many(board, rules=Rules.of(size, markings=markings))
    assert counts.tolist() == [size == 16]  # 25 is no digit's double.
    solutions, counts = solve_many(board, rules=(rules := Rules.of(size, markings=markings[:3])))
    assert is_solution(board, solutions, rules).all()
    assert solutions[0, 0] == size


@pytest.mark.parametrize("kind", ["sum", "cage"])
@pytest.mark.parametrize("total", [-(10**30), -1, 0, 1, 19, 65536 + 5, 10**30])
def test_a_total_out_of_reach_has_no_solution(kind, total):
    rules = Rules.of(9, markings=[Marking(kind, (0, 40), total)])
    assert solve_many(grids("." * 81), rules=rules)[1].tolist() == [0]


@pytest.mark.parametrize(("size", "names", "count"), [(4, "", 288), (5, "latin", 161_280)])
def test_counts_every_grid(size, names, count):
    empty = np.zeros((2, size * size), np.uint8)
    assert solve_many(empty, 10**6, rules=names, threads=1)[1].tolist() == [count] * 2


@pytest.mark.parametrize(("size", "names"), [(6, ""), (9, "diagonal"), (18, "latin")])
def test_a_solution_depends_on_its_puzzle_alone(size, names):
    rules = Rules.of(size, names)
    boards = parts_of(full_grid(rules), 70, 0.1, 0.7)
    alone = np.concatenate([solve_many(board[None], rules=rules)[0] for board in boards])
    for limit, threads in (1, 1), (2, 3), (50, 2):
        assert (solve_many(boards, limit, rules=rules, threads=threads)[0] == alone).all()
    assert (solve_many(boards[::-1], 2, rules=[rules] * 70)[0][::-1] == alone).all()


def test_a_classic_puzzle_among_others_gets_its_usual_solution():
    empty = grids("." * 81, "." * 81)
    mixed = solve_many(empty, rules=[Rules.of(9), Rules.of(9, "diagonal")])[0]
    assert (mixed[0] == solve_many(empty)[0][0]).all()


def test_sat_settles_what_the_lanes_are_bad_at(monkeypatch):
    """With turns this short, `sat` finds some first solutions and finishes some counts."""
    monkeypatch.setattr(general_driver, "_ROUNDS", 12)
    monkeypatch.setattr(general_driver, "_CONFLICTS", 12)
    monkeypatch.setattr(general_driver, "_PATIENCE", 3)
    monkeypatch.setattr(general_driver, "_workspace", general_driver._Workspace())
    rules = Rules.of(9, markings=[Marking("different", (0, 1))])
    boards = np.concatenate([grids(*TRAPS), parts_of(full_grid(rules), 30, 0.2, 0.4)])
    assert_agrees_with_sat(boards, rules, 40)
    first = solve_many(boards, rules=rules)[0]
    assert (solve_many(boards, 40, rules=rules)[0] == first).all()
    by_sat = [
        solve_and_count(bytes(one), rules, 1)[0] == bytes(own) for one, own in zip(boards, first)
    ]
    assert any(by_sat[: len(TRAPS)])


def test_the_first_solution_stands_when_sat_finishes_the_count(monkeypatch):
    empty = np.zeros((1, 16), np.uint8)
    first = solve_many(empty)[0]
    assert solve_and_count(bytes(16), Rules.of(4), 1)[0] != first.tobytes()
    monkeypatch.setattr(general_driver, "_ROUNDS", 30)
    monkeypatch.setattr(general_driver, "_CONFLICTS", 10**6)
    monkeypatch.setattr(general_driver, "_workspace", general_driver._Workspace())
    solutions, counts = solve_many(empty, 1000)
    assert (solutions == first).all()
    assert counts.tolist() == [288]


@pytest.mark.parametrize("limit", [1, 2, 1000])
def test_settles_every_trap_under_other_rules(limit):
    rules = Rules.of(9, markings=[Marking("different", (0, 1))])
    counts = solve_many(grids(*TRAPS), limit, rules=rules, timeout=60)[1]
    assert counts.tolist() == [limit if count else 0 for count in TRAPS.values()]


def test_a_count_that_runs_out_of_time_alone_is_stopped():
    solutions, counts = solve_many(grids("." * 81), 10**15, rules="diagonal", timeout=0.05)
    assert counts.tolist() == [STOPPED]
    assert not solutions.any()


def test_rules_that_the_lanes_have_no_room_for_go_to_sat():
    cyclic = (np.arange(33)[:, None] + np.arange(33)).reshape(1, -1) % 33 + 1
    assert (solve_many(cyclic * (cyclic > 1), 2, rules="latin")[0] == cyclic).all()
    rules = Rules.of(9, markings=[Marking("cage", (0, 1, 2, 9, 10), 25)] * 2000)
    assert general_driver._workspace.loaded_with(rules) is None
    rules = Rules.of(9, markings=[Marking("whisper", (0, 1) * 50, gap=1)] * 60)
    assert general_driver._workspace.loaded_with(rules) is None
    assert solve_many(grids(EXAMPLE, INKALA), 2, rules=rules)[1].tolist() == [1, 1]


def test_a_few_puzzles_under_other_rules_do_not_wait_for_numba():
    code = (
        "import sys; from sudoku_harness import read_puzzles\n"
        "from sudoku_harness.judging.references import references\n"
        "for name in 'killer', '16x16':\n"
        "    assert references(read_puzzles(name).select(slice(2))).counts.tolist() == [1, 1]\n"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("name", ["variants", "killer_6x6", "killer_9x9", "jigsaw_4_to_9"])
def test_gives_the_answers_of_the_public_records(name):
    records = [*map(json.loads, public_data(f"rules/{name}.jsonl").read_text().splitlines())]
    answers = {}
    for puzzles in read_sets(public_data(f"rules/{name}.jsonl"))[0]:
        solutions, counts = solve_many(puzzles, 2)
        assert are_solutions(puzzles, solutions).all()
        answers[puzzles.geometry.cells] = iter(zip(solutions, counts))
    for record in records:
        solution, count = next(answers[len(record["puzzle"])])
        assert count == record.get("count", 1)
        assert count > 1 or record.get("solution") in (None, text_of(solution))


@pytest.mark.parametrize("name", ["killer_tarek", "killer_sumocue", "killer_hardest"])
def test_gives_the_solutions_of_the_public_killers(name):
    solutions, counts = solve_many(read_puzzles(public_data(f"rules/{name}.txt")), 2)
    assert (counts == 1).all()
    assert [*map(text_of, solutions)] == public_data(f"rules/{name}.solutions").read_text().split()


@pytest.mark.parametrize(
    ("name", "rules", "limit"),
    [
        ("sets/4x4.txt", None, 2),
        ("sets/16x16.txt", None, 2),
        ("sets/16x16_top44.txt", None, 2),
        ("rules/diagonal_9x9.txt", "diagonal", 2),
        ("rules/jigsaw_9x9.txt", None, 2),
        ("rules/16x16_by_share.csv", None, 1),
        ("rules/25x25_by_share.csv", None, 1),
        ("rules/qwh.order5.holes10.pls", None, 1),
        ("rules/qwh.order18.holes120.pls", None, 1),
        ("rules/qwh.order30.holes316.pls", None, 1),
    ],
)
def test_solves_the_other_public_sets(name, rules, limit):
    puzzles = read_puzzles(public_data(name), rules=rules)
    solutions, counts = solve_many(puzzles, limit)
    assert (counts == 1).all()
    assert are_solutions(puzzles, solutions).all()


@pytest.mark.parametrize("seed", range(24))
def test_agrees_with_sat_under_a_random_rule_of_moves(seed, monkeypatch):
    """Each cell is tied to those that two moves lead to: by a table of pairs, and by differing."""
    random = Random(seed)
    size, name = random.choice([4, 6]), f"moves-{seed}"
    pairs = frozenset(
        pair for pair in product(range(1, size + 1), repeat=2) if random.random() < 0.9
    )
    paired, different = random.sample(range(1, 3 * size), 2)

    def moves(geometry):
        for cell in range(0, geometry.cells - 3 * size, 2):
            yield AllowedPairs(name, (cell, cell + paired), pairs, "fit")
            yield AllDifferent(name, (cell, cell + different))

    monkeypatch.setitem(NAMED_RULES, name, moves)
    rules = Rules(Geometry.without_boxes(size), ("latin", name))
    if seed % 3:
        rules = Rules(Geometry.of(size), (name,))
    boards = parts_of(full_grid(Rules.of(size)), 6, 0, 0.3)
    boards[0] = 0
    assert max(assert_agrees_with_sat(boards, rules, 300)) > 0
