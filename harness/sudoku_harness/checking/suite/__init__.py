"""The default suite. Its answers are stored with it, so a check need not compile a solver."""

import csv
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from sudoku_harness.checking.cases import Case, Group
from sudoku_solvers import BLANK, Geometry
from sudoku_solvers.board import board_of


@cache
def groups() -> dict[str, Group]:
    lines = Path(__file__).with_name("cases.tsv").read_text("utf-8").splitlines()
    found = {}
    for name, members in groupby(csv.DictReader(lines, delimiter="\t"), itemgetter("group")):
        cases = {
            row["case"]: Case(row["puzzle"], row["solution"], Geometry.of(9), int(row["solutions"]))
            for row in members
        }
        found[name] = Group.of(list(cases.values()), name, list(cases))
    return found


def malformed_boards() -> dict[str, object]:
    """What the strict contract has a solver refuse, under the name of each case. The boards are
    nearly full, so that a solver which accepts one is soon done with it."""
    text = groups()["examples"][2].puzzle

    def holding(symbol: object) -> object:
        *rows, last = board_of(text)
        return [*rows, [*last[:-1], symbol]]

    boards = {
        "eight-rows": board_of(text)[:8],
        "short-row": [*board_of(text)[:8], list(text[-9:-1])],
        "unknown-symbol": holding("x"),
        "number-for-a-character": holding(int(text[-1])),
        "clashing-clues": holding(text[-2]),
        "one-shared-row": [[BLANK] * 9] * 9,
        "immutable-rows": list(map(tuple, board_of(text))),
    }
    return {f"malformed/{name}": board for name, board in boards.items()}
