PYTHON ?= $(shell command -v python3.11 || command -v python3)
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python scripts/uv_pip.py install --quiet --python $(BIN)/python --compile-bytecode
PINNED := --constraint constraints.txt
EXTRAS := cpu,train,torchserve,eval,plot
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

# The tests start hundreds of processes, and each would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo serve test test-lowest at-lowest lint format programs

demo: $(VENV)/serving.installed
	@$(BIN)/python scripts/demo.py

serve: $(VENV)/serving.installed
	$(BIN)/phrasemill serve

test:
	@$(MAKE) --no-print-directory --jobs 2 programs lint
	$(PYTEST) $(TESTS)
	@$(BIN)/uv cache clean --quiet phrasemill

test-lowest: programs
	@$(MAKE) --no-print-directory at-lowest VENV=$(VENV)-lowest

# Only what users install is lowered. The tools that test it stay as they are pinned.
at-lowest: $(VENV)/dev.installed
	$(INSTALL) --resolution lowest-direct --upgrade --editable ".[$(EXTRAS)]"
	$(PYTEST) $(TESTS)

lint: $(VENV)/dev.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/generate_messages.py --check

format: $(VENV)/dev.installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

programs:
	@sh scripts/install_programs.sh

$(BIN)/uv:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet $(PINNED) uv

$(VENV)/serving.installed: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) $(PINNED) --editable ".[cpu]"
	@touch $@

$(VENV)/dev.installed: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) $(PINNED) --editable ".[$(EXTRAS),dev]"
	@touch $@
