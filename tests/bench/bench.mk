# `make bench` runs every bench_NAME.c and bench_NAME.py here; `make bench ONLY="NAME..."` just some.

RACE = tests/bench/race
BENCH_INCLUDES = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags pixman-1 Qt6Gui))

# The engine, as shipped, behind the interface of race/trace.h.
$(OUT)/libsubject.a: $(ENGINE) $(call libc_objects,$(RACE)/subject.c)
	@rm -f $@ && $(AR) rcs $@ $^

$(OUT)/tests/bench/bench_%: $(OUT)/objects/tests/bench/bench_%.o $(OUT)/libsupport.a $(CORE)
	@mkdir -p $(@D) && echo "  link $@"
	@$(LINK) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(TEST_LIBRARIES) $(LIBRARIES) -lcmocka

$(OUT)/tests/bench/bench_picker: $(call objects,$(RACE)/subject.c $(RACE)/trace.c)

RACERS = $(addprefix $(RACE)/,trace.c subject.c yardsticks.c repaint.c peer_pixman.c)

ifeq ($(ARCH),)
$(OUT)/objects/$(RACE)/%.o: CPPFLAGS += $(BENCH_INCLUDES)

$(OUT)/objects/$(RACE)/peer_qt.o: $(RACE)/peer_qt.cpp $(RACE)/repaint.h $(RACE)/trace.h
	@mkdir -p $(@D) && echo "  c++ $<"
	@$(CXX) -std=c++17 -O2 -fPIC -Itests $(CPPFLAGS) -c -o $@ $<

$(OUT)/race-scene: $(call objects,$(RACERS) $(RACE)/race.c $(RACE)/peer_sdl.c) \
		$(OUT)/objects/$(RACE)/peer_qt.o $(ENGINE)
	@echo "  link $@"
	@$(CXX) -o $@ $^ $(shell pkg-config --libs pixman-1 sdl2 libpng Qt6Gui) -pthread
else
# The sysroot has pixman, because Pango's package depends on cairo's.
$(OUT)/objects/$(RACE)/%.o: CPPFLAGS += -isystem $(SYSROOT)/usr/include/pixman-1

$(OUT)/count-scene: $(call objects,$(RACERS) $(RACE)/count.c tests/probe/guest.c) $(ENGINE)
	@echo "  link $@"
	@$(LINK) -static -o $@ $(filter-out %/library.o,$^) -lpixman-1 -lpng16 -lz -lm
endif

BENCHMARKS = $(sort $(wildcard $(foreach name,$(or $(ONLY),*),tests/bench/bench_$(name).*)))
BENCH_PROGRAMS = $(patsubst %.c,build/%,$(filter %.c,$(BENCHMARKS)))

.PHONY: bench
bench: export PYTHONPATH = tests
bench:
	@$(SETUP) build test bench
	@$(SUBMAKE) all build/race-scene build/probe.so $(BENCH_PROGRAMS) $(BENCH_NEEDS)
ifneq ($(filter %_arm.py %_frames.py,$(BENCHMARKS)),)
	@$(SUBMAKE) ARCH=arm64 all build/arm64/count-scene
	@$(SUBMAKE) ARCH=armhf build/armhf/count-scene
endif
	@$(PYTHON) -c 'import bench; bench.make_scenes()'
	@set -e; for name in $(BENCHMARKS); do printf '\n## %s\n' $$name; \
		case $$name in *.c) build/$${name%.c} ;; *) $(PYTHON) $$name ;; esac; done
