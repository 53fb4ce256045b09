"""All that a parent and its worker say to each other.

The parent pickles a `Request`. The worker answers with any number of `Report`s, a line of JSON
each, the last of which is an `Outcome`. The parent unpickles nothing that a solver could have
written.
"""

import json
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, get_args

from sudoku_harness.ending import Details, Ending
from sudoku_harness.worker.solver_info import SolverInfo
from sudoku_harness.worker.spec import SolverSpec
from sudoku_solvers import Rules

if TYPE_CHECKING:
    from sudoku_harness.trace import TraceSource

GENEROUS = 300.0
"""Seconds for what may rightly be slow, such as compiling."""


@dataclass(frozen=True)
class TrialBoards:
    """Boards of 9x9 under the run's named rules, on which a solver shows how to call it."""

    rules: Rules
    easy: bytes
    harder: bytes
    solution: bytes
    with_one_blank: list[bytes]


@dataclass(frozen=True)
class Load:
    """The result is a `SolverInfo`. If nothing is `found`, a fresh worker goes on from it."""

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
class Call:
    """Call a method on the shared puzzles. The time of a `solve_many` is its first row's."""

    method: Literal["solve", "count", "solve_many", "inspect"]
    rules: Rules
    limit: int = 1
    own_rules: tuple[Rules, ...] = ()
    """Those of each puzzle of a batch, if they differ."""
    warm_up_seconds: float | None = None
    """The limit of a warm-up. Its result is the seconds that imports and compilation have taken."""


@dataclass(frozen=True)
class Record:
    """Solve one puzzle. The result is a `Trace` of the first `cap` steps of its search."""

    rules: Rules
    cap: int
    seen: "TraceSource"


@dataclass(frozen=True)
class OfferMalformed:
    board: object


Request = Load | Call | Record | OfferMalformed


@dataclass
class LoadStep:
    """The worker is in a step of loading, which may take this much longer."""

    name: str
    seconds: float


@dataclass
class Import:
    """The user's own code has imported this."""

    name: str


@dataclass
class RowDetails:
    row: int
    details: Details


@dataclass
class Outcome:
    """How a request ended. It fails if its batch raises, or if the process is stopped or dies."""

    result: Any = None
    ending: Ending = Ending.RETURNED
    details: Details = field(default_factory=Details)

    @property
    def has_failed(self) -> bool:
        return self.ending is not Ending.RETURNED


Report = LoadStep | Import | RowDetails | Outcome
REPORTS = {kind.__name__: kind for kind in get_args(Report)}


def encode(report: Report) -> bytes:
    """Without msgspec, which is slow to import, and refuses the lone surrogates of a file name."""

    def plain(thing: Any) -> Any:
        if isinstance(thing, set | frozenset):
            return list(thing)
        return {each.name: getattr(thing, each.name) for each in fields(thing)}

    return f"{json.dumps([type(report).__name__, report], default=plain)}\n".encode()
