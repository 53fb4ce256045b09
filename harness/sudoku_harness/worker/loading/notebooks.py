"""Read a Jupyter notebook as Python: its code cells in order, without what only IPython knows."""

import ast
import json
import re
import warnings
from dataclasses import dataclass

NOTEBOOK_SUFFIX = ".ipynb"

_CELL_MAGIC = re.compile(r"\s*%%(?P<name>\w+)")
_MAGICS_OF_PYTHON_CELLS = {"time", "capture", "prun"}
_WRITES_MODULE = re.compile(r"\s*%%(?:writefile|file) +(?:-a +)?(\w+)\.py\b")
_IPYTHON_LINE = re.compile(
    r"(?P<indent>\s*)(%time\s+(?P<timed>.+)|([\w, ]+=\s*)?[%!?].*|[\w.]+\?+\s*|pip3? install .*)"
)


@dataclass(frozen=True)
class CodeCell:
    number: int
    """From 1, counting cells of every kind."""
    source: str
    """Its lines keep their numbers."""
    statements: list[ast.stmt]
    error: SyntaxError | None = None
    """Why it has no statements."""
    written_module: str = ""
    """The module as which `%%writefile` saves it."""


def code_cells(notebook: bytes) -> list[CodeCell]:
    """Raise ValueError if it is no notebook."""
    try:
        cells = enumerate(json.loads(notebook)["cells"], 1)
        sources = {n: "".join(cell["source"]) for n, cell in cells if cell["cell_type"] == "code"}
    except (ValueError, KeyError, TypeError):
        raise ValueError("it is not a notebook of format 4; save it again from Jupyter") from None
    return [_parsed(number, source) for number, source in sources.items() if _is_python(source)]


def _is_python(source: str) -> bool:
    magic = _CELL_MAGIC.match(source)
    return (
        not magic or magic["name"] in _MAGICS_OF_PYTHON_CELLS or bool(_WRITES_MODULE.match(source))
    )


def _parsed(number: int, source: str) -> CodeCell:
    """A line is IPython's only if Python refuses it: one inside brackets may begin with `%` too."""
    written = _WRITES_MODULE.match(source)
    # As in IPython, a cell may be indented as a whole.
    first_line = source.lstrip("\n").partition("\n")[0]
    indent = first_line.removesuffix(first_line.lstrip())
    lines = [line.removeprefix(indent) for line in source.split("\n")]
    while True:
        text = "\n".join(lines)
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(text, "cell", "exec", dont_inherit=True)  # Parsing misses some errors.
                statements = ast.parse(text).body
            return CodeCell(number, text, statements, written_module=written[1] if written else "")
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if not (magic := _IPYTHON_LINE.fullmatch(lines[at])):
                return CodeCell(number, text, [], error)
            lines[at] = magic["indent"] + (magic["timed"] or "pass")
