#include "ui/callouts.h"

#include "base/log.h"
#include "base/memory.h"

/* As many again may be fading out. */
enum { MAX_SHOWN = 2 * MAX_CALLOUTS, FADE_MS = 160, GLANCE_MS = 2500, MS_PER_LETTER = 55 };

struct callout {
	struct callouts *callouts;
	enum { CALLOUT_FREE, CALLOUT_OPEN, CALLOUT_CLOSING } state;
	struct callout_spec spec;
	uint64_t serial;
	struct job *job;     /* while its photo is decoded */
	struct panel *panel; /* NULL until then */
	struct rect area;
	moment closes_at; /* NEVER for a story */
};

struct callouts {
	const struct stage *stage;
	struct footprint others, reserved;
	struct callout all[MAX_SHOWN];
	uint64_t newest;
};

struct photo_load {
	struct callout *callout;
	const struct asset *asset;
	struct size size;
	struct picture picture;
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

static void callout_fade(struct callout *callout, int opacity, moment now)
{
	const struct ui *ui = callout->callouts->stage->ui;

	layer_fade(ui, panel_layer(callout->panel), opacity, ui_timing(ui, now, FADE_MS, EASE_OUT));
}

static void callout_close(struct callout *callout, moment now)
{
	if (!callout->panel) {
		callout_free(callout);
	} else if (callout->state == CALLOUT_OPEN) {
		callout->state = CALLOUT_CLOSING;
		callout_fade(callout, 0, now);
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

static bool is_in_the_way(const struct callout *older, const struct callout *newer)
{
	struct size screen = screen_size(newer->callouts);
	int64_t together = rect_area(older->area) + rect_area(newer->area);

	return rect_overlaps(older->area, newer->area) ||
	       footprint_overlap(&newer->spec.subject, screen, older->area) ||
	       footprint_overlap(&older->spec.subject, screen, newer->area) ||
	       footprint_overlap(&newer->spec.spared.middles, screen, older->area) ||
	       together > rect_area(rect_of(screen)) * 2 / 5;
}

static moment closing_time(const struct callout_spec *spec, moment now)
{
	long letters = spec->text ? g_utf8_strlen(spec->text, -1) : 0;

	return spec->fleeting ? now + millis(GLANCE_MS + MS_PER_LETTER * letters) : NEVER;
}

static void callout_build(struct callout *callout, const struct bitmap *photo, moment now)
{
	struct callouts *callouts = callout->callouts;
	struct card_spec card = {.title = callout->spec.title,
				 .text = callout->spec.text,
				 .credit = callout->spec.credit,
				 .photo = photo,
				 .touches_pass = true};
	struct obstacles obstacles = obstacles_for(callout);

	callout->area = callout_place(callouts->stage, &card, callout->spec.beside, &obstacles,
				      &callout->spec.spared, &callouts->reserved);
	callout->panel = panel_create(callouts->stage->ui, Z_CARD + 10);
	panel_add_card(callout->panel, callout->area, &card);
	callout_add_tail(callouts->stage->ui, panel_layer(callout->panel), callout->area,
			 callout->spec.beside);
	callout->closes_at = closing_time(&callout->spec, now);
	layer_set_opacity(panel_layer(callout->panel), 0);
	callout_fade(callout, 255, now);
	layer_animate(callouts->stage->ui, panel_layer(callout->panel), callout_step, callout,
		      NULL);
	for (struct callout *other = callouts->all; other < callouts->all + MAX_SHOWN; other++)
		if (other != callout && other->panel && is_in_the_way(other, callout))
			callout_close(other, now);
}

static void photo_work(void *data)
{
	struct photo_load *load = data;
	struct error error;

	if (!asset_load(load->asset, &(struct picture_request){.size = load->size}, &load->picture,
			&error) &&
	    !job_is_abandoned())
		log_line("%s", error.message);
}

static void photo_finish(void *data, bool cancelled, moment now)
{
	struct photo_load *load = data;
	struct bitmap *photo = &load->picture.bitmap;

	if (!cancelled) {
		load->callout->job = NULL;
		callout_build(load->callout, photo->pixels ? photo : NULL, now);
	}
	bitmap_finish(photo);
	free(load);
}

static void load_photo(struct callout *callout)
{
	static const struct job_type type = {.work = photo_work, .finish = photo_finish};
	struct photo_load *load = memory_create(1, sizeof *load);

	load->callout = callout;
	load->asset = callout->spec.photo;
	load->size = card_photo_size(&callout->callouts->stage->ui->screen, load->asset->info.size);
	callout->job = jobs_submit_urgent(callout->callouts->stage->jobs, &type, load);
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
	if (open == MAX_CALLOUTS)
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
	if (callouts->stage->attract)
		return;
	if (!footprint_overlap(&spec->subject, screen, rect_of(screen)))
		footprint_add_rect(&callout->spec.subject, screen, spec->beside);
	if (spec->photo)
		load_photo(callout);
	else
		callout_build(callout, NULL, now);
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
