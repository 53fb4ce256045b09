"""Puzzles under other rules, and boards with blanks. `sat` shares no code with their proofs."""

from collections import Counter
from zlib import crc32

import numpy as np
import pytest

from sudoku_harness import InputError, generate
from sudoku_harness.generating import effort, filling, generate_batches, generator, rate
from sudoku_harness.puzzles import as_records
from sudoku_solvers import Rules, Sum
from sudoku_solvers.sat import solve_and_count
from tests.generating.definitions import orbit
from tests.solvers.invented_rules import INVENTED, InventedRule, invented


def long_sum(geometry):
    """The first cell of the second row exceeds the last by 1, in more terms than a row has."""
    size = geometry.size
    signs = (1,) * (size + 1) + (-1,)
    yield Sum("a long sum", (*range(size + 1), 2 * size - 1), signs, size * (size + 1) // 2 + 1)


LONG_SUM = InventedRule(long_sum, lambda grid, size: grid[size] == grid[2 * size - 1] + 1)


def is_connected(cells, size):
    reached, waiting = set(), [cells[0]]
    while waiting:
        reached.add(cell := waiting.pop())
        row, col = divmod(cell, size)
        beside = [
            other for other in cells if abs(other // size - row) + abs(other % size - col) == 1
        ]
        waiting += set(beside) - reached
    return len(reached) == len(cells)


def count(puzzle, rules):
    return solve_and_count(puzzle.tobytes(), rules, 2)


def assert_minimal(made, symmetry):
    for row, puzzle in enumerate(made):
        assert count(puzzle, made.rules_of(row))[1] == 1
        for cell in np.flatnonzero(puzzle):
            fewer, cells = puzzle.copy(), orbit(cell, symmetry, made.geometry.size)
            assert fewer[cells].all()
            fewer[cells] = 0
            assert count(fewer, made.rules_of(row))[1] == 2


def assert_solves(solution, puzzle, rules):
    assert solution.min() >= 1
    assert solution.max() <= rules.size
    assert ((puzzle == 0) | (puzzle == solution)).all()
    assert not [each for each in rules.constraints if each.is_broken(solution.tolist())]


@pytest.mark.parametrize(
    ("size", "rules", "n"),
    [
        *((9, name, 2) for name in ("latin", "diagonal", "windoku", "anti-king", "jigsaw")),
        (9, "anti-knight", 1),
        (9, "killer", 5),
        (9, "diagonal, killer", 2),
        (9, "anti-knight, anti-king, non-consecutive", 1),
        (4, "killer", 30),
        (4, "latin, killer", 30),
        (6, "non-consecutive", 5),
        (6, "jigsaw, killer", 10),
        (7, "diagonal, jigsaw", 3),
        (12, "killer", 1),
        (13, "latin", 1),
        (16, "jigsaw", 1),
    ],
)
def test_sat_finds_each_puzzle_unique_under_the_rules_asked_for(size, rules, n):
    made = generate(n, size, 1, rules=rules)
    assert len(made) == n
    for row, (puzzle, solution) in enumerate(zip(made, made.solutions)):
        own = made.rules_of(row)
        assert (own.size, own.description) == (size, rules)
        assert own == Rules.from_record(own.to_record(), size)
        assert count(puzzle, own) == (solution.tobytes(), 1)


@pytest.mark.parametrize("name", [*INVENTED, "long-sum"])
@pytest.mark.parametrize(
    ("size", "others"), [(4, ""), (6, "killer"), (6, "jigsaw"), (9, ""), (12, "")]
)
def test_a_new_named_rule_is_obeyed_and_used_in_proofs(name, size, others, monkeypatch):
    monkeypatch.setitem(INVENTED, "long-sum", LONG_SUM)
    with invented(name) as rule:
        made = generate(3, size, 1, rules=[name, *others.split()])
        for row, (puzzle, solution) in enumerate(zip(made, made.solutions)):
            assert rule.holds(solution.tolist(), size)
            assert count(puzzle, made.rules_of(row)) == (solution.tobytes(), 1)
        if size <= 6 and others != "killer":
            assert_minimal(made, "none")


@pytest.mark.parametrize(
    ("rules", "symmetry"),
    [("jigsaw", "none"), ("diagonal", "rotate90"), ("non-consecutive", "mirror")],
)
def test_no_clue_of_a_small_puzzle_is_spare(rules, symmetry):
    assert_minimal(generate(3, 6, 2, symmetry=symmetry, rules=rules), symmetry)


def test_a_killer_has_no_clues_and_small_connected_cages_that_cover_it():
    made = generate(100, seed=3, rules="killer")
    assert not made.puzzles.any()
    for row in range(len(made)):
        cages = [cage.cells for cage in made.rules_of(row).markings]
        assert sorted(cell for cage in cages for cell in cage) == list(range(81))
        assert all(len(cage) <= 5 and is_connected(cage, 9) for cage in cages)


@pytest.mark.parametrize(("size", "n"), [(9, 10), (20, 2)])
def test_each_jigsaw_has_connected_regions_of_its_own(size, n):
    made = generate(n, size, 3, rules="jigsaw", blanks=0)
    assert len({made.rules_of(row).regions for row in range(n)}) == n
    for row in range(n):
        regions = np.array(made.rules_of(row).regions)
        assert all(is_connected(np.flatnonzero(regions == k).tolist(), size) for k in range(size))
        assert_solves(made.solutions[row], made[row], made.rules_of(row))


@pytest.mark.parametrize(
    ("size", "rules", "blanks", "expected"),
    [
        (9, None, 50, 50),
        (9, None, "50%", 41),
        (25, None, "55%", 344),
        (35, "latin", "42.5%", 521),
        (16, "diagonal", "100%", 256),
        (6, "killer", "0", 0),
    ],
)
def test_blanks_are_counted_exactly_in_a_grid_that_obeys_the_rules(size, rules, blanks, expected):
    made = generate(2, size, 4, rules=rules, blanks=blanks)
    assert (made.puzzles == 0).sum(axis=1).tolist() == [expected] * 2
    for row in range(2):
        assert_solves(made.solutions[row], made[row], made.rules_of(row))


def test_every_cell_is_as_likely_to_be_blank():
    shares = (generate(4000, 4, 5, blanks="25%").puzzles == 0).mean(axis=0)
    assert np.abs(shares - 0.25).max() < 0.03


def test_the_576_small_latin_squares_are_equally_likely():
    counts = np.array(
        [*Counter(map(bytes, generate(57_600, 4, 6, rules="latin", blanks=0))).values()]
    )
    # Chi-squared with 575 degrees of freedom is below 686 in 999 samples of 1,000.
    assert (len(counts), ((counts - 100) ** 2 / 100).sum() < 686) == (576, True)


def test_a_large_latin_square_keeps_no_trace_of_the_cyclic_one():
    """A random square of order n has about n^2 / 4 subsquares of 2x2; this cyclic one has none."""
    square = generate(1, 35, 7, rules="latin", blanks=0)[0].reshape(35, 35)
    matches = square[:, None, :, None] == square[None, :, None, :]
    subsquares = ((matches & matches.transpose(0, 1, 3, 2)).sum() - 35**2) // 4
    assert 240 < subsquares < 360


@pytest.mark.parametrize(
    ("options", "checksum"),
    [
        ({"rules": "killer"}, 37225088),
        ({"rules": "jigsaw", "size": 7}, 2598091256),
        ({"rules": "anti-king"}, 4262965050),
        ({"rules": "non-consecutive", "size": 6}, 585508703),
        ({"rules": "latin", "size": 11, "blanks": "42%"}, 2806258185),
    ],
)
def test_a_seed_keeps_its_meaning_on_any_number_of_cores(options, checksum, monkeypatch):
    for cores, n in (1, 10), (3, 21):
        monkeypatch.setattr(generator, "usable_cores", lambda cores=cores: cores)
        assert crc32(as_records(generate(n, seed=8, **options).select(slice(10)))) == checksum


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": "diagonl"}, "did you mean diagonal"),
        ({"rules": "anti-king", "size": 4}, "no 4x4 grid obeys the rules anti-king$"),
        ({"rules": "diagonal,anti-king,anti-knight"}, "no 9x9 grid obeys"),
        ({"rules": "windoku", "size": 6}, "needs a 9x9 board"),
        ({"rules": "latin", "size": 36}, "4 to 35 rows"),
        ({"rules": "jigsaw", "size": 26}, "at most 25 rows"),
        ({"rules": "killer", "size": 7}, "cannot be cut into boxes"),
        ({"rules": "latin,jigsaw"}, "cannot be a jigsaw too"),
        ({"rules": "latin", "box": (2, 3)}, "has no boxes"),
        ({"rules": "jigsaw", "box": (2, 3)}, "regions replace its boxes"),
        ({"rules": "diagonal", "difficulty": "easy"}, "classic Sudoku, not for diagonal"),
        ({"rules": "killer", "symmetry": "mirror"}, "a killer has cages"),
        ({"blanks": 40, "difficulty": "easy"}, "have no difficulty"),
        ({"blanks": 40, "symmetry": "mirror"}, "cannot have a symmetry"),
        *(({"blanks": bad}, "from 0 to 81, or a share") for bad in (82, -1, 0.5, "101%", True)),
    ],
)
def test_an_impossible_request_is_refused_at_once(options, message):
    with pytest.raises(InputError, match=message):
        generate_batches(**options)


def test_a_search_that_gives_up_does_not_claim_that_there_is_no_grid(monkeypatch):
    monkeypatch.setattr(filling, "SEARCH_WORK", 81)
    with pytest.raises(InputError, match="reached its limit, and there may be none"):
        generate_batches(rules="anti-knight")


@pytest.mark.parametrize("measure", [rate, effort])
def test_classic_measures_do_not_ignore_other_rules(measure):
    with pytest.raises(InputError, match="classic Sudoku only"):
        measure(generate(1, 4, 1, rules="diagonal"))
