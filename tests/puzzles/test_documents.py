"""JSON, XML and workbooks."""

import io
import json
import zipfile

import openpyxl
import pytest

from sudoku_harness import InputError
from sudoku_harness.puzzles.reader import literals, streams, workbooks
from tests.puzzles.forms import framed, numbers_of, pattern, peak_memory, read, rows_of, thinned
from tests.support import EXAMPLE, INKALA, SOLUTION

SHAPES = {
    "string": str,
    "rows": rows_of,
    "numbers": numbers_of,
    "characters": lambda text: [list(row) for row in rows_of(text)],
    "flat": lambda text: [number for row in numbers_of(text) for number in row],
    "nulls": lambda text: [[number or None for number in row] for row in numbers_of(text)],
    "floats": lambda text: [[float(number) for number in row] for row in numbers_of(text)],
    "drawn": framed,
}


def workbook(*sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


@pytest.fixture(params=["parsed whole", "item by item"])
def any_length(request, monkeypatch):
    if request.param == "item by item":
        monkeypatch.setattr(literals, "_LONG", 1500)


@pytest.mark.usefixtures("any_length")
@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
@pytest.mark.parametrize("indent", [None, 2])
def test_json_holds_puzzles_in_any_shape(shape, indent):
    def dumped(value):
        return read(json.dumps(value, indent=indent))

    puzzle, other, solution = map(shape, (EXAMPLE, INKALA, SOLUTION))
    record = {"id": 1234123412341234, "solution": solution, "note": "[{", "puzzle": puzzle}
    assert dumped([puzzle, other]) == dumped({"a": puzzle, "b": other}) == [EXAMPLE, INKALA]
    assert dumped({"newboard": {"grids": [record] * 9}}) == [(EXAMPLE, SOLUTION)] * 9
    assert dumped({"puzzles": [puzzle], "solutions": [solution]}) == [(EXAMPLE, SOLUTION)]
    assert dumped([[puzzle, solution]]) == [(EXAMPLE, SOLUTION)]


@pytest.mark.parametrize("shape", [str, numbers_of])
def test_json_lines_survive_a_record_that_was_cut_short(shape):
    line = json.dumps({"solution": shape(SOLUTION), "puzzle": shape(EXAMPLE)}) + "\n"
    found = read(line * 40 + line[:-30] + "\n" + line * 40 + line[:-30])
    assert "line 82: not valid JSON" in found.pop()
    assert "line 41: not valid JSON" in found.pop(40)
    assert found == [(EXAMPLE, SOLUTION)] * 80


@pytest.mark.usefixtures("any_length")
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (EXAMPLE[:80], "item 2: 80 cells"),
        (None, "item 2: no puzzle"),
        ("530", "item 2: no puzzle"),
        ({"puzzle": None, "solution": SOLUTION}, "item 2: 'puzzle' holds no puzzle"),
        ({"puzzle": "530"}, "item 2: 'puzzle' holds no puzzle"),
        (numbers_of(EXAMPLE)[:8], "item 2: 8 rows of 9 cells"),
        ([[-2] * 9] * 9, "item 2: r1c1 holds '-2'"),
    ],
)
def test_a_bad_item_keeps_its_place(bad, cause):
    first, fault, last = read(json.dumps([INKALA, bad, INKALA]))
    assert first == last == INKALA
    assert cause in fault


@pytest.mark.parametrize(
    "damage", [lambda text: text[:-1], lambda text: text.replace("},", "}", 1)]
)
def test_a_long_list_that_is_damaged_is_refused(damage):
    [fault] = read(damage(json.dumps([{"puzzle": EXAMPLE}] * 2000)))
    assert "not valid JSON" in fault


def test_a_list_of_mostly_other_things_gets_one_fault():
    fault, *puzzles = read(json.dumps([EXAMPLE, INKALA] + [[]] * 2000))
    assert "most of this list's 2,002 items are no puzzles" in fault
    assert puzzles == [EXAMPLE, INKALA]


@pytest.mark.parametrize("item", [EXAMPLE, 10**70])
def test_a_long_list_has_a_limit(item, monkeypatch):
    monkeypatch.setattr(literals, "MOST_ITEMS", 1000)
    monkeypatch.setattr(literals, "_MOST_PYTHON_MARKS", 1000)
    assert "a list of over 1,000 items" in read(json.dumps([item] * 1001))[0]


@pytest.mark.parametrize("item", [numbers_of(EXAMPLE), {"puzzle": numbers_of(EXAMPLE)}, [[]] * 20])
def test_a_long_list_takes_memory_in_proportion_to_its_text(item, monkeypatch):
    monkeypatch.setattr(streams, "_BLOCK", 1 << 15)
    monkeypatch.setattr(literals, "_LONG", 1 << 12)
    text = json.dumps({"puzzles": [EXAMPLE, EXAMPLE] + [item] * 1000})
    read(EXAMPLE)  # Imports do not count.
    assert peak_memory(lambda: read(text)) < 9 * len(text)


def test_a_saved_game_is_one_puzzle():
    mask = [[int(number > 0) for number in row] for row in numbers_of(EXAMPLE)]
    game = {"puzzle": EXAMPLE, "current": "534" + EXAMPLE[3:], "fixed": mask, "solution": SOLUTION}
    assert read(json.dumps(game)) == [(EXAMPLE, SOLUTION)]


@pytest.mark.parametrize("between", ["", ", ", "; other = ", " Output: "])
def test_documents_may_share_a_line(between):
    assert read(between.join(str(numbers_of(p)) for p in (EXAMPLE, INKALA))) == [EXAMPLE, INKALA]


@pytest.mark.parametrize("depth", [100, 100_000])
@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}"), ("<a>", "</a>")])
def test_deep_nesting_is_refused(opening, closing, depth):
    [fault] = read(opening * depth + "1" + closing * depth)
    assert "nested more than 64 deep" in fault


@pytest.mark.parametrize("between", ["", "\n"])
def test_opensudoku_games_are_read(between):
    games = [f"<game data='{data}'/>" for data in (EXAMPLE, "12", INKALA.replace(".", "0"))]
    parts = [
        '<?xml version="1.0" encoding="UTF-16"?>',
        "<opensudoku>",
        "<created>2009-09-16</created>",
    ]
    text = between.join([*parts, f"<!-- {SOLUTION} -->", *games, "</opensudoku>"])
    first, fault, last = read(text.encode("utf-16"))
    assert (first, last) == (EXAMPLE, INKALA)
    assert f"line {6 if between else 1}: this game's data is no puzzle" in fault


def test_a_saved_opensudoku_game_is_its_clues_without_the_moves():
    cells = [f"{value}|1,2,|{int(clue == '.')}|" for clue, value in zip(EXAMPLE, SOLUTION)]
    assert read(f'<game data="version: 1&#10;{"".join(cells)}"/>') == [EXAMPLE]


def test_xml_elements_pair_a_puzzle_with_its_solution():
    game = f"<game><solution>{SOLUTION}</solution><puzzle>{EXAMPLE}</puzzle></game>"
    assert read(f"<games>{game * 2}</games>") == [(EXAMPLE, SOLUTION)] * 2


def test_broken_xml_gives_what_came_before():
    assert read(f"<games>\n<game data='{EXAMPLE}'/>\n<game da") == [
        EXAMPLE,
        "input, line 3: not valid XML: unclosed token",
    ]


def test_xml_entities_are_refused():
    assert "entities" in read('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>')[0]


@pytest.mark.parametrize(
    "puzzle", [EXAMPLE, EXAMPLE[:72] + "." * 9, "".join(row[:8] + "." for row in rows_of(EXAMPLE))]
)
def test_a_sheet_holds_a_grid_whose_edges_may_be_empty(puzzle):
    assert read(workbook(SHAPES["nulls"](puzzle))) == [puzzle]


def test_every_sheet_is_read_wherever_its_table_starts():
    moved = [["Monday's puzzle"], [], *([None, None, *row] for row in SHAPES["nulls"](INKALA))]
    listed = [["puzzle", "solution"], [EXAMPLE, SOLUTION], [int("4" * 79), None]]
    first, second, fault = read(workbook([["Notes"]], moved, listed))
    assert (first, second) == (INKALA, (EXAMPLE, SOLUTION))
    assert fault.startswith("input (Sheet3), line 3: 4.44444E+78")


def test_a_sheet_may_hold_a_grid_beside_its_solution():
    rows = zip(SHAPES["nulls"](EXAMPLE), numbers_of(SOLUTION))
    assert read(workbook([[*left, None, *right] for left, right in rows])) == [EXAMPLE, SOLUTION]


def test_a_grid_whose_place_on_the_sheet_is_in_doubt_is_refused():
    rows = SHAPES["nulls"](EXAMPLE[:72] + "." * 9)
    [fault] = read(workbook([[], *([None, *row] for row in rows)]))
    assert "write its blanks as 0" in fault


def with_sheet(rows):
    """A workbook whose sheet is this XML, as no spreadsheet would write it."""
    content = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook())) as model,
        zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in model.namelist():
            archive.writestr(name, model.read(name).replace(b"<sheetData>", b"<sheetData>" + rows))
    return content.getvalue()


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (lambda: b" " * (4 << 20), "over 4 MB"),
        (lambda: b"<row>" + b"<c/>" * 600_000 + b"</row>", "a row far wider"),
        (lambda: b'<row r="1"><c r="BAA1"/></row><row r="900000"/>', "over 10,000,000 cells"),
        (lambda: b"<row><c", "no readable xlsx workbook"),
    ],
    ids=["bytes", "row", "area", "damaged"],
)
def test_a_workbook_past_a_limit_is_refused(rows, cause, monkeypatch):
    monkeypatch.setattr(workbooks, "MOST_BYTES", 4 << 20)
    with pytest.raises(InputError, match=cause):
        read(with_sheet(rows()))


def test_sixteen_lists_of_sixteen_are_one_puzzle_or_sixteen_by_their_numbers():
    large, small = thinned(pattern(4, 4)), thinned(pattern(2, 2))
    cells = [number for row in numbers_of(small) for number in row]
    assert read(json.dumps(numbers_of(large))) == [large]
    assert read(json.dumps([cells] * 16)) == [small] * 16


def test_nan_is_a_blank_in_json_as_python_writes_it():
    rows = [[number or float("nan") for number in row] for row in numbers_of(EXAMPLE)]
    record = {"puzzle": rows, "note": 'a "NaN"', "rating": float("inf"), "seen": True}
    assert read(json.dumps(record)) == [EXAMPLE]


def test_a_slip_in_json_is_reported_on_its_line():
    text = json.dumps({"by": "Zoë" * 9, "puzzles": [EXAMPLE] * 3}, indent=1, ensure_ascii=False)
    [fault] = read(text.replace('",\n  "', '":\n  "', 1))
    assert fault == "input, line 4: not valid JSON: expected ',' or ']'"
