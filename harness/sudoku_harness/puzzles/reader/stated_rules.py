"""The rules that a run or a record states, gathered before the size of the puzzle is known.

A record is a JSON object, a row of a table, or the attributes of an XML element. Other programs
write rules in fields of their own. Those cannot be obeyed, so they are noticed, and the puzzle is
refused rather than solved as classic.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from sudoku_solvers import Box, Rules, RulesError

_VARIANT_WORD = re.compile(
    r"(anti)?(knight|king)|(non)?consecutive|killer|jigsaw|irregular|windoku|hyper|latin|kropki|"
    r"xv|renban|sandwich|samurai|futoshiki|kenken|parity|sums|inequalit(y|ies)|"
    r"(cage|diagonal|thermo(meter)?|arrow|whisper|palindrome|skyscraper|clone)s?"
)
_CLASSIC = re.compile(r"(standard|normal|regular|vanilla|classic|none|\d+x\d+)?\W*(sudoku)?")
_WHOLE = re.compile(r"(-?[0-9]{1,18})(\.0*)?")
_NUMBERS = ("total", "gap")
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
    is_unknown = any(map(_VARIANT_WORD.fullmatch, words))
    return _ROLES.get(" ".join(words), FieldRole.UNKNOWN_RULE if is_unknown else None)


@dataclass(frozen=True)
class StatedRules:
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
            if (role := role_of(str(name))) and not _says_no(value):
                stated = stated._with(role, str(name), value)
        return stated

    def rules(self, size: int, box: Box | None) -> Rules:
        if self.unknown:
            Rules.of(size, self.names, box)  # An unknown name says more than its field does.
            raise RulesError(
                f"unknown rule in the field {self.unknown!r:.40}; a record states its rules in "
                '"rules", "regions" and "constraints"'
            )
        box = self.box or box
        return Rules.of(size, self.names, box, regions=self.regions, markings=self.constraints)

    def _with(self, role: FieldRole, name: str, value: Any) -> "StatedRules":
        match role, value:
            case FieldRole.NAMES, _:
                listed = value if isinstance(value, list | tuple) else str(value).split(",")
                names = [str(one).strip().lower() for one in listed]
                names = [one for one in names if not _CLASSIC.fullmatch(one)]
                return replace(self, names=(*self.names, *names))
            case FieldRole.TYPE, str() if any(map(_VARIANT_WORD.fullmatch, _words(value))):
                variant = "-".join(word for word in _words(value) if word != "sudoku")
                return replace(self, names=(*self.names, variant))
            case FieldRole.REGIONS, _:
                return replace(self, regions=_labels(value))
            case FieldRole.CONSTRAINTS, [*_]:
                return replace(self, constraints=[*self.constraints, *map(_with_numbers, value)])
            case FieldRole.BOX, [rows, columns]:
                return replace(self, box=(_number(rows), _number(columns)))
            case FieldRole.SETTINGS, dict():
                return self.updated(value)
            case FieldRole.UNKNOWN_RULE | FieldRole.CONSTRAINTS, _:
                return replace(self, unknown=name)
        return self


def _words(name: str) -> list[str]:
    """Of snake_case, kebab-case or camelCase."""
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name[:80])]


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


def _with_numbers(constraint: Any) -> Any:
    if not isinstance(constraint, dict):
        return constraint
    return constraint | {key: _number(constraint[key]) for key in _NUMBERS if key in constraint}


def _number(value: Any) -> Any:
    """The JSON parser leaves numbers as text, since a long one may be a puzzle."""
    whole = isinstance(value, str) and _WHOLE.fullmatch(value)
    return int(whole[1]) if whole else value
