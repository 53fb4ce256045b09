"""A solver, described fully enough to be loaded in another process or on another machine."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from sudoku_harness.worker.solver_info import SolverInfo


class UnloadableError(Exception):
    """The message gives the cause, and what to do."""


class NoSolverError(UnloadableError):
    """The file is sound, but nothing in it is a solver. It may be a helper."""


@dataclass(frozen=True)
class SolverSpec:
    name: str
    text: str
    """What to type to get this solver again; empty for a live object."""
    kind: Literal["installed", "file", "leetcode", "command", "object"]
    """A file is Python or a notebook; `leetcode` is a solution in another language."""
    target: tuple[str, ...] = ()
    """An installed solver's `name:options` and its entry point's object; or a file's path, a
    command's words, or an object's import path."""
    entry: str = ""
    """The `name` of `file.py:name`, or the name that a live solver has in Python."""
    board: str | None = None
    """The convention that the user chose, if any."""
    options: str = ""
    """The `key=value,...` of a file."""
    adapter: str = ""
    """The path of a file whose `solve(student, board)` is called, with the imported target."""
    folder: str = ""
    """Where the relative paths of a built-in solver's options lead; or the folder in a copy of
    which a command runs."""
    rules: tuple[str, ...] = ()
    """The named rules of the run, which a user's code may have built in."""
    may_miss: bool = False
    """Whether it may get easy boards of some shape wrong, and still be given that shape."""
    own_folder: str = ""
    """If given, its worker reports what its file, and the files in this folder, import."""
    built_in: bool = False
    follows_protocol: bool = False
    """A live solver that declares the strict contract needs no trials."""
    files: tuple[tuple[str, bytes], ...] = field(default=(), repr=False)
    """The path and content of each file that it needs."""
    pickled: bytes = field(default=b"", repr=False)
    uncarried_digest: str = ""
    """A fingerprint of the files that a command names, but that do not travel with it."""
    discovered: SolverInfo | None = field(default=None, repr=False, compare=False)
    """How to call it, if trials on this machine have shown that already."""

    @property
    def version(self) -> str:
        """That of an installed solver's libraries, or else the digest."""
        from sudoku_solvers.listing import describe

        is_installed = self.kind == "installed"
        return describe(self.target[0].partition(":")[0]).versions if is_installed else self.digest

    @property
    def digest(self) -> str:
        """A fingerprint of the user's code; empty where there is none."""
        from hashlib import sha256

        code = b"".join(content for _, content in self.files) + self.pickled
        code += self.uncarried_digest.encode()
        return sha256(code).hexdigest()[:12] if code else ""


def digest_of_files(paths: Iterable[Path]) -> str:
    """A fingerprint of their contents, however large; empty if there are none."""
    if not (paths := list(paths)):
        return ""
    from hashlib import file_digest, sha256  # Slow to import.

    digests = b""
    for path in paths:
        with path.open("rb") as file:
            digests += file_digest(file, sha256).digest()
    return sha256(digests).hexdigest()[:12]
