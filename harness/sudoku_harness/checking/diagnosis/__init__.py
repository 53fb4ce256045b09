"""Say what was seen of a failure, and name its cause only where the evidence supports one.

A hypothesis is a function from the evidence to a mistake or None. It predicts how a solver with
that mistake would behave on other boards, and declines if this one does otherwise.
"""

from collections.abc import Callable

from sudoku_harness.checking.diagnosis import one_blank, search, undo, units, variants
from sudoku_harness.checking.diagnosis.evidence import Evidence
from sudoku_harness.checking.diagnosis.symptoms import symptom_of
from sudoku_harness.checking.results import Mistake
from sudoku_harness.verdict import Verdict


def likely_mistake(evidence: Evidence) -> Mistake | None:
    """What the first hypothesis that holds says. They all take the solution to be unique, and
    the search to be meant as a complete one."""
    session = evidence.session
    if evidence.failure.case.count != 1 or session.contract.may_give_up or not session.names_causes:
        return None
    hypotheses = _HYPOTHESES.get(evidence.failure.verdict, [])
    return next(filter(None, (hypothesis(evidence) for hypothesis in hypotheses)), None)


def _writes_ints(evidence: Evidence) -> Mistake | None:
    """One that writes them even on a solved board has not understood the board at all."""
    run = evidence.failure
    bad = run.attempt.bad_cell
    if not (run.case.blanks and bad and bad.wants_text and bad.type_name.startswith("int")):
        return None
    return Mistake(
        "ints",
        'It writes ints into a board of characters: write `str(digit)`, and `"."` for a blank. '
        "If it is meant for a board of ints, check it with `--board ints`.",
    )


def _runs_past_nine(evidence: Evidence) -> Mistake | None:
    """A larger number could as well be a bit's value or a string of candidates."""
    bad = evidence.failure.attempt.bad_cell
    past_nine = bad and bad.text.strip("'") in ("10", "11", ":", ";")
    if not past_nine or evidence.failure.case.geometry.size != 9:
        return None
    return Mistake(
        "digit-out-of-range",
        "Its candidates run past 9. A complement such as `~used` must be masked to nine bits "
        "(`& 0x1FF`), and a range of digits must end at 9.",
    )


def _answers_elsewhere(evidence: Evidence) -> Mistake:
    advice = (
        "The answer is right. A string cannot be filled in place, so check a solver that takes "
        "one with `--any-output`."
        if evidence.session.worker.info.abilities.takes_string
        else "The answer is right, but it belongs in the board that was passed in: "
        "`board[:] = answer`. If it is meant to come back this way, check it with `--any-output`."
    )
    return Mistake("not-in-place", advice)


_HYPOTHESES: dict[Verdict, list[Callable[[Evidence], Mistake | None]]] = {
    Verdict.WRONG: [
        variants.applies_another_rule,
        one_blank.needs_a_blank,
        units.accepts_anything,
        undo.never_erases,
        variants.ignores_a_rule,
        variants.ignores_part_of_a_cage,
        undo.restores_too_much,
        units.overlooks_cells,
    ],
    Verdict.INCOMPLETE: [
        variants.applies_another_rule,
        one_blank.misses_digits,
        one_blank.misses_cells,
        one_blank.confuses_boxes,
        one_blank.stops_one_short,
        one_blank.writes_nothing,
        search.loses_the_solution,
        search.never_guesses,
        search.never_backtracks,
        undo.never_erases,
        search.returns_early,
        undo.forgets_the_blank,
        undo.restores_too_little,
    ],
    Verdict.CLUE_CHANGED: [one_blank.needs_a_blank, one_blank.writes_on_clues],
    Verdict.NOT_IN_PLACE: [_answers_elsewhere],
    Verdict.MALFORMED: [_writes_ints, _runs_past_nine],
    Verdict.CRASH: [
        variants.applies_another_rule,
        one_blank.needs_a_blank,
        search.waits_for_a_single,
    ],
    Verdict.TIMEOUT: [one_blank.needs_a_blank, search.goes_in_circles, search.waits_for_a_single],
}
