"""Parse JSON and Python literals, in memory that is in proportion to their length.

Parsed whole, a long list of small lists takes over twenty times the memory of its text. So the
items of a long JSON list stay text, and each is parsed when it is asked for.
"""

import ast
import re
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

MOST_NESTING = 64
TOO_DEEP = f"data nested more than {MOST_NESTING} deep"
MOST_ITEMS = 4_000_000

_LONG = 1 << 16
_MOST_PYTHON_CHARACTERS, _MOST_PYTHON_MARKS = 4 << 20, 200_000
"""Python's parser needs about a kilobyte for each value."""
_STRING_OR_NAN = re.compile(r'("(?:[^"\\]|\\.)*+"?)|NaN|-?Infinity')


@dataclass
class LongList(Sequence[Any]):
    texts: list[bytes]

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, index: Any) -> Any:
        return _parse_json(self.texts[index])


def whole_record(line: str) -> object:
    """The object that the line is, as in JSON Lines; or None, if its end must be searched for."""
    if line.startswith('{"') and line.isascii() and len(line) <= _LONG:
        with suppress(ValueError, RecursionError):
            return _parse_json(line.encode())
    return None


def parse_literal(text: str) -> object:
    """The value of JSON, or of a Python literal. Raises `ValueError` if it is neither."""
    if "NaN" in text or "Infinity" in text:  # Python writes them in JSON, though they are none.
        text = _STRING_OR_NAN.sub(lambda found: found[1] or f'"{found[0]}"', text)
    try:
        return _parse_json(text.encode(errors="replace"))
    except RecursionError:
        raise ValueError(TOO_DEEP) from None
    except ValueError:
        marks = sum(map(text.count, ",[("))
        if len(text) <= _MOST_PYTHON_CHARACTERS and marks <= _MOST_PYTHON_MARKS:
            errors = SyntaxError, ValueError, TypeError, RecursionError, MemoryError
            with suppress(*errors), warnings.catch_warnings(action="ignore"):
                return ast.literal_eval(text)
        raise


def _parse_json(text: bytes) -> object:
    if len(text) <= _LONG:
        return _decoder(leaves_parts_as_text=False)(text)
    too_many = ValueError(f"a list of over {MOST_ITEMS:,} items")
    if re.match(rb'\[(?:[^,"[\]{]*+,){%d}+' % MOST_ITEMS, text):  # Numbers, before any is held.
        raise too_many
    value = _decoder(leaves_parts_as_text=True)(text)
    if isinstance(value, dict):
        return {name: _parse_json(part) for name, part in value.items()}
    if isinstance(value, list) and len(value) > MOST_ITEMS:
        raise too_many
    return LongList(value) if isinstance(value, list) else value


@cache
def _decoder(leaves_parts_as_text: bool) -> Callable[[bytes], Any]:
    from msgspec import Raw, json  # A typed puzzle does not wait for it.

    kind = list[Raw] | dict[str, Raw] | str if leaves_parts_as_text else Any
    return json.Decoder(kind, float_hook=str).decode
