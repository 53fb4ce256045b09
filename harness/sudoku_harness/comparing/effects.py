"""What each option of an experiment does to the time, with the other options held alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sudoku_harness.comparing.schema import OptionValue, Variant, varying_options
from sudoku_harness.comparing.stats import Ratio, Scores, paired_ratio
from sudoku_harness.comparing.summary import SetSummary, Standing, Summary


@dataclass(frozen=True)
class Effect:
    """One value of an option against its first, over the pairs that differ in nothing else."""

    set: str
    solver: str
    option: str
    baseline: OptionValue | None
    value: OptionValue | None
    ratio: Ratio
    """The time with `value` over the time with `baseline`."""
    pairs: list[float]
    """That ratio for each pair. Where they are far apart, the other options change the effect."""
    solved_before: int
    solved_now: int
    boards: int


def find_effects(summary: Summary) -> Iterator[Effect]:
    variants = {each.name: each.variant for each in summary.plan.solvers if each.variant}
    for table in summary.sets:
        for group in dict.fromkeys(each.group for each in variants.values()):
            members = {name: each for name, each in variants.items() if each.group == group}
            for option in varying_options(list(members.values())):
                yield from _effects_of(option, group, members, table)


def _effects_of(
    option: str, group: str, members: dict[str, Variant], table: SetSummary
) -> Iterator[Effect]:
    def ranked_with(value: OptionValue | None) -> dict[frozenset[object], Standing]:
        """By their other options."""
        return {
            frozenset(variant.options.items() - {(option, value)}): standing
            for standing in table.ranked
            if (variant := members.get(standing.solver)) and variant.options.get(option) == value
        }

    baseline, *values = dict.fromkeys(each.options.get(option) for each in members.values())
    for value in values:
        before, now = ranked_with(baseline), ranked_with(value)
        if not (shared := [others for others in before if others in now]):
            continue
        olds, news = [before[each] for each in shared], [now[each] for each in shared]
        yield Effect(
            set=table.name,
            solver=group,
            option=option,
            baseline=baseline,
            value=value,
            ratio=paired_ratio(_pooled(news, table), _pooled(olds, table), table.samples),
            pairs=[table.ratio(new, old).value for new, old in zip(news, olds)],
            solved_before=sum(each.solved for each in olds),
            solved_now=sum(each.solved for each in news),
            boards=len(shared) * table.boards,
        )


def _pooled(standings: Sequence[Standing], table: SetSummary) -> Scores:
    """The geometric mean of several solvers' times on each board."""
    rows = [each.row for each in standings]
    logs = np.log([table.scores(row).seconds for row in rows])
    return Scores(np.exp(logs.mean(axis=0)), table.solved[rows].all(axis=0))
