"""What the result of every job offers."""

from abc import ABC, abstractmethod
from typing import Any


class Result(ABC):
    """The result of a job. A notebook shows its page."""

    @property
    @abstractmethod
    def passed(self) -> bool:
        """Whether nothing failed, and nothing was left unjudged."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """Plain data, for `json.dumps`."""

    @abstractmethod
    def to_html(self) -> str:
        """One page, which needs no network."""

    def _repr_html_(self) -> str:
        from sudoku_harness.render.page import framed  # Templates load slowly.

        return framed(self.to_html())
