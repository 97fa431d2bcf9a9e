# Each target does its own set-up, into .venv.
PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: up test lint install lock lineage reference

up: install
	@echo 'To use the vedette command in another terminal: source $(BIN)/activate'
	@$(BIN)/vedette up

test: install
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

# mypy and import-linter do not follow the mapping of folders to vedette.*, so they read a tree of links.
lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build/tree && mkdir -p build/tree
	for folder in vedette assets evaluators pipelines; do \
	  target=build/tree/vedette/$${folder#vedette}; \
	  for file in $$(cd $$folder && find . -name '*.py'); do \
	    mkdir -p $$target/$$(dirname $$file) && ln -s "$(CURDIR)/$$folder/$$file" $$target/$$file; \
	  done; \
	done
	cd build/tree && ../../$(BIN)/mypy --config-file ../../pyproject.toml --cache-dir ../../.mypy_cache vedette
	cd build/tree && ../../$(BIN)/lint-imports --no-logo ../../pyproject.toml --no-cache

# An editable install has no bytecode, and where Python may not write any, each start would compile the source again.
install: .venv/.installed vedette.yaml
	@$(BIN)/python -m compileall -q vedette assets evaluators pipelines

lock: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header --no-annotate \
	  pyproject.toml --output-file requirements.txt

lineage: install
	$(BIN)/python -c 'from vedette.analytics.dbt import write_packaged_lineage as write; write()'

reference: install
	$(BIN)/python -m docs.generate

vedette.yaml: | .venv/.installed
	$(BIN)/vedette init

.venv/.installed: pyproject.toml requirements.txt | $(BIN)/uv
	$(BIN)/uv pip sync --python $(BIN)/python --compile-bytecode requirements.txt
	$(BIN)/uv pip install --python $(BIN)/python --no-deps --editable .
	touch $@

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 14) else \
	  "Vedette needs Python 3.11 to 3.13. Name one, such as: make up PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check "$$(grep '^uv==' requirements.txt)"
