"""What the generated boards of a check came to."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from sudoku_harness.checking.cases import Group
from sudoku_harness.wording import plural

_SOLUTIONS = ("none", "one", "several")


@dataclass
class Coverage:
    """It counts the boards on which a solver's answer was judged."""

    seed: int
    tally: Counter[tuple[str, str]] = field(default_factory=Counter)
    """For example, ("sizes", "4x4"): 120."""
    declined: set[str] = field(default_factory=set)
    """Why it does not take some shapes of board, if it did not say so itself."""

    def __add__(self, other: "Coverage") -> "Coverage":
        return Coverage(self.seed, self.tally + other.tally, self.declined | other.declined)

    @property
    def boards(self) -> int:
        return sum(self._of("sizes").values())

    def was_declined(self, method: str) -> bool:
        """Whether the method answered no board, and not for lack of time or memory."""
        return not self.tally["methods", method] and set(self._of("unjudged")) == {"unsupported"}

    def add(self, group: Group) -> None:
        rules = group.puzzles.rules_of(0)
        for name in rules.description.split(", "):
            self.tally["rules", name] += len(group)
        self.tally["sizes", f"{rules.size}x{rules.size}"] += len(group)
        self.tally.update(("solutions", _SOLUTIONS[n]) for n in group.references.counts.tolist())

    def lines(self) -> list[str]:
        lines = [f"Seed {self.seed} gave {plural(self.boards, 'generated board')}."]
        for aspect, counts in self._aspects().items():
            counted = ", ".join(f"{name} {count:,}" for name, count in counts.items())
            lines.append(f"  {aspect}: {counted}")
        return lines

    def to_json(self) -> dict[str, Any]:
        return {"seed": self.seed, "boards": self.boards, **self._aspects()}

    def _aspects(self) -> dict[str, dict[str, int]]:
        aspects = "sizes", "rules", "solutions", "methods", "relations", "unjudged"
        return {aspect: self._of(aspect) for aspect in aspects if self._of(aspect)}

    def _of(self, aspect: str) -> dict[str, int]:
        return {name: count for (own, name), count in self.tally.most_common() if own == aspect}
