# `make soak`: the long runs, outside CI. ONLY=WORD picks some.

FLAVOUR_FLAGS_fuzz = $(FLAVOUR_FLAGS_check) -fsanitize=fuzzer-no-link -DWITH_LIBFUZZER -Wno-error
ifeq ($(FLAVOUR),fuzz)
CC = clang
endif

$(OUT)/tests/soak/fuzz: $(call objects,tests/soak/fuzz.c tests/soak/parsers.c) $(CORE)
	@mkdir -p $(@D) && echo "  link $@"
	@$(LINK) $(if $(filter fuzz,$(FLAVOUR)),-fsanitize=fuzzer) -o $@ $^ \
		-Wl,--wrap=archive_read $(LIBRARIES)
