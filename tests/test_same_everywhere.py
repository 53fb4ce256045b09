"""What must not depend on the processor. The checksums are from x86-64; `make test-arm` runs these
tests on ARM."""

import json
from pathlib import Path
from zlib import crc32

import numpy as np
import pytest

from sudoku_harness import check, compare, generate, read_puzzles
from sudoku_harness.checking.generated.batches import Scope, rules_batch
from sudoku_harness.judging.faults import are_solutions
from sudoku_solvers import solve_many


@pytest.mark.parametrize("name", ["hard", "4x4", "16x16", "diagonal", "jigsaw", "killer"])
def test_the_lanes_find_the_one_solution(name):
    puzzles = read_puzzles(name)
    solutions, counts = solve_many(puzzles, limit=2)
    assert (counts == 1).all()
    assert are_solutions(puzzles, solutions).all()


@pytest.mark.parametrize(
    ("rules", "checksum"),
    [(None, 302956443), ("anti-knight", 3367227237), ("non-consecutive", 1295346348)],
)
def test_the_lanes_choose_the_same_one_of_many_solutions(rules, checksum):
    solutions, _ = solve_many(np.zeros((1, 81), np.uint8), rules=rules)
    assert crc32(solutions) == checksum


def test_a_seed_gives_the_same_puzzles():
    assert crc32(generate(20, seed=1).puzzles) == 93124086


def test_a_seed_gives_a_check_the_same_boards():
    batches = [rules_batch(Scope(takes_rules=True, any_count=True), each) for each in range(24)]
    boards = [(each.puzzles.tolist(), each.rules_of(0).to_record()) for each in batches]
    assert crc32(json.dumps(boards).encode()) == 3407549650


def test_workers_run_and_their_answers_are_judged():
    Path("lazy.py").write_text("def solve(board):\n    return True")
    assert not check("lazy.py", "4x4", suite=False, board="chars").passed
    assert compare(["sat", "cpsat"], "4x4", sample=2, rounds=1, timeout=60).passed
