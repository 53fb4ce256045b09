"""Tell whose each file of a download is, from its name alone.

Canvas names a file `NAME[_LATE]_USER_ATTACHMENT_FILE`. Moodle names a folder, or prefixes a file,
`NAME_ID_assignsubmission_KIND`. Otherwise each folder or loose file is one student's.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from sudoku_harness.grading.unpacking import Upload
from sudoku_harness.runner import LeftOut
from sudoku_harness.runner.source_files import SUFFIXES

_CANVAS = re.compile(
    r"(?:(?P<name>.*?)_)??(?P<late>(?:LATE|late)_)?(?P<id>\d+|anon_[A-Za-z\d]{5})_"
    r"(?:(?P<attachment>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
_RESUBMITTED = re.compile(r"(?<=.)-\d{1,2}(?=\.\w+$)")
"""What Canvas adds to a name that the student has uploaded before."""


@dataclass
class Submission:
    student: str
    site_id: str = ""
    """The student's number on the course site, if the download gives it."""
    is_late: bool = False
    uploads: list[Upload] = field(default_factory=list)
    """Each under its path in the student's own folder."""
    notes: list[str] = field(default_factory=list)


def sort_by_student(
    uploads: list[Upload], is_zip: bool, wanted_file: str | None = None
) -> tuple[list[Submission], list[LeftOut]]:
    """A submission for each student, and all that is nobody's. `wanted_file` is never renamed."""
    uploads = _unwrapped(uploads, is_zip)
    has_site = is_from_a_site(uploads)
    has_folders = any(each.is_folder or each.parts[1:] for each in uploads)
    found: dict[tuple[str, str], Submission] = {}
    strays = []
    for upload in sorted(uploads, key=_newest_first):
        top, *rest = upload.parts
        if match := has_site and (_MOODLE.fullmatch(top) or _CANVAS.fullmatch(top)):
            name, number = match["name"] or match["id"], match["id"] or ""
            submission = found.setdefault((name, number), Submission(name, number))
            _add_from_site(submission, upload, match, wanted_file)
        elif rest or upload.is_folder:
            submission = found.setdefault((top, ""), Submission(top))
            submission.uploads.append(replace(upload, parts=tuple(rest)))
        elif not _may_be_work(PurePath(top), has_folders or has_site):
            strays.append(LeftOut(top, "it is in no student's folder"))
        else:
            name = PurePath(top).stem.removesuffix(".tar")
            found.setdefault((name, ""), Submission(name)).uploads.append(upload)
    return _named_apart(found.values()), strays


def is_from_a_site(uploads: Iterable[Upload]) -> bool:
    """Canvas makes no folders, so one such as `2027_01_ada` is no sign of it."""
    return any(
        _MOODLE.fullmatch(each.parts[0])
        or (_CANVAS.fullmatch(each.parts[0]) and not (each.is_folder or each.parts[1:]))
        for each in uploads
    )


def _unwrapped(uploads: list[Upload], is_zip: bool) -> list[Upload]:
    """Unzipping a download, or zipping a folder of students, puts one folder around them all."""
    if len({each.parts[0] for each in uploads}) != 1 or is_from_a_site(uploads):
        return uploads
    inner = [replace(each, parts=each.parts[1:]) for each in uploads if each.parts[1:]]
    has_several = len({each.parts[0] for each in inner}) > 1
    return inner if is_from_a_site(inner) or (is_zip and has_several) else uploads


def _newest_first(upload: Upload) -> int:
    match = _CANVAS.fullmatch(upload.parts[0])
    return -int(match["attachment"] or 0) if match else 0


def _add_from_site(
    submission: Submission, upload: Upload, match: re.Match[str], wanted_file: str | None
) -> None:
    given = match["file"]
    names = [given]
    if match.re is _CANVAS:
        submission.is_late |= bool(match["late"])
        restored = given if given == wanted_file else _RESUBMITTED.sub("", given)
        # A data file may always have been called `hard-1.txt`, so it is there under both names.
        is_work = PurePath(given).suffix.lower() in (*SUFFIXES, ".zip")
        names = [restored] if is_work else [*dict.fromkeys([restored, given])]
    for name in names:
        parts = tuple(filter(None, (name, *upload.parts[1:])))
        if match.re is _MOODLE or all(each.parts != parts for each in submission.uploads):
            submission.uploads.append(replace(upload, parts=parts))
        elif len(names) == 1:
            submission.notes.append(f"{given} was left out for a later upload of {name}.")


def _may_be_work(file: PurePath, has_layout: bool) -> bool:
    """Among students' folders or a site's files, a loose list or sheet is the instructor's."""
    if has_layout:
        return file.suffix.lower() in (*SUFFIXES, ".zip", ".tar", ".gz", ".tgz", ".rar", ".7z")
    return file.stem.lower() != "readme" and file.suffix.lower() not in (".csv", ".toml")


def _named_apart(submissions: Collection[Submission]) -> list[Submission]:
    counts = Counter(each.student for each in submissions)
    for each in submissions:
        if counts[each.student] > 1 and each.site_id:
            each.student += f" ({each.site_id})"
    return sorted(submissions, key=lambda each: each.student.casefold())
