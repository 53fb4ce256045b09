"""The two models."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import ClassVar

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model_helper import ConstraintProto, CpModelProto, IntegerVariableProto

from sudoku_solvers.boolean_model import BooleanModel
from sudoku_solvers.cpsat.engine import CpSatModel, Parameters
from sudoku_solvers.rules import Rules


class Textbook(CpSatModel):
    """An integer for each cell, and one of the library's constraints for each of the rules'."""

    def __init__(self, values: bytes, rules: Rules, parameters: Parameters) -> None:
        model = cp_model.CpModel()
        cells = [
            model.new_int_var(clue or 1, clue or rules.size, rules.geometry.cell_name(cell))
            for cell, clue in enumerate(values)
        ]
        for group in rules.groups:
            model.add_all_different([cells[cell] for cell in group.cells])
        for one in rules.sums:
            terms = cp_model.LinearExpr.weighted_sum([cells[cell] for cell in one.cells], one.signs)
            model.add(terms == one.small_total(rules.size))
        for two in rules.allowed_pairs:
            model.add_allowed_assignments([cells[cell] for cell in two.cells], sorted(two.pairs))
        super().__init__(model.proto, parameters)
        self._model, self._cells, self.rules = model, cells, rules

    def decode(self, values: Sequence[int]) -> bytes:
        return bytes(values)

    def forbid(self, values: Sequence[int]) -> None:
        self._model.add_forbidden_assignments(self._cells, [values])


class Tuned(CpSatModel):
    """The Boolean model: a variable for each candidate, and exactly-ones over them."""

    # The engine's preparations cost more than the search that they would shorten. Guessing
    # that a candidate is true rules out all its rivals, where false rules out only itself.
    tuning: ClassVar[Parameters] = {
        "cp_model_presolve": "false",
        "cp_model_probing_level": "0",
        "symmetry_level": "0",
        "linearization_level": "0",
        "use_sat_inprocessing": "false",
        "initial_polarity": "POLARITY_TRUE",
        "use_phase_saving": "false",
    }

    def __init__(self, values: bytes, rules: Rules, parameters: Parameters) -> None:
        super().__init__(CpModelProto(), parameters)
        self.model = model = BooleanModel(values, rules)
        # CpModel would make a Python object of each variable and constraint, at more than the
        # cost of the search. The proto copies what it is given, so one of each is enough.
        unused, boolean = IntegerVariableProto(), IntegerVariableProto()
        unused.domain.extend([0, 0])  # The engine numbers variables from 0, and the model from 1.
        boolean.domain.extend([0, 1])
        self.proto.variables.extend([unused] + [boolean] * model.variables)
        self._add("exactly_one", model.exactly_one)
        self._add("at_most_one", model.at_most_one)
        self._add("bool_or", model.clauses)

    def decode(self, values: Sequence[int]) -> bytes:
        return self.model.grid(self._chosen(values))

    def forbid(self, values: Sequence[int]) -> None:
        self.proto.constraints.add().bool_or.literals.extend([~one for one in self._chosen(values)])

    def describe(self) -> tuple[str, str, str]:
        return self.model.describe()

    def _chosen(self, values: Sequence[int]) -> Iterator[int]:
        return compress(range(len(self.model.candidates) + 1), values)

    def _add(self, kind: str, lists: list[list[int]]) -> None:
        if self.model.clauses:  # Only then are there negatives. The engine's is -1 - variable.
            lists = [[one if one > 0 else one - 1 for one in literals] for literals in lists]
        constraint, constraints = ConstraintProto(), self.proto.constraints
        field = getattr(constraint, kind).literals
        for literals in lists:
            field.clear()
            field.extend(literals)
            constraints.append(constraint)
