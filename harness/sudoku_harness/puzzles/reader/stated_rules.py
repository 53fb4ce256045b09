"""The rules that a run or a record states, gathered before the size of the puzzle is known.

A record is a JSON object, a row of a table, or the attributes of an XML element. Other programs
write rules in fields of their own. Those cannot be obeyed, so they are noticed, and the puzzle is
refused rather than solved as classic.
"""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from sudoku_solvers import Box, Rules, RulesError
from sudoku_solvers.rules.records import RULE_NAMES

_VARIANT_WORD = re.compile(
    r"((anti)?(knight|king)|(non)?consecutive|killer|jigsaw|irregular|windoku|hyper|latin|kropki|"
    r"xv|renban|sandwich|samurai|futoshiki|kenken|parity|sums|inequalit(y|ies)|"
    r"(cage|diagonal|thermo(meter)?|arrow|whisper|palindrome|skyscraper|clone)s?)+"
)
_SUDOKU_X = re.compile(r"(?i:sudoku[\W_]?x)(?![a-z])|(?:X|(?<![A-Za-z])x)[\W_]?(?i:sudoku)")
_OTHER_WORDS_FOR_RULES = ("markings", "dots", "windows", "boxes")
_NEARLY = 0.8
"""How alike two spellings are if one letter in five differs."""
_CLASSIC = re.compile(r"(standard|normal|regular|vanilla|classic|none|\d+x\d+)?\W*(sudoku)?")
_CELL_NAMES = re.compile(r"(?:r\d+c\d+[^\w']*+)++", re.IGNORECASE)
_COORDINATES = r"\[(\[\d\d?, \d\d?\](, )?)++\]"
_HOLDS_CELLS = re.compile(f"'{_CELL_NAMES.pattern}'|'cells':|{_COORDINATES}", re.IGNORECASE)
_BOX = re.compile(r"\W*(\d\d?)(?:\.0)?[\Wx]+(\d\d?)(?:\.0)?\W*")
"""Such as [3, 2] or 3x2."""
_NO = ("", "0", "0.0", "false", "no", "none", "null", "nan", "[]", "{}", "()")


class FieldRole(Enum):
    NAMES = auto()
    TYPE = auto()
    """It may name a variant, or only a level."""
    REGIONS = auto()
    CONSTRAINTS = auto()
    BOX = auto()
    SETTINGS = auto()
    """An object whose fields may state rules."""
    UNKNOWN_RULE = auto()


_ROLES = {
    **dict.fromkeys(["rules", "rule", "ruleset", "variant", "variants"], FieldRole.NAMES),
    **dict.fromkeys(["type", "kind", "mode", "game type", "puzzle type"], FieldRole.TYPE),
    **dict.fromkeys(["meta", "metadata", "options", "settings"], FieldRole.SETTINGS),
    "regions": FieldRole.REGIONS,
    **dict.fromkeys(["constraints", "constraint"], FieldRole.CONSTRAINTS),
    "box": FieldRole.BOX,
}


@lru_cache(1024)
def role_of(field: str) -> FieldRole | None:
    """What a field of this name says about the rules, if anything."""
    words = _words(field)
    if " ".join(words) in _ROLES:
        return _ROLES[" ".join(words)]
    known = ["rules", "variants", "regions", "constraints", *RULE_NAMES, *_OTHER_WORDS_FOR_RULES]
    is_misspelt = get_close_matches("-".join(words), known, cutoff=_NEARLY)
    if is_misspelt or any(map(_VARIANT_WORD.fullmatch, words)):
        return FieldRole.UNKNOWN_RULE
    return None


def names_cells(value: object) -> bool:
    """Whether the value, at any depth, has a field "cells", or is like "r1c1-r1c2" or [[0, 1]]."""
    return bool(_HOLDS_CELLS.search(repr(value)))


def unknown_rule(field: str) -> str:
    return (
        f"unknown rule in the field {field!r:.40}; a record states its rules in "
        '"rules", "regions" and "constraints"'
    )


class StatedRules(NamedTuple):
    """Each part is as it was written: `Rules.of` checks them."""

    names: tuple[str, ...] = ()
    regions: Any = None
    constraints: Any = ()
    box: Box | None = None
    unknown: str | None = None
    """The name of a field that states a rule in some other program's way."""

    @property
    def has_boxes(self) -> bool:
        return self.regions is None and "latin" not in self.names

    def updated(self, fields: Mapping[Any, Any]) -> "StatedRules":
        """These and the rules that the fields state; the same object if they state none."""
        stated = self
        for name, value in fields.items():
            role = role_of(str(name))
            if role and not _says_no(value):
                stated = stated.with_field(role, str(name), value)
            elif isinstance(value, str) and _CELL_NAMES.fullmatch(value):
                stated = stated._replace(unknown=str(name))
        return stated

    def rules(self, size: int, box: Box | None) -> Rules:
        if self.unknown:
            Rules.of(size, self.names, box)  # An unknown name says more than its field does.
            raise RulesError(unknown_rule(self.unknown))
        box = self.box or box
        return Rules.of(size, self.names, box, regions=self.regions, markings=self.constraints)

    def with_field(self, role: FieldRole, name: str, value: Any) -> "StatedRules":
        match role, value:
            case FieldRole.NAMES, _:
                listed = value if isinstance(value, list | tuple) else str(value).split(",")
                names = [str(one).strip().lower() for one in listed]
                names = [one for one in names if not _CLASSIC.fullmatch(one)]
                return self._replace(names=(*self.names, *names))
            case FieldRole.TYPE, str() if any(map(_VARIANT_WORD.fullmatch, _words(value))):
                variant = "-".join(word for word in _words(value) if word != "sudoku")
                return self._replace(names=(*self.names, variant))
            case FieldRole.REGIONS, _:
                return self._replace(regions=_labels(value))
            case FieldRole.CONSTRAINTS, [*_]:
                return self._replace(constraints=[*self.constraints, *value])
            case FieldRole.BOX, _ if not str(value).isdecimal():  # One side says too little.
                shape = _BOX.fullmatch(str(value))
                box = (int(shape[1]), int(shape[2])) if shape else None
                return self._replace(box=box) if box else self._replace(unknown=name)
            case FieldRole.SETTINGS, dict():
                return self.updated(value)
            case FieldRole.UNKNOWN_RULE | FieldRole.CONSTRAINTS, _:
                return self._replace(unknown=name)
        return self


def _words(name: str) -> list[str]:
    """Of snake_case, kebab-case or camelCase. Only beside "sudoku" does an X name a rule."""
    name = _SUDOKU_X.sub(" diagonal ", name[:80])
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def _says_no(value: object) -> bool:
    if isinstance(value, list | tuple | dict):
        return not value
    return str(value).strip().lower() in _NO


def _labels(regions: Any) -> Any:
    """A label for each cell, from a string, a list of labels, or a list of rows."""
    if isinstance(regions, str):
        return "".join(regions.split())
    if isinstance(regions, list | tuple):
        are_rows = all(isinstance(row, list | tuple | str) and len(row) > 2 for row in regions)
        return [label for row in regions for label in row] if are_rows else regions
    return regions
