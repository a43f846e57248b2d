# Cross compilers. The engine needs nothing more; the rest is built against a sysroot.

TRIPLE_arm64 = aarch64-linux-gnu
TRIPLE_armhf = arm-linux-gnueabihf

ifneq ($(ARCH),)
CC = $(TRIPLE_$(ARCH))-gcc
AR = $(TRIPLE_$(ARCH))-ar
endif
