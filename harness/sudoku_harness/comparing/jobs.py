"""`compare`, `resume` and `report`: plan, run, record, and read back."""

import math
import shutil
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from datetime import datetime
from numbers import Integral
from pathlib import Path
from typing import Any, Literal

from sudoku_harness.comparing.changes import TOLERANCE, find_changes
from sudoku_harness.comparing.comparison import Comparison
from sudoku_harness.comparing.identity import check_solvers, check_versions, find_again, identity_of
from sudoku_harness.comparing.measuring import measure
from sudoku_harness.comparing.planning import PlannedSet, Sampling, plan_sets
from sudoku_harness.comparing.results import Results
from sudoku_harness.comparing.schedule import Schedule
from sudoku_harness.comparing.schema import FORMAT, End, RunPlan
from sudoku_harness.comparing.store import (
    FILE_NAME,
    ResultsWriter,
    appending,
    find_results,
    format_of,
    read_results,
    run_name,
)
from sudoku_harness.comparing.summary import summarise
from sudoku_harness.errors import InputError, require_positive
from sudoku_harness.files import new_folder
from sudoku_harness.puzzles import SET_NAMES, PuzzleSet, built_in_set, read_sets
from sudoku_harness.runner import (
    LeftOut,
    Limits,
    SolverSpec,
    built_in_specs,
    named_rules,
    resolve,
    resolve_all,
    separate_entries,
    spread,
)
from sudoku_solvers import Box
from sudoku_solvers.rules import RulesLike

Progress = Callable[[int, int], None]

TIMEOUT = 2.0
MOST_ATTEMPTS = 20_000_000
"""A run is summarised in memory."""

DEFAULT_SETS = (
    "easy",
    "medium",
    "hard",
    "sparse",
    "adversarial",
    "4x4",
    "16x16",
    "killer",
    "latin",
)
DEFAULT_BUDGET = 40.0
"""The sets and seconds of a run that names no puzzles."""

QUICK_TIMEOUT = 0.1
"""What lets every built-in solver share that budget, where no solver is named either."""

_MOST_FILES_NAMED = 5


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
    accuracy: bool = False,
    effort: int | Literal["all"] | None = None,
    rules: RulesLike = None,
    box: Box | None = None,
    alphabet: str | None = None,
    board: str | None = None,
    memory: int = Limits.memory_mb,
    threads: int = 1,
    env: str | Iterable[str] = (),
    out: str | Path = "sudoku-results",
    cluster: str | None = None,
    cores: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Time solvers on the same verified puzzles, rank them, and keep the run in a new folder.

    solvers   names, files, folders, commands or live objects, in a list or in a dict by label;
              by default, all built-in ones
    puzzles   files, built-in sets, text or arrays; by default, built-in sets for about a minute
    timeout   seconds for each board
    budget    seconds after which no new board is begun
    sample    at most this many puzzles from each source, drawn at random
    rounds    boards made from each puzzle; by default up to 5 for a small set, and 1 for a large
    as_given  run the puzzles themselves, and not isomorphs drawn from `seed`
    accuracy  a wrong answer is only an unsolved board, and the share solved decides the ranks
    effort    count effort on this many boards of each set; by default on 16, if they are quick
    rules     named rules for every puzzle, such as "diagonal"
    board     the board convention of users' code, if it is guessed wrongly
    threads   the cores and threads of each solver
    env       names of environment variables to pass on to the solvers
    out       where the run's folder is made
    cluster   the address of a Dask scheduler; else it runs here, on `cores` cores (default: all)
    """
    require_positive("the budget", budget)
    require_positive("the sample", sample)
    require_positive("the number of rounds", rounds)
    _check_whole_number("the seed", seed)
    if effort not in (None, "all"):
        _check_whole_number("the effort", effort, ", or all")
    if timeout is None:
        timeout = QUICK_TIMEOUT if puzzles is None and solvers is None else TIMEOUT
    if puzzles is None:
        puzzles, budget = _default_sets(named_rules(rules)), budget or DEFAULT_BUDGET
    env = (env,) if isinstance(env, str) else tuple(env)
    limits = Limits(timeout, memory, threads, env, may_miss=accuracy)

    solvers = built_in_specs(variants=True) if solvers is None else solvers
    specs, passed_over = resolve_all(solvers, board, rules)
    if not specs:
        raise InputError("there are no solvers to compare")
    sources, unreadable = read_sets(puzzles, box, alphabet, rules)
    specs = separate_entries(specs, limits, cluster)
    sets, notes = plan_sets(sources, Sampling(seed, sample, rounds, as_given, accuracy))
    notes += _not_run(passed_over)
    if (attempts := len(specs) * sum(each.header.boards for each in sets)) > MOST_ATTEMPTS:
        raise InputError(
            f"a run holds at most {MOST_ATTEMPTS:,} attempts, and this one has {attempts:,}; "
            "take a --sample, or fewer rounds"
        )
    plan = RunPlan(
        solvers=[identity_of(spec) for spec in specs],
        sets=[each.header for each in sets],
        seed=seed,
        timeout=timeout,
        memory_mb=memory,
        budget=budget,
        convention=board,
        started=datetime.now().astimezone().isoformat(timespec="seconds"),
        notes=notes,
        unreadable=unreadable,
        rules=list(named_rules(rules)),
        threads=threads,
        env=list(limits.env),
        accuracy=accuracy,
        effort=effort,
    )
    path, results = new_folder(Path(out)) / FILE_NAME, Results(plan)
    try:
        with appending(path) as writer:
            _begin(writer, results, sets)
            del sources, sets  # The results have their own copy of the puzzles.
            return _run(path, writer, results, specs, budget, cluster, cores, progress)
    except BaseException as error:
        is_refused = isinstance(error, InputError) and not results.boards_done
        if is_refused or not results.has_all_puzzles:
            shutil.rmtree(path.parent)  # It never began, and must not pass for the newest run.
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
    require_positive("the budget", budget)
    path = find_results(results)
    if format_of(path) != FORMAT:  # Before the file is opened for writing: it may be any file.
        raise InputError(
            f"{path}: an earlier version made this run, and timed solvers in another way, so old "
            "and new times cannot be mixed; `report` still shows it, but start a new run for more"
        )
    with appending(path) as writer:
        earlier = read_results(path)
        plan = earlier.plan
        if solvers is None:
            specs = find_again(plan)
        else:
            specs = resolve(solvers, plan.convention, plan.rules)
            specs = separate_entries(specs, _limits(plan), cluster)
        check_solvers(plan.solvers, specs)
        return _run(path, writer, earlier, specs, budget or plan.budget, cluster, cores, progress)


def report(
    results: str | Path, against: str | Path | None = None, *, tolerance: float = TOLERANCE
) -> Comparison:
    """Read a run, finished or not. Nothing is run, and nothing is written.

    results    its folder or results file, or a folder of runs, for the newest
    against    an older run, to find what became faster, slower or wrong; in the folder of runs
               that holds `results`, it is the newest of the others
    tolerance  the share by which a time must have changed for that to count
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


def _default_sets(rules: Sequence[str]) -> list[PuzzleSet]:
    """Classic puzzles seldom have a solution under other rules."""
    if not (names := ",".join(rules)):
        return [built_in_set(name) for name in DEFAULT_SETS]
    if names not in SET_NAMES:
        raise InputError(
            f"no built-in set has the rules {names}; name puzzles with -p, or make some with "
            f"`sudoku-harness generate --rules {names}`"
        )
    return [built_in_set(names)]


def _not_run(files: Sequence[LeftOut]) -> list[str]:
    """One sentence on what a folder of solvers holds besides."""
    named = [f"{file.name} ({file.reason})" for file in files[:_MOST_FILES_NAMED]]
    if rest := files[_MOST_FILES_NAMED:]:
        named.append(f"and {len(rest):,} more, which `check` lists")
    return [f"Not run: {'; '.join(named)}."] if named else []


def _limits(plan: RunPlan) -> Limits:
    return Limits(plan.timeout, plan.memory_mb, plan.threads, tuple(plan.env), plan.accuracy)


def _begin(writer: ResultsWriter, results: Results, sets: Sequence[PlannedSet]) -> None:
    writer.add(results.plan)
    for index, planned in enumerate(sets):
        for block in planned.blocks(index):
            writer.add(block)
            results.add(block)


def _run(
    path: Path,
    writer: ResultsWriter,
    results: Results,
    specs: Sequence[SolverSpec],
    budget: float | None,
    cluster: str | None,
    cores: int | None,
    progress: Progress | None,
) -> Comparison:
    schedule, limits = Schedule(results, specs, budget), _limits(results.plan)
    try:
        with closing(spread(measure, schedule, limits, cluster=cluster, cores=cores)) as done:
            for _, record in done:
                check_versions(results, record)
                writer.add(record)
                results.add(record)
                schedule.learn(record)
                if progress:
                    progress(*schedule.progress())
        writer.add(End())
        results.add(End())
        comparison = Comparison(**vars(summarise(results)), path=path)
        comparison.write_views()
    except BaseException as error:
        error.add_note(f"See the results so far:  sudoku-harness report {run_name(path)}")
        error.add_note(f"Carry on from here:      sudoku-harness compare --resume {run_name(path)}")
        raise
    return comparison


def _check_whole_number(what: str, number: object, otherwise: str = "") -> None:
    if not isinstance(number, Integral) or int(number) < 0:
        raise InputError(f"{what} must be a whole number from 0{otherwise}, not {number}")
