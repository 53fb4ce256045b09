"""The formula of `sat` as a DIMACS file, for any program that follows the SAT Competition's
conventions: it takes the file's path, and prints a line `s STATUS` and the model in lines `v ...`.

Cost: a file and a new process for each solution, and then the program's own.
"""

import re
from collections.abc import Iterator
from functools import partial

from sudoku_solvers.board import find_clashes
from sudoku_solvers.boolean_model import BooleanModel
from sudoku_solvers.engine_solver import EngineModel, EngineSolver, ModelBuilder
from sudoku_solvers.program import Program
from sudoku_solvers.protocol import Traits
from sudoku_solvers.rules import Rules

_EXIT_STATUS = {"SATISFIABLE": 10, "UNSATISFIABLE": 20}


class Dimacs(EngineSolver):
    """Any SAT solver's program, on the formula of `sat`."""

    traits = Traits(
        takes_rules=True, runs_program=True, default_program="cadical", default_options=()
    )

    def __init__(self, command: str = "cadical") -> None:
        self._program = Program(command)

    def program_version(self) -> str:
        return self._program.version()

    def load_engine(self) -> ModelBuilder:
        return partial(DimacsModel, program=self._program)


class Cnf:
    """`BooleanModel`, renumbered so that each digit of each cell has a variable, candidate or not.
    Unit clauses fix those that are none, so each solution still has exactly one model."""

    def __init__(self, values: bytes, rules: Rules) -> None:
        self.model = model = BooleanModel(values, rules)
        self.size, self.cell_variables = rules.size, len(values) * rules.size
        self.variables = self.cell_variables + model.variables - len(model.candidates)
        numbers = [self.variable(cell, digit) for cell, digit in model.candidates]
        clues = {self.variable(cell, clue) for cell, clue in enumerate(values) if clue}
        fixed = sorted(set(range(1, self.cell_variables + 1)).difference(numbers))
        self._lines = [f"{one if one in clues else -one} 0\n" for one in fixed]
        numbers += range(self.cell_variables + 1, self.variables + 1)
        renumbered = dict(enumerate(numbers, 1))
        renumbered |= {-old: -new for old, new in renumbered.items()}
        model.state_to(lambda literals: self.add([renumbered[one] for one in literals]))
        if find_clashes(values, rules):
            self.add([])

    def variable(self, cell: int, digit: int) -> int:
        return cell * self.size + digit

    def add(self, clause: list[int]) -> None:
        if clause:
            self._lines.append(f"{' '.join(map(str, clause))} 0\n")
        else:  # Not every program reads an empty clause.
            self._lines += "1 0\n", "-1 0\n"

    def text(self) -> str:
        return (
            f"c A {self.size}x{self.size} Sudoku: {self.model.rules.description}\n"
            f"c Variable cell * {self.size} + digit means that the cell holds the digit.\n"
            "c Cells count from 0, row by row, and digits from 1.\n"
            f"c Any variables above {self.cell_variables} follow from those.\n"
            f"p cnf {self.variables} {len(self._lines)}\n{''.join(self._lines)}"
        )


class DimacsModel(EngineModel):
    def __init__(self, values: bytes, rules: Rules, program: Program) -> None:
        self._cnf, self._program = Cnf(values, rules), program

    def describe(self) -> tuple[str, str, str]:
        return self._cnf.model.describe()

    def solutions(self) -> Iterator[bytes]:
        cnf = self._cnf
        while grid := self._solution():
            yield grid
            cnf.add([-cnf.variable(cell, digit) for cell, digit in enumerate(grid)])

    def _solution(self) -> bytes | None:
        cnf, program = self._cnf, self._program
        done = program.run([], {"puzzle.cnf": cnf.text()})
        status = " and ".join(re.findall(r"^s +(.*?) *$", done.stdout, re.MULTILINE))
        if status not in _EXIT_STATUS:
            fault = f"answered {status}" if status else "printed no `s` line"
            raise program.error(fault, done)
        if done.returncode not in (0, _EXIT_STATUS[status]):
            raise program.error(f"answered {status}", done)
        if status == "UNSATISFIABLE":
            return None
        words = " ".join(re.findall(r"^v (.*)", done.stdout, re.MULTILINE)).split()
        true = sorted({int(word) for word in words if word.isdecimal()})
        placed = [divmod(one - 1, cnf.size) for one in true if 0 < one <= cnf.cell_variables]
        if [cell for cell, _ in placed] != list(range(cnf.size**2)):
            raise program.error("printed `v` lines that do not give each cell one digit", done)
        return bytes(digit + 1 for _, digit in placed)
