"""Rules as data. A puzzle is its clues and its rules.

constraints  the three kinds of constraint, which are all that a solver needs to know
definitions  what each named rule and each kind of marking means, in those three
records      regions and markings as JSON states them, and the checks that they must pass
model        `Rules`, which holds a puzzle's rules and lists their constraints
"""

from sudoku_solvers.rules.constraints import AllDifferent, AllowedPairs, Constraint, Sum
from sudoku_solvers.rules.definitions import Marking, RulesError
from sudoku_solvers.rules.model import Rules, RulesLike
from sudoku_solvers.rules.records import rule_names
