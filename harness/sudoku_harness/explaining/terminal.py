"""An explanation as a dry run: a table of steps for each solver, then the totals."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from sudoku_harness.explaining.explanation import Explanation
from sudoku_harness.render.grid import draw_grid, grid_notes
from sudoku_harness.render.table import Cell, Column, Table, Tone
from sudoku_harness.render.terminal import out, show
from sudoku_harness.render.terminal_table import print_table
from sudoku_harness.replay import Problem, RecordedRun
from sudoku_harness.replay.first_error import Pointer
from sudoku_harness.replay.moves import Action, Move
from sudoku_harness.replay.search import Search
from sudoku_harness.wording import plural
from sudoku_solvers import BLANK
from sudoku_solvers.board import text_of

_TONES: dict[Action, Tone] = {
    Action.GUESS: "first",
    Action.FORCED: "good",
    Action.SOLVED: "good",
    Action.UNDO: "doubtful",
    Action.OVERWRITE: "doubtful",
    Action.CLASH: "bad",
    Action.DEAD_END: "bad",
    Action.DECISION: "first",
    Action.CONFLICT: "bad",
    Action.BACKJUMP: "bad",
}
_WIDEST_CANDIDATES = len("1 2 3 4 5 6 7 8 9")

Row = Sequence[Cell]


def print_explanation(explanation: Explanation, most_steps: int) -> None:
    problem = explanation.problem
    show(problem.describe(), "bold")
    _draw(problem, problem.puzzle)
    for note in grid_notes(problem.rules):
        show(note, "dim")
    for run in explanation.traces:
        _print_run(run, most_steps)
    if len(explanation.traces) > 1:
        out.print()
        _print_side_by_side(explanation.traces)


def abridge(search: Search, most: int, error: Pointer | None = None) -> list[int]:
    """The indexes of at most `most` steps that tell the story: the opening, the way to the first
    error, the last steps, backjumps, and where the costliest branches began and ended."""
    total, ending = len(search.moves), max(1, most // 15)
    if total <= most:
        return list(range(total))
    chosen = {*range(most // 3), *range(total - ending, total)}
    if error:
        chosen.update(range(max(0, error.step - most // 6), error.step))
    backjumps = [i for i, move in enumerate(search.moves) if move.action is Action.BACKJUMP]
    chosen.update(backjumps[: most // 4])
    for failure in sorted(search.outermost_failures(), key=lambda placed: -placed.size):
        end = failure.ended or 0
        more = {failure.step, end, min(end + 1, total - 1)} - chosen
        if len(chosen) + len(more) > most * 3 // 4:
            break
        chosen |= more
    return sorted(chosen)


def _print_run(run: RecordedRun, most_steps: int) -> None:
    out.print()
    show(run.solver, "bold underline")
    if run.graded:
        show(f"run as {run.graded}", "dim")
    for caveat in run.caveats():
        show(caveat, "yellow")
    if run.search and (run.search.moves or run.search.findings):
        rows = list(_dry_run(run, run.search, most_steps))
        step, cell, candidates, action, reason = zip(*rows)
        _print_columns(
            Column("step", step),
            Column("cell", cell, is_text=True),
            Column("candidates", candidates, is_text=True),
            Column("action", action, is_text=True),
            Column("reason", reason, is_text=True, wraps=True),
        )
        out.print()
    for name, fact in run.model().items():
        show(f"  {name}: {fact}")
    for note in run.model_notes():
        show(note, "dim")
    _print_boards(run)
    _print_totals(run)


def _dry_run(run: RecordedRun, search: Search, most_steps: int) -> Iterator[Row]:
    problem, error, total = run.problem, run.first_error, len(search.moves)
    shown = abridge(search, most_steps, error)
    branches = (search.failed[start] for start in reversed(shown) if start in search.failed)
    wasted = {branch.ended: branch.size for branch in branches}
    for previous, index in pairwise([-1, *shown, total]):
        made = previous + 1
        if made in search.findings:
            yield _move_row(problem, "", search.findings[made])
        for remark in run.trace.report.remarks.get(made, ()):
            yield _text_row("", "", remark, "")
        if error and error.step == made:
            yield _text_row("", "first error", error.reason, "bad")
        skipped = index - made
        if skipped:
            yield _text_row("…", "", f"{plural(skipped, 'step')} not shown", "faint")
            if index in search.findings:
                yield _move_row(problem, "", search.findings[index])
        if index < total:
            is_costly = skipped and index in wasted and run.trace.is_counted
            aside = f"; {plural(wasted[index], 'placement')} wasted" if is_costly else ""
            yield _move_row(problem, f"{index + 1:,}", search.moves[index], aside)


def _move_row(problem: Problem, step: str, move: Move, aside: str = "") -> Row:
    cell = "" if move.cell is None else problem.geometry.cell_name(move.cell)
    candidates = move.candidates
    if len(candidates) > _WIDEST_CANDIDATES:
        candidates = candidates.replace(" ", "")
    words = f"{move.action} {problem.symbols[move.value]}" if move.value else move.action
    action = Cell(words, tone=_TONES.get(move.action, ""))
    return Cell(step, tone="faint"), Cell(cell), Cell(candidates), action, Cell(move.reason + aside)


def _text_row(step: str, action: str, reason: str, tone: Tone) -> Row:
    return [Cell(text, tone=tone) for text in (step, "", "", action, reason)]


def _print_boards(run: RecordedRun) -> None:
    """The board after presolve, if that is neither the puzzle nor the answer. And the board that a
    wrong solver left, with the digits that differ from the solution in red."""
    problem, presolved, answer = run.problem, run.trace.report.presolved, run.answer or ""
    if presolved and 0 in presolved and bytes(presolved) != problem.clues:
        fixed = [cell for cell, clue in enumerate(problem.clues) if presolved[cell] != clue]
        show("after presolve:")
        _draw(problem, text_of(presolved), dict.fromkeys(fixed, "green"))
    if run.verdict and run.verdict.is_wrong_answer and answer not in ("", problem.puzzle):
        solution = text_of(problem.solution) or answer
        wrong = [cell for cell, held in enumerate(answer) if held not in (solution[cell], BLANK)]
        show("its answer:")
        _draw(problem, answer, dict.fromkeys(wrong, "bold red"))


def _print_totals(run: RecordedRun) -> None:
    search, trace = run.search, run.trace
    if search and trace.is_counted:
        show(f"{plural(trace.placements, 'placement')}, {plural(trace.undos, 'undo')}", "bold")
        scope = f"in the first {len(search.moves):,} steps: " if trace.cut else ""
        counts = run.counts()
        if search.conflicts:
            show(f"at most {plural(max(search.conflicts), 'conflict')} on the board")
        elif run.learns_clauses:
            show(scope + ", ".join(f"{name}: {count:,}" for name, count in counts.items()))
        elif counts:
            kinds = ", ".join(f"{count:,} {name}" for name, count in counts.items())
            show(f"{scope}{kinds}; {plural(search.tally[Action.DEAD_END], 'dead end')}")
    if run.habit:
        show(f"it {run.habit}")
    if error := run.first_error:
        show(f"first error, at step {error.step:,}: {error.reason}", "bold")
    elif wrong := run.first_wrong_guess:
        guess = run.problem.assignment(*trace.steps[wrong.step - 1])
        show(f"{wrong.title}: {guess} at step {wrong.step:,} ({wrong.reason})")
    show(run.outcome, "red" if run.failed else "")
    if run.cause:
        show(f"likely cause: {run.cause}")


def _print_side_by_side(runs: Sequence[RecordedRun]) -> None:
    def count(number: int | None) -> Cell:
        return Cell("–" if number is None else f"{number:,}")

    verdicts = [Cell(run.verdict or "", tone="bad" if run.failed else "") for run in runs]
    _print_columns(
        Column("solver", [Cell(run.solver) for run in runs], is_text=True, is_key=True),
        Column("verdict", verdicts, is_text=True),
        Column("placements", [count(run.placements) for run in runs]),
        Column("undos", [count(run.undos) for run in runs]),
    )


def _print_columns(*columns: Column) -> None:
    """Piped output has no screen to fit, so each row keeps to one line."""
    print_table(Table(columns), out, may_fold=out.is_terminal)


def _draw(problem: Problem, board: str, styles: dict[int, str] | None = None) -> None:
    out.print(draw_grid(problem.shown(board), problem.rules, styles), soft_wrap=not out.is_terminal)
