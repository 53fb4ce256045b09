"""Decide which puzzles a run takes, and in what order."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from sudoku_harness.comparing.schema import Boards, PuzzleBlock, SetHeader
from sudoku_harness.comparing.settings import Settings, limit_of
from sudoku_harness.comparing.stats import Indices
from sudoku_harness.errors import InputError
from sudoku_harness.judging.faults import clashes
from sudoku_harness.judging.references import ReferenceSolver, Solutions, references
from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_harness.wording import plural
from sudoku_solvers.board import text_of

ENOUGH_BOARDS = 200
MOST_ROUNDS = 5

_LARGE = 16
_SECONDS_TO_COUNT_A_LARGE_BOARD = 0.1
"""Above that size, a second solution can take far longer to rule out than the first to find."""
_SOLVED_AT_ONCE = 100_000
_BLOCK = 8192


@dataclass(frozen=True, eq=False)
class PlannedSet:
    header: SetHeader
    source: PuzzleSet
    rows: Indices
    """The puzzles of the source, in running order."""
    counts: Indices
    solutions: Grids | None
    are_counts_exact: bool = False

    def blocks(self, index: int) -> Iterator[PuzzleBlock]:
        for start in range(0, len(self.rows), _BLOCK):
            part = slice(start, start + _BLOCK)
            rows, known = self.rows[part], self.solutions
            solutions = None if known is None else text_of(known[part].tobytes())
            puzzles, numbers = Boards.of(self.source.select(rows)), (rows + 1).tolist()
            counts, exact = self.counts[part], None
            if self.are_counts_exact:
                counts, exact = counts.clip(max=Solutions.SEVERAL), counts.tolist()
            yield PuzzleBlock(index, puzzles, numbers, counts.tolist(), solutions, exact)


def plan_sets(
    sources: Iterable[PuzzleSet], settings: Settings
) -> tuple[list[PlannedSet], list[str]]:
    """The sets that the sources make, and notes on what was odd in them."""
    sets, notes = [], []
    for source in sources:
        found, said = _split(source, settings)
        sets += found
        notes += said
    if not sets:
        raise InputError(" ".join(["there are no puzzles to time.", *notes]))
    return sets, notes


def _split(source: PuzzleSet, settings: Settings) -> tuple[list[PlannedSet], list[str]]:
    """Unless the task is to count, puzzles with no solution get a set of their own, since proving
    that is other work, and the core contract does not ask for it."""
    limit = limit_of(settings)
    # Shuffled, so that whatever part of a set is run is a fair sample of it.
    rows = np.random.default_rng(settings.get("seed", 0)).permutation(len(source))
    rows = rows[: settings.get("sample")]
    counts, solutions, faults = _references(source, rows, settings)
    is_unsolvable = counts == Solutions.NONE
    is_clashing = np.zeros_like(is_unsolvable)
    for at in np.flatnonzero(is_unsolvable):
        is_clashing[at] = bool(clashes(source[rows[at]], source.rules_of(rows[at])))

    def planned(name: str, chosen: Indices, available: int) -> PlannedSet:
        rounds = settings.get("rounds") or min(math.ceil(ENOUGH_BOARDS / len(chosen)), MOST_ROUNDS)
        size, rules = source.geometry.size, _rules_in_words(source)
        as_given = settings.get("as_given") or _has_no_isomorphs(source)
        header = SetHeader(name, size, rules, len(chosen), available, rounds, as_given)
        known = None if solutions is None else solutions[chosen]
        return PlannedSet(header, source, rows[chosen], counts[chosen], known, bool(limit))

    sets, notes = [], _notes_on_counts(counts, limit)
    is_apart = is_clashing | (counts == Solutions.UNKNOWN) if limit else is_unsolvable
    if not is_apart.all():
        available = len(source) - int(is_apart.sum())
        sets.append(planned(source.name, np.flatnonzero(~is_apart), available))
    unsolvable = np.flatnonzero(is_unsolvable & ~is_clashing)
    if len(unsolvable) and not limit:
        right = "the right answer is False, with the board as it was"
        if len(unsolvable) == len(rows):
            sets.append(planned(source.name, unsolvable, len(source)))
            notes.append(f"these puzzles have no solution; {right}")
        else:
            sets.append(planned(f"{source.name} (no solution)", unsolvable, len(unsolvable)))
            count = plural(len(unsolvable), "puzzle")
            notes.append(f"{count} with no solution, ranked apart; {right}")
    if len(clashing := rows[is_clashing]):
        left_out = f"{plural(len(clashing), 'puzzle')} left out, with clashing clues"
        notes.append(f"{left_out}; the first is puzzle {clashing.min() + 1}")
    return sets, [f"{source.name}: {note}." for note in notes] + faults


def _notes_on_counts(counts: Indices, limit: int | None) -> list[str]:
    notes, found = [], {kind: int((counts == kind).sum()) for kind in Solutions}
    if limit:
        left_out = f"{plural(found[Solutions.UNKNOWN], 'puzzle')} left out"
        return [f"{left_out}, too hard to count for reference"] if found[Solutions.UNKNOWN] else []
    if several := found[Solutions.SEVERAL]:
        may_be_more = found[Solutions.AT_LEAST_ONE] or found[Solutions.UNKNOWN]
        count = f"{'at least ' if may_be_more else ''}{plural(several, 'puzzle')}"
        notes.append(f"{count} with several solutions; any valid one is right")
    if unknown := found[Solutions.UNKNOWN]:
        notes.append(
            f"{plural(unknown, 'puzzle')} too hard to find a reference for; a valid solution is "
            "right, and a claim that there is none counts as unsolved"
        )
    return notes


def _references(
    source: PuzzleSet, rows: Indices, settings: Settings
) -> tuple[Indices, Grids | None, list[str]]:
    """The count of each of these puzzles, its solution, and what is wrong in the source's own."""
    if limit := limit_of(settings):
        return ReferenceSolver().exact_counts(source.select(rows), limit).counts, None, []
    seconds = _SECONDS_TO_COUNT_A_LARGE_BOARD if source.geometry.size > _LARGE else None
    counts, faults = np.zeros(len(rows), np.int8), []
    shape = len(rows), source.geometry.cells
    solutions = np.zeros(shape, np.uint8) if settings.get("accuracy") else None
    in_source_order = np.argsort(rows)
    for start in range(0, len(rows), _SOLVED_AT_ONCE):
        places = in_source_order[start : start + _SOLVED_AT_ONCE]
        known = references(source.select(rows[places]), seconds, numbers=rows[places] + 1)
        counts[places] = known.counts
        faults += known.faults
        if solutions is not None:
            solutions[places] = known.solutions
    return counts, solutions, faults


def _has_no_isomorphs(puzzles: PuzzleSet) -> bool:
    """A set whose point is its cell order has none, and nor have cages or other markings."""
    return puzzles.keep_order or any(rules.markings for rules, _ in puzzles.by_rules())


def _rules_in_words(puzzles: PuzzleSet) -> str:
    kinds = {rules.description for rules, _ in puzzles.by_rules()}
    return kinds.pop() if len(kinds) == 1 else "mixed rules"
