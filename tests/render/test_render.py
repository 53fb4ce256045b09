import csv
import math

import pytest

from sudoku_harness.render.shell import shell_word
from sudoku_harness.render.spreadsheet import csv_text
from sudoku_harness.render.text import duration, printable


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(4.214e-6, "4.21 µs"), (0.038, "38.0 ms"), (0.00099996, "1.00 ms"), (1234.5, "1,230 s")],
)
def test_a_duration_has_three_digits_and_a_human_unit(seconds, text):
    assert duration(seconds) == text


def test_an_unknown_duration_is_a_dash():
    assert duration(math.nan) == "–"


def test_control_characters_are_spelled_out():
    assert printable("é\x1b[2J\r\u202e\nb") == "é\\x1b[2J\\r\\u202e\nb"


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        (r"class\Zoë.py", r"class\Zoë.py"),
        ("a&b.py", '"a&b.py"'),
        ("sat:a=1,b=2", '"sat:a=1,b=2"'),
        ('cmd:"a b.exe"', '"cmd:""a b.exe"""'),
        ("my runs\\", r'"my runs\\"'),
        ("$(ls).py", '"`$(ls).py"'),
        ("", '""'),
    ],
)
def test_a_word_stays_one_word_in_a_windows_shell(word, typed):
    assert shell_word(word, windows=True) == typed


def test_text_stays_text_in_a_spreadsheet_and_numbers_stay_numbers():
    cells = ["=1+1", " @x", "-a", "1" * 81, 'a,"b"', -1.5]
    _, row = csv.reader(csv_text(["header"], [cells]).splitlines())
    assert row == ["'=1+1", "' @x", "'-a", "'" + "1" * 81, 'a,"b"', "-1.5"]


def test_a_csv_with_accents_tells_excel_that_it_is_utf_8():
    assert csv_text(["name"], [["Zoë"]]).encode() == b"\xef\xbb\xbfname\r\nZo\xc3\xab\r\n"
    assert csv_text(["name"], [["Zoe"]]).encode() == b"name\r\nZoe\r\n"
