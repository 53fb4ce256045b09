import pickle

import pytest

from sudoku_solvers import AllDifferent, Geometry, Marking, Rules, RulesError, Sum

RECORD = {
    "rules": ["diagonal"],
    "regions": "1112122233343444",
    "constraints": [
        {"kind": "cage", "cells": ["r1c1", "r1c2"], "total": 3},
        {"kind": "whisper", "cells": ["r2c1", "r2c2", "r3c2", "r2c1"], "gap": 1},
    ],
}


def test_classic_is_the_units_of_the_geometry_and_nothing_else():
    rules, geometry = Rules.of(6, box=(3, 2)), Geometry.of(6, (3, 2))
    assert rules.is_classic and rules is Rules.classic(geometry) is Rules.of(6, "classic", (3, 2))
    assert tuple(one.cells for one in rules.constraints) == geometry.units
    assert rules.peers == geometry.peers and rules.constraints[8].name == "column 3"


@pytest.mark.parametrize(("size", "record"), [(9, {}), (6, {"box": [3, 2]}), (4, RECORD)])
def test_rules_survive_a_record_and_a_pickle(size, record):
    rules = Rules.from_record(record, size)
    assert rules.to_record() == record and rules.peers
    assert len(pickled := pickle.dumps(rules)) < 600
    assert {rules} == {pickle.loads(pickled)}


def test_the_same_rules_are_equal_however_they_are_written():
    assert Rules.of(9, " Anti-King,diagonal") == Rules.of(9, ["diagonal", "anti-king", "diagonal"])
    assert Rules.of(4, regions="BBBABAAACCCDCDDD") == Rules.of(4, regions=RECORD["regions"])
    assert Rules.from_record(RECORD, 4, "killer,jigsaw") == Rules.from_record(RECORD, 4)


def test_a_description_names_every_rule():
    assert Rules.from_record(RECORD, 4).description == "diagonal, jigsaw, killer, whisper"


def test_a_cage_is_a_group_and_a_sum_and_an_arrow_is_a_sum_with_signs():
    rules = Rules.of(9, markings=[Marking("cage", (0, 1), 3), Marking("arrow", (9, 10, 11))])
    assert rules.constraints[27:] == (
        AllDifferent("the cage at r1c1", (0, 1)),
        Sum("the cage at r1c1", (0, 1), (1, 1), 3),
        Sum("the arrow at r2c1", (9, 10, 11), (-1, 1, 1), 0),
    )


def marking(kind, *cells, **numbers):
    return {"constraints": [{"kind": kind, "cells": list(cells), **numbers}]}


@pytest.mark.parametrize(
    ("record", "complaint"),
    [
        ({"rules": "diagonl"}, "unknown rule 'diagonl'; did you mean diagonal?"),
        ({"rules": 3}, "rules are a list of names"),
        ({"rules": "windoku"}, "windoku needs a 9x9 board, not 4x4"),
        ({"rules": "killer"}, "killer needs cages, and this puzzle has none"),
        ({"rules": "latin", "regions": RECORD["regions"]}, "a latin square has no regions"),
        ({"regions": "AAAB"}, "the regions cover 4 cells, not the board's 16"),
        ({"regions": "AAAAABBBCCCCDDDD"}, "the region 'A' at r1c1 has 5 cells, not 4"),
        ({"regions": [[1]] * 16}, "regions are a character for each cell"),
        ({"constraints": "cage"}, "constraints are a list"),
        ({"constraints": [3]}, 'constraint 1: it needs a "kind" and "cells"'),
        ({"constraints": [{}] * 2001}, "at most 2,000 constraints, not 2,001"),
        (marking("sandwich", "r1c1"), "unknown kind 'sandwich'; choose from different, sum"),
        (marking("cage", "r1c1", total=[3]), "its total cannot be [3]"),
        (marking("cage", [1, 1]), "its cells are a list of names"),
        ({"constraints": [{"kind": "cage", "cells": {"r1c1": 1}}]}, "cells are a list of names"),
        (marking("cage", "r5c1"), "r5c1 is off the 4x4 board"),
        (marking("cage", "a1"), "'a1' is not the name of a cell"),
        (marking("cage", "r1c1", "r1c2", "r1c1"), "the cage at r1c1 has r1c1 twice"),
        (marking("cage", "r1c1", totl=3), "the cage at r1c1 takes no 'totl'"),
        (marking("cage", "r1c1", total="three"), "is a whole number, not 'three'"),
        (marking("cage", "r1c1", "r1c2", "r1c3", "r1c4", "r2c1"), "5 cells that must differ"),
        (marking("sum", "r1c1"), "the sum at r1c1 needs a total"),
        (marking("sum", *["r1c1"] * 101, total=3), "it has 101 cells, and the most is 100"),
        (marking("arrow", "r1c1"), "the arrow at r1c1 needs at least 2 cells"),
    ],
)
def test_bad_rules_get_one_clear_line(record, complaint):
    with pytest.raises(RulesError) as caught:
        Rules.from_record(record, 4)
    assert complaint in str(caught.value) and "\n" not in str(caught.value)


def test_a_marking_that_was_read_before_does_not_excuse_a_bad_one_that_equals_it():
    Rules.from_record(marking("cage", "r1c1", total=1), 4)
    with pytest.raises(RulesError, match="is a whole number, not True"):
        Rules.from_record(marking("cage", "r1c1", total=True), 4)


def test_constraints_that_are_too_large_together_are_refused():
    line = Marking("whisper", (0, 1) * 50, gap=1)
    with pytest.raises(RulesError, match="10,100 cells in all, and the most is 10,000"):
        Rules.of(9, markings=[line] * 101)
    with pytest.raises(RulesError, match="the sums are too large"):
        Rules.of(35, "latin", markings=[Marking("sum", tuple(range(100)), 1800)])


def test_rules_of_another_size_or_box_are_refused():
    with pytest.raises(RulesError, match="the rules are for 4x4, not 9x9"):
        Rules.of(9, Rules.of(4))
    with pytest.raises(RulesError, match="do not have boxes of 3x2"):
        Rules.of(6, Rules.of(6), (3, 2))
