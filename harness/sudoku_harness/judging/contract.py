"""Does a verdict count against this solver? That depends on what it was asked to promise."""

from dataclasses import dataclass, replace

from sudoku_harness.ending import Ending, Returned
from sudoku_harness.judging.attempts import Attempts
from sudoku_harness.judging.references import Solutions
from sudoku_harness.verdict import Verdict
from sudoku_solvers import Traits


@dataclass(frozen=True)
class Contract:
    strict: bool = False
    """Whether the solver must also handle boards with no solution, or with several."""
    any_output: bool = False
    """Whether it may return or print its answer."""
    may_give_up: bool = False
    """Whether it says False of any board that it fails to solve, which then proves nothing."""

    @staticmethod
    def for_solver(traits: Traits, strict: bool = False, any_output: bool = False) -> "Contract":
        """What a solver has promised, and with `strict` what it may not have."""
        return Contract(
            strict or traits.keeps_strict_contract, any_output, traits.incomplete_search
        )

    def apply(self, attempts: Attempts) -> Attempts:
        """Excuse what this contract does not ask for.

        The core contract lets a solver give up on a board that has not exactly one solution, in
        any way. It never lets it pass off as a solution a grid that breaks a rule.
        """
        verdicts, seen, counts = attempts.verdicts.copy(), attempts.seen, attempts.known.counts
        if self.any_output:
            verdicts[verdicts == Verdict.NOT_IN_PLACE.code] = Verdict.OK.code
        if not self.strict and (outside := counts != Solutions.ONE).any():
            offers_no_solution = (seen.returned == Returned.FALSE) | ~seen.answers.all(axis=1)
            gave_up = (seen.endings == Ending.RETURNED) & offers_no_solution
            gave_up |= seen.endings == Ending.RAISED
            verdicts[outside & gave_up & (verdicts != Verdict.OK.code)] = Verdict.UNSUPPORTED.code
        if self.may_give_up:
            is_unproved = (counts == Solutions.NONE) & (verdicts == Verdict.OK.code)
            verdicts[is_unproved] = Verdict.UNSUPPORTED.code
        return replace(attempts, verdicts=verdicts)
