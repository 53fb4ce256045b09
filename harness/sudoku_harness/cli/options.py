"""The options that several commands share."""

import math
import re
from typing import Annotated

import typer

from sudoku_harness.errors import InputError
from sudoku_solvers import Box


def parse_box(text: str | None) -> Box | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"(\d{1,2})\s*[xX×]\s*(\d{1,2})", text.strip())):
        raise InputError(f"--box takes rows x columns, such as 2x3, not {text!r}")
    return int(match[1]), int(match[2])


def _positive(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds < math.inf:
        raise InputError(f"--timeout takes a number of seconds above 0, not {seconds:g}")
    return seconds


BoxOption = Annotated[
    str | None,
    typer.Option("--box", metavar="RxC", help="Rows x columns of a box, if not the squarest."),
]
AlphabetOption = Annotated[
    str | None,
    typer.Option("--alphabet", help="How digits are written, where that is ambiguous: 1-G, 0-F."),
]
PuzzlesOption = Annotated[
    list[str] | None,
    typer.Option(
        "--puzzles", "-p", metavar="PUZZLES", help="A file, -, a built-in set or a puzzle."
    ),
]
TimeoutOption = Annotated[
    float,
    typer.Option("--timeout", metavar="SECONDS", help="Time limit per puzzle.", callback=_positive),
]
MemoryOption = Annotated[
    int, typer.Option("--memory", metavar="MB", min=64, help="Memory limit per solver.")
]
ConventionOption = Annotated[
    str | None,
    typer.Option("--board", help="The board that your code takes, if it was guessed wrongly."),
]
ClusterOption = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler's workers."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]
