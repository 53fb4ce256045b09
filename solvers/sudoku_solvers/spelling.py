"""What to say of a misspelt name."""

from collections.abc import Collection
from difflib import get_close_matches

_MOST_LISTED = 25


def nearest_name(word: str, known: Collection[str]) -> str | None:
    """The known name that the word misspells or begins, whatever its case."""
    word, names = word[:80].lower(), {name.lower(): name for name in known}
    close = get_close_matches(word, names, n=1)
    close += [name for name in names if word and name.startswith(word)]
    return names[close[0]] if close else None


def did_you_mean(word: str, known: Collection[str]) -> str:
    """Offer the nearest name, or else all of them."""
    if nearest := nearest_name(word, known):
        return f"did you mean {nearest}?"
    if len(known) > _MOST_LISTED:
        return f"it is like none of the {len(known)} names"
    return f"choose from {', '.join(known)}" if known else "it has none"
