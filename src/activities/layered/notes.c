#include "activities/layered/notes.h"

#include "activities/layered/tail.h"
#include "base/log.h"
#include "base/memory.h"
#include "ui/panel.h"
#include "ui/tween.h"

#include <glib.h>
#include <stdlib.h>

enum { MAX_NOTES = 2 * MAX_OPEN_NOTES, FADE_MS = 160, GLANCE_MS = 2500, MS_PER_LETTER = 55 };

struct note {
	struct notes *notes;
	enum { NOTE_FREE, NOTE_OPEN, NOTE_CLOSING } state;
	struct note_spec spec;
	uint64_t serial;
	struct job *job;     /* while its photo is decoded */
	struct panel *panel; /* NULL until then */
	struct rect area;
	struct tween opacity;
	moment closes_at; /* NEVER for a story */
};

struct notes {
	const struct stage *stage;
	struct jobs *jobs;
	struct footprint others, reserved;
	struct note all[MAX_NOTES];
	uint64_t newest;
};

struct photo_load {
	struct note *note;
	const struct asset *asset;
	struct size size;
	struct picture picture;
};

struct note_spec note_about(const struct ui *ui, const struct object *object)
{
	return (struct note_spec){.about = object,
				  .title = ui_text(ui, object->settings, "title"),
				  .text = ui_text(ui, object->settings, "text"),
				  .credit = ui_text(ui, object->settings, "credit"),
				  .photo = settings_picture(object->settings, "photo")};
}

struct notes *notes_create(const struct stage *stage, struct jobs *jobs,
			   const struct footprint *others)
{
	struct notes *notes = memory_create(1, sizeof *notes);

	notes->stage = stage;
	notes->jobs = jobs;
	notes->others = *others;
	return notes;
}

static void note_free(struct note *note)
{
	job_cancel(note->job);
	panel_destroy(note->panel);
	*note = (struct note){0};
}

void notes_destroy(struct notes *notes)
{
	if (!notes)
		return;
	for (int i = 0; i < MAX_NOTES; i++)
		note_free(&notes->all[i]);
	free(notes);
}

static void note_fade(struct note *note, int opacity, moment now)
{
	tween_to(&note->opacity, opacity, now, ui_duration(note->notes->stage->ui, millis(FADE_MS)),
		 EASE_OUT);
}

static void note_close(struct note *note, moment now)
{
	if (!note->panel) {
		note_free(note);
	} else if (note->state == NOTE_OPEN) {
		note->state = NOTE_CLOSING;
		note_fade(note, 0, now);
	}
}

static struct size screen_size(const struct notes *notes)
{
	return notes->stage->ui->screen.size;
}

static struct obstacles obstacles_for(const struct note *note)
{
	const struct notes *notes = note->notes;
	struct obstacles obstacles = {note->spec.subject, notes->reserved, notes->others};

	/* Not even the card's shadow may fall on its subject, nor on the glow. */
	footprint_grow(&obstacles.never, screen_size(notes), tail_length(notes->stage->ui) + 2);
	for (const struct note *other = notes->all; other < notes->all + MAX_NOTES; other++) {
		if (other == note || other->state != NOTE_OPEN)
			continue;
		footprint_add(&obstacles.rather_not, &other->spec.subject);
		footprint_add_rect(&obstacles.rather_not, screen_size(notes), other->area);
	}
	return obstacles;
}

static bool is_in_the_way(const struct note *older, const struct note *newer)
{
	struct size screen = screen_size(newer->notes);
	int64_t together = rect_area(older->area) + rect_area(newer->area);

	return rect_overlaps(older->area, newer->area) ||
	       footprint_overlap(&newer->spec.subject, screen, older->area) ||
	       footprint_overlap(&older->spec.subject, screen, newer->area) ||
	       footprint_overlap(&newer->spec.spared.middles, screen, older->area) ||
	       together > rect_area(rect_of(screen)) * 2 / 5;
}

static moment closing_time(const struct note_spec *spec, moment now)
{
	long letters = spec->text ? g_utf8_strlen(spec->text, -1) : 0;

	return spec->fleeting ? now + millis(GLANCE_MS + MS_PER_LETTER * letters) : NEVER;
}

static void note_build(struct note *note, const struct bitmap *photo, moment now)
{
	struct notes *notes = note->notes;
	struct card_spec card = {.title = note->spec.title,
				 .text = note->spec.text,
				 .credit = note->spec.credit,
				 .photo = photo,
				 .touches_pass = true};
	struct obstacles obstacles = obstacles_for(note);

	note->area = card_place_beside(notes->stage, &card, note->spec.beside, &obstacles,
				       &note->spec.spared, &notes->reserved);
	note->panel = panel_create(notes->stage->ui, Z_CARD + 10);
	panel_add_card(note->panel, note->area, &card);
	tail_add(notes->stage->ui, panel_layer(note->panel), note->area, note->spec.beside);
	note->closes_at = closing_time(&note->spec, now);
	note_fade(note, 255, now);
	for (struct note *other = notes->all; other < notes->all + MAX_NOTES; other++)
		if (other != note && other->panel && is_in_the_way(other, note))
			note_close(other, now);
}

static void photo_work(void *data)
{
	struct photo_load *load = data;
	struct error error;

	if (!asset_load(load->asset, &(struct picture_request){load->size}, &load->picture,
			&error) &&
	    !job_is_abandoned())
		log_line("%s", error.message);
}

static void photo_finish(void *data, bool cancelled, moment now)
{
	struct photo_load *load = data;
	struct bitmap *photo = &load->picture.bitmap;

	if (!cancelled) {
		load->note->job = NULL;
		note_build(load->note, photo->pixels ? photo : NULL, now);
	}
	bitmap_finish(photo);
	free(load);
}

static void load_photo(struct note *note)
{
	static const struct job_type type = {.work = photo_work, .finish = photo_finish};
	struct photo_load *load = memory_create(1, sizeof *load);

	load->note = note;
	load->asset = note->spec.photo;
	load->size = card_photo_size(&note->notes->stage->ui->screen, load->asset->info.size);
	note->job = jobs_submit_urgent(note->notes->jobs, &type, load);
}

static struct note *spare_note(struct notes *notes)
{
	struct note *oldest = NULL;

	for (struct note *note = notes->all; note < notes->all + MAX_NOTES; note++)
		if (note->state != NOTE_OPEN && (!oldest || note->serial < oldest->serial))
			oldest = note;
	return oldest;
}

/* Of those that are open: a fleeting one, or else the oldest. */
static struct note *least_missed(struct notes *notes)
{
	struct note *least = NULL;

	for (struct note *note = notes->all; note < notes->all + MAX_NOTES; note++)
		if (note->state == NOTE_OPEN &&
		    (!least ||
		     (note->spec.fleeting == least->spec.fleeting ? note->serial < least->serial
								  : note->spec.fleeting)))
			least = note;
	return least;
}

static void make_room(struct notes *notes, const void *about, moment now)
{
	int open = 0;

	for (struct note *note = notes->all; note < notes->all + MAX_NOTES; note++) {
		if (note->state == NOTE_OPEN && note->spec.about == about)
			note_close(note, now);
		open += note->state == NOTE_OPEN;
	}
	if (open == MAX_OPEN_NOTES)
		note_close(least_missed(notes), now);
}

/* A second tap on the same thing leaves its card where it is. */
static bool renew(struct notes *notes, const struct note_spec *spec, moment now)
{
	for (struct note *note = notes->all; note < notes->all + MAX_NOTES; note++) {
		if (note->state == NOTE_OPEN && note->spec.about == spec->about &&
		    note->spec.text == spec->text && rect_equal(note->spec.beside, spec->beside)) {
			note->serial = notes->newest;
			note->closes_at = closing_time(spec, now);
			return true;
		}
	}
	return false;
}

void notes_show(struct notes *notes, const struct note_spec *spec, moment now)
{
	struct size screen = screen_size(notes);

	notes->newest++;
	if (renew(notes, spec, now))
		return;
	make_room(notes, spec->about, now);

	struct note *note = spare_note(notes);

	note_free(note);
	*note = (struct note){notes, NOTE_OPEN, *spec, notes->newest};
	if (!footprint_overlap(&spec->subject, screen, rect_of(screen)))
		footprint_add_rect(&note->spec.subject, screen, spec->beside);
	if (spec->photo)
		load_photo(note);
	else
		note_build(note, NULL, now);
}

void notes_reserve(struct notes *notes, struct rect area, moment now)
{
	footprint_add_rect(&notes->reserved, screen_size(notes), area);
	for (struct note *note = notes->all; note < notes->all + MAX_NOTES; note++)
		if (rect_overlaps(note->area, area))
			note_close(note, now);
}

bool notes_are_about(const struct notes *notes, const void *about)
{
	for (const struct note *note = notes->all; note < notes->all + MAX_NOTES; note++)
		if (note->state == NOTE_OPEN && note->spec.about == about)
			return true;
	return false;
}

void notes_list(const struct notes *notes, const void *about[MAX_OPEN_NOTES])
{
	uint64_t listed = 0;

	for (int i = 0; i < MAX_OPEN_NOTES; i++) {
		const struct note *next = NULL;

		for (const struct note *note = notes->all; note < notes->all + MAX_NOTES; note++)
			if (note->state == NOTE_OPEN && !note->spec.fleeting &&
			    note->serial > listed && (!next || note->serial < next->serial))
				next = note;
		about[i] = next ? next->spec.about : NULL;
		listed = next ? next->serial : listed;
	}
}

bool notes_overlap(const struct notes *notes, struct rect area)
{
	for (int i = 0; i < MAX_NOTES; i++)
		if (rect_overlaps(notes->all[i].area, area))
			return true;
	return false;
}

static int64_t distance_to(const struct note *note, struct point at)
{
	struct rect area = note->panel ? note->area : note->spec.beside;
	struct point nearest = {int_clamp(at.x, area.x0, area.x1),
				int_clamp(at.y, area.y0, area.y1)};

	return point_distance_squared(nearest, at);
}

const void *notes_close_nearest(struct notes *notes, struct point at, moment now)
{
	struct note *nearest = NULL;

	for (struct note *note = notes->all; note < notes->all + MAX_NOTES; note++)
		if (note->state == NOTE_OPEN &&
		    (!nearest || distance_to(note, at) < distance_to(nearest, at)))
			nearest = note;
	if (!nearest)
		return NULL;

	const void *about = nearest->spec.about;

	note_close(nearest, now);
	return about;
}

void notes_close(struct notes *notes, const void *about, moment now)
{
	for (struct note *note = notes->all; note < notes->all + MAX_NOTES; note++)
		if (note->spec.about == about)
			note_close(note, now);
}

void notes_close_all(struct notes *notes, moment now)
{
	for (int i = 0; i < MAX_NOTES; i++)
		note_close(&notes->all[i], now);
}

void notes_uncover(struct notes *notes, const struct footprint *places, moment now)
{
	for (struct note *note = notes->all; note < notes->all + MAX_NOTES; note++)
		if (footprint_overlap(places, screen_size(notes), note->area))
			note_close(note, now);
}

static moment note_advance(struct note *note, moment now)
{
	if (now >= note->closes_at)
		note_close(note, now);

	moment wake = tween_wake(&note->opacity, now);
	double opacity = tween_value(&note->opacity, now);

	if (note->state == NOTE_CLOSING && wake == NEVER) {
		note_free(note);
		return NEVER;
	}
	layer_set_opacity(panel_layer(note->panel), (int)opacity);
	return moment_earlier(wake, note->closes_at);
}

moment notes_advance(struct notes *notes, moment now)
{
	moment wake = NEVER;

	for (int i = 0; i < MAX_NOTES; i++)
		if (notes->all[i].panel)
			wake = moment_earlier(wake, note_advance(&notes->all[i], now));
	return moment_later(wake, now);
}
