"""Pieces of sentences that messages share."""

from collections.abc import Iterable


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(
    words: Iterable[str], last: str = "and", most: int | None = None, others: str = "others"
) -> str:
    """Such as "a, b and c", or with `most=3`, "a, b and 5 others"."""
    words = list(words)
    if most and len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} {others}"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"
