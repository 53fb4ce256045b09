"""What a picture of a board shows of its rules, and the words for the rest.

Pages and the terminal both draw from a `Picture`. Each marking is either drawn or spelled out, so
no rule is ever left unsaid.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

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
    "different": "The digits within an outline differ.",
    "sum": "A number on an edge is the sum of the two cells.",
    "arrow": "A circle is the sum of the digits on its arrow.",
    "thermo": "Digits increase from the bulb of a thermometer.",
    "less": "The sign on an edge points to the smaller digit.",
    "consecutive": "Across a hollow dot, digits differ by 1.",
    "double": "Across a solid dot, one digit is twice the other.",
    "whisper": "Neighbours on a green line differ by at least {gap}.",
}
_LINES, _ON_EDGES = ("arrow", "thermo", "whisper"), ("consecutive", "double", "sum", "less")


@dataclass
class Picture:
    rules: Rules
    cages: list[Marking] = field(default_factory=list)
    """Those that are drawn: each hangs together, and overlaps no other."""
    shapes: list[Marking] = field(default_factory=list)
    """The markings that are drawn as lines, or on edges."""
    undrawn: list[Marking] = field(default_factory=list)

    @staticmethod
    def of(rules: Rules, with_shapes: bool = True) -> "Picture":
        picture, caged = Picture(rules), set[int]()
        for marking in rules.markings:
            is_cage = marking.kind in ("cage", "different") and caged.isdisjoint(marking.cells)
            if is_cage and _hangs_together(marking.cells, rules.size):
                caged.update(marking.cells)
                picture.cages.append(marking)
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
        notes += dict.fromkeys(
            _KEYS[one.kind].format(gap=one.gap) for one in self.cages + self.shapes
        )
        undrawn = [*self._split_regions(), *self.undrawn]
        return notes + [_in_words(marking, self.rules) for marking in undrawn]

    def _split_regions(self) -> Iterator[Marking]:
        """Walls alone do not show which parts make one region."""
        regions = self.rules.regions or ()
        for region in sorted(set(regions)):
            cells = tuple(cell for cell, own in enumerate(regions) if own == region)
            if not _hangs_together(cells, self.rules.size):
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


def _hangs_together(cells: tuple[int, ...], size: int) -> bool:
    """Whether each cell can be reached from the first, across edges."""
    reached = [cells[0]]
    for cell in reached:
        neighbours = [other for other in cells if sum(_distance(cell, other, size)) == 1]
        reached += [other for other in neighbours if other not in reached]
    return len(reached) == len(cells)


def _distance(first: int, second: int, size: int) -> tuple[int, int]:
    return abs(first // size - second // size), abs(first % size - second % size)


def _edges(marking: Marking) -> Iterator[frozenset[int]]:
    return map(frozenset, pairwise(marking.cells))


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
