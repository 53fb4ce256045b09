"""Read text from a file or a pipe a block at a time, so that memory stays flat."""

import codecs
import io
import os
import select
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from sudoku_harness.errors import InputError
from sudoku_harness.puzzles.reader.excerpts import MOST_CHARACTERS, TooLongError
from sudoku_harness.puzzles.reader.items import Batch, Fault, gather
from sudoku_harness.puzzles.reader.notation import Notation
from sudoku_harness.puzzles.reader.text import TextReader

Stream = io.BufferedReader
Arrival = Batch | Fault | None
"""`None` is a pause in the input."""

_BLOCK = 2 << 20
_GATHER_SECONDS = 0.02
_PAUSE_SECONDS = 0.25
"""Someone who types, or a program that waits for each answer, is answered after this long."""
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
"""Puzzles resemble no language, so among all encodings the library would choose wildly."""
_NOT_ASCII = bytes(range(128, 256))


class NotTextError(InputError):
    pass


def read_stream(name: str, stream: Stream, notation: Notation) -> Iterator[Arrival]:
    _keep_freed_blocks()
    return _read_blocks(name, _decoded(name, stream), TextReader(notation))


def read_text(name: str, text: str, notation: Notation) -> Iterator[Arrival]:
    text = io.StringIO(text, newline=None).read()
    first_line = 1 if "\n" in text else 0  # A single line needs no number.
    return _read_blocks(name, [text], TextReader(notation, first_line))


def _keep_freed_blocks() -> None:
    """glibc keeps freed memory for reuse up to the size of the largest block that it has freed
    (see M_MMAP_THRESHOLD in mallopt(3)). Without this, each block's pages are mapped afresh."""
    np.empty(12 * _BLOCK, np.uint8)


def _read_blocks(name: str, blocks: Iterable[str | None], reader: TextReader) -> Iterator[Arrival]:
    unfinished: list[str] = []
    try:
        for block in chain(blocks, ["\n"]):
            if block is None:
                yield from [*gather(name, reader.pause()), None]
                continue
            if end := block.rfind("\n") + 1:
                lines, unfinished = "".join([*unfinished, block[:end]]), []
                yield from gather(name, reader.feed(lines))
            unfinished.append(block[end:])
            if sum(map(len, unfinished)) > MOST_CHARACTERS:
                raise TooLongError(reader.lines + 1)
            if reader.has_given_up:
                break
        yield from gather(name, reader.finish())
    except TooLongError as error:
        raise InputError(f"{name}, {error}") from None


def _decoded(name: str, stream: Stream) -> Iterator[str | None]:
    from charset_normalizer import from_bytes  # A typed puzzle does not wait for it.

    blocks = _live_blocks(stream) if _is_live(stream) else iter(lambda: stream.read(_BLOCK), b"")
    first = next(blocks, None) or b""
    sample = first[: 1 << 16].rstrip(_NOT_ASCII)  # It must not end within a character.
    best = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=float("inf")).best()
    if best is None or str(best).count("\0", 0, 1024) > 1:
        raise NotTextError(
            f"{name}: not text, or UTF-16 with no byte order mark; export it as CSV or UTF-8 text"
        )
    characters = codecs.getincrementaldecoder(best.encoding)("replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    yield decoder.decode(first).removeprefix("\ufeff")
    yield from (None if block is None else decoder.decode(block) for block in blocks)
    yield decoder.decode(b"", final=True)


def _is_live(stream: Stream) -> bool:
    """Whether someone may be waiting for answers before they write more."""
    try:
        return not stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:
        return False


def _live_blocks(stream: Stream) -> Iterator[bytes | None]:
    """A pipe hands over little at a time, so each block waits a moment for more."""
    while piece := stream.read1(_BLOCK):
        block, deadline = bytearray(piece), time.monotonic() + _GATHER_SECONDS
        while piece and len(block) < _BLOCK:
            seconds_left = deadline - time.monotonic()
            if seconds_left <= 0 or not _has_more(stream, seconds_left):
                break
            piece = stream.read1(_BLOCK)
            block += piece
        yield bytes(block)
        if not piece:  # On a terminal, Ctrl-D gives just one empty read.
            return
        if not _has_more(stream, _PAUSE_SECONDS):
            yield None


if sys.platform == "win32":
    import _winapi
    import msvcrt

    def _has_more(stream: Stream, seconds: float) -> bool:
        """Windows cannot wait for a pipe, but can look into one."""
        deadline, pipe = time.monotonic() + seconds, msvcrt.get_osfhandle(stream.fileno())
        try:
            while not _winapi.PeekNamedPipe(pipe)[0]:
                if time.monotonic() > deadline:
                    return False
                time.sleep(0.001)
        except OSError:  # The pipe has closed, or this is a console.
            return not stream.isatty()
        return True

else:

    def _has_more(stream: Stream, seconds: float) -> bool:
        return bool(select.select([stream], [], [], seconds)[0])
