"""The rules of one puzzle, and the constraints that they come to."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

from sudoku_solvers.geometry import DIGITS, Box, Geometry
from sudoku_solvers.rules.constraints import AllDifferent, AllowedPairs, Constraint, Sum
from sudoku_solvers.rules.definitions import (
    KINDS,
    NAMED_RULES,
    Marking,
    RulesError,
    marking_name,
    units,
)
from sudoku_solvers.rules.records import marking_record, read_markings, read_regions, rule_names


@dataclass(frozen=True)
class Rules:
    """Get one from `Rules.of`, `Rules.from_record` or `Rules.classic`, which check it."""

    geometry: Geometry
    """It has no boxes under `latin`, or where regions replace them."""
    names: tuple[str, ...] = ()
    """The named rules, such as `diagonal`."""
    regions: tuple[int, ...] | None = None
    """The region of each cell of a jigsaw, numbered from 0 in order of appearance."""
    markings: tuple[Marking, ...] = ()
    """The puzzle's own cages, arrows and the like: the "constraints" of its record."""

    @staticmethod
    @cache
    def classic(geometry: Geometry) -> "Rules":
        """Rows, columns and boxes, and nothing else. Without boxes, that is `latin`."""
        return Rules(geometry, () if geometry.has_boxes else ("latin",))

    @staticmethod
    def of(
        size: int,
        rules: "RulesLike" = None,
        box: Box | None = None,
        *,
        regions: Sequence[Hashable] | None = None,
        markings: Sequence[Marking | Mapping[str, Any]] = (),
    ) -> "Rules":
        """The rules of a size x size board. A `Rules` is only checked against the size and box."""
        if isinstance(rules, Rules):
            if regions is not None or markings:
                raise TypeError("regions and markings go with the names of rules, not with a Rules")
            return rules._fitted_to(size, box)
        names = rule_names(rules)
        if "latin" in names and regions is not None:
            raise RulesError("a latin square has no regions, but this puzzle has")
        if "latin" in names and box:
            raise RulesError("a latin square has no boxes, but a box shape was given")
        boxless = "latin" in names or regions is not None
        geometry = Geometry.without_boxes(size) if boxless else Geometry.of(size, box)
        numbered = None if regions is None else read_regions(regions, geometry)
        checked = read_markings(markings, geometry)
        if "jigsaw" in names and regions is None:
            raise RulesError("jigsaw needs regions, and this puzzle has none")
        if "killer" in names and not any(marking.kind == "cage" for marking in checked):
            raise RulesError("killer needs cages, and this puzzle has none")
        shared = _shared_rules(geometry, tuple(name for name in names if name in NAMED_RULES))
        return Rules(geometry, shared.names, numbered, checked) if numbered or checked else shared

    @staticmethod
    def from_record(
        record: Mapping[str, Any],
        size: int,
        rules: str | Iterable[str] | None = None,
        box: Box | None = None,
    ) -> "Rules":
        """Read a record's "rules", "regions", "constraints" and "box", and add the named `rules`.

        The record's own box shape goes before `box`.
        """
        names = rule_names(record.get("rules")) + rule_names(rules)
        shape = record.get("box") or box
        if not isinstance(shape, list | tuple | None):
            raise RulesError(f"a box is its rows and columns, such as [2, 3], not {shape!r:.20}")
        markings = () if record.get("constraints") is None else record["constraints"]
        box = tuple(shape) if shape else None
        return Rules.of(size, names, box, regions=record.get("regions"), markings=markings)

    def to_record(self) -> dict[str, Any]:
        """What `from_record` needs besides the size. It is empty for the usual classic board."""
        geometry = self.geometry
        has_unusual_box = geometry.has_boxes and geometry.box != Geometry.usual_box(self.size)
        record = {
            "box": list(geometry.box) if has_unusual_box else None,
            "rules": list(self.names),
            "regions": "".join(DIGITS[region] for region in self.regions or ()),
            "constraints": [marking_record(marking, geometry) for marking in self.markings],
        }
        return {key: value for key, value in record.items() if value}

    def with_names(self, names: str | Iterable[str] | None) -> "Rules":
        """These rules, and some named ones as well."""
        added = rule_names(names)
        box = self.geometry.box if self.geometry.has_boxes and "latin" not in added else None
        return Rules.of(
            self.size, self.names + added, box, regions=self.regions, markings=self.markings
        )

    @cached_property
    def size(self) -> int:
        return self.geometry.size

    @cached_property
    def is_classic(self) -> bool:
        return not self.names and not self.has_own

    @property
    def has_own(self) -> bool:
        """Whether there are regions or markings, which no name could tell a solver of."""
        return bool(self.regions or self.markings)

    @cached_property
    def description(self) -> str:
        """Such as "classic", "killer" or "diagonal, jigsaw, thermo"."""
        kinds = {marking.kind for marking in self.markings}
        words = [*self.names, *(["jigsaw"] if self.regions else [])]
        words += ["killer" if kind == "cage" else kind for kind in KINDS if kind in kinds]
        return ", ".join(words) or "classic"

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        """The rows, the columns, the boxes or regions, the named rules, then the markings."""
        found = [*_board_constraints(self.geometry, self.names, self.regions)]
        for marking in self.markings:
            name = marking_name(marking, self.geometry)
            found += KINDS[marking.kind].constraints(name, marking, self.size)
        return tuple(found)

    @cached_property
    def groups(self) -> tuple[AllDifferent, ...]:
        """A group is full if it has a cell for every digit. Only there must each digit appear."""
        return tuple(one for one in self.constraints if isinstance(one, AllDifferent))

    @cached_property
    def sums(self) -> tuple[Sum, ...]:
        return tuple(one for one in self.constraints if isinstance(one, Sum))

    @cached_property
    def allowed_pairs(self) -> tuple[AllowedPairs, ...]:
        return tuple(one for one in self.constraints if isinstance(one, AllowedPairs))

    @cached_property
    def groups_of(self) -> tuple[tuple[int, ...], ...]:
        """Where each cell's groups stand in `groups`."""
        found: list[list[int]] = [[] for _ in range(self.geometry.cells)]
        for number, group in enumerate(self.groups):
            for cell in group.cells:
                found[cell].append(number)
        return tuple(map(tuple, found))

    @cached_property
    def peers(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, the others that share a group with it."""
        return tuple(
            tuple(sorted({peer for group in groups for peer in self.groups[group].cells} - {cell}))
            for cell, groups in enumerate(self.groups_of)
        )

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        """Leave out all that is cached."""
        if self.has_own:
            return Rules, (self.geometry, self.names, self.regions, self.markings)
        return _shared_rules, (self.geometry, self.names)

    @cached_property
    def _hash(self) -> int:
        return hash((self.geometry, self.names, self.regions, self.markings))

    def _fitted_to(self, size: int, box: Box | None) -> "Rules":
        if size != self.size:
            raise RulesError(f"the rules are for {self.size}x{self.size}, not {size}x{size}")
        if box and tuple(box) != self.geometry.box:
            raise RulesError(f"the rules do not have boxes of {'x'.join(map(str, box))}")
        return self


RulesLike = Rules | str | Iterable[str] | None
"""What `rules=` takes: a `Rules`, names such as "diagonal,anti-king", or None for classic."""


@lru_cache(64)
def _board_constraints(
    geometry: Geometry, names: tuple[str, ...], regions: tuple[int, ...] | None
) -> tuple[Constraint, ...]:
    """All but those of the markings. The killers of a set share them."""
    named = (one for name in names for one in NAMED_RULES[name](geometry))
    return (*units(geometry, regions), *named)


@lru_cache(256)
def _shared_rules(geometry: Geometry, names: tuple[str, ...]) -> Rules:
    """One object for all puzzles with no rules of their own, so that its tables are made once."""
    if not names and geometry.has_boxes:
        return Rules.classic(geometry)
    for name in names:
        next(iter(NAMED_RULES[name](geometry)), None)  # A rule that does not fit says so now.
    return Rules(geometry, names)
