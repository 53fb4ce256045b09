"""The options of every job that runs a solver, and of every job that reads puzzles.

A job takes them as keywords, typed by `Options`, and passes them on as a `Running` and a `Reading`.
`cli.options` gives each the same name on the command line.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, TypedDict

from sudoku_harness.errors import InputError, require_positive

if TYPE_CHECKING:
    from sudoku_solvers import Box
    from sudoku_solvers.rules import RulesLike

Progress = Callable[[int, int], None]
"""A job calls it now and then, with the work that is done and the work in all."""


@dataclass(frozen=True)
class Running:
    """How a solver is run."""

    timeout: float = 10.0
    """Seconds for each puzzle."""
    memory: int = 2048
    """Megabytes of resident memory, for the solver and all that it starts."""
    threads: int = 1
    """The cores that it gets, and the threads that its libraries are told to use."""
    env: tuple[str, ...] = ()
    """The names of environment variables that are passed on to it, besides the usual ones."""
    board: str | None = None
    """The form of board that a user's code takes. If it is not stated, trials must confirm one."""
    adapter: str | None = None
    """A file whose `solve(student, board)` is called, with the solver's file as `student`."""

    def __post_init__(self) -> None:
        require_positive("the timeout", self.timeout)
        require_positive("the memory limit", self.memory)
        require_positive("the number of threads", self.threads)


@dataclass(frozen=True)
class Reading:
    """What is true of every puzzle, where its source does not say."""

    rules: "RulesLike" = None
    """Named rules, such as "diagonal"."""
    box: "Box | None" = None
    """The rows and columns of a box, if it is not the squarest."""
    alphabet: str | None = None
    """How digits are written, such as "1-G" or "0-F"."""


class RunningOptions(TypedDict, total=False):
    timeout: float | None
    memory: int | None
    threads: int | None
    env: str | Iterable[str] | None
    board: str | None
    adapter: str | os.PathLike[str] | None


class ReadingOptions(TypedDict, total=False):
    rules: "RulesLike"
    box: "Box | None"
    alphabet: str | None


class Options(RunningOptions, ReadingOptions, total=False):
    """The keywords of a job that does both."""


def split_options(
    options: Mapping[str, Any], timeout: float = Running.timeout
) -> tuple[Running, Reading]:
    """`timeout` is the job's own default. None stands for an option's default."""
    for name in options:
        if name not in Options.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}")
    given = {name: value for name, value in options.items() if value is not None}
    given.setdefault("timeout", timeout)
    if "adapter" in given:
        given["adapter"] = os.fspath(given["adapter"])
    variables = given.get("env", ())
    given["env"] = (variables,) if isinstance(variables, str) else tuple(variables)
    for variable in given["env"]:
        if variable not in os.environ:
            raise InputError(f"--env {variable}: there is no such variable to pass on")

    reading = {name: given.pop(name) for name in ReadingOptions.__annotations__ if name in given}
    return Running(**given), Reading(**reading)


def stated_options(options: Running | Reading) -> dict[str, Any]:
    """The keywords that give these options again, without those that have their defaults."""
    return {
        field.name: getattr(options, field.name)
        for field in fields(options)
        if getattr(options, field.name) != field.default
    }
