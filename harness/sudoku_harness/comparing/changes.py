"""What became faster, slower or wrong between two runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from sudoku_harness.comparing import wording
from sudoku_harness.comparing.stats import Indices, Mask, Ratio, Scores, paired_ratio
from sudoku_harness.comparing.summary import SetSummary, Summary
from sudoku_harness.errors import InputError
from sudoku_harness.verdict import Verdict
from sudoku_harness.wording import listed

TOLERANCE = 0.2
"""Two runs are not interleaved, so whatever the machine did between them looks like a change."""

TIME_TO_SPARE = 0.5
"""A board solved within this share of the limit is not lost by chance."""
FAR_SLOWER = 10
"""Nor does one board take this many times as long by chance."""


class Trend(StrEnum):
    """The worst come first."""

    WRONG = "wrong"
    FAILS = "fails"
    LOST_BOARDS = "lost boards"
    SLOWER = "slower"
    STILL_WRONG = "still wrong"
    STILL_FAILS = "still fails"
    UNCONFIRMED = "unconfirmed"
    FIXED = "fixed"
    FASTER = "faster"
    SAME = "same"

    @property
    def is_bad(self) -> bool:
        return self not in (Trend.FIXED, Trend.FASTER, Trend.SAME)


@dataclass(frozen=True)
class Change:
    """One solver on the boards of one set that both runs have."""

    set: str
    solver: str
    trend: Trend
    ratio: Ratio | None
    """The new time over the old; None if it failed in either run."""
    boards: int
    solved_before: int
    solved_now: int
    lost: int
    """The boards that it had solved with time to spare, and now leaves unsolved."""
    far_slower: int
    """The boards that it still solves, but in FAR_SLOWER times as long or more."""


@dataclass(frozen=True)
class Changes:
    rows: list[Change]
    tolerance: float
    notes: list[str]
    runs: str
    """A sentence that names both."""


@dataclass(frozen=True, eq=False)
class _SharedPuzzles:
    """The columns of two runs of a set that hold the same puzzle in the same round."""

    now: SetSummary
    before: SetSummary
    columns_now: Indices
    columns_before: Indices
    is_same_board: Mask
    """Where they are the same isomorph too. Only there does one board's time mean anything."""


def find_changes(new: Summary, old: Summary, tolerance: float) -> Changes:
    if new.plan.limit != old.plan.limit:
        tasks = (wording.describe_task(run.plan) or "solving" for run in (new, old))
        raise InputError(f"the two runs raced different tasks: {listed(tasks)}")
    before = {each.name: each for each in old.sets}
    pairs = (_shared_puzzles(each, before[each.name]) for each in new.sets if each.name in before)
    sets = list(filter(None, pairs))
    rows = [
        _change(name, new, old, each, tolerance)
        for each in sets
        for name in new.row_of
        if name in old.row_of and not (name in each.now.left_out and name in each.before.left_out)
    ]
    if not rows:
        raise InputError("the two runs have no solver in common on the same puzzles of a set")
    runs = f"The new run is {wording.describe_run(new)}, and the older {wording.describe_run(old)}."
    return Changes(rows, tolerance, list(_cautions(new, old, sets, rows)), runs)


def _shared_puzzles(now: SetSummary, before: SetSummary) -> _SharedPuzzles | None:
    _, ours, theirs = np.intersect1d(_keys(now), _keys(before), return_indices=True)
    if not len(ours):
        return None
    first, second = now.boards_at(ours), before.boards_at(theirs)
    is_same = (first.puzzles == second.puzzles).all(axis=1)
    if not first.is_classic:
        is_same &= np.array([first.rules_of(i) == second.rules_of(i) for i in range(len(ours))])
    return _SharedPuzzles(now, before, ours, theirs, is_same)


def _keys(table: SetSummary) -> np.ndarray:
    """Each board's clues, rules and round, as one value."""
    puzzles = table.results.puzzles.read(table.puzzle_indices)
    tags = np.zeros((len(puzzles), 2), np.int64)
    for rules, rows in puzzles.by_rules():
        tags[rows, 0] = hash(rules)
    tags[:, 1] = table.rounds
    keys = np.hstack([puzzles.puzzles, tags.view(np.uint8)])
    return keys.view(f"S{keys.shape[1]}").ravel()


def _change(
    name: str, new: Summary, old: Summary, shared: _SharedPuzzles, tolerance: float
) -> Change:
    # Under the shorter limit, both runs know the fate of every board.
    limit = min(new.plan.timeout, old.plan.timeout)
    now = _scores(shared.now, new.row_of[name], shared.columns_now, limit)
    before = _scores(shared.before, old.row_of[name], shared.columns_before, limit)
    solved_before, solved_now = int(before.solved.sum()), int(now.solved.sum())
    had_time_to_spare = before.solved & (before.seconds <= TIME_TO_SPARE * limit)
    lost = int((shared.is_same_board & had_time_to_spare & ~now.solved).sum())
    far_slower = _count_far_slower(now, before, shared)

    ratio = paired_ratio(now, before, shared.now.samples[shared.columns_now])
    failure = _failure_trend(_failure(name, new, shared.now), _failure(name, old, shared.before))
    # An annealer loses some boards and wins others by chance, so there the total counts.
    if lost and not (new.plan.accuracy and solved_now >= solved_before):
        trend = Trend.LOST_BOARDS
    elif _grew(ratio, far_slower, tolerance):
        trend = Trend.SLOWER
    elif _grew(ratio.inverse(), _count_far_slower(before, now, shared), tolerance):
        trend = Trend.FASTER
    else:
        trend = Trend.SAME
    return Change(
        set=shared.now.name,
        solver=name,
        trend=failure or trend,
        ratio=None if failure else ratio,
        boards=len(now.solved),
        solved_before=solved_before,
        solved_now=solved_now,
        lost=lost,
        far_slower=far_slower,
    )


def _failure(name: str, run: Summary, table: SetSummary) -> Trend | None:
    """How a solver failed on this very set, if it did."""
    faults = [each for each in run.solvers[run.row_of[name]].faults if each.set == table.name]
    if any(each.verdict.is_wrong_answer for each in faults):
        return Trend.WRONG
    if any(each.verdict is Verdict.UNCONFIRMED for each in faults):
        return Trend.UNCONFIRMED
    return Trend.FAILS if any(not each.batch for each in faults) else None


def _failure_trend(now: Trend | None, before: Trend | None) -> Trend | None:
    if now is None:
        return Trend.FIXED if before else None
    still = {Trend.WRONG: Trend.STILL_WRONG, Trend.FAILS: Trend.STILL_FAILS}
    return still.get(now, now) if now is before else now


def _grew(ratio: Ratio, far_slower: int, tolerance: float) -> bool:
    """A few very slow boards widen the interval, but they are evidence by themselves."""
    return ratio.is_slower(tolerance) or (far_slower > 0 and ratio.value > 1 + tolerance)


def _count_far_slower(first: Scores, second: Scores, shared: _SharedPuzzles) -> int:
    both = shared.is_same_board & first.solved & second.solved
    return int((both & (first.seconds >= FAR_SLOWER * second.seconds)).sum())


def _scores(table: SetSummary, solver: int, columns: Indices, limit: float) -> Scores:
    seconds = table.seconds[solver, columns]
    return Scores.of(seconds, table.solved[solver, columns] & (seconds <= limit), limit)


def _cautions(
    new: Summary, old: Summary, sets: list[_SharedPuzzles], rows: list[Change]
) -> Iterator[str]:
    if alone := sorted(new.row_of.keys() ^ old.row_of.keys()):
        yield f"Not compared, as only one run has these solvers: {', '.join(alone)}."
    names = {each.name for each in new.sets + old.sets}
    if alone := sorted(names - {row.set for row in rows}):
        yield f"Not compared, as the runs share no work on these sets: {', '.join(alone)}."
    if {each.cpu for each in new.machines} != {each.cpu for each in old.machines}:
        yield "The runs were on different processors, which may explain any change in time."
    if old.was_busy:
        yield (
            f"The machine was busy in the older run (load {old.load:.1f} for each CPU), so a "
            "solver may only seem faster now, and one that became slower may go unseen."
        )
    if new.plan.threads != old.plan.threads:
        yield f"The solvers had {old.plan.threads} threads before, and {new.plan.threads} now."
    if differing := [each.now.name for each in sets if not each.is_same_board.all()]:
        yield (
            f"The runs met different isomorphs on {', '.join(differing)}, so a board that was "
            "lost there may go unseen. Keep the puzzles, the seed, --sample and --as-given alike."
        )
    if new.plan.timeout != old.plan.timeout:
        yield "The runs had different time limits; both are scored under the shorter."
    if new.plan.accuracy != old.plan.accuracy:
        yield "Only one run had --accuracy, under which a wrong answer is just an unsolved board."
