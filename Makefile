PYTHON ?= python3
BIN := .venv/bin
# Each stamp marks an installation into .venv, with these extras.
CORE := .venv/.core
SERVER := .venv/.server
TOOLS := .venv/.tools
$(SERVER): EXTRAS := [celery,mysql,postgresql,s3]
$(TOOLS): EXTRAS := [dev]
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
IN_PARALLEL := --numprocesses $(or $(WORKERS),auto) --maxprocesses 4 --dist loadfile
# Tests write many small files, so those stay in memory where there are 2 GB to spare.
IN_MEMORY := $(shell df -Pk /dev/shm 2>/dev/null | awk 'NR == 2 && $$4 > 2000000 { print "env TMPDIR=/dev/shm" }')
PYTEST := $(IN_MEMORY) $(BIN)/pytest
ON_A_SERVER := database and not (browser or speech or encoder or broker or model or s3 or restart or wording)

# Without cached bytecode, each of the many processes that tests start compiles Mishu again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help install tools demo chat test test-browser test-broker test-speech test-encoder test-model test-s3 test-postgresql test-mariadb
.PHONY: test-restart lint bench constraints python-version

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /make \1: /p' Makefile

install: $(SERVER) ## Install Mishu into .venv, with the drivers for database servers, Redis and S3

tools: $(TOOLS) ## Install the development tools as well

demo: $(CORE) ## Serve the web demo
	$(BIN)/mishu serve --demo $(ARGS)

chat: $(CORE) ## Chat with the demo in the terminal
	$(BIN)/mishu chat --demo $(ARGS)

test: tools ## Run the tests that need no browser and no server
	$(PYTEST) $(IN_PARALLEL) $(ARGS)

test-browser: tools ## Run the tests that drive Chromium
	$(PYTEST) $(IN_PARALLEL) -m browser $(ARGS)

test-broker: tools ## Run the tests of `mishu worker`, on a throw-away Redis
	$(PYTEST) -m broker $(ARGS)

test-speech: tools ## Run the tests that download a tiny Whisper model and listen with it
	$(PYTEST) -m speech $(ARGS)

test-encoder: tools ## Run the tests that download the text encoders and read with them
	$(PYTEST) -m encoder $(ARGS)

test-model: tools ## Run the tests that ask a tiny real model, on a throw-away Ollama
	bash .ci/with-model $(PYTEST) -m model $(ARGS)

test-s3: tools ## Run the tests of files in a bucket, on a throw-away SeaweedFS
	bash .ci/with-s3 $(PYTEST) -m s3 $(ARGS)

test-postgresql: ## Run the tests of stored data, on a throw-away PostgreSQL
test-mariadb: ## The same on a throw-away MariaDB
test-postgresql test-mariadb: test-%: tools
	$(IN_MEMORY) bash .ci/with-database $* $(BIN)/pytest $(IN_PARALLEL) -m '$(ON_A_SERVER)' $(ARGS)

test-restart: tools ## Run the tests that restart the database server, on both kinds
	bash .ci/with-database postgresql $(BIN)/pytest -m restart $(ARGS)
	bash .ci/with-database mariadb $(BIN)/pytest -m restart $(ARGS)

lint: tools ## Check style, types and the lines between packages
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: tools ## Time whole turns and answers, then time expressions beside other libraries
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

$(CORE) $(SERVER) $(TOOLS): pyproject.toml constraints.txt
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || { $(MAKE) -s python-version && $(PYTHON) -m venv --clear .venv; }
	@echo "Installing into .venv; the first time takes a minute or two"
	$(PIP_INSTALL) --editable '.$(EXTRAS)'
	$(PIP_INSTALL) --no-deps resemblyzer==0.1.4
	@touch $(CORE) $@

python-version:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Mishu needs Python 3.11 or newer, and $(PYTHON) is $$($(PYTHON) --version 2>&1)." \
			"Name another, as in: make PYTHON=python3.12 demo" >&2; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || { \
		echo "$(PYTHON) cannot make a virtual environment. On Debian or Ubuntu, install python3-venv." >&2; exit 1; }
