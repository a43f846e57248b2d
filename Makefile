# make            build/vitrine            make ARCH=arm64   build/arm64/vitrine (also armhf)
# make run        play the bundled exhibit make test         every test, under ASan and UBSan
# make lint       format, tidy, types      make bench        the measurements in docs/
# make board-test a real kernel in QEMU    make deb, install packages

VERSION = 0.1.0
PYTHON = /usr/bin/python3
PKG_CONFIG = pkg-config

# Linked in, and loaded on demand (only their headers are needed to build).
LINKED = glib-2.0 pangoft2 zlib libpng libjpeg libdrm libevdev libudev mtdev
ON_DEMAND = lcms2 libexif libwebp libwebpdemux libtiff-4 libheif libzip alsa sndfile samplerate libsystemd sdl2

# A flavour is a whole build of its own: `check` has ASan and UBSan, and `race` has TSan.
ARCH =
FLAVOUR =
OUT = build$(addprefix /,$(ARCH) $(FLAVOUR))
OUT := $(subst $() ,,$(OUT))

FLAVOUR_FLAGS_check = -O1 -fsanitize=address,undefined -fno-sanitize-recover=all \
	-fno-omit-frame-pointer
FLAVOUR_FLAGS_race = -O1 -fsanitize=thread

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef \
	-Wvla -Wwrite-strings -Wfloat-conversion -Wimplicit-fallthrough -Wno-missing-field-initializers
# Warnings stop `make lint` and `make test`, but never a user's build on a newer compiler.
STRICT = $(if $(FLAVOUR),-Werror)

CFLAGS = -O2 -g1
# On 32-bit boards, a 32-bit time_t could not even stat a picture that a camera dated after 2038.
DEFINES = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64 -DVITRINE_VERSION='"$(VERSION)"'
# Asked for once, and only when something is compiled, so that a bare machine can still `make run`.
LIBRARY_FLAGS = $(eval LIBRARY_FLAGS := $(patsubst -I%,-isystem %,\
	$(shell $(PKG_CONFIG) --cflags $(LINKED) $(ON_DEMAND))))$(LIBRARY_FLAGS)
LIBRARIES = $(shell $(PKG_CONFIG) --libs $(LINKED)) -lm
LANGUAGE = -std=c11 -Isrc -Itests $(DEFINES) $(WARNINGS)
# Without contraction, floating point gives the same pictures on ARM as on x86.
CODE = -pthread -ffp-contract=off -fstack-protector-strong $(ARCH_FLAGS) $(CFLAGS) \
	$(FLAVOUR_FLAGS_$(FLAVOUR))
# Only a kernel's own file may use its instructions: the choice is made at run time.
MACHINE = $(shell $(CC) -dumpmachine)
FLAGS_kernels_avx2 = $(if $(filter x86_64%,$(MACHINE)),-mavx2 -mbmi -mbmi2)
FLAGS_kernels_avx512 = $(if $(filter x86_64%,$(MACHINE)),-mavx512bw -mbmi -mbmi2)
FLAGS_kernels_neon = $(if $(filter arm%eabihf,$(MACHINE)),-march=armv7-a -mfpu=neon) \
	$(if $(filter arm% aarch64%,$(MACHINE)),-mtune=cortex-a53)
own_flags = $(FLAGS_$(basename $(notdir $(1))))
COMPILE = $(CC) $(LANGUAGE) $(STRICT) $(CODE) $(CPPFLAGS) $(call own_flags,$<) -MMD -MP
LINK = $(CC) $(CODE) -Wl,--as-needed,-z,relro $(LDFLAGS)

SOURCES := $(sort $(shell find src -name '*.c'))
# The engine needs libc alone.
ENGINE_SOURCES = $(filter $(addprefix src/,base/% raster/% scene/% compose/% pick/%),$(SOURCES))
objects = $(patsubst %.c,$(OUT)/objects/%.o,$(1))
libc_objects = $(patsubst %.c,$(OUT)/objects/libc/%.o,$(1))
ENGINE = $(call libc_objects,$(ENGINE_SOURCES))
MAIN = $(call objects,src/cli/main.c)
CORE = $(OUT)/libvitrine.a

JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))
SUBMAKE = $(MAKE) --no-print-directory $(JOBS)
SETUP = board/setup.sh

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all run clean FORCE

all: $(OUT)/vitrine

include board/cross.mk

$(OUT)/vitrine: $(MAIN) $(CORE)
	@echo "  link $@"
	@$(LINK) -o $@ $^ $(LIBRARIES)

$(CORE): $(ENGINE) $(call objects,$(filter-out src/cli/main.c $(ENGINE_SOURCES),$(SOURCES))) \
		$(OUT)/sources
	@rm -f $@ && $(AR) rcsT $@ $(filter %.o,$^)

# Changes when a source file comes or goes, so that the archive never keeps a stale object.
$(OUT)/sources: FORCE
	@mkdir -p $(@D) && echo $(SOURCES) | cmp -s - $@ || echo $(SOURCES) > $@

$(OUT)/objects/libc/%.o: %.c Makefile
	@mkdir -p $(@D) && echo "  cc $<"
	@$(COMPILE) -c -o $@ $<

$(OUT)/objects/%.o: %.c Makefile | $(SYSROOT_READY)
	@mkdir -p $(@D) && echo "  cc $<"
	@$(COMPILE) $(LIBRARY_FLAGS) -c -o $@ $<

ifeq ($(FLAVOUR),)
build/check/%: FORCE
	@$(MAKE) --no-print-directory FLAVOUR=check $@
build/race/%: FORCE
	@$(MAKE) --no-print-directory FLAVOUR=race $@
endif

run:
	@$(SETUP) build
	@$(SUBMAKE) all
	@board/play.sh build/vitrine

clean:
	rm -rf build

include $(filter-out board/cross.mk,$(wildcard assets/*.mk board/*.mk tests/*.mk tests/*/*.mk))
-include $(shell find $(OUT)/objects -name '*.d' 2>/dev/null)
