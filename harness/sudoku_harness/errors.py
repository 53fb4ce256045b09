"""The error that the harness raises when it cannot do what it was asked."""


class InputError(ValueError):
    """Bad usage or unreadable input. The message is one line that names the cause."""


def require_positive(name: str, number: float | None) -> None:
    """Refuse zero, a negative number, infinity and NaN. None stands for a default."""
    if number is not None and not 0 < number < float("inf"):
        raise InputError(f"{name} must be a number above 0, not {number:g}")
