"""Grade a class: the download from a course site in, a row for each student out.

assignment  what to grade, and for how many points
downloads   whose each file of a download is
unpacking   one student's files, under their own names, in a folder of their own
job         runs the tests, on the engine of `checking`
marks       from verdicts to points
results     a student's grade, and the class's; `pages`, `gradescope` and `terminal` show them
"""

from sudoku_harness.checking.grades import Mark, StudentGrade
from sudoku_harness.grading.job import grade
from sudoku_harness.grading.results import GradeResult

__all__ = ["GradeResult", "Mark", "StudentGrade", "grade"]
