"""Does `compare` tie a solver with its own copy, and tell apart a copy that is 10% slower?

    python -m benchmarks.compare_ties [--runs 20] [--puzzles medium]

All three are the same file but for one number. Each run has its own seed and processes.
"""

import argparse
import tempfile
from pathlib import Path

from sudoku_harness import compare

SOLVER = """
from time import perf_counter

from sudoku_solvers import get_solver

mrv = get_solver("mrv")


def solve(board):
    began = perf_counter()
    solved = mrv.solve(board)
    until = began + {factor} * (perf_counter() - began)
    while perf_counter() < until:
        pass
    return solved
"""
FACTORS = {"original.py": 1.0, "copy.py": 1.0, "slowed.py": 1.1}


def duel(folder: Path, rival: str, puzzles: str, seed: int) -> tuple[int, float]:
    """How many places the rival is behind the original, and its ratio to it."""
    result = compare([folder / "original.py", folder / rival], puzzles, seed=seed, out=folder)
    first, second = (result.sets[0].standing(name) for name in ("original.py", rival))
    return second.rank - first.rank, second.ratio.value / first.ratio.value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--puzzles", default="medium")
    arguments = parser.parse_args()
    ties = apart = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, factor in FACTORS.items():
            (folder / file).write_text(SOLVER.format(factor=factor))
        for seed in range(arguments.runs):
            copy_behind, copy_ratio = duel(folder, "copy.py", arguments.puzzles, seed)
            slowed_behind, slowed_ratio = duel(folder, "slowed.py", arguments.puzzles, seed)
            ties += copy_behind == 0
            apart += slowed_behind == 1
            print(
                f"seed {seed:2}: copy {copy_ratio:.3f}x, {'SPLIT' if copy_behind else 'tied'}; "
                f"slowed {slowed_ratio:.3f}x, {'behind' if slowed_behind == 1 else 'MISSED'}",
                flush=True,
            )
    print(f"The copy tied in {ties} of {arguments.runs} runs (target: 19 of 20).")
    print(f"The slowed copy was ranked behind in {apart} of {arguments.runs}.")


if __name__ == "__main__":
    main()
