"""Say what was tried and what to state, where no way of calling Python code was confirmed."""

from collections import defaultdict

from sudoku_harness.wording import listed
from sudoku_harness.worker.conventions import CONVENTIONS
from sudoku_harness.worker.error_location import summary
from sudoku_harness.worker.loading.entry import Entry
from sudoku_harness.worker.loading.load_limits import Overrun
from sudoku_harness.worker.loading.signatures import FILE_NAME
from sudoku_harness.worker.loading.trials import Trial, Trials
from sudoku_harness.worker.spec import SolverSpec

_OUTCOMES_SHOWN = 3


def what_was_tried(spec: SolverSpec, trial: Trial, trials: Trials, wholes: list[Entry]) -> str:
    entry = trial.entry
    name_it = f"name it as FILE:{entry.name}"
    if wholes:
        return (
            f"Could not confirm which function is the solver. `{entry.name}` solved no board that "
            f"needs a search, and may be only a step of `{wholes[0].signature}`. If it is the "
            f"solver, {name_it}.\n{_adapter_advice(wholes[0])}"
        )
    lines = [
        f"Could not confirm how to call `{entry.signature}`: it solved none of the easy boards "
        "that it was given.",
        *_outcomes(trials.by_label[entry.label]),
    ]
    to_state = [] if spec.board else [f"state its form of --board ({', '.join(CONVENTIONS)})"]
    if not (entry.plain or spec.entry):
        to_state.append(name_it)
    lines.append(f"To have it judged as it is, {listed(to_state)}.")
    if not spec.rules:
        lines.append("If it is written for other rules, state them, as in --rules diagonal.")
    return "\n".join([*lines, _adapter_advice(entry)])


def takes_no_board(likely: list[Entry]) -> str:
    solver = min(likely, key=lambda entry: entry.naming)
    return (
        f"Could not confirm how to call `{solver.signature}`: it takes something other than just "
        f"a board.\n{_adapter_advice(solver)}"
    )


def _outcomes(trials: list[Trial]) -> list[str]:
    """Each thing that happened, with the forms in which it did. Those that wrote come first."""
    forms = defaultdict(list)
    for trial in sorted(trials, key=lambda trial: not trial.wrote):
        forms[_outcome(trial)].append(trial.form)
    lines = [f"  As {listed(names, 'or', most=4)}, {outcome}." for outcome, names in forms.items()]
    return lines[:_OUTCOMES_SHOWN]


def _outcome(trial: Trial) -> str:
    if isinstance(trial.error, Overrun):
        return "it did not finish in time, or ended the process"
    if trial.error:
        return f"it raised {summary(trial.error)} at {trial.where}".removesuffix(" at ")
    return "it wrote no solution" if trial.wrote else "it gave no solution"


def _adapter_advice(entry: Entry) -> str:
    call = entry.name.replace(".", "(...).")
    if FILE_NAME.search(entry.signature.partition("(")[2]):
        return (
            "If it reads nine lines of digits, pass --board lines and --adapter FILE, with:\n"
            "  def solve(student, board):\n"
            '      with open("puzzle.txt", "w") as file:\n'
            "          file.write(board)\n"
            f'      return student.{call}("puzzle.txt")'
        )
    return (
        "To call it in a way of your own, pass --adapter FILE, with a function such as:\n"
        "  def solve(student, board):\n"
        f"      return student.{call}(...)"
    )
