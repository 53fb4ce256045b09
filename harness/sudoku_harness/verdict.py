"""What can be said of one attempt at one puzzle."""

from enum import StrEnum


class Verdict(StrEnum):
    """Results files hold these by their place in this list, so a new one goes last."""

    OK = "ok"
    WRONG = "wrong"
    INCOMPLETE = "incomplete"
    CLUE_CHANGED = "clue-changed"
    NOT_IN_PLACE = "not-in-place"
    MALFORMED = "malformed"
    CRASH = "crash"
    TIMEOUT = "timeout"
    MEMORY = "memory"
    UNSUPPORTED = "unsupported"
    UNLOADABLE = "unloadable"
    SKIPPED = "skipped"
    TOO_MANY_PLACEMENTS = "too-many-placements"
    UNCONFIRMED = "unconfirmed"
    """No way of calling the solver was stated or confirmed. That is no pass, and no failure."""

    @property
    def code(self) -> int:
        """The verdict's number in an array of attempts."""
        return VERDICTS.index(self)

    @property
    def is_failure(self) -> bool:
        return self not in (Verdict.OK, Verdict.UNSUPPORTED, Verdict.SKIPPED, Verdict.UNCONFIRMED)

    @property
    def is_wrong_answer(self) -> bool:
        """Whether the solver finished, and what it left is not a solution."""
        return self in (Verdict.WRONG, Verdict.INCOMPLETE, Verdict.CLUE_CHANGED, Verdict.MALFORMED)


VERDICTS = tuple(Verdict)
"""The verdict of each code."""
