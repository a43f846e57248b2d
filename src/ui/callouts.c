#include "ui/callouts.h"

#include "ui/callout_card.h"
#include "ui/card_reader.h"
#include "ui/lightbox.h"
#include "ui/margins.h"
#include "ui/player.h"
#include "ui/widget.h"

/* As many again may be fading out. */
enum { MAX_SHOWN = 2 * MAX_CALLOUTS, FADE_MS = 160 };

/* A fade skips this much of the time that its card took to prepare, which nobody can see. */
enum { CATCH_UP_MS = 16 };

/* Cards that nobody is reading go, to keep all of them within this much of the screen. */
enum { MOST_COVERED_PERCENT = 40 };

struct callout {
	struct callouts *callouts;
	enum { CALLOUT_FREE, CALLOUT_OPEN, CALLOUT_CLOSING } state;
	struct callout_spec spec;
	struct card_reader reader;
	bool has_moved; /* its subject has, since it was asked for */
	uint64_t serial;
	struct drawn_ahead drawn; /* its card's images */
	struct callout_card card;
	/* How many cards had come up when its job began, and then when it came up itself. */
	uint64_t arrival;
};

struct callouts {
	const struct stage *stage;
	struct footprint others, reserved;
	struct callout all[MAX_SHOWN];
	uint64_t newest, arrivals;
};

struct callout_spec callout_about(const struct ui *ui, const struct object *object)
{
	return (struct callout_spec){.id = object->index,
				     .object = object,
				     .title = ui_text(ui, object->settings, "title"),
				     .text = ui_text(ui, object->settings, "text"),
				     .credit = ui_text(ui, object->settings, "credit"),
				     .photo = settings_illustration(object->settings, ui->language),
				     .film = settings_film(object->settings, ui->language)};
}

static const struct ui *ui_of(const struct callout *callout)
{
	return callout->callouts->stage->ui;
}

static void callout_free(struct callout *callout)
{
	drawn_ahead_finish(&callout->drawn);
	callout_card_finish(&callout->card);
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
	callouts->others = *places;
}

static void callout_close(struct callout *callout, moment now)
{
	if (!callout->card.panel) {
		callout_free(callout);
	} else if (callout->state == CALLOUT_OPEN) {
		callout->state = CALLOUT_CLOSING;
		layer_set_touch_through(callout->card.panel->layer, true);
		callout_card_fade(&callout->card, 0,
				  ui_timing(ui_of(callout), now, FADE_MS, EASE_OUT));
	}
}

static bool is_old(const struct callout *callout, const struct callout *newer)
{
	return card_reader_has_moved_on(&callout->reader, &newer->reader, &ui_of(callout)->screen);
}

/* Bringing a card up. */

static bool is_showing(const struct callout *callout)
{
	return callout->state == CALLOUT_OPEN && callout->card.panel;
}

static void add_other_cards(struct card_site *site, const struct callout *callout)
{
	const struct ui *ui = ui_of(callout);

	for (struct callout *other = callout->callouts->all;
	     other < callout->callouts->all + MAX_SHOWN; other++) {
		if (other == callout || other->state != CALLOUT_OPEN)
			continue;

		struct footprint *cards =
			&site->obstacles[is_old(other, callout) ? OBSTACLE_OLD_CARDS
								: OBSTACLE_READ_CARDS];

		footprint_add(cards, &other->spec.subject);
		if (is_showing(other))
			footprint_add_rect(cards, ui->screen.size,
					   rect_inset(other->card.area, -ui->metrics.half_gap));
	}
}

static void survey_site(struct card_site *site, const struct callout *callout)
{
	const struct callouts *callouts = callout->callouts;
	const struct callout_spec *spec = &callout->spec;
	const struct ui *ui = ui_of(callout);

	*site = (struct card_site){.room = rect_is_empty(spec->room)
						   ? margins_room(ui, callouts->stage->room)
						   : spec->room,
				   .picture = callouts->stage->picture,
				   .subject = spec->beside,
				   .facing = callout->reader.touch.facing,
				   .obstacles = {[OBSTACLE_SUBJECT] = spec->subject,
						 [OBSTACLE_CONTROLS] = ui_controls(ui),
						 [OBSTACLE_SPARED_MIDDLES] = spec->spared.middles,
						 [OBSTACLE_SPARED] = spec->spared.whole,
						 [OBSTACLE_WORDS] = ui_claimed(ui),
						 [OBSTACLE_OTHERS] = spec->spared.whole}};
	footprint_grow(&site->obstacles[OBSTACLE_OTHERS], ui->screen.size, ui->metrics.tail);
	footprint_add(&site->obstacles[OBSTACLE_OTHERS], &callouts->others);
	footprint_add(&site->obstacles[OBSTACLE_CONTROLS], &callouts->reserved);
	/* Not even the card's shadow may fall on its subject, nor on the glow. */
	footprint_grow(&site->obstacles[OBSTACLE_SUBJECT], ui->screen.size, ui->metrics.tail + 2);
	add_other_cards(site, callout);
}

static bool is_in_the_way(const struct callout *older, const struct callout *newer)
{
	struct rect area = older->card.area;

	/* Keys can choose what lies under a card, and a finger cannot. */
	return rect_overlaps(area, newer->card.area) ||
	       (!newer->reader.touch.is_known &&
		rect_contains(area, rect_centre(newer->spec.beside))) ||
	       (is_old(older, newer) &&
		footprint_overlap(&newer->spec.spared.middles, ui_of(newer)->screen.size, area));
}

static bool is_missed_less(const struct callout *one, const struct callout *other,
			   const struct callout *newer)
{
	if (is_old(one, newer) != is_old(other, newer))
		return is_old(one, newer);
	return card_reader_done_at(&one->reader) < card_reader_done_at(&other->reader);
}

/* Of the other open cards, that which its visitor will finish with first; NULL if there is none. */
static struct callout *least_missed(const struct callout *newer)
{
	struct callout *least = NULL;

	for (struct callout *one = newer->callouts->all; one < newer->callouts->all + MAX_SHOWN;
	     one++)
		if (one != newer && one->state == CALLOUT_OPEN &&
		    (!least || is_missed_less(one, least, newer)))
			least = one;
	return least;
}

static int percent_of_screen(const struct ui *ui, int64_t area)
{
	return (int)(100 * area / MAX(rect_area(rect_of(ui->screen.size)), 1));
}

static int percent_covered(const struct callouts *callouts, int state)
{
	int64_t area = 0;

	for (const struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		area += (int)one->state == state ? rect_area(one->card.area) : 0;
	return percent_of_screen(callouts->stage->ui, area);
}

static void close_others_for(const struct callout *callout, moment now)
{
	struct callout *least;

	for (struct callout *other = callout->callouts->all;
	     other < callout->callouts->all + MAX_SHOWN; other++)
		if (other != callout && is_showing(other) && is_in_the_way(other, callout))
			callout_close(other, now);
	while (percent_covered(callout->callouts, CALLOUT_OPEN) > MOST_COVERED_PERCENT &&
	       (least = least_missed(callout)) && is_old(least, callout))
		callout_close(least, now);
}

/* Blending large cards at once takes more than a frame, so those that go fade out first. */
static void callout_fade_in(struct callout *callout, moment now)
{
	const struct ui *ui = ui_of(callout);
	int going = percent_covered(callout->callouts, CALLOUT_CLOSING);
	int coming = percent_of_screen(ui, rect_area(callout->card.area));
	int delay_ms = going && going + coming > MOST_COVERED_PERCENT ? FADE_MS / 2 : 0;

	for (struct callout *other = callout->callouts->all;
	     other < callout->callouts->all + MAX_SHOWN; other++)
		if (delay_ms && other->state == CALLOUT_CLOSING)
			callout_card_fade(&other->card, 0, ui_timing(ui, now, delay_ms, EASE_OUT));
	callout_card_fade(&callout->card, 0, (struct timing){0});
	callout_card_fade(&callout->card, 255,
			  ui_timing(ui, now + millis(delay_ms), FADE_MS - delay_ms, EASE_OUT));
}

static void callout_step(void *data, moment now)
{
	struct callout *callout = data;

	if (callout->spec.fleeting &&
	    ui_is_due(ui_of(callout), card_reader_done_at(&callout->reader), now))
		callout_close(callout, now);
	if (callout->state != CALLOUT_CLOSING || layer_is_moving(callout->card.panel->layer, now))
		return;
	/* What keeps out of its way has already had its step for this frame. */
	ui_wake_at(ui_of(callout), now);
	callout_free(callout);
}

static void prepare(struct callout *callout);

/* Two cards that are asked for at once may be given the same place. */
static bool has_lost_place(const struct callout *callout, struct rect area)
{
	for (struct callout *other = callout->callouts->all;
	     other < callout->callouts->all + MAX_SHOWN; other++)
		if (is_showing(other) && other->arrival > callout->arrival &&
		    rect_overlaps(other->card.area, area))
			return true;
	return false;
}

static void on_prepared(void *data, const struct prepared_card *prepared, moment now)
{
	struct callout *callout = data;
	struct ui *ui = callout->callouts->stage->ui;

	if (has_lost_place(callout, prepared->place.area)) {
		prepare(callout);
		return;
	}
	now = moment_later(callout->reader.touch.time, now - millis(CATCH_UP_MS));
	callout->arrival = ++callout->callouts->arrivals;
	callout_card_init(&callout->card, ui, prepared);
	if (!rect_equal(prepared->order->site.subject, callout->spec.beside))
		callout_card_point(&callout->card, callout->spec.beside);
	close_others_for(callout, now);
	callout_fade_in(callout, now);
	layer_animate(ui, callout->card.panel->layer, callout_step, callout, NULL);
}

static void on_close(void *callout, int tag G_GNUC_UNUSED, moment now)
{
	callout_close(callout, now);
}

static void on_enlarge(void *data, struct image *shown, moment now)
{
	const struct callout *callout = data;
	const struct object *object = callout->spec.object;

	lightbox_open(callout->callouts->stage->lightbox,
		      (struct lightbox_photo){.asset = callout->spec.photo,
					      .name = object->name,
					      .settings = object->settings},
		      shown, now);
}

static void on_play(void *data, struct image *shown G_GNUC_UNUSED, moment now)
{
	const struct callout *callout = data;

	player_open(callout->callouts->stage->player,
		    (struct player_subject){.film = callout->spec.film,
					    .settings = callout->spec.object->settings},
		    now);
}

static void prepare(struct callout *callout)
{
	const struct stage *stage = callout->callouts->stage;
	const struct callout_spec *spec = &callout->spec;
	struct card_order order = {.words = {.title = spec->title,
					     .text = spec->text,
					     .credit = spec->credit,
					     .photo_source = spec->photo,
					     .close = on_close,
					     .data = callout}};

	if (spec->photo && spec->object && stage->lightbox) {
		order.words.film = spec->film;
		order.words.enlarge = spec->film ? on_play : on_enlarge;
	}
	survey_site(&order.site, callout);
	callout->arrival = callout->callouts->arrivals;
	callout_card_prepare(&callout->drawn, stage->jobs, stage->ui, &order, on_prepared, callout);
}

static struct callout *spare_callout(struct callouts *callouts)
{
	struct callout *oldest = NULL;

	for (struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		if (one->state != CALLOUT_OPEN && (!oldest || one->serial < oldest->serial))
			oldest = one;
	callout_free(oldest);
	return oldest;
}

static int count_open(const struct callouts *callouts)
{
	int count = 0;

	for (const struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		count += one->state == CALLOUT_OPEN;
	return count;
}

/* A second tap on the same thing leaves its card where it is. */
static bool renew(struct callouts *callouts, const struct callout *wanted)
{
	const struct callout_spec *spec = &wanted->spec;

	for (struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++) {
		if (one->state != CALLOUT_OPEN || one->spec.id != spec->id ||
		    one->spec.text != spec->text || !rect_equal(one->spec.room, spec->room) ||
		    (wanted->reader.touch.is_known &&
		     one->reader.touch.facing != wanted->reader.touch.facing) ||
		    (one->has_moved && rect_overlaps(one->card.area, spec->beside)))
			continue;
		one->serial = wanted->serial;
		one->reader.touch =
			wanted->reader.touch.is_known ? wanted->reader.touch : one->reader.touch;
		one->reader.touch.time = wanted->reader.touch.time;
		one->spec.subject = spec->subject;
		return true;
	}
	return false;
}

void callouts_show(struct callouts *callouts, const struct callout_spec *spec, moment now)
{
	const struct stage *stage = callouts->stage;
	struct size screen = stage->ui->screen.size;
	struct callout wanted = {
		.callouts = callouts,
		.state = CALLOUT_OPEN,
		.spec = *spec,
		.reader = card_reader_of(stage->ui, spec->beside, spec->text, spec->fleeting, now),
		.serial = ++callouts->newest};

	if (!footprint_overlap(&spec->subject, screen, rect_of(screen)))
		footprint_add_rect(&wanted.spec.subject, screen, spec->beside);
	callouts_follow(callouts, spec->id, spec->beside);
	if (renew(callouts, &wanted))
		return;
	callouts_close(callouts, stage->attract ? ANY_ITEM : spec->id, now);
	if (count_open(callouts) == MAX_CALLOUTS)
		callout_close(least_missed(&wanted), now);

	struct callout *callout = spare_callout(callouts);

	*callout = wanted;
	if (!stage->attract && !stage->ui->is_offscreen)
		prepare(callout);
}

void callouts_follow(struct callouts *callouts, int id, struct rect beside)
{
	for (struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++) {
		if (one->state != CALLOUT_OPEN || one->spec.id != id ||
		    rect_equal(one->spec.beside, beside))
			continue;
		one->has_moved = true;
		one->spec.beside = beside;
		one->spec.subject = (struct footprint){0};
		footprint_add_rect(&one->spec.subject, ui_of(one)->screen.size, beside);
		if (one->card.panel)
			callout_card_point(&one->card, beside);
	}
}

void callouts_skip_fades(struct callouts *callouts, moment now)
{
	for (struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		if (one->card.panel && layer_is_moving(one->card.panel->layer, now))
			callout_card_fade(&one->card, one->state == CALLOUT_OPEN ? 255 : 0,
					  (struct timing){0});
}

void callouts_reserve(struct callouts *callouts, struct rect area, moment now)
{
	footprint_add_rect(&callouts->reserved, callouts->stage->ui->screen.size, area);
	for (struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		if (rect_overlaps(one->card.area, area))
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

int callouts_list_cards(const struct callouts *callouts, struct shown_card cards[MAX_CALLOUTS])
{
	int ids[MAX_CALLOUTS];
	int listed = callouts_list(callouts, ids);
	int count = 0;

	for (int i = 0; i < listed; i++) {
		const struct callout *one = callouts->all;

		while (one->state != CALLOUT_OPEN || one->spec.id != ids[i])
			one++;
		if (one->spec.object)
			cards[count++] = (struct shown_card){
				.object = one->spec.object,
				.area = one->card.area,
				.z = one->card.panel ? layer_z(one->card.panel->layer) : 0};
	}
	return count;
}

static void describe_card(const struct callout_spec *spec, struct description *description)
{
	const struct settings *settings = spec->object ? spec->object->settings : NULL;

	if (settings && spec->text == ui_text(description->ui, settings, "text")) {
		description_add_story(description, settings, spec->title, spec->text);
	} else {
		description_add_from(description, settings, spec->title);
		description_add(description, spec->text);
	}
	description_add_from(description, settings, spec->credit);
}

void callouts_describe(const struct callouts *callouts, struct description *description)
{
	/* Far from the numbers that an activity gives its own phrases. */
	description->serial = INT32_MAX - (int)callouts->newest;
	for (const struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		if (one->state == CALLOUT_OPEN && one->serial == callouts->newest)
			describe_card(&one->spec, description);
	description->serial = 0;
}

bool callouts_overlap(const struct callouts *callouts, struct rect area)
{
	for (const struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		if (rect_overlaps(one->card.area, area))
			return true;
	return false;
}

struct footprint callouts_footprint(const struct callouts *callouts)
{
	struct footprint cards = {0};

	for (const struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		if (is_showing(one))
			footprint_add_rect(&cards, ui_of(one)->screen.size, one->card.area);
	return cards;
}

int callouts_miss(struct callouts *callouts, const struct gesture *tap)
{
	struct callout *nearest = NULL;

	for (struct callout *one = callouts->all; one < callouts->all + MAX_SHOWN; one++)
		if (one->state == CALLOUT_OPEN &&
		    (!nearest ||
		     point_distance_squared(one->reader.touch.at, tap->start) <
			     point_distance_squared(nearest->reader.touch.at, tap->start)))
			nearest = one;
	if (!nearest || tap->has_rested ||
	    !card_reader_dismisses(&nearest->reader, tap->start, tap->time,
				   count_open(callouts) == 1, &ui_of(nearest)->screen))
		return NO_ITEM;

	int id = nearest->spec.id;

	callout_close(nearest, tap->time);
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
		if (footprint_overlap(places, callouts->stage->ui->screen.size, one->card.area))
			callout_close(one, now);
}
