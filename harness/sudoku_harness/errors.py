"""The error that the harness raises when it cannot do what it was asked."""


class InputError(ValueError):
    """Bad usage or unreadable input. The message is one line that names the cause."""
