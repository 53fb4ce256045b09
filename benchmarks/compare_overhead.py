"""What `compare` itself costs for each attempt, and how that grows at ten times the size.

    python -m benchmarks.compare_overhead [--attempts 50000]

Each size is a whole command on one core, from reading the file to writing the report. The solver
does next to nothing: its puzzles are already solved, and it returns at once.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil

from sudoku_harness.puzzles import PuzzleSet, built_in_set, isomorphs
from sudoku_solvers import solve_many
from sudoku_solvers.board import text_of

SOLVER = """
def solve(board):
    if board[0][0] == "." or board[0][2] == ".":
        from sudoku_solvers import get_solver

        return get_solver("mrv").solve(board)  # Only while the harness finds out how to call it.
    return True
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    in_solver: float
    megabytes: float


def write_solved_boards(path: Path, count: int) -> None:
    easy = built_in_set("easy")
    grids = solve_many(easy.puzzles)[0][np.arange(count) % len(easy)]
    boards = isomorphs(PuzzleSet("solved", grids, easy.geometry), 0)
    path.write_text("".join(text_of(board) + "\n" for board in boards))


def cost(folder: Path, attempts: int) -> Cost:
    write_solved_boards(folder / "solved.txt", attempts)
    arguments = ["compare", "idle.py", "-p", "solved.txt", "--rounds=1", "--cores=1", "--json"]
    command = [sys.executable, "-P", "-m", "sudoku_harness", *arguments]
    began, peak = time.perf_counter(), 0
    with (folder / "out.json").open("w") as out:
        process = psutil.Popen(command, cwd=folder, stdout=out, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
    seconds = time.perf_counter() - began
    (row,) = json.loads((folder / "out.json").read_text())["sets"][0]["ranking"]
    assert row["solved"] == attempts, row
    return Cost(seconds, row["mean"] * attempts, peak / 2**20)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--attempts", type=int, default=50_000, help="the smaller of the two runs")
    size = parser.parse_args().attempts
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "idle.py").write_text(SOLVER)
        costs = {attempts: cost(folder, attempts) for attempts in (1, size, 10 * size)}
    print(f"{'attempts':>10} {'whole':>9} {'memory':>8}  harness, for each attempt past the first")
    for attempts, each in costs.items():
        extra = (each.seconds - each.in_solver - costs[1].seconds) / attempts
        share = f"  {extra * 1e6:.2f} µs (target: at most 10)" if attempts > 1 else ""
        print(f"{attempts:>10,} {each.seconds:>7.2f} s {each.megabytes:>5.0f} MB{share}")
    _, small, large = costs.values()
    print(
        f"At ten times the size: {large.seconds / small.seconds:.1f}x the time and "
        f"{large.megabytes / small.megabytes:.1f}x the memory (target: at most 10)"
    )


if __name__ == "__main__":
    main()
