# The files of one variant, in the folder $(OUT). Recipes run later, when OUT is no longer set, so
# they name files by $@, $< and $^.

## The program

$(OUT)/vitrine: $(MAIN) $(CORE)
	@$(call link,$(LIBRARIES))

$(CORE): $(filter-out $(MAIN),$(call objects,$(SOURCES) $(OUT)/built_in_labels.c)) $(OUT)/sources
	@$(archive)

# Changes when a file comes or goes, so that the archive never keeps a stale object.
$(OUT)/sources: LISTED = $(SOURCES) $(LANGUAGES)
$(OUT)/studio-sources: LISTED = $(STUDIO_SOURCES) $(PAGES)
$(OUT)/sources $(OUT)/studio-sources: FORCE
	@mkdir -p $(@D) && echo $(LISTED) | cmp -s - $@ || echo $(LISTED) > $@

$(OUT)/built_in_labels.c: src/ui/labels.awk $(LANGUAGES) $(OUT)/sources
	@awk -f $< $(LANGUAGES) > $@

$(OUT)/vitrine-studio: $(call objects,src/studio/main.c) $(STUDIO) $(CORE) | $(OUT)/vitrine
	@$(call link,$(STUDIO_LIBRARIES))

$(STUDIO): $(call objects,$(filter-out src/studio/main.c,$(STUDIO_SOURCES)) $(OUT)/embedded.c) \
		$(OUT)/studio-sources
	@$(archive)

$(OUT)/embedded.c: src/studio/embed.sh $(PAGES) $(OUT)/studio-sources
	@$< src/studio/pages $(PAGES) > $@

TOOLCHAIN = $(if $(filter $(CROSS_VARIANTS),$(notdir $(OUT))),$(OUT)/compiler $(OUT)/sysroot,toolchain)

$(OUT)/objects/%.o: %.c src/graph.mk | $(TOOLCHAIN)
	@$(call announce,cc) && $(COMPILE) $(LIBRARY_FLAGS) -c -o $@ $<

$(ENGINE): LIBRARY_FLAGS =

# It passes a time_t to GnuTLS, so it needs the system's own width of that.
$(call objects,src/studio/access/certificate.c): DEFINES := $(filter-out -D_TIME_BITS=64,$(DEFINES))

# Make would delete an object that only a pattern names.
$(call objects,$(wildcard tests/*/*.c)):

## Unit tests

$(SUPPORT): $(call objects,$(wildcard tests/support/*.c))
	@$(archive)

$(OUT)/tests/unit/%: $(OUT)/objects/tests/unit/%.o $(SUPPORT) $(CORE)
	@$(call link,$(LIBRARIES) -lcmocka)

$(OUT)/tests/unit/test_studio_%: $(OUT)/objects/tests/unit/test_studio_%.o $(SUPPORT) $(STUDIO) $(CORE)
	@$(call link,$(STUDIO_LIBRARIES) -lcmocka)

# The real back ends, poller and libdrm, on a fake machine.
DISPLAY_TESTS = $(addprefix $(OUT)/tests/unit/test_,kms kms_screens fbdev)
FAKE_CALLS = clock_monotonic ppoll mmap64 close log_line nodes_matching node_open node_awaits_udev \
	node_monitor_create node_monitor_destroy terminal_take terminal_release
$(DISPLAY_TESTS): $(call objects,$(wildcard tests/display/*.c))
$(DISPLAY_TESTS): TEST_LIBRARIES = $(FAKE_CALLS:%=-Wl,--wrap=%)

# The fake kernel stands in for read, ioctl and udev, so only its own tests may link it.
$(addprefix $(OUT)/tests/unit/test_,evdev touch): $(call objects,$(wildcard tests/input/*.c))

# The test stands in for the disk, to fail it and to see what a power cut could lose.
$(OUT)/tests/unit/test_update: TEST_LIBRARIES = -Wl,--wrap=fsync,--wrap=rename,--wrap=statvfs64
DISK_CALLS = write fsync renameat renameat2 mkdirat unlinkat ftruncate64
$(OUT)/tests/unit/test_studio_history: TEST_LIBRARIES = $(DISK_CALLS:%=-Wl,--wrap=%)

$(OUT)/tests/unit/test_recordings: TEST_LIBRARIES = -Wl,--wrap=child_take
$(OUT)/tests/unit/test_sound: | $(OUT)/tests/media/faulty_card.so

# The fake kernel stands in for open and ioctl, also where alsa-lib calls them.
$(OUT)/tests/unit/test_sound_cards: $(call objects,tests/media/fake_sound.c)
$(OUT)/tests/unit/test_sound_cards: TEST_LIBRARIES = -rdynamic

$(OUT)/tests/media/%.so: tests/media/%.c | $(TOOLCHAIN)
	@$(call announce,link) && $(COMPILE) -shared -fPIC -o $@ $< -lasound

## Programs that the end-to-end tests run

ENGINE_SUPPORT = tests/support/model.c tests/support/model_pose.c tests/support/flock.c tests/probe/guest.c
$(OUT)/tests/engine/%: $(call objects,tests/engine/%.c $(ENGINE_SUPPORT)) $(ENGINE)
	@$(call link,-lm)

$(OUT)/tests/engine/threads: TEST_LIBRARIES = \
	-Wl,--wrap=malloc,--wrap=calloc,--wrap=reallocarray,--wrap=pthread_cond_broadcast

$(OUT)/tests/media/load_picture: $(call objects,tests/media/load_picture.c) $(CORE)
	@$(call link,$(LIBRARIES))

$(OUT)/tests/media/play_film: $(call objects,tests/media/play_film.c) $(CORE)
	@$(call link,$(LIBRARIES))

$(OUT)/tests/media/scale_digest: $(ENGINE) \
		$(call objects,tests/media/scale_digest.c $(addprefix src/media/,scaler.c filter.c canvas.c))
	@$(call link,-lm)

# The program with the game of docs/architecture.md added, as that page says to add it.
$(OUT)/tests/example/vitrine: $(MAIN) $(call objects,$(OUT)/tests/example/tidy.c \
		$(OUT)/tests/example/activities.c) $(CORE)
	@$(call link,$(LIBRARIES))

$(OUT)/tests/example/tidy.c: docs/architecture.md
	@mkdir -p $(@D) && sed -n '/^\/\* Tidy: /,/^```/p' $< | sed '$$d' > $@

$(OUT)/tests/example/activities.c: src/activities/activities.c
	@mkdir -p $(@D) && sed -e '1a extern const struct activity_type tidy_type;' \
		-e 's/^\tNULL,/\t\&tidy_type,\n&/' $< > $@

$(OUT)/tests/soak/%: $(OUT)/objects/tests/soak/%.o $(CORE)
	@$(call link,$(LIBRARIES))

$(OUT)/tests/soak/storm $(OUT)/tests/soak/days: $(call objects,tests/soak/crowd.c)
$(OUT)/tests/soak/fuzz: $(call objects,tests/soak/fuzz.c tests/soak/parsers.c) $(STUDIO) $(CORE)
	@$(call link,$(STUDIO_LIBRARIES))

$(OUT)/tests/soak/fuzz: TEST_LIBRARIES = -Wl,--wrap=archive_read \
	$(if $(filter fuzz,$(VARIANT)),-fsanitize=fuzzer)

# The virtual board's touchscreen and keyboard.
$(OUT)/hands: $(call objects,board/virtual/hands.c)
	@$(call link,$(LIBRARIES))

## Benchmarks

RACE = tests/bench/race
RACERS = $(addprefix $(RACE)/,trace.c subject.c yardsticks.c repaint.c peer_pixman.c)

$(OUT)/tests/bench/bench_%: $(OUT)/objects/tests/bench/bench_%.o $(SUPPORT) $(CORE)
	@$(call link,$(LIBRARIES) -lcmocka)

$(OUT)/tests/bench/film_timer: $(call objects,tests/bench/film_timer.c) $(CORE)
	@$(call link,$(LIBRARIES))

$(OUT)/tests/bench/bench_film: TEST_LIBRARIES = -lswscale -lyuv
$(OUT)/tests/bench/bench_sound: | $(OUT)/tests/media/drifting_card.so
$(OUT)/tests/bench/bench_picker: $(call objects,$(RACE)/subject.c $(RACE)/trace.c)

# The engine, as shipped, behind the interface of race/trace.h.
$(OUT)/libsubject.a: $(ENGINE) $(call objects,$(RACE)/subject.c)
	@rm -f $@ && $(call setting,AR) rcs $@ $^

# A sysroot has pixman too, because Pango's package depends on cairo's.
$(OUT)/objects/$(RACE)/%.o: CPPFLAGS += $(call includes,pixman-1)

$(OUT)/objects/$(RACE)/peer_qt.o: $(RACE)/peer_qt.cpp $(RACE)/repaint.h $(RACE)/trace.h
	@$(call announce,c++) && $(CXX) -std=c++17 -O2 -fPIC -Itests $(call includes,pixman-1 Qt6Gui) -c -o $@ $<

$(OUT)/race-scene: $(call objects,$(RACERS) $(RACE)/race.c $(RACE)/reference.c $(RACE)/peer_sdl.c) \
		$(OUT)/objects/$(RACE)/peer_qt.o $(ENGINE)
	@$(call announce,link) && $(CXX) -o $@ $^ $(call pkg_config,--libs pixman-1 sdl2 libpng Qt6Gui) -pthread

$(OUT)/estimate-scene: $(call objects,$(addprefix $(RACE)/,estimate.c subject.c trace.c)) $(CORE)
	@$(call link,$(LIBRARIES))

$(OUT)/count-scene: $(call objects,$(RACERS) $(RACE)/count.c tests/probe/guest.c) \
		$(filter-out %/library.o,$(ENGINE))
	@$(call link,-static -lpixman-1 -lpng16 -lz -lm)
