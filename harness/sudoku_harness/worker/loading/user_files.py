"""Put a user's files where their code will look for them, on this machine or on another."""

import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from sudoku_harness.worker.spec import SolverSpec

RESERVED = sys.stdlib_module_names | {"numpy", "sudoku_harness", "sudoku_solvers"}
"""Modules that a file of the same name never hides: one student's `copy.py` breaks no other's."""
_START_OF_PATH = re.compile(r"""["'](?:\.[/\\]+)?(\w[\w .-]{2,})""")
_MOST_BYTES, _MOST_FILES = 64 << 20, 2000


def import_root(path: Path) -> Path:
    """The folder that holds the file's outermost package, or else the file itself."""
    folder = path.parent
    while folder.name.isidentifier() and (folder / "__init__.py").is_file():
        folder = folder.parent
    return folder


def unpacked(spec: SolverSpec, folder: Path) -> SolverSpec:
    """The spec itself if its files are here unchanged; else one for copies made in `folder`."""
    if all(os.access(p, os.R_OK) and Path(p).read_bytes() == code for p, code in spec.files):
        return spec
    copies = {path: folder.joinpath(*Path(path).parts[1:]) for path, _ in spec.files}
    for path, code in spec.files:
        copies[path].parent.mkdir(parents=True, exist_ok=True)
        copies[path].write_bytes(code)
        copies[path].chmod(0o700)
    target = tuple(str(copies.get(word, word)) for word in spec.target)
    return replace(spec, target=target, adapter=str(copies.get(spec.adapter, "")))


def copy_data_files(spec: SolverSpec, scratch: Path) -> None:
    """Those in the solver's folder that a string of its code names, or begins to. So `"data/a"`
    brings the whole of that folder, and `f"puzzle{n}.txt"` every puzzle. A command that is to run
    in a folder gets all of that. Nothing that the solver writes can then reach the user's files."""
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
                copy.write_bytes(file.read_bytes())
                copy.chmod(file.stat().st_mode | stat.S_IWUSR)
                room -= size


def _files_named(folder: Path, starts: set[str]) -> Iterator[Path]:
    """Files come before folders, and whole names before beginnings, in case room runs out."""
    prefixes = tuple(starts)
    named = [path for path in folder.glob("*") if path.name.startswith(prefixes)]
    for path in sorted(named, key=lambda path: (path.name not in starts, path.is_dir(), path)):
        yield path
        if path.name in starts:
            for parent, _, names in os.walk(path):
                yield from (Path(parent, name) for name in sorted(names))
