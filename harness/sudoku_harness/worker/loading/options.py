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
    takes_any = any(each.kind is Parameter.VAR_KEYWORD for each in parameters(function))
    given = _by_key(settings)
    taken = {key: given[key] for key in given if takes_any or key in _names(function)}
    if not taken:
        return {}
    types: dict[str, Any] = dict.fromkeys(taken)
    with suppress(NameError):  # An annotation names what only a type checker imports.
        types |= solver_options(function)
    values = parse_options(function.__name__, ",".join(taken.values()), types)
    return {key: _literal(value, types[key]) for key, value in values.items()}


def refuse_unknown(name: str, settings: str, entries: Iterable[Entry]) -> None:
    """Raise UnknownSolverError, with the nearest name, for a setting that no function takes."""
    functions = [part for each in entries for part in (each.function, each.owner) if callable(part)]
    taken = {key for function in functions for key in options_for(function, settings)}
    unknown = [setting for key, setting in _by_key(settings).items() if key not in taken]
    names = [key for function in functions for key in _names(function)]
    parse_options(name, ",".join(unknown), dict.fromkeys(names))


def _names(function: Any) -> list[str]:
    kinds = Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY
    names = (each.name for each in parameters(function) if each.kind in kinds)
    return [name for name in names if name not in _NO_OPTIONS]


def _by_key(settings: str) -> dict[str, str]:
    return {each.partition("=")[0].strip(): each for each in settings.split(",") if each}


def _literal(value: Any, kind: Any) -> Any:
    """Where the code does not give the type, `3` is a number and `None` is None, as in Python."""
    if isinstance(value, str) and kind is not str and get_origin(kind) is not Literal:
        with suppress(ValueError, SyntaxError):
            return ast.literal_eval({"true": "True", "false": "False"}.get(value, value))
    return value
