# The first interpreter that is new enough; or say which: make run PYTHON=python3.12
# It is looked for from /, or pyenv would insist on the one in .python-version, which is there for hosts.
PYTHON ?= $(shell cd / && for name in python3 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; assert sys.version_info >= (3, 11); print(sys.executable)' 2>/dev/null && break; done)
BIN := .venv/bin

.PHONY: run test lint

run: .venv/.installed
	@$(BIN)/peilian

test: .venv/.installed-dev
	$(BIN)/pytest -q -n 2 --dist loadfile

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(if $(PYTHON),,$(error Python 3.11 or newer is needed))
	"$(PYTHON)" -m venv .venv

# Binaries are preferred because the newest av has none for macOS 13, and cannot be built without FFmpeg.
.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --prefer-binary --editable '.[voice,ocr]' </dev/null
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --prefer-binary --editable '.[all,dev]' </dev/null
	@touch $@ .venv/.installed
