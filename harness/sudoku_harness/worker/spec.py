"""A solver, described fully enough to be loaded in another process or on another machine."""

from dataclasses import dataclass, field
from typing import Literal


class UnloadableError(Exception):
    """The message gives the cause, and what to do."""


@dataclass(frozen=True)
class SolverSpec:
    name: str
    text: str
    """What to type to get this solver again; empty for a live object."""
    kind: Literal["installed", "file", "command", "object"]
    target: tuple[str, ...] = ()
    """A registry name, a file's path, a command's words, or an object's import path."""
    entry: str = ""
    """The `name` of `file.py:name`."""
    board: str | None = None
    """The convention that the user chose, if any."""
    built_in: bool = False
    files: tuple[tuple[str, bytes], ...] = field(default=(), repr=False)
    """The path and content of each file that it needs."""
    pickled: bytes = field(default=b"", repr=False)

    @property
    def digest(self) -> str:
        """A fingerprint of the user's code; empty where there is none."""
        from hashlib import sha256

        code = b"".join(content for _, content in self.files) + self.pickled
        return sha256(code).hexdigest()[:12] if code else ""
