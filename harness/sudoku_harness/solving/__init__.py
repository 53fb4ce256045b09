"""Solve, count and validate puzzles."""

from sudoku_harness.solving.answers import Answer, Answers, Question
from sudoku_harness.solving.jobs import count, solve, stream_answers, validate
from sudoku_harness.solving.outcomes import Status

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
