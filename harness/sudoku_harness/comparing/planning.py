"""Decide which puzzles a run takes, and in what order."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from sudoku_harness.comparing.records import SetPlan
from sudoku_harness.errors import InputError
from sudoku_harness.judging.references import references
from sudoku_harness.puzzles import PuzzleSet
from sudoku_harness.render.text import plural
from sudoku_solvers import STOPPED
from sudoku_solvers.board import find_clashes

ENOUGH_BOARDS = 200
MOST_ROUNDS = 5

_CLASHING = -2
_KINDS = {
    1: ("", ""),
    2: ("several solutions", "any valid one is right"),
    0: ("no solution", "the right answer is False, with the board as it was"),
}
_LEFT_OUT = {_CLASHING: "with clashing clues", STOPPED: "too hard to find a reference for"}


def plan_sets(
    sources: Iterable[PuzzleSet],
    *,
    seed: int,
    sample: int | None,
    rounds: int | None,
    as_given: bool,
) -> tuple[list[SetPlan], list[str]]:
    """The sets that the sources make, and notes on what was odd in them."""
    sets, notes = [], []
    for source in sources:
        found, said = _split(source, seed, sample, rounds, as_given)
        sets += found
        notes += said
    if not sets:
        raise InputError(" ".join(["there are no puzzles to time.", *notes]))
    return sets, notes


def _split(
    source: PuzzleSet, seed: int, sample: int | None, rounds: int | None, as_given: bool
) -> tuple[list[SetPlan], list[str]]:
    """Puzzles without exactly one solution are outside the core contract. They get sets of their
    own, so that a solver that does not take them is not marked down on the others."""
    known = references(source)
    puzzles = replace(source, solutions=known.solutions, keep_order=source.keep_order or as_given)
    kinds = known.counts.copy()
    for row in np.flatnonzero(kinds == 0):
        if find_clashes(source[row].tolist(), source.geometry):
            kinds[row] = _CLASHING

    plans, notes = [], []
    for count, (label, right) in _KINDS.items():
        if not len(rows := np.flatnonzero(kinds == count)):
            continue
        name = source.name
        if label and len(rows) < len(source):
            name = f"{source.name} ({label})"
            notes.append(f"{plural(len(rows), 'puzzle')} with {label}, ranked apart; {right}")
        elif label:
            notes.append(f"these puzzles have {label}; {right}")
        # Shuffled, so that whatever part of a set is run is a fair sample of it.
        chosen = np.random.default_rng(seed).permutation(rows)[:sample]
        repeats = rounds or min(math.ceil(ENOUGH_BOARDS / len(chosen)), MOST_ROUNDS)
        part = replace(puzzles.select(chosen), name=name)
        plans.append(SetPlan(part, chosen + 1, count, repeats, len(rows)))
    for kind, reason in _LEFT_OUT.items():
        if len(rows := np.flatnonzero(kinds == kind)):
            count_of = plural(len(rows), "puzzle")
            notes.append(f"{count_of} left out, {reason}; the first is puzzle {rows[0] + 1}")
    return plans, [f"{source.name}: {note}." for note in notes] + known.faults


def with_solutions(plan: SetPlan) -> SetPlan:
    """A set that was read back from a results file, made ready to run."""
    known = references(plan.puzzles)
    if (known.counts != plan.count).any():
        raise InputError(f"{plan.name}: the references could not be found again in time")
    return replace(plan, puzzles=replace(plan.puzzles, solutions=known.solutions))
