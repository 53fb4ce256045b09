"""Make a failing puzzle smaller, by refilling its blanks from the solution."""

from collections.abc import Callable

from sudoku_harness.checking.cases import Case


def shrink(case: Case, fails: Callable[[Case], bool]) -> Case:
    """Refill runs of blanks, shorter and shorter, until no single one can be spared."""
    blanks = case.blanks
    run = len(blanks)
    while blanks:
        before, start = len(blanks), 0
        while start < len(blanks):
            if fails(case.leaving(rest := blanks[:start] + blanks[start + run :])):
                blanks = rest
            else:
                start += run
        if run == 1 and len(blanks) == before:
            break
        run = (run + 1) // 2
    return case.leaving(blanks)


def grow(case: Case, fails: Callable[[Case], bool]) -> Case:
    """Open blanks, more and more, up to the first failure: for when each failure is costly."""
    blanks, count = case.blanks, 0
    while count < len(blanks) and not fails(case.leaving(blanks[:count])):
        count += 1 + count // 2
    return case.leaving(blanks[:count])
