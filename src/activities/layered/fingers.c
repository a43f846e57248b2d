#include "activities/layered/fingers.h"

#include "base/memory.h"
#include "ui/tween.h"

#include <stdlib.h>

enum { Z_MARKS = Z_CARD + 90, MAX_MARKS = 8, HOLD_MS = 350, FADE_MS = 250 };

struct mark {
	struct sprite *sprite;
	struct tween opacity;
};

struct fingers {
	const struct ui *ui;
	struct layer *layer;
	struct finger by_id[MAX_CONTACTS];
	struct mark marks[MAX_MARKS];
	int next_mark;
};

struct fingers *fingers_create(const struct ui *ui)
{
	struct fingers *fingers = memory_create(1, sizeof *fingers);

	fingers->ui = ui;
	fingers->layer = scene_add_layer(ui->scene, Z_MARKS);
	return fingers;
}

void fingers_destroy(struct fingers *fingers)
{
	if (!fingers)
		return;
	layer_destroy(fingers->layer);
	free(fingers);
}

struct finger *fingers_track(struct fingers *fingers, const struct contact *contact)
{
	struct finger *finger = &fingers->by_id[contact->id];
	int64_t roll = int_min(screen_mm(&fingers->ui->screen, ROLL_MM),
			       fingers->ui->metrics.control * 2 / 3);

	if (contact->phase == CONTACT_DOWN)
		*finger = (struct finger){.landed = contact->at};
	else if (!finger->down)
		return NULL;
	finger->wandered |= point_distance_squared(contact->at, finger->landed) > roll * roll;
	finger->down = !contact_ends(contact);
	return finger;
}

void fingers_mark(struct fingers *fingers, struct point at, enum icon icon, moment now)
{
	const struct ui *ui = fingers->ui;
	struct mark *mark = &fingers->marks[fingers->next_mark];
	int side = ui->metrics.control * 2 / 3;
	struct bitmap badge =
		badge_render(side, icon, ui->theme.background, ui->theme.on_background);

	fingers->next_mark = (fingers->next_mark + 1) % MAX_MARKS;
	sprite_destroy(mark->sprite);
	mark->sprite = layer_add_bitmap(fingers->layer, &badge,
					point_subtract(at, (struct point){side / 2, side / 2}));
	mark->opacity = tween_at_rest(255);
	tween_to(&mark->opacity, 0, now + millis(HOLD_MS), ui_duration(ui, millis(FADE_MS)),
		 EASE_LINEAR);
}

moment fingers_advance(struct fingers *fingers, moment now)
{
	moment wake = NEVER;

	for (int i = 0; i < MAX_MARKS; i++) {
		struct mark *mark = &fingers->marks[i];

		if (!mark->sprite)
			continue;
		if (now >= mark->opacity.start + mark->opacity.length) {
			sprite_destroy(mark->sprite);
			mark->sprite = NULL;
			continue;
		}
		if (now >= mark->opacity.start)
			sprite_set_opacity(mark->sprite, (int)tween_value(&mark->opacity, now));
		wake = moment_earlier(wake, moment_later(now, mark->opacity.start));
	}
	return wake;
}
