"""Runs with chosen times and verdicts, for testing all that comes after the clock."""

from dataclasses import replace

import numpy as np

from sudoku_harness import Verdict
from sudoku_harness.comparing.records import (
    Chunk,
    Effort,
    Entrant,
    Machine,
    Outcome,
    Plan,
    Profile,
    SetPlan,
    Tally,
)
from sudoku_harness.comparing.store import FILE_NAME, open_log
from sudoku_harness.puzzles import PuzzleSet, isomorphs
from sudoku_solvers import Geometry
from tests.support import SOLUTION, grids

MACHINE = Machine("host", "Test CPU", 2, "TestOS 1", "CPython 3.11.0", "0.1.0")
PROFILE = Profile("1.0", "solve", None, 0.1, 0.01, 30 << 20)
SOLVED = {9: SOLUTION, 4: "1234341221434321"}


def set_plan(name, count, size=9, rounds=1, as_given=False):
    """Distinct puzzles with 1 to 3 blanks."""
    solutions = grids(SOLVED[size]).repeat(count, axis=0)
    clues = solutions * (np.arange(size * size) > np.arange(count)[:, None] % 3)
    puzzles = isomorphs(PuzzleSet(name, clues, Geometry.of(size), solutions, as_given), 0)
    return SetPlan(puzzles, np.arange(count) + 1, 1, rounds, count)


def plan_of(names, sets, **settings):
    entrants = tuple(Entrant(name, name, "") for name in names)
    plan = Plan(entrants, tuple(sets), 0, 1.0, 2048, None, None, "2026-01-02T03:04:05+00:00")
    return replace(plan, **settings)


def outcome(fates):
    """Each fate is the seconds of a right answer, or another verdict."""
    codes = [(fate if isinstance(fate, Verdict) else Verdict.OK).code for fate in fates]
    times = [0 if isinstance(fate, Verdict) else round(fate * 1e9) for fate in fates]
    return Outcome(np.array(codes, np.uint8), np.array(times, np.int64), PROFILE)


def write_run(folder, sets, sizes=(), load=1.0, **settings):
    """`sets` maps each set's name to a dict of each solver's fates."""
    plans = [
        set_plan(name, len(next(iter(fates.values()))), dict(sizes).get(name, 9))
        for name, fates in sets.items()
    ]
    folder.mkdir(parents=True)
    with open_log(folder / FILE_NAME) as log:
        log.begin(plan_of(next(iter(sets.values())), plans, **settings))
        for index, (plan, fates) in enumerate(zip(plans, sets.values())):
            outcomes = {name: outcome(each) for name, each in fates.items()}
            log.add(Chunk(index, 0, 0, plan.puzzles.puzzles, outcomes, MACHINE, 1.0, load))
        efforts = [Effort(at, {"placements": 10 * (at + 1)}) for at in range(3)]
        log.add(Tally(0, dict.fromkeys(next(iter(sets.values())), efforts)))
        log.end()
    return folder
