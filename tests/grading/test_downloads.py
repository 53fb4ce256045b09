"""Each student of a download gets one submission, with its files under their own names."""

import io
from contextlib import ExitStack
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from sudoku_harness import InputError
from sudoku_harness.grading import unpacking
from sudoku_harness.grading.downloads import sort_by_student
from sudoku_harness.grading.unpacking import (
    StudentFolder,
    Upload,
    folder_uploads,
    open_zip,
    zip_uploads,
)
from tests.support import posix_only


def zipped(files, compression=ZIP_DEFLATED):
    with ZipFile(content := io.BytesIO(), "w", compression) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def unpacked(uploads):
    folder = StudentFolder(Path("out", str(len([*Path().glob("out/*")]))).absolute())
    folder.path.mkdir(parents=True)
    folder.add(uploads)
    files = (path for path in folder.path.rglob("*") if path.is_file())
    return {path.relative_to(folder.path).as_posix(): path.read_text() for path in files}, folder


def one_students(files):
    found, folder = unpacked(zip_uploads(open_zip(io.BytesIO(zipped(files)))))
    return found, " ".join(folder.notes)


@pytest.fixture(params=["zip", "zipped folder", "folder"])
def download(request):
    """From names and contents to the submissions, by student, and the names that are nobody's."""

    def sort(files):
        above = "submissions/" * (request.param == "zipped folder")
        content = io.BytesIO(zipped({above + name: text for name, text in files.items()}))
        archive = stack.enter_context(open_zip(content))
        if request.param == "folder":
            archive.extractall("class")
            _, students, strays = sort_by_student(folder_uploads(Path("class"), set()), False)
        else:
            _, students, strays = sort_by_student([*zip_uploads(archive)], True)
        return {each.student: each for each in students}, [each.name for each in strays]

    with ExitStack() as stack:
        yield sort


def contents(students):
    return {name: unpacked(each.uploads)[0] for name, each in students.items()}


def test_canvas(download):
    uuid = "3f2b8c1e-9a4d-4e7b-8c21-5d6e7f8a9b0c"
    students, strays = download(
        {
            "lovelaceada_101_9007_sudoku-1.py": "import os, my_helper; open('hard.txt')",
            "lovelaceada_101_9008_my_helper-2.py": "helper",
            "lovelaceada_101_9009_hard-1.txt": "data",
            "núñezjosé_LATE_102_9002_hw_3_4_final.zip": zipped({"hw/a.py": "a", "__MACOSX/b": ""}),
            "liwei_103_9003_sudoku.py": "one",
            f"liwei_104_9004_a-{uuid}.py": "other",
            "hoppergrace_105_text.html": "sorry",
            "LATE_anon_x7Kq2_9005_a.py": "anonymous",
            "parts_112_9012_part-1.py": "1",
            "parts_112_9013_part-2.py": "2",
            "named_113_9014_project-3.py": "3",
            "grades.csv": "",
        }
    )
    assert {name: sorted(files) for name, files in contents(students).items()} == {
        "anon_x7Kq2": ["a.py"],
        "hoppergrace": ["text.html"],
        "liwei (103)": ["sudoku.py"],
        "liwei (104)": ["a.py"],
        "lovelaceada": ["hard.txt", "my_helper.py", "sudoku.py"],
        "named": ["project-3.py"],
        "núñezjosé": ["hw/a.py"],
        "parts": ["part-1.py", "part-2.py"],
    }
    assert [name for name, each in students.items() if each.is_late] == ["anon_x7Kq2", "núñezjosé"]
    assert strays == ["grades.csv"]


@pytest.mark.parametrize(
    "expected",
    [
        {
            "team_1_104_9006_a.py": ("team_1", "104", "a.py"),
            "team_2_LATE_105_9007_a.py": ("team_2", "105", "a.py"),
            "7_106_9008_a.py": ("7", "106", "a.py"),
            "ada_107_9009_20270001_a.py": ("ada", "107", "20270001_a.py"),
        },
        {
            "team_1_104_9006_a.py": ("team_1", "104", "a.py"),
            "team_2_105_9007_a.py": ("team_2", "105", "a.py"),
        },
        {
            "ada_104_9006_2701_a.py": ("ada", "104", "2701_a.py"),
            "bob_105_9007_2702_a.py": ("bob", "105", "2702_a.py"),
        },
    ],
)
def test_a_number_may_end_a_groups_name_or_begin_a_files(expected):
    found = sorted_names(expected).submissions
    read = {(each.student, each.site_id, *each.uploads[0].parts) for each in found}
    assert read == set(expected.values())


def test_blackboard_in_any_language_keeps_the_last_attempt(download):
    students, _ = download(
        {
            "Lab_3_a_smith_Versuch_2027-01-02-10-15-30.txt": "",
            "Lab_3_a_smith_Versuch_2027-01-02-10-15-30_my_a.py": "old",
            "Lab_3_a_smith_Versuch_2027-01-03-09-00-00_my_a.py": "new",
            "Lab_3_20270002_Versuch_2027-01-02-10-15-30.txt": "",
        }
    )
    assert contents(students) == {
        "20270002": {"receipt.txt": ""},
        "a_smith": {"my_a.py": "new", "receipt.txt": ""},
    }
    assert students["a_smith"].notes == ["An earlier upload of my_a.py was left out."]


def test_brightspace_joins_a_students_uploads_in_order_of_time(download):
    students, strays = download(
        {
            "index.html": "",
            "63-25 - Ada Byron-King - Sep 24, 2026 926 PM/a.py": "old",
            "63-25 - Ada Byron-King - Sep 24, 2026 1026 PM/a.py": "new",
            "63-25 - Ada Byron-King - Sep 24, 2026 1126 AM/b.py": "b",
            "64-25 - Zoé - 24 sept. 2026 2126/a.py": "a",
        }
    )
    assert contents(students) == {
        "Ada Byron-King": {"a.py": "new", "b.py": "b"},
        "Zoé": {"24 sept. 2026 2126/a.py": "a"},
    }
    assert strays == ["index.html"]


def sorted_names(names, is_zip=True, layout=None):
    uploads = [Upload(tuple(name.split("/")), 0, io.BytesIO) for name in names]
    return sort_by_student(uploads, is_zip, layout)


@pytest.mark.parametrize(
    "names",
    [
        ["cs_101_3_a.py", "cs_101_3_b.py", "cs_101_3_c.py"],
        ["hw_3_2701_a.py", "hw_3_2702_b.py", "hw_3_2703_c.py"],
        ["a_2027_1_s.py", "b_2027_2_s.py", "c_2027_3_s.py"],
        ["a_1_11_s.py", "b_2_12_s.py", "c/s.py"],
        ["class/hw3/a/s.py", "class/hw3/b/s.py", "class/hw3/c/s.py"],
        ["class/a.py", "class/b.py", "class/c.py"],
    ],
)
def test_a_layout_that_is_in_doubt_must_be_stated(names):
    with pytest.raises(InputError, match="--layout"):
        sorted_names(names)
    assert len(sorted_names(names, layout="folders").submissions) == 3


def test_the_only_students_folder_is_not_taken_for_a_class():
    [ada] = sorted_names(["ada/a.py", "ada/helper.py"], is_zip=False).submissions
    assert (ada.student, len(ada.uploads)) == ("ada", 2)


def test_a_stated_layout_lists_what_does_not_fit_it():
    found = sorted_names(["a_1_11_s.py", "a_1_12_t.py", "key.py"], layout="canvas")
    assert ([each.student for each in found.submissions], found.strays[0].name) == (["a"], "key.py")
    with pytest.raises(InputError, match="no file is named as Moodle"):
        sorted_names(["a_1_11_s.py"], layout="moodle")


def test_moodle(download):
    students, _ = download(
        {
            "Ada Lovelace_11_assignsubmission_file_/sudoku-1.py": "ada",
            "Ada Lovelace_11_assignsubmission_onlinetext_/onlinetext.html": "hello",
            "Zoe\u0308 O'Neil_12_assignsubmission_file/src/a.py": "zoe",
            "Old Style_13_assignsubmission_file_my_solver.py": "flat",
            "Default group_assignsubmission_file/a.zip": zipped({"b.zip": zipped({"c.py": "c"})}),
        }
    )
    assert contents(students) == {
        "Ada Lovelace": {"sudoku-1.py": "ada", "onlinetext.html": "hello"},
        "Default group": {"c.py": "c"},
        "Old Style": {"my_solver.py": "flat"},
        "Zoë O'Neil": {"src/a.py": "zoe"},
    }
    assert students["Ada Lovelace"].site_id == "11"


def test_a_folder_or_a_file_for_each_student(download):
    students, strays = download(
        {
            "2027_01_ada/a.py": "a",
            "2027_01_ada/.git/config": "",
            "bob.zip": zipped({"b.py": "b"}),
            "cy.py": "c",
            "empty/": "",
            "forgot/.gitignore": "",
            "__MACOSX/._bob.zip": "",
            "2027_01_15_list.csv": "",
            "venv/s.py": "s",
            "venv/venv/bin/activate_this.py": "",
        }
    )
    expected = {"2027_01_ada": {"a.py": "a"}, "bob": {"b.py": "b"}, "cy": {"cy.py": "c"}}
    assert contents(students) == expected | {"empty": {}, "forgot": {}, "venv": {"s.py": "s"}}
    assert strays == ["2027_01_15_list.csv"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_keeps_its_accents_in_a_zip_that_does_not_declare_them(encoding):
    name = "José".encode(encoding)
    content = zipped({"X" * len(name): ""}).replace(b"X" * len(name), name)
    assert [each.parts for each in zip_uploads(open_zip(io.BytesIO(content)))] == [("José",)]


def test_nothing_is_written_outside_the_folder():
    absolute = Path("absolute.py").absolute()
    inner = zipped({"../../up.py": "", "..\\..\\back.py": "", str(absolute): "", "a.py": "a"})
    files, notes = one_students({"in.zip": inner})
    assert files["a.py"] == "a"
    assert notes.count("leads out of the folder") >= 2
    assert [path for path in Path().rglob("*.py") if path.parts[:2] != ("out", "0")] == []


@posix_only
def test_a_students_link_is_not_followed():
    Path("class/ada").mkdir(parents=True)
    Path("key.py").write_text("the instructor's")
    Path("class/ada/a.py").symlink_to(Path("key.py").absolute())
    files, folder = unpacked(folder_uploads(Path("class"), set()))
    assert (files, folder.notes) == ({}, ["ada/a.py was left out: it is a link."])


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"not a zip", "not a zip file"),
        (zipped({"big.txt": "0" * (2 << 20)}), "1 MB at most"),
        (zipped({f"{n}/": "" for n in range(9)} | {f"f{n}": "" for n in range(9)}), "All but 8"),
        (zipped({"2.zip": zipped({"3.zip": zipped({"4.zip": zipped({})})})}), "only 3 deep"),
        (zipped({"d/" * 60 + "b.py": "b"}), "50 folders deep"),
        (zipped({"b.py": "b"}, ZIP_BZIP2), "deflate"),
        (zipped({"b.py": "right"}, 0).replace(b"right", b"wrong"), "CRC"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_unpacked_is_named_and_the_rest_is_kept(bad, cause, monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_MB", 1)
    monkeypatch.setattr(unpacking, "MOST_FILES", 8)
    files, notes = one_students({"bad.zip": bad, "a.py": "a"})
    assert cause in notes
    assert {name: text for name, text in files.items() if text} == {"a.py": "a"}


def test_a_zip_does_not_replace_a_file_beside_it():
    files, _ = one_students({"old.zip": zipped({"a.py": "old"}), "a.py": "new"})
    assert files == {"a.py": "new", "old/a.py": "old"}
