"""Find where a JSON, Python or XML document begins and ends among the lines of a text."""

import re
from dataclasses import dataclass, field

from sudoku_harness.puzzles.reader.cleaning import HTML_TAG

MOST_CHARACTERS = 64 << 20
"""In one line or one document."""

_XML = re.compile(
    rf"\s*(?!{HTML_TAG})(?=<(?:\?xml|!|[A-Za-z][\w:-]*(?:>|/>|\s+[\w:-]+=|\s*$)))", re.IGNORECASE
)
_LITERAL = re.compile(
    r"""[\s,;)]*+
        (?: [A-Za-z_][\w .:\[\]]{0,60}[=:] | -(?=\s) )? \s*+   # board =
        (?: [\w.]{1,20}\( )?                                   # np.array(
        (?= \[\s*(?:[\[({"'\#] | [\w.-]+\s*, | $) | \{\s*(?:["'{/] | $) )""",
    re.VERBOSE,
)
_TO_NEXT_BRACKET = re.compile(
    r"""(?: [^"'\#\[\]{}]++ | "(?:[^"\\]++|\\.)*+"? | '(?:[^'\\]++|\\.)*+'? | \#.* )*+
        ([\[\]{}]?)""",
    re.VERBOSE,
)


class TooLongError(ValueError):
    def __init__(self, line: int) -> None:
        super().__init__(f"line {line}: a line or document is over {MOST_CHARACTERS >> 20} MB")


@dataclass
class Excerpt:
    """A document's lines so far. XML goes on to the end of the text."""

    line: int
    is_xml: bool
    lines: list[str] = field(default_factory=list)
    length: int = 0
    depth: int = 0

    @staticmethod
    def opened(number: int, line: str, start: int = 0) -> "tuple[Excerpt | None, int]":
        """The document that opens at `start`, after any name, and the place of its first mark."""
        if opening := _XML.match(line, start) or _LITERAL.match(line, start):
            return Excerpt(number, is_xml=opening.re is _XML), opening.end()
        return None, start

    def is_cut_short_by(self, line: str) -> bool:
        """In JSON Lines, a record that lost its end must not swallow the next."""
        return line[:2] == self.lines[0][:2] == '{"'

    def extend(self, line: str, start: int = 0) -> int | None:
        """Take the line from `start`. Return where the document ends, if it does."""
        end = None if self.is_xml else self._last_bracket(line, start)
        self.lines.append(line[start:end])
        self.length += len(self.lines[-1]) + 1
        if self.length > MOST_CHARACTERS:
            raise TooLongError(self.line)
        return end

    def _last_bracket(self, line: str, start: int) -> int | None:
        for token in _TO_NEXT_BRACKET.finditer(line, start):
            if token[1]:
                self.depth += 1 if token[1] in "[{" else -1
                if self.depth == 0:
                    return token.end()
        return None
