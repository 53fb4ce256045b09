"""Write the stored boards again: `python -m tools.suite.build [NAME]...`.

A NAME is that of a file, such as `classic`, `deep` or `diagonal+anti-king`. With none, all are
written. The same code always writes the same boards.
"""

import sys
from itertools import combinations

from sudoku_harness.checking.suite import WITH_OWN_RULES, RuleNames, name_of, path_of
from sudoku_solvers import Rules
from sudoku_solvers.rules.definitions import NAMED_RULES
from tools.suite.boards import Line
from tools.suite.classic import classic_suite
from tools.suite.deep import deep_boards
from tools.suite.own_rules import own_rules_suite
from tools.suite.variants import variant_suite


def every_combination() -> list[RuleNames]:
    counts = range(len(NAMED_RULES) + 1)
    return [names for count in counts for names in combinations(NAMED_RULES, count)]


def table(name: str) -> str:
    """The text of one file. It is empty for rules that no grid was found to obey."""
    if name == "deep":
        lines = list(deep_boards())
    elif name == "classic":
        lines = list(classic_suite())
    elif name in WITH_OWN_RULES:
        lines = list(own_rules_suite(name))
    else:
        lines = list(variant_suite(Rules.of(9, name.split("+"))))
    columns = slice(None if name in WITH_OWN_RULES else -1)
    fields: list[tuple[object, ...]] = [Line._fields, *lines]
    rows = ("\t".join(map(str, line[columns])) + "\n" for line in fields)
    return "".join(rows) if lines else ""


def main(names: list[str]) -> None:
    for name in names or ["deep", *WITH_OWN_RULES, *map(name_of, every_combination())]:
        if text := table(name):
            path_of(name).write_text(text, "ascii", newline="\n")
        print(path_of(name) if text else f"{name}: no grid found", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
