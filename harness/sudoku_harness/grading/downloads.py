"""Divide a download among its students, by one layout that fits all of it."""

import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import NamedTuple

from sudoku_harness.errors import InputError
from sudoku_harness.grading.layouts import SITES, SiteName
from sudoku_harness.grading.unpacking import READ_ERRORS, Upload
from sudoku_harness.runner import LeftOut

FOLDERS = "folders"
LAYOUTS = [*SITES, FOLDERS]

_LISTS = (".csv", ".tsv", ".xlsx", ".toml")
_DOCUMENTS = (*_LISTS, ".txt", ".md", ".html", ".json", ".pdf", ".docx", ".png", ".jpg", "")
_UUID = re.compile(r"(?<=.)-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}(?=(\.\w+)*$)")
_REPEAT = re.compile(r"(?<=.)-\d{1,2}(?=(\.\w+)?$)")
"""Canvas adds one of these to a name that the student has uploaded before."""
_LARGEST_SOURCE = 1 << 20


@dataclass
class Submission:
    student: str
    site_id: str = ""
    """The student's number on the course site, if the download gives it."""
    is_late: bool = False
    uploads: list[Upload] = field(default_factory=list)
    """Each under its path in the student's own folder."""
    notes: list[str] = field(default_factory=list)


class Download(NamedTuple):
    layout: str
    submissions: list[Submission]
    strays: list[LeftOut]


def sort_by_student(
    uploads: list[Upload],
    is_zip: bool,
    layout: str | None = None,
    known_ids: Collection[str] = (),
    expected_files: Collection[str] = (),
) -> Download:
    """`expected_files` are the names that the assignment asks for."""
    inner, wrappers = _unwrapped(uploads)
    site = None if layout == FOLDERS else _site(inner, layout, known_ids)
    if site:
        layout, names = site
        submissions, strays = _by_site_name(inner, names)
    else:
        is_class = not wrappers or _holds_a_class(inner, wrappers, is_zip, bool(layout))
        layout = FOLDERS
        submissions, strays = _by_folder(inner if is_class else uploads)
    if layout == "canvas":
        _restore_names(submissions, expected_files)
    counts = Counter(each.student for each in submissions)
    for each in submissions:
        if counts[each.student] > 1 and each.site_id:
            each.student += f" ({each.site_id})"
    submissions.sort(key=lambda each: each.student.casefold())
    return Download(layout, submissions, [LeftOut(name, "it is no student's") for name in strays])


def _unwrapped(uploads: list[Upload]) -> tuple[list[Upload], list[str]]:
    """What is inside any folders that lie around all the work, and their names."""
    tops = _tops(uploads)
    work = [name for name, is_folder in tops.items() if _may_be_work(name, is_folder)]
    inner = [replace(each, parts=each.parts[1:]) for each in uploads if each.parts[1:]]
    if len(work) != 1 or not inner or _is_a_sites_folder(work[0]):
        return uploads, []
    inner, wrappers = _unwrapped(inner)
    return inner, work + wrappers


def _is_a_sites_folder(name: str) -> bool:
    return any(SITES[site].pattern.fullmatch(name) for site in ("moodle", "brightspace"))


def _tops(uploads: list[Upload]) -> dict[str, bool]:
    """Each name at the top, and whether it is a folder's."""
    return {each.parts[0]: each.is_folder or len(each.parts) > 1 for each in uploads}


def _may_be_work(name: str, is_folder: bool) -> bool:
    return is_folder or PurePath(name).suffix.lower() not in _DOCUMENTS


def _site(
    uploads: list[Upload], stated: str | None, known_ids: Collection[str]
) -> tuple[str, dict[str, SiteName]] | None:
    """The site, and what it says of each name at the top. None if no work has a site's name."""
    tops = _tops(uploads)
    work = {name for name, is_folder in tops.items() if _may_be_work(name, is_folder)}
    for site in [stated] if stated else SITES:
        layout = SITES[site]
        # Canvas makes no folders, so one such as `2027_01_ada` is no sign of it.
        fitting = [name for name in tops if stated or site != "canvas" or not tops[name]]
        matches = [match for name in fitting if (match := layout.pattern.fullmatch(name))]
        others = sorted(work - {match.string for match in matches})
        if not matches or (work and len(others) == len(work) and not stated):
            continue
        names = layout.read(matches, known_ids)
        students = {(each.site_id, each.student) for each in names if each.site_id}
        doubt = layout.doubt(matches, names)
        if len(students) > len(dict(students)):
            doubt = "one id would be two students'"
        if others:
            doubt = f"{others[0]} is not"
        if doubt and not stated:
            raise InputError(
                f"{matches[0].string} is named as {site.title()} would name it, but {doubt}; "
                f"state --layout {site}, or --layout folders if each file or folder is a student's"
            )
        return site, {match.string: name for match, name in zip(matches, names)}
    if stated:
        raise InputError(f"--layout {stated}: no file is named as {stated.title()} names them")
    return None


def _holds_a_class(inner: list[Upload], wrappers: list[str], is_zip: bool, is_stated: bool) -> bool:
    """Whether the folder around all the work is the class's, or that of the only student."""
    work = {
        name: is_folder for name, is_folder in _tops(inner).items() if _may_be_work(name, is_folder)
    }
    is_bundle = [is_folder or name.lower().endswith(".zip") for name, is_folder in work.items()]
    if len(work) < 2 or not (is_zip or any(is_bundle) or wrappers[1:]):
        return False
    if is_stated or (is_zip and len(wrappers) == 1 and sum(is_bundle) > 1):
        return True
    raise InputError(
        f"all the work is in {'/'.join(wrappers)}: state --layout folders if each file or folder "
        "in it is a student's, or use `check --assignment` if it is one student's"
    )


def _by_folder(uploads: list[Upload]) -> tuple[list[Submission], list[str]]:
    """Beside students' folders, a loose document is the instructor's."""
    tops, strays = _tops(uploads), []
    not_work = _DOCUMENTS if any(tops.values()) else _LISTS
    found: dict[str, Submission] = {}
    for upload in uploads:
        top = PurePath(upload.parts[0])
        if tops[upload.parts[0]]:
            name, upload = upload.parts[0], replace(upload, parts=upload.parts[1:])
        elif top.suffix.lower() in not_work or top.stem.lower() == "readme":
            strays.append(top.name)
            continue
        else:
            name = top.stem.removesuffix(".tar")
        found.setdefault(name, Submission(name)).uploads.append(upload)
    return [*found.values()], strays


def _by_site_name(
    uploads: list[Upload], names: dict[str, SiteName]
) -> tuple[list[Submission], list[str]]:
    """A student's uploads are joined. Of two files with one name, the later is kept."""
    found: dict[tuple[str, str], Submission] = {}
    taken = set()
    named = [each for each in uploads if each.parts[0] in names]
    for upload in sorted(named, key=lambda each: names[each.parts[0]].upload, reverse=True):
        name = names[upload.parts[0]]
        student = name.student, name.site_id
        submission = found.setdefault(student, Submission(*student))
        submission.is_late |= name.is_late
        parts = (*filter(None, name.file.split("/")), *upload.parts[1:])
        if (student, parts) not in taken:
            submission.uploads.append(replace(upload, parts=parts))
        elif not upload.is_folder and name.file != "receipt.txt":
            submission.notes.append(f"An earlier upload of {'/'.join(parts)} was left out.")
        taken.add((student, parts))
    return [*found.values()], [name for name in _tops(uploads) if name not in names]


def _restore_names(submissions: list[Submission], expected_files: Collection[str]) -> None:
    """`a-1.py` may be Canvas's name for `a.py`, or the student's own. It is renamed only where the
    assignment, a classmate or the student's code has `a.py`, or where Java allows no other name."""
    known = {*expected_files, *(each.parts[0] for one in submissions for each in one.uploads)}
    for submission in submissions:
        names = [each.parts[0] for each in submission.uploads]
        plain_names = [_REPEAT.sub("", _UUID.sub("", name)) for name in names]
        for at, (name, plain) in enumerate(zip(names, plain_names)):
            if name == plain or name in expected_files or plain_names.count(plain) > 1:
                continue
            if _UUID.search(name):
                plain = _UUID.sub("", name)
            elif not (plain in known or plain.endswith(".java") or _is_named_in(submission, plain)):
                continue
            submission.uploads[at] = replace(submission.uploads[at], parts=(plain,))


def _is_named_in(submission: Submission, file: str) -> bool:
    module = re.escape(PurePath(file).stem)
    mention = re.compile(
        rf"\b(from |import ([\w ]+, *)*){module}\b|[\"'/]{re.escape(file)}".encode()
    )
    for upload in submission.uploads:
        if upload.open and upload.size <= _LARGEST_SOURCE:
            with suppress(*READ_ERRORS), upload.open() as source:
                if mention.search(source.read()):
                    return True
    return False
