"""The files that make up users' solvers, found without running them."""

import ast
import os
import re
import threading
import warnings
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from sudoku_harness.worker.loading.leetcode.languages import LANGUAGES
from sudoku_harness.worker.loading.naming import Naming
from sudoku_harness.worker.loading.notebooks import NOTEBOOK_SUFFIX, code_cells
from sudoku_harness.worker.loading.top_level import imported_names
from sudoku_harness.worker.loading.user_files import RESERVED, import_root

SUFFIXES = (".py", NOTEBOOK_SUFFIX, *LANGUAGES)
KINDS_OF_FILE = f"{', '.join(SUFFIXES[:-1])} or {SUFFIXES[-1]}"

_PARSING = threading.Lock()
"""`catch_warnings` is not safe in two threads at once, nor is `ast.parse` before Python 3.11.8."""


def with_siblings(path: Path) -> tuple[tuple[str, bytes], ...]:
    """The file, then every file beside it, or beside its package, that it may import."""
    files: dict[str, bytes] = {}
    waiting, root = [path], import_root(path)
    while waiting:
        if str(file := waiting.pop()) in files or not is_readable(file):
            continue
        files[str(file)] = code = file.read_bytes()
        names = sorted(set(_imports(file, code, path.relative_to(root).parts[0])) - RESERVED)
        for folder, name in product(dict.fromkeys([path.parent, root]), names):
            if (module := folder / f"{name}.py").is_file():
                waiting.append(module)
            elif (folder / name).is_dir():
                waiting += sorted((folder / name).rglob("*.py"))
    return tuple(files.items())


def sort_folder(folder: Path) -> tuple[list[Path], dict[Path, str]]:
    """The solvers' files below a folder, and the reason why each other thing in it is none."""
    reasons = dict(_contents(folder))
    sources = [path for path, reason in reasons.items() if not reason]
    importers = {
        imported: path
        for path in reversed(sources)
        for imported, _ in with_siblings(path.absolute())[1:]
    }
    for path in sources:
        importer = importers.get(str(path.absolute()))
        if (importer or path.stem == "__init__") and not _names_a_solver(path):
            user = importer.relative_to(folder).as_posix() if importer else "its package"
            reasons[path] = f"a helper of {user}, with no function named like a solver"
    solvers = [path for path in sources if not reasons[path]] or sources
    return solvers, {path: reasons[path] for path in reasons if path not in solvers}


def _contents(folder: Path) -> Iterator[tuple[Path, str]]:
    """Each file, and each folder that is not entered, with any reason to leave it out."""
    for path in sorted(folder.iterdir()):
        if (reason := _reason_to_leave_out(path)) or not path.is_dir():
            yield path, reason
        else:
            yield from [*_contents(path)] or [(path, "an empty folder")]


def _reason_to_leave_out(path: Path) -> str:
    if path.name.startswith("."):
        return "hidden"
    if not os.access(path, os.R_OK | os.X_OK if os.path.isdir(path) else os.R_OK):  # noqa: PTH112
        return "it cannot be read"
    if not path.is_dir():
        if path.suffix.lower() not in SUFFIXES or not path.is_file():
            return f"not a {KINDS_OF_FILE} file"
        is_python = path.suffix.lower() not in LANGUAGES
        return "" if is_python or b"solveSudoku" in path.read_bytes() else "it has no solveSudoku"
    if path.is_symlink():
        return "a link to a folder"
    if path.name in ("__pycache__", "__MACOSX"):
        return "a folder that the system made"
    return "a Python environment" if (path / "pyvenv.cfg").exists() else ""


def is_readable(path: Path) -> bool:
    return os.access(path, os.R_OK) and path.is_file()


def _names_a_solver(path: Path) -> bool:
    names = re.findall(rb"\bdef +(\w+)", path.read_bytes())
    return any(Naming.of(name.decode()) <= Naming.VAGUE for name in names)


def _imports(file: Path, code: bytes, package: str) -> Iterator[str]:
    """The top-level names that the code imports; `package` for a relative import."""
    try:
        with _PARSING, warnings.catch_warnings(action="ignore"):
            if file.suffix.lower() == NOTEBOOK_SUFFIX:
                statements = [each for cell in code_cells(code) for each in cell.statements]
                tree = ast.Module(statements, [])
            else:
                tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # It is not Python, or else the worker will say what is wrong with it.
    yield from (package if name == "." else name for name in imported_names(tree))
