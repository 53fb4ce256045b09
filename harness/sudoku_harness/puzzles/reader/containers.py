"""Tell by its first bytes what a file holds, and unpack it: compression, zip, NumPy or text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib import import_module
from typing import IO, TYPE_CHECKING, Any

from sudoku_harness.errors import InputError
from sudoku_harness.puzzles.reader.arrays import load_array, read_arrays
from sudoku_harness.puzzles.reader.items import Fault, FaultKind
from sudoku_harness.puzzles.reader.notation import Notation
from sudoku_harness.puzzles.reader.streams import (
    Arrival,
    NotTextError,
    Stream,
    read_stream,
    read_text,
)

if TYPE_CHECKING:
    from zipfile import ZipFile

MOST_UNPACKED = 2 << 30
"""Bytes, of all that one file unpacks to."""
MOST_HELD = 256 << 20
"""Bytes of what cannot be streamed: a zip file that comes through a pipe or is itself packed."""
MOST_LAYERS = 3

_COMPRESSIONS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ\0": "lzma"}
_UNREADABLE = {
    b"version https://git-lfs": "a Git LFS pointer; fetch the file itself with git lfs pull",
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office file; save it as xlsx or CSV",
    b"%PDF": "a PDF file; copy the puzzles out of it as text",
    b"PAR1": "a Parquet file; export it as CSV",
    b"\x89PNG": "a picture; type the puzzle as text",
    b"\xff\xd8\xff": "a picture; type the puzzle as text",
    b"7z\xbc\xaf": "a 7z archive; unpack it first",
    b"Rar!": "a RAR archive; unpack it first",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard; unpack it first",
}


@dataclass
class Unpacker:
    """Reads one file. It counts the bytes that are unpacked, at whatever depth."""

    notation: Notation
    unpacked: int = 0

    def read(self, name: str, stream: Stream, depth: int = 0) -> Iterator[Arrival]:
        if depth > MOST_LAYERS:
            raise InputError(f"{name}: packed more than {MOST_LAYERS} times over; unpack it first")
        head = stream.peek(64)
        if what := _look_up(head, _UNREADABLE):
            raise NotTextError(f"{name}: {what}")
        if library := _look_up(head, _COMPRESSIONS):
            with self._counted(name, import_module(library).open(stream)) as inner:
                yield from self.read(name, inner, depth + 1)
        elif head.startswith(b"PK\3\4"):
            yield from self._read_zip(name, stream, depth)
        elif head.startswith(b"\x93NUMPY"):
            yield from read_arrays(name, {"": load_array(name, stream)}, replace(self.notation))
        elif head:
            yield from read_stream(name, stream, replace(self.notation))

    def count(self, name: str, size: int) -> None:
        self.unpacked += size
        if self.unpacked > MOST_UNPACKED:
            raise _too_large(name)

    def _read_zip(self, name: str, stream: Stream, depth: int) -> Iterator[Arrival]:
        from zipfile import ZipFile

        file = stream if stream.seekable() else _held(name, stream)
        with _damage_reported(name):
            archive = ZipFile(file)
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
            raise _too_large(name)
        if "[Content_Types].xml" in archive.namelist():
            from sudoku_harness.puzzles.reader.workbooks import read_sheets

            for title, text in read_sheets(name, archive, file).items():
                self.count(name, len(text))
                yield from read_text(f"{name} ({title})", text, replace(self.notation))
        elif "mimetype" in archive.namelist():
            raise NotTextError(f"{name}: an OpenDocument file; save it as xlsx or CSV")
        elif all(member.endswith(".npy") for member in archive.namelist()):
            arrays = {
                member.removesuffix(".npy"): load_array(f"{name} ({member})", inner)
                for member, inner in self._members(name, archive)
            }
            yield from read_arrays(name, arrays, replace(self.notation))
        else:
            for member, inner in self._members(name, archive):
                try:
                    yield from self.read(f"{name} ({member})", inner, depth + 1)
                except NotTextError as error:
                    cause = str(error).removeprefix(f"{name} ({member}): ")
                    yield Fault(0, f"passed over: {cause}", FaultKind.NOTE, f"{name} ({member})")

    def _members(self, name: str, archive: "ZipFile") -> Iterator[tuple[str, Stream]]:
        """The archive's files, without the hidden ones that macOS and Git add."""
        for member in archive.infolist():
            if not member.is_dir() and "/." not in f"/{member.filename}".replace("/./", "/"):
                with _damage_reported(name):
                    file = archive.open(member)
                with self._counted(name, file) as inner:
                    yield member.filename, inner

    def _counted(self, name: str, file: IO[bytes]) -> Stream:
        return io.BufferedReader(_CountedStream(name, file, self))


class _CountedStream(io.RawIOBase):
    """What a library unpacks, within the limit, and with its errors in plain words."""

    def __init__(self, name: str, file: IO[bytes], unpacker: Unpacker) -> None:
        self._name, self._file, self._unpacker = name, file, unpacker

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _damage_reported(self._name):
            data = self._file.read(min(len(buffer), 1 << 20))
        self._unpacker.count(self._name, len(data))
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._file.close()
        super().close()


@contextmanager
def _damage_reported(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # Each library has errors of its own, and zlib's come through.
        cause = "it is encrypted" if "encrypted" in str(error) else error
        raise InputError(f"{name}: cannot be unpacked: {cause}") from None


def _look_up(head: bytes, table: dict[bytes, str]) -> str | None:
    return next((value for start, value in table.items() if head.startswith(start)), None)


def _held(name: str, stream: Stream) -> IO[bytes]:
    if len(content := stream.read(MOST_HELD + 1)) > MOST_HELD:
        raise InputError(f"{name}: a zip of over {MOST_HELD >> 20} MB must be a file of its own")
    return io.BytesIO(content)


def _too_large(name: str) -> InputError:
    return InputError(f"{name}: it unpacks to over {MOST_UNPACKED >> 30} GB; unpack it first")
