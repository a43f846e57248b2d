# The dependency graph: what the variants are, and how each compiles.
#
# A variant is a whole build in a folder of its own.
#   build/                      for this machine
#   build/check, race, fuzz     the same with ASan and UBSan, with TSan, and with libFuzzer
#   build/arm64, ...            for a board; see board.mk

VERSION = 0.5.0
PYTHON = /usr/bin/python3
PKG_CONFIG = pkg-config
CFLAGS = -O2 -g1

# Linked in, and loaded on demand (only their headers are needed to build).
LINKED = glib-2.0 pangoft2 zlib libpng libjpeg libdrm libevdev libudev mtdev
ON_DEMAND = lcms2 libexif libwebp libwebpdemux libtiff-4 libheif libzip libzstd libdeflate alsa libsystemd sdl2 \
	libavformat libavcodec libavutil libavfilter libswresample libswscale espeak-ng \
	libopenjp2 exempi-2.0 librsvg-2.0 xlsxwriter icu-uc libcrypt
# The studio is a program of its own, so the kiosk links none of these.
STUDIO_LINKED = libmicrohttpd json-c gnutls libsystemd

STUDIO_SOURCES := $(sort $(shell find src/studio -name '*.c'))
PAGES := $(sort $(shell find src/studio/pages -type f ! -name '*.ts' ! -name '*.json' ! -name '.*'))
SOURCES := $(filter-out $(STUDIO_SOURCES),$(sort $(shell find src -name '*.c')))
LANGUAGES := assets/languages/labels.pot $(sort $(wildcard assets/languages/*.po))
# The engine needs libc alone.
ENGINE_SOURCES := $(filter $(addprefix src/,base/% raster/% scene/% compose/% pick/%),$(SOURCES))

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.PHONY: all run studio toolchain FORCE

# In a recipe, the variant that the target belongs to.
VARIANT = $(or $(filter $(VARIANTS),$(word 2,$(subst /, ,$@))),native)
VARIANTS = native check race fuzz $(CROSS_VARIANTS)
folder = $(patsubst %/native,%,build/$(1))
programs = $(addprefix $(call folder,$(1))/,vitrine vitrine-studio)
# $(call setting,NAME) is NAME_arm64 in a recipe for build/arm64, or plain NAME if there is none.
setting = $(or $($(1)_$(VARIANT)),$($(1)))

# Warnings stop `make lint` and the tests, but never a user's build on a newer compiler.
SANITIZE = -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
CODE_check = $(SANITIZE) -Werror
CODE_race = -O1 -fsanitize=thread -Werror
CODE_fuzz = $(SANITIZE) -fsanitize=fuzzer-no-link -DWITH_LIBFUZZER
CC_fuzz = clang

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef \
	-Wvla -Wwrite-strings -Wfloat-conversion -Wimplicit-fallthrough -Wno-missing-field-initializers
# On 32-bit boards, a 32-bit time_t could not even stat a picture that a camera dated after 2038.
DEFINES = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64 -DVITRINE_VERSION='"$(VERSION)"'
LANGUAGE = -std=c11 -Isrc -Itests $(DEFINES) $(WARNINGS)
# Without contraction, floating point gives the same pictures on ARM as on x86.
CODE = -pthread -ffp-contract=off -fstack-protector-strong $(CFLAGS) $(CODE_$(VARIANT))

# Only a kernel's own file may use its instructions: the choice is made at run time.
MACHINE = $(shell $(call setting,CC) -dumpmachine)
FLAGS_kernels_avx2 = $(if $(filter x86_64%,$(MACHINE)),-mavx2 -mbmi -mbmi2)
FLAGS_kernels_avx512 = $(if $(filter x86_64%,$(MACHINE)),-mavx512bw -mbmi -mbmi2)
FLAGS_kernels_neon = $(if $(filter arm%eabihf,$(MACHINE)),-march=armv7-a -mfpu=neon) \
	$(if $(filter arm% aarch64%,$(MACHINE)),-mtune=cortex-a53)
own_flags = $(FLAGS_$(basename $(notdir $(1))))

pkg_config = $(shell $(call setting,PKG_CONFIG) $(1))
# libxlsxwriter asks for minizip's folder, whose zip.h would hide libzip's.
includes = $(patsubst -I%,-isystem %,$(filter-out %/minizip,$(filter -I% -D%,$(call pkg_config,--cflags $(1)))))
# Asked for once in each variant, by its first recipe, since only then are the libraries there.
LIBRARY_FLAGS = $(or $(LIBRARY_FLAGS_$(VARIANT)),$(eval LIBRARY_FLAGS_$(VARIANT) := \
	$(call includes,$(LINKED) $(ON_DEMAND)))$(LIBRARY_FLAGS_$(VARIANT)))
LIBRARIES = $(call pkg_config,--libs $(LINKED)) -lm
STUDIO_LIBRARIES = $(LIBRARIES) $(call pkg_config,--libs $(STUDIO_LINKED))

COMPILE = $(call setting,CC) $(LANGUAGE) $(CODE) $(CPPFLAGS) $(call own_flags,$<) -MMD -MP
LINK = $(call setting,CC) $(CODE) -Wl,--as-needed,-z,relro $(LDFLAGS)

# Recipes. A program that needs more than the usual libraries sets TEST_LIBRARIES.
announce = mkdir -p $(@D) && echo "  $(1) $@"
link = $(call announce,link) && \
	$(LINK) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(TEST_LIBRARIES) $(1)
archive = rm -f $@ && $(call setting,AR) rcsT $@ $(filter %.o,$^)

include board/board.mk

# variant.mk is read once for each variant, and sees that variant's files under these names.
objects = $(patsubst %.c,$(OUT)/objects/%.o,$(1))
ENGINE = $(call objects,$(ENGINE_SOURCES))
MAIN = $(call objects,src/cli/main.c)
CORE = $(OUT)/libvitrine.a
STUDIO = $(OUT)/libstudio.a
SUPPORT = $(OUT)/libsupport.a
FOLDERS := $(foreach variant,$(VARIANTS),$(call folder,$(variant)))
$(foreach OUT,$(FOLDERS),$(eval include src/variant.mk))

include tests/checks.mk

all: $(call programs,$(CHOSEN))

run: build/vitrine
	@board/play.sh $<

FOLDER = $(HOME)/vitrine-exhibit
studio: $(call programs,native)
	@$< studio '$(FOLDER)' $(if $(PORT),--port $(PORT))

# A plain `make` installs packages only where it could not build without them.
toolchain:
	@{ $(CC) --version && $(PKG_CONFIG) --exists $(LINKED) $(ON_DEMAND) $(STUDIO_LINKED); } > /dev/null 2>&1 || \
		board/setup.sh build

# The bundled exhibit's pictures and film are committed, so only someone changing the art runs this.
# It needs the packages in board/packages/art.txt.
.PHONY: art
art:
	$(PYTHON) -m assets.draw
	$(PYTHON) -m assets.draw.film

-include $(shell find $(FOLDERS:=/objects) -name '*.d' 2> /dev/null)
