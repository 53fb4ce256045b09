"""Find puzzles in nested data: the values of JSON and of Python."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, chain
from typing import Any

from sudoku_harness.puzzles.reader.bulk_lines import BulkReader
from sudoku_harness.puzzles.reader.grids import GridReader
from sudoku_harness.puzzles.reader.items import Fault, FaultKind, Item, Puzzle
from sudoku_harness.puzzles.reader.literals import MOST_NESTING, TOO_DEEP, LongList
from sudoku_harness.puzzles.reader.notation import USUAL_SIZES, Notation
from sudoku_harness.puzzles.reader.records import (
    NamedItem,
    names_puzzle,
    names_solution,
    pair_up,
    read_field,
)
from sudoku_harness.puzzles.reader.rows import Row, are_mostly_cells, is_frame, is_row, tidied
from sudoku_harness.puzzles.reader.stated_rules import FieldRole, names_cells, role_of, unknown_rule

_MOST_HOLES = 1000
_MAY_NAME_NO_PUZZLE = re.compile(r".*s|given|clue", re.IGNORECASE)
"""Such a field may hold a number of clues or of puzzles, or be about one cell."""

FoundInParts = dict[int, list[Item]]
"""What a list holds, by the index of the part that it stands in."""


def cells_of(value: object) -> list[str] | None:
    """The cells of a flat list, if it is made of cells."""
    if not isinstance(value, list | tuple) or len(value) < 4:
        return None
    if not {list, tuple, dict, LongList}.isdisjoint(map(type, value)):
        return None
    cells = tidied(map(str, value))
    return cells if are_mostly_cells(cells) else None


def read_value(line: int, value: object, notation: Notation, depth: int = 0) -> list[Item]:
    """The puzzles in a value: its strings, its lists of cells, and its lists of rows."""
    if depth > MOST_NESTING:
        return [Fault(line, TOO_DEEP)]
    if type(value) is int:  # A puzzle in digits, written without quotes.
        value = str(value)
    if isinstance(value, str):
        rows = _rows(line, value.splitlines(), notation) if "\n" in value.strip() else []
        items = rows or read_field(line, value, notation)
        # A stray mark cuts a puzzle into pieces, but it is still one puzzle that is lost.
        return items if rows or any(isinstance(item, Puzzle) for item in items) else items[:1]
    if isinstance(value, dict):
        return _record(line, value, notation, depth)
    if not isinstance(value, list | tuple | LongList):
        return []
    cells = cells_of(value) or _square(value, notation)
    if cells:
        return [notation.read(line, cells)] if len(cells) >= 16 else []
    if grids := _rows(line, value, notation):
        return grids
    found = _parts(line, value, notation, depth + 1)
    match [*found.values()]:
        case [[Puzzle() as puzzle], [Puzzle() as solution]] if depth and puzzle.leads_to(solution):
            return pair_up([("", puzzle), ("", solution)])
    return list(_with_holes(line, value, found))


@lru_cache(1024)
def is_aside(name: str) -> bool:
    """Whether this field holds rules, an id or a date, which may happen to look like cells."""
    pattern = r"(?i:(^|[\W_])(id|uuid|hash|seed|date|time|timestamp|created|updated)(_at)?$)|Id$"
    return bool(re.search(pattern, name)) or role_of(name) not in (None, FieldRole.SETTINGS)


def _parts(line: int, parts: Sequence[object], notation: Notation, depth: int) -> FoundInParts:
    """The puzzles in each part. Those of a long JSON list are read in bulk where they can be."""
    texts = parts.texts if isinstance(parts, LongList) else []
    bulk = BulkReader(b",".join([*texts, b""]).decode("latin-1"))
    starts = array("q", accumulate((len(text) + 1 for text in texts), initial=0))
    found: FoundInParts = {}
    index = 0
    while index < len(parts):
        if items := read_value(line, parts[index], notation, depth):
            found[index] = items
        index += 1
        if texts and len(items) == 1 and isinstance(model := items[0], Puzzle):
            batches, end = bulk.more_like(model, starts[index - 1], starts[index])
            more = [puzzle for batch in batches for puzzle in model.alike(batch.puzzles)]
            if starts[min(index + len(more), len(parts))] == end:
                found.update((place, [puzzle]) for place, puzzle in enumerate(more, index))
                index += len(more)
    return found


def _with_holes(line: int, parts: Sequence[object], found: FoundInParts) -> Iterator[Item]:
    """The items of a list. A fault gets its number, and so does a hole in a list of puzzles."""
    indices: Iterable[int] = found
    if len(found) > 1 and len(parts) > 2 * len(found) + _MOST_HOLES:
        cause = f"most of this list's {len(parts):,} items are no puzzles"
        yield Fault(line, cause, FaultKind.FILE)
    elif len(found) > 1:
        indices = range(len(parts))
    for index in indices:
        for item in found.get(index) or [_hole(line, parts[index])]:
            if isinstance(item, Fault) and len(parts) > 1:
                yield replace(item, cause=f"item {index + 1}: {item.cause}")
            else:
                yield item


def _hole(line: int, part: object) -> Fault:
    is_text = isinstance(part, str) and not any(map(str.isalpha, part))
    is_damaged = part is None or is_text or type(part) is int
    return Fault(line, "no puzzle", FaultKind.PUZZLE if is_damaged else FaultKind.NOTE)


def _record(line: int, fields: dict[Any, object], outer: Notation, depth: int) -> list[Item]:
    """The puzzles of an object, under any rules that it states."""
    notation = outer.under(fields)
    named: list[NamedItem] = []
    unknown = None
    for key, part in fields.items():
        name = str(key)
        if not is_aside(name):
            items = read_value(line, part, notation, depth + 1)
            named += [(name, item) for item in items]
            if not items and names_cells(part):
                unknown = name
    if all(names_solution(name) for name, _ in named):
        for name in filter(names_puzzle, map(str, fields)):
            if named or not _MAY_NAME_NO_PUZZLE.fullmatch(name):
                return [Fault(line, f"{name!r} holds no puzzle as text, or as a list of numbers")]
    if not named and (fields.get("regions") or fields.get("constraints")):
        return [Fault(line, 'this record has rules, but no "puzzle"')]
    items = pair_up(named)
    return [Fault(line, unknown_rule(unknown))] * len(items) if unknown else items


def _square(rows: Sequence[Any], notation: Notation) -> list[str] | None:
    """The cells of a square of lists, which has no frame or spacing to be told from its rows."""
    size = len(rows)
    if size not in USUAL_SIZES or any(type(row) is not list or len(row) != size for row in rows):
        return None  # A square of another size may have labels.
    cells = cells_of([*chain.from_iterable(rows)])
    if not cells or not is_row(cells, notation.alphabet, size):
        return None
    may_be_small_puzzles = notation.is_board(size) and (
        notation.box or notation.alphabet or str(size) not in cells
    )
    return None if may_be_small_puzzles else cells


def _rows(line: int, parts: Iterable[object], notation: Notation) -> list[Item]:
    """The grid that the parts make, if most of them are its rows."""
    grids, rows, others = GridReader(notation), 0, 0
    items: list[Item] = []
    for part in parts:
        if row := _row(line, part, notation):
            items += grids.add(row)
            rows += 1
        elif not (isinstance(part, str) and is_frame(part)):
            others += 1
        if others > rows + 2:
            return []
    return items + grids.close() if rows > max(others, 2) else []


def _row(line: int, part: object, notation: Notation) -> Row | None:
    if isinstance(part, str):
        return Row.of(line, part, notation)
    cells = cells_of(part)
    if cells and len(cells) <= notation.widest_row and is_row(cells, notation.alphabet):
        return Row(line, cells)
    return None
