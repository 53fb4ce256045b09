"""What `compare` itself costs for each attempt, and how that grows at ten times the size.

    python -m benchmarks.compare_overhead [--attempts 100000]

Each figure is of a whole command on one core: reading the file, finding references, making
isomorphs, calling, judging, recording, ranking and writing the report. The solver does next to
nothing, since its puzzles are already solved, and its time is not taken off.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.timing import heading, on_cores, row
from sudoku_harness.puzzles import PuzzleSet, built_in_set, isomorphs
from sudoku_solvers import solve_many
from sudoku_solvers.board import text_of
from tests.support import COMMAND

SOLVER = "def solve(board):\n    return True\n"
BASELINE = 1000
"""A run this small is all start-up: imports, the worker and the page."""
REPEATS = 3


def write_solved_boards(path: Path, count: int) -> None:
    easy = built_in_set("easy")
    grids = solve_many(easy.puzzles)[0][np.arange(1000) % len(easy)]
    with path.open("w") as file:  # In parts: a child's peak memory starts from its parent's.
        for start in range(0, count, len(grids)):
            boards = isomorphs(PuzzleSet("", grids[: count - start], easy.geometry), start)
            file.writelines(text_of(board) + "\n" for board in boards)


def cost(folder: Path, attempts: int) -> tuple[float, float]:
    """The seconds and the peak megabytes of one command."""
    command = [*COMMAND, "compare", "idle.py", "-p", "solved.txt", "--rounds=1", "--json"]
    with (folder / "out.json").open("w") as out, on_cores(1):
        began = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, stdout=out, stderr=subprocess.DEVNULL) as run:
            usage = os.wait4(run.pid, 0)[2]
        seconds = time.perf_counter() - began
    (standing,) = json.loads((folder / "out.json").read_text())["sets"][0]["ranking"]
    assert standing["solved"] == attempts, standing
    return seconds, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--attempts", type=int, default=100_000, help="the smaller of the two runs")
    size, costs = parser.parse_args().attempts, []
    heading(f"The cost of compare, best of {REPEATS}", "attempts", "time", "memory", "each attempt")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "idle.py").write_text(SOLVER)
        for attempts in (BASELINE, size, 10 * size):
            write_solved_boards(folder / "solved.txt", attempts)
            seconds, megabytes = min(cost(folder, attempts) for _ in range(REPEATS))
            each = (
                f"{(seconds - costs[0][0]) / (attempts - BASELINE) * 1e6:.1f} µs" if costs else ""
            )
            row(f"{attempts:,}", f"{seconds:.2f} s", f"{megabytes:.0f} MB", each or "start-up")
            costs.append((seconds, megabytes))
    start_up, small, large = np.array(costs)
    whole, net = large / small, (large - start_up) / (small - start_up)
    print(
        f"\nAt ten times the size: {whole[0]:.1f}x the time and {whole[1]:.1f}x the memory; "
        f"without start-up, {net[0]:.1f}x and {net[1]:.1f}x."
    )
    print(f"Each further attempt takes {(large - small)[1] * 2**20 / (9 * size):.0f} bytes.")


if __name__ == "__main__":
    main()
