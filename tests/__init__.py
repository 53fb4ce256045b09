"""A regular package, so that it goes before the `tests` that pychoco installs."""
