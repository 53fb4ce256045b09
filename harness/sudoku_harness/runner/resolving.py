"""The one solver lookup: names, files, folders, commands and live objects become specs."""

import os
import re
import shlex
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

from sudoku_harness.errors import InputError
from sudoku_harness.worker.conventions import CONVENTIONS
from sudoku_harness.worker.loading.siblings import python_files, with_siblings
from sudoku_harness.worker.spec import SolverSpec
from sudoku_solvers import UnknownSolverError, get_solver, solver_names
from sudoku_solvers.registry import find_entry_point

_LARGEST_CARRIED = 16 << 20


def resolve(solvers: object, board: str | None = None) -> list[SolverSpec]:
    """Specs with distinct names, for one solver or a list of them.

    A solver is a name, `file.py`, `file.py:name`, a folder, `cmd:COMMAND`, or a live solver,
    class or function. `board` names the convention of users' code, in place of finding it.
    """
    if board is not None and board not in CONVENTIONS:
        raise InputError(f"--board is one of {', '.join(CONVENTIONS)}, not {board!r}")
    given = solvers if isinstance(solvers, list | tuple) else [solvers]
    specs = [spec for solver in given for spec in _specs(solver)]
    if board:
        specs = [spec if spec.kind == "installed" else replace(spec, board=board) for spec in specs]
    return _named_apart(specs)


def _specs(solver: object) -> list[SolverSpec]:
    if isinstance(solver, SolverSpec):
        return [solver]
    if not isinstance(solver, str | os.PathLike):
        from sudoku_harness.runner.live import live_spec  # Workers need no cloudpickle.

        return [live_spec(solver)]
    text = os.fspath(solver)
    if text.startswith("cmd:"):
        return [_command(text)]
    if isinstance(solver, str) and text.partition(":")[0] in solver_names():
        return [_installed(text)]
    path = Path(text).expanduser()
    if text and path.is_dir():
        return _folder(path)
    if named := re.fullmatch(r"(.+\.py):([\w.]+)", text):
        return [_file(Path(named[1]).expanduser(), named[2])]
    if path.suffix == ".py":
        return [_file(path)]
    if path.is_file():
        raise InputError(f"{text} is not a .py file; run any other program as 'cmd:COMMAND'")
    if len(path.parts) > 1 or path.suffix:
        raise InputError(f"{text}: no such file or folder")
    return [_installed(text)]


def _installed(text: str) -> SolverSpec:
    name = text.partition(":")[0]
    built_in = name in solver_names(built_in=True)
    try:
        # A plug-in is someone else's code, so its options are left for its worker to check.
        get_solver(text) if built_in else find_entry_point(name)
    except UnknownSolverError as error:
        raise InputError(str(error)) from None
    return SolverSpec(text, text, "installed", (text,), built_in=built_in)


def _file(path: Path, entry: str = "") -> SolverSpec:
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    suffix, whole = f":{entry}" if entry else "", path.absolute()
    name, text = f"{path.name}{suffix}", f"{path}{suffix}"
    return SolverSpec(name, text, "file", (str(whole),), entry, files=with_siblings(whole))


def _folder(folder: Path) -> list[SolverSpec]:
    specs = [
        replace(_file(path), name=path.relative_to(folder).as_posix())
        for path in python_files(folder)
    ]
    if not specs:
        raise InputError(f"{folder} has no .py files")
    imported = {file for spec in specs for file in spec.files[1:]}
    helpers = {path for path, code in imported if not re.search(rb"(?i)def \w*solve", code)}
    return [spec for spec in specs if spec.target[0] not in helpers] or specs


def _command(text: str) -> SolverSpec:
    try:
        words = shlex.split(text.removeprefix("cmd:"), posix=os.name == "posix")
    except ValueError as error:
        raise InputError(f"{text}: {str(error).lower()}") from None
    if not words:
        raise InputError("cmd: needs a command, such as 'cmd:qqwing --solve --one-line'")
    if not shutil.which(words[0]):
        raise InputError(f"{text}: {words[0]} is not a program that can be run")
    # It will run in a scratch folder, where relative paths would lead nowhere.
    local = {
        word: Path(word).absolute()
        for word in (words if os.sep in words[0] else words[1:])
        if word and not Path(word).is_absolute() and os.path.lexists(word)
    }
    files = tuple(
        file
        for path in local.values()
        if path.is_file() and path.stat().st_size <= _LARGEST_CARRIED
        for file in with_siblings(path)
    )
    target = tuple(str(local.get(word, word)) for word in words)
    return SolverSpec(text, text, "command", target, files=files)


def _named_apart(specs: list[SolverSpec]) -> list[SolverSpec]:
    """Namesakes go by what was typed; true repeats are numbered."""
    meanings = Counter(name for name, _ in {(spec.name, spec.text) for spec in specs})
    seen: Counter[str] = Counter()
    named = []
    for spec in specs:
        name = spec.text if meanings[spec.name] > 1 and spec.text else spec.name
        seen[name] += 1
        named.append(replace(spec, name=name if seen[name] == 1 else f"{name}#{seen[name]}"))
    return named
