"""Commands that a user can paste into the shell of this system."""

import os
import re
import shlex


def shell_word(word: str, windows: bool = os.name == "nt") -> str:
    return _windows_word(word) if windows else _posix_word(word)


def _posix_word(word: str) -> str:
    """What cannot be shown as it is gets spelled out, byte by byte."""
    if word.isprintable():
        return shlex.quote(word)
    escaped = re.sub(rb"[^\w./ -]", lambda byte: rb"\x%02x" % ord(byte[0]), os.fsencode(word))
    return f"$'{escaped.decode()}'"


def _windows_word(word: str) -> str:
    """Double quotes suit both PowerShell and cmd.

    Within them, PowerShell still acts on $, ` and curly quotes, and the two have no escape in
    common. Those get PowerShell's, with which cmd finds no such file, and runs nothing.
    """
    if re.fullmatch(r"[\w./\\:=+-]+", word):
        return word
    word = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word)  # Else they would escape the quote after them.
    return '"' + re.sub(r"[$`“”„]", r"`\g<0>", word).replace('"', '""') + '"'
