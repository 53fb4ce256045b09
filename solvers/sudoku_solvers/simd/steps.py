"""The steps in which the search of a classic 9x9 board differs from that of any other.

Which of the two runs is settled when the kernel is compiled, by the type of `lanes`.
"""

from collections.abc import Callable
from typing import Any

from sudoku_solvers.simd import classic_inference, general_choice
from sudoku_solvers.simd import classic_steps as classic
from sudoku_solvers.simd import general_steps as general
from sudoku_solvers.simd.compiled import chosen_by_type


def _either(for_classic: Any, for_others: Any) -> Callable[..., Any]:
    return chosen_by_type(lambda lanes: for_others if "table" in lanes.fields else for_classic)


read_puzzle = _either(classic.read_puzzle, general.read_puzzle)
"""Put a puzzle's clues in a lane."""
write_solution = _either(classic.write_solution, general.write_solution)
"""Copy a lane's board out. Return the lanes whose solutions may no longer replace it."""
infer = _either(classic_inference.infer, general.infer)
"""Narrow the candidates. Return the lanes that are dead, that are full, and that must guess."""
forget_inferences = _either(classic.forget_inferences, general.forget_inferences)
"""Drop what `infer` remembers of some lanes, whose boards have been replaced."""
choose_cells = _either(classic.choose_cells, general_choice.choose_cells)
"""Set each lane's `choice`."""
choose_branch = _either(classic.choose_branch, general_choice.choose_branch)
"""Which of a guess's untried digits its cell keeps in the first branch, or in a later one."""
checkpoint = _either(classic.checkpoint, general.checkpoint)
"""Remember the boards of the lanes that are about to guess."""
rewind = _either(classic.rewind, general.rewind)
"""Take some lanes back to the checkpoints of their newest guesses."""
copy_checkpoint = _either(classic.copy_checkpoint, general.copy_checkpoint)
"""Give a lane the checkpoint of the guess that it has taken over."""
