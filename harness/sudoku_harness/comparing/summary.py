"""From attempts to standings: every number that a view shows is worked out here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import median

import numpy as np
from msgspec import structs

from sudoku_harness.comparing.results import Results, SolverFailure, Throughput, counts_against
from sudoku_harness.comparing.schema import FORMAT, Effort, Machine, Profile, RunPlan, SetHeader
from sudoku_harness.comparing.stats import Floats, Ratio, Scores, paired_ratio, rank
from sudoku_harness.comparing.timings import Timings
from sudoku_harness.verdict import VERDICTS, Verdict


@dataclass(frozen=True)
class SolverSummary:
    name: str
    profile: Profile | None
    """The median start-up and the highest memory; None until a chunk has been recorded."""
    elsewhere: bool
    faults: list[SolverFailure]
    """Wrong answers first."""

    @property
    def wrong(self) -> bool:
        """Whether it is ranked nowhere, for a wrong answer anywhere."""
        return any(failure.verdict.is_wrong_answer for failure in self.faults)


@dataclass(frozen=True)
class Standing:
    """One solver on one set. Times are in seconds; an unsolved board takes for ever."""

    solver: str
    rank: int | None
    ratio: Ratio | None
    """To the best solver of the set."""
    at_least: float | None
    """Where only its own timeouts make the ratio a score: a true lower bound on the ratio."""
    verdicts: dict[Verdict, int]
    quartiles: tuple[float, ...]
    """The best time, the three quartiles and the worst."""
    mean: float | None
    """Of the solved boards alone."""
    par2: float
    right_cells: float | None
    """Under `accuracy`, the share of the blanks that it filled rightly."""
    peak_memory: int
    """The bytes that its process held at most while it ran this set."""
    efforts: list[Effort]
    """On the boards where effort was counted, all of which it solved."""

    @property
    def median(self) -> float:
        return self.quartiles[2]

    @property
    def worst(self) -> float:
        return self.quartiles[-1]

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


@dataclass(frozen=True, eq=False)
class SetSummary:
    timings: Timings
    ranking: list[Standing]
    """Best first; solvers that are not ranked come last."""
    left_out: dict[str, str]
    """The solvers that support none of its boards, and the reason that each gave, if any."""

    @property
    def header(self) -> SetHeader:
        return self.timings.header

    @property
    def name(self) -> str:
        return self.header.name

    @property
    def boards(self) -> int:
        return len(self.timings.positions)

    @property
    def puzzles(self) -> int:
        return int(np.count_nonzero(np.bincount(self.timings.puzzles)))

    def standing(self, solver: str) -> Standing | None:
        """None for a solver that is left out."""
        return next((standing for standing in self.ranking if standing.solver == solver), None)


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    plan: RunPlan
    solvers: list[SolverSummary]
    sets: list[SetSummary]
    """Those that the run has reached."""
    batches: list[Throughput]
    machines: list[Machine]
    load: float
    """The median load average during the run, for each logical CPU; 0 if it is not known."""
    timed_again: int
    """How many attempts were measured a second time."""
    ended: bool
    format: int
    """That of the results file."""

    @property
    def boards(self) -> int:
        return sum(each.boards for each in self.sets)

    @property
    def complete(self) -> bool:
        return self.boards == sum(each.boards for each in self.plan.sets)

    @property
    def can_resume(self) -> bool:
        return not self.complete and self.format == FORMAT


def summarise(results: Results) -> Summary:
    solvers = [_solver(name, results) for name in results.names]
    reached = [Timings.of(table) for table in results.sets if table.boards_done]
    return Summary(
        results.plan,
        solvers,
        [_set_summary(timings, solvers, results.plan) for timings in reached],
        [batch for table in results.sets for batch in table.batches or ()],
        results.machines,
        median(results.loads or [0]),
        sum(table.timed_again for table in results.sets),
        results.ended,
        results.format,
    )


def _solver(name: str, results: Results) -> SolverSummary:
    profile = _typical(profiles) if (profiles := results.profiles[name]) else None
    return SolverSummary(name, profile, name in results.answered_elsewhere, results.failures(name))


def _typical(profiles: Sequence[Profile]) -> Profile:
    return structs.replace(
        profiles[-1],
        startup_seconds=median(profile.startup_seconds for profile in profiles),
        warmup_seconds=median(profile.warmup_seconds for profile in profiles),
        peak_memory=max(profile.peak_memory for profile in profiles),
    )


def _set_summary(timings: Timings, solvers: Sequence[SolverSummary], plan: RunPlan) -> SetSummary:
    standings, left_out = {}, {}
    for row, solver in enumerate(solvers):
        if (timings.verdicts[row] == Verdict.UNSUPPORTED.code).all():
            left_out[solver.name] = timings.results.why_unsupported.get(solver.name, "")
        else:
            standings[row] = _unranked_standing(solver.name, timings, row, plan.timeout)
    scores = {
        row: timings.scores(row, plan.timeout)
        for row, standing in standings.items()
        if not solvers[row].wrong
        and not any(counts_against(verdict, plan.accuracy) for verdict in standing.verdicts)
    }
    ranks = dict(zip(scores, rank([*scores.values()], timings.samples, by_solved=plan.accuracy)))
    for row, (place, ratio) in ranks.items():
        standings[row] = replace(standings[row], rank=place, ratio=ratio)
        if standings[row].verdicts.keys() - {Verdict.OK} == {Verdict.TIMEOUT}:
            best = next(scores[other] for other in ranks if ranks[other][1] == Ratio(1, 1, 1))
            bound = _bound(scores[row], best, timings, plan.timeout)
            standings[row] = replace(standings[row], at_least=bound)
    return SetSummary(timings, sorted(standings.values(), key=_order), left_out)


def _unranked_standing(name: str, timings: Timings, row: int, limit: float) -> Standing:
    score, results = timings.scores(row, limit), timings.results
    efforts = [effort for _, effort in sorted(results.efforts[row].items())]
    return Standing(
        name,
        rank=None,
        ratio=None,
        at_least=None,
        verdicts=_counted(timings.verdicts[row]),
        quartiles=quartiles(np.where(score.solved, score.seconds, np.inf)),
        mean=float(score.seconds[score.solved].mean()) if score.solved.any() else None,
        par2=float(score.seconds.mean()),
        right_cells=_share_of_right_cells(timings, row),
        peak_memory=int(results.peak_memory[row]),
        efforts=[effort for effort in efforts if results.has_solved(row, effort.position)],
    )


def _counted(codes: np.ndarray) -> dict[Verdict, int]:
    counts = {verdict: int(np.count_nonzero(codes == verdict.code)) for verdict in VERDICTS}
    return {verdict: count for verdict, count in counts.items() if count}


def _bound(score: Scores, best: Scores, timings: Timings, limit: float) -> float | None:
    """The ratio if each board that timed out had been solved just at the limit."""
    if not best.solved.all():
        return None
    at_the_limit = Scores(np.where(score.solved, score.seconds, limit), score.solved)
    return paired_ratio(at_the_limit, best, timings.samples).value


def quartiles(times: Floats) -> tuple[float, ...]:
    """One that falls between two times is their mean. NumPy's own mean of infinities is NaN."""
    places = np.linspace(0, len(times) - 1, 5)
    times.sort()
    below, above = times[np.floor(places).astype(int)], times[np.ceil(places).astype(int)]
    return tuple(((below + above) / 2).tolist())


def _share_of_right_cells(timings: Timings, solver: int) -> float | None:
    """A puzzle with no solution has no right cells, and is passed over."""
    if timings.right_cells is None:
        return None
    solvable = timings.results.counts[timings.puzzles] != 0
    blanks = int(timings.blanks[solvable].sum(dtype=np.int64))
    return (
        int(timings.right_cells[solver, solvable].sum(dtype=np.int64)) / blanks if blanks else None
    )


def _order(standing: Standing) -> tuple[float, float]:
    return standing.rank or np.inf, standing.ratio.value if standing.ratio else 0


def _median_of_known(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return median(known) if known else None
