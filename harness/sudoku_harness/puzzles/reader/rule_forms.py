"""Lines that carry rules of their own: the short killer form, SumoCue, and jigsaw regions."""

import re
from collections import Counter
from collections.abc import Sequence
from math import isqrt
from operator import eq
from string import ascii_lowercase

from sudoku_harness.puzzles.reader.items import Fault, Item, Puzzle
from sudoku_harness.puzzles.reader.notation import BLANKS, NUMERALS, Notation
from sudoku_solvers import BLANK, Geometry, RulesError

_Cage = dict[str, object]
"""As one of a record's constraints."""

_GEOMETRY = Geometry.of(9)
_TOTALS = NUMERALS + ascii_lowercase[:10]
_POINTERS = {
    "`": (-1, -1), "^": (-1, 0), "'": (-1, 1),
    "<": (0, -1),                ">": (0, 1),
    ",": (1, -1),  "v": (1, 0),  ".": (1, 1),
}  # fmt: skip
_KILLER = re.compile(
    r"""\s* (?P<word> 3x3:(?P<diagonals>d?):k:(?P<numbers>[^\s,;]*) | [\w<^>.,]\S{69,89}(?!\S) )
        (?: [\s,;]+ (?P<solution>[1-9]{81}) (?!\S) )?""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"[0-9]{1,9}")
_ARROW = re.compile(r"[<>^v`']")


def find_killer(text: str) -> re.Match[str] | None:
    """The killer that the text starts with, if any. It may have a slip or two."""
    match = _KILLER.match(text)
    if match is None or match["numbers"] is not None:
        return match
    word = match["word"]
    if len(_ARROW.findall(word)) < 5 or set(word).isdisjoint(_TOTALS):
        return None
    slips = [mark for mark in word if mark not in _TOTALS and mark not in _POINTERS]
    return match if len(slips) <= 2 else None


def read_killer(line: int, text: str, notation: Notation) -> Item | None:
    """The killer that the text starts with, if any, with a solution that follows it."""
    match = find_killer(text)
    if not match:
        return None
    try:
        is_short = match["numbers"] is None
        cages = _short_cages(match["word"]) if is_short else _numbered_cages(match["numbers"])
    except RulesError as error:
        return Fault(line, str(error))
    fields = {"constraints": cages, "rules": "diagonal" if match["diagonals"] else None}
    item = notation.under(fields).read(line, BLANK * _GEOMETRY.cells)
    if isinstance(item, Puzzle) and match["solution"]:
        return item.solved_by(bytes(map(int, match["solution"])))
    return item


def region_word(words: Sequence[str]) -> str | None:
    """Of a line's long words, the one that draws the regions of a jigsaw, if any."""
    for word in reversed(words):
        sizes = {isqrt(len(other) + 1) for other in words if other is not word}
        if any(draws_regions(word, size) for size in sizes):
            return word
    return None


def draws_regions(word: str, size: int) -> bool:
    """Neighbours often share a symbol, as they never do in a solution; and no symbol is as
    frequent as the blanks of a puzzle. A slip or two is allowed for, so that it can be named."""
    if abs(len(word) - size * size) > size // 2 or not set(word).isdisjoint(BLANKS):
        return False
    alike = sum(map(eq, word, word[1:])) + sum(map(eq, word, word[size:]))
    return 2 * alike >= len(word) and max(Counter(word).values()) <= size + size // 3


def _short_cages(text: str) -> list[_Cage]:
    """Each cell holds its cage's total, or points to another cell of the cage."""
    if len(text) != _GEOMETRY.cells:
        raise RulesError(f"{len(text)} cells, but a killer in the short form has 81")
    cages: dict[int, list[str]] = {}
    for cell, name in enumerate(_GEOMETRY.cell_names):
        cages.setdefault(_cell_with_total(text, cell), []).append(name)
    return [_cage(cells, _TOTALS.index(text[head]) or None) for head, cells in cages.items()]


def _cell_with_total(text: str, cell: int) -> int:
    passed = set()
    while text[cell] not in _TOTALS:
        name = _GEOMETRY.cell_names[cell]
        if text[cell] not in _POINTERS:
            raise RulesError(f"{name} holds {text[cell]!r}, not a cage's total or an arrow")
        if cell in passed:
            raise RulesError(f"the arrows at {name} make a loop, and reach no total")
        passed.add(cell)
        down, right = _POINTERS[text[cell]]
        row, column = cell // 9 + down, cell % 9 + right
        if not (0 <= row < 9 and 0 <= column < 9):
            raise RulesError(f"the arrow at {name} points off the board")
        cell = 9 * row + column
    return cell


def _numbered_cages(text: str) -> list[_Cage]:
    """Each cell holds 256 times its cage's total, plus the cage's number."""
    numbers = text.rstrip(":").split(":")
    if len(numbers) != _GEOMETRY.cells:
        raise RulesError(f"{len(numbers)} numbers, but a killer in SumoCue's form has 81")
    cages: dict[int, list[str]] = {}
    totals: dict[int, int] = {}
    for name, number in zip(_GEOMETRY.cell_names, numbers):
        if not _NUMBER.fullmatch(number):
            raise RulesError(f"{name} holds {number[:20]!r}, not a number of up to 9 digits")
        total, label = divmod(int(number), 256)
        if total:
            if totals.setdefault(label, total) != total:
                raise RulesError(f"{name} gives its cage the total {total}, not {totals[label]}")
            cages.setdefault(label, []).append(name)
    return [_cage(cells, totals[label]) for label, cells in cages.items()]


def _cage(cells: list[str], total: int | None) -> _Cage:
    return {"kind": "cage", "cells": cells, "total": total}
