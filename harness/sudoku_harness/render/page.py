"""Self-contained HTML pages, from templates that lie beside the code that fills them."""

from functools import cache
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup

from sudoku_harness.render.board import draw_board, rule_notes
from sudoku_harness.render.table import Table
from sudoku_harness.render.text import duration, printable
from sudoku_harness.wording import plural

if TYPE_CHECKING:
    from jinja2 import Environment

_PACKAGE = Path(__file__).parent.parent


def render_page(template: str, **context: object) -> str:
    """Fill a template, named by its path in the package. Everything put into it is escaped."""
    return _environment().get_template(template).render(context)


def table_page(table: Table) -> str:
    return render_page("render/web/table_page.html", table=table)


def framed(page: str, height: int = 720) -> str:
    """A page for a notebook's output cell, with its scripts and styles kept to itself."""
    return (
        f'<iframe srcdoc="{escape(page)}" sandbox="allow-scripts allow-downloads" '
        f'style="width:100%;height:{height}px;border:0"></iframe>'
    )


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined  # Most runs make no page.

    environment = Environment(
        loader=FileSystemLoader(_PACKAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["inline"] = lambda path: Markup((_PACKAGE / path).read_text("utf-8"))
    environment.globals.update(draw_board=draw_board, rule_notes=rule_notes)
    environment.filters.update(duration=duration, plural=plural, printable=printable)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment
