"""A puzzle as MiniZinc data, for any engine that MiniZinc knows, on `model.mzn` or the user's.

Cost: a new process that compiles the model, which counts as building it, and then the engine's.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from time import perf_counter
from typing import Any

from sudoku_solvers.engine_solver import EngineModel, EngineSolver, ModelBuilder
from sudoku_solvers.program import Program, absolute
from sudoku_solvers.protocol import Traits
from sudoku_solvers.registry import UnknownSolverError
from sudoku_solvers.rules import Rules, Sum

MODEL = Path(__file__).with_name("model.mzn")
_MOST_PER_RUN = 100_000
_EXHAUSTED = ("UNSATISFIABLE", "ALL_SOLUTIONS")


class MiniZinc(EngineSolver):
    """Any MiniZinc engine, on our model or on your own."""

    traits = Traits(
        takes_rules=True, runs_program=True, default_program="minizinc", default_options=()
    )

    def __init__(self, solver: str = "gecode", model: str | None = None) -> None:
        self.program = Program("minizinc")
        self.solver, self.model = absolute(solver), Path(model or MODEL).expanduser().absolute()
        if not (self.model.is_file() and self.model.suffix == ".mzn"):
            raise UnknownSolverError(f"model={model} names no .mzn file")
        done = self.program.run(["--solver-json", self.solver], {})
        if done.returncode:
            raise UnknownSolverError(f"found no solver {solver!r}; see `minizinc --solvers`")
        self.engine = json.loads(done.stdout)

    def program_version(self) -> str:
        engine = f"{self.engine['name']} {self.engine['version']}"
        model = sha256(self.model.read_bytes()).hexdigest()[:12]
        return f"{self.program.version()}, {engine}, model {model}"

    def load_engine(self) -> ModelBuilder:
        return partial(MiniZincModel, solver=self)


def dzn_text(values: bytes, rules: Rules) -> str:
    """The data that `model.mzn` declares. MiniZinc counts cells from 1."""
    size, sums = rules.size, rules.sums
    relations = list(dict.fromkeys(one.pairs for one in rules.allowed_pairs))
    pairs = [
        (relations.index(one.pairs), one.cells[0] + 1, one.cells[1] + 1)
        for one in rules.allowed_pairs
    ]
    allowed = [(number, *pair) for number, table in enumerate(relations) for pair in sorted(table)]
    data = {
        "size": size,
        "clues": _matrix([values[start : start + size] for start in range(0, len(values), size)]),
        "groups": _sets(group.cells for group in rules.groups),
        "added": _sets(_cells_with_sign(one, 1) for one in sums),
        "subtracted": _sets(_cells_with_sign(one, -1) for one in sums),
        "totals": [one.small_total(size) for one in sums],
        "pairs": _matrix(pairs),
        "allowed": _matrix(allowed),
    }
    return "".join(f"{name} = {value};\n" for name, value in data.items())


def _cells_with_sign(one: Sum, wanted: int) -> list[int]:
    return [cell for cell, sign in zip(one.cells, one.signs) if sign == wanted]


def _sets(sets: Iterable[Iterable[int]]) -> str:
    listed = (", ".join(str(cell + 1) for cell in cells) for cells in sets)
    return "[" + ",".join(f"\n  {{{cells}}}" for cells in listed) + "]"


def _matrix(rows: Sequence[Iterable[int]]) -> str:
    lines = "".join(f"\n  {', '.join(map(str, row))} |" for row in rows)
    return f"[|{lines}]" if rows else "array2d(1..0, 1..3, [])"


def _failure(error: dict[str, Any]) -> str:
    fault = f"failed: {' '.join(error['message'].split())}"
    if error.get("location", {}).get("filename", "").endswith("puzzle.dzn"):
        return f"{fault} in the data (a model must declare all that the exported model.mzn does)"
    return fault


class MiniZincModel(EngineModel):
    def __init__(self, values: bytes, rules: Rules, solver: MiniZinc) -> None:
        self._data, self.rules, self._solver = dzn_text(values, rules), rules, solver
        self._statistics: dict[str, Any] = {}

    def describe(self) -> tuple[str, str, str]:
        if self._solver.model != MODEL:
            return "", "", f"those of {self._solver.model.name}"
        return super().describe()

    def counters(self) -> dict[str, int]:
        names = "nodes", "failures", "propagations", "restarts"
        return {name: int(self._statistics[name]) for name in names if name in self._statistics}

    def solutions(self) -> Iterator[bytes]:
        return iter(self._run(1, set())[0])

    def count(self, limit: int) -> int:
        """An engine may give one solution a run, and a user's model may give one grid twice."""
        found: set[bytes] = set()
        is_exhausted = False
        while len(found) < limit and not is_exhausted:
            grids, is_exhausted = self._run(min(limit - len(found), _MOST_PER_RUN), found)
            found.update(grids)
        return min(len(found), limit)

    def _run(self, wanted: int, known: set[bytes]) -> tuple[list[bytes], bool]:
        """Some solutions that are not known yet, and whether there are no others."""
        solver, program = self._solver, self._solver.program
        arguments = ["--solver", solver.solver, "--json-stream", "--output-mode", "json", "-s"]
        if wanted > 1 and "-n" in solver.engine.get("stdFlags", ()):
            arguments += "-n", str(wanted)
        others = "".join(f"constraint array1d(grid) != {list(grid)};\n" for grid in sorted(known))
        start = perf_counter()
        done = program.run(
            [*arguments, str(solver.model)], {"others.mzn": others, "puzzle.dzn": self._data}
        )
        seconds = perf_counter() - start
        grids, status = [], "nothing"
        try:
            for message in map(json.loads, filter(str.strip, done.stdout.splitlines())):
                match message["type"]:
                    case "error":
                        raise program.error(_failure(message), done)
                    case "statistics":
                        self._statistics |= message["statistics"]
                    case "status":
                        status = message["status"]
                    case "solution":
                        grids.append(self._grid(message["output"]["json"]["grid"]))
        except (KeyError, TypeError, ValueError):
            fault = "printed what is no solution with a square array `grid` of digits"
            raise program.error(fault, done) from None
        if done.returncode or status == "ERROR":
            raise program.error("failed", done)
        if known.issuperset(grids) and status != "UNSATISFIABLE":
            raise program.error(f"answered {'a known solution' if grids else status}", done)
        after_compiling = seconds - self._statistics.get("flatTime", 0)
        self.search_seconds = self._statistics.get("solveTime", after_compiling)
        return grids, status in _EXHAUSTED

    def _grid(self, rows: list[list[int]]) -> bytes:
        grid, size = bytes(digit for row in rows for digit in row), self.rules.size
        if len(grid) != size * size or not 1 <= min(grid) <= max(grid) <= size:
            raise ValueError
        return grid
