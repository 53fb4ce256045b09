"""What a check asks of every solver, and the command that asks it again."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from os import PathLike, fspath

from sudoku_harness.checking.cases import Case, Group
from sudoku_harness.checking.suite import default_suite, groups, malformed_boards
from sudoku_harness.contract import references
from sudoku_harness.errors import InputError
from sudoku_harness.loading import SolverSpec
from sudoku_harness.puzzles import PuzzleSet, Source, read_sets
from sudoku_harness.runner import Limits
from sudoku_solvers import Box, Geometry


@dataclass(frozen=True)
class Plan:
    sets: tuple[Group, ...]
    """The user's own puzzles."""
    sources: tuple[str, ...]
    """Those of them that have a name or a path."""
    box: Box | None
    alphabet: str | None
    suite: bool
    strict: bool
    any_output: bool
    limits: Limits
    faults: tuple[str, ...]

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
    ) -> "Plan":
        if not 0 < timeout < inf:
            raise InputError(f"the timeout is a number of seconds above 0, not {timeout:g}")
        if not suite and puzzles is None:
            raise InputError("without the default suite there is nothing to check; add puzzles")
        sets, faults = ([], []) if puzzles is None else read_sets(puzzles, box, alphabet)
        own = tuple(Group(_named_apart(each), references(each)) for each in sets)
        faults += [fault for group in own for fault in group.references.faults]
        given = puzzles if isinstance(puzzles, list | tuple) else [puzzles]
        sources = tuple(fspath(source) for source in given if isinstance(source, str | PathLike))
        limits = Limits(timeout, memory)
        return Plan(own, sources, box, alphabet, suite, strict, any_output, limits, tuple(faults))

    def is_strict(self, spec: SolverSpec) -> bool:
        return self.strict or spec.built_in

    def groups(self, spec: SolverSpec) -> list[Group]:
        return [*(default_suite(self.is_strict(spec)) if self.suite else ()), *self.sets]

    def malformed(self, spec: SolverSpec) -> dict[str, object]:
        return malformed_boards() if self.suite and self.is_strict(spec) else {}

    def command(self, spec: SolverSpec, cases: Sequence[Case] = ()) -> str:
        """What to type to check a solver on just these cases, in order, or else on all."""
        puzzles = [case.puzzle for case in cases] or list(self.sources)
        box, alphabet = self.box, self.alphabet
        if cases:
            shape = cases[-1].geometry
            box, alphabet = None if shape == Geometry.of(shape.size) else shape.box, None
        options = {
            "suite": (self.suite and not cases, True),
            "strict": (self.strict, False),
            "any_output": (self.any_output, False),
            "timeout": (self.limits.seconds, Limits.seconds),
            "memory": (self.limits.memory_mb, Limits.memory_mb),
            "board": (spec.board, None),
            "box": (box, None),
            "alphabet": (alphabet, None),
        }
        chosen = {name: value for name, (value, default) in options.items() if value != default}
        if not spec.text:
            settings = ({"puzzles": puzzles} if puzzles else {}) | chosen
            arguments = "".join(f", {name}={value!r}" for name, value in settings.items())
            return f"sudoku_harness.check({spec.name.partition('#')[0]}{arguments})"
        words = [word for name, value in chosen.items() for word in _option(name, value)]
        words += [word for puzzle in puzzles for word in ("-p", puzzle)]
        solver = f"./{spec.text}" if spec.text.startswith("-") else spec.text
        return shlex.join(["sudoku-harness", "check", solver, *words])


def _named_apart(puzzles: PuzzleSet) -> PuzzleSet:
    """A set such as "unsolvable" has a namesake in the default suite."""
    is_taken = puzzles.name in (*groups(), "malformed")
    return replace(puzzles, name=f"{puzzles.name} (added)") if is_taken else puzzles


def _option(name: str, value: object) -> list[str]:
    name = name.replace("_", "-")
    match value:
        case bool():
            return [f"--{name}" if value else f"--no-{name}"]
        case (rows, columns):
            return [f"--{name}", f"{rows}x{columns}"]
    return [f"--{name}", str(value).removesuffix(".0")]
