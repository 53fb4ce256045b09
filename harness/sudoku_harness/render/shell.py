"""Words of a command that the user may paste into a shell."""

import os
import re
import shlex
import subprocess


def shell_word(word: str) -> str:
    """One word for the shell. What cannot be shown as it is gets spelled out, byte by byte."""
    if os.name == "nt":
        return subprocess.list2cmdline([word])
    if word.isprintable():
        return shlex.quote(word)
    escaped = re.sub(rb"[^\w./ -]", lambda byte: rb"\x%02x" % ord(byte[0]), os.fsencode(word))
    return f"$'{escaped.decode()}'"
