#include "ui/playback.h"

#include "base/log.h"
#include "base/memory.h"

/* The loop draws for the refresh after it wakes, so it must wake this long before a frame is due.
 */
enum { REFRESH_MS = 17 };

struct playback {
	struct playback_spec spec;

	/* Both are NULL while no decoder runs, and `film` is for a recording. */
	struct film *film;
	struct track *track;
	struct film_options options;

	moment position, advanced_at;
	bool is_playing, is_scrubbing, awaits_frame, has_ended, has_failed, has_lost_sound;

	const struct ui *ui; /* NULL between two views */
	struct playback_view view;
	struct sprite *sprite;
	struct pose pose; /* that scales the frame to `posed_size` */
	struct size posed_size;
};

struct playback *playback_create(const struct playback_spec *spec)
{
	struct playback *playback = memory_create(1, sizeof *playback);

	playback->spec = *spec;
	playback->position = spec->start;
	return playback;
}

/* The sprite keeps the frame that it shows. */
static void stop_decoder(struct playback *playback)
{
	g_clear_pointer(&playback->track, track_destroy);
	g_clear_pointer(&playback->film, film_close);
}

void playback_destroy(struct playback *playback)
{
	if (!playback)
		return;
	playback_hide(playback);
	stop_decoder(playback);
	free(playback);
}

static void fail(struct playback *playback, const struct error *error)
{
	log_line("%s: %s", playback->spec.clip.asset->shown, error->message);
	playback->has_failed = true;
	stop_decoder(playback);
	sprite_set_visible(playback->sprite, false);
}

static bool is_running(const struct playback *playback)
{
	return playback->track && playback->is_playing && !playback->has_ended &&
	       !playback->is_scrubbing && !playback->awaits_frame;
}

static void set_clock(struct playback *playback, moment now)
{
	if (playback->track && is_running(playback) != track_is_playing(playback->track))
		(is_running(playback) ? track_play : track_pause)(playback->track, now);
}

static void start_decoder(struct playback *playback, moment now)
{
	const struct playback_spec *spec = &playback->spec;
	bool is_heard = playback->spec.clip.info.has_sound && spec->output.play;
	struct error error = {0};

	playback->options.start = playback->position;
	if (playback->spec.clip.info.has_picture) {
		playback->film = film_open(spec->clip.asset->path, &playback->options, &error);
		if (!playback->film) {
			fail(playback, &error);
			return;
		}
	}
	playback->awaits_frame = playback->film && !playback->options.waits;
	playback->track = track_create(
		&(struct track_spec){.path = is_heard ? spec->clip.asset->path : NULL,
				     .child = playback->film ? film_child(playback->film) : NULL});
	if (is_heard)
		spec->output.play(spec->output.data, playback->track);
	if (playback->position)
		track_seek(playback->track, playback->position, now);
	set_clock(playback, now);
}

static void place_sprite(const struct playback *playback)
{
	struct size size = rect_size(playback->view.area);
	struct pose pose = playback->pose;

	if (!playback->posed_size.width)
		return;
	pose.scale_x *= (double)size.width / playback->posed_size.width;
	pose.scale_y *= (double)size.height / playback->posed_size.height;
	sprite_move(playback->sprite, rect_origin(playback->view.area));
	sprite_set_pose(playback->sprite, pose);
}

static void show_frame(struct playback *playback)
{
	struct image *image = film_image(playback->film);

	if (!image || rect_is_empty(playback->view.area))
		return;
	sprite_set_image(playback->sprite, image);
	playback->posed_size = rect_size(playback->view.area);
	playback->pose = film_pose(playback->film, playback->posed_size);
	place_sprite(playback);
}

static bool frames_suit(const struct film_options *have, const struct film_options *want)
{
	return size_equal(have->size, want->size) && have->rotation == want->rotation &&
	       have->facing == want->facing;
}

static void add_sprite(struct playback *playback, const struct stage *stage,
		       struct playback_view view)
{
	struct film_options options = {.size = rect_size(view.area),
				       .rotation = stage->ui->screen.rotation,
				       .facing = view.facing,
				       .loops = playback->spec.is_looping,
				       .waits = stage->jobs && jobs_are_simulated(stage->jobs)};

	if (playback->film && !frames_suit(&playback->options, &options))
		stop_decoder(playback);
	playback->options = options;
	playback->ui = stage->ui;
	playback->view = view;
	playback->posed_size = (struct size){0};
	playback->sprite =
		layer_add_bitmap(view.layer, &(struct bitmap){0}, rect_origin(view.area));
}

void playback_show(struct playback *playback, const struct stage *stage, struct playback_view view,
		   moment now)
{
	if (playback->track && !playback->is_scrubbing)
		playback->position =
			moment_later(playback->position, track_position(playback->track, now));
	add_sprite(playback, stage, view);
	playback->advanced_at = now;
	if (stage->ui->is_offscreen || playback->has_failed)
		return;
	if (!playback->track)
		start_decoder(playback, now);
	/* The finger that dragged has gone with the last view. */
	if (playback->is_scrubbing)
		playback_seek(playback, playback->position, false, now);
	set_clock(playback, now);
}

void playback_hide(struct playback *playback)
{
	playback->ui = NULL;
	g_clear_pointer(&playback->sprite, sprite_destroy);
}

void playback_set_playing(struct playback *playback, bool is_playing, moment now)
{
	playback->is_playing = is_playing;
	set_clock(playback, now);
}

void playback_seek(struct playback *playback, moment position, bool is_rough, moment now)
{
	playback->position =
		moment_earlier(moment_later(position, 0), playback->spec.clip.info.length);
	playback->is_scrubbing = is_rough;
	playback->has_ended = false;
	playback->awaits_frame = playback->film && !playback->options.waits;
	set_clock(playback, now);
	if (playback->film)
		film_seek(playback->film, playback->position, is_rough);
	if (playback->track && !is_rough)
		track_seek(playback->track, playback->position, now);
}

/* Returns whether the picture is over. */
static bool advance_film(struct playback *playback, moment now)
{
	struct error error = {0};
	enum film_state state = film_advance(playback->film, playback->position, &error);

	if (state == FILM_FAILED) {
		fail(playback, &error);
		return false;
	}
	show_frame(playback);
	playback->awaits_frame &= state == FILM_SEEKING;

	moment wait = film_wait(playback->film, is_running(playback));

	if (wait != NEVER)
		ui_wake_at(playback->ui,
			   now + wait - (playback->options.waits ? 0 : millis(REFRESH_MS)));
	return state == FILM_ENDED;
}

/* A film is still worth seeing without its sound. */
static void watch_sound(struct playback *playback)
{
	if (!playback->track || playback->has_lost_sound || !track_has_failed(playback->track))
		return;
	playback->has_lost_sound = true;
	playback->has_failed = !playback->film;
	if (playback->film)
		log_line("%s: its sound could not be decoded", playback->spec.clip.asset->shown);
}

enum playback_state playback_advance(struct playback *playback, moment now)
{
	playback->advanced_at = now;
	if (playback->track && !playback->is_scrubbing)
		playback->position =
			moment_later(playback->position, track_position(playback->track, now));

	bool is_picture_over = !playback->film || advance_film(playback, now);

	watch_sound(playback);
	/* Some files only estimate their length, so a picture that goes on is played out. */
	if (!playback->spec.is_looping && is_picture_over && !playback->is_scrubbing)
		playback->has_ended = playback->position >= playback->spec.clip.info.length;
	set_clock(playback, now);
	if (!playback->spec.is_looping && playback->position < playback->spec.clip.info.length)
		playback_wake_at(playback, playback->spec.clip.info.length);
	if (playback->has_failed)
		return PLAYBACK_FAILED;
	return playback->has_ended    ? PLAYBACK_ENDED
	       : playback->is_playing ? PLAYBACK_PLAYING
				      : PLAYBACK_PAUSED;
}

moment playback_position(const struct playback *playback)
{
	return moment_earlier(playback->position,
			      playback->spec.is_looping ? NEVER : playback->spec.clip.info.length);
}

void playback_wake_at(const struct playback *playback, moment position)
{
	if (position != NEVER && is_running(playback))
		ui_wake_at(playback->ui, playback->advanced_at + position - playback->position);
}

static void loop_step(void *data, moment now)
{
	struct playback *playback = data;

	if (ui_is_paused(playback->ui, layer_z(playback->view.layer))) {
		stop_decoder(playback);
		return;
	}
	if (!playback->track && !playback->has_failed)
		start_decoder(playback, now);
	playback_advance(playback, now);
}

static void destroy_playback(void *playback)
{
	playback_destroy(playback);
}

struct playback *stage_add_film_loop(struct stage *stage, const struct asset *film,
				     struct layer *layer, struct rect area, moment now)
{
	struct playback *playback = playback_create(&(struct playback_spec){
		.clip = {.asset = film, .info.has_picture = true}, .is_looping = true});
	struct playback_view view = {.layer = layer, .area = area};

	stage_own(stage, playback, destroy_playback);
	if (!stage->ui || stage->ui->is_offscreen || stage->ui->reduced_motion) {
		playback->view = view;
		playback->sprite = layer_add_bitmap(layer, &(struct bitmap){0}, rect_origin(area));
		return playback;
	}
	playback->is_playing = true;
	playback_show(playback, stage, view, now);
	/* No pause reaches this layer, so its step can see one begin. */
	layer_animate(stage->ui, stage_add_layer(stage, Z_TOP), loop_step, playback, NULL);
	return playback;
}

void playback_place(struct playback *playback, struct rect area)
{
	playback->view.area = area;
	place_sprite(playback);
}

struct sprite *playback_sprite(const struct playback *playback)
{
	return playback->sprite;
}

bool playback_is_showing(const struct playback *playback)
{
	return playback->posed_size.width && !playback->has_failed;
}

bool playback_has_failed(const struct playback *playback)
{
	return playback->has_failed;
}
