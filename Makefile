PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
# One more than the cores, because a browser's test spends much of its time waiting.
WORKERS = $(shell $(PYTHON) -c 'import os; print(min(os.cpu_count() + 1, 4))')
PYTEST = $(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal
# The tests start many processes, and each would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-thorough bench lint format

run: .venv/run.stamp
	$(BIN)/python manage.py serve --port $(PORT) $(ARGS)

test: .venv/dev.stamp
	$(PYTEST) -m "not thorough" $(ARGS)

test-thorough: .venv/dev.stamp
	$(PYTEST) -m thorough $(ARGS)

bench: .venv/dev.stamp
	$(BIN)/python -m tests.bench $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/dev.stamp
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

.venv/run.stamp: requirements.txt
	@$(PYTHON) -c '$(NEW_ENOUGH)' || { echo "Bandolier needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12" >&2; exit 1; }
	@$(BIN)/python -c '$(NEW_ENOUGH)' 2>/dev/null || rm -rf .venv
	@[ -x $(BIN)/pip ] || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@

.venv/dev.stamp: requirements-dev.txt .venv/run.stamp
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@
