"""Find puzzles in XML: in attributes and in the text of elements, as in OpenSudoku's files."""

import re
from dataclasses import dataclass, field
from xml.parsers import expat

from sudoku_harness.errors import InputError
from sudoku_harness.puzzles.reader.documents import is_aside, read_value
from sudoku_harness.puzzles.reader.items import Fault, Item
from sudoku_harness.puzzles.reader.literals import MOST_NESTING, TOO_DEEP
from sudoku_harness.puzzles.reader.notation import Notation
from sudoku_harness.puzzles.reader.records import NamedItem, pair_up


@dataclass
class _Element:
    line: int
    notation: Notation
    attributes: dict[str, str]
    named: list[NamedItem] = field(default_factory=list)
    text: list[str] = field(default_factory=list)


def read_xml(line: int, text: str, notation: Notation) -> list[Item]:
    parser = expat.ParserCreate()
    parser.buffer_text = True
    open_elements = [_Element(line, notation, {})]

    def current_line() -> int:
        return line + parser.CurrentLineNumber - 1

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(open_elements) > MOST_NESTING:
            raise ValueError(TOO_DEEP)
        inherited = open_elements[-1].notation
        element = _Element(current_line(), inherited.under(attributes), attributes)
        for name, value in attributes.items():
            read = _read_game if (tag, name) == ("game", "data") else read_value
            if not is_aside(name):
                element.named += [
                    (name, one) for one in read(element.line, value, element.notation)
                ]
        open_elements.append(element)

    def end(tag: str) -> None:
        element = open_elements.pop()
        inner_text, stated = "".join(element.text), element.notation.stated
        if stated.updated({tag: inner_text.strip() or element.attributes}) != stated:
            raise InputError(f'<{tag}> states a rule, but only attributes such as "rules" are read')
        inside = read_value(element.line, inner_text, element.notation)
        items = pair_up(element.named) + [item for item in inside if not is_aside(tag)]
        open_elements[-1].named += [(tag, item) for item in items]

    def refuse_entity(*_: object) -> None:
        raise ValueError("XML entities are not read")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda data: open_elements[-1].text.append(data)
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(text, True)
    except InputError as error:  # It may be a rule of the puzzles that came before it.
        return [Fault(current_line(), str(error))]
    except (expat.ExpatError, ValueError) as error:
        cause = f"not valid XML: {re.sub(r': line .*', '', str(error))}"
        read = [item for element in open_elements for _, item in element.named]
        return [*read, Fault(current_line(), cause)]
    return [item for _, item in open_elements[0].named]


def _read_game(line: int, data: str, notation: Notation) -> list[Item]:
    """OpenSudoku saves a game as `value|notes|editable|` for each cell. Only a clue is locked."""
    if saved := re.match(r"version: \d+\s+", data):
        fields = data[saved.end() :].split("|")
        cells = zip(fields[::3], fields[2::3])
        return [
            notation.read(line, ["0" if editable == "1" else value for value, editable in cells])
        ]
    return read_value(line, data, notation) or [Fault(line, "this game's data is no puzzle")]
