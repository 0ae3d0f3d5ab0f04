# Each target does its own set-up in .venv, once.

PYTHON ?= python3
# The tests hold our ONNX graphs to sentence-transformers, which needs torch. On Linux, pip's usual build of it brings
# gigabytes of CUDA: give an index of CPU builds as TORCH_INDEX to be spared those.
TORCH ?= torch==2.13.0
TORCH_INDEX ?=

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
DEMO := examples/demo

.PHONY: demo test lint
.NOTPARALLEL:

# `check` exits 1 here, since the example is wrong on purpose. Only 2 is an error.
demo: .venv/made-demo
	$(BIN)/veridic check $(DEMO)/answer.md --sources $(DEMO)/sources --rules $(DEMO)/rules.yaml || test $$? -eq 1

test: .venv/made-models .venv/made-dev
	$(BIN)/pytest $(PYTEST_ARGS)

lint: .venv/made-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/made-core: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Veridic needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	@touch $@

.venv/made-models: .venv/made-core models/catalogue.yaml
	$(BIN)/veridic models pull
	@touch $@

# llama.cpp is compiled only if there is a model for it to run, and the demo can do without it.
.venv/made-demo: .venv/made-models
	@if $(BIN)/veridic models list | grep -q '^ *gguf .* ready$$'; then \
		$(MAKE) .venv/made-gguf || echo "llama.cpp did not compile, so checks run without Qwen." >&2; \
	fi
	@touch $@

.venv/made-gguf: .venv/made-core
	@echo "Installing llama-cpp-python. The first time, it compiles for several minutes and needs a C++ compiler."
	CMAKE_ARGS="-DLLAVA_BUILD=OFF $(CMAKE_ARGS)" $(INSTALL) --editable '.[gguf]'
	@touch $@

.venv/made-dev: .venv/made-gguf
	$(INSTALL) $(if $(TORCH_INDEX),--index-url '$(TORCH_INDEX)') '$(TORCH)'
	$(INSTALL) --editable '.[dev,dask,langchain,embedders]'
	@touch $@
