"""How each course site names a student's upload in its download."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import datetime
from statistics import median


@dataclass(frozen=True)
class SiteName:
    """What the name of one file or folder at the top of a download tells."""

    student: str
    site_id: str
    file: str = ""
    """The student's own name for it; empty for a folder."""
    is_late: bool = False
    upload: str = ""
    """Sorts a student's uploads by time. On Canvas, the number of the attachment."""


@dataclass(frozen=True)
class Layout:
    pattern: re.Pattern[str]
    read: Callable[[list[re.Match[str]], Collection[str]], list[SiteName]]
    """It gets all the names that match, and the ids of any roster."""
    doubt: Callable[[list[re.Match[str]], list[SiteName]], str] = lambda matches, names: ""
    """Why the names may only look like the site's."""


_CANVAS = re.compile(
    r"(?:(?P<name>.*?)_)??(?P<late>(?:LATE|late)_)?(?P<id>\d+|anon_[A-Za-z\d]{5})_"
    r"(?:(?P<attachment>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)


def _canvas(matches: list[re.Match[str]], known_ids: Collection[str]) -> list[SiteName]:
    """In `team_1_104_9006_a.py`, either the name ends in a number or the file begins with one.

    Attachments are numbered in order, so those of one assignment have about as many digits.
    """
    choices = [_canvas_readings(match) for match in matches]
    certain = [first for first, *others in choices if first.upload and not others]
    digits = median(len(each.upload) for each in certain) if certain else 0
    ids: dict[str, set[str]] = {}
    for first, *_ in choices:
        ids.setdefault(first.student, set()).add(first.site_id)

    def evidence_against(name: SiteName) -> tuple[bool, float, bool]:
        distance = abs(len(name.upload) - digits) if digits and name.upload else 0
        has_namesakes = len(ids.get(name.student, ())) > 1
        return name.site_id not in known_ids, distance, has_namesakes

    return [min(readings, key=evidence_against) for readings in choices]


def _canvas_readings(match: re.Match[str]) -> list[SiteName]:
    first = SiteName(
        match["name"] or match["id"],
        match["id"],
        match["file"],
        is_late=bool(match["late"]),
        upload=match["attachment"] or "",
    )
    longer_name = match.string[: match.end("id")]
    rest = _CANVAS.fullmatch(match.string[match.end("id") + 1 :])
    if first.is_late or not rest or rest["name"]:
        return [first]
    return [first, replace(_canvas_readings(rest)[0], student=longer_name)]


def _canvas_doubt(_: list[re.Match[str]], names: list[SiteName]) -> str:
    attachments = [each.upload for each in names if each.upload]
    if len(set(attachments)) < len(attachments):
        return "two files have the same number"
    if names[1:] and len({each.site_id for each in names}) == 1:
        return f"all would be the work of one student, {names[0].student}"
    return ""


def _moodle(matches: list[re.Match[str]], _: Collection[str]) -> list[SiteName]:
    return [SiteName(each["name"], each["id"] or "", each["file"]) for each in matches]


def _blackboard(matches: list[re.Match[str]], _: Collection[str]) -> list[SiteName]:
    """Both the title and a user name may hold "_", but the title is the same throughout."""
    title = matches[0]["title_and_user"]
    while title and not all(each["title_and_user"].startswith(f"{title}_") for each in matches):
        title = title.rpartition("_")[0]
    names = []
    for each in matches:
        user = each["title_and_user"].removeprefix(f"{title}_")
        names.append(SiteName(user, user, each["file"] or "receipt.txt", upload=each["date"]))
    return names


def _brightspace(matches: list[re.Match[str]], _: Collection[str]) -> list[SiteName]:
    names = []
    for each in matches:
        try:
            clock = re.sub(r"\b(\d{1,2})(\d\d) ([AP]M)", r"\1:\2 \3", each["date"])
            upload = datetime.strptime(clock, "%b %d, %Y %I:%M %p").isoformat()
            names.append(SiteName(each["name"], each["id"], each["file"] or "", upload=upload))
        except ValueError:  # In another language it cannot be sorted, so the uploads stay apart.
            path = "/".join(filter(None, [each["date"], each["file"]]))
            names.append(SiteName(each["name"], each["id"], path))
    return names


def _brightspace_doubt(matches: list[re.Match[str]], _: list[SiteName]) -> str:
    is_one_assignment = len({each["assignment"] for each in matches}) == 1
    return "" if is_one_assignment else "they are from several assignments"


_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(
    r"(?P<title_and_user>.+?_.+?)_[^_]+_(?P<date>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-(?P<assignment>\d+) - (?P<name>.+?) ?- (?P<date>[^-]*\d{4}[^-]*?)"
    r"(?: - (?P<file>.+))?"
)

SITES = {  # Canvas's pattern is the loosest, so it comes last.
    "moodle": Layout(_MOODLE, _moodle),
    "blackboard": Layout(_BLACKBOARD, _blackboard),
    "brightspace": Layout(_BRIGHTSPACE, _brightspace, _brightspace_doubt),
    "canvas": Layout(_CANVAS, _canvas, _canvas_doubt),
}
