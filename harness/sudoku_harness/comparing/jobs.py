"""`compare`, `resume` and `report`: plan, run, record, and read back."""

import math
import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, Unpack

from sudoku_harness.comparing import identity, store
from sudoku_harness.comparing.changes import TOLERANCE, find_changes
from sudoku_harness.comparing.comparison import Comparison
from sudoku_harness.comparing.experiment import Experiment, read_experiment
from sudoku_harness.comparing.measuring import measure
from sudoku_harness.comparing.planning import plan_sets
from sudoku_harness.comparing.results import Results
from sudoku_harness.comparing.schedule import Schedule
from sudoku_harness.comparing.schema import End, PuzzleBlock, RunPlan
from sudoku_harness.comparing.settings import Settings, check_settings, limit_of
from sudoku_harness.errors import InputError, require_positive
from sudoku_harness.files import check_folder, new_folder
from sudoku_harness.options import Options, Progress, split_options
from sudoku_harness.puzzles import SET_NAMES, PuzzleSet, built_in_set, read_sets
from sudoku_harness.runner import (
    SolverSpec,
    built_in_specs,
    keeping_spawners,
    named_rules,
    resolve,
    resolve_all,
    separate_entries,
    spread,
)
from sudoku_harness.wording import listed

TIMEOUT = 2.0
MOST_ATTEMPTS = 20_000_000
"""A run is summarised in memory."""

DEFAULT_SETS = "easy medium hard sparse adversarial 4x4 16x16 killer latin"
DEFAULT_BUDGET = 40.0
"""The sets and seconds of a run that names no puzzles."""

QUICK_TIMEOUT = 0.1
"""What lets every built-in solver share that budget, where no solver is named either."""


@keeping_spawners()
def compare(
    solvers: Any = None,
    puzzles: Any = None,
    *,
    experiment: str | Path | None = None,
    progress: Progress | None = None,
    **settings: Unpack[Settings],
) -> Comparison:
    """Time solvers on the same verified puzzles, rank them, and keep the run in a new folder.

    `solvers` are names, files, folders, commands or live objects, in a list or in a dict by label;
    by default, all built-in ones. `puzzles` are files, built-in sets, text or arrays; by default,
    built-in sets for about a minute. `settings` are the options of the command. `experiment` is a
    TOML file of all these, and a keyword replaces the file's own.
    """
    given = {"solvers": solvers, "puzzles": puzzles, **settings}
    keywords: Any = {key: value for key, value in given.items() if value is not None}
    file = read_experiment(Path(experiment)) if experiment else None
    notes = []
    if file:
        if solvers:
            raise InputError(f"{experiment} names its own solvers; add others there")
        if replaced := [key for key in keywords if key in file.keywords]:
            notes.append(f"Not as in the experiment's file: {listed(replaced)}.")
        keywords = file.keywords | keywords
    solvers, puzzles = keywords.pop("solvers", None), keywords.pop("puzzles", None)
    out = Path(keywords.get("out", "sudoku-results"))
    check_folder("--out", out)
    plan, blocks, specs = _plan(solvers, puzzles, keywords, file, notes)

    path = new_folder(out) / store.FILE_NAME
    results = Results(plan, plan.format)
    cluster, cores = keywords.get("cluster"), keywords.get("cores")
    try:
        with store.appending(path, plan.format) as writer:
            writer.add(plan)
            for block in blocks:
                writer.add(block)
                results.add(block)
            return _run(writer, results, specs, plan.budget, cluster, cores, progress)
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

    `solvers` are needed only if they were live objects, or their files have moved. `budget` is the
    seconds for this part of the run; by default, as many as the run began with.
    """
    require_positive("the budget", budget)
    path = store.find_results(results)
    version = store.format_of(path)  # Before it is opened for writing: it may be any file.
    if version == 1:
        raise InputError(
            f"{path}: an earlier version made this run, and timed solvers in another way, so old "
            "and new times cannot be mixed; `report` still shows it, but start a new run for more"
        )
    with store.appending(path, version) as writer:
        earlier = store.read_results(path)
        plan = earlier.plan
        if solvers is None:
            specs = identity.find_again(plan)
        else:
            specs = resolve(solvers, plan.running, plan.rules)
            specs = separate_entries(specs, plan.running, cluster)
        identity.check_solvers(plan.solvers, specs)
        specs = [replace(spec, may_miss=plan.accuracy) for spec in specs]
        return _run(writer, earlier, specs, budget or plan.budget, cluster, cores, progress)


def report(
    results: str | Path, against: str | Path | None = None, *, tolerance: float = TOLERANCE
) -> Comparison:
    """Read a run, finished or not. Nothing is run, and nothing is written.

    `results` is its folder or results file, or a folder of runs, for the newest. `against` is an
    older run, to find what became faster, slower or wrong; in the folder of runs that holds
    `results`, it is the newest of the others. `tolerance` is the share by which a time must have
    changed for that to count.
    """
    if not 0 <= tolerance < math.inf:
        raise InputError(f"the tolerance is a number from 0, not {tolerance:g}")
    path = store.find_results(results)
    comparison = Comparison(store.read_results(path), path)
    if against is not None:
        older = report(store.find_results(against, besides=path))
        comparison.changes = find_changes(comparison, older, tolerance)
        if older.path.samefile(path):
            comparison.changes.notes.append("This run is set against itself, so nothing changed.")
    return comparison


def _plan(
    solvers: Any, puzzles: Any, settings: Settings, file: Experiment | None, notes: list[str]
) -> tuple[RunPlan, Iterator[PuzzleBlock], list[SolverSpec]]:
    """All that can be refused is refused here, before any timing."""
    check_settings(settings)
    is_quick = puzzles is None and solvers is None
    own = Settings.__annotations__.keys() - Options.__annotations__.keys()
    options = {key: value for key, value in settings.items() if key not in own}
    running, reading = split_options(options, timeout=QUICK_TIMEOUT if is_quick else TIMEOUT)
    rules, limit = list(named_rules(reading.rules)), limit_of(settings)
    accuracy = settings.get("accuracy", False)

    solvers = built_in_specs(variants=True) if solvers is None else solvers
    specs, other_files = resolve_all(solvers, running, rules)
    if not specs:
        raise InputError("there are no solvers to compare")
    sources, unreadable = read_sets(_default_sets(rules) if puzzles is None else puzzles, reading)
    specs = [replace(spec, may_miss=accuracy) for spec in specs]
    specs = separate_entries(specs, running, settings.get("cluster"))
    if file and (split := [spec.name for spec in specs if spec.name not in file.variants]):
        raise InputError(f"a file holds several solvers ({listed(split)}); name one, as FILE:NAME")
    sets, odd_puzzles = plan_sets(sources, settings)
    if other_files:
        named = (f"{file.name} ({file.reason})" for file in other_files)
        notes.append(f"Not run: {listed(named, most=6, others='more, which `check` lists')}.")
    if (attempts := len(specs) * sum(each.header.boards for each in sets)) > MOST_ATTEMPTS:
        raise InputError(
            f"a run holds at most {MOST_ATTEMPTS:,} attempts, and this one has {attempts:,}; "
            "take a --sample, or fewer rounds"
        )
    plan = RunPlan(
        solvers=[
            identity.identity_of(spec, file.variants[spec.name] if file else None) for spec in specs
        ],
        sets=[each.header for each in sets],
        seed=settings.get("seed", 0),
        timeout=running.timeout,
        memory_mb=running.memory,
        budget=settings.get("budget", DEFAULT_BUDGET if puzzles is None else None),
        convention=running.board,
        started=datetime.now().astimezone().isoformat(timespec="seconds"),
        notes=notes + odd_puzzles,
        unreadable=unreadable,
        rules=rules,
        threads=running.threads,
        env=list(running.env),
        accuracy=accuracy,
        effort=0 if limit else settings.get("effort"),
        adapter=running.adapter,
        task=settings.get("task", "solve"),
        limit=limit,
        batch=settings.get("batch"),
        experiment=file.text if file else None,
    )
    return plan, (block for at, each in enumerate(sets) for block in each.blocks(at)), specs


def _default_sets(rules: Sequence[str]) -> list[PuzzleSet]:
    """Classic puzzles seldom have a solution under other rules."""
    if not (names := ",".join(rules)):
        return [built_in_set(name) for name in DEFAULT_SETS.split()]
    if names not in SET_NAMES:
        raise InputError(
            f"no built-in set has the rules {names}; name puzzles with -p, or make some with "
            f"`sudoku-harness generate --rules {names}`"
        )
    return [built_in_set(names)]


def _run(
    writer: store.ResultsWriter,
    results: Results,
    specs: Sequence[SolverSpec],
    budget: float | None,
    cluster: str | None,
    cores: int | None,
    progress: Progress | None,
) -> Comparison:
    schedule, running = Schedule(results, specs, budget), results.plan.running
    try:
        with closing(spread(measure, schedule, running, cluster=cluster, cores=cores)) as done:
            for _, record in done:
                identity.check_versions(results, record)
                writer.add(record)
                results.add(record)
                schedule.learn(record)
                if progress:
                    progress(*schedule.progress())
        writer.add(End())
        results.add(End())
        comparison = Comparison(results, writer.path)
        comparison.write_views()
    except BaseException as error:
        run = store.run_name(writer.path)
        error.add_note(f"See the results so far:  sudoku-harness report {run}")
        error.add_note(f"Carry on from here:      sudoku-harness compare --resume {run}")
        raise
    return comparison
