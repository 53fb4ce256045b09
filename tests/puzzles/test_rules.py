"""Puzzles under other rules: named for a run, stated in a record, or in a form from the field."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest

from sudoku_harness import InputError, read_puzzles
from sudoku_harness.puzzles import as_argument, as_records, read_sets
from sudoku_solvers import Marking, Rules
from tests.puzzles.forms import NUMERALS, numbers_of, read, rows_of, saved, table
from tests.support import EXAMPLE, SOLUTION, grids, public_data

SMALL, SMALL_SOLVED, REGIONS = "..43...1.2......", "2143342112344312", "AAABABBBCCDDCCDD"
CAGE = {"kind": "cage", "cells": ["r1c1", "r1c2"], "total": 3}
RECORD = {"puzzle": SMALL, "rules": ["diagonal"], "regions": REGIONS, "constraints": [CAGE]}
RULES = Rules.of(4, "diagonal", regions=REGIONS, markings=[Marking("cage", (0, 1), 3)])
ROWS_AS_CAGES = "j<<<<<<<<" * 9


def latin_square(size):
    """Each row is the first, shifted, with a blank on the diagonal."""
    cells = [(row, col) for row in range(size) for col in range(size)]
    return "".join("." if row == col else NUMERALS[(row + col) % size + 1] for row, col in cells)


def descriptions(content, **options):
    puzzles = read_puzzles(saved(content), **options)
    return [puzzles.rules_of(row).description for row in range(len(puzzles))]


def refusal(content, **options):
    with pytest.raises(InputError) as error:
        read_puzzles(saved(content), **options)
    return str(error.value)


@pytest.mark.parametrize("source", [EXAMPLE, "easy", grids(EXAMPLE), f"{EXAMPLE}\n" * 100])
def test_named_rules_apply_to_every_kind_of_source(source):
    puzzles = read_puzzles(source, rules="anti-king, diagonal")
    assert puzzles.shared_rules == Rules.of(9, "diagonal,anti-king")


def test_named_rules_are_added_to_those_of_a_record_or_a_set():
    both = RULES.with_names("anti-king")
    assert read_puzzles(json.dumps(RECORD), rules="anti-king").shared_rules == both
    assert read_puzzles(read_puzzles(RECORD), rules="anti-king").shared_rules == both


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": "diagonl"}, "did you mean diagonal"),
        ({"rules": "killer"}, "killer needs cages"),
        ({"rules": "latin", "box": (3, 3)}, "has no boxes"),
    ],
)
def test_rules_that_cannot_apply_are_refused(options, cause):
    assert cause in refusal(EXAMPLE, **options)


@pytest.mark.parametrize("size", [4, 5, 6, 7, 16, 25, 29, 35])
@pytest.mark.parametrize(
    "write", [str, table, lambda text: "\n".join(rows_of(text)), lambda text: str(numbers_of(text))]
)
def test_a_latin_square_has_any_size_up_to_35(size, write):
    square = latin_square(size)
    assert read(f"{write(square)}\n" * 2, rules="latin") == [square] * 2
    assert read_puzzles(np.array([numbers_of(square)]), rules="latin").text(0) == square


@pytest.mark.parametrize("count", [1, 25, 60])
def test_lines_of_25_small_symbols_are_5x5_latin_squares(count):
    assert read(f"{latin_square(5)}\n" * count, rules="latin") == [latin_square(5)] * count


def test_a_size_that_only_a_latin_square_has_names_the_rule():
    assert "7x7 Latin square needs --rules latin" in refusal(latin_square(7))


@pytest.mark.parametrize(
    "write",
    [
        lambda records: "\n".join(map(json.dumps, records)),
        lambda records: "\n".join(json.dumps(record, indent=2) for record in records),
        lambda records: json.dumps({"puzzles": records}, indent=1),
        json.dumps,
        str,
    ],
)
def test_each_record_has_its_own_rules(write):
    records = [{"puzzle": SMALL}, RECORD | {"solution": SMALL_SOLVED, "name": "k1"}]
    puzzles = read_puzzles(saved(write(records)))
    assert puzzles.rules == (Rules.of(4), RULES)
    assert np.array_equal(puzzles.solutions[1:], grids(SMALL_SOLVED))


@pytest.mark.parametrize(
    "regions", [rows_of(REGIONS), list(REGIONS), "\n".join(rows_of(REGIONS)), "1112122233443344"]
)
def test_regions_may_be_written_as_a_grid_is(regions):
    assert read_puzzles(json.dumps(RECORD | {"regions": regions})).shared_rules == RULES


def test_what_is_written_is_read_back_from_a_file_or_an_argument():
    records = [RECORD | {"solution": SMALL_SOLVED}, {"puzzle": SMALL}]
    for puzzles in read_puzzles(records), read_puzzles("6x6", (3, 2)).select(slice(2)):
        again = read_puzzles(saved(as_records(puzzles)))
        assert np.array_equal(again, puzzles)
        assert np.array_equal(again.solutions, puzzles.solutions)
        for row in range(2):
            typed = read_puzzles(as_argument(puzzles, row))
            assert typed.shared_rules == again.rules_of(row) == puzzles.rules_of(row)
    assert as_argument(read_puzzles(SMALL), 0) == SMALL


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"variant": "sandwich", "row_sums": [3, 0, 0, 5]}, "unknown rule 'sandwich'"),
        ({"rules": ["diagonal", "renban"]}, "unknown rule 'renban'"),
        ({"type": "Kropki Sudoku"}, "unknown rule 'kropki'"),
        ({"meta": {"variant": "x"}}, "unknown rule 'x'"),
        ({"cages": [{"sum": 3, "cells": [0, 1]}]}, "unknown rule in the field 'cages'"),
        ({"antiKnight": True}, "unknown rule in the field 'antiKnight'"),
        ({"sudokuX": True}, "unknown rule in the field 'sudokuX'"),
        ({"is_x_sudoku": True}, "unknown rule in the field 'is_x_sudoku'"),
        ({"contraints": [CAGE]}, "unknown rule in the field 'contraints'"),
        ({"rulse": ["diagonal"]}, "unknown rule in the field 'rulse'"),
        ({"regoins": REGIONS}, "unknown rule in the field 'regoins'"),
        ({"diagnol": True}, "unknown rule in the field 'diagnol'"),
        ({"windows": True}, "unknown rule in the field 'windows'"),
        ({"killercage": [[0, 1]]}, "unknown rule in the field 'killercage'"),
        ({"dots": [[0, 1]]}, "unknown rule in the field 'dots'"),
        ({"lines": [["R1C1", "R1C2"]]}, "unknown rule in the field 'lines'"),
        ({"paths": [[[0, 0], [0, 1]]]}, "unknown rule in the field 'paths'"),
        ({"odd": "r1c1, r2c2"}, "unknown rule in the field 'odd'"),
        ({"meta": {"extra": [{"cells": [0, 1]}]}}, "unknown rule in the field 'meta'"),
        ({"box": "wide"}, "unknown rule in the field 'box'"),
        ({"areas": numbers_of("1112122233443344")}, "looks like the regions of a jigsaw"),
        ({"regions": "AAAAABBBCCDDCCDD"}, "has 5 cells, not 4"),
        ({"constraints": [CAGE | {"cells": ["r5c1"]}]}, "r5c1 is off the 4x4 board"),
        ({"constraints": [CAGE | {"kind": "renban"}]}, "unknown kind 'renban'"),
    ],
)
def test_a_record_with_bad_or_unknown_rules_is_never_read_as_classic(fields, cause):
    plain = json.dumps({"puzzle": SMALL, "id": 7}) + "\n"
    found = read(plain * 40 + json.dumps({"puzzle": SMALL, "id": 7} | fields) + "\n" + plain)
    assert cause in found.pop(40)
    assert found == [SMALL] * 41


def test_a_kind_and_its_cells_may_be_in_any_case_and_its_number_may_be_text():
    cages = [{"kind": "CAGE", "cells": ["R1C1", "R1C2"], "total": n} for n in (3, "3", 3.0)]
    for cage in cages:
        assert read_puzzles(json.dumps(RECORD | {"constraints": [cage]})).shared_rules == RULES


def test_a_record_in_a_field_of_a_table_keeps_its_rules():
    records = [{"puzzle": "." * 36, "box": box} for box in [[3, 2]] * 40 + [[2, 3]]]
    with Path("input").open("w", newline="") as file:
        csv.writer(file).writerows([("id", "puzzle"), *((7, json.dumps(one)) for one in records)])
    puzzles = read_puzzles("input")
    assert [list(rules.geometry.box) for rules in puzzles.rules] == [one["box"] for one in records]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps({"grid": [[{"value": 1, "given": True}, {}, {}, {}]] * 4}), "'grid' holds no"),
        ("2x2:1b2d3c4d", "a game ID"),
        ("3x3k:zzzc," + "ba__" * 25 + ",12b9a15_9", "a game ID"),
    ],
)
def test_the_forms_of_other_programs_are_refused_with_a_true_cause(content, cause):
    assert cause in refusal(content)


def test_fields_that_state_no_rule_are_passed_over():
    fields = {"variant": "Standard", "type": "easy", "cages": [], "killer": False, "ranking": 3}
    fields |= dict.fromkeys(["clues", "cells", "rating", "version", "variance", "result"], 9)
    fields |= {"comment": "r1c1 is the place to start"}
    assert descriptions(json.dumps({"puzzle": SMALL, "symmetry": "diagonal"} | fields)) == [
        "classic"
    ]


@pytest.mark.parametrize(
    "write",
    [
        lambda names: "id,variant,puzzle\n" + "".join(f"1,{n},{EXAMPLE}\n" for n in names),
        lambda names: "".join(f'{{"rules": "{n}", "puzzle": "{EXAMPLE}"}}\n' for n in names),
        lambda names: "<a>" + "".join(f'<b variant="{n}">{EXAMPLE}</b>' for n in names) + "</a>",
    ],
)
def test_a_field_names_the_rules_of_its_record_alone(write):
    names = ["classic"] * 40 + ["windoku"] * 40 + ["diagonal", "classic"]
    assert descriptions(write(names)) == names


def test_rules_around_a_list_apply_to_all_of_it():
    document = {"rules": "diagonal", "puzzles": [EXAMPLE, EXAMPLE]}
    assert descriptions(json.dumps(document)) == ["diagonal"] * 2


@pytest.mark.parametrize("regions", [REGIONS, "1112122233443344", "0001011122332233"])
@pytest.mark.parametrize("line", ["{0} {1}", "7,{0},{1},{2}", "{0}\t{2}\t{1}"])
def test_a_jigsaw_line_has_regions_and_perhaps_a_solution(line, regions):
    puzzles = read_puzzles(line.format(SMALL, regions, SMALL_SOLVED))
    assert (puzzles.text(0), puzzles.shared_rules) == (SMALL, Rules.of(4, regions=REGIONS))
    assert (puzzles.solutions is not None) == ("{2}" in line)


def test_a_jigsaw_among_many_puzzles_with_solutions_keeps_its_regions():
    lines = [f"{SMALL} {SMALL_SOLVED}\n"] * 40 + [f"{SMALL} 1112122233443344\n"]
    assert descriptions("".join(lines))[-2:] == ["classic", "jigsaw"]


def test_a_wrong_solution_is_no_jigsaw_and_a_damaged_jigsaw_is_not_classic():
    assert descriptions(f"{EXAMPLE} 35{SOLUTION[2:]}") == ["classic"]
    assert "has 5 cells, not 4" in refusal(f"{SMALL} AAAAABBBCCDDCCDD")
    assert "cover 15 cells" in refusal(f"{SMALL} {REGIONS[1:]}")


def test_each_arrow_of_a_short_killer_leads_to_its_cage():
    text = ".v,0<<<<<" + ">j<1<<<<<" + "'^`A<<<<<" + ROWS_AS_CAGES[27:]
    puzzles = read_puzzles(f"{text} {SOLUTION}")
    assert puzzles.shared_rules.markings[:4] == (
        Marking("cage", (0, 1, 2, 9, 10, 11, 18, 19, 20), 45),
        Marking("cage", (3, 4, 5, 6, 7, 8), None),
        Marking("cage", (12, 13, 14, 15, 16, 17), 1),  # Impossible, but that is for a solver.
        Marking("cage", (21, 22, 23, 24, 25, 26), 10),
    )
    assert (puzzles.text(0), puzzles.solutions.tolist()) == ("." * 81, grids(SOLUTION).tolist())


def test_a_short_killer_may_have_only_slanting_arrows():
    puzzles = read_puzzles("j" * 9 + ("j" + "`" * 8) * 8)
    assert puzzles.shared_rules.markings[0] == Marking("cage", tuple(range(0, 81, 10)), 45)


@pytest.mark.parametrize(("flag", "names"), [("d", ("diagonal",)), ("", ())])
def test_sumocue_numbers_its_cages(flag, names):
    numbers = [3 * 256 + 1, 3 * 256 + 1, 3 * 256 + 2, *range(3, 81)]
    rules = read_puzzles(f"3x3:{flag}:k:" + "".join(f"{n}:" for n in numbers)).shared_rules
    assert rules.markings == (Marking("cage", (0, 1), 3), Marking("cage", (2,), 3))
    assert rules.names == names


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("j><" + ROWS_AS_CAGES[3:], "the arrows at r1c2 make a loop"),
        ("j^" + ROWS_AS_CAGES[2:], "the arrow at r1c2 points off the board"),
        ("<" + ROWS_AS_CAGES[1:], "the arrow at r1c1 points off the board"),
        ("j?" + ROWS_AS_CAGES[2:], "r1c2 holds '?'"),
        (ROWS_AS_CAGES[:80], "80 cells, but a killer"),
        ("3x3::k:" + "769:" * 80, "80 numbers"),
        ("3x3::k:769:1025:" + "0:" * 79, "r1c2 gives its cage the total 4, not 3"),
    ],
)
def test_a_damaged_killer_keeps_its_place(line, cause):
    _, fault, _ = read(f"{ROWS_AS_CAGES}\n{line}\n{ROWS_AS_CAGES}")
    assert fault.startswith("input, line 2: ")
    assert cause in fault


@pytest.mark.parametrize("size", [4, 5, 9, 16, 25, 35])
def test_a_pls_file_is_a_latin_square_that_counts_from_0(size):
    square = "." * size + latin_square(size)[size:]
    rows = ["".join(f"{number - 1:4}" for number in row) for row in numbers_of(square)]
    puzzles = read_puzzles(saved("\n".join([f"order {size}", *rows])))
    assert (puzzles.text(0), puzzles.shared_rules) == (square, Rules.of(size, "latin"))


def test_an_order_that_does_not_fit_is_refused_unless_it_is_a_title():
    assert "the order is 5" in refusal("order 5\n" + "0 1 -1 2\n" * 4)
    assert "holds '4'" in refusal("order 4\n" + "0 1 -1 4\n" * 4)
    assert descriptions("Order 9\n" + table(EXAMPLE, " ")) == ["classic"]


@pytest.mark.parametrize(
    ("name", "count", "description"),
    [
        ("16x16_by_share.csv", 180, "classic"),
        ("25x25_by_share.csv", 180, "classic"),
        ("diagonal_9x9.txt", 300, "classic"),
        ("jigsaw_4_to_9.jsonl", 251, "jigsaw"),
        ("jigsaw_9x9.txt", 66, "jigsaw"),
        ("killer_6x6.jsonl", 50, "killer"),
        ("killer_9x9.jsonl", 242, "killer"),
        ("killer_hardest.txt", 14, "killer"),
        ("killer_sumocue.txt", 9, "diagonal, killer"),
        ("killer_tarek.txt", 42, "killer"),
        ("qwh.order5.holes10.pls", 1, "latin"),
        ("qwh.order18.holes120.pls", 1, "latin"),
        ("qwh.order30.holes316.pls", 1, "latin"),
        ("variants.jsonl", 30, "thermo"),
    ],
)
def test_the_public_sets_are_read_with_rules_that_their_solutions_keep(name, count, description):
    path = public_data(f"rules/{name}")
    sets, faults = read_sets(path)
    assert (sum(map(len, sets)), faults) == (count, [])
    assert sets[0].rules_of(0).description == description
    for puzzles in sets:
        answers = path.with_suffix(".solutions")
        solutions = read_puzzles(answers).puzzles if answers.exists() else puzzles.solutions
        assert (solutions is not None) == (answers.exists() or path.suffix == ".jsonl")
        for row in range(len(puzzles)):
            values = puzzles[row] if solutions is None else solutions[row]
            assert not any(
                one.is_broken(bytes(values)) for one in puzzles.rules_of(row).constraints
            )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"puzzle,even\n{SMALL},r1c1 r1c2", "unknown rule in the field 'even'"),
        (f'<game puzzle="{SMALL}" even="r1c1"/>', "unknown rule in the field 'even'"),
        (f"<game><puzzle>{SMALL}</puzzle><rules>diagonal</rules></game>", "<rules> states a rule"),
        (f'<game><puzzle>{SMALL}</puzzle><cage total="3"/></game>', "<cage> states a rule"),
        (f"<game><puzzle>{SMALL}</puzzle><odd>r1c1</odd></game>", "<odd> states a rule"),
    ],
)
def test_a_rule_in_a_table_or_in_xml_is_never_dropped(text, cause):
    [fault] = read(text)
    assert cause in fault


def test_xml_elements_that_state_no_rule_are_passed_over():
    others = "<type>easy</type><variant>classic</variant><cages/>"
    assert read(f"<game><puzzle>{SMALL}</puzzle>{others}</game>") == [SMALL]
