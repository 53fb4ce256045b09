"""The installed solvers, described without importing their libraries or any plug-in."""

from dataclasses import dataclass
from typing import Any, get_args

from sudoku_solvers import BatchSolver, CountingSolver, InspectableSolver, Solver, solver_names
from sudoku_solvers.registry import ANY_OPTION, find_entry_point, solver_options

_LADDER = ("generate-and-test", "naive", "bitmask", "mrv", "propagation", "dlx")
_ABILITIES: dict[str, Any] = {
    "solve": Solver,
    "count": CountingSolver,
    "batch": BatchSolver,
    "inspect": InspectableSolver,
}


@dataclass(frozen=True)
class SolverListing:
    name: str
    about: str
    library: str
    version: str | None
    """None if the library is not installed."""
    built_in: bool
    abilities: tuple[str, ...] = ("solve",)
    """A plug-in may have more, which only loading it would show."""
    options: tuple[str, ...] = ()
    """Each as `key=choice|choice`."""


def list_solvers() -> list[SolverListing]:
    """The built-in solvers from the simplest up, then the plug-ins."""
    built_in = built_in_specs(variants=False)
    return [describe(name) for name in built_in + sorted(set(solver_names()) - set(built_in))]


def built_in_specs(variants: bool) -> list[str]:
    """The hand-written ladder, then the libraries, each followed by its variants if asked."""

    def place(name: str) -> tuple[int, bool]:
        return (*_LADDER, name).index(name), name != "python-constraint"

    return [
        f"{name}:{options}" if options else name
        for name in sorted(solver_names(built_in=True), key=place)
        for options in ("", *(find_entry_point(name).load().variants if variants else ()))
    ]


def describe(name: str) -> SolverListing:
    entry = find_entry_point(name)
    if name not in solver_names(built_in=True):
        assert entry.dist is not None
        about = entry.dist.metadata.json.get("summary", "")
        return SolverListing(name, str(about), entry.dist.name, entry.dist.version, built_in=False)
    solver = entry.load()
    return SolverListing(
        name,
        about=solver.__doc__.splitlines()[0],
        library=solver.library,
        version=_version(solver.library),
        built_in=True,
        abilities=tuple(name for name, kind in _ABILITIES.items() if issubclass(solver, kind)),
        options=tuple(_option(key, kind) for key, kind in solver_options(solver).items()),
    )


def _option(key: str, kind: Any) -> str:
    if key == ANY_OPTION:
        return "PARAMETER=VALUE"
    choices = (True, False) if kind is bool else get_args(kind)
    stated = "|".join(str(choice).lower() for choice in choices)
    return f"{key}={stated or ('NAME' if kind is str else 'N')}"


def _version(library: str) -> str | None:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version(library)
    except PackageNotFoundError:
        return None
