"""From the verdicts of a test to its points."""

from collections import Counter
from itertools import chain

from sudoku_harness.checking import SolverCheck
from sudoku_harness.checking.grades import Mark
from sudoku_harness.grading.assignment import AssignmentTest
from sudoku_harness.verdict import Verdict


def marks_of(test: AssignmentTest, check: SolverCheck | None) -> list[Mark]:
    """`check` is None if there was nothing to run."""
    verdicts = check.verdicts if check else {}

    def mark(name: str, share: float, most: float, cases: list[Verdict]) -> Mark:
        tally = Counter(cases)
        text = ", ".join(f"{tally[each]:,} {each}" for each in Verdict if tally[each])
        score = most if share == 1 else min(most, round(share * most, 2))
        return Mark(name, score, most, _all_ok(cases), text or "not run", test.name, test.is_hidden)

    cases, parts = [*chain(*verdicts.values())], _suite_parts(verdicts)
    if test.is_itemised:
        return [mark(name, _all_ok(its), percent, its) for name, percent, its in parts]
    if not test.is_partial:
        share = float(_all_ok(cases))
    elif test.plan.suite:
        share = sum(percent for _, percent, its in parts if _all_ok(its)) / 100
    else:
        share = cases.count(Verdict.OK) / max(1, len(cases))
    return [mark(test.name, share, test.points, cases)]


def _suite_parts(verdicts: dict[str, list[Verdict]]) -> list[tuple[str, int, list[Verdict]]]:
    """The name, percentage and cases of each part of the default suite. Most of its cases need no
    search, so to count them all alike would reward a solver that has none."""

    def of(*groups: str) -> list[Verdict]:
        return [verdict for group in groups for verdict in verdicts.get(group, [])]

    return [
        ("forced cells", 15, of("edges", "units", "rules")),
        ("guessing", 15, of("guessing")),
        ("search", 55, of("backtracking") + of("examples")[:1]),
        ("whole suite", 15, of(*verdicts)),
    ]


def _all_ok(cases: list[Verdict]) -> bool:
    return set(cases) == {Verdict.OK}
