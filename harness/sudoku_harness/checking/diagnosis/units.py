"""Mistakes in checking a row, a column or a box, told from which clues get repeated."""

from collections import Counter
from dataclasses import dataclass

from sudoku_harness.checking.diagnosis.evidence import Evidence
from sudoku_harness.checking.diagnosis.search_history import UNIT_KINDS
from sudoku_harness.checking.results import Mistake
from sudoku_harness.checking.solver_session import CaseRun
from sudoku_harness.verdict import Verdict
from sudoku_harness.wording import listed
from sudoku_solvers import BLANK, Rules

_CLASSIC = Rules.of(9)
_IN_BOX = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)
_ENOUGH = 6
"""How many repeats must point at a position before it is named."""


@dataclass(frozen=True)
class _RepeatedDigit:
    """One digit twice in a unit."""

    cells: tuple[int, ...]
    clue: int | None
    """Which of the two was there from the start."""
    kinds: frozenset[int]
    """The kinds of unit that the two share."""


def overlooks_cells(evidence: Evidence) -> Mistake | None:
    if evidence.failure.case.rules != _CLASSIC:
        return None
    shown = _repeats(evidence.failure)
    repeats = shown.union(*map(_repeats, evidence.probes))
    kinds = sorted({kind for repeat in shown for kind in repeat.kinds})
    advice = [text for kind in kinds if (text := _flaw(kind, repeats))]
    return Mistake("unit-check", " ".join(advice)) if advice else None


def accepts_anything(evidence: Evidence) -> Mistake | None:
    if not evidence.failure.case.blanks:
        return None
    written = {
        run.answer[cell] for run in (evidence.failure, *evidence.probes) for cell in run.case.blanks
    }
    if len(written) > 1 or len(evidence.session.digits_written) > 1 or not evidence.probes:
        return None
    return Mistake(
        "check-never-fails",
        f"It writes {min(written)} in every blank of every board, so its check rejects nothing. "
        'Does it compare a number with a character? `5 == "5"` is False.',
    )


def _flaw(kind: int, repeats: set[_RepeatedDigit]) -> str | None:
    unit = UNIT_KINDS[kind]
    # Where two cells share two units, either check could be the one that should have seen it.
    clues = [r.clue for r in repeats if r.kinds == {kind} and r.clue is not None]
    is_alone = all(kind in repeat.kinds for repeat in repeats)
    own = [r for r in repeats if r.kinds == {kind} and r.clue is None]
    if is_alone and len(own) >= _ENOUGH and all(repeat.clue is None for repeat in repeats):
        return (
            f"It repeats only digits that it placed itself, never a clue: its record of what a "
            f"{unit} holds is not kept up to date as it searches."
        )
    if len(clues) < _ENOUGH:
        return None
    if where := _common_position(kind, clues):
        return f"Its {unit} check skips a position: every clue that it repeats there is {where}."
    if is_alone:
        return (
            f"It repeats digits all over a {unit}, and breaks no other rule: the {unit} check is "
            f"missing, or looks at the wrong cells, or loses track of what the {unit} holds."
        )
    return None


def _common_position(kind: int, cells: list[int]) -> str | None:
    places = [divmod(cell, 9) for cell in cells]
    if all(row == col for row, col in places) and len(set(cells)) > 3 and kind < 2:
        return "on the main diagonal, as when the loop's index is compared with the wrong one"
    units = _CLASSIC.geometry.units
    counts = Counter(units[_CLASSIC.geometry.units_of[cell][kind]].index(cell) for cell in cells)
    if len(counts) > 5 or min(counts.values()) < _ENOUGH:
        return None
    if kind == 2:
        return f"at the {listed((_IN_BOX[index] for index in sorted(counts)), 'or')} of its box"
    numbers = listed((str(index + 1) for index in sorted(counts)), "or")
    return f"in {UNIT_KINDS[1 - kind]} {numbers}"


def _repeats(run: CaseRun) -> set[_RepeatedDigit]:
    if run.verdict is not Verdict.WRONG:
        return set()
    repeats = set()
    for breach in run.breaches:
        first, second = cells = breach.cells
        shared = set(_CLASSIC.geometry.units_of[first]) & set(_CLASSIC.geometry.units_of[second])
        clue = next((cell for cell in cells if run.case.puzzle[cell] != BLANK), None)
        repeats.add(_RepeatedDigit(cells, clue, frozenset(unit // 9 for unit in shared)))
    return repeats
