#include "ui/player.h"

#include "base/log.h"
#include "base/memory.h"
#include "ui/cinema.h"
#include "ui/lightbox.h"
#include "ui/listening.h"
#include "ui/player_controls.h"
#include "ui/player_description.h"

enum { Z_CONTROLS = Z_PLAYER + 3 };

enum { CONTROLS_SECONDS = 4, APPEAR_MS = 120, FADE_MS = 400, LINGER_MS = 1200 };

enum { TARGET_PHOTO, TARGET_TRANSCRIPT };

struct player_view {
	struct stage stage;
	struct rect room; /* that the controls leave */
	enum rotation facing;
	/* All are NULL until there is a clip, and one of the last two is then. */
	struct player_controls *controls;
	struct cinema *cinema;
	struct listening *listening;
	struct panel *ending; /* or NULL */
	struct tween opacity; /* of the controls */
};

struct player {
	const struct stage *stage;
	struct player_listener listener;
	bool is_shown, is_held;

	/* Zeroed while it is closed. */
	struct showing {
		struct player_subject subject;
		bool is_own, follows_language, hides_subtitles;
		struct rect inset; /* empty unless it was opened within the activity */
		bool is_enlarged, is_from_far_side;
		struct job *job;
		struct media_clip clip;
		struct playback *playback; /* NULL until there is a clip */
		bool wants_play, has_failed;
		enum playback_state state, told;
		moment position; /* of a film in another language, while this one loads */
		moment touched_at, ended_at;
		struct article_place place;
		struct player_view *view;
	} showing;
};

struct clip_job {
	struct player *player;
	struct media_clip clip;
	bool is_probed;
	struct error error;
};

struct player *player_create(const struct stage *stage, struct player_listener listener)
{
	struct player *player = memory_create(1, sizeof *player);

	*player = (struct player){.stage = stage, .listener = listener};
	return player;
}

bool player_is_open(const struct player *player)
{
	return player->showing.subject.film;
}

static bool is_inset(const struct player *player)
{
	return !rect_is_empty(player->showing.inset) && !player->showing.is_enlarged;
}

bool player_covers(const struct player *player)
{
	return player_is_open(player) && !is_inset(player);
}

static void drop_view(struct player *player)
{
	struct player_view *view = g_steal_pointer(&player->showing.view);

	if (!view)
		return;
	gestures_release(view->stage.ui->gestures, player, ANY_ITEM);
	if (player->showing.playback)
		playback_hide(player->showing.playback);
	panel_destroy(view->ending);
	stage_clear(&view->stage);
	free(view);
}

static void drop_clip(struct player *player)
{
	drop_view(player);
	g_clear_pointer(&player->showing.job, job_cancel);
	g_clear_pointer(&player->showing.playback, playback_destroy);
}

void player_close(struct player *player)
{
	drop_clip(player);
	player->showing = (struct showing){0};
}

void player_destroy(struct player *player)
{
	if (player)
		player_close(player);
	free(player);
}

static void set_playing(struct player *player, bool wants_play, moment now)
{
	player->showing.wants_play = wants_play;
	if (player->showing.playback)
		playback_set_playing(player->showing.playback, wants_play && !player->is_held, now);
}

void player_hold(struct player *player, bool is_held, moment now)
{
	player->is_held = is_held;
	set_playing(player, player->showing.wants_play, now);
}

static void seek(void *data, moment position, bool is_rough, moment now)
{
	struct player *player = data;

	player->showing.touched_at = now;
	playback_seek(player->showing.playback, position, is_rough, now);
}

static void build_view(struct player *player, moment now);

static void show_again(struct player *player, moment now)
{
	drop_view(player);
	if (player->is_shown)
		build_view(player, now);
}

/* From the whole screen, back to wherever it came from. */
static void leave(struct player *player, moment now)
{
	if (!player->showing.is_enlarged) {
		player_close(player);
		return;
	}
	player->showing.is_enlarged = false;
	show_again(player, now);
}

static void obey(void *data, int command, moment now)
{
	struct player *player = data;
	struct showing *showing = &player->showing;

	showing->touched_at = now;
	if (command == PLAYER_REPLAY ||
	    (command == PLAYER_PLAY && showing->state == PLAYBACK_ENDED))
		seek(player, 0, false, now);
	if (command == PLAYER_CLOSE) {
		leave(player, now);
	} else if (command == PLAYER_ENLARGE) {
		showing->is_enlarged = true;
		show_again(player, now);
	} else if (command == PLAYER_SUBTITLES) {
		showing->hides_subtitles = !showing->hides_subtitles;
	} else {
		set_playing(player, command != PLAYER_PAUSE, now);
	}
}

static void add_content(struct player *player, moment now)
{
	struct showing *showing = &player->showing;
	struct player_view *view = showing->view;
	struct stage *stage = &view->stage;
	struct playback_view film = {.facing = showing->view->facing};

	if (showing->clip.info.has_picture) {
		view->cinema = stage_add_cinema(
			stage, &(struct cinema_spec){.clip = &showing->clip,
						     .settings = showing->subject.settings,
						     .room = view->room,
						     .inset = is_inset(player) ? showing->inset
									       : (struct rect){0},
						     .facing = showing->view->facing,
						     .z = Z_PLAYER});
		film.layer = view->cinema->film_layer;
		film.area = view->cinema->film_area;
	} else {
		view->listening = stage_add_listening(
			stage, &(struct listening_spec){.clip = &showing->clip,
							.settings = showing->subject.settings,
							.room = view->room,
							.facing = showing->view->facing,
							.place = &showing->place,
							.z = Z_PLAYER + 1});
		film.layer = stage_add_layer(stage, Z_PLAYER);
	}
	playback_show(showing->playback, stage, film, now);
}

static void add_controls(struct player *player)
{
	const struct showing *showing = &player->showing;
	struct player_view *view = showing->view;
	const struct media_clip *clip = &showing->clip;

	view->controls = stage_add_player_controls(
		&view->stage, &view->room,
		&(struct player_controls_spec){
			.bar = {.length = clip->info.length, .seek = seek, .data = player},
			.obey = obey,
			.can_close = !showing->is_own && !is_inset(player),
			.is_inset = is_inset(player),
			.facing = showing->view->facing,
			.has_subtitles = clip->info.has_picture &&
					 clip_words_for(clip, view->stage.ui->language).subtitles,
			.z = Z_CONTROLS});
}

/* Low down, so that its button is within reach. */
static struct panel *show_ending(struct player *player)
{
	const struct showing *showing = &player->showing;
	const struct stage *stage = &showing->view->stage;
	const struct ui *ui = stage->ui;
	const struct settings *settings = showing->subject.settings;
	struct button_spec replay = {.look = BUTTON_PRIMARY,
				     .icon = ICON_AGAIN,
				     .name = "replay",
				     .label = ui_label(ui, "replay"),
				     .pressed = obey,
				     .data = player,
				     .tag = PLAYER_REPLAY};
	struct card_spec card = {.title = ui_text(ui, settings, "title"),
				 .text = ui_text(ui, settings, "text"),
				 .credit = ui_text(ui, settings, "credit"),
				 .buttons = &replay,
				 .button_count = 1};
	struct rect room =
		rect_inset(turn_rect(stage_seen_from(stage, showing->view->facing).from_screen,
				     showing->view->room),
			   ui->metrics.margin);
	struct size size = ui_measure_card(
		ui, &card,
		(struct size){int_min(rect_width(room), ui->metrics.wide_card), rect_height(room)});
	struct panel *panel = panel_create(stage->ui, Z_CONTROLS);

	panel_face(panel, showing->view->facing);
	panel_add_card(panel, rect_centred(size, rect_take_foot(&room, size.height, 0)), &card);
	return panel;
}

/* It is no panel's, so the touches that it stops come to the shell. */
static void add_veil(struct stage *stage)
{
	const struct ui *ui = stage->ui;

	sprite_set_touch(layer_add_solid(stage_add_layer(stage, Z_PLAYER), rect_of(ui->screen.size),
					 ui->theme.background),
			 TOUCH_BLOCKS);
	panel_set_modal(stage_add_panel(stage, Z_PLAYER));
}

/* Towards whoever opened it. An activity's pictures are never turned sideways. */
static enum rotation choose_facing(const struct player *player)
{
	const struct screen *screen = &player->stage->ui->screen;
	enum rotation near = screen_near_facing(screen);
	enum rotation facing =
		screen->is_table && player->showing.is_from_far_side ? facing_opposite(near) : near;

	return is_inset(player) && facing != ROTATE_180 ? ROTATE_0 : facing;
}

static void build_view(struct player *player, moment now)
{
	struct showing *showing = &player->showing;
	struct player_view *view = showing->view = memory_create(1, sizeof *view);

	*view = (struct player_view){.stage = *player->stage,
				     .room = is_inset(player) ? showing->inset
							      : player->stage->room,
				     .facing = choose_facing(player),
				     .opacity = tween_at_rest(255)};
	view->stage.owned = NULL;
	showing->touched_at = now;
	if (!is_inset(player))
		add_veil(&view->stage);
	if (!showing->playback)
		return;
	add_controls(player);
	add_content(player, now);
	/* `check` does not wait for the end, and must still hear of any fault in its words. */
	if (view->stage.ui->watcher.fault && showing->is_own && view->cinema)
		panel_destroy(show_ending(player));
}

static void take_clip(struct player *player, const struct media_clip *clip, moment now)
{
	struct showing *showing = &player->showing;

	showing->clip = *clip;
	/* The activity has left no room for the words of a file that proves to be only sound. */
	if (!clip->info.has_picture)
		showing->inset = (struct rect){0};
	showing->playback = playback_create(&(struct playback_spec){
		.clip = *clip,
		.output = player->listener.output,
		.start = moment_earlier(showing->position, clip->info.length)});
	set_playing(player, showing->wants_play, now);
}

static void clip_work(void *data)
{
	struct clip_job *job = data;

	job->is_probed = clip_probe(&job->clip, job->clip.asset, &job->error);
}

static void clip_finish(void *data, bool cancelled, moment now)
{
	g_autofree struct clip_job *job = data;
	struct player *player = job->player;

	if (cancelled)
		return;
	player->showing.job = NULL;
	player->showing.has_failed = !job->is_probed;
	if (!job->is_probed) {
		log_line("%s", job->error.message);
		return;
	}
	take_clip(player, &job->clip, now);
	show_again(player, now);
}

static void load_clip(struct player *player, const struct asset *asset)
{
	static const struct job_type type = {.work = clip_work, .finish = clip_finish};
	struct clip_job *job = g_new(struct clip_job, 1);

	if (player->showing.playback)
		player->showing.position = playback_position(player->showing.playback);
	drop_clip(player);
	*job = (struct clip_job){.player = player, .clip.asset = asset};
	player->showing.clip = job->clip;
	player->showing.job = jobs_submit_urgent(player->stage->jobs, &type, job);
}

static const struct asset *film_of_settings(const struct player *player)
{
	const struct settings *settings = player->showing.subject.settings;

	return settings_has(settings, "film") ? settings_film(settings, player->stage->ui->language)
					      : NULL;
}

void player_show(struct player *player, moment now)
{
	struct showing *showing = &player->showing;

	player->is_shown = true;
	if (!player_is_open(player) || showing->view)
		return;

	const struct asset *own = showing->follows_language ? film_of_settings(player) : NULL;
	const struct asset *wanted = own ? own : showing->subject.film;

	if (wanted != showing->clip.asset && !player->stage->ui->is_offscreen)
		load_clip(player, wanted);
	build_view(player, now);
}

void player_hide(struct player *player)
{
	player->is_shown = false;
	drop_view(player);
}

static void begin(struct player *player, struct player_subject subject)
{
	const struct ui *ui = player->stage->ui;

	player_close(player);
	player->showing = (struct showing){.subject = subject,
					   .is_from_far_side =
						   ui_facing(ui) != screen_near_facing(&ui->screen),
					   .wants_play = true,
					   .state = PLAYBACK_PLAYING,
					   .told = PLAYBACK_PAUSED};
}

void player_open_within(struct player *player, struct player_subject subject, struct rect area,
			moment now)
{
	if (!player->listener.changed)
		return;
	begin(player, subject);
	player->showing.inset = area;
	player->showing.follows_language = film_of_settings(player) == subject.film;
	if (player->is_shown)
		player_show(player, now);
}

void player_open(struct player *player, struct player_subject subject, moment now)
{
	player_open_within(player, subject, (struct rect){0}, now);
}

void player_place(struct player *player, struct rect area, moment now)
{
	if (!player_is_open(player) || rect_equal(area, player->showing.inset) ||
	    (player->showing.playback && !player->showing.clip.info.has_picture))
		return;
	player->showing.inset = area;
	player->showing.is_enlarged &= !rect_is_empty(area);
	show_again(player, now);
}

void player_open_own(struct player *player, const struct media_clip *clip,
		     const struct settings *settings, moment now)
{
	begin(player, (struct player_subject){.film = clip->asset, .settings = settings});
	player->showing.is_own = player->showing.follows_language = true;
	take_clip(player, clip, now);
}

static void update_ending(struct player *player, moment now)
{
	struct showing *showing = &player->showing;
	struct player_view *view = showing->view;
	const struct ui *ui = view->stage.ui;

	if (showing->state != PLAYBACK_ENDED) {
		g_clear_pointer(&view->ending, panel_destroy);
	} else if (!showing->is_own) {
		moment since = moment_later(showing->ended_at, showing->touched_at);

		if (is_inset(player) || !ui_is_due(ui, since + millis(LINGER_MS), now))
			return;
		leave(player, now);
		ui_wake_at(ui, now);
	} else if (view->cinema && !view->ending) {
		view->ending = show_ending(player);
		layer_set_opacity(panel_layer(view->ending), 0);
		layer_fade(ui, panel_layer(view->ending), 255,
			   ui_timing(ui, now, FADE_MS, EASE_OUT));
	}
}

static int controls_opacity(struct player *player, bool shows_focus, moment now)
{
	struct showing *showing = &player->showing;
	struct player_view *view = showing->view;
	const struct ui *ui = view->stage.ui;

	if (player_controls_are_held(view->controls))
		showing->touched_at = now;

	bool hides = view->cinema && view->cinema->is_under_controls &&
		     showing->state == PLAYBACK_PLAYING && !shows_focus &&
		     ui_is_due(ui, showing->touched_at + seconds(CONTROLS_SECONDS), now);

	if (hides != (view->opacity.to == 0))
		tween_to(&view->opacity, hides ? 0 : 255,
			 ui_timing(ui, now, hides ? FADE_MS : APPEAR_MS, EASE_IN_OUT));
	return (int)lround(ui_follow(ui, &view->opacity, now));
}

static void update_view(struct player *player, bool shows_focus, moment now)
{
	const struct showing *showing = &player->showing;
	struct player_view *view = showing->view;
	/* One that is only held will carry on by itself, so it keeps its pause button. */
	bool is_waiting = showing->wants_play && showing->state == PLAYBACK_PAUSED;
	struct player_controls_state controls = {
		.playback = is_waiting ? PLAYBACK_PLAYING : showing->state,
		.position = playback_position(showing->playback),
		.shows_subtitles = !showing->hides_subtitles,
		.opacity = controls_opacity(player, shows_focus, now)};
	moment change = NEVER;

	if (view->cinema)
		change = cinema_show(
			view->cinema,
			&(struct cinema_state){.position = controls.position,
					       .shows_subtitles = controls.shows_subtitles,
					       .opacity = controls.opacity,
					       .has_card = showing->state == PLAYBACK_ENDED &&
							   showing->is_own});
	else if (view->listening->transcript)
		change = transcript_follow(view->listening->transcript, controls.position, now);
	playback_wake_at(showing->playback,
			 moment_earlier(change, player_controls_show(view->controls, controls)));
}

static void tell_state(struct player *player, moment now)
{
	struct showing *showing = &player->showing;

	bool awaits_picture = showing->state == PLAYBACK_PLAYING &&
			      (!showing->playback ||
			       (showing->view->cinema && !playback_is_showing(showing->playback)));

	if (showing->state == showing->told || awaits_picture)
		return;
	showing->told = showing->state;
	showing->ended_at = now;
	player->listener.changed(player->listener.data, showing->state,
				 showing->playback ? playback_position(showing->playback) : 0);
}

void player_update(struct player *player, bool shows_focus, moment now)
{
	struct showing *showing = &player->showing;

	if (!showing->view)
		return;
	if (showing->has_failed)
		showing->state = PLAYBACK_FAILED;
	else if (showing->playback)
		showing->state = playback_advance(showing->playback, now);
	tell_state(player, now);
	if (showing->state == PLAYBACK_FAILED) {
		player_close(player);
	} else if (showing->playback) {
		update_view(player, shows_focus, now);
		update_ending(player, now);
	}
}

bool player_is_playing(const struct player *player)
{
	return player->showing.wants_play && !player->is_held &&
	       player->showing.state != PLAYBACK_ENDED;
}

/* Only a film that is an activity ends on a card. Any other is named, to say that it is over. */
void player_describe(const struct player *player, struct description *description)
{
	const struct showing *showing = &player->showing;

	if (!showing->view || showing->state != PLAYBACK_ENDED)
		return;
	description->serial = PLAYER_END_SERIAL;
	description_add_key(description, showing->subject.settings, "title");
	if (showing->view->ending) {
		description_add_key(description, showing->subject.settings, "text");
		description_add_key(description, showing->subject.settings, "credit");
	}
	description->serial = 0;
}

bool player_is_bare(const struct player *player)
{
	return player->showing.view && !is_inset(player) && player->showing.view->opacity.to == 0;
}

void player_select(struct player *player, int id, moment now)
{
	const struct showing *showing = &player->showing;

	if (id == TARGET_PHOTO)
		lightbox_open(player->stage->lightbox,
			      (struct lightbox_photo){.asset = showing->view->listening->photo,
						      .name = showing->clip.asset->name,
						      .settings = showing->subject.settings},
			      NULL, now);
}

static void touch_listening(struct player *player, struct gesture *gesture)
{
	const struct listening *listening = player->showing.view->listening;
	moment position =
		listening->transcript ? transcript_touch(listening->transcript, gesture) : NEVER;

	if (listening->article)
		article_touch(listening->article, gesture);
	if (position != NEVER) {
		seek(player, position, false, gesture->time);
		set_playing(player, true, gesture->time);
	} else if (gesture->kind == GESTURE_TAP && !gesture->has_rested &&
		   rect_contains(listening->photo_area, gesture->start)) {
		player_select(player, TARGET_PHOTO, gesture->time);
	}
}

/* A touch on a film never stops it, since others may be watching. */
void player_touch(struct player *player, struct gesture *gesture)
{
	struct showing *showing = &player->showing;

	if (!showing->view || (is_inset(player) && !rect_contains(showing->inset, gesture->start)))
		return;
	showing->touched_at = gesture->time;
	if (showing->view->listening)
		touch_listening(player, gesture);
	else if (gesture->kind == GESTURE_TAP && !gesture->has_rested &&
		 (showing->state == PLAYBACK_PAUSED ||
		  (showing->state == PLAYBACK_ENDED && is_inset(player))))
		obey(player, PLAYER_PLAY, gesture->time);
}

bool player_press(struct player *player, enum press key, moment now)
{
	const struct listening *listening = player->showing.view->listening;
	int way = press_direction(key).y;
	moment position =
		listening && listening->transcript && way
			? transcript_step(listening->transcript,
					  playback_position(player->showing.playback), way)
			: NEVER;

	if (key == PRESS_BACK && !player->showing.is_own)
		leave(player, now);
	else if (position != NEVER)
		seek(player, position, false, now);
	else
		return listening && listening->article &&
		       article_press(listening->article, key, now);
	return true;
}

/* The focus begins on pause, so it passes these by. The up and down keys serve the transcript. */
void player_list_targets(const struct player *player, struct target_list *targets)
{
	const struct listening *listening =
		player->showing.view ? player->showing.view->listening : NULL;

	if (listening && listening->photo)
		target_list_add(targets, (struct touch_target){.id = TARGET_PHOTO,
							       .name = "photo",
							       .area = listening->photo_area,
							       .skips_focus = true});
	if (listening && listening->transcript)
		target_list_add(targets, (struct touch_target){.id = TARGET_TRANSCRIPT,
							       .name = "transcript",
							       .area = listening->transcript_area,
							       .skips_focus = true});
}
