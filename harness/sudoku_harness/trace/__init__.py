"""The record of a search, the tree that its steps form, and the board at each step."""

from sudoku_harness.trace.log import Hidden, Step, Trace, TraceSource
from sudoku_harness.trace.position import Objection, Position
from sudoku_harness.trace.search_tree import ROOT, Event, Placement, SearchTree, StepKind
