"""Find solvers by name, through the `sudoku_solvers` entry points of installed packages."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from inspect import Parameter, signature
from types import NoneType
from typing import TYPE_CHECKING, Any, Literal, cast, get_args, get_origin

from sudoku_solvers.protocol import Solver

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "sudoku_solvers"


class UnknownSolverError(ValueError):
    """No solver has this name, or the solver has no such option."""


def solver_names(*, built_in: bool = False) -> list[str]:
    """The names of the installed solvers, or of this package's alone. Nothing is imported."""
    entries = _entry_points().values()
    return sorted(entry.name for entry in entries if not built_in or _is_built_in(entry))


def get_solver(spec: str) -> Solver:
    """Make the solver that `name` or `name:key=value,...` describes."""
    name, _, settings = spec.partition(":")
    factory = find_entry_point(name).load()
    options = solver_options(factory) if settings else {}
    return cast(Solver, factory(**parse_options(name, settings, options)))


def parse_options(name: str, settings: str, options: dict[str, Any]) -> dict[str, object]:
    """Read `key=value,...` by the types that `solver_options` gives. `name` is for messages."""
    return dict(_parse(name, setting, options) for setting in settings.split(",") if setting)


def find_entry_point(name: str) -> "EntryPoint":
    if name not in _entry_points():
        close = get_close_matches(name, solver_names(), n=1)
        hint = f"did you mean {close[0]}?" if close else f"choose from {', '.join(solver_names())}"
        raise UnknownSolverError(f"unknown solver {name!r}; {hint}")
    return _entry_points()[name]


def solver_options(factory: Callable[..., object]) -> dict[str, Any]:
    """The type of each option that a solver's class takes."""
    parameters = signature(factory, eval_str=True).parameters
    return {name: _type_of(parameter) for name, parameter in parameters.items()}


def _type_of(parameter: Parameter) -> Any:
    """Its annotation without any `| None`, or else the type of its default."""
    if (kind := parameter.annotation) is Parameter.empty:
        return type(parameter.default)
    return get_args(kind)[0] if get_args(kind)[1:] == (NoneType,) else kind


@cache
def _entry_points() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # Slow to import, and many runs never need it.

    # The built-in solvers come last, so that no plug-in can take one's name.
    entries = sorted(entry_points(group=ENTRY_POINT_GROUP), key=_is_built_in)
    return {entry.name: entry for entry in entries}


def _is_built_in(entry: "EntryPoint") -> bool:
    return entry.module.startswith(f"{__package__}.")


def _parse(name: str, setting: str, options: dict[str, Any]) -> tuple[str, object]:
    key, _, value = (part.strip() for part in setting.partition("="))
    if key not in options:
        known = f"it has {', '.join(options)}" if options else "it has none"
        if close := get_close_matches(key, options, n=1):
            known = f"did you mean {close[0]}?"
        raise UnknownSolverError(f"{name} has no option {key!r}; {known}")
    kind = options[key]
    if kind is bool or get_origin(kind) is Literal:
        choices = {str(choice).lower(): choice for choice in get_args(kind) or (True, False)}
        if value.lower() not in choices:
            raise UnknownSolverError(f"{name}: {key} is one of {', '.join(choices)}, not {value!r}")
        return key, choices[value.lower()]
    try:
        return key, kind(value) if kind in (int, float) else value
    except ValueError:
        raise UnknownSolverError(f"{name}: {key} takes a number, not {value!r}") from None
