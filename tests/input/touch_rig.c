#include "input/touch_rig.h"

struct touch_rig rig;

static void hear_contact(void *data, const struct contact *contact)
{
	static const char *const phases[] = {"down", "move", "up", "cancel"};
	struct contact copy = *contact;

	(void)data;
	assert_true(contacts_follow(&rig.contacts, &copy));
	rig.last_time = contact->time;
	g_string_append_printf(rig.heard, "%s %d %d,%d; ", phases[contact->phase], contact->id,
			       contact->at.x, contact->at.y);
}

static void hear_press(void *data, enum press key)
{
	(void)data;
	g_string_append_printf(rig.heard, "%s; ", press_names[key]);
}

void rig_show(struct size panel, enum rotation rotation)
{
	struct screen screen = screen_from_panel(panel, rotation, 20);

	touch_mapper_set_screen(rig.mapper, &screen);
}

void rig_start(const struct calibration *calibration)
{
	struct error error;

	evdev_destroy(rig.evdev);
	touch_mapper_destroy(rig.mapper);
	rig.mapper = touch_mapper_create(
		&(struct touch_mapper_listener){NULL, hear_contact, hear_press}, calibration);
	rig_show(SQUARE, ROTATE_0);
	rig.evdev = evdev_create(rig.poller, rig.pattern, rig.mapper, &error);
	assert_non_null(rig.evdev);
}

int set_up(void **state)
{
	(void)state;
	memset(&rig, 0, sizeof rig);
	rig.pattern = fake_input_start();
	rig.poller = poller_create();
	rig.heard = g_string_sized_new(4096);
	rig_start(NULL);
	return 0;
}

int tear_down(void **state)
{
	(void)state;
	evdev_destroy(rig.evdev);
	touch_mapper_destroy(rig.mapper);
	poller_destroy(rig.poller);
	fake_input_stop();
	g_string_free(rig.heard, TRUE);
	return rig.contacts.count;
}

void rig_turn(void)
{
	poller_wait(rig.poller, 0);
}

struct traits traits_with(const int *keys, const int *axes)
{
	struct traits traits = {0};

	for (; *keys >= 0; keys++)
		bit_put(traits.keys, *keys, true);
	for (; *axes >= 0; axes++)
		traits.axes[*axes] =
			(struct axis){true, 0, *axes == ABS_MT_SLOT ? FAKE_SLOTS - 1 : 999};
	return traits;
}

struct fake_device *plug(struct fake_device *device, struct traits traits)
{
	device->traits = traits;
	fake_plug(device);
	rig_turn();
	return device;
}

void report(struct fake_device *device)
{
	fake_send(device, EV_SYN, SYN_REPORT, 0);
}

void put_finger(struct fake_device *device, int slot, int id, int x, int y)
{
	fake_send(device, EV_ABS, ABS_MT_SLOT, slot);
	fake_send(device, EV_ABS, ABS_MT_TRACKING_ID, id);
	if (id >= 0) {
		fake_send(device, EV_ABS, ABS_MT_POSITION_X, x);
		fake_send(device, EV_ABS, ABS_MT_POSITION_Y, y);
	}
}

void finger(struct fake_device *device, int slot, int id, int x, int y)
{
	put_finger(device, slot, id, x, y);
	report(device);
}

void tap(struct fake_device *device, int x, int y)
{
	finger(device, 0, 7, x, y);
	finger(device, 0, -1, 0, 0);
}

void send_report(struct fake_device *device, int type, int code, int value)
{
	fake_send(device, type, code, value);
	report(device);
}
