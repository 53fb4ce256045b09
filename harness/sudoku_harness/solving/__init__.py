"""Solve, count and validate puzzles."""

from sudoku_harness.solving.answers import Answer, Answers, Question, Status
from sudoku_harness.solving.jobs import count, solve, stream_answers, validate

__all__ = [
    "Answer",
    "Answers",
    "Question",
    "Status",
    "count",
    "solve",
    "stream_answers",
    "validate",
]
