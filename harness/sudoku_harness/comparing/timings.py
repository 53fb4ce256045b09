"""The chunks of one set, joined into a table of solvers by boards."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.comparing.records import Results, SetPlan
from sudoku_harness.comparing.stats import Floats, Labels, Mask, Scores
from sudoku_harness.puzzles import Grids
from sudoku_harness.verdict import Verdict


@dataclass(frozen=True, eq=False)
class Timings:
    """`verdicts` and `seconds` have a row for each solver, and a column for each board."""

    plan: SetPlan
    positions: Labels
    stages: Labels
    boards: Grids
    verdicts: NDArray[np.uint8]
    seconds: Floats

    @cached_property
    def solved(self) -> Mask:
        return np.asarray(self.verdicts == Verdict.OK.code)

    @cached_property
    def tried(self) -> Mask:
        return ~np.isin(self.verdicts, [Verdict.UNSUPPORTED.code, Verdict.UNLOADABLE.code])

    @cached_property
    def puzzles(self) -> Labels:
        """For each board, the index of its puzzle in the plan."""
        return self.positions % len(self.plan.puzzles)

    @cached_property
    def rounds(self) -> Labels:
        return self.positions // len(self.plan.puzzles)

    @cached_property
    def numbers(self) -> Labels:
        """For each board, where its puzzle stands in the source."""
        return self.plan.numbers[self.puzzles]

    @cached_property
    def blanks(self) -> Labels:
        return np.asarray(np.count_nonzero(self.boards == 0, axis=1))

    def scores(self, solver: int, limit: float) -> Scores:
        return Scores.of(self.seconds[solver], self.solved[solver], limit)


def timings_of(results: Results, index: int) -> Timings | None:
    """None if the run has not reached the set. A board recorded twice counts once."""
    chunks = [chunk for chunk in results.chunks if chunk.set == index and not chunk.batch]
    if not chunks:
        return None
    chunks.sort(key=lambda chunk: chunk.start)
    names = [solver.name for solver in results.plan.solvers]
    recorded = np.concatenate([chunk.start + np.arange(len(chunk.boards)) for chunk in chunks])
    positions, rows = np.unique(recorded, return_index=True)
    first = rows if len(positions) < len(recorded) else slice(None)  # A slice copies nothing.
    outcomes = [[chunk.outcomes[name] for chunk in chunks] for name in names]
    verdicts = np.array([np.concatenate([each.verdicts for each in row]) for row in outcomes])
    times = np.array([np.concatenate([each.nanoseconds for each in row]) for row in outcomes])
    stages = np.repeat([chunk.stage for chunk in chunks], [len(chunk.boards) for chunk in chunks])
    boards = np.concatenate([chunk.boards for chunk in chunks])
    return Timings(
        results.plan.sets[index],
        positions,
        stages[first],
        boards[first],
        verdicts[:, first],
        times[:, first] / 1e9,
    )
