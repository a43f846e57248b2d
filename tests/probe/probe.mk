# The plugin runs inside QEMU, so it is always built for this machine.
build/probe.so: tests/probe/probe.c tests/probe/probe.h
	@mkdir -p $(@D) && echo "  cc $<"
	@cc $(LANGUAGE) -O2 -shared -fPIC -o $@ $<
