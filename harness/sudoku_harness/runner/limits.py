"""What each worker may have."""

from dataclasses import dataclass

from sudoku_harness.errors import require_positive


@dataclass(frozen=True)
class Limits:
    seconds: float = 10.0
    """For each puzzle, on the clock of `worker.usage`."""
    memory_mb: int = 2048
    """Resident memory of the worker and all that it starts."""
    threads: int = 1
    """The cores that a worker gets, and the threads that its libraries are told to use."""
    env: tuple[str, ...] = ()
    """Environment variables that are passed on, besides the usual ones."""
    may_miss: bool = False
    """Whether a solver may get easy boards of some shape wrong, and still be given that shape."""

    def __post_init__(self) -> None:
        require_positive("the timeout", self.seconds)
        require_positive("the memory limit", self.memory_mb)
        require_positive("the number of threads", self.threads)
