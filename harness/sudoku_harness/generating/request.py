"""What `generate` was asked for, checked."""

import re
import secrets
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral

from sudoku_harness.errors import InputError
from sudoku_harness.generating.kernels.logic import EASY, EXPERT, HARD
from sudoku_harness.generating.measures import LEVELS
from sudoku_harness.generating.symmetry import SYMMETRIES
from sudoku_solvers import BoardError, Box, Rules
from sudoku_solvers.geometry import MAX_SIZE
from sudoku_solvers.rules import rule_names

_HIGHEST = {4: EASY, 6: HARD}
"""Singles solve every 4x4 puzzle. With some symmetries, expert 6x6 puzzles never turn up."""


@dataclass(frozen=True)
class GenerationRequest:
    seed: int
    rules: Rules
    """Those that every puzzle shares. For a jigsaw they have no boxes."""
    is_jigsaw: bool
    is_killer: bool
    level: int | None
    symmetry: str
    blanks: int | None
    cage_sizes: tuple[int, ...] = (2,) * 10 + (3, 4)
    """Each cage aims at one of these. Larger cages make harder puzzles, more slowly."""
    cage_guesses: int = 20
    """Cages whose proof needs more are drawn again, which is cheaper than a longer search."""

    @staticmethod
    def of(
        size: int | None = None,
        seed: int | None = None,
        difficulty: str | None = None,
        symmetry: str | None = None,
        box: Box | None = None,
        rules: str | Iterable[str] | None = None,
        blanks: int | str | None = None,
    ) -> "GenerationRequest":
        seed = new_seed() if seed is None else whole_number("seed", seed, least=0)
        if size is None:
            size = box[0] * box[1] if box else 9
        try:
            names = rule_names(rules)
            shared = _shared_rules(size, names, box)
        except BoardError as error:
            raise InputError(str(error)) from None
        symmetry = "none" if symmetry is None else _choice("symmetry", symmetry, SYMMETRIES)
        if blanks is not None and difficulty is not None:
            raise InputError("random blanks may allow many solutions, so they have no difficulty")
        if blanks is not None and symmetry != "none":
            raise InputError("blanks fall at random, so they cannot have a symmetry too")
        if names and difficulty is not None:
            raise InputError(f"difficulty is only for classic Sudoku, not for {', '.join(names)}")
        if "killer" in names and symmetry != "none":
            raise InputError("symmetry is of the clues, and a killer has cages in their place")
        return GenerationRequest(
            seed,
            shared,
            is_jigsaw="jigsaw" in names,
            is_killer="killer" in names,
            level=None if difficulty is None else _level(difficulty, size),
            symmetry=symmetry,
            blanks=None if blanks is None else _blanks(blanks, shared.geometry.cells),
        )

    @property
    def is_plain(self) -> bool:
        """Classic puzzles with one solution have a method of their own, which is far faster."""
        return self.rules.is_classic and not self.is_killer and self.blanks is None

    @property
    def names(self) -> tuple[str, ...]:
        """Of the shared rules. A jigsaw has no boxes, but is not called a Latin square."""
        return tuple(name for name in self.rules.names if not self.is_jigsaw or name != "latin")

    @property
    def set_name(self) -> str:
        return f"seed-{self.seed}"


def new_seed() -> int:
    return secrets.randbits(48)


def whole_number(what: str, number: object, least: int) -> int:
    if not isinstance(number, Integral) or int(number) < least:
        raise InputError(f"the {what} must be a whole number from {least}, not {number!r}")
    return int(number)


def _shared_rules(size: int, names: tuple[str, ...], box: Box | None) -> Rules:
    shared = [name for name in names if name not in ("jigsaw", "killer")]
    if "jigsaw" in names:
        if "latin" in names:
            raise InputError("a latin square has no regions, so it cannot be a jigsaw too")
        if box:
            raise InputError("a jigsaw's regions replace its boxes, so give a size, not a box")
        if size > MAX_SIZE:
            raise InputError(f"jigsaws are made with at most {MAX_SIZE} rows, not {size}")
        shared.append("latin")
    return Rules.of(size, shared, box)


def _choice(what: str, name: str, choices: Collection[str]) -> str:
    if name not in choices:
        raise InputError(f"the {what} must be one of {', '.join(choices)}, not {name!r}")
    return name


def _level(difficulty: str, size: int) -> int:
    level = LEVELS.index(_choice("difficulty", difficulty, LEVELS))
    if level > (highest := _HIGHEST.get(size, EXPERT)):
        raise InputError(
            f"a {size}x{size} board is too small for {difficulty} puzzles; "
            f"it offers {', '.join(LEVELS[: highest + 1])}"
        )
    return level


def _blanks(given: int | str, cells: int) -> int:
    """A share is rounded to the nearest cell, and a half upward."""
    text = str(given).strip()
    if re.fullmatch(r"[0-9]{1,9}", text) and int(text) <= cells:
        return int(text)
    match = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,9})?) ?%", text)
    if match and (percent := Fraction(match[1])) <= 100:
        return (percent * cells + 50) // 100
    raise InputError(
        f"blanks are a number from 0 to {cells}, or a share from 0% to 100%, not {text[:40]!r}"
    )
