"""Mistakes in taking a guess back. Each holds only if every recorded search bears it out."""

from sudoku_harness.checking.diagnosis.evidence import ENOUGH, Evidence
from sudoku_harness.checking.diagnosis.search_history import UNIT_KINDS, SearchHistory
from sudoku_harness.checking.results import Mistake
from sudoku_harness.trace import StepKind
from sudoku_harness.verdict import Verdict
from sudoku_harness.wording import listed


def never_erases(evidence: Evidence) -> Mistake | None:
    """Writing over old guesses is harmless, unless the solver takes them for real digits. It may
    then end with blanks, or with a full board on which an old guess clashes."""
    if evidence.history.erases or not evidence.history.strays:
        return None
    searches = evidence.searches_ending_in(Verdict.INCOMPLETE, Verdict.WRONG)
    failed = [history for history in searches if not history.run.passed]
    if len(failed) < ENOUGH or not all(history.strays for history in failed):
        return None
    if any(history.erases or _ignores_the_board(history) for history in searches):
        return None
    if not any(history.taken_back for history in searches):
        return None
    return Mistake(
        "no-undo",
        "A guess that fails is never erased, so it blocks later ones. Make the cell blank again "
        "before going back. If it restores a saved board, save a copy of each row: `board[:]` "
        "shares them.",
    )


def forgets_the_blank(evidence: Evidence) -> Mistake | None:
    if not _backtracks_but_fails(evidence):
        return None
    forgot = [each for each in evidence.failed if each.given_up.keys() & set(each.left_blank)]
    if len(forgot) < ENOUGH:
        return None
    if any(map(_comes_back, evidence.searches)):
        return None
    if not any(map(_reuses_at_a_peer, evidence.searches)):  # Lost candidates look the same.
        return None
    return Mistake(
        "blank-not-put-back",
        "Once every digit has failed in a cell, it never fills that cell again, even after "
        "changing an earlier guess. Before going back, put the cell back among the blanks, with "
        "all the candidates that it had.",
    )


def restores_too_little(evidence: Evidence) -> Mistake | None:
    """From outside, a mask that is never cleared looks much like candidates that are never put
    back. So the advice covers both."""
    if not _backtracks_but_fails(evidence) or any(history.strays for history in evidence.failed):
        return None  # With wrong digits left on it, the board itself could be what blocks.
    blocked = [_blocking_kinds(history) for history in evidence.failed]
    if all(blocked) and not any(map(_reuses_at_a_peer, evidence.searches)):
        return Mistake(
            "not-restored",
            "A digit that it has taken back stays ruled out for the cell's peers. The undo must "
            "reverse all that the guess did. With forward checking, put the removed candidates "
            "back, or copy each cell's set: `dict.copy()` shares them. With masks or sets of used "
            "digits, take the digit out again.",
        )
    kinds = [
        UNIT_KINDS[kind]
        for kind in sorted(set.intersection(*blocked))
        if not any(_reuses(history, kind) for history in evidence.searches)
    ]
    if not kinds:
        return None
    return Mistake(
        "stale-mask",
        f"A digit that it has taken back is never tried again in that {listed(kinds, 'or')}. "
        "The undo leaves it ruled out there: it must reverse every change that the guess made to "
        "a mask, a set or a peer's candidates.",
    )


def restores_too_much(evidence: Evidence) -> Mistake | None:
    """A check that overlooks some cell shows itself before any undo, on one of the probes."""
    if not (evidence.history.erases and _breaks_a_rule_only_after_an_undo(evidence.history)):
        return None
    searches = evidence.searches_ending_in(Verdict.INCOMPLETE, Verdict.WRONG)
    if sum(bool(history.illegal_steps) for history in searches) < 2 * ENOUGH:
        return None
    if not all(map(_breaks_a_rule_only_after_an_undo, searches)):
        return None
    if not all(map(_breaks_a_rule_only_after_an_undo, evidence.watch_probes())):
        return None
    return Mistake(
        "restores-too-much",
        "It breaks no rule until it has taken a guess back, so the undo gives back more than the "
        "guess took. With forward checking, note which peers lost the digit, and return it only "
        "to those. With masks, clear that one bit alone.",
    )


def _backtracks_but_fails(evidence: Evidence) -> bool:
    return (
        evidence.history.erases
        and len(evidence.failed) >= ENOUGH
        and any(history.tried_again for history in evidence.searches)
    )


def _breaks_a_rule_only_after_an_undo(history: SearchHistory) -> bool:
    events = history.tree.events
    return all(
        any(event.kind is StepKind.BACKTRACK for event in events[:step])
        for step in history.illegal_steps[:1]
    )


def _ignores_the_board(history: SearchHistory) -> bool:
    """Only a cell's first digit tells: its other candidates may have been listed on arrival."""
    events = history.tree.events
    return any(
        (events[step - 1].kind, events[step - 1].cell) != (StepKind.BACKTRACK, events[step].cell)
        for step in history.illegal_steps
    )


def _comes_back(history: SearchHistory) -> bool:
    return any(
        placed.step > history.given_up.get(placed.cell, placed.step)
        for placed in history.placements
    )


def _blocking_kinds(history: SearchHistory) -> set[int]:
    """The kinds of unit in which a digit that it needed next had been taken back."""
    cells = [placed.cell for placed in history.tried_last] or history.unfilled
    return {kind for cell in cells for kind in history.stale_kinds(cell)}


def _reuses(history: SearchHistory, kind: int) -> bool:
    """Whether it placed a digit that was taken back in the same unit before it came to the cell.
    Later than that proves nothing, as a cell's candidates may be listed once, on arrival."""
    return any(
        (erased := history.erased_at(placed.cell, placed.value, kind)) is not None
        and erased <= placed.parent
        for placed in history.placements
    )


def _reuses_at_a_peer(history: SearchHistory) -> bool:
    """The same, for the peers that were blank, which are those that forward checking prunes."""
    peers, blanks = history.run.case.rules.peers, set(history.blanks)
    pruned_at: dict[tuple[int, int], int] = {}
    for step, event in enumerate(history.tree.events):
        cell, value = event.cell, event.value
        if event.kind is StepKind.PLACE and event.placement is not None:
            blanks.discard(cell)
            parent = history.placements[event.placement].parent
            if parent >= 0 and pruned_at.get((cell, value), step) < history.placements[parent].step:
                return True
        elif event.kind in (StepKind.BACKTRACK, StepKind.CLEAN_UP):
            for peer in blanks.intersection(peers[cell]):
                pruned_at.setdefault((peer, value), step)
            blanks.add(cell)
    return False
