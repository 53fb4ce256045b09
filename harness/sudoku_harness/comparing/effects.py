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

    table: SetSummary
    solver: str
    option: str
    baseline: OptionValue | None
    value: OptionValue | None
    before: list[Standing]
    after: list[Standing]
    """The solvers with `baseline`, and the partner of each with `value`."""

    @property
    def ratio(self) -> Ratio:
        """The time with `value` over the time with `baseline`."""
        return paired_ratio(self._pooled(self.after), self._pooled(self.before), self.table.samples)

    def _pooled(self, standings: Sequence[Standing]) -> Scores:
        """The geometric mean of several solvers' times on each board."""
        rows = [each.row for each in standings]
        logs = np.log([self.table.scores(row).seconds for row in rows])
        return Scores(np.exp(logs.mean(axis=0)), self.table.solved[rows].all(axis=0))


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
        old, new = ranked_with(baseline), ranked_with(value)
        if shared := [others for others in old if others in new]:
            before, after = [old[each] for each in shared], [new[each] for each in shared]
            yield Effect(table, group, option, baseline, value, before, after)
