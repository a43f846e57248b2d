# `make board-test`: the arm64 package on Debian's kernel under QEMU. ONLY=WORD picks tests.

.PHONY: board-test board-disk board-kernel

BOARD_KERNEL = $(call cached,kernel,$(shell cksum < board/virtual/kernel.sh))

board-test: board-disk
	@$(PYTHON) board/virtual/suite.py $(ONLY)

# All that board/virtual/guest.py needs to boot, and the host's own build to compare it with.
board-disk:
	@$(SETUP) build deb cross-arm64 board
	@$(SUBMAKE) board-kernel all board-programs
	@board/virtual/disk.sh build/vitrine_$(VERSION)_arm64.deb build/arm64/hands $(BOARD_KERNEL) \
		build/board

board-kernel:
	@board/once.sh $(BOARD_KERNEL) board/virtual/kernel.sh $(BOARD_KERNEL)

board-programs: FORCE
	@$(MAKE) --no-print-directory ARCH=arm64 package build/arm64/hands

$(OUT)/hands: $(call objects,board/virtual/hands.c)
	@$(LINK) -o $@ $^ $(LIBRARIES)
