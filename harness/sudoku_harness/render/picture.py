"""What a picture of a board shows of its rules, and the words for the rest.

Pages and the terminal both draw from a `Picture`. Each marking is either drawn or spelled out, so
no rule is ever left unsaid.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from string import ascii_lowercase

from sudoku_solvers.rules import AllDifferent, Constraint, Marking, Rules, Sum
from sudoku_solvers.rules.definitions import KINDS

_NAMED_RULES = {
    "latin": "Latin square: there are no boxes.",
    "diagonal": "Each long diagonal has every digit.",
    "windoku": "The 3x3 windows at r2c2, r2c6, r6c2 and r6c6 each have every digit.",
    "anti-knight": "Cells a knight's move apart differ.",
    "anti-king": "Cells a king's move apart differ.",
    "non-consecutive": "Cells that share an edge do not differ by 1.",
}
_KEYS = {
    "cage": "The digits of a cage differ, and add up to its total.",
    "sum": "A number on an edge is the sum of the two cells.",
    "arrow": "A circle is the sum of the digits on its arrow.",
    "thermo": "Digits increase from the bulb of a thermometer.",
    "less": "The sign on an edge points to the smaller digit.",
    "consecutive": "Across a hollow dot, digits differ by 1.",
    "double": "Across a solid dot, one digit is twice the other.",
    "whisper": "Neighbours on a green line differ by at least {gap}.",
}
_LINES, _ON_EDGES = ("arrow", "thermo", "whisper"), ("consecutive", "double", "sum", "less")


@dataclass(frozen=True)
class Outline:
    """The cells of a cage that hang together by their edges."""

    cells: frozenset[int]
    label: str
    """The total. The parts of a cage that has several share a letter."""


@dataclass
class Picture:
    rules: Rules
    outlines: list[Outline] = field(default_factory=list)
    shapes: list[Marking] = field(default_factory=list)
    """The markings that are drawn as lines, or on edges."""
    undrawn: list[Marking] = field(default_factory=list)

    @staticmethod
    def of(rules: Rules, with_shapes: bool = True) -> "Picture":
        picture, caged, split_cages = Picture(rules), set[int](), 0
        for marking in rules.markings:
            if marking.kind in ("cage", "different") and caged.isdisjoint(marking.cells):
                caged.update(marking.cells)
                first, *others = _connected_parts(marking.cells, rules.size)
                letter = _letters(split_cages) if others else ""
                split_cages += bool(others)
                total = "" if marking.total is None else marking.total
                picture.outlines.append(Outline(first, f"{total}{letter}"))
                picture.outlines += (Outline(part, letter) for part in others)
            elif with_shapes and (shape := picture._shape_of(marking)):
                picture.shapes.append(shape)
            else:
                picture.undrawn.append(marking)
        return picture

    @property
    def regions(self) -> tuple[int, ...]:
        """The box or region of each cell. A Latin square is all one region."""
        geometry = self.rules.geometry
        if geometry.has_boxes:
            return tuple(box for *_, box in geometry.positions)
        return self.rules.regions or (0,) * geometry.cells

    def notes(self) -> list[str]:
        """A sentence for each named rule, each kind of drawing, and each marking not drawn."""
        notes = [_NAMED_RULES.get(name, f"The rule {name} holds.") for name in self.rules.names]
        if self.outlines:
            notes.append(_KEYS["cage"])
        if any(outline.label[-1:].isalpha() for outline in self.outlines):
            notes.append("Parts with the same letter are one cage.")
        notes += dict.fromkeys(_KEYS[shape.kind].format(gap=shape.gap) for shape in self.shapes)
        undrawn = [*self._split_regions(), *self.undrawn]
        return notes + [_in_words(marking, self.rules) for marking in undrawn]

    def _split_regions(self) -> Iterator[Marking]:
        """Walls alone do not show which parts make one region."""
        regions = self.rules.regions or ()
        for region in sorted(set(regions)):
            cells = tuple(cell for cell, own in enumerate(regions) if own == region)
            if len(_connected_parts(cells, self.rules.size)) > 1:
                yield Marking("different", cells)

    def _shape_of(self, marking: Marking) -> Marking | None:
        """Thermometers of two cells come in crowds, where their bulbs could not be told apart."""
        is_pair = marking.kind == "thermo" and len(marking.cells) == 2
        shapes = [replace(marking, kind="less"), marking] if is_pair else [marking]
        return next(filter(self._can_draw, shapes), None)

    def _can_draw(self, marking: Marking) -> bool:
        steps = [_distance(a, b, self.rules.size) for a, b in pairwise(marking.cells)]
        if marking.kind in _LINES:
            # Lines of one kind look alike, so they must mean the same.
            alike = next((shape for shape in self.shapes if shape.kind == marking.kind), marking)
            return alike.gap == marking.gap and all(max(step) == 1 for step in steps)
        if marking.kind not in _ON_EDGES or (marking.kind == "sum" and len(steps) != 1):
            return False
        taken = {edge for shape in self.shapes if shape.kind in _ON_EDGES for edge in _edges(shape)}
        return all(sum(step) == 1 for step in steps) and taken.isdisjoint(_edges(marking))


def _connected_parts(cells: Iterable[int], size: int) -> list[frozenset[int]]:
    """Split cells into the parts that hang together by their edges, in reading order."""
    left, parts = sorted(cells), []
    while left:
        part = [left.pop(0)]
        for cell in part:
            part += [other for other in left if sum(_distance(cell, other, size)) == 1]
            left = [other for other in left if other not in part]
        parts.append(frozenset(part))
    return parts


def _distance(first: int, second: int, size: int) -> tuple[int, int]:
    return abs(first // size - second // size), abs(first % size - second % size)


def _edges(marking: Marking) -> Iterator[frozenset[int]]:
    return map(frozenset, pairwise(marking.cells))


def _letters(number: int) -> str:
    """a to z, then aa, ab and so on."""
    more, last = divmod(number, len(ascii_lowercase))
    return (_letters(more - 1) if more else "") + ascii_lowercase[last]


def _in_words(marking: Marking, rules: Rules) -> str:
    kind, name = KINDS[marking.kind], rules.geometry.cell_name
    constraints = kind.constraints("", marking, rules.size)
    demands = dict.fromkeys(_demand(constraint, name) for constraint in constraints)
    cells = " ".join(map(name, marking.cells))
    return f"{kind.noun.capitalize()} {cells}: {' and '.join(demands)}."


def _demand(constraint: Constraint, name: Callable[[int], str]) -> str:
    if isinstance(constraint, AllDifferent):
        return "the digits differ"
    if not isinstance(constraint, Sum):
        return f"neighbours must {constraint.requirement}"
    minus = [name(cell) for cell, sign in zip(constraint.cells, constraint.signs) if sign < 0]
    if not minus:
        return f"the digits add up to {constraint.total}"
    total = [str(constraint.total)] if constraint.total else []
    return f"the others add up to {' + '.join(minus + total)}"
