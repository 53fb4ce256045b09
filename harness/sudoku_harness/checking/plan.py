"""What a check asks of every solver, and the command that asks it again."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from sudoku_harness.checking import deep_search
from sudoku_harness.checking import suite as default_suite
from sudoku_harness.checking.cases import Case, Group
from sudoku_harness.errors import InputError, require_positive
from sudoku_harness.judging.contract import Contract
from sudoku_harness.judging.references import references
from sudoku_harness.puzzles import PuzzleSet, Source, as_argument, read_sources
from sudoku_harness.render.shell import shell_word
from sudoku_harness.runner import Limits, SolverInfo, named_rules
from sudoku_harness.worker.spec import SolverSpec
from sudoku_solvers import Box
from sudoku_solvers.rules import RulesLike

DEFAULT_SUITE = "the default suite"


@dataclass(frozen=True)
class CheckPlan:
    added: dict[str, list[Group]]
    """The user's own puzzles: for each source, a group for each size."""
    sources: tuple[str, ...]
    """Those of the sources that have a name or a path."""
    rules: tuple[str, ...]
    """The named rules of every puzzle."""
    box: Box | None
    alphabet: str | None
    suite: bool
    strict: bool
    any_output: bool
    limits: Limits
    faults: tuple[str, ...]
    max_placements: int | None = None
    adapter: str = ""
    """The adapter's file, as a command is to name it."""
    most_overruns: int | None = None
    """How many cases may go over a limit before the rest are skipped, if not the usual number."""
    deep_seconds: float = deep_search.BUDGET_SECONDS
    is_brief: bool = False
    """Whether to spend little on a timeout: the suite's small boards then come before its example,
    so that the board which times out need not be shrunk."""
    explains: bool = True
    """If not, a failure is only a verdict, and holds nothing of any puzzle or of any output."""

    @staticmethod
    def of(
        puzzles: Source | None = None,
        suite: bool = True,
        strict: bool = False,
        any_output: bool = False,
        timeout: float = Limits.seconds,
        memory: int = Limits.memory_mb,
        box: Box | None = None,
        alphabet: str | None = None,
        rules: RulesLike = None,
        max_placements: int | None = None,
    ) -> "CheckPlan":
        limits = Limits(timeout, memory)
        require_positive("the limit on placements", max_placements)
        if not suite and puzzles is None:
            raise InputError("without the default suite there is nothing to check; add puzzles")
        names = named_rules(rules)
        if suite and not default_suite.exists(names):
            raise InputError(
                f"there is no default suite under {','.join(names)}; add --no-suite, and give "
                "puzzles with -p"
            )
        read = ([], []) if puzzles is None else read_sources(puzzles, box, alphabet, rules)
        by_source, faults = read
        added = {
            " or ".join(each.name for each in sets): [*map(_group_of, sets)] for sets in by_source
        }
        faults += [fault for group in chain(*added.values()) for fault in group.references.faults]
        given = puzzles if isinstance(puzzles, list | tuple) else [puzzles]
        sources = tuple(os.fspath(each) for each in given if isinstance(each, str | os.PathLike))
        settings = names, box, alphabet, suite, strict, any_output, limits
        return CheckPlan(added, sources, *settings, tuple(faults), max_placements)

    @property
    def sets(self) -> list[Group]:
        return [*chain(*self.added.values())]

    @property
    def by_source(self) -> dict[str, list[Group]]:
        if not self.suite:
            return self.added
        groups = default_suite.small_boards_first if self.is_brief else default_suite.groups
        return {DEFAULT_SUITE: [*groups(self.rules).values()]} | self.added

    @property
    def has_deep_search(self) -> bool:
        return self.suite and not self.rules

    def contract(self, info: SolverInfo) -> Contract:
        return Contract(self.strict or info.is_strict, self.any_output)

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

    def command(self, spec: SolverSpec, cases: Sequence[Case] = ()) -> str:
        """What to type to check a solver on just these cases, in order, or else on all."""
        puzzles = [*map(self._as_argument, cases)] or list(self.sources)
        box, alphabet = (None, None) if cases else (self.box, self.alphabet)
        options = {
            "suite": (self.suite and not cases, True),
            "rules": (",".join(self.rules), ""),
            "strict": (self.strict, False),
            "any_output": (self.any_output, False),
            "timeout": (self.limits.seconds, Limits.seconds),
            "memory": (self.limits.memory_mb, Limits.memory_mb),
            "max_placements": (self.max_placements, None),
            "board": (spec.board, None),
            "adapter": (self.adapter, ""),
            "box": (box, None),
            "alphabet": (alphabet, None),
        }
        chosen = {name: value for name, (value, default) in options.items() if value != default}
        if not spec.text:
            settings = ({"puzzles": puzzles} if puzzles else {}) | chosen
            arguments = "".join(f", {name}={value!r}" for name, value in settings.items())
            return f"sudoku_harness.check({spec.entry}{arguments})"
        words = [word for name, value in chosen.items() for word in _option(name, value)]
        words += [word for puzzle in puzzles for word in ("-p", puzzle)]
        return " ".join(map(shell_word, ["sudoku-harness", "check", _argument(spec), *words]))

    def _as_argument(self, case: Case) -> str:
        """Its cells, or a record where the run's rules are not all of its own."""
        rules = case.rules
        is_plain = rules.to_record() == ({"rules": list(self.rules)} if self.rules else {})
        return case.puzzle if is_plain else as_argument(PuzzleSet.of_one(case.puzzle, rules), 0)


def _group_of(puzzles: PuzzleSet) -> Group:
    """A set such as "unsolvable" has a namesake in the default suite."""
    is_taken = puzzles.name in (*default_suite.groups(), "rules", deep_search.GROUP, "malformed")
    name = f"{puzzles.name} (added)" if is_taken else puzzles.name
    return Group.numbered(replace(puzzles, name=name), references(puzzles))


def beside_its_file(command: str, spec: SolverSpec) -> str:
    """A command for a solver's file, as it is typed in that file's own folder."""
    if spec.kind not in ("file", "leetcode"):
        return command
    name = Path(spec.target[0]).name
    local = replace(spec, text=spec.text[max(0, spec.text.rfind(name)) :])
    before, after = (f" check {shell_word(_argument(each))}" for each in (spec, local))
    return command.replace(before, after, 1)


def _argument(spec: SolverSpec) -> str:
    """A file's name must not pass for an option, a home folder or a solver of another kind."""
    is_ambiguous = spec.kind in ("file", "leetcode") and re.match(r"[-~]|[\w-]{2,}:", spec.text)
    return f"./{spec.text}" if is_ambiguous else spec.text


def _option(name: str, value: object) -> list[str]:
    name = name.replace("_", "-")
    match value:
        case bool():
            return [f"--{name}" if value else f"--no-{name}"]
        case (rows, columns):
            return [f"--{name}", f"{rows}x{columns}"]
    return [f"--{name}", str(value).removesuffix(".0")]
