"""The groups of a puzzle as an exact-cover problem: behind `dlx`, `sat` and the tuned `cpsat`."""

from dataclasses import dataclass

from sudoku_solvers.rules import Rules


@dataclass(frozen=True)
class ExactCover:
    """An item is given as the numbers of the options that cover it."""

    options: list[tuple[int, int]]
    """Each is a blank and one of its candidates."""
    exactly_one: list[list[int]]
    """Knuth's primary items: each blank, and each digit that a full group lacks. One is empty if
    the clues allow it no option."""
    at_most_one: list[list[int]]
    """His secondary items: each digit that a smaller group lacks, and may do without."""


def exact_cover(values: bytes, rules: Rules, first: int = 0) -> ExactCover:
    """The options and the items that the clues leave open. Options are numbered from `first`."""
    digits = set(range(1, rules.size + 1))
    lacking = [digits.difference([values[cell] for cell in one.cells]) for one in rules.groups]
    places: list[dict[int, list[int]]] = [{digit: [] for digit in group} for group in lacking]
    options: list[tuple[int, int]] = []
    exactly_one: list[list[int]] = []
    at_most_one: list[list[int]] = []
    number = first
    for cell, groups in enumerate(rules.groups_of):
        if not values[cell]:
            start, candidates = number, lacking[groups[0]]
            for group in groups[1:]:
                candidates = candidates & lacking[group]
            for digit in sorted(candidates):
                options.append((cell, digit))
                for group in groups:
                    places[group][digit].append(number)
                number += 1
            exactly_one.append([*range(start, number)])
    for constraint, items in zip(rules.groups, places):
        if len(constraint.cells) == rules.size:
            exactly_one.extend(items.values())
        else:
            at_most_one.extend(item for item in items.values() if len(item) > 1)
    return ExactCover(options, exactly_one, at_most_one)
