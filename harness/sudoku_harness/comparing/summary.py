"""From attempts to standings: every number that a view shows is worked out here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

import numpy as np

from sudoku_harness.comparing.results import Results, SetResults, SolverResults, costs_rank
from sudoku_harness.comparing.schema import Effort, RunPlan
from sudoku_harness.comparing.stats import (
    Estimate,
    Indices,
    Ratio,
    Scores,
    paired_ratio,
    quartiles,
    rank,
    share_of,
)
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.verdict import VERDICTS, Verdict

_BUSY = 1.5
"""A run by itself keeps the load at about 1 for each CPU."""
_NEVER_CALLED = [Verdict.UNSUPPORTED.code, Verdict.UNLOADABLE.code, Verdict.UNCONFIRMED.code]


@dataclass(frozen=True)
class Standing:
    """One solver on one set. Times are in seconds; an unsolved board takes for ever."""

    solver: str
    row: int
    """The solver's place in the run, and so in the tables of solvers by boards."""
    verdicts: dict[Verdict, int]
    quartiles: tuple[float, ...]
    """The best time, the three quartiles and the worst."""
    mean: float | None
    """Of the solved boards alone."""
    par2: float | None
    """A solver that was never called has no times, not even a penalty."""
    share_solved: Estimate | None
    share_of_cells: Estimate | None
    """Only under `accuracy`: the shares of the boards solved, and of the blanks filled rightly."""
    peak_memory: int | None
    """The bytes that its process held at most while it ran this set."""
    efforts: list[Effort]
    """On the boards where effort was counted, all of which it solved."""
    rank: int | None = None
    ratio: Ratio | None = None
    """To the `best` of the set."""
    at_least: float | None = None
    """Where only its own timeouts make the ratio a score: a true lower bound on the ratio."""

    @property
    def median(self) -> float:
        return self.quartiles[2]

    @property
    def worst(self) -> float:
        return self.quartiles[-1]

    @property
    def right_cells(self) -> float | None:
        return self.share_of_cells.value if self.share_of_cells else None

    @property
    def solved(self) -> int:
        return self.verdicts.get(Verdict.OK, 0)

    @property
    def attempts(self) -> int:
        return sum(self.verdicts.values())

    @property
    def obstacle(self) -> Verdict | None:
        """The commonest reason that boards went unsolved."""
        reasons = [verdict for verdict in self.verdicts if verdict is not Verdict.OK]
        return max(reasons, key=self.verdicts.__getitem__, default=None)

    @property
    def effort(self) -> dict[str, float]:
        """The median of each thing that was counted, under its own name."""
        counts = defaultdict(list)
        for effort in self.efforts:
            for name, count in effort.counts.items():
                counts[name].append(count)
        return {name: median(values) for name, values in counts.items()}

    @property
    def build_seconds(self) -> float | None:
        """The median time to state the model to a library, on the boards of `efforts`."""
        return _median_of_known(effort.build_seconds for effort in self.efforts)

    @property
    def search_seconds(self) -> float | None:
        return _median_of_known(effort.search_seconds for effort in self.efforts)


class SetSummary:
    """The boards of one set that have been run, and the standings on them.

    Its tables have a row for each solver of the run, and a column for each of those boards.
    """

    def __init__(
        self, results: SetResults, solvers: Sequence[SolverResults], plan: RunPlan
    ) -> None:
        self.results, self.header, self.name = results, results.header, results.header.name
        self._plan = plan
        run = slice(None) if results.done.all() else results.done  # A slice copies nothing.
        self.verdicts, self.seconds = results.verdicts[:, run], results.seconds[:, run]
        self.right_cells = None if results.right_cells is None else results.right_cells[:, run]
        self.solved = self.verdicts == Verdict.OK.code
        self.tried = ~np.isin(self.verdicts, _NEVER_CALLED)

        self.positions = np.arange(self.header.boards, dtype=np.int32)[run]
        self.rounds, self.puzzle_indices = np.divmod(self.positions, self.header.puzzles)
        self.samples = self.rounds if self.header.available == 1 else self.puzzle_indices
        """Boards with the same number make one sample of the set. They are the rounds of one
        puzzle, unless that puzzle is the whole set."""
        self.numbers = results.numbers[self.puzzle_indices]
        """For each board, where its puzzle stands in the source."""
        self.blanks = results.blanks[self.puzzle_indices]
        self.boards = len(self.positions)
        self.puzzles = int(np.count_nonzero(np.bincount(self.puzzle_indices)))

        self.left_out: dict[str, str] = {}
        """The solvers that support none of its boards, and the reason that each gave, if any."""
        contenders, unranked = [], []
        for row, solver in enumerate(solvers):
            standing = self._unranked_standing(solver.name, row)
            if standing.verdicts.keys() == {Verdict.UNSUPPORTED}:
                self.left_out[solver.name] = results.why_unsupported.get(solver.name, "")
            elif solver.wrong or any(costs_rank(each, plan.accuracy) for each in standing.verdicts):
                unranked.append(standing)
            else:
                contenders.append(standing)
        self.best = ""
        """The solver that the ratios are to."""
        self.ranked = self._ranked(contenders)
        """Best first."""
        self.ranking = self.ranked + unranked

    def standing(self, solver: str) -> Standing | None:
        """None for a solver that is left out."""
        return next((standing for standing in self.ranking if standing.solver == solver), None)

    def boards_at(self, columns: Indices) -> PuzzleSet:
        """Exactly what the solvers were given, with its rules."""
        return self.results.boards.read(self.positions[columns])

    def scores(self, row: int) -> Scores:
        return Scores.of(self.seconds[row], self.solved[row], self._plan.timeout)

    def ratio(self, first: Standing, second: Standing) -> Ratio:
        """The first's time over the second's."""
        if first.row == second.row:
            return Ratio(1, 1, 1, is_score=first.obstacle is not None)
        return paired_ratio(self.scores(first.row), self.scores(second.row), self.samples)

    def _unranked_standing(self, name: str, row: int) -> Standing:
        score = self.scores(row)
        counts = np.bincount(self.verdicts[row]).tolist()
        counted = self.results.efforts[row]
        was_solved = self.results.done & (self.results.verdicts[row] == Verdict.OK.code)
        return Standing(
            name,
            row,
            verdicts={verdict: count for verdict, count in zip(VERDICTS, counts) if count},
            quartiles=quartiles(np.where(score.solved, score.seconds, np.inf)),
            mean=float(score.seconds[score.solved].mean()) if score.solved.any() else None,
            par2=float(score.seconds.mean()) if self.tried[row].any() else None,
            share_solved=share_of(score.solved, 1, self.samples) if self._plan.accuracy else None,
            share_of_cells=self._share_of_cells(row),
            peak_memory=int(self.results.peak_memory[row]) or None,
            efforts=[counted[position] for position in sorted(counted) if was_solved[position]],
        )

    def _share_of_cells(self, row: int) -> Estimate | None:
        """A puzzle with no solution has no right cells, and is passed over."""
        if self.right_cells is None:
            return None
        kept = (self.results.counts[self.puzzle_indices] != 0) & (self.blanks > 0)
        if not kept.any():
            return None
        return share_of(self.right_cells[row, kept], self.blanks[kept], self.samples[kept])

    def _merit(self, standing: Standing) -> tuple[float, ...]:
        """What counts for more than any time."""
        if self._plan.accuracy:
            return standing.solved, standing.right_cells or 0
        return (standing.solved > 0,)

    def _ranked(self, contenders: Sequence[Standing]) -> list[Standing]:
        """Ratios are to a solver that solved every board, if any did. Then only those that left a
        board have a ratio that rests on the penalty."""
        if not contenders:
            return []
        merits = [self._merit(each) for each in contenders]
        ranks = rank([self.scores(each.row) for each in contenders], self.samples, merits)
        best = max(
            contenders,
            key=lambda x: (self._merit(x), not x.obstacle, self.ratio(contenders[0], x).value),
        )
        self.best = best.solver
        ranked = [
            replace(
                each, rank=place, ratio=self.ratio(each, best), at_least=self._bound(each, best)
            )
            for each, place in zip(contenders, ranks)
        ]
        return sorted(ranked, key=lambda each: (each.rank, each.ratio and each.ratio.value))

    def _bound(self, standing: Standing, best: Standing) -> float | None:
        """The ratio if each board that timed out had been solved just at the limit."""
        if best.obstacle or standing.verdicts.keys() - {Verdict.OK} != {Verdict.TIMEOUT}:
            return None
        score, limit = self.scores(standing.row), self._plan.timeout
        at_the_limit = Scores(np.where(score.solved, score.seconds, limit), score.solved)
        return paired_ratio(at_the_limit, self.scores(best.row), self.samples).value


class Summary:
    """The figures of a run, finished or not."""

    def __init__(self, results: Results, path: Path) -> None:
        self.path, self.folder = path, path.parent
        self.plan, self.machines, self.ended = results.plan, results.machines, results.ended
        self.solvers, self.row_of = results.solvers, results.rows
        reached = [each for each in results.sets if each.boards_done]
        self.sets = [SetSummary(each, self.solvers, self.plan) for each in reached]
        batches = (each.batches.get(name) for each in results.sets for name in results.rows)
        self.batches = [batch for batch in batches if batch]
        self.load = median(results.loads or [0])
        """The median load average during the run, for each logical CPU; 0 if it is not known."""
        self.was_busy = self.load > _BUSY
        self.timed_again = sum(each.timed_again for each in results.sets)
        """How many attempts were measured a second time."""
        self.boards = results.boards_done
        self.complete = self.boards == sum(each.boards for each in self.plan.sets)
        self.can_resume = not self.complete and results.format > 1


def _median_of_known(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return median(known) if known else None
