"""The site's own file goes back with the marks in it, and with nothing else changed."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from sudoku_harness import InputError, grade
from sudoku_harness.checking.grades import Mark, StudentGrade
from sudoku_harness.grading.roster import read_roster
from tests.grading.work import RIGHT, assignment, write

CANVAS = """\
Student,ID,SIS Login ID,Section,Quiz (47),Homework 3 (4711),Current Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,10.00,(read only)
"Lovelace, Ada",101,ada,A,5.00,{},90
"Byron, George",102,gb,A,,7.00,70
"Núñez, José",103,=jn,A,4.00,,80
"Hopper, Grace",104,gh,A,,EX,
"""
MOODLE = """\
\N{BYTE ORDER MARK}ID;Vollständiger Name;Status;Gruppe;Bewertung;Bestwertung;Zuletzt geändert
Teilnehmer/in11;Ada O'Neil;Abgegeben;Team 1;{};10,00;-
Teilnehmer/in12;Bob_B;Abgegeben;Team 2;{};10,00;-
Teilnehmer/in13;Cy;Abgegeben;Team 2;{};10,00;-
"""


def graded(student, site_id, score):
    mark = Mark("test", score, 10, False, "", "test", False)
    write({"page.html": "feedback"})
    return StudentGrade(student, marks=[mark], site_id=site_id, page="page.html")


def entered(text, grades, layout, column=None):
    Path("roster.csv").write_bytes(text.encode())
    rows = read_roster(Path("roster.csv"), column, 10).enter_marks(grades, layout, Path())
    return rows, Path("upload.csv").read_text("utf-8")


def test_canvas_matches_by_id_and_an_empty_score_erases_nothing():
    grades = [graded("ada", "101", 7.5), graded("gb", "102", None), graded("gh", "104", 3)]
    rows, upload = entered(
        CANVAS.format("2.00"), [*grades, graded("left", "999", 1)], "canvas", "Homework 3 (4711)"
    )
    assert upload == CANVAS.format("7.5")
    assert [each.flags for each in rows[:3]] == [
        ["This replaces the roster's mark, 2.00."],
        ["The roster's mark, 7.00, stays."],
        ["The roster's mark, EX, stays."],
    ]
    assert "upload.csv lacks this mark" in rows[3].flags[0]
    assert [(each.student, each.score) for each in rows[4:]] == [("Núñez, José", None)]


def test_a_folder_is_matched_by_login_but_two_never_share_a_row():
    grades = [graded("ADA", "", 4), graded("gb", "", 1), graded("102", "", 2)]
    assert entered(CANVAS.format(""), grades, "folders", "Homework 3 (4711)")[1] == CANVAS.format(4)


def test_moodle_in_another_language_gets_its_marks_and_a_zip_of_feedback():
    grades = [graded("Ada ONeil", "11", 7.5), graded("Bob B", "12", 0)]
    assert entered(MOODLE.format("", "", ""), grades, "moodle")[1] == MOODLE.format("7,5", 0, "")
    with ZipFile("feedback.zip") as archive:
        assert archive.namelist() == [
            "Ada O'Neil_11_assignsubmission_file/feedback.html",
            "Bob B_12_assignsubmission_file/feedback.html",
        ]


def test_a_moodle_groups_number_is_no_participants():
    upload = entered(MOODLE.format("", "", ""), [graded("Team 2", "11", 8)], "moodle")[1]
    assert upload == MOODLE.format("", 8, 8)


def test_anonymous_marking_on_moodle():
    text = "Identifier,Status,Grade,Maximum Grade\nParticipant 11,Submitted,{},10.00\n"
    assert entered(text.format(""), [graded("Participant", "11", 8)], "moodle")[1] == text.format(8)


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        (CANVAS, None, '`column = "Homework 3 (4711)"`'),
        (CANVAS, "Homework 4", "no column 'Homework 4'"),
        (CANVAS, "Quiz (47)", "out of 5, but the tests give 10"),
        (CANVAS.replace("101", "1.01E+2"), "Quiz (47)", "is not Canvas's"),
        ("name,mark\nAda,\n", None, "neither Canvas's gradebook"),
        ("", None, "no students"),
    ],
)
def test_a_roster_that_cannot_be_filled_in_is_refused(text, column, cause):
    with pytest.raises(InputError) as refusal:
        entered(text, [], "canvas", column)
    assert cause in str(refusal.value)


def test_from_the_download_to_the_upload():
    write({"class/lovelaceada_101_9001_a.py": RIGHT, "class/roster.csv": CANVAS.format("")})
    hw = assignment('column = "Homework 3 (4711)"')
    result = grade("class", hw, roster="class/roster.csv", out="out")
    assert [each.score for each in result.students] == [1, None, None, None]
    assert (result.folder / "upload.csv").read_text("utf-8") == CANVAS.format(1)
    write({"others/ada_7_9001_a.py": RIGHT})
    with pytest.raises(InputError, match="has none of the students"):
        grade("others", hw, roster="class/roster.csv")
