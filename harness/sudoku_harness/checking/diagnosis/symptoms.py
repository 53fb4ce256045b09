"""What was seen of a failure: facts only, with the cells that they concern."""

from dataclasses import dataclass

from sudoku_harness.checking.diagnosis.evidence import Evidence
from sudoku_harness.checking.diagnosis.search_history import UNIT_KINDS, SearchHistory
from sudoku_harness.checking.solver_session import CaseRun
from sudoku_harness.judging.attempts import Attempt
from sudoku_harness.verdict import Verdict
from sudoku_harness.wording import listed, plural
from sudoku_solvers import BLANK
from sudoku_solvers.board import SYMBOLS


@dataclass(frozen=True)
class Symptom:
    text: str
    cells: frozenset[int] = frozenset()


def symptom_of(evidence: Evidence) -> Symptom:
    run = evidence.failure
    if run.call:
        cells = frozenset(cell for breach in run.breaches for cell in breach.cells)
        return Symptom(f"In {run.call}: {reported(run.attempt, is_sentence=False)}", cells)
    match run.verdict:
        case Verdict.CLUE_CHANGED:
            return _changed_clue(evidence)
        case Verdict.WRONG if run.case.count == 0:
            fault = "changed the board" if run.answer != run.case.puzzle else "did not return False"
            return Symptom(f"This puzzle has no solution, but it {fault}.")
        case Verdict.WRONG:
            return _broken_constraint(evidence.history)
        case Verdict.INCOMPLETE:
            return _unfinished(evidence.history)
        case Verdict.TIMEOUT:
            return Symptom(_overrun(run))
    bad = run.attempt.bad_cell
    return Symptom(reported(run.attempt), frozenset([bad.cell] if bad else []))


def reported(attempt: Attempt, is_sentence: bool = True) -> str:
    """The worker's own account, with the user's line if it has one."""
    text = attempt.message if attempt.message.endswith((".", "?")) else f"{attempt.message}."
    if is_sentence and not attempt.bad_cell:  # That one starts with the name of the cell.
        text = text[0].upper() + text[1:]
    return f"{text}\nAt {attempt.where}" if attempt.where else text


def _changed_clue(evidence: Evidence) -> Symptom:
    case, answer = evidence.failure.case, evidence.failure.answer
    cells = [cell for cell, clue in enumerate(case.puzzle) if clue not in (BLANK, answer[cell])]
    first = cells[0]
    clue = f"the clue {case.puzzle[first]} at {case.geometry.cell_name(first)}"
    text = f"Erased {clue}" if answer[first] == BLANK else f"Wrote {answer[first]} over {clue}"
    rest = f", and changed {plural(len(cells) - 1, 'other')}" if cells[1:] else ""
    return Symptom(f"{text}{rest}.", frozenset(cells))


def _broken_constraint(history: SearchHistory) -> Symptom:
    """The one that was broken first, if the writes were seen."""
    run, geometry = history.run, history.run.case.geometry
    if not run.breaches:
        return Symptom(reported(run.attempt))
    # A clue was there before anything; a digit whose writing went unseen, after everything.
    written = dict.fromkeys(range(geometry.cells), -1)
    written |= dict.fromkeys(history.blanks, len(history.placements))
    if history.is_whole:
        written |= {placed.cell: index for index, placed in enumerate(history.placements)}
    breach = min(run.breaches, key=lambda each: max(written[cell] for cell in each.cells))
    text = f"Its answer breaks a rule: {breach.text}."
    units = run.case.rules.constraints[: len(geometry.units)]
    if breach.constraint in units and len({written[cell] for cell in breach.cells}) == 2:
        old, new = sorted(breach.cells, key=written.__getitem__)
        kind = UNIT_KINDS[units.index(breach.constraint) // geometry.size]
        text = (
            f"Placed {run.answer[new]} at {geometry.cell_name(new)}, but its {kind} already has "
            f"one, at {geometry.cell_name(old)}."
        )
    return Symptom(text, frozenset(breach.cells))


def _unfinished(history: SearchHistory) -> Symptom:
    run = history.run
    name, left = run.case.geometry.cell_name, history.left_blank
    if history.placements and not history.unfilled:
        part = "it" if run.answer == run.case.puzzle else "part of it"
        return Symptom(f"Completed the board, then erased {part}.", frozenset(left))
    if strays := history.strays:
        cell = history.final.blank_without_candidate()
        if cell is None or run.case.count != 1:
            return Symptom(f"Stopped with {plural(len(left), 'blank')} left.", frozenset(left))
        needed, peers = run.case.solution[cell], run.case.rules.peers[cell]
        held = [SYMBOLS[value] for value in history.final.values]
        stray = max(strays, key=lambda other: other in peers and held[other] == needed)
        text = (
            f"Left {name(cell)} blank, where no digit fits. The {held[stray]} that it "
            f"placed at {name(stray)} is wrong, and was not taken back."
        )
        return Symptom(text, frozenset({cell, stray}))
    if history.is_whole and history.taken_back and run.case.count == 1:
        return _gave_up(history)
    return _stalled(history)


def _gave_up(history: SearchHistory) -> Symptom:
    name, solution = history.run.case.geometry.cell_name, history.run.case.solution
    tried = history.tried_last
    if len({placed.cell for placed in tried}) == 1 or len(history.unfilled) == 1:
        cell = tried[0].cell if tried else history.unfilled[0]
        text = f"Gave up at {name(cell)} without trying {solution[cell]}{_then(history, cell)}"
        if digits := listed(dict.fromkeys(SYMBOLS[placed.value] for placed in tried), "and"):
            text += f"; it tried only {digits}"
    else:
        cell = min(history.unfilled, key=lambda cell: not history.stale_kinds(cell))
        text = (
            f"Gave up with {plural(len(history.unfilled), 'blank')} to go and nothing wrong on the "
            f"board, without trying {solution[cell]} at {name(cell)}{_then(history, cell)}"
        )
    return Symptom(f"{text}.", frozenset({cell}))


def _then(history: SearchHistory, cell: int) -> str:
    """It may have tried the right digit at another time, on top of a wrong guess."""
    needed = cell, history.solution[cell]
    was_tried = any((placed.cell, placed.value) == needed for placed in history.placements)
    return " from that position" if was_tried else ""


def _stalled(history: SearchHistory) -> Symptom:
    run, left = history.run, history.left_blank
    blanks = plural(len(left), "blank")
    if run.attempt.returned == "False":
        text = f"Returned False with {blanks} left"
    elif run.answer == run.case.puzzle:
        text = f"Left the board as it was, with {blanks}"
    else:
        text = f"Stopped with {blanks} left"
    for cell in left:
        if len(candidates := history.final.candidates(cell)) == 1:
            only = f"{run.case.geometry.cell_name(cell)} can only be {SYMBOLS[candidates[0]]}"
            return Symptom(f"{text}, though {only}.", frozenset({cell}))
    return Symptom(f"{text}, each with two or more candidates.", frozenset(left))


def _overrun(run: CaseRun) -> str:
    limit, blanks = run.attempt.seconds, len(run.case.blanks)
    text = f"Still running after {limit:g} s, on a board with {plural(blanks, 'blank')}."
    if blanks <= 2:
        text += " That leaves next to nothing to search: look for a loop that never ends."
    else:
        text += " It may be stuck, or only slow: a longer --timeout would tell."
    return f"{text}\nStopped at {run.attempt.where}" if run.attempt.where else text
