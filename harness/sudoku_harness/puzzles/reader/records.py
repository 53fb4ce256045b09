"""Find the puzzle, and its solution, among the words of a line or the fields of a record."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from math import isqrt
from string import digits

from sudoku_harness.puzzles.reader.items import Fault, Item, Puzzle, unreadable_solution
from sudoku_harness.puzzles.reader.notation import BLANKS, Notation
from sudoku_harness.puzzles.reader.rows import (
    ROUNDED,
    SHORTEST,
    WORD,
    counts_up,
    delimiter_of,
    is_cell,
    is_row,
    split_cells,
    split_fields,
    tidy,
)
from sudoku_harness.puzzles.reader.rule_forms import draws_regions, read_killer, region_word
from sudoku_harness.puzzles.reader.stated_rules import role_of
from sudoku_solvers.board import text_of
from sudoku_solvers.geometry import MAX_SIZE

_PUZZLE_NAME = re.compile(
    r"(sudoku|start|initial|original)?(puzzle|quiz|quizze|question|board|grid|problem|clue|given|"
    r"sudoku|input|unsolved)s?(string|str|text)?"
)
_SOLUTION_NAME = re.compile(r".*(solution|answer|(?<!un)solved|expected|target|output).*|sol")
_DIGITS_AND_DOTS = re.compile(r"[0-9.]+")
_HASH = re.compile(r"(?=.*[a-f])(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{8}(?:-[\da-f]{4}){4}\w{8})")
"""MD5, SHA-1 or a UUID, which would outweigh a small puzzle."""

NamedItem = tuple[str, Item]
"""A puzzle or a fault, with the name of the field that holds it."""


@lru_cache(1024)
def names_puzzle(name: str) -> bool:
    return bool(_PUZZLE_NAME.fullmatch(re.sub(r"[\W_]", "", name.lower())))


@lru_cache(1024)
def names_solution(name: str) -> bool:
    return len(name) < 40 and bool(_SOLUTION_NAME.fullmatch(name.lower()))


@dataclass(frozen=True)
class Header:
    """The names of a table's columns."""

    delimiter: str
    names: list[str]
    cell_columns: list[int]
    """In a table with a field for each cell: the columns that are numbered, like r1c1 or c80."""

    @staticmethod
    def of(line: str) -> "Header | None":
        if not (delimiter := delimiter_of(line)):
            return None
        names = split_fields(line, delimiter)
        numbered = [column for column, name in enumerate(names) if name[-1:].isdigit()]
        if len(numbered) >= 16:
            labels = [names[column] for column in numbered]
            if counts_up(labels) or all(label[0].isalpha() for label in labels):
                columns = _in_named_order(names, numbered)
                return Header(delimiter, names, columns) if len(labels) > MAX_SIZE else None
        are_cells = 2 * sum(is_cell(name) for name in names if name) > len(names)
        if not are_cells and any(names_puzzle(name) or names_solution(name) for name in names):
            return Header(delimiter, names, [])
        return None

    @property
    def has_solutions(self) -> bool:
        return any(map(names_solution, self.names))

    def fields(self, line: str) -> list[str] | None:
        """The line's fields, if it is a row of this table."""
        fields = split_fields(line, self.delimiter)
        return fields if len(fields) >= len(self.names) else None


def _in_named_order(names: list[str], columns: list[int]) -> list[int]:
    """Programs sort c0, c1, c2 as c0, c1, c10. Names such as A1 or x1y2 do not give an order."""
    stems = {column: re.sub(r"\d+", "#", names[column].lower()) for column in columns}
    kinds = list(dict.fromkeys(stems.values()))
    if len(kinds) > 2 or not all(re.fullmatch(r"[^#]*#|.*r\w*#_?c\w*#", kind) for kind in kinds):
        return columns

    def place(column: int) -> list[int]:
        return [kinds.index(stems[column]), *map(int, re.findall(r"\d{1,9}", names[column]))]

    return sorted(columns, key=place)


def read_record(line: int, text: str, header: Header | None, notation: Notation) -> Item | None:
    """The puzzle of a line that holds a whole one, or tries to."""
    fields = header.fields(text) if header else None
    if header and fields:
        notation = notation.under(dict(zip(header.names, fields)))
    if regions := region_word([word for word in WORD.findall(text) if len(word) >= SHORTEST]):
        notation, text = notation.under({"regions": regions}), text.replace(regions, "")
        fields = fields and [field.replace(regions, "") for field in fields]
    if header is None or fields is None:
        named = [("", item) for item in read_field(line, text, notation)]
    elif header.cell_columns:
        cells = [tidy(fields[column]) for column in header.cell_columns]
        named = [("", item) for item in _read_cells(line, cells, notation)]
    else:
        columns = zip(header.names + [""] * len(fields), fields)
        named = [(n, item) for n, field in columns for item in _column(line, n, field, notation)]
        if any(map(names_puzzle, header.names)) and all(names_solution(n) for n, _ in named):
            return Fault(line, "the puzzle's column holds no puzzle")
    return _one_puzzle(line, named) if named else None


def _column(line: int, name: str, field: str, notation: Notation) -> list[Item]:
    items = [] if role_of(name) else read_field(line, field, notation)
    if not items and sum(map(str.isdigit, field)) >= SHORTEST and names_solution(name):
        return [Fault(line, "the solution cannot be read")]
    return items


def read_field(line: int, text: str, notation: Notation) -> list[Item]:
    """Whatever in the text is a puzzle, or is so like one that it must be reported."""
    if notation.is_board(len(text)) and _DIGITS_AND_DOTS.fullmatch(text):
        return [notation.read(line, text)]
    if killer := read_killer(line, text, notation):
        return [killer]
    rounded: list[Item] = [
        Fault(
            line,
            f"{number} is a puzzle that a spreadsheet has rounded, and its cells are lost; "
            "go back to the original file, and import the column as text",
        )
        for number in (ROUNDED.findall(text) if "+" in text else ())
    ]
    if len(text) < SHORTEST:
        return rounded
    every_word = WORD.findall(ROUNDED.sub(" ", text) if rounded else text)
    words = [word for word in every_word if _is_like_puzzle(word, notation)]
    # Many short words are the rows of one large puzzle.
    if words and (len(words) <= 3 or max(map(len, words)) > MAX_SIZE):
        return rounded + _read_longest(line, words, every_word, notation)
    return rounded or _read_spread(line, text, notation)


def _read_longest(line: int, words: list[str], others: list[str], notation: Notation) -> list[Item]:
    """Ids and hashes are shorter than the puzzle, and are left out. But so is a puzzle that lost
    its leading zeros or was broken in two, and its solution must not be taken for it."""
    longest = max(map(len, words))
    nearly = longest - longest // 8
    items = [notation.read(line, word) for word in words if len(word) >= nearly]
    if all(map(_is_full, items)):
        pieces = (word for word in others if min(longest // 2, 20) <= len(word) < nearly)
        in_digits = [word for word in pieces if not word.strip(digits + BLANKS)]
        items += [notation.read(line, word) for word in in_digits[:1]]
    return items


def pair_up(named: list[NamedItem]) -> list[Item]:
    """Give each puzzle its solution: what is named so, or else a full grid beside it."""
    if len(named) == 1:
        return [named[0][1]]
    answers = [item for name, item in named if names_solution(name)]
    asked = [item for name, item in _without_progress(named) if not names_solution(name)]
    if len(asked) == 1:
        answers = answers[:1]
    if not answers and len(asked) == 2:
        first, second = sorted(asked, key=_is_full)
        if _is_full(second):
            return [_with_unnamed_solution(first, second)]
    if len(asked) != len(answers):
        return asked or answers
    return list(map(_with_solution, asked, answers))


def _without_progress(named: list[NamedItem]) -> list[NamedItem]:
    """A game saves, beside its puzzle, the player's progress and a mask of the clues."""
    match [item for name, item in named if names_puzzle(name)]:
        case [Puzzle() as puzzle]:

            def is_progress(other: Item) -> bool:
                if isinstance(other, Fault) or other is puzzle or other.is_full:
                    return False
                return puzzle.leads_to(other) or max(other.values) == 1

            return [(name, item) for name, item in named if not is_progress(item)]
    return named


def _one_puzzle(line: int, named: list[NamedItem]) -> Item:
    if any(names_puzzle(name) for name, _ in named):
        named = [
            (name, item)
            for name, item in named
            if names_puzzle(name) or names_solution(name) or _is_full(item)
        ]
    items = pair_up(named)
    puzzles = [item for item in items if isinstance(item, Puzzle)]
    # The puzzle is the one that all the others grow from: its progress, or a damaged solution.
    first = max(puzzles, key=lambda puzzle: puzzle.values.count(0), default=None)
    if first is None or len(items) == 1:
        return items[0]
    if not all(first.leads_to(other) for other in puzzles):
        return Fault(line, f"{len(puzzles)} puzzles; put each on its own line, or name the columns")
    fullest = max((item for item in items if item is not first), key=_is_full)
    return _with_unnamed_solution(first, fullest)


def _is_full(item: Item) -> bool:
    return isinstance(item, Puzzle) and item.is_full


def _with_solution(puzzle: Item, answer: Item) -> Item:
    if isinstance(puzzle, Fault):
        return puzzle
    if isinstance(answer, Puzzle) and answer.geometry == puzzle.geometry:
        return puzzle.solved_by(answer.values)
    return puzzle.solved_by(unreadable_solution(puzzle.geometry))


def _with_unnamed_solution(puzzle: Item, answer: Item) -> Item:
    """A full grid that no name calls the solution may be something else."""
    if isinstance(puzzle, Puzzle) and isinstance(answer, Puzzle):
        fits = answer.is_full and answer.geometry == puzzle.geometry
        if fits and draws_regions(text_of(answer.values), answer.rules.size):
            cause = 'a field looks like the regions of a jigsaw; name it "regions"'
            return Fault(puzzle.line, cause)
    return _with_solution(puzzle, answer)


def _is_like_puzzle(word: str, notation: Notation) -> bool:
    if len(word) < SHORTEST or not word.strip("-+"):
        return False
    if _HASH.fullmatch(word):
        return False
    if not word.strip("_*"):
        return notation.is_board(len(word))
    if len(word) < 2 * MAX_SIZE and word[:3].isalpha() and not word[:3].isupper():
        return len(word) == 16 and not word.strip("abcd0" + BLANKS)
    # One unknown mark, however frequent, may be someone's way to write a blank.
    marks = set(word).difference(digits)
    oddly_marked = len(marks) == 1 and marks != set(word)
    return (oddly_marked and notation.is_board(len(word))) or is_row(word, notation.alphabet)


def _read_spread(line: int, text: str, notation: Notation) -> list[Item]:
    """A puzzle with something between its cells or its rows, perhaps after a label."""
    cells = split_cells(text)
    if not notation.is_board(len(cells)):
        runs = [list(run) for fits, run in groupby(cells, is_cell) if fits]
        words = WORD.findall(text)
        rows = [word for word in words if len(word) in (len(words) - 1, len(words) - 2)]
        choices = (max(runs, key=len, default=[]), "".join(rows))
        cells = next((choice for choice in choices if notation.is_board(len(choice))), cells)
    size = isqrt(len(cells)) + 1
    is_puzzle = len(cells) > notation.widest_row and is_row(cells, notation.alphabet, size)
    return _read_cells(line, cells, notation) if is_puzzle else []


def _read_cells(line: int, cells: Sequence[str], notation: Notation) -> list[Item]:
    """The cells of one puzzle, or of a puzzle and its solution, perhaps with a last delimiter."""
    if not any(cell.strip("-") for cell in cells):  # An empty row of a table, or a rule.
        return []
    pairs = {2 * size * size for size in notation.sizes}
    counts = pairs | {size * size for size in notation.sizes}
    if len(cells) - 1 in counts and not cells[-1]:
        cells = cells[:-1]
    if len(cells) in pairs:
        half = len(cells) // 2
        halves = [notation.read(line, cells[:half]), notation.read(line, cells[half:])]
        if any(map(_is_full, halves)):
            return halves
    return [notation.read(line, cells)]
