"""What `simd` and `solve_many` promise beyond the contract that every solver keeps."""

import _thread
import os
import subprocess
import sys
import threading

import numpy as np
import pytest

from sudoku_harness.judging.rules import is_solution
from sudoku_harness.puzzles import PuzzleSet, read_puzzles
from sudoku_solvers import STOPPED, BoardError, Geometry, Rules, get_solver, solve_many
from sudoku_solvers.board import board_of, text_of
from sudoku_solvers.sat import solve_and_count
from sudoku_solvers.simd import classic_driver
from tests.support import EXAMPLE, INKALA, ROOT, SOLUTION, TRAPS, UNSOLVABLE, grids, public_data

NINE = Rules.of(9)
EMPTY = grids("." * 81)


def mixed_boards(count):
    """Parts of a solution, from sparse to full, every third with one clue spoiled."""
    random = np.random.default_rng(7)
    boards = grids(SOLUTION) * (random.random((count, 81)) < random.uniform(0.2, 0.6, (count, 1)))
    for board in boards[::3]:
        board[random.integers(81)] = random.integers(1, 10)
    return np.concatenate([boards, grids(INKALA, SOLUTION, UNSOLVABLE, *TRAPS), EMPTY])


def test_gives_solutions_and_counts_with_zeros_for_none():
    solutions, counts = solve_many(grids(EXAMPLE, UNSOLVABLE, SOLUTION), limit=2)
    assert [text_of(row) for row in solutions] == [SOLUTION, "." * 81, SOLUTION]
    assert counts.tolist() == [1, 0, 1]


def test_agrees_with_sat_on_every_count():
    boards = mixed_boards(200)
    solutions, counts = solve_many(boards, limit=30)
    assert counts.tolist() == [
        solve_and_count(board.tobytes(), Rules.of(9), 30)[1] for board in boards
    ]
    assert {0, 1, 2, 30} <= set(counts.tolist())
    assert (is_solution(boards, solutions, Rules.of(9)) == (counts > 0)).all()


def test_a_solution_depends_on_its_puzzle_alone():
    boards = mixed_boards(600)
    alone = np.concatenate([solve_many(board[None])[0] for board in boards])
    for limit, threads in (1, 1), (2, 3), (500, 2):
        assert (solve_many(boards, limit, threads=threads)[0] == alone).all()
    assert (solve_many(boards[::-1])[0][::-1] == alone).all()


def test_lanes_that_share_a_puzzle_neither_miss_nor_repeat_solutions():
    puzzle = "." * 27 + SOLUTION[27:]
    expected = get_solver("bitmask").count(board_of(puzzle), 10**6)
    assert expected > 64
    assert solve_many(grids(puzzle), 10**6)[1].tolist() == [expected]
    assert solve_many(EMPTY, 100_000)[1].tolist() == [100_000]


@pytest.mark.parametrize("limit", [1, 2, 1000])
def test_settles_every_trap(limit):
    traps = grids(*TRAPS)
    solutions, counts = solve_many(traps, limit)
    assert counts.tolist() == [limit if count else 0 for count in TRAPS.values()]
    assert (is_solution(traps, solutions, Rules.of(9)) == (counts > 0)).all()


@pytest.mark.parametrize("name", ["simd", "sat"])
def test_settles_every_trap_in_place(name):
    solver = get_solver(name)
    assert {trap: solver.count(board_of(trap), 2) for trap in TRAPS} == TRAPS
    assert [solver.solve(board_of(trap)) for trap in TRAPS] == [n > 0 for n in TRAPS.values()]


def test_solving_in_place_keeps_the_counts_of_references():
    solver, boards = get_solver("simd"), [board_of(EXAMPLE) for _ in range(1001)]
    solver.solve(boards.pop())
    watched = ".", "1", list, boards[0], boards[0][0]
    ones_to_fill = 1000 * (9 - EXAMPLE.count("1"))
    # From Python 3.12 on, the count of a one-character string stays as it is.
    changes = [-1000 * EXAMPLE.count("."), ones_to_fill] if sys.version_info < (3, 12) else [0, 0]
    before = [*map(sys.getrefcount, watched)]
    assert all(map(solver.solve, boards))
    after = [*map(sys.getrefcount, watched)]
    assert (np.array(after) - before).tolist() == [*changes, 0, 0, 0]
    assert boards == [board_of(SOLUTION)] * 1000


def test_solves_in_place_a_board_of_subclasses():
    class Row(list):
        pass

    class Symbol(str):
        __slots__ = ()

    for board in [*map(Row, board_of(EXAMPLE))], [[*map(Symbol, row)] for row in board_of(EXAMPLE)]:
        assert get_solver("simd").solve(board)
        assert board == board_of(SOLUTION)


@pytest.mark.parametrize("size", [4, 9])
def test_every_pair_of_clashing_clues_counts_as_zero(size):
    geometry = Geometry.of(size)
    pairs = [(cell, peer) for cell, peers in enumerate(geometry.peers) for peer in peers]
    boards = np.zeros((len(pairs), geometry.cells), np.uint8)
    np.put_along_axis(boards, np.array(pairs), 1, axis=1)
    solutions, counts = solve_many(boards)
    assert not counts.any()
    assert not solutions.any()


@pytest.mark.parametrize("size", [4, 6, 12, 16])
def test_takes_other_sizes(size):
    boards = np.zeros((10, size * size), np.uint8)
    boards[:, 0] = np.arange(10) % size + 1
    solutions, counts = solve_many(boards, 2, threads=2)
    assert counts.tolist() == [2] * 10
    assert is_solution(boards, solutions, Rules.of(size)).all()


def test_uses_the_box_shape_that_is_given_or_that_a_set_has():
    tall = grids("...2....6.15..1.....3........6.251..")
    assert solve_many(tall)[1].tolist() == [0]
    assert solve_many(tall, box=(3, 2))[1].tolist() == [1]
    assert solve_many(PuzzleSet("tall", tall, Geometry.of(6, (3, 2))))[1].tolist() == [1]


@pytest.mark.parametrize("cells", [81, 256])
def test_a_search_that_runs_out_of_time_is_stopped_not_unsolvable(cells):
    empty = np.zeros((1, cells), np.uint8)
    boards = np.concatenate([empty, solve_many(empty)[0]])
    solutions, counts = solve_many(boards, 10**15, timeout=0.5, threads=1)
    assert counts.tolist() == [STOPPED, 1]
    assert not solutions[0].any()


@pytest.mark.parametrize("cells", [81, 256])
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_ends_an_endless_count_and_the_next_call_is_right(cells, threads):
    solve_many(EMPTY)
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        solve_many(np.zeros((20, cells), np.uint8), 10**15, threads=threads)
    assert text_of(solve_many(grids(EXAMPLE))[0][0]) == SOLUTION


def test_takes_any_integer_array_and_leaves_it_alone():
    frozen = grids(EXAMPLE, INKALA)
    frozen.flags.writeable = False
    for form in frozen, frozen.tolist(), np.asfortranarray(frozen, np.int64):
        assert text_of(solve_many(form)[0][0]) == SOLUTION
        assert text_of(np.asarray(form, np.uint8)[0]) == EXAMPLE
    assert solve_many(frozen[:0])[0].shape == (0, 81)


@pytest.mark.parametrize(
    ("puzzles", "message"),
    [
        (np.zeros(81, int), r"\(n, cells\)"),
        (np.zeros((1, 81)), "integers"),
        (np.zeros((1, 80), int), "80 cells"),
        (np.full((1, 81), 265), "265 at r1c1"),
        (np.full((1, 81), -1), "-1 at r1c1"),
    ],
)
def test_refuses_a_bad_array(puzzles, message):
    with pytest.raises(BoardError, match=message):
        solve_many(puzzles)


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, check=True
    )


@pytest.mark.parametrize("features", ["", "+avx,+avx2"], ids=["baseline", "avx2"])
def test_gives_the_same_answers_at_every_vector_width(features, tmp_path):
    from llvmlite.binding import get_host_cpu_features

    if features and not get_host_cpu_features().get("avx2"):
        pytest.skip("this processor has no AVX2")
    np.save(tmp_path / "boards.npy", boards := mixed_boards(300))
    # Other rules take another compilation, which is spared for one of the two.
    rules = ["classic", "latin"] if features else ["classic"]
    python(
        "import numpy as np; from sudoku_solvers import solve_many\n"
        "boards = np.load('boards.npy')\n"
        f"for rules in {rules}: np.savez(rules, *solve_many(boards, 30, rules=rules))",
        NUMBA_CPU_NAME="generic",
        NUMBA_CPU_FEATURES=features,
        NUMBA_CACHE_DIR=str(ROOT / ".pytest_cache" / f"numba{features}"),
    )
    for name in rules:
        answers = np.load(f"{name}.npz").values()
        for theirs, ours in zip(answers, solve_many(boards, 30, rules=name), strict=True):
            assert (theirs == ours).all()


@pytest.mark.skipif(sys.platform != "linux", reason="the user's cache is moved by XDG_CACHE_HOME")
def test_compiles_once_says_so_and_notices_any_changed_source_in_a_read_only_install(tmp_path):
    package = tmp_path / "installed"
    package.mkdir()
    (package / "__pycache__").touch()  # Not even root can write into this.
    (package / "top.py").write_text(
        "from sudoku_solvers.simd.compiled import inline, jit\n"
        "import part\n"
        "value = inline(part.value)\n"
        "@jit\ndef top(): return value()"
    )
    runs = []
    for value in 1, 1, 22:
        (package / "part.py").write_text(f"def value(): return {value}")
        environment = {"PYTHONPATH": str(package), "XDG_CACHE_HOME": str(tmp_path / "cache")}
        run = python("import top; print(top.top())", NUMBA_CACHE_DIR="", **environment)
        runs.append((int(run.stdout), "Compiling part of top;" in run.stderr))
    assert runs == [(1, True), (1, False), (22, True)]


@pytest.mark.skipif(sys.platform != "linux", reason="the user's cache is moved by XDG_CACHE_HOME")
def test_compiles_without_a_cache_where_no_folder_can_be_written(tmp_path):
    (tmp_path / "__pycache__").touch()
    (tmp_path / "top.py").write_text(
        "from sudoku_solvers.simd.compiled import jit\n@jit\ndef top(): return 7"
    )
    environment = {"PYTHONPATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / "__pycache__")}
    run = python("import top; print(top.top())", NUMBA_CACHE_DIR="", **environment)
    assert int(run.stdout) == 7 and "every time, until NUMBA_CACHE_DIR" in run.stderr


def test_takes_numpy_integers_for_the_limit_and_the_threads():
    counts = solve_many(grids(*[EXAMPLE] * 300, "." * 81), np.uint8(2), threads=np.uint8(100))[1]
    assert counts.tolist() == [1] * 300 + [2]


@pytest.mark.parametrize("name", ["17_clue.txt", "forum_hardest_11plus.txt", "kaggle_10000.csv"])
def test_solves_the_public_sets(name):
    puzzles = read_puzzles(public_data(f"sets/{name}"))
    solutions, counts = solve_many(puzzles, 2)
    assert (counts == 1).all()
    assert is_solution(puzzles.puzzles, solutions, Rules.of(9)).all()
    if name.startswith("kaggle"):
        assert (solutions == puzzles.solutions).all()


def test_gives_the_published_counts():
    records = [line.split(":") for line in public_data("sets/counted.txt").read_text().split()]
    counts = solve_many(grids(*(record[0] for record in records)), 10_000)[1]
    assert counts.tolist() == [int(record[1]) for record in records]


@pytest.mark.parametrize(
    "clues",
    [{0: 1, 10: 1}, {12: 1, 13: 2, 24: 1, 25: 2, 28: 1, 37: 2, 56: 1, 65: 2}],
    ids=["a digit twice in a box", "two hidden singles in one cell"],
)
def test_an_impossible_box_is_seen_without_a_guess(clues):
    puzzle = np.zeros((1, 81), np.uint8)
    puzzle[0, [*clues]] = [*clues.values()]
    assert solve_many(puzzle, threads=1)[1].tolist() == [0]
    assert classic_driver._workspace.lanes["guesses"][0, 0] == 0
