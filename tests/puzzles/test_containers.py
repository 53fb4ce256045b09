"""Whole files: packed ones, NumPy's, and those that cannot be read at all."""

import bz2
import gzip
import io
import lzma
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest

from sudoku_harness import InputError, read_puzzles, validate
from sudoku_harness.puzzles.reader import containers, text
from tests.puzzles.forms import numbers_of, pattern, read, saved, table
from tests.support import COMMAND, DATA, EXAMPLE, INKALA, SOLUTION, grids, run_cli

FILES = DATA / "files"
CSV = f"puzzle,solution\n{EXAMPLE},{SOLUTION}\n".encode()


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def npy(array):
    np.save(content := io.BytesIO(), array)
    return content.getvalue()


def npz(**arrays):
    np.savez_compressed(content := io.BytesIO(), **arrays)
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("minus_one.txt", ["unique"]),
        ("bars.dzn", ["unique"]),
        ("bars_leading.dzn", ["unique"]),
        ("middle_dots_cp1252.txt", ["unique"]),
        ("opensudoku_export.xml", ["unique"]),
        ("puzzles.csv.gz", ["unique"]),
        ("puzzles.zip", ["unique"]),
        ("puzzles.npy", ["unique"]),
        ("puzzles.npz", ["unique"]),
        ("qqwing_timer.txt", ["unique", "unique"]),
        ("mistyped_clue.txt", ["unsolvable"]),
    ],
)
def test_files_from_other_programs_are_read(name, lines):
    answers = validate(FILES / name)
    assert (list(map(str, answers)), answers.ok) == (lines, "unique" in lines)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("sukaku729.txt", "pencil marks"),
        ("sukaku729_rows.txt", "pencil marks"),
        ("pencilmarks.txt", "pencil marks"),
        ("lfs_pointer.csv", "Git LFS"),
        ("unknown_rules.json", "unknown rule 'sandwich'"),
    ],
)
def test_files_that_hold_something_else_are_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        validate(FILES / name)


def test_a_file_that_cannot_be_read_at_all_gets_one_message_with_the_commonest_cause():
    result = run_cli("solve", saved(f"53x{EXAMPLE[3:]}\n" + f"{EXAMPLE[1:]}\n" * 50))
    assert (result.returncode, result.stdout) == (2, "")
    [message] = result.stderr.splitlines()
    assert "line 2: 80 cells" in message


def test_such_a_file_is_one_line_among_other_sources():
    answers = validate([EXAMPLE, FILES / "pencilmarks.txt", INKALA])
    assert [str(answer.status) for answer in answers] == ["unique", "invalid", "unique"]


def test_reading_stops_if_no_puzzle_comes(monkeypatch):
    monkeypatch.setattr(text, "_MOST_LINES_BEFORE_PUZZLE", 50)
    assert read("words\n" * 49 + EXAMPLE) == [EXAMPLE]
    assert read("words\n" * 51 + EXAMPLE) == [
        "input: no puzzle in the first 50 lines, so reading stopped"
    ]


def test_a_digit_in_its_own_column_is_no_pencil_mark():
    puzzle = "".join("." * row + str(row + 1) + "." * (8 - row) for row in range(9))
    assert read(puzzle) == [puzzle]


@pytest.mark.parametrize("header", ["1000 4", "1000 2 2", "2\n1000", "1000,4"])
def test_a_count_and_a_size_are_no_puzzle(header):
    grid = pattern(2, 2)
    assert read(f"{header}\n" + f"{' '.join(grid)}\n" * 1000) == [grid] * 1000


def test_minus_one_is_a_blank_and_then_0_is_a_value():
    rows = np.array(numbers_of(EXAMPLE))
    for numbers in np.where(rows, rows, -1), rows - 1:
        assert read(str(numbers)) == read(str(numbers.tolist())) == [EXAMPLE]
        assert read(npy(numbers[None])) == [EXAMPLE]
    assert read(table(EXAMPLE, "\t", "-1")) == [EXAMPLE]


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(CSV),
        bz2.compress(CSV),
        lzma.compress(CSV.decode().encode("utf-16")),
        zipped({"a/": "", "a/b.csv": CSV, "__MACOSX/a/._b.csv": bytes(9), "README": "Hard ones"}),
        zipped({"b.csv.gz": gzip.compress(CSV)}),
        gzip.compress(zipped({"b.csv": CSV})),
        npz(solutions=grids(SOLUTION), ids=np.arange(81), quizzes=grids(EXAMPLE)),
        npz(puzzles=np.array([EXAMPLE], "S"), answers=np.array([SOLUTION])),
    ],
    ids=range(8),
)
def test_a_packed_file_reads_as_what_it_holds(content):
    assert read(content) == [(EXAMPLE, SOLUTION)]


@pytest.mark.parametrize(
    "content", [gzip.compress(CSV), zipped({"a": CSV}), npy(grids(EXAMPLE))], ids=range(3)
)
def test_a_packed_file_may_come_through_a_pipe(content):
    result = subprocess.run([*COMMAND, "validate"], input=content, capture_output=True)
    assert result.stdout.split() == [b"unique"]


def test_a_member_that_is_no_text_is_mentioned():
    note, puzzle = read(zipped({"logo.png": b"\x89PNG\r\n", "a.txt": EXAMPLE}))
    assert note.startswith("input (logo.png): passed over: a picture")
    assert puzzle == EXAMPLE


@pytest.mark.parametrize("dtype", ["i1", ">i8", "f4"])
@pytest.mark.parametrize("shape", [(81,), (9, 9), (1, 81), (1, 9, 9)])
def test_an_array_may_have_any_type_and_shape(dtype, shape):
    assert read(npy(np.asfortranarray(grids(EXAMPLE).astype(dtype).reshape(shape)))) == [EXAMPLE]


def test_a_bad_row_of_a_long_array_keeps_its_place():
    puzzles = grids(EXAMPLE).repeat(4100, axis=0)
    puzzles[4098, 0] = 10
    found = read(npy(puzzles))
    assert "r1c1 holds '10'" in found.pop(4098)
    assert found == [EXAMPLE] * 4099


class MakesAFile:
    def __reduce__(self):
        return Path.touch, (Path("unpickled"),)


@pytest.mark.parametrize("pack", [npy, lambda array: npz(puzzles=array)])
def test_an_array_is_never_unpickled(pack):
    with pytest.raises(InputError, match="pickled objects"):
        read(pack(np.array([MakesAFile()])))
    assert not Path("unpickled").exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(CSV * 99)[:-20], "cannot be unpacked"),
        (zipped({"a": CSV})[:-9], "cannot be unpacked"),
        (npy(grids(EXAMPLE))[:-9], "no readable NumPy array"),
        (npz(puzzles=grids(EXAMPLE, INKALA), solutions=grids(SOLUTION)), "differ in number"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(CSV)))), "more than 3 times"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument"}), "save it as xlsx"),
        (b"%PDF-1.7\n", "a PDF file"),
        (EXAMPLE.encode("utf-16-le"), "UTF-16 with no byte order mark"),
    ],
    ids=range(8),
)
def test_a_damaged_or_foreign_file_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a": data})])
def test_the_limit_is_on_the_unpacked_size(pack, monkeypatch):
    monkeypatch.setattr(containers, "MOST_UNPACKED", 82 * 100)
    assert len(read_puzzles(saved(pack(f"{EXAMPLE}\n".encode() * 100)))) == 100
    with pytest.raises(InputError, match="unpacks to over"):
        read(pack(f"{EXAMPLE}\n".encode() * 101))


def test_utf_8_is_recognised_wherever_its_sample_ends():
    for spaces in range(3):
        content = " " * spaces + f"{EXAMPLE}\n".replace(".", "•") * 400
        assert read(content) == [EXAMPLE] * 400
