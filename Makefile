PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test test-slow lint example

run: .venv/.has-package
	$(BIN)/casino-sim run scenarios/1890s.yaml

# With the hash seed fixed, plug-ins run in the tests' own process, which is quicker.
test: .venv/.has-dev
	PYTHONHASHSEED=6640 $(BIN)/pytest -n 2

# A browser, a Dask cluster on loopback, fresh installs, and checks that need many seasons.
test-slow: .venv/.has-dev .venv/node_modules/axe-core
	$(BIN)/pytest -m slow -n 2

lint: .venv/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# The committed report that the README shows.
example: .venv/.has-package
	$(BIN)/casino-sim run scenarios/1890s.yaml --out reports/example

# The browser tests check the pages with it.
.venv/node_modules/axe-core: | $(BIN)/pip
	npm install --silent --no-save --prefix .venv axe-core@4

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.has-package: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.has-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/.has-package
