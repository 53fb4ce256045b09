"""Solve, count and validate puzzles."""

from sudoku_harness.solving.answers import Answers, Question
from sudoku_harness.solving.jobs import count, solve, stream_answers, validate
