"""What is known of a failure. Each further experiment runs only if a rule asks for it."""

from dataclasses import dataclass
from functools import cached_property

from sudoku_harness.checking import suite
from sudoku_harness.checking.cases import Group
from sudoku_harness.checking.diagnosis.course import Course
from sudoku_harness.checking.lab import Lab, Run
from sudoku_harness.verdict import Verdict


@dataclass(frozen=True)
class Mistake:
    """A likely cause."""

    name: str
    """A short, stable name, such as "stale-mask"."""
    advice: str


@dataclass(frozen=True)
class Evidence:
    failure: Run
    lab: Lab

    @cached_property
    def course(self) -> Course:
        return Course.of(self.failure)

    @cached_property
    def one_blank(self) -> list[Run]:
        """The failure's solution with one blank, for each cell in turn."""
        case = self.failure.case
        return self.lab.run_all(Group.of([case.leaving([c]) for c in range(case.geometry.cells)]))

    @cached_property
    def probes(self) -> list[Run]:
        """The boards that test each position of each unit."""
        return self.lab.run_all(suite.groups()["units"])

    @cached_property
    def guessing(self) -> list[Course]:
        """The whole searches among these: the failure, its mirror, and puzzles that need guesses.
        There are none if one of them ends in a failure of another kind."""
        group, courses = suite.groups()["backtracking"], [self.course]
        for case in [self.failure.case.mirrored(), *(group[row] for row in range(8))]:
            courses.append(course := Course.of(self.lab.watch(case)))
            if course.run.attempt.verdict not in (Verdict.OK, self.failure.attempt.verdict):
                return []
        return [course for course in courses if course.is_whole] if self.course.is_whole else []

    @property
    def searches(self) -> list[Course]:
        """The same, if backtracking can be to blame: not if it fails where none is needed."""
        is_sound = all(run.attempt.verdict is Verdict.OK for run in self.one_blank)
        return self.guessing if is_sound else []
