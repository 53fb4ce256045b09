"""Alphabets of large boards."""

import pytest

from sudoku_harness import InputError, solve
from tests.puzzles.forms import pattern, read, rows_of, table, thinned

GRID = pattern(4, 4)
PUZZLE = thinned(GRID)
ONE_TO_G = "123456789ABCDEFG"


def spelled(text, alphabet, blank="."):
    return text.translate(str.maketrans("." + ONE_TO_G, blank + alphabet))


@pytest.mark.parametrize("alphabet", [ONE_TO_G, "0123456789ABCDEF", "ABCDEFGHIJKLMNOP"])
@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("between", ["", "\n"])
def test_an_answer_is_written_in_the_alphabet_of_its_puzzle(alphabet, case, between):
    text = spelled(PUZZLE, case(alphabet))
    assert read(between.join(rows_of(text))) == [PUZZLE]
    nearly_full = spelled("." + GRID[1:], case(alphabet))
    assert str(solve(between.join(rows_of(nearly_full)))) == spelled(GRID, case(alphabet))


def test_numbers_are_written_back_as_one_character():
    assert str(solve(table("." + GRID[1:]))) == GRID


def test_zero_is_a_blank_where_g_appears():
    assert read(PUZZLE.replace(".", "0")) == [PUZZLE]


def test_zero_is_a_value_in_a_full_grid():
    assert read(spelled(GRID, "0123456789ABCDEF")) == [GRID]


def test_zero_is_a_blank_among_numbers():
    assert read(table(PUZZLE.replace("G", "."))) == [PUZZLE.replace("G", ".")]


def test_a_zero_that_could_be_either_is_refused_with_the_choices():
    text = PUZZLE.replace("G", ".").replace(".", "0")
    [fault] = read(text)
    assert "--alphabet 0-F" in fault
    assert "--alphabet 1-G" in fault
    assert read(text, alphabet="1-G") == [PUZZLE.replace("G", ".")]
    assert "." not in read(text, alphabet="0-f")[0]


def test_a_puzzle_that_shows_neither_end_follows_the_one_before():
    puzzles = [PUZZLE, PUZZLE.replace("1", ".")]
    assert read("\n".join(spelled(text, "0123456789ABCDEF") for text in puzzles)) == puzzles


def test_any_letters_may_be_named_as_the_alphabet():
    assert str(solve("d.o..ow...d..d..", alphabet="WORD")) in (
        "dworrowdwrdoodrw",
        "dworrowdordwwdro",
    )


@pytest.mark.parametrize("alphabet", ["", "G-1", "1-7", "1123", "12.4"])
def test_a_bad_alphabet_is_refused(alphabet):
    with pytest.raises(InputError, match="an alphabet is"):
        read(PUZZLE, alphabet=alphabet)
