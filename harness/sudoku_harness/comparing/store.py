"""The results file: lines of JSON that are only ever added to. See docs/results-format.md."""

import io
import json
import re
import shlex
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO
from uuid import uuid4

import numpy as np

from sudoku_harness.comparing.records import (
    Chunk,
    Effort,
    Entrant,
    Machine,
    Outcome,
    Plan,
    Profile,
    Record,
    Results,
    SetPlan,
    Tally,
)
from sudoku_harness.errors import InputError
from sudoku_harness.files import NamedFile
from sudoku_harness.puzzles import Grids, PuzzleSet
from sudoku_solvers import Geometry
from sudoku_solvers.board import TO_SYMBOL, values_of

FORMAT = 1
FILE_NAME = "results.jsonl"

_VERSION = re.compile(rb'\{\s*"format":\s*(\d{1,9})')
_LINE = re.compile(
    rb'\{"format":%d,"crc32":(\d{1,10}),"(plan|chunk|tally|end)":(.*)\}\r?\n' % FORMAT
)

Json = dict[str, Any]


@dataclass(frozen=True)
class Log:
    """A results file that is open for adding to."""

    file: BinaryIO

    def begin(self, plan: Plan) -> None:
        self._add("plan", vars(plan) | {"sets": [_set_json(each) for each in plan.sets]})

    def add(self, record: Record) -> None:
        self._add("tally" if isinstance(record, Tally) else "chunk", vars(record))

    def end(self) -> None:
        self._add("end", {})

    def _add(self, kind: str, record: Json) -> None:
        body, checksum = _encode(record), 0
        for part in body:
            checksum = zlib.crc32(part, checksum)
        head = f'{{"format":{FORMAT},"crc32":{checksum},"{kind}":'
        self.file.writelines([head.encode(), *body, b"}\n"])
        self.file.flush()


@contextmanager
def open_log(path: Path) -> Iterator[Log]:
    """Claim a results file, and drop the half-written line that a kill may have left in it."""
    with io.BufferedRandom(NamedFile(path, "a+")) as file:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(f"{path.parent}: this run is still going") from None
        file.seek(0)
        file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))
        yield Log(file)


def find_results(path: str | Path, besides: Path | None = None) -> Path:
    """The results file that `path` is, or holds, or that the newest run under it holds.

    Among runs, the one at `besides` is taken only if there is no other.
    """
    path = Path(path)
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    if not path.is_dir():
        return path
    if (path / FILE_NAME).exists():
        return path / FILE_NAME
    # Runs are named for the time, and then numbered: a longer number is a later one.
    runs = sorted(path.glob(f"*/{FILE_NAME}"), key=lambda run: _natural(run.parent.name))
    if not runs:
        raise InputError(f"{path}: no {FILE_NAME} in this folder or in those directly under it")
    return ([run for run in runs if not (besides and run.samefile(besides))] or runs)[-1]


def run_name(path: Path) -> str:
    """What to type in a shell for the run of this results file."""
    return shlex.quote(str(path.parent if path.name == FILE_NAME else path))


def read_results(path: Path) -> Results:
    plan, records, kind = None, list[Record](), ""
    with path.open("rb") as file:
        for number, (kind, body) in enumerate(_lines(path, file), 1):
            if (kind == "plan") != (number == 1):
                raise InputError(f"{path}: line {number} is damaged: a run has one plan, first")
            try:
                if plan is None:
                    plan = _plan(json.loads(body))
                elif kind == "chunk":
                    records.append(_chunk(json.loads(body), plan))
                elif kind == "tally":
                    records.append(_tally(json.loads(body)))
            except (LookupError, TypeError, ValueError):
                raise InputError(f"{path}: line {number} is no {kind} of format {FORMAT}") from None
    if plan is None:
        raise InputError(f"{path}: damaged: it does not begin with a whole plan")
    return Results(plan, records, ended=kind == "end")


def _lines(path: Path, file: BinaryIO) -> Iterator[tuple[str, bytes]]:
    version = _VERSION.match(file.read(64))
    if not version:
        raise InputError(f"{path}: not a results file of `compare`, or damaged at its start")
    if int(version[1]) > FORMAT:
        raise InputError(
            f"{path}: format {int(version[1])} is newer than format {FORMAT}, which this "
            "version reads; upgrade sudoku-harness"
        )
    file.seek(0)
    for number, line in enumerate(file, 1):
        if not line.endswith(b"\n"):  # The run was killed, or is writing now.
            return
        match = _LINE.fullmatch(line)
        if not match or int(match[1]) != zlib.crc32(match[3]):
            remedy = "; delete that line to use the rest" if number > 1 else ""
            raise InputError(f"{path}: line {number} is damaged{remedy}")
        yield match[2].decode(), match[3]


def _plan(record: Json) -> Plan:
    parts: Json = {
        "solvers": tuple(Entrant(**solver) for solver in record["solvers"]),
        "sets": tuple(map(_set_plan, record["sets"])),
        "notes": tuple(record["notes"]),
        "unreadable": tuple(record["unreadable"]),
    }
    return Plan(**record | parts)


def _set_json(plan: SetPlan) -> Json:
    puzzles = plan.puzzles
    return vars(plan) | {
        "name": puzzles.name,
        "box": puzzles.geometry.box,
        "as_given": puzzles.keep_order,
        "puzzles": puzzles.puzzles,
    }


def _set_plan(record: Json) -> SetPlan:
    rows, cols = record["box"]
    geometry = Geometry.of(rows * cols, (rows, cols))
    clues = _grids(record["puzzles"], geometry)
    puzzles = PuzzleSet(record["name"], clues, geometry, keep_order=record["as_given"])
    numbers = np.array(record["numbers"], np.int64)
    return SetPlan(puzzles, numbers, record["count"], record["rounds"], record["available"])


def _chunk(record: Json, plan: Plan) -> Chunk:
    parts: Json = {
        "boards": _grids(record["boards"], plan.sets[record["set"]].puzzles.geometry),
        "outcomes": {name: _outcome(outcome) for name, outcome in record["outcomes"].items()},
        "machine": Machine(**record["machine"]),
    }
    return Chunk(**record | parts)


def _outcome(record: Json) -> Outcome:
    parts: Json = {
        "verdicts": np.array(record["verdicts"], np.uint8),
        "nanoseconds": np.array(record["nanoseconds"], np.int64),
        "profile": Profile(**record["profile"]),
    }
    return Outcome(**record | parts)


def _tally(record: Json) -> Tally:
    efforts = {name: [Effort(**one) for one in each] for name, each in record["efforts"].items()}
    return Tally(record["set"], efforts)


def _encode(record: Json) -> list[bytes]:
    """JSON in parts. Grids are most of it and need no escaping, so they are put in afterwards."""
    gap, texts = uuid4().hex, []

    def plain(value: Any) -> object:
        if not isinstance(value, np.ndarray):
            return vars(value)
        if value.ndim == 1:
            return value.tolist()
        texts.append(value.tobytes().translate(TO_SYMBOL))
        return gap

    around = json.dumps(record, separators=(",", ":"), default=plain).encode().split(gap.encode())
    return [*chain(*zip(around, [*texts, b""]))]


def _grids(text: str, geometry: Geometry) -> Grids:
    return np.frombuffer(values_of(text), np.uint8).reshape(-1, geometry.cells)


def _natural(name: str) -> list[str]:
    return [part.zfill(12) for part in name.split("-")]
