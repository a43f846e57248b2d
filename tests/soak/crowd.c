#include "soak/crowd.h"

static bool one_in(struct crowd *crowd, int count)
{
	return random_below(&crowd->random, count) == 0;
}

void crowd_change_mood(struct crowd *crowd)
{
	struct random *random = &crowd->random;

	crowd->fingers = one_in(crowd, 2) ? CROWD_FINGERS : random_between(random, 1, 3);
	crowd->moves_a_touch = 1 << random_below(random, 6);
	crowd->stride = 1 << random_below(random, 9);
	crowd->keys = one_in(crowd, 4) ? random_below(random, 30) : 0;
	crowd->spares_bar = !one_in(crowd, 4);
}

static struct point wander(struct crowd *crowd, struct point from)
{
	int x = random_between(&crowd->random, -crowd->stride, crowd->stride);
	int y = random_between(&crowd->random, -crowd->stride, crowd->stride);

	return point_clamp(point_add(from, (struct point){x, y}), crowd->screen);
}

static struct step touch(struct crowd *crowd, int id)
{
	enum contact_phase phase = CONTACT_MOVE;

	if (!crowd->is_down[id]) {
		int height = crowd->screen.height * (crowd->spares_bar ? 3 : 4) / 4;

		phase = CONTACT_DOWN;
		crowd->at[id].x = random_below(&crowd->random, crowd->screen.width);
		crowd->at[id].y = random_below(&crowd->random, height);
	} else if (one_in(crowd, crowd->moves_a_touch)) {
		phase = one_in(crowd, 20) ? CONTACT_CANCEL : CONTACT_UP;
	} else {
		crowd->at[id] = wander(crowd, crowd->at[id]);
	}
	crowd->is_down[id] = phase == CONTACT_DOWN || phase == CONTACT_MOVE;
	crowd->contacts++;
	return (struct step){STEP_CONTACT, .contact = {phase, id, crowd->at[id]}};
}

static void count_fingers(struct crowd *crowd)
{
	int down = 0;

	for (int id = 0; id < CROWD_FINGERS; id++)
		down += crowd->is_down[id];
	crowd->most_down = int_max(crowd->most_down, down);
}

struct step crowd_step(struct crowd *crowd)
{
	struct random *random = &crowd->random;

	count_fingers(crowd);
	if (one_in(crowd, 4 * crowd->fingers))
		return (struct step){STEP_WAIT, millis(random_below(random, 30))};
	if (random_below(random, 100) >= crowd->keys)
		return touch(crowd, random_below(random, crowd->fingers));

	enum press key = random_between(random, PRESS_NEXT, PRESS_RIGHT);

	return (struct step){STEP_PRESS,
			     .key = key == PRESS_BACK && !one_in(crowd, 20) ? PRESS_SELECT : key};
}

bool crowd_leave(struct crowd *crowd, struct step *step)
{
	for (int id = 0; id < CROWD_FINGERS; id++) {
		if (crowd->is_down[id]) {
			crowd->is_down[id] = false;
			*step = (struct step){STEP_CONTACT, .contact = {CONTACT_UP, id}};
			return true;
		}
	}
	return false;
}
