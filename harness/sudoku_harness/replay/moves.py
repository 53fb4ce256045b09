"""Say what a step is, and why. A reason states only what the board shows, since nothing is
known of what the solver had in mind."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from itertools import product
from typing import NamedTuple

from sudoku_harness.replay.problem import Problem
from sudoku_harness.trace import Objection, Position
from sudoku_solvers import AllDifferent, AllowedPairs, Sum


class Action(StrEnum):
    GUESS = "guess"
    FORCED = "forced"
    PLACE = "place"
    """The board does not force the digit, and it is unknown whether the solver deduced it."""
    CLASH = "clash"
    UNDO = "undo"
    OVERWRITE = "overwrite"
    PUT_BACK = "put back"
    WRITE = "write"
    DEAD_END = "dead end"
    SOLVED = "solved"
    DECISION = "decision"
    CONFLICT = "conflict"
    BACKJUMP = "backjump"
    RESTART = "restart"

    @property
    def empties(self) -> bool:
        return self in (Action.UNDO, Action.OVERWRITE)


class Move(NamedTuple):
    """A step, or a finding about the board between two steps. The page gets it as a list."""

    action: Action
    reason: str
    cell: int | None = None
    value: int = 0
    """The value placed, or taken back."""
    candidates: str = ""
    constraint: int | None = None
    """The number of the constraint that the reason speaks of."""
    rival: int | None = None
    """The other cell of a clash."""
    level: int | None = None
    """The decision level that it leads to, if it is a move of clause learning, and no step."""
    decision: str = ""


class Reasons:
    """Words for what `position` shows, as it stands at the time of each call."""

    def __init__(self, problem: Problem, position: Position) -> None:
        self._position, self._constraints = position, problem.rules.constraints
        self._symbols, self._spell = problem.symbols, problem.spell
        self._name = problem.geometry.cell_name
        # A long search makes the same few thousand moves again and again, so each is worded once.
        self._legal = cache(self._word_legal)

    def placing(self, cell: int, value: int, tried: frozenset[int]) -> Move:
        """A placement about to be made; `tried` has the values that this cell has already had at
        this point of the search."""
        position = self._position
        candidates = tuple(position.candidates(cell))
        objection = None if value in candidates else position.objection(cell, value)
        if objection:
            clash = self.objecting(Action.CLASH, cell, value, objection)
            return clash._replace(value=value, candidates=self._spell(candidates) or "none")
        group = position.only_place(cell, value) if len(candidates) > 1 else None
        return self._legal(cell, value, candidates, group, tried)

    def objecting(self, action: Action, cell: int, value: int, objection: Objection) -> Move:
        """Why this value cannot stand in this cell."""
        constraint, symbol = self._constraints[objection.constraint], self._symbols[value]
        if objection.rival is not None:
            reason = f"{constraint.name} already has {symbol}, at {self._name(objection.rival)}"
        elif isinstance(constraint, AllowedPairs):
            cells = " and ".join(map(self._name, constraint.cells))
            reason = f"by {constraint.name}, {cells} must {constraint.requirement}"
        else:
            assert isinstance(constraint, Sum)
            goal = f" to {constraint.total}" if min(constraint.signs) > 0 else ""
            reason = f"with {symbol} at {self._name(cell)}, {constraint.name} cannot add up{goal}"
        return Move(action, reason, cell, constraint=objection.constraint, rival=objection.rival)

    def turning_back(self, tried: dict[int, frozenset[int]], may_deduce: bool) -> str:
        """Whether the last choice has an alternative left, given what each blank has had at this
        point of the search. A choice is of a cell's digits, or of a digit's places in a group.
        To a solver that `may_deduce` more than the board shows, what is left is no alternative."""
        position = self._position
        cell, values = next(reversed(tried.items()))
        untried = [value for value in position.candidates(cell) if value not in values]
        if not untried:
            return f"{self._name(cell)} has no candidate left to try"
        for value, group in product(values, position.full_groups(cell)):
            places = position.places(value, group)
            if cell in places and all(value in tried.get(place, ()) for place in places):
                name = self._constraints[group].name
                return f"{name} has no place left to try for {self._symbols[value]}"
        if may_deduce:
            return "all that followed it has failed"
        return f"it turns back without placing {self._spell(untried)} at {self._name(cell)}"

    def finding(self, suspects: Iterable[int]) -> Move | None:
        """Why the search can go no further, if the board shows it. Any clash involves a suspect."""
        position = self._position
        for cell in suspects:
            if objection := position.objection(cell, position.values[cell]):
                return self.objecting(Action.DEAD_END, cell, position.values[cell], objection)
        if position.is_full:
            return Move(Action.SOLVED, "the board is full, and breaks no rule")
        if (blank := position.blank_without_candidate()) is not None:
            return Move(Action.DEAD_END, self._why_starved(blank), blank, candidates="none")
        if homeless := position.digit_without_place():
            value, group = homeless
            reason = f"{self._constraints[group].name} has no place left for {self._symbols[value]}"
            return Move(Action.DEAD_END, reason, constraint=group)
        return None

    def _word_legal(
        self,
        cell: int,
        value: int,
        candidates: tuple[int, ...],
        group: int | None,
        tried: frozenset[int],
    ) -> Move:
        action, before = Action.PLACE, [other for other in candidates if other in tried]
        if len(candidates) == 1:
            action, reason = Action.FORCED, "the only candidate"
        elif group is not None:
            action = Action.FORCED
            reason = f"the only place for {self._symbols[value]} in {self._constraints[group].name}"
        elif value in tried:
            reason = "already tried here"
        elif len(before) == len(candidates) - 1:
            reason = f"the last candidate left, after {self._spell(before)}"
        else:
            reason = f"one of {len(candidates)} candidates"
            reason += f", after {self._spell(before)}" if before else ""
        return Move(action, reason, cell, value, self._spell(candidates), group)

    def _why_starved(self, cell: int) -> str:
        """Account for every digit, each under the first constraint that rules it out."""
        ruled_out: dict[int, list[int]] = {}
        for value in range(1, self._position.rules.size + 1):
            objection = self._position.objection(cell, value)
            assert objection
            ruled_out.setdefault(objection.constraint, []).append(value)
        parts = []
        for number, values in sorted(ruled_out.items()):
            constraint = self._constraints[number]
            verb = "has" if isinstance(constraint, AllDifferent) else "rules out"
            parts.append(f"{constraint.name} {verb} {self._spell(values)}")
        return "; ".join(parts)
