"""Find puzzles in nested data: JSON, Python literals and XML."""

import ast
import json
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain
from typing import Any
from xml.parsers import expat

from sudoku_harness.puzzles.reader.grids import GridReader
from sudoku_harness.puzzles.reader.items import Fault, Harm, Item, Puzzle
from sudoku_harness.puzzles.reader.notation import Notation
from sudoku_harness.puzzles.reader.records import (
    Named,
    names_puzzle,
    names_solution,
    pair_up,
    read_field,
)
from sudoku_harness.puzzles.reader.rows import Row, is_cell, is_row, is_rule, tidy
from sudoku_harness.puzzles.reader.stated_rules import FieldRole, role_of

MOST_NESTING = 64
_MOST_PYTHON = 4 << 20  # Python's parser needs several hundred bytes for each character.
_PLAIN_CELLS = re.compile(r"[0-9.](?:,[0-9.]){80}")
_TOO_DEEP = f"data nested more than {MOST_NESTING} deep"


def parse_literal(text: str) -> object:
    """The value of JSON, or of a Python literal. Raises `json.JSONDecodeError` if neither."""
    try:
        return json.loads(text, parse_int=str, parse_float=str, strict=False)
    except RecursionError:
        raise json.JSONDecodeError(_TOO_DEEP, text, 0) from None
    except json.JSONDecodeError as error:
        if len(text) > _MOST_PYTHON:
            raise
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.literal_eval(text)
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            raise error from None


def cells_of(value: object) -> list[str] | None:
    """The cells of a flat list, if it is made of cells."""
    if not isinstance(value, list | tuple) or len(value) < 4:
        return None
    if any(isinstance(part, list | tuple | dict) for part in value):
        return None
    cells = [tidy(str(part).strip()) for part in value]
    return cells if 4 * sum(map(is_cell, cells)) >= 3 * len(cells) else None


def read_value(line: int, value: object, notation: Notation, depth: int = 0) -> list[Item]:
    """The puzzles in a value: its strings, its lists of cells, and its lists of rows."""
    if depth > MOST_NESTING:
        return [Fault(line, _TOO_DEEP)]
    if isinstance(value, str):
        rows = _rows(line, value.splitlines(), notation) if "\n" in value.strip() else []
        return rows or read_field(line, value, notation)
    if isinstance(value, dict):
        return _record(line, value, notation, depth)
    if not isinstance(value, list | tuple):
        return []
    if text := _plain_board(value):
        return [notation.read(line, text)]
    if cells := cells_of(value):
        return [notation.read(line, cells)] if len(cells) >= 16 else []
    if grids := _rows(line, value, notation):
        return grids
    found = [read_value(line, part, notation, depth + 1) for part in value]
    match list(chain.from_iterable(found)):
        case [Puzzle() as puzzle, Puzzle() as solution] if depth and puzzle.leads_to(solution):
            return pair_up([("", puzzle), ("", solution)])
    return list(_numbered(line, value, found))


def read_xml(line: int, text: str, notation: Notation) -> list[Item]:
    """The puzzles in attributes and in the text of elements, as in OpenSudoku's files."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    open_elements = [_Element(line, notation)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(open_elements) > MOST_NESTING:
            raise ValueError(_TOO_DEEP)
        inherited = open_elements[-1].notation
        element = _Element(line + parser.CurrentLineNumber - 1, inherited.under(attributes))
        for name, value in attributes.items():
            items = read_value(element.line, value, element.notation)
            if not items and (tag, name) == ("game", "data"):
                items = [Fault(element.line, "this game's data is no puzzle")]
            element.found += [(name, item) for item in items if not _is_aside(name)]
        open_elements.append(element)

    def end(tag: str) -> None:
        element = open_elements.pop()
        inside = read_value(element.line, "".join(element.text), element.notation)
        items = pair_up(element.found) + [item for item in inside if not _is_aside(tag)]
        open_elements[-1].found += [(tag, item) for item in items]

    def refuse_entity(*_: object) -> None:
        raise ValueError("XML entities are not read")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda data: open_elements[-1].text.append(data)
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(text, True)
    except (expat.ExpatError, ValueError) as error:
        cause = f"not valid XML: {re.sub(r': line .*', '', str(error))}"
        read = [item for element in open_elements for _, item in element.found]
        return [*read, Fault(line + parser.CurrentLineNumber - 1, cause)]
    return [item for _, item in open_elements[0].found]


@dataclass
class _Element:
    line: int
    notation: Notation
    found: list[Named] = field(default_factory=list)
    text: list[str] = field(default_factory=list)


def _plain_board(rows: Sequence[Any]) -> str:
    """The text of nine lists of nine digits or dots. They are common, and need no weighing up."""
    if len(rows) == 9 and all(isinstance(row, list) and len(row) == 9 for row in rows):
        with suppress(TypeError):
            if _PLAIN_CELLS.fullmatch(spaced := ",".join(chain(*rows))):
                return spaced[::2]
    return ""


@lru_cache(1024)
def _is_aside(name: str) -> bool:
    """Whether this field holds rules, an id or a date, which may happen to look like cells."""
    pattern = r"(?i:(^|[\W_])(id|uuid|hash|seed|date|time|timestamp|created|updated)(_at)?$)|Id$"
    return bool(re.search(pattern, name)) or role_of(name) not in (None, FieldRole.SETTINGS)


def _numbered(line: int, parts: Sequence[object], found: list[list[Item]]) -> Iterator[Item]:
    """The items of a list. A fault gets its number, and so does a hole in a list of puzzles."""
    is_of_puzzles = sum(map(bool, found)) >= 2
    for number, (part, items) in enumerate(zip(parts, found), 1):
        if is_of_puzzles and not items:
            is_damaged = part is None or (isinstance(part, str) and not any(map(str.isalpha, part)))
            items = [Fault(line, "no puzzle", Harm.PUZZLE if is_damaged else Harm.NONE)]
        for item in items:
            if isinstance(item, Fault) and len(parts) > 1:
                item = replace(item, cause=f"item {number}: {item.cause}")
            yield item


def _record(line: int, fields: dict[Any, object], outer: Notation, depth: int) -> list[Item]:
    """The puzzles of an object, under any rules that it states."""
    notation = outer.under(fields)
    found = [
        (name, item)
        for name, part in zip(map(str, fields), fields.values())
        if not _is_aside(name)
        for item in read_value(line, part, notation, depth + 1)
    ]
    if all(names_solution(name) for name, _ in found):
        for name in filter(names_puzzle, map(str, fields)):
            if found or not name.endswith("s"):
                return [Fault(line, f"{name!r} holds no puzzle")]
    if not found and (fields.get("regions") or fields.get("constraints")):
        return [Fault(line, 'this record has rules, but no "puzzle"')]
    return pair_up(found)


def _rows(line: int, parts: Iterable[object], notation: Notation) -> list[Item]:
    """The grid that the parts make, if most of them are its rows."""
    grids, others = GridReader(notation), 0
    for part in parts:
        if row := _row(line, part, notation):
            grids.rows.append(row)
        elif not (isinstance(part, str) and is_rule(part)):
            others += 1
        if others > len(grids.rows) + 2:
            return []
    return grids.close() if len(grids.rows) > max(others, 2) else []


def _row(line: int, part: object, notation: Notation) -> Row | None:
    if isinstance(part, str):
        return Row.of(line, part, notation)
    cells = cells_of(part)
    fits = cells and len(cells) <= notation.widest_row and is_row(cells, notation.alphabet)
    return Row(line, cells) if cells and fits else None
