"""The installed solvers, described without importing their libraries or any plug-in."""

import shutil
from dataclasses import dataclass
from typing import Any

from sudoku_solvers.registry import (
    ANY_OPTION,
    find_entry_point,
    install_command,
    option_choices,
    solver_names,
    solver_options,
)

_ORDER = (
    *("generate-and-test", "naive", "bitmask", "mrv", "propagation", "dlx", "min-conflicts"),
    *("python-constraint", "cpsat", "sat", "cpmpy", "dimacs", "minizinc"),
)


@dataclass(frozen=True)
class SolverListing:
    name: str
    about: str
    libraries: dict[str, str | None]
    """The version of each, the main one first. None if it is not installed."""
    built_in: bool
    abilities: tuple[str, ...] = ("solve",)
    """A plug-in may have more, which only loading it would show."""
    options: tuple[str, ...] = ()
    """Each as `key=choice|choice`."""
    missing: tuple[str, ...] = ()
    """The libraries, or the program, that it needs and that are not installed."""
    install_command: str | None = None

    @property
    def library(self) -> str:
        return next(iter(self.libraries))

    @property
    def version(self) -> str | None:
        return self.libraries[self.library]

    @property
    def versions(self) -> str:
        """Every installed library that it may run, as results record them."""
        return ", ".join(f"{name} {version}" for name, version in self.libraries.items() if version)


def list_solvers() -> list[SolverListing]:
    """The built-in solvers from the simplest up, then the plug-ins."""
    built_in = _built_in_names()
    return [describe(name) for name in built_in + sorted(set(solver_names()) - set(built_in))]


def built_in_specs(variants: bool) -> list[str]:
    """What runs when no solver is named, each followed by its variants if asked."""
    return [
        f"{name}:{options}" if options else name
        for name in _built_in_names()
        for options in find_entry_point(name).load().traits.default_options
        if variants or not options
    ]


def _built_in_names() -> list[str]:
    names = solver_names(built_in=True)
    return [name for name in dict.fromkeys([*_ORDER, *names]) if name in names]


def describe(name: str) -> SolverListing:
    entry = find_entry_point(name)
    if name not in solver_names(built_in=True):
        assert entry.dist is not None
        about = entry.dist.metadata.json.get("summary", "")
        return SolverListing(
            name, str(about), {entry.dist.name: entry.dist.version}, built_in=False
        )
    solver = entry.load()
    libraries = {library: _version(library) for library in solver.traits.libraries}
    missing = tuple(library for library, version in libraries.items() if version is None)
    remedy, program = install_command(solver.traits.extra), solver.traits.default_program
    if program and not shutil.which(program):
        missing, remedy = (f"the program {program}",), f"apt install {program}  # on Debian"
    abilities = {
        "solve": True,
        "count": not solver.traits.incomplete_search,
        "batch": hasattr(solver, "solve_many"),
        "inspect": hasattr(solver, "inspect"),
        "rules": solver.traits.takes_rules,
    }
    return SolverListing(
        name,
        about=solver.__doc__.splitlines()[0],
        libraries=libraries,
        built_in=True,
        abilities=tuple(ability for ability, has_it in abilities.items() if has_it),
        options=tuple(_option(key, kind) for key, kind in solver_options(solver).items()),
        missing=missing,
        install_command=remedy,
    )


def _option(key: str, kind: Any) -> str:
    if key == ANY_OPTION:
        return "PARAMETER=VALUE"
    placeholder = "NAME" if kind is str else "N"
    return f"{key}={'|'.join(option_choices(kind)) or placeholder}"


def _version(library: str) -> str | None:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version(library)
    except PackageNotFoundError:
        return None
