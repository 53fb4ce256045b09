"""How many wrong mutants of right solvers `check` catches.

    python -m benchmarks.mutation [--mutants N] [--seed N] [--fuzz SECONDS] [SOLVER]...

A long run tells which mutants are wrong. Each of those gets the default `check`, and if it passes,
`--fuzz`. Every cause that is named is printed beside its mutation, to be read. A mutant that only
becomes slow is left out. `--keep FILE` keeps the results of the long runs, for another time.
"""

import argparse
import json
import multiprocessing
import random
from collections import Counter
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.mutation import long_run
from benchmarks.mutation.mutants import Mutant, mutants_of
from benchmarks.timing import heading, row
from sudoku_harness import check

SOLVERS = {path.stem: path for path in sorted(Path(__file__).with_name("solvers").glob("*.py"))}


@cache
def boards_for(takes_rules: bool, count: int) -> list[long_run.Board]:
    if not takes_rules:
        return long_run.classic_boards(count, seed=11)
    return long_run.boards_with_rules(count, seed=12) + long_run.classic_boards(count // 5, seed=13)


def fault_of(source: str, settings: argparse.Namespace) -> str:
    kept = json.loads(settings.keep.read_text()) if settings.keep.exists() else {}
    key = sha256(f"{settings.boards} {source}".encode()).hexdigest()
    if key not in kept:
        takes_rules = "board, rules" in source
        arguments = source, boards_for(takes_rules, settings.boards), takes_rules
        with multiprocessing.get_context("fork").Pool(1) as pool:
            try:
                kept[key] = pool.apply_async(long_run.first_fault, arguments).get(timeout=300)
            except multiprocessing.TimeoutError:
                kept[key] = "slow"
        settings.keep.write_text(json.dumps(kept))
    return kept[key]


def caught_by(mutant: Mutant, path: Path, fuzz: float) -> str:
    path.write_text(mutant.source)
    stage, result = "check", check(path, board="ints")
    if result.passed and fuzz:
        stage, result = "fuzz", check(path, board="ints", fuzz=fuzz)
    if result.passed:
        stage = "neither"
    solver = result.solvers[0]
    print(f"{path.stem} {mutant.change}: {stage}, {solver.verdict} {solver.hint}", flush=True)
    return stage


def measure(name: str, folder: Path, settings: argparse.Namespace) -> Counter[str]:
    source = SOLVERS[name].read_text()
    assert fault_of(source, settings) == "", f"{name} is not right"
    mutants = list(mutants_of(source))
    random.Random(settings.seed).shuffle(mutants)
    tally: Counter[str] = Counter()
    for mutant in mutants[: settings.mutants]:
        fault = fault_of(mutant.source, settings) or "right"
        tally[fault] += 1
        if fault == "wrong" and not settings.only_long_runs:
            tally[caught_by(mutant, folder / f"{name}.py", settings.fuzz)] += 1
    if not settings.only_long_runs:
        tally["passes"] = check(SOLVERS[name]).passed
    return tally


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("solvers", nargs="*", default=SOLVERS)
    parser.add_argument("--mutants", type=int, default=30, help="of each solver")
    parser.add_argument("--boards", type=int, default=1000, help="of a long run")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fuzz", type=float, default=60)
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--only-long-runs", action="store_true")
    settings = parser.parse_args()
    with TemporaryDirectory() as folder:
        settings.keep = settings.keep or Path(folder, "long-runs.json")
        tallies = {name: measure(name, Path(folder), settings) for name in settings.solvers}
    counts = "right", "slow", "wrong", "check", "fuzz", "neither"
    heading("Mutants, and what caught the wrong ones", "solver", "passes", *counts)
    for name, tally in tallies.items():
        row(name, "yes" if tally["passes"] else "no", *(tally[count] for count in counts))


if __name__ == "__main__":
    main()
