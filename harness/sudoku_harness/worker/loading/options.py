"""The options of a user's solver: `key=value,...`, for its function or its class's constructor."""

import ast
from collections.abc import Iterable
from contextlib import suppress
from inspect import Parameter
from typing import Any, Literal, get_origin

from sudoku_harness.worker.loading.entry import Entry
from sudoku_harness.worker.loading.signatures import parameters
from sudoku_solvers.registry import parse_options, solver_options

_NO_OPTIONS = {"self", "cls", "board", "grid", "puzzle", "puzzles"}


def options_for(function: Any, settings: str) -> dict[str, Any]:
    """The values of those settings that the function takes."""
    wanted = parameters(function)
    takes_any = any(each.kind is Parameter.VAR_KEYWORD for each in wanted)
    types: dict[str, Any] = dict.fromkeys(_keys(settings) if takes_any else _names(wanted))
    taken = ",".join(each for each, key in zip(_split(settings), _keys(settings)) if key in types)
    if not taken:
        return {}
    with suppress(NameError):  # An annotation names what only a type checker imports.
        types |= solver_options(function)
    values = parse_options(function.__name__, taken, types)
    return {key: _literal(value, types[key]) for key, value in values.items()}


def refuse_unknown(name: str, settings: str, entries: Iterable[Entry]) -> None:
    """Raise UnknownSolverError, with the nearest name, for a setting that no function takes."""
    functions = [part for each in entries for part in (each.function, each.owner) if callable(part)]
    taken = {key for function in functions for key in options_for(function, settings)}
    names = [name for function in functions for name in _names(parameters(function))]
    for setting, key in zip(_split(settings), _keys(settings)):
        if key not in taken:
            parse_options(name, setting, dict.fromkeys(names))


def _names(wanted: list[Parameter]) -> list[str]:
    named = Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY
    return [each.name for each in wanted if each.kind in named and each.name not in _NO_OPTIONS]


def _split(settings: str) -> list[str]:
    return [setting for setting in settings.split(",") if setting]


def _keys(settings: str) -> list[str]:
    return [setting.partition("=")[0].strip() for setting in _split(settings)]


def _literal(value: Any, kind: Any) -> Any:
    """Where the code does not give the type, `3` is a number and `None` is None, as in Python."""
    if isinstance(value, str) and kind is not str and get_origin(kind) is not Literal:
        with suppress(ValueError, SyntaxError):
            return ast.literal_eval({"true": "True", "false": "False"}.get(value, value))
    return value
