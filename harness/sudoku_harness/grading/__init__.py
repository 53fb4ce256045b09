"""Grade a class: the download from a course site in, the marks for that site out.

unpacking   lists a download, and copies one student's files to a folder of their own
layouts     how each site names those files; `downloads` finds the one that fits
job         grades each student, as `checking.assignment` does; `saved_run` keeps what is done
roster      the site's own list of students, with the marks filled in
results     the class's grades; `gradescope` and `terminal` show them
"""

from sudoku_harness.checking.grades import Mark, StudentGrade
from sudoku_harness.grading.job import grade
from sudoku_harness.grading.results import GradeResult

__all__ = ["GradeResult", "Mark", "StudentGrade", "grade"]
