/* Pairs: cards lie face down, and the visitors turn two at a time to find those that match. */
#include "activities/deck.h"
#include "activities/pairs/board.h"
#include "activities/pairs/prompt.h"
#include "activities/pairs/scores.h"
#include "activities/shell.h"
#include "ui/wall_label.h"

/* The id of the callout that comes before any story. Those of the stories follow it, by card. */
enum { INTRODUCTION_ID = 2 * MAX_PAIRS };

/* The attract loop gets one turn in so many wrong, to show what happens. */
enum { TURNS_TO_A_MISS = 3 };

/* In controls: a side this long holds both a story and the medal. */
enum { SHARED_SIDE = 6 };

struct pairs {
	struct shell *shell;
	struct deck deck;
	struct pairs_round round;
	int told;               /* the card whose story shows, or NO_CARD */
	int turned, turn_count; /* the card that was chosen last, and how many have been */

	struct pairs_board *board;
	struct scores *scores; /* NULL in the attract loop */
	struct pairs_prompt prompt;
	struct rect story_room;
};

static const struct pair *pair_of(const struct pairs *pairs, int card)
{
	return pairs_art_pair(pairs->shell->art, pairs->round.cards[card].pair);
}

static const struct object *picture_on(const struct pairs *pairs, int card)
{
	return pair_of(pairs, card)->pictures[pairs->round.cards[card].half]->object;
}

/* Puts the featured picture's pair in the hand. */
static void feature(const struct pairs_art *art, const struct object *featured, int *hand)
{
	for (int i = 0; i < (int)art->pairs->len; i++) {
		const struct piece *const *pictures = pairs_art_pair(art, i)->pictures;
		int place = 0;

		if (pictures[0]->object != featured && pictures[1]->object != featured)
			continue;
		while (place < art->count - 1 && hand[place] != i)
			place++;
		hand[place] = i;
	}
}

/* A featured picture is one touch from its match. */
static void pairs_deal(void *game, moment now G_GNUC_UNUSED)
{
	struct pairs *pairs = game;
	struct shell *shell = pairs->shell;
	const struct pairs_art *art = shell->art;
	int hand[MAX_PAIRS];

	memcpy(hand, deck_draw(&pairs->deck, (int)art->pairs->len, art->count, &shell->random),
	       art->count * sizeof *hand);
	if (shell->featured)
		feature(art, shell->featured, hand);
	round_deal(&pairs->round, hand, art->count, &shell->random);
	for (int i = 0; i < pairs->round.card_count; i++)
		if (picture_on(pairs, i) == shell->featured)
			pairs->round.chosen = pairs->round.cards[i].twin;
	pairs->told = pairs->turned = NO_CARD;
}

static void pairs_finish(void *game)
{
	deck_finish(&((struct pairs *)game)->deck);
}

static void pairs_show(void *game, moment now)
{
	struct pairs *pairs = game;
	struct shell *shell = pairs->shell;

	pairs->scores = NULL;
	pairs->prompt = (struct pairs_prompt){0};
	pairs->board = pairs_board_show(&shell->stage, shell->art, &pairs->round, now);
	shell->picker = (struct picker){.pick = pairs_board_card_at, .data = pairs->board};
	shell->stage.picture = pairs_board_area(pairs->board);
	/* `check` deals a game for each picture, and turns only that. */
	if (!shell->featured)
		pairs_board_preload(pairs->board);
}

/* Interned, because a callout's words must outlast the game. */
static const char *join_words(const char *first, const char *between, const char *second)
{
	if (!first || !second || strcmp(first, second) == 0)
		return first ? first : second;

	g_autofree char *both = g_strconcat(first, between, second, NULL);

	return g_intern_string(both);
}

/* A photograph with nothing to say is shown again, larger. */
static struct callout_spec story_of(const struct pairs *pairs, const struct pair *pair)
{
	const struct ui *ui = pairs->shell->ui;
	struct callout_spec story = callout_about(ui, pair->pictures[0]->object);
	const struct asset *picture = pair->pictures[0]->frames;
	struct callout_spec other = callout_about(ui, pair->pictures[1]->object);

	story.title = join_words(story.title, " · ", other.title);
	story.text = join_words(story.text, "\n", other.text);
	story.credit = join_words(story.credit, "\n", other.credit);
	if (!story.photo || (other.film && !story.film)) {
		story.photo = other.photo;
		story.film = other.film;
		story.object = other.film ? other.object : story.object;
	}
	if (!story.photo && !story.text && !picture->info.has_alpha &&
	    size_shorter(rect_size(pairs->story_room)) >= ui->metrics.narrow_card)
		story.photo = picture;
	return story;
}

static struct callout_spec introduction(const struct shell *shell)
{
	return (struct callout_spec){.title = ui_label(shell->ui, "pairs"),
				     .text = ui_text(shell->ui, shell->activity->settings, "text")};
}

/* It has a place of its own, so that it never hides a card. */
static void tell_story(struct pairs *pairs, moment now)
{
	struct shell *shell = pairs->shell;
	struct callout_spec story = pairs->told == NO_CARD
					    ? introduction(shell)
					    : story_of(pairs, pair_of(pairs, pairs->told));
	struct size side = rect_size(pairs->story_room);

	/* With no corner left to shrink into, the story takes the side, and the medal waits. */
	if (shell->ended && story.text &&
	    int_max(side.width, side.height) < SHARED_SIDE * shell->ui->metrics.control)
		callouts_reserve(shell->callouts, pairs->story_room, now);
	pairs_prompt_hide(&pairs->prompt);
	story.id = INTRODUCTION_ID + pairs->told - NO_CARD;
	if (!callouts_are_about(shell->callouts, story.id))
		callouts_close(shell->callouts, ANY_ITEM, now);
	story.beside = story.room = pairs->story_room;
	footprint_add_rect(&story.subject, shell->ui->screen.size, pairs_board_area(pairs->board));
	callouts_show(shell->callouts, &story, now);
}

static void pairs_show_controls(void *game, moment now)
{
	struct pairs *pairs = game;
	struct shell *shell = pairs->shell;
	const struct pairs_art *art = shell->art;

	pairs->story_room = ui_mirror(shell->ui, art->side, shell->stage.room);
	pairs->scores = scores_show(&shell->stage, &pairs->round, &pairs->story_room);
	if (pairs->told == NO_CARD && !introduction(shell).text)
		pairs->prompt = pairs_prompt_show(&shell->stage, pairs->story_room);
	else
		tell_story(pairs, now);
	if (art->has_label_strip || settings_has(shell->activity->settings, "credit") ||
	    rect_width(stage_near_side(&shell->stage).bar) >= shell->ui->metrics.column) {
		struct footprint side = {0};

		footprint_add_rect(&side, shell->ui->screen.size, pairs->story_room);
		wall_label_show(&shell->stage, shell->activity, &side);
	}
}

/* The cards stay in view, so the medal shares the side with the last story. The scores make way
 * first, as far as they can. */
static void pairs_show_ending(void *game, struct ending *ending, moment now G_GNUC_UNUSED)
{
	struct pairs *pairs = game;
	const struct shell *shell = pairs->shell;

	if (pairs->scores)
		scores_follow(pairs->scores);
	pairs_prompt_hide(&pairs->prompt);
	ending->finale.near = rect_centred(size_square(1), pairs_board_area(pairs->board));
	footprint_add_rect(&ending->finale.avoid, shell->ui->screen.size,
			   rect_inset(pairs_board_area(pairs->board), -shell->ui->metrics.gap));
}

static void pairs_update(void *game, moment now)
{
	struct pairs *pairs = game;

	pairs_board_follow(pairs->board, now);
	if (pairs->scores)
		scores_follow(pairs->scores);
}

static bool is_next(const struct pairs *pairs, int card)
{
	const struct pairs_round *round = &pairs->round;
	bool errs = pairs->shell->stage.attract && round->turns % TURNS_TO_A_MISS == 0 &&
		    2 * round->found + 2 < round->card_count;

	if (round->chosen == NO_CARD)
		return true;
	return card != round->chosen && (round->cards[card].twin == round->chosen) != errs;
}

/* A card has its picture as `object` only when choosing it would tell that picture's story. */
static void pairs_targets(void *game, struct target_list *targets)
{
	struct pairs *pairs = game;
	const struct pairs_round *round = &pairs->round;

	for (int i = 0; i < round->card_count; i++)
		if (!round->cards[i].is_matched)
			target_list_add(
				targets,
				(struct touch_target){
					.id = i,
					.object = round->cards[i].twin == round->chosen
							  ? picture_on(pairs, i)
							  : NULL,
					.name = pair_of(pairs, i)->pictures[0]->object->name,
					.area = pairs_board_card_area(pairs->board, i),
					.is_next = is_next(pairs, i)});
}

static void tell_match(struct pairs *pairs, int card, moment now)
{
	const struct piece *const *pictures = pair_of(pairs, card)->pictures;
	const struct settings *first = pictures[0]->object->settings;
	bool is_silent = !settings_has(first, "sound") && !settings_has(first, "caption");

	pairs->told = card;
	shell_narrate(pairs->shell, is_silent ? pictures[1]->object->settings : first);
	if (settings_has(first, "text"))
		shell_allow_reading(pairs->shell, first);
	if (pairs->scores)
		tell_story(pairs, now);
}

static void pairs_select(void *game, const struct gesture *tap)
{
	static const enum effect effects[] = {[TURN_NOTHING] = EFFECT_AGAIN,
					      [TURN_FIRST] = EFFECT_SLIDE,
					      [TURN_WRONG] = EFFECT_MISS,
					      [TURN_MATCH] = EFFECT_RIGHT};
	struct pairs *pairs = game;
	struct shell *shell = pairs->shell;
	int card = tap->item;

	shell_pick(shell, card == NO_ITEM ? NULL : pair_of(pairs, card)->pictures[0]->object);
	if (card == NO_ITEM || (tap->has_rested && pairs->round.chosen != NO_CARD))
		return;

	enum turn_result result = round_turn_card(&pairs->round, card, tap->time);

	pairs->turned = card;
	pairs->turn_count++;
	if (result == TURN_MATCH && round_is_over(&pairs->round))
		shell_end(shell, true, tap->time);
	else
		shell_effect(shell, effects[result]);
	if (pairs->round.cards[card].is_matched)
		tell_match(pairs, card, tap->time);
}

static void pairs_report(const struct activity *activity, struct findings *findings)
{
	g_autoptr(GArray) all = pairing_find(activity, findings);
	const struct settings *settings = activity->settings;
	struct error error;

	if (all->len == 1)
		findings_add(
			findings, SEVERITY_ADVICE, activity->source,
			"%s: there is only one pair, so any two cards match; add more pictures",
			activity->shown);
	if (!settings_has(settings, "count") || settings_number(settings, "count") <= (int)all->len)
		return;
	settings_reject(settings, "count", &error,
			"the pictures make only %u, so all are dealt; add more, or lower it",
			all->len);
	findings_add(findings, SEVERITY_ADVICE, error.source, "%s", error.message);
}

static bool pairs_check(const struct activity *activity, struct error *error)
{
	return activity->piece_count ||
	       error_set(error, "there are no pictures to pair; put some in its folder");
}

/* A match has its callout to name it. */
static void pairs_describe(void *game, struct description *description)
{
	const struct pairs *pairs = game;

	description->serial = pairs->turn_count;
	if (pairs->turned == NO_CARD)
		description_add_label(description, "pairs");
	else if (!pairs->round.cards[pairs->turned].is_matched)
		description_add_key(description, picture_on(pairs, pairs->turned)->settings,
				    "title");
}

/* Its picture is a secret. */
static bool pairs_describe_target(void *game G_GNUC_UNUSED, const struct touch_target *target,
				  struct description *description)
{
	description_add_number(description, "card", target->id + 1);
	return true;
}

/* clang-format off */
static const struct key keys[] = {
	{.name = "count", .kind = VALUE_NUMBER, .low = 1, .high = MAX_PAIRS, .default_value = "6",
	 .default_note = "or all if there are fewer", .help = "How many pairs to deal in one game"},
	{0},
};

static const struct key object_keys[] = {
	{.name = "match", .kind = VALUE_STRING, .default_note = "a copy of itself",
	 .help = "The picture that it pairs with; write it on either of the two",
	 .example = "fox-track"},
	FILM_KEY,
	{0},
};
/* clang-format on */

const struct activity_type pairs_type = {
	.kind = {.name = "pairs",
		 .keys = keys,
		 .object_keys = object_keys,
		 .is_collection = true,
		 .report = pairs_report,
		 .check = pairs_check},
	.invitation = "pairs",
	.praise = "pairs-won",
	.icon = ICON_PAIRS,
	.attract = {.first_ms = 1000, .step_ms = 900},
	.load = pairs_art_load,
	.unload = pairs_art_unload,
	.review = pairs_art_review,
	.size = sizeof(struct pairs),
	.deal = pairs_deal,
	.finish = pairs_finish,
	.show = pairs_show,
	.show_controls = pairs_show_controls,
	.show_ending = pairs_show_ending,
	.update = pairs_update,
	.targets = pairs_targets,
	.select = pairs_select,
	.describe = pairs_describe,
	.describe_target = pairs_describe_target,
};
