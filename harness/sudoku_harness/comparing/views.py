"""Write a run's page and standings beside its results, but never over a file of the user's.

Nobody names these files, and one of the same name may be the user's own, or hold their edits. So
the page ends in a comment with checksums of itself and of the standings. A file is replaced only
if it still matches; otherwise the new one takes the next free name, such as standings-2.md.
"""

import os
from collections.abc import Collection, Mapping
from hashlib import sha256
from pathlib import Path

from sudoku_harness.files import numbered, replacing

_OPENING, _CLOSING = b"<!-- checksums: ", b" -->\n"


def page_path(wanted: Path) -> Path:
    """Where the page of this name is, or will be."""
    paths = numbered(wanted)
    return next(path for path in paths if not os.path.lexists(path) or _listed_checksums(path))


def write_views(wanted: Path, page: str, standings: Mapping[str, str]) -> None:
    """`wanted` is the page's path. `standings` has the text of each file beside it, by name."""
    folder = wanted.parent
    earlier, checksums = _listed_checksums(page_path(wanted)), []
    for name, text in standings.items():
        content = text.encode(errors="backslashreplace")
        checksums.append(_checksum(content))
        ours = {*earlier, checksums[-1]}
        with replacing(next(p for p in numbered(folder / name) if _is_free(p, ours))) as file:
            file.write(content)
    content = page.encode(errors="backslashreplace")
    with replacing(page_path(wanted)) as file:
        file.write(content + _OPENING + b" ".join([_checksum(content), *checksums]) + _CLOSING)


def _listed_checksums(page: Path) -> list[bytes]:
    """Empty, unless the page is just as it was written."""
    content, _, comment = (page.read_bytes() if page.is_file() else b"").rpartition(_OPENING)
    checksums = comment.removesuffix(_CLOSING).split()
    return checksums if comment.endswith(_CLOSING) and _checksum(content) in checksums else []


def _is_free(path: Path, ours: Collection[bytes]) -> bool:
    return not os.path.lexists(path) or (path.is_file() and _checksum(path.read_bytes()) in ours)


def _checksum(content: bytes) -> bytes:
    return sha256(content).hexdigest()[:16].encode()
