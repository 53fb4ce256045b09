"""Say what was tried and what to state, where no way of calling Python code was confirmed."""

from sudoku_harness.worker.conventions import CONVENTIONS
from sudoku_harness.worker.error_location import summary
from sudoku_harness.worker.loading.entry import Entry
from sudoku_harness.worker.loading.load_limits import Overrun
from sudoku_harness.worker.loading.signatures import FILE_NAME
from sudoku_harness.worker.loading.trials import Trial
from sudoku_harness.worker.spec import SolverSpec


def solved_nothing(spec: SolverSpec, entry: Entry, trials: list[Trial]) -> str:
    """Most such code has a plain bug. So show its likeliest form in which it returned, and its
    likeliest in which it did not, and no more."""
    shown: dict[bool, Trial] = {}
    for trial in sorted(trials, key=lambda trial: not trial.wrote):
        shown.setdefault(trial.error is None, trial)
    lines = [f"Could not confirm how to call `{entry.signature}`: it solved no easy board."]
    for trial in shown.values():
        about = CONVENTIONS[trial.form].about
        lines.append(f"  Given {about} (--board {trial.form}), {_outcome(trial)}.")
    to_state = [] if spec.board else ["add the --board that it takes"]
    if not (entry.plain or spec.entry or spec.adapter):
        to_state.append(f"name it as FILE:{entry.name}")
    other_rules = "" if spec.rules else "other rules, as in --rules diagonal, or "
    lines.append(f"If it has a bug, {', and '.join(to_state)}, and it will be judged.")
    lines.append(f"If it is right, it may need {other_rules}an --adapter.")
    return "\n".join(lines)


def may_be_a_step(entry: Entry, whole: Entry) -> str:
    return (
        f"Could not confirm which function is the solver. `{entry.name}` solved no board that "
        f"needs a search, and may be only a step of `{whole.signature}`. If it is the "
        f"solver, name it as FILE:{entry.name}.\n{_adapter_advice(whole)}"
    )


def takes_no_board(solver: Entry) -> str:
    return (
        f"Could not confirm how to call `{solver.signature}`: it takes something other than just "
        f"a board.\n{_adapter_advice(solver)}"
    )


def _outcome(trial: Trial) -> str:
    if isinstance(trial.error, Overrun):
        return "it did not finish in time, or ended the process"
    if trial.error:
        return f"it raised {summary(trial.error)} at {trial.where}".removesuffix(" at ")
    return "it changed the board, but not to a solution" if trial.wrote else "it gave no solution"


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
