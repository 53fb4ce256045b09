"""A board for a page: a grid of cells, under one SVG drawing of its rules.

Every page draws its boards with `draw_board`, styles them with `web/board.css`, and shows
`rule_notes` beside them. A script that changes digits writes to each cell's `.digit`.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from math import hypot

from markupsafe import Markup

from sudoku_harness.render.picture import Picture
from sudoku_solvers import BLANK
from sudoku_solvers.rules import Marking, Rules

Point = tuple[float, float]

_CELL = 100
"""The side of a cell, in the units of the drawing and of the lengths in `board.css`."""
_CAGE_INSET = 8
_BULB, _ARROW_CIRCLE, _DOT, _BADGE = 35, 39, 10, 17
"""Radii."""


def draw_board(rules: Rules, text: str = "", classes: Mapping[int, str] | None = None) -> Markup:
    """`text` has a symbol for each cell, and `classes` gives cells CSS classes."""
    geometry, classes = rules.geometry, classes or {}
    cells = Markup("").join(
        Markup('<div class="{}" title="{}"><span class="digit">{}</span></div>').format(
            f"cell {classes.get(cell, '')}".strip(),
            geometry.cell_name(cell),
            text[cell : cell + 1].replace(BLANK, ""),
        )
        for cell in range(geometry.cells)
    )
    kind = "board caged" if Picture.of(rules).cages else "board"
    page = Markup('<div class="{}" style="--size:{}">{}{}</div>')
    return page.format(kind, rules.size, cells, _drawing(rules))


def rule_notes(rules: Rules) -> list[str]:
    """Sentences that say what the drawing means, and give the rules that it cannot show."""
    return Picture.of(rules).notes()


@lru_cache(16)
def _drawing(rules: Rules) -> Markup:
    """Only numbers and our own words go into it. Later parts lie on top."""
    picture, size, side = Picture.of(rules), rules.size, rules.size * _CELL
    thin = "".join(f"M{at} 0V{side}M0 {at}H{side}" for at in range(_CELL, side, _CELL))
    shapes = [(shape.kind, _shape(shape, size)) for shape in picture.shapes]
    thermometers = "".join(svg for kind, svg in shapes if kind == "thermo")
    parts = [
        *_named_rules(rules),
        _path("thin", thin),
        # One translucent group, so that thermometers are no darker where they meet.
        f'<g class="thermos">{thermometers}</g>',
        _path("thick", f"M0 0H{side}V{side}H0z{_region_walls(picture.regions, size)}"),
        *(_cage(cage, size) for cage in picture.cages),
        *(svg for kind, svg in shapes if kind != "thermo"),
    ]
    return Markup(f'<svg viewBox="0 0 {side} {side}" aria-hidden="true">{"".join(parts)}</svg>')


def _named_rules(rules: Rules) -> Iterator[str]:
    side = rules.size * _CELL
    if "windoku" in rules.names:
        corners = ((x * _CELL, y * _CELL) for x in (1, 5) for y in (1, 5))
        square = f"h{3 * _CELL}v{3 * _CELL}h-{3 * _CELL}z"
        yield _path("window", "".join(f"M{x} {y}{square}" for x, y in corners))
    if "diagonal" in rules.names:
        yield _path("diagonal", f"M0 0L{side} {side}M{side} 0L0 {side}")


def _region_walls(regions: tuple[int, ...], size: int) -> str:
    walls = []
    for cell, region in enumerate(regions):
        x, y = _corner(cell, size)
        if x and regions[cell - 1] != region:
            walls.append(f"M{x} {y}v{_CELL}")
        if y and regions[cell - size] != region:
            walls.append(f"M{x} {y}h{_CELL}")
    return "".join(walls)


def _shape(marking: Marking, size: int) -> str:
    corners = (_corner(cell, size) for cell in marking.cells)
    points = [(x + _CELL / 2, y + _CELL / 2) for x, y in corners]
    if marking.kind == "thermo":
        return _circle("bulb", points[0], _BULB) + _path("thermo", _through(points))
    if marking.kind == "whisper":
        return _path("whisper", _through(points))
    if marking.kind == "arrow":
        return _circle("arrow", points[0], _ARROW_CIRCLE) + _path("arrow", _arrow(points))
    return "".join(_edge_mark(marking, first, second) for first, second in pairwise(points))


def _arrow(points: list[Point]) -> str:
    """From the rim of the circle to just past the last cell's digit."""
    heading = _heading(points[-2], points[-1])
    start = _moved(points[0], _heading(points[0], points[1]), _ARROW_CIRCLE)
    tip = _moved(points[-1], heading, 36)
    return _through([start, *points[1:], tip]) + _chevron(tip, heading)


def _chevron(tip: Point, heading: Point) -> str:
    dx, dy = heading
    left, right = _moved(tip, (dx + dy, dy - dx), -14), _moved(tip, (dx - dy, dy + dx), -14)
    return _through([left, tip, right])


def _edge_mark(marking: Marking, first: Point, second: Point) -> str:
    heading = _heading(second, first)
    middle = _moved(second, heading, _CELL / 2)
    if marking.kind == "less":
        return _path("less", _chevron(_moved(middle, heading, 7), heading))
    if marking.kind == "sum":
        return _circle("badge", middle, _BADGE) + _text("sum", middle, str(marking.total))
    return _circle(f"dot {marking.kind}", middle, _DOT)


def _cage(cage: Marking, size: int) -> str:
    loops = "".join(_through(loop) + "z" for loop in _inset_boundary(cage.cells, size))
    x, y = _corner(min(cage.cells), size)
    label = _text("total", (x + _CAGE_INSET - 2, y + _CAGE_INSET), str(cage.total))
    return _path("cage", loops) + (label if cage.total else "")


def _inset_boundary(cells: Iterable[int], size: int) -> Iterator[list[Point]]:
    """Walk round the cells, and round each hole in them, with the cells on the right hand."""
    inside = {(cell % size, cell // size) for cell in cells}
    headings = (1, 0), (0, 1), (-1, 0), (0, -1)
    # A wall is a cell and a heading, such that the cell to the left of that heading is outside.
    walls = {(x, y, dx, dy) for x, y in inside for dx, dy in headings}
    walls -= {(x, y, dx, dy) for x, y, dx, dy in walls if (x + dy, y - dx) in inside}
    reach = _CELL / 2 - _CAGE_INSET
    while walls:
        x, y, dx, dy = min(walls)
        corners = []
        while (x, y, dx, dy) in walls:
            walls.remove((x, y, dx, dy))
            left_x, left_y = (x + 0.5) * _CELL + dy * reach, (y + 0.5) * _CELL - dx * reach
            if (x + dx, y + dy) not in inside:  # Turn right, round this cell's corner.
                corners.append((left_x + dx * reach, left_y + dy * reach))
                dx, dy = -dy, dx
            elif (x + dx + dy, y + dy - dx) in inside:  # Turn left, inside the next cell.
                corners.append((left_x + dx * (_CELL - reach), left_y + dy * (_CELL - reach)))
                x, y, dx, dy = x + dx + dy, y + dy - dx, dy, -dx
            else:
                x, y = x + dx, y + dy
        yield corners


def _corner(cell: int, size: int) -> tuple[int, int]:
    return cell % size * _CELL, cell // size * _CELL


def _heading(start: Point, end: Point) -> Point:
    dx, dy = end[0] - start[0], end[1] - start[1]
    return dx / hypot(dx, dy), dy / hypot(dx, dy)


def _moved(point: Point, heading: Point, length: float) -> Point:
    return point[0] + heading[0] * length, point[1] + heading[1] * length


def _through(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in points)


def _path(name: str, commands: str) -> str:
    return f'<path class="{name}" d="{commands}"/>'


def _circle(name: str, centre: Point, radius: int) -> str:
    return f'<circle class="{name}" cx="{centre[0]:.0f}" cy="{centre[1]:.0f}" r="{radius}"/>'


def _text(name: str, at: Point, words: str) -> str:
    return f'<text class="{name}" x="{at[0]:.0f}" y="{at[1]:.0f}">{words}</text>'
