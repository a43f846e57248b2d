# The goals that check and measure on this machine: test, lint, bench and soak.

.PHONY: test reference lint format bench soak-host soak-fuzz

## make test: tests/unit/test_*.c and tests/e2e/test_*.py

UNIT_TESTS = $(patsubst %.c,build/check/%,$(wildcard tests/unit/test_*.c))
# Memory is measured, and kills are timed, without the sanitizers.
SOAK_PROGRAMS = build/tests/soak/days build/tests/soak/kills \
	$(addprefix build/check/,vitrine tests/soak/fuzz tests/soak/storm)
# What the end-to-end tests run.
TEST_NEEDS += $(call programs,native) build/check/vitrine-studio $(SOAK_PROGRAMS) build/race/tests/engine/threads \
	build/tests/media/load_picture \
	$(addprefix build/check/tests/,engine/frames example/vitrine media/load_picture media/play_film)

# Unpacked and not installed, since Debian 12 has it only together with a server that would start.
PROMTOOL = build/promtool/usr/bin/promtool
$(PROMTOOL):
	@board/unpack.sh build/promtool 13 $$(dpkg --print-architecture) promtool+

test: $(UNIT_TESTS) $(TEST_NEEDS) $(PROMTOOL)
	@$(PYTHON) tests/run.py

## make reference: writes the tables of keys in docs/reference.md from the keys' rows

reference: build/tests/unit/test_reference
	@$< --write

## make lint, make format: FILES="..." takes just those files

FILES := $(sort $(shell find .ci assets board src systemd tests -type f ! -name '*.png' ! -name '*.svg'))
C_FILES = $(filter %.c %.h %.cpp,$(FILES))
SHELL_FILES = $(filter %.sh .ci/run,$(FILES))
PYTHON_FILES = $(filter %.py,$(FILES))
PYTHON_TOOLS = $(strip $(foreach file,$(PYTHON_FILES),\
	$(if $(filter tests/e2e/% test_%,$(file) $(notdir $(file))),,$(file))))
LINT_FLAGS = $(LANGUAGE) $(LIBRARY_FLAGS) $(call includes,pixman-1) $(call own_flags,$*.c)

include tests/studio/pages.mk

format:
	@clang-format -i $(C_FILES)

# Every file is checked, even after one has failed.
ifeq ($(MAKECMDGOALS),lint)
MAKEFLAGS += --keep-going
endif
lint: lint-text lint-python $(addprefix lint/,$(filter %.c %.cpp,$(FILES)))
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
	@$(CC) $(LINT_FLAGS) -Werror -fsyntax-only $*.c
	@$(call tidy,$*.c,$(LINT_FLAGS))

lint/%.cpp: FORCE
	@$(call tidy,$*.cpp,-std=c++17 -fPIC -Isrc -Itests $(call includes,pixman-1 Qt6Gui))

## make bench: every tests/bench/bench_NAME, or with ONLY="NAME..." just some

BENCHMARKS = $(sort $(wildcard $(foreach name,$(or $(ONLY),*),tests/bench/bench_$(name).*)))
EMULATED = $(PROBE) build/arm64/vitrine build/arm64/count-scene build/armhf/count-scene build/estimate-scene

bench: export PYTHONPATH = tests
bench: $(call programs,native) build/race-scene $(patsubst %.c,build/%,$(filter %.c,$(BENCHMARKS))) \
		$(if $(filter %_playing.py,$(BENCHMARKS)),build/tests/bench/film_timer) \
		$(if $(filter %_arm.py %_frames.py,$(BENCHMARKS)),$(EMULATED)) $(BENCH_NEEDS)
	@$(PYTHON) -c 'import bench; bench.make_scenes()'
	@set -e; for name in $(BENCHMARKS); do printf '\n## %s\n' $$name; \
		case $$name in *.c) build/$${name%.c} ;; *.mjs) node $$name ;; *) $(PYTHON) $$name ;; esac; done

## The parts of make soak: the long runs, outside CI. soak-board is in board.mk.

FUZZ_SECONDS = 1800

soak-host: $(SOAK_PROGRAMS) build/check/tests/unit/test_evdev build/check/tests/unit/test_kms
	@$(PYTHON) tests/run.py test_evdev.c test_kms.c
	@SOAK=1 $(PYTHON) -m unittest discover -s tests/e2e -p test_endurance.py

soak-fuzz: build/fuzz/tests/soak/fuzz
	@$(PYTHON) tests/soak/fuzzing.py $(FUZZ_SECONDS)
