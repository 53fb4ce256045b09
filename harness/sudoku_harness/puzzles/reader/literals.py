"""Parse JSON and Python literals, in memory that is in proportion to their length.

Parsed whole, a long list of small lists takes over twenty times the memory of its text. So a long
JSON list is only indexed, and each of its items is parsed when it is asked for.
"""

import ast
import json
import re
import warnings
from array import array
from collections.abc import Sequence
from contextlib import suppress
from json import JSONDecodeError
from typing import Any

MOST_NESTING = 64
TOO_DEEP = f"data nested more than {MOST_NESTING} deep"
MOST_ITEMS = 4_000_000

_LONG = 1 << 16
_MOST_PYTHON_CHARACTERS, _MOST_PYTHON_MARKS = 4 << 20, 200_000
"""Python's parser needs about a kilobyte for each value."""
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
"""Numbers stay text, since a long one may be a puzzle."""
_MARK = re.compile(r"\s*([,:\]}]?)\s*")


class LongList(Sequence[Any]):
    """A list in JSON text. Item `n`, with the comma before it, is `text[ends[n] : ends[n + 1]]`."""

    def __init__(self, text: str, start: int, depth: int) -> None:
        self.text, self.ends = text, array("q", [start + 1])
        self._long_items: dict[int, object] = {}
        mark, place = _mark(text, start + 1, ("", "]"))
        while mark != "]":
            if len(self) == MOST_ITEMS:
                raise JSONDecodeError(f"a list of over {MOST_ITEMS:,} items", text, place)
            item, end = _parse(text, place, depth + 1)
            if end - place > _LONG:
                self._long_items[len(self)] = item
            self.ends.append(end)
            mark, place = _mark(text, end, (",", "]"))
        self.end = place

    def __len__(self) -> int:
        return len(self.ends) - 1

    def __getitem__(self, index: Any) -> Any:
        if index in self._long_items:
            return self._long_items[index]
        return _DECODER.decode(self.text[self.ends[index] : self.ends[index + 1]].lstrip(", \t\n"))


def whole_record(line: str) -> object:
    """The object that the line is, as in JSON Lines; or None, if its end must be searched for."""
    if not line.startswith('{"') or not line.isascii() or len(line) > _LONG:
        return None
    import msgspec  # It is twice as quick as `json`, but a typed puzzle does not wait for it.

    try:
        return msgspec.json.Decoder(float_hook=str).decode(line)
    except (msgspec.DecodeError, RecursionError):
        return None


def parse_literal(text: str) -> object:
    """The value of JSON, or of a Python literal. Raises `JSONDecodeError` if it is neither."""
    try:
        return _parse(text, 0, 0)[0]
    except RecursionError:
        raise JSONDecodeError(TOO_DEEP, text, 0) from None
    except JSONDecodeError as error:
        if len(text) > _MOST_PYTHON_CHARACTERS or sum(map(text.count, ",[(")) > _MOST_PYTHON_MARKS:
            raise
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.literal_eval(text)
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            raise error from None


def _parse(text: str, start: int, depth: int) -> tuple[object, int]:
    """The JSON value at `start`, and where it ends."""
    if len(text) - start <= _LONG or text[start] not in "[{":
        return _DECODER.raw_decode(text, start)
    for length in _LONG >> 6, _LONG:
        with suppress(JSONDecodeError):
            value, end = _DECODER.raw_decode(text[start : start + length])
            return value, start + end
    if depth > MOST_NESTING:
        raise JSONDecodeError(TOO_DEEP, text, start)
    if text[start] == "{":
        return _long_object(text, start, depth)
    items = LongList(text, start, depth)
    return items, items.end


def _long_object(text: str, start: int, depth: int) -> tuple[dict[str, object], int]:
    fields = {}
    mark, place = _mark(text, start + 1, ("", "}"))
    while mark != "}":
        name, end = _parse(text, place, depth + 1)
        fields[str(name)], end = _parse(text, _mark(text, end, (":",))[1], depth + 1)
        mark, place = _mark(text, end, (",", "}"))
    return fields, place


def _mark(text: str, start: int, expected: tuple[str, ...]) -> tuple[str, int]:
    """The punctuation at `start`, and where what follows it begins."""
    match = _MARK.match(text, start)
    if not match or match[1] not in expected:
        raise JSONDecodeError(f"Expecting {expected[0] or 'value'!r}", text, start)
    return match[1], match.end()
