"""Figures and settings in words, the same in every view."""

import math

from sudoku_harness.comparing.results import SolverResults
from sudoku_harness.comparing.schema import Machine, Profile, RunPlan
from sudoku_harness.comparing.stats import MARGIN, Ratio
from sudoku_harness.comparing.store import run_name
from sudoku_harness.comparing.summary import SetSummary, Standing, Summary
from sudoku_harness.render.text import duration, three_digits
from sudoku_harness.verdict import Verdict
from sudoku_harness.wording import listed, plural
from sudoku_solvers import solver_names

NOTHING = "–"
BOUND, SCORE = "≥", "†"
"""The marks of a ratio that rests on unsolved boards, and so is not a speed."""


def percent(share: float) -> str:
    """Rounded down, so that 100% means all."""
    return f"{math.floor(round(share * 1000, 6)) / 10:g}%"


def median_of(standing: Standing, limit: float) -> str:
    if math.isfinite(standing.median):
        return duration(standing.median)
    # With exactly half solved, the median lies between the slowest of them and the limit.
    only_timeouts = standing.verdicts.keys() <= {Verdict.OK, Verdict.TIMEOUT}
    if only_timeouts and 2 * standing.solved < standing.attempts:
        return f">{duration(limit)}"
    return NOTHING


def bound_of(standing: Standing) -> float | None:
    """How many times as long as the best it takes at least, where that says anything."""
    return standing.at_least if standing.at_least and standing.at_least > 1 + MARGIN else None


def marked(text: str, ratio: Ratio) -> str:
    return text + SCORE if ratio.is_score else text


def interval(ratio: Ratio) -> str:
    if ratio.low == ratio.high == 1:
        return ""
    if ratio.high > 1000 * ratio.low:
        return "too few puzzles"
    return marked(f"{factor(ratio.low)} to {factor(ratio.high)}", ratio)


def factor(value: float) -> str:
    """A small one keeps two digits, and is never "0.00"."""
    if value >= 0.1:
        return three_digits(value)
    decimals = 1 - math.floor(math.log10(value))
    return f"{value:.{decimals}f}"


def times(value: float) -> str:
    return f"{factor(value)}×"


def at_least_one(ratio: Ratio) -> Ratio:
    return ratio if ratio.value >= 1 else ratio.inverse()


def size_of_change(ratio: Ratio) -> str:
    """A new time over an old one, always as a factor above 1: "381 times faster"."""
    size = times(at_least_one(ratio).value)
    if size == times(1):
        return marked(size, ratio)
    if ratio.is_score:
        return f"{size} {'worse' if ratio.value >= 1 else 'better'} score"
    return f"{size} {'slower' if ratio.value >= 1 else 'faster'}"


def kind_of(table: SetSummary) -> str:
    """Its size and rules: "9x9 killer"."""
    return f"{table.header.size}x{table.header.size} {table.header.rules}"


def describe_set(table: SetSummary, plan: RunPlan) -> str:
    """What was run: "9x9 classic, 12 of 100 puzzles, as given"."""
    header = table.header
    part = f"{table.puzzles:,} of " if table.puzzles < header.available else ""
    words = [kind_of(table), part + plural(header.available, "puzzle")]
    words.append("as given" if header.as_given else "random isomorphs")
    if table.boards > table.puzzles:
        words.append(f"{table.boards:,} boards in {table.rounds.max() + 1} rounds")
    return ", ".join(filter(None, [*words, describe_task(plan)]))


def describe_task(plan: RunPlan) -> str:
    """Empty if it is the usual one."""
    if plan.task == "unique":
        return "telling none, one and several solutions apart"
    return f"counting up to {plural(plan.limit, 'solution')}" if plan.limit else ""


def describe_run(summary: Summary) -> str:
    load = f", at a load of {summary.load:.1f} for each CPU" if summary.load else ""
    return f"{run_name(summary.path)} (begun {summary.plan.started[:16].replace('T', ' ')}{load})"


def describe_machine(machine: Machine) -> str:
    return (
        f"{machine.cpu}, {plural(machine.cores, 'core')}; {machine.system}; {machine.python}; "
        f"sudoku-harness {machine.harness}"
    )


def describe_limits(plan: RunPlan) -> str:
    """What each solver had: "2.00 s a board, 2,048 MB and 1 thread"."""
    limits = f"{duration(plan.timeout)} a board", f"{plan.memory_mb:,} MB"
    variables = f", with {listed(plan.env)} passed on" if plan.env else ""
    return listed([*limits, plural(plan.threads, "thread")]) + variables


def libraries_of(profile: Profile) -> str:
    return ", ".join(f"{name} {version}" for name, version in profile.libraries.items())


def users_solvers(summary: Summary) -> list[SolverResults]:
    """Those in which the harness chose the function to call, as it may have chosen wrongly."""
    installed = set(solver_names())
    return [each for each in summary.solvers if each.identity.text.split(":")[0] not in installed]
