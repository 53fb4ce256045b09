"""The fast solver against native solvers and libraries, each ratio from one run.

TDOKU_LIB=... python -m benchmarks.targets [batches cores counting single traps files large]
"""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np

from benchmarks import native
from benchmarks.timing import fresh, heading, on_cores, race, row
from sudoku_harness.judging.rules import is_solution
from sudoku_harness.puzzles import as_lines
from sudoku_harness.render.text import duration
from sudoku_solvers import Geometry, get_solver, solve_many
from sudoku_solvers.board import board_of, text_of
from tests.support import COMMAND, TRAPS, grids

# With how many puzzles of each: enough for some 0.2 s of tdoku.
SETS = {
    "kaggle_10000.csv": 200_000,
    "17_clue.txt": 100_000,
    "top1465.txt": 30_000,
    "forum_hardest_11plus.txt": 5000,
    "forum_hardest_1106.txt": 3750,
    "serg_multiple.txt": 100_000,
}


def ratio(slow: float, fast: float) -> str:
    return f"{slow / fast:.2f}x"


def batches() -> None:
    peers = native.peers()
    names = [peer.name for peer in peers]
    heading("solve_many on one core, per puzzle", "set", "limit", "ours", *names, "lead")
    for name, count in SETS.items():
        puzzles = fresh(name, count)
        lines = native.as_lines(puzzles.puzzles)
        for limit in 1, 2:
            solutions, counts = solve_many(puzzles, limit)
            assert is_solution(puzzles.puzzles, solutions, puzzles.rules_of(0)).all()
            assert all((peer.count_many(lines, limit) == counts).all() for peer in peers)
            runners = {peer.name: partial(peer.count_many, lines, limit) for peer in peers}
            with on_cores(1):
                ours, *theirs = race({"": partial(solve_many, puzzles, limit), **runners}).values()
            times = (duration(seconds / count) for seconds in (ours, *theirs))
            row(Path(name).stem, limit, *times, ratio(min(theirs), ours))


def cores() -> None:
    heading("Two cores against one", "set", "limit 1", "limit 2")
    for name, count in SETS.items():
        puzzles = fresh(name, 4 * count)

        def run(cores: int, limit: int, puzzles=puzzles) -> None:
            with on_cores(cores):
                solve_many(puzzles, limit)

        races = (race({str(n): partial(run, n, limit) for n in (1, 2)}, 7) for limit in (1, 2))
        row(Path(name).stem, *(ratio(*times.values()) for times in races))


def counting() -> None:
    heading("Counting one board to 1,000,000, on one core", "board", "ours", "tdoku", "lead")
    sparse = fresh("17_clue.txt", 1).puzzles
    sparse[0, np.flatnonzero(sparse)[:4]] = 0
    for name, board in {"empty": grids("." * 81), "13 clues": sparse}.items():
        count_ours = partial(solve_many, board, 10**6)
        count_theirs = partial(native.tdoku().count_many, native.as_lines(board), 10**6)
        assert count_ours()[1] == count_theirs()
        with on_cores(1):
            ours, theirs = race({"ours": count_ours, "tdoku": count_theirs}).values()
        row(name, duration(ours), duration(theirs), ratio(theirs, ours))


def in_place(solver, texts: list[str]) -> float:
    """The mean seconds of `solve`, on boards made beforehand."""
    boards = [board_of(text) for text in texts]
    start = perf_counter()
    for board in boards:
        solver.solve(board)
    return (perf_counter() - start) / len(boards)


def single() -> None:
    heading("One in-place call", "set", "simd", "tdoku by ctypes", "our time over theirs")
    solvers = get_solver("simd"), native.tdoku()
    for name in SETS:
        texts = [text_of(puzzle) for puzzle in fresh(name, 1000)]
        with on_cores(1):
            ours, theirs = np.min([[in_place(s, texts) for s in solvers] for _ in range(7)], 0)
        row(Path(name).stem, duration(ours), duration(theirs), ratio(ours, theirs))


def sparse_boards(count: int) -> np.ndarray:
    """Boards of 8 to 24 random clues that do not clash; many have no solution."""
    random, everyone = np.random.default_rng(), np.arange(count)
    peers, boards = np.array(Geometry.of(9).peers), np.zeros((count, 81), np.uint8)
    wanted = random.integers(8, 25, count)
    while len(everyone := everyone[np.count_nonzero(boards[everyone], 1) < wanted[everyone]]):
        cell, digit = random.integers(81, size=len(everyone)), random.integers(1, 10, len(everyone))
        free = (boards[everyone[:, None], peers[cell]] != digit[:, None]).all(1)
        boards[everyone[free], cell[free]] = digit[free]
    return boards


def traps() -> None:
    heading("The worst board, at limit 2", "among", "simd", "sat", "our time over sat's")
    sat = get_solver("sat")
    for name, boards in {"the traps": grids(*TRAPS), "a million": sparse_boards(10**6)}.items():
        alone = [partial(solve_many, board[None], 2) for board in boards]
        slowest = np.argsort([race({"": run}, 1)[""] for run in alone])[-500:]
        pairs = [
            race({"ours": alone[i], "sat": partial(sat.count, board_of(text_of(boards[i])), 2)}, 3)
            for i in slowest
        ]
        ours, theirs = max(pairs, key=lambda pair: pair["ours"] / pair["sat"]).values()
        row(name, duration(ours), duration(theirs), ratio(ours, theirs))


def files() -> None:
    heading("5 million easy lines", "cores", "solve, whole process", "tdoku in memory", "lead")
    puzzles = np.concatenate([fresh("kaggle_10000.csv", 10**6).puzzles for _ in range(5)])
    lines, tdoku = native.as_lines(puzzles), native.tdoku()
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "puzzles.txt"), Path(folder, "solutions.txt")
        source.write_bytes(as_lines(puzzles))

        def solve() -> None:
            with target.open("wb") as output:
                subprocess.run([*COMMAND, "solve", source], stdout=output, check=True)

        runners = {
            "tdoku": partial(tdoku.count_many, lines, 1),
            "removing the last output": partial(target.unlink, missing_ok=True),
            "ours": solve,
        }
        for count in 1, 2:
            with on_cores(count):
                theirs, _, ours = race(runners).values()
            row(count, duration(ours), duration(theirs), ratio(theirs, ours))
        assert target.read_bytes() == bytes(as_lines(solve_many(puzzles)[0]))


def large() -> None:
    heading("16x16 on one core, per puzzle", "set", "solve_many", "cpsat", "lead")
    cpsat = get_solver("cpsat")
    for name in "16x16.txt", "16x16_top44.txt":
        puzzles = fresh(name)
        runners = {
            "ours": partial(solve_many, puzzles),
            "cpsat": partial(in_place, cpsat, [text_of(puzzle) for puzzle in puzzles]),
        }
        with on_cores(1):
            ours, theirs = (seconds / len(puzzles) for seconds in race(runners, 2).values())
        row(Path(name).stem, duration(ours), duration(theirs), ratio(theirs, ours))


if __name__ == "__main__":
    if not native.tdoku():
        sys.exit("Set TDOKU_LIB to the path of tdoku's shared library.")
    for part in batches, cores, counting, single, traps, files, large:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
