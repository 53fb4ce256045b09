"""One way to hand a board to a user's code: a function or method, and how to call it."""

import builtins
import dis
import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from sudoku_harness.worker.grids import grid_of
from sudoku_harness.worker.loading.naming import Naming
from sudoku_harness.worker.loading.signatures import Arguments, Role, parameters
from sudoku_solvers import Geometry, Rules

BATCH = "solve_many"


@dataclass(frozen=True)
class Entry:
    name: str
    function: Any
    owner: Any = None
    """The class or instance whose method this is."""
    arguments: Arguments = field(default_factory=Arguments)
    to_build: Arguments = field(default_factory=partial(Arguments, ()))
    """What its class is given. If that has a role in it, each call needs a new object."""
    variable: str = ""
    """The global in which its code expects the board."""
    reach: frozenset[object] = frozenset()
    """The names and constants in its code, and in the code that it calls."""
    board_parameter: str = ""

    @property
    def naming(self) -> Naming:
        return Naming.of(self.name)

    @property
    def method(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def label(self) -> str:
        """How it is called, which also tells it from the file's other entries."""
        name = self.name.replace(".", "(board).") if self.to_build.has_board else self.name
        return f"{name} on the global {self.variable}" if self.variable else name

    @property
    def plain(self) -> bool:
        """Whether it takes the board, and needs nothing else that had to be guessed."""
        guessed = {Role.SIZE, Role.START}.intersection(self.arguments.roles + self.to_build.roles)
        is_indirect = self.to_build.has_board or self.variable
        return self.arguments.has_board and not guessed and not is_indirect

    @property
    def takes_rules(self) -> bool:
        return Role.RULES in self.arguments.roles + self.to_build.roles

    @property
    def signature(self) -> str:
        names = [each.name for each in parameters(self.function) if each.name != "self"]
        return f"{self.name}({', '.join(names)})"

    @property
    def is_recursive(self) -> bool:
        return self.method in self.reach

    @property
    def is_stub(self) -> bool:
        """It uses neither its board nor any other code, so every form of board is alike to it."""
        code = getattr(inspect.unwrap(self.function), "__code__", None)
        if code is None or not self.plain or code.co_cellvars or code.co_freevars:
            return False
        used = set(code.co_names) - set(dir(builtins))
        for each in dis.get_instructions(code):
            if each.opcode in dis.haslocal:  # Some instructions load two names.
                names = each.argval if isinstance(each.argval, tuple) else [each.argval]
                used.update(name for name in names if name == self.board_parameter)
        return not used

    @property
    def namespace(self) -> dict[str, Any]:
        return getattr(inspect.unwrap(self.function), "__globals__", {})

    @property
    def annotation(self) -> str:
        """That of its board, as lower-case text."""
        notes = (p.annotation for p in parameters(self.function) if p.name == self.board_parameter)
        return "".join(str(note) for note in notes if note is not inspect.Parameter.empty).lower()

    def calls(self, other: "Entry") -> bool:
        """A method that calls itself does not call its namesake in another class."""
        word = other.name.partition(".")[0] if other.method == self.method else other.method
        return other.name != self.name and word in self.reach

    def instance(self) -> Any:
        """The object that serves every call, if there is one."""
        if not inspect.isclass(self.owner):
            return self.owner
        if set(self.to_build.roles) - {Role.BOX}:
            return None
        keywords = self.to_build.filled(Rules.of(9))[1]
        return self.owner(**keywords)

    def bind(self, instance: Any, rules: Rules) -> Callable[[Any], Any]:
        """A function of the board alone. For most solvers it is their own, with nothing added."""
        if instance is None and self.owner is not None:
            return partial(self._on_new_object, rules)
        function = self.function if instance is None else getattr(instance, self.method)
        call = self._caller(function, rules)
        return partial(self._on_global, call) if self.variable else call

    def _caller(self, function: Any, rules: Rules) -> Callable[[Any], Any]:
        call = _of_board(function, *self.arguments.filled(rules))
        if self.method == BATCH:
            return partial(_batch_of_one, call)
        if inspect.isgeneratorfunction(function):
            return lambda board: _first_full(call(board), board, rules.geometry)
        return call

    def _on_new_object(self, rules: Rules, board: Any) -> Any:
        made = _of_board(self.owner, *self.to_build.filled(rules))(board)
        result = self._caller(getattr(made, self.method), rules)(board)
        return False if result is False else Holder(result, made)

    def _on_global(self, call: Callable[[Any], Any], board: Any) -> Any:
        namespace = self.namespace
        namespace[self.variable] = board
        result = call(board)
        return result if namespace[self.variable] is board else namespace[self.variable]


@dataclass(frozen=True)
class Holder:
    """What a method returned, with the object that may have kept the answer."""

    result: object
    made: object

    def __repr__(self) -> str:
        return repr(self.result)


def batch_answers(result: Any) -> tuple[Any, Any]:
    """The solutions and counts from a `solve_many`, which may return the solutions alone."""
    import numpy as np

    solutions, counts = result if isinstance(result, tuple) else (result, None)
    solutions = np.asarray(solutions).reshape(len(solutions), -1)
    return solutions, solutions.any(axis=1) if counts is None else counts


def _of_board(
    function: Callable[..., Any], positional: list[Any], keywords: Mapping[str, Any]
) -> Callable[[Any], Any]:
    if keywords:
        function = partial(function, **keywords)
    if len(positional) == 1 and positional[0] is Role.BOARD:
        return function
    return lambda board: function(*[board if each is Role.BOARD else each for each in positional])


def _batch_of_one(solve_many: Callable[[Any], Any], board: list[int]) -> bool:
    import numpy as np

    solutions, counts = batch_answers(solve_many(np.array([board], np.uint8)))
    if found := bool(counts[0] > 0):
        board[:] = solutions[0].tolist()
    return found


def _first_full(items: Iterator[Any], board: Any, geometry: Geometry) -> Any:
    """A generator may yield each solution, or pause after each step for an animation."""

    def is_full(thing: Any) -> bool:
        return 0 not in (grid_of(thing, geometry) or [0])

    for item in items:
        if is_full(item):
            return item
        if is_full(board):
            break
    return is_full(board)
