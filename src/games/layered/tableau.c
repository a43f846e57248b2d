#include "games/layered/tableau.h"

#include "games/layered/banner.h"
#include "ui/panel.h"

/* Returns where it lies. */
static struct rect add_title(struct tableau *tableau, const struct stage *stage)
{
	struct ui *ui = stage->ui;
	struct rect room = banner_title_room(stage, tableau->art->area);
	struct text text = {ui_text(ui, tableau->art->activity->settings, "title"), TEXT_DISPLAY,
			    ui->theme.on_background, ALIGN_CENTRE, ALIGN_END};

	if (rect_is_empty(room))
		return room;
	tableau->title = panel_create(ui, Z_CARD);
	return sprite_bounds(panel_add_text(tableau->title, room, &text));
}

void tableau_init(struct tableau *tableau, const struct layered_art *art, const struct stage *stage,
		  const struct game_host *host, moment now)
{
	const struct ui *ui = stage->ui;
	struct footprint others = art->targets;

	*tableau = (struct tableau){art};
	if (!host->attract)
		footprint_add_rect(&others, ui->screen.size, add_title(tableau, stage));
	tableau->diorama = diorama_create(ui->scene, art,
					  ui->reduced_motion ? DIORAMA_STILL : DIORAMA_MOVING, now);
	tableau->glows = glows_create(ui, host->jobs, tableau->diorama, art);
	tableau->notes = notes_create(stage, host->jobs, &others);
	tableau->fingers = fingers_create(ui);
}

void tableau_finish(struct tableau *tableau)
{
	panel_destroy(tableau->title);
	fingers_destroy(tableau->fingers);
	notes_destroy(tableau->notes);
	glows_destroy(tableau->glows);
	diorama_destroy(tableau->diorama);
	*tableau = (struct tableau){0};
}

/* A finger means what it landed on: by the time it lifts, it has rolled and the object may have
 * moved. Only one that landed on nothing and slid away is asked again. */
bool tableau_tap(struct tableau *tableau, const struct contact *contact,
		 const struct object **object)
{
	struct finger *finger = fingers_track(tableau->fingers, contact);

	if (!finger)
		return false;

	bool lifted = contact->phase == CONTACT_UP;

	if (contact->phase == CONTACT_DOWN || (lifted && finger->wandered && !finger->target)) {
		const struct figure *figure = diorama_pick(tableau->diorama, contact->at);

		finger->target = figure ? figure->object : NULL;
	}
	*object = finger->target;
	return lifted;
}

void tableau_tell(struct tableau *tableau, const struct object *object, struct note_spec *note,
		  moment now)
{
	const struct figure *figure = &tableau->art->figures[object->index];

	note->beside = figure_shows(figure) ? figure->shown.bounds : figure->bounds;
	note->subject = figure->footprint;
	notes_show(tableau->notes, note, now);
}

moment tableau_advance(struct tableau *tableau, moment now)
{
	moment wake = diorama_advance(tableau->diorama, now);

	wake = moment_earlier(wake, glows_advance(tableau->glows, now));
	wake = moment_earlier(wake, notes_advance(tableau->notes, now));
	return moment_earlier(wake, fingers_advance(tableau->fingers, now));
}
