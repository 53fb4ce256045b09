"""What to pass to a function, going by its parameters' names."""

import inspect
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from inspect import Parameter
from typing import Any

from sudoku_solvers import Geometry, Rules

BOARD_NAME = re.compile(r"board|grid|puzzle|sudoku|matrix|field", re.I)
FILE_NAME = re.compile(r"file|path|fname|argv", re.I)

_POSITION = re.compile(r"[rcijkxy]|(start_?)?(row|col|column)(_?(idx|index))?|pos|idx|index|cell")
_SIZE = re.compile(r"n|(board_?|grid_?)?size|rows|cols", re.I)


class Role(Enum):
    BOARD = auto()
    SIZE = auto()
    START = auto()
    """The row, column or cell where a search begins: 0."""
    RULES = auto()
    BOX = auto()
    """The rows and columns of a box. Where it is optional, only an unusual one is passed."""


@dataclass(frozen=True)
class Arguments:
    """How to call a function. Each argument is a role, or else a value to pass as it is."""

    positional: tuple[Any, ...] = (Role.BOARD,)
    keywords: Mapping[str, Any] = field(default_factory=dict)

    @property
    def roles(self) -> list[Role]:
        everything = *self.positional, *self.keywords.values()
        return [each for each in everything if isinstance(each, Role)]

    @property
    def has_board(self) -> bool:
        return Role.BOARD in self.roles

    def filled(self, rules: Rules) -> tuple[list[Any], dict[str, Any]]:
        """The values for these rules. The board's place keeps its role."""
        box = rules.geometry.box
        values = {Role.SIZE: rules.size, Role.START: 0, Role.RULES: rules, Role.BOX: box}

        def value(each: Any) -> Any:
            return values.get(each, each) if isinstance(each, Role) else each

        is_usual = box == Geometry.usual_box(rules.size) or not rules.geometry.has_boxes
        keywords = {
            name: value(each)
            for name, each in self.keywords.items()
            if not (each is Role.BOX and is_usual)
        }
        return [*map(value, self.positional)], keywords


def parameters(function: Any) -> list[Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):  # Compiled functions may not tell.
        return [Parameter("board", Parameter.VAR_POSITIONAL)]


def takes(function: Any, name: str) -> bool:
    return callable(function) and any(each.name == name for each in parameters(function))


def keyword_roles(wanted: list[Parameter]) -> dict[str, Any]:
    """`rules` with a default of its own, such as a list of strategies, means something else."""
    defaults = {each.name: each.default for each in wanted}
    rules = defaults.get("rules", ())
    roles = {"rules": Role.RULES} if rules is None or rules is Parameter.empty else {}
    has_box = defaults.get("box", Parameter.empty) is not Parameter.empty
    return roles | ({"box": Role.BOX} if has_box else {})


def limit_of_one(function: Any) -> dict[str, int]:
    """The keywords that make a `solve_many` solve, and not count."""
    return {"limit": 1} if takes(function, "limit") else {}


def arguments_for(
    wanted: list[Parameter],
    options: Mapping[str, Any],
    position: Role = Role.START,
    *,
    offer_board: bool = True,
) -> Arguments | None:
    """None if it needs something that we cannot give.

    A parameter named like a row or column gets the role `position`. With `offer_board`, an
    optional parameter that is named like a board gets one.
    """
    given = keyword_roles(wanted) | dict(options)
    positional = [each for each in wanted if each.kind <= Parameter.VAR_POSITIONAL]
    free = [each for each in positional if each.name not in given]
    known = {each.name: position for each in free if _POSITION.fullmatch(each.name)}
    known |= {each.name: Role.SIZE for each in free if _SIZE.fullmatch(each.name)}
    others = [each for each in free if each.name not in known]
    boards = [each.name for each in others if each.default is each.empty]
    if len(boards) > 1 and positional[-1].kind is Parameter.VAR_POSITIONAL:
        boards.pop()  # As in `def solve(board, *callbacks)`.
    if offer_board and not boards:
        boards = [each.name for each in others if BOARD_NAME.search(each.name)][:1]
    if len(boards) > 1 or any(map(FILE_NAME.search, boards)):
        return None
    required = [each.name for each in free if each.default is each.empty and each.name in known]
    roles = {name: known[name] for name in required} | dict.fromkeys(boards, Role.BOARD)
    while positional and positional[-1].name not in roles:
        positional.pop()
    values = [roles.get(each.name) or given.pop(each.name, each.default) for each in positional]
    return Arguments(tuple(values), given)
