# The program with the game of docs/architecture.md added, as that page says to add it.

EXAMPLE = $(OUT)/tests/example

$(EXAMPLE)/tidy.c: docs/architecture.md
	@mkdir -p $(@D) && sed -n '/^\/\* Tidy: /,/^```/p' $< | sed '$$d' > $@

$(EXAMPLE)/games.c: src/games/games.c
	@mkdir -p $(@D) && sed -e '1a extern const struct game_type tidy_game;' \
		-e 's/^\tNULL,/\t\&tidy_game,\n&/' $< > $@

$(EXAMPLE)/vitrine: $(MAIN) $(call objects,$(EXAMPLE)/tidy.c $(EXAMPLE)/games.c) $(CORE)
	@echo "  link $@"
	@$(LINK) -o $@ $^ $(LIBRARIES)

ifeq ($(ARCH)$(FLAVOUR),)
TEST_NEEDS += build/check/tests/example/vitrine
endif
