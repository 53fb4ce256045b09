"""Sudoku as exact cover, solved by Knuth's Algorithm X on dancing links.

An option is a digit in a cell. It covers four items: the cell, and that digit in the cell's row,
column and box. A solution is a set of options that covers every item exactly once. A diagonal
adds more items. A group with fewer cells than digits adds secondary ones, covered at most once.

Cost: a few dozen links cut and mended per placement. Branching on the item with the fewest
options finds naked and hidden singles alike, with no rule for either.
"""

from collections.abc import Iterator
from itertools import pairwise

from sudoku_solvers.board import BLANK, SYMBOLS, Board, board_values
from sudoku_solvers.exact_cover import exact_cover
from sudoku_solvers.protocol import Traits, UnsupportedError
from sudoku_solvers.rules import Rules
from sudoku_solvers.strict_solver import StrictSolver


class Dlx(StrictSolver):
    """Exact cover by Algorithm X with dancing links."""

    traits = Traits(takes_rules=True, searches_on_board=True, infers_only_singles=True)

    def search(self, board: Board, rules: Rules) -> Iterator[None]:
        if rules.sums or rules.allowed_pairs:
            raise UnsupportedError(
                f"it takes only rules by which cells differ, not {rules.description}"
            )
        cover = exact_cover(board_values(board), rules)
        options, geometry = cover.options, rules.geometry
        links = Links(cover.exactly_one, cover.at_most_one, len(options))

        def explore() -> Iterator[None]:
            if (item := links.rarest_item()) is None:
                yield
                return
            links.cover(item)
            for node in links.nodes_of(item):
                cell, value = options[links.option[node]]
                r, c, _ = geometry.positions[cell]
                board[r][c] = SYMBOLS[value]
                for other in links.siblings[node]:
                    links.cover(links.item[other])
                yield from explore()
                for other in reversed(links.siblings[node]):
                    links.uncover(links.item[other])
                board[r][c] = BLANK
            links.uncover(item)

        return explore()


class Links:
    """A sparse matrix of options by items, as circular lists of numbered nodes.

    Node i heads the list of item i; each later node is one item of one option. A node that is
    cut out keeps its own links, which is all that it needs to put itself back.
    """

    def __init__(self, primary: list[list[int]], secondary: list[list[int]], options: int) -> None:
        """Each item is given as the options that cover it."""
        items = primary + secondary
        self.root = root = len(items)
        # A secondary item is its own neighbour, so it is never chosen to branch on.
        self.left, self.right = list(range(root + 1)), list(range(root + 1))
        for before, after in pairwise([root, *range(len(primary)), root]):
            self.right[before], self.left[after] = after, before
        self.length = [len(covering) for covering in items]
        self.up, self.down, self.item = (list(range(root)) for _ in range(3))
        self.option = [-1] * root
        up, down = self.up, self.down
        rows: list[list[int]] = [[] for _ in range(options)]
        for item, covering in enumerate(items):
            for node, option in enumerate(covering, len(self.item)):
                up.append(up[item])
                down.append(item)
                down[up[item]] = node
                up[item] = node
                self.item.append(item)
                self.option.append(option)
                rows[option].append(node)
        self.siblings: list[list[int]] = [[]] * len(self.item)
        for row in rows:
            for place, node in enumerate(row):
                self.siblings[node] = row[:place] + row[place + 1 :]

    def rarest_item(self) -> int | None:
        """An uncovered item with the fewest options; one that leaves no choice ends the scan."""
        right, length, root = self.right, self.length, self.root
        rarest, fewest, item = None, len(self.item), right[root]
        while item != root and fewest > 1:
            if length[item] < fewest:
                rarest, fewest = item, length[item]
            item = right[item]
        return rarest

    def nodes_of(self, item: int) -> Iterator[int]:
        node = item
        while (node := self.down[node]) != item:
            yield node

    def cover(self, item: int) -> None:
        """Retire the item, and cut each of its options out of the other items' lists."""
        left, right, up, down, length = self.left, self.right, self.up, self.down, self.length
        right[left[item]], left[right[item]] = right[item], left[item]
        node = item
        while (node := down[node]) != item:
            for other in self.siblings[node]:
                down[up[other]], up[down[other]] = down[other], up[other]
                length[self.item[other]] -= 1

    def uncover(self, item: int) -> None:
        """Undo `cover`, in exactly the opposite order."""
        left, right, up, down, length = self.left, self.right, self.up, self.down, self.length
        node = item
        while (node := up[node]) != item:
            for other in self.siblings[node]:
                down[up[other]] = up[down[other]] = other
                length[self.item[other]] += 1
        right[left[item]] = left[right[item]] = item
