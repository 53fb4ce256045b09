"""Read a file or a pipe a block at a time, so that memory stays flat however long it is."""

import codecs
import io
import json
import select
from collections.abc import Iterator
from dataclasses import replace
from time import monotonic

from sudoku_harness.errors import InputError
from sudoku_harness.puzzles.reader.excerpts import MOST_CHARACTERS, TooLongError
from sudoku_harness.puzzles.reader.items import Batch, Fault, gather
from sudoku_harness.puzzles.reader.notation import Notation
from sudoku_harness.puzzles.reader.text import TextReader

_BLOCK = 2 << 20
_GATHER_SECONDS = 0.02
_PAUSE_SECONDS = 0.25
"""Someone who types, or a program that waits for each answer, is answered after this long."""


def read_stream(
    name: str, stream: io.BufferedIOBase, notation: Notation
) -> Iterator[Batch | Fault]:
    # glibc gives freed memory back to the system, to be faulted in again for the next block, until
    # it has once freed something much larger. These pages are never touched.
    bytes(12 * _BLOCK)
    head = stream.read(4)
    if head == b"PK\3\4":
        from sudoku_harness.puzzles.reader.workbooks import MOST_BYTES, read_sheets

        for title, text in read_sheets(name, head + stream.read(MOST_BYTES)).items():
            yield from read_text(f"{name} ({title})", text, replace(notation))
    else:
        yield from _read_blocks(name, _decoded(name, head, stream), notation)


def read_text(name: str, text: str, notation: Notation) -> Iterator[Batch | Fault]:
    return _read_blocks(name, iter([io.StringIO(text, newline=None).read()]), notation)


def _read_blocks(
    name: str, blocks: Iterator[str | None], notation: Notation
) -> Iterator[Batch | Fault]:
    """`None` among the blocks is a pause in the input."""
    reader = TextReader(notation)
    unfinished = io.StringIO()
    try:
        for block in blocks:
            if block is None:
                yield from gather(name, reader.pause())
                continue
            if end := block.rfind("\n") + 1:
                yield from gather(name, reader.feed(unfinished.getvalue() + block[:end]))
                unfinished = io.StringIO()
            unfinished.write(block[end:])
            if unfinished.tell() > MOST_CHARACTERS:
                raise TooLongError(reader.lines + 1)
        yield from gather(name, reader.feed(unfinished.getvalue() + "\n") + reader.finish())
    except TooLongError as error:
        raise InputError(f"{name}, {error}") from None


def _decoded(name: str, head: bytes, stream: io.BufferedIOBase) -> Iterator[str | None]:
    # Cells are ASCII, so a comment in some legacy encoding may safely lose its accents.
    characters = codecs.getincrementaldecoder(json.detect_encoding(head))("replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    data = head + _next_block(stream) if len(head) == 4 else head
    if (text := decoder.decode(data))[:1024].count("\0") > 1:
        raise InputError(f"{name}: neither text nor an xlsx workbook; unpack or export it first")
    while data:
        yield text
        if not _has_more(stream, _PAUSE_SECONDS):
            yield None
        text = decoder.decode(data := _next_block(stream), final=not data)
    yield text


def _next_block(stream: io.BufferedIOBase) -> bytes:
    """A pipe hands over little at a time, so wait a moment for more. Empty at the end."""
    pieces = [stream.read1(_BLOCK)]
    size, deadline = len(pieces[0]), monotonic() + _GATHER_SECONDS
    while pieces[-1] and size < _BLOCK and (left := deadline - monotonic()) > 0:
        # On a terminal, Ctrl-D gives one empty read, which must not be used up here.
        if stream.isatty() or not _has_more(stream, left):
            break
        pieces.append(stream.read1(_BLOCK))
        size += len(pieces[-1])
    return b"".join(pieces)


def _has_more(stream: io.BufferedIOBase, seconds: float) -> bool:
    try:
        return bool(select.select([stream], [], [], seconds)[0])
    except (OSError, ValueError):  # Windows can only wait for sockets.
        return not stream.isatty()
