PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Generating the interfaces takes a minute, so the package is installed again only when one of these changes.
BUILD_INPUTS := setup.py pyproject.toml requirements.txt requirements-test.txt CMakeLists.txt package.xml $(wildcard msg/* srv/* scripts/*)

# A ROS that is sourced in this shell must not mix with the wheels in the environment.
unexport PYTHONPATH AMENT_PREFIX_PATH CMAKE_PREFIX_PATH ROS_DISTRO RMW_IMPLEMENTATION _ROS_WHEELS_BOOTSTRAP_COMPLETE

.PHONY: demo test lint extras bench reference

demo: $(VENV)/.installed
	$(BIN)/grounded-lang demo

test: $(VENV)/.installed
	$(BIN)/pytest $(PYTEST_ARGS)

lint: $(VENV)/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Open3D, PyTorch, Transformers and ONNX Runtime. Without them, their tests skip.
extras: $(VENV)/.installed
	$(BIN)/pip install --quiet -r requirements-clouds.txt -r requirements-pretrained.txt -r requirements-prior.txt

bench: extras
	$(BIN)/python -m benchmarks $(BENCH_ARGS)

# Writes config/grounded_lang.yaml and docs/parameters.md from the settings in the code.
reference: $(VENV)/.installed
	$(BIN)/python docs/reference.py

$(VENV)/.installed: $(BUILD_INPUTS)
	$(PYTHON) -m venv $(VENV)
	@echo "Installing into $(VENV) and building the ROS interfaces. This takes a few minutes, once."
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
