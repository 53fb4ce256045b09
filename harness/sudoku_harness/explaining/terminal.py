"""An explanation as a dry run: a table of steps for each solver, then the totals."""

from collections import Counter
from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from sudoku_harness.explaining.explanation import Explanation
from sudoku_harness.explaining.moves import Action, Move
from sudoku_harness.explaining.run import Run
from sudoku_harness.explaining.search import Search
from sudoku_harness.render.terminal import draw_grid, new_table, plain
from sudoku_harness.render.text import plural
from sudoku_solvers import Geometry, Insight
from sudoku_solvers.board import SYMBOLS

_STYLES = {
    Action.GUESS: "blue",
    Action.FORCED: "green",
    Action.CLASH: "red",
    Action.UNDO: "yellow",
    Action.DEAD_END: "bold red",
    Action.SOLVED: "bold green",
}
_KINDS = {Action.GUESS: "guessed", Action.FORCED: "forced", Action.CLASH: "clashing"}


def show(explanation: Explanation, most: int) -> Iterator[RenderableType]:
    """What to print, with at most `most` steps for each solver."""
    problem = explanation.problem
    yield plain(problem.describe(), "bold")
    yield draw_grid(problem.puzzle, problem.geometry)
    for run in explanation.traces:
        yield Text()
        yield plain(run.solver, "bold underline")
        if run.search and (run.search.moves or run.search.findings):
            yield _dry_run(run.search, problem.geometry, most)
            yield Text()
        yield from (plain(caveat, "yellow") for caveat in run.caveats())
        if run.insight:
            yield _model(run.insight)
        yield from _totals(run)
    if len(explanation.traces) > 1:
        yield Text()
        yield _side_by_side(explanation)


def abridge(search: Search, most: int) -> list[int]:
    """The indexes of at most `most` steps that tell the story: the opening, the last steps, and
    where the costliest branches began and ended."""
    total = len(search.moves)
    if total <= most:
        return list(range(total))
    chosen = {*range(most // 3), *range(total - max(1, most // 15), total)}
    failures = sorted(search.outermost_failures(), key=lambda start: -search.failed[start].wasted)
    for start in failures:
        end = search.failed[start].end
        if len(more := chosen | {start, end, min(end + 1, total - 1)}) > most * 2 // 3:
            break
        chosen = more
    return sorted(chosen)


def _dry_run(search: Search, geometry: Geometry, most: int) -> Table:
    table = new_table()
    table.add_column("step", justify="right", no_wrap=True)
    table.add_column("cell", no_wrap=True)
    table.add_column("candidates", max_width=17)
    table.add_column("action", no_wrap=True)
    table.add_column("reason")

    def add(step: str, move: Move, aside: str = "") -> None:
        cell = "" if move.cell is None else geometry.cell_name(move.cell)
        action = f"{move.action} {SYMBOLS[move.value]}" if move.value else move.action
        table.add_row(
            step, cell, move.candidates, Text(action, _STYLES[move.action]), move.reason + aside
        )

    shown, total = abridge(search, most), len(search.moves)
    closing = {
        search.failed[start].end: search.failed[start] for start in shown if start in search.failed
    }
    if 0 in search.findings:
        add("", search.findings[0])
    for previous, index in zip([-1, *shown], [*shown, total]):
        if skipped := search.moves[previous + 1 : index]:
            table.add_row("…", "", "", "", _summarise(skipped), style="dim")
        if index and index in search.findings:
            add("", search.findings[index])
        if index < total:
            is_costly = index in closing and skipped
            aside = f"; {plural(closing[index].wasted, 'placement')} wasted" if is_costly else ""
            add(f"{index + 1:,}", search.moves[index], aside)
    return table


def _summarise(moves: list[Move]) -> str:
    undos = Counter(move.action for move in moves)[Action.UNDO]
    return f"{plural(len(moves) - undos, 'placement')} and {plural(undos, 'undo')} not shown"


def _model(insight: Insight) -> Table:
    table = Table.grid(padding=(0, 2), pad_edge=True)
    table.add_column(style="dim", no_wrap=True)
    table.add_column()
    table.add_row("variables", plain(insight.variables))
    table.add_row("domains", plain(insight.domains))
    table.add_row("constraints", plain(insight.constraints))
    for name, count in insight.counters.items():
        table.add_row(plain(name), f"{count:,}")
    return table


def _totals(run: Run) -> Iterator[Text]:
    geometry, search = run.problem.geometry, run.search
    if search and run.trace.visible:
        effort = f"{plural(run.trace.placements, 'placement')}, {plural(run.trace.undos, 'undo')}"
        yield Text(effort, "bold")
        tally = search.tally
        kinds = (f"{tally[kind]:,} {word}" for kind, word in _KINDS.items() if tally[kind])
        if line := ", ".join(kinds):
            scope = f" in the first {len(search.moves):,} steps" if run.trace.cut else ""
            yield Text(f"{line}; {plural(tally[Action.DEAD_END], 'dead end')}{scope}")
    if search and (wrong := run.first_wrong_guess):
        cell, value = run.trace.steps[wrong.index]
        place = f"{geometry.cell_name(cell)}={SYMBOLS[value]} at step {wrong.index + 1:,}"
        yield Text(f"first wrong guess: {place} ({wrong.reason})")
    yield plain(run.outcome, "red" if run.failed else "")


def _side_by_side(explanation: Explanation) -> Table:
    table = new_table()
    table.add_column("solver", overflow="fold")
    table.add_column("verdict")
    table.add_column("placements", justify="right")
    table.add_column("undos", justify="right")
    for run in explanation.traces:
        effort = ("–" if count is None else f"{count:,}" for count in (run.placements, run.undos))
        table.add_row(plain(run.solver), run.verdict, *effort)
    return table
