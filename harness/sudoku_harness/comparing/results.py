"""A run in memory: its records, folded into a table of solvers by boards for each set."""

from dataclasses import dataclass, replace
from statistics import median

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from sudoku_harness.comparing.board_store import BoardStore
from sudoku_harness.comparing.schema import (
    BatchTimes,
    Chunk,
    Effort,
    Efforts,
    End,
    Machine,
    Measurement,
    Profile,
    PuzzleBlock,
    RunPlan,
    SecondTimes,
    SetHeader,
    SolverIdentity,
    SolverTimes,
    grids_of,
)
from sudoku_harness.comparing.stats import Indices, Mask
from sudoku_harness.puzzles import PuzzleSet, as_argument
from sudoku_harness.verdict import VERDICTS, Verdict


def costs_rank(verdict: Verdict, accuracy: bool) -> bool:
    """Any other verdict but `ok` is just an unsolved board."""
    if verdict in (Verdict.TIMEOUT, Verdict.MEMORY) or (accuracy and verdict.is_wrong_answer):
        return False
    return verdict.is_failure or verdict is Verdict.UNCONFIRMED


@dataclass(frozen=True)
class SolverFailure:
    """A solver's first wrong answer in a set, or else what first cost it its rank there."""

    set: str
    verdict: Verdict
    board: str
    """As `-p` takes it: its cells, or a JSON record if it is not a plain classic board."""
    message: str
    batch: bool
    round: int
    """From 0."""


@dataclass(frozen=True)
class Throughput:
    """One solver given many boards in one call."""

    set: str
    solver: str
    boards: int
    solved: int
    seconds: float
    answered: int
    """The boards whose time counts: those solved, and under `accuracy` those got wrong too."""

    @property
    def per_second(self) -> float | None:
        return self.boards / self.seconds if self.answered == self.boards and self.seconds else None


class SolverResults:
    """What is known of one solver, over all the sets."""

    def __init__(self, identity: SolverIdentity) -> None:
        self.identity, self.name = identity, identity.name
        self.profiles: list[Profile] = []
        """One from each chunk."""
        self.elsewhere = False
        """Whether it returned or printed an answer, and did not leave it in the board."""
        self._faults: dict[tuple[bool, int], SolverFailure] = {}

    @property
    def profile(self) -> Profile | None:
        """The median start-up and the highest memory; None until a chunk has been recorded."""
        if not self.profiles:
            return None
        return structs.replace(
            self.profiles[-1],
            startup_seconds=median(each.startup_seconds for each in self.profiles),
            warmup_seconds=median(each.warmup_seconds for each in self.profiles),
            peak_memory=max(each.peak_memory for each in self.profiles),
        )

    @property
    def called(self) -> str:
        """How it was called, in words; empty if it never was."""
        return self.profiles[-1].found if self.profiles else ""

    @property
    def faults(self) -> list[SolverFailure]:
        """Wrong answers first."""
        return [failure for _, failure in sorted(self._faults.items())]

    @property
    def wrong(self) -> bool:
        """Whether it is ranked nowhere, for a wrong answer anywhere."""
        return any(failure.verdict.is_wrong_answer for failure in self.faults)

    def add_fault(self, set_index: int, failure: SolverFailure) -> None:
        """Keep a set's first wrong answer and its first other failure; a batch's give way."""
        key = not failure.verdict.is_wrong_answer, set_index
        if key not in self._faults or (self._faults[key].batch and not failure.batch):
            self._faults[key] = failure


class SetResults:
    """Its tables have a row for each solver, and a column for each position, run or not."""

    def __init__(self, header: SetHeader, solvers: int, accuracy: bool) -> None:
        self.header = header
        self.puzzles = BoardStore()
        """In running order, with their solutions under `accuracy`."""
        self.puzzles_read, self.is_classic = 0, True
        self.numbers = np.zeros(header.puzzles, np.int32)
        self.counts = np.zeros(header.puzzles, np.int32)
        """Exact, if the task is to count."""
        self.blanks = np.zeros(header.puzzles, np.int16)

        shape = solvers, header.boards
        self.done = np.zeros(header.boards, np.bool_)
        self.verdicts = np.zeros(shape, np.uint8)
        self.seconds = np.zeros(shape)
        self.right_cells = np.zeros(shape, np.uint16) if accuracy else None
        self.is_final = np.zeros(shape, np.bool_)
        """Which times have had their chance to be measured again."""
        self.timed_again = 0
        self.boards = BoardStore()
        """By position."""

        self.boards_done, self.seconds_spent = 0, 0.0
        self.total_seconds = np.zeros(solvers)
        self.peak_memory = np.zeros(solvers, np.int64)
        self.efforts: list[dict[int, Effort]] = [{} for _ in range(solvers)]
        """For each solver, by position."""
        self.batches: dict[str, Throughput | None] = {}
        """For each solver that has had its batch; None if it does not support the boards."""
        self.why_unsupported: dict[str, str] = {}

    @property
    def may_repeat_boards(self) -> bool:
        """Whether two rounds may share a board. Some rules leave only a handful of isomorphs."""
        return self.header.as_given or not self.is_classic

    @property
    def solved(self) -> Mask:
        return np.asarray((self.verdicts == Verdict.OK.code) & self.done)

    def add_puzzles(self, block: PuzzleBlock) -> None:
        puzzles = block.puzzles.to_set()
        if block.solutions:
            puzzles = replace(puzzles, solutions=grids_of(block.solutions, self.header.size))
        rows = slice(self.puzzles_read, self.puzzles_read + len(puzzles))
        self.numbers[rows], self.counts[rows] = block.numbers, block.exact_counts or block.counts
        self.blanks[rows] = np.count_nonzero(puzzles.puzzles == 0, axis=1)
        self.puzzles.add(rows.start, puzzles)
        self.puzzles_read, self.is_classic = rows.stop, self.is_classic and puzzles.is_classic


class Results:
    """Add the records of a run in the order of its file."""

    def __init__(self, plan: RunPlan, version: int) -> None:
        self.plan, self.format = plan, version
        self.solvers = [SolverResults(identity) for identity in plan.solvers]
        self.rows = {solver.name: row for row, solver in enumerate(self.solvers)}
        self.sets = [SetResults(header, len(self.solvers), plan.accuracy) for header in plan.sets]
        self.machines: list[Machine] = []
        self.loads: list[float] = []
        self.ended = False
        """Whether the run ended by itself, being complete or out of budget."""
        self._failing_codes = [each.code for each in VERDICTS if costs_rank(each, plan.accuracy)]

    @property
    def has_all_puzzles(self) -> bool:
        return all(each.puzzles_read == each.header.puzzles for each in self.sets)

    @property
    def boards_done(self) -> int:
        return sum(each.boards_done for each in self.sets)

    def add(self, record: PuzzleBlock | Measurement | End) -> None:
        self.ended = isinstance(record, End)
        match record:
            case PuzzleBlock():
                self.sets[record.set].add_puzzles(record)
            case Chunk():
                self._add_chunk(record, self.sets[record.set])
            case SecondTimes():
                self._add_second_times(record, self.sets[record.set])
            case BatchTimes():
                self._add_batch(record, self.sets[record.set])
            case Efforts():
                for name, efforts in record.solvers.items():
                    kept = self.sets[record.set].efforts[self.rows[name]]
                    kept.update((effort.position, effort) for effort in efforts)
            case End():
                for table in self.sets:
                    table.is_final |= table.done

    def _add_chunk(self, chunk: Chunk, table: SetResults) -> None:
        boards = chunk.boards.to_set()
        positions = chunk.start + np.arange(len(boards))
        is_new = ~table.done[positions]  # A board that was recorded twice counts once.
        for row, solver in enumerate(self.solvers):
            times = chunk.solvers[solver.name]
            verdicts, seconds = _columns(times)
            table.verdicts[row, positions[is_new]] = verdicts[is_new]
            table.seconds[row, positions[is_new]] = seconds[is_new]
            if table.right_cells is not None:
                table.right_cells[row, positions[is_new]] = np.array(times.right_cells)[is_new]
            table.total_seconds[row] += seconds[is_new].sum()
            table.peak_memory[row] = max(table.peak_memory[row], times.profile.peak_memory)
            if reason := times.messages.get(Verdict.UNSUPPORTED):
                table.why_unsupported.setdefault(solver.name, reason)
            solver.elsewhere |= times.elsewhere
            solver.profiles.append(times.profile)
            self._add_faults(chunk, solver.name, verdicts, boards, positions)
        table.done[positions] = True
        table.boards_done += int(is_new.sum())
        table.seconds_spent += chunk.seconds
        table.boards.add(chunk.start, boards)
        if chunk.machine not in self.machines:
            self.machines.append(chunk.machine)
        if chunk.load is not None:
            self.loads.append(chunk.load)

    def _add_second_times(self, record: SecondTimes, table: SetResults) -> None:
        """The second time stands, faster or slower. So does a failure, but not a mere timeout."""
        stands = [Verdict.OK.code, *self._failing_codes]
        for name, times in record.solvers.items():
            row, positions = self.rows[name], np.array(record.positions[name], np.int64)
            verdicts, seconds = _columns(times)
            has_first = table.done[positions]  # The user may have deleted a damaged chunk.
            positions, verdicts = positions[has_first], verdicts[has_first]
            replaced = np.isin(verdicts, stands)
            table.verdicts[row, positions[replaced]] = verdicts[replaced]
            table.seconds[row, positions[replaced]] = seconds[has_first][replaced]
            table.is_final[row, positions] = True
            table.timed_again += len(positions)
            if np.isin(verdicts, self._failing_codes).any():
                self._add_faults(record, name, verdicts, table.boards.read(positions), positions)

    def _add_batch(self, batch: BatchTimes, table: SetResults) -> None:
        misses = [each.code for each in VERDICTS if self.plan.accuracy and each.is_wrong_answer]
        for name, times in batch.solvers.items():
            verdicts, seconds = _columns(times)
            if (verdicts == Verdict.UNSUPPORTED.code).all():
                table.batches[name] = None
                continue
            solved = int(np.count_nonzero(verdicts == Verdict.OK.code))
            answered = solved + int(np.isin(verdicts, misses).sum())
            boards, total = batch.boards.to_set(), float(seconds.sum())
            throughput = Throughput(table.header.name, name, len(boards), solved, total, answered)
            table.batches[name] = throughput
            self._add_faults(batch, name, verdicts, boards, positions=np.zeros(len(boards), int))

    def _add_faults(
        self,
        record: Chunk | SecondTimes | BatchTimes,
        name: str,
        verdicts: Indices,
        boards: PuzzleSet,
        positions: Indices,
    ) -> None:
        """Offer the solver its first board with each verdict that costs a rank."""
        header, is_batch = self.plan.sets[record.set], isinstance(record, BatchTimes)
        failed = np.flatnonzero(np.isin(verdicts, self._failing_codes))
        for at in sorted(failed[np.unique(verdicts[failed], return_index=True)[1]]):
            verdict, board = VERDICTS[verdicts[at]], as_argument(boards, at)
            message = record.solvers[name].messages.get(verdict, "")
            number = int(positions[at]) // header.puzzles
            failure = SolverFailure(header.name, verdict, board, message, is_batch, number)
            self.solvers[self.rows[name]].add_fault(record.set, failure)


def _columns(times: SolverTimes) -> tuple[NDArray[np.uint8], NDArray[np.float64]]:
    verdicts = np.array(times.verdicts, np.uint8)
    if verdicts.max(initial=0) >= len(VERDICTS):
        raise ValueError(f"there is no verdict {verdicts.max()}")
    return verdicts, np.array(times.nanoseconds, np.int64) / 1e9
