"""How `make docs` builds these pages as a site."""

import re
from importlib.metadata import version as installed_version

project = "sudoku-harness"
release = installed_version(project)
html_title = f"{project} {release}"
html_theme = "furo"
html_show_copyright = False
html_copy_source = False
html_static_path = ["static"]
html_css_files = ["site.css"]

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx_click"]
myst_heading_anchors = 4
highlight_language = "text"
default_role = "code"
add_module_names = False
autodoc_class_signature = "separated"
autodoc_default_options = {"exclude-members": "__init__, __new__"}
autodoc_member_order = "bysource"
python_maximum_signature_line_length = 80

_NAMED_FILE = re.compile(r'^```(\w+) title="(.+)"$', re.MULTILINE)


def show_file_names(app, page, source):
    """A block that the reader is to save has the file's name as its title."""
    source[0] = _NAMED_FILE.sub(r"```{code-block} \1\n:caption: \2\n", source[0])


def setup(app):
    app.connect("source-read", show_file_names)
