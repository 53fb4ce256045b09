"""The results file: lines of JSON, only ever added to. See docs/reference/results-format.md."""

import io
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout
from msgspec import convert

from sudoku_harness.comparing.format1 import upgrade
from sudoku_harness.comparing.results import Results
from sudoku_harness.comparing.schema import FORMAT, KINDS, Record, RunPlan, encode
from sudoku_harness.errors import InputError
from sudoku_harness.files import NamedFile
from sudoku_harness.render.shell import shell_word

FILE_NAME = "results.jsonl"

_VERSION = re.compile(rb'\{\s*"format":\s*([1-9]\d{0,8})')
_LINE = re.compile(rb'\{"format":(\d{1,9}),"crc32":(\d{1,10}),"([a-z]+)":(.*)\}\r?\n')
_KEYS = {kind: key for key, kind in KINDS.items()}


@dataclass(frozen=True)
class ResultsWriter:
    path: Path
    file: BinaryIO
    format: int

    def add(self, record: Record) -> None:
        body = encode(record)
        head = f'{{"format":{self.format},"crc32":{zlib.crc32(body)},"{_KEYS[type(record)]}":'
        self.file.writelines([head.encode(), body, b"}\n"])
        self.file.flush()


@contextmanager
def appending(path: Path, version: int = 2) -> Iterator[ResultsWriter]:
    """Claim a results file, and drop the half-written line that a kill may have left in it."""
    with _locked(path), io.BufferedRandom(NamedFile(path, "a+")) as file:
        file.seek(0)
        file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))
        yield ResultsWriter(path, file, version)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The lock is on a file of its own, so that `report` can read a run that is still going."""
    real = path.resolve()
    marker = real.with_name(f".{real.name}.lock")
    lock = FileLock(marker, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"{path.parent}: this run is still going") from None
    try:
        yield
    finally:
        with suppress(OSError):  # Windows cannot remove it yet, and there filelock does.
            marker.unlink()
        lock.release()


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
    runs = list(path.glob(f"*/{FILE_NAME}"))
    runs.sort(key=lambda run: [part.zfill(12) for part in run.parent.name.split("-")])
    if not runs:
        raise InputError(f"{path}: no {FILE_NAME} in this folder or in those directly under it")
    others = [run for run in runs if not (besides and run.samefile(besides))]
    return (others or runs)[-1]


def run_name(path: Path) -> str:
    """What to type in a shell for the run of this results file."""
    return shell_word(str(path.parent if path.name == FILE_NAME else path))


def format_of(path: Path) -> int:
    with path.open("rb") as file:
        match = _VERSION.match(file.read(64))
    if not match:
        raise InputError(f"{path}: not a results file of `compare`, or damaged at its start")
    if (version := int(match[1])) > FORMAT:
        raise InputError(
            f"{path}: format {version} is newer than format {FORMAT}, which this "
            "version reads; upgrade sudoku-harness"
        )
    return version


def read_results(path: Path) -> Results:
    """Read a file of any format up to this one."""
    results, version = None, format_of(path)
    with path.open("rb") as file:
        for number, kind, body in _lines(path, file, version):
            if (kind == "plan") != (number == 1):
                raise InputError(f"{path}: line {number} is damaged: a run has one plan, first")
            try:
                content = json.loads(body)
                if kind == "plan":
                    plan = content
                lines = upgrade(kind, content, plan) if version == 1 else [(kind, content)]
                for key, fields in lines:
                    record = convert(fields, KINDS[key])
                    if isinstance(record, RunPlan):
                        results = Results(record, version)
                    elif results:
                        results.add(record)
            except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
                fault = f"line {number} is no {kind} of format {version}"
                raise InputError(f"{path}: {fault}: {error}") from None
    if not (results and results.has_all_puzzles):
        raise InputError(f"{path}: damaged: it does not begin with a whole plan and its puzzles")
    return results


def _lines(path: Path, file: BinaryIO, version: int) -> Iterator[tuple[int, str, bytes]]:
    """The number, kind and body of each whole line."""
    for number, line in enumerate(file, 1):
        if not line.endswith(b"\n"):  # The run was killed, or is writing now.
            return
        match = _LINE.fullmatch(line)
        if not match or (int(match[1]), int(match[2])) != (version, zlib.crc32(match[4])):
            is_needed = number == 1 or (match and match[3] == b"puzzles")
            remedy = "" if is_needed else "; delete that line to use the rest"
            raise InputError(f"{path}: line {number} is damaged{remedy}")
        yield number, match[3].decode(), match[4]
