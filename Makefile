PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
READY := .venv/.ready
OLDEST := .venv/oldest

.PHONY: compare test test-oldest test-windows lint bench lock

compare: $(READY)
	@$(BIN)/sudoku-harness compare

test: $(READY)
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile

# The tests, on the lowest versions that pyproject.toml allows. Needs uv.
test-oldest:
	uv venv --quiet --clear --seed --python $(PYTHON) $(OLDEST)
	uv pip install --quiet --python $(OLDEST) --resolution lowest-direct --editable '.[cluster,cpmpy,dev]'
	$(BIN:.venv/%=$(OLDEST)/%)/pytest -n auto --maxprocesses 4 --dist loadfile

# Needs Wine and micromamba.
test-windows: $(READY)
	tools/wine.sh -m pytest tests/runner tests/worker tests/cli tests/solving

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/pytest benchmarks

# Needs uv.
lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock

$(READY): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: try make PYTHON=python3.11")'
	@echo "Installing into .venv; this takes a minute or two." >&2
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.lock --editable .
	$(BIN)/python -m compileall -q solvers harness
	@touch $@
