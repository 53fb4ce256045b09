"""Check many submissions in a few processes.

Starting a process is most of the cost of explaining a failure. So a real worker runs one solver
that stands in for any submission, and a restart only has it execute the submission's code anew.
"""

import re
from contextlib import ExitStack
from itertools import count

from sudoku_harness.checking.one_solver import check_solver
from sudoku_harness.checking.plan import CheckPlan
from sudoku_harness.options import Running
from sudoku_harness.runner import Worker, resolve
from tests.checking.submissions import source

SOLVER = """
import collections, itertools, typing

loaded = {}

def solve(PARAMETERS):
    with open(ORDER) as file:
        order = file.read()
    if order not in loaded:
        names = {**vars(typing), **vars(collections), "itertools": itertools, "print": str}
        exec(order, names)
        loaded.clear()
        loaded[order] = names["entry"]
    return loaded[order](PARAMETERS)
"""


class StandIn(Worker):
    def __init__(self, folder, board, parameters="board"):
        self._order, self._code, self._restarts = folder / f"{board}.txt", "", count()
        self.become("def entry(*arguments): pass")
        path = folder / f"{board}.py"
        code = SOLVER.replace("PARAMETERS", parameters)
        path.write_text(code.replace("ORDER", repr(str(self._order))))
        running = Running(board=board)
        super().__init__(resolve(f"{path}:solve", running)[0], running)
        super().restart()  # From now on, it gets no warm-up.

    def become(self, code):
        self._code = code
        self.restart()

    def restart(self):
        self._order.write_text(f"{self._code}\n# {next(self._restarts)}")


class Checker(ExitStack):
    """`checker(name)` checks one submission."""

    def __init__(self, folder):
        super().__init__()
        self._folder, self._workers = folder, {}

    def __call__(self, name, **options):
        code = source(name)
        board = "numpy" if "numpy" in code else "chars" if '"."' in code else "ints"
        return self.check_code(code, board, **options)

    def check_code(self, code, board, **options):
        if board not in self._workers:
            self._workers[board] = self.enter_context(StandIn(self._folder, board))
        worker, entry = self._workers[board], re.search(r"def (solve\w*)", code)[1]
        worker.become(f"{code}\nentry = {'Solution().' * ('class Solution' in code)}{entry}")
        return check_solver(worker, CheckPlan.of(**options), most_overruns=1)
