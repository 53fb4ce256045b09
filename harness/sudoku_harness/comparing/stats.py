"""Paired ratios, their intervals, and ranks. Nothing here knows of Sudoku.

Two solvers are compared by the geometric mean of their ratios on the same boards. Every board
keeps its whole weight: a time that looks like an accident is measured again, never trimmed.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.integer]

MARGIN = 0.05
"""Two processes of one solver differ by a few percent, so a smaller lead is no lead."""

SURPRISE = 2
"""A time is a surprise if it is off the usual by this factor."""
RARE = 0.1
"""The machine's accidents are rare. More surprises than this share are the solvers' own."""


@dataclass(frozen=True, eq=False)
class Scores:
    """One solver's PAR-2 times: an unsolved board counts as twice the time limit."""

    seconds: Floats
    solved: Mask

    @staticmethod
    def of(seconds: Floats, solved: Mask, limit: float) -> "Scores":
        return Scores(np.where(solved, np.maximum(seconds, 1e-9), 2 * limit), solved)


@dataclass(frozen=True)
class Estimate:
    """A value, with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Ratio(Estimate):
    """How many times as long one solver takes as another."""

    is_score: bool = False
    """Whether it rests on the penalty for an unsolved board. If so, it is not a speed."""

    def inverse(self) -> "Ratio":
        high = 1 / self.low if self.low else math.inf
        return Ratio(1 / self.value, 1 / self.high, high, self.is_score)

    def is_slower(self, margin: float = MARGIN) -> bool:
        """Whether the first is surely the slower, and by more than the margin."""
        return self.low > 1 and self.value > 1 + margin


def paired_ratio(first: Scores, second: Scores, puzzles: Indices) -> Ratio:
    """The geometric mean of the first's time divided by the second's.

    `puzzles` has the puzzle of each board. Rounds of one puzzle are alike, so they are averaged
    into one sample. The interval is the jackknife's over those samples, which for a mean is
    Student's.
    """
    logs = _means(np.log(first.seconds / second.seconds), puzzles)
    is_score = not (first.solved.all() and second.solved.all())
    mean = float(logs.mean())
    if len(logs) == 1:
        return Ratio(math.exp(mean), 0, math.inf, is_score)
    reach = student_t(len(logs) - 1) * float(logs.std(ddof=1)) / math.sqrt(len(logs))
    return Ratio(math.exp(mean), math.exp(mean - reach), math.exp(mean + reach), is_score)


def rank(
    solvers: Sequence[Scores], puzzles: Indices, merits: Sequence[tuple[float, ...]]
) -> list[int]:
    """Each solver's rank, which is 1 plus the solvers ahead of it.

    One is ahead of another if it has more merit, or as much and is surely faster. Being ahead is
    transitive, since standard errors obey the triangle inequality, so nobody shares a rank with a
    solver that is ahead of it.
    """
    ranks = [1] * len(solvers)
    for first, second in combinations(range(len(solvers)), 2):
        if merits[first] != merits[second]:
            ranks[first if merits[first] < merits[second] else second] += 1
        else:
            ratio = paired_ratio(solvers[first], solvers[second], puzzles)
            ranks[first] += ratio.is_slower()
            ranks[second] += ratio.inverse().is_slower()
    return ranks


def share_of(hits: Indices | Mask, totals: Indices | int, puzzles: Indices) -> Estimate:
    """The share of hits among the totals of all boards. Each puzzle is one sample.

    Boards, which are hit or not, get Wilson's interval; so do shares that are all alike. Any
    others get Student's, for a ratio of two sums.
    """
    totals = np.broadcast_to(totals, hits.shape)
    hit, total = _means(hits, puzzles), _means(totals, puzzles)
    share, count = float(hits.sum() / totals.sum()), len(hit)
    residuals = hit - share * total
    if hits.dtype == np.bool_ or count == 1 or np.allclose(residuals, 0):
        spread = 1.96**2 / count
        middle = (share + spread / 2) / (1 + spread)
        reach = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    else:
        error = float(residuals.std(ddof=1) / total.mean()) / math.sqrt(count)
        middle, reach = share, student_t(count - 1) * error
    return Estimate(share, max(middle - reach, 0), min(middle + reach, 1))


def suspects(seconds: Floats, solved: Mask) -> Mask:
    """The times to measure again. Each array has a row for each solver, and a column a board.

    Where two solvers keep a steady ratio, or one keeps a steady time, a board that breaks the
    pattern may be an accident. Both solvers then run it again, whichever way it broke: a second
    chance for slow times alone would favour a solver that draws random numbers.
    """
    found = np.zeros_like(solved)
    for solver in range(len(seconds)):
        found[solver] |= _rare_surprises(seconds[solver], 1, solved[solver])
    for first, second in combinations(range(len(seconds)), 2):
        both = solved[first] & solved[second]
        found[[first, second]] |= _rare_surprises(seconds[first], seconds[second], both)
    return found


def quartiles(times: Floats) -> tuple[float, ...]:
    """One that falls between two times is their mean. NumPy's own mean of infinities is NaN."""
    places = np.linspace(0, len(times) - 1, 5)
    times.sort()
    below, above = times[np.floor(places).astype(int)], times[np.ceil(places).astype(int)]
    return tuple(((below + above) / 2).tolist())


@cache
def student_t(freedom: int) -> float:
    """The value that |t| exceeds one time in twenty.

    With t = sqrt(freedom) tan(angle), the angle's density is cos(angle) ** (freedom - 1).
    """
    freedom = min(freedom, 1000)  # From here on it hardly changes.
    edges = np.linspace(0, math.pi / 2, 10_001)
    mass = np.cumsum(np.cos((edges[:-1] + edges[1:]) / 2) ** (freedom - 1))
    return math.sqrt(freedom) * math.tan(np.interp(0.95 * mass[-1], mass, edges[1:]))


def _means(values: Floats | Indices | Mask, groups: Indices) -> Floats:
    sizes = np.bincount(groups)
    means: Floats = np.bincount(groups, values)[sizes > 0] / sizes[sizes > 0]
    return means


def _rare_surprises(seconds: Floats, against: Floats | float, measured: Mask) -> Mask:
    none = np.zeros_like(measured)
    if not measured.any():
        return none
    ratios = np.maximum(seconds, 1e-9) / np.maximum(against, 1e-9)
    usual = np.median(ratios[measured])
    slow: Mask = measured & (ratios > usual * SURPRISE)
    fast: Mask = measured & (ratios < usual / SURPRISE)
    most_by_accident = max(RARE * measured.sum(), 1)
    return slow | fast if max(slow.sum(), fast.sum()) <= most_by_accident else none
