"""`grade`: mark a class."""

import json
from pathlib import Path
from typing import Any

import click

from sudoku_harness.cli import options
from sudoku_harness.files import is_standard_output


@click.command()
@click.argument("submissions", type=options.PATH, required=False)
@options.value("--assignment FILE", options.PATH, "What to grade, and for how many points (TOML).")
@options.value("--layout SITE", str, "canvas, moodle, blackboard, brightspace or folders.")
@options.value("--roster FILE", options.PATH, "Canvas's gradebook or Moodle's worksheet, to fill.")
@options.value(
    "--out DIR",
    options.PATH,
    "Write the gradebook and the pages in a new folder here.",
    default="sudoku-grades",
)
@options.value("--resume DIR", options.PATH, "Finish the run in this folder, or update it.")
@options.value(
    "--gradescope FILE", options.PATH, "Grade one student's folder, and write Gradescope's results."
)
@options.running(timeout=None, usual="(10; 5 in a test that states none)")
@options.as_json
def grade(gradescope: Path | None, as_json: bool, **settings: Any) -> None:
    """Grade a class: a gradebook, and feedback for each student.

    SUBMISSIONS is a course site's download, or has a folder or file for each student.
    """
    from sudoku_harness import grading
    from sudoku_harness.checking.gradebook import SUMMARY
    from sudoku_harness.grading.roster import FEEDBACK, UPLOAD
    from sudoku_harness.grading.terminal import print_grades
    from sudoku_harness.render import terminal

    options.check_json_is_alone(as_json, {"--gradescope": gradescope})
    try:
        with terminal.progress_bar("Grading") as progress:
            result = grading.grade(**settings, gradescope=gradescope, progress=progress)
    except (KeyboardInterrupt, SystemExit) as interruption:
        for note in getattr(interruption, "__notes__", ()):
            terminal.say(note)
        raise
    if as_json:
        print(json.dumps(result.to_json(), indent=2))
    elif not is_standard_output(gradescope):
        print_grades(result)
    assert result.folder is not None
    terminal.say(f"Gradebook and feedback pages: {result.folder / SUMMARY}")
    for path in (result.folder / UPLOAD, result.folder / FEEDBACK):
        if path.exists():
            terminal.say(f"To upload: {path}")
