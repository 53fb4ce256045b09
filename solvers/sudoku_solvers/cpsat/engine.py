"""Run a model on CP-SAT so that it can be interrupted, and so that only a proof means "no"."""

import json
import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import ClassVar

from ortools.sat.python import cp_model_helper as engine

from sudoku_solvers.engine_solver import EngineModel
from sudoku_solvers.protocol import SearchObserver

Status = engine.CpSolverStatus

Parameters = Mapping[str, str]
"""Changes to the engine's defaults. A value is in protobuf's text format."""

# Left to itself, the engine starts a worker for each core of the machine, whatever the CPU
# affinity. Its own Ctrl-C handler swallows the signal, and leaves the next one fatal.
_DEFAULTS = {"num_workers": "1", "catch_sigint_signal": "false"}
_ONLY_PRESOLVE = {"stop_after_presolve": "true", "fill_tightened_domains_in_response": "true"}

_COUNTERS = {
    "num_booleans": "the true-or-false variables that its search worked on",
    "num_branches": "the branches that it explored",
    "num_conflicts": "the dead ends that it learned from",
    "num_binary_propagations": "the Boolean values that followed from others",
}

_PATTERNS = {
    bool: "[Tt]rue|[Ff]alse|0|1",
    int: "-?[0-9]+",
    float: r"-?([0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?|inf)",
}


def parameter_names() -> list[str]:
    members = vars(engine.SatParameters).items()
    return [name for name, member in members if isinstance(member, property)]


def text_format(name: str, value: object) -> str | None:
    """A parameter's value as the engine reads it, or None if the parameter cannot take it."""
    default, text = getattr(engine.SatParameters(), name), str(value)
    if isinstance(default, str) or name.endswith("subsolvers"):
        text = json.dumps(text)
    # The library logs a line of its own for what it cannot parse, so look first.
    choices = "|".join(getattr(default, "__members__", ()))
    pattern = _PATTERNS.get(type(default), choices or r'".*"|[\w.+-]+')
    return text if re.fullmatch(pattern, text) and _parsed({name: text}) is not None else None


def _parsed(parameters: Parameters) -> engine.SatParameters | None:
    parsed = engine.SatParameters()
    text = " ".join(f"{name}: {value}" for name, value in parameters.items())
    return parsed if parsed.parse_text_format(text) else None


class CpSatModel(EngineModel):
    tuning: ClassVar[Parameters] = {}

    def __init__(self, proto: engine.CpModelProto, parameters: Parameters) -> None:
        self.proto, self._own_parameters = proto, parameters
        self._parameters = {**_DEFAULTS, **self.tuning, **parameters}

    @abstractmethod
    def decode(self, values: Sequence[int]) -> bytes:
        """The grid that these values of the variables stand for."""

    @abstractmethod
    def forbid(self, values: Sequence[int]) -> None:
        """Rule out the solution that these values of the variables stand for."""

    def solutions(self) -> Iterator[bytes]:
        while self._run({}).status != Status.INFEASIBLE:
            values = list(self._response.solution)
            yield self.decode(values)
            self.forbid(values)

    def count(self, limit: int) -> int:
        """Parameters can make the engine's own enumeration miss or repeat solutions, as several
        workers and some of presolve do. So with any of the user's, each is searched for anew."""
        if self._own_parameters:
            return super().count(limit)
        counter = SolutionCounter(limit)
        response = self._run({"enumerate_all_solutions": "true"}, counter)
        if response.status == Status.FEASIBLE and counter.found < limit:
            raise RuntimeError(f"CP-SAT stopped counting after {counter.found} solutions")
        return min(counter.found, limit)

    def counters(self) -> dict[str, int]:
        return {name: getattr(self._response, name) for name in _COUNTERS}

    def watch(self, observer: SearchObserver) -> bytes | None:
        solution = super().watch(observer)
        has_searched = any(self.counters().values())
        if self._parameters.get("cp_model_presolve", "true").lower() == "true":
            # With nothing left to search, presolve did it all, though it may not list every cell.
            presolved = self._presolved() if has_searched else solution
            if presolved:
                observer.presolved(presolved)
            else:
                observer.note("Presolve proved that there is no solution.")
        if has_searched:
            for name, meaning in _COUNTERS.items():
                observer.note(f"{name} counts {meaning}.")
        return solution

    def _presolved(self) -> bytes | None:
        """The digits that presolve fixes; None if it proves that there is no solution."""
        response = self._respond(_ONLY_PRESOLVE)
        if response.status == Status.INFEASIBLE:
            return None
        domains = [list(variable.domain) for variable in response.tightened_variables]
        return self.decode([domain[0] if domain[0] == domain[-1] else 0 for domain in domains])

    def _run(
        self, changes: Parameters, counter: "SolutionCounter | None" = None
    ) -> engine.CpSolverResponse:
        # It is kept, also because its fields do not keep it alive.
        self._response = response = self._respond(changes, counter)
        if response.status not in (Status.OPTIMAL, Status.FEASIBLE, Status.INFEASIBLE):
            reason = f"{response.status.name} {response.solution_info}".strip()
            raise RuntimeError(f"CP-SAT stopped without an answer: {reason}")
        return response

    def _respond(
        self, changes: Parameters, counter: "SolutionCounter | None" = None
    ) -> engine.CpSolverResponse:
        parameters = _parsed({**self._parameters, **changes})
        assert parameters is not None, "each was checked when the solver was made"
        solver = engine.SolveWrapper()
        if counter is not None:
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
        return response


class SolutionCounter(engine.SolutionCallback):
    def __init__(self, limit: int) -> None:
        super().__init__()
        self.limit, self.found = limit, 0

    def OnSolutionCallback(self) -> None:  # noqa: N802
        self.found += 1
        if self.found >= self.limit:
            self.StopSearch()
