"""Keep the timings of a solver that has changed out of a run that it began."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path

import sudoku_solvers
from sudoku_harness.comparing.records import Chunk, Entrant, Plan, Record
from sudoku_harness.errors import InputError
from sudoku_harness.runner import SolverSpec, resolve

_ADVICE = "so its old and new times cannot be mixed; restore it, or start a new run"


def entrant(spec: SolverSpec) -> Entrant:
    return Entrant(spec.name, spec.text, _built_in_digest() if spec.built_in else spec.digest)


def find_again(plan: Plan) -> list[SolverSpec]:
    if not all(each.text for each in plan.solvers):
        raise InputError("this run had live solvers: pass them to resume() again, from Python")
    try:
        specs = resolve([each.text for each in plan.solvers], plan.convention)
    except InputError as error:
        raise InputError(f"{error}; resume in the working folder that the run began in") from None
    return [replace(spec, name=each.name) for spec, each in zip(specs, plan.solvers)]


def check_solvers(entrants: Sequence[Entrant], specs: Sequence[SolverSpec]) -> None:
    names = [each.name for each in entrants]
    if [spec.name for spec in specs] != names:
        raise InputError(f"a run goes on with the solvers that it began with: {', '.join(names)}")
    for before, now in zip(entrants, map(entrant, specs)):
        if before.digest != now.digest:
            raise InputError(f"{now.name} has changed since this run began, {_ADVICE}")


class Versions:
    """A library's version is known only once a worker has loaded it, perhaps on another host."""

    def __init__(self, earlier: Iterable[Record]) -> None:
        self._seen: dict[str, str] = {}
        for record in earlier:
            self.check(record)

    def check(self, record: Record) -> None:
        for name, outcome in record.outcomes.items() if isinstance(record, Chunk) else ():
            now = outcome.profile.version
            if now and (before := self._seen.setdefault(name, now)) != now:
                raise InputError(f"{name} was {before} and is now {now}, {_ADVICE}")


@cache
def _built_in_digest() -> str:
    paths = sorted(Path(sudoku_solvers.__file__).parent.rglob("*.py"))
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
