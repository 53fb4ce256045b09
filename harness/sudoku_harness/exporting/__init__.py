"""`export`: puzzles in the formats that SAT solvers and MiniZinc read."""

import os
from pathlib import Path
from typing import Literal, Unpack

from sudoku_harness.errors import InputError
from sudoku_harness.files import check_folder, write_text
from sudoku_harness.options import Reading, ReadingOptions
from sudoku_harness.puzzles import Batch, PuzzleSet, Source, read_batches
from sudoku_solvers.dimacs import Cnf
from sudoku_solvers.minizinc import MODEL, dzn_text


def export(
    puzzles: Source,
    to: Literal["dimacs", "minizinc"],
    out: str | os.PathLike[str],
    **reading: Unpack[ReadingOptions],
) -> list[Path]:
    """Write a file for each puzzle in the folder `out`, and return their paths in order: 0001.cnf,
    or 0001.dzn beside one model.mzn. Nothing is written unless every puzzle can be read."""
    if to not in ("dimacs", "minizinc"):
        raise InputError(f"--to is dimacs or minizinc, not {to!r}")
    folder, suffix = Path(out), ".cnf" if to == "dimacs" else ".dzn"
    check_folder("--out", folder)
    earlier = sorted(folder.glob(f"[0-9][0-9][0-9][0-9]*{suffix}"))
    if to == "minizinc":
        earlier += folder.glob(MODEL.name)
    if earlier:
        raise InputError(f"{earlier[0]} is there already; give --out another folder")
    sets: list[PuzzleSet] = []
    for item in read_batches(puzzles, Reading(**reading)):
        if isinstance(item, Batch):
            sets.append(item.puzzles)
        elif not item.is_note:
            raise InputError(f"{item}; nothing was exported")

    folder.mkdir(parents=True, exist_ok=True)
    if to == "minizinc":
        write_text(folder / MODEL.name, MODEL.read_text("utf-8"))
    paths: list[Path] = []
    for one in sets:
        for row, values in enumerate(map(bytes, one)):
            rules = one.rules_of(row)
            text = Cnf(values, rules).text() if to == "dimacs" else dzn_text(values, rules)
            paths.append(folder / f"{len(paths) + 1:04}{suffix}")
            write_text(paths[-1], text)
    return paths
