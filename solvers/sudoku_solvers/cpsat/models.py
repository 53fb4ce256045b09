"""The two models."""

from collections.abc import Iterable, Sequence
from itertools import compress

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model_helper import ConstraintProto, CpModelProto, IntegerVariableProto

from sudoku_solvers.all_different import cell_domains, describe_all_different
from sudoku_solvers.board import Board, board_values
from sudoku_solvers.cpsat.engine import Model
from sudoku_solvers.exact_cover import exact_cover
from sudoku_solvers.geometry import Geometry


class Textbook(Model):
    """An integer for each cell, and an AllDifferent for each unit."""

    def __init__(self, board: Board, geometry: Geometry) -> None:
        model = cp_model.CpModel()
        cells = [
            model.new_int_var(domain[0], domain[-1], geometry.cell_name(cell))
            for cell, domain in enumerate(cell_domains(board, geometry))
        ]
        for unit in geometry.units:
            model.add_all_different([cells[cell] for cell in unit])
        self.proto, self.geometry = model.proto, geometry

    def decode(self, values: Sequence[int]) -> Iterable[tuple[int, int]]:
        return enumerate(values)

    def describe(self) -> tuple[str, str, str]:
        return describe_all_different(self.geometry)


class Tuned(Model):
    """A Boolean for each candidate, and an exactly-one for each item of the exact cover."""

    # The engine's preparations cost more than the search that they would shorten. Guessing
    # that a candidate is true rules out all its rivals, where false rules out only itself.
    parameters = """
        cp_model_presolve: false
        cp_model_probing_level: 0
        symmetry_level: 0
        linearization_level: 0
        use_sat_inprocessing: false
        initial_polarity: POLARITY_TRUE
        use_phase_saving: false
    """

    def __init__(self, board: Board, geometry: Geometry) -> None:
        self.options, self.items = exact_cover(board_values(board), geometry)
        # CpModel would make a Python object of each variable and constraint, at more than the
        # cost of the search. The proto copies what it is given, so one of each is enough.
        self.proto = CpModelProto()
        boolean, constraint = IntegerVariableProto(), ConstraintProto()
        boolean.domain.extend([0, 1])
        self.proto.variables.extend([boolean] * len(self.options))
        literals, constraints = constraint.exactly_one.literals, self.proto.constraints
        for item in self.items:
            literals.clear()
            literals.extend(item)
            constraints.append(constraint)

    def decode(self, values: Sequence[int]) -> Iterable[tuple[int, int]]:
        return compress(self.options, values)

    def describe(self) -> tuple[str, str, str]:
        return (
            f"{len(self.options)} Booleans, one for each candidate that the clues leave",
            "true or false",
            f"{len(self.items)} exactly-one: for each blank, and each digit that a unit lacks",
        )
