"""The keywords of `compare`, which are also the top-level keys of an experiment."""

from numbers import Integral
from pathlib import Path
from typing import Literal, get_args

from sudoku_harness.comparing.schema import TaskName
from sudoku_harness.errors import InputError, require_positive
from sudoku_harness.options import Options

DEFAULT_LIMIT = 1000
_LARGEST = {"sample": 10**9, "rounds": 10**9, "limit": 10**9, "batch": 10**6}


class Settings(Options, total=False):
    task: TaskName
    """What is raced: finding a solution, telling none from one from several, or counting."""
    limit: int | None
    """Under the task "count", the most solutions to count."""
    budget: float | None
    """Seconds after which no new board is begun."""
    sample: int | None
    """At most this many puzzles from each source, drawn at random."""
    rounds: int | None
    """Boards made from each puzzle; by default up to 5 for a small set, and 1 for a large."""
    seed: int
    as_given: bool
    """Run the puzzles themselves, and not isomorphs drawn from `seed`."""
    accuracy: bool
    """A wrong answer is only an unsolved board, and the share solved decides the ranks."""
    effort: int | Literal["all"] | None
    """Count effort on this many boards of each set; by default on 16, if they are quick."""
    batch: int | None
    """The boards of a call of `solve_many`; by default, they grow until that stops paying."""
    out: str | Path
    """Where the run's folder is made."""
    cluster: str | None
    """The address of a Dask scheduler."""
    cores: int | None


def check_settings(settings: Settings) -> None:
    require_positive("the budget", settings.get("budget"))
    for name, largest in _LARGEST.items():
        if not _is_whole(settings.get(name, 1), 1, largest):
            raise InputError(f"the {name} must be a whole number from 1 to {largest:,}")
    if not _is_whole(seed := settings.get("seed", 0)):
        raise InputError(f"the seed must be a whole number from 0, not {seed}")
    if (effort := settings.get("effort", 0)) != "all" and not _is_whole(effort):
        raise InputError(f"the effort must be a whole number from 0, or all, not {effort}")

    task = settings.get("task", "solve")
    if task not in get_args(TaskName):
        raise InputError(f"the task is solve, unique or count, not {task!r}")
    if "limit" in settings and task != "count":
        raise InputError("--limit is the most solutions to count; it needs --task count")
    for name in "accuracy", "effort", "batch":
        if settings.get(name) and task != "solve":
            raise InputError(f"--{name} measures solving, and does not go with --task {task}")


def limit_of(settings: Settings) -> int | None:
    """The most solutions that the task counts. Two tell whether one is unique."""
    limits = {"solve": None, "unique": 2, "count": settings.get("limit", DEFAULT_LIMIT)}
    return limits[settings.get("task", "solve")]


def _is_whole(number: object, least: int = 0, most: float = float("inf")) -> bool:
    return isinstance(number, Integral) and least <= int(number) <= most
