# The fake kernel stands in for read, ioctl and udev, so only its own test may link it.
$(OUT)/tests/unit/test_evdev: $(call objects,tests/input/fake_input.c)
