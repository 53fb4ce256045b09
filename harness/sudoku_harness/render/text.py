"""Numbers and users' text, made fit to show."""

import math


def printable(text: str) -> str:
    """Spell out control characters, so that no escape code takes effect. Line breaks stay."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or char == "\n" else char.encode("unicode_escape").decode()
        for char in text.expandtabs(4)
    )


def duration(seconds: float) -> str:
    """Three significant digits in a human unit: 4.21 µs, 38.0 ms, 1.50 s."""
    if not math.isfinite(seconds):
        return "–"
    seconds = float(f"{seconds:.3g}")
    units = ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns"))
    scale, unit = next((pair for pair in units if seconds >= pair[0]), units[-1])
    return f"{three_digits(seconds / scale)} {unit}"


def three_digits(value: float) -> str:
    """1.23, 12.3, 123, and whole numbers from there."""
    rounded = float(f"{value:.3g}")
    return f"{value:,.{0 if rounded >= 100 else 1 if rounded >= 10 else 2}f}"
