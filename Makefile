# make             build/vitrine             make ARCH=arm64   build/arm64/vitrine (also armhf)
# make run         play the bundled exhibit  make test         every test, under ASan and UBSan
# make studio      edit ~/vitrine-exhibit in a browser, or with FOLDER=... another
# make lint        format, tidy, types       make bench        the measurements in docs/
# make board-test  ARM boards under QEMU     make deb, install packages
# make image       a Raspberry Pi's card     make image-test   that card under QEMU
#
# The rules are one dependency graph, which starts in src/graph.mk. This file takes the goals in
# turn: it installs the packages that a goal needs, and then gives it to the graph, on every core.

# Lists in board/packages.
PACKAGES_run = build
PACKAGES_studio = build
PACKAGES_install = $(if $(ARCH),,build)
PACKAGES_package = deb
PACKAGES_deb = $(if $(ARCH),,build) deb cross
PACKAGES_test = build deb test node
PACKAGES_lint = build lint node
PACKAGES_format = node
PACKAGES_board-test = build deb cross board
PACKAGES_board-disk = $(PACKAGES_board-test)
PACKAGES_image = deb cross image
PACKAGES_image-raw = $(PACKAGES_image)
PACKAGES_image-test = $(PACKAGES_board-test) image image-test
PACKAGES_armv6-test = build cross board
PACKAGES_bench = build cross test node bench
PACKAGES_soak-host = build test
PACKAGES_soak-board = $(PACKAGES_board-test)
PACKAGES_soak-fuzz = build test soak

GOALS = $(filter-out clean soak,$(or $(MAKECMDGOALS),all))
PACKAGES = $(PACKAGES_$@) $(if $(ARCH)$(RELEASE),cross)
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

# So no two makes are ever at work on one file.
.NOTPARALLEL:
.PHONY: $(GOALS) clean soak

$(GOALS):
	@board/setup.sh $(PACKAGES)
	@$(MAKE) --no-print-directory $(JOBS) -f src/graph.mk $@

soak:
	@$(MAKE) --no-print-directory -k soak-host soak-board soak-fuzz

clean:
	rm -rf build
