"""What a recording board saw."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

Step = tuple[int, int]
"""A cell and the value written in it; 0 is an undo."""


class Hidden(StrEnum):
    """Why the writes to a board are not the solver's search."""

    NO_WRITES = "no-writes"
    """It changed no cell: it works on a copy, or gave up at once."""
    MISSED = "missed"
    """Digits reached the board some other way than cell by cell."""
    ONLY_ANSWER = "only-answer"
    """It wrote the solution with no visible way to know them: luck, or a search elsewhere."""


@dataclass(frozen=True)
class Trace:
    """Each step fills a blank or empties a filled cell, so an overwrite is two steps, and a
    write that changes nothing is none. `Trace()` is the trace of a board that nobody watched.
    """

    steps: list[Step] = field(default_factory=list, repr=False)
    """The first steps, up to the recorder's cap."""
    placements: int = 0
    undos: int = 0
    """The totals go on past the cap. They measure effort only if the search is visible."""
    hidden: Hidden | None = Hidden.MISSED
    overwrites: list[int] = field(default_factory=list, repr=False)
    """The indexes of the undos that are only the first half of an overwrite."""

    @property
    def visible(self) -> bool:
        return self.hidden is None

    @property
    def cut(self) -> bool:
        return len(self.steps) < self.placements + self.undos

    def trusted(self) -> "Trace":
        """The trace of a solver known to search on the board, whose right guesses were luck."""
        return replace(self, hidden=None) if self.hidden is Hidden.ONLY_ANSWER else self
