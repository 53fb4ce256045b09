"""What is known of a solver: how to call it, what it can do, and what its user should be told."""

from dataclasses import dataclass, field
from typing import Literal

from sudoku_solvers import Traits

_DROPPED_SHOWN = 8

Basis = Literal["stated", "confirmed", "unconfirmed"]
Via = Literal["call", "stream", "batch", "input", "argument"]


@dataclass(frozen=True)
class CallPlan:
    """How to call a solver. Finding out makes it, calling obeys it, and reports show it."""

    function: str = ""
    """The NAME of `FILE:NAME`, for a user's own code."""
    entry: str = ""
    """That function, with the way in which it is given the board."""
    board: str = "chars"
    """The form of board, as `--board` names it."""
    via: Via = "call"
    """A program is not called. One process gets a line at a time (`stream`), or a new one gets
    many lines (`batch`), one puzzle as its `input`, or one as its `argument`."""
    basis: Basis = "stated"
    """It is confirmed if a board was solved in this way. An unconfirmed plan is never run."""
    tried: str = ""
    """For an unconfirmed plan: what was tried, and what to state."""


@dataclass(frozen=True)
class Abilities:
    """What a solver can do beyond solving one board, and what it says of itself."""

    counts: bool = False
    batches: bool = False
    inspects: bool = False
    reports_search: bool = False
    takes_rules: bool = False
    takes_string: bool = False
    """Its board cannot be written on."""
    is_program: bool = False
    answers_at_end: bool = False
    """It is a program that answers only at the end of its input."""
    traits: Traits = field(default_factory=Traits)


@dataclass(frozen=True)
class SolverInfo:
    """The parent gives each new worker what is known so far, and the worker adds what it learns."""

    version: str = ""
    """That of its library, or else a fingerprint of its code and of what it depends on."""
    unloadable: str | None = None
    """The cause, and what to do."""
    has_no_solver: bool = False
    """Whether that cause is only that nothing in its file is a solver."""
    has_bad_option: bool = False
    """Whether that cause is in what the user typed."""
    skipped_steps: frozenset[str] = frozenset()
    """The steps of loading that never ended, or ended the process."""
    compile_seconds: float = 0.0
    """The time that a new process spends on imports and compilation."""

    # Known once trials have been made.
    plan: CallPlan | None = None
    entry_points: tuple[str, ...] = ()
    """All of them, if its file has several. The plan is for the first."""
    fails_easy_board: bool = False
    ignores_board: bool = False
    libraries: dict[str, str] = field(default_factory=dict)
    """The version of each installed package that a user's file imports."""
    dropped: tuple[str, ...] = ()
    """The top-level statements that did not run to their end, each with the reason."""
    supplied: tuple[str, ...] = ()
    """The undefined names that were given LeetCode's meaning."""

    # Known once it has been loaded for use.
    found: str = ""
    """The plan, in a few words."""
    abilities: Abilities = field(default_factory=Abilities)
    timing: str | None = None
    """How it is timed, if not around a call in the worker."""
    startup_seconds: float = 0.0
    """From starting a process to having the solver loaded."""
    warmup_seconds: float = 0.0
    """Its first calls, with the imports and compilation that they set off."""

    @property
    def graded(self) -> str:
        """The function or method of a user's code that is called."""
        return self.plan.entry if self.plan else ""

    @property
    def unconfirmed(self) -> str:
        """What was tried and what to state, if no way of calling it is stated or confirmed."""
        return self.plan.tried if self.plan else ""

    @property
    def why_not_run(self) -> str:
        return self.unloadable or self.unconfirmed

    @property
    def is_strict(self) -> bool:
        return self.abilities.traits.keeps_strict_contract

    @property
    def notes(self) -> list[str]:
        """Sentences on all that loading assumed or left out, to be shown before any verdict."""
        notes = []
        if self.ignores_board:
            notes.append(f"`{self.graded}` never uses the board that it is given.")
        if others := ", ".join(self.entry_points[1:]):
            notes.append(f"Only {self.graded} was run. To run {others}, write FILE.py:NAME.")
        notes += [f"Dropped at import: {each}" for each in self.dropped[:_DROPPED_SHOWN]]
        if rest := self.dropped[_DROPPED_SHOWN:]:
            notes.append(f"Dropped at import: {len(rest):,} more.")
        if self.supplied:
            notes.append(f"Undefined, and supplied as on LeetCode: {', '.join(self.supplied)}.")
        return notes

    def version_with(self, *parts: str) -> str:
        return ", ".join(filter(None, [self.version, *parts]))
