"""Is the answer right? Pure functions over whole arrays of observations.

The judge holds every solver to the strict contract. Whether a verdict counts against a solver
that made no such promise is for `contract` to say.
"""

from dataclasses import replace

import numpy as np

from sudoku_harness.ending import Ending, MalformedCall, Returned
from sudoku_harness.judging.attempts import Attempt, Attempts, CountAttempts
from sudoku_harness.judging.faults import are_solutions, clashes
from sudoku_harness.judging.observations import Observations
from sudoku_harness.judging.references import Counts, References, Solutions
from sudoku_harness.judging.rules import Mask, keeps_clues
from sudoku_harness.verdict import Verdict
from sudoku_solvers import STOPPED

_VERDICT_OF = {
    Ending.RETURNED: Verdict.OK,
    Ending.UNREADABLE: Verdict.MALFORMED,
    Ending.RAISED: Verdict.CRASH,
    Ending.DIED: Verdict.CRASH,
    Ending.OUT_OF_TIME: Verdict.TIMEOUT,
    Ending.OUT_OF_MEMORY: Verdict.MEMORY,
    Ending.UNSUPPORTED: Verdict.UNSUPPORTED,
    Ending.NOT_LOADED: Verdict.UNLOADABLE,
    Ending.NOT_RUN: Verdict.SKIPPED,
    Ending.UNCONFIRMED: Verdict.UNCONFIRMED,
}
_CODE_OF = np.array([_VERDICT_OF[ending].code for ending in Ending], np.uint8)


def judge(seen: Observations, known: References) -> Attempts:
    """The verdict on each call that was asked to solve its puzzle."""
    puzzles, answers = seen.puzzles, seen.answers
    unique = known.counts == Solutions.ONE
    is_wrong = (seen.returned == Returned.FALSE) | ~are_solutions(puzzles, answers)
    has_solution = known.solutions[:, 0] != 0  # A long run keeps only the counts.
    is_wrong |= unique & has_solution & (answers != known.solutions).any(axis=1)

    # From the least telling fault to the most, so that the last one to apply stays.
    verdicts = np.full(len(seen), Verdict.OK.code, np.uint8)
    verdicts[seen.elsewhere] = Verdict.NOT_IN_PLACE.code
    verdicts[is_wrong] = Verdict.WRONG.code
    verdicts[~answers.all(axis=1) & (known.counts != Solutions.NONE)] = Verdict.INCOMPLETE.code
    verdicts[~keeps_clues(puzzles.puzzles, answers)] = Verdict.CLUE_CHANGED.code
    verdicts = np.where(seen.endings == Ending.RETURNED, verdicts, _CODE_OF[seen.endings])

    if not unique.all():
        refused = _refusals(seen)
        verdicts[refused & (known.counts == Solutions.NONE)] = Verdict.OK.code
        verdicts[refused & (known.counts == Solutions.UNKNOWN)] = Verdict.UNSUPPORTED.code
    return Attempts(seen, known, verdicts)


def judge_counts(seen: Observations, truth: Counts) -> CountAttempts:
    """The verdict on each call that was asked to count. A count must be exact, up to its limit.

    One that the reference could not confirm in time is `unconfirmed`, and never `ok`.
    """
    verdicts = np.full(len(seen), Verdict.OK.code, np.uint8)
    verdicts[seen.counts != truth.counts] = Verdict.WRONG.code
    is_possible = (seen.counts >= 0) & (seen.counts <= truth.limit)
    verdicts[is_possible & (truth.counts == STOPPED)] = Verdict.UNCONFIRMED.code
    verdicts[~is_possible] = Verdict.WRONG.code
    verdicts = np.where(seen.endings == Ending.RETURNED, verdicts, _CODE_OF[seen.endings])
    return CountAttempts(seen, truth, verdicts)


def judge_malformed(call: MalformedCall) -> Attempt:
    """A solver must raise or return False at a malformed board, and leave it as it was."""
    attempt = Attempt(_VERDICT_OF[call.ending], **vars(call.details))
    if call.ending not in (Ending.RETURNED, Ending.RAISED):
        return attempt
    if call.changed_it:
        return replace(attempt, verdict=Verdict.WRONG, message="it changed a malformed board")
    if call.ending is Ending.RETURNED and not call.returned_false:
        return replace(attempt, verdict=Verdict.WRONG, message="it accepted a malformed board")
    return replace(attempt, verdict=Verdict.OK)


def _refusals(seen: Observations) -> Mask:
    """Where the board is as it was, and the solver returned False or raised at clashing clues."""
    untouched = (seen.answers == seen.puzzles.puzzles).all(axis=1)
    refused: Mask = (
        untouched & (seen.endings == Ending.RETURNED) & (seen.returned == Returned.FALSE)
    )
    for row in np.flatnonzero(untouched & (seen.endings == Ending.RAISED)).tolist():
        refused[row] = bool(clashes(seen.puzzles[row], seen.puzzles.rules_of(row)))
    return refused
