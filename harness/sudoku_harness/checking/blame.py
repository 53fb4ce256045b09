"""The one rule to blame for a failure, where the evidence points to one."""

from dataclasses import replace

from sudoku_harness.checking.shrinking import without_each_rule
from sudoku_harness.checking.solver_session import OVERRUNS, CaseRun, SolverSession
from sudoku_harness.verdict import Verdict


def rule_to_blame(session: SolverSession, run: CaseRun) -> tuple[str, str]:
    """A named rule or a kind of marking, and a sentence with the evidence; or two empty strings."""
    fewer = without_each_rule(run.case.rules)
    if run.verdict is Verdict.WRONG and run.case.count >= 0 and run.breaches:
        broken = {breach.constraint for breach in run.breaches}
        blamed = [name for name, rules in fewer.items() if broken.isdisjoint(rules.constraints)]
        evidence = "Its answer keeps every other rule."
    elif len(fewer) == 1 and not session.stated_rules and run.verdict not in OVERRUNS:
        blamed = [
            name
            for name, rules in fewer.items()
            if session.afresh().run(session.solved(replace(run.case, rules=rules))).passed
        ]
        evidence = "It passes the same board without that rule."
    else:
        return "", ""
    return (blamed[0], f"Rule to blame: {blamed[0]}. {evidence}") if blamed else ("", "")
