"""Read a TOML file that has keys at the top, and under them a list of tables."""

import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import ValidationError, convert

from sudoku_harness.errors import InputError
from sudoku_solvers.spelling import did_you_mean


@contextmanager
def reading_toml(
    path: Path, top_keys: Collection[str], section: str, section_keys: Collection[str]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield its text and its content, with no key out of place. An error gets the file's name."""
    try:
        text = path.read_text("utf-8-sig")
        content = tomllib.loads(text)
        for key in content:
            if key in section_keys and key not in top_keys:
                raise InputError(f"the key {key!r} belongs under a [[{section}]] line")
            require_one_of("key", key, top_keys)
        if not isinstance(tables := content.get(section, []), list):
            raise InputError(f"each of the {section} starts with [[{section}]], in double brackets")
        for number, table in enumerate(tables, 1):
            if isinstance(table, dict):
                _check_table(table, number, top_keys, section, section_keys)
        yield text, content
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: save it as UTF-8 text, as TOML requires") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def _check_table(
    table: dict[str, Any],
    number: int,
    top_keys: Collection[str],
    section: str,
    section_keys: Collection[str],
) -> None:
    try:
        for key in table:
            if key in top_keys and key not in section_keys:
                raise InputError(f"the key {key!r} belongs above the first [[{section}]] line")
            require_one_of("key", key, section_keys)
    except InputError as error:
        raise InputError(f"{section.removesuffix('s')} {number}: {error}") from None


def typed(value: object, kind: Any, where: str = "") -> Any:
    """The value as a `kind`, or else an error that says `where` in the file it stands."""
    try:
        return convert(value, kind)
    except ValidationError as error:
        cause = str(error).replace(" | null", "").replace("`$.", "`").replace("`$", "`")
        raise InputError(f"{where}: {cause}" if where else cause) from None


def require_one_of(kind: str, word: str, known: Collection[str]) -> None:
    if word not in known:
        raise InputError(f"unknown {kind} {word!r}; {did_you_mean(word, known)}")
