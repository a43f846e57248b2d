# The fake kernel stands in for read, ioctl and udev, so only its own tests may link it.
$(addprefix $(OUT)/tests/unit/test_,evdev touch): $(call objects,$(wildcard tests/input/*.c))
