import numpy as np
import pytest

from sudoku_solvers import BoardError, Geometry


@pytest.mark.parametrize(
    ("size", "box"),
    [(4, (2, 2)), (6, (2, 3)), (8, (2, 4)), (9, (3, 3)), (12, (3, 4)), (24, (4, 6)), (25, (5, 5))],
)
def test_the_default_box_is_the_squarest_that_is_no_taller_than_wide(size, box):
    assert Geometry.of(size).box == box


def test_units_are_rows_then_columns_then_boxes():
    units = Geometry.of(6).units
    assert units[1] == (6, 7, 8, 9, 10, 11)
    assert units[7] == (1, 7, 13, 19, 25, 31)
    assert units[13:15] == ((3, 4, 5, 9, 10, 11), (12, 13, 14, 18, 19, 20))
    assert Geometry.of(6, (3, 2)).units[13] == (2, 3, 8, 9, 14, 15)


@pytest.mark.parametrize(("box", "peers"), [((2, 2), 7), ((3, 2), 12), ((3, 3), 20), ((5, 5), 64)])
def test_each_cell_is_in_three_units_and_its_peers_are_their_other_cells(box, peers):
    geometry = Geometry.of(box[0] * box[1], box)
    for cell, units in enumerate(geometry.units_of):
        assert units == tuple(i for i, unit in enumerate(geometry.units) if cell in unit)
        assert len(geometry.peers[cell]) == peers and cell not in geometry.peers[cell]


def test_names_count_from_one():
    nine = Geometry.of(9)
    assert [nine.cell_name(cell) for cell in (0, 11, 80)] == ["r1c1", "r2c3", "r9c9"]
    assert [nine.unit_name(unit) for unit in (0, 10, 26)] == ["row 1", "column 2", "box 9"]


def test_a_geometry_is_computed_once_however_it_is_asked_for():
    assert Geometry.of(6) is Geometry.of(6, (2, 3)) is Geometry.of(6, [2, 3])


def test_a_box_of_numpy_integers_does_not_overflow():
    assert Geometry.of(22, (np.uint8(11), np.uint8(2))).cells == 484


@pytest.mark.parametrize(
    ("size", "box", "complaint"),
    [
        (3, None, "4 to 25 rows, not 3"),
        (36, None, "4 to 25 rows, not 36"),
        (7, None, "7x7 board cannot be cut into boxes"),
        (9, (2, 3), "boxes of 2x3 do not fit a 9x9 board"),
        (9, (1, 9), "boxes of 1x9 do not fit"),
        (9, (-3, -3), "do not fit"),
        (9, "3x3", "a pair of whole numbers"),
        (9, (2, 4.5), "a pair of whole numbers"),
    ],
)
def test_refuses_a_shape_that_is_no_board(size, box, complaint):
    with pytest.raises(BoardError, match=complaint):
        Geometry.of(size, box)
