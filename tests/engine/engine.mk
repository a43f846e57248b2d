# Programs that test the engine alone, and so need no library but libc.

ENGINE_SUPPORT = tests/support/model.c tests/support/flock.c tests/probe/guest.c

$(OUT)/tests/engine/%: $(call libc_objects,tests/engine/%.c $(ENGINE_SUPPORT)) $(ENGINE)
	@mkdir -p $(@D) && echo "  link $@"
	@$(LINK) -o $@ $^ $(TEST_LIBRARIES) -lm

$(OUT)/tests/engine/threads: TEST_LIBRARIES = \
	-Wl,--wrap=malloc,--wrap=calloc,--wrap=reallocarray,--wrap=pthread_cond_broadcast

ifeq ($(ARCH)$(FLAVOUR),)
TEST_NEEDS += engine-tests

.PHONY: engine-tests
engine-tests: build/probe.so
	@$(MAKE) --no-print-directory FLAVOUR=check build/check/tests/engine/frames
	@$(MAKE) --no-print-directory FLAVOUR=race build/race/tests/engine/threads
ifeq ($(shell uname -m),x86_64)
	@$(MAKE) --no-print-directory ARCH=arm64 $(addprefix build/arm64/tests/engine/,frames traced)
	@$(MAKE) --no-print-directory ARCH=armhf $(addprefix build/armhf/tests/engine/,frames traced)
endif
endif
