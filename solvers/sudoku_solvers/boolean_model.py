"""A puzzle as Boolean variables and clauses: the model behind `sat` and the tuned `cpsat`.

all different  the exact cover: a variable for each candidate, and an exactly-one for each item
allowed pairs  a candidate needs one of its partners in the other cell
sum            a variable for each running total; or, for a cage, for each set of digits

Variables are numbered from 1, and a literal is a variable or its negative. The candidates come
first, and decide every other variable, so each solution of the puzzle has exactly one model.
"""

from collections.abc import Callable, Iterable
from itertools import combinations

from sudoku_solvers.exact_cover import exact_cover
from sudoku_solvers.rules import AllowedPairs, Rules, Sum
from sudoku_solvers.sums import digit_sets, implied_sums

# Each further cell of an implied sum doubles the clauses, and saves hard killers few conflicts.
_MOST_IMPLIED_CELLS = 3

OneOf = dict[int, int]
"""Numbers of which exactly one is chosen, each with the literal that chooses it."""


class BooleanModel:
    def __init__(self, values: bytes, rules: Rules) -> None:
        cover = exact_cover(values, rules, first=1)
        self.clues, self.rules = values, rules
        self.candidates, self.variables = cover.options, len(cover.options)
        self.exactly_one, self.at_most_one = cover.exactly_one, cover.at_most_one
        self.clauses: list[list[int]] = []
        if rules.sums or rules.allowed_pairs:
            self._true = self._new_variable()
            self.clauses.append([self._true])
            self._digits: list[OneOf] = [{clue: self._true} if clue else {} for clue in values]
            for variable, (cell, digit) in enumerate(self.candidates, 1):
                self._digits[cell][digit] = variable
            for pairs in rules.allowed_pairs:
                self._add_pairs(pairs)
            for total in *rules.sums, *implied_sums(rules, _MOST_IMPLIED_CELLS):
                self._add_sum(total)

    def state_to(
        self,
        add_clause: Callable[[list[int]], object],
        add_at_most: Callable[[list[int], int], object] | None = None,
    ) -> None:
        """State the formula to a SAT engine. Without an at-most constraint of its own, the engine
        gets a clause for each pair of literals."""

        def add_pairs(literals: list[int], _: int) -> None:
            for first, second in combinations(literals, 2):
                add_clause([-first, -second])

        add_at_most = add_at_most or add_pairs
        for literals in self.exactly_one:
            add_clause(literals)
            if len(literals) > 1:
                add_at_most(literals, 1)
        for literals in self.at_most_one:
            add_at_most(literals, 1)
        for literals in self.clauses:
            add_clause(literals)

    def grid(self, chosen: Iterable[int]) -> bytes:
        """The solution in which these candidates are true."""
        grid = bytearray(self.clues)
        for variable in chosen:
            cell, digit = self.candidates[variable - 1]
            grid[cell] = digit
        return bytes(grid)

    def describe(self) -> tuple[str, str, str]:
        """The variables, the domains and the constraints, in words."""
        if self.clauses:
            variables = f"{len(self.candidates)} for candidates, and the rest for the other rules"
        else:
            variables = "one for each candidate that the clues leave"
        if self.rules.is_classic:
            constraints = "exactly-one: for each blank, and each digit that a unit lacks"
        else:
            constraints = (
                f"exactly-one, {len(self.at_most_one)} at-most-one and {len(self.clauses)} clauses"
            )
        return (
            f"{self.variables} Booleans, {variables}",
            "true or false",
            f"{len(self.exactly_one)} {constraints}",
        )

    def _new_variable(self) -> int:
        self.variables += 1
        return self.variables

    def _places(self, digit: int, cells: Iterable[int]) -> list[int]:
        return [self._digits[cell][digit] for cell in cells if digit in self._digits[cell]]

    def _add_pairs(self, constraint: AllowedPairs) -> None:
        first, second = (self._digits[cell] for cell in constraint.cells)
        pairs = constraint.pairs
        for a, literal in first.items():
            self.clauses.append([-literal, *(second[b] for b in second if (a, b) in pairs)])
        for b, literal in second.items():
            self.clauses.append([-literal, *(first[a] for a in first if (a, b) in pairs)])

    def _add_sum(self, constraint: Sum) -> None:
        sets = digit_sets(constraint, self.rules)
        if sets is not None:
            self._add_cage(constraint.cells, sets)
        # The sets alone would not see that two cells which add up to 9 lose 2 and 7 together.
        if sets is None or len(constraint.cells) == 2:
            terms = [
                {sign * digit: literal for digit, literal in self._digits[cell].items()}
                for cell, sign in zip(constraint.cells, constraint.signs)
            ]
            self._add_running_totals(terms, constraint.total)

    def _add_cage(self, cells: tuple[int, ...], sets: tuple[int, ...]) -> None:
        """One set is chosen, and a digit has a place in the cage just if it is in that set."""
        size, groups, inside = self.rules.size, self.rules.groups, set(cells)
        around = [groups[group].cells for group in self.rules.groups_of[cells[0]]]
        rests = [
            [cell for cell in group if cell not in inside]
            for group in around
            if len(group) == size and inside.issubset(group)
        ]
        choices = [(mask, self._new_variable()) for mask in sets]
        self.exactly_one.append([chosen for _, chosen in choices])
        for digit in range(1, size + 1):
            used, bit = self._new_variable(), 1 << (digit - 1)
            self.exactly_one.append([-used, *self._places(digit, cells)])
            self.exactly_one.append([-used, *(chosen for mask, chosen in choices if mask & bit)])
            # These two follow from the rest, but let the engine see so without a search.
            self.clauses.append([used, *(chosen for mask, chosen in choices if not mask & bit)])
            self.exactly_one += [[used, *self._places(digit, rest)] for rest in rests]

    def _add_running_totals(self, terms: list[OneOf], total: int) -> None:
        layers = _running_totals(terms, total)
        if not layers[-1]:
            self.clauses.append([])
            return
        before = {0: self._true}
        for term, layer in zip(terms, layers[1:]):
            if len(layer) == 1:
                after = dict.fromkeys(layer, self._true)
            else:
                after = {value: self._new_variable() for value in sorted(layer)}
                self.exactly_one.append([*after.values()])
            self._add_addition(before, term, 1, after)
            self._add_addition(after, term, -1, before)
            before = after

    def _add_addition(self, left: OneOf, right: OneOf, sign: int, result: OneOf) -> None:
        """left + sign * right = result. Stated with both signs, any two give the third."""
        for a, first in left.items():
            reachable = []
            for b, second in right.items():
                if third := result.get(a + sign * b):
                    reachable.append(third)
                    if sign > 0 and second != self._true:
                        self.clauses.append([-first, -third, second])
                if third != self._true:
                    self.clauses.append([-first, -second, third] if third else [-first, -second])
            if self._true not in reachable:
                self.clauses.append([-first, *reachable])


def _running_totals(terms: list[OneOf], total: int) -> list[set[int]]:
    """For each number of terms, the totals so far from which the others can reach the total."""
    layers = [{0}]
    for term in terms:
        layers.append({before + number for before in layers[-1] for number in term})
    layers[-1] &= {total}
    for done in reversed(range(len(terms))):
        layers[done] &= {after - number for after in layers[done + 1] for number in terms[done]}
    return layers
