#include "input/anonymous.h"

#include "base/memory.h"

#include <mtdev-plumbing.h>
#include <stdlib.h>

struct report {
	int x, y, id;
	bool has_x, has_y, lifted;
};

struct anonymous {
	struct mtdev *mtdev;
	bool has_ids;
	struct report packet;
	int count; /* of fingers in this report so far */
};

struct anonymous *anonymous_create(const struct traits *traits)
{
	struct anonymous *anonymous = memory_create(1, sizeof *anonymous);

	anonymous->mtdev = mtdev_new();
	if (!anonymous->mtdev || mtdev_init(anonymous->mtdev) != 0)
		abort();
	anonymous->has_ids = traits->axes[ABS_MT_TRACKING_ID].present;
	mtdev_set_mt_event(anonymous->mtdev, ABS_MT_POSITION_X, 1);
	mtdev_set_mt_event(anonymous->mtdev, ABS_MT_POSITION_Y, 1);
	mtdev_set_mt_event(anonymous->mtdev, ABS_MT_TRACKING_ID, anonymous->has_ids);
	return anonymous;
}

void anonymous_destroy(struct anonymous *anonymous)
{
	if (!anonymous)
		return;
	mtdev_close_delete(anonymous->mtdev);
	free(anonymous);
}

static void put_mtdev_event(struct anonymous *anonymous, int type, int code, int value)
{
	mtdev_put_event(anonymous->mtdev,
			&(struct input_event){.type = type, .code = code, .value = value});
}

/* Only packets with both coordinates go to mtdev, which would otherwise read uninitialised
 * values. */
static void end_packet(struct anonymous *anonymous)
{
	struct report packet = anonymous->packet;

	anonymous->packet = (struct report){0};
	if (!packet.has_x || !packet.has_y || packet.lifted ||
	    anonymous->count == ANONYMOUS_MAX_FINGERS)
		return;
	anonymous->count++;
	if (anonymous->has_ids)
		put_mtdev_event(anonymous, EV_ABS, ABS_MT_TRACKING_ID, packet.id);
	put_mtdev_event(anonymous, EV_ABS, ABS_MT_POSITION_X, packet.x);
	put_mtdev_event(anonymous, EV_ABS, ABS_MT_POSITION_Y, packet.y);
	put_mtdev_event(anonymous, EV_SYN, SYN_MT_REPORT, 0);
}

static void read_axis(struct report *packet, int code, int value)
{
	if (code == ABS_MT_POSITION_X) {
		packet->x = value;
		packet->has_x = true;
	} else if (code == ABS_MT_POSITION_Y) {
		packet->y = value;
		packet->has_y = true;
	} else if (code == ABS_MT_TRACKING_ID) {
		packet->id = value;
		packet->lifted |= value < 0;
	} else if (code == ABS_MT_TOUCH_MAJOR) {
		packet->lifted |= value == 0;
	}
}

void anonymous_put(struct anonymous *anonymous, const struct input_event *event)
{
	if (event->type == EV_ABS)
		read_axis(&anonymous->packet, event->code, event->value);
	if (event->type != EV_SYN || (event->code != SYN_MT_REPORT && event->code != SYN_REPORT))
		return;
	end_packet(anonymous);
	if (event->code == SYN_REPORT) {
		/* Drivers may leave out the empty packet that says that no finger is left. */
		put_mtdev_event(anonymous, EV_SYN, SYN_MT_REPORT, 0);
		put_mtdev_event(anonymous, EV_SYN, SYN_REPORT, 0);
		anonymous->count = 0;
	}
}

bool anonymous_get(struct anonymous *anonymous, struct input_event *event)
{
	if (mtdev_empty(anonymous->mtdev))
		return false;
	mtdev_get_event(anonymous->mtdev, event);
	return true;
}
