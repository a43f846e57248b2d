# The engine, as shipped, behind the interface of race/trace.h.
$(OUT)/libsubject.a: $(ENGINE) $(call libc_objects,tests/bench/race/subject.c)
	@rm -f $@ && $(AR) rcs $@ $^
