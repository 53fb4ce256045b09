"""Find solvers by name, through the `sudoku_solvers` entry points of installed packages."""

from collections.abc import Callable, Collection
from functools import cache
from inspect import Parameter, signature
from types import NoneType
from typing import TYPE_CHECKING, Any, Literal, get_args, get_origin, overload

from sudoku_solvers.spelling import did_you_mean

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from sudoku_solvers import EngineSolver, StrictSolver
    from sudoku_solvers.simd import Simd

ENTRY_POINT_GROUP = "sudoku_solvers"
ANY_OPTION = "**"


class UnknownSolverError(ValueError):
    """No solver has this name, or the solver has no such option."""


def solver_names(*, built_in: bool = False) -> list[str]:
    """The names of the installed solvers, or of this package's alone. Nothing is imported."""
    entries = _entry_points().values()
    return sorted(entry.name for entry in entries if not built_in or _is_built_in(entry))


_EngineName = Literal["python-constraint", "cpsat", "sat", "cpmpy", "dimacs", "minizinc"]


@overload
def get_solver(spec: _EngineName) -> "EngineSolver": ...
@overload
def get_solver(spec: Literal["simd"]) -> "Simd": ...
@overload
def get_solver(spec: str) -> "StrictSolver": ...
def get_solver(spec: str) -> Any:
    """Make the solver that `name` or `name:key=value,...` describes."""
    name, _, settings = spec.partition(":")
    factory = find_entry_point(name).load()
    options = solver_options(factory) if settings else {}
    chosen = parse_options(name, settings, options)
    try:
        return factory(**chosen)
    except UnknownSolverError as error:
        raise UnknownSolverError(f"{name}: {error}") from None


def parse_options(name: str, settings: str, options: dict[str, Any]) -> dict[str, object]:
    """Read `key=value,...` by the types that `solver_options` gives. `name` is for messages."""
    return dict(_parse(name, setting, options) for setting in settings.split(",") if setting)


def find_entry_point(name: str) -> "EntryPoint":
    check_choice("solver", name, solver_names())
    return _entry_points()[name]


def solver_options(factory: Callable[..., object]) -> dict[str, Any]:
    """The type of each option that a class or function takes. `**kwargs` is named ANY_OPTION."""
    return {
        ANY_OPTION if parameter.kind is Parameter.VAR_KEYWORD else name: _type_of(parameter)
        for name, parameter in signature(factory, eval_str=True).parameters.items()
        if parameter.kind is not Parameter.VAR_POSITIONAL
    }


def option_choices(kind: Any) -> dict[str, object]:
    """The values of a `bool` or a `Literal`, by how they are typed; none for any other type."""
    if kind is bool:
        return {"true": True, "false": False}
    values = get_args(kind) if get_origin(kind) is Literal else ()
    return {str(value).lower(): value for value in values}


def install_command(extra: str | None) -> str:
    """What installs this project's libraries, or those of one of its extras."""
    return f'pip install "sudoku-harness[{extra}]"' if extra else "pip install sudoku-harness"


def check_choice(noun: str, chosen: str, choices: Collection[str]) -> None:
    """Refuse a name that is not among the choices, and offer the nearest."""
    if chosen not in choices:
        raise UnknownSolverError(f"unknown {noun} {chosen!r}; {did_you_mean(chosen, choices)}")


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
    if key not in options and not (ANY_OPTION in options and key.isidentifier()):
        raise UnknownSolverError(f"{name} has no option {key!r}; {did_you_mean(key, options)}")
    kind = options[key if key in options else ANY_OPTION]
    if choices := option_choices(kind):
        if value.lower() not in choices:
            raise UnknownSolverError(f"{name}: {key} is one of {', '.join(choices)}, not {value!r}")
        return key, choices[value.lower()]
    try:
        return key, kind(value) if kind in (int, float) else value
    except ValueError:
        number = "a whole number" if kind is int else "a number"
        raise UnknownSolverError(f"{name}: {key} takes {number}, not {value!r}") from None
