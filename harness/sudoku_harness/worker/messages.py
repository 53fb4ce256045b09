"""All that a parent and its worker say to each other.

The parent pickles a `Request`. The worker answers with any number of `Report`s, a line of JSON
each, the last of which is `Done`. The parent unpickles nothing that a solver could have written.
"""

import json
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

from sudoku_harness.ending import Details, Ending, MalformedCall
from sudoku_harness.trace import Trace, TraceSource
from sudoku_harness.worker.solver_info import SolverInfo
from sudoku_harness.worker.spec import SolverSpec
from sudoku_harness.worker.trial_boards import TrialBoards
from sudoku_solvers import Insight, Rules

Result = TypeVar("Result")

GENEROUS = 300.0
"""Seconds for what may rightly be slow, such as compiling."""


class Request(Generic[Result]):
    result_type: ClassVar[Any] = None
    """The type of the result in its `Done`."""


@dataclass(frozen=True)
class Load(Request[SolverInfo]):
    """If the result has nothing as `found`, a fresh worker is to go on from it."""

    result_type = SolverInfo
    spec: SolverSpec
    known: SolverInfo
    trial_boards: TrialBoards
    seconds: float
    """The time limit of a puzzle."""
    cores: tuple[int, ...]
    """The logical CPUs to run on; any, if empty."""
    threads: int
    builds: str
    """A folder that outlasts the worker, for what it compiles."""


@dataclass(frozen=True)
class CallRequest(Request[Result]):
    """Call the solver on the puzzles in the shared results."""

    rules: Rules

    def for_warm_up(self) -> "CallRequest[Any]":
        """Calls that set off the same imports and compilation, but show nothing of a puzzle."""
        geometry, names = self.rules.geometry, self.rules.names
        rules = Rules.classic(geometry).with_names(names) if self.rules.has_own else self.rules
        if isinstance(self, SolveBatch):
            return SolveBatch(rules, limit=min(self.limit, 2))
        return CountEach(rules, 2) if isinstance(self, CountEach) else SolveEach(rules)


@dataclass(frozen=True)
class WarmUp(Request[float]):
    """Make the first calls. The result is the seconds that imports and compilation have taken."""

    result_type = float
    calls: CallRequest[Any]
    seconds: float


@dataclass(frozen=True)
class SolveEach(CallRequest[None]):
    pass


@dataclass(frozen=True)
class CountEach(CallRequest[None]):
    limit: int


@dataclass(frozen=True)
class FailedBatch:
    ending: Ending
    details: Details


@dataclass(frozen=True)
class SolveBatch(CallRequest[FailedBatch | None]):
    """One call for all the puzzles. Its time is the first row's."""

    result_type = FailedBatch | None
    own_rules: tuple[Rules, ...] = ()
    """Those of each puzzle, if they differ."""
    limit: int = 1


@dataclass(frozen=True)
class Record(CallRequest[Trace]):
    """Solve one puzzle and keep the first `cap` steps of its search."""

    result_type = Trace
    cap: int
    seen: TraceSource


@dataclass(frozen=True)
class Inspect(CallRequest[Insight | None]):
    result_type = Insight | None


@dataclass(frozen=True)
class OfferMalformed(Request[MalformedCall]):
    result_type = MalformedCall
    board: object


@dataclass(frozen=True)
class SharedPlace:
    """Where the shared results of a request are. It is sent with each one."""

    path: str = ""
    size: int = 0
    rows: int = 0


class LoadStep(msgspec.Struct, tag=True):
    """The worker is in a step of loading, which may take this much longer."""

    name: str
    seconds: float


class Import(msgspec.Struct, tag=True):
    """The user's own code has imported this."""

    name: str


class RowDetails(msgspec.Struct, tag=True):
    row: int
    details: Details


class Interrupted(msgspec.Struct, tag=True):
    """The worker's answer to the signal that its time is up."""

    details: Details
    trace: Trace | None


class Done(msgspec.Struct, tag=True):
    result: Any


Report = LoadStep | Import | RowDetails | Interrupted | Done


def encode(report: Report) -> bytes:
    # msgspec's own JSON refuses lone surrogates, which a file name or a solver's text may hold.
    return f"{json.dumps(msgspec.to_builtins(report))}\n".encode()


def decode(line: bytes) -> Report:
    report: Report = msgspec.convert(json.loads(line), Report, str_keys=True)
    return report
