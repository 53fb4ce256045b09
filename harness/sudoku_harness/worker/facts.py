"""What loading a solver shows of it."""

from dataclasses import dataclass, field

import msgspec

from sudoku_solvers import Traits


@dataclass(frozen=True)
class Abilities:
    """What a solver can do beyond solving one board, and what it says of itself."""

    counts: bool = False
    batches: bool = False
    inspects: bool = False
    reports_search: bool = False
    takes_rules: bool = False
    takes_characters: bool = False
    """Its board is the protocol's own: lists of characters."""
    takes_string: bool = False
    """Its board cannot be written on."""
    is_program: bool = False
    answers_at_end: bool = False
    """It is a program that answers only at the end of its input."""
    traits: Traits = field(default_factory=Traits)


class PythonChoice(msgspec.Struct, frozen=True, tag=True):
    """How to call Python code."""

    entry: str
    convention: str
    solved_trial: bool
    board_is_guess: bool = False
    ignores_board: bool = False
    as_script: bool = False
    """Whether it relies on its file's whole main block."""
    entry_points: tuple[str, ...] = ()
    """All of them, if its file has several."""
    libraries: dict[str, str] = {}
    native_digest: str = ""


class ProgramChoice(msgspec.Struct, frozen=True, tag=True):
    """How to talk to a program."""

    blank: str
    streams: bool
    solved_trial: bool
    board_is_guess: bool
    takes_argument: bool = False
    """Whether the puzzle is its last argument, and not a line of its input."""


class LeetCodeChoice(msgspec.Struct, frozen=True, tag=True):
    """How to run a solution in another language, now that it is built."""

    command: tuple[str, ...]
    tool_version: str
    entry: str
    solved_trial: bool


Choice = PythonChoice | ProgramChoice | LeetCodeChoice


@dataclass(frozen=True)
class LoadHistory:
    """What earlier workers of a solver found out, so that the next need not."""

    choice: Choice | None = None
    skipped_steps: frozenset[str] = frozenset()
    """The steps of loading that never ended, or ended the process."""
    may_try: bool = True
    """False once trial calls have cost enough workers."""


class Discovered(msgspec.Struct, frozen=True, tag=True):
    """The trials are over, and a fresh worker is to load the solver as they chose."""

    history: LoadHistory
    compile_seconds: float


class LoadFacts(msgspec.Struct, frozen=True, tag=True):
    found: str
    """The entry point and the board that it takes, in words."""
    timing: str | None
    """How it is timed, if not around a call in the worker."""
    abilities: Abilities
    history: LoadHistory
    compile_seconds: float
    """The time that went on imports and compilation."""
    dropped: tuple[str, ...]
    supplied: tuple[str, ...]


class Unloadable(msgspec.Struct, frozen=True, tag=True):
    reason: str
    is_bad_option: bool = False
    """The fault is in what the user typed, not in the solver."""
    has_no_solver: bool = False
