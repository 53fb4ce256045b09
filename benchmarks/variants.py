"""Time `solve_many` at other sizes and under other rules, against peers and `sat`, on one core.

PEER_PROGRAMS lists the peers, separated like PATH. Each is run with the limit as its argument, and
reads a JSON record a line, as in docs/reference/puzzles.md. For each it prints a line with the
count and the seconds that building and solving took, or "-" if it does not take such puzzles. It
should warm itself up first.
"""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import geometric_mean
from time import perf_counter

import numpy as np

from benchmarks.timing import heading, on_cores, race, row
from sudoku_harness import generate
from sudoku_harness.judging.faults import are_solutions
from sudoku_harness.puzzles import PuzzleSet, read_puzzles, read_sets
from sudoku_solvers import STOPPED, Rules, solve_many
from sudoku_solvers.sat import solve_and_count
from tests.support import public_data

PEERS = [Path(path) for path in os.environ.get("PEER_PROGRAMS", "").split(os.pathsep) if path]
SAT_SECONDS = 0.5
"""On a board that takes `sat` longer, this stands in for its time, which is then a lower bound."""
SHARE_SIZE = 20


def read(name: str, rules: str | None = None) -> PuzzleSet:
    return read_puzzles(public_data(name), rules=rules)


def targets() -> Iterator[tuple[str, PuzzleSet, int | None]]:
    """Each set, and how many times as fast as the best peer we mean to be with AVX-512."""
    yield "4x4", (fours := read("sets/4x4.txt")), 40
    yield "4x4, ten times over", fours.select(np.tile(np.arange(len(fours)), 10)), None
    yield "diagonal_9x9", read("rules/diagonal_9x9.txt", "diagonal"), 40
    yield "16x16", read("sets/16x16.txt"), 10
    yield "jigsaw_9x9", read("rules/jigsaw_9x9.txt"), 10
    yield "killer_9x9", read("rules/killer_9x9.jsonl"), 10
    yield "killer_tarek", read("rules/killer_tarek.txt"), 10
    yield "16x16_top44", read("sets/16x16_top44.txt"), 5
    yield "killer_hardest", read("rules/killer_hardest.txt"), 5
    (nines, sixteens), _ = read_sets(public_data("rules/variants.jsonl"))
    has_thermo = np.array(["thermo" in nines.rules_of(i).description for i in range(len(nines))])
    yield "variants: thermometers", nines.select(has_thermo), 5
    yield "variants: other 9x9", nines.select(~has_thermo), None
    yield "variants: 16x16", sixteens, None
    yield "anti-knight", generate(200, rules="anti-knight"), None
    yield "non-consecutive", generate(40, rules="non-consecutive"), None


def our_seconds(puzzles: PuzzleSet, limit: int) -> tuple[float, list[int]]:
    """The best time for the whole set, with the writing of its tables, and the counts."""
    solve_many(puzzles.select(slice(1)), limit, threads=1)  # Compile or load the kernel.
    start = perf_counter()
    solutions, counts = solve_many(puzzles, limit, threads=1)
    first = perf_counter() - start
    assert are_solutions(puzzles, solutions).all()
    rounds = min(int(0.3 / first), 200)
    best = race({"": lambda: solve_many(puzzles, limit, threads=1)}, rounds)[""]
    return min(first, best), counts.tolist()


def peer_seconds(peer: Path, puzzles: PuzzleSet, limit: int, counts: list[int]) -> float | None:
    records = "".join(
        json.dumps({"puzzle": puzzles.text(i), **puzzles.rules_of(i).to_record()}) + "\n"
        for i in range(len(puzzles))
    )
    run = subprocess.run(
        [peer, str(limit)], input=records, stdout=subprocess.PIPE, text=True, check=True
    )
    answers = [line.split() for line in run.stdout.splitlines()]
    if ["-"] in answers:
        return None
    assert [int(count) for count, _ in answers] == counts, f"{peer.name} counts differently"
    return sum(float(seconds) for _, seconds in answers)


def against_sat(puzzles: PuzzleSet, limit: int, timeout: float) -> tuple[float, str, str]:
    """Take each board alone. Return the total time of `sat`, "over " if it was ever stopped, and
    our worst time as a multiple of its own, among the boards that take it a millisecond."""
    total, bound, worst = 0.0, "", 0.0
    solve_and_count(bytes(puzzles[0]), puzzles.rules_of(0), 1, conflicts=1)  # Warm it up.
    for i in range(len(puzzles)):
        values, rules, one = bytes(puzzles[i]), puzzles.rules_of(i), puzzles.puzzles[i : i + 1]
        start = perf_counter()
        bound = "over " if solve_and_count(values, rules, limit, timeout)[1] == STOPPED else bound
        middle = perf_counter()
        solve_many(one, limit, rules=rules, threads=1)
        total += (theirs := middle - start)
        if theirs >= 1e-3:
            worst = max(worst, (perf_counter() - middle) / theirs)
    return total, bound, f"{worst:.2g}x" if worst else ""


def each(seconds: float | None, puzzles: PuzzleSet) -> str:
    if seconds is None:
        return ""
    mean = seconds / len(puzzles)
    scale, unit = (1e6, "µs") if mean < 1e-3 else (1e3, "ms") if mean < 1 else (1, "s")
    return f"{mean * scale:.3g} {unit}"


def against_peers() -> None:
    names = [peer.name for peer in PEERS]
    columns = "set", "puzzles", "solve_many", *names, "best peer / ours", "target", "sat"
    heading("Mean time for a puzzle, at limit 2", *columns, "worst ours / sat")
    for name, puzzles, target in targets():
        ours, counts = our_seconds(puzzles, 2)
        theirs = [peer_seconds(peer, puzzles, 2, counts) for peer in PEERS]
        best = min((seconds for seconds in theirs if seconds), default=None)
        sat, bound, worst = against_sat(puzzles, 2, SAT_SECONDS)
        times = [each(seconds, puzzles) for seconds in (ours, *theirs)]
        ratio, goal = f"{best / ours:.1f}x" if best else "", f"{target}x" if target else ""
        row(name, len(puzzles), *times, ratio, goal, bound + each(sat, puzzles), worst)


def large_boards() -> Iterator[tuple[str, list[tuple[str, PuzzleSet]]]]:
    for size in 16, 25:
        puzzles = read(f"rules/{size}x{size}_by_share.csv")
        starts = range(0, len(puzzles), SHARE_SIZE)
        shares = [puzzles.select(slice(start, start + SHARE_SIZE)) for start in starts]
        yield f"{size}x{size}", [(f"{30 + 5 * i}% given", one) for i, one in enumerate(shares)]
    names = "order5.holes10", "order18.holes120", "order30.holes316"
    yield "Latin squares", [(name, read(f"rules/qwh.{name}.pls")) for name in names]


def against_sat_alone() -> None:
    columns = "set", "puzzles", "solve_many", "sat", "sat / ours", "worst ours / sat"
    heading("Mean time for a puzzle, at limit 1", *columns)
    for title, parts in large_boards():
        ratios = []
        for name, puzzles in parts:
            ours, _ = our_seconds(puzzles, 1)
            sat, bound, worst = against_sat(puzzles, 1, 10 * SAT_SECONDS)
            ratios.append(sat / ours)
            times = each(ours, puzzles), bound + each(sat, puzzles)
            row(f"{title}, {name}", len(puzzles), *times, f"{bound}{sat / ours:.1f}x", worst)
        row(f"{title}, geometric mean", "", "", "", f"{geometric_mean(ratios):.1f}x", "")


def random_clues(rules: Rules, clues: range, count: int) -> PuzzleSet:
    """New boards whose clues do not clash. Many have no solution, and some trap a search."""
    random, boards = Random(), np.zeros((count, rules.geometry.cells), np.uint8)
    for board in boards:
        for cell in random.sample(range(len(board)), random.choice(clues)):
            free = set(range(1, rules.size + 1)).difference(board[list(rules.peers[cell])])
            board[cell] = random.choice([*free] or [0])
    return PuzzleSet("random clues", boards, rules.geometry, rules=rules)


def worst_boards() -> None:
    heading("Random clues, at limit 2", "rules", "boards", "sat", "worst ours / sat")
    for size, names, clues, count in [
        (9, "diagonal", range(8, 22), 1000),
        (9, "anti-knight", range(4, 16), 200),
        (16, None, range(60, 110), 300),
        (20, "latin", range(150, 230), 200),
    ]:
        puzzles = random_clues(rules := Rules.of(size, names), clues, count)
        sat, bound, worst = against_sat(puzzles, 2, SAT_SECONDS)
        row(f"{size}x{size}, {rules.description}", count, bound + each(sat, puzzles), worst)


if __name__ == "__main__":
    with on_cores(1):
        against_peers()
        against_sat_alone()
        worst_boards()
