"""What a run has finished, kept in its folder of results so that it can be resumed."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from sudoku_harness.checking.assignment.reading import Assignment
from sudoku_harness.checking.feedback import feedback_page
from sudoku_harness.checking.grades import Mark, StudentGrade
from sudoku_harness.errors import InputError
from sudoku_harness.files import write_text
from sudoku_harness.grading.downloads import Submission
from sudoku_harness.grading.unpacking import MOST_MB, READ_ERRORS
from sudoku_harness.render.shell import shell_word

_STATE, _ARGUMENTS = ".resume", "arguments.json"
_VERSION = version("sudoku-harness")


class SavedRun:
    """Each student's page is written as they are finished, and then their grade, under a
    fingerprint of all that went into it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._state = folder / _STATE

    @staticmethod
    def find(folder: Path) -> "SavedRun":
        """The run in this folder, or the only one under it."""
        runs = [
            each for each in (folder, *folder.glob("*")) if (each / _STATE / _ARGUMENTS).is_file()
        ]
        if len(runs) != 1:
            hint = f", such as {max(runs)}" if runs else ""
            raise InputError(f"--resume takes the folder of one run of grade{hint}, not {folder}")
        return SavedRun(runs[0])

    def arguments(self) -> dict[str, Any]:
        return dict(json.loads((self._state / _ARGUMENTS).read_bytes()))

    @contextmanager
    def working(self, arguments: dict[str, Any]) -> Iterator[Path]:
        """Yield a folder for students' files. What a killed run left in it is removed."""
        scratch = self._state.resolve() / "work"
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(parents=True, exist_ok=True)
        write_text(self._state / _ARGUMENTS, json.dumps(arguments, default=list))
        try:
            yield scratch
        except (KeyboardInterrupt, SystemExit) as error:
            error.add_note(
                f"To finish: sudoku-harness grade --resume {shell_word(str(self.folder))}"
            )
            raise
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def keep_only(self, fingerprints: set[str]) -> dict[str, StudentGrade]:
        """The grades that still hold. The others go, with their pages. An empty score never
        holds, as its cause may be outside the submission, such as a library that was missing."""
        kept = {}
        for path in self._state.glob("*.grade"):
            record = json.loads(path.read_bytes())
            grade = StudentGrade(marks=[Mark(**each) for each in record.pop("marks")], **record)
            page = self.folder / Path(record["page"]).name
            if path.stem in fingerprints and page.is_file() and grade.score is not None:
                kept[path.stem] = grade
            else:
                page.unlink(missing_ok=True)
                path.unlink()
        return kept

    def add(self, fingerprint: str, grade: StudentGrade, rules: tuple[str, ...]) -> None:
        write_text(self.folder / str(grade.page), feedback_page([grade], rules))
        record = json.dumps(asdict(replace(grade, checks={})))
        write_text(self._state / f"{fingerprint}.grade", record)


def fingerprint(submission: Submission, page: str, assignment: Assignment) -> str:
    files = []
    for upload in submission.uploads:
        try:
            if upload.open and upload.size <= MOST_MB << 20:
                with upload.open() as file:
                    files.append((upload.parts, sha256(file.read()).hexdigest()))
        except READ_ERRORS:
            files.append((upload.parts, ""))
    facts = replace(submission, uploads=[]), sorted(files), page, assignment.digest(), _VERSION
    return sha256(ascii(facts).encode()).hexdigest()
