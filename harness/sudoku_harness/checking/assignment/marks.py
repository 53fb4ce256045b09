"""From the verdicts of a test to its points. None are lost for a case that was not judged."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from sudoku_harness.checking.assignment.reading import AssignmentTest
from sudoku_harness.checking.grades import Mark
from sudoku_harness.checking.results import SolverCheck
from sudoku_harness.verdict import Verdict


class _Part(NamedTuple):
    """Cases that earn their share of the points all together, or not at all."""

    name: str
    weight: int
    cases: list[Verdict]


def marks_of(test: AssignmentTest, check: SolverCheck | None) -> list[Mark]:
    """`check` is None if there was nothing to run."""
    verdicts = check.verdicts if check else {}
    failing = _failing_verdicts(test, check)
    if test.plan.suite:
        cases = [*chain(*verdicts.values())]
        if check and check.passed:  # It need not take every size of board.
            cases = [each for each in cases if each is Verdict.OK]
        parts = [*_suite_parts(verdicts), _Part("whole suite", 15, cases)]
    else:
        cases = [each for group in test.plan.sets for each in verdicts.get(group.puzzles.name, [])]
        parts = [_Part("", 1, [each]) for each in cases]

    def mark(name: str, points: float, parts: list[_Part], cases: list[Verdict]) -> Mark:
        tally = Counter(cases)
        text = ", ".join(f"{tally[each]:,} {each}" for each in Verdict if tally[each])
        score = _score(points, parts, failing)
        passed = set(cases) == {Verdict.OK}
        return Mark(name, score, points, passed, text or "not run", test.name, test.is_hidden)

    if test.is_itemised:
        return [mark(part.name, part.weight, [part], part.cases) for part in parts]
    return [
        mark(test.name, test.points, parts if test.is_partial else [_Part("", 1, cases)], cases)
    ]


def _score(points: float, parts: list[_Part], failing: set[Verdict]) -> float | None:
    won = sum(part.weight for part in parts if set(part.cases) == {Verdict.OK})
    lost = sum(part.weight for part in parts if failing.intersection(part.cases))
    if not parts or won + lost < sum(part.weight for part in parts):
        return None
    return min(points, round(points * won / (won + lost), 2)) if lost else points


def _failing_verdicts(test: AssignmentTest, check: SolverCheck | None) -> set[Verdict]:
    """Those that rest on a run that failed."""
    failing = {each for each in Verdict if each.is_failure}
    if check and not lacks_rules(test, check):
        failing.add(Verdict.UNSUPPORTED)  # It did not solve easy boards of that size.
    if check and failing.intersection(check.tally):
        failing.add(Verdict.SKIPPED)  # An easier case had gone over a limit.
    return failing


def lacks_rules(test: AssignmentTest, check: SolverCheck) -> bool:
    """Whether puzzles have regions or cages of their own, which the solver cannot be told."""
    groups = chain(*test.plan.by_source.values())
    has_own = any(rules.has_own for group in groups for rules, _ in group.puzzles.by_rules())
    return has_own and not check.info.abilities.takes_rules


def _suite_parts(verdicts: dict[str, list[Verdict]]) -> list[_Part]:
    """Most of the default suite needs no search, so to count all its cases alike would reward a
    solver that has none. The weights are percentages."""

    def of(*groups: str) -> list[Verdict]:
        return [verdict for group in groups for verdict in verdicts.get(group, [])]

    return [
        _Part("forced cells", 15, of("edges", "units", "rules")),
        _Part("guessing", 15, of("guessing") or of("backtracking")),
        _Part("search", 55, of("backtracking") + of("examples")[:1]),
    ]
