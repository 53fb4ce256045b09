"""The numbers behind the page's charts. Their size does not grow with the run."""

from collections import defaultdict
from typing import Any

import numpy as np

from sudoku_harness.comparing.stats import Floats, Indices
from sudoku_harness.comparing.summary import SetSummary, Summary
from sudoku_harness.comparing.timings import Timings
from sudoku_solvers.board import text_of

CURVE_POINTS = 150
SCATTER_POINTS = 1500
WORST_BOARDS = 3
FEWEST_FOR_A_MEDIAN = 3
BANDS_OF_BLANKS = 12

Json = dict[str, Any]


def chart_data(summary: Summary) -> Json:
    """Lists that run over solvers are in the run's order. None is an unsolved board."""
    by_size = defaultdict(list)
    for table in summary.sets:
        by_size[table.header.size].append(table.timings)
    return {
        "limit": summary.plan.timeout,
        "solvers": [solver.name for solver in summary.solvers],
        "sets": [_set_data(table, summary) for table in summary.sets],
        "blanks": {size: _growth_with_blanks(tables) for size, tables in by_size.items()},
        "sizes": _growth_with_size(by_size),
    }


def _set_data(table: SetSummary, summary: Summary) -> Json:
    timings, names = table.timings, [solver.name for solver in summary.solvers]
    times = _times(timings)
    worst = [_slowest(row) for row in np.where(timings.tried, times, -1)]
    spaced = _evenly(table.boards, SCATTER_POINTS)
    shown = np.unique(np.concatenate([spaced, *worst]))
    return {
        "box": timings.boards(shown[:1]).geometry.box,
        "total": table.boards,
        "order": [names.index(standing.solver) for standing in table.ranking],
        "curves": [_curve(row) for row in times],
        "spreads": [_spread(row) for row in times],
        "boards": [text_of(board) for board in timings.boards(shown)],
        "numbers": timings.numbers[shown].tolist(),
        "times": [_rounded(row) for row in times[:, shown]],
        "verdicts": timings.verdicts[:, shown].tolist(),
        "worst": [np.searchsorted(shown, boards).tolist() for boards in worst],
        "efforts": [_efforts(table, name, row) for name, row in zip(names, times)],
    }


def _times(timings: Timings) -> Floats:
    return np.where(timings.solved, np.maximum(timings.seconds, 1e-9), np.inf)


def _slowest(times: Floats) -> Indices:
    boards = np.argsort(-times, kind="stable")[:WORST_BOARDS]
    return boards[times[boards] > 0]


def _evenly(count: int, most: int) -> Indices:
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.int64)


def _curve(times: Floats) -> Json:
    """How many boards are solved within each time. The slow end, where it bends, is kept whole."""
    solved = np.sort(times[np.isfinite(times)])
    tail = len(solved) - np.geomspace(1, max(len(solved), 1), CURVE_POINTS // 3).astype(np.int64)
    points = np.union1d(_evenly(len(solved), CURVE_POINTS), tail[tail >= 0])
    return {"solved": (points + 1).tolist(), "times": _rounded(solved[points])}


def _spread(times: Floats) -> list[float | None]:
    """The least, the quartiles and the most, over all boards: an unsolved one is the slowest."""
    return _rounded(np.quantile(times, [0, 0.25, 0.5, 0.75, 1], method="inverted_cdf"))


def _efforts(table: SetSummary, solver: str, times: Floats) -> dict[str, list[tuple[int, float]]]:
    """For each thing counted, pairs of a count and the time of that board."""
    pairs = defaultdict(list)
    standing = table.standing(solver)
    for effort in standing.efforts if standing else ():
        seconds = float(times[np.searchsorted(table.timings.positions, effort.position)])
        for name, count in effort.counts.items():
            if count > 0:
                pairs[name].append((count, seconds))
    return pairs


def _growth_with_blanks(tables: list[Timings]) -> Json | None:
    blanks = np.concatenate([table.blanks for table in tables])
    times = np.hstack([_times(table) for table in tables])
    bands = blanks // (np.ptp(blanks) // BANDS_OF_BLANKS + 1)
    members = [bands == band for band in np.unique(bands)]
    return _growth({round(float(blanks[each].mean())): times[:, each] for each in members})


def _growth_with_size(by_size: dict[int, list[Timings]]) -> Json | None:
    return _growth({size: np.hstack([*map(_times, by_size[size])]) for size in sorted(by_size)})


def _growth(times: dict[int, Floats]) -> Json | None:
    """Each solver's median time at each value, if enough values have enough boards."""
    values = [value for value, each in times.items() if each.shape[1] >= FEWEST_FOR_A_MEDIAN]
    if len(values) < 2:
        return None
    medians = np.array([np.median(times[value], axis=1) for value in values])
    return {"values": values, "medians": [_rounded(row) for row in medians.T]}


def _rounded(times: Floats) -> list[float | None]:
    return [float(f"{time:.3g}") if time < np.inf else None for time in times.tolist()]
