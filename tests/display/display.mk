# The display tests run the real back ends, poller and libdrm on a fake machine.

ifneq ($(FLAVOUR),)
FAKE_CALLS = clock_monotonic ppoll mmap64 close log_line nodes_matching node_open node_awaits_udev \
	node_monitor_create node_monitor_destroy terminal_take terminal_release
DISPLAY_TESTS = $(addprefix $(OUT)/tests/unit/test_,kms kms_screens fbdev)

$(DISPLAY_TESTS): $(OUT)/tests/unit/%: $(OUT)/objects/tests/unit/%.o \
		$(call objects,$(wildcard tests/display/*.c)) $(CORE)
	@mkdir -p $(@D) && echo "  link $@"
	@$(LINK) -o $@ $^ $(FAKE_CALLS:%=-Wl,--wrap=%) $(LIBRARIES) -lcmocka
endif
