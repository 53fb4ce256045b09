"""Time solvers fairly, keep the results, and report on them.

planning -> schedule -> measuring -> store -> timings -> stats -> summary -> the views
"""

from sudoku_harness.comparing.comparison import Comparison
from sudoku_harness.comparing.jobs import compare, report, resume

__all__ = ["Comparison", "compare", "report", "resume"]
