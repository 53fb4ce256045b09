"""Write a run's page and standings beside its results, but never over a file of the user's.

The folder lists what was written in it, as `sha256sum` does. Any other file is the user's own, or
holds their edits, so the new one takes the next free name, such as standings-2.md.
"""

import os
from hashlib import sha256
from pathlib import Path

from sudoku_harness.files import numbered, write_text

_WRITTEN = ".written.sha256"


def place_of(wanted: Path) -> Path:
    """Where the view of this name is, or will be."""
    listing = wanted.with_name(_WRITTEN)
    written = listing.read_bytes().splitlines() if listing.is_file() else []
    for path in numbered(wanted):
        if not os.path.lexists(path) or (path.is_file() and _line_of(path) in written):
            break
    return path


def write_view(wanted: Path, text: str) -> None:
    path = place_of(wanted)
    write_text(path, text)
    with wanted.with_name(_WRITTEN).open("ab") as listing:
        listing.write(_line_of(path) + b"\n")


def _line_of(path: Path) -> bytes:
    return f"{sha256(path.read_bytes()).hexdigest()}  {path.name}".encode()
