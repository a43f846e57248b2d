#include "activities/layered/view.h"

#include "activities/layered/banner.h"
#include "ui/panel.h"

/* Returns where it lies. */
static struct rect add_title(struct layered_view *view, const struct stage *stage)
{
	struct ui *ui = stage->ui;
	struct rect room = banner_title_room(stage, view->art->area);
	struct text text = {ui_text(ui, view->art->activity->settings, "title"), TEXT_DISPLAY,
			    ui->theme.on_background, ALIGN_CENTRE, ALIGN_END};

	if (rect_is_empty(room))
		return room;
	view->title = panel_create(ui, Z_CARD);
	return sprite_bounds(panel_add_text(view->title, room, &text));
}

void layered_view_init(struct layered_view *view, const struct layered_art *art,
		       const struct stage *stage, const struct activity_host *host, moment now)
{
	const struct ui *ui = stage->ui;
	struct footprint others = art->targets;

	*view = (struct layered_view){art};
	if (!host->attract)
		footprint_add_rect(&others, ui->screen.size, add_title(view, stage));
	view->diorama = diorama_create(ui->scene, art,
				       ui->reduced_motion ? DIORAMA_STILL : DIORAMA_MOVING, now);
	view->glows = glows_create(ui, host->jobs, view->diorama, art);
	view->notes = notes_create(stage, host->jobs, &others);
	view->fingers = fingers_create(ui);
}

void layered_view_finish(struct layered_view *view)
{
	panel_destroy(view->title);
	fingers_destroy(view->fingers);
	notes_destroy(view->notes);
	glows_destroy(view->glows);
	diorama_destroy(view->diorama);
	*view = (struct layered_view){0};
}

/* A finger means what it landed on: by the time it lifts, it has rolled and the object may have
 * moved. Only one that landed on nothing and slid away is asked again. */
bool layered_view_tap(struct layered_view *view, const struct contact *contact,
		      const struct object **object)
{
	struct finger *finger = fingers_track(view->fingers, contact);

	if (!finger)
		return false;

	bool lifted = contact->phase == CONTACT_UP;

	if (contact->phase == CONTACT_DOWN || (lifted && finger->wandered && !finger->target)) {
		const struct figure *figure = diorama_pick(view->diorama, contact->at);

		finger->target = figure ? figure->object : NULL;
	}
	*object = finger->target;
	return lifted;
}

void layered_view_tell(struct layered_view *view, const struct object *object,
		       struct note_spec *note, moment now)
{
	const struct figure *figure = &view->art->figures[object->index];

	note->beside = figure_shows(figure) ? figure->shown.bounds : figure->bounds;
	note->subject = figure->footprint;
	notes_show(view->notes, note, now);
}

moment layered_view_advance(struct layered_view *view, moment now)
{
	moment wake = diorama_advance(view->diorama, now);

	wake = moment_earlier(wake, glows_advance(view->glows, now));
	wake = moment_earlier(wake, notes_advance(view->notes, now));
	return moment_earlier(wake, fingers_advance(view->fingers, now));
}
