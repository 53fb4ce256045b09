"""An explanation as a dry run: a table of steps for each solver, then the totals."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from sudoku_harness.explaining.columns import Columns
from sudoku_harness.explaining.explanation import Explanation
from sudoku_harness.render.grid import draw_grid, grid_notes
from sudoku_harness.render.terminal import new_table, plain
from sudoku_harness.render.text import plural, printable
from sudoku_harness.replay import Problem, RecordedRun
from sudoku_harness.replay.first_error import Pointer
from sudoku_harness.replay.moves import Action, Move
from sudoku_harness.replay.search import Search
from sudoku_solvers import BLANK
from sudoku_solvers.board import text_of

_STYLES = {
    Action.GUESS: "cyan",
    Action.FORCED: "green",
    Action.CLASH: "red",
    Action.UNDO: "yellow",
    Action.OVERWRITE: "yellow",
    Action.PUT_BACK: "",
    Action.WRITE: "cyan",
    Action.DEAD_END: "bold red",
    Action.SOLVED: "bold green",
}
_KINDS = {
    Action.GUESS: "guessed",
    Action.FORCED: "forced",
    Action.CLASH: "clashing",
    Action.PUT_BACK: "put back",
    Action.OVERWRITE: "undone by overwriting",
}
_WIDEST_CANDIDATES = len("1 2 3 4 5 6 7 8 9")


def show(explanation: Explanation, most: int) -> Iterator[RenderableType]:
    """What to print, with at most `most` steps for each solver."""
    problem = explanation.problem
    yield plain(problem.describe(), "bold")
    yield draw_grid(problem.shown(problem.puzzle), problem.rules)
    yield from (Text(note, "dim") for note in grid_notes(problem.rules))
    for run in explanation.traces:
        yield Text()
        yield plain(run.solver, "bold underline")
        if run.graded:
            yield plain(f"run as {run.graded}", "dim")
        yield from (plain(caveat, "yellow") for caveat in run.caveats())
        if run.search and (run.search.moves or run.search.findings):
            yield _dry_run(problem, run.search, most, run.first_error)
            yield Text()
        if run.insight:
            yield _model(run)
            yield from (plain(note, "dim") for note in run.model_notes())
        yield from _presolved(run)
        yield from _answer(run)
        yield from _totals(run)
    if len(explanation.traces) > 1:
        yield Text()
        yield _side_by_side(explanation)


def abridge(search: Search, most: int, error: Pointer | None = None) -> list[int]:
    """The indexes of at most `most` steps that tell the story: the opening, the way to the first
    error, the last steps, and where the costliest branches began and ended."""
    total, ending = len(search.moves), max(1, most // 15)
    if total <= most:
        return list(range(total))
    chosen = {*range(most // 3), *range(total - ending, total)}
    if error:
        chosen.update(range(max(0, error.step - most // 6), error.step))
    for failure in sorted(search.outermost_failures(), key=lambda placed: -placed.size):
        end = failure.ended or 0
        more = {failure.step, end, min(end + 1, total - 1)} - chosen
        if len(chosen) + len(more) > most * 3 // 4:
            break
        chosen |= more
    return sorted(chosen)


def _dry_run(problem: Problem, search: Search, most: int, error: Pointer | None) -> Columns:
    table = Columns("><<<")
    table.add(("step", "cell", "candidates", "action", "reason"), ["bold"] * 5)

    def add(step: str, move: Move, aside: str = "") -> None:
        cell = "" if move.cell is None else problem.geometry.cell_name(move.cell)
        candidates = move.candidates
        if len(candidates) > _WIDEST_CANDIDATES:
            candidates = candidates.replace(" ", "")
        action = f"{move.action} {problem.symbols[move.value]}" if move.value else move.action
        styles = "dim", "", "", _STYLES[move.action], ""
        table.add((step, cell, candidates, action, printable(move.reason) + aside), styles)

    shown, total = abridge(search, most, error), len(search.moves)
    branches = (search.failed[start] for start in reversed(shown) if start in search.failed)
    wasted = {branch.ended: branch.size for branch in branches}
    for previous, index in zip([-1, *shown], [*shown, total]):
        if found := search.findings.get(previous + 1):
            add("", found)
        for remark in search.remarks.get(previous + 1, ()):
            table.add(("", "", "", "", printable(remark)), ["magenta"] * 5)
        if error and error.step == previous + 1:
            table.add(("", "", "", "first error", error.reason), ["bold red"] * 5)
        if skipped := search.moves[previous + 1 : index]:
            table.add(("…", "", "", "", _summarise(skipped)), ["dim"] * 5)
            if found := search.findings.get(index):
                add("", found)
        if index < total:
            is_costly = skipped and index in wasted
            aside = f"; {plural(wasted[index], 'placement')} wasted" if is_costly else ""
            add(f"{index + 1:,}", search.moves[index], aside)
    return table


def _summarise(moves: list[Move]) -> str:
    undos = sum(move.action.empties for move in moves)
    counts = (len(moves) - undos, "placement"), (undos, "undo")
    return " and ".join(plural(count, noun) for count, noun in counts if count) + " not shown"


def _model(run: RecordedRun) -> Columns:
    table = Columns("<")
    for name, fact in run.model().items():
        table.add((f"  {printable(name)}", printable(fact)), ("dim", ""))
    return table


def _presolved(run: RecordedRun) -> Iterator[Text]:
    """The board after presolve, if that is neither the puzzle nor the answer."""
    values, problem = run.trace.report.presolved, run.problem
    if values and 0 in values and bytes(values) != problem.clues:
        styles = {cell: "green" for cell, clue in enumerate(problem.clues) if values[cell] != clue}
        yield Text("after presolve:")
        yield draw_grid(problem.shown(text_of(values)), problem.rules, styles)


def _answer(run: RecordedRun) -> Iterator[Text]:
    """The board that a wrong solver left, with the digits that differ from the solution in red."""
    problem, answer = run.problem, run.answer or ""
    if run.verdict and run.verdict.is_wrong_answer and answer not in ("", problem.puzzle):
        pairs = enumerate(zip(answer, problem.solution or answer))
        styles = {cell: "bold red" for cell, (held, right) in pairs if held not in (right, BLANK)}
        yield Text("its answer:")
        yield draw_grid(problem.shown(answer), problem.rules, styles)


def _totals(run: RecordedRun) -> Iterator[Text]:
    search, trace = run.search, run.trace
    if search:
        yield Text(
            f"{plural(trace.placements, 'placement')}, {plural(trace.undos, 'undo')}", "bold"
        )
        tally = search.tally
        kinds = (f"{tally[kind]:,} {word}" for kind, word in _KINDS.items() if tally[kind])
        if search.conflicts:
            yield Text(f"at most {plural(max(search.conflicts), 'conflict')} on the board")
        elif line := ", ".join(kinds):
            scope = f"in the first {len(search.moves):,} steps: " if trace.cut else ""
            yield Text(f"{scope}{line}; {plural(tally[Action.DEAD_END], 'dead end')}")
    if run.habit:
        yield Text(f"it {run.habit}")
    if error := run.first_error:
        yield Text(f"first error, at step {error.step:,}: {error.reason}", "bold")
    elif wrong := run.first_wrong_guess:
        guess = run.problem.assignment(*trace.steps[wrong.step - 1])
        yield Text(f"first wrong guess: {guess} at step {wrong.step:,} ({wrong.reason})")
    yield plain(run.outcome, "red" if run.failed else "")
    if run.cause:
        yield plain(f"likely cause: {run.cause}")


def _side_by_side(explanation: Explanation) -> Table:
    table = new_table()
    table.add_column("solver", overflow="fold")
    table.add_column("verdict")
    table.add_column("placements", justify="right")
    table.add_column("undos", justify="right")
    for run in explanation.traces:
        effort = ("–" if count is None else f"{count:,}" for count in (run.placements, run.undos))
        verdict = Text(run.verdict or "", "red" if run.failed else "")
        table.add_row(plain(run.solver), verdict, *effort)
    return table
