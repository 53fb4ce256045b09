"""What a check asks of every solver."""

import os
from dataclasses import dataclass, replace
from itertools import chain
from random import randrange
from typing import Unpack

from sudoku_harness.checking import deep_search
from sudoku_harness.checking import suite as default_suite
from sudoku_harness.checking.cases import Group, group_of_case
from sudoku_harness.checking.results import GENERATED_CASES
from sudoku_harness.checking.solver_session import Method
from sudoku_harness.errors import InputError, require_positive
from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.references import references
from sudoku_harness.options import Options, Reading, Running, split_options
from sudoku_harness.puzzles import PuzzleSet, Source, read_sources
from sudoku_harness.runner import SolverInfo, named_rules

DEFAULT_SUITE = "the default suite"


@dataclass(frozen=True, kw_only=True)
class CheckPlan:
    added: dict[str, list[Group]]
    """The user's own puzzles: for each source, a group for each size."""
    sources: tuple[str, ...]
    """Those of the sources that have a name or a path."""
    faults: tuple[str, ...]
    suite: bool
    strict: bool
    any_output: bool
    max_placements: int | None
    fuzz: float | None
    """Seconds."""
    seed: int
    running: Running
    reading: Reading

    @staticmethod
    def of(
        puzzles: Source | None = None,
        *,
        suite: bool = True,
        strict: bool = False,
        any_output: bool = False,
        max_placements: int | None = None,
        fuzz: float | None = None,
        seed: int | None = None,
        **options: Unpack[Options],
    ) -> "CheckPlan":
        running, reading = split_options(options)
        require_positive("the limit on placements", max_placements)
        require_positive("the time to fuzz", fuzz)
        if not (suite or fuzz) and puzzles is None:
            raise InputError("without the default suite there is nothing to check; add puzzles")
        names = named_rules(reading.rules)
        if suite:
            default_suite.groups(names)  # Rules that no grid obeys are refused now.
        if seed is None:
            seed = randrange(10**6) if fuzz else 0
        by_source, faults = ([], []) if puzzles is None else read_sources(puzzles, reading)
        added = {
            " or ".join(each.name for each in sets): [*map(_group_of, sets)] for sets in by_source
        }
        faults += [fault for group in chain(*added.values()) for fault in group.references.faults]
        given = puzzles if isinstance(puzzles, list | tuple) else [puzzles]
        if reading.rules is not None:
            reading = replace(reading, rules=",".join(names) or "classic")
        return CheckPlan(
            added=added,
            sources=tuple(os.fspath(each) for each in given if isinstance(each, str | os.PathLike)),
            faults=tuple(faults),
            suite=suite,
            strict=strict,
            any_output=any_output,
            max_placements=max_placements,
            fuzz=fuzz,
            seed=seed,
            running=running,
            reading=reading,
        )

    @property
    def rules(self) -> tuple[str, ...]:
        """The named rules of every puzzle."""
        return named_rules(self.reading.rules)

    @property
    def sets(self) -> list[Group]:
        return [*chain(*self.added.values())]

    @property
    def by_source(self) -> dict[str, list[Group]]:
        stored = {DEFAULT_SUITE: [*default_suite.groups(self.rules).values()]} if self.suite else {}
        return stored | self.added

    @property
    def has_deep_search(self) -> bool:
        return self.suite and not self.rules

    def contract(self, info: SolverInfo) -> Contract:
        return Contract.for_solver(info.abilities.traits, self.strict, self.any_output)

    def methods(self, info: SolverInfo) -> list[Method]:
        """Those that get generated boards, or get the user's puzzles after `solve` has."""
        offered: dict[Method, bool] = {
            "solve": self.suite or bool(self.fuzz),
            "count": info.abilities.counts,
            "solve_many": info.abilities.batches,
        }
        return [method for method, is_offered in offered.items() if is_offered]

    def groups(self, contract: Contract) -> list[Group]:
        """Outside the core contract a solver is not even called: a hang there would use up its
        timeouts, and what it left behind could spoil the next case."""
        groups = [*chain(*self.by_source.values())]
        if not contract.strict:
            groups = [group.with_one_solution() for group in groups]
        return [group for group in groups if group]

    def cases_by_source(self, contract: Contract) -> dict[str, list[str]]:
        """The names of the cases that `groups` gives. A source may be left with none."""
        kept = {group.puzzles.name: group for group in self.groups(contract)}

        def names(group: Group | None) -> list[str]:
            return [group.name(row) for row in range(len(group))] if group else []

        return {
            source: [name for group in groups for name in names(kept.get(group.puzzles.name))]
            for source, groups in self.by_source.items()
        }

    def left_out(self, contract: Contract) -> int:
        """How many of the user's own puzzles are outside the solver's contract."""
        if contract.strict:
            return 0
        return sum(int((group.references.counts != 1).sum()) for group in self.sets)

    def malformed(self, contract: Contract) -> dict[str, object]:
        return default_suite.malformed_boards(self.rules) if self.suite and contract.strict else {}


def _group_of(puzzles: PuzzleSet) -> Group:
    """A set such as "unsolvable" has a namesake in the default suite."""
    cases = deep_search.CASE, *GENERATED_CASES.values(), "rules/", "malformed/"
    is_taken = puzzles.name in (*default_suite.groups(), *map(group_of_case, cases))
    name = f"{puzzles.name} (added)" if is_taken else puzzles.name
    return Group.numbered(replace(puzzles, name=name), references(puzzles))
