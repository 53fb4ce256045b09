"""What to pass to a function, going by its parameters' names."""

import inspect
import re
from enum import Enum, auto
from inspect import Parameter
from typing import Any

BOARD_NAME = re.compile(r"board|grid|puzzle|sudoku|matrix|field", re.I)

_POSITION = re.compile(r"[rcijkxy]|(start_?)?(row|col|column)(_?(idx|index))?|pos|idx|index|cell")
_SIZE = re.compile(r"n|(board_?|grid_?)?size|rows|cols", re.I)
_FILE = re.compile(r"file|path|fname|argv", re.I)


class Role(Enum):
    BOARD = auto()
    SIZE = auto()
    START = auto()
    """The row, column or cell where a search begins: 0."""


Arguments = tuple[Any, ...]
"""A role for each positional parameter, or else its own default."""


def parameters(function: Any) -> list[Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):  # Compiled functions may not tell.
        return [Parameter("board", Parameter.VAR_POSITIONAL)]


def takes(function: Any, name: str) -> bool:
    return callable(function) and any(each.name == name for each in parameters(function))


def arguments_for(
    wanted: list[Parameter], position: Role = Role.START, *, offer_board: bool = True
) -> Arguments | None:
    """None if it needs something that we cannot give.

    A parameter named like a row or column gets the role `position`. With `offer_board`, an
    optional parameter that is named like a board gets one.
    """
    wanted = [each for each in wanted if each.kind <= Parameter.VAR_POSITIONAL]
    known = {each.name: position for each in wanted if _POSITION.fullmatch(each.name)}
    known |= {each.name: Role.SIZE for each in wanted if _SIZE.fullmatch(each.name)}
    others = [each for each in wanted if each.name not in known]
    boards = [each.name for each in others if each.default is each.empty]
    if offer_board and not boards:
        boards = [each.name for each in others if BOARD_NAME.search(each.name)][:1]
    if len(boards) > 1 or any(map(_FILE.search, boards)):
        return None
    roles = {each.name: known.get(each.name) for each in wanted if each.default is each.empty}
    roles |= dict.fromkeys(boards, Role.BOARD)
    while wanted and wanted[-1].name not in roles:
        wanted.pop()
    return tuple(roles.get(each.name, each.default) for each in wanted)


def has_board(arguments: Arguments | None) -> bool:
    return any(argument is Role.BOARD for argument in arguments or ())


def filled(arguments: Arguments, board: Any, size: int) -> list[Any]:
    values = {Role.BOARD: board, Role.SIZE: size, Role.START: 0}
    return [values[each] if isinstance(each, Role) else each for each in arguments]
