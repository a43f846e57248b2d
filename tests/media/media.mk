# What the tests of pictures and sound run.

$(OUT)/tests/media/load_picture: $(call objects,tests/media/load_picture.c) $(CORE)
	@mkdir -p $(@D) && echo "  link $@"
	@$(LINK) -o $@ $^ $(LIBRARIES)

# The vector code needs libc alone, and so can be cross-built without a sysroot.
VECTOR_SOURCES = $(addprefix src/media/,scaler.c filter.c canvas.c)

$(OUT)/tests/media/scale_digest: $(call libc_objects,tests/media/scale_digest.c $(VECTOR_SOURCES)) \
		$(ENGINE)
	@mkdir -p $(@D) && echo "  link $@"
	@$(LINK) -o $@ $^ -lm

$(OUT)/tests/unit/test_sound: TEST_LIBRARIES = -lsndfile
$(OUT)/tests/unit/test_sound: | $(OUT)/tests/media/faulty_card.so

$(OUT)/tests/media/faulty_card.so: tests/media/faulty_card.c
	@mkdir -p $(@D) && echo "  link $@"
	@$(COMPILE) -shared -fPIC -o $@ $< -lasound

ifeq ($(ARCH)$(FLAVOUR),)
TEST_NEEDS += media-tests

.PHONY: media-tests
media-tests: build/tests/media/load_picture build/tests/media/scale_digest
	@$(MAKE) --no-print-directory FLAVOUR=check build/check/tests/media/load_picture
ifeq ($(shell uname -m),x86_64)
	@$(MAKE) --no-print-directory ARCH=arm64 build/arm64/tests/media/scale_digest
	@$(MAKE) --no-print-directory ARCH=armhf build/armhf/tests/media/scale_digest
endif
endif
