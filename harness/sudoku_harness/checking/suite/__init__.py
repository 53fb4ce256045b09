"""The default suite: boards on which any right solver is quick, so that a timeout is a failure.

The classic boards are stored with their answers, and `tools/suite` in the repository makes them.
Those under other rules are made when they are needed. Only the killers are stored too: hardly any
random one gains a solution when digits may repeat in its cages.
"""

import csv
import json
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from sudoku_harness.checking.cases import Case, Group
from sudoku_harness.checking.suite.named_rules import suite_under
from sudoku_harness.errors import InputError
from sudoku_solvers import BLANK, Rules
from sudoku_solvers.board import board_of


@cache
def groups(rules: tuple[str, ...] = ()) -> dict[str, Group]:
    """Raises InputError if no 9x9 grid is found that obeys the rules."""
    if rules in ((), ("killer",)):
        return _stored("killer" if rules else "classic")
    return suite_under(rules)


def cases(rules: tuple[str, ...], *names: str) -> list[Case]:
    """Those of the named groups. There are none under rules that have no suite."""
    try:
        return [case for name in names for case in groups(rules).get(name, ())]
    except InputError:
        return []


def deep_boards() -> Group:
    """Classic boards that need a deep or a long search, in the order in which to run them."""
    return _stored("deep")["deep"]


def malformed_boards(rules: tuple[str, ...] = ()) -> dict[str, object]:
    """What the strict contract has a solver refuse, under the name of each case. The boards are
    nearly full, so that a solver which accepts one is soon done with it."""
    case = groups(rules)["examples"][2]
    text = (groups()["examples"][2] if case.rules.has_own else case).puzzle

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


def path_of(name: str) -> Path:
    return Path(__file__).with_name("boards") / f"{name}.tsv"


@cache
def _stored(name: str) -> dict[str, Group]:
    def case(line: dict[str, str]) -> Case:
        rules = Rules.from_record(json.loads(line.get("rules", "{}")), 9)
        return Case(line["puzzle"], line["solution"], rules, int(line["solutions"]))

    lines = csv.DictReader(path_of(name).read_text("ascii").splitlines(), delimiter="\t")
    found = {}
    for group, members in groupby(lines, itemgetter("group")):
        cases = {line["case"]: case(line) for line in members}
        found[group] = Group.of(list(cases.values()), group, list(cases))
    return found
