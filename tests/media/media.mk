# Programs that tests/e2e/test_pictures.py runs.

$(OUT)/tests/media/load_picture: $(call objects,tests/media/load_picture.c) $(CORE)
	@mkdir -p $(@D) && echo "  link $@"
	@$(LINK) -o $@ $^ $(LIBRARIES)

# The vector code needs libc alone, and so can be cross-built without a sysroot.
VECTOR_SOURCES = $(addprefix src/media/,scaler.c filter.c canvas.c formats/png_filters.c)

$(OUT)/tests/media/scale_digest: $(call libc_objects,tests/media/scale_digest.c $(VECTOR_SOURCES)) \
		$(ENGINE)
	@mkdir -p $(@D) && echo "  link $@"
	@$(LINK) -o $@ $^ -lm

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
