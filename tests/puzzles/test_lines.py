"""One puzzle to a line, in plain text and in tables."""

import pytest

from sudoku_harness import InputError, read_puzzles
from tests.puzzles.forms import pattern, read, rows_of, saved, thinned
from tests.support import EXAMPLE, INKALA, SOLUTION

ZEROS = EXAMPLE.replace(".", "0")
HASH = "3a7bd3e2360a3d29eea436fcfb7e44c735d117c42d1c1835420b6b9942dd4f1b"
SMALL, SMALL_SOLVED = "4.2..21...4..4..", "4123321413422431"
FIELDS = ",".join(ZEROS)


@pytest.mark.parametrize(
    "line",
    [
        *(EXAMPLE.replace(".", blank) for blank in ".0_-*·xX?"),
        f"  {EXAMPLE}  ",
        f"0000183b305c {ZEROS}  1.2",
        f"{HASH} {ZEROS}",
        f"1234567812345678,{EXAMPLE}",
        f"123e4567-e89b-12d3-a456-426614174000,{EXAMPLE}",
        f"#12 {EXAMPLE}",
        f"#N/A,{EXAMPLE}",
        f"12. {EXAMPLE}",
        f"[12] {EXAMPLE}",
        f"{EXAMPLE} # ED=11.9/1.2/1.2, it's hard",
        f"{EXAMPLE}#easy",
        f"{EXAMPLE}\tfrom http://example.org/viewtopic.php?p=10478 (top 3)",
        f"{EXAMPLE}:847",
        f"{EXAMPLE};9.1;Müller;2024-01-15 10:30:00",
        f"Puzzle 3: {EXAMPLE}",
        f'"{EXAMPLE}",',
        f"'{ZEROS}",
        f'="{ZEROS}"',
        f"https://example.org/play?puzzle={ZEROS}&level=3",
        f"[code]{EXAMPLE}[/code]",
        f"| 1 | {EXAMPLE} | easy |",
        EXAMPLE.replace("...", "…"),
        FIELDS,
        FIELDS + ",",
        f"{FIELDS},no solution yet",
        f"easy,{FIELDS},2.5",
        ",".join(EXAMPLE).replace(".", ""),
        " ".join(ZEROS),
        *(mark.join(rows_of(EXAMPLE)) for mark in " /|,"),
        "Easy: " + " ".join(rows_of(EXAMPLE)),
    ],
)
def test_a_puzzle_is_found_whatever_stands_around_it(line):
    assert read(f"{line}\n" * 2) == [EXAMPLE] * 2


@pytest.mark.parametrize(
    "text",
    [
        f"{ZEROS},{SOLUTION}",
        f"{SOLUTION}\t{EXAMPLE}",
        f"{EXAMPLE}:1:{SOLUTION}",
        f"quizzes,solutions\n{ZEROS},{SOLUTION}",
        f"Answer;Rating;Question\n{SOLUTION};1,5;{EXAMPLE}",
        f",puzzle,solution\n0,{ZEROS},{SOLUTION},",
        f"id,clues,solution\n0,{ZEROS},{SOLUTION}",
        f"puzzle,solution,clues,solutions\n{EXAMPLE},{SOLUTION},30,1",
        f'My puzzles, 2024\n\n,,\nsep=,\n"puzzle", "solution"\n,\n"{ZEROS}", "{SOLUTION}"\n,,,\n',
        f'puzzle,solution\n"{FIELDS}","{",".join(SOLUTION)}"',
        f"puzzle,solution,my answer\n{EXAMPLE},{SOLUTION},{SOLUTION}",
        f"{FIELDS},{','.join(SOLUTION)}",
        ",".join(["id", *(f"c{n}" for n in range(162))]) + f"\n7,{FIELDS},{','.join(SOLUTION)}",
    ],
)
def test_a_solution_column_is_found_wherever_it_stands(text):
    assert read(text) == [(EXAMPLE, SOLUTION)]


@pytest.mark.parametrize("names", [range(81), (f"r{n // 9}c{n % 9}" for n in range(81))])
def test_a_header_tells_cells_from_an_index_column(names):
    assert read(",".join(["", *map(str, names)]) + f"\n0,{FIELDS}\n1,{FIELDS}") == [EXAMPLE] * 2


@pytest.mark.parametrize("name", ["c{0}", "r{1}c{2}"])
def test_named_cells_are_read_in_the_order_of_their_names(name):
    columns = [(name.format(cell, *divmod(cell, 9)), digit) for cell, digit in enumerate(ZEROS)]
    names, digits = zip(*sorted(columns, reverse=True))
    assert read(",".join(names) + "\n" + ",".join(digits)) == [EXAMPLE]


def test_empty_rows_of_a_table_are_no_empty_boards():
    assert read("Title" + "," * 80 + "\n" + "," * 80 + f"\n{FIELDS}\n" + "," * 80) == [EXAMPLE]
    assert read(",,,\n" * 4 + f"1,{EXAMPLE},,\n" + ",,,\n" * 4) == [EXAMPLE]


def test_a_wrong_or_unfinished_solution_is_kept_as_given():
    assert read(f"solution,puzzle\n{INKALA},{EXAMPLE}") == [(EXAMPLE, INKALA)]
    unfinished = SOLUTION[:2] + "." + SOLUTION[3:]
    assert read(f"{EXAMPLE},{unfinished}") == [(EXAMPLE, unfinished)]


def test_a_missing_solution_leaves_the_puzzle_without_one():
    assert read(f"puzzle,solution\n{EXAMPLE},\n{EXAMPLE},n/a\n{EXAMPLE}") == [EXAMPLE] * 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (EXAMPLE[:80], "80 cells, but a 9x9 puzzle has 81"),
        (EXAMPLE + "1", "82 cells"),
        (f"{EXAMPLE[:80]},{SOLUTION}", "80 cells"),
        (f"{SOLUTION},{ZEROS[30:]}", "51 cells"),
        (f"{SOLUTION},{EXAMPLE[:40]} {EXAMPLE[41:]}", "40 cells"),
        (f"1234567812345678 {EXAMPLE[:80]}", "80 cells"),
        (f"{EXAMPLE[:40]} {EXAMPLE[41:]}", "cells"),
        (f"0000183b305c {ZEROS[:11]}", "cells"),
        (EXAMPLE[:11], "11 cells"),
        (EXAMPLE[:9], "9 cells"),
        (FIELDS[2:], "80 cells"),
        ("53x" + EXAMPLE[3:], "r1c3 holds 'x'"),
        ("53é" + EXAMPLE[3:], "r1c3 holds 'é'"),
        (EXAMPLE.replace(".", "o"), "r1c3 holds 'o'"),
        ("4.30021E+78", "spreadsheet"),
        ("4,30021E+78;8,64371E+80", "spreadsheet"),
        (f"4.30021E+78,{SOLUTION}", "spreadsheet"),
        (f"{EXAMPLE} {INKALA}", "2 puzzles"),
        ("." * 900, "the largest board is 25x25"),
        ("." * 49, "49 cells"),
    ],
)
@pytest.mark.parametrize("around", [1, 40])
def test_a_bad_line_keeps_its_place_and_names_its_cause(line, cause, around):
    found = read("\n".join([INKALA] * around + [line] + [INKALA] * around))
    fault = found.pop(around)
    assert found == [INKALA] * 2 * around
    assert fault.startswith(f"input, line {around + 1}: ")
    assert cause in fault


@pytest.mark.parametrize("row", [f"2,,{SOLUTION}", "2,n/a,", "2,4300,"])
def test_a_row_with_no_puzzle_is_reported_and_its_solution_does_not_stand_in(row):
    found = read(f"id,puzzle,solution\n1,{EXAMPLE},\n{row}\n3,{EXAMPLE},")
    assert found == [EXAMPLE, "input, line 3: the puzzle's column holds no puzzle", EXAMPLE]


@pytest.mark.parametrize("damaged", [",", "NA,", "650000020004,", "65000 "])
@pytest.mark.parametrize("before", [1, 40])
def test_a_solution_does_not_stand_in_without_a_header_either(damaged, before):
    found = read(f"{EXAMPLE}{damaged[-1]}{SOLUTION}\n" * before + f"{damaged}{SOLUTION}")
    assert "holds no puzzle" in found[before]


def test_a_line_that_is_cut_short_is_set_against_the_size_of_the_one_before():
    assert read(f"{EXAMPLE}\n{INKALA[:30]}")[1].endswith("30 cells, but a 9x9 puzzle has 81")


@pytest.mark.parametrize("mark", ", ")
def test_a_stray_mark_in_a_record_costs_one_line_of_output(mark):
    puzzles = EXAMPLE, INKALA[:40] + mark + INKALA[41:], EXAMPLE
    first, fault, last = read("".join(f'{{"puzzle": "{each}"}}\n' for each in puzzles))
    assert (first, last) == (EXAMPLE, EXAMPLE)
    assert fault.startswith("input, line 2: ")


@pytest.mark.parametrize("label", [HASH[:32], HASH[:40], "123e4567-e89b-12d3-a456-426614174000"])
def test_a_hash_is_neither_a_small_puzzle_nor_its_solution(label):
    puzzles = [SMALL, thinned(pattern(2, 3))]
    assert read("\n".join(f"{label},{puzzle}" for puzzle in puzzles)) == puzzles


def test_a_small_puzzle_that_lost_its_leading_zeros_is_reported():
    assert "12 cells" in read("200040010003;3412213443211243")[0]


def test_comments_and_titles_are_no_puzzles():
    text = f"Hard ones, 2nd ed.\n{'=' * 81}\n{'-' * 81}\n# {INKALA}\n// x\n{EXAMPLE}\n% {INKALA}"
    assert read(text) == [EXAMPLE]


@pytest.mark.parametrize("other", ["hello", "12", "-" * 81, '{"id": 3}'])
def test_text_between_puzzles_is_mentioned_but_is_no_error(other):
    text = f"{EXAMPLE}\n{other}\n{INKALA}\nagain\n"
    assert read(text)[2].startswith("input, line 2: passed over text")
    assert len(read_puzzles(saved(text))) == 2


@pytest.mark.parametrize("count", [2, 1000, 10_000])
def test_a_leading_count_is_checked(count):
    assert read(f"{count}\n" + f"{EXAMPLE}\n" * count) == [EXAMPLE] * count
    *puzzles, fault = read(f"{count + 1}\n" + f"{EXAMPLE}\n" * count)
    assert puzzles == [EXAMPLE] * count
    assert fault.startswith(f"input, line 1: {count + 1} is neither the number of puzzles")


def test_numbers_above_each_puzzle_are_labels():
    assert read(f"1\n{EXAMPLE}\n2\n{INKALA}") == [EXAMPLE, INKALA]


@pytest.mark.parametrize("count", [1, 15, 16, 17, 32, 100])
@pytest.mark.parametrize("line", [SMALL, f"{SMALL} easy", ",".join(SMALL), f"{SMALL}\n"])
def test_lines_of_sixteen_small_symbols_are_4x4s(line, count):
    assert read(f"{line}\n" * count) == [SMALL] * count


def test_sixteen_lines_are_one_16x16_if_any_symbol_exceeds_4():
    lines = [SMALL] * 15 + ["5" + "." * 15]
    assert read("\n".join(lines)) == ["".join(lines)]
    assert read("\n".join([SMALL] * 16), box=(4, 4)) == [SMALL * 16]


def test_a_slip_among_4x4s_costs_one_puzzle():
    found = read("\n".join([SMALL, "5" + SMALL[1:], *[SMALL] * 30, SMALL[1:], SMALL, SMALL]))
    assert [index for index, text in enumerate(found) if text != SMALL] == [1, 32]
    assert len(found) == 35


def test_sizes_may_be_mixed_but_make_no_one_array():
    puzzles = [EXAMPLE, SMALL, thinned(pattern(2, 3)), thinned(pattern(4, 4)), SMALL]
    assert read("\n".join(puzzles)) == puzzles
    with pytest.raises(InputError, match="differ in size"):
        read_puzzles("input")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(encoding, newline):
    text = f"Rätsel;Lösung\n{SMALL};{SMALL_SOLVED};café\n\n{SMALL};{SMALL_SOLVED}"
    assert read(text.replace("\n", newline).encode(encoding)) == [(SMALL, SMALL_SOLVED)] * 2
