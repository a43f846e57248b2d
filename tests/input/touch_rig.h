/* Two fake devices, read by the real evdev into a line of text that a test can expect. */
#pragma once

#include "input/contacts.h"
#include "input/fake_input.h"
#include "platform/evdev.h"
#include "support/test.h"

#include <glib.h>

/* On this screen, and with axes from 0 to 999, a raw value is a pixel. */
static const struct size SQUARE = {1000, 1000};

extern struct touch_rig {
	const char *pattern;
	struct poller *poller;
	struct touch_mapper *mapper;
	struct evdev *evdev;
	struct fake_device one, two;
	GString *heard;
	struct contacts contacts;
	moment last_time;
} rig;

void rig_show(struct size panel, enum rotation rotation);
void rig_start(const struct calibration *calibration);
int set_up(void **state);
int tear_down(void **state);
void rig_turn(void);

/* Both lists end with -1. */
struct traits traits_with(const int *keys, const int *axes);
struct fake_device *plug(struct fake_device *device, struct traits traits);
void report(struct fake_device *device);
void put_finger(struct fake_device *device, int slot, int id, int x, int y);
void finger(struct fake_device *device, int slot, int id, int x, int y);
void tap(struct fake_device *device, int x, int y);
void send_report(struct fake_device *device, int type, int code, int value);

#define EXPECT(text) \
	do { \
		rig_turn(); \
		assert_string_equal(rig.heard->str, text); \
		g_string_truncate(rig.heard, 0); \
	} while (0)

#define LIST(...) ((const int[]){__VA_ARGS__, -1})
#define NONE ((const int[]){-1})
#define PLANE LIST(ABS_X, ABS_Y)
#define PANEL \
	traits_with(LIST(BTN_TOUCH), \
		    LIST(ABS_X, ABS_Y, ABS_MT_SLOT, ABS_MT_POSITION_X, ABS_MT_POSITION_Y, \
			 ABS_MT_TRACKING_ID, ABS_MT_TOOL_TYPE, ABS_MT_DISTANCE))
#define ANONYMOUS traits_with(LIST(BTN_TOUCH), LIST(ABS_MT_POSITION_X, ABS_MT_POSITION_Y))
#define MOUSE traits_with(LIST(BTN_LEFT), PLANE)

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
