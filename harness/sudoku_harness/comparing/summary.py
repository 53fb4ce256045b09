"""From attempts to standings: every number that a view shows is worked out here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

import numpy as np

from sudoku_harness.comparing.records import (
    Chunk,
    Effort,
    Machine,
    Plan,
    Profile,
    Results,
    Tally,
    is_fault,
)
from sudoku_harness.comparing.stats import Ratio, rank
from sudoku_harness.comparing.timings import Timings, timings_of
from sudoku_harness.verdict import VERDICTS, Verdict
from sudoku_solvers.board import text_of


@dataclass(frozen=True)
class Fault:
    """A solver's first wrong answer in a set, or its first other failure."""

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
    """Wrong answers first."""

    @property
    def wrong(self) -> bool:
        """Whether it gave a wrong answer anywhere, so that it is ranked nowhere."""
        return any(fault.verdict.is_wrong_answer for fault in self.faults)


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
    """On those of the set's first boards that it solved."""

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
    load: float
    """The median load average during the run, for each logical CPU."""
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
    tallies = {each.set: each.efforts for each in results.records if isinstance(each, Tally)}
    sets = []
    for index in range(len(plan.sets)):
        if timings := timings_of(results, index):
            ranking = _ranking(timings, tallies.get(index, {}), solvers, plan.timeout)
            sets.append(SetSummary(timings, ranking))
    machines = list(dict.fromkeys(chunk.machine for chunk in results.chunks))
    load = median([chunk.load for chunk in results.chunks] or [0])
    return Summary(plan, solvers, sets, list(_batches(results)), machines, load, results.ended)


def _solver(name: str, results: Results) -> SolverSummary:
    chunks = [chunk for chunk in results.chunks if name in chunk.outcomes]
    timed = [chunk.outcomes[name] for chunk in chunks if not chunk.batch]
    faults: dict[tuple[bool, int], Fault] = {}
    for chunk in sorted(chunks, key=lambda chunk: (chunk.batch, chunk.start)):
        for fault in _faults(chunk, name, results.plan.sets[chunk.set].name):
            faults.setdefault((not fault.verdict.is_wrong_answer, chunk.set), fault)
    return SolverSummary(
        name,
        _typical([outcome.profile for outcome in timed]) if timed else None,
        any(outcome.elsewhere for outcome in timed),
        [faults[key] for key in sorted(faults)],
    )


def _faults(chunk: Chunk, solver: str, where: str) -> Iterator[Fault]:
    """The first failure of each verdict."""
    outcome = chunk.outcomes[solver]
    failed = np.flatnonzero(is_fault(outcome.verdicts))
    firsts = np.sort(failed[np.unique(outcome.verdicts[failed], return_index=True)[1]])
    for row in firsts:
        verdict, message = VERDICTS[outcome.verdicts[row]], outcome.message * bool(row == firsts[0])
        yield Fault(where, verdict, text_of(chunk.boards[row]), message, chunk.batch)


def _typical(profiles: Sequence[Profile]) -> Profile:
    return replace(
        profiles[-1],
        startup_seconds=median(profile.startup_seconds for profile in profiles),
        warmup_seconds=median(profile.warmup_seconds for profile in profiles),
        peak_memory=max(profile.peak_memory for profile in profiles),
    )


def _ranking(
    timings: Timings,
    efforts: dict[str, list[Effort]],
    solvers: Sequence[SolverSummary],
    limit: float,
) -> list[Standing]:
    scores = [timings.scores(row, limit) for row in range(len(solvers))]
    rows = [
        row
        for row, solver in enumerate(solvers)
        if not solver.wrong and not is_fault(timings.verdicts[row]).any()
    ]
    ranks = dict(zip(rows, rank([scores[row] for row in rows], timings.stages))) if rows else {}
    standings = []
    for row, (solver, score) in enumerate(zip(solvers, scores)):
        place, ratio = ranks.get(row, (None, None))
        counts = np.bincount(timings.verdicts[row]).tolist()
        times = np.where(score.solved, score.seconds, np.inf)
        solved = timings.positions[score.solved]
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
                efforts=[each for each in efforts.get(solver.name, []) if each.position in solved],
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
