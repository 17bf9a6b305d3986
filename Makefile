PYTHON ?= python3
BIN := .venv/bin
export PYTHON

.PHONY: run phone try-phone test lint bench pictures packages-phone packages-run packages-test packages-lint

run: packages-run .venv/run.stamp
	$(BIN)/scorekeeper serve

phone: packages-phone .venv/phone.stamp node_modules/npm.stamp
	$(BIN)/python -m phone.build

try-phone: phone
	$(BIN)/python -m http.server 8019 --bind 127.0.0.1 --directory build/phone

# Browser tests often wait, so two cores need more than two workers. tests/speed.py shares the tests
# out. Bytecode is kept, so that each server that a test starts need not compile it.
test: packages-test packages-phone .venv/develop.stamp node_modules/npm.stamp
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 4 --dist loadgroup

lint: packages-lint .venv/develop.stamp node_modules/npm.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings

bench: packages-test .venv/develop.stamp phone
	$(BIN)/python -m benchmarks

pictures: packages-test .venv/develop.stamp
	$(BIN)/python -m scripts.screenshots
	$(BIN)/python -m scripts.make_sheets

packages-run packages-phone packages-test packages-lint: packages-%:
	@scripts/system_packages.sh $*

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e .
	touch $@

.venv/phone.stamp: .venv/run.stamp
	$(BIN)/pip install -q -c constraints.txt packaging
	touch $@

.venv/develop.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e ".[postgres,test,lint]"
	touch $@

node_modules/npm.stamp: package-lock.json
	npm ci --silent
	touch $@
