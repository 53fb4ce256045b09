"""Watch a solver search, by giving it a board that records what is written on it."""

from sudoku_harness.trace.log import Hidden, Step, Trace
from sudoku_harness.trace.position import Objection, Position
from sudoku_harness.trace.search_tree import ROOT, Event, Placement, SearchTree, Write

__all__ = [
    "ROOT",
    "Event",
    "Hidden",
    "Objection",
    "Placement",
    "Position",
    "SearchTree",
    "Step",
    "Trace",
    "Write",
]
