"""The installed solvers, described without importing their libraries or any plug-in."""

from dataclasses import dataclass
from typing import Any, get_args

from sudoku_solvers.protocol import BatchSolver, CountingSolver, InspectableSolver, Solver
from sudoku_solvers.registry import (
    ANY_OPTION,
    find_entry_point,
    install_command,
    solver_names,
    solver_options,
)

_ORDER = (
    *("generate-and-test", "naive", "bitmask", "mrv", "propagation", "dlx", "min-conflicts"),
    *("python-constraint", "cpsat", "sat", "cpmpy"),
)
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
    other_libraries: tuple[tuple[str, str | None], ...] = ()
    """Those that some of its options need, each with its version."""
    install_command: str | None = None

    @property
    def versions(self) -> str:
        """Every installed library that it may run, as results record them."""
        libraries = (self.library, self.version), *self.other_libraries
        return ", ".join(f"{name} {version}" for name, version in libraries if version)

    @property
    def missing(self) -> list[str]:
        libraries = (self.library, self.version), *self.other_libraries
        return [name for name, version in libraries if version is None]


def list_solvers() -> list[SolverListing]:
    """The built-in solvers from the simplest up, then the plug-ins."""
    built_in = _built_in_names()
    return [describe(name) for name in built_in + sorted(set(solver_names()) - set(built_in))]


def built_in_specs(variants: bool) -> list[str]:
    """What runs when no solver is named, each followed by its variants if asked.

    A solver that may give up, or that needs an extra, runs only when it is named.
    """
    solvers = {name: find_entry_point(name).load() for name in _built_in_names()}
    return [
        f"{name}:{options}" if options else name
        for name, solver in solvers.items()
        if not (solver.incomplete_search or solver.extra)
        for options in ("", *(solver.variants if variants else ()))
    ]


def _built_in_names() -> list[str]:
    return sorted(solver_names(built_in=True), key=lambda name: (*_ORDER, name).index(name))


def describe(name: str) -> SolverListing:
    entry = find_entry_point(name)
    if name not in solver_names(built_in=True):
        assert entry.dist is not None
        about = entry.dist.metadata.json.get("summary", "")
        return SolverListing(name, str(about), entry.dist.name, entry.dist.version, built_in=False)
    solver = entry.load()
    abilities = [ability for ability, kind in _ABILITIES.items() if issubclass(solver, kind)]
    return SolverListing(
        name,
        about=solver.__doc__.splitlines()[0],
        library=solver.library,
        version=_version(solver.library),
        built_in=True,
        abilities=(*abilities, *(["rules"] if solver.takes_rules else [])),
        options=tuple(_option(key, kind) for key, kind in solver_options(solver).items()),
        other_libraries=tuple((other, _version(other)) for other in solver.other_libraries),
        install_command=install_command(solver.extra),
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
