"""From attempts to standings: every number that a view shows is worked out here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

import numpy as np

from sudoku_harness.comparing.records import Chunk, Effort, Machine, Plan, Profile, Results
from sudoku_harness.comparing.stats import Ratio, rank
from sudoku_harness.comparing.timings import FAULTS, WRONG, Timings, timings_of
from sudoku_harness.verdict import VERDICTS, Verdict
from sudoku_solvers.board import text_of


@dataclass(frozen=True)
class Fault:
    """A solver's first failure in a set."""

    set: str
    verdict: Verdict
    board: str
    message: str
    batch: bool


@dataclass(frozen=True)
class SolverSummary:
    name: str
    profile: Profile | None
    """The median start-up and the highest memory; None until a chunk has been recorded."""
    elsewhere: bool
    faults: list[Fault]
    wrong: bool
    """Whether it gave a wrong answer anywhere, so that it is ranked nowhere."""


@dataclass(frozen=True)
class Standing:
    """One solver on one set. Times are in seconds; an unsolved board takes for ever."""

    solver: str
    rank: int | None
    ratio: Ratio | None
    """To the best solver of the set."""
    verdicts: dict[Verdict, int]
    median: float
    worst: float
    mean: float | None
    """Of the solved boards alone."""
    par2: float
    efforts: list[Effort]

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


@dataclass(frozen=True)
class Throughput:
    """One solver given many boards in one call."""

    set: str
    solver: str
    boards: int
    solved: int
    seconds: float

    @property
    def per_second(self) -> float | None:
        return self.boards / self.seconds if self.solved == self.boards and self.seconds else None


@dataclass(frozen=True, eq=False)
class SetSummary:
    timings: Timings
    ranking: list[Standing]
    """Best first; solvers that are not ranked come last."""

    @property
    def name(self) -> str:
        return self.timings.plan.name

    @property
    def boards(self) -> int:
        return len(self.timings.positions)

    @property
    def puzzles(self) -> int:
        return int(np.count_nonzero(np.bincount(self.timings.puzzles)))

    def standing(self, solver: str) -> Standing:
        return next(standing for standing in self.ranking if standing.solver == solver)


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    plan: Plan
    solvers: list[SolverSummary]
    sets: list[SetSummary]
    """Those that the run has reached."""
    batches: list[Throughput]
    machines: list[Machine]
    ended: bool

    @property
    def boards(self) -> int:
        return sum(each.boards for each in self.sets)

    @property
    def complete(self) -> bool:
        return self.boards == sum(each.boards for each in self.plan.sets)


def summarise(results: Results) -> Summary:
    plan = results.plan
    solvers = [_solver(solver.name, results) for solver in plan.solvers]
    sets = []
    for index in range(len(plan.sets)):
        if timings := timings_of(results, index):
            chunks = [chunk for chunk in results.chunks if chunk.set == index]
            sets.append(SetSummary(timings, _ranking(timings, chunks, solvers, plan.timeout)))
    machines = list(dict.fromkeys(chunk.machine for chunk in results.chunks))
    return Summary(plan, solvers, sets, list(_batches(results)), machines, results.ended)


def _solver(name: str, results: Results) -> SolverSummary:
    chunks = [chunk for chunk in results.chunks if name in chunk.outcomes]
    outcomes = [chunk.outcomes[name] for chunk in chunks]
    faults: dict[tuple[int, bool], Fault] = {}
    for chunk, outcome in zip(chunks, outcomes):
        if (failed := np.isin(outcome.verdicts, FAULTS)).any():
            first = failed.argmax()
            verdict, board = VERDICTS[outcome.verdicts[first]], text_of(chunk.boards[first])
            where = results.plan.sets[chunk.set].name
            fault = Fault(where, verdict, board, outcome.message, chunk.batch)
            faults.setdefault((chunk.set, verdict.is_wrong_answer), fault)
    return SolverSummary(
        name,
        _typical([outcome.profile for outcome in outcomes]) if outcomes else None,
        any(outcome.elsewhere for outcome in outcomes),
        sorted(faults.values(), key=lambda fault: not fault.verdict.is_wrong_answer),
        any(np.isin(outcome.verdicts, WRONG).any() for outcome in outcomes),
    )


def _typical(profiles: Sequence[Profile]) -> Profile:
    return replace(
        profiles[-1],
        startup_seconds=median(profile.startup_seconds for profile in profiles),
        warmup_seconds=median(profile.warmup_seconds for profile in profiles),
        peak_memory=max(profile.peak_memory for profile in profiles),
    )


def _ranking(
    timings: Timings, chunks: Sequence[Chunk], solvers: Sequence[SolverSummary], limit: float
) -> list[Standing]:
    scores = [timings.scores(row, limit) for row in range(len(solvers))]
    rows = [
        row
        for row, solver in enumerate(solvers)
        if not solver.wrong and not np.isin(timings.verdicts[row], FAULTS).any()
    ]
    ranks = dict(zip(rows, rank([scores[row] for row in rows], timings.stages))) if rows else {}
    standings = []
    for row, (solver, score) in enumerate(zip(solvers, scores)):
        place, ratio = ranks.get(row, (None, None))
        counts = np.bincount(timings.verdicts[row]).tolist()
        times = np.where(score.solved, score.seconds, np.inf)
        outcomes = [chunk.outcomes[solver.name] for chunk in chunks if not chunk.batch]
        standings.append(
            Standing(
                solver.name,
                place,
                ratio,
                verdicts={verdict: count for verdict, count in zip(VERDICTS, counts) if count},
                median=float(np.median(times)),
                worst=float(times.max()),
                mean=float(times[score.solved].mean()) if score.solved.any() else None,
                par2=float(score.seconds.mean()),
                efforts=[effort for outcome in outcomes for effort in outcome.efforts],
            )
        )
    return sorted(standings, key=_order)


def _order(standing: Standing) -> tuple[float, float, bool]:
    ratio = standing.ratio.value if standing.ratio else 0
    return standing.rank or np.inf, ratio, standing.obstacle is Verdict.UNSUPPORTED


def _batches(results: Results) -> Iterator[Throughput]:
    batches = {chunk.set: chunk for chunk in results.chunks if chunk.batch}
    for index, chunk in sorted(batches.items()):
        for solver, outcome in chunk.outcomes.items():
            solved = int(np.count_nonzero(outcome.verdicts == Verdict.OK.code))
            seconds = float(outcome.nanoseconds.sum() / 1e9)
            name = results.plan.sets[index].name
            yield Throughput(name, solver, len(chunk.boards), solved, seconds)
