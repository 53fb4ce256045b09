"""The textbook statement of a puzzle: an integer for each cell, and the rules' constraints as they
stand. `python-constraint`, `cpsat` and `cpmpy` each say it in their library's words."""

from sudoku_solvers.rules import Rules


def cell_domains(values: bytes, rules: Rules) -> list[range]:
    """For each cell, the digits that it may take before any constraint is looked at."""
    return [range(clue or 1, (clue or rules.size) + 1) for clue in values]


def describe_integer_model(rules: Rules) -> tuple[str, str, str]:
    """The variables, the domains and the constraints, in words."""
    constraints = f"{len(rules.groups)} AllDifferent"
    if rules.is_classic:
        constraints += ", one for each row, column and box"
    if rules.sums:
        constraints += f"; {len(rules.sums)} linear equations"
    if rules.allowed_pairs:
        constraints += f"; {len(rules.allowed_pairs)} tables of allowed pairs"
    return (
        f"{rules.geometry.cells} integers, one for each cell",
        f"1 to {rules.size} for a blank; one value for a clue",
        constraints,
    )
