"""The command that shows a failure again."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sudoku_harness.checking.cases import Case
from sudoku_harness.checking.plan import CheckPlan
from sudoku_harness.options import stated_options
from sudoku_harness.puzzles import PuzzleSet, as_argument
from sudoku_harness.render.shell import shell_word
from sudoku_harness.runner import SolverSpec

_FILES = ("file", "leetcode")


def command_for(plan: CheckPlan, spec: SolverSpec, cases: Sequence[Case] = ()) -> str:
    """What to type to check a solver on just these cases, in order, or else on all."""
    options = {
        "no_suite": bool(cases) or not plan.suite,
        "rules": ",".join(plan.rules),
        "strict": plan.strict,
        "any_output": plan.any_output,
        "max_placements": plan.max_placements,
        **stated_options(replace(plan.running, board=spec.board)),
    }
    puzzles = [_puzzle_argument(case, plan.rules) for case in cases]
    if not cases:
        puzzles = list(plan.sources)
        options |= stated_options(plan.reading) | {"fuzz": plan.fuzz, "seed": plan.seed}
    options = {name: value for name, value in options.items() if value}
    if not spec.text:
        return _python_call(spec.entry, puzzles, options)
    words = [word for name, value in options.items() for word in _option(name, value)]
    words += [word for puzzle in puzzles for word in ("-p", puzzle)]
    return " ".join(map(shell_word, ["sudoku-harness", "check", _solver_argument(spec), *words]))


def beside_its_file(command: str, spec: SolverSpec) -> str:
    """A command for a solver's file, as it is typed in that file's own folder."""
    if spec.kind not in _FILES:
        return command
    name = Path(spec.target[0]).name
    local = replace(spec, text=spec.text[max(0, spec.text.rfind(name)) :])
    before, after = (f" check {shell_word(_solver_argument(each))}" for each in (spec, local))
    return command.replace(before, after, 1)


def _python_call(solver: str, puzzles: list[str], options: dict[str, object]) -> str:
    keywords: dict[str, object] = {"puzzles": puzzles} if puzzles else {}
    if options.pop("no_suite", False):
        keywords["suite"] = False
    arguments = "".join(f", {name}={value!r}" for name, value in (keywords | options).items())
    return f"sudoku_harness.check({solver}{arguments})"


def _puzzle_argument(case: Case, names: tuple[str, ...]) -> str:
    """Its cells, or a record where the run's named rules are not all of its own."""
    if case.rules.to_record() == ({"rules": list(names)} if names else {}):
        return case.puzzle
    return as_argument(PuzzleSet.of_one(case.puzzle, case.rules), 0)


def _solver_argument(spec: SolverSpec) -> str:
    """A file's name must not pass for an option, a home folder or a solver of another kind."""
    is_ambiguous = spec.kind in _FILES and re.match(r"[-~]|[\w-]{2,}:", spec.text)
    return f"./{spec.text}" if is_ambiguous else spec.text


def _option(name: str, value: object) -> list[str]:
    option = "--" + name.replace("_", "-")
    match value:
        case True:
            return [option]
        case (int(rows), int(columns)):
            return [option, f"{rows}x{columns}"]
        case tuple():
            return [word for each in value for word in (option, each)]
        case float():
            return [option, str(value).removesuffix(".0")]
    return [option, str(value)]
