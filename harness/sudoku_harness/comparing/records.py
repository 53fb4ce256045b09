"""What a run writes down: its plan, and then a record of each unit of work.

board    what a solver is given: an isomorph of a puzzle, the same for every solver
round    one board for each puzzle of a set
stage    a stretch of a set's boards; solvers that run close begin each in a new process
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_harness.verdict import VERDICTS, Verdict

_FAULTS = np.array(
    [each.is_failure and each not in (Verdict.TIMEOUT, Verdict.MEMORY) for each in VERDICTS]
)


def is_fault(verdicts: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Which verdicts are failures. Running out of time or memory is only a result."""
    return _FAULTS[verdicts]


@dataclass(frozen=True)
class Entrant:
    """A solver, as far as is needed to find it again and to know if it has changed."""

    name: str
    text: str
    digest: str


@dataclass(frozen=True, eq=False)
class SetPlan:
    puzzles: PuzzleSet
    """In running order. `keep_order` means run as given. Solutions are not kept in the file."""
    numbers: NDArray[np.int64]
    """Where each puzzle stands in its source, from 1."""
    count: int
    """How many solutions each puzzle has: 0, 1, or 2 for several."""
    rounds: int
    available: int
    """How many puzzles there were before a sample was drawn."""

    @property
    def name(self) -> str:
        return self.puzzles.name

    @property
    def boards(self) -> int:
        return len(self.puzzles) * self.rounds


@dataclass(frozen=True, eq=False)
class Plan:
    solvers: tuple[Entrant, ...]
    sets: tuple[SetPlan, ...]
    seed: int
    timeout: float
    memory_mb: int
    budget: float | None
    convention: str | None
    started: str
    notes: tuple[str, ...] = ()
    """What was done about odd puzzles."""
    unreadable: tuple[str, ...] = ()
    """Records of the sources that could not be read."""


@dataclass(frozen=True)
class Machine:
    host: str
    cpu: str
    cores: int
    system: str
    python: str
    harness: str


@dataclass(frozen=True)
class Profile:
    """What is known of a solver apart from its attempts."""

    version: str
    found: str
    timing: str | None
    startup_seconds: float
    warmup_seconds: float
    peak_memory: int


@dataclass(frozen=True)
class Effort:
    """From an untimed run of the board at `position`."""

    position: int
    counts: dict[str, int]
    """Placements and undos, or a library's own counters under their own names.
    Empty if the search could not be seen."""


@dataclass(frozen=True, eq=False)
class Outcome:
    """One solver's attempts at the boards of a chunk."""

    verdicts: NDArray[np.uint8]
    nanoseconds: NDArray[np.int64]
    profile: Profile
    elsewhere: bool = False
    """Whether an answer was returned or printed, and not left in the board."""
    message: str = ""
    """What went wrong at the first fault."""


@dataclass(frozen=True, eq=False)
class Chunk:
    """All solvers on the same boards, on one core."""

    set: int
    start: int
    """The position of the first board: round x puzzles + puzzle."""
    stage: int
    boards: Grids
    outcomes: dict[str, Outcome]
    machine: Machine
    seconds: float
    load: float
    """The machine's load average, for each logical CPU."""
    batch: bool = False
    """Whether each solver had all the boards in one call. Those that cannot are absent."""


@dataclass(frozen=True)
class Tally:
    """Each solver's efforts on the first boards of a set."""

    set: int
    efforts: dict[str, list[Effort]]


Record = Chunk | Tally


@dataclass(frozen=True, eq=False)
class Results:
    plan: Plan
    records: list[Record]
    ended: bool
    """Whether the run ended by itself, being complete or out of budget."""

    @property
    def chunks(self) -> list[Chunk]:
        return [record for record in self.records if isinstance(record, Chunk)]
