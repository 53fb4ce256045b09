"""The generator's speed beside other programs', and the quality of its levels and sets.

    python -m benchmarks.generating [PART]... [--scale 1]

The parts `speed`, `killer`, `sizes` and `rules` take times; `levels`, `sets` and `separation` do
not. `levels` and `sets` need the public sets. `rules` runs under another release's Python too.
"""

import argparse
import subprocess
from contextlib import suppress
from dataclasses import replace
from functools import partial
from statistics import median
from typing import Any

import numpy as np

from benchmarks.timing import heading, on_cores, race, row
from sudoku_harness import PuzzleSet, generate, read_puzzles
from sudoku_harness.generating import LEVELS, effort, rate
from sudoku_harness.puzzles import SET_NAMES, built_in_set, isomorphs
from sudoku_solvers import Board, Rules, UnsupportedError, get_solver
from tests.generating.definitions import rank_correlation
from tests.support import COMMAND, program, public_data

TARGET, KILLER_TARGET = 80, 5
SAMPLE, CAP = 9, 20_000


def speed(scale: float) -> None:
    """Both make minimal 9x9 puzzles of any level, without symmetry, and print a line for each."""
    ours, theirs = round(300_000 * scale), round(1000 * scale)
    commands = {
        "qqwing": (theirs, [program("qqwing"), "--generate", str(theirs), "--one-line"]),
        "sudoku-harness": (ours, [*COMMAND, "generate", "-n", str(ours), "--seed", "1"]),
        "sudoku-harness, one puzzle": (1, [*COMMAND, "generate", "--seed", "1"]),
    }
    generate()  # Compilation is not timed.
    _race_commands(commands, "qqwing", TARGET)


def killer(scale: float) -> None:
    """Both make unique 9x9 killers with no clues. `sgt-solo` is in Debian's sgt-puzzles."""
    ours, theirs = round(30_000 * scale), round(3000 * scale)
    commands = {
        "sgt-solo": (theirs, [program("sgt-solo"), "--generate", str(theirs), "3x3k"]),
        "sudoku-harness": (ours, [*COMMAND, "generate", "-n", str(ours), "--rules", "killer"]),
    }
    generate(rules="killer")  # Compilation is not timed.
    _race_commands(commands, "sgt-solo", KILLER_TARGET)


def _race_commands(commands: dict[str, tuple[int, list[str]]], rival: str, target: int) -> None:
    run = partial(subprocess.run, stdout=subprocess.DEVNULL, check=True)
    with on_cores(1):
        seconds = race({name: partial(run, line) for name, (_, line) in commands.items()}, 3)
    heading("Whole commands on one core, best of 3", "command", "puzzles", "s", "µs a puzzle")
    each = {name: seconds[name] / count for name, (count, _) in commands.items()}
    for name, (count, _) in commands.items():
        row(name, f"{count:,}", f"{seconds[name]:.2f}", f"{each[name] * 1e6:,.1f}")
    print(f"\n{each[rival] / each['sudoku-harness']:.1f}x {rival} (target: at least {target}x)")


def sizes(scale: float) -> None:
    heading("Milliseconds a puzzle, in Python on one core", "size", "puzzles", "any", *LEVELS)
    generate(size=6, difficulty="easy"), generate()
    for size, count in (9, 5000), (12, 200), (16, 50), (25, 5):
        count = max(1, round(count * scale))
        runners = {str(one): partial(generate, count, size, 1, one) for one in (None, *LEVELS)}
        with on_cores(1):
            seconds = race(runners, 1)
        row(size, count, *(f"{one / count * 1e3:.3g}" for one in seconds.values()))


def rules(scale: float) -> None:
    heading("Fresh 9x9 puzzles, in Python on one core", "rules", "puzzles", "ms a puzzle")
    counts = {"": 50_000, "killer": 5000, "jigsaw": 200, "diagonal": 1000}
    for names, count in {**counts, "anti-knight": 256, "non-consecutive": 64}.items():
        count = max(1, round(count * scale))
        generate(rules=names or None)  # Compilation is not timed.
        with on_cores(1):
            seconds = race({names: partial(generate, count, rules=names or None)}, 1)[names]
        row(names or "classic", f"{count:,}", f"{seconds / count * 1e3:.3g}")


def levels(_: float) -> None:
    heading("Sudoku Exchange's puzzles by level", "set", "ratings", *LEVELS)
    ours, theirs = [], []
    for name in "easy", "medium", "hard", "diabolical":
        path = public_data(f"sets/exchange_{name}.txt")
        rated = rate(read_puzzles(path))
        ratings = [float(line.split()[2]) for line in path.read_text().splitlines()]
        row(name, f"{min(ratings)} to {max(ratings)}", *map(rated.count, LEVELS))
        ours += map(LEVELS.index, rated)
        theirs += ratings
    print(f"\nSpearman's rank correlation: {rank_correlation(ours, theirs):.3f}")


def sets(_: float) -> None:
    heading("Means for a puzzle", "set", "clues", "effort", "conflicts of sat")
    names = "top1465", "forum_hardest_11plus", "forum_hardest_1106"
    public = [read_puzzles(public_data(f"sets/{name}.txt")) for name in names]
    for puzzles in (
        replace(generate(400, seed=1), name="generated"),
        built_in_set("hard"),
        *public,
    ):
        sample = puzzles.select(np.arange(400) * len(puzzles) // 400)
        clues = np.count_nonzero(sample) / len(sample)
        row(
            puzzles.name.removesuffix(".txt"),
            *(f"{x:.1f}" for x in (clues, effort(sample, 8).mean(), _sat(sample))),
        )


def _sat(puzzles: PuzzleSet) -> float:
    """A second opinion, from a search that had no part in making the sets."""
    shuffled, sat = isomorphs(puzzles, 0), get_solver("sat")
    boards = map(shuffled.board, range(len(shuffled)))
    return float(np.mean([sat.inspect(board).counters["conflicts"] for board in boards]))


def separation(_: float) -> None:
    solvers = "bitmask", "mrv", "propagation"
    heading(f"Median placements, {SAMPLE} puzzles of each set", "set", *solvers)
    for name in SET_NAMES:
        puzzles = built_in_set(name)
        sample = puzzles.select(np.arange(SAMPLE) * len(puzzles) // SAMPLE)
        row(name, *(_median_placements(solver, sample) for solver in solvers))


def _median_placements(solver: str, puzzles: PuzzleSet) -> str:
    rows = range(len(puzzles))
    try:
        middle = median(_placements(solver, puzzles.board(i), puzzles.rules_of(i)) for i in rows)
    except UnsupportedError:
        return "unsupported"
    return f"{middle:,}" if middle < CAP else f"over {CAP:,}"


def _placements(solver: str, board: Board, rules: Rules) -> int:
    made = 0

    class Counting(list[str]):
        def __setitem__(self, column: Any, digit: Any) -> None:
            nonlocal made
            super().__setitem__(column, digit)
            made += digit != "."
            if made == CAP:
                raise TimeoutError

    with suppress(TimeoutError):
        get_solver(solver).solve([Counting(cells) for cells in board], rules=rules)
    return made


def main() -> None:
    parts = {
        part.__name__: part for part in (speed, killer, sizes, rules, levels, sets, separation)
    }
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; by default, speed")
    parser.add_argument("--scale", type=float, default=1, help="a factor on the puzzles timed")
    arguments = parser.parse_args()
    for name in arguments.parts or ["speed"]:
        parts[name](arguments.scale)


if __name__ == "__main__":
    main()
