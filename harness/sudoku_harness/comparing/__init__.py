"""Time solvers fairly, keep the results, and report on them.

planning, schedule, measuring   which boards, in what order, and how each is timed
schema, store, format1          the records of a run, its file, and the upgrade of older files
results, timings                the records as tables of solvers by boards
stats, summary, changes         ratios and ranks; standings; one run against another
wording, findings, tables       the words and tables that every view shares
terminal, page, charts, web/    the views, with markdown, latex and exports (CSV and JSON)
"""

from sudoku_harness.comparing.comparison import Comparison
from sudoku_harness.comparing.jobs import compare, report, resume

__all__ = ["Comparison", "compare", "report", "resume"]
