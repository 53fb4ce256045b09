"""The sentences and table cells that the terminal, the page and Markdown share."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from textwrap import shorten

from sudoku_harness.comparing.changes import FAR_SLOWER, Change, Changes, Trend
from sudoku_harness.comparing.results import Throughput
from sudoku_harness.comparing.schema import Machine
from sudoku_harness.comparing.stats import Ratio
from sudoku_harness.comparing.summary import (
    SetSummary,
    SolverSummary,
    Standing,
    Summary,
)
from sudoku_harness.render.text import duration, plural, three_digits
from sudoku_harness.verdict import Verdict

NOTHING = "–"
COLUMNS = ("#", "solver", "solved", "median", "PAR-2 mean", "worst", "× best", "95% interval")
CHANGE_COLUMNS = ("set", "solver", "change", "by", "95% interval", "solved")
BATCH_COLUMNS = ("set", "solver", "boards", "each", "per second")
NAME_COLUMNS = ("set", "solver")
TEXT_COLUMNS = (*NAME_COLUMNS, "#", "change")
BATCH_TITLE = "Batch throughput: many boards in one call, on one thread; not ranked"
LEGEND = (
    "× best is the typical ratio to the best solver's time on the same board. Solvers that "
    "cannot be told apart share a rank (=). PAR-2 counts an unsolved board "
    "as twice the limit."
)

_BUSY = 1.5
"""A run by itself keeps the load at about 1 for each CPU."""
_MOST_NAMED = 3
_MESSAGE_WIDTH = 160


@dataclass(frozen=True)
class Row:
    standing: Standing
    cells: tuple[str, ...]
    """One for each of COLUMNS."""


def rows_of(table: SetSummary, summary: Summary) -> list[Row]:
    ranks = [standing.rank for standing in table.ranking]
    marked = {solver.name for solver in summary.solvers if solver.elsewhere}
    return [
        Row(
            each,
            (
                f"{each.rank}{'=' * (ranks.count(each.rank) > 1)}" if each.rank else NOTHING,
                each.solver + " *" * (each.solver in marked),
                f"{each.solved:,}/{each.attempts:,}",
                median_of(each, summary.plan.timeout),
                duration(each.par2),
                each.obstacle or duration(each.worst),
                *_ratio_cells(each),
            ),
        )
        for each in table.ranking
    ]


def median_of(standing: Standing, limit: float) -> str:
    if standing.obstacle is Verdict.TIMEOUT and math.isinf(standing.median):
        return f">{duration(limit)}"
    return duration(standing.median)


def _ratio_cells(standing: Standing) -> tuple[str, str]:
    if standing.ratio is None:
        return "unranked", ""
    if not standing.solved:
        return NOTHING, ""
    return three_digits(standing.ratio.value), interval(standing.ratio)


def times(ratio: Ratio) -> str:
    return f"{three_digits(ratio.value)}×"


def effort_of(standing: Standing | None) -> list[str]:
    """The medians, and how many boards they are of: a slow solver's are only its easy ones."""
    if not (standing and standing.effort):
        return ["search not visible" if standing and standing.efforts else NOTHING]
    counts = [f"{count:,.0f} {name}" for name, count in standing.effort.items()]
    counted = sum(bool(effort.counts) for effort in standing.efforts)
    return [*counts, f"({plural(counted, 'board')})"]


def interval(ratio: Ratio) -> str:
    if ratio == Ratio(1, 1, 1):
        return ""
    if ratio.high > 1000 * ratio.low:
        return "too few boards"
    return f"{three_digits(ratio.low)} to {three_digits(ratio.high)}"


def change_cells(change: Change) -> tuple[str, ...]:
    size, spread = "", ""
    if ratio := change.ratio:
        size, spread = _size_of(ratio), interval(ratio if ratio.value >= 1 else ratio.inverse())
    solved = f"{change.solved_before:,} → {change.solved_now:,} of {change.boards:,}"
    return change.set, change.solver, change.trend, size, spread, solved


def _size_of(ratio: Ratio) -> str:
    """A change in time, always as a factor above 1: "381 times faster"."""
    factor = times(ratio if ratio.value >= 1 else ratio.inverse())
    if ratio.is_score:
        return f"{factor} {'worse' if ratio.value >= 1 else 'better'} score"
    return f"{factor} {'slower' if ratio.value >= 1 else 'faster'}"


def verdict_on(changes: Changes) -> str:
    """The changes in a sentence or two, the worst first."""
    sentences = []
    for trend in Trend:
        places = [_place_of(row) for row in changes.rows if row.trend is trend]
        if places and trend is not Trend.SAME:
            sentences.append(f"{trend.capitalize()}: {listing(places)}.")
    return " ".join(sentences) or (
        "Nothing became wrong or lost a board that it had solved with time to spare, and no time "
        f"surely changed by over {changes.tolerance:.0%}."
    )


def _place_of(change: Change) -> str:
    details = []
    if change.trend is Trend.LOST_BOARDS:
        details.append(
            f"{change.lost:,} of {change.boards:,} that it had solved with time to spare"
        )
    elif change.ratio:
        details.append(_size_of(change.ratio))
    if change.trend is Trend.SLOWER and 0 < change.far_slower < change.boards:
        details.append(f"over {FAR_SLOWER}× on {plural(change.far_slower, 'board')}")
    return f"{change.solver} on {change.set}" + f" ({', '.join(details)})" * bool(details)


def batch_cells(batch: Throughput) -> tuple[str, ...]:
    rate = batch.per_second
    speed = (duration(1 / rate), f"{rate:,.0f}") if rate else (NOTHING, f"{batch.solved:,} solved")
    return batch.set, batch.solver, f"{batch.boards:,}", *speed


def describe(table: SetSummary) -> str:
    """What was run: "12 of 100 puzzles, 9x9, as given"."""
    plan, size = table.header, table.header.size
    part = f"{table.puzzles:,} of " * (table.puzzles < plan.available)
    words = [part + plural(plan.available, "puzzle"), f"{size}x{size}"]
    words.append("as given" if plan.as_given else "random isomorphs")
    if table.boards > table.puzzles:
        words.append(f"{table.boards:,} boards in {table.timings.rounds.max() + 1} rounds")
    return ", ".join(words)


def describe_machine(machine: Machine) -> str:
    return (
        f"{machine.cpu}, {plural(machine.cores, 'core')}; {machine.system}; {machine.python}; "
        f"sudoku-harness {machine.harness}"
    )


def findings(summary: Summary) -> list[str]:
    """What the run found, the most important first."""
    if not summary.sets:
        return ["The run stopped before any puzzle was finished."]
    return [*_winners(summary), *failures(summary), *_runners_up(summary), *_unsolved(summary)]


def failures(summary: Summary) -> list[str]:
    return [_fault(solver) for solver in summary.solvers if solver.failures]


def notes(summary: Summary) -> list[str]:
    """What a reader must know before trusting the tables."""
    found = [*_shortfall(summary), *summary.plan.notes, *summary.plan.unreadable]
    found += _left_out(summary)
    if marked := [solver.name for solver in summary.solvers if solver.elsewhere]:
        found.append(f"* {listing(marked)}: answers were returned or printed, not left in place.")
    for solver in summary.solvers:
        if solver.profile and solver.profile.timing:
            found.append(f"How {solver.name} is timed: {solver.profile.timing}.")
    if summary.load > _BUSY:
        found.append(
            f"The machine was busy (load {summary.load:.1f} for each CPU), so these times are "
            "noisy; stop other work and run again."
        )
    return found


def _left_out(summary: Summary) -> Iterator[str]:
    places = defaultdict(list)
    for solver in summary.solvers:
        if sets := tuple(table.name for table in summary.sets if solver.name in table.left_out):
            places[sets].append(solver.name)
    if places:
        each = (f"{listing(names)} on {listing(sets)}" for sets, names in places.items())
        yield f"Left out as unsupported: {'; '.join(each)}."


def listing(names: Iterable[str], most: int = 6) -> str:
    """a, b and c."""
    names = list(names)
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _contenders(table: SetSummary) -> list[Standing]:
    return [standing for standing in table.ranking if standing.rank and standing.solved]


def _by_holders(summary: Summary, rank: int) -> dict[tuple[str, ...], list[SetSummary]]:
    """The sets, grouped by who holds a rank on them, largest group first."""
    groups = defaultdict(list)
    for table in summary.sets:
        holders = sorted(each.solver for each in _contenders(table) if each.rank == rank)
        groups[tuple(holders)].append(table)
    return dict(sorted(groups.items(), key=lambda group: (not group[0], -len(group[1]))))


def _where(tables: list[SetSummary], summary: Summary) -> str:
    if len(tables) == len(summary.sets) > 2:
        return f"all {len(tables)} sets"
    if len(tables) > max(_MOST_NAMED, len(summary.sets) / 2):  # The others are named in turn.
        return f"{len(tables)} of {len(summary.sets)} sets"
    return listing((table.name for table in tables), most=8)


def _winners(summary: Summary) -> Iterator[str]:
    for names, tables in _by_holders(summary, 1).items():
        where = _where(tables, summary)
        rivals = [contenders[1] for table in tables if len(contenders := _contenders(table)) > 1]
        if not names:
            yield f"No ranked solver solved anything on {where}."
        elif len(names) > _MOST_NAMED:
            yield f"No clear winner on {where}: {len(names)} solvers share first place."
        elif len(names) > 1:
            yield f"{listing(names)} tie for first on {where}."
        elif not rivals:
            yield _alone(names[0], tables, where)
        else:
            yield f"{names[0]} is fastest on {where}, {_lead(rivals)}."


def _alone(name: str, tables: list[SetSummary], where: str) -> str:
    standings = [each for table in tables if (each := table.standing(name))]
    solved, boards = sum(each.solved for each in standings), sum(each.boards for each in tables)
    rivals = "; no ranked rival solved any" * (len(tables[0].ranking) > 1)
    return f"{name} solved {solved:,} of {plural(boards, 'board')} on {where}{rivals}."


def _lead(rivals: list[Standing]) -> str:
    ratios = sorted((rival.ratio for rival in rivals if rival.ratio), key=lambda each: each.value)
    span = dict.fromkeys([times(ratios[0]), times(ratios[-1])])
    names = {rival.solver for rival in rivals}
    return f"{' to '.join(span)} as fast as {names.pop() if len(names) == 1 else 'the runner-up'}"


def _runners_up(summary: Summary) -> Iterator[str]:
    groups = {names: tables for names, tables in _by_holders(summary, 2).items() if names}
    if len(groups) > 1 and len(_by_holders(summary, 1)) == 1:
        places = [
            f"{listing(names, _MOST_NAMED)} on {_where(tables, summary)}"
            for names, tables in groups.items()
        ]
        yield f"Second place depends on the puzzles: {'; '.join(places)}."


def _unsolved(summary: Summary) -> Iterator[str]:
    limit = duration(summary.plan.timeout)
    standings = [standing for table in summary.sets for standing in table.ranking]
    if not any(standing.obstacle for standing in standings):
        yield f"Every board was solved within the limit of {limit}."
    for verdict, phrase in (
        (Verdict.TIMEOUT, f"Over the limit of {limit}"),
        (Verdict.MEMORY, f"Over the limit of {summary.plan.memory_mb:,} MB"),
        (Verdict.UNSUPPORTED, "Unsupported"),
    ):
        counts: Counter[str] = Counter()
        for standing in standings:
            counts[standing.solver] += standing.verdicts.get(verdict, 0)
        if ranked := (+counts).most_common():
            (first, most), *rest = ranked
            places = [f"{first} on {most:,} of {plural(summary.boards, 'board')}"]
            places += [f"{name} on {count:,}" for name, count in rest]
            yield f"{phrase}: {listing(places, most=5)}."


def _fault(solver: SolverSummary) -> str:
    fault = solver.failures[0]
    message = shorten(fault.message.rstrip("."), _MESSAGE_WIDTH, placeholder=" …")
    detail = f": {message}" if message else ""
    if fault.verdict is Verdict.UNLOADABLE:
        return f"{solver.name} is not ranked, as it could not be loaded{detail}."
    if solver.wrong:
        where = f"{fault.set}{', in a batch' * fault.batch}"
        return f"{solver.name} is not ranked: it gave a wrong answer on {where} ({fault.verdict})."
    if fault.batch:
        return f"{solver.name} failed in a batch on {fault.set} ({fault.verdict}{detail})."
    where = listing(each.set for each in solver.failures if not each.batch)
    return f"{solver.name} is not ranked on {where}, where it failed ({fault.verdict}{detail})."


def _shortfall(summary: Summary) -> Iterator[str]:
    if summary.complete:
        return
    done = {table.name: table for table in summary.sets}
    counts = [
        f"{done[plan.name].puzzles if plan.name in done else 0:,} from {plan.name}"
        for plan in summary.plan.sets
        if plan.name not in done or done[plan.name].boards < plan.boards
    ]
    cause = "The time budget cut the run short" if summary.ended else "The run is unfinished"
    yield f"{cause}. All solvers are ranked on the same puzzles: {listing(counts, most=8)}."
