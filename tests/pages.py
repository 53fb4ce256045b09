"""Follow a page of the docs as a reader would, in the working folder: `python pages.py PAGE`.

```console            each `$ ` line runs in bash, and must exit with 0, or as `# exits N` says
```console checked    the lines under a command must also be in its output; `...` skips some
```python             runs, and shares its names with the rest of the page
```pycon              the same, as a doctest
```any title="NAME"   is saved under that name
"""

import doctest
import re
import shlex
import signal
import subprocess
import sys
from dataclasses import dataclass
from multiprocessing import parent_process
from pathlib import Path
from textwrap import dedent
from types import ModuleType

FENCE = re.compile(r"^( *)(`{3,})(\w*)([^`\n]*)\n(.*?)^\1\2$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
NEEDS_NO_SHELL = re.compile(r"sudoku-harness [\w .,:=/#%-]+")


@dataclass(frozen=True)
class Block:
    language: str
    attributes: str
    text: str
    line: int


def blocks_of(markdown):
    return [
        Block(found[3], found[4].strip(), dedent(found[5]), markdown.count("\n", 0, found.start(5)))
        for found in FENCE.finditer(markdown)
    ]


def follow(page):
    # The page's functions and classes belong to a __main__, as they would in a reader's session.
    session = sys.modules["__main__"] = ModuleType("__main__")
    sys.path[0] = str(Path.cwd())
    for block in blocks_of(page.read_text("utf-8")):
        if title := re.search(r'title="(.+?)"', block.attributes):
            Path(title[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(title[1]).write_text(block.text, "utf-8")
        elif block.language == "python":
            exec(compile("\n" * block.line + block.text, page, "exec"), vars(session))
        elif block.language == "pycon":
            run_doctest(block, page, vars(session))
        elif block.language == "console":
            parts = COMMAND.split(block.text)[1:]
            for command, shown in zip(parts[::2], parts[1::2]):
                run_command(command, shown if block.attributes == "checked" else "")


def run_doctest(block, page, names):
    test = doctest.DocTestParser().get_doctest(block.text, {}, page.name, str(page), block.line)
    test.globs = names
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS)
    assert not runner.run(test, clear_globs=False).failed, "an example gave another result"


def execute(command):
    """A page that is followed in a fork also forks each command that needs no shell."""
    if parent_process() and NEEDS_NO_SHELL.fullmatch(command):
        from sudoku_harness import cli
        from tests.forked_command import run_forked

        return run_forked(cli.main, shlex.split(command, comments=True)[1:], merged=True)
    return subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def run_command(command, shown):
    done = execute(command)
    print(f"$ {command}\n{done.stdout}")
    stated = re.search(r"# exits (\d+)", command)
    allowed = [int(stated[1])] if stated else [0, 128 + signal.SIGPIPE]
    assert done.returncode in allowed, f"`{command}` exited with {done.returncode}"
    output, position = " ".join(done.stdout.split()), 0
    for part in re.split(r"\n|(?<!\S)\.\.\.(?!\S)", shown):
        part = " ".join(part.split())
        position = output.find(part, position)
        assert position >= 0, f"`{command}` did not print {part!r}"
        position += len(part)


def main():
    follow(Path(sys.argv[1]))


if __name__ == "__main__":
    main()
