"""Run a model on CP-SAT so that it can be interrupted, and so that only a proof means "no"."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model_helper as engine

Status = engine.CpSolverStatus

# More workers ignore the CPU affinity, and miss or repeat solutions when they enumerate. The
# engine's own Ctrl-C handler swallows the signal, and leaves the next one fatal.
_ALWAYS = "num_workers: 1 catch_sigint_signal: false "


class Model(ABC):
    proto: engine.CpModelProto
    parameters = ""
    """Changes to the engine's defaults, in protobuf's text format."""

    @abstractmethod
    def decode(self, values: Sequence[int]) -> Iterable[tuple[int, int]]:
        """The cells and digits that these values of the variables stand for."""

    @abstractmethod
    def describe(self) -> tuple[str, str, str]:
        """The variables, the domains and the constraints, in words."""

    def solution(self) -> Iterable[tuple[int, int]] | None:
        response = self.run()
        if response.status == Status.INFEASIBLE:
            return None
        return self.decode(list(response.solution))  # The field does not keep its response alive.

    def count(self, limit: int) -> int:
        counter = SolutionCounter(limit)
        if self.run(counter).status == Status.FEASIBLE and counter.found < limit:
            raise RuntimeError(f"CP-SAT stopped counting after {counter.found} solutions")
        return min(counter.found, limit)

    def run(self, counter: "SolutionCounter | None" = None) -> engine.CpSolverResponse:
        parameters, solver = engine.SatParameters(), engine.SolveWrapper()
        parameters.parse_text_format(_ALWAYS + self.parameters)
        if counter is not None:
            parameters.enumerate_all_solutions = True
            solver.add_solution_callback(counter)
        solver.set_parameters(parameters)
        # Python handles signals on the main thread only, so that thread must not be the one to
        # disappear into C++. It waits in slices, because Windows cannot interrupt a wait.
        with ThreadPoolExecutor(1) as thread:
            try:
                search = thread.submit(solver.solve, self.proto)
                while not search.done():
                    wait([search], timeout=0.1)
            finally:
                solver.stop_search()
        response: engine.CpSolverResponse = search.result()
        if response.status not in (Status.OPTIMAL, Status.FEASIBLE, Status.INFEASIBLE):
            raise RuntimeError(f"CP-SAT stopped without an answer: {response.status.name}")
        return response


class SolutionCounter(engine.SolutionCallback):
    def __init__(self, limit: int) -> None:
        super().__init__()
        self.limit, self.found = limit, 0

    def OnSolutionCallback(self) -> None:  # noqa: N802
        self.found += 1
        if self.found >= self.limit:
            self.StopSearch()
