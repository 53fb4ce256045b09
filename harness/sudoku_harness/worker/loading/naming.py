"""What the name of a function says about its job."""

import re
from enum import IntEnum

_HELPER = re.compile(
    r"(is|has|can|check|verify|valid|validate|count|test|bench|benchmark|time|compare|main|demo"
    r"|print|show|display|draw|render|format|str|to|from|read|load|parse|input|save|write"
    r"|copy|create|make|generate|init|new|reset|clear)(\d*|_.*)"
)
_SOLVER = (
    r"solvesudoku|sudokusolver?",
    r"solver?|sudoku|solve(board|grid|puzzle|many)",
    r"(?!un).*solv(?!ed|able).*",
    r".*(backtrack|search|dfs|sudoku|fill|brute|solution|mrv|forward|dlx|dancing|anneal).*",
)


class Naming(IntEnum):
    """How plainly a name says that this is the solver."""

    EXACT = 0
    CLEAR = 1
    """This and the above are the conventional names."""
    LIKELY = 2
    VAGUE = 3
    NONE = 4
    HELPER = 5
    """It says that the function does something else, such as printing."""

    @staticmethod
    def of(name: str) -> "Naming":
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name.rpartition(".")[2]).strip("_").lower()
        if _HELPER.fullmatch(words) and "_and_solve" not in words:
            return Naming.HELPER
        matches = (re.fullmatch(pattern, words.replace("_", "")) for pattern in _SOLVER)
        return next((Naming(rank) for rank, match in enumerate(matches) if match), Naming.NONE)
