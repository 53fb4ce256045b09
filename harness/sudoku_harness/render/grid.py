"""A board for the terminal, with its boxes or regions and its cages."""

from collections.abc import Mapping

from rich.text import Text

from sudoku_harness.render.picture import Picture
from sudoku_solvers import BLANK
from sudoku_solvers.rules import Rules

_JUNCTIONS = " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋"
"""By the weights of the four arms, as a number in base 3: up, right, down, left."""

_NONE, _CAGE, _REGION, _BOTH = range(4)
_WEIGHTS, _ACROSS, _DOWN = (0, 1, 2, 2), " ─╍━", " │╏┃"
"""For each of these four kinds of wall. A region's wall is dashed where a cage runs through it."""


def draw_grid(text: str, rules: Rules, styles: Mapping[int, str] | None = None) -> Text:
    """A framed grid of one character a cell; `styles` maps cells to Rich styles."""
    styles = styles or {}
    digits = [
        Text(symbol, styles.get(cell, "dim" if symbol == BLANK else ""))
        for cell, symbol in enumerate(text)
    ]
    picture = Picture.of(rules, with_shapes=False)
    is_irregular = rules.regions or picture.cages
    lines = _with_walls(digits, picture) if is_irregular else _in_boxes(digits, rules)
    return Text("\n", no_wrap=True).join(lines)


def grid_notes(rules: Rules) -> list[str]:
    """Sentences that say what the grid means, and give the rules that it cannot show."""
    return Picture.of(rules, with_shapes=False).notes()


def _in_boxes(digits: list[Text], rules: Rules) -> list[Text]:
    size, geometry = rules.size, rules.geometry
    height, width = geometry.box if geometry.has_boxes else (size, size)

    def rule(left: str, middle: str, right: str) -> Text:
        return Text(left + middle.join(["─" * (2 * width + 1)] * (size // width)) + right, "dim")

    lines = [rule("┌", "┬", "┐")]
    for row in range(size):
        if row and row % height == 0:
            lines.append(rule("├", "┼", "┤"))
        line = Text()
        for cell in range(row * size, (row + 1) * size):
            if cell % width == 0:
                line.append("│ ", "dim")
            line.append(digits[cell]).append(" ")
        lines.append(line.append("│", "dim"))
    return [*lines, rule("└", "┴", "┘")]


def _with_walls(digits: list[Text], picture: Picture) -> list[Text]:
    """Each cell has room for walls all round. A cage's total stands in the wall above it."""
    size, regions = picture.rules.size, picture.regions
    cages = {cell: cage for cage in picture.cages for cell in cage.cells}
    labels = {min(cage.cells): str(cage.total or "") for cage in picture.cages}
    width = max([3, *map(len, labels.values())])

    def wall(first: tuple[int, int], second: tuple[int, int]) -> int:
        """Between two places, each a row and a column, which may be off the board."""
        cells = [r * size + c for r, c in (first, second) if 0 <= r < size and 0 <= c < size]
        if len(cells) < 2:
            return _BOTH if cells else _NONE
        a, b = cells
        if regions[a] == regions[b]:
            return _CAGE if cages.get(a) is not cages.get(b) else _NONE
        return _REGION if a in cages and cages[a] is cages.get(b) else _BOTH

    lines = []
    for row in range(size + 1):
        above, middle = Text(), Text()
        for col in range(size + 1):
            around = (row - 1, col - 1), (row - 1, col), (row, col), (row, col - 1)
            up, right, down, left = (wall(around[i], around[(i + 1) % 4]) for i in range(4))
            weights = "".join(str(_WEIGHTS[arm]) for arm in (up, right, down, left))
            above.append(_JUNCTIONS[int(weights, 3)], "dim")
            middle.append(_DOWN[down], "dim")
            if col < size:
                label = labels.get(row * size + col, "")
                above.append(label, "cyan").append(_ACROSS[right] * (width - len(label)), "dim")
            if col < size and row < size:
                middle.append(" ").append(digits[row * size + col]).append(" " * (width - 2))
        lines += [above, middle]
    return lines[:-1]
