"""Mistakes that need no search to show. Which one-blank boards fail tells them apart."""

from collections.abc import Sequence

from sudoku_harness.checking.cases import mirror
from sudoku_harness.checking.diagnosis.evidence import Evidence
from sudoku_harness.checking.results import Mistake
from sudoku_harness.trace import Hidden
from sudoku_harness.verdict import Verdict
from sudoku_solvers import BLANK


def misses_digits(evidence: Evidence) -> Mistake | None:
    case = evidence.failure.case
    missed = _whole_classes(_given_up(evidence), case.solution)
    ends = {case.geometry.digits[0], case.geometry.digits[-1]}
    found = set(case.geometry.digits) - missed
    if len(found) == 1 and found <= ends:
        return Mistake(
            "early-return",
            f"It fills a lone blank only if the answer is {min(found)}, so it gives up after the "
            "first digit. Look for a `return False` or a `break` inside the loop over the digits.",
        )
    if missed and missed <= ends:
        return Mistake(
            "digit-range",
            f"It fills any lone blank unless the answer is {' or '.join(sorted(missed))}. "
            "Check the range of digits, or the width of the mask.",
        )
    return None


def misses_cells(evidence: Evidence) -> Mistake | None:
    failing, geometry = _given_up(evidence), evidence.failure.case.geometry
    edges = [0, geometry.size - 1, geometry.size, 2 * geometry.size - 1]
    parts = {geometry.unit_name(unit): set(geometry.units[unit]) for unit in edges}
    missed = {name: cells for name, cells in parts.items() if cells <= failing}
    if not missed:
        missed = {geometry.cell_name(cell): {cell} for cell in failing & {0, geometry.cells - 1}}
    if not missed or len(missed) > 2 or set().union(*missed.values()) != failing:
        return None
    advice = (
        "A loop leaves that out, in looking for blanks or in writing the answer: check where each "
        "range starts and ends."
    )
    if all(0 in cells for cells in missed.values()) and geometry.cells - 1 not in failing:
        advice = (
            'Either a test such as `if not row` takes the index 0 for "no blank is left" (write '
            "`if row is None`), or a loop over the cells starts at 1."
        )
    seen = f"It fills a lone blank anywhere but in {' and '.join(missed)}."
    return Mistake("cell-range", f"{seen} {advice}")


def confuses_boxes(evidence: Evidence) -> Mistake | None:
    """Every likely formula is right for the first box. Whole rows or columns point to the scan."""
    failing, geometry = _given_up(evidence), evidence.failure.case.geometry
    if not geometry.has_boxes:
        return None
    lines = [set(unit) for unit in geometry.units[: 2 * geometry.size]]
    if failing == set().union(*(line for line in lines if line <= failing)):
        return None
    box_of = [str(box + 1) for *_, box in geometry.positions]
    if any(box_of[cell] == "1" for cell in failing) or len(failing) < geometry.cells / 2:
        return None
    if boxes := _whole_classes(failing, box_of):
        seen = f"It fails on a lone blank in exactly these boxes: {', '.join(sorted(boxes))}."
    elif evidence.failure.case.rules.is_classic:
        seen = "It fills any lone blank in the top left box, but few elsewhere."
    else:  # The cells of another rule could as well be the ones that are worked out wrongly.
        return None
    if geometry.size == 9 and boxes == set("2345678"):
        advice = "Those are the ones that `r//3 + c//3` confuses; the index is `r//3*3 + c//3`."
    else:
        advice = "Check how a cell's box is worked out."
    return Mistake("box-index", f"{seen} {advice}")


def stops_one_short(evidence: Evidence) -> Mistake | None:
    if any(run.passed for run in evidence.one_blank):
        return None
    left = [run.answer.count(BLANK) for run in evidence.probes]
    if min(left, default=0) != 1 or left.count(1) < len(left) / 2:
        return None
    return Mistake(
        "cell-range",
        "It never fills the last blank of a board: the loop over the blanks is off by one.",
    )


def writes_nothing(evidence: Evidence) -> Mistake | None:
    if evidence.session.digits_written or evidence.failure.trace.hidden is not Hidden.NO_WRITES:
        return None
    if any(run.answer != run.case.puzzle for run in (*evidence.one_blank, *evidence.probes)):
        return None
    return Mistake(
        "no-writes",
        "It left every board of this check as it was, even those with a single blank. Either the "
        "answer never reaches the board that was passed in (`board = answer` only rebinds the "
        "name: write `board[:] = answer`), or it finds no blank, or its search never succeeds.",
    )


def needs_a_blank(evidence: Evidence) -> Mistake | None:
    if evidence.failure.case.blanks or not evidence.fills_any_blank:
        return None
    return Mistake(
        "solved-board",
        "It solves every board with one blank, so it assumes that there is at least one. "
        "A solved board must be left as it is.",
    )


def writes_on_clues(evidence: Evidence) -> Mistake | None:
    """A write that lands in the wrong cell changes clues too. But its digit comes from the board,
    so with the digits renamed, it is renamed with them."""
    case, answer = evidence.failure.case, evidence.failure.answer
    if case.blanks or BLANK in answer:
        return None
    twins = evidence.run_all(case.with_its_mirror()[1:])
    if all(twin.answer == mirror(answer, case.geometry) for twin in twins):
        return None
    return Mistake(
        "clue-not-skipped",
        "It writes a digit even when no cell is blank, so some write does not check that its "
        "cell is blank first.",
    )


def _given_up(evidence: Evidence) -> set[int]:
    """The cells in which it leaves a lone blank, having placed nothing, if that is the failure
    and if it fills every other."""
    if len(evidence.failure.case.blanks) != 1 or evidence.history.placements:
        return set()
    verdicts = [run.verdict for run in evidence.one_blank]
    if set(verdicts) != {Verdict.OK, Verdict.INCOMPLETE}:
        return set()
    return {cell for cell, verdict in enumerate(verdicts) if verdict is Verdict.INCOMPLETE}


def _whole_classes(cells: set[int], class_of: Sequence[str]) -> set[str]:
    """The classes that make up exactly these cells, if any do."""
    classes = {class_of[cell] for cell in cells}
    return classes if sum(name in classes for name in class_of) == len(cells) else set()
