"""The default suite. Its boards are stored with their answers, so a check need not search for any.

There is a file for each combination of named rules. `tools/suite` in the repository makes them.
"""

import csv
import json
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from sudoku_harness.checking.cases import Case, Group
from sudoku_solvers import BLANK, Rules
from sudoku_solvers.board import board_of

RuleNames = tuple[str, ...]
"""As in `Rules.names`; none for classic Sudoku."""

WITH_OWN_RULES = ("jigsaw", "killer")
"""Each board of these has regions or cages of its own, in a further column."""


def exists(rules: RuleNames) -> bool:
    """It does for all named rules that some 9x9 grid is known to obey together, and for `jigsaw`
    or `killer` alone."""
    return path_of(name_of(rules)).exists()


def groups(rules: RuleNames = ()) -> dict[str, Group]:
    return _stored(name_of(rules), rules)


def deep_boards() -> Group:
    """Classic boards that need a deep or a long search, in the order in which to run them."""
    return _stored("deep", ())["deep"]


def malformed_boards(rules: RuleNames = ()) -> dict[str, object]:
    """What the strict contract has a solver refuse, under the name of each case. The boards are
    nearly full, so that a solver which accepts one is soon done with it."""
    text = groups(() if name_of(rules) in WITH_OWN_RULES else rules)["examples"][2].puzzle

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


def name_of(rules: RuleNames) -> str:
    return "+".join(rules) or "classic"


def path_of(name: str) -> Path:
    return Path(__file__).with_name("boards") / f"{name}.tsv"


@cache
def _stored(name: str, rules: RuleNames) -> dict[str, Group]:
    def case(line: dict[str, str]) -> Case:
        own = Rules.from_record(json.loads(line.get("rules", "{}")), 9, rules)
        return Case(line["puzzle"], line["solution"], own, int(line["solutions"]))

    lines = csv.DictReader(path_of(name).read_text("ascii").splitlines(), delimiter="\t")
    found = {}
    for group, members in groupby(lines, itemgetter("group")):
        cases = {line["case"]: case(line) for line in members}
        found[group] = Group.of(list(cases.values()), group, list(cases))
    return found
