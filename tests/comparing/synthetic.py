"""Runs with chosen times and verdicts, for testing all that comes after the clock."""

import numpy as np
from click.testing import CliRunner
from msgspec.structs import replace

from sudoku_harness import Verdict
from sudoku_harness.cli.compare import report
from sudoku_harness.comparing.planning import PlannedSet
from sudoku_harness.comparing.results import Results
from sudoku_harness.comparing.schema import (
    Boards,
    Chunk,
    Effort,
    Efforts,
    End,
    Machine,
    Profile,
    RunPlan,
    SetHeader,
    SolverIdentity,
    SolverTimes,
)
from sudoku_harness.comparing.store import FILE_NAME, appending
from sudoku_harness.puzzles import PuzzleSet, isomorphs
from sudoku_solvers import Geometry
from tests.support import SOLUTION, grids

MACHINE = Machine("host", "Test CPU", 2, "TestOS 1", "CPython 3.11.0", "0.1.0")
PROFILE = Profile("1.0", "solve", None, 0.1, 0.01, 30 << 20, batches=True)
SOLVED = {9: SOLUTION, 4: "1234341221434321"}


def planned_set(name, count, size=9, rounds=1, as_given=False):
    """Distinct puzzles with 1 to 3 blanks."""
    solutions = grids(SOLVED[size]).repeat(count, axis=0)
    clues = solutions * (np.arange(size * size) > np.arange(count)[:, None] % 3)
    puzzles = isomorphs(PuzzleSet(name, clues, Geometry.of(size), solutions), 0)
    header = SetHeader(name, size, "classic", count, count, rounds, as_given)
    return PlannedSet(header, puzzles, np.arange(count), np.ones(count, int), puzzles.solutions)


def beginning(names, sets, **settings):
    """The plan of a run, and the records of its puzzles."""
    solvers = [SolverIdentity(name, name, "") for name in names]
    headers = [each.header for each in sets]
    plan = RunPlan(solvers, headers, 0, 1.0, 2048, None, None, "2026-01-02T03:04:05+00:00")
    blocks = [block for index, each in enumerate(sets) for block in each.blocks(index)]
    return replace(plan, **settings), blocks


def new_results(names, sets, **settings):
    plan, blocks = beginning(names, sets, **settings)
    results = Results(plan, plan.format)
    for block in blocks:
        results.add(block)
    return results


def times_of(fates):
    """Each fate is the seconds of a right answer, or another verdict. One cell is always right."""
    codes = [(fate if isinstance(fate, Verdict) else Verdict.OK).code for fate in fates]
    times = [0 if isinstance(fate, Verdict) else round(fate * 1e9) for fate in fates]
    return SolverTimes(codes, times, PROFILE, right_cells=[1] * len(fates))


def run_report(*arguments):
    """The command, in this process."""
    return CliRunner().invoke(report, [*map(str, arguments)], catch_exceptions=False)


def write_run(folder, sets, sizes=(), load=1.0, more=(), **settings):
    """`sets` maps each set's name to a dict of each solver's fates. `more` are further records."""
    planned = [
        planned_set(name, len(next(iter(fates.values()))), dict(sizes).get(name, 9))
        for name, fates in sets.items()
    ]
    names = next(iter(sets.values()))
    plan, records = beginning(names, planned, **settings)
    for index, (each, fates) in enumerate(zip(planned, sets.values())):
        times = {name: times_of(own) for name, own in fates.items()}
        boards = isomorphs(each.source, plan.seed) if plan.seed else each.source
        records.append(Chunk(index, 0, 0, Boards.of(boards), times, MACHINE, 1.0, load))
    first = range(min(3, planned[0].header.boards))
    efforts = [Effort(at, {"placements": 10 * (at + 1)}) for at in first]
    folder.mkdir(parents=True)
    with appending(folder / FILE_NAME) as writer:
        for record in (plan, *records, Efforts(0, dict.fromkeys(names, efforts)), *more, End()):
            writer.add(record)
    return folder
