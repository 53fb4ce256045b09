"""The records of a results file, in formats 2 and 3. See docs/reference/results-format.md.

Every field's name here is a key in users' files. A field may be added if it has a default. Any
other change needs a new format, and an upgrade from this one, as format1.py has.

board     what a solver is given: an isomorph of a puzzle, the same for every solver
round     one board for each puzzle of a set
position  a board's place in its set: round x puzzles + puzzle
stage     a tenth of a set's boards; solvers that run close begin each in a new process
"""

import json
import re
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from msgspec import Struct, to_builtins

from sudoku_harness.options import Running
from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_harness.verdict import Verdict
from sudoku_solvers import Rules
from sudoku_solvers.board import text_of, values_of

FORMAT = 3
"""The newest that can be read."""

TaskName = Literal["solve", "unique", "count"]
OptionValue = str | bool | int | float


class Boards(Struct, frozen=True):
    size: int
    clues: str
    """One character a cell, and one board after another."""
    rules: list[dict[str, Any]]
    """One record that all the boards share, or one for each."""

    @staticmethod
    def of(boards: PuzzleSet) -> "Boards":
        rules = boards.rules if isinstance(boards.rules, tuple) else [boards.rules_of(0)]
        clues = text_of(boards.puzzles.tobytes())
        return Boards(boards.geometry.size, clues, [each.to_record() for each in rules])

    def to_set(self) -> PuzzleSet:
        rules = tuple(Rules.from_record(record, self.size) for record in self.rules)
        grids = grids_of(self.clues, self.size)
        return PuzzleSet("", grids, rules[0].geometry, rules=rules if rules[1:] else rules[0])


def grids_of(text: str, size: int) -> Grids:
    return np.frombuffer(values_of(text), np.uint8).reshape(-1, size**2)


class Variant(Struct, frozen=True):
    """A solver's place in an experiment."""

    group: str
    """The label or name that it shares with the other combinations of its options."""
    options: dict[str, OptionValue]
    seed_option: str = ""
    """The option that each round gives another value."""

    def with_seed(self, text: str, seed: int) -> str:
        """The solver's text, or its options, which end in the seed."""
        if not self.seed_option:
            return text
        return re.sub(rf"(?<=\b{self.seed_option}=)0$", str(seed), text)


def varying_options(variants: Sequence[Variant]) -> list[str]:
    keys = dict.fromkeys(key for each in variants for key in each.options)
    return [key for key in keys if len({each.options.get(key) for each in variants}) > 1]


def option_text(value: OptionValue | None) -> str:
    if value is None:
        return "default"
    return str(value).lower() if isinstance(value, bool) else str(value)


class SolverIdentity(Struct, frozen=True):
    """Enough to find a solver again, and to know if it has changed."""

    name: str
    text: str
    digest: str
    variant: Variant | None = None


class SetHeader(Struct, frozen=True):
    name: str
    size: int
    rules: str
    """In words, such as "classic" or "killer"."""
    puzzles: int
    available: int
    """How many puzzles there were before a sample was drawn."""
    rounds: int
    as_given: bool

    @property
    def boards(self) -> int:
        return self.puzzles * self.rounds


class RunPlan(Struct, frozen=True):
    solvers: list[SolverIdentity]
    sets: list[SetHeader]
    seed: int
    timeout: float
    memory_mb: int
    budget: float | None
    convention: str | None
    started: str
    notes: list[str] = []
    """What was done about odd puzzles."""
    unreadable: list[str] = []
    """Records of the sources that could not be read."""
    rules: list[str] = []
    """The named rules that were given for every puzzle."""
    threads: int = 1
    env: list[str] = []
    """The variables that were passed on. Only their names: a value may be a licence key."""
    accuracy: bool = False
    """Whether a wrong answer is only an unsolved board."""
    effort: int | Literal["all"] | None = None
    """The boards of each set on which to count effort; None for a few, if they are quick."""
    adapter: str | None = None
    task: TaskName = "solve"
    limit: int | None = None
    """The most solutions to count; None if the task is to solve."""
    batch: int | None = None
    experiment: str | None = None
    """The text of its file."""

    @property
    def format(self) -> int:
        """The oldest that tells the run truly. A reader of format 2 takes counting for solving."""
        return 3 if self.limit else 2

    @property
    def running(self) -> Running:
        env, board = tuple(self.env), self.convention
        return Running(self.timeout, self.memory_mb, self.threads, env, board, self.adapter)


class PuzzleBlock(Struct, frozen=True):
    """The next puzzles of a set, in running order."""

    set: int
    puzzles: Boards
    numbers: list[int]
    """Where each stands in its source, from 1."""
    counts: list[int]
    """What the references say of how many solutions each has."""
    solutions: str | None = None
    """Kept only where the share of right cells is wanted."""
    exact_counts: list[int] | None = None
    """Up to the plan's limit, if the task is to count."""


class Machine(Struct, frozen=True):
    host: str
    cpu: str
    cores: int
    system: str
    python: str
    harness: str


class Profile(Struct, frozen=True):
    """What is known of a solver apart from its attempts."""

    version: str
    found: str
    """The function that was called, and the form of board that it takes."""
    timing: str | None
    """How it was timed, if not around a call."""
    startup_seconds: float
    warmup_seconds: float
    peak_memory: int
    libraries: dict[str, str] = {}
    """The version of each library that a user's file imported."""
    notes: list[str] = []
    """What loading it had to assume or leave out."""
    batches: bool = False
    """Whether it has `solve_many`."""
    call: dict[str, str] = {}
    """The fields of its `CallPlan`, as plain text, so that every later version can read them."""


class SolverTimes(Struct, frozen=True):
    """One solver's attempts at the boards of one task."""

    verdicts: list[int]
    nanoseconds: list[int]
    profile: Profile
    elsewhere: bool = False
    """Whether an answer was returned or printed, and not left in the board."""
    messages: dict[Verdict, str] = {}
    """What was said of the first attempt with each verdict."""
    right_cells: list[int] | None = None
    """Under `accuracy`, how many blanks of each board it filled rightly."""


class Chunk(Struct, frozen=True):
    """All solvers on the same boards, on one core."""

    set: int
    start: int
    """The position of the first board."""
    stage: int
    boards: Boards
    solvers: dict[str, SolverTimes]
    machine: Machine
    seconds: float
    load: float | None
    """The machine's load average for each logical CPU, if the system gives one."""


class SecondTimes(Struct, frozen=True):
    """Attempts that were run again, since their first times may have been accidents."""

    set: int
    positions: dict[str, list[int]]
    """For each solver, the boards that it ran again."""
    solvers: dict[str, SolverTimes]


class BatchTimes(Struct, frozen=True):
    """Each of these solvers had all the boards in one call, whose time is shared equally."""

    set: int
    boards: Boards
    solvers: dict[str, SolverTimes]


class Effort(Struct, frozen=True):
    """From a separate run of the board at `position`."""

    position: int
    counts: dict[str, int]
    """Placements and undos, or the solver's own counters. Empty if the search was not seen."""
    build_seconds: float | None = None
    search_seconds: float | None = None


class Efforts(Struct, frozen=True):
    set: int
    solvers: dict[str, list[Effort]]


class End(Struct, frozen=True):
    """The run ended by itself, being complete or out of budget."""


Measurement = Chunk | SecondTimes | BatchTimes | Efforts
Record = RunPlan | PuzzleBlock | Measurement | End

KINDS: dict[str, type[Record]] = {
    "plan": RunPlan,
    "puzzles": PuzzleBlock,
    "chunk": Chunk,
    "again": SecondTimes,
    "batch": BatchTimes,
    "effort": Efforts,
    "end": End,
}
"""The key under which a line holds each kind of record."""


def encode(record: Record) -> bytes:
    # msgspec's own JSON refuses the lone surrogates that a file's name may hold.
    plain = to_builtins(record, enc_hook=lambda number: number.item())  # NumPy's numbers.
    return json.dumps(plain, separators=(",", ":")).encode()
