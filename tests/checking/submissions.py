"""Solvers as students write them, right and wrong.

Each file in styles/ is a right solver with its variants written in. A line that ends in
`# +tag` is there only in that variant, and one that ends in `# -tag` is missing from it.
A submission is named by its style and tags, such as "masks mrv early-false".
"""

import re
import shutil
from itertools import cycle
from pathlib import Path

STYLES = {
    path.stem: path.read_text() for path in sorted(Path(__file__).parent.glob("styles/*.txt"))
}

RULES = {"diagonal": "diagonal", "knight": "latin,anti-knight,non-consecutive"}
"""Of the styles that are not for classic Sudoku."""

HABITS = {"mrv", "backwards", "columns", "descending", "hidden"}
HABITS |= {"erases-late", "rebinds-rows", "never-erases", "static", "writes-late"}
"""Tags that leave a solver right. So does "copy", which fits every style."""

CAUSES = {
    "bit-left-set": "stale-mask",
    "no-bit-cleared": "not-restored",
    "never-restores": "not-restored",
    "shallow-copy": "not-restored",
    "no-copy": "not-restored",
    "one-copy-for-all": "not-restored",
    "no-restore-after-a-wipe-out": "no-undo",
    "restores-the-row": "stale-mask",
    "restores-too-much": "restores-too-much",
    "restores-everything": "restores-too-much",
    "blank-not-put-back": "blank-not-put-back",
    "prunes-lines-only": "unit-check",
    "no-diagonals": "rule-ignored",
    "no-falling-diagonal": "rule-ignored",
    "no-rising-diagonal": "rule-ignored",
    "short-diagonal": "rule-ignored",
    "misses-a-move": "rule-ignored",
    "only-one-below": "rule-ignored",
    "checks-boxes": "other-rules",
    "first-row": "cell-range",
    "row-zero-is-false": "cell-range",
    "column-zero-is-false": "cell-range",
    "box-index": "box-index",
    "box-corner": "box-index",
    "box-transposed": "box-index",
    "complement": "digit-out-of-range",
    "ten": "digit-out-of-range",
    "undo-after-success": "undo-after-success",
    "early-false": "early-return",
    "false-after-one-digit": "early-return",
    "false-in-the-else": "early-return",
    "returns-the-call": "no-backtracking",
    "stops-at-a-dead-end": "no-backtracking",
    "true-at-a-dead-end": "no-backtracking",
    "result-ignored": "result-ignored",
    "never-true": "result-ignored",
    "fall-through": "fall-through",
    "tries-every-blank": "fall-through",
    "compares-ints": "check-never-fails",
    "not-written-back": "no-writes",
    "skips-a-position": "unit-check",
    "checks-eight": "unit-check",
    "small-box": "unit-check",
    "no-box-check": "unit-check",
    "no-column-check": "unit-check",
    "box-not-marked": "unit-check",
    "last-clue-unseen": "unit-check",
    "undo-wipes-the-mask": "restores-too-much",
    "singles-only": "no-guessing",
    "singles-forever": "no-guessing",
    "solved-board": "solved-board",
    "state": "state",
    "clue-overwritten": "clue-not-skipped",
    "clue-erased": "clue-not-skipped",
    "ints": "ints",
    "no-nine": "digit-range",
    "last-row": "cell-range",
    "last-cell": "cell-range",
    "last-blank": "cell-range",
    "no-undo": "no-undo",
    "shallow-snapshot": "no-undo",
    "singles-not-undone": "no-undo",
    # These look like one of the above from some angle, and are none of them.
    "diagonal-everywhere": None,
    "wraps-around": None,
    "knows-one-puzzle": None,
    "misses-a-contradiction": None,
    "own-domain-narrowed": None,
    "erases-elsewhere": None,
    "guesses-only-late": None,
    "off-by-one": None,
    "one-pass": None,
    "retries-the-same": None,
    "step-budget": None,
    "two-guesses": None,
    "writes-the-bit": None,
    "writes-transposed": None,
}
"""For each bug, the cause to name."""

VAGUER = {
    "restores-too-much": "unit-check",
    "stale-mask": "not-restored",
    "early-return": "no-backtracking",
    "no-undo": "no-backtracking",
    "result-ignored": "no-writes",
    "undo-after-success": "no-writes",
}
"""What may be said instead, where less can be seen: its advice allows for the true cause."""

_TAGS = re.compile(r" +# ([+-].*)")


def source(name):
    style, *tags = name.split()
    assert set(tags) <= tags_of(style) | {"copy"}, name
    lines = []
    for line in STYLES[style].splitlines():
        code, *marks = _TAGS.split(line)
        marks = "".join(marks).split()
        wanted = {mark[1:] for mark in marks if mark[0] == "+"}
        if (wanted & set(tags) or not wanted) and not any(f"-{tag}" in marks for tag in tags):
            lines.append(code)
    text = "\n".join(lines) + "\n"
    return _on_a_copy(text) if "copy" in tags else text


def _on_a_copy(text):
    """Rename the entry point, and put in its place one that solves a copy and writes it back."""
    entry = re.search(r"( *)def (solve\w*)\(((?:self, )?\w+)", text)
    indent, name, board = entry[1], entry[2], entry[3].split()[-1]
    wrapper = [
        f"def {name}({entry[3]}):",
        f"    work = __import__('copy').deepcopy({board})",
        f"    {'self.' if indent else ''}search_in(work{'' if indent else ', None'})",
        f"    for r, c in itertools.product(range(9), repeat=2): {board}[r][c] = work[r][c]",
    ]
    inner = text.replace(f"{name}(", "inner(")
    if not indent:  # With a second parameter, only the wrapper can be taken for the entry point.
        inner += "\nsearch_in = lambda board, _: inner(board)\n"
    else:
        inner = inner.replace("def inner(", "def search_in(")
    return inner + "\n" + "".join(f"{indent}{line}\n" for line in wrapper)


def faulty(name):
    """Copy a solver from faulty/ to the working folder, and return its file's name."""
    return shutil.copy(Path(__file__).parent / "faulty" / f"{name}.txt", f"{name}.py")


def rules_of(name):
    return RULES.get(name.split()[0])


def tags_of(style):
    marks = " ".join(_TAGS.findall(STYLES[style])).split()
    return {mark[1:] for mark in marks}


def every_submission():
    """Each style with each of its habits, both right and with each of its bugs."""
    for style in STYLES:
        tags = tags_of(style)
        for habit in ["", "copy", *sorted(tags & HABITS)]:
            for bug in ["", *sorted(tags - HABITS)]:
                yield " ".join(filter(None, (style, habit, bug)))


def one_for_each_bug(preferring):
    """Each bug of each style once. The habits take turns, unless a preferred name has that bug."""
    names = []
    for style in STYLES:
        habits = cycle(["", "copy", *sorted(tags_of(style) & HABITS)])
        for bug in sorted(tags_of(style) - HABITS):
            same = [name for name in preferring if (name.split()[0], bug_of(name)) == (style, bug)]
            names += same or [" ".join(filter(None, (style, next(habits), bug)))]
    return names


def bug_of(name):
    return last if (last := name.split()[-1]) in CAUSES else None


def false_causes(name, mistakes):
    cause = CAUSES.get(bug_of(name))
    return set(mistakes) - {cause, VAGUER.get(cause)}


def write(folder, names):
    folder.mkdir(exist_ok=True)
    for name in names:
        (folder / f"{name}.py").write_text(source(name))
    return folder
