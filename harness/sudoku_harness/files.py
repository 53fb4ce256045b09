"""Write files without ever harming what is already there.

A command calls `check_outputs` or `check_folder` before its work. It writes with `replacing` or
`write_text`, and does so before it prints, since the reader of a pipe may have gone.
"""

import errno
import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

from sudoku_harness.errors import InputError

STANDARD_OUTPUT = Path("-")

_FileId = tuple[int, int] | Path
"""A file's device and number, which all its names share; or the path of one yet to be made."""

_MOST_LINKS = 40


class NamedFile(io.FileIO):
    """A file whose `name` is in the error when a write fails, as on a full disk."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL and not self.isatty():
                # This is how Windows reports that the reader of a pipe has gone.
                raise OSError(errno.EPIPE, os.strerror(errno.EPIPE), str(self.name)) from None
            error.filename = str(self.name)
            raise


def check_outputs(outputs: Mapping[str, Path | None], inputs: Iterable[str | Path] = ()) -> None:
    """Refuse an output that cannot be written, or that is the same file as an input or an output.

    `outputs` gives the path of each option, such as `{"--html": html}`; standard output is always
    checked too. Among the `inputs`, "-" is standard input, and a word that names no file is passed
    over.
    """
    written: dict[_FileId, str] = {}
    descriptors: dict[int, str] = {}
    for option, path in outputs.items():
        if path is None:
            continue
        label, descriptor = f"{option} {path}", _descriptor(path)
        _check_writable(label, path, descriptor)
        if descriptor is not None:
            _claim(descriptors, descriptor, label)
        elif path.is_file() or not path.exists():
            _claim(written, _file_id(path) or path.resolve(), label)
    # Two streams may lead to one file, as after 2>&1, so each file among them is claimed once.
    streams = {1: "standard output"} | descriptors
    for file, label in {_file_id(stream): label for stream, label in streams.items()}.items():
        if file:
            _claim(written, file, label)
    _refuse_inputs(inputs, written)


def would_replace(output: Path, inputs: Iterable[str]) -> bool:
    """Whether writing to `output` replaces one of the inputs, under any of its names."""
    file = _file_id(output) if _descriptor(output) is None else None
    return file is not None and file in map(_input_id, inputs)


def check_folder(option: str, folder: Path) -> None:
    """Refuse a folder in which `new_folder` would fail. The folder need not exist yet."""
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    if not nearest.is_dir():
        raise InputError(f"{option} takes a folder, and {nearest} is a file")
    _check_creatable(f"{option} {folder}", nearest / "probe")


def is_standard_output(path: Path | None) -> bool:
    """Whether it is "-", /dev/stdout or another name for the same stream."""
    return path is not None and _descriptor(path) == 1


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only once it is whole.

    A stream, such as "-", /dev/stdout or a named pipe, is written to as it stands.
    """
    descriptor = _descriptor(path)
    name = "standard output" if descriptor == 1 else str(path)
    if descriptor is not None or (path.exists() and not path.is_file()):
        sys.stdout.flush()
        with _opened(path if descriptor is None else os.dup(descriptor), "w", name) as file:
            yield file
        return
    _refuse_read_only(name, path)
    target = path.resolve()
    draft = _draft_of(target)
    try:
        with _opened(draft, "x", name) as file:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
        draft.replace(target)
    except OSError as error:
        if error.filename in (draft, str(draft)):
            error.filename = name
        raise
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode(errors="backslashreplace"))


def numbered(path: Path) -> Iterator[Path]:
    """report.html, report-2.html, report-3.html, and so on without end."""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def new_folder(parent: Path) -> Path:
    """Make a folder under `parent`, named for the time, that no other run has or will get."""
    parent.mkdir(parents=True, exist_ok=True)
    for folder in numbered(parent / f"{datetime.now():%Y-%m-%d-%H%M%S}"):
        with suppress(FileExistsError):
            folder.mkdir()
            break
    return folder


def _opened(target: Path | int, mode: str, name: str) -> BinaryIO:
    file = NamedFile(target, mode)
    file.name = name
    return io.BufferedWriter(file)


def _draft_of(path: Path) -> Path:
    # The name is cut short, since it may already be as long as the file system allows.
    return path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.part")


def _descriptor(path: Path) -> int | None:
    """The open file that "-", /dev/stdout or /dev/fd/3 stands for.

    Opening such a path afresh would erase a file that the shell had opened for appending.
    """
    if path == STANDARD_OUTPUT:
        return 1
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not path.is_symlink():
            return None
        path = path.parent / path.readlink()
    raise InputError(f"{path}: its symbolic links form a loop")


def _input_id(source: str | Path) -> _FileId | None:
    return _file_id(0 if source == "-" else source)


def _file_id(file: str | Path | int) -> _FileId | None:
    """None for all but a regular file: a pipe or a terminal has no content to lose."""
    try:
        status = os.fstat(file) if isinstance(file, int) else Path(file).stat()
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _check_writable(label: str, path: Path, descriptor: int | None) -> None:
    if descriptor is not None:
        try:
            os.write(descriptor, b"")
        except OSError as error:
            raise InputError(f"{label}: cannot be written: {error.strerror}") from None
        return
    if path.is_dir():
        raise InputError(f"{label}: this is a folder; name a file")
    _refuse_read_only(label, path)
    if path.is_file() or not path.exists():
        _check_creatable(label, path.resolve())
    if sys.platform == "win32" and path.is_file():
        try:  # Windows neither renames nor replaces a file that is open, as in Excel.
            path.rename(path)
        except PermissionError:
            raise InputError(f"{label}: another program has this file open; close it") from None


def _check_creatable(label: str, path: Path) -> None:
    """Try it: permissions alone do not tell, for an administrator or on a network drive."""
    draft = _draft_of(path)
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise InputError(f"{label}: cannot write in {path.parent}: {error.strerror}") from None
    draft.unlink()


def _refuse_read_only(label: str, path: Path) -> None:
    # The mode is read too, since `os.access` lets an administrator write anything.
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise InputError(f"{label}: this file is read-only")


def _claim(labels: dict[Any, str], file: _FileId | int, label: str) -> None:
    if file in labels:
        raise InputError(f"{labels[file]} and {label} are the same file; give each its own")
    labels[file] = label


def _refuse_inputs(inputs: Iterable[str | Path], outputs: Mapping[_FileId, str]) -> None:
    if all(isinstance(file, Path) for file in outputs):  # None exists, so spare finding the inputs.
        return
    for each in inputs:
        file = _input_id(each)
        if file and file in outputs:
            name = "the file on standard input" if each == "-" else each
            raise InputError(
                f"{outputs[file]} would write over {name}, an input of this run; name another file"
            )
