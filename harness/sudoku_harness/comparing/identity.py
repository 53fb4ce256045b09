"""Keep the timings of a solver that has changed out of a run that it began."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path

import sudoku_solvers
from sudoku_harness.comparing.results import Results
from sudoku_harness.comparing.schema import Efforts, Measurement, RunPlan, SolverIdentity
from sudoku_harness.errors import InputError
from sudoku_harness.runner import SolverSpec, resolve

_ADVICE = "so its old and new times cannot be mixed; restore it, or start a new run"


def identity_of(spec: SolverSpec) -> SolverIdentity:
    digest = _built_in_digest() if spec.built_in else spec.digest
    return SolverIdentity(spec.name, spec.text, digest)


def find_again(plan: RunPlan) -> list[SolverSpec]:
    if not all(each.text for each in plan.solvers):
        raise InputError("this run had live solvers: pass them to resume() again, from Python")
    try:
        specs = resolve([each.text for each in plan.solvers], plan.convention)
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
    for name, times in () if isinstance(record, Efforts) else record.solvers.items():
        loaded = (profile for profile in results.profiles[name] if profile.version or profile.found)
        if not (before := next(loaded, None)):
            continue
        now = times.profile
        if before.version and now.version and before.version != now.version:
            raise InputError(f"{name} was {before.version} and is now {now.version}, {_ADVICE}")
        for library, version in before.libraries.items():
            if now.libraries.get(library, version) != version:
                change = f"{library} {version} and now has {now.libraries[library]}"
                raise InputError(f"{name} had {change}, {_ADVICE}")


@cache
def _built_in_digest() -> str:
    paths = sorted(Path(sudoku_solvers.__file__).parent.rglob("*.py"))
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
