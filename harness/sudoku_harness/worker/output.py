"""Keep the start and the end of what a solver prints, however much that is."""

import io
from typing import Any

_KEPT = 1 << 15
_SHOWN = 1000


class Output(io.RawIOBase):
    def __init__(self) -> None:
        self.kept = bytearray()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def close(self) -> None:
        """It stays open: code that wraps or closes `sys.stdout` must not spoil later calls."""

    def write(self, data: Any) -> int:
        self.kept += data
        if len(self.kept) > 4 * _KEPT:
            del self.kept[_KEPT:-_KEPT]
        return len(data)

    def as_text(self) -> io.TextIOWrapper:
        stream: Any = self
        return io.TextIOWrapper(stream, "utf-8", "backslashreplace", "\n", write_through=True)

    def take(self) -> str:
        """What was written since the last time."""
        text = self.kept.decode(errors="replace")
        self.kept.clear()
        return text


def shortened(output: str) -> str:
    if len(output) <= 2 * _SHOWN:
        return output
    return f"{output[:_SHOWN]}\n[... output cut ...]\n{output[-_SHOWN:]}"


OUTPUT = Output()
"""In a worker, `sys.stdout` and `sys.stderr` lead here."""
