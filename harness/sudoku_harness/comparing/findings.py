"""What a run found, and what a reader must know before trusting it, in sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import permutations
from textwrap import shorten

from sudoku_harness.comparing import wording
from sudoku_harness.comparing.changes import FAR_SLOWER, Change, Changes, Trend
from sudoku_harness.comparing.results import SolverResults
from sudoku_harness.comparing.summary import SetSummary, Standing, Summary
from sudoku_harness.comparing.wording import percent, times
from sudoku_harness.render.text import duration
from sudoku_harness.verdict import Verdict
from sudoku_harness.wording import listed, plural

_CLOSE = 1.25
"""Solvers tie only if neither can take this many times as long as the other."""
_MOST_NAMED = 3
_MESSAGE_WIDTH = 160


def findings(summary: Summary) -> list[str]:
    """The most important come first."""
    if not summary.sets:
        return ["The run stopped before any puzzle was finished."]
    return [*_winners(summary), *failures(summary), *_unsolved(summary)]


def failures(summary: Summary) -> list[str]:
    return [_failure(solver) for solver in summary.solvers if solver.faults]


def notes(summary: Summary) -> list[str]:
    found = [*_shortfall(summary), *summary.plan.notes, *summary.plan.unreadable]
    if task := wording.describe_task(summary.plan):
        found.insert(0, f"The task is {task}. A board is solved if its count is exact.")
    found += _left_out(summary)
    if summary.plan.batch and summary.ended and not summary.batches:
        found.append("No batch was timed: no solver has a solve_many(puzzles, limit) for these.")
    if marked := [solver.name for solver in summary.solvers if solver.elsewhere]:
        found.append(f"* {listed(marked)}: answers were returned or printed, not left in place.")
    for solver in summary.solvers:
        if solver.profile and solver.profile.timing:
            found.append(f"How {solver.name} is timed: {solver.profile.timing}.")
        if solver.faults and solver.faults[0].verdict is Verdict.UNCONFIRMED:
            found.append(f"{solver.name}: {solver.faults[0].message}")
        if solver.profile and solver.faults:
            found += (f"{solver.name}: {note}" for note in solver.profile.notes)
    if summary.was_busy:
        found.append(
            f"The machine was busy (load {summary.load:.1f} for each CPU), so these times are "
            "noisy; stop other work and run again."
        )
    return found


def what_changed(changes: Changes) -> list[str]:
    """A sentence for each kind of change, the worst first."""
    sentences = []
    for trend in (each for each in Trend if each is not Trend.SAME):
        sets = defaultdict(list)
        for row in changes.rows:
            if row.trend is trend:
                sets[row.solver].append(_set_and_size(row))
        places = [
            f"{solver} on {listed(each, most=4, others='more sets')}"
            for solver, each in sets.items()
        ]
        if len(places) > _MOST_NAMED + 1:
            places[_MOST_NAMED:] = [f"and {len(places) - _MOST_NAMED} more solvers"]
        if places:
            sentences.append(f"{trend.capitalize()}: {'; '.join(places)}.")
    return sentences or [
        "Nothing became wrong or lost a board that it had solved with time to spare, and no time "
        f"surely changed by over {changes.tolerance:.0%}."
    ]


def _set_and_size(change: Change) -> str:
    details = []
    if change.trend is Trend.LOST_BOARDS:
        details.append(f"{change.lost:,} that it had solved with time to spare")
    elif change.ratio:
        details.append(wording.size_of_change(change.ratio))
    if change.trend is Trend.SLOWER and 0 < change.far_slower < change.boards:
        details.append(f"over {FAR_SLOWER}× on {plural(change.far_slower, 'board')}")
    return f"{change.set} ({', '.join(details)})" if details else change.set


def _contenders(table: SetSummary) -> list[Standing]:
    return [standing for standing in table.ranked if standing.solved or standing.right_cells]


def _by_winners(summary: Summary) -> dict[tuple[str, ...], list[SetSummary]]:
    """The sets, grouped by who is first on them, largest group first."""
    groups = defaultdict(list)
    for table in summary.sets:
        winners = sorted(each.solver for each in _contenders(table) if each.rank == 1)
        groups[tuple(winners)].append(table)
    return dict(sorted(groups.items(), key=lambda group: (not group[0], -len(group[1]))))


def _where(tables: list[SetSummary], summary: Summary) -> str:
    if len(tables) == len(summary.sets) > 2:
        return f"all {len(tables)} sets"
    if len(tables) > max(_MOST_NAMED, len(summary.sets) / 2):  # The others are named in turn.
        return f"{len(tables)} of {len(summary.sets)} sets"
    return listed((table.name for table in tables), most=8, others="other sets")


def _winners(summary: Summary) -> Iterator[str]:
    groups = _by_winners(summary)
    winners = [set(names) for names in groups if names]
    has_majority = any(2 * len(tables) > len(summary.sets) for tables in groups.values())
    if len(winners) > 1 and not has_majority and not set.intersection(*winners):
        yield "No solver is first on every set."
    crowded = [names for names in groups if len(names) > _MOST_NAMED]
    undecided = [table for names in crowded for table in groups.pop(names)]
    for names, tables in groups.items():
        where = _where(tables, summary)
        contested = [table for table in tables if len(_contenders(table)) > 1]
        pairs = [_contenders(table)[:2] for table in contested]
        if not names:
            yield f"No winner on {where}: {_why_no_winner(tables)}."
        elif len(names) > 1 and not all(map(_is_close, tables)):
            more = "rounds" if all(each.header.available == 1 for each in tables) else "puzzles"
            yield f"{listed(names)} share first place on {where}; more {more} may tell them apart."
        elif len(names) > 1:
            yield f"{listed(names)} tie for first on {where}."
        elif not pairs:
            yield _alone(names[0], tables, where)
        elif summary.plan.accuracy and any(each.obstacle for pair in pairs for each in pair):
            yield _most_accurate(pairs, where)
        else:
            yield _fastest(contested, where)
    if crowded:
        sizes = {len(names) for names in crowded}
        many = f"{min(sizes)} or more" if len(sizes) > 1 else min(sizes)
        where = _where([table for table in summary.sets if table in undecided], summary)
        yield f"No clear winner on {where}: {many} solvers share first place."


def _is_close(table: SetSummary) -> bool:
    """Whether those who share first place have like times, and not just wide intervals."""
    leaders = [each for each in table.ranked if each.rank == 1]
    return all(table.ratio(*pair).high <= _CLOSE for pair in permutations(leaders, 2))


def _why_no_winner(tables: list[SetSummary]) -> str:
    standings = [each for table in tables for each in table.ranking]
    idle = list(dict.fromkeys(each.solver for each in standings if each.rank))
    failed = list(dict.fromkeys(each.solver for each in standings if not each.rank))
    reasons = [f"{listed(idle, most=_MOST_NAMED)} solved nothing"] if idle else []
    if failed:
        verb = "is" if len(failed) == 1 else "are"
        reasons.append(f"{listed(failed, most=_MOST_NAMED)} {verb} not ranked")
    return ", and ".join(reasons) or "no solver supports its puzzles"


def _alone(name: str, tables: list[SetSummary], where: str) -> str:
    standings = [each for table in tables if (each := table.standing(name))]
    solved, boards = sum(each.solved for each in standings), sum(each.boards for each in tables)
    has_rivals = any(len(table.ranked) > 1 for table in tables)
    rivals = "; no ranked rival solved any" if has_rivals else ""
    return f"{name} solved {solved:,} of {plural(boards, 'board')} on {where}{rivals}."


def _name_of(rivals: Iterable[Standing]) -> str:
    names = {rival.solver for rival in rivals}
    return names.pop() if len(names) == 1 else "the runner-up"


def _span(factors: list[float]) -> str:
    return " to ".join(dict.fromkeys([times(min(factors)), times(max(factors))]))


def _most_accurate(pairs: list[list[Standing]], where: str) -> str:
    """Each pair is the winner of a set and its runner-up."""
    winners, rivals = zip(*pairs)
    boards = sum(each.attempts for each in winners)
    own, other = (percent(sum(each.solved for each in side) / boards) for side in (winners, rivals))
    claim = "is the most accurate" if all(a.solved > b.solved for a, b in pairs) else "ranks first"
    sentence = f"{winners[0].solver} {claim} on {where}: it solved {own} of the boards"
    if own == other and len(pairs) == 1 and winners[0].right_cells != rivals[0].right_cells:
        own, other = (percent(each.right_cells or 0) for each in pairs[0])
        return (
            f"{sentence}, as did {rivals[0].solver}, but {own} of its cells are right, to {other}."
        )
    return f"{sentence}, and {_name_of(rivals)} {other}."


def _fastest(tables: list[SetSummary], where: str) -> str:
    """Only a ratio that no unsolved board entered is called a speed."""
    name, rival = tables[0].ranked[0].solver, _name_of(table.ranked[1] for table in tables)
    leads = [table.ratio(table.ranked[1], table.ranked[0]) for table in tables]
    span = _span([lead.value for lead in leads])
    if not any(lead.is_score for lead in leads):
        return f"{name} is fastest on {where}, {span} as fast as {rival}."
    least = [
        wording.bound_of(table.ranked[1]) if lead.is_score else lead.value
        for table, lead in zip(tables, leads)
    ]
    if all(least) and all(table.best == name for table in tables):
        bound = times(min(filter(None, least)))
        return f"{name} is fastest on {where}, at least {bound} as fast as {rival}."
    return (
        f"{name} ranks first on {where}, with a {span} better score than {rival} "
        "(unsolved boards count as twice the limit)."
    )


def _unsolved(summary: Summary) -> Iterator[str]:
    plan, limit = summary.plan, duration(summary.plan.timeout)
    standings = [standing for table in summary.sets for standing in table.ranking]
    all_were_tried = all(table.ranking for table in summary.sets)
    if all_were_tried and not any(standing.obstacle for standing in standings):
        yield f"Every board was solved, under a limit of {limit}."
    attempts: Counter[str] = Counter()
    for standing in standings:
        attempts[standing.solver] += standing.attempts
    wrong = [verdict for verdict in Verdict if plan.accuracy and verdict.is_wrong_answer]
    for verdicts, phrase in (
        (wrong, "Wrong or unfinished answers"),
        ([Verdict.TIMEOUT], f"Over the limit of {limit}"),
        ([Verdict.MEMORY], f"Over the limit of {plan.memory_mb:,} MB"),
        ([Verdict.UNSUPPORTED], "Unsupported"),
    ):
        counts: Counter[str] = Counter()
        for standing in standings:
            counts[standing.solver] += sum(standing.verdicts.get(each, 0) for each in verdicts)
        ranked = [(name, count) for name, count in counts.most_common() if count]
        if places := [f"{name} ({count:,} of {attempts[name]:,})" for name, count in ranked]:
            places[0] = places[0].removesuffix(")") + " boards)"
            yield f"{phrase}: {listed(places, most=4, others='more solvers')}."


def _failure(solver: SolverResults) -> str:
    first = solver.faults[0]
    message = shorten(first.message.rstrip("."), _MESSAGE_WIDTH, placeholder=" …")
    detail = f": {message}" if message else ""
    if first.verdict is Verdict.UNLOADABLE:
        return f"{solver.name} is not ranked, as it could not be loaded{detail}."
    if first.verdict is Verdict.UNCONFIRMED:
        return f"{solver.name} is not ranked, as no way of calling it was confirmed."
    if solver.wrong:
        where = f"{first.set}, in a batch" if first.batch else first.set
        if first.verdict is Verdict.INCOMPLETE:
            return f"{solver.name} is not ranked: it left a solvable board unsolved on {where}."
        kind = "" if first.verdict is Verdict.WRONG else f" ({first.verdict})"
        return f"{solver.name} is not ranked: it gave a wrong answer on {where}{kind}."
    if first.batch:
        return f"{solver.name} failed in a batch on {first.set} ({first.verdict}{detail})."
    where = listed((each.set for each in solver.faults if not each.batch), most=6)
    return f"{solver.name} is not ranked on {where}, where it failed ({first.verdict}{detail})."


def _left_out(summary: Summary) -> Iterator[str]:
    places = defaultdict(list)
    for solver in summary.solvers:
        if sets := tuple(table.name for table in summary.sets if solver.name in table.left_out):
            places[sets].append(solver.name)
    clauses = []
    for sets, names in places.items():
        others = [table.name for table in summary.sets if table.name not in sets]
        where = listed(sets, most=6)
        if len(others) < len(sets) - 1:
            where = f"all but {listed(others, most=6)}" if others else "every set"
        clauses.append(f"{listed(names, most=6)} on {where}")
    if clauses:
        yield f"Left out as unsupported: {'; '.join(clauses)}."
    # In a user's solver that may be a bug, so its author is told why.
    told = summary.solvers if summary.plan.limit else wording.users_solvers(summary)
    by_reason = defaultdict(list)
    for solver in told:
        reasons = (table.left_out.get(solver.name) for table in summary.sets)
        if said := list(dict.fromkeys(filter(None, reasons))):
            by_reason["; ".join(said[:_MOST_NAMED])].append(solver.name)
    for reason, names in by_reason.items():
        yield f"{'Each of ' if len(names) > 1 else ''}{listed(names, most=6)}: {reason}."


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
    yield (
        f"{cause}. All solvers are ranked on the same puzzles: "
        f"{listed(counts, most=10, others='more sets')}."
    )
