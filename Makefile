PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test slow-test lint schema

demo: .venv/demo-installed
	$(BIN)/snakemake --cores all
	@echo "Open results/report.html"

test: .venv/dev-installed
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

slow-test: .venv/dev-installed
	$(BIN)/pytest -m slow

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint

schema: .venv/dev-installed
	$(BIN)/python -m typelens.config.reference config

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/demo-installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable ".[demo]"
	touch $@

.venv/dev-installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable ".[demo,dev]"
	touch $@ .venv/demo-installed
