PYTHON ?= python3
SCRIPTS := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN := .venv/$(SCRIPTS)
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock
# Many tests wait for a process, so three at a time keep two cores busy.
PARALLEL := -n 3 --dist loadfile
OLDEST := .venv/oldest

# Each of these files records that something is installed.
PRODUCT := .venv/.product
DEV := .venv/.dev
DOCS := .venv/.docs

.PHONY: compare test test-quick test-oldest test-windows test-arm lint docs bench lock

compare: $(PRODUCT)
	@$(BIN)/sudoku-harness compare

test: $(DEV)
	$(BIN)/python -m tests.compile_kernels
	$(BIN)/pytest $(PARALLEL)

test-quick: $(DEV)
	$(BIN)/pytest $(PARALLEL) -m quick

# The tests, on the lowest versions that pyproject.toml allows. Needs uv.
test-oldest:
	uv venv --quiet --clear --seed --python $(PYTHON) $(OLDEST)
	uv pip install --quiet --python $(OLDEST) --resolution lowest-direct \
		--editable '.[cluster,cpmpy]' --group dev
	$(OLDEST)/$(SCRIPTS)/pytest $(PARALLEL)

# Needs Wine and micromamba.
test-windows: $(DEV)
	tools/wine.sh -m pytest tests/runner tests/worker tests/cli tests/solving

# Needs qemu and micromamba.
test-arm: $(PRODUCT)
	tools/arm.sh -m pytest tests/test_same_everywhere.py

lint: $(DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports
	$(BIN)/deptry solvers harness

# A warning, such as that of a broken link, is an error.
docs: $(DOCS)
	$(BIN)/sphinx-build --quiet --fresh-env --fail-on-warning docs site
	@echo "The manual: site/index.html"

bench: $(DEV)
	$(BIN)/pytest benchmarks

# Needs uv.
lock:
	uv pip compile pyproject.toml --all-extras --group dev --group docs --universal \
		--python-version 3.11 --no-header --no-annotate --quiet --output-file requirements.lock

$(PRODUCT): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: try make PYTHON=python3.11")'
	@echo "Installing into .venv; this takes a minute or two." >&2
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet 'pip>=25.1'
	$(INSTALL) --editable .
	$(BIN)/python -m compileall -q solvers harness
	@touch $@

$(DEV): $(PRODUCT)
	$(INSTALL) --editable '.[cluster,cpmpy]' --group dev
	@touch $@

$(DOCS): $(PRODUCT)
	$(INSTALL) --group docs
	@touch $@
