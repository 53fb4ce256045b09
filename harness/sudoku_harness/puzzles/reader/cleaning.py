"""Take from a line what word processors, forums, terminals and programs have put on it."""

import re
import unicodedata

HTML_TAG = r"</?(?:html|body|pre|code|tt|br|b|i|p)\b[^<>]{0,80}>"

_TYPOGRAPHY = str.maketrans("·•∙□–−“”‘’\ufeff\u200b\x1a", "....--\"\"''   ")
_MARKUP = re.compile(
    rf"\[/?(?:code|quote|pre)\b[^\]]{{0,80}}\]|{HTML_TAG}|\x1b\[[\d;]*m|^(?:>\s)+", re.IGNORECASE
)
_FLOAT = re.compile(r"\d\.\d0*e\+0[01]|\d\d?\.0*")
_FLOATS = re.compile(rf"[\s\[]*(?:(?:{_FLOAT.pattern})(?:[\s,\]]+|$)){{4,}}")
_ROW_LABEL = re.compile(
    r"""\s*(?: (?:row\s*|r)\d\d?[:.)]?\s       # Row 1: 530070000
             | (?:\d\d?[.)]|-)\s(?=\S{6,}\s*$) # 1. 530070000
             | [a-z_]\w*\s*=\s*(?=["'\[])      # grid = "530070000
             | \w+[,;](?="[^",;]+$)            # 17,"530070000
           )""",
    re.IGNORECASE | re.VERBOSE,
)


def plain_characters(line: str) -> str:
    return line if line.isascii() else unicodedata.normalize("NFKC", line).translate(_TYPOGRAPHY)


def without_markup(line: str) -> str:
    line = _MARKUP.sub("", line)
    if _FLOATS.fullmatch(line):  # As NumPy prints and saves them: 5. or 5.000e+00.
        return _FLOAT.sub(lambda number: f"{float(number[0]):g}", line)
    return line


def without_label(row: str) -> str:
    label = _ROW_LABEL.match(row)
    return row[label.end() :] if label else row
