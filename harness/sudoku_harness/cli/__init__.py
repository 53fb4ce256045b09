"""The command line. Each command parses, calls one library function, and renders."""

import os
import signal
import sys

import typer

from sudoku_harness.cli import check, compare, explain, generate, listing, solve
from sudoku_harness.errors import InputError
from sudoku_harness.render.text import printable
from sudoku_solvers import BoardError, UnknownSolverError

app = typer.Typer(
    help="Check, compare and explain constraint solvers on Sudoku.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (listing, solve, generate, check, compare, explain):
    app.add_typer(commands.app)


def main() -> None:
    # Leaving by an exception lets workers be stopped and unfinished files be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # The harness does no linear algebra, and starting BLAS threads slows NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        app(prog_name="sudoku-harness")
    except (InputError, BoardError, UnknownSolverError) as error:
        _refuse(str(error))
    except OSError as error:
        _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _refuse(message: str) -> None:
    print(f"error: {printable(message)}", file=sys.stderr)
    sys.exit(2)
