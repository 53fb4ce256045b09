"""Say what a step is, and why. A reason states only what the board shows, since nothing is
known of what the solver had in mind."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from sudoku_harness.trace import Position
from sudoku_solvers import Geometry
from sudoku_solvers.board import SYMBOLS


class Action(StrEnum):
    GUESS = "guess"
    FORCED = "forced"
    CLASH = "clash"
    UNDO = "undo"
    PUT_BACK = "put back"
    DEAD_END = "dead end"
    SOLVED = "solved"


class Move(NamedTuple):
    """A step, or a finding about the board between two steps. The page gets it as a list."""

    action: Action
    reason: str
    cell: int | None = None
    value: int = 0
    """The value placed, or taken back."""
    candidates: str = ""
    unit: int | None = None
    """The unit that the reason speaks of."""
    rival: int | None = None
    """The other cell of a clash."""


def placing(position: Position, cell: int, value: int, tried: frozenset[int]) -> Move:
    """A placement about to be made; `tried` has the values that this cell has already had at
    this point of the search."""
    geometry, candidates = position.geometry, tuple(position.candidates(cell))
    if rival := value not in candidates and position.rival(cell, value):
        return _clash(geometry, cell, value, candidates, *rival)
    unit = position.only_place(cell, value) if len(candidates) > 1 else None
    return _legal(geometry, cell, value, candidates, unit, tried)


def exhausted(position: Position, tried: dict[int, frozenset[int]]) -> str | None:
    """The choice that has no alternative left, given what each blank has had at this point of
    the search: a cell's digits, or a digit's places in a unit."""
    geometry = position.geometry
    cell, values = next(reversed(tried.items()))
    if position.values[cell]:
        return None
    if values.issuperset(position.candidates(cell)):
        return f"{geometry.cell_name(cell)} has no candidate left to try"
    for value, unit in product(values, geometry.units_of[cell]):
        places = position.places(value, unit)
        if cell in places and all(value in tried.get(place, ()) for place in places):
            return f"{geometry.unit_name(unit)} has no place left to try for {SYMBOLS[value]}"
    return None


@lru_cache(maxsize=1 << 14)
def undoing(cell: int, value: int, reason: str) -> Move:
    return Move(Action.UNDO, reason, cell, value)


def finding(position: Position, suspects: Iterable[int]) -> Move | None:
    """Why the search can go no further, if the board shows it. Any clash involves a suspect."""
    geometry = position.geometry
    for cell in suspects:
        if rival := position.rival(cell, value := position.values[cell]):
            other, unit = rival
            reason = f"{geometry.unit_name(unit)} has {SYMBOLS[value]} here and at "
            return Move(
                Action.DEAD_END, reason + geometry.cell_name(other), cell, 0, "", unit, other
            )
    if position.is_full:
        return Move(Action.SOLVED, "every row, column and box has every digit")
    if (blank := position.blank_without_candidate()) is not None:
        return _starved(geometry, blank, position.digits_around(blank))
    if homeless := position.digit_without_place():
        value, unit = homeless
        reason = f"{geometry.unit_name(unit)} has no place left for {SYMBOLS[value]}"
        return Move(Action.DEAD_END, reason, unit=unit)
    return None


def _spell(values: Iterable[int]) -> str:
    return " ".join(SYMBOLS[value] for value in values)


# A long search makes the same few thousand moves again and again, so each is worded once.
@lru_cache(maxsize=1 << 14)
def _clash(
    geometry: Geometry, cell: int, value: int, candidates: tuple[int, ...], rival: int, unit: int
) -> Move:
    reason = f"{geometry.unit_name(unit)} already has {SYMBOLS[value]}, at "
    reason += geometry.cell_name(rival)
    return Move(Action.CLASH, reason, cell, value, _spell(candidates) or "none", unit, rival)


@lru_cache(maxsize=1 << 14)
def _legal(
    geometry: Geometry,
    cell: int,
    value: int,
    candidates: tuple[int, ...],
    unit: int | None,
    tried: frozenset[int],
) -> Move:
    action, before = Action.GUESS, [other for other in candidates if other in tried]
    if len(candidates) == 1:
        action, reason = Action.FORCED, "the only candidate"
    elif unit is not None:
        action = Action.FORCED
        reason = f"the only place for {SYMBOLS[value]} in {geometry.unit_name(unit)}"
    elif value in tried:
        reason = "already tried here"
    elif len(before) == len(candidates) - 1:
        reason = f"the last candidate left, after {_spell(before)}"
    else:
        reason = f"one of {len(candidates)} candidates"
        reason += f", after {_spell(before)}" if before else ""
    return Move(action, reason, cell, value, _spell(candidates), unit)


@lru_cache(maxsize=1 << 14)
def _starved(geometry: Geometry, cell: int, around: tuple[frozenset[int], ...]) -> Move:
    """Account for every digit, each under the first unit that has it."""
    left, parts = set(range(1, geometry.size + 1)), []
    for unit, present in zip(geometry.units_of[cell], around):
        if found := left & present:
            parts.append(f"{geometry.unit_name(unit)} has {_spell(sorted(found))}")
            left -= found
    return Move(Action.DEAD_END, "; ".join(parts), cell, candidates="none")
