"""Each student of a download gets one submission, with its files under their own names."""

import io
from contextlib import ExitStack
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from sudoku_harness.grading import unpacking
from sudoku_harness.grading.downloads import sort_by_student
from sudoku_harness.grading.unpacking import StudentFolder, folder_uploads, open_zip, zip_uploads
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
            students, strays = sort_by_student(folder_uploads(Path("class"), set()), False)
        else:
            students, strays = sort_by_student([*zip_uploads(archive)], True)
        return {each.student: each for each in students}, [each.name for each in strays]

    with ExitStack() as stack:
        yield sort


def contents(students):
    return {name: unpacked(each.uploads)[0] for name, each in students.items()}


def test_canvas(download):
    students, strays = download(
        {
            "lovelaceada_101_9001_sudoku.py": "old",
            "lovelaceada_101_9007_sudoku-1.py": "new",
            "lovelaceada_101_9008_my_helper-2.py": "helper",
            "lovelaceada_101_9009_hard-1.txt": "data",
            "núñezjosé_LATE_102_9002_hw_3_4_final.zip": zipped({"hw/a.py": "a", "__MACOSX/b": ""}),
            "liwei_103_9003_a.py": "one",
            "liwei_104_9004_a.py": "other",
            "hoppergrace_105_text.html": "sorry",
            "LATE_anon_x7Kq2_9005_a.py": "anonymous",
            "grades.csv": "",
        }
    )
    assert contents(students) == {
        "anon_x7Kq2": {"a.py": "anonymous"},
        "hoppergrace": {"text.html": "sorry"},
        "liwei (103)": {"a.py": "one"},
        "liwei (104)": {"a.py": "other"},
        "lovelaceada": {
            "sudoku.py": "new",
            "my_helper.py": "helper",
            "hard.txt": "data",
            "hard-1.txt": "data",
        },
        "núñezjosé": {"hw/a.py": "a"},
    }
    assert [name for name, each in students.items() if each.is_late] == ["anon_x7Kq2", "núñezjosé"]
    assert "later upload" in students["lovelaceada"].notes[0]
    assert strays == ["grades.csv"]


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
            "roster.txt": "",
        }
    )
    expected = {"2027_01_ada": {"a.py": "a"}, "bob": {"b.py": "b"}, "cy": {"cy.py": "c"}}
    assert contents(students) == expected | {"empty": {}, "forgot": {}}
    assert strays == ["roster.txt"]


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
