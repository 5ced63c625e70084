PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: demo serve test lint format programs
.NOTPARALLEL:

demo: .venv/serving.installed
	@$(BIN)/python scripts/demo.py

serve: .venv/serving.installed
	$(BIN)/phrasemill serve

test: programs lint
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/dev.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/generate_messages.py --check

format: .venv/dev.installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

programs:
	@sh scripts/install_programs.sh

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/serving.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) ".[cpu]"
	@touch $@

.venv/dev.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) ".[cpu,train,torchserve,eval,plot,dev]"
	@touch $@
