# `make install` and `make deb`. Both take ARCH; without it, a PC makes all three packages.

.PHONY: install deb package

PREFIX = /usr/local
DESTDIR =
HOST_ARCH = $(shell dpkg --print-architecture)

install:
	@$(if $(ARCH),,$(SETUP) build)
	@$(SUBMAKE) all
	@board/install.sh $(OUT)/vitrine '$(DESTDIR)' '$(PREFIX)'

deb:
	@$(SETUP) deb $(if $(ARCH),,build)
	@$(SUBMAKE) package
	@$(if $(ARCH)$(filter-out amd64,$(HOST_ARCH)),,\
		$(SUBMAKE) ARCH=arm64 package && $(SUBMAKE) ARCH=armhf package)

# SDL2 brings X11 and Wayland with it, and a kiosk needs neither.
package: $(OUT)/vitrine
	@LINK='$(LINK)' STRIP=$(if $(ARCH),$(TRIPLE)-)strip SYSROOT='$(SYSROOT)' \
		NEEDED="$$($(PKG_CONFIG) --libs $(filter-out sdl2,$(ON_DEMAND)))" \
		OPTIONAL="$$($(PKG_CONFIG) --libs sdl2)" \
		board/deb.sh $< $(VERSION) $(or $(ARCH:armv6=armel),$(HOST_ARCH))
