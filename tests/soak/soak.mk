# `make soak`: the long runs, outside CI. Each part is also a target of its own.

.PHONY: soak soak-fuzz soak-host soak-board soak-programs

FUZZ_SECONDS = 1800
FLAVOUR_FLAGS_fuzz = $(FLAVOUR_FLAGS_check) -fsanitize=fuzzer-no-link -DWITH_LIBFUZZER -Wno-error
ifeq ($(FLAVOUR),fuzz)
CC = clang
endif

$(OUT)/tests/soak/fuzz: $(call objects,tests/soak/parsers.c)
$(OUT)/tests/soak/fuzz: SOAK_LINK = -Wl,--wrap=archive_read \
	$(if $(filter fuzz,$(FLAVOUR)),-fsanitize=fuzzer)
$(OUT)/tests/soak/storm $(OUT)/tests/soak/days: $(call objects,tests/soak/crowd.c)

$(OUT)/tests/soak/%: $(OUT)/objects/tests/soak/%.o $(CORE)
	@mkdir -p $(@D) && echo "  link $@"
	@$(LINK) -o $@ $(filter %.o,$^) $(CORE) $(SOAK_LINK) $(LIBRARIES)

ifeq ($(ARCH)$(FLAVOUR),)
TEST_NEEDS += soak-programs

# Memory is measured, and kills are timed, without the sanitizers.
soak-programs: build/tests/soak/days build/tests/soak/kills
	@$(MAKE) --no-print-directory FLAVOUR=check $(addprefix build/check/,\
		vitrine tests/soak/fuzz tests/soak/storm tests/unit/test_evdev tests/unit/test_kms)
endif

soak:
	@$(MAKE) --no-print-directory -k soak-host soak-board soak-fuzz

soak-host:
	@$(SETUP) build test
	@$(SUBMAKE) soak-programs
	@$(PYTHON) tests/run.py test_evdev test_kms
	@SOAK=1 $(PYTHON) -m unittest discover -s tests/e2e -p test_endurance.py

soak-board: board-disk
	@PYTHONPATH=board/virtual $(PYTHON) -m unittest discover -s tests/soak

soak-fuzz:
	@$(SETUP) build test soak
	@$(SUBMAKE) FLAVOUR=fuzz build/fuzz/tests/soak/fuzz
	@$(PYTHON) tests/soak/fuzzing.py $(FUZZ_SECONDS)
