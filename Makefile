PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
IN_PARALLEL := --numprocesses $(or $(WORKERS),auto) --maxprocesses 4 --dist loadfile
# Tests write many small files, so those stay in memory where there are 2 GB to spare.
IN_MEMORY := $(shell df -Pk /dev/shm 2>/dev/null | awk 'NR == 2 && $$4 > 2000000 { print "env TMPDIR=/dev/shm" }')
PYTEST := $(IN_MEMORY) $(BIN)/pytest
ON_A_SERVER := database and not (browser or speech or encoder or broker or model or s3 or restart or wording)

# Without cached bytecode, each of the many processes that tests start compiles Mishu again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help install demo chat test test-browser test-broker test-speech test-encoder test-model test-s3 test-postgresql test-mariadb
.PHONY: test-restart lint bench constraints python-version

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /make \1: /p' Makefile

install: $(INSTALLED) ## Install Mishu and its development tools into .venv

demo: install ## Serve the web demo
	$(BIN)/mishu serve --demo $(ARGS)

chat: install ## Chat with the demo in the terminal
	$(BIN)/mishu chat --demo $(ARGS)

test: install ## Run the tests that need no browser and no server
	$(PYTEST) $(IN_PARALLEL) $(ARGS)

test-browser: install ## Run the tests that drive Chromium
	$(PYTEST) $(IN_PARALLEL) -m browser $(ARGS)

test-broker: install ## Run the tests of `mishu worker`, on a throw-away Redis
	$(PYTEST) -m broker $(ARGS)

test-speech: install ## Run the tests that download a tiny Whisper model and listen with it
	$(PYTEST) -m speech $(ARGS)

test-encoder: install ## Run the tests that download the text encoders and read with them
	$(PYTEST) -m encoder $(ARGS)

test-model: install ## Run the tests that ask a tiny real model, on a throw-away Ollama
	bash .ci/with-model $(PYTEST) -m model $(ARGS)

test-s3: install ## Run the tests of files in a bucket, on a throw-away SeaweedFS
	bash .ci/with-s3 $(PYTEST) -m s3 $(ARGS)

test-postgresql: ## Run the tests of stored data, on a throw-away PostgreSQL
test-mariadb: ## The same on a throw-away MariaDB
test-postgresql test-mariadb: test-%: install
	$(IN_MEMORY) bash .ci/with-database $* $(BIN)/pytest $(IN_PARALLEL) -m '$(ON_A_SERVER)' $(ARGS)

test-restart: install ## Run the tests that restart the database server, on both kinds
	bash .ci/with-database postgresql $(BIN)/pytest -m restart $(ARGS)
	bash .ci/with-database mariadb $(BIN)/pytest -m restart $(ARGS)

lint: install ## Check style, types and the lines between packages
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install ## Time whole turns and answers, then time expressions beside other libraries
	$(BIN)/python benchmarks/turns.py
	$(BIN)/python benchmarks/roles.py
	$(BIN)/python benchmarks/answers.py
	$(PIP_INSTALL) --editable '.[bench]'
	$(BIN)/python benchmarks/when.py

constraints: python-version ## Pin the newest versions that pyproject.toml allows
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	build/pins/bin/python -m pip freeze --exclude-editable > build/pins/constraints.txt
	mv build/pins/constraints.txt constraints.txt
	rm -r build/pins

$(INSTALLED): pyproject.toml constraints.txt
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || { $(MAKE) -s python-version && $(PYTHON) -m venv --clear .venv; }
	@echo "Installing into .venv; the first time takes a minute or two"
	$(PIP_INSTALL) --editable '.[dev]'
	$(PIP_INSTALL) --no-deps resemblyzer==0.1.4
	@touch $@

python-version:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Mishu needs Python 3.11 or newer, and $(PYTHON) is $$($(PYTHON) --version 2>&1)." \
			"Name another, as in: make PYTHON=python3.12 demo" >&2; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || { \
		echo "$(PYTHON) cannot make a virtual environment. On Debian or Ubuntu, install python3-venv." >&2; exit 1; }
