PYTHON ?= python3
BIN := .venv/bin
HAS_TOKEN := from bot.host import settings; raise SystemExit(not settings.load().discord_token)

.PHONY: run demo test test-quick test-browser lint bench docs shapes

run: .venv/installed-bot
	@$(BIN)/python -c '$(HAS_TOKEN)' 2>/dev/null || $(MAKE) --silent .venv/installed-demo
	@$(BIN)/orienteer run --or-demo

demo: .venv/installed-demo
	@$(BIN)/orienteer demo

# More processes than a small machine has cores, since many tests mostly wait.
test: .venv/installed-dev
	$(BIN)/pytest -q -n 4 --dist worksteal

test-quick: .venv/installed-dev
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal -m "not slow"

test-browser: .venv/installed-dev .venv/installed-browser-tests
	$(BIN)/pytest -q tests/browser

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks

docs: .venv/installed-dev
	$(BIN)/python -m docs.generate

shapes: .venv/installed-dev
	$(BIN)/python -m tests.test_stored_formats

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Orienteer needs Python 3.11 or newer. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# With the extra of that name. `bot` is none.
.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv ..."
	@$(BIN)/pip install --quiet --constraint constraints.txt --editable ".$(if $(filter-out bot,$*),[$*])"
	@touch $@
