"""Puzzles written a row to a line."""

import numpy as np
import pytest

from sudoku_harness import read_puzzles
from tests.puzzles.forms import framed, numbers_of, pattern, read, rows_of, saved, table, thinned
from tests.support import EXAMPLE, INKALA, SOLUTION

HOLLOW = "." * 9 + EXAMPLE[9:36] + "." * 9 + EXAMPLE[45:72] + "." * 9
NARROW = "".join("." + row[1:8] + "." for row in rows_of(EXAMPLE))


def plain(text):
    return "".join(row + "\n" for row in rows_of(text))


def labelled(text):
    rows = (f"{label} | {' '.join(row)}\n" for label, row in zip("ABCDEFGHJ", rows_of(text)))
    return "    1 2 3 4 5 6 7 8 9\n" + "".join(rows)


def indexed(text):
    rows = (f"{index},{row}\n" for index, row in enumerate(table(text).split()))
    return ",0,1,2,3,4,5,6,7,8\n" + "".join(rows)


FORMS = {
    "plain": plain,
    "euler": lambda text: "Grid 01\n" + plain(text.replace(".", "0")),
    "framed": framed,
    "qqwing": lambda text: framed(
        text, " {} {} {} | {} {} {} | {} {} {}", "-------|-------|-------"
    ),
    "simple sudoku": lambda text: framed(text, "|{}{}{}|{}{}{}|{}{}{}|", "*-----------*"),
    "forum": lambda text: "[code]" + framed(text, rule=".-------.-------.-------.") + "[/code]\n",
    "stars": lambda text: framed(text, "{}{}{}!{}{}{}!{}{}{}", "---!---!---"),
    "drawn": lambda text: framed(text, "│ {} {} {} │ {} {} {} │ {} {} {} │", "├───────┼───────┤"),
    "equals": lambda text: framed(text.replace(".", "_"), rule="=" * 25),
    "spaced rule": lambda text: framed(text, "{} {} {} | {} {} {} | {} {} {}", "- " * 11),
    "bands apart": lambda text: framed(text, "{} {} {}  {} {} {}  {} {} {}", ""),
    "double spaced": lambda text: plain(text).replace("\n", "\n\n"),
    "spaces as blanks": lambda text: framed(text.replace(".", " ")),
    "markdown": lambda text: framed(text.replace(".", " "), "| {} " * 9 + "|", "|---" * 9 + "|"),
    "dashes": lambda text: plain(text.replace(".", "-")),
    "dashes, spaced": lambda text: table(text, " ", "-"),
    "dashes, framed": lambda text: framed(text.replace(".", "-")),
    "dashes, compact": lambda t: framed(t.replace(".", "-"), "{}{}{}|{}{}{}|{}{}{}", "-" * 11),
    "stars as blanks": lambda text: plain(text.replace(".", "*")),
    "x as blanks": lambda text: plain(text.replace(".", "X")),
    "underlined": lambda text: "_" * 19 + "\n" + table(text, " ") + "*" * 9 + "\n",
    "quoted in a mail": lambda text: "".join(f"> {row}\n" for row in framed(text).splitlines()),
    "numbered": lambda text: "".join(f"{n}. {row}\n" for n, row in enumerate(rows_of(text), 1)),
    "named rows": lambda text: "".join(f"Row {n}: {row}\n" for n, row in enumerate(rows_of(text))),
    "prose above": lambda text: (
        "the hardest sudoku puzzles\nmade in a single evening\n" + plain(text)
    ),
    "html": lambda text: f"<html><body><pre>\n{framed(text)}</pre></body></html>\n",
    "csv": table,
    "csv, notes": lambda text: table(text, end=",,").replace(",,\n", ",,easy\n", 2),
    "csv, in one field": lambda text: f'1,"{plain(text)[:-1]}"\n',
    "csv, empty": lambda text: table(text, blank=""),
    "csv, trailing": lambda text: table(text, ";", "", ";"),
    "csv, header": lambda text: "c1,c2,c3,c4,c5,c6,c7,c8,c9\n" + table(text),
    "csv, lettered": lambda text: "A,B,C,D,E,F,G,H,I\n" + table(text),
    "csv, indexed": indexed,
    "csv, title": lambda text: "Puzzle,,,,,,,,\n" + table(text, blank=""),
    "csv, margins": lambda text: "Title,,,,,,,,\n,,,,,,,,\n" + table(text) + ",,,,,,,,\n",
    "csv, floats": lambda text: table(text, ".0,", end=".0"),
    "tsv": lambda text: table(text, "\t", ""),
    "labelled": labelled,
    "dated": lambda text: "2024-01-15\n" + plain(text),
    "sections": lambda text: f"#A x\n[Puzzle]\n{plain(text)}[State]\n{plain(SOLUTION)}",
    "python": lambda text: f"board = {[list(row) for row in rows_of(text)]}\n",
    "python, tall": lambda text: f"g = {numbers_of(text)}  # mine\n".replace("], ", "],  # r\n "),
    "python, strings": lambda text: f"grid = {rows_of(text)}\n".replace(" '", "\n'"),
    "printed rows": lambda text: "".join(f"{row}\n" for row in numbers_of(text)),
    "numpy": lambda text: f"{np.array(numbers_of(text))}\n",
    "numpy floats": lambda text: f"{np.array(numbers_of(text), float)}\n",
    "numpy savetxt": lambda text: table(text, ".000000000000000000e+00 ", end=".000e+00"),
    "python, quoted": lambda text: f'grid = """{plain(text)[:-1]}"""\n',
    "leetcode": lambda text: f"Input: board = {numbers_of(text)} Output: none\n",
    "yaml": lambda text: "puzzle:\n" + "".join(f"  - {row}\n" for row in numbers_of(text)),
    "matlab": lambda text: "A = [" + table(text, " ", end=";")[:-2] + "];\n",
    "numpy repr": lambda text: f"{np.array(numbers_of(text), np.uint8)!r}\n",
    "java": lambda text: (
        "int[][] g = {\n{" + table(text, ", ", end="},").replace("\n", "\n{", 8) + "};\n"
    ),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("puzzle", [EXAMPLE, HOLLOW, NARROW, SOLUTION], ids=range(4))
def test_a_grid_is_read_in_any_frame(form, puzzle):
    assert read(FORMS[form](puzzle)) == [puzzle]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("between", ["", "\n"])
def test_grids_may_follow_each_other(form, between):
    puzzles = [EXAMPLE, INKALA, EXAMPLE]
    assert read(between.join(map(FORMS[form], puzzles))) == puzzles


@pytest.mark.parametrize("form", ["plain", "dashes", "csv, empty", "framed"])
def test_a_very_long_run_of_grids_stays_aligned(form):
    assert read((FORMS[form](EXAMPLE) + FORMS[form](HOLLOW)) * 300) == [EXAMPLE, HOLLOW] * 300


def test_dashes_are_frame_unless_other_rows_use_them():
    assert read(framed(EXAMPLE, "{}" * 9, "-" * 9)) == [EXAMPLE]


def test_empty_rows_between_tables_are_no_rows_of_blanks():
    assert read(",,,,,,,,\n".join([table(EXAMPLE, blank="")] * 10)) == [EXAMPLE] * 10


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (2, 4), (2, 5), (3, 4), (4, 4), (5, 5)])
@pytest.mark.parametrize(
    "write", [plain, table, lambda t: table(t, " ", "."), lambda t: table(t, ",", "", ",")]
)
def test_every_size_is_read_with_the_squarest_box(box, write):
    puzzle = thinned(pattern(*box))
    found = read_puzzles(saved(write(puzzle)))
    assert (found.text(0), len(found), found.geometry.box) == (puzzle, 1, box)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda rows: rows[:8], "line 11: 8 rows of 9 cells"),
        (lambda rows: [*rows, rows[0]], "line 11: 10 rows of 9 cells"),
        (lambda rows: [*rows[:3], rows[3][1:], *rows[4:]], "line 14: a row of 8 cells"),
        (lambda rows: [rows[0] + "1", *rows[1:]], "line 11: a row of 10 cells"),
        (lambda rows: ["53x.7....", *rows[1:]], "line 11: r1c3 holds 'x'"),
        (lambda rows: ["x3..7....", *rows[1:]], "line 11: r1c1 holds 'x'"),
    ],
)
def test_a_damaged_grid_is_one_fault_and_spares_its_neighbours(damage, cause):
    damaged = "\n".join(damage(rows_of(EXAMPLE)))
    first, fault, last = read(f"{plain(INKALA)}\n{damaged}\n\n{plain(INKALA)}")
    assert first == last == INKALA
    assert cause in fault


@pytest.mark.parametrize("blank", ["--", "..", "__", "00"])
def test_large_grids_may_have_two_characters_to_a_cell(blank):
    puzzle = "." * 16 + thinned(pattern(4, 4))[16:]
    rows = (" ".join(f"{n:02}" if n else blank for n in row) for row in numbers_of(puzzle))
    assert read("16x16\n" + "\n".join(rows)) == [puzzle]


@pytest.mark.parametrize("row", ["{}   {}", "{},,{}"])
def test_grids_may_stand_side_by_side(row):
    pairs = zip(table(EXAMPLE, row[2]).splitlines(), table(SOLUTION, row[2]).splitlines())
    assert read("\n".join(row.format(*pair) for pair in pairs)) == [EXAMPLE, SOLUTION]


def test_empty_rows_that_may_or_may_not_belong_to_the_grid_are_refused():
    [fault] = read(",,,,,,,,\n" + table("." * 9 + EXAMPLE[9:], blank="") + ",,,,,,,,\n")
    assert "write its blanks as 0" in fault


def test_a_title_that_could_be_a_row_is_mentioned_and_takes_no_line():
    text = "20240115\n" + plain(EXAMPLE)
    assert read(text) == ["input, line 1: took '20240115' for a title", EXAMPLE]
    assert len(read_puzzles(saved(text))) == 1


def test_only_a_puzzle_section_hides_the_sections_after_it():
    assert read(f"[Puzzles]\n{EXAMPLE}\n[Hard]\n{INKALA}") == [EXAMPLE, INKALA]


@pytest.mark.parametrize("end", ["", ","])
def test_a_stray_delimiter_among_empty_fields_is_reported(end):
    [fault] = read("," + table(EXAMPLE, blank="", end=end))
    assert "line 1: " in fault


def test_a_number_too_large_is_named():
    assert "r1c1 holds '15', not a blank or 1 to 9" in read("1" + table(EXAMPLE))[0]


@pytest.mark.parametrize("heading", ["3\n2\n", "3 2\n", "3x2\n", "1\n3 2\n"])
def test_leading_integers_give_the_box(heading):
    assert read_puzzles(saved(heading + plain(pattern(3, 2)))).geometry.box == (3, 2)


@pytest.mark.parametrize("heading", ["1", "3", "9", "9 9", "3 3"])
def test_a_leading_count_size_or_side_may_agree(heading):
    assert read(f"{heading}\n{plain(EXAMPLE)}") == [EXAMPLE]


@pytest.mark.parametrize("heading", ["2", "4 4", "2 3"])
def test_leading_integers_that_fit_nothing_are_reported(heading):
    puzzle, fault = read(f"{heading}\n{plain(EXAMPLE)}")
    assert puzzle == EXAMPLE
    assert f"line 1: {heading} is neither" in fault


def test_a_margin_of_any_height_does_not_cut_the_grid_below_it():
    assert read(",,,,,,,,\n" * 4090 + table(EXAMPLE)) == [EXAMPLE]


def test_a_few_stray_rows_spare_a_grid_that_a_title_follows():
    fault, puzzle = read(f"{plain(INKALA)[:20]}\n{plain(EXAMPLE)}The end\n")
    assert "2 rows of 9 cells" in fault
    assert puzzle == EXAMPLE
