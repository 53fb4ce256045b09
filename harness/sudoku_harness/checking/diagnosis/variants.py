"""Solvers that play by other rules than those of the check."""

from collections.abc import Iterator

import numpy as np

from sudoku_harness.checking import suite
from sudoku_harness.checking.diagnosis.evidence import Evidence
from sudoku_harness.checking.diagnosis.search_history import UNIT_KINDS
from sudoku_harness.checking.results import Mistake
from sudoku_harness.checking.suite.named_rules import lone_blanks
from sudoku_harness.judging.faults import breaches
from sudoku_harness.verdict import Verdict
from sudoku_harness.wording import listed
from sudoku_solvers import Constraint, Rules, Sum
from sudoku_solvers.rules.definitions import NAMED_RULES


def ignores_a_rule(evidence: Evidence) -> Mistake | None:
    """Two digits that clash in several constraints got past the checks of them all. So if all that
    is broken belongs to one check, the others are sound."""
    rules = evidence.failure.case.rules
    if rules.is_classic or not evidence.suite_has_its_rules:
        return None
    runs = [run for run in (evidence.failure, *evidence.probes) if run.verdict is Verdict.WRONG]
    broken = {breach.constraint for run in runs for breach in run.breaches}
    if len(runs) < 2 or not evidence.failure.breaches:
        return None
    units = rules.constraints[: len(rules.geometry.units)]
    kinds = {UNIT_KINDS[units.index(one) // rules.size] for one in broken.intersection(units)}
    if not kinds:
        return Mistake(
            "rule-ignored",
            f"Its wrong answers break {listed(_named_parts(broken, rules), 'or')}, and nothing "
            "else. That check is missing, or it leaves out some cells.",
        )
    if len(kinds) == 1 and broken <= set(units):
        return Mistake(
            "unit-check",
            f"Its wrong answers repeat a digit in a {min(kinds)}, and break nothing else. That "
            "check is missing, or leaves out some cells, or loses track of the digits placed.",
        )
    return None


def ignores_part_of_a_cage(evidence: Evidence) -> Mistake | None:
    """A cage has two checks: of its total, and that its digits differ."""
    stated = evidence.session.stated_rules
    if "killer" not in stated or not evidence.failure.breaches:
        return None
    runs = [evidence.failure, *evidence.run_all(suite.cases(stated, "rules"))]
    wrong = [run for run in runs if run.breaches]
    broken = {breach.constraint for run in wrong for breach in run.breaches}
    cages = {frozenset(cage.cells) for run in wrong for cage in run.case.rules.markings}
    are_totals = {isinstance(one, Sum) for one in broken}
    if len(wrong) < 2 or len(are_totals) > 1:
        return None
    if not all(frozenset(one.cells) in cages for one in broken):
        return None
    fault = "miss the total of a cage" if are_totals.pop() else "repeat a digit in a cage"
    return Mistake(
        "rule-ignored",
        f"Its wrong answers {fault}, and break nothing else. That check is missing, or it lets "
        "too much through.",
    )


def applies_another_rule(evidence: Evidence) -> Mistake | None:
    """A solver that is told the rules cannot have one built in by mistake."""
    case = evidence.failure.case
    if evidence.session.worker.info.abilities.takes_rules or not evidence.suite_has_its_rules:
        return None
    if evidence.fills_any_blank:
        return None
    solution = np.array(list(evidence.history.solution), np.uint8)
    for other in _with_one_more_rule(case.rules):
        barred = {cell for breach in breaches(solution, other) for cell in breach.cells}
        easy = lone_blanks(other.names) if barred else []
        if not (easy and evidence.passes(easy)):
            continue
        refused = (twin.leaving([cell]) for cell in barred for twin in case.with_its_mirror())
        if any(evidence.passes([each]) for each in refused):
            continue
        harder = suite.cases(other.names, "edges", "backtracking")
        if harder and evidence.passes(harder):
            option = (
                f"with `--rules {','.join(other.names)}`" if other.names else "without `--rules`"
            )
            return Mistake(
                "other-rules",
                f"It solves {other.description} Sudoku, whose rules this puzzle's solution breaks. "
                f"If that is what it is for, check it {option}.",
            )
    return None


def _named_parts(broken: set[Constraint], rules: Rules) -> Iterator[str]:
    """Such as "the diagonal from r1c9" or, where more of a rule is broken, that rule."""
    for name in rules.names:
        own = broken.intersection(NAMED_RULES[name](rules.geometry))
        if [len(one.cells) for one in own] == [rules.size]:
            yield own.pop().name
        elif own:
            yield f"the {name} rule"


def _with_one_more_rule(rules: Rules) -> Iterator[Rules]:
    """`latin` takes the boxes away, so there it is leaving it out that adds a rule."""
    for name in NAMED_RULES:
        adds_a_rule = name in rules.names if name == "latin" else name not in rules.names
        if adds_a_rule:
            yield Rules.of(9, {name}.symmetric_difference(rules.names))
