#include "ui/callouts.h"

#include "base/log.h"
#include "base/memory.h"

/* As many again may be fading out. */
enum { MAX_SHOWN = 2 * MAX_CALLOUTS, FADE_MS = 160, GLANCE_MS = 2500, MS_PER_LETTER = 55 };

/* A fade skips this much of the time that its card took to prepare, which nobody can see. */
enum { CATCH_UP_MS = 16 };

struct callout {
	struct callouts *callouts;
	enum { CALLOUT_FREE, CALLOUT_OPEN, CALLOUT_CLOSING } state;
	struct callout_spec spec;
	uint64_t serial;
	struct job *job;          /* while its card is prepared */
	struct panel *panel;      /* NULL until then */
	struct image_set *images; /* that the job drew */
	struct rect area;
	moment closes_at; /* NEVER for a story */
};

struct callouts {
	const struct stage *stage;
	struct footprint others, reserved;
	struct callout all[MAX_SHOWN];
	uint64_t newest;
};

struct card_job {
	struct callout *callout;
	moment asked;
	struct picture photo;
	struct image_set *images;

	/* Copies, for the worker. Only the plain values of `ui` and `stage` are of use. */
	struct ui ui;
	struct stage stage;
	struct callout_spec spec;
	struct obstacles obstacles;
	struct footprint reserved;
};

struct callout_spec callout_about(const struct ui *ui, const struct object *object)
{
	return (struct callout_spec){.id = object->index,
				     .title = ui_text(ui, object->settings, "title"),
				     .text = ui_text(ui, object->settings, "text"),
				     .credit = ui_text(ui, object->settings, "credit"),
				     .photo = settings_picture(object->settings, "photo")};
}

static void callout_free(struct callout *callout)
{
	job_cancel(callout->job);
	panel_destroy(callout->panel);
	if (callout->images)
		ui_take_back_images(callout->callouts->stage->ui, callout->images);
	image_set_release(callout->images);
	*callout = (struct callout){0};
}

static void callouts_finish(void *data)
{
	for (int i = 0; i < MAX_SHOWN; i++)
		callout_free(&((struct callouts *)data)->all[i]);
}

struct callouts *callouts_create(struct stage *stage)
{
	struct callouts *callouts = stage_allocate(stage, 1, sizeof *callouts);

	callouts->stage = stage;
	return stage_own(stage, callouts, callouts_finish);
}

void callouts_avoid(struct callouts *callouts, const struct footprint *places)
{
	footprint_add(&callouts->others, places);
}

static void callout_fade(struct callout *callout, int opacity, moment start, int milliseconds)
{
	const struct ui *ui = callout->callouts->stage->ui;

	layer_fade(ui, panel_layer(callout->panel), opacity,
		   ui_timing(ui, start, milliseconds, EASE_OUT));
}

static void callout_close(struct callout *callout, moment now)
{
	if (!callout->panel) {
		callout_free(callout);
	} else if (callout->state == CALLOUT_OPEN) {
		callout->state = CALLOUT_CLOSING;
		callout_fade(callout, 0, now, FADE_MS);
	}
}

static void callout_step(void *data, moment now)
{
	struct callout *callout = data;

	if (ui_is_due(callout->callouts->stage->ui, callout->closes_at, now))
		callout_close(callout, now);
	if (callout->state != CALLOUT_CLOSING || layer_is_moving(panel_layer(callout->panel), now))
		return;
	/* What keeps out of its way has already had its step for this frame. */
	ui_wake_at(callout->callouts->stage->ui, now);
	callout_free(callout);
}

static struct size screen_size(const struct callouts *callouts)
{
	return callouts->stage->ui->screen.size;
}

static struct obstacles obstacles_for(const struct callout *callout)
{
	const struct callouts *callouts = callout->callouts;
	struct obstacles obstacles = {.never = callout->spec.subject,
				      .rather_not = callouts->reserved,
				      .if_convenient = callouts->others};

	/* Not even the card's shadow may fall on its subject, nor on the glow. */
	footprint_grow(&obstacles.never, screen_size(callouts),
		       callouts->stage->ui->metrics.tail + 2);
	for (const struct callout *other = callouts->all; other < callouts->all + MAX_SHOWN;
	     other++) {
		if (other == callout || other->state != CALLOUT_OPEN)
			continue;
		footprint_add(&obstacles.rather_not, &other->spec.subject);
		footprint_add_rect(&obstacles.rather_not, screen_size(callouts), other->area);
	}
	return obstacles;
}

static bool are_large_together(const struct callout *one, const struct callout *other)
{
	return rect_area(one->area) + rect_area(other->area) >
	       rect_area(rect_of(screen_size(one->callouts))) * 2 / 5;
}

static bool is_in_the_way(const struct callout *older, const struct callout *newer)
{
	struct size screen = screen_size(newer->callouts);

	return rect_overlaps(older->area, newer->area) ||
	       footprint_overlap(&newer->spec.subject, screen, older->area) ||
	       footprint_overlap(&older->spec.subject, screen, newer->area) ||
	       footprint_overlap(&newer->spec.spared.middles, screen, older->area) ||
	       are_large_together(older, newer);
}

static moment closing_time(const struct callout_spec *spec, moment now)
{
	long letters = spec->text ? g_utf8_strlen(spec->text, -1) : 0;

	return spec->fleeting ? now + millis(GLANCE_MS + MS_PER_LETTER * letters) : NEVER;
}

/* Blending two large cards at once takes more than a frame, so they fade one after the other. */
static void callout_fade_in(struct callout *callout, moment now)
{
	struct callouts *callouts = callout->callouts;
	int delay_ms = 0;

	for (struct callout *other = callouts->all; other < callouts->all + MAX_SHOWN; other++) {
		if (other == callout || !other->panel || !is_in_the_way(other, callout))
			continue;
		callout_close(other, now);
		if (are_large_together(other, callout)) {
			delay_ms = FADE_MS / 2;
			callout_fade(other, 0, now, delay_ms);
		}
	}
	layer_set_opacity(panel_layer(callout->panel), 0);
	callout_fade(callout, 255, now + millis(delay_ms), FADE_MS - delay_ms);
}

/* Gives the card's place in `area`. */
static struct panel *card_create(const struct stage *stage, const struct callout_spec *spec,
				 const struct bitmap *photo, const struct obstacles *obstacles,
				 const struct footprint *reserved, struct rect *area)
{
	struct card_spec card = {.title = spec->title,
				 .text = spec->text,
				 .credit = spec->credit,
				 .photo = photo,
				 .photo_source = spec->photo,
				 .touches_pass = true};
	struct panel *panel = panel_create(stage->ui, Z_CARD + 10);

	*area = callout_place(stage, &card, spec->beside, obstacles, &spec->spared, reserved);
	panel_add_card(panel, *area, &card);
	callout_add_tail(stage->ui, panel_layer(panel), *area, spec->beside);
	return panel;
}

static void callout_build(struct callout *callout, const struct bitmap *photo, moment now)
{
	struct callouts *callouts = callout->callouts;
	struct obstacles obstacles = obstacles_for(callout);

	callout->panel = card_create(callouts->stage, &callout->spec, photo, &obstacles,
				     &callouts->reserved, &callout->area);
	callout->closes_at = closing_time(&callout->spec, now);
	callout_fade_in(callout, now);
	layer_animate(callouts->stage->ui, panel_layer(callout->panel), callout_step, callout,
		      NULL);
}

static void load_photo(struct card_job *job)
{
	const struct asset *asset = job->spec.photo;
	struct picture_request request = {
		.size = card_photo_size(&job->ui.screen, asset->info.size)};
	struct error error;

	if (!asset_load(asset, &request, &job->photo, &error) && !job_is_abandoned())
		log_line("%s", error.message);
}

static void card_job_work(void *data)
{
	struct card_job *job = data;
	struct ui_style style = {.language = job->ui.language, .large_text = job->ui.large_text};
	struct rect area;

	if (job->spec.photo)
		load_photo(job);
	if (job_is_abandoned())
		return;
	job->stage.ui = ui_create(NULL, &job->ui.screen, job->ui.exhibit, job->ui.fonts, &style);
	panel_destroy(card_create(&job->stage, &job->spec, &job->photo.bitmap, &job->obstacles,
				  &job->reserved, &area));
	job->images = ui_take_images(job->stage.ui);
	ui_destroy(job->stage.ui);
}

static void card_job_finish(void *data, bool cancelled, moment now)
{
	struct card_job *job = data;
	struct callout *callout = job->callout;

	if (!cancelled) {
		callout->job = NULL;
		callout->images = image_set_retain(job->images);
		ui_lend_images(callout->callouts->stage->ui, callout->images);
		callout_build(callout, &job->photo.bitmap,
			      moment_later(job->asked, now - millis(CATCH_UP_MS)));
	}
	image_set_release(job->images);
	bitmap_finish(&job->photo.bitmap);
	free(job);
}

static void prepare_card(struct callout *callout, moment now)
{
	static const struct job_type type = {.work = card_job_work, .finish = card_job_finish};
	const struct stage *stage = callout->callouts->stage;
	struct card_job *job = memory_create(1, sizeof *job);

	*job = (struct card_job){.callout = callout,
				 .asked = now,
				 .ui = *stage->ui,
				 .stage = {.room = stage->room},
				 .spec = callout->spec,
				 .obstacles = obstacles_for(callout),
				 .reserved = callout->callouts->reserved};
	callout->job = jobs_submit_urgent(stage->jobs, &type, job);
}

static struct callout *spare_callout(struct callouts *callouts)
{
	struct callout *oldest = NULL;

	for (struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		if (one->state != CALLOUT_OPEN && (!oldest || one->serial < oldest->serial))
			oldest = one;
	return oldest;
}

/* Of those that are open: a fleeting one, or else the oldest. */
static struct callout *least_missed(struct callouts *callouts)
{
	struct callout *least = NULL;

	for (struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		if (one->state == CALLOUT_OPEN &&
		    (!least ||
		     (one->spec.fleeting == least->spec.fleeting ? one->serial < least->serial
								 : one->spec.fleeting)))
			least = one;
	return least;
}

static void make_room(struct callouts *callouts, int id, moment now)
{
	int open = 0;

	callouts_close(callouts, id, now);
	for (int i = 0; i < MAX_SHOWN; i++)
		open += callouts->all[i].state == CALLOUT_OPEN;
	if (open == 3)
		callout_close(least_missed(callouts), now);
}

/* A second tap on the same thing leaves its card where it is. */
static bool renew(struct callouts *callouts, const struct callout_spec *spec, moment now)
{
	for (struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++) {
		if (one->state == CALLOUT_OPEN && one->spec.id == spec->id &&
		    one->spec.text == spec->text && rect_equal(one->spec.beside, spec->beside)) {
			one->serial = callouts->newest;
			one->closes_at = closing_time(spec, now);
			return true;
		}
	}
	return false;
}

void callouts_show(struct callouts *callouts, const struct callout_spec *spec, moment now)
{
	struct size screen = screen_size(callouts);

	callouts->newest++;
	if (renew(callouts, spec, now))
		return;
	make_room(callouts, callouts->stage->attract ? ANY_ITEM : spec->id, now);

	struct callout *callout = spare_callout(callouts);

	callout_free(callout);
	*callout = (struct callout){.callouts = callouts,
				    .state = CALLOUT_OPEN,
				    .spec = *spec,
				    .serial = callouts->newest};
	if (callouts->stage->attract || callouts->stage->ui->is_offscreen)
		return;
	if (!footprint_overlap(&spec->subject, screen, rect_of(screen)))
		footprint_add_rect(&callout->spec.subject, screen, spec->beside);
	/* With less motion there is no fade to hide the wait, and nothing moving to be held up. */
	if (!spec->photo && callouts->stage->ui->reduced_motion)
		callout_build(callout, NULL, now);
	else
		prepare_card(callout, now);
}

void callouts_reserve(struct callouts *callouts, struct rect area, moment now)
{
	footprint_add_rect(&callouts->reserved, screen_size(callouts), area);
	for (struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		if (rect_overlaps(one->area, area))
			callout_close(one, now);
}

bool callouts_are_about(const struct callouts *callouts, int id)
{
	for (const struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		if (one->state == CALLOUT_OPEN && one->spec.id == id)
			return true;
	return false;
}

int callouts_list(const struct callouts *callouts, int ids[MAX_CALLOUTS])
{
	uint64_t listed = 0;

	for (int count = 0;; count++) {
		const struct callout *next = NULL;

		for (const struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN;
		     one++)
			if (one->state == CALLOUT_OPEN && !one->spec.fleeting &&
			    one->serial > listed && (!next || one->serial < next->serial))
				next = one;
		if (!next)
			return count;
		ids[count] = next->spec.id;
		listed = next->serial;
	}
}

bool callouts_overlap(const struct callouts *callouts, struct rect area)
{
	for (int i = 0; i < MAX_SHOWN; i++)
		if (rect_overlaps(callouts->all[i].area, area))
			return true;
	return false;
}

static int64_t distance_to(const struct callout *callout, struct point at)
{
	struct rect area = callout->panel ? callout->area : callout->spec.beside;
	struct point nearest = {int_clamp(at.x, area.x0, area.x1),
				int_clamp(at.y, area.y0, area.y1)};

	return point_distance_squared(nearest, at);
}

int callouts_close_nearest(struct callouts *callouts, struct point at, moment now)
{
	struct callout *nearest = NULL;

	for (struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		if (one->state == CALLOUT_OPEN &&
		    (!nearest || distance_to(one, at) < distance_to(nearest, at)))
			nearest = one;
	if (!nearest)
		return NO_ITEM;

	int id = nearest->spec.id;

	callout_close(nearest, now);
	return id;
}

void callouts_close(struct callouts *callouts, int id, moment now)
{
	for (struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		if (one->spec.id == id || id == ANY_ITEM)
			callout_close(one, now);
}

void callouts_uncover(struct callouts *callouts, const struct footprint *places, moment now)
{
	for (struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		if (footprint_overlap(places, screen_size(callouts), one->area))
			callout_close(one, now);
}

int callouts_miss(struct callouts *callouts, const struct gesture *tap)
{
	return tap->has_rested ? NO_ITEM : callouts_close_nearest(callouts, tap->start, tap->time);
}

void callouts_follow(struct callouts *callouts, int id, struct rect beside)
{
	for (struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		if (one->state == CALLOUT_OPEN && one->spec.id == id)
			one->spec.beside = beside;
}
