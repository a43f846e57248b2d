#include "activities/shell.h"

#include "base/memory.h"
#include "ui/confetti.h"
#include "ui/player_description.h"

enum { DEMONSTRATION_SECONDS = 24, APPLAUSE_SECONDS = 4 };
enum { Z_MARKS = Z_CARD + 90, MARK_MS = 350, MARK_FADE_MS = 250 };

void shell_pick(struct shell *shell, const struct object *object)
{
	if (shell->host)
		shell->host->pick(shell->host, shell->activity, object);
}

void shell_event(struct shell *shell, const char *name, const struct event_field *fields)
{
	if (shell->host)
		shell->host->event(shell->host, name, fields);
}

void view_event_send(struct shell *shell, const char *name, struct rect rect)
{
	int numbers[] = {rect.x0, rect.y0, rect_width(rect), rect_height(rect)};

	shell_event(
		shell, "view",
		(struct event_field[]){
			{.name = "name", .kind = EVENT_TEXT, .text = name},
			{.name = "rect", .kind = EVENT_NUMBERS, .number = 4, .numbers = numbers},
			{0}});
}

static void on_photo_rested(void *shell, const char *name, struct rect rect)
{
	view_event_send(shell, name, rect);
}

void shell_effect(struct shell *shell, enum effect effect)
{
	if (shell->host)
		shell->host->effect(shell->host, effect);
}

void shell_narrate(struct shell *shell, const struct settings *settings)
{
	if (shell->host)
		shell->host->narrate(shell->host, settings);
}

void shell_allow_reading(struct shell *shell, const struct settings *settings)
{
	if (shell->host)
		shell->host->allow_reading(shell->host, settings);
}

void shell_answer(struct shell *shell, const struct object *question, int answer, bool is_vote)
{
	if (shell->host)
		shell->host->answer(shell->host, question, answer, is_vote);
}

int64_t shell_votes(struct shell *shell, const struct object *question, int answer)
{
	return shell->host ? shell->host->votes(shell->host, question, answer) : 0;
}

void shell_mark(struct shell *shell, struct point at, enum icon icon, moment now)
{
	const struct ui *ui = shell->ui;
	struct sprite **mark = &shell->marks[shell->mark_count++ % MAX_MARKS];
	struct bitmap badge = badge_render(ui->metrics.badge, icon, ui->theme.background,
					   ui->theme.on_background);
	struct timing fade = ui_timing(ui, now, MARK_FADE_MS, EASE_LINEAR);

	fade.start = now + millis(MARK_MS);
	sprite_destroy(*mark);
	*mark = layer_add_bitmap(shell->mark_layer, &badge, at);
	sprite_centre(*mark, at);
	sprite_fade_away(ui, mark, fade);
}

int shell_move_ms(const struct shell *shell, int usual_ms)
{
	return shell->host ? usual_ms : shell->type->attract.move_ms;
}

static void on_play_again(void *shell, int tag G_GNUC_UNUSED, moment now)
{
	shell_play_again(shell, now);
}

static void show_ending(struct shell *shell, bool is_news, moment now)
{
	struct stage *stage = &shell->stage;
	struct ending ending = {
		.finale = {.praise = shell->type->praise,
			   .credit = ui_text(shell->ui, shell->activity->settings, "credit"),
			   .near = rect_centred(size_square(1), stage->room),
			   .again = on_play_again,
			   .data = shell},
		.has_confetti = true};

	if (shell->type->show_ending)
		shell->type->show_ending(shell->game, &ending, now);
	shell->praise = ending.finale.praise;
	if (is_news && ending.has_confetti)
		confetti_throw(stage, ending.finale.near, random_next(&shell->random), now);
	if (!stage->attract && !ending.has_own_card)
		finale_show(stage, &ending.finale, shell->callouts, is_news, now);
}

void shell_end(struct shell *shell, bool earned, moment now)
{
	shell->ended = true;
	shell->attract_end = now + seconds(APPLAUSE_SECONDS);
	show_ending(shell, true, now);
	shell_effect(shell, EFFECT_WIN);
	if (shell->host)
		shell->host->end(shell->host, shell->activity, earned);
}

static void on_playback(void *data, enum playback_state state, moment position)
{
	struct shell *shell = data;

	if (state == PLAYBACK_PLAYING)
		shell_narrate(shell, NULL);
	if (state == PLAYBACK_ENDED && shell->type->kind.films == FILMS_WHOLE)
		shell_allow_reading(shell, shell->activity->settings);
	shell->host->playback(shell->host, state, position);
}

static struct player *create_player(struct shell *shell)
{
	struct player_listener listener = {0};

	if (shell->host)
		listener = (struct player_listener){
			.output = {.play = shell->host->play_track, .data = shell->host},
			.changed = on_playback,
			.data = shell};
	return player_create(&shell->stage, listener);
}

struct shell *shell_create(const struct activity *activity, struct shell_host *host, uint64_t seed,
			   moment now)
{
	const struct activity_type *type = activity_type_of(activity);
	struct shell *shell = memory_create(1, sizeof *shell);

	*shell = (struct shell){.activity = activity,
				.random.state = seed,
				.seed = seed,
				.type = type,
				.host = host,
				.game = memory_create(1, type->size),
				.next_move = now + millis(type->attract.first_ms),
				.attract_end = now + seconds(DEMONSTRATION_SECONDS)};
	shell->player = create_player(shell);
	return shell;
}

void shell_destroy(struct shell *shell)
{
	if (!shell)
		return;
	shell_hide(shell);
	if (shell->type->finish)
		shell->type->finish(shell->game);
	player_destroy(shell->player);
	target_list_finish(&shell->targets);
	free(shell->game);
	free(shell);
}

void shell_deal(struct shell *shell, moment now)
{
	shell->is_dealt = true;
	shell->ended = false;
	shell->told_count = 0;
	lightbox_close(&shell->lightbox);
	player_close(shell->player);
	if (!shell->type->deal)
		memset(shell->game, 0, shell->type->size);
	*(struct shell **)shell->game = shell;
	if (shell->type->deal)
		shell->type->deal(shell->game, now);
}

void shell_show(struct shell *shell, const void *art, const struct stage *stage, moment now)
{
	const struct activity_type *type = shell->type;

	shell->art = art;
	shell->stage = *stage;
	shell->ui = stage->ui;
	shell->stage.scene = stage->ui->scene;
	shell->stage.attract = !shell->host && !shell->ui->is_offscreen;
	shell->stage.lightbox = &shell->lightbox;
	shell->stage.player = shell->player;
	shell->lightbox.stage = &shell->stage;
	shell->lightbox.rested = on_photo_rested;
	shell->lightbox.data = shell;
	shell->callouts = callouts_create(&shell->stage);
	shell->mark_layer = stage_add_layer(&shell->stage, Z_MARKS);
	if (!shell->is_dealt)
		shell_deal(shell, now);

	/* A game may find that it is over only as it is shown, and then ends as usual. */
	bool had_ended = shell->ended;

	type->show(shell->game, now);
	if (!shell->stage.attract && type->show_controls)
		type->show_controls(shell->game, now);
	if (had_ended && shell->ended)
		show_ending(shell, false, now);
	for (int i = 0; i < shell->told_count && type->tell; i++)
		type->tell(shell->game, shell->told[i], now);
	player_show(shell->player, now);
	lightbox_show(&shell->lightbox);
}

void shell_prerender(const struct activity *activity, const void *art, const struct stage *stage,
		     uint64_t seed)
{
	struct shell *shell = shell_create(activity, NULL, seed, 0);

	shell_show(shell, art, stage, 0);
	if (shell->type->praise)
		show_ending(shell, false, 0);
	shell_destroy(shell);
}

void shell_hide(struct shell *shell)
{
	if (!shell->ui)
		return;
	shell->told_count = callouts_list(shell->callouts, shell->told);
	gestures_release(shell->ui->gestures, shell, ANY_ITEM);
	ui_pause_below(shell->ui, 0);
	lightbox_hide(&shell->lightbox);
	player_hide(shell->player);
	stage_clear(&shell->stage);
	memset(shell->marks, 0, sizeof shell->marks);
	shell->picker = (struct picker){0};
	shell->ui = NULL;
	shell->is_updated = false;
}

void shell_show_again(struct shell *shell, moment now)
{
	shell_hide(shell);
	shell_show(shell, shell->art, &shell->stage, now);
}

void shell_play_again(struct shell *shell, moment now)
{
	shell_narrate(shell, NULL);
	shell->is_dealt = false;
	shell_show_again(shell, now);
}

const struct target_list *shell_targets(struct shell *shell)
{
	shell->targets.count = 0;
	if (!shell->ui || lightbox_is_open(&shell->lightbox))
		return &shell->targets;
	if (player_covers(shell->player))
		player_list_targets(shell->player, &shell->targets);
	else
		shell->type->targets(shell->game, &shell->targets);
	return &shell->targets;
}

int shell_target_at(struct shell *shell, struct point at)
{
	if (lightbox_is_open(&shell->lightbox))
		return NO_ITEM;
	if (shell->picker.pick && !player_covers(shell->player))
		return shell->picker.pick(shell->picker.data, at);

	const struct target_list *targets = shell_targets(shell);

	for (int i = targets->count; i-- > 0;)
		if (rect_contains(targets->all[i].area, at))
			return targets->all[i].id;
	return NO_ITEM;
}

/* A finger means what it landed on: by the time it lifts, it has rolled and the target may have
 * moved. Only one that landed on nothing and slid away is asked again. */
void shell_select_on_lifting(struct shell *shell, struct gesture *gesture)
{
	if (gesture->kind == GESTURE_PRESS ||
	    (gesture->kind == GESTURE_DROP && gesture->item == NO_ITEM))
		gesture->item = shell_target_at(shell, gesture->at);
	if (gesture_lifts(gesture))
		shell->type->select(shell->game, gesture);
}

static const void *uppermost(const struct shell *shell)
{
	if (lightbox_is_open(&shell->lightbox))
		return &shell->lightbox;
	return player_covers(shell->player) ? (const void *)shell->player : shell;
}

void shell_touch(struct shell *shell, struct gesture *gesture)
{
	if (shell->ui && gesture->kind == GESTURE_PRESS)
		gesture->owner = uppermost(shell);
	if (gesture->owner == &shell->lightbox)
		lightbox_touch(&shell->lightbox, gesture);
	else if (gesture->owner == shell->player || gesture->owner == uppermost(shell))
		player_touch(shell->player, gesture);
	if (gesture->owner != shell)
		return;
	if (shell->type->touch)
		shell->type->touch(shell->game, gesture);
	else
		shell_select_on_lifting(shell, gesture);
}

bool shell_press(struct shell *shell, enum press key, moment now)
{
	if (shell->ui && lightbox_is_open(&shell->lightbox))
		return lightbox_press(&shell->lightbox, key, now);
	if (shell->ui && player_covers(shell->player))
		return player_press(shell->player, key, now);
	return shell->ui && shell->type->press && shell->type->press(shell->game, key, now);
}

void shell_select(struct shell *shell, struct touch_target target, moment now)
{
	if (player_covers(shell->player)) {
		player_select(shell->player, target.id, now);
		return;
	}
	shell->type->select(shell->game, &(struct gesture){.kind = GESTURE_TAP,
							   .start = target.at,
							   .at = target.at,
							   .began = now,
							   .time = now,
							   .is_key = true,
							   .item = target.id});
}

void shell_describe(struct shell *shell, struct description *description)
{
	const struct activity_type *type = shell->type;
	const struct settings *settings = shell->activity->settings;
	const char *text = ui_text(shell->ui, settings, "text");

	description_add_story(description, settings, ui_text(shell->ui, settings, "title"),
			      type->has_story_last ? NULL : text);
	if (shell->ended)
		description_add_label(description, shell->praise);
	if (type->has_story_last)
		description_add_from(
			description, settings,
			shell->ended ? text
				     : ui_label(shell->ui, activity_invitation(shell->activity)));
	callouts_describe(shell->callouts, description);
	if (type->describe)
		type->describe(shell->game, description);
	description->serial = 0;
	description_add_key(description, settings, "credit");
	player_describe(shell->player, description);
}

bool shell_describe_target(struct shell *shell, const struct touch_target *target,
			   struct description *description)
{
	return !player_covers(shell->player) && shell->type->describe_target &&
	       shell->type->describe_target(shell->game, target, description);
}

void shell_select_any(struct shell *shell, struct random *random, moment now)
{
	const struct target_list *targets = shell_targets(shell);

	if (targets->count)
		shell_select(shell, targets->all[random_below(random, targets->count)], now);
}

/* Zeroed if there is none. */
static struct touch_target select_next(struct shell *shell, moment now)
{
	const struct target_list *targets = shell_targets(shell);
	struct touch_target chosen = {0};
	int seen = 0;

	for (int i = 0; i < targets->count; i++)
		if (targets->all[i].is_next && !random_below(&shell->random, ++seen))
			chosen = targets->all[i];
	if (seen)
		shell_select(shell, chosen, now);
	return chosen;
}

bool shell_make_move(struct shell *shell, moment now)
{
	struct touch_target first = select_next(shell, now);

	if (first.has_destination)
		select_next(shell, now);
	return first.is_next;
}

void shell_update(struct shell *shell, bool covered, moment now)
{
	int step_ms = shell->host || shell->ended ? 0 : shell->type->attract.step_ms;

	if (!shell->ui)
		return;
	player_update(shell->player, shell->shows_focus, now);

	int still_below = covered ? Z_KIOSK : player_covers(shell->player) ? Z_PLAYER : 0;
	bool pauses = still_below && shell->is_updated;

	ui_pause_below(shell->ui, pauses ? still_below : 0);
	if (pauses)
		return;
	shell->is_updated = true;
	if (step_ms && now >= shell->next_move && shell_make_move(shell, now))
		shell->next_move = now + millis(step_ms);
	if (step_ms)
		ui_is_due(shell->ui, shell->next_move, now);
	if (shell->type->update)
		shell->type->update(shell->game, now);
}
