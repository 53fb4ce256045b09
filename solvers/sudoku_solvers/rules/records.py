"""Rules as a user or a JSON record states them, and the checks that they must pass."""

import re
import reprlib
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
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
from sudoku_solvers.spelling import did_you_mean

RULE_NAMES = (*NAMED_RULES, "jigsaw", "killer")
"""The last two add no constraint. They say that each puzzle has regions, or cages, of its own."""

MAX_MARKINGS = 2000
MAX_MARKING_CELLS = 100
MAX_MARKED_CELLS = 10_000
MAX_SUM_SIZE = 10_000_000
"""A sum's size is (its cells x the board's rows) squared, as is the number of its clauses."""

_CELLS_ARE_NAMES = 'its cells are a list of names, such as ["r1c1", "r1c2"]'
_FIELDS = frozenset({"kind", "cells", "total", "gap"})
_WHOLE_NUMBER = re.compile(r"(-?[0-9]{1,4000})(\.0*)?")
_CELL_NAME = re.compile(r"r([0-9]{1,9})c([0-9]{1,9})", re.IGNORECASE)


def rule_names(names: str | Iterable[str] | None) -> tuple[str, ...]:
    """Check "diagonal,anti-king", or a list of names, and put them in a fixed order."""
    if isinstance(names, tuple) and not names:
        return ()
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
    try:
        numbers = {label: number for number, label in enumerate(dict.fromkeys(labels[:]))}
    except (TypeError, KeyError):  # It is no sequence, or a label is a list.
        raise RulesError(f"regions are a character for each cell, not {labels!r:.40}") from None
    if len(labels) != geometry.cells:
        raise RulesError(f"the regions cover {len(labels)} cells, not the board's {geometry.cells}")
    for label in numbers:
        size = labels.count(label)
        if size != geometry.size:
            first = geometry.cell_name(labels.index(label))
            raise RulesError(
                f"the region {label!r:.20} at {first} has {_cells(size)}, not {geometry.size}"
            )
    return tuple(map(numbers.__getitem__, labels))


def read_markings(stated: Sequence[Any], geometry: Geometry) -> tuple[Marking, ...]:
    """Each is a `Marking`, or an object of a record's "constraints"."""
    if not isinstance(stated, list | tuple):
        raise RulesError(f"constraints are a list, not {stated!r:.40}")
    if len(stated) > MAX_MARKINGS:
        raise RulesError(f"a puzzle has at most {MAX_MARKINGS:,} constraints, not {len(stated):,}")
    markings: list[Marking] = []
    size = geometry.size
    try:
        for one in stated:
            fields = marking_record(one, geometry) if type(one) is Marking else one
            kind, cells = fields["kind"], tuple(fields["cells"][:])  # An object has no slices.
            if not _FIELDS.issuperset(fields):
                _refuse_other_fields(size, _read_shape(size, kind, cells), fields)
            total, gap = fields.get("total"), fields.get("gap")
            markings.append(_shared_marking(size, kind, cells, total, gap))
    except RulesError as error:
        raise RulesError(f"constraint {len(markings) + 1}: {error}") from None
    except (LookupError, TypeError):
        raise RulesError(f"constraint {len(markings) + 1}: {_why_unreadable(one)}") from None
    _check_sizes(markings, geometry)
    return tuple(markings)


def marking_record(marking: Marking, geometry: Geometry) -> dict[str, Any]:
    names = [geometry.cell_name(int(cell)) for cell in marking.cells]
    record: dict[str, Any] = {"kind": marking.kind, "cells": names}
    if marking.total is not None:
        record["total"] = marking.total
    if marking.gap is not None:
        record["gap"] = marking.gap
    return record


def _why_unreadable(fields: object) -> str:
    """For a constraint with a field that is missing, or of a type that cannot be looked up."""
    if not isinstance(fields, Mapping) or not {"kind", "cells"} <= fields.keys():
        return f'it needs a "kind" and "cells", but is {reprlib.repr(fields)}'
    for key in "kind", "total", "gap":
        if not isinstance(fields.get(key), Hashable):
            return f"its {key} cannot be {reprlib.repr(fields[key])}"
    return _CELLS_ARE_NAMES


def _refuse_other_fields(size: int, shape: Marking, fields: Mapping[str, object]) -> None:
    for key, value in fields.items():
        if key not in _FIELDS and value is not None:
            raise _refusal(size, shape, f"takes no {key!r:.20}")


@lru_cache(1 << 15, typed=True)
def _shared_marking(
    size: int, kind: str, cells: tuple[str, ...], total: object, gap: object
) -> Marking:
    """Most cages of a killer are also in others, so each is checked once, and held once."""
    shape = _read_shape(size, kind, cells)
    return Marking(
        shape.kind,
        shape.cells,
        _read_number(size, shape, "total", total),
        _read_number(size, shape, "gap", gap),
    )


def _read_number(size: int, shape: Marking, key: str, value: object) -> int | None:
    kind = KINDS[shape.kind]
    if value is None:
        if key == kind.number and not kind.number_is_optional:
            raise _refusal(size, shape, f"needs a {key}")
        return None
    if key != kind.number:
        raise _refusal(size, shape, f"takes no {key!r}")
    if type(value) is int:
        return value
    if whole := _WHOLE_NUMBER.fullmatch(str(value)):
        return int(whole[1])
    raise _refusal(size, shape, f"needs a {key} that is a whole number, not {value!r:.20}")


@lru_cache(1 << 13)
def _read_shape(size: int, kind: str, names: tuple[str, ...]) -> Marking:
    """The marking without its number."""
    name = str(kind).strip().lower()
    if name not in KINDS:
        raise _unknown("kind", name, KINDS)
    if not names or len(str(names[0])) == 1:  # A string has been taken apart.
        raise RulesError(_CELLS_ARE_NAMES)
    if len(names) > MAX_MARKING_CELLS:
        raise RulesError(f"it has {len(names):,} cells, and the most is {MAX_MARKING_CELLS}")
    shape = Marking(name, tuple(_read_cell(one, size) for one in names))
    if fault := _fault_of_shape(KINDS[name], shape.cells, Geometry.without_boxes(size)):
        raise _refusal(size, shape, fault)
    return shape


def _refusal(size: int, marking: Marking, fault: str) -> RulesError:
    return RulesError(f"{marking_name(marking, Geometry.without_boxes(size))} {fault}")


@lru_cache(1 << 11)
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
    cells = sum([len(marking.cells) for marking in markings])
    if cells > MAX_MARKED_CELLS:
        raise RulesError(
            f"the constraints list {cells:,} cells in all, and the most is {MAX_MARKED_CELLS:,}"
        )
    if (cells * geometry.size) ** 2 <= MAX_SUM_SIZE:  # Even as one sum they would not be too large.
        return
    sums = [one for one in markings if one.total is not None or one.kind == "arrow"]
    size = sum((len(one.cells) * geometry.size) ** 2 for one in sums)
    if size > MAX_SUM_SIZE:
        raise RulesError(
            f"the sums are too large: (cells x rows) squared adds up to {size:,}, "
            f"and the most is {MAX_SUM_SIZE:,}"
        )


def _unknown(noun: str, name: str, known: Collection[str]) -> RulesError:
    return RulesError(f"unknown {noun} {name[:40]!r}; {did_you_mean(name[:40], known)}")


def _cells(count: int) -> str:
    return "1 cell" if count == 1 else f"{count} cells"
