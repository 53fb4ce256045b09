"""`compare` and `report`."""

import json
import sys
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from sudoku_harness.cli import options
from sudoku_harness.cli.options import PATH, value
from sudoku_harness.errors import InputError
from sudoku_harness.files import check_outputs, is_standard_output, write_text

if TYPE_CHECKING:
    from sudoku_harness.comparing import Comparison


def _number_or_word(_: object, __: object, text: str | None) -> int | str | None:
    return int(text) if text and text.isdecimal() else text


@click.command()
@options.solvers
@options.puzzles
@value("--experiment FILE", PATH, "Take solvers, grids of options and settings from this TOML.")
@value("--task solve|unique|count", str, "Race solving, proving uniqueness or counting (solve).")
@value("--limit N", int, "With --task count, stop at this many solutions (1000).")
@options.running(timeout=None, usual="(2; 0.1 with no arguments)")
@value("--budget SECONDS", float, "Begin no new boards after this long (40 without -p).")
@value("--sample N", int, "Take at most N random puzzles of each set.")
@value("--rounds N", int, "Isomorphs of each puzzle (1; up to 5 for a small set).")
@value("--seed N", int, "Seed of the isomorphs and their order (0).")
@options.flag("--as-given", "Run the puzzles themselves, not isomorphs.")
@options.flag("--accuracy", "Rank by share solved; a wrong answer is just unsolved.")
@value(
    "--effort N|all", str, "Count effort on N boards of each set (16).", callback=_number_or_word
)
@value("--batch N", int, "Boards in a call of solve_many (as many as pay).")
@options.reading
@value("--out DIR", PATH, "Where the run's new folder is made (sudoku-results).")
@value("--resume RESULTS", PATH, "Carry on with an unfinished run.")
@value("--cores N", int, "Cores to use (all). Fewer is quieter.")
@options.cluster
@options.as_json
def compare(resume: Path | None, as_json: bool, **arguments: Any) -> None:
    """Time solvers on the same puzzles, and rank them.

    A SOLVER is a name, a file, a folder or cmd:COMMAND. With no arguments, every built-in solver
    runs on the built-in sets for about a minute.
    """
    from sudoku_harness import comparing
    from sudoku_harness.comparing.store import find_results, run_name
    from sudoku_harness.comparing.terminal import is_long
    from sudoku_harness.render.terminal import progress_bar, say

    source_of = click.get_current_context().get_parameter_source
    stated = [name for name in arguments if source_of(name) is not ParameterSource.DEFAULT]
    settings = {name: arguments[name] for name in stated}
    if resume and settings.keys() - {"solvers", "budget", "cluster", "cores"}:
        raise InputError(
            "--resume keeps the run's own puzzles, limits and folder; give it no others"
        )
    inputs = [*arguments["puzzles"], find_results(resume) if resume else arguments["experiment"]]
    solver_files = options.solver_files(arguments["solvers"], arguments["adapter"])
    check_outputs({}, chain(filter(None, inputs), solver_files))
    try:
        with progress_bar("Comparing") as progress:
            if resume:
                comparison = comparing.resume(resume, **settings, progress=progress)
            else:
                comparison = comparing.compare(**settings, progress=progress)
    except (KeyboardInterrupt, SystemExit, InputError, OSError) as error:
        # A write that failed is tried again as its file closes, and that error hides the first.
        for note in getattr(error, "__notes__", getattr(error.__context__, "__notes__", ())):
            say(note)
        raise
    is_brief = not as_json and is_long(comparison)
    _show(comparison, as_json, is_brief)
    _point_to(comparison, comparison.page)
    if is_brief:
        say(f"Each set's table: sudoku-harness report {run_name(comparison.path)}")
    sys.exit(0 if comparison.passed else 1)


@click.command()
@click.argument("results", type=PATH)
@value("--against OLDER", PATH, "Show what changed; exit 1 if any got worse.")
@value("--tolerance PERCENT", float, "How much slower or faster is still the same.", default=20)
@value("--html FILE", PATH, "Write the page here.")
@value("--csv FILE", PATH, "Write every attempt as CSV.")
@value("--markdown FILE", PATH, "Write the tables as Markdown.")
@value("--latex FILE", PATH, "Write the tables as LaTeX.")
@options.as_json
def report(
    results: Path, against: Path | None, tolerance: float, as_json: bool, **paths: Path | None
) -> None:
    """Show or export a run, or set it against an older one.

    RESULTS is the folder of a run of `compare`, finished or not. A folder of runs means the newest.
    """
    from sudoku_harness import comparing
    from sudoku_harness.comparing.store import find_results

    exports = {f"--{form}": path for form, path in paths.items()}
    for path in exports.values():
        if path and path.suffix == ".jsonl":
            raise InputError(f"{path}: an export must not take the place of a results file")
    options.check_json_is_alone(as_json, exports)
    newer = find_results(results)
    check_outputs(exports, [newer, find_results(against, besides=newer)] if against else [newer])
    comparison = comparing.report(results, against, tolerance=tolerance / 100)
    for form in sorted(paths, key=lambda form: is_standard_output(paths[form])):  # Files first.
        if path := paths[form]:
            write_text(path, getattr(comparison, f"to_{form}")())
    is_plain = not (as_json or any(exports.values()))
    page = _refresh_page(comparison) if is_plain else None
    if not any(map(is_standard_output, exports.values())):
        _show(comparison, as_json)
    if is_plain:
        _point_to(comparison, page)
    sys.exit(0 if comparison.passed else 1)


def _refresh_page(comparison: "Comparison") -> Path | None:
    """A run writes its own page when it ends. One in a read-only folder can still be shown."""
    from sudoku_harness.render.terminal import say

    has_page = comparison.ended and comparison.page and comparison.page.exists()
    try:
        if comparison.changes or not has_page:
            comparison.write_views()
    except OSError as error:
        say(f"No page was written ({error.filename}: {error.strerror}); try --html FILE")
        return None
    return comparison.page


def _show(comparison: "Comparison", as_json: bool, is_brief: bool = False) -> None:
    from sudoku_harness.comparing.terminal import print_changes, print_standings

    if as_json:
        print(json.dumps(comparison.to_json(), indent=2, allow_nan=False))
    elif comparison.changes:
        print_changes(comparison.changes, comparison)
    else:
        print_standings(comparison, is_brief)


def _point_to(comparison: "Comparison", page: Path | None) -> None:
    from sudoku_harness.comparing.store import run_name
    from sudoku_harness.render.terminal import say

    if page and page.exists():
        say(f"\nReport: {page}")
    if comparison.can_resume:
        say(f"Run more: sudoku-harness compare --resume {run_name(comparison.path)}")
