"""Boards in the terminal and on a page: every rule is drawn, or else said."""

from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from sudoku_harness import render
from sudoku_harness.render.board import draw_board, rule_notes
from sudoku_harness.render.grid import draw_grid, grid_notes
from sudoku_harness.render.picture import Picture
from sudoku_solvers import Marking, Rules
from sudoku_solvers.rules.definitions import KINDS, NAMED_RULES

EMPTY = "." * 16


def lines(text, rules):
    return draw_grid(text, rules).plain.splitlines()


def test_a_grid_is_framed_by_its_own_boxes():
    grid = lines("123456" + "." * 30, Rules.of(6, box=(3, 2)))
    assert grid[:2] == ["┌─────┬─────┬─────┐", "│ 1 2 │ 3 4 │ 5 6 │"]
    assert [line[0] for line in grid] == list("┌│││├│││└")


def test_a_latin_square_has_no_boxes():
    assert lines("1234" + EMPTY[4:], Rules.of(4, "latin"))[1:3] == ["│ 1 2 3 4 │", "│ . . . . │"]


def test_the_terminal_shows_regions_and_the_cages_that_cross_them():
    cages = [Marking("cage", (2, 3), 7), Marking("cage", (8, 9), 3)]
    rules = Rules.of(4, regions="AAABACBBCCDBCDDD", markings=cages)
    assert lines("12" + EMPTY[2:], rules) == [
        "┏━━━━━━━┯7━━┳━━━┓",
        "┃ 1   2 │ . ╏ . ┃",
        "┃   ┏━━━╈━━━┹───┨",
        "┃ . ┃ . ┃ .   . ┃",
        "┣3━━┹───╊━━━┓   ┃",
        "┃ .   . ┃ . ┃ . ┃",
        "┠───┲━━━┛   ┗━━━┫",
        "┃ . ┃ .   .   . ┃",
        "┗━━━┻━━━━━━━━━━━┛",
    ]


@pytest.mark.parametrize("name", NAMED_RULES)
def test_every_named_rule_has_its_own_sentence(name):
    (note,) = rule_notes(Rules.of(9, name))
    assert not note.startswith("The rule")


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_marking_is_drawn_on_neighbours_and_shown_on_distant_cells(kind):
    number = {KINDS[kind].number: 3} if KINDS[kind].number else {}
    near, far = (Rules.of(4, markings=[Marking(kind, c, **number)]) for c in ((0, 1), (0, 15)))
    assert not Picture.of(near).undrawn
    assert draw_board(near) != draw_board(Rules.of(4))
    assert "r1c1 r4c4" in rule_notes(far)[-1]


def test_what_cannot_be_drawn_is_said():
    markings = [
        Marking("cage", (0, 1), 3),
        Marking("cage", (1, 2), 5),
        Marking("whisper", (4, 5), gap=2),
        Marking("whisper", (8, 9), gap=3),
        Marking("arrow", (12, 13, 14)),
    ]
    rules = Rules.of(4, markings=markings)
    assert rule_notes(rules)[-2:] == [
        "Cage r1c2 r1c3: the digits differ and the digits add up to 5.",
        "Whisper line r3c1 r3c2: neighbours must differ by at least 3.",
    ]
    assert grid_notes(rules)[-1] == "Arrow r4c1 r4c2 r4c3: the others add up to r4c1."
    split = Rules.of(4, regions="AABBCCDDAABBCCDD")
    assert rule_notes(split)[0] == "Group r1c1 r1c2 r3c1 r3c2: the digits differ."


def test_the_outline_of_a_cage_holds_the_centres_of_its_cells_and_no_others(page):
    style = (Path(render.__file__).parent / "web/board.css").read_text("utf-8")
    inside = """() => [...Array(81).keys()].filter((cell) => {
        const centre = new DOMPoint(cell % 9 * 100 + 50, Math.floor(cell / 9) * 100 + 50);
        return [...document.querySelectorAll(".cage")].some((path) => path.isPointInFill(centre));
    })"""
    square = [row * 9 + col for row in range(3) for col in range(3)]

    @given(st.sets(st.sampled_from([*square, 3, 12, 27]), min_size=1, max_size=9))
    @example({*square} - {10})
    def holds(cells):
        rules = Rules.of(9, markings=[Marking("different", tuple(cells))])
        page.set_content(f"<style>{style}</style>{draw_board(rules)}")
        assert page.evaluate(inside) == (sorted(cells) if Picture.of(rules).cages else [])

    holds()


def test_symbols_stay_text():
    assert '<span class="digit">&lt;</span>' in draw_board(Rules.of(4), "<" + EMPTY[1:])
