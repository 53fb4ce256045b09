"""Make a failing puzzle smaller: fill its blanks, drop its rules, and shorten its markings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from sudoku_harness.checking.cases import Case
from sudoku_harness.checking.generated.random_rules import read_off
from sudoku_solvers import Rules
from sudoku_solvers.board import values_of
from sudoku_solvers.rules.definitions import KINDS

Item = TypeVar("Item")
Failing = Callable[[Case], Case | None]
"""The case with its own answers, if the solver fails it in the same way."""


def shrink(case: Case, failing: Failing, stated: tuple[str, ...] = ()) -> Case:
    """The `stated` rules stay: the solver may have them built in."""
    while True:
        if case.count:
            case = _fewest(case, case.blanks, case.leaving, failing)
        before = case.rules
        if "killer" not in stated:
            case = _fewest(case, before.markings, case.with_markings, failing)
        simpler = (replace(case, rules=rules) for rules in _simpler_rules(case, stated))
        case = next(filter(None, map(failing, simpler)), case)
        if case.rules == before:
            return case


def grow(case: Case, failing: Failing) -> Case:
    """Open blanks, more and more, up to the first failure: for when each failure is costly."""
    blanks, count = case.blanks, 0
    while case.count and count < len(blanks):
        if found := failing(case.leaving(blanks[:count])):
            return found
        count += 1 + count // 2
    return case


def without_each_rule(rules: Rules) -> dict[str, Rules]:
    """For each named rule, each kind of marking, and the regions: the rules without it."""
    fewer = {
        name: replace(rules, names=tuple(other for other in rules.names if other != name))
        for name in rules.names
        if name != "latin"  # It adds no constraint.
    }
    if rules.regions:
        fewer["jigsaw"] = replace(rules, names=("latin", *rules.names), regions=None)
    for kind in dict.fromkeys(marking.kind for marking in rules.markings):
        others = tuple(marking for marking in rules.markings if marking.kind != kind)
        fewer[kind] = replace(rules, markings=others)
    return fewer


def _fewest(
    case: Case, items: Sequence[Item], keeping: Callable[[list[Item]], Case], failing: Failing
) -> Case:
    """Leave out runs of the items, shorter and shorter, until no single one can be spared."""
    kept, run = list(items), len(items)
    while kept:
        before, start = len(kept), 0
        while start < len(kept):
            rest = kept[:start] + kept[start + run :]
            if smaller := failing(keeping(rest)):
                case, kept = smaller, rest
            else:
                start += run
        if run == 1 and len(kept) == before:
            break
        run = (run + 1) // 2
    return case


def _simpler_rules(case: Case, stated: tuple[str, ...]) -> Iterator[Rules]:
    """With a rule less, or with a cell less in one marking."""
    for name, fewer in without_each_rule(case.rules).items():
        if name not in stated and name not in KINDS:
            yield fewer
    markings = case.rules.markings
    for at, marking in enumerate(markings):
        cells = marking.cells
        if "killer" in stated or len(cells) <= KINDS[marking.kind].fewest_cells:
            continue
        for cell in range(len(cells)):
            shorter = replace(marking, cells=cells[:cell] + cells[cell + 1 :])
            if marking.total is not None and case.count:
                shorter = read_off(values_of(case.solution), marking.kind, shorter.cells)
            if len(set(shorter.cells)) == len(shorter.cells):
                yield replace(case.rules, markings=(*markings[:at], shorter, *markings[at + 1 :]))
