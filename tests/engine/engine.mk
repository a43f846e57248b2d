# Programs that test the engine alone, and so can be cross-built without a sysroot.

$(OUT)/tests/engine/%: $(call libc_objects,tests/engine/%.c tests/support/model.c) $(ENGINE)
	@mkdir -p $(@D) && echo "  link $@"
	@$(LINK) -o $@ $^ -lm

ifeq ($(ARCH)$(FLAVOUR),)
TEST_NEEDS += engine-tests

.PHONY: engine-tests
engine-tests:
	@$(MAKE) --no-print-directory FLAVOUR=check build/check/tests/engine/frames
	@$(MAKE) --no-print-directory FLAVOUR=race build/race/tests/engine/threads
ifeq ($(shell uname -m),x86_64)
	@$(MAKE) --no-print-directory ARCH=arm64 build/arm64/tests/engine/frames
	@$(MAKE) --no-print-directory ARCH=armhf build/armhf/tests/engine/frames
endif
endif
