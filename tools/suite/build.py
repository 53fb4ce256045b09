"""Write the stored boards of the classic suite again: `python -m tools.suite.build`."""

from sudoku_harness.checking.suite import path_of
from tools.suite.classic import Line, classic_suite


def table() -> str:
    lines: list[tuple[object, ...]] = [Line._fields, *classic_suite()]
    return "".join("\t".join(map(str, line)) + "\n" for line in lines)


if __name__ == "__main__":
    path_of("classic").write_text(table(), "ascii", newline="\n")
