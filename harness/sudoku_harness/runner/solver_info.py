"""What is known of a solver once it has been loaded, and what its user should be told."""

from dataclasses import dataclass, field

from sudoku_harness.worker.conventions import CONVENTIONS
from sudoku_harness.worker.facts import Abilities

_DROPPED_SHOWN = 8


@dataclass(frozen=True)
class SolverInfo:
    version: str = ""
    """That of its library, or else a fingerprint of its code and of what it depends on."""
    found: str = ""
    """The entry point and the board that it takes."""
    unloadable: str | None = None
    """The cause, and what to do."""
    unconfirmed: str = ""
    has_no_solver: bool = False
    """Whether that cause is only that nothing in its file is a solver."""
    abilities: Abilities = field(default_factory=Abilities)
    timing: str | None = None
    """How it is timed, if not around a call in the worker."""
    startup_seconds: float = 0.0
    """From starting a process to having the solver loaded."""
    warmup_seconds: float = 0.0
    """Its first calls, with the imports and compilation that they set off."""
    graded: str = ""
    """The function or method of a user's Python code that is called."""
    entry_points: tuple[str, ...] = ()
    """All of them, if its file has several. The first is the one that was loaded."""
    guessed_board: str = ""
    """The form of board, if the code gave no sign of it. A failure then gets no cause."""
    ignores_board: bool = False
    dropped: tuple[str, ...] = ()
    """The top-level statements that did not run to their end, each with the reason."""
    supplied: tuple[str, ...] = ()
    """The undefined names that were given LeetCode's meaning."""
    libraries: dict[str, str] = field(default_factory=dict)
    """The version of each installed package that a user's file imports."""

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
        if self.guessed_board:
            subject = f"`{self.graded}`" if self.graded else "the program"
            forms = CONVENTIONS if self.graded else ["string", "string0"]
            notes.append(
                f"The form of board is only a guess, as {subject} solved nothing in any form that "
                f"was tried. It was run with `--board {self.guessed_board}`. If it takes another "
                f"form, name it with --board: {', '.join(forms)}."
            )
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
