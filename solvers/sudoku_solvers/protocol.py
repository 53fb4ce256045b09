"""What a solver is: one required method, what it may tell of its search, and its traits."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Protocol, runtime_checkable

from sudoku_solvers.board import Board

STOPPED = -1
"""The count of a puzzle whose search ran out of time. It says nothing of its solutions."""


class UnsupportedError(Exception):
    """The board is well-formed, but beyond what this solver takes on. It is no failure."""


@runtime_checkable
class Solver(Protocol):
    def solve(self, board: Board) -> bool:
        """Leave a solution in `board` and return True, or leave it as it was and return False."""


@dataclass(frozen=True)
class Insight:
    """What is known of a search that does not happen on the board."""

    variables: str
    domains: str
    constraints: str
    counters: dict[str, int]
    """The engine's own statistics, under its own names."""
    build_seconds: float | None = field(default=None, compare=False)
    """The time taken to state the model to the library."""
    search_seconds: float | None = field(default=None, compare=False)
    """The time that the library then took to find a solution."""


class SearchObserver(Protocol):
    """What a solver tells of a search that does not happen on the board."""

    def model(self, insight: Insight) -> None:
        """Before the search, in case that never ends; and after it, with the counters."""

    def note(self, sentence: str) -> None:
        """Something to know of the run as a whole, such as what a counter means."""

    def presolved(self, values: Sequence[int]) -> None:
        """The board as it stood before any search, with 0 for a blank."""

    def state(
        self,
        values: Sequence[int],
        domains: Sequence[int] | None = None,
        reason: str = "",
        is_implied: bool = False,
    ) -> None:
        """The search now stands here. A domain has a bit for each digit, `1 << digit`. `reason`
        says why it came here, and `is_implied` that it had no choice."""

    def remark(self, text: str) -> None:
        """An event that changes no digit."""

    def guess(self) -> None:
        """The next digit written on the board is a guess. A solver that searches on the board and
        has `watch` is taken to have deduced all others."""

    def decision(self, text: str) -> None:
        """Clause learning opens a new decision level with this choice."""

    def backtrack(self, level: int, is_conflict: bool) -> None:
        """Clause learning returns to this level, after a conflict or else to restart."""

    def learnt(self, conflict: int, clause: str) -> None:
        """The clause learnt from a conflict, counted from 0. It may be told at any later time."""


@dataclass(frozen=True, kw_only=True)
class Traits:
    """What a solver says of itself, in its attribute `traits`."""

    keeps_strict_contract: bool = False
    """It refuses malformed boards, and restores the board unless it has solved it."""
    takes_rules: bool = False
    """Its `search` obeys any rules. Without this, it is given classic puzzles only."""
    searches_on_board: bool = False
    """Every step of its search is a write to the board, so a recording shows the whole of it."""
    infers_only_singles: bool = False
    """Any digit that it places is a naked or hidden single, or else a guess."""
    incomplete_search: bool = False
    """It may give up on a board that has a solution, and never proves that there is none."""
    survives_clashes: bool = False
    """It fails at once on clashing clues, so only a failed search is checked for them."""
    runs_program: bool = False
    """Each call starts a program, which may hang; so its first gets no extra time to compile."""

    # These are read of built-in solvers only.
    libraries: tuple[str, ...] = ("sudoku-harness",)
    """The distributions whose versions stand for the solver's, the main one first."""
    extra: str | None = None
    """The extra of this project that installs them, if a plain install does not."""
    default_program: str | None = None
    """The program that it runs unless it is told another. Debian's package has the same name."""
    default_options: tuple[str, ...] = ("",)
    """The options with which it runs when no solver is named. With none, it does not run then."""

    @staticmethod
    def of(solver: object) -> Traits:
        """The traits of a solver, or of its class. A class that imports nothing of this package
        can state a true-or-false trait as an attribute of that name."""
        declared = getattr(solver, "traits", None)
        flags = [trait.name for trait in fields(Traits) if trait.default is False]
        stated: dict[str, Any] = {
            flag: getattr(solver, flag) is True for flag in flags if hasattr(solver, flag)
        }
        return replace(declared if isinstance(declared, Traits) else Traits(), **stated)
