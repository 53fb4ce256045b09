"""`grade`: mark a class."""

import json
from pathlib import Path

import click

from sudoku_harness.cli import options
from sudoku_harness.files import is_standard_output


@click.command()
@click.argument("submissions", type=options.PATH)
@options.value("--assignment FILE", options.PATH, "What to grade, and for how many points (TOML).")
@options.value(
    "--out DIR",
    options.PATH,
    "Write the gradebook and the pages in a new folder here.",
    default="sudoku-grades",
)
@options.value(
    "--gradescope FILE", options.PATH, "Grade one student's folder, and write Gradescope's results."
)
@options.as_json
def grade(
    submissions: Path, assignment: Path | None, out: Path, gradescope: Path | None, as_json: bool
) -> None:
    """Grade a class: a gradebook, and feedback for each student.

    SUBMISSIONS is a zip or folder from Canvas or Moodle, or has a folder or file for each student.
    """
    from sudoku_harness import grading
    from sudoku_harness.grading.terminal import print_grades
    from sudoku_harness.render import terminal

    options.check_json_is_alone(as_json, {"--gradescope": gradescope})
    with terminal.progress_bar("Grading") as progress:
        result = grading.grade(
            submissions, assignment, out=out, gradescope=gradescope, progress=progress
        )
    if as_json:
        print(json.dumps(result.to_json(), indent=2))
    elif not is_standard_output(gradescope):
        print_grades(terminal.out, result)
    assert result.folder is not None
    terminal.say(f"Gradebook and feedback pages: {result.folder / 'index.html'}")
