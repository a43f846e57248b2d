# Unit tests (tests/unit/test_*.c), end-to-end tests (tests/e2e/test_*.py) and lint.

.PHONY: test test-programs lint format

UNIT_TESTS = $(patsubst %.c,$(OUT)/%,$(wildcard tests/unit/test_*.c))
SUPPORT = $(OUT)/libsupport.a

$(SUPPORT): $(call objects,$(wildcard tests/support/*.c))
	@rm -f $@ && $(AR) rcsT $@ $^

# A test adds what it alone needs to TEST_LIBRARIES, in a .mk file beside it.
$(OUT)/tests/unit/%: $(OUT)/objects/tests/unit/%.o $(SUPPORT) $(CORE)
	@mkdir -p $(@D) && echo "  link $@"
	@$(LINK) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(TEST_LIBRARIES) $(LIBRARIES) -lcmocka

test-programs: $(OUT)/vitrine $(UNIT_TESTS)

# TEST_NEEDS lists the programs that end-to-end tests run besides build/check/vitrine.
test:
	@$(SETUP) build test
	@$(SUBMAKE) FLAVOUR=check test-programs
	@$(SUBMAKE) all $(TEST_NEEDS)
	@$(PYTHON) tests/run.py

# `make lint FILES="..."` and `make format FILES="..."` take just those files.
FILES = $(shell find .ci assets board src systemd tests -type f 2>/dev/null | sort)
C_FILES = $(filter %.c %.h %.cpp,$(FILES))
SHELL_FILES = $(filter %.sh .ci/run,$(FILES))
PYTHON_FILES = $(filter %.py,$(FILES))
PYTHON_TOOLS = $(strip $(foreach file,$(PYTHON_FILES),\
	$(if $(filter tests/e2e/% test_%,$(file) $(notdir $(file))),,$(file))))
LINT_FLAGS = $(LANGUAGE) $(LIBRARY_FLAGS) $(BENCH_INCLUDES)

format:
	@clang-format -i $(C_FILES)

lint:
	@$(SETUP) build lint
	@$(SUBMAKE) -k lint-text lint-python $(addprefix lint/,$(filter %.c %.cpp,$(FILES)))
	@echo "lint: clean"

lint-text: FORCE
	@$(PYTHON) tests/layering.py src
	@$(if $(C_FILES),clang-format --dry-run -Werror $(C_FILES))
	@$(if $(SHELL_FILES),shellcheck -x $(SHELL_FILES))

lint-python: FORCE
	@$(if $(PYTHON_FILES),$(PYTHON) -m flake8 $(PYTHON_FILES))
	@$(if $(PYTHON_TOOLS),$(PYTHON) -m mypy --strict --ignore-missing-imports --no-error-summary \
		--cache-dir build/mypy $(PYTHON_TOOLS))

tidy = said=$$(clang-tidy --quiet $(1) -- $(2) 2>&1) || { echo "$$said"; exit 1; }

lint/%.c: FORCE
	@$(CC) $(LINT_FLAGS) $(call own_flags,$*.c) -Werror -fsyntax-only $*.c
	@$(call tidy,$*.c,$(LINT_FLAGS) $(call own_flags,$*.c))

lint/%.cpp: FORCE
	@$(call tidy,$*.cpp,-std=c++17 -fPIC -Isrc -Itests $(BENCH_INCLUDES))
