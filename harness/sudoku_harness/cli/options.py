"""The options that several commands share."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from sudoku_harness.errors import InputError
from sudoku_harness.files import is_standard_output
from sudoku_harness.options import Running

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

PATH = click.Path(path_type=Path, readable=False)
DASHES_ARE_BLANKS = {"ignore_unknown_options": True}
"""A puzzle may begin with "-", its mark for a blank, and must not be taken for an option."""


def value(declaration: str, kind: Any, help: str, **settings: Any) -> Decorator:
    """An option that takes a value, declared as its help shows it: "-o --output FILE"."""
    *names, metavar = declaration.split()
    return click.option(*names, metavar=metavar, type=kind, help=help, **settings)


def flag(declaration: str, help: str) -> Decorator:
    return click.option(*declaration.split(), is_flag=True, help=help)


def running(timeout: float | None = Running.timeout, usual: str = "") -> Decorator:
    """The options of `Running`. With no default `timeout`, `usual` says what it will be."""
    return _all_of(
        value("--timeout SECONDS", float, f"Time limit per puzzle. {usual}", default=timeout),
        value("--memory MB", click.IntRange(64), f"Memory limit per solver ({Running.memory})."),
        value("--threads N", int, f"Cores and threads for each solver ({Running.threads})."),
        value("--env NAME", str, "Pass this environment variable to the solvers.", multiple=True),
        value("--board KIND", str, "State the form of board that your code takes."),
        value("--adapter FILE", str, "Call your code through its solve(student, board)."),
    )


def _all_of(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def solver_files(solvers: Iterable[str | None], adapter: str | None) -> Iterator[str]:
    """The inputs that SOLVER arguments and --adapter stand for: their files, and the files that
    those import."""
    from sudoku_solvers import solver_names

    if named := [each for each in (*solvers, adapter) if each and each not in solver_names()]:
        from sudoku_harness.runner import resolve

        for spec in resolve(named):
            yield from (path for path, _ in spec.files)
            yield from (word for word in spec.target if word != "-")


def _parse_box(_: object, __: object, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"(\d{1,2})\s*[xX×]\s*(\d{1,2})", text.strip())):
        raise InputError(f"--box takes rows x columns, such as 2x3, not {text!r}")
    return int(match[1]), int(match[2])


box = value("--box RxC", str, "Rows x columns of a box, if not the squarest.", callback=_parse_box)
rules = value("--rules NAME[,NAME]", str, "Rules for every puzzle, such as diagonal or latin.")
alphabet = value("--alphabet SYMBOLS", str, "How digits are written, if ambiguous: 1-G, 0-F.")
reading = _all_of(rules, box, alphabet)
"""The options of `Reading`."""
puzzles = value(
    "-p --puzzles PUZZLES", str, "A file, -, a built-in set or a puzzle.", multiple=True
)
cluster = value("--cluster ADDRESS", str, "Run on this Dask scheduler's workers.")
output = value("-o --output FILE", PATH, "Write the lines here, whole or not at all.")
as_json = flag("--json as_json", "Print JSON instead of tables.")
solvers = click.argument("solvers", metavar="[SOLVER]...", nargs=-1)


def check_json_is_alone(as_json: bool, outputs: Mapping[str, Path | None]) -> None:
    """`outputs` gives the path of each option, such as `{"--html": html}`."""
    for option, path in outputs.items():
        if as_json and is_standard_output(path):
            raise InputError(f"--json and {option} {path} both print; name a file for {option}")
