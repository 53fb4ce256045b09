"""What can be seen of one call of a solver, before anyone says whether it was right."""

import signal
from dataclasses import dataclass
from enum import IntEnum


class Ending(IntEnum):
    """How a call ended."""

    RETURNED = 0
    """It returned, and left a board that can be read."""
    UNREADABLE = 1
    """It returned, but what it left is not a board."""
    RAISED = 2
    DIED = 3
    """Its process ended."""
    OUT_OF_TIME = 4
    OUT_OF_MEMORY = 5
    UNSUPPORTED = 6
    """The solver does not take boards of this kind."""
    NOT_LOADED = 7
    NOT_RUN = 8
    UNCONFIRMED = 9
    """It was not called, as no way of calling it was stated or confirmed."""


_WINDOWS_FAULTS = {
    0xC0000005: "an access violation",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a missing DLL",
    0xC0000374: "a corrupted heap",
    0xC0000409: "an abort or a buffer overrun",
}
"""Windows has no signals: a process that it ends gets one of these as its exit status."""


def how_it_ended(status: int) -> str:
    """A process's exit status in words, such as "exited with status 3"."""
    if status in _WINDOWS_FAULTS:
        return f"was killed for {_WINDOWS_FAULTS[status]}"
    if status >= 0:
        return f"exited with status {status}"
    name = next((known.name for known in signal.Signals if known == -status), "a signal")
    return f"was killed by {name} ({signal.strsignal(-status)})"


class Returned(IntEnum):
    """What a call returned."""

    NONE = 0
    TRUE = 1
    FALSE = 2
    THE_BOARD = 3
    OTHER = 4
    """Something else, which its `Details` show; or it did not return."""

    @property
    def text(self) -> str:
        return ("None", "True", "False", "the board", "")[self]


@dataclass(frozen=True)
class BadCell:
    """A cell that holds neither a digit nor a blank."""

    cell: int
    type_name: str
    text: str
    """What it holds, as `repr` shows it."""
    wants_text: bool
    """Whether the board is one of characters."""


@dataclass(frozen=True, kw_only=True)
class Details:
    """What there is to say of a call that did not go the usual way."""

    returned: str = ""
    message: str = ""
    """The exception or signal, what is wrong with the answer, or how the answer came back."""
    where: str = ""
    """`file:line: source` of the user's own code, for a crash or a timeout."""
    output: str = ""
    error_name: str = ""
    """The class of the exception that it raised."""
    bad_cell: BadCell | None = None


@dataclass(frozen=True)
class MalformedCall:
    """What a solver did when it was given something that is not a board."""

    ending: Ending
    details: Details
    returned_false: bool = False
    changed_it: bool = False
