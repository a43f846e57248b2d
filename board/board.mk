# Builds for other machines, packages, and the tests on emulated boards.

.PHONY: install package deb board-test board-disk soak-board armv6-test

## Cross variants
#
# Each has a Debian release's own compiler and libraries, unpacked into a cache that checkouts
# share. build/arm64 is for this machine's release, and build/arm64-debian13 for another.

export BOARD_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/vitrine-board

RELEASES = 12 13
ARCHES = amd64 arm64 armhf armv6
TRIPLE_amd64 = x86_64-linux-gnu
TRIPLE_arm64 = aarch64-linux-gnu
TRIPLE_armhf = arm-linux-gnueabihf
# Debian's armhf libraries need ARMv7, so the Pi Zero's instruction set is checked on armel's.
TRIPLE_armv6 = arm-linux-gnueabi
ARCH_FLAGS_armv6 = -march=armv6+fp -mfloat-abi=softfp

ARCH =
RELEASE =
$(if $(filter-out $(ARCHES),$(ARCH)),$(error ARCH=$(ARCH): expected one of $(ARCHES)))
$(if $(filter-out $(RELEASES),$(RELEASE)),$(error RELEASE=$(RELEASE): expected one of $(RELEASES)))

HOST_ARCH := $(shell dpkg --print-architecture 2> /dev/null)
# Such as deb13, which Raspberry Pi OS is too, or ubuntu24.04.
HOST_SYSTEM := $(shell . /etc/os-release && echo "$$ID$${VERSION_ID:-$$VERSION_CODENAME}" | \
	sed -E 's/^(debian|raspbian)/deb/')
USUAL_RELEASE := $(or $(filter $(RELEASES),$(HOST_SYSTEM:deb%=%)),$(lastword $(RELEASES)))

# These take an architecture and a release.
cross = $(1)$(addprefix -debian,$(filter-out $(USUAL_RELEASE),$(2)))
deb = build/vitrine_$(VERSION)+deb$(2)_$(1:armv6=armel).deb

# $(call cross_variant,ARCH,RELEASE,NAME)
define cross_variant
CROSS_VARIANTS += $(3)
CC_$(3) = build/$(3)/compiler/usr/bin/$(TRIPLE_$(1))-gcc
AR_$(3) = build/$(3)/compiler/usr/bin/$(TRIPLE_$(1))-ar
STRIP_$(3) = build/$(3)/compiler/usr/bin/$(TRIPLE_$(1))-strip
SYSROOT_$(3) = build/$(3)/sysroot
CODE_$(3) = --sysroot=build/$(3)/sysroot $(ARCH_FLAGS_$(1))
PKG_CONFIG_$(3) = $(call sysroot_pkg_config,build/$(3)/sysroot,$(TRIPLE_$(1)))

build/$(3)/compiler: FORCE
	@$(COMPILER_LEAVE_OUT) board/cached.sh $$@ board/tools.sh $(2) gcc-$(subst _,-,$(TRIPLE_$(1)))+

build/$(3)/sysroot: FORCE
	@$(SYSROOT_LEAVE_OUT) board/cached.sh $$@ board/unpack.sh $(2) $(1:armv6=armel) $(SYSROOT_PACKAGES:=+)

$(if $(filter $(NATIVE_DEB),$(call deb,$(1),$(2))),,$(call package_from,$(3),$(call deb,$(1),$(2))))
endef

sysroot_pkg_config = PKG_CONFIG_SYSROOT_DIR=$(1) PKG_CONFIG_PATH= \
	PKG_CONFIG_LIBDIR=$(1)/usr/lib/$(2)/pkgconfig:$(1)/usr/share/pkgconfig pkg-config
SYSROOT_PACKAGES := $(shell grep -o '\blib[^ ]*-dev\b' board/packages/build.txt)
# The large packages that these depend on, but that no compiler or linker reads.
SYSROOT_LEAVE_OUT = LEAVE_OUT='.*(python|gir1|llvm|libz3|mesa|icu-devtools|fonts-|perl).*|.*-(data|bin|tools|common)|libssl3.*'
COMPILER_LEAVE_OUT = LEAVE_OUT='lib(c6-.*-cross|[a-z]*san[0-9].*)'

## make install and make deb

PREFIX = /usr/local
DESTDIR =
STRIP = strip
NATIVE_DEB = build/vitrine_$(VERSION)+$(HOST_SYSTEM)_$(HOST_ARCH).deb

# $(call package_from,VARIANT,FILE). Only a window needs SDL2, so it is merely suggested.
# libcsv is loaded on demand too, but has no pkg-config file.
define package_from
$(2): private VARIANT = $(1)
$(2): $(call programs,$(1)) FORCE
	@LINK='$$(LINK)' STRIP='$$(call setting,STRIP)' SYSROOT='$$(call setting,SYSROOT)' \
		NEEDED='$$(call pkg_config,--libs $(filter-out sdl2,$(ON_DEMAND))) -lcsv' \
		OPTIONAL='$$(call pkg_config,--libs sdl2)' board/deb.sh $$< $$@
endef

$(eval $(call package_from,native,$(NATIVE_DEB)))
$(foreach arch,$(ARCHES),$(foreach release,$(RELEASES),\
	$(eval $(call cross_variant,$(arch),$(release),$(call cross,$(arch),$(release))))))

# What ARCH and RELEASE ask for.
CHOSEN_ARCH = $(or $(ARCH),$(HOST_ARCH))
CHOSEN_RELEASE = $(or $(RELEASE),$(USUAL_RELEASE))
CHOSEN = $(if $(ARCH)$(RELEASE),$(call cross,$(CHOSEN_ARCH),$(CHOSEN_RELEASE)),native)

install: $(call programs,$(CHOSEN))
	@board/install.sh $< '$(DESTDIR)' '$(PREFIX)'

package: $(if $(ARCH)$(RELEASE),$(call deb,$(CHOSEN_ARCH),$(CHOSEN_RELEASE)),$(NATIVE_DEB))

# A board makes its own package. A PC with Debian's mirror also makes the boards', for each release.
HAS_MIRROR = $(filter deb%,$(HOST_SYSTEM))$(DEBIAN_MIRROR)
DEB_ARCHES = $(or $(ARCH),$(and $(filter amd64,$(HOST_ARCH)),$(HAS_MIRROR),arm64 armhf))
DEB_RELEASES = $(or $(RELEASE),$(RELEASES))

deb: package $(foreach arch,$(DEB_ARCHES),$(foreach release,$(DEB_RELEASES),$(call deb,$(arch),$(release))))
	@$(if $(HAS_MIRROR)$(ARCH),,\
		echo "For a Raspberry Pi's packages too, set DEBIAN_MIRROR to the address of a Debian mirror.")

## make board-test: board/virtual/test_*.py, or with ONLY=WORD just some

ARM64_12 = build/$(call cross,arm64,12)
ARM64_13 = build/$(call cross,arm64,13)

# All that board/virtual/guest.py needs to boot a release.
build/board/12/disk.ext4: $(call deb,arm64,12) $(ARM64_12)/hands build/board/12/kernel
build/board/13/disk.ext4: $(call deb,arm64,13) $(ARM64_13)/hands build/board/13/kernel
build/board/%/disk.ext4:
	@board/virtual/disk.sh $* $(filter %.deb,$^) $(filter %/hands,$^) $(@D)

build/board/%/kernel: FORCE
	@board/cached.sh $@ board/virtual/kernel.sh $* $(realpath $(filter %/compiler,$^))
build/board/13/kernel: $(ARM64_13)/compiler

# The host's own build plays beside the guest's.
board-disk: build/board/13/disk.ext4 build/vitrine

# A plugin for Debian 12's qemu-user. Debian 13's is static, and so cannot load one.
PROBE = build/probe.so build/qemu
build/probe.so: tests/probe/probe.c tests/probe/probe.h | toolchain
	@$(call announce,link) && $(CC) $(LANGUAGE) -O2 -shared -fPIC -o $@ $<
build/qemu: FORCE
	@board/cached.sh $@ board/tools.sh 12 qemu-user+

# The engine and the scaler run under qemu-user, from the newest compiler.
build/board/arm64 build/board/armhf: build/board/%: FORCE
	@mkdir -p $(@D) && ln -sfn ../$(call cross,$*,13) $@
ON_EACH_PROCESSOR = tests/engine/frames tests/engine/traced tests/media/scale_digest

# What a file of tests needs, if not board-disk.
NEEDS_test_releases = board-disk build/board/12/disk.ext4
NEEDS_test_sticks = $(NEEDS_test_releases)
NEEDS_test_processors = $(PROBE) build/tests/media/scale_digest $(foreach arch,arm64 armhf,\
	build/board/$(arch) $(addprefix build/$(call cross,$(arch),13)/,$(ON_EACH_PROCESSOR)))
BOARD_TESTS = $(if $(filter board-test,$(MAKECMDGOALS)),$(shell $(PYTHON) board/virtual/suite.py --files $(ONLY)))

# So that CI fails on a warning that only gcc 14, or only ARM, gives.
board-test: CPPFLAGS += -Werror
board-test: $(foreach file,$(BOARD_TESTS),$(or $(NEEDS_$(file)),board-disk))
	@$(PYTHON) board/virtual/suite.py $(ONLY)

soak-board: board-disk
	@PYTHONPATH=board/virtual $(PYTHON) -m unittest discover -s tests/soak

# The whole program on the Pi Zero's processor, which has no NEON, against the host's pictures.
armv6-test: build/vitrine build/armv6/vitrine
	@board/compare.sh $< qemu-arm -cpu arm1176 -L build/armv6/sysroot build/armv6/vitrine

include board/image/image.mk
