"""The files that make up a user's solver, found without running them."""

import ast
import os
import sys
import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

from sudoku_harness.worker.spec import SolverSpec

RESERVED = sys.stdlib_module_names | {"numpy", "sudoku_harness", "sudoku_solvers"}
"""Modules that a file of the same name never hides: one student's `copy.py` breaks no other's."""


def python_files(folder: Path) -> list[Path]:
    """All below the folder, but for hidden files, `__init__.py` and the like, and environments."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [
            name
            for name in folders
            if not name.startswith((".", "__")) and not Path(parent, name, "pyvenv.cfg").exists()
        ]
        found += [Path(parent, name) for name in names if not name.startswith((".", "__"))]
    return sorted(path for path in found if path.suffix == ".py" and path.is_file())


def import_root(path: Path) -> Path:
    """The folder that holds the file's outermost package, or else the file itself."""
    folder = path.parent
    while folder.name.isidentifier() and (folder / "__init__.py").is_file():
        folder = folder.parent
    return folder


def with_siblings(path: Path) -> tuple[tuple[str, bytes], ...]:
    """The file, then every file beside it, or beside its package, that it may import."""
    files: dict[str, bytes] = {}
    waiting, root = [path], import_root(path)
    while waiting:
        if str(file := waiting.pop()) in files:
            continue
        files[str(file)] = code = file.read_bytes()
        names = sorted(set(_imports(code, path.relative_to(root).parts[0])) - RESERVED)
        for folder, name in product(dict.fromkeys([path.parent, root]), names):
            if (module := folder / f"{name}.py").is_file():
                waiting.append(module)
            elif (folder / name).is_dir():
                waiting += sorted((folder / name).rglob("*.py"))
    return tuple(files.items())


def unpacked(spec: SolverSpec, folder: Path) -> SolverSpec:
    """The spec itself if its files are here unchanged; else one for copies made in `folder`."""
    if all(os.access(p, os.R_OK) and Path(p).read_bytes() == code for p, code in spec.files):
        return spec
    copies = {path: folder.joinpath(*Path(path).parts[1:]) for path, _ in spec.files}
    for path, code in spec.files:
        copies[path].parent.mkdir(parents=True, exist_ok=True)
        copies[path].write_bytes(code)
        copies[path].chmod(0o700)
    return replace(spec, target=tuple(str(copies.get(word, word)) for word in spec.target))


def _imports(code: bytes, package: str) -> Iterator[str]:
    """The top-level names that the code imports; `package` for a relative import."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # It is not Python, or else the worker will say what is wrong with it.
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield package if node.level else str(node.module).partition(".")[0]
        elif isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
