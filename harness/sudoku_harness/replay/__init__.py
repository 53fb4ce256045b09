"""Read a recorded run as a search that a person can follow, and replay it on a page.

problem          the puzzle, and the truth about it
moves            what each step is, and the reason that the board gives for it
search           a whole trace as moves, dead ends and failed branches
local_search     the same for a solver that repairs a full board
clause_learning  the same for one that decides, meets conflicts and jumps back
choices          how the solver was seen to choose
first_error      the first step at which a failing solver can be shown to have gone wrong
run              all that may be said of one solver's run
page             the replay page, whose scripts in `web/` only draw
"""

from sudoku_harness.replay.page import replay_page
from sudoku_harness.replay.problem import Problem
from sudoku_harness.replay.run import RecordedRun
