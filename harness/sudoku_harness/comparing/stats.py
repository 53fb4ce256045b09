"""Paired ratios, their bootstrap intervals, and ranks. Nothing here knows of Sudoku."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Labels = NDArray[np.int64]

SAME = 1.03
"""Solvers whose ratio is below this share a rank, however sure the difference."""

FAR = 2
"""Solvers surely further apart than this never share a rank, whatever ties link them."""
CLOSE = 1.2
"""The most that the luck of two processes is taken to explain."""

WINSORISED = 0.2
"""The share at each end: enough for two stages whose process was unlucky."""
_RESAMPLES = 2000
_MOST_GROUPS = 200
_FEWEST_STAGES = 4
_Z = 1.96


@dataclass(frozen=True, eq=False)
class Scores:
    """One solver's PAR-2 times: an unsolved board counts as twice the time limit."""

    seconds: Floats
    solved: Mask

    @staticmethod
    def of(seconds: Floats, solved: Mask, limit: float) -> "Scores":
        return Scores(np.where(solved, np.maximum(seconds, 1e-9), 2 * limit), solved)


@dataclass(frozen=True)
class Ratio:
    """How many times as long one solver takes as another, with its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def is_slower(self) -> bool:
        return self.low > 1 and self.value >= SAME


def paired_ratio(first: Scores, second: Scores, stages: Labels) -> Ratio:
    """The geometric mean, over boards, of the first's time divided by the second's.

    Luck comes in two kinds. Each board has its own. Each stage has too, since a process can be
    steadily a little fast or slow, and no number of boards averages that away. So both are
    resampled, and the wider interval is taken.
    """
    logs, kept = _winsorise(np.log(first.seconds / second.seconds), first.solved & second.solved)
    # Pooling boards leaves the spread of their mean as it is, and bounds the work.
    below, above = _reach(logs, np.arange(len(logs)) % _MOST_GROUPS, kept)
    if np.count_nonzero(np.bincount(stages)) >= _FEWEST_STAGES:
        # So few stages are a rough guide. Uncapped, they would blur solvers that are far apart.
        by_stage = np.minimum(_reach(logs, stages), math.log(CLOSE))
        below, above = np.maximum((below, above), by_stage)
    mean = logs.mean()
    # Winsorised values spread less than their mean does (Tukey and McLaughlin's correction).
    return Ratio(*np.exp([mean, mean - below / kept, mean + above / kept]).tolist())


def rank(solvers: Sequence[Scores], stages: Labels) -> list[tuple[int, Ratio]]:
    """Each solver's rank, and its ratio to the best.

    Those that solved nothing come last. Ties are numbered 1, 1, 3.
    """

    @cache
    def ratio(first: int, second: int) -> Ratio:
        if first == second:
            return Ratio(1, 1, 1)
        if first < second:
            return paired_ratio(solvers[first], solvers[second], stages)
        turned = ratio(second, first)
        return Ratio(1 / turned.value, 1 / turned.high, 1 / turned.low if turned.low else math.inf)

    everyone = range(len(solvers))
    best = min(everyone, key=lambda one: max(ratio(one, rival).value for rival in everyone))
    able = [solver for solver in everyone if solvers[solver].solved.any()]
    able.sort(key=lambda solver: ratio(solver, best).value)
    ranks = dict.fromkeys(everyone, len(able) + 1)
    for tier in _tiers(able, ratio) if able else ():
        ranks |= dict.fromkeys(tier, able.index(tier[0]) + 1)
    return [(ranks[solver], ratio(solver, best)) for solver in everyone]


def _tiers(group: list[int], ratio: Callable[[int, int], Ratio]) -> list[list[int]]:
    """Cut solvers, quickest first, wherever all before can be told apart from all after.

    Ties chain, so a few erratic solvers could join the quickest to the slowest. A chain that
    holds two which are far apart is cut too, at its widest gap.
    """
    places = range(1, len(group))
    clean = (
        place
        for place in places
        if all(ratio(*pair).is_slower for pair in product(group[place:], group[:place]))
    )
    cut = next(clean, None)
    if not cut and any(ratio(slow, quick).low > FAR for quick, slow in combinations(group, 2)):
        cut = max(places, key=lambda place: ratio(group[place], group[place - 1]).value)
    return _tiers(group[:cut], ratio) + _tiers(group[cut:], ratio) if cut else [group]


def _winsorise(logs: Floats, measured: Mask) -> tuple[Floats, float]:
    """Pull in the extremes, which a busy machine makes, and give the share left as it was.

    A timeout is no such accident, and keeps its whole weight.
    """
    count = int(np.count_nonzero(measured))
    if not (extremes := int(WINSORISED * count)):
        return logs, 1
    ends = [extremes, count - 1 - extremes]
    low, high = np.partition(logs[measured], ends)[ends]
    return np.where(measured, logs.clip(low, high), logs), 1 - 2 * extremes / len(logs)


def _reach(values: Floats, groups: Labels, kept: float = 1) -> tuple[float, float]:
    """How far below and above their mean the interval reaches, resampling whole groups."""
    sizes = np.bincount(groups)
    sums, sizes = np.bincount(groups, values)[sizes > 0], sizes[sizes > 0]
    if len(sizes) < 2:
        return math.inf, math.inf
    draws = _draws(len(sizes))
    low, high = np.quantile((draws @ sums) / (draws @ sizes), [0.025, 0.975])
    mean, widening = values.mean(), _widening(len(sizes), kept)
    return max(mean - low, 0) * widening, max(high - mean, 0) * widening


@lru_cache(maxsize=4)
def _draws(groups: int) -> Floats:
    """How often each resample holds each group. Seeded, so that a report never changes."""
    chances = np.full(groups, 1 / groups)
    return np.random.default_rng(0).multinomial(groups, chances, _RESAMPLES).astype(np.float64)


def _widening(groups: int, kept: float) -> float:
    """A bootstrap of few groups is too sure of itself, by about the ratio of Student's t to z."""
    freedom = kept * groups - 1  # Winsorised values bring no freedom of their own.
    t_over_z = 1 + (_Z**2 + 1) / (4 * freedom) + (5 * _Z**4 + 16 * _Z**2 + 3) / (96 * freedom**2)
    return t_over_z * math.sqrt(groups / (groups - 1))
