# make image: the Raspberry Pi card. make image-test: board/image/tests, or with ONLY=WORD just some.

.PHONY: image image-raw image-test

KERNEL = debian
KERNELS = debian raspberrypi
$(if $(filter-out $(KERNELS),$(KERNEL)),$(error KERNEL=$(KERNEL): expected one of $(KERNELS)))

# For each kernel: the release that apt.sh knows it by, its package, and the boards that it serves.
ARCHIVE_debian = 13
ARCHIVE_raspberrypi = raspberrypi
LINUX_debian = linux-image-arm64
# The Pi 5 runs this one too, with the 4 kB pages that everything here is tested on.
LINUX_raspberrypi = linux-image-rpi-v8
SERVES_debian = Pi 3, 4 and Zero 2 W with an HDMI screen. For a Pi 5, an official display or an \
	overlay, use make image KERNEL=raspberrypi
SERVES_raspberrypi = Pi 3, 4, 5 and Zero 2 W, with an HDMI screen or an official display

IMAGE = build/vitrine-$(VERSION)$(addprefix -,$(filter-out debian,$(KERNEL)))
IMAGE_WORK = build/image/$(KERNEL)
IMAGE_DEB = $(call deb,arm64,13)
IMAGE_PACKAGES := $(shell sed 's/\#.*//' board/image/packages.txt | xargs | sed 's/ /, /g')

build/image/base: $(IMAGE_DEB)
	@board/image/stage.sh $@ board/image/root.sh 13 \
		"$(IMAGE_PACKAGES), $$(dpkg-deb --field $< Depends)"

$(IMAGE_WORK)/kernel: FORCE
	@board/image/stage.sh $@ board/image/kernel.sh $(ARCHIVE_$(KERNEL)) \
		'$(LINUX_$(KERNEL)), raspi-firmware, firmware-brcm80211'

$(IMAGE_WORK)/system.squashfs: build/image/base $(IMAGE_WORK)/kernel $(IMAGE_DEB)
	@$(call announce,pack) && board/image/system.sh $@ $^

$(IMAGE_WORK)/release: $(IMAGE_WORK)/system.squashfs build/image/base $(IMAGE_WORK)/kernel
	@board/image/release.sh $@ $^ $(KERNEL)

$(IMAGE_WORK)/card.img: $(IMAGE_WORK)/release
	@$(call announce,pack) && board/image/card.sh $@ $<

$(IMAGE)-update.zip: $(IMAGE_WORK)/release
	@$(call announce,pack) && rm -f $@ && cd $< && zip -qr -n .squashfs $(abspath $@) .

# Nearly all of it is zeros or is compressed already, so a harder setting would gain little.
$(IMAGE).img.xz: $(IMAGE_WORK)/card.img
	@$(call announce,pack) && xz -1 -T0 < $< > $@

image-raw: $(IMAGE_WORK)/card.img $(IMAGE)-update.zip

image: image-raw $(IMAGE).img.xz
	@echo "Write $(IMAGE).img.xz to a card of 8 GB or more, with Raspberry Pi Imager or Etcher."
	@echo "It serves the $(SERVES_$(KERNEL))."
	@echo "No real board has booted it yet."

# Debian 12's QEMU has no Pi 4.
build/image/qemu: FORCE
	@board/cached.sh $@ board/tools.sh 13 qemu-system-arm+

image-test: image build/image/qemu build/vitrine
	@PYTHONPATH=board/virtual $(PYTHON) board/virtual/suite.py --folder board/image/tests $(ONLY)
