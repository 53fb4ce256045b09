import os
import subprocess
from itertools import product
from zlib import crc32

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudoku_harness import InputError, generate
from sudoku_harness.generating import LEVELS, SYMMETRIES, generate_batches, generator, rate
from sudoku_harness.generating.kernels.grids import fill_grids
from sudoku_harness.generating.kernels.tables import tables_of
from sudoku_harness.puzzles import as_lines
from sudoku_solvers import Geometry
from sudoku_solvers.sat import solve_and_count
from tests.generating.definitions import count_by_sat, orbit
from tests.support import ROOT, program, run_cli

OFFERED = {4: LEVELS[:1], 6: LEVELS[:3], 9: LEVELS, 12: LEVELS, 16: LEVELS}


def assert_proper(made):
    for puzzle, solution in zip(made.puzzles, made.solutions, strict=True):
        assert solve_and_count(puzzle.tobytes(), made.shared_rules, 2) == (solution.tobytes(), 1)


def assert_symmetric(made, symmetry):
    for cell in range(made.geometry.cells):
        clues = made.puzzles[:, orbit(cell, symmetry, made.geometry.size)] > 0
        assert (clues == clues[:, :1]).all()


@pytest.mark.parametrize(
    ("size", "symmetry"), [*product([4, 6, 9, 12], SYMMETRIES), (16, "none"), (16, "rotate90")]
)
def test_every_level_and_symmetry_gives_puzzles_that_sat_finds_unique(size, symmetry):
    for seed, level in enumerate(OFFERED[size]):
        made = generate(3 if size <= 9 else 1, size, seed, level, symmetry)
        assert_proper(made)
        assert_symmetric(made, symmetry)
        assert set(rate(made)) == {level}


@pytest.mark.parametrize(("level", "symmetry"), [("easy", "none"), ("expert", "rotate90")])
def test_sat_finds_25x25_puzzles_unique(level, symmetry):
    assert_proper(generate(1, 25, 1, level, symmetry))


@pytest.mark.parametrize("box", [(3, 2), (2, 4), (5, 2), (2, 6), (3, 5), (2, 9)])
def test_a_box_sets_the_size(box):
    made = generate(2, seed=1, box=box)
    assert made.geometry.box == box
    assert_proper(made)


def test_qqwing_finds_the_puzzles_unique():
    command = [program("qqwing"), "--solve", "--count-solutions", "--one-line"]
    made = generate(300, seed=2)
    said = subprocess.run(command, input=as_lines(made.puzzles), capture_output=True).stdout
    assert said.splitlines()[::2] == as_lines(made.solutions).splitlines()
    assert set(said.splitlines()[1::2]) == {b"The solution to the puzzle is unique."}


@pytest.mark.parametrize(("size", "symmetry"), list(product([4, 6, 8, 9], SYMMETRIES)))
def test_small_puzzles_are_minimal(size, symmetry):
    made = generate(3, size, 3, symmetry=symmetry)
    for puzzle in made:
        for cell in np.flatnonzero(puzzle):
            fewer = puzzle.copy()
            fewer[orbit(cell, symmetry, size)] = 0
            assert count_by_sat(fewer, made.geometry) == 2


@given(st.integers(min_value=0), st.sampled_from([4, 6, 9, 10, 12]))
def test_any_seed_will_do(seed, size):
    assert_proper(generate(1, size, seed))


@pytest.mark.parametrize("size", [4, 6, 9, 12, 16, 22, 25])
def test_full_grids_obey_the_rules(size):
    geometry = Geometry.of(size)
    grids = np.empty((100, geometry.cells), np.uint8)
    fill_grids(np.arange(100, dtype=np.uint64), tables_of(geometry), grids)
    assert (np.sort(grids[:, geometry.units]) == np.arange(1, size + 1)).all()


def test_each_of_the_288_small_grids_turns_up():
    assert len(np.unique(generate(10_000, 4, 1).solutions, axis=0)) == 288


@pytest.mark.parametrize(
    ("options", "checksum"),
    [
        ({"n": 500}, 3484052363),
        ({"n": 20, "difficulty": "expert", "symmetry": "rotate180"}, 492183029),
        ({"n": 20, "size": 6, "difficulty": "hard"}, 2964320114),
        ({"n": 3, "size": 16}, 2145448137),
    ],
)
def test_a_seed_keeps_its_meaning(options, checksum):
    """Users record seeds. A change that fails this test changes their puzzles."""
    assert crc32(as_lines(generate(seed=7, **options).puzzles)) == checksum


@pytest.mark.parametrize("options", [{}, {"difficulty": "hard"}, {"size": 12}])
def test_cores_batches_and_the_number_asked_for_change_no_puzzle(options, monkeypatch):
    expected = generate(60, seed=4, **options).puzzles
    for cores, batch, n in (1, 150, 60), (7, 2048, 60), (3, 300, 11), (2, 2048, 1):
        monkeypatch.setattr(generator, "usable_cores", lambda cores=cores: cores)
        monkeypatch.setattr(generator, "_BATCH", batch)
        assert np.array_equal(generate(n, seed=4, **options), expected[:n])


def test_a_processor_without_wide_vectors_makes_the_same_puzzles():
    narrow = {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "NUMBA_CACHE_DIR": str(ROOT / ".pytest_cache" / "numba"),
    }
    done = run_cli("generate", "-n", 500, "--seed", 5, env=os.environ | narrow)
    assert done.stdout.encode() == as_lines(generate(500, seed=5).puzzles)


def test_without_a_seed_the_name_tells_how_to_repeat_the_run():
    made = generate(2)
    assert np.array_equal(generate(2, seed=int(made.name.removeprefix("seed-"))), made)
    assert generate(2).name != made.name


def test_progress_rises_to_the_total():
    calls = []
    generate(5000, seed=1, progress=lambda *call: calls.append(call))
    assert len(calls) > 1
    assert calls == sorted(set(calls))
    assert calls[-1] == (5000, 5000)


def test_batches_come_before_the_rest_are_made():
    batches = generate_batches(10**15, seed=6)
    assert np.array_equal(next(batches)[:5], generate(5, seed=6))
    batches.close()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": 0}, "number of puzzles must be a whole number from 1"),
        ({"n": 2.5}, "number of puzzles must be a whole number from 1"),
        ({"seed": -1}, "seed must be a whole number from 0"),
        ({"seed": "abc"}, "seed must be a whole number from 0"),
        ({"size": 7}, "cannot be cut into boxes"),
        ({"size": 36}, "4 to 25 rows"),
        ({"size": 9, "box": (2, 3)}, "do not fit"),
        ({"difficulty": "evil"}, "one of easy, medium, hard, expert"),
        ({"symmetry": "spiral"}, "one of none, rotate180"),
        ({"size": 4, "difficulty": "medium"}, "too small for medium puzzles; it offers easy$"),
        ({"size": 6, "difficulty": "expert"}, "it offers easy, medium, hard$"),
    ],
)
def test_an_impossible_request_is_refused_at_once(options, message):
    with pytest.raises(InputError, match=message):
        generate_batches(**options)
