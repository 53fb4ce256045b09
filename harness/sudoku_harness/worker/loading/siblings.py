"""Where a user's file finds the files beside it, on this machine or on another."""

import os
import sys
from dataclasses import replace
from pathlib import Path

from sudoku_harness.worker.spec import SolverSpec

RESERVED = sys.stdlib_module_names | {"numpy", "sudoku_harness", "sudoku_solvers"}
"""Modules that a file of the same name never hides: one student's `copy.py` breaks no other's."""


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
