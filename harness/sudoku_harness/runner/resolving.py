"""The one solver lookup: names, files, folders, commands and live objects become specs."""

import os
import re
import shutil
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final

from sudoku_harness.errors import InputError
from sudoku_harness.options import Running
from sudoku_harness.runner.source_files import (
    KINDS_OF_FILE,
    SUFFIXES,
    is_readable,
    sort_folder,
    with_siblings,
)
from sudoku_harness.worker.conventions import CONVENTIONS
from sudoku_harness.worker.loading.leetcode.languages import LANGUAGES
from sudoku_harness.worker.spec import SolverSpec, digest_of_files
from sudoku_solvers import Rules, RulesError, UnknownSolverError, get_solver, solver_names
from sudoku_solvers.program import split_command
from sudoku_solvers.registry import find_entry_point
from sudoku_solvers.rules import RulesLike, rule_names
from sudoku_solvers.rules.definitions import NAMED_RULES

_LARGEST_CARRIED = 16 << 20
_SUFFIX = "|".join(map(re.escape, SUFFIXES))
_PROGRAM_SUFFIX = ".exe" if os.name == "nt" else ""
_FILE = re.compile(rf"(?P<path>.+?({_SUFFIX}))(:(?P<entry>[\w.]+))?(:(?P<options>\w+=.*))?", re.I)
_LABEL = re.compile(r"(?P<before>[:,])label=(?P<label>.*?)(?P<after>,(?=\w+=)|$)")


@dataclass(frozen=True)
class LeftOut:
    """Something in a folder of solvers that is not one."""

    name: str
    reason: str


def resolve(
    solvers: object, running: Running | None = None, rules: RulesLike = None
) -> list[SolverSpec]:
    """Specs with distinct names, for one solver, a list of them, or a dict of them by label.

    A solver is a name, `FILE[:NAME][:key=value,...]`, a folder, `cmd:COMMAND`, or a live solver,
    class or function. `running` may state the form of board of users' code, and an adapter for
    their Python files. `rules` are those of the run, which such code may have built in.
    """
    return resolve_all(solvers, running, rules)[0]


def resolve_all(
    solvers: object, running: Running | None = None, rules: RulesLike = None
) -> tuple[list[SolverSpec], list[LeftOut]]:
    """What `resolve` gives, and all else that is in the folders among the solvers."""
    running = running or Running()
    board = running.board
    if board is not None and board not in CONVENTIONS:
        raise InputError(f"--board is one of {', '.join(CONVENTIONS)}, not {board!r}")
    found: list[SolverSpec | LeftOut]
    if isinstance(solvers, Mapping):
        found = [_labelled(_lookup(solver), str(label)) for label, solver in solvers.items()]
    else:
        given = solvers if isinstance(solvers, list | tuple) else [solvers]
        found = [each for solver in given for each in _lookup(solver)]
        matches = (_LABEL.search(solver) for solver in given if isinstance(solver, str))
        for label in (match["label"].strip() for match in matches if match):
            if sum(each.name == label for each in found) > 1:
                raise InputError(f"two solvers are called {label!r}; give each its own label")
    names = tuple(name for name in named_rules(rules) if name in NAMED_RULES)

    def as_stated(spec: SolverSpec) -> SolverSpec:
        stated = replace(spec, board=board or spec.board, rules=names or spec.rules)
        return spec if spec.kind == "installed" else stated

    specs = [as_stated(each) for each in found if isinstance(each, SolverSpec)]
    if running.adapter:
        specs = _with_adapter(specs, Path(running.adapter))
    return named_apart(specs), [each for each in found if isinstance(each, LeftOut)]


def in_folder(text: str, folder: Path, running: Running, rules: RulesLike = None) -> SolverSpec:
    """The solver that a file's name or `cmd:COMMAND` means in the folder. A command's words stay
    as they are, and it runs in a copy of the folder."""
    if not text.startswith("cmd:"):
        return resolve(folder / text, running, rules)[0]
    words = _words(text)
    if Path(words[0]).name == words[0]:  # It is on the PATH, and not in the folder.
        _program(text, words[0])
    spec = SolverSpec(text, text, "command", tuple(words), folder=str(folder.absolute()))
    return resolve(spec, running, rules)[0]


def named_rules(rules: RulesLike) -> tuple[str, ...]:
    try:
        return rules.names if isinstance(rules, Rules) else rule_names(rules)
    except RulesError as error:
        raise InputError(str(error)) from None


def with_entry(spec: SolverSpec, entry: str) -> SolverSpec:
    """The spec of a file, narrowed to one of its entry points."""

    def narrowed(text: str) -> str:
        options = f":{spec.options}" if spec.options and text.endswith(spec.options) else ""
        return f"{text.removesuffix(options)}:{entry}{options}"

    name, text = narrowed(spec.name), narrowed(spec.text)
    return replace(spec, name=name, text=text, entry=entry, discovered=None)


def _with_adapter(specs: list[SolverSpec], adapter: Path) -> list[SolverSpec]:
    """Those that are Python files are called through its `solve(student, board)`."""
    students, files = [spec for spec in specs if spec.kind == "file"], _file(adapter).files
    if not students:
        raise InputError("an adapter is for solvers that are Python files or notebooks")
    adapted = {
        spec: replace(spec, adapter=files[0][0], files=tuple(dict(spec.files + files).items()))
        for spec in students
    }
    return [adapted.get(spec, spec) for spec in specs]


def named_apart(specs: list[SolverSpec]) -> list[SolverSpec]:
    """Namesakes go by what was typed; true repeats are numbered."""
    meanings = Counter(name for name, _ in {(spec.name, spec.text) for spec in specs})
    seen: Counter[str] = Counter()
    named = []
    for spec in specs:
        name = spec.text if meanings[spec.name] > 1 and spec.text else spec.name
        seen[name] += 1
        named.append(replace(spec, name=name if seen[name] == 1 else f"{name}#{seen[name]}"))
    return named


def _lookup(solver: object) -> list[SolverSpec | LeftOut]:
    if isinstance(solver, SolverSpec):
        return [solver]
    if not isinstance(solver, str | os.PathLike):
        from sudoku_harness.runner.live import live_spec  # Workers need no cloudpickle.

        return [live_spec(solver)]
    text = os.fspath(solver)
    if isinstance(solver, str) and (match := _LABEL.search(text)):
        rest = match["before"] + text[match.end() :] if match["after"] else ""
        return [_labelled(_lookup(text[: match.start()] + rest), match["label"])]
    if text.startswith("cmd:"):
        return [_command(text)]
    name = text.partition(":")[0]
    # Listing the installed solvers is slow, and none is named like a file.
    if isinstance(solver, str) and not _FILE.fullmatch(name) and name in solver_names():
        return [_installed(text)]
    path = Path(text).expanduser()
    if text and path.is_dir():
        return [*_folder(path)]
    if match := _FILE.fullmatch(text):
        path = Path(match["path"]).expanduser()
        return [_file(path, match["entry"] or "", match["options"] or "")]
    if path.is_file():
        raise InputError(
            f"{text} is not a {KINDS_OF_FILE} file; run any other program as 'cmd:COMMAND'"
        )
    if len(path.parts) > 1 or path.suffix:
        raise InputError(f"{text}: no such file or folder")
    return [_installed(text)]


def _labelled(found: list[SolverSpec | LeftOut], label: str) -> SolverSpec:
    specs = [each for each in found if isinstance(each, SolverSpec)]
    if not label.strip():
        raise InputError(f"{specs[0].name}: its label is empty")
    if len(specs) > 1:
        raise InputError(f"the label {label!r} is for one solver, not a folder of {len(specs)}")
    return replace(specs[0], name=label.strip())


def _installed(text: str) -> SolverSpec:
    name = text.partition(":")[0]
    built_in = name in solver_names(built_in=True)
    try:
        entry = find_entry_point(name)
        if built_in:  # A plug-in is someone else's code, so its worker checks its options.
            get_solver(text)
    except UnknownSolverError as error:
        raise InputError(str(error)) from None
    folder = str(Path.cwd()) if built_in else ""
    target = text, f"{entry.module}:{entry.attr or ''}"
    return SolverSpec(text, text, "installed", target, folder=folder, built_in=built_in)


def _file(path: Path, entry: str = "", options: str = "") -> SolverSpec:
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    if not os.access(path, os.R_OK):
        raise InputError(f"{path}: it cannot be read")
    suffix = "".join(f":{part}" for part in (entry, options) if part)
    whole = path.absolute()
    name, text, files = f"{path.name}{suffix}", f"{path}{suffix}", with_siblings(whole)
    is_python = path.suffix.lower() not in LANGUAGES
    if suffix and not is_python:
        raise InputError(f"{text}: only Python takes a name or options; this runs solveSudoku")
    kind: Final = "file" if is_python else "leetcode"
    return SolverSpec(name, text, kind, (str(whole),), entry, options=options, files=files)


def _folder(folder: Path) -> Iterator[SolverSpec | LeftOut]:
    solvers, others = sort_folder(folder)
    if not solvers:
        raise InputError(f"{folder} has no solver in a {KINDS_OF_FILE} file")
    for path in solvers:
        yield replace(_file(path), name=path.relative_to(folder).as_posix())
    for path, reason in others.items():
        yield LeftOut(path.relative_to(folder).as_posix(), reason)


def _words(text: str) -> list[str]:
    try:
        words = split_command(text.removeprefix("cmd:"))
    except ValueError as error:
        raise InputError(f"{text}: {str(error).lower()}") from None
    if not words:
        raise InputError("cmd: needs a command, such as 'cmd:qqwing --solve --one-line'")
    return words


def _program(text: str, word: str) -> Path:
    # Before Python 3.12, `which` adds no .exe to a name that has a folder, as in ./solver.
    if not (program := shutil.which(word) or shutil.which(word + _PROGRAM_SUFFIX)):
        raise InputError(f"{text}: {word} is not a program that can be run")
    return Path(program)


def _command(text: str) -> SolverSpec:
    words = _words(text)
    # It will run in a scratch folder, where relative paths would lead nowhere.
    paths = {word: Path(word) for word in words[1:] if word and os.path.lexists(word)}
    paths[words[0]] = _program(text, words[0])
    local = {word: path.absolute() for word, path in paths.items() if not path.is_absolute()}
    files = tuple(
        file
        for path in local.values()
        if path.is_file() and path.stat().st_size <= _LARGEST_CARRIED
        for file in with_siblings(path)
    )
    target = tuple(str(local.get(word, word)) for word in words)
    uncarried = (path for path in paths.values() if str(path.absolute()) not in dict(files))
    digest = digest_of_files(path for path in uncarried if is_readable(path))
    return SolverSpec(text, text, "command", target, files=files, uncarried_digest=digest)
