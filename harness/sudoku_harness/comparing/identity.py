"""Keep the timings of a solver that has changed out of a run that it began."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path

import sudoku_solvers
from sudoku_harness.comparing.results import Results
from sudoku_harness.comparing.schema import Efforts, Measurement, RunPlan, SolverIdentity, Variant
from sudoku_harness.errors import InputError
from sudoku_harness.runner import SolverSpec, resolve

_ADVICE = "so its old and new times cannot be mixed; restore it, or start a new run"


def identity_of(spec: SolverSpec, variant: Variant | None = None) -> SolverIdentity:
    digest = _built_in_digest() if spec.built_in else spec.digest
    return SolverIdentity(spec.name, spec.text, digest, variant)


def find_again(plan: RunPlan) -> list[SolverSpec]:
    if not all(each.text for each in plan.solvers):
        raise InputError("this run had live solvers: pass them to resume() again, from Python")
    try:
        specs = resolve([each.text for each in plan.solvers], plan.running, plan.rules)
    except InputError as error:
        raise InputError(f"{error}; resume in the working folder that the run began in") from None
    return [replace(spec, name=each.name) for spec, each in zip(specs, plan.solvers)]


def check_solvers(identities: Sequence[SolverIdentity], specs: Sequence[SolverSpec]) -> None:
    names = [each.name for each in identities]
    if [spec.name for spec in specs] != names:
        raise InputError(f"a run goes on with the solvers that it began with: {', '.join(names)}")
    for before, now in zip(identities, map(identity_of, specs)):
        if before.digest != now.digest:
            raise InputError(f"{now.name} has changed since this run began, {_ADVICE}")


def check_versions(results: Results, record: Measurement) -> None:
    """A library's version is known only once a worker has loaded it, perhaps on another host."""
    if isinstance(record, Efforts):
        return
    for name, times in record.solvers.items():
        profiles = results.solvers[results.rows[name]].profiles
        before = next((each.version for each in profiles if each.version), None)
        now = times.profile.version
        if before and now and now != before:
            raise InputError(f"{name} was {before} and is now {now}, {_ADVICE}")


@cache
def _built_in_digest() -> str:
    paths = sorted(Path(sudoku_solvers.__file__).parent.rglob("*.py"))
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
