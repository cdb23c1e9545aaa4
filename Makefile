PYTHON ?= python3
BIN = .venv/bin
BIOME = npx --yes @biomejs/biome@2.6.12

.PHONY: serve test check messages pictures

serve: .venv/installed
	$(BIN)/dominoes serve $(ARGS)

test: .venv/installed-test
	$(BIN)/python -m tests.chromium
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

check: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIOME) ci --error-on-warnings --assist-enabled=false
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/dominoes makemigrations --check --dry-run
	$(BIN)/python scripts/catalogues.py check

messages: .venv/installed-test
	$(BIN)/python scripts/catalogues.py update

pictures: .venv/installed-test
	$(BIN)/python -m tests.chromium
	$(BIN)/pytest scripts/pictures.py

# Installing compiles the catalogues.
.venv/installed: pyproject.toml $(wildcard locale/*/*/*.po) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv
