"""A set of puzzles in each format that the reader takes: its name, and the bytes of the file."""

import bz2
import gzip
import io
import json
import lzma
from collections.abc import Callable, Iterator
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from openpyxl import Workbook

from sudoku_harness.puzzles import PuzzleSet, as_lines, as_records
from sudoku_harness.render.grid import draw_grid
from sudoku_solvers import Rules
from sudoku_solvers.board import text_of

Files = Iterator[tuple[str, bytes]]


def classic_files(puzzles: PuzzleSet) -> Files:
    texts, lines = [text_of(puzzle) for puzzle in puzzles], as_lines(puzzles.puzzles)
    pairs = list(zip(texts, map(text_of, puzzles.solutions)))
    grids = puzzles.puzzles.reshape(len(puzzles), puzzles.geometry.size, -1)
    yield "lines", lines
    yield "lines with ids", _file(f"{i} {text} # rated {i % 97}" for i, text in enumerate(texts))
    yield "lines in UTF-16", lines.decode().encode("utf-16")
    yield "CSV with solutions", _file(["puzzle,solution", *map(",".join, pairs)])
    yield "CSV, a cell a field", _file(",".join(map(str, one)) for one in puzzles.puzzles.tolist())
    yield "framed grids", _file(draw_grid(one, puzzles.shared_rules).plain + "\n" for one in texts)
    yield "JSON Lines", _file(json.dumps({"puzzle": a, "solution": b}) for a, b in pairs)
    yield "JSON, nested", _file([json.dumps(grids.tolist())])
    yield "XML", _file(["<sudoku>", *(f'<game data="{text}"/>' for text in texts), "</sudoku>"])
    yield "xlsx", _written(_workbook([("puzzle", "solution"), *pairs]).save)
    yield "npy", _written(lambda file: np.save(file, grids))
    yield "npz", _written(lambda file: np.savez(file, puzzles=puzzles, solutions=puzzles.solutions))
    yield "gzip", gzip.compress(lines)
    yield "bzip2", bz2.compress(lines)
    yield "xz", lzma.compress(lines)
    yield "zip", _written(lambda file: _zip(file, lines))


def files_with_rules(puzzles: PuzzleSet) -> Files:
    """For jigsaws, or for killers with no clues."""
    rules = [puzzles.rules_of(row) for row in range(len(puzzles))]
    yield "JSON Lines", as_records(puzzles)
    if rules[0].regions:
        regions = [one.to_record()["regions"] for one in rules]
        yield "jigsaw lines", _file(f"{text_of(a)} {b}" for a, b in zip(puzzles, regions))
    else:
        yield "SumoCue", _file(map(_sumocue, rules))


def _sumocue(rules: Rules) -> str:
    numbers = {
        cell: 256 * cage.total + label
        for label, cage in enumerate(rules.markings)
        for cell in cage.cells
    }
    return "3x3::k:" + "".join(f"{numbers[cell]}:" for cell in range(81))


def _file(lines: Iterator[str] | list[str]) -> bytes:
    return "".join(line + "\n" for line in lines).encode()


def _written(write: Callable[[io.BytesIO], object]) -> bytes:
    write(file := io.BytesIO())
    return file.getvalue()


def _workbook(rows: list[tuple[str, str]]) -> Workbook:
    workbook = Workbook()
    for cells in rows:
        workbook.active.append(cells)
    return workbook


def _zip(file: io.BytesIO, lines: bytes) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("puzzles.txt", lines)
