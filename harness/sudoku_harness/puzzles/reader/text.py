"""Read puzzles from text, a line at a time.

A line is the first of these that fits it:

    part of a JSON, Python or XML document     excerpts.py, documents.py, xml_documents.py
    a killer in a short form                   rule_forms.py
    a section's name, a comment, or empty      passed over
    pencil marks, or a game ID                 foreign_forms.py: refused
    a count or a box shape                     count_header.py
    a row of a grid                            rows.py, grids.py
    a header, or a record: a whole puzzle      records.py
    part of a frame, or a title                passed over

That takes tens of microseconds a line. So after each puzzle, bulk_lines.py takes all that follows
and is laid out like it, with NumPy.
"""

import re
from collections.abc import Iterator

from sudoku_harness.puzzles.reader.bulk_lines import BulkReader
from sudoku_harness.puzzles.reader.cleaning import plain_characters, without_markup
from sudoku_harness.puzzles.reader.count_header import LeadingIntegers, are_integers, may_be_count
from sudoku_harness.puzzles.reader.documents import cells_of, read_value
from sudoku_harness.puzzles.reader.excerpts import Excerpt
from sudoku_harness.puzzles.reader.foreign_forms import foreign_form
from sudoku_harness.puzzles.reader.grids import GridReader
from sudoku_harness.puzzles.reader.items import Batch, Fault, FaultKind, Item, Puzzle
from sudoku_harness.puzzles.reader.literals import parse_literal, whole_record
from sudoku_harness.puzzles.reader.notation import Notation
from sudoku_harness.puzzles.reader.records import Header, read_record
from sudoku_harness.puzzles.reader.rows import SHORTEST, WORD, Row, is_frame, split_cells
from sudoku_harness.puzzles.reader.rule_forms import read_killer
from sudoku_solvers.geometry import MIN_SIZE

_LONGEST_RECORD = 1 << 16
_FEWEST_CLUES = 17
_MOST_LINES_BEFORE_PUZZLE = 100_000

# "#12" before a puzzle is its number, and "#N/A," is a spreadsheet's field.
_COMMENT = re.compile(r"\s*(?:%|//|#(?!\d+\W+[.\d]{14}|[A-Z/0]+[!?]?[,;\t]))")
_SECTION = re.compile(r"\[([A-Za-z]{3}[A-Za-z ]*?) ?\d*\]")
_ORDER = re.compile(r"order\s+([0-9]{1,2})", re.IGNORECASE)
_CUT_SHORT = re.compile(r"(?<![\w.])[.\d]{9,}(?![\w.])")
_RECORD_IN_FIELD = re.compile(r'\{(?=.*"puzzle")("+)\w+"+:.*')
_SECOND_FIELD = re.compile(r"[,;|\s]")


class TextReader:
    """Feed it blocks of lines, then call `finish`."""

    def __init__(self, notation: Notation, first_line: int = 1) -> None:
        self.notation = notation
        self.grids = GridReader(notation)
        self.leading = LeadingIntegers()
        self.header: Header | None = None
        self.excerpt: Excerpt | None = None
        self.section: str | None = None
        """The name of the section, once a [Puzzle] section has been seen."""
        self.lines = first_line - 1
        self.puzzles = 0
        self.last_puzzle: Puzzle | None = None
        self.last_record = 0
        """The last line that held a puzzle by itself, unless a grid has come since."""
        self.skipped = 0
        """How many lines were passed over where a puzzle might have stood."""
        self.first_skipped = 0

    def feed(self, text: str) -> list[Item | Batch]:
        """`text` is whole lines, each ending in a line break."""
        bulk, end = BulkReader(text), 0
        read: list[Item | Batch] = []
        # Where the text since the last puzzle begins, if it can be a model for what follows.
        stretch = None if self._is_holding else 0
        while end < len(text) and not self.has_given_up:
            start, skipped = end, self.skipped
            end = text.index("\n", start) + 1
            self.lines += 1
            items = self._counted(list(self._line(self.lines, text[start : end - 1])))
            read += items
            if items and not self._is_holding:
                model = items[-1]
                if len(items) > 1 or stretch is None:
                    stretch = start if model.line == self.lines else None
                if isinstance(model, Puzzle) and stretch is not None:
                    batches, end = bulk.more_like(model, stretch, end, self.header)
                    self._count_batches(model, batches)
                    read += batches
                stretch = end
            elif items or skipped != self.skipped:
                stretch = None
        return read

    def pause(self) -> list[Item]:
        return self._counted(self.grids.pause())

    def finish(self) -> list[Item]:
        items = self._counted([*self._close_excerpt(), *self.grids.close()])
        if self.has_given_up:
            cause = (
                f"no puzzle in the first {_MOST_LINES_BEFORE_PUZZLE:,} lines, so reading stopped"
            )
            return [*items, Fault(0, cause, FaultKind.FILE)]
        if self.skipped:
            more = f", and {self.skipped - 1:,} more like it" if self.skipped > 1 else ""
            cause = f"passed over text with no puzzle in it{more}"
            items.append(Fault(self.first_skipped, cause, FaultKind.NOTE))
        return [*items, *self.leading.check(self.puzzles, self._size, not self.last_record)]

    @property
    def has_given_up(self) -> bool:
        return self.lines > _MOST_LINES_BEFORE_PUZZLE and not (self.last_puzzle or self.excerpt)

    @property
    def _size(self) -> int:
        return self.last_puzzle.geometry.size if self.last_puzzle else 0

    @property
    def _is_holding(self) -> bool:
        return bool(self.excerpt or self.grids.rows)

    def _count_batches(self, model: Puzzle, batches: list[Batch]) -> None:
        if not batches:
            return
        lines = int(batches[-1].lines[-1]) - model.line
        self.puzzles += sum(len(batch.puzzles) for batch in batches)
        self.lines += lines
        if self.last_record:
            self.last_record += lines

    def _counted(self, items: list[Item]) -> list[Item]:
        for item in items:
            if isinstance(item, Puzzle) or item.is_puzzle:
                self.puzzles += 1
            if isinstance(item, Puzzle):
                self.last_puzzle = item
        return items

    def _skip(self, number: int) -> None:
        self.skipped += 1
        self.first_skipped = self.first_skipped or number

    def _line(self, number: int, line: str) -> Iterator[Item]:
        if self.excerpt and self.excerpt.is_cut_short_by(line):
            yield from self._close_excerpt()
        if self.excerpt:
            yield from self._documents(number, line, 0)
        elif record := whole_record(line):
            yield from self._value(number, record)
        elif killer := read_killer(number, line, self.notation):
            yield from [*self._take_count(0), *self.grids.close(), killer]
            self.last_record = number
        else:
            line = plain_characters(line)
            self.excerpt, start = Excerpt.opened(number, line)
            if not self.excerpt:
                line = without_markup(line)
                self.excerpt, start = Excerpt.opened(number, line)
            if self.excerpt:
                yield from self._documents(number, line, start)
            else:
                yield from self._plain_line(number, line)

    def _documents(self, number: int, line: str, start: int) -> Iterator[Item]:
        """Go on with the open document, and with whatever follows it on the line."""
        while self.excerpt and (end := self.excerpt.extend(line, start)):
            yield from self._close_excerpt()
            self.excerpt, start = Excerpt.opened(number, line, end)
            if not self.excerpt and any(len(word) >= SHORTEST for word in WORD.findall(line, end)):
                yield from self._plain_line(number, line[end:])

    def _close_excerpt(self) -> Iterator[Item]:
        excerpt, self.excerpt = self.excerpt, None
        if excerpt and excerpt.is_xml:
            from sudoku_harness.puzzles.reader.xml_documents import read_xml  # Few runs need it.

            yield from self.grids.close()
            yield from read_xml(excerpt.line, "\n".join(excerpt.lines), self.notation)
        elif excerpt:
            yield from self._literal(excerpt.line, "\n".join(excerpt.lines))

    def _literal(self, number: int, text: str) -> Iterator[Item]:
        try:
            yield from self._value(number, parse_literal(text))
        except ValueError as error:
            if re.search(r"[\"']\s*:", text) or len(text) > _LONGEST_RECORD:
                cause, _, byte = str(error).removeprefix("JSON is malformed: ").partition(" (byte ")
                before = text.encode(errors="replace")[: int(byte[:-1]) if byte else None]
                yield Fault(number + before.count(b"\n"), f"not valid JSON: {cause}")
            else:  # Brackets in another language, or as NumPy prints them, are just a frame.
                for offset, line in enumerate(text.split("\n")):
                    yield from self._plain_line(number + offset, without_markup(line))

    def _value(self, number: int, value: object) -> list[Item]:
        cells = cells_of(value)
        if cells and len(cells) <= self.notation.sizes[-1]:
            return self.grids.add(Row(number, cells))
        grids, items = self.grids.close(), read_value(number, value, self.notation)
        if self.puzzles and isinstance(value, dict) and not items:
            self._skip(number)
        return grids + items

    def _plain_line(self, number: int, line: str) -> Iterator[Item]:
        bare = line.strip().strip(",;\t ")
        if section := _SECTION.fullmatch(bare):
            yield from self.grids.close()
            if self.section or section[1].lower() == "puzzle":
                self.section = section[1].lower()
        elif self.section not in (None, "puzzle"):
            return  # SadMan's files go on with a player's progress, pencil marks and colours.
        elif _COMMENT.match(line) or (not bare and not self._may_be_blanks(line)):
            yield from self.grids.gap()
        elif len(line) > _LONGEST_RECORD:
            cause = f"{len(line):,} characters, but a line may have {_LONGEST_RECORD:,}"
            yield Fault(number, cause)
        elif record := _RECORD_IN_FIELD.search(line):  # In CSV, its quotes are doubled.
            self.excerpt = Excerpt(number, is_xml=False)
            self.excerpt.extend(record[0].replace(record[1], '"'))
            yield from self._close_excerpt()
        elif fault := foreign_form(number, line):
            yield from [*self.grids.close(), fault]
        elif order := _ORDER.fullmatch(bare):
            yield from self.grids.close()
            self.notation.order = int(order[1]) if int(order[1]) >= MIN_SIZE else None
        elif are_integers(line):
            yield from self._integers(number, bare)
        else:
            yield from self._row_or_record(number, line, bare)

    def _row_or_record(self, number: int, line: str, bare: str) -> Iterator[Item]:
        row = None if self._is_in_table(line) else Row.of(number, line, self.notation)
        if row:
            yield from self._row(row)
        elif not is_frame(line):
            yield from self._record(number, line)
        elif self.last_record and self.notation.is_board(len(bare)):
            self._skip(number)  # It may be a board of nothing but blanks.

    def _may_be_blanks(self, empty_fields: str) -> bool:
        return not self.last_record and len(split_cells(empty_fields)) >= MIN_SIZE

    def _is_in_table(self, line: str) -> bool:
        header = self.header
        return bool(header and (header.cell_columns or self.last_record) and header.fields(line))

    def _integers(self, number: int, text: str) -> Iterator[Item]:
        grids = self.grids.close()
        yield from grids
        if not (self.puzzles or grids):
            self.leading.add(number, text)
            self.notation.stated_box = self.leading.box
        elif self.last_record and not self.leading.numbers:
            self._skip(number)
        else:
            self.leading.are_labels = True

    def _take_count(self, next_width: int) -> Iterator[Item]:
        """A count of four digits or more has been held as a row, until the next line came."""
        match self.grids.rows:
            case [row] if not self.puzzles and len(row.cells) != next_width:
                if may_be_count(row.text):
                    self.grids.rows.clear()
                    yield from self._integers(row.line, row.text)

    def _row(self, row: Row) -> Iterator[Item]:
        yield from self._take_count(len(row.cells))
        # Among 4x4 records, a line cannot begin a 16x16 without something to set it apart.
        if self._size in (4, 5) and self.last_record == row.line - 1 and len(row.cells) >= SHORTEST:
            items = [self.notation.read(row.line, row.cells)]
        else:
            items = self.grids.add(row)
        if items:
            self.last_record = row.line if items[-1].line == row.line else 0
        yield from items

    def _record(self, number: int, line: str) -> Iterator[Item]:
        yield from self._take_count(0)
        grids = self.grids.close()
        yield from grids
        if grids:
            self.last_record = 0
        header = None if _CUT_SHORT.search(line) else Header.of(line)
        if header:
            self.header = header
            return
        item = read_record(number, line, self.header, self.notation)
        if item is None and self.last_record and _CUT_SHORT.search(line):
            item = Fault(number, "too few cells for a puzzle")
        if item and self._is_lone_solution(item, line):
            item = Fault(number, "the puzzle's column holds no puzzle")
        if item:
            self.last_record = number
            yield item
        elif self._may_hide_puzzle(line):
            self._skip(number)

    def _may_hide_puzzle(self, line: str) -> bool:
        """Titles are usual around grids, but not among records, nor with a puzzle's many digits."""
        if self.last_record:
            return any(map(str.isalnum, line)) and not line.startswith("```")
        return sum(map(str.isdigit, line)) >= _FEWEST_CLUES

    def _is_lone_solution(self, item: Item, line: str) -> bool:
        """Whether a full grid stands beside another field, where the last line had two grids."""
        if isinstance(item, Fault) or item.solution or not item.is_full or not self.last_puzzle:
            return False
        return bool(self.last_puzzle.solution and _SECOND_FIELD.search(line.strip(" ")))
