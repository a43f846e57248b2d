#include "games/layered/tableau.h"

void tableau_init(struct tableau *tableau, const struct layered_art *art, const struct stage *stage,
		  struct jobs *jobs, moment now)
{
	const struct ui *ui = stage->ui;

	tableau->art = art;
	tableau->diorama = diorama_create(ui->scene, art,
					  ui->reduced_motion ? DIORAMA_STILL : DIORAMA_MOVING, now);
	tableau->glows = glows_create(ui, jobs, tableau->diorama, art);
	tableau->notes = notes_create(stage, jobs, &art->targets);
	tableau->fingers = fingers_create(ui);
}

void tableau_finish(struct tableau *tableau)
{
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
