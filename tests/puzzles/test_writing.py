"""Whatever the product writes, it reads back the same."""

from dataclasses import replace

import numpy as np
import pytest

from sudoku_harness import compare, read_puzzles, solve
from sudoku_harness.puzzles import PuzzleSet, as_argument, as_file, as_records, built_in_set
from sudoku_solvers import Rules
from tests.puzzles.forms import pattern, saved
from tests.support import EXAMPLE, grids

SHARED_RULES = [
    *(Rules.of(size) for size in (4, 6, 9, 12, 16, 25)),
    *(Rules.of(size, "latin") for size in (4, 5, 9, 16, 35)),
    Rules.of(6, box=(3, 2)),
    Rules.of(12, "diagonal", (6, 2)),
    Rules.of(9, "anti-king,windoku"),
]


def random_boards(rules, random, count=40):
    """From empty to full, and with clues that may clash, as the boards of failed attempts are."""
    cells = rules.geometry.cells
    values = random.integers(1, rules.size + 1, (count, cells), np.uint8)
    shares = random.choice([0, 1 / cells, 3 / cells, 0.3, 1], (count, 1))
    values[random.random(values.shape) >= shares] = 0
    return PuzzleSet("", values, rules.geometry, rules=rules)


def assert_same(again, puzzles):
    assert np.array_equal(again, puzzles)
    assert (again.geometry, again.rules) == (puzzles.geometry, puzzles.rules)


def assert_read_back(puzzles, random):
    lines = as_file(puzzles).splitlines(keepends=True)
    for count in 1, 2, 16, 25, len(lines):  # As through `shuf | head`.
        rows = random.permutation(len(lines))[:count]
        assert_same(read_puzzles(saved(b"".join(lines[row] for row in rows))), puzzles.select(rows))
    assert_same(read_puzzles(saved(as_records(puzzles))), puzzles)
    for row in range(len(puzzles)):
        assert_same(read_puzzles(as_argument(puzzles, row)), puzzles.select([row]))


@pytest.mark.parametrize("rules", SHARED_RULES, ids=lambda r: f"{r.size} {r.description}")
def test_any_board_reads_back_with_its_rules_and_box(rules):
    random = np.random.default_rng(rules.size)
    assert_read_back(random_boards(rules, random), random)


@pytest.mark.parametrize("name", ["jigsaw", "killer"])
def test_puzzles_read_back_with_rules_of_their_own(name):
    assert_read_back(built_in_set(name).select(slice(30)), np.random.default_rng(0))


def test_a_classic_puzzle_is_a_plain_line_and_only_a_record_has_its_solution():
    puzzles = replace(read_puzzles(EXAMPLE), solutions=grids(pattern(3, 3)))
    assert as_file(puzzles) == f"{EXAMPLE}\n".encode()
    assert np.array_equal(read_puzzles(saved(as_records(puzzles))).solutions, puzzles.solutions)


@pytest.mark.parametrize("box", [(2, 2), (3, 2), (3, 3), (4, 4)])
@pytest.mark.parametrize("symbols", ["123456789ABCDEFG", "0123456789abcdef", "ABCDEFGHIJKLMNOP"])
def test_what_solve_writes_reads_back_as_the_same_grids(box, symbols):
    grid, size = pattern(*box), box[0] * box[1]
    symbols = "123456789" if symbols[0] == "0" and size <= 9 else symbols
    spelt = grid.translate(str.maketrans("123456789ABCDEFG"[:size], symbols[:size]))
    puzzles = [spelt[:cell] + "." + spelt[cell + 1 :] for cell in range(16)]
    again = read_puzzles(saved(str(solve(saved("\n".join(puzzles)), box=box))), box)
    assert np.array_equal(again, grids(*[grid] * 16))


def test_the_boards_of_a_table_of_attempts_read_back():
    sources = [built_in_set(name).select(slice(2)) for name in ("easy", "diagonal", "killer")]
    attempts = compare("sat", sources, rounds=1).to_pandas()
    again = read_puzzles(saved(attempts.to_csv()))
    assert as_file(again).decode().splitlines() == attempts["board"].tolist()
    assert {again.rules_of(row) for row in range(len(again))} == {
        puzzles.rules_of(row) for puzzles in sources for row in range(2)
    }
