"""Sources of every kind, the limits, and properties that hold for any puzzle."""

import csv
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sudoku_harness import InputError, read_puzzles
from sudoku_harness.options import Reading
from sudoku_harness.puzzles import as_lines, built_in_set, read_sets, read_sources
from sudoku_harness.puzzles.reader import excerpts
from sudoku_solvers.board import board_of
from tests.puzzles.forms import NUMERALS, numbers_of, pattern, read, rows_of, saved, table
from tests.support import EXAMPLE, INKALA, SOLUTION, grids, public_data

in_one_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.mark.parametrize(
    "source",
    [
        EXAMPLE,
        EXAMPLE.replace(".", "-"),
        "/".join(rows_of(EXAMPLE)),
        table(EXAMPLE),
        rows_of(EXAMPLE),
        board_of(EXAMPLE),
        numbers_of(EXAMPLE),
        [numbers_of(EXAMPLE)],
        list(EXAMPLE),
        [EXAMPLE],
        grids(EXAMPLE),
        grids(EXAMPLE)[0],
        list(grids(EXAMPLE)),
        np.array(numbers_of(EXAMPLE)),
        np.array([numbers_of(EXAMPLE)]),
        np.array(numbers_of(EXAMPLE), float),
        np.array(board_of(EXAMPLE)),
        np.array([EXAMPLE]),
    ],
    ids=lambda source: type(source).__name__,
)
def test_a_puzzle_may_be_text_a_board_or_an_array(source):
    puzzles = read_puzzles(source)
    assert (puzzles.puzzles.dtype, puzzles.puzzles.tolist()) == (np.uint8, grids(EXAMPLE).tolist())


def test_a_data_frame_keeps_its_solution_column_even_if_that_is_wrong():
    found = read_puzzles(pd.DataFrame({"id": [7], "solution": [SOLUTION], "puzzle": [INKALA]}))
    assert np.array_equal([found.puzzles, found.solutions], [grids(INKALA), grids(SOLUTION)])


def test_a_list_of_puzzles_is_one_set():
    [puzzles], _ = read_sets([EXAMPLE, INKALA] * 50)
    assert np.array_equal(puzzles, grids(EXAMPLE, INKALA)[[0, 1] * 50])


def test_sixteen_rows_of_an_array_are_one_16x16_if_any_value_exceeds_4():
    assert read_puzzles(np.array(numbers_of(pattern(4, 4)))).puzzles.shape == (1, 256)
    assert read_puzzles(grids(*[pattern(2, 2)] * 16)).puzzles.shape == (16, 16)


def test_a_built_in_set_is_read_by_name_unless_a_file_has_it():
    assert read_puzzles("traps").keep_order
    assert np.array_equal(read_puzzles("easy"), built_in_set("easy"))
    saved(EXAMPLE, "easy")
    assert len(read_puzzles("easy")) == 1


def test_sets_get_distinct_names_and_faults_do_not_stop_them():
    path = saved(f"{EXAMPLE}\n{EXAMPLE[1:]}\n{pattern(2, 3)}", "mixed.txt")
    sets, faults = read_sets([path.resolve(), "4x4", "4x4"])
    assert [s.name for s in sets] == ["mixed.txt (9x9)", "mixed.txt (6x6)", "4x4", "4x4#2"]
    assert list(map(len, read_sources([path, "4x4"])[0])) == [2, 1]
    assert faults == [f"{path.resolve()}, line 2: 80 cells, but a 9x9 puzzle has 81"]
    with pytest.raises(InputError, match="line 2: 80 cells"):
        read_puzzles(path)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("missing.txt", "no such file"),
        ("data/2024-01-15-0001", "no such file"),
        (Path("easy"), "no such file"),
        ("esay", "did you mean easy"),
        (".", "is a folder"),
        (EXAMPLE[:80], "80 cells"),
        (None, "type NoneType"),
        ([], "no puzzles"),
        (np.full((2, 81), 10), "r1c1 holds '10'"),
        (np.zeros((2, 80), int), "80 cells"),
        (numbers_of(EXAMPLE)[:8], "8 rows of 9 cells"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_source_is_refused_with_its_cause(source, cause):
    with pytest.raises(InputError, match=cause):
        read_puzzles(source)


@pytest.mark.parametrize("box", [(2, 3), (1, 9), (0, 0), (9, 9)])
@pytest.mark.parametrize("source", [EXAMPLE, "easy"])
def test_a_box_that_does_not_fit_is_refused(source, box):
    with pytest.raises(InputError, match=f"boxes of {box[0]}x{box[1]}"):
        read_puzzles(source, box)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no puzzle found"),
        (b"puzzle,solution\n", "no puzzle found"),
        (b"Dear reader,\nthere is nothing here.\n", "no puzzle found"),
        (bytes(range(256)) + bytes(9), "not text"),
    ],
    ids=range(4),
)
def test_a_file_without_puzzles_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_long_lines_are_refused():
    assert "may have 65,536" in read("1" * 100_000 + f"\n{EXAMPLE}")[0]
    with pytest.raises(InputError, match="line 2: a line or document is over 64 MB"):
        read(f"{EXAMPLE}\n" + "1" * (excerpts.MOST_CHARACTERS + 1))


@st.composite
def puzzle_lists(draw):
    """Any cells at all, with the largest value and a blank in each puzzle, as real ones have."""
    size = draw(st.sampled_from([4, 6, 8, 9, 12, 16, 25]))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    values = random.integers(1, size + 1, (draw(st.integers(1, 40 if size < 12 else 3)), size**2))
    values[random.random(values.shape) < draw(st.floats(0, 0.8))] = 0
    for row in values:
        row[random.choice(size**2, 2, replace=False)] = size, 0
    return ["".join(NUMERALS[value] for value in row).replace("0", ".") for row in values]


WRITERS = [
    lambda puzzles: as_lines(grids(*puzzles)),
    lambda puzzles: "\r\n".join(puzzles).lower().encode("utf-16"),
    lambda puzzles: "\n".join(f"{n} {p.replace('.', '0')} 7.2" for n, p in enumerate(puzzles)),
    lambda puzzles: "id;puzzle\n" + "\n".join(f"{n};{p}" for n, p in enumerate(puzzles)),
    lambda puzzles: "\n\n".join("\n".join(rows_of(p.replace(".", "_"))) for p in puzzles),
    lambda puzzles: "".join(f"Grid {n}\n{table(p, ' ')}" for n, p in enumerate(puzzles)),
    lambda puzzles: "\n".join(table(p, ",", "") for p in puzzles),
    lambda puzzles: "\n".join(table(p).replace("\n", ",")[:-1] for p in puzzles),
    lambda puzzles: json.dumps(list(map(numbers_of, puzzles))),
    lambda puzzles: "\n".join(json.dumps({"puzzle": p}) for p in puzzles),
]


@pytest.mark.parametrize("write", WRITERS)
@in_one_folder
@given(puzzles=puzzle_lists())
def test_what_is_written_is_read_back(write, puzzles):
    assert read(write(puzzles)) == puzzles


@settings(in_one_folder, max_examples=200)
@given(st.text("0123456789.-AG_ ,;|\t\n\n[]{}\"'<>#:=é", max_size=300))
def test_any_text_gives_puzzles_faults_or_a_refusal(noise):
    try:
        found = read(noise)
    except InputError as error:
        found = [str(error)]
    assert found


def test_every_public_format_gives_its_stated_puzzles():
    with public_data("formats/expected.tsv").open() as file:
        expected = list(csv.DictReader(file, delimiter="\t"))
    for row in expected:
        box = tuple(map(int, row["options"].split()[1].split("x"))) if row["options"] else None
        [puzzles], faults = read_sets(public_data(f"formats/{row['file']}"), Reading(box=box))
        assert (len(puzzles), puzzles.text(0)) == (int(row["puzzles"]), row["first puzzle"])
        assert len(faults) == row["file"].startswith("hodoku")


def test_every_public_set_gives_its_stated_count():
    with public_data("SOURCES.tsv").open() as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        stated = {row["file"]: int(row["puzzles"]) for row in rows if row["file"][:4] == "sets"}
    assert {name: len(read_puzzles(public_data(name))) for name in stated} == stated


def test_the_public_file_that_a_spreadsheet_damaged_is_refused():
    with pytest.raises(InputError, match=r"line 2: 4.30021E\+78 .*spreadsheet.*nor could anything"):
        read_puzzles(public_data("formats/csv_spreadsheet_damaged.csv"))
