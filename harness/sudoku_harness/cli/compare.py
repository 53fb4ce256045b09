"""`compare` and `report`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sudoku_harness.cli.options import (
    AlphabetOption,
    BoxOption,
    ClusterOption,
    ConventionOption,
    JsonOption,
    PuzzlesOption,
    parse_box,
)
from sudoku_harness.errors import InputError
from sudoku_harness.files import write_text

if TYPE_CHECKING:
    from sudoku_harness.comparing import Comparison

app = typer.Typer()


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


@app.command()
def compare(
    solvers: Annotated[
        list[str] | None,
        typer.Argument(metavar="SOLVER", help="Names, files, folders or cmd:COMMAND."),
    ] = None,
    puzzles: PuzzlesOption = None,
    timeout: Annotated[
        float | None, _option("SECONDS", "Time limit per puzzle (2; 0.1 with no arguments).")
    ] = None,
    budget: Annotated[
        float | None, _option("SECONDS", "Begin no new boards after this long (45 without -p).")
    ] = None,
    sample: Annotated[
        int | None, _option("N", "Take at most N random puzzles of each set.")
    ] = None,
    rounds: Annotated[
        int | None, _option("N", "Isomorphs of each puzzle (1; up to 5 for a small set).")
    ] = None,
    seed: Annotated[int | None, _option("N", "Seed of the isomorphs and their order (0).")] = None,
    as_given: Annotated[
        bool, typer.Option("--as-given", help="Run the puzzles themselves, not isomorphs.")
    ] = False,
    box: BoxOption = None,
    alphabet: AlphabetOption = None,
    board: ConventionOption = None,
    memory: Annotated[int | None, _option("MB", "Memory limit per solver (2048).")] = None,
    out: Annotated[
        Path | None, _option("DIR", "Where the run's new folder is made (sudoku-results).")
    ] = None,
    resume: Annotated[Path | None, _option("RESULTS", "Carry on with an unfinished run.")] = None,
    cores: Annotated[int | None, _option("N", "Cores to use (all). Fewer is quieter.")] = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Time solvers on the same puzzles, and rank them.

    With no arguments, every built-in solver runs on the built-in sets for about a minute.
    """
    from sudoku_harness import comparing
    from sudoku_harness.render.terminal import progress_bar, say

    options = {
        "puzzles": puzzles or None,
        "timeout": timeout,
        "sample": sample,
        "rounds": rounds,
        "seed": seed,
        "as_given": as_given or None,
        "box": parse_box(box),
        "alphabet": alphabet,
        "board": board,
        "memory_mb": memory,
        "out": out,
    }
    settings: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
    if resume and settings:
        raise InputError(
            "--resume keeps the run's own puzzles, limits and folder; give it no others"
        )
    settings |= {"solvers": solvers or None, "budget": budget, "cluster": cluster, "cores": cores}
    try:
        with progress_bar("Comparing") as progress:
            if resume:
                comparison = comparing.resume(resume, **settings, progress=progress)
            else:
                comparison = comparing.compare(**settings, progress=progress)
    except (KeyboardInterrupt, SystemExit, InputError) as error:
        for note in getattr(error, "__notes__", ()):
            say(note)
        raise
    _show(comparison, as_json)
    _point_to(comparison)
    raise typer.Exit(0 if comparison.passed else 1)


@app.command()
def report(
    results: Annotated[
        Path, typer.Argument(help="A run's folder, or a folder of runs for the newest.")
    ],
    against: Annotated[
        Path | None, _option("OLDER", "Show what changed; exit 1 if any became slower or wrong.")
    ] = None,
    tolerance: Annotated[
        float, _option("PERCENT", "How much slower or faster is still the same.")
    ] = 20,
    html: Annotated[Path | None, _option("FILE", "Write the page here.")] = None,
    csv: Annotated[Path | None, _option("FILE", "Write every attempt as CSV.")] = None,
    markdown: Annotated[Path | None, _option("FILE", "Write the tables as Markdown.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Show or export a run of `compare`, finished or not, or set it against an older one."""
    from sudoku_harness import comparing

    comparison = comparing.report(results, against, tolerance=tolerance / 100)
    views = (html, comparison.to_html), (csv, comparison.to_csv), (markdown, comparison.to_markdown)
    for path, view in views:
        if path and path.suffix == ".jsonl":
            raise InputError(f"{path}: an export must not take the place of a results file")
        if path == Path("-"):
            sys.stdout.buffer.write(view().encode(errors="backslashreplace"))
        elif path:
            write_text(path, view())
    if Path("-") not in (html, csv, markdown):
        _show(comparison, as_json)
    if not (against or html or csv or markdown or as_json):
        # A run writes its views when it ends.
        if not (comparison.ended and comparison.page and comparison.page.exists()):
            comparison.write_views()
        _point_to(comparison)
    raise typer.Exit(0 if comparison.passed else 1)


def _show(comparison: "Comparison", as_json: bool) -> None:
    from sudoku_harness.comparing.terminal import print_changes, print_standings

    if as_json:
        print(json.dumps(comparison.to_json(), indent=2, allow_nan=False))
    elif comparison.changes:
        print_changes(comparison.changes, comparison)
    else:
        print_standings(comparison)


def _point_to(comparison: "Comparison") -> None:
    from sudoku_harness.comparing.store import run_name
    from sudoku_harness.render.terminal import say

    if comparison.page:
        say(f"\nReport: {comparison.page}")
    if not comparison.complete:
        say(f"Run more: sudoku-harness compare --resume {run_name(comparison.path)}")
