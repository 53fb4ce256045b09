"""What became faster, slower or wrong between two runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from sudoku_harness.comparing.stats import Labels, Ratio, Scores, paired_ratio
from sudoku_harness.comparing.summary import SetSummary, Summary
from sudoku_harness.comparing.timings import Timings
from sudoku_harness.errors import InputError

TOLERANCE = 0.2
"""Two runs are not interleaved, so whatever the machine did between them looks like a change."""


class Trend(StrEnum):
    SAME = "same"
    FASTER = "faster"
    SLOWER = "slower"
    WRONG = "wrong"
    STILL_WRONG = "still wrong"
    FIXED = "fixed"

    @property
    def is_bad(self) -> bool:
        return self in (Trend.SLOWER, Trend.WRONG, Trend.STILL_WRONG)


@dataclass(frozen=True)
class Change:
    """One solver on the boards of one set that both runs have."""

    set: str
    solver: str
    trend: Trend
    ratio: Ratio | None
    """The new time over the old."""
    boards: int
    solved_before: int
    solved_now: int


@dataclass(frozen=True)
class Changes:
    rows: list[Change]
    tolerance: float
    notes: list[str]


def find_changes(new: Summary, old: Summary, tolerance: float) -> Changes:
    before = {each.name: each for each in old.sets}
    rows = [
        change
        for each in new.sets
        if each.name in before
        for change in _changes(new, old, each, before[each.name], tolerance)
    ]
    if not rows:
        raise InputError("the two runs have no solver in common on the same puzzles of a set")
    return Changes(rows, tolerance, list(_cautions(new, old, rows)))


def _changes(
    new: Summary, old: Summary, now: SetSummary, before: SetSummary, tolerance: float
) -> Iterator[Change]:
    _, ours, theirs = np.intersect1d(_keys(now.timings), _keys(before.timings), return_indices=True)
    if not len(ours):
        return
    # Under the shorter limit, both runs know the fate of every board.
    limit = min(new.plan.timeout, old.plan.timeout)
    old_rows = {solver.name: row for row, solver in enumerate(old.solvers)}
    for row, name in enumerate(solver.name for solver in new.solvers):
        if name not in old_rows:
            continue
        first = _scores(now.timings, row, ours, limit)
        second = _scores(before.timings, old_rows[name], theirs, limit)
        ranked = now.standing(name).rank is not None, before.standing(name).rank is not None
        ratio = paired_ratio(first, second, now.timings.stages[ours]) if all(ranked) else None
        trend = _trend(ratio, tolerance) if ratio else _FAULT_TRENDS[ranked]
        solved = int(second.solved.sum()), int(first.solved.sum())
        yield Change(now.name, name, trend, ratio, len(ours), *solved)


_FAULT_TRENDS = {
    (False, True): Trend.WRONG,
    (False, False): Trend.STILL_WRONG,
    (True, False): Trend.FIXED,
}


def _trend(ratio: Ratio, tolerance: float) -> Trend:
    if ratio.low > 1 + tolerance:
        return Trend.SLOWER
    return Trend.FASTER if ratio.high < 1 / (1 + tolerance) else Trend.SAME


def _keys(timings: Timings) -> np.ndarray:
    """Each board's puzzle and round, as one value: equal keys are the same work."""
    rounds = timings.rounds.astype(">u4").view(np.uint8).reshape(-1, 4)
    rows = np.hstack([timings.plan.puzzles[timings.puzzles], rounds])
    return rows.view(f"S{rows.shape[1]}").ravel()


def _scores(timings: Timings, solver: int, boards: Labels, limit: float) -> Scores:
    seconds = timings.seconds[solver, boards]
    return Scores.of(seconds, timings.solved[solver, boards] & (seconds <= limit), limit)


def _cautions(new: Summary, old: Summary, rows: list[Change]) -> Iterator[str]:
    for kind, paired, names in (
        (
            "solvers",
            {row.solver for row in rows},
            [each.name for each in new.solvers + old.solvers],
        ),
        ("sets", {row.set for row in rows}, [each.name for each in new.sets + old.sets]),
    ):
        if alone := sorted(set(names) - paired):
            yield f"Not compared, as only one run has these {kind}: {', '.join(alone)}."
    if {each.cpu for each in new.machines} != {each.cpu for each in old.machines}:
        yield "The runs were on different processors, which may explain any change in time."
    if new.plan.seed != old.plan.seed:
        yield "The runs had different seeds, so they met different isomorphs of each puzzle."
    given = [
        {each.name for each in run.sets if each.timings.plan.puzzles.keep_order}
        for run in (new, old)
    ]
    if mixed := sorted((given[0] ^ given[1]) & {row.set for row in rows}):
        yield f"Only one run took these sets as given, so the boards differ: {', '.join(mixed)}."
    if new.plan.timeout != old.plan.timeout:
        yield "The runs had different time limits; both are scored under the shorter."
