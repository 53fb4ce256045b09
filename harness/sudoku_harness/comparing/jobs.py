"""`compare`, `resume` and `report`: plan, run, record, and read back."""

import math
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from sudoku_harness.comparing.changes import TOLERANCE, find_changes
from sudoku_harness.comparing.comparison import Comparison
from sudoku_harness.comparing.identity import Versions, check_solvers, entrant, find_again
from sudoku_harness.comparing.measuring import measure
from sudoku_harness.comparing.planning import plan_sets, with_solutions
from sudoku_harness.comparing.records import Plan, Results
from sudoku_harness.comparing.schedule import Schedule
from sudoku_harness.comparing.store import (
    FILE_NAME,
    Log,
    find_results,
    open_log,
    read_results,
    run_name,
)
from sudoku_harness.comparing.summary import summarise
from sudoku_harness.errors import InputError
from sudoku_harness.files import new_folder
from sudoku_harness.puzzles import built_in_set, read_sets
from sudoku_harness.runner import Limits, SolverSpec, built_in_specs, resolve, spread
from sudoku_solvers import Box

Progress = Callable[[int, int], None]

TIMEOUT = 2.0
MOST_ATTEMPTS = 20_000_000
"""A run is summarised in memory."""

TOUR = ("easy", "medium", "hard", "sparse", "adversarial", "4x4", "16x16")
TOUR_BUDGET = 45.0
"""The sets and seconds of a run that names no puzzles."""

QUICK_TIMEOUT = 0.1
"""What lets every built-in solver share that budget, where no solver is named either."""


def compare(
    solvers: Any = None,
    puzzles: Any = None,
    *,
    timeout: float | None = None,
    budget: float | None = None,
    sample: int | None = None,
    rounds: int | None = None,
    seed: int = 0,
    as_given: bool = False,
    box: Box | None = None,
    alphabet: str | None = None,
    board: str | None = None,
    memory: int = Limits.memory_mb,
    out: str | Path = "sudoku-results",
    cluster: str | None = None,
    cores: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Time solvers on the same verified puzzles, rank them, and keep the run in a new folder.

    solvers   names, files, folders, commands or live objects; by default, all built-in ones
    puzzles   files, built-in sets, text or arrays; by default, a minute's tour of built-in sets
    timeout   seconds for each board
    budget    seconds after which no new work is begun
    sample    at most this many puzzles from each set, drawn at random
    rounds    boards made from each puzzle; by default up to 5 for a small set, and 1 for a large
    as_given  run the puzzles themselves, and not isomorphs drawn from `seed`
    board     the board convention of users' code, if it is guessed wrongly
    out       where the run's folder is made
    cluster   the address of a Dask scheduler; else it runs here, on `cores` cores (default: all)
    """
    _check_numbers(
        timeout=timeout, budget=budget, sample=sample, rounds=rounds, memory=memory, cores=cores
    )
    if seed < 0:
        raise InputError(f"seed takes a whole number from 0, not {seed}")
    if puzzles is None:
        puzzles, budget = [built_in_set(name) for name in TOUR], budget or TOUR_BUDGET
        if solvers is None:
            timeout = timeout or QUICK_TIMEOUT
    specs = resolve(built_in_specs(variants=True) if solvers is None else solvers, board)
    if not specs:
        raise InputError("there are no solvers to compare")
    sources, unreadable = read_sets(puzzles, box, alphabet)
    sets, notes = plan_sets(sources, seed=seed, sample=sample, rounds=rounds, as_given=as_given)
    if (attempts := len(specs) * sum(each.boards for each in sets)) > MOST_ATTEMPTS:
        raise InputError(
            f"a run holds at most {MOST_ATTEMPTS:,} attempts, and this one has {attempts:,}; "
            "take a --sample, or fewer rounds"
        )
    plan = Plan(
        tuple(map(entrant, specs)),
        tuple(sets),
        seed,
        timeout or TIMEOUT,
        memory,
        budget,
        board,
        datetime.now().astimezone().isoformat(timespec="seconds"),
        tuple(notes),
        tuple(unreadable),
    )
    path = new_folder(Path(out)) / FILE_NAME
    try:
        with open_log(path) as log:
            log.begin(plan)
            return _run(path, log, Results(plan, [], False), specs, cluster, cores, progress)
    except InputError as error:
        if not read_results(path).records:  # It never began, and must not pass for the newest run.
            path.unlink()
            path.parent.rmdir()
            error.__notes__ = []
        raise


def resume(
    results: str | Path,
    solvers: Any = None,
    *,
    budget: float | None = None,
    cluster: str | None = None,
    cores: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Do what a run has left undone, with the same solvers, boards and limits.

    solvers  needed only if they were live objects, or their files have moved
    budget   seconds for this part of the run; by default, as many as the run began with
    """
    _check_numbers(budget=budget, cores=cores)
    path = find_results(results)
    plan = read_results(path).plan  # Before the file is opened for writing: it may be any file.
    specs = find_again(plan) if solvers is None else resolve(solvers, plan.convention)
    check_solvers(plan.solvers, specs)
    with open_log(path) as log:
        sets = tuple(map(with_solutions, plan.sets))
        plan = replace(plan, sets=sets, budget=budget or plan.budget)
        earlier = replace(read_results(path), plan=plan)
        return _run(path, log, earlier, specs, cluster, cores, progress)


def report(
    results: str | Path, against: str | Path | None = None, *, tolerance: float = TOLERANCE
) -> Comparison:
    """Read a run, finished or not. Nothing is run, and nothing is written.

    results    its folder or results file, or a folder of runs, for the newest
    against    an older run, to find what became faster, slower or wrong; in the folder of runs
               that holds `results`, it is the newest of the others
    tolerance  the share by which a time must surely have changed for that to count
    """
    if not 0 <= tolerance < math.inf:
        raise InputError(f"the tolerance is a number from 0, not {tolerance:g}")
    path = find_results(results)
    summary = summarise(read_results(path))
    changes = None
    if against is not None:
        older = report(find_results(against, besides=path))
        changes = find_changes(summary, older, tolerance)
        if older.path.samefile(path):
            changes.notes.append("This run is set against itself, so nothing can have changed.")
    return Comparison(**vars(summary), path=path, changes=changes)


def _run(
    path: Path,
    log: Log,
    earlier: Results,
    specs: Sequence[SolverSpec],
    cluster: str | None,
    cores: int | None,
    progress: Progress | None,
) -> Comparison:
    plan, records = earlier.plan, list(earlier.records)
    schedule, versions = Schedule(plan, specs, records), Versions(records)
    limits = Limits(plan.timeout, plan.memory_mb)
    try:
        with closing(spread(measure, schedule, limits, cluster=cluster, cores=cores)) as done:
            for _, record in done:
                versions.check(record)
                log.add(record)
                records.append(record)
                schedule.learn(record)
                if progress:
                    progress(*schedule.progress())
        log.end()
        comparison = Comparison(**vars(summarise(Results(plan, records, True))), path=path)
        comparison.write_views()
    except BaseException as error:
        error.add_note(f"See the results so far:  sudoku-harness report {run_name(path)}")
        error.add_note(f"Carry on from here:      sudoku-harness compare --resume {run_name(path)}")
        raise
    return comparison


def _check_numbers(**numbers: float | None) -> None:
    for name, number in numbers.items():
        if number is not None and not 0 < number < math.inf:
            raise InputError(f"{name} takes a number above 0, not {number:g}")
