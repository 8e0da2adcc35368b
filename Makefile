PYTHON ?= python3
BIN := .venv/bin
BENCHMARKS ?= editor features busy_server growth command_line library agent_loop claims_live claims_accuracy

.PHONY: demo test lint bench

demo: .venv/installed
	@# Status 1 means findings, which is what the example is for.
	@cd examples/ponds && ../../$(BIN)/multilo-ls check || test $$? -eq 1
	@cat examples/next-steps.txt

test: lint
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# About 40 minutes. It needs the real files in ../shared/data, and times panache and marksman if they are on the PATH.
bench: .venv/installed-for-tests
	$(BIN)/python -m compileall -q multilo_ls
	for name in $(BENCHMARKS); do echo "\n## $$name"; $(BIN)/python -m benchmarks.$$name || exit; done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	@echo "Installing into .venv, which takes about a minute."
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/installed-for-tests: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[test]'
	@touch $@ .venv/installed
