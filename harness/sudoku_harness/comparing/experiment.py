"""An experiment: the keywords of `compare` in a TOML file, with grids of solvers' options."""

import math
import os
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from msgspec import Struct

from sudoku_harness.comparing.schema import OptionValue, Variant, option_text, varying_options
from sudoku_harness.comparing.settings import Settings
from sudoku_harness.errors import InputError
from sudoku_harness.puzzles import SET_NAMES
from sudoku_harness.toml_files import reading_toml, typed
from sudoku_solvers import solver_names
from sudoku_solvers.program import split_command

MOST_COMBINATIONS = 200
"""Each is a process on every core."""

_TYPES: dict[str, Any] = {
    **Settings.__annotations__,
    **dict.fromkeys(["puzzles", "env", "rules"], str | list[str]),
    **dict.fromkeys(["adapter", "out", "task"], str),
    "box": tuple[int, int],
    "solvers": list[str | dict[str, Any]],
}


class _Grid(Struct):
    """One [[solvers]] table."""

    name: str
    label: str = ""
    options: dict[str, OptionValue | list[OptionValue]] = {}
    seed_option: str = ""


@dataclass(frozen=True)
class Experiment:
    text: str
    keywords: dict[str, Any]
    """For `compare`. Its `solvers` are what to type for each, by name."""
    variants: dict[str, Variant]


def read_experiment(path: Path) -> Experiment:
    folder = path.absolute().parent
    with reading_toml(path, _TYPES, "solvers", _Grid.__struct_fields__) as (text, content):
        keywords = {key: typed(value, _TYPES[key], key) for key, value in content.items()}
        solvers = _solvers(keywords.get("solvers", []), folder)
    for key in keywords.keys() & {"adapter", "out"}:
        keywords[key] = folder / keywords[key]
    if "puzzles" in keywords:
        sources = _as_list(keywords["puzzles"])
        keywords["puzzles"] = [x if x in SET_NAMES else _located(x, folder) for x in sources]
    keywords["solvers"] = {name: text for name, (text, _) in solvers.items()}
    return Experiment(text, keywords, {name: variant for name, (_, variant) in solvers.items()})


def _solvers(tables: list[Any], folder: Path) -> dict[str, tuple[str, Variant]]:
    """What to type for each solver and how it varies, by a name that has only what differs."""
    found = []
    for number, table in enumerate(tables, 1):
        fields = {"name": table} if isinstance(table, str) else table
        grid = typed(fields, _Grid, f"solver {number}")
        found += [(_text(grid, each, folder), each) for each in _combinations(grid)]
    if not found:
        raise InputError('it has no solvers; add [[solvers]], with name = "mrv" or the like')

    variants, named = [variant for _, variant in found], {}
    is_one_solver = len({each.group for each in variants}) == 1
    for text, variant in found:
        keys = varying_options([each for each in variants if each.group == variant.group])
        settings = [f"{key}={option_text(variant.options.get(key))}" for key in keys]
        name = _with_options(variant.group, settings)
        if is_one_solver and settings:
            name = " ".join(settings)
        if name in named:
            raise InputError(f"two solvers are called {name!r}; give each its own label")
        named[name] = text, variant
    return named


def _combinations(grid: _Grid) -> Iterator[Variant]:
    choices = {key: _as_list(values) for key, values in grid.options.items()}
    keys = [*choices, grid.seed_option] if grid.seed_option else list(choices)
    for key in keys:
        if not key.isidentifier() or key == "label":
            raise InputError(f"{grid.name}: {key!r} cannot be the name of an option")
    if keys and grid.name.startswith("cmd:"):
        raise InputError(f"{grid.name}: a command takes no options; write them in it")
    if grid.seed_option in choices:
        raise InputError(f"{grid.name}: the rounds set {grid.seed_option}; take it out of options")
    if not 0 < math.prod(map(len, choices.values())) <= MOST_COMBINATIONS:
        raise InputError(f"{grid.name}: options must make 1 to {MOST_COMBINATIONS} combinations")
    for values in product(*choices.values()):
        yield Variant(grid.label or grid.name, dict(zip(choices, values)), grid.seed_option)


def _text(grid: _Grid, variant: Variant, folder: Path) -> str:
    """What to type for the solver, in any working folder. Its seed comes last."""
    start, colon, rest = grid.name.partition(":")
    if start == "cmd":
        return f"cmd:{_located_command(rest, folder)}"
    text = grid.name if start in solver_names() else _located(start, folder) + colon + rest
    settings = []
    for key, value in variant.options.items():
        written = option_text(value)
        if key == "command":
            written = _located_command(written, folder)
        elif Path(written).suffix or "/" in written:  # A plain word is not taken for a file.
            written = _located(written, folder)
        if "," in written:
            raise InputError(f"{grid.name}: {key} = {written!r} has a comma; a list is [a, b]")
        settings.append(f"{key}={written}")
    if variant.seed_option:
        settings.append(f"{variant.seed_option}=0")
    return _with_options(text, settings)


def _with_options(solver: str, settings: list[str]) -> str:
    separator = "," if re.search(r":\w+=", solver) else ":"
    return solver + separator + ",".join(settings) if settings else solver


def _located(text: str, folder: Path) -> str:
    """A path is relative to the file, even where only the working folder has it."""
    is_path = text and (os.path.lexists(folder / text) or os.path.lexists(text))
    return str(folder / text) if is_path else text


def _located_command(command: str, folder: Path) -> str:
    """As in a shell, a program is a file only if its name has a slash."""
    program, *arguments = split_command(command) or [""]
    program = _located(program, folder) if Path(program).name != program else program
    return shlex.join([program, *(_located(each, folder) for each in arguments)])


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
