"""Time solvers fairly, keep the results, and report on them.

settings, experiment            the keywords of `compare`, and a file of them
planning, schedule, measuring   which boards, in what order, and how each is timed
schema, store, format1          the records of a run, its file, and the upgrade of older files
results                         the records, gathered into tables of solvers by boards
stats, summary, changes         ratios and ranks; standings; one run against another
effects                         what each option of an experiment does
columns, tables                 each figure as text and as a number, and the tables that they make
wording, findings               the words that every view shares
terminal, page, charts, web/    the views; attempts has the CSV, and comparison the other exports
"""

from sudoku_harness.comparing.comparison import Comparison
from sudoku_harness.comparing.jobs import compare, report, resume

__all__ = ["Comparison", "compare", "report", "resume"]
