"""Rules as a user or a JSON record states them, and the checks that they must pass."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from itertools import pairwise
from numbers import Integral
from typing import Any

from sudoku_solvers.geometry import Geometry
from sudoku_solvers.rules.definitions import (
    KINDS,
    NAMED_RULES,
    Kind,
    Marking,
    RulesError,
    marking_name,
)

RULE_NAMES = (*NAMED_RULES, "jigsaw", "killer")
"""The last two add no constraint. They say that each puzzle has regions, or cages, of its own."""

MAX_MARKINGS = 2000
MAX_MARKING_CELLS = 100
MAX_MARKED_CELLS = 10_000
MAX_SUM_SIZE = 10_000_000
"""A sum's size is (its cells x the board's rows) squared, as is the number of its clauses."""

_CELL_NAME = re.compile(r"r([0-9]{1,9})c([0-9]{1,9})", re.IGNORECASE)


def rule_names(names: str | Iterable[str] | None) -> tuple[str, ...]:
    """Check "diagonal,anti-king", or a list of names, and put them in a fixed order."""
    if isinstance(names, str):
        names = names.split(",")
    if isinstance(names, Mapping) or not isinstance(names, Iterable | None):
        raise RulesError(f'rules are a list of names, such as ["diagonal"], not {names!r:.40}')
    chosen = {str(name).strip().lower() for name in names or ()} - {"", "classic"}
    if unknown := sorted(chosen.difference(RULE_NAMES)):
        raise _unknown("rule", unknown[0], RULE_NAMES)
    return tuple(name for name in RULE_NAMES if name in chosen)


def read_regions(labels: Sequence[Hashable], geometry: Geometry) -> tuple[int, ...]:
    """The region of each cell, numbered from 0 in order of appearance."""
    if not isinstance(labels, Sequence) or not _are_hashable(labels):
        raise RulesError(f"regions are a character for each cell, not {labels!r:.40}")
    if len(labels) != geometry.cells:
        raise RulesError(f"the regions cover {len(labels)} cells, not the board's {geometry.cells}")
    sizes = Counter(labels)
    for label, size in sizes.items():
        if size != geometry.size:
            first = geometry.cell_name(labels.index(label))
            raise RulesError(
                f"the region {label!r:.20} at {first} has {_cells(size)}, not {geometry.size}"
            )
    numbers = {label: number for number, label in enumerate(sizes)}
    return tuple(map(numbers.__getitem__, labels))


def _are_hashable(labels: Sequence[object]) -> bool:
    return all(issubclass(kind, Hashable) for kind in set(map(type, labels)))


def read_markings(
    stated: Sequence[Marking | Mapping[str, Any]], geometry: Geometry
) -> tuple[Marking, ...]:
    if not isinstance(stated, list | tuple):
        raise RulesError(f"constraints are a list, not {stated!r:.40}")
    if len(stated) > MAX_MARKINGS:
        raise RulesError(f"a puzzle has at most {MAX_MARKINGS:,} constraints, not {len(stated):,}")
    markings = []
    for number, one in enumerate(stated, 1):
        try:
            markings.append(_read_marking(one, geometry))
        except RulesError as error:
            raise RulesError(f"constraint {number}: {error}") from None
    _check_sizes(markings, geometry)
    return tuple(markings)


def marking_record(marking: Marking, geometry: Geometry) -> dict[str, Any]:
    names = geometry.cell_names
    record: dict[str, Any] = {"kind": marking.kind, "cells": [names[c] for c in marking.cells]}
    if marking.total is not None:
        record["total"] = marking.total
    if marking.gap is not None:
        record["gap"] = marking.gap
    return record


def _read_marking(stated: object, geometry: Geometry) -> Marking:
    if isinstance(stated, Marking):
        names = [geometry.cell_name(int(cell)) for cell in stated.cells]
        stated = {"kind": stated.kind, "cells": names, "total": stated.total, "gap": stated.gap}
    if not (isinstance(stated, (dict, Mapping)) and "kind" in stated and "cells" in stated):
        raise RulesError(f'it needs a "kind" and "cells", but is {stated!r:.40}')
    if (name := str(stated["kind"])) not in KINDS:
        raise _unknown("kind", name, KINDS)
    kind, cells = KINDS[name], _read_cells(stated["cells"], geometry)

    def title() -> str:
        return marking_name(Marking(name, cells), geometry)

    numbers = {}
    for key, value in stated.items():
        if key in ("kind", "cells") or value is None:
            continue
        if key != kind.number:
            raise RulesError(f"{title()} takes no {key!r:.20}")
        if not isinstance(value, (int, Integral)) or isinstance(value, bool):
            raise RulesError(f"the {key} of {title()} is a whole number, not {value!r:.20}")
        numbers[key] = int(value)
    if kind.number and not numbers and not kind.number_is_optional:
        raise RulesError(f"{title()} needs a {kind.number}")
    if fault := _fault_of_shape(kind, cells, geometry):
        raise RulesError(f"{title()} {fault}")
    return Marking(name, cells, **numbers)


def _read_cells(names: object, geometry: Geometry) -> tuple[int, ...]:
    if not isinstance(names, (list, tuple)) or not names:
        raise RulesError(f'its cells are a list, such as ["r1c1", "r1c2"], not {names!r:.40}')
    if len(names) > MAX_MARKING_CELLS:
        raise RulesError(f"it has {len(names):,} cells, and the most is {MAX_MARKING_CELLS}")
    try:
        return tuple(map(geometry.cell_numbers.__getitem__, names))
    except (KeyError, TypeError):  # A name is spelt in another way, such as R1C2, or is wrong.
        return tuple(_read_cell(name, geometry.size) for name in names)


def _read_cell(name: object, size: int) -> int:
    if not (match := _CELL_NAME.fullmatch(str(name))):
        raise RulesError(f"{name!r:.20} is not the name of a cell, such as r1c2")
    row, col = int(match[1]), int(match[2])
    if not (1 <= row <= size and 1 <= col <= size):
        raise RulesError(f"{name} is off the {size}x{size} board")
    return (row - 1) * size + col - 1


def _fault_of_shape(kind: Kind, cells: tuple[int, ...], geometry: Geometry) -> str | None:
    if len(cells) < kind.fewest_cells:
        return f"needs at least {_cells(kind.fewest_cells)}"
    for first, second in pairwise(cells if kind.may_revisit else sorted(cells)):
        if first == second:
            return f"has {geometry.cell_name(first)} twice"
    if kind.digits_differ and len(cells) > geometry.size:
        return f"has {len(cells)} cells that must differ, but there are {geometry.size} digits"
    return None


def _check_sizes(markings: list[Marking], geometry: Geometry) -> None:
    if (cells := sum(len(marking.cells) for marking in markings)) > MAX_MARKED_CELLS:
        raise RulesError(
            f"the constraints list {cells:,} cells in all, and the most is {MAX_MARKED_CELLS:,}"
        )
    sums = [one for one in markings if one.total is not None or one.kind == "arrow"]
    if (size := sum((len(one.cells) * geometry.size) ** 2 for one in sums)) > MAX_SUM_SIZE:
        raise RulesError(
            f"the sums are too large: (cells x rows) squared adds up to {size:,}, "
            f"and the most is {MAX_SUM_SIZE:,}"
        )


def _unknown(noun: str, name: str, known: Iterable[str]) -> RulesError:
    close = get_close_matches(name[:40], known, n=1)
    hint = f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}"
    return RulesError(f"unknown {noun} {name[:40]!r}; {hint}")


def _cells(count: int) -> str:
    return "1 cell" if count == 1 else f"{count} cells"
