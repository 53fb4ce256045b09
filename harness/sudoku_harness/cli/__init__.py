"""The command line. Each command parses, calls one library function, and renders.

Commands import what they need when they run, so that each pays only for its own libraries.
"""

import atexit
import gc
import os
import signal
import sys
from typing import NoReturn

import click

from sudoku_harness.cli import check, compare, explain, export, generate, grade, listing, solve
from sudoku_harness.cli.stopping import stopping_on_signals
from sudoku_harness.cli.streams import discard_unprinted, prepare_streams
from sudoku_harness.errors import InputError
from sudoku_harness.render.text import printable

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # In the order of use, not of the alphabet.


app = _Commands(
    help="Check, compare and explain constraint solvers on Sudoku.",
    context_settings={
        "help_option_names": ["-h", "--help"],
        "show_default": True,
        "max_content_width": 100,
    },
    commands=[
        listing.list_command,
        solve.solve,
        solve.count,
        solve.validate,
        generate.generate,
        check.check,
        grade.grade,
        compare.compare,
        compare.report,
        explain.explain,
        export.export,
    ],
)
click.version_option(package_name="sudoku-harness")(app)


def main() -> None:
    prepare_streams()
    # The harness does no linear algebra, and starting BLAS threads slows NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Loading libraries makes many objects, and by default Python searches them again and again.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Or Python would search every library's objects for garbage, just before it exits.
    atexit.register(gc.freeze)
    try:
        with stopping_on_signals():
            app(prog_name="sudoku-harness", standalone_mode=False)
    except click.Abort:
        sys.exit(128 + signal.SIGINT)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(2)
    except click.ClickException as error:
        _refuse(error.format_message())
    except _input_errors() as error:
        _refuse(str(error))
    except OSError as error:
        discard_unprinted()
        _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _input_errors() -> tuple[type[Exception], ...]:
    from sudoku_solvers import BoardError, UnknownSolverError  # `--help` needs no solver.

    return InputError, BoardError, UnknownSolverError


def _refuse(message: str) -> NoReturn:
    print(f"error: {printable(message)}", file=sys.stderr)
    sys.exit(2)
