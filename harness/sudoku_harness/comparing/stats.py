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
class Ratio:
    """How many times as long one solver takes as another, with its 95% interval."""

    value: float
    low: float
    high: float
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
    solvers: Sequence[Scores], puzzles: Indices, *, by_solved: bool = False
) -> list[tuple[int, Ratio]]:
    """Each solver's rank, and its ratio to the best. The rank is 1 plus the solvers ahead of it.

    One is ahead of another if it is surely faster, or if the other solved nothing. `by_solved`
    puts it ahead whenever it solved more. Being ahead is transitive, since standard errors obey
    the triangle inequality, so nobody shares a rank with a solver that is ahead of it.
    """
    everyone = range(len(solvers))
    ratios = {(solver, solver): Ratio(1, 1, 1) for solver in everyone}
    for first, second in combinations(everyone, 2):
        ratios[first, second] = paired_ratio(solvers[first], solvers[second], puzzles)
        ratios[second, first] = ratios[first, second].inverse()
    solved = [int(each.solved.sum() if by_solved else each.solved.any()) for each in solvers]

    def is_ahead(rival: int, solver: int) -> bool:
        if solved[rival] != solved[solver]:
            return solved[rival] > solved[solver]
        return ratios[solver, rival].is_slower()

    best = min(everyone, key=lambda solver: (-solved[solver], ratios[solver, 0].value), default=0)
    return [
        (1 + sum(is_ahead(rival, solver) for rival in everyone), ratios[solver, best])
        for solver in everyone
    ]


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


def _means(values: Floats, groups: Indices) -> Floats:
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
