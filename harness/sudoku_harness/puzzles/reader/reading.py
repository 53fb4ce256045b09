"""The one way in for puzzles, whatever holds them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from os import PathLike
from pathlib import Path

import numpy as np

from sudoku_harness.errors import InputError
from sudoku_harness.options import Reading
from sudoku_harness.puzzles.puzzle_set import PuzzleSet
from sudoku_harness.puzzles.reader.items import Batch, Fault, join
from sudoku_harness.puzzles.reader.notation import Notation, parse_alphabet
from sudoku_harness.puzzles.reader.sources import Source, each_source, names_file, open_source
from sudoku_harness.puzzles.reader.stated_rules import StatedRules
from sudoku_solvers import BoardError, Box, Geometry, Rules
from sudoku_solvers.rules import RulesLike, rule_names

_NOTHING_STATED = Reading()


def read_puzzles(
    source: Source, box: Box | None = None, alphabet: str | None = None, rules: RulesLike = None
) -> PuzzleSet:
    """Every puzzle in the source, with its solution column if it has one.

    `rules`, such as "diagonal,anti-king", apply to every puzzle, beside any of its own.
    Raises `InputError`, with file, line and cause, if any of it cannot be read, or if the
    puzzles differ in size.
    """
    sets, faults = read_sets(source, Reading(rules, box, alphabet))
    if faults:
        raise InputError(_summary(faults))
    if len({one.geometry.size for one in sets}) > 1:
        names = ", ".join(one.name for one in sets)
        raise InputError(f"the puzzles differ in size, so they make no one array: {names}")
    return join(sets[0].name, sets)


def stream_puzzles(
    source: Source, box: Box | None = None, alphabet: str | None = None, rules: RulesLike = None
) -> Iterator[Batch | Fault]:
    """What `read_puzzles` reads, as `read_batches` gives it."""
    return read_batches(source, Reading(rules, box, alphabet))


def read_batches(source: Source, reading: Reading) -> Iterator[Batch | Fault]:
    """Puzzles in batches, and faults, in the input's order and in constant memory.

    A source that does not exist is refused before any is read. Raises `InputError` too if
    the only source is a file in which no puzzle can be read.
    """
    notation = _notation(reading)
    sources = each_source(source, notation)
    return chain(*(open_source(one, notation, is_alone=len(sources) == 1) for one in sources))


def read_sets(
    sources: Source, reading: Reading = _NOTHING_STATED
) -> tuple[list[PuzzleSet], list[str]]:
    """A set for each source and size, with distinct names, and a message for each record that
    could not be read. Raises `InputError` if a source holds nothing readable."""
    by_source, faults = read_sources(sources, reading)
    return [one for sets in by_source for one in sets], faults


def read_sources(
    sources: Source, reading: Reading = _NOTHING_STATED
) -> tuple[list[list[PuzzleSet]], list[str]]:
    """As `read_sets`, but with the sets of each source in a list of their own."""
    sets: list[list[PuzzleSet]] = []
    faults: list[str] = []
    names: Counter[str] = Counter()
    notation = _notation(reading)
    for source in each_source(sources, notation):
        by_size: dict[int, list[PuzzleSet]] = {}
        known = len(faults)
        for item in open_source(source, notation, is_alone=True):
            if isinstance(item, Batch):
                by_size.setdefault(item.puzzles.geometry.size, []).append(item.puzzles)
            elif not item.is_note:
                faults.append(str(item))
        if not by_size:
            raise InputError(_summary(faults[known:]))
        is_file = isinstance(source, str | PathLike) and names_file(str(source))
        sets.append([])
        for size, parts in by_size.items():
            name = Path(str(source)).name if is_file else parts[0].name
            if len(by_size) > 1:
                name += f" ({size}x{size})"
            names[name] += 1
            if names[name] > 1:
                name += f"#{names[name]}"
            sets[-1].append(join(name, parts))
    if not sets:
        raise InputError("no puzzles were given")
    return sets, faults


def _notation(reading: Reading) -> Notation:
    """Check what the user has said about the puzzles."""
    box, rules = reading.box, reading.rules
    if box:
        if np.shape(box) != (2,):
            raise InputError(f"a box is its rows and columns, such as (2, 3), not {box!r}")
        try:
            Geometry.of(box[0] * box[1], box)
        except BoardError as error:
            raise InputError(f"boxes of {box[0]}x{box[1]}: {error}") from None
    try:
        record = rules.to_record() if isinstance(rules, Rules) else {"rules": rule_names(rules)}
    except BoardError as error:
        raise InputError(str(error)) from None
    notation = Notation(box and (box[0], box[1]), stated=StatedRules().updated(record))
    if box and "latin" in notation.stated.names:
        raise InputError("a Latin square has no boxes, so give either its rule or a box")
    return replace(notation, alphabet=parse_alphabet(reading.alphabet, notation.sizes))


def _summary(faults: list[str]) -> str:
    return faults[0] + (f" (and {len(faults) - 1:,} more)" if len(faults) > 1 else "")
