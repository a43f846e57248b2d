# Cross builds. The engine needs only a compiler; the rest is built against a sysroot of unpacked
# Debian packages, made on demand in a cache that checkouts share.

export BOARD_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/vitrine-board
# $(call cached,NAME,WORDS): a folder in the cache, which is another one when the words change.
cached = $(BOARD_CACHE)/$(1)-$(firstword $(shell { cat /etc/debian_version; echo '$(2)'; } | cksum))

TRIPLE_amd64 = x86_64-linux-gnu
TRIPLE_arm64 = aarch64-linux-gnu
TRIPLE_armhf = arm-linux-gnueabihf
# Debian's armhf libraries need ARMv7, so the Pi Zero's instruction set is checked on armel's.
TRIPLE_armv6 = arm-linux-gnueabi
ARCH_FLAGS_armv6 = -march=armv6+fp -mfloat-abi=softfp

ifneq ($(ARCH),)
TRIPLE = $(or $(TRIPLE_$(ARCH)),$(error ARCH=$(ARCH): expected amd64, arm64, armhf or armv6))
CC = $(TRIPLE)-gcc
AR = $(TRIPLE)-ar

SYSROOT_PACKAGES := $(shell grep -o '\blib[^ ]*-dev\b' board/packages/build.txt)
SYSROOT := $(call cached,sysroot-$(ARCH),$(SYSROOT_PACKAGES))
SYSROOT_READY = $(SYSROOT)/ready
ARCH_FLAGS = --sysroot=$(SYSROOT) $(ARCH_FLAGS_$(ARCH))
PKG_CONFIG = PKG_CONFIG_SYSROOT_DIR=$(SYSROOT) PKG_CONFIG_PATH= \
	PKG_CONFIG_LIBDIR=$(SYSROOT)/usr/lib/$(TRIPLE)/pkgconfig:$(SYSROOT)/usr/share/pkgconfig pkg-config

# The large packages that those depend on, but that no compiler or linker reads.
SYSROOT_UNUSED = .*(python|gir1|llvm|libz3|mesa|icu|fonts-).*|.*-(data|bin|tools|common)|libssl3.*

$(SYSROOT_READY): | compiler
	@LEAVE_OUT='$(SYSROOT_UNUSED)' board/once.sh $(@D) \
		board/unpack.sh $(ARCH:armv6=armel) $(@D) $(addsuffix +,$(SYSROOT_PACKAGES))

$(OUT)/vitrine package: | $(SYSROOT_READY)

# These are compiled while the sysroot is still being made, so they must not look into it.
$(OUT)/objects/libc/%.o: ARCH_FLAGS = $(ARCH_FLAGS_$(ARCH))
$(ENGINE): | compiler

.PHONY: compiler
compiler:
	@$(CC) --version > /dev/null 2>&1 && command -v pkg-config > /dev/null || \
		$(SETUP) cross-$(ARCH)
endif

# The whole program on the Pi Zero's processor, which has no NEON, against the host's pictures.
.PHONY: armv6-test
armv6-test:
	@$(SETUP) build test
	@$(SUBMAKE) all
	@$(SUBMAKE) ARCH=armv6 armv6-compare

armv6-compare: $(OUT)/vitrine
	@board/compare.sh build/vitrine qemu-arm -cpu arm1176 -L $(SYSROOT) $<
