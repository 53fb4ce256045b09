"""The former spelling of `Running`."""

from sudoku_harness.options import Running


class Limits(Running):
    seconds, memory_mb, may_miss = Running.timeout, Running.memory, False

    def __init__(
        self,
        seconds: float = 10.0,
        memory_mb: int = 2048,
        threads: int = 1,
        env: tuple[str, ...] = (),
        may_miss: bool = False,
    ) -> None:
        super().__init__(seconds, memory_mb, threads, env)
        vars(self).update(seconds=seconds, memory_mb=memory_mb, may_miss=may_miss)
