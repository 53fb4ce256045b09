"""Read puzzles from text, a line at a time.

A line is the first of these that fits it:

    part of a JSON, Python or XML document     documents.py
    empty, a comment, or a rule of a frame     passed over
    a row of a grid                            grids.py
    a record: a whole puzzle among its words   records.py, and runs.py for the like lines after it
    a header, a count, a section or a title    noted here
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from sudoku_harness.puzzles.documents import cells_of, parse_literal, read_value, read_xml
from sudoku_harness.puzzles.grids import GridReader, Row
from sudoku_harness.puzzles.items import Batch, Fault, Harm, Item, Puzzle
from sudoku_harness.puzzles.notation import Notation
from sudoku_harness.puzzles.records import ROUNDED, WORD, Header, names_puzzle, read_record
from sudoku_harness.puzzles.rows import is_dashes, is_row, is_rule, split_cells
from sudoku_harness.puzzles.runs import Block
from sudoku_solvers.geometry import MAX_SIZE

MOST_CHARACTERS = 64 << 20
"""In one line or one document."""
_LONGEST_RECORD = 1 << 16

# "#12" before a puzzle is its number, and "#N/A," is a spreadsheet's field.
_COMMENT = re.compile(r"\s*(?:%|//|#(?!\d+\W+[.\d]{14}|[A-Z/0]+[!?]?[,;\t]))")
_MARKUP = re.compile(
    r"\[/?(?:code|quote|pre)\b[^\]]{0,80}\]|</?(?:pre|code|br ?/?)>|\x1b\[[\d;]*m", re.I
)
_SECTION = re.compile(r"\[([A-Za-z]{3}[\w ]*)\]")
_XML = re.compile(r"\s*<(?:\?xml|!|[A-Za-z][\w:-]*(?:>|/>|\s+[\w:-]+=|\s*$))")
_LITERAL = re.compile(
    r"""(?:[\w .:\[\]]{1,60}=)?\s*(?:[\w.]{1,20}\()?(?=\[\s*(?:[\[({"'#]|[\w.-]+\s*,|$)|\{\s*(?:["'{/]|$))"""
)
_BRACKETS = re.compile(r""""(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?|#.*|([\[\]{}])""")
_INTEGERS = re.compile(r"[1-9]\d{0,8}|[1-9]\d?(?:\s*[\s,;xX]\s*[1-9]\d?){1,2}")
_CUT_SHORT = re.compile(r"(?<![\w.])[.\d]{9,}(?![\w.])")
_TYPOGRAPHY = str.maketrans("·•∙□–−“”‘’\ufeff\u200b\x1a", "....--\"\"''   ")


class TooLongError(ValueError):
    def __init__(self, line: int) -> None:
        super().__init__(f"line {line}: a line or document is over {MOST_CHARACTERS >> 20} MB")


@dataclass
class _Document:
    line: int
    is_xml: bool
    lines: list[str] = field(default_factory=list)
    length: int = 0
    depth: int = 0


class TextReader:
    """Feed it blocks of lines, then call `finish`."""

    def __init__(self, notation: Notation) -> None:
        self.notation = notation
        self.grids = GridReader(notation)
        self.lines = 0
        self.header: Header | None = None
        self.document: _Document | None = None
        self.section: str | None = None
        """The name of the section, once a [Puzzle] section has been seen."""
        self.last_record = 0
        """The last line that held a puzzle by itself, unless a grid has come since."""
        self.integers: list[tuple[int, int]] = []
        """The lone integers before the first puzzle, each with its line."""
        self.skipped: list[int] = []
        """The first line of text among records, and how many there were."""
        self.puzzles = 0
        self.size = 0

    def feed(self, text: str) -> list[Item | Batch]:
        block, index = Block(text, self.lines + 1), 0
        found: list[Item | Batch] = []
        while index < len(block):
            number = block.first_line + index
            items = self._counted(list(self._line(number, block.line(index))))
            found += items
            last = items[-1] if items else None
            if (
                isinstance(last, Puzzle)
                and last.line == number
                and (run := block.run_after(index, last))
            ):
                found.append(run)
                index += len(run.puzzles)
                self.puzzles += len(run.puzzles)
                self.last_record = number + len(run.puzzles)
            index += 1
        self.lines += len(block)
        return found

    def pause(self) -> list[Item]:
        return self._counted(self.grids.pause())

    def finish(self) -> list[Item]:
        items = self._counted([*self._close_document(), *self.grids.close()])
        if self.skipped:
            line, count = self.skipped
            more = f", and {count - 1:,} more like it" if count > 1 else ""
            items.append(Fault(line, f"passed over text with no puzzle in it{more}", Harm.NONE))
        return items + self._check_integers()

    def _counted(self, items: list[Item]) -> list[Item]:
        self.puzzles += len(items)
        if items and isinstance(items[-1], Puzzle):
            self.size = items[-1].geometry.size
        return items

    def _line(self, number: int, line: str) -> Iterator[Item]:
        if not self.document:
            if not line.isascii():
                line = unicodedata.normalize("NFKC", line).translate(_TYPOGRAPHY)
            line = _MARKUP.sub("", line)
            if _XML.match(line):
                self.document, line = _Document(number, is_xml=True), line.lstrip()
            elif not _COMMENT.match(line) and (opening := _LITERAL.match(line)):
                self.document, line = _Document(number, is_xml=False), line[opening.end() :]
        if self.document:
            yield from self._extend_document(self.document, line)
        else:
            yield from self._plain_line(number, line)

    def _extend_document(self, document: _Document, line: str) -> Iterator[Item]:
        document.length += len(line) + 1
        if document.length > MOST_CHARACTERS:
            raise TooLongError(document.line)
        if not document.is_xml:
            if document.lines and line[:2] == document.lines[0][:2] == '{"':
                # In JSON Lines, a record that was cut short must not swallow the next.
                yield from self._close_document()
                self.document = document = _Document(document.line + len(document.lines), False)
            for token in _BRACKETS.finditer(line):
                if token[1]:
                    document.depth += 1 if token[1] in "[{" else -1
                    if document.depth == 0 and not line[token.end() :].lstrip(", ").startswith(
                        ("[", "{")
                    ):
                        document.lines.append(line[: token.end()])
                        yield from self._close_document()
                        return
        document.lines.append(line)

    def _close_document(self) -> Iterator[Item]:
        document, self.document = self.document, None
        if document is None:
            return
        text = "\n".join(document.lines)
        if document.is_xml:
            yield from self.grids.close() + read_xml(document.line, text, self.notation)
            return
        try:
            value = parse_literal(text)
        except json.JSONDecodeError as error:
            if re.search(r"[\"']\s*:", text) or len(text) > _LONGEST_RECORD:
                yield Fault(document.line + error.lineno - 1, f"not valid JSON: {error.msg}")
            else:  # Brackets in another language, or as NumPy prints them, are just a frame.
                for number, line in enumerate(document.lines, document.line):
                    yield from self._plain_line(number, line)
            return
        if (cells := cells_of(value)) and len(cells) <= MAX_SIZE:
            yield from self.grids.add(Row(document.line, cells))
        else:
            yield from self.grids.close() + read_value(document.line, value, self.notation)

    def _plain_line(self, number: int, line: str) -> Iterator[Item]:
        bare = line.strip().strip(",;\t ")
        if section := _SECTION.fullmatch(bare):
            yield from self.grids.close()
            if self.section or names_puzzle(section[1].rstrip("0123456789")):
                self.section = section[1].rstrip("0123456789")
        elif self.section and not names_puzzle(self.section):
            return
        elif _COMMENT.match(line) or (not bare and (self.header or len(split_cells(line)) < 4)):
            yield from self.grids.gap()
        elif len(line) > _LONGEST_RECORD:
            yield Fault(
                number, f"{len(line):,} characters, but a line may have {_LONGEST_RECORD:,}"
            )
        elif _INTEGERS.fullmatch(bare) and len(split_cells(line)) < 4:
            yield from self._integers(number, bare)
        elif row := self._row(number, line):
            yield from self._add_row(row)
        elif not is_rule(line):
            yield from self._record(number, line)

    def _row(self, number: int, line: str) -> Row | None:
        if (
            self.header
            and self.header.fields(line)
            and (self.header.cell_columns or self.last_record)
        ):
            return None
        text = line.partition(" #")[0]
        words = WORD.findall(text)
        longest = max(map(len, words), default=0)
        if longest > MAX_SIZE + 2 or (longest >= 14 and len(words) > 1) or ROUNDED.search(text):
            return None
        cells = split_cells(text)
        if is_dashes(text) or is_rule(text):
            return (
                Row(number, cells, text)
                if is_dashes(text) and 4 <= len(cells) <= MAX_SIZE
                else None
            )
        if len(cells) <= MAX_SIZE + 2 and is_row(cells, self.notation.alphabet):
            return Row(number, cells, text)
        return None

    def _add_row(self, row: Row) -> Iterator[Item]:
        if not self.puzzles and len(self.grids.rows) == 1:
            yield from self._take_count(len(row.cells))
        # Among records, a row cannot begin a grid without something to set it apart.
        if self.size == 4 and self.last_record == row.line - 1 and len(row.cells) >= 14:
            items = [self.notation.read(row.line, row.cells)]
        else:
            items = self.grids.add(row)
        if items:
            self.last_record = row.line if items[-1].line == row.line else 0
        yield from items

    def _take_count(self, next_width: int) -> Iterator[Item]:
        """A first line such as 10000 is a count, unless rows of its width follow."""
        row = self.grids.rows[0]
        if _INTEGERS.fullmatch(text := row.text.strip(",;\t ")) and text.isdigit():
            if len(row.cells) != next_width and (len(row.cells) < 8 or text.endswith("00000")):
                self.grids.rows.clear()
                yield from self._integers(row.line, text)

    def _record(self, number: int, line: str) -> Iterator[Item]:
        if not self.puzzles and len(self.grids.rows) == 1:
            yield from self._take_count(0)
        yield from (grids := self.grids.close())
        if grids:
            self.last_record = 0
        if header := Header.of(line) if not _CUT_SHORT.search(line) else None:
            self.header = header
            return
        item = read_record(number, line, self.header, self.notation)
        if item is None and self.last_record and _CUT_SHORT.search(line):
            item = Fault(number, "too few cells for a puzzle")
        if item:
            self.last_record = number
            yield item
        elif self.last_record and any(map(str.isalnum, line)) and not line.startswith("```"):
            self.skipped = [self.skipped[0], self.skipped[1] + 1] if self.skipped else [number, 1]

    def _integers(self, number: int, text: str) -> Iterator[Item]:
        yield from (grids := self.grids.close())
        if self.puzzles or grids:
            self.integers = []  # Numbers between puzzles show that the first was a label too.
            return
        self.integers += [(number, int(digits)) for digits in re.findall(r"\d+", text)]
        if len(self.integers) >= 2 and min(box := [n for _, n in self.integers[-2:]]) >= 2:
            self.notation.stated_box = (box[0], box[1])

    def _check_integers(self) -> list[Item]:
        numbers, size, count = [n for _, n in self.integers], self.size, self.puzzles
        if not numbers or not size:
            return []

        def is_shape(numbers: list[int]) -> bool:
            return size in (numbers[0] * numbers[-1], min(numbers)) and len(numbers) <= 2

        if numbers[0] == count and (len(numbers) == 1 or is_shape(numbers[1:])):
            return []
        if is_shape(numbers) and (len(numbers) == 2 or count == 1 or not self.last_record):
            return []
        stated = " ".join(map(str, numbers))
        cause = (
            f"{stated} is neither the number of puzzles ({count:,}) nor the shape of their boxes"
        )
        return [Fault(self.integers[0][0], cause, Harm.FILE)]
