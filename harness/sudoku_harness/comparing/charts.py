"""The numbers behind the page's charts. Their size does not grow with the run.

A solver is its row in the run. Only ranked solvers are drawn: the times of one that is wrong are
not those of solving. A time of None is an unsolved board.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from sudoku_harness.comparing import wording
from sudoku_harness.comparing.attempts import board_texts
from sudoku_harness.comparing.stats import Floats, Indices, Mask, quartiles
from sudoku_harness.comparing.summary import SetSummary, Standing, Summary
from sudoku_harness.render.text import duration
from sudoku_harness.verdict import VERDICTS
from sudoku_solvers import Rules

CURVE_POINTS = 150
SCATTER_POINTS = 1500
CELLS_WITH_OWN_RULES = 8_000
"""Each board with rules of its own needs a drawing of its own, so fewer of them are shown."""
WORST_BOARDS = 3
LEAST_RANGE_OF_SHARES = 10
"""In points of percent. Over a narrower range, a trend is mostly noise."""
MOST_BANDS = 16

Json = dict[str, Any]


def chart_data(summary: Summary, drawings: dict[Rules, int]) -> Json:
    """`drawings` gains a number for the rules of every board that the page can show."""
    slowest = (float(each.seconds.max(where=each.solved, initial=0)) for each in summary.sets)
    return {
        # A run of format 1 may hold answers that came a little after the limit.
        "limit": max([summary.plan.timeout, *slowest]),
        "limitText": duration(summary.plan.timeout),
        "verdicts": VERDICTS,
        "solvers": [solver.name for solver in summary.solvers],
        "sets": [_set_data(table, summary, drawings) for table in summary.sets],
        "trends": list(_trends_across_sets(summary)),
    }


def _set_data(table: SetSummary, summary: Summary, drawings: dict[Rules, int]) -> Json:
    ranked = {each.row: each for each in table.ranked}
    times = {row: _times(table, row) for row in ranked}
    worst = {row: _slowest(np.where(table.tried[row], times[row], -1)) for row in ranked}
    sample = _evenly(table.boards, SCATTER_POINTS)
    if table.boards_at(sample).shared_rules is None:
        sample = _evenly(table.boards, CELLS_WITH_OWN_RULES // table.header.size**2)
    shown = np.unique(np.concatenate([sample, *worst.values()]))
    boards = table.boards_at(shown)
    return {
        "name": table.name,
        "about": wording.describe_set(table, summary.plan),
        "total": table.boards,
        "order": list(ranked),
        "boards": board_texts(boards),
        "numbers": table.numbers[shown].tolist(),
        "drawings": [
            drawings.setdefault(boards.rules_of(row), len(drawings)) for row in range(len(shown))
        ],
        "shares": _trend_with_share([table]),
        "solvers": {
            row: {
                "curve": _curve(times[row]),
                "quartiles": _rounded(np.array(standing.quartiles)),
                "median": wording.median_of(standing, summary.plan.timeout),
                "times": _rounded(times[row][shown]),
                "verdicts": table.verdicts[row, shown].tolist(),
                "unsolved": standing.attempts - standing.solved,
                "worst": np.searchsorted(shown, worst[row]).tolist(),
                "wins": {rival: int((times[row] < times[rival]).sum()) for rival in ranked},
                "efforts": _efforts(standing, table, times[row]),
            }
            for row, standing in ranked.items()
        },
    }


def _times(table: SetSummary, solver: int) -> Floats:
    return np.where(table.solved[solver], np.maximum(table.seconds[solver], 1e-9), np.inf)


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


def _efforts(standing: Standing, table: SetSummary, times: Floats) -> Json:
    """For each thing counted, pairs of a count and the time of that board."""
    pairs = defaultdict(list)
    for index in _evenly(len(standing.efforts), CURVE_POINTS):
        effort = standing.efforts[index]
        seconds = float(times[np.searchsorted(table.positions, effort.position)])
        for name, count in effort.counts.items():
            if count > 0:  # The scale is logarithmic.
                pairs[name].append((count, seconds))
    return pairs


def _trends_across_sets(summary: Summary) -> Iterator[Json]:
    """Sets are pooled only with others of the same rules."""
    by_kind, by_rules = defaultdict(list), defaultdict(list)
    for table in summary.sets:
        by_kind[wording.kind_of(table)].append(table)
        by_rules[table.header.rules].append(table)
    for kind, tables in by_kind.items():
        if len(tables) > 1 and (trend := _trend_with_share(tables)):
            yield trend | {"title": f"By the share of cells given, on all {kind} sets"}
    for rules, tables in by_rules.items():
        if len({table.header.size for table in tables}) > 1:
            sizes = [np.full(table.boards, table.header.size) for table in tables]
            title = f"By the size of the board, on all {rules} sets"
            yield _trend(tables, sizes) | {"title": title, "of": "size"}


def _trend_with_share(tables: Sequence[SetSummary]) -> Json | None:
    """Boards are put into bands of a round width, by the percentage of their cells given."""
    shares = [100 - table.blanks * (100 / table.header.size**2) for table in tables]
    span = np.ptp(np.concatenate(shares))
    if span < LEAST_RANGE_OF_SHARES:
        return None
    width = next(width for width in (2, 5, 10) if span / width <= MOST_BANDS)
    bands = [(each / width).round().astype(np.int64) * width for each in shares]
    return _trend(tables, bands) | {"of": "share"}


def _trend(tables: Sequence[SetSummary], values: Sequence[Indices]) -> Json:
    """Each solver's quartiles at each value. `values` has one for every board of each set.

    A solver has a point only where it is ranked on all the boards, so that points compare.
    """
    ranked = [{each.row: each for each in table.ranked} for table in tables]
    points: dict[str, dict[int, list[Json]]] = defaultdict(lambda: defaultdict(list))
    for value in np.unique(np.concatenate(values)).tolist():
        members = {at: each == value for at, each in enumerate(values) if value in each}
        for row in set.intersection(*(set(ranked[at]) for at in members)):
            measured = defaultdict(list)
            for at, boards in members.items():
                for name, figures in _measures(tables[at], ranked[at][row], boards):
                    measured[name].append(figures)
            for name, parts in measured.items():
                pooled = np.hstack(parts).astype(np.float64)
                _, low, median, high, _ = _rounded(np.array(quartiles(pooled)))
                point = {"low": low, "median": median, "high": high, "boards": len(pooled)}
                points[name][row].append({"value": value, **point})
    return {"measures": points}


def _measures(table: SetSummary, each: Standing, boards: Mask) -> Iterator[tuple[str, Any]]:
    """All that was measured of a solver on these boards."""
    yield "time", _times(table, each.row)[boards]
    for effort in each.efforts:
        if boards[table.positions.searchsorted(effort.position)]:
            if effort.search_seconds:
                yield "search time", effort.search_seconds
            yield from ((f"count of {name}", count) for name, count in effort.counts.items())


def _rounded(times: Floats) -> list[float | None]:
    return [float(f"{time:.3g}") if time < np.inf else None for time in times.tolist()]
