"""Copy the data files that a solver names into its scratch folder, where it will look for them.

It works on copies, so nothing that it writes can reach the user's own files.
"""

import os
import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from sudoku_harness.worker.spec import SolverSpec

_START_OF_PATH = re.compile(r"""["'](?:\.[/\\]+)?(\w[\w .-]{2,})""")
_MOST_BYTES, _MOST_FILES = 64 << 20, 2000


def copy_data_files(spec: SolverSpec, scratch: Path) -> None:
    """Those in the solver's folder that a string of its code names, or begins to. So `"data/a"`
    brings the whole of that folder, and `f"puzzle{n}.txt"` every puzzle. A command that is to run
    in a folder gets all of that."""
    if spec.files:
        folder = Path(spec.files[0][0]).parent
        code = b"\n".join(content for _, content in spec.files).decode(errors="replace")
        starts = set(_START_OF_PATH.findall(code))
    elif spec.folder and not spec.built_in:
        folder = Path(spec.folder)
        starts = {path.name for path in folder.iterdir()}
    else:
        return
    room = _MOST_BYTES
    for file in islice(_files_named(folder, starts), _MOST_FILES):
        with suppress(OSError):  # The solver will say what it misses, if it needs it.
            if file.is_file() and (size := file.stat().st_size) <= room:
                copy = scratch / file.relative_to(folder)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
                copy.chmod(file.stat().st_mode | stat.S_IWUSR)
                room -= size


def _files_named(folder: Path, starts: set[str]) -> Iterator[Path]:
    """Files come before folders, and whole names before beginnings, in case room runs out."""
    prefixes = tuple(starts)
    named = [path for path in folder.glob("*") if path.name.startswith(prefixes)]
    for path in sorted(named, key=lambda path: (path.name not in starts, path.is_dir(), path)):
        yield path
        for parent, _, names in os.walk(path) if path.name in starts else ():
            yield from (Path(parent, name) for name in sorted(names))
